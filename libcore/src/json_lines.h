/* Finding the line that a path leads to, in a text that is known to be JSON. */
#ifndef PAWL_JSON_LINES_H
#define PAWL_JSON_LINES_H

#include <pawl/core/json.h>

typedef struct PawlJsonLines PawlJsonLines;

/* Keeps a copy of the text. NULL if out of memory. */
PawlJsonLines *pawl_json_lines_create(const char *text, size_t size,
                                      const PawlAllocator *allocator);
void pawl_json_lines_destroy(PawlJsonLines *lines);
/* The line of the last place on the path that the text has. 0 if the path does not start with $. */
uint32_t pawl_json_lines_find(PawlJsonLines *lines, const char *path);

#endif
