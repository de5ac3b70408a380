/* Validating a board that came from a save or the network. */
#include "../rules/turn.h"

#include <pawl/core/text.h>

#include <inttypes.h>

static bool refuse_slot(PawlError *error, const char *field, int slot, const char *cause)
{
    char path[32];
    pawl_format(path, sizeof path, "%s[%d]", field, slot);
    return pawl_fail(error, PAWL_CAUSE_CONTENT, path, "%s", cause);
}

static bool check_tiles(const PawlBoard *board, const Stage *stage, PawlError *error)
{
    for (int slot = 0; slot < (int)PAWL_COUNT(board->tiles); slot++) {
        int tile = (int)board->tiles[slot];
        int first = (int)stage->undealt.tiles[slot];
        if ((tile == PAWL_TILE_VOID) != (first == PAWL_TILE_VOID)) {
            return refuse_slot(error, "tiles", slot, "the voids are not those of the stage");
        }
        if (tile == PAWL_TILE_BLOCKER && first != PAWL_TILE_BLOCKER) {
            return refuse_slot(error, "tiles", slot, "the stage has no blocker here");
        }
        if (tile != PAWL_TILE_VOID && tile != PAWL_TILE_BLOCKER && !pawl_tile_is_special(tile) &&
            !stage_draws(stage, tile)) {
            return refuse_slot(error, "tiles", slot, "the stage has no such tile");
        }
    }
    return true;
}

static bool check_ids(const PawlBoard *board, PawlError *error)
{
    for (int slot = 0; slot < PAWL_BOARD_MAX_CELLS; slot++) {
        uint32_t id = board->ids[slot];
        if ((id != 0) != (board->tiles[slot] > 0)) {
            return refuse_slot(error, "ids", slot, "every tile, and nothing else, must have an id");
        }
        if (id >= board->next_id) {
            return refuse_slot(error, "ids", slot, "this id has not been given out yet");
        }
        for (int earlier = 0; id && earlier < slot; earlier++) {
            if (board->ids[earlier] == id) {
                return refuse_slot(error, "ids", slot, "another tile has the same id");
            }
        }
    }
    return true;
}

static bool check_counts(const PawlBoard *board, const Stage *stage, PawlError *error)
{
    if (board->max_passes < 1 || board->max_passes > PAWL_BOARD_MAX_PASSES) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "max_passes", "must be from 1 to %d",
                         PAWL_BOARD_MAX_PASSES);
    }
    if (board->next_id > INT32_MAX) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "next_id", "too few ids are left to play on");
    }
    if ((uint64_t)board->moves_left + board->turns != stage->content.moves) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "moves_left",
                         "%" PRIu32 " moves left after %" PRIu32
                         " turns, but the stage allows %" PRIu32,
                         board->moves_left, board->turns, stage->content.moves);
    }
    for (int type = 0; type <= PAWL_TILE_LAST_REGULAR; type++) {
        if (board->collected[type] && !stage_draws(stage, type)) {
            return refuse_slot(error, "collected", type, "the stage has no such tile");
        }
    }
    return true;
}

static bool check_outcome(const PawlBoard *board, const Stage *stage, PawlError *error)
{
    bool won = pawl_turn_met_goals(board, stage) && !rules_of(stage)->count_tiles(board).blockers;
    PawlBoardOutcome due = won                                  ? PAWL_BOARD_WON
                           : board->outcome == PAWL_BOARD_STUCK ? PAWL_BOARD_STUCK
                           : board->moves_left                  ? PAWL_BOARD_PLAYING
                                                                : PAWL_BOARD_LOST;
    if (board->outcome != due) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "outcome",
                         "the game is marked as %s, but its counts say %s",
                         pawl_board_outcome_name(board->outcome), pawl_board_outcome_name(due));
    }
    MoveList moves;
    list_playable_moves(board, stage, &moves);
    if (due == PAWL_BOARD_PLAYING && !moves.count) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "tiles",
                         "the game goes on, but there is no legal move");
    }
    return true;
}

bool pawl_board_check(const PawlBoard *board, const PawlStage *stage, PawlError *error)
{
    const Stage *prepared = stage_of(stage);
    return check_tiles(board, prepared, error) && check_ids(board, error) &&
           check_counts(board, prepared, error) && check_outcome(board, prepared, error);
}
