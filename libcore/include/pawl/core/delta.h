/* The difference between two snapshots, as a few bytes that mean the same on every machine. */
#ifndef PAWL_CORE_DELTA_H
#define PAWL_CORE_DELTA_H

#include <pawl/core/buffer.h>
#include <pawl/core/state.h>

PAWL_BEGIN_DECLS

/* Appends what turns `base` into `target`, which have one layout, content and settings.
 * Allocates only if `delta` must grow. */
bool pawl_delta_encode(const PawlState *base, const PawlState *target, PawlBuffer *delta,
                       PawlError *error);

/* Makes `state` the delta's target. `base` may be `state` itself. Changes nothing if the base is
 * the wrong one, the bytes are damaged or the result fails pawl_state_check. Only the first call
 * on a block allocates. */
bool pawl_delta_apply(PawlState *state, const PawlState *base, const void *delta, size_t size,
                      PawlError *error);

PAWL_END_DECLS

#endif
