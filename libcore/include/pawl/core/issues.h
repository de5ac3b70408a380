/* A list of all the errors and warnings found in a document. */
#ifndef PAWL_CORE_ISSUES_H
#define PAWL_CORE_ISSUES_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>

#include <stdarg.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_ISSUES 10000 /* kept per severity; further ones are only counted */

typedef enum PawlSeverity { PAWL_WARNING, PAWL_ERROR } PawlSeverity;

typedef struct PawlIssue {
    PawlSeverity severity;
    const char *group; /* a static label shared by issues that repeat many times, or NULL */
    PawlError detail;
} PawlIssue;

/* Zeroed, it is an empty list on the C heap. */
typedef struct PawlIssues {
    PawlIssue *items;
    size_t count, capacity;
    size_t errors, warnings; /* right even when an issue could not be stored */
    PawlError first_error;   /* likewise */
    const PawlAllocator *allocator;
} PawlIssues;

/* Adds a fault of the content. Returns it, valid until the next addition, or NULL if it was only
 * counted. */
PawlIssue *pawl_issues_add(PawlIssues *issues, PawlSeverity severity, const char *path,
                           const char *format, ...) PAWL_PRINTF(4, 5);
PawlIssue *pawl_issues_add_v(PawlIssues *issues, PawlSeverity severity, const char *path,
                             const char *format, va_list arguments) PAWL_PRINTF(4, 0);
/* The same, for a fault that is already described. */
PawlIssue *pawl_issues_add_detail(PawlIssues *issues, PawlSeverity severity,
                                  const PawlError *detail);
/* One whose cause is memory becomes `first_error`, since those before may only be its symptoms. */
void pawl_issues_add_error(PawlIssues *issues, const PawlError *error);
void pawl_issues_add_out_of_memory(PawlIssues *issues);
/* Leaves an empty list that can be used again. */
void pawl_issues_free(PawlIssues *issues);
/* Frees the list. Returns false, giving its first error, if it had one. */
bool pawl_issues_conclude(PawlIssues *issues, PawlError *error);

const char *pawl_severity_name(PawlSeverity severity);

PAWL_END_DECLS

#endif
