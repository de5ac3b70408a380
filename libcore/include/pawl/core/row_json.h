/* A described row as a JSON object keyed by field name, with every number exact. */
#ifndef PAWL_CORE_ROW_JSON_H
#define PAWL_CORE_ROW_JSON_H

#include <pawl/core/fields.h>
#include <pawl/core/json.h>

PAWL_BEGIN_DECLS

/* A new jansson object, or NULL if memory runs out or a number is not finite. */
struct json_t *pawl_row_to_json(const PawlRowType *type, const void *row);

/* Overwrites the fields that `object` has, then applies pawl_row_check. Returns false, having
 * reported why, if the row is not to be used. */
bool pawl_row_from_json(const PawlRowType *type, const PawlJson *object, void *row);

PAWL_END_DECLS

#endif
