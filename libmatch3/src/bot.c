/* The bots. They try moves on copies of the board that have chance of their own and no budget.
 *
 * Worth is measured in wanted tiles of a type of average weight. The figures below were chosen by
 * their win rates, which change little around them. */
#include "turn.h"

#include <pawl/core/hash.h>

#include <float.h>
#include <math.h>

static const float special_worths[PAWL_SPECIAL_COUNT] = {2, 2, 4, 2, 0.7f};
static const float blocker_work = 3;
static const float share_left_to_specials = 0.7f; /* so that they are used before the end */
static const float hole_worth = 0.25f;            /* a refill may bring matches */
static const float win_worth = 10;                /* above any unfinished board */
static const float spared_move_worth = 2;
static const float stuck_cost = 50;

enum { MOST_HOLES_COUNTED = 32 };
enum { SEARCH_WIDTH = 8, SEARCH_TURNS = 2, FIRST_SAMPLES = 2 };

typedef struct Option {
    Move move;
    float worth;
} Option;

/* The length of the vector of what remains, so that the furthest objective counts most. */
static float work_left(const PawlBoard *board, const Stage *stage, int blockers)
{
    float squares = (blocker_work * (float)blockers) * (blocker_work * (float)blockers);
    for (int i = 0; i < stage->goal_count; i++) {
        PawlObjective goal = stage->goals[i];
        if (board->collected[goal.tile] < goal.target) {
            float work = (float)(goal.target - board->collected[goal.tile]) * stage->rarities[i];
            squares += work * work;
        }
    }
    return sqrtf(squares);
}

static float worth_of(const PawlBoard *board, const Stage *stage)
{
    Census census = stage->rules->census(board);
    float work = work_left(board, stage, census.blockers);
    if (work == 0) {
        return win_worth;
    }
    float in_hand = 0;
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        in_hand += special_worths[i] * (float)census.specials[i];
    }
    in_hand = in_hand < share_left_to_specials * work ? in_hand : share_left_to_specials * work;
    int holes = census.holes < MOST_HOLES_COUNTED ? census.holes : MOST_HOLES_COUNTED;
    return in_hand + hole_worth * (float)holes - work;
}

static void imagine(PawlBoard *copy, const PawlBoard *board, PawlRandom chance)
{
    copy_without_ids(copy, board);
    copy->random = chance;
    copy->moves_left = UINT32_MAX;
}

/* What a move leads to, cascades included, without any new tile. */
static Option foresee(const PawlBoard *board, const Stage *stage, Move move, PawlRandom chance)
{
    PawlBoard after;
    imagine(&after, board, chance);
    stage->rules->cascade(&(Turn){&after, stage}, move_from(move), move_to(stage, move), NULL);
    return (Option){move, worth_of(&after, stage)};
}

/* Of equal moves the lower is better, since it stirs more tiles. */
static bool is_better(Option a, Option b)
{
    return a.worth != b.worth ? a.worth > b.worth : move_from(a.move) > move_from(b.move);
}

static Option best_foreseen(const PawlBoard *board, const Stage *stage, const MoveList *moves,
                            PawlRandom chance)
{
    Option best = {moves->items[0], -FLT_MAX};
    for (size_t i = 0; i < moves->count; i++) {
        Option option = foresee(board, stage, moves->items[i], chance);
        best = is_better(option, best) ? option : best;
    }
    return best;
}

/* Plays the move and then greedy ones, through one made-up run of refills. */
static float sample(const PawlBoard *board, const Stage *stage, Move move, PawlRandom chance)
{
    PawlRandom guesses = pawl_random_seed(chance.state, 1);
    PawlBoard future;
    imagine(&future, board, chance);
    Option next = {move};
    for (int turns_left = SEARCH_TURNS; turns_left > 0; turns_left--) {
        MoveList moves;
        pawl_turn_play(&(Turn){&future, stage}, move_from(next.move), move_to(stage, next.move),
                       &moves);
        if (future.outcome == PAWL_BOARD_WON) {
            return win_worth + spared_move_worth * (float)turns_left;
        }
        if (future.outcome == PAWL_BOARD_STUCK) {
            return worth_of(&future, stage) - stuck_cost;
        }
        next = best_foreseen(&future, stage, &moves, guesses);
    }
    return next.worth;
}

static void sort_best_first(Option *options, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Option option = options[i];
        size_t place = i;
        for (; place > 0 && is_better(option, options[place - 1]); place--) {
            options[place] = options[place - 1];
        }
        options[place] = option;
    }
}

/* Successive halving: the better half of the moves stays in, and gets twice the samples. All moves
 * meet the same refills, so that luck cancels out. */
static Move search(const PawlBoard *board, const Stage *stage, const MoveList *moves,
                   PawlRandom *random)
{
    Option options[PAWL_BOARD_MAX_SWAPS];
    options[0].move = moves->items[0];
    for (size_t i = 0; i < moves->count; i++) {
        options[i] = foresee(board, stage, moves->items[i], *random);
    }
    sort_best_first(options, moves->count);
    size_t count = moves->count < SEARCH_WIDTH ? moves->count : SEARCH_WIDTH;
    for (int samples = FIRST_SAMPLES; count > 1; count = (count + 1) / 2, samples *= 2) {
        for (int taken = 0; taken < samples; taken++) {
            PawlRandom chance = {pawl_random_next(random)};
            for (size_t i = 0; i < count; i++) {
                options[i].worth += sample(board, stage, options[i].move, chance);
            }
        }
        sort_best_first(options, count);
    }
    return options[0].move;
}

Move pawl_stage_bot_think(PawlStageBot bot, const PawlBoard *board, const Stage *stage,
                          const MoveList *moves, PawlRandom *random)
{
    if (bot == PAWL_STAGE_BOT_SEARCH) {
        return search(board, stage, moves, random);
    }
    return best_foreseen(board, stage, moves, (PawlRandom){pawl_random_next(random)}).move;
}

const char *pawl_stage_bot_name(PawlStageBot bot)
{
    static const char *const names[] = {"random", "greedy", "search"};
    return (size_t)bot < PAWL_COUNT(names) ? names[bot] : "unknown";
}

bool pawl_stage_bot_choose(PawlStageBot bot, const PawlBoard *board, const PawlStage *stage,
                           PawlRandom *random, PawlSwap *swap)
{
    PAWL_STANDARD_FLOATS;
    const Stage *prepared = stage_of(stage);
    MoveList moves;
    list_playable_moves(board, prepared, &moves);
    if (moves.count) {
        *swap = swap_of(prepared, bot_move(bot, board, prepared, &moves, random));
    }
    return moves.count > 0;
}

bool pawl_board_hint(const PawlBoard *board, const PawlStage *stage, PawlSwap *swap)
{
    PawlRandom random = {pawl_hash(board->tiles, sizeof board->tiles, 0)};
    return pawl_stage_bot_choose(PAWL_STAGE_BOT_SEARCH, board, stage, &random, swap);
}
