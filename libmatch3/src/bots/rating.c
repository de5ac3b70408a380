/* Many games on many threads. Each game's random numbers depend only on the seed and its number,
 * and the tallies are sums of integers, so it does not matter which thread plays it. */
#include "../rules/lanes.h"
#include "bot.h"

#include <pawl/core/platform.h>
#include <pawl/core/text.h>
#include <pawl/match3/rating.h>

#include <math.h>
#include <stdatomic.h>

enum { DEFAULT_GAMES = 1000, BATCHES_PER_THREAD = 64, LARGEST_BATCH = 256, CACHE_LINE = 64 };

typedef struct Job {
    const PawlRatingDesc *desc;
    uint32_t games, budget, horizon, batch;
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
    uint32_t skill;
    PawlRandom random;
    MoveList moves;
} Playout;

static void play_until(Playout *playout, uint32_t turns)
{
    const PawlBoard *board = playout->turn.board;
    const Stage *stage = playout->turn.stage;
    while (board->outcome == PAWL_BOARD_PLAYING && board->turns < turns) {
        if (playout->skill) {
            playout->bot = pawl_stage_bot_of_skill(playout->skill, &playout->random);
        }
        Move move = bot_move(playout->bot, board, stage, &playout->moves, &playout->random);
        pawl_turn_play(&playout->turn, move_from(move), move_to(stage, move), &playout->moves);
    }
}

/* Scores below 100 have a band each, and from there on each decade has 90. */
static int band_of(uint32_t score)
{
    int decades = 0;
    for (; score >= 100; score /= 10) {
        decades++;
    }
    return 90 * decades + (int)score;
}

static uint32_t least_score_in(int band)
{
    uint32_t scale = 1;
    for (; band >= 100; band -= 90) {
        scale *= 10;
    }
    return (uint32_t)band * scale;
}

static void mark_cells(SlotSet *marked, const int8_t *cells, const Stage *stage, int tile)
{
    for (int slot = 0; slot < slot_count(stage); slot += LANE_COUNT) {
        marked->words[slot / 64] |= lane_bits(load_lanes(cells + slot) == (int8_t)tile)
                                    << slot % 64;
    }
}

/* A cell is blamed for a wanted regular only when no blocker or element is. */
static void count_loss(PawlRating *tally, const PawlBoard *board, const Stage *stage)
{
    SlotSet blamed = {0};
    if (stage->has_blockers) {
        mark_cells(&blamed, board->tiles, stage, PAWL_TILE_BLOCKER);
    }
    ElementSet wanted = pawl_turn_wanted_elements(board, stage);
    for (; wanted; wanted &= wanted - 1) {
        const PawlStageElement *element = &stage->content.elements[__builtin_ctz(wanted)];
        tally->short_of_element[element->id - PAWL_TILE_FIRST_ELEMENT]++;
        mark_cells(&blamed, layer_of(board, element->layer), stage, element->id);
    }
    for (int i = 0; i < stage->other_goal_count; i++) {
        PawlObjective goal = stage->other_goals[i];
        tally->short_of_score += goal.kind == PAWL_OBJECTIVE_SCORE && board->score < goal.target;
    }
    bool obstructed = blamed.words[0] | blamed.words[1] | blamed.words[2] | blamed.words[3];
    for (int i = 0; i < stage->goal_count; i++) {
        TypeGoal goal = stage->goals[i];
        if (board->collected[goal.tile] < goal.target) {
            tally->short_of[goal.tile]++;
            if (!obstructed) {
                mark_cells(&blamed, board->tiles, stage, goal.tile);
            }
        }
    }
    for (int i = 0; i * 64 < slot_count(stage); i++) {
        for (uint64_t bits = blamed.words[i]; bits; bits &= bits - 1) {
            PawlBoardCell cell = cell_of(stage, i * 64 + __builtin_ctzll(bits));
            tally->lost_at[cell.row][cell.column]++;
        }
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
    if (board->outcome != PAWL_BOARD_WON) {
        count_loss(tally, board, stage);
    } else if (stage->content.version > 1) {
        tally->stars[board->stars - 1]++;
        tally->scores[band_of(board->score)]++;
    }
}

static void play_game(Job *job, uint64_t number, PawlRating *tally)
{
    uint32_t budget = job->budget;
    PawlRandom seeds = pawl_random_seed(job->desc->seed, number);
    PawlBoard board;
    Playout playout;
    playout.turn = (Turn){&board, stage_of(job->desc->stage), .defers_finale = true};
    playout.skill = job->desc->skill;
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
    if (board.outcome == PAWL_BOARD_WON) {
        board.moves_left = budget - board.turns;
        pawl_turn_finale(&playout.turn);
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

static void add_counts(uint32_t *sums, const uint32_t *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sums[i] += parts[i];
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
    sum->short_of_score += part->short_of_score;
    add_counts(sum->short_of, part->short_of, PAWL_COUNT(sum->short_of));
    add_counts(sum->short_of_element, part->short_of_element, PAWL_STAGE_MAX_ELEMENTS);
    add_counts(sum->won_in, part->won_in, PAWL_COUNT(sum->won_in));
    add_counts(sum->stars, part->stars, PAWL_STAGE_STARS);
    add_counts(sum->scores, part->scores, PAWL_RATING_SCORE_BANDS);
    for (int row = 0; row < PAWL_BOARD_MAX_SIDE; row++) {
        add_counts(sum->lost_at[row], part->lost_at[row], PAWL_BOARD_MAX_SIDE);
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
    if (!desc->stage || (unsigned)desc->bot >= PAWL_STAGE_BOT_COUNT ||
        desc->skill > PAWL_STAGE_SKILL_EXPERT) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a rating needs a stage, and a bot or a skill up to 100");
    }
    uint32_t budget = desc->moves ? desc->moves : desc->stage->moves;
    Job job = {
        .desc = desc,
        .games = desc->games ? desc->games : DEFAULT_GAMES,
        .budget = budget,
        .horizon = clamp(desc->horizon, clamp(budget, 1, PAWL_RATING_MAX_HORIZON),
                         PAWL_RATING_MAX_HORIZON),
    };
    uint32_t threads = clamp(desc->threads ? desc->threads : pawl_core_count(), 1,
                             clamp(job.games, 1, PAWL_RATING_MAX_THREADS));
    job.batch = clamp(job.games / (threads * BATCHES_PER_THREAD), 1, LARGEST_BATCH);
    Worker *workers = pawl_alloc(desc->allocator, threads, sizeof *workers);
    if (!workers) {
        return pawl_fail_memory(error);
    }
    *rating = (PawlRating){
        .bot = desc->bot, .games = job.games, .horizon = job.horizon, .skill = desc->skill};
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

uint32_t pawl_rating_score_at(const PawlRating *rating, double share)
{
    PAWL_STANDARD_FLOATS;
    uint32_t wins = 0;
    uint32_t score = 0;
    for (int band = 0; band < PAWL_RATING_SCORE_BANDS && wins <= share * rating->wins; band++) {
        wins += rating->scores[band];
        score = rating->scores[band] ? least_score_in(band) : score;
    }
    return score;
}

uint32_t pawl_rating_short_of(const PawlRating *rating, int tile)
{
    return pawl_tile_is_regular(tile)   ? rating->short_of[tile]
           : pawl_tile_is_element(tile) ? rating->short_of_element[tile - PAWL_TILE_FIRST_ELEMENT]
           : tile == 0                  ? rating->short_of_score
                                        : 0;
}

PawlBotName pawl_rating_bot_name(PawlStageBot bot, uint32_t skill)
{
    PawlBotName name;
    if (skill) {
        pawl_format(name.text, sizeof name.text, "skill %u", skill);
    } else {
        pawl_format(name.text, sizeof name.text, "%s", pawl_stage_bot_name(bot));
    }
    return name;
}
