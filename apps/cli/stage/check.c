/* pawl stage check */
#include "assets.h"
#include "shared.h"

static int check_file(const char *file, bool json)
{
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(file, NULL, &issues);
    if (stage) {
        PawlPath assets;
        pawl_stage_check_openings(stage, &issues);
        pawl_stage_check_blockers(stage, &issues);
        pawl_stage_check_sprites(stage, pawl_path_folder(file).text,
                                 find_assets(&assets, "match3", NULL) ? assets.text : NULL,
                                 &issues);
    }
    if (json) {
        print_json_line(issues_to_json(file, &issues));
    } else {
        report_issues(stdout, file, &issues);
        if (stage && !issues.errors) {
            printf("%s: ok (%d x %d, %u moves)\n", file, stage->rows, stage->columns, stage->moves);
        }
    }
    int status = issues_status(&issues);
    pawl_stage_destroy(stage);
    pawl_issues_free(&issues);
    return status;
}

int stage_check(int argc, char **argv)
{
    int json = 0;
    struct poptOption options[] = {JSON_OPTION(&json), POPT_TABLEEND};
    Arguments arguments;
    arguments_parse(&arguments, &(Usage){"pawl stage check", "FILE...", 1, -1, options}, argc,
                    argv);
    int status = EXIT_FINE;
    for (int i = 0; i < arguments.count; i++) {
        status = worse_status(status, check_file(arguments.operands[i], json));
    }
    arguments_free(&arguments);
    return status;
}
