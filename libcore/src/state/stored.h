/* Rows and tables as save files hold them, which is also how a replay's rows are converted between
 * versions. */
#ifndef PAWL_STATE_STORED_H
#define PAWL_STATE_STORED_H

#include <pawl/core/json.h>
#include <pawl/core/state.h>

/* As pawl_row_from_json, without pawl_row_check. */
void pawl_row_read_fields(const PawlRowType *type, const PawlJson *object, void *row);
/* Reports a key that is `name` but for its case. Call it when `name` is absent. */
void pawl_refuse_wrong_case(const PawlJson *object, const char *name);

/* A new object holding the type's `version`, and those of the types inside it as `parts`. */
struct json_t *pawl_versions_to_json(const PawlRowType *type);
/* Whether any of `versions` is older than the type's. Reports those that are newer. */
bool pawl_versions_are_old(const PawlRowType *type, const PawlJson *versions);
/* Migrates a copy of `object` from `versions`, and reads that. */
void pawl_row_read_migrated(const PawlRowType *type, const PawlJson *versions,
                            const PawlJson *object, void *row);

/* A new object with a member per table; NULL if memory runs out or a number is not finite. */
struct json_t *pawl_tables_to_json(const PawlState *state);
/* Replaces every row of `candidate`, which still needs pawl_state_check. */
void pawl_tables_from_json(const PawlJson *tables, PawlState *candidate);

#endif
