/* stage check */
#include "shared.h"

/* What cannot be shown to be hopeless may still look so. */
static void try_to_win(const PawlStage *stage, PawlIssues *issues)
{
    enum { GAMES = 50, MOST_MOVES = 100 };
    PawlRatingDesc desc = {.stage = stage, .bot = PAWL_STAGE_BOT_GREEDY, .games = GAMES};
    PawlRating rating;
    if (stage->version > 1 && stage->moves <= MOST_MOVES && !issues->errors &&
        pawl_stage_rate(&desc, &rating, NULL) && !rating.wins) {
        pawl_issues_add(issues, PAWL_WARNING, "$.moves",
                        "the greedy bot wins none of %d games; pawl stage rate shows why", GAMES);
        pawl_json_locate_issues(issues, issues->count - 1, stage->json, stage->json_size);
    }
}

static int check_file(const char *game, const char *file, bool json)
{
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(file, NULL, &issues);
    if (stage) {
        PawlPath assets;
        pawl_stage_check_openings(stage, &issues);
        pawl_stage_check_blockers(stage, &issues);
        pawl_stage_check_objectives(stage, &issues);
        try_to_win(stage, &issues);
        pawl_stage_check_sprites(stage, pawl_path_folder(file).text,
                                 pawl_find_assets(&assets, game, NULL) ? assets.text : NULL,
                                 &issues);
    }
    if (json) {
        pawl_print_json_line(pawl_issues_to_json(file, &issues));
    } else {
        pawl_report_issues(stdout, file, &issues);
        if (stage && !issues.errors) {
            printf("%s: ok (%d x %d, %u moves)\n", file, stage->rows, stage->columns, stage->moves);
        }
    }
    int status = pawl_issues_status(&issues);
    pawl_stage_destroy(stage);
    pawl_issues_free(&issues);
    return status;
}

int pawl_stagetool_check(const PawlInvocation *invocation)
{
    int json = 0;
    struct poptOption options[] = {JSON_OPTION(&json), POPT_TABLEEND};
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE...", 1, -1, options);
    for (int i = 0; i < arguments.count && !arguments.finished; i++) {
        int status = check_file(invocation->user, arguments.operands[i], json);
        arguments.status = pawl_worse_status(arguments.status, status);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
