#include "../rules/turn.h"
#include "../stage/read.h"

#include <pawl/match3/worked_turn.h>

static bool check_board(const PawlWorkedTurn *worked, PawlError *error)
{
    if (worked->rows < 1 || worked->rows > PAWL_BOARD_MAX_SIDE || worked->columns < 1 ||
        worked->columns > PAWL_BOARD_MAX_SIDE) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "a board is from 1 x 1 to %d x %d",
                         PAWL_BOARD_MAX_SIDE, PAWL_BOARD_MAX_SIDE);
    }
    for (int row = 0; row < worked->rows; row++) {
        for (int column = 0; column < worked->columns; column++) {
            int tile = (int)worked->tiles[row][column];
            if (tile < PAWL_TILE_BLOCKER || (tile == TILE_EMPTY && !worked->features) ||
                tile >= TILE_LIMIT) {
                return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                                 "cell [%d, %d] holds %d, which is no tile, void or blocker", row,
                                 column, tile);
            }
        }
    }
    return true;
}

static bool prepare_with_features(Stage *stage, const PawlJson *features, PawlError *error)
{
    size_t errors = features->issues->errors;
    Reader reader = {.stage = &stage->content, .arena = &stage->arena, .root = features};
    stage->content.version = PAWL_STAGE_VERSION;
    pawl_stage_read_features(&reader);
    pawl_stage_read_objectives(&reader);
    if (!stage->arena.failed && features->issues->errors == errors) {
        pawl_stage_prepare(stage, pawl_stage_best_stride(&stage->content));
        pawl_stage_check_portal_loops(stage, features);
    }
    if (stage->arena.failed) {
        return pawl_fail_memory(error);
    }
    return features->issues->errors == errors ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the rules or elements are not valid");
}

static void keep_results(PawlWorkedTurn *worked, const PawlBoard *board, const Stage *stage)
{
    memset(worked->hits, 0, sizeof worked->hits);
    for (PawlBoardCell cell = {0}; cell.row < worked->rows; cell.row++) {
        for (cell.column = 0; cell.column < worked->columns; cell.column++) {
            worked->tiles[cell.row][cell.column] = board->tiles[slot_of(stage, cell)];
            for (PawlStageLayer layer = 0; layer < PAWL_STAGE_LAYER_COUNT; layer++) {
                PawlBoardElement found = pawl_board_element(board, &stage->content, cell, layer);
                if (found.id) {
                    worked->hits[found.id - PAWL_TILE_FIRST_ELEMENT][cell.row][cell.column] =
                        (uint8_t)found.hits;
                }
            }
        }
    }
    memcpy(worked->collected, board->collected, sizeof worked->collected);
    worked->score = board->score;
}

static void play(PawlWorkedTurn *worked, const Stage *stage)
{
    PawlBoard board = stage->undealt;
    uint32_t blockers = pawl_board_blockers(&board, &stage->content);
    worked->accepted = pawl_board_accepts(&board, &stage->content, worked->swap);
    worked->needs_shuffle = false;
    if (worked->accepted) {
        Observer observer = {.script = &worked->script};
        MoveList moves;
        bool settled = general_rules(stage)->cascade(&(Turn){&board, stage, &observer},
                                                     slot_of(stage, worked->swap.from),
                                                     slot_of(stage, worked->swap.to), &moves);
        worked->needs_shuffle = !settled || !moves.count;
    }
    worked->blockers_broken = blockers - pawl_board_blockers(&board, &stage->content);
    keep_results(worked, &board, stage);
}

bool pawl_worked_turn_play(PawlWorkedTurn *worked, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!check_board(worked, error)) {
        return false;
    }
    PawlTileType every_type[PAWL_TILE_LAST_REGULAR];
    for (int i = 0; i < PAWL_TILE_LAST_REGULAR; i++) {
        every_type[i] = (PawlTileType){.id = i + 1, .weight = 1};
    }
    Stage stage = {.content = {.rows = worked->rows,
                               .columns = worked->columns,
                               .tiles = every_type,
                               .tile_count = PAWL_COUNT(every_type),
                               .version = 1}};
    memcpy(stage.content.tile_map, worked->tiles, sizeof worked->tiles);
    if (!worked->features) {
        pawl_stage_prepare(&stage, pawl_stage_best_stride(&stage.content));
    }
    bool ready = !worked->features || prepare_with_features(&stage, worked->features, error);
    if (ready && !stage.goal_count && !stage.other_goal_count) {
        /* Nothing spreads in a game that is won. */
        stage.other_goals[stage.other_goal_count++] =
            (PawlObjective){.kind = PAWL_OBJECTIVE_SCORE, .target = UINT32_MAX};
    }
    if (ready) {
        play(worked, &stage);
    }
    pawl_arena_free(&stage.arena);
    return ready;
}
