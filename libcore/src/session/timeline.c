#include "timeline.h"

#include "../state/repair.h"

#include <string.h>

/* After this many guesses in a row, a player who is not heard from lets go of everything. */
enum { HOLD_STEPS = 30 };

static void note_hash(Timeline *timeline, uint32_t step, const PawlState *state)
{
    timeline->latest_hash =
        (StepHash){.hash = pawl_state_hash(state), .step = step, .is_set = true};
    timeline->hashes[step % HASH_STEPS] = timeline->latest_hash;
}

static bool check_limits(const Timeline *timeline, PawlError *error)
{
    const PawlRowType *type = timeline->driver.stepper.input_type;
    if (timeline_seats(timeline) > PAWL_MAX_SEATS) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "%u players are over a session's limit of %d", timeline_seats(timeline),
                         PAWL_MAX_SEATS);
    }
    return type->size <= PAWL_MAX_SESSION_INPUT_SIZE ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                     "%s has %u bytes, over a session's limit of %d for an input", type->name,
                     type->size, PAWL_MAX_SESSION_INPUT_SIZE);
}

static bool allocate(Timeline *timeline, PawlError *error)
{
    const Driver *driver = &timeline->driver;
    timeline->rows = pawl_alloc(driver->allocator, HISTORY_STEPS, driver->input_size);
    timeline->occupants =
        pawl_alloc(driver->allocator, HISTORY_STEPS, timeline_seats(timeline) * sizeof(uint32_t));
    if (!timeline->rows || !timeline->occupants) {
        return pawl_fail_memory(error);
    }
    timeline->ring = pawl_rollback_create(&driver->stepper, RING_STEPS, error);
    return timeline->ring != NULL;
}

Timeline *pawl_timeline_create(const PawlSessionWorld *world, bool is_authority, PawlError *error)
{
    Timeline *timeline = pawl_driver_create(&world->stepper, sizeof *timeline, error);
    if (!timeline || !check_limits(timeline, error) || !allocate(timeline, error)) {
        pawl_timeline_destroy(timeline);
        return NULL;
    }
    timeline->replay = world->replay;
    timeline->is_authority = is_authority;
    timeline->last_step =
        world->last_step && world->last_step < HIGHEST_STEP ? world->last_step : HIGHEST_STEP;
    pawl_packing_init(&timeline->packing, world->stepper.input_type);
    pawl_row_reset(world->stepper.input_type, &timeline->idle);
    pawl_row_repair(world->stepper.input_type, &timeline->idle);
    note_hash(timeline, 0, world->stepper.state);
    return timeline;
}

void pawl_timeline_destroy(Timeline *timeline)
{
    if (timeline) {
        pawl_rollback_destroy(timeline->ring);
        pawl_free(timeline->driver.allocator, timeline->rows);
        pawl_free(timeline->driver.allocator, timeline->occupants);
        pawl_free(timeline->driver.allocator, timeline);
    }
}

static void note_change(Track *track, uint32_t step)
{
    track->changed_from = step < track->changed_from ? step : track->changed_from;
}

void pawl_timeline_set_occupant(Timeline *timeline, uint32_t seat, uint32_t occupant)
{
    Track *track = &timeline->tracks[seat];
    track->occupant = occupant;
    note_change(track, track->given);
}

static void store(Timeline *timeline, uint32_t seat, uint32_t step, const void *row,
                  uint32_t occupant)
{
    memcpy(timeline_row(timeline, seat, step), row, timeline->packing.row_size);
    timeline->occupants[timeline_place(seat, step)] = occupant;
    note_change(&timeline->tracks[seat], step);
}

static void append(Timeline *timeline, uint32_t seat, const void *row)
{
    Track *track = &timeline->tracks[seat];
    store(timeline, seat, track->given++, row, track->occupant);
    track->known = timeline->is_authority ? track->given : track->known;
}

static void guess(const Timeline *timeline, uint32_t seat, void *row)
{
    const PawlStepper *stepper = &timeline->driver.stepper;
    const Track *track = &timeline->tracks[seat];
    memcpy(row, &timeline->idle, timeline->packing.row_size);
    if (stepper->predict && track->occupant && track->given > track->first &&
        track->guesses_in_a_row < HOLD_STEPS &&
        timeline->occupants[timeline_place(seat, track->given - 1)] == track->occupant) {
        stepper->predict(row, timeline_row(timeline, seat, track->given - 1));
        pawl_row_repair(stepper->input_type, row);
    }
}

uint32_t pawl_timeline_stand_in(Timeline *timeline, uint32_t seat, uint32_t end)
{
    Track *track = &timeline->tracks[seat];
    uint32_t count = 0;
    for (; track->given < end; count++) {
        InputRow row;
        guess(timeline, seat, &row);
        append(timeline, seat, &row);
        track->guesses_in_a_row++;
    }
    return count;
}

void pawl_timeline_give(Timeline *timeline, uint32_t seat, uint32_t step, const void *row)
{
    pawl_timeline_stand_in(timeline, seat, step);
    if (timeline->tracks[seat].given == step) {
        InputRow valid;
        memcpy(&valid, row ? row : &timeline->idle, timeline->packing.row_size);
        pawl_row_repair(timeline->driver.stepper.input_type, &valid);
        append(timeline, seat, &valid);
        timeline->tracks[seat].guesses_in_a_row = 0;
    }
}

void pawl_timeline_accept(Timeline *timeline, uint32_t seat, const void *row, uint32_t occupant)
{
    Track *track = &timeline->tracks[seat];
    uint32_t step = track->known++;
    if (step < track->given) {
        timeline->overruled +=
            memcmp(timeline_row(timeline, seat, step), row, timeline->packing.row_size) != 0;
    } else {
        track->given = track->known;
    }
    track->occupant = timeline->is_authority ? track->occupant : occupant;
    track->guesses_in_a_row = 0;
    store(timeline, seat, step, row, track->occupant);
}

uint32_t pawl_timeline_known(const Timeline *timeline)
{
    uint32_t known = UINT32_MAX;
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        known = timeline->tracks[seat].known < known ? timeline->tracks[seat].known : known;
    }
    return known;
}

/* What the stepper is to be given. */
static void compose_row(const Timeline *timeline, uint32_t seat, uint32_t step, void *row)
{
    const PawlStepper *stepper = &timeline->driver.stepper;
    uint32_t occupant = timeline->tracks[seat].occupant;
    if (step < timeline->tracks[seat].given) {
        memcpy(row, timeline_row(timeline, seat, step), timeline->packing.row_size);
        occupant = timeline->occupants[timeline_place(seat, step)];
    } else {
        guess(timeline, seat, row);
    }
    if (stepper->mark_occupant) {
        stepper->mark_occupant(row, occupant);
        pawl_row_repair(stepper->input_type, row);
    }
}

static void compose_step(const Timeline *timeline, InputRow room[PAWL_MAX_SEATS])
{
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        compose_row(timeline, seat, timeline->now,
                    (char *)room + (size_t)seat * timeline->packing.row_size);
    }
}

void pawl_timeline_step(Timeline *timeline)
{
    InputRow room[PAWL_MAX_SEATS];
    compose_step(timeline, room);
    pawl_rollback_step(timeline->ring, room);
    timeline->now++;
}

static void correct_seat(Timeline *timeline, uint32_t seat)
{
    Track *track = &timeline->tracks[seat];
    size_t size = timeline->packing.row_size;
    uint32_t first =
        track->changed_from > timeline->confirmed ? track->changed_from : timeline->confirmed;
    InputRow row;
    for (uint32_t step = first; step < timeline->now; step++) {
        if (step == first || step <= track->given) { /* later guesses are all alike */
            compose_row(timeline, seat, step, &row);
        }
        const char *ran = pawl_rollback_inputs(timeline->ring, step - timeline->ring_offset);
        if (ran && memcmp(ran + seat * size, &row, size) != 0) {
            pawl_rollback_set_input(timeline->ring, step - timeline->ring_offset, seat, &row, NULL);
        }
    }
    track->changed_from = UINT32_MAX;
}

uint32_t pawl_timeline_correct(Timeline *timeline)
{
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        correct_seat(timeline, seat);
    }
    uint32_t known = pawl_timeline_known(timeline);
    uint32_t final = known < timeline->now ? known : timeline->now;
    pawl_rollback_confirm(timeline->ring, final - timeline->ring_offset);
    uint32_t steps = pawl_rollback_resimulate(timeline->ring);
    while (timeline->confirmed < final) {
        const PawlState *state = pawl_timeline_state(timeline, ++timeline->confirmed);
        if (state) {
            note_hash(timeline, timeline->confirmed, state);
        }
    }
    return steps;
}

/* The ring has been emptied by a restore. */
static void align_ring(Timeline *timeline)
{
    timeline->confirmed = timeline->now;
    timeline->ring_offset = timeline->now - pawl_rollback_now(timeline->ring);
}

void pawl_timeline_skip_to(Timeline *timeline, uint32_t step)
{
    PawlState *live = timeline->driver.stepper.state;
    while (timeline->now < step) {
        InputRow room[PAWL_MAX_SEATS];
        compose_step(timeline, room);
        driver_step(&timeline->driver, room, true);
        note_hash(timeline, ++timeline->now, live);
    }
    pawl_state_copy(live, live);
    align_ring(timeline);
}

bool pawl_timeline_can_restart(const Timeline *timeline, uint32_t step)
{
    bool can = true;
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        const Track *track = &timeline->tracks[seat];
        can &= step >= track->first && track->given < step + HISTORY_STEPS - 2 * EARLY_STEPS;
    }
    return can;
}

void pawl_timeline_restart(Timeline *timeline, uint32_t step)
{
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        Track *track = &timeline->tracks[seat];
        if (track->known < step) {
            track->first = track->known = step;
            track->given = track->given > step ? track->given : step;
        }
    }
    timeline->now = step;
    align_ring(timeline);
    note_hash(timeline, step, timeline->driver.stepper.state);
}

uint32_t pawl_timeline_oldest(const Timeline *timeline)
{
    return (uint32_t)(pawl_rollback_oldest(timeline->ring) + timeline->ring_offset);
}

const PawlState *pawl_timeline_state(const Timeline *timeline, uint32_t step)
{
    return step <= timeline->confirmed
               ? pawl_rollback_snapshot(timeline->ring, step - timeline->ring_offset)
               : NULL;
}

const void *pawl_timeline_inputs(const Timeline *timeline, uint32_t step)
{
    return step < timeline->confirmed
               ? pawl_rollback_inputs(timeline->ring, step - timeline->ring_offset)
               : NULL;
}

bool pawl_timeline_hash(const Timeline *timeline, uint32_t step, uint64_t *hash)
{
    const StepHash *kept = &timeline->hashes[step % HASH_STEPS];
    bool is_known = kept->is_set && kept->step == step && step <= timeline->confirmed;
    if (is_known) {
        *hash = kept->hash;
    }
    return is_known;
}
