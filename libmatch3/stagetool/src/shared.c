#include "shared.h"

#include <pawl/core/file.h>
#include <pawl/core/platform.h>

#include <string.h>

enum { DEFAULT_SEED = 1, BAR_LENGTH = 25 };

void pawl_bot_options_init(BotOptions *options, const char *games_help)
{
    *options = (BotOptions){
        .table = {
            {"bot", 0, POPT_ARG_STRING, &options->bot, 0, "random, greedy (default) or search",
             "BOT"},
            {"skill", 0, POPT_ARG_STRING, &options->skill, 0,
             "in place of a bot: careless, casual, good, expert, or 1 to 100", "SKILL"},
            {"seed", 0, POPT_ARG_STRING, &options->seed, 0, "seed of all chance (default 1)", "S"},
            {"games", 0, POPT_ARG_STRING, &options->games, 0, games_help, "N"},
            {"threads", 0, POPT_ARG_STRING, &options->threads, 0, "threads (default: one a core)",
             "T"},
        }};
    if (!games_help) {
        options->table[3] = (struct poptOption)POPT_TABLEEND;
    }
}

static PawlStageBot named_bot(PawlArguments *arguments, const char *name)
{
    for (PawlStageBot bot = 0; bot < PAWL_STAGE_BOT_COUNT; bot++) {
        if (strcmp(name, pawl_stage_bot_name(bot)) == 0) {
            return bot;
        }
    }
    pawl_arguments_refuse(arguments, "--bot takes random, greedy or search, not \"%s\"", name);
    return PAWL_STAGE_BOT_GREEDY;
}

static uint32_t named_skill(PawlArguments *arguments, const char *text)
{
    static const char *const names[PAWL_STAGE_SKILL_EXPERT + 1] = {
        [PAWL_STAGE_SKILL_CARELESS] = "careless",
        [PAWL_STAGE_SKILL_CASUAL] = "casual",
        [PAWL_STAGE_SKILL_GOOD] = "good",
        [PAWL_STAGE_SKILL_EXPERT] = "expert",
    };
    char *end = NULL;
    long number = strtol(text, &end, 10);
    for (uint32_t skill = 1; skill < PAWL_COUNT(names); skill++) {
        if ((!*end && number == (long)skill) || (names[skill] && strcmp(text, names[skill]) == 0)) {
            return skill;
        }
    }
    pawl_arguments_refuse(
        arguments, "--skill takes careless, casual, good, expert or 1 to 100, not \"%s\"", text);
    return 0;
}

PawlRatingDesc pawl_bot_options_read(const BotOptions *options, PawlArguments *arguments)
{
    PawlRatingDesc desc = {0};
    desc.bot = options->bot ? named_bot(arguments, options->bot) : PAWL_STAGE_BOT_GREEDY;
    desc.skill = options->skill ? named_skill(arguments, options->skill) : 0;
    if (options->bot && options->skill) {
        pawl_arguments_refuse(arguments, "give --bot or --skill, not both");
    }
    desc.seed = pawl_arguments_seed(arguments, options->seed, DEFAULT_SEED);
    desc.games = pawl_arguments_count(arguments, "--games", options->games, INT32_MAX);
    desc.threads =
        pawl_arguments_count(arguments, "--threads", options->threads, PAWL_RATING_MAX_THREADS);
    return desc;
}

static int report_outcome(const char *file, bool json, PawlIssues *issues)
{
    pawl_report_issues(stderr, file, issues);
    if (json && issues->errors) {
        pawl_print_json_line(pawl_issues_to_json(file, issues));
    }
    int status = pawl_issues_status(issues);
    pawl_issues_free(issues);
    return status;
}

PawlStage *pawl_stagetool_load(const char *file, bool json, int *status)
{
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(file, NULL, &issues);
    *status = pawl_worse_status(*status, report_outcome(file, json, &issues));
    return stage;
}

int pawl_stagetool_fail(const char *file, bool json, const PawlError *error)
{
    PawlIssues issues = {0};
    pawl_issues_add_error(&issues, error);
    return report_outcome(file, json, &issues);
}

int pawl_stagetool_write(const char *path, PawlBuffer *text)
{
    PawlError error = {0};
    bool written = text->failed ? pawl_fail_memory(&error)
                                : pawl_file_write(path, text->data, text->size, &error);
    pawl_buffer_free(text);
    return written ? PAWL_EXIT_FINE : pawl_report_error(path, &error);
}

json_t *pawl_counts_to_json(const uint32_t *counts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(array, json_integer(counts[i]));
    }
    return array;
}

void pawl_set_by_type(json_t *object, int type, uint32_t count)
{
    char key[16];
    snprintf(key, sizeof key, "%d", type);
    json_object_set_new(object, key, json_integer(count));
}

static void draw_bar(void *user, uint32_t done, uint32_t games)
{
    ProgressBar *bar = user;
    int length = (int)((uint64_t)done * BAR_LENGTH / games);
    if (length != bar->shown) {
        bar->shown = length;
        char filled[BAR_LENGTH + 1] = "";
        memset(filled, '#', length);
        fprintf(stderr, "\r[%-*s] %3d%% %.40s", BAR_LENGTH, filled, length * 100 / BAR_LENGTH,
                bar->label);
    }
}

void pawl_progress_bar_attach(ProgressBar *bar, const char *label, PawlRatingDesc *desc)
{
    *bar = (ProgressBar){pawl_path_name(label), -1};
    desc->progress = pawl_is_terminal(stderr) ? draw_bar : NULL;
    desc->user = bar;
}

void pawl_progress_bar_erase(ProgressBar *bar)
{
    if (bar->shown >= 0) {
        fputs("\r\033[K", stderr);
    }
}
