#ifndef PAWL_JSON_LAYOUT_H
#define PAWL_JSON_LAYOUT_H

#include <pawl/core/json.h>

/* As pawl_json_write, but a value `depth` levels down, or deeper, is kept on one line. */
void pawl_json_write_to_depth(const struct json_t *value, int depth, PawlBuffer *text);

/* Refuses, by path, what jansson can hold but not parse. Says nothing of size. */
bool pawl_json_check_readable(const struct json_t *value, PawlError *error);

#endif
