/* The frame of a turn: what happens before and after its passes. */
#include "turn.h"

bool pawl_turn_open(Turn *turn, uint64_t seed, MoveList *moves)
{
    copy_without_ids(turn->board, &turn->stage->undealt);
    turn->board->random = pawl_random_seed(seed, 0);
    return turn->stage->rules->deal(turn, moves);
}

bool pawl_turn_met_goals(const PawlBoard *board, const Stage *stage)
{
    for (int i = 0; i < stage->goal_count; i++) {
        if (board->collected[stage->goals[i].tile] < stage->goals[i].target) {
            return false;
        }
    }
    return true;
}

void pawl_turn_play(Turn *turn, int from, int to, MoveList *moves)
{
    PawlBoard *board = turn->board;
    const Rules *rules = turn->stage->rules;
    bool settled = rules->cascade(turn, from, to, moves);
    bool stuck = false;
    if (!settled || !moves->count) {
        if (turn->witness && !settled) {
            pawl_turn_announce(turn, PAWL_TURN_PASS_LIMIT);
        }
        if (turn->witness) {
            pawl_turn_announce(turn, PAWL_TURN_SHUFFLE);
        }
        board->shuffles++;
        stuck = !rules->shuffle(turn, moves);
    }
    board->turns++;
    board->moves_left--;
    if (!turn->blockers_remain && pawl_turn_met_goals(board, turn->stage)) {
        board->outcome = PAWL_BOARD_WON;
    } else if (stuck) {
        board->outcome = PAWL_BOARD_STUCK;
    } else if (!board->moves_left) {
        board->outcome = PAWL_BOARD_LOST;
    }
    if (turn->witness) {
        pawl_turn_announce(turn, PAWL_TURN_END);
    }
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
