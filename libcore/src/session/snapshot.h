/* The state that a joiner starts or is healed from. As bytes it is what the game must be (version,
 * engine version, seats, and hashes of the input type, tables, content and settings), the step, the
 * last step, the steps a second, and the block as changes.h codes it. */
#ifndef PAWL_SESSION_SNAPSHOT_H
#define PAWL_SESSION_SNAPSHOT_H

#include "session.h"

typedef struct Snapshot {
    uint32_t step, last_step, steps_per_second;
    const PawlState *state;
} Snapshot;

bool pawl_snapshot_encode(const PawlStepper *stepper, const Snapshot *snapshot, PawlBuffer *out,
                          PawlError *error);
/* The state is the live block's scratch block, and has passed pawl_state_check. */
bool pawl_snapshot_decode(const PawlStepper *stepper, const PawlBuffer *bytes, Snapshot *snapshot,
                          PawlError *error);

#endif
