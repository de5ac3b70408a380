/* Catches state kept outside the block: runs each step, rolls it back, runs it again and compares.
 * Events are delivered once. */
#ifndef PAWL_CORE_SYNC_CHECK_H
#define PAWL_CORE_SYNC_CHECK_H

#include <pawl/core/diff.h>
#include <pawl/core/stepper.h>

PAWL_BEGIN_DECLS

typedef struct PawlSyncCheck PawlSyncCheck;

typedef struct PawlSyncFault {
    uint64_t step;             /* counted from 1 */
    PawlDifference difference; /* `a` is from the first run and `b` from the second */
} PawlSyncFault;

/* Give it the game's own stepper. Returns NULL on failure. */
PawlSyncCheck *pawl_sync_check_create(const PawlStepper *stepper, PawlError *error);
void pawl_sync_check_destroy(PawlSyncCheck *check);

/* Use this in place of the game's stepper: step it or roll it back. A recorder of the game steps
 * through the check, whichever of the two steppers it was given. */
PawlStepper pawl_sync_check_stepper(PawlSyncCheck *check);
/* The first step whose two runs differed, or NULL. */
const PawlSyncFault *pawl_sync_check_fault(const PawlSyncCheck *check);

PAWL_END_DECLS

#endif
