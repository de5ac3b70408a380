/* Many games on many threads. Each game's random numbers depend only on the seed and its number,
 * and the tallies are sums of integers, so it does not matter which thread plays it. */
#include "bot.h"

#include <pawl/core/platform.h>
#include <pawl/match3/rating.h>

#include <math.h>
#include <stdatomic.h>

enum { DEFAULT_GAMES = 1000, BATCHES_PER_THREAD = 64, LARGEST_BATCH = 256, CACHE_LINE = 64 };

typedef struct Job {
    const PawlRatingDesc *desc;
    uint32_t games, horizon, batch;
    atomic_uint_fast64_t taken;
    atomic_uint done;
    atomic_bool endless;
} Job;

typedef struct Worker {
    Job *job;
    PawlThread thread;
    PawlRating tally;
    char apart[CACHE_LINE]; /* from the next worker's tally */
} Worker;

typedef struct Playout {
    Turn turn;
    PawlStageBot bot;
    PawlRandom random;
    MoveList moves;
} Playout;

static void play_until(Playout *playout, uint32_t turns)
{
    const PawlBoard *board = playout->turn.board;
    const Stage *stage = playout->turn.stage;
    while (board->outcome == PAWL_BOARD_PLAYING && board->turns < turns) {
        Move move = bot_move(playout->bot, board, stage, &playout->moves, &playout->random);
        pawl_turn_play(&playout->turn, move_from(move), move_to(stage, move), &playout->moves);
    }
}

static void count_game(PawlRating *tally, const Turn *last)
{
    const PawlBoard *board = last->board;
    const Stage *stage = last->stage;
    tally->wins += board->outcome == PAWL_BOARD_WON;
    tally->stuck += board->outcome == PAWL_BOARD_STUCK;
    tally->blocked += last->blockers_remain;
    tally->turns += board->turns;
    tally->shuffles += board->shuffles;
    for (size_t i = 0; i < stage->content.tile_count; i++) {
        int type = stage->content.tiles[i].id;
        tally->collected += pawl_tile_is_regular(type) ? board->collected[type] : 0;
    }
    for (int i = 0; i < stage->goal_count; i++) {
        TypeGoal goal = stage->goals[i];
        tally->short_of[goal.tile] += board->collected[goal.tile] < goal.target;
    }
}

static void play_game(Job *job, uint64_t number, PawlRating *tally)
{
    uint32_t budget = job->desc->stage->moves;
    PawlRandom seeds = pawl_random_seed(job->desc->seed, number);
    PawlBoard board;
    Playout playout;
    playout.turn = (Turn){&board, stage_of(job->desc->stage)};
    playout.bot = job->desc->bot;
    playout.random.state = pawl_random_next(&seeds);
    if (!pawl_turn_open(&playout.turn, pawl_random_next(&seeds), &playout.moves)) {
        tally->not_started++;
        return;
    }
    board.moves_left = UINT32_MAX;
    play_until(&playout, budget < PAWL_RATING_MAX_TURNS ? budget : PAWL_RATING_MAX_TURNS);
    if (board.outcome == PAWL_BOARD_PLAYING && board.turns < budget) {
        job->endless = true;
    }
    count_game(tally, &playout.turn);
    play_until(&playout, job->horizon);
    if (board.outcome == PAWL_BOARD_WON && board.turns <= job->horizon) {
        tally->won_in[board.turns]++;
    }
}

/* False when no games are left. */
static bool play_batch(Worker *worker)
{
    Job *job = worker->job;
    uint64_t first = atomic_fetch_add(&job->taken, job->batch);
    uint64_t number = first;
    for (; number < first + job->batch && number < job->games && !job->endless; number++) {
        play_game(job, number, &worker->tally);
    }
    job->done += (unsigned)(number - first);
    return number > first;
}

static void work(void *worker)
{
    while (play_batch(worker)) {
    }
}

static void add_tally(PawlRating *sum, const PawlRating *part)
{
    sum->wins += part->wins;
    sum->turns += part->turns;
    sum->collected += part->collected;
    sum->shuffles += part->shuffles;
    sum->blocked += part->blocked;
    sum->stuck += part->stuck;
    sum->not_started += part->not_started;
    for (size_t type = 0; type < PAWL_COUNT(sum->short_of); type++) {
        sum->short_of[type] += part->short_of[type];
    }
    for (size_t moves = 0; moves < PAWL_COUNT(sum->won_in); moves++) {
        sum->won_in[moves] += part->won_in[moves];
    }
}

static void find_interval(PawlRating *rating)
{
    const double z = 1.959963984540054;
    double games = rating->games;
    double wins = rating->wins;
    double middle = (wins + z * z / 2) / (games + z * z);
    double reach = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z);
    rating->win_rate = wins / games;
    rating->low = rating->wins == 0 ? 0 : middle - reach;
    rating->high = rating->wins == rating->games ? 1 : middle + reach;
}

static uint32_t clamp(int64_t value, uint32_t low, uint32_t high)
{
    return value < low ? low : value > high ? high : (uint32_t)value;
}

static void run_workers(Job *job, Worker *workers, uint32_t count, PawlRating *sum)
{
    const PawlRatingDesc *desc = job->desc;
    for (uint32_t i = 0; i < count; i++) {
        workers[i].job = job;
    }
    /* A thread that the system refuses only leaves more games for the others. */
    uint32_t started = 1;
    while (started < count &&
           pawl_thread_start(&workers[started].thread, work, &workers[started])) {
        started++;
    }
    while (play_batch(&workers[0])) {
        if (desc->progress) {
            desc->progress(desc->user, job->done, job->games);
        }
    }
    for (uint32_t i = 0; i < started; i++) {
        pawl_thread_join(&workers[i].thread);
        add_tally(sum, &workers[i].tally);
    }
    if (desc->progress) {
        desc->progress(desc->user, job->done, job->games);
    }
}

bool pawl_stage_rate(const PawlRatingDesc *desc, PawlRating *rating, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!desc->stage || (unsigned)desc->bot >= PAWL_STAGE_BOT_COUNT) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a rating needs a stage and a bot");
    }
    uint32_t budget = clamp(desc->stage->moves, 1, PAWL_RATING_MAX_HORIZON);
    Job job = {
        .desc = desc,
        .games = desc->games ? desc->games : DEFAULT_GAMES,
        .horizon = clamp(desc->horizon, budget, PAWL_RATING_MAX_HORIZON),
    };
    uint32_t threads = clamp(desc->threads ? desc->threads : pawl_core_count(), 1,
                             clamp(job.games, 1, PAWL_RATING_MAX_THREADS));
    job.batch = clamp(job.games / (threads * BATCHES_PER_THREAD), 1, LARGEST_BATCH);
    Worker *workers = pawl_alloc(desc->allocator, threads, sizeof *workers);
    if (!workers) {
        return pawl_fail_memory(error);
    }
    *rating = (PawlRating){.bot = desc->bot, .games = job.games, .horizon = job.horizon};
    run_workers(&job, workers, threads, rating);
    pawl_free(desc->allocator, workers);
    find_interval(rating);
    if (job.endless) {
        return pawl_stage_fail_at_moves(
            desc->stage, error, "a game was still going after %d moves, the limit for a rating",
            PAWL_RATING_MAX_TURNS);
    }
    return rating->not_started < rating->games || pawl_stage_fail_to_start(desc->stage, error);
}

double pawl_rating_win_rate(const PawlRating *rating, uint32_t moves)
{
    PAWL_STANDARD_FLOATS;
    uint32_t wins = 0;
    for (uint32_t i = 1; i <= moves && i <= rating->horizon; i++) {
        wins += rating->won_in[i];
    }
    return (double)wins / rating->games;
}

uint32_t pawl_rating_moves_for(const PawlRating *rating, double share)
{
    PAWL_STANDARD_FLOATS;
    uint32_t wins = 0;
    for (uint32_t moves = 1; moves <= rating->horizon; moves++) {
        wins += rating->won_in[moves];
        if (wins && (double)wins / rating->games >= share) {
            return moves;
        }
    }
    return 0;
}
