/* Where two states differ, by name. */
#ifndef PAWL_CORE_DIFF_H
#define PAWL_CORE_DIFF_H

#include <pawl/core/state.h>

PAWL_BEGIN_DECLS

typedef struct PawlDifference {
    char field[128];   /* "body[17].velocity.y", or "body.count" */
    char a[40], b[40]; /* its value in each; empty where unknown */
} PawlDifference;

/* Each returns true if there is a difference, bit for bit, and describes the first. `difference`
 * may be NULL. */
bool pawl_state_diff(const PawlState *a, const PawlState *b, PawlDifference *difference);
bool pawl_row_diff(const PawlRowType *type, const void *a, const void *b,
                   PawlDifference *difference);

PAWL_END_DECLS

#endif
