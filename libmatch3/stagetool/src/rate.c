/* stage rate */
#include "shared.h"

#include <stdlib.h>

static uint32_t last_charted_move(const PawlRatedStage *rated)
{
    return rated->stage->moves < rated->rating.horizon ? rated->stage->moves
                                                       : rated->rating.horizon;
}

static json_t *losses_to_json(const PawlStage *stage, const PawlRating *rating)
{
    json_t *short_of = json_object();
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        if (rating->short_of[type]) {
            pawl_set_by_type(short_of, type, rating->short_of[type]);
        }
    }
    json_t *elements = json_object();
    for (size_t i = 0; i < stage->element_count; i++) {
        if (rating->short_of_element[i]) {
            json_object_set_new(elements, stage->elements[i].name,
                                json_integer(rating->short_of_element[i]));
        }
    }
    json_t *cells = json_array();
    for (int row = 0; row < stage->rows; row++) {
        json_array_append_new(cells, pawl_counts_to_json(rating->lost_at[row], stage->columns));
    }
    return json_pack("{so sI sI sI so sI so}", "shortOf", short_of, "blocked",
                     (json_int_t)rating->blocked, "stuck", (json_int_t)rating->stuck, "notStarted",
                     (json_int_t)rating->not_started, "elements", elements, "score",
                     (json_int_t)rating->short_of_score, "cells", cells);
}

static void print_json(const PawlRatedStage *rated)
{
    const PawlRating *rating = &rated->rating;
    json_t *won_in = pawl_counts_to_json(rating->won_in, last_charted_move(rated) + 1);
    bool scored = rated->stage->version > 1;
    pawl_print_json_line(json_pack(
        "{so sb ss sI sI sf s[ff] sf sI sI sI so so so* so*}", "file",
        pawl_text_to_json(rated->file), "ok", true, "bot",
        pawl_rating_bot_name(rating->bot, rating->skill).text, "games", (json_int_t)rating->games,
        "wins", (json_int_t)rating->wins, "winRate", rating->win_rate, "ci95", rating->low,
        rating->high, "meanCollected", (double)rating->collected / rating->games, "turns",
        (json_int_t)rating->turns, "moves", (json_int_t)rated->stage->moves, "shuffles",
        (json_int_t)rating->shuffles, "wonIn", won_in, "losses",
        losses_to_json(rated->stage, rating), "stars",
        scored ? pawl_counts_to_json(rating->stars, PAWL_STAGE_STARS) : NULL, "medianScore",
        scored ? json_integer(pawl_rating_score_at(rating, 0.5)) : NULL));
}

static void print_moves_needed(const PawlRatedStage *rated)
{
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    enum { TALLEST = PAWL_COUNT(bars) - 1, WIDEST = 50 };
    const PawlRating *rating = &rated->rating;
    uint32_t last = last_charted_move(rated);
    uint32_t first = pawl_rating_moves_for(rating, 0);
    if (!first || first > last) {
        return;
    }
    while (!rating->won_in[last]) {
        last--;
    }
    uint32_t moves_per_bar = (last - first) / WIDEST + 1;
    uint64_t heights[WIDEST] = {0};
    uint64_t highest = 1;
    for (uint32_t moves = first; moves <= last; moves++) {
        uint64_t height = heights[(moves - first) / moves_per_bar] += rating->won_in[moves];
        highest = height > highest ? height : highest;
    }
    printf("  moves to win  %u ", first);
    for (uint32_t i = 0; i <= (last - first) / moves_per_bar; i++) {
        fputs(bars[(heights[i] * TALLEST + highest - 1) / highest], stdout);
    }
    uint32_t median = pawl_rating_moves_for(rating, rating->win_rate / 2);
    printf(median ? " %u, median %u\n" : " %u\n", last, median);
}

static void print_loss(const PawlRating *rating, uint32_t games, const char *cause)
{
    if (games) {
        printf("  lost          %.1f%% %s\n", 100.0 * games / rating->games, cause);
    }
}

static void print_for_people(const PawlRatedStage *rated)
{
    const PawlRating *rating = &rated->rating;
    double games = rating->games;
    printf(
        "%s: the %s bot wins %.1f%% of %u games within %u moves (95%% interval %.1f to %.1f%%)\n",
        rated->file, pawl_rating_bot_name(rating->bot, rating->skill).text, 100 * rating->win_rate,
        rating->games, rated->stage->moves, 100 * rating->low, 100 * rating->high);
    print_moves_needed(rated);
    for (int tile = 0; tile <= PAWL_TILE_LAST_ELEMENT; tile++) {
        char cause[96];
        pawl_format(cause, sizeof cause, "short of %s", pawl_stage_name_of(rated->stage, tile));
        print_loss(rating, pawl_rating_short_of(rating, tile), cause);
    }
    print_loss(rating, rating->blocked, "with blockers left");
    print_loss(rating, rating->stuck, "stuck, with no move to be had");
    print_loss(rating, rating->not_started, "for want of an opening board");
    if (rated->stage->version > 1 && rating->wins) {
        double wins = rating->wins;
        printf("  wins          median score %u; %.0f%%, %.0f%% and %.0f%% with 1, 2 and 3 stars\n",
               pawl_rating_score_at(rating, 0.5), 100 * (rating->stars[0] / wins),
               100 * (rating->stars[1] / wins), 100 * (rating->stars[2] / wins));
    }
    printf("  per game      %.1f turns, %.1f tiles collected, %.2f shuffles\n",
           (double)rating->turns / games, (double)rating->collected / games,
           (double)rating->shuffles / games);
}

/* On success `rated` owns its stage. */
static int rate_file(PawlRatedStage *rated, PawlRatingDesc desc, bool json, bool charted)
{
    int status = PAWL_EXIT_FINE;
    PawlStage *stage = pawl_stagetool_load(rated->file, json, &status);
    if (!stage) {
        return status;
    }
    desc.stage = stage;
    desc.horizon = charted ? 2 * stage->moves : 0;
    ProgressBar bar;
    pawl_progress_bar_attach(&bar, rated->file, &desc);
    PawlError error = {0};
    bool done = pawl_stage_rate(&desc, &rated->rating, &error);
    pawl_progress_bar_erase(&bar);
    if (!done) {
        pawl_stage_destroy(stage);
        return pawl_stagetool_fail(rated->file, json, &error);
    }
    rated->stage = stage;
    (json ? print_json : print_for_people)(rated);
    fflush(stdout);
    return PAWL_EXIT_FINE;
}

static int write_report(const char *path, const PawlRatedStage *stages, size_t count)
{
    PawlBuffer html = {0};
    pawl_rating_write_html(stages, count, &html);
    return pawl_stagetool_write(path, &html);
}

static int rate_files(PawlArguments *arguments, PawlRatingDesc desc, const char *html, bool json)
{
    PawlRatedStage *stages = calloc(arguments->count, sizeof *stages);
    if (!stages) {
        pawl_arguments_refuse(arguments, "out of memory");
        return arguments->status;
    }
    int status = PAWL_EXIT_FINE;
    size_t count = 0;
    for (int i = 0; i < arguments->count; i++) {
        stages[count].file = arguments->operands[i];
        status = pawl_worse_status(status, rate_file(&stages[count], desc, json, html != NULL));
        count += stages[count].stage != NULL;
    }
    if (html && count) {
        status = pawl_worse_status(status, write_report(html, stages, count));
    }
    for (size_t i = 0; i < count; i++) {
        pawl_stage_destroy((PawlStage *)stages[i].stage);
    }
    free(stages);
    return status;
}

int pawl_stagetool_rate(const PawlInvocation *invocation)
{
    int json = 0;
    const char *html = NULL;
    BotOptions bot;
    pawl_bot_options_init(&bot, "games for each stage (default 1000)");
    struct poptOption options[] = {
        {"html", 0, POPT_ARG_STRING, &html, 0, "also write a report with charts", "OUT"},
        JSON_OPTION(&json),
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, bot.table},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE...", 1, -1, options);
    PawlRatingDesc desc = pawl_bot_options_read(&bot, &arguments);
    pawl_arguments_check_output(&arguments, "--html",
                                &(PawlOutput){.path = html,
                                              .type = &pawl_html_file,
                                              .others = arguments.operands,
                                              .other_count = arguments.count});
    html = pawl_arguments_reserve_stdout(&arguments, html);
    if (!arguments.finished) {
        arguments.status = rate_files(&arguments, desc, html, json);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
