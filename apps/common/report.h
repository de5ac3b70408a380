/* Faults and results, printed for people or as JSON. */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include <pawl/core/issues.h>
#include <pawl/core/log.h>

#include <jansson.h>
#include <stdio.h>

/* Prints "file: place: error: cause" to stderr and returns the exit status it calls for. */
int report_error(const char *file, const PawlError *error);
/* Prints errors first, and only the first few of each group. */
void report_issues(FILE *stream, const char *file, const PawlIssues *issues);
int issues_status(const PawlIssues *issues);
int worse_status(int a, int b);

/* A new object with `file`, `ok` and `issues`. */
json_t *issues_to_json(const char *file, const PawlIssues *issues);
/* A file name need not be UTF-8, but JSON must be: other bytes become "?". */
json_t *text_to_json(const char *text);
/* Sixteen hexadecimal digits. */
json_t *hash_to_json(uint64_t hash);
/* Prints one line to stdout and releases the object. */
void print_json_line(json_t *object);

/* Sends warnings and errors to stderr, after the program's name. */
PawlLog stderr_log(const char *program);

#endif
