/* stage check */
#include "shared.h"

static int check_file(const char *game, const char *file, bool json)
{
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(file, NULL, &issues);
    if (stage) {
        PawlPath assets;
        pawl_stage_check_openings(stage, &issues);
        pawl_stage_check_blockers(stage, &issues);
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
