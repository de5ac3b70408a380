/* The bots. Greedy plays each move on a copy of the board, with no refills, and takes the best by a
 * heuristic score. Search takes the best few of those and compares them by Monte Carlo rollouts.
 * Copies have their own random state and unlimited moves, so a bot cannot see the real refills.
 *
 * A score's unit is one collected tile of a type of average weight. The figures below were chosen
 * by their win rates, which change little around them. */
#include "bot.h"

#include <pawl/core/hash.h>

#include <float.h>
#include <math.h>

static const float special_scores[PAWL_SPECIAL_COUNT] = {
    [PAWL_TILE_ROW_POPPER - PAWL_TILE_FIRST_SPECIAL] = 2,
    [PAWL_TILE_COLUMN_POPPER - PAWL_TILE_FIRST_SPECIAL] = 2,
    [PAWL_TILE_STICKY_RICE - PAWL_TILE_FIRST_SPECIAL] = 4,
    [PAWL_TILE_FIRECRACKER - PAWL_TILE_FIRST_SPECIAL] = 2,
    [PAWL_TILE_DRAGON_FLY - PAWL_TILE_FIRST_SPECIAL] = 0.7f,
};
static const float blocker_work = 3;
static const float share_left_to_specials = 0.7f; /* so that they are used before the end */
static const float hole_score = 0.25f;            /* a refill may bring matches */
static const float win_score = 10;                /* above any unfinished board */
static const float spared_move_score = 2;
static const float stuck_cost = 50;

enum { MOST_HOLES_COUNTED = 32 };
enum { SEARCH_WIDTH = 8, SEARCH_TURNS = 2, FIRST_SAMPLES = 2 };

typedef struct ScoredMove {
    Move move;
    float score;
} ScoredMove;

/* The length of the vector of what remains, so that the furthest objective counts most. */
static float work_left(const PawlBoard *board, const Stage *stage, int blockers)
{
    float squares = (blocker_work * (float)blockers) * (blocker_work * (float)blockers);
    for (int i = 0; i < stage->goal_count; i++) {
        TypeGoal goal = stage->goals[i];
        if (board->collected[goal.tile] < goal.target) {
            float work = (float)(goal.target - board->collected[goal.tile]) * stage->rarities[i];
            squares += work * work;
        }
    }
    return sqrtf(squares);
}

static float evaluate_board(const PawlBoard *board, const Stage *stage)
{
    TileCounts counts = rules_of(stage)->count_tiles(board);
    float work = work_left(board, stage, counts.blockers);
    if (work == 0) {
        return win_score;
    }
    float in_hand = 0;
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        in_hand += special_scores[i] * (float)counts.specials[i];
    }
    in_hand = in_hand < share_left_to_specials * work ? in_hand : share_left_to_specials * work;
    int holes = counts.holes < MOST_HOLES_COUNTED ? counts.holes : MOST_HOLES_COUNTED;
    return in_hand + hole_score * (float)holes - work;
}

static void copy_for_search(PawlBoard *copy, const PawlBoard *board, const Stage *stage,
                            PawlRandom refills)
{
    copy_without_ids(copy, board, stage);
    copy->random = refills;
    copy->moves_left = UINT32_MAX;
}

/* What a move leads to, cascades included, without any new tile. */
static ScoredMove evaluate_move(const PawlBoard *board, const Stage *stage, Move move,
                                PawlRandom refills)
{
    PawlBoard after;
    copy_for_search(&after, board, stage, refills);
    rules_of(stage)->cascade(&(Turn){&after, stage}, move_from(move), move_to(stage, move), NULL);
    return (ScoredMove){move, evaluate_board(&after, stage)};
}

/* Of equal moves the lower is better, since it moves more tiles. */
static bool is_better(ScoredMove a, ScoredMove b)
{
    return a.score != b.score ? a.score > b.score : move_from(a.move) > move_from(b.move);
}

static ScoredMove best_greedy_move(const PawlBoard *board, const Stage *stage,
                                   const MoveList *moves, PawlRandom refills)
{
    ScoredMove best = {moves->items[0], -FLT_MAX};
    for (size_t i = 0; i < moves->count; i++) {
        ScoredMove option = evaluate_move(board, stage, moves->items[i], refills);
        best = is_better(option, best) ? option : best;
    }
    return best;
}

/* Plays the move and then greedy ones, through one made-up run of refills. */
static float rollout(const PawlBoard *board, const Stage *stage, Move move, PawlRandom refills)
{
    PawlRandom guesses = pawl_random_seed(refills.state, 1);
    PawlBoard future;
    copy_for_search(&future, board, stage, refills);
    ScoredMove next = {move};
    for (int turns_left = SEARCH_TURNS; turns_left > 0; turns_left--) {
        MoveList moves;
        pawl_turn_play(&(Turn){&future, stage}, move_from(next.move), move_to(stage, next.move),
                       &moves);
        if (future.outcome == PAWL_BOARD_WON) {
            return win_score + spared_move_score * (float)turns_left;
        }
        if (future.outcome == PAWL_BOARD_STUCK) {
            return evaluate_board(&future, stage) - stuck_cost;
        }
        next = best_greedy_move(&future, stage, &moves, guesses);
    }
    return next.score;
}

static void sort_best_first(ScoredMove *options, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        ScoredMove option = options[i];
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
    ScoredMove options[PAWL_BOARD_MAX_SWAPS];
    options[0].move = moves->items[0];
    for (size_t i = 0; i < moves->count; i++) {
        options[i] = evaluate_move(board, stage, moves->items[i], *random);
    }
    sort_best_first(options, moves->count);
    size_t count = moves->count < SEARCH_WIDTH ? moves->count : SEARCH_WIDTH;
    for (int samples = FIRST_SAMPLES; count > 1; count = (count + 1) / 2, samples *= 2) {
        for (int taken = 0; taken < samples; taken++) {
            PawlRandom refills = {pawl_random_next(random)};
            for (size_t i = 0; i < count; i++) {
                options[i].score += rollout(board, stage, options[i].move, refills);
            }
        }
        sort_best_first(options, count);
    }
    return options[0].move;
}

Move pawl_stage_bot_evaluate(PawlStageBot bot, const PawlBoard *board, const Stage *stage,
                             const MoveList *moves, PawlRandom *random)
{
    if (bot == PAWL_STAGE_BOT_SEARCH) {
        return search(board, stage, moves, random);
    }
    return best_greedy_move(board, stage, moves, (PawlRandom){pawl_random_next(random)}).move;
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
