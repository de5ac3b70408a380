#include "featured_stage.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Takes the reference to `features`. */
static PawlStage *merge(const PawlStage *stage, json_t *features, PawlIssues *issues)
{
    json_t *root = json_loads(stage->json, 0, NULL);
    json_object_set_new(root, "version", json_integer(2));
    assert_int_equal(json_object_update_new(root, features), 0);
    char *text = json_dumps(root, JSON_INDENT(1));
    PawlStage *merged = pawl_stage_parse(text, strlen(text), NULL, issues);
    free(text);
    json_decref(root);
    return merged;
}

PawlStage *with_features(const PawlStage *stage, const char *features, PawlIssues *issues)
{
    return merge(stage, json_loads(quoted(features), 0, NULL), issues);
}

PawlStage *featured_stage(StagePlan plan, const char *features)
{
    PawlStage *plain = planned_stage(plan);
    PawlIssues issues = {0};
    PawlStage *stage = with_features(plain, features, &issues);
    assert_string_equal(issues.first_error.message, "");
    pawl_issues_free(&issues);
    pawl_stage_destroy(plain);
    return stage;
}

typedef struct Maker {
    const PawlStage *stage;
    PawlRandom *random;
    bool taken[PAWL_STAGE_LAYER_COUNT][PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    json_t *elements, *spawners, *objectives, *portals;
} Maker;

static int below(Maker *maker, int bound)
{
    return (int)pawl_random_below(maker->random, (uint32_t)bound);
}

static json_t *random_map(Maker *maker, int layer, int hits)
{
    json_t *rows = json_array();
    int rarity = 4 << below(maker, 3);
    for (int row = 0; row < maker->stage->rows; row++) {
        char text[PAWL_BOARD_MAX_SIDE + 1] = "";
        for (int column = 0; column < maker->stage->columns; column++) {
            int tile = (int)maker->stage->tile_map[row][column];
            bool *taken = &maker->taken[layer][row][column];
            bool fits = layer == PAWL_STAGE_LAYER_TILE   ? tile == PAWL_TILE_RANDOM
                        : layer == PAWL_STAGE_LAYER_OVER ? tile >= 0
                                                         : tile != PAWL_TILE_VOID;
            bool put = fits && !*taken && !below(maker, rarity);
            text[column] = (char)(put ? '1' + below(maker, hits) : '.');
            *taken |= put;
        }
        json_array_append_new(rows, json_string(text));
    }
    return rows;
}

static void add_element(Maker *maker, int index)
{
    static const char *const layers[] = {"under", "tile", "over"};
    static const char *const causes[] = {"match", "neighbour", "effect", "exit"};
    const char name[] = {(char)('a' + index), '\0'};
    int layer = below(maker, PAWL_STAGE_LAYER_COUNT);
    int hits = 1 + below(maker, 3);
    bool falls = below(maker, 2);
    bool mobile = layer == PAWL_STAGE_LAYER_TILE && falls;
    bool matches = layer == PAWL_STAGE_LAYER_OVER ? below(maker, 3) : !below(maker, 4);
    json_t *damaged_by = json_array();
    for (int i = 0; i < (mobile ? 4 : 3); i++) {
        if (below(maker, 2) || (matches && i == 0)) {
            json_array_append_new(damaged_by, json_string(causes[i]));
        }
    }
    json_t *type = layer == PAWL_STAGE_LAYER_TILE && matches
                       ? json_integer(maker->stage->tiles[0].id)
                       : json_boolean(matches);
    bool swaps = below(maker, 2) && (matches || layer != PAWL_STAGE_LAYER_OVER);
    bool spreads = !below(maker, 4) && !json_is_integer(type);
    json_array_append_new(maker->elements,
                          json_pack("{ss ss si so sb sb so sb so}", "name", name, "layer",
                                    layers[layer], "hits", hits, "damagedBy", damaged_by, "falls",
                                    falls, "swaps", swaps, "matches", type, "spreads", spreads,
                                    "map", random_map(maker, layer, hits)));
    bool dropped = mobile && index < maker->stage->columns && below(maker, 2);
    if (dropped) {
        json_array_append_new(maker->spawners,
                              json_pack("{s[i] ss si}", "columns", index, "element", name, "atOnce",
                                        1 + below(maker, 9)));
    }
    int goal = below(maker, 5);
    if (goal == 0 && !dropped) {
        json_array_append_new(maker->objectives,
                              json_pack("{ss ss}", "type", "clear", "element", name));
    } else if (goal < 2) {
        json_array_append_new(maker->objectives,
                              json_pack("{ss ss si}", "type", "collect", "element", name, "target",
                                        1 + below(maker, 4)));
    }
}

static json_t *random_cell(Maker *maker)
{
    int row = below(maker, maker->stage->rows);
    return json_pack("[ii]", row, below(maker, maker->stage->columns));
}

static json_t *random_features(Maker *maker)
{
    static const char *const switches[] = {
        "chainReactions", "effectsHitObstacles", "longLines", "tapToFire",
        "smartDragonFly", "strongCombinations",  "finale"};
    json_t *rules = json_object();
    for (size_t i = 0; i < PAWL_COUNT(switches); i++) {
        json_object_set_new(rules, switches[i], json_boolean(below(maker, 3)));
    }
    for (int i = 0, count = below(maker, 6); i < count; i++) {
        add_element(maker, i);
    }
    for (int count = below(maker, 5) - 1; count > 0; count--) {
        json_t *from = random_cell(maker);
        json_array_append_new(maker->portals,
                              json_pack("{so so}", "from", from, "to", random_cell(maker)));
    }
    if (!below(maker, 6)) {
        json_array_append_new(maker->spawners, json_pack("{s[i] s{}}", "columns",
                                                         maker->stage->columns - 1, "weights"));
    }
    json_array_append_new(maker->objectives,
                          json_pack("{ss si}", "type", "score", "target", 1 + below(maker, 4000)));
    return json_pack("{so so so so so sb s[iii]}", "rules", rules, "elements", maker->elements,
                     "spawners", maker->spawners, "objectives", maker->objectives, "portals",
                     maker->portals, "diagonalFalls", below(maker, 2), "stars", 500, 2000, 6000);
}

PawlStage *random_featured_stage(PawlRandom *random)
{
    PawlStage *stage = NULL;
    while (!stage) { /* a portal may loop, or end in a void */
        PawlStage *plain = random_stage(random);
        Maker maker = {.stage = plain,
                       .random = random,
                       .elements = json_array(),
                       .spawners = json_array(),
                       .objectives = json_array(),
                       .portals = json_array()};
        stage = merge(plain, random_features(&maker), NULL);
        pawl_stage_destroy(plain);
    }
    return stage;
}

PawlStage *stage_with_every_element(void)
{
    PawlIssues issues = {0};
    PawlStage *stage =
        pawl_stage_load(source_path("docs/examples/every_element.json").text, NULL, &issues);
    assert_int_equal(issues.count, 0);
    return stage;
}
