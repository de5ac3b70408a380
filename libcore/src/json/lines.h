/* Finding the line that a path leads to, in a text that is known to be JSON. */
#ifndef PAWL_JSON_LINES_H
#define PAWL_JSON_LINES_H

#include <pawl/core/json.h>

typedef struct PawlJsonLines PawlJsonLines;

/* Keeps a copy of the text. NULL if out of memory. */
PawlJsonLines *pawl_json_lines_create(const char *text, size_t size,
                                      const PawlAllocator *allocator);
void pawl_json_lines_destroy(PawlJsonLines *lines);
/* Gives an error whose path starts with $, and which has no line, that of the last place on the
 * path that the text has. False if out of memory. */
bool pawl_json_lines_locate(PawlJsonLines *lines, PawlError *error);

#endif
