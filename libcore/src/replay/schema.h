/* Row types as bytes, so that a replay can be read by a game whose types have changed. */
#ifndef PAWL_REPLAY_SCHEMA_H
#define PAWL_REPLAY_SCHEMA_H

#include "../state/wire.h"

#include <pawl/core/state.h>

/* Names, places and kinds of fields, and versions. Ranges, defaults and hooks are not stored. */
void pawl_schema_put_type(PawlBuffer *out, const PawlRowType *type);
/* Each table that is not left out: its name, whether it is pooled, and its type. */
void pawl_schema_put_tables(PawlBuffer *out, const PawlState *state);

/* What these return lives in `arena` and points into the reader's bytes. A type has passed
 * pawl_row_type_check; NULL means that the reader has failed. */
const PawlRowType *pawl_schema_get_type(Reader *in, PawlArena *arena);
PawlTableDesc pawl_schema_get_table(Reader *in, PawlArena *arena);

/* Whether the type is small enough for pawl_schema_get_type to accept. */
bool pawl_schema_check_type(const PawlRowType *type, PawlError *error);

#endif
