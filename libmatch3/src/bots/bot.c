/* The bots. Greedy plays each move on a copy of the board, with no refills, and takes the best by a
 * heuristic score. Search takes the best few of those and compares them by Monte Carlo rollouts.
 * Copies have their own random state and unlimited moves, so a bot cannot see the real refills. */
#include "bot.h"

#include <pawl/core/hash.h>

#include <float.h>

static const float spared_move_score = 2;
static const float stuck_cost = 50;

enum { SEARCH_WIDTH = 8, SEARCH_TURNS = 2, FIRST_SAMPLES = 2 };

typedef struct ScoredMove {
    Move move;
    float score;
} ScoredMove;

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
    return (ScoredMove){move, pawl_stage_bot_score(&after, stage)};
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
        pawl_turn_play(&(Turn){&future, stage, .defers_finale = true}, move_from(next.move),
                       move_to(stage, next.move), &moves);
        if (future.outcome == PAWL_BOARD_WON) {
            return WIN_SCORE + spared_move_score * (float)turns_left;
        }
        if (future.outcome == PAWL_BOARD_STUCK) {
            return pawl_stage_bot_score(&future, stage) - stuck_cost;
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

PawlStageBot pawl_stage_bot_of_skill(uint32_t skill, PawlRandom *random)
{
    if (skill < PAWL_STAGE_SKILL_GOOD) {
        bool attends = pawl_random_below(random, PAWL_STAGE_SKILL_GOOD) < skill;
        return attends ? PAWL_STAGE_BOT_GREEDY : PAWL_STAGE_BOT_RANDOM;
    }
    bool thinks = pawl_random_below(random, PAWL_STAGE_SKILL_EXPERT - PAWL_STAGE_SKILL_GOOD) <
                  skill - PAWL_STAGE_SKILL_GOOD;
    return thinks ? PAWL_STAGE_BOT_SEARCH : PAWL_STAGE_BOT_GREEDY;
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

/* Rows count as 8 or 16 apart, so that a hint does not depend on which rules play the stage. */
static uint64_t hash_of_tiles(const PawlBoard *board, const Stage *stage)
{
    size_t stride = stage->stride == NARROW_SIDE ? NARROW_SIDE : PAWL_BOARD_MAX_SIDE;
    int8_t tiles[sizeof board->tiles];
    memset(tiles, PAWL_TILE_VOID, sizeof tiles);
    for (int row = 0; row < stage->content.rows; row++) {
        memcpy(&tiles[row * stride], &board->tiles[row * stage->stride], stage->content.columns);
    }
    return pawl_hash(tiles, sizeof tiles, 0);
}

bool pawl_board_hint(const PawlBoard *board, const PawlStage *stage, PawlSwap *swap)
{
    PawlRandom random = {hash_of_tiles(board, stage_of(stage))};
    return pawl_stage_bot_choose(PAWL_STAGE_BOT_SEARCH, board, stage, &random, swap);
}
