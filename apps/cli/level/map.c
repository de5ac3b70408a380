#include "level.h"

#include <shooter/bot.h>

#include <pawl/cli.h>
#include <pawl/core/file.h>

#include <stdlib.h>

static int write_map(const char *file, const PawlProof *proof, const char *output)
{
    PawlBuffer svg = {0};
    PawlError error;
    int status = PAWL_EXIT_FINE;
    if (!pawl_proof_map(proof, &svg, &error)) {
        status = pawl_report_error(file, &error);
    } else if (!pawl_file_write(output, svg.data, svg.size, &error)) {
        status = pawl_report_error(output, &error);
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
    int status = pawl_worse_status(pawl_issues_status(&issues),
                                   proof ? write_map(file, proof, output) : PAWL_EXIT_FINE);
    if (as_json) {
        pawl_print_json_line(pawl_issues_to_json(file, &issues));
    } else {
        pawl_report_issues(stderr, file, &issues);
    }
    pawl_proof_destroy(proof);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return status;
}

int level_map(const PawlInvocation *invocation)
{
    int as_json = 0;
    const char *output = NULL;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write", "OUT.svg"},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the issues as a JSON object", NULL},
        allow_kind_option(&allowed),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_arguments_parse(&arguments,
                         &(PawlUsage){invocation->command, "FILE -o OUT.svg", 1, 1, options},
                         invocation->argc, invocation->argv);
    if (!output) {
        pawl_arguments_refuse(&arguments, "-o OUT.svg is required");
    }
    pawl_arguments_check_output(&arguments, "-o",
                                &(PawlOutput){.path = output,
                                              .type = &pawl_svg_file,
                                              .others = arguments.operands,
                                              .other_count = 1});
    output = pawl_arguments_reserve_stdout(&arguments, output);
    if (arguments.finished) {
        pawl_arguments_free(&arguments);
        return arguments.status;
    }
    PawlKinds *kinds = kinds_allowing(allowed);
    int status = map_file(arguments.operands[0], kinds, output, as_json);
    pawl_kinds_destroy(kinds);
    pawl_arguments_free(&arguments);
    return status;
}
