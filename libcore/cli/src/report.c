#include <pawl/cli/report.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_PER_GROUP = 3 };

static void print_issue(FILE *stream, const char *file, PawlSeverity severity,
                        const PawlError *detail)
{
    PawlErrorText place = pawl_error_place(detail);
    fprintf(stream, "%s: %s%s%s: %s\n", file, place.text, place.text[0] ? ": " : "",
            pawl_severity_name(severity), detail->message);
}

static int error_status(const PawlError *error)
{
    return error->cause == PAWL_CAUSE_CONTENT ? PAWL_EXIT_FAULT : PAWL_EXIT_USAGE;
}

int pawl_report_error(const char *file, const PawlError *error)
{
    print_issue(stderr, file, PAWL_ERROR, error);
    return error_status(error);
}

static void print_severity(FILE *stream, const char *file, const PawlIssues *issues,
                           PawlSeverity severity)
{
    for (size_t first = 0, end = 0; first < issues->count; first = end) {
        const PawlIssue *issue = &issues->items[first];
        end = first + 1;
        while (issue->group && end < issues->count && issues->items[end].group == issue->group) {
            end++;
        }
        if (issue->severity != severity) {
            continue;
        }
        size_t shown = end - first > SHOWN_PER_GROUP + 1 ? SHOWN_PER_GROUP : end - first;
        for (size_t i = 0; i < shown; i++) {
            print_issue(stream, file, severity, &issue[i].detail);
        }
        if (first + shown < end) {
            fprintf(stream, "%s: %s: and %zu more %s (--json lists them all)\n", file,
                    pawl_severity_name(severity), end - first - shown, issue->group);
        }
    }
}

void pawl_report_issues(FILE *stream, const char *file, const PawlIssues *issues)
{
    stream = stream ? stream : stderr;
    print_severity(stream, file, issues, PAWL_ERROR);
    print_severity(stream, file, issues, PAWL_WARNING);
    size_t unlisted = issues->errors + issues->warnings - issues->count;
    if (unlisted) {
        fprintf(stream, "%s: and %zu more issues\n", file, unlisted);
    }
}

int pawl_issues_status(const PawlIssues *issues)
{
    return issues->errors ? error_status(&issues->first_error) : PAWL_EXIT_FINE;
}

int pawl_worse_status(int a, int b)
{
    return a > b ? a : b;
}

json_t *pawl_text_to_json(const char *text)
{
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (ascii) {
        for (char *at = ascii; *at; at++) {
            if ((unsigned char)*at > 127) {
                *at = '?';
            }
        }
        string = json_string(ascii);
        free(ascii);
    }
    return string;
}

json_t *pawl_hash_to_json(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

json_t *pawl_issues_to_json(const char *file, const PawlIssues *issues)
{
    json_t *list = json_array();
    for (size_t i = 0; i < issues->count; i++) {
        const PawlIssue *issue = &issues->items[i];
        json_t *line = issue->detail.line ? json_integer(issue->detail.line) : json_null();
        json_array_append_new(list, json_pack("{ss so so so}", "severity",
                                              pawl_severity_name(issue->severity), "path",
                                              pawl_text_to_json(issue->detail.path), "line", line,
                                              "message", pawl_text_to_json(issue->detail.message)));
    }
    return json_pack("{so sb so}", "file", pawl_text_to_json(file), "ok", issues->errors == 0,
                     "issues", list);
}

void pawl_print_json_line(json_t *object)
{
    json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(object);
}

static void write_to_stderr(void *program, PawlLogLevel level, const char *message)
{
    fprintf(stderr, "%s: %s: %s\n", (const char *)program, pawl_log_level_name(level), message);
}

PawlLog pawl_stderr_log(const char *program)
{
    return (PawlLog){.write = write_to_stderr, .user = (void *)program, .least = PAWL_LOG_WARNING};
}
