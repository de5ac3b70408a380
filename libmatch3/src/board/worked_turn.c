#include "../rules/turn.h"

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
            if (tile < PAWL_TILE_BLOCKER || tile == TILE_EMPTY || tile >= TILE_LIMIT) {
                return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                                 "cell [%d, %d] holds %d, which is no tile, void or blocker", row,
                                 column, tile);
            }
        }
    }
    return true;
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
                               .tile_count = PAWL_COUNT(every_type)}};
    memcpy(stage.content.tile_map, worked->tiles, sizeof worked->tiles);
    pawl_stage_prepare(&stage);

    PawlBoard board = stage.undealt;
    uint32_t blockers = pawl_board_blockers(&board, &stage.content);
    worked->accepted = pawl_board_accepts(&board, &stage.content, worked->swap);
    worked->needs_shuffle = false;
    if (worked->accepted) {
        Observer observer = {.script = &worked->script};
        MoveList moves;
        bool settled = rules_of(&stage)->cascade(&(Turn){&board, &stage, &observer},
                                                 slot_of(&stage, worked->swap.from),
                                                 slot_of(&stage, worked->swap.to), &moves);
        worked->needs_shuffle = !settled || !moves.count;
    }
    for (int row = 0; row < worked->rows; row++) {
        memcpy(worked->tiles[row], &board.tiles[row * stage.stride], worked->columns);
    }
    worked->blockers_broken = blockers - pawl_board_blockers(&board, &stage.content);
    memcpy(worked->collected, board.collected, sizeof worked->collected);
    return true;
}
