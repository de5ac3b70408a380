/* Rollback as in GGPO: a ring buffer holds a snapshot and the inputs of each recent step. Changing
 * an input marks its step dirty. The next call restores the first dirty step's snapshot and
 * simulates again up to the present, while event_log.c works out which events are new or cancelled.
 */
#include "../state/block.h"
#include "event_log.h"
#include "snapshots.h"

#include <pawl/core/check.h>
#include <pawl/core/rollback.h>

#include <inttypes.h>
#include <string.h>

struct PawlRollback {
    Driver driver;
    Snapshots snapshots;
    char *inputs; /* of each step, at its number modulo the depth */
    uint64_t oldest, now;
    uint64_t first_dirty; /* the first step whose input was changed, or `now` */
    uint64_t confirmed;   /* the inputs of earlier steps are final */
    uint64_t restores_seen;
    EventLog events;
};

/* All that a ring takes but the snapshots' rows. */
static uint64_t overhead(const Driver *driver, uint32_t depth)
{
    const uint64_t rounding = 65536; /* by the event log's arena */
    uint64_t fixed = pawl_event_log_size(driver, 0);
    uint64_t per_step = pawl_event_log_size(driver, 1) - fixed + driver->input_size +
                        pawl_snapshot_overhead(driver->stepper.state);
    return rounding + fixed + depth * per_step;
}

static bool allocate_ring(PawlRollback *rollback, uint32_t depth, size_t bytes, PawlError *error)
{
    const Driver *driver = &rollback->driver;
    if (depth == 0) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a rollback ring needs a depth of at least 1");
    }
    uint64_t used = pawl_state_packed_size(driver->stepper.state);
    uint64_t full = pawl_state_packed_capacity(driver->stepper.state);
    while (depth > 1 && overhead(driver, depth) + (depth - 1) * used + full > bytes) {
        depth -= 1 + depth / 64;
    }
    uint64_t taken = overhead(driver, depth);
    size_t for_rows = taken < bytes ? bytes - (size_t)taken : 0;
    rollback->inputs = pawl_alloc(driver->allocator, depth, driver->input_size);
    return (rollback->inputs || pawl_fail_memory(error)) &&
           pawl_snapshots_init(&rollback->snapshots, driver->stepper.state, depth, for_rows,
                               error) &&
           pawl_event_log_init(&rollback->events, driver, depth, error);
}

PawlRollback *pawl_rollback_create_within(const PawlStepper *stepper, uint32_t depth, size_t bytes,
                                          PawlError *error)
{
    PawlRollback *rollback = pawl_driver_create(stepper, sizeof *rollback, error);
    if (rollback && !allocate_ring(rollback, depth, bytes, error)) {
        pawl_rollback_destroy(rollback);
        return NULL;
    }
    return rollback;
}

PawlRollback *pawl_rollback_create(const PawlStepper *stepper, uint32_t depth, PawlError *error)
{
    return pawl_rollback_create_within(stepper, depth, SIZE_MAX, error);
}

void pawl_rollback_destroy(PawlRollback *rollback)
{
    if (!rollback) {
        return;
    }
    pawl_snapshots_free(&rollback->snapshots, rollback->driver.allocator);
    pawl_event_log_free(&rollback->events);
    pawl_free(rollback->driver.allocator, rollback->inputs);
    pawl_free(rollback->driver.allocator, rollback);
}

static const PawlState *snapshot_of(const PawlRollback *rollback, uint64_t step)
{
    return snapshot_at(&rollback->snapshots, step)->state;
}

static void take_snapshot(PawlRollback *rollback, uint64_t step)
{
    rollback->oldest = pawl_snapshots_take(&rollback->snapshots, rollback->driver.stepper.state,
                                           rollback->oldest, step);
}

static char *inputs_of(const PawlRollback *rollback, uint64_t step)
{
    return rollback->inputs + step % rollback->snapshots.depth * rollback->driver.input_size;
}

static bool was_restored_by_another(const PawlRollback *rollback)
{
    return rollback->driver.stepper.state->restores != rollback->restores_seen;
}

/* Call after each change that the ring itself makes to the live block. */
static void own_live_state(PawlRollback *rollback)
{
    rollback->restores_seen = rollback->driver.stepper.state->restores;
    rollback->first_dirty = rollback->now;
}

uint64_t pawl_rollback_now(const PawlRollback *rollback)
{
    return rollback->now;
}

uint64_t pawl_rollback_oldest(const PawlRollback *rollback)
{
    return was_restored_by_another(rollback) ? rollback->now : rollback->oldest;
}

const void *pawl_rollback_inputs(const PawlRollback *rollback, uint64_t step)
{
    bool held = step >= pawl_rollback_oldest(rollback) && step < rollback->now;
    return held ? inputs_of(rollback, step) : NULL;
}

const PawlState *pawl_rollback_snapshot(const PawlRollback *rollback, uint64_t step)
{
    uint64_t newest = was_restored_by_another(rollback) ? rollback->now : rollback->first_dirty;
    if (step < pawl_rollback_oldest(rollback) || step > newest) {
        return NULL;
    }
    return step == rollback->now ? rollback->driver.stepper.state : snapshot_of(rollback, step);
}

/* Opens the event log, which the caller closes with `deliver_events`. */
static uint32_t resimulate(PawlRollback *rollback, bool stepping)
{
    if (was_restored_by_another(rollback)) {
        pawl_event_log_forget(&rollback->events, 0);
    }
    pawl_event_log_begin(&rollback->events, stepping);
    PawlState *live = rollback->driver.stepper.state;
    uint64_t first = was_restored_by_another(rollback) ? rollback->now : rollback->first_dirty;
    rollback->oldest = pawl_rollback_oldest(rollback);
    for (uint64_t step = first; step < rollback->now; step++) {
        if (step == first) {
            pawl_event_log_undo(&rollback->events, first);
            pawl_state_copy(live, snapshot_of(rollback, step));
        } else {
            take_snapshot(rollback, step);
        }
        driver_step(&rollback->driver, inputs_of(rollback, step), true);
        pawl_event_log_add_step(&rollback->events, step);
    }
    own_live_state(rollback);
    return (uint32_t)(rollback->now - first);
}

static void deliver_events(PawlRollback *rollback)
{
    pawl_event_log_deliver(&rollback->events, rollback->oldest, rollback->confirmed, rollback->now);
}

uint32_t pawl_rollback_resimulate(PawlRollback *rollback)
{
    uint32_t steps = resimulate(rollback, false);
    deliver_events(rollback);
    return steps;
}

void pawl_rollback_step(PawlRollback *rollback, const void *inputs)
{
    resimulate(rollback, true);
    take_snapshot(rollback, rollback->now);
    /* They may be the ring's own, repeated as a prediction. */
    void *kept = memmove(inputs_of(rollback, rollback->now), inputs, rollback->driver.input_size);
    driver_step(&rollback->driver, kept, false);
    pawl_event_log_add_step(&rollback->events, rollback->now);
    rollback->now++;
    own_live_state(rollback);
    deliver_events(rollback);
}

bool pawl_rollback_set_input(PawlRollback *rollback, uint64_t step, uint32_t player,
                             const void *input, PawlError *error)
{
    const PawlStepper *stepper = &rollback->driver.stepper;
    if (player >= stepper->players) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no player %u among %u", player,
                         stepper->players);
    }
    if (!pawl_rollback_inputs(rollback, step)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "step %" PRIu64 " %s", step,
                         step < rollback->now ? "has left the ring" : "has not been run yet");
    }
    if (step < rollback->confirmed) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "step %" PRIu64 " is confirmed", step);
    }
    if (!pawl_row_check(stepper->input_type, input, error)) {
        return false;
    }
    char *row = inputs_of(rollback, step) + player * stepper->input_type->size;
    if (memcmp(row, input, stepper->input_type->size) != 0) {
        memcpy(row, input, stepper->input_type->size);
        rollback->first_dirty = step < rollback->first_dirty ? step : rollback->first_dirty;
    }
    return true;
}

bool pawl_rollback_correct(PawlRollback *rollback, uint64_t step, uint32_t player,
                           const void *input, PawlError *error)
{
    if (!pawl_rollback_set_input(rollback, step, player, input, error)) {
        return false;
    }
    pawl_rollback_resimulate(rollback);
    return true;
}

void pawl_rollback_confirm(PawlRollback *rollback, uint64_t step)
{
    step = step < rollback->now ? step : rollback->now;
    rollback->confirmed = step > rollback->confirmed ? step : rollback->confirmed;
}

uint32_t pawl_rollback_rewind(PawlRollback *rollback, uint32_t steps)
{
    resimulate(rollback, true);
    uint32_t held = (uint32_t)(rollback->now - rollback->oldest);
    steps = steps < held ? steps : held;
    if (steps) {
        rollback->now -= steps;
        if (rollback->confirmed > rollback->now) {
            rollback->confirmed = rollback->now;
        }
        pawl_state_copy(rollback->driver.stepper.state, snapshot_of(rollback, rollback->now));
        own_live_state(rollback);
        pawl_event_log_forget(&rollback->events, rollback->now);
    }
    deliver_events(rollback);
    return steps;
}
