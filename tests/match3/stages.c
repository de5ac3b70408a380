#include "stages.h"

#include <stdio.h>
#include <string.h>

static const char signs[] = "B#.123456789";
static const char special_signs[] = "-|@*^";

PawlWorkedTurn board_from_picture(const char *picture)
{
    PawlWorkedTurn board = {.rows = 1};
    for (; *picture; picture++) {
        const char *special = strchr(special_signs, *picture);
        if (*picture == ' ') {
            board.rows++;
            board.columns = 0;
        } else {
            board.tiles[board.rows - 1][board.columns++] =
                (int8_t)(special ? PAWL_TILE_FIRST_SPECIAL + (special - special_signs)
                                 : PAWL_TILE_BLOCKER + (strchr(signs, *picture) - signs));
        }
    }
    return board;
}

PawlWorkedTurn board_of_game(const PawlBoard *board, const PawlStage *stage)
{
    PawlWorkedTurn copy = {stage->rows, stage->columns};
    for (int row = 0; row < stage->rows; row++) {
        for (int column = 0; column < stage->columns; column++) {
            copy.tiles[row][column] =
                (int8_t)pawl_board_tile(board, stage, (PawlBoardCell){row, column});
        }
    }
    return copy;
}

void check_picture(const PawlWorkedTurn *board, const char *picture, const char *file, int line)
{
    char actual[PAWL_BOARD_MAX_CELLS + PAWL_BOARD_MAX_SIDE + 1] = "";
    size_t length = 0;
    for (int row = 0; row < board->rows; row++) {
        for (int column = 0; column < board->columns; column++) {
            int tile = (int)board->tiles[row][column];
            const char *sign = pawl_tile_is_special(tile)
                                   ? &special_signs[tile - PAWL_TILE_FIRST_SPECIAL]
                               : tile <= 9 ? &signs[tile - PAWL_TILE_BLOCKER]
                                           : "."; /* stands for any higher type */
            actual[length++] = *sign;
        }
        actual[length++] = row + 1 < board->rows ? ' ' : '\0';
    }
    _assert_string_equal(actual, picture, file, line);
}

static PawlStage *expect_valid(PawlStage *stage, PawlIssues *issues)
{
    if (issues->count) {
        fail_msg("%s: %s", issues->items[0].detail.path, issues->items[0].detail.message);
    }
    assert_non_null(stage);
    return stage;
}

PawlStage *parsed_stage(const char *json)
{
    PawlIssues issues = {0};
    const char *text = quoted(json);
    return expect_valid(pawl_stage_parse(text, strlen(text), NULL, &issues), &issues);
}

/* `weights` is by type, and the objective is the first type that has one. */
static PawlStage *build(const PawlWorkedTurn *map, const int *weights, StagePlan plan)
{
    PawlBuffer json = {0};
    pawl_buffer_print(&json, "{\"grid\": {\"rows\": %d, \"columns\": %d}, \"tiles\": [", map->rows,
                      map->columns);
    int wanted = 0;
    for (int id = 1; id <= PAWL_TILE_DRAGON_FLY; id++) {
        if (pawl_tile_is_special(id) || weights[id]) {
            pawl_buffer_print(&json, "%s{\"id\": %d, \"file\": \"t\", \"weight\": %d}",
                              wanted ? "," : "", id, pawl_tile_is_special(id) ? 0 : weights[id]);
            wanted = wanted ? wanted : id;
        }
    }
    pawl_buffer_print(&json, "], \"tileMap\": [");
    for (int row = 0; row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            pawl_buffer_print(&json, "%s%d",
                              column ? ","
                              : row  ? "],["
                                     : "[",
                              map->tiles[row][column]);
        }
    }
    pawl_buffer_print(&json,
                      "]], \"blockerTypes\": [{\"id\": -2, \"name\": \"b\", \"file\": \"b\"}],"
                      "\"spawnRules\": {\"allowInitialMatches\": %s}, \"moves\": %d,"
                      "\"objectives\": [{\"type\": \"collect\", \"tileId\": %d, \"target\": %d}]}",
                      plan.no_initial_matches ? "false" : "true", plan.moves ? plan.moves : 20,
                      wanted, plan.target ? plan.target : 1000);
    PawlIssues issues = {0};
    PawlStage *stage = expect_valid(pawl_stage_parse(json.data, json.size, NULL, &issues), &issues);
    pawl_buffer_free(&json);
    return stage;
}

PawlStage *planned_stage(StagePlan plan)
{
    int weights[PAWL_TILE_LAST_REGULAR + 1] = {0};
    for (int type = 1; type <= (plan.types ? plan.types : 6); type++) {
        weights[type] = 1;
    }
    PawlWorkedTurn map = board_from_picture(plan.picture);
    return build(&map, weights, plan);
}

PawlStage *random_stage(PawlRandom *random)
{
    static const int type_counts[] = {2, 3, 4, 4, 5, 5, 6, 6, 9, 30, 300};
    int weights[PAWL_TILE_LAST_REGULAR + 1] = {0};
    int fixed_type = 1;
    for (int i = type_counts[pawl_random_below(random, PAWL_COUNT(type_counts))]; i > 0; i--) {
        fixed_type = 1 + (int)pawl_random_below(random, PAWL_TILE_LAST_REGULAR);
        weights[fixed_type] = 3 + (int)pawl_random_below(random, 4);
    }
    uint32_t sides = pawl_random_below(random, 3) ? 6 : 14;
    PawlWorkedTurn map = {.rows = 3 + (int)pawl_random_below(random, sides)};
    map.columns = 3 + (int)pawl_random_below(random, sides);
    uint32_t plainness = 8 << pawl_random_below(random, 5);
    for (int row = 0; row < map.rows; row++) {
        for (int column = 0; column < map.columns; column++) {
            int special = PAWL_TILE_FIRST_SPECIAL + (int)pawl_random_below(random, 5);
            const int odd_cells[] = {PAWL_TILE_VOID, PAWL_TILE_BLOCKER, special, fixed_type};
            uint32_t choice = pawl_random_below(random, plainness);
            map.tiles[row][column] = (int8_t)(choice < 4 ? odd_cells[choice] : PAWL_TILE_RANDOM);
        }
    }
    StagePlan plan = {.moves = 1 + (int)pawl_random_below(random, 20)};
    plan.target = 1 + (int)pawl_random_below(random, 60);
    plan.no_initial_matches = pawl_random_below(random, 4);
    return build(&map, weights, plan);
}

PawlStage *classic_stage(int number)
{
    char name[64];
    snprintf(name, sizeof name, "tests/match3/classic/stage_%02d.json", number);
    TestPath path = source_path(name);
    PawlIssues issues = {0};
    return expect_valid(pawl_stage_load(path.text, NULL, &issues), &issues);
}

PawlMatch3 *new_game(const PawlStage *stage, uint64_t seed)
{
    PawlError error = {0};
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){.stage = stage, .seed = seed}, &error);
    if (!game) {
        fail_msg("%s", error.message);
    }
    return game;
}
