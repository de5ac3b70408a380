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
        bool further = stage->content.version > 1 && (!tile || pawl_tile_is_element(tile));
        if (tile != PAWL_TILE_VOID && tile != PAWL_TILE_BLOCKER && !pawl_tile_is_special(tile) &&
            !stage_draws(stage, tile) && !further) {
            return refuse_slot(error, "tiles", slot, "the stage has no such tile");
        }
    }
    return true;
}

static bool check_layer(const PawlBoard *board, const Stage *stage, PawlStageLayer layer,
                        PawlError *error)
{
    static const char *const fields[] = {"under", "tiles", "over"};
    for (int slot = 0; slot < PAWL_BOARD_MAX_CELLS; slot++) {
        int id = (int)layer_of(board, layer)[slot];
        int hits = board->hits[layer][slot];
        bool present = layer == PAWL_STAGE_LAYER_TILE ? pawl_tile_is_element(id) : id != 0;
        const PawlStageElement *element = pawl_stage_element(&stage->content, id);
        if (present && (!element || element->layer != layer)) {
            return refuse_slot(error, fields[layer], slot, "the stage has no such element here");
        }
        if (present &&
            (board->tiles[slot] == PAWL_TILE_VOID ||
             (board->tiles[slot] == PAWL_TILE_BLOCKER && layer == PAWL_STAGE_LAYER_OVER))) {
            return refuse_slot(error, fields[layer], slot, "this cell cannot have an element");
        }
        if (present ? hits < 1 || hits > element->hits : hits != 0) {
            return refuse_slot(error, "hits", (int)layer * PAWL_BOARD_MAX_CELLS + slot,
                               "the hits left do not fit what is in the cell");
        }
    }
    return true;
}

static bool check_version_2(const PawlBoard *board, const Stage *stage, PawlError *error)
{
    if (board->score > stage->most_score) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "score", "the stage cannot give this score");
    }
    if (board->stars != pawl_turn_stars(board, stage)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "stars", "the score gives another number");
    }
    if (board->added_moves > PAWL_BOARD_MAX_ADDED_MOVES) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "added_moves", "must be at most %d",
                         PAWL_BOARD_MAX_ADDED_MOVES);
    }
    if (board->bonus_moves && board->outcome != PAWL_BOARD_WON) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "bonus_moves", "only a won game has any");
    }
    return check_layer(board, stage, PAWL_STAGE_LAYER_UNDER, error) &&
           check_layer(board, stage, PAWL_STAGE_LAYER_TILE, error) &&
           check_layer(board, stage, PAWL_STAGE_LAYER_OVER, error);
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
    uint64_t allowed = (uint64_t)stage->content.moves + board->added_moves;
    if ((uint64_t)board->moves_left + board->turns + board->bonus_moves != allowed) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "moves_left",
                         "%" PRIu32 " moves left after %" PRIu32
                         " turns, but the stage allows %" PRIu64,
                         board->moves_left, board->turns, allowed);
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
    rules_of(stage)->list(board, stage, &moves);
    bool may_get_moves = due == PAWL_BOARD_LOST && stage->content.version > 1;
    if ((due == PAWL_BOARD_PLAYING || may_get_moves) && !moves.count) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "tiles",
                         "the game goes on, but there is no legal move");
    }
    return true;
}

bool pawl_board_check(const PawlBoard *board, const PawlStage *stage, PawlError *error)
{
    const Stage *prepared = stage_of(stage);
    return check_tiles(board, prepared, error) && check_ids(board, error) &&
           check_counts(board, prepared, error) && check_version_2(board, prepared, error) &&
           check_outcome(board, prepared, error);
}
