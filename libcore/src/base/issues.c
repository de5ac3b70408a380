#include <pawl/core/issues.h>
#include <pawl/core/text.h>

PawlIssue *pawl_issues_add_detail(PawlIssues *issues, PawlSeverity severity,
                                  const PawlError *detail)
{
    size_t seen = severity == PAWL_ERROR ? ++issues->errors : ++issues->warnings;
    if (severity == PAWL_ERROR && (seen == 1 || detail->cause == PAWL_CAUSE_MEMORY)) {
        issues->first_error = *detail;
    }
    if (seen > PAWL_MAX_ISSUES ||
        !pawl_reserve(issues->allocator, &issues->items, &issues->capacity, issues->count + 1,
                      sizeof *issues->items)) {
        return NULL;
    }
    PawlIssue *issue = &issues->items[issues->count++];
    *issue = (PawlIssue){.severity = severity, .detail = *detail};
    return issue;
}

PawlIssue *pawl_issues_add_v(PawlIssues *issues, PawlSeverity severity, const char *path,
                             const char *format, va_list arguments)
{
    PawlError detail = {.cause = PAWL_CAUSE_CONTENT};
    pawl_format(detail.path, sizeof detail.path, "%s", path ? path : "");
    pawl_format_v(detail.message, sizeof detail.message, format, arguments);
    return pawl_issues_add_detail(issues, severity, &detail);
}

PawlIssue *pawl_issues_add(PawlIssues *issues, PawlSeverity severity, const char *path,
                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    PawlIssue *issue = pawl_issues_add_v(issues, severity, path, format, arguments);
    va_end(arguments);
    return issue;
}

void pawl_issues_add_error(PawlIssues *issues, const PawlError *error)
{
    pawl_issues_add_detail(issues, PAWL_ERROR, error);
}

void pawl_issues_add_out_of_memory(PawlIssues *issues)
{
    PawlError error;
    pawl_fail_memory(&error);
    pawl_issues_add_detail(issues, PAWL_ERROR, &error);
}

void pawl_issues_free(PawlIssues *issues)
{
    pawl_free(issues->allocator, issues->items);
    *issues = (PawlIssues){.allocator = issues->allocator};
}

bool pawl_issues_conclude(PawlIssues *issues, PawlError *error)
{
    bool ok = issues->errors == 0;
    if (!ok && error) {
        *error = issues->first_error;
    }
    pawl_issues_free(issues);
    return ok;
}

const char *pawl_severity_name(PawlSeverity severity)
{
    return severity == PAWL_ERROR ? "error" : "warning";
}
