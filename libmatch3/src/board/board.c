#include "board.h"

#include <stdlib.h>

bool pawl_board_open(PawlBoard *board, const PawlStage *stage, uint64_t seed, PawlError *error)
{
    PawlBoard opened = {0};
    MoveList moves;
    if (!pawl_turn_open(&(Turn){.board = &opened, .stage = stage_of(stage)}, seed, &moves)) {
        return pawl_stage_fail_to_start(stage, error);
    }
    for (int slot = 0; slot < PAWL_BOARD_MAX_CELLS; slot++) {
        opened.ids[slot] = opened.tiles[slot] > 0 ? opened.next_id++ : 0;
    }
    *board = opened;
    return true;
}

int pawl_board_tile(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell)
{
    return stage_has_cell(stage_of(stage), cell) ? board->tiles[slot_of(stage_of(stage), cell)]
                                                 : PAWL_TILE_VOID;
}

uint32_t pawl_board_id(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell)
{
    return stage_has_cell(stage_of(stage), cell) ? board->ids[slot_of(stage_of(stage), cell)] : 0;
}

PawlBoardElement pawl_board_element(const PawlBoard *board, const PawlStage *stage,
                                    PawlBoardCell cell, PawlStageLayer layer)
{
    if (!stage->element_count || !stage_has_cell(stage_of(stage), cell) ||
        (unsigned)layer >= PAWL_STAGE_LAYER_COUNT) {
        return (PawlBoardElement){0};
    }
    int slot = slot_of(stage_of(stage), cell);
    int hits = board->hits[layer][slot];
    return (PawlBoardElement){.id = hits ? layer_of(board, layer)[slot] : 0, .hits = hits};
}

uint32_t pawl_board_needed(const PawlBoard *board, const PawlStage *stage, size_t objective)
{
    return objective < stage->objective_count
               ? pawl_turn_needed(board, stage_of(stage), stage->objectives[objective])
               : 0;
}

uint32_t pawl_board_blockers(const PawlBoard *board, const PawlStage *stage)
{
    return rules_of(stage_of(stage))->count_tiles(board).blockers;
}

uint64_t pawl_board_collected(const PawlBoard *board)
{
    uint64_t total = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        total += board->collected[type];
    }
    return total;
}

size_t pawl_board_moves(const PawlBoard *board, const PawlStage *stage,
                        PawlSwap moves[PAWL_BOARD_MAX_SWAPS])
{
    MoveList list;
    list_playable_moves(board, stage_of(stage), &list);
    for (size_t i = 0; i < list.count; i++) {
        size_t place = i;
        int slot = move_from(list.items[i]);
        for (; place > 0 && slot_of(stage_of(stage), moves[place - 1].from) > slot; place--) {
            moves[place] = moves[place - 1];
        }
        moves[place] = swap_of(stage_of(stage), list.items[i]);
    }
    return list.count;
}

bool pawl_board_accepts(const PawlBoard *board, const PawlStage *stage, PawlSwap swap)
{
    const Stage *prepared = stage_of(stage);
    int rows_apart = abs(swap.from.row - swap.to.row);
    int apart = rows_apart + abs(swap.from.column - swap.to.column);
    if (!stage_has_cell(prepared, swap.from) || !stage_has_cell(prepared, swap.to) || apart > 1) {
        return false;
    }
    int from = slot_of(prepared, swap.from);
    int to = slot_of(prepared, swap.to);
    Move move = (Move)((from < to ? from : to) + (apart ? rows_apart * MOVE_DOWNWARD : MOVE_TAP));
    MoveList list;
    list_playable_moves(board, prepared, &list);
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i] == move) {
            return true;
        }
    }
    return false;
}

bool pawl_turn_try(Turn *turn, PawlSwap swap)
{
    if (!pawl_board_accepts(turn->board, &turn->stage->content, swap)) {
        return false;
    }
    MoveList moves;
    pawl_turn_play(turn, slot_of(turn->stage, swap.from), slot_of(turn->stage, swap.to), &moves);
    return true;
}

bool pawl_board_swap(PawlBoard *board, const PawlStage *stage, PawlSwap swap)
{
    Observer ids_only = {0};
    return pawl_turn_try(&(Turn){.board = board, .stage = stage_of(stage), .observer = &ids_only},
                         swap);
}

bool pawl_board_can_boost(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell)
{
    return board->outcome == PAWL_BOARD_PLAYING &&
           pawl_tile_is_regular(pawl_board_tile(board, stage, cell));
}

bool pawl_board_boost(PawlBoard *board, const PawlStage *stage, PawlBoardCell cell, int special)
{
    if (!pawl_tile_is_special(special) || !pawl_board_can_boost(board, stage, cell)) {
        return false;
    }
    board->tiles[slot_of(stage_of(stage), cell)] = (int8_t)special;
    return true;
}

/* A hit goes to what is uppermost in the cell. */
static bool can_be_hit(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell)
{
    int tile = pawl_board_tile(board, stage, cell);
    int over = pawl_board_element(board, stage, cell, PAWL_STAGE_LAYER_OVER).id;
    int under = pawl_board_element(board, stage, cell, PAWL_STAGE_LAYER_UNDER).id;
    int uppermost = over ? over : tile ? tile : under;
    const PawlStageElement *element = pawl_stage_element(stage, uppermost);
    return element ? element->damaged_by & PAWL_HIT_BY_EFFECT
                   : uppermost != PAWL_TILE_EMPTY && uppermost != PAWL_TILE_VOID;
}

static bool can_be_fired(const PawlBoard *board, const PawlStage *stage, PawlBoardAction action)
{
    int tile = pawl_board_tile(board, stage, action.cell);
    if (action.special) {
        return pawl_tile_is_special(action.special) && tile != PAWL_TILE_VOID;
    }
    return pawl_tile_is_special(tile) &&
           !pawl_board_element(board, stage, action.cell, PAWL_STAGE_LAYER_OVER).id;
}

bool pawl_board_allows(const PawlBoard *board, const PawlStage *stage, PawlBoardAction action)
{
    bool playing = board->outcome == PAWL_BOARD_PLAYING;
    if (stage->version < 2) {
        return false;
    }
    switch (action.kind) {
    case PAWL_BOARD_HIT:
        return playing && can_be_hit(board, stage, action.cell);
    case PAWL_BOARD_FIRE:
        return playing && can_be_fired(board, stage, action);
    case PAWL_BOARD_SHUFFLE:
        return playing;
    case PAWL_BOARD_ADD_MOVES:
        return (playing || board->outcome == PAWL_BOARD_LOST) && action.moves > 0 &&
               action.moves <= PAWL_BOARD_MAX_ADDED_MOVES - board->added_moves;
    }
    return false;
}

bool pawl_board_act(PawlBoard *board, const PawlStage *stage, PawlBoardAction action)
{
    if (!pawl_board_allows(board, stage, action)) {
        return false;
    }
    Observer ids_only = {0};
    pawl_turn_act(&(Turn){.board = board, .stage = stage_of(stage), .observer = &ids_only},
                  &action);
    return true;
}

const char *pawl_board_outcome_name(PawlBoardOutcome outcome)
{
    static const char *const names[] = {
        [PAWL_BOARD_PLAYING] = "playing",
        [PAWL_BOARD_WON] = "won",
        [PAWL_BOARD_LOST] = "lost",
        [PAWL_BOARD_STUCK] = "stuck",
    };
    return (size_t)outcome < PAWL_COUNT(names) ? names[outcome] : "unknown";
}
