#include "level.h"
#include "options.h"
#include "report.h"

#include <shooter/bot.h>

#include <pawl/core/file.h>

#include <stdlib.h>

static int write_map(const char *file, const PawlProof *proof, const char *output)
{
    PawlBuffer svg = {0};
    PawlError error;
    int status = EXIT_FINE;
    if (!pawl_proof_map(proof, &svg, &error)) {
        status = report_error(file, &error);
    } else if (!pawl_file_write(output, svg.data, svg.size, &error)) {
        status = report_error(output, &error);
    }
    pawl_buffer_free(&svg);
    return status;
}

/* A level that cannot be completed is still drawn, since the map shows why. The validator's
 * warnings are `pawl level check`'s business. */
static int map_file(const char *file, const PawlKinds *kinds, const char *output, bool as_json)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(file, kinds, &issues);
    PawlProof *proof = NULL;
    if (level) {
        pawl_issues_free(&issues);
        proof = shooter_prove(level, kinds, &issues);
    }
    int status =
        worse_status(issues_status(&issues), proof ? write_map(file, proof, output) : EXIT_FINE);
    if (as_json) {
        print_json_line(issues_to_json(file, &issues));
    } else {
        report_issues(stderr, file, &issues);
    }
    pawl_proof_destroy(proof);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return status;
}

int level_map(int argc, char **argv)
{
    int as_json = 0;
    char *output = NULL;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write", "OUT.svg"},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the issues as a JSON object", NULL},
        allow_kind_option(&allowed),
        POPT_TABLEEND,
    };
    Arguments arguments;
    arguments_parse(&arguments, &(Usage){"pawl level map", "FILE -o OUT.svg", 1, 1, options}, argc,
                    argv);
    if (!output) {
        arguments_refuse(&arguments, "-o OUT.svg is required");
    }
    arguments_check_output(&arguments, "-o",
                           &(PawlOutput){.path = output,
                                         .type = &pawl_svg_file,
                                         .others = arguments.operands,
                                         .other_count = 1});
    reserve_stdout_for(&output);
    PawlKinds *kinds = kinds_allowing(allowed);
    int status = map_file(arguments.operands[0], kinds, output, as_json);
    pawl_kinds_destroy(kinds);
    free_allowed(allowed);
    free(output);
    arguments_free(&arguments);
    return status;
}
