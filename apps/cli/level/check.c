#include "level.h"
#include "options.h"
#include "report.h"

#include <shooter/rules.h>

#include <stdlib.h>

static int check_file(const char *file, const PawlKinds *kinds, bool as_json)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(file, NULL, &issues);
    const PawlLevel counts = level ? *level : (PawlLevel){0};
    if (level) {
        pawl_level_validate(level, kinds, &issues);
    }
    if (as_json) {
        json_t *result = issues_to_json(file, &issues);
        json_object_update_new(result,
                               json_pack("{sI sI sI}", "brushes", (json_int_t)counts.brush_count,
                                         "lights", (json_int_t)counts.light_count, "entities",
                                         (json_int_t)counts.entity_count));
        print_json_line(result);
    } else {
        report_issues(stdout, file, &issues);
        if (level) {
            printf("%s: %s: %zu brushes, %zu lights, %zu entities; %zu errors, %zu warnings\n",
                   file, issues.errors ? "not ok" : "ok", counts.brush_count, counts.light_count,
                   counts.entity_count, issues.errors, issues.warnings);
        }
    }
    int status = issues_status(&issues);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return status;
}

int level_check(int argc, char **argv)
{
    int as_json = 0;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print one JSON object for each file", NULL},
        {"allow-kind", 0, POPT_ARG_ARGV, &allowed, 0,
         "accept an entity type of another game; may be repeated", "NAME"},
        POPT_TABLEEND,
    };
    Arguments arguments;
    arguments_parse(&arguments, &(Usage){"pawl level check", "FILE...", 1, -1, options}, argc,
                    argv);
    PawlKinds *kinds = shooter_kinds_create(NULL);
    for (char **name = allowed; name && *name; name++) {
        pawl_kinds_allow(kinds, *name);
    }
    int status = EXIT_FINE;
    for (int i = 0; i < arguments.count; i++) {
        status = worse_status(status, check_file(arguments.operands[i], kinds, as_json));
    }
    pawl_kinds_destroy(kinds);
    for (char **name = allowed; name && *name; name++) {
        free(*name);
    }
    free(allowed);
    arguments_free(&arguments);
    return status;
}
