/* A ring of recent snapshots and inputs: correct a past input, or rewind. Only creation
 * allocates. Steps are numbered from 0 at creation. A restore by anyone else, such as loading a
 * save, empties the ring.
 *
 * After a step, a correction or a re-simulation, the stepper's event lists hold what has happened
 * and has not been delivered yet, and what was delivered and has since been undone. A list that is
 * not read after a correction keeps its events until after the next step. */
#ifndef PAWL_CORE_ROLLBACK_H
#define PAWL_CORE_ROLLBACK_H

#include <pawl/core/stepper.h>

PAWL_BEGIN_DECLS

typedef struct PawlRollback PawlRollback;

/* Remembers the last `depth` steps. Returns NULL on failure. */
PawlRollback *pawl_rollback_create(const PawlStepper *stepper, uint32_t depth, PawlError *error);
/* The same in at most `bytes`, or in what one step needs if that is more. A snapshot takes room for
 * the rows in use; while too few fit, the oldest steps are forgotten early. */
PawlRollback *pawl_rollback_create_within(const PawlStepper *stepper, uint32_t depth, size_t bytes,
                                          PawlError *error);
void pawl_rollback_destroy(PawlRollback *rollback);

/* Re-simulates if an input was changed, takes a snapshot and runs the next step. */
void pawl_rollback_step(PawlRollback *rollback, const void *inputs);

/* The number of the next step, and of the oldest one remembered; equal if the ring is empty. */
uint64_t pawl_rollback_now(const PawlRollback *rollback);
uint64_t pawl_rollback_oldest(const PawlRollback *rollback);
/* What a step was given, a row per player. NULL if it is not in the ring. */
const void *pawl_rollback_inputs(const PawlRollback *rollback, uint64_t step);
/* The state before a step; for now, the live block. NULL if it is not in the ring, or awaits
 * re-simulation. */
const PawlState *pawl_rollback_snapshot(const PawlRollback *rollback, uint64_t step);

/* Replaces one player's input of a past step and re-simulates to now. Returns false,
 * changing nothing, if the step is not in the ring or the row fails pawl_row_check. */
bool pawl_rollback_correct(PawlRollback *rollback, uint64_t step, uint32_t player,
                           const void *input, PawlError *error);
/* The same in two parts, so that many corrections cost one re-simulation. The second returns how
 * many steps it ran: none if every input was as it had been. */
bool pawl_rollback_set_input(PawlRollback *rollback, uint64_t step, uint32_t player,
                             const void *input, PawlError *error);
uint32_t pawl_rollback_resimulate(PawlRollback *rollback);

/* Says that the inputs before `step` are final: they cannot be corrected, and the next step or
 * re-simulation cancels their undone events without waiting for them to come again. */
void pawl_rollback_confirm(PawlRollback *rollback, uint64_t step);

/* Undoes up to `steps` steps, and returns how many. Their events are not cancelled, and come again
 * if they happen again. */
uint32_t pawl_rollback_rewind(PawlRollback *rollback, uint32_t steps);

PAWL_END_DECLS

#endif
