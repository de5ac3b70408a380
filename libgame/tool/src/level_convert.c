/* level convert */
#include "levels.h"

#include <pawl/core/file.h>
#include <pawl/game/editor.h>

#include <string.h>

static bool is_json_level(const char *head, size_t size)
{
    (void)size;
    return head[strspn(head, " \t\r\n\xEF\xBB\xBF")] == '{' &&
           (strstr(head, "\"brushes\"") || strstr(head, "\"terrains\"") ||
            strstr(head, "\"meshes\"")) &&
           !strstr(head, "\"classname\" ");
}

static bool is_written_map(const char *head, size_t size)
{
    (void)size;
    return strstr(head, PAWL_WRITTEN_MAP_MARK) != NULL;
}

static const PawlFileType json_file = {"a JSON level", is_json_level, PAWL_MAX_FILE_SIZE};
/* A map that an editor saved has layers and classes that no level keeps, so it is never replaced.
 */
static const PawlFileType map_file = {"a map that this command wrote", is_written_map};

static bool write_level(const Tool *tool, const PawlLevel *level, bool as_map, PawlBuffer *text,
                        PawlIssues *issues)
{
    PawlError error;
    bool written = as_map ? pawl_level_write_map(level, pawl_kinds_game(tool->kinds), text, &error)
                          : pawl_level_write(level, text, &error);
    if (!written) {
        size_t first = issues->count;
        pawl_issues_add_error(issues, &error);
        pawl_level_locate_issues(level, issues, first);
    }
    return written;
}

typedef struct Conversion {
    const char *file, *output;
    const char *destination; /* where `output` is written */
    bool as_map, as_json;
} Conversion;

static int convert(const Tool *tool, const Conversion *job)
{
    PawlIssues issues = {0};
    PawlBuffer text = {0};
    PawlError error;
    PawlLevel *level = pawl_level_load(job->file, tool->kinds, &issues);
    bool converted = level && write_level(tool, level, job->as_map, &text, &issues);
    if (converted && !pawl_file_write(job->destination, text.data, text.size, &error)) {
        pawl_issues_add_error(&issues, &error);
        converted = false;
    }
    const char *format = job->as_map ? "map" : "json";
    if (job->as_json) {
        json_t *result = pawl_issues_to_json(job->file, &issues);
        json_object_update_new(result,
                               json_pack("{so ss}", "output",
                                         converted ? pawl_text_to_json(job->output) : json_null(),
                                         "format", format));
        pawl_print_json_line(result);
    } else {
        pawl_report_issues(stderr, job->file, &issues);
    }
    if (converted && !job->as_json) {
        printf("%s: written as %s: %zu brushes, %zu lights, %zu entities\n", job->output, format,
               level->brush_count, level->light_count, level->entity_count);
    }
    int status = pawl_issues_status(&issues);
    pawl_buffer_free(&text);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return status;
}

int pawl_tool_level_convert(const PawlInvocation *invocation)
{
    int as_json = 0;
    const char *output = NULL;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0,
         "the file to write: a .map or a .json, or else the kind that FILE is not", "OUT"},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the result as a JSON object", NULL},
        pawl_tool_allow_option(&allowed),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE -o OUT", 1, 1, options);
    if (!output) {
        pawl_arguments_refuse(&arguments, "-o OUT is required");
    }
    Conversion job = {.file = arguments.operands[0], .output = output, .as_json = as_json};
    job.as_map =
        pawl_path_has_extension(output, ".map") ||
        (!pawl_path_has_extension(output, ".json") && !pawl_path_has_extension(job.file, ".map"));
    pawl_arguments_check_output(&arguments, "-o",
                                &(PawlOutput){.path = output,
                                              .type = job.as_map ? &map_file : &json_file,
                                              .others = arguments.operands,
                                              .other_count = 1});
    job.destination = pawl_arguments_reserve_stdout(&arguments, output);
    if (!arguments.finished) {
        pawl_tool_allow_kinds(invocation->user, allowed);
        arguments.status = convert(invocation->user, &job);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
