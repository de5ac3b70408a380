/* level map */
#include "levels.h"

#include <pawl/core/file.h>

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
 * warnings are `level check`'s business. */
static int map_file(const Tool *tool, const char *file, PawlDifficulty difficulty,
                    const char *output, bool as_json)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(file, tool->kinds, &issues);
    PawlProof *proof = NULL;
    if (level) {
        pawl_issues_free(&issues);
        proof = pawl_tool_prove(tool, level, difficulty, &issues);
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

int pawl_tool_level_map(const PawlInvocation *invocation)
{
    int as_json = 0;
    const char *output = NULL;
    const char *difficulty_name = NULL;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write", "OUT.svg"},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the issues as a JSON object", NULL},
        pawl_tool_difficulty_option(&difficulty_name),
        pawl_tool_allow_option(&allowed),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE -o OUT.svg", 1, 1, options);
    PawlDifficulty difficulty =
        pawl_tool_read_difficulty(invocation->user, difficulty_name, &arguments);
    if (!output) {
        pawl_arguments_refuse(&arguments, "-o OUT.svg is required");
    }
    pawl_arguments_check_output(&arguments, "-o",
                                &(PawlOutput){.path = output,
                                              .type = &pawl_svg_file,
                                              .others = arguments.operands,
                                              .other_count = 1});
    output = pawl_arguments_reserve_stdout(&arguments, output);
    if (!arguments.finished) {
        pawl_tool_allow_kinds(invocation->user, allowed);
        arguments.status =
            map_file(invocation->user, arguments.operands[0], difficulty, output, as_json);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
