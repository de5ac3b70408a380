/* Faults and results, printed for people or as JSON. */
#ifndef PAWL_CLI_REPORT_H
#define PAWL_CLI_REPORT_H

#include <pawl/core/issues.h>
#include <pawl/core/log.h>

#include <jansson.h>
#include <stdio.h>

PAWL_BEGIN_DECLS

enum {
    PAWL_EXIT_FINE,
    PAWL_EXIT_FAULT, /* the content has a fault */
    PAWL_EXIT_USAGE  /* wrong usage, or a file that cannot be read or written */
};

/* Prints "file: place: error: cause" to stderr and returns the exit status it calls for. */
int pawl_report_error(const char *file, const PawlError *error);
/* Prints errors first, and only the first few of each group. A NULL stream is stderr. */
void pawl_report_issues(FILE *stream, const char *file, const PawlIssues *issues);
/* The exit status that the first error calls for. */
int pawl_issues_status(const PawlIssues *issues);
int pawl_worse_status(int a, int b);

/* A new object with `file`, `ok` and `issues`. */
json_t *pawl_issues_to_json(const char *file, const PawlIssues *issues);
/* A file name need not be UTF-8, but JSON must be: other bytes become "?". */
json_t *pawl_text_to_json(const char *text);
/* Sixteen hexadecimal digits. */
json_t *pawl_hash_to_json(uint64_t hash);
/* Prints one line to stdout and releases the object. */
void pawl_print_json_line(json_t *object);

/* Sends warnings and errors to stderr, after the program's name. */
PawlLog pawl_stderr_log(const char *program);

PAWL_END_DECLS

#endif
