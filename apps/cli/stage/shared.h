/* The stage commands, and what they have in common. */
#ifndef CLI_STAGE_SHARED_H
#define CLI_STAGE_SHARED_H

#include <pawl/cli.h>
#include <pawl/match3.h>

int stage_check(const PawlInvocation *invocation);
int stage_play(const PawlInvocation *invocation);
int stage_rate(const PawlInvocation *invocation);
int stage_tune(const PawlInvocation *invocation);
int stage_turns(const PawlInvocation *invocation);

/* clang-format off */
#define JSON_OPTION(flag) {"json", 0, POPT_ARG_NONE, flag, 0, "print JSON, one object a line", NULL}
/* clang-format on */

/* Options about who plays, as typed. Include `table` in a command's own. */
typedef struct BotOptions {
    char *bot, *seed, *games, *threads;
    struct poptOption table[5];
} BotOptions;

/* Without `games_help`, there is no --games or --threads. */
void bot_options_init(BotOptions *options, const char *games_help);
/* Frees what was typed. Exits if it is wrong. */
PawlRatingDesc bot_options_take(BotOptions *options, PawlArguments *arguments);

/* Prints the stage's issues to stderr. If it returns NULL it has also raised `status` and, with
 * `json`, printed the line that stands for this file. */
PawlStage *load_stage(const char *file, bool json, int *status);
/* Does the same for a later failure, and returns the status. */
int report_failure(const char *file, bool json, const PawlError *error);

/* Frees `text`, and returns the exit status. */
int write_output(const char *path, PawlBuffer *text);
/* Sets a member whose key is a tile type, as text. */
void set_by_type(json_t *object, int type, uint32_t count);

/* A bar on stderr, if that is a terminal. */
typedef struct ProgressBar {
    const char *label;
    int shown; /* its length, or -1 */
} ProgressBar;

void progress_bar_attach(ProgressBar *bar, const char *label, PawlRatingDesc *desc);
void progress_bar_erase(ProgressBar *bar);

#endif
