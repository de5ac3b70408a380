/* stage tune */
#include "shared.h"

#include <pawl/core/file.h>

#include <stdlib.h>
#include <string.h>

static bool is_stage(const char *text, size_t size)
{
    PawlStage *stage = pawl_stage_parse(text, size, NULL, NULL);
    bool parsed = stage != NULL;
    pawl_stage_destroy(stage);
    return parsed;
}

static const PawlFileType stage_file = {
    .name = "a playable stage", .matches = is_stage, .head_size = PAWL_MAX_FILE_SIZE};

static double parse_win_rate(PawlArguments *arguments, const char *text)
{
    if (!text) {
        pawl_arguments_refuse(arguments, "--win-rate is required");
        return 0;
    }
    char *end = NULL;
    double rate = strtod(text, &end);
    bool in_percent = strcmp(end, "%") == 0;
    rate /= in_percent ? 100 : 1;
    if (end == text || (*end && !in_percent) || !(rate >= 0 && rate <= 1)) {
        pawl_arguments_refuse(arguments, "--win-rate takes a share such as 0.6 or 60%%, not \"%s\"",
                              text);
    }
    return rate;
}

static void print_budget(const char *file, const PawlRatingDesc *desc, PawlBudget budget, bool json)
{
    PawlBotName bot = pawl_rating_bot_name(desc->bot, desc->skill);
    const uint32_t *stars = budget.stars;
    if (json) {
        pawl_print_json_line(
            json_pack("{so sb sI sf ss sI so*}", "file", pawl_text_to_json(file), "ok", true,
                      "moves", (json_int_t)budget.moves, "winRate", budget.win_rate, "bot",
                      bot.text, "games", (json_int_t)budget.games, "stars",
                      stars[0] ? pawl_counts_to_json(stars, PAWL_STAGE_STARS) : NULL));
        return;
    }
    printf("%s: with a budget of %u (the file has %u), the %s bot wins %.1f%% of %u games\n", file,
           budget.moves, desc->stage->moves, bot.text, 100 * budget.win_rate, budget.games);
    if (stars[0]) {
        printf("  stars at %u, %u and %u points\n", stars[0], stars[1], stars[2]);
    }
}

/* Tuning takes a while, in which its designer may have saved the stage. */
static bool would_undo_an_edit(const char *file, const PawlStage *stage, const char *output)
{
    PawlBuffer now = {0};
    bool edited = pawl_path_same(file, output) && pawl_file_read(file, &now, NULL) &&
                  (now.size != stage->json_size || memcmp(now.data, stage->json, now.size) != 0);
    pawl_buffer_free(&now);
    return edited;
}

static int tune(const char *file, PawlRatingDesc desc, double wanted, const char *output, bool json)
{
    ProgressBar bar;
    pawl_progress_bar_attach(&bar, file, &desc);
    PawlBudget budget;
    PawlError error = {0};
    bool tuned = pawl_stage_tune(&desc, wanted, &budget, &error);
    pawl_progress_bar_erase(&bar);
    if (!tuned) {
        return pawl_stagetool_fail(file, json, &error);
    }
    print_budget(file, &desc, budget, json);
    if (!output) {
        return PAWL_EXIT_FINE;
    }
    if (would_undo_an_edit(file, desc.stage, output)) {
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL,
                  "the stage was edited while it was being tuned, and is left as it is");
        return pawl_report_error(output, &error);
    }
    PawlBuffer text = {0};
    pawl_stage_write_with_budget(desc.stage, &budget, &text);
    if (text.size > PAWL_MAX_FILE_SIZE) {
        pawl_buffer_free(&text);
        pawl_fail(&error, PAWL_CAUSE_CONTENT, NULL, "the stage would be over the limit of %zu MiB",
                  PAWL_MAX_FILE_SIZE >> 20);
        return pawl_report_error(output, &error);
    }
    return pawl_stagetool_write(output, &text);
}

int pawl_stagetool_tune(const PawlInvocation *invocation)
{
    int json = 0;
    char *win_rate = NULL;
    const char *output = NULL;
    BotOptions bot;
    pawl_bot_options_init(&bot, "games to play (default 10000; 4000 for search)");
    struct poptOption options[] = {
        {"win-rate", 0, POPT_ARG_STRING, &win_rate, 0, "the share to win: 0.6 or 60%", "R"},
        {"output", 'o', POPT_ARG_STRING, &output, 0,
         "write the stage with its new budget and stars", "OUT"},
        JSON_OPTION(&json),
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, bot.table},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE --win-rate R", 1, 1, options);
    PawlRatingDesc desc = pawl_bot_options_read(&bot, &arguments);
    double wanted = parse_win_rate(&arguments, win_rate);
    /* The output may replace the input, which tunes a stage in place, but not be added to it. */
    pawl_arguments_check_output(
        &arguments, "-o",
        &(PawlOutput){.path = output,
                      .type = &stage_file,
                      .others = arguments.operands,
                      .other_count = output && pawl_file_is_stream(output)});
    output = pawl_arguments_reserve_stdout(&arguments, output);
    PawlStage *stage = arguments.finished
                           ? NULL
                           : pawl_stagetool_load(arguments.operands[0], json, &arguments.status);
    if (stage) {
        desc.stage = stage;
        arguments.status = tune(arguments.operands[0], desc, wanted, output, json);
    }
    pawl_stage_destroy(stage);
    pawl_arguments_free(&arguments);
    return arguments.status;
}
