/* Choosing a move budget and the scores for stars, and writing them back. */
#include "../board/board.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>
#include <pawl/match3/rating.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

enum {
    GAMES = 10000,
    SEARCH_GAMES = 4000,
    TRIAL_GAMES = 100,
    STAR_GAMES = 2000,
    FIRST_HORIZON = 32
};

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

/* The finale makes the score depend on the budget, so the games are played again at the new one. */
static bool choose_stars(PawlRatingDesc desc, PawlBudget *budget, PawlError *error)
{
    static const double shares_below[PAWL_STAGE_STARS] = {0.01, 0.5, 0.8};
    desc.moves = budget->moves;
    desc.horizon = 0;
    desc.games = budget->games < STAR_GAMES ? budget->games : STAR_GAMES;
    PawlRating rating;
    if (!pawl_stage_rate(&desc, &rating, error)) {
        return false;
    }
    for (int i = 0; i < PAWL_STAGE_STARS; i++) {
        uint32_t score = pawl_rating_score_at(&rating, shares_below[i]);
        uint32_t least = (i ? budget->stars[i - 1] : 0) + 1;
        budget->stars[i] = score > least ? score : least;
    }
    return true;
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
    pawl_stage_check_objectives_within(desc->stage, UINT32_MAX, &issues);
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
    bool searches =
        desc->skill ? desc->skill > PAWL_STAGE_SKILL_GOOD : desc->bot == PAWL_STAGE_BOT_SEARCH;
    uint32_t usual = searches ? SEARCH_GAMES : GAMES;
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
            PAWL_RATING_MAX_HORIZON, pawl_rating_bot_name(desc->bot, desc->skill).text,
            (int)(most * 100));
    }
    *budget = nearest_budget(&rating, wanted);
    return desc->stage->version == 1 || choose_stars(run, budget, error);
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

/* Where a value lies in the stage's text. */
typedef struct Span {
    size_t key, start, end;
} Span;

/* Finds the values of the top-level keys `moves` and `stars`. False if memory ran out. */
static bool find_spans(const PawlStage *stage, Span *moves, Span *stars)
{
    static const char between_values[] = ":, \t\r\n";
    const char *json = stage->json;
    bool fine = true;
    for (size_t at = strcspn(json, "{") + 1;
         fine && json[at += strspn(json + at, between_values)] == '"';) {
        Span span = {.key = at};
        json_t *key = take_value(stage, &at);
        span.start = at += strspn(json + at, between_values);
        json_t *value = take_value(stage, &at);
        span.end = at;
        fine = key && value;
        if (fine && strcmp(json_string_value(key), "moves") == 0) {
            *moves = span;
        } else if (fine && strcmp(json_string_value(key), "stars") == 0) {
            *stars = span;
        }
        json_decref(key);
        json_decref(value);
    }
    return fine;
}

/* Copies the text from `*at` up to the span, and leaves `*at` after it. */
static void copy_up_to(const PawlStage *stage, size_t *at, Span span, PawlBuffer *text)
{
    pawl_buffer_append(text, stage->json + *at, span.start - *at);
    *at = span.end;
}

static void write_stars(const PawlBudget *budget, PawlBuffer *text)
{
    pawl_buffer_print(text, "[%u, %u, %u]", budget->stars[0], budget->stars[1], budget->stars[2]);
}

void pawl_stage_write_with_budget(const PawlStage *stage, const PawlBudget *budget,
                                  PawlBuffer *text)
{
    PAWL_STANDARD_FLOATS;
    Span moves = {0};
    Span stars = {0};
    if (!find_spans(stage, &moves, &stars)) {
        text->failed = true;
        return;
    }
    bool with_stars = budget->stars[0] && stage->version > 1;
    size_t size_before = text->size;
    size_t at = 0;
    if (with_stars && stars.end && stars.end < moves.end) {
        copy_up_to(stage, &at, stars, text);
        write_stars(budget, text);
    }
    copy_up_to(stage, &at, moves, text);
    pawl_buffer_print(text, "%u", budget->moves);
    if (with_stars && !stars.end) {
        size_t indent = moves.key;
        while (strchr(" \t\r\n", stage->json[indent - 1])) {
            indent--;
        }
        pawl_buffer_print(text, ",%.*s\"stars\": ", (int)(moves.key - indent),
                          stage->json + indent);
        write_stars(budget, text);
    } else if (with_stars && stars.end > moves.end) {
        copy_up_to(stage, &at, stars, text);
        write_stars(budget, text);
    }
    pawl_buffer_append(text, stage->json + at, stage->json_size - at);
    text->failed |= budget->moves < 1 || budget->moves > INT32_MAX ||
                    text->size - size_before > PAWL_MAX_FILE_SIZE;
}

void pawl_stage_write_with_moves(const PawlStage *stage, uint32_t moves, PawlBuffer *text)
{
    pawl_stage_write_with_budget(stage, &(PawlBudget){.moves = moves}, text);
}
