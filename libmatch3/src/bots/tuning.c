/* Choosing a move budget, and writing it back. */
#include "../stage/stage.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>
#include <pawl/match3/rating.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { GAMES = 10000, SEARCH_GAMES = 4000, TRIAL_GAMES = 100, FIRST_HORIZON = 32 };

static const double near_enough = 0.03;

static PawlBudget nearest_budget(const PawlRating *rating, double wanted)
{
    PawlBudget best = {1, pawl_rating_win_rate(rating, 1), rating->games};
    for (uint32_t moves = 2; moves <= rating->horizon; moves++) {
        double rate = pawl_rating_win_rate(rating, moves);
        if (fabs(rate - wanted) < fabs(best.win_rate - wanted)) {
            best.moves = moves;
            best.win_rate = rate;
        }
    }
    return best;
}

/* Raises the horizon and rates again, until the wanted rate or the largest horizon is reached. */
static bool rate_far_enough(PawlRatingDesc *desc, double wanted, PawlRating *rating,
                            PawlError *error)
{
    for (;; desc->horizon *= 2) {
        if (!pawl_stage_rate(desc, rating, error)) {
            return false;
        }
        if (pawl_rating_moves_for(rating, wanted) || rating->horizon == PAWL_RATING_MAX_HORIZON) {
            return true;
        }
    }
}

bool pawl_stage_tune(const PawlRatingDesc *desc, double wanted, PawlBudget *budget,
                     PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!(wanted >= 0 && wanted <= 1)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a win rate is from 0 to 1");
    }
    PawlIssues issues = {.allocator = desc->allocator};
    pawl_stage_check_blockers(desc->stage, &issues);
    PawlError blocked;
    if (!pawl_issues_conclude(&issues, &blocked)) {
        if (error) {
            *error = blocked;
            pawl_format(error->message, sizeof error->message, "%s%s",
                        blocked.cause == PAWL_CAUSE_CONTENT ? "no budget will do, since " : "",
                        blocked.message);
        }
        return false;
    }
    uint32_t usual = desc->bot == PAWL_STAGE_BOT_SEARCH ? SEARCH_GAMES : GAMES;
    uint32_t games = desc->games ? desc->games : usual;
    /* A few games find the horizon, and a hopeless stage, cheaply. */
    PawlRatingDesc run = *desc;
    run.games = TRIAL_GAMES;
    run.horizon = FIRST_HORIZON;
    PawlRating rating;
    if (!rate_far_enough(&run, wanted, &rating, error)) {
        return false;
    }
    if (pawl_rating_moves_for(&rating, wanted / 4)) {
        run.games = games;
        if (!rate_far_enough(&run, wanted, &rating, error)) {
            return false;
        }
    }
    double most = pawl_rating_win_rate(&rating, rating.horizon);
    if (most < wanted - near_enough || most == 0) {
        return pawl_stage_fail_at_moves(
            desc->stage, error,
            "no budget will do: with %d moves, the limit for tuning, the %s bot wins "
            "only %d%% of games",
            PAWL_RATING_MAX_HORIZON, pawl_stage_bot_name(desc->bot), (int)(most * 100));
    }
    *budget = nearest_budget(&rating, wanted);
    return true;
}

/* Reads the JSON value at `*at` and moves past it. NULL if memory ran out. */
static json_t *take_value(const PawlStage *stage, size_t *at)
{
    json_error_t progress;
    json_t *value = json_loadb(stage->json + *at, stage->json_size - *at,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &progress);
    *at += (size_t)progress.position;
    return value;
}

void pawl_stage_write_with_moves(const PawlStage *stage, uint32_t moves, PawlBuffer *text)
{
    PAWL_STANDARD_FLOATS;
    static const char between_values[] = ":, \t\r\n";
    const char *json = stage->json;
    size_t at = strcspn(json, "{") + 1;
    size_t start = at;
    for (bool found = false; !found && !text->failed;) {
        at += strspn(json + at, between_values);
        json_t *key = take_value(stage, &at);
        start = at += strspn(json + at, between_values);
        json_t *value = take_value(stage, &at);
        text->failed |= !key || !value;
        found = key && strcmp(json_string_value(key), "moves") == 0;
        json_decref(key);
        json_decref(value);
    }
    size_t size_before = text->size;
    pawl_buffer_append(text, json, start);
    pawl_buffer_print(text, "%u", moves);
    pawl_buffer_append(text, json + at, stage->json_size - at);
    text->failed |= moves < 1 || moves > INT32_MAX || text->size - size_before > PAWL_MAX_FILE_SIZE;
}
