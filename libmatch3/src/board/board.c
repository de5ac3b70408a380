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

uint32_t pawl_board_needed(const PawlBoard *board, const PawlStage *stage, size_t objective)
{
    if (objective >= stage->objective_count) {
        return 0;
    }
    PawlObjective wanted = stage->objectives[objective];
    uint32_t collected = board->collected[wanted.tile];
    return collected < wanted.target ? wanted.target - collected : 0;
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
    if (!stage_has_cell(prepared, swap.from) || !stage_has_cell(prepared, swap.to) ||
        rows_apart + abs(swap.from.column - swap.to.column) != 1) {
        return false;
    }
    int from = slot_of(prepared, swap.from);
    int to = slot_of(prepared, swap.to);
    Move move = (Move)((from < to ? from : to) + rows_apart * MOVE_DOWNWARD);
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
