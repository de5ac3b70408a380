/* Validating rows that came from outside, before they touch a running game.
 *
 * An error's path is the field: "body[17].velocity.y". */
#ifndef PAWL_CORE_CHECK_H
#define PAWL_CORE_CHECK_H

#include <pawl/core/state.h>

PAWL_BEGIN_DECLS

/* Numbers must be finite and in range, bools 0 or 1, and padding zero. */
bool pawl_row_check(const PawlRowType *type, const void *row, PawlError *error);

/* Whether `candidate` could be loaded into `state`; they may be one block. It must have the same
 * layout and content, rows that pass pawl_row_check, valid handles and indices, its
 * fixed counts and zeroed free rows. Then the `check` hooks of `state` run. */
bool pawl_state_check(const PawlState *state, const PawlState *candidate, PawlError *error);

/* Copies `candidate` into `state` if it passes the check, and otherwise changes nothing. */
bool pawl_state_load(PawlState *state, const PawlState *candidate, PawlError *error);

PAWL_END_DECLS

#endif
