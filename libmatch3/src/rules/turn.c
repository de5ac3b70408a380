/* What a turn does before and after its passes. */
#include "turn.h"

bool pawl_turn_open(Turn *turn, uint64_t seed, MoveList *moves)
{
    copy_without_ids(turn->board, &turn->stage->undealt, turn->stage);
    turn->board->random = pawl_random_seed(seed, 0);
    return rules_of(turn->stage)->deal(turn, moves);
}

static bool is_won(const Turn *turn)
{
    return !turn->blockers_remain && pawl_turn_met_goals(turn->board, turn->stage);
}

/* Returns false if the game is stuck. */
static bool shuffle_after_passes(Turn *turn, const Rules *rules, bool settled, MoveList *moves)
{
    if (turn->stage->content.rules.finale && is_won(turn)) {
        return true;
    }
    if (turn->observer && !settled) {
        pawl_turn_emit_phase(turn, PAWL_TURN_PASS_LIMIT);
    }
    if (turn->observer) {
        pawl_turn_emit_phase(turn, PAWL_TURN_SHUFFLE);
    }
    turn->board->shuffles++;
    return rules->shuffle(turn, moves);
}

static inline void decide_outcome(Turn *turn, bool stuck)
{
    PawlBoard *board = turn->board;
    if (is_won(turn)) {
        board->outcome = PAWL_BOARD_WON;
    } else if (stuck) {
        board->outcome = PAWL_BOARD_STUCK;
    } else if (!board->moves_left) {
        board->outcome = PAWL_BOARD_LOST;
    }
}

void pawl_turn_finale(Turn *turn)
{
    if (turn->stage->content.rules.finale) {
        general_rules(turn->stage)->finale(turn);
        turn->board->stars = pawl_turn_stars(turn->board, turn->stage);
    }
}

static void end_general_turn(Turn *turn)
{
    turn->board->stars = pawl_turn_stars(turn->board, turn->stage);
    if (turn->board->outcome == PAWL_BOARD_WON && !turn->defers_finale) {
        pawl_turn_finale(turn);
    }
    if (turn->observer) {
        pawl_turn_emit_phase(turn, PAWL_TURN_END);
    }
}

void pawl_turn_play(Turn *turn, int from, int to, MoveList *moves)
{
    const Rules *rules = turn->observer ? general_rules(turn->stage) : rules_of(turn->stage);
    bool settled = rules->cascade(turn, from, to, moves);
    bool stuck = (!settled || !moves->count) && !shuffle_after_passes(turn, rules, settled, moves);
    turn->board->turns++;
    turn->board->moves_left--;
    decide_outcome(turn, stuck);
    if (turn->observer || !turn->stage->plain) {
        end_general_turn(turn);
    }
}

static void emit_action(Turn *turn, const PawlBoardAction *action)
{
    bool aimed = action->kind == PAWL_BOARD_HIT || action->kind == PAWL_BOARD_FIRE;
    int slot = aimed ? slot_of(turn->stage, action->cell) : 0;
    PawlTurnEvent *event = aimed ? pawl_turn_emit(turn, PAWL_TURN_ACTION, slot, slot)
                                 : pawl_turn_emit_phase(turn, PAWL_TURN_ACTION);
    event->type = (int)action->kind;
    event->count = action->kind == PAWL_BOARD_ADD_MOVES ? action->moves : 0;
}

void pawl_turn_act(Turn *turn, const PawlBoardAction *action)
{
    PawlBoard *board = turn->board;
    const Rules *rules = general_rules(turn->stage);
    MoveList moves;
    turn->pass = 0;
    emit_action(turn, action);
    if (action->kind == PAWL_BOARD_ADD_MOVES) {
        board->moves_left += action->moves;
        board->added_moves += action->moves;
        board->outcome = PAWL_BOARD_PLAYING;
    } else if (action->kind == PAWL_BOARD_SHUFFLE) {
        pawl_turn_emit_phase(turn, PAWL_TURN_SHUFFLE);
        rules->shuffle(turn, &moves); /* if it fails, the board keeps the move that it had */
    } else {
        bool settled = rules->act(turn, action, &moves);
        decide_outcome(turn, (!settled || !moves.count) &&
                                 !shuffle_after_passes(turn, rules, settled, &moves));
    }
    end_general_turn(turn);
}
