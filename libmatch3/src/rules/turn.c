/* What a turn does before and after its passes. */
#include "turn.h"

bool pawl_turn_open(Turn *turn, uint64_t seed, MoveList *moves)
{
    copy_without_ids(turn->board, &turn->stage->undealt);
    turn->board->random = pawl_random_seed(seed, 0);
    return rules_of(turn->stage)->deal(turn, moves);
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
    const Rules *rules = rules_of(turn->stage);
    bool settled = rules->cascade(turn, from, to, moves);
    bool stuck = false;
    if (!settled || !moves->count) {
        if (turn->observer && !settled) {
            pawl_turn_emit_phase(turn, PAWL_TURN_PASS_LIMIT);
        }
        if (turn->observer) {
            pawl_turn_emit_phase(turn, PAWL_TURN_SHUFFLE);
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
    if (turn->observer) {
        pawl_turn_emit_phase(turn, PAWL_TURN_END);
    }
}
