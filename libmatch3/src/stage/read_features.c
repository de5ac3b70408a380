/* What version 2 adds beside elements: rules, portals, exits, spawners and stars. */
#include "read.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <stdlib.h>

static void read_rules(const PawlJson *root, PawlStageRules *rules)
{
    PawlJson place = pawl_json_member(root, "rules");
    bool one_by_one = json_is_object(place.value);
    bool modern =
        pawl_json_choice(&place, one_by_one ? "base" : NULL, PAWL_NAMES("classic", "modern"), 0);
    static const char *const keys[] = {"chainReactions",
                                       "effectsHitObstacles",
                                       "longLines",
                                       "tapToFire",
                                       "smartDragonFly",
                                       "strongCombinations",
                                       "finale",
                                       "base",
                                       NULL};
    bool *const switches[] = {
        &rules->chain_reactions, &rules->effects_hit_obstacles, &rules->long_lines,
        &rules->tap_to_fire,     &rules->smart_dragon_fly,      &rules->strong_combinations,
        &rules->finale};
    for (size_t i = 0; i < PAWL_COUNT(switches); i++) {
        *switches[i] = one_by_one ? pawl_json_bool(&place, keys[i], modern) : modern;
    }
    if (one_by_one) {
        pawl_json_warn_of_unknown_keys(&place, keys);
    }
}

/* Reads [row, column]. False if that is no cell in play, which is reported. */
static bool read_cell(const PawlStage *stage, const PawlJson *place, const char *key,
                      PawlBoardCell *cell)
{
    pawl_json_require(place, key);
    PawlJson pair = pawl_json_array(place, key);
    if (pair.value && pawl_json_count(&pair) != 2) {
        pawl_json_report(&pair, NULL, PAWL_ERROR, "expected [row, column]");
    }
    if (pawl_json_count(&pair) != 2 || !stage->rows || !stage->columns) {
        return false;
    }
    PawlJson items[] = {pawl_json_item(&pair, 0), pawl_json_item(&pair, 1)};
    int32_t row = required_int(&items[0], NULL, 0, stage->rows - 1);
    int32_t column = required_int(&items[1], NULL, 0, stage->columns - 1);
    if (row == FAULTY || column == FAULTY) {
        return false;
    }
    if (stage->tile_map[row][column] == PAWL_TILE_VOID) {
        pawl_json_report(&pair, NULL, PAWL_ERROR, "this cell is a void");
        return false;
    }
    *cell = (PawlBoardCell){(int16_t)row, (int16_t)column};
    return true;
}

static void read_portals(Reader *reader)
{
    PawlStage *stage = reader->stage;
    PawlJson list = pawl_json_array_up_to(reader->root, "portals", PAWL_STAGE_MAX_PORTALS);
    PawlStagePortal *portals =
        pawl_arena_alloc(reader->arena, pawl_json_count(&list), sizeof *portals);
    stage->portals = portals;
    bool taken[2][PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE] = {0};
    for (size_t i = 0; portals && i < pawl_json_count(&list); i++, stage->portal_count++) {
        static const char *const keys[] = {"from", "to", NULL};
        PawlJson item = pawl_json_object_item(&list, i);
        pawl_json_warn_of_unknown_keys(&item, keys);
        for (int end = 0; end < 2; end++) {
            PawlBoardCell *cell = end ? &portals[i].to : &portals[i].from;
            if (!read_cell(stage, &item, keys[end], cell)) {
                continue;
            }
            if (taken[end][cell->row][cell->column]) {
                pawl_json_report(&item, keys[end], PAWL_ERROR, "another portal leads %s this cell",
                                 keys[end]);
            }
            taken[end][cell->row][cell->column] = true;
        }
    }
}

void pawl_stage_check_portal_loops(const Stage *stage, const PawlJson *root)
{
    PawlJson list = pawl_json_member(root, "portals");
    for (size_t i = 0; i < stage->content.portal_count; i++) {
        int slot = slot_of(stage, stage->content.portals[i].from);
        bool in_a_lane = false;
        for (int lane = 0; lane < stage->flow.lane_count; lane++) {
            in_a_lane |= slot_set_has(&stage->flow.lanes[lane].cells, slot);
        }
        if (!in_a_lane) {
            PawlJson item = pawl_json_item(&list, i);
            pawl_json_report(&item, NULL, PAWL_ERROR,
                             "tiles would fall for ever: this portal leads back to itself");
        }
    }
}

static void read_exits(Reader *reader)
{
    PawlJson list = pawl_json_array_up_to(reader->root, "exits", PAWL_BOARD_MAX_CELLS);
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_item(&list, i);
        PawlBoardCell cell;
        if (read_cell(reader->stage, &item, NULL, &cell)) {
            reader->stage->exits[cell.row][cell.column] = true;
        }
    }
}

static uint32_t read_columns(const PawlStage *stage, const PawlJson *item, uint32_t *taken)
{
    pawl_json_require(item, "columns");
    PawlJson list = pawl_json_array_up_to(item, "columns", PAWL_BOARD_MAX_SIDE);
    uint32_t columns = 0;
    for (size_t i = 0; stage->columns && i < pawl_json_count(&list); i++) {
        PawlJson place = pawl_json_item(&list, i);
        int32_t column = required_int(&place, NULL, 0, stage->columns - 1);
        uint32_t bit = column == FAULTY ? 0 : 1U << column;
        if (*taken & bit) {
            pawl_json_report(&place, NULL, PAWL_ERROR, "column %d has a spawner already", column);
        }
        *taken |= bit;
        columns |= bit;
    }
    return columns;
}

static void read_weights(const PawlStage *stage, const PawlJson *item, uint32_t *weights)
{
    PawlJson object = pawl_json_object(item, "weights");
    for (size_t i = 0; !object.value && i < stage->tile_count; i++) {
        if (pawl_tile_is_regular(stage->tiles[i].id)) {
            weights[stage->tiles[i].id] = stage->tiles[i].weight;
        }
    }
    for (PawlJson member = {0}; pawl_json_next_member(&object, &member);) {
        char *end = NULL;
        long type = strtol(member.key, &end, 10);
        if (!*end && type >= 1 && type <= PAWL_TILE_LAST_REGULAR &&
            pawl_stage_tile_type(stage, (int)type)) {
            weights[type] = (uint32_t)pawl_json_int(&member, NULL, 0, INT32_MAX, 0);
        } else if (!pawl_json_key_is_comment(member.key)) {
            pawl_json_report(&member, NULL, PAWL_ERROR, "this key is not a regular type in tiles");
        }
    }
}

static void read_drops(const PawlStage *stage, const PawlJson *item, PawlStageSpawner *spawner)
{
    if (!pawl_json_has(item, "element")) {
        pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("columns", "weights", "element"));
        return;
    }
    pawl_json_warn_of_unknown_keys(
        item, PAWL_NAMES("columns", "weights", "element", "atOnce", "every", "total"));
    const PawlStageElement *element = pawl_stage_read_element_name(stage, item, "element");
    if (element && !(element->layer == PAWL_STAGE_LAYER_TILE && element->falls)) {
        pawl_json_report(item, "element", PAWL_ERROR,
                         "only an element of the tile layer that falls can be dropped");
    }
    spawner->element = element ? element->id : 0;
    spawner->at_once = (uint32_t)pawl_json_int(item, "atOnce", 1, PAWL_BOARD_MAX_CELLS, 1);
    spawner->every = (uint32_t)pawl_json_int(item, "every", 1, INT32_MAX, 1);
    spawner->total = (uint32_t)pawl_json_int(item, "total", 1, INT32_MAX, INT32_MAX);
}

static void read_spawners(Reader *reader)
{
    PawlStage *stage = reader->stage;
    PawlJson list = pawl_json_array_up_to(reader->root, "spawners", PAWL_BOARD_MAX_SIDE);
    PawlStageSpawner *spawners =
        pawl_arena_alloc(reader->arena, pawl_json_count(&list), sizeof *spawners);
    stage->spawners = spawners;
    uint32_t taken = 0;
    for (size_t i = 0; spawners && i < pawl_json_count(&list); i++, stage->spawner_count++) {
        PawlJson item = pawl_json_object_item(&list, i);
        spawners[i].columns = read_columns(stage, &item, &taken);
        read_weights(stage, &item, spawners[i].weights);
        read_drops(stage, &item, &spawners[i]);
    }
}

static void read_stars(Reader *reader)
{
    PawlJson list = pawl_json_array(reader->root, "stars");
    if (list.value && pawl_json_count(&list) != PAWL_STAGE_STARS) {
        pawl_json_report(&list, NULL, PAWL_ERROR,
                         "expected the scores for one, two and three stars");
        return;
    }
    int32_t least = 1;
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_item(&list, i);
        int32_t score = required_int(&item, NULL, least, INT32_MAX);
        least = score == FAULTY ? least : score;
        reader->stage->stars[i] = (uint32_t)least;
    }
}

void pawl_stage_read_features(Reader *reader)
{
    read_rules(reader->root, &reader->stage->rules);
    reader->stage->diagonal_falls = pawl_json_bool(reader->root, "diagonalFalls", false);
    pawl_stage_read_elements(reader);
    if (!reader->arena->failed) {
        read_portals(reader);
        read_exits(reader);
        read_spawners(reader);
        read_stars(reader);
    }
}
