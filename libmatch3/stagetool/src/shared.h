/* The stage commands, and what they have in common. */
#ifndef PAWL_STAGETOOL_SHARED_H
#define PAWL_STAGETOOL_SHARED_H

#include <pawl/cli.h>
#include <pawl/match3.h>

int pawl_stagetool_check(const PawlInvocation *invocation);
int pawl_stagetool_play(const PawlInvocation *invocation);
int pawl_stagetool_rate(const PawlInvocation *invocation);
int pawl_stagetool_tune(const PawlInvocation *invocation);
int pawl_stagetool_turns(const PawlInvocation *invocation);

/* clang-format off */
#define JSON_OPTION(flag) {"json", 0, POPT_ARG_NONE, flag, 0, "print JSON, one object a line", NULL}
/* clang-format on */

/* Options about who plays, as typed. Include `table` in a command's own. */
typedef struct BotOptions {
    const char *bot, *skill, *seed, *games, *threads;
    struct poptOption table[6];
} BotOptions;

/* Without `games_help`, there is no --games or --threads. */
void pawl_bot_options_init(BotOptions *options, const char *games_help);
/* Refuses what is wrong. */
PawlRatingDesc pawl_bot_options_read(const BotOptions *options, PawlArguments *arguments);

/* Prints the stage's issues to stderr. If it returns NULL it has also raised `status` and, with
 * `json`, printed the line that stands for this file. */
PawlStage *pawl_stagetool_load(const char *file, bool json, int *status);
/* Does the same for a later failure, and returns the status. */
int pawl_stagetool_fail(const char *file, bool json, const PawlError *error);

/* Frees `text`, and returns the exit status. */
int pawl_stagetool_write(const char *path, PawlBuffer *text);
json_t *pawl_counts_to_json(const uint32_t *counts, size_t count);
/* Sets a member whose key is a tile type, as text. */
void pawl_set_by_type(json_t *object, int type, uint32_t count);

/* A bar on stderr, if that is a terminal. */
typedef struct ProgressBar {
    const char *label;
    int shown; /* its length, or -1 */
} ProgressBar;

void pawl_progress_bar_attach(ProgressBar *bar, const char *label, PawlRatingDesc *desc);
void pawl_progress_bar_erase(ProgressBar *bar);

#endif
