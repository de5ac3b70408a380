/* One world's steps, as a peer knows them: each seat's inputs, final or guessed, the rollback ring
 * that runs them, and the hashes of the confirmed ones. */
#ifndef PAWL_SESSION_TIMELINE_H
#define PAWL_SESSION_TIMELINE_H

#include "../replay/driver.h"
#include "packing.h"
#include "protocol.h"

#include <pawl/core/rollback.h>

enum { HASH_STEPS = 1024 };

/* Room for any input row. */
typedef struct InputRow {
    _Alignas(16) uint8_t bytes[PAWL_MAX_SESSION_INPUT_SIZE];
} InputRow;

/* One seat's inputs. Those from `first` to `known` are final, those from there to `given` are a
 * joiner's own that the host has yet to return, and later ones are guessed. */
typedef struct Track {
    uint32_t first, known, given;
    uint32_t changed_from; /* the first step that the ring may have run on another input */
    uint32_t occupant;     /* from `given` on */
    uint32_t guesses_in_a_row;
} Track;

typedef struct StepHash {
    uint64_t hash;
    uint32_t step;
    bool is_set;
} StepHash;

typedef struct Timeline {
    Driver driver;
    PawlRecorderDesc replay;
    bool is_authority; /* whatever it is given is final */
    uint32_t now, confirmed;
    uint32_t last_step;
    Track tracks[PAWL_MAX_SEATS];
    char *rows; /* HISTORY_STEPS for each seat */
    uint32_t *occupants;
    uint64_t overruled; /* given inputs that came back changed */

    PawlRollback *ring;
    uint64_t ring_offset; /* a step's number, less the ring's for it */
    StepHash hashes[HASH_STEPS];
    StepHash latest_hash;

    InputRow idle;
    Packing packing;
} Timeline;

/* Starts at step 0, from the state as it is. NULL on failure. */
Timeline *pawl_timeline_create(const PawlSessionWorld *world, bool is_authority, PawlError *error);
void pawl_timeline_destroy(Timeline *timeline);

static inline uint32_t timeline_seats(const Timeline *timeline)
{
    return timeline->driver.stepper.players;
}

static inline size_t timeline_place(uint32_t seat, uint32_t step)
{
    return (size_t)seat * HISTORY_STEPS + step % HISTORY_STEPS;
}

static inline char *timeline_row(const Timeline *timeline, uint32_t seat, uint32_t step)
{
    return timeline->rows + timeline_place(seat, step) * timeline->packing.row_size;
}

void pawl_timeline_set_occupant(Timeline *timeline, uint32_t seat, uint32_t occupant);
/* Adds guesses to a seat's inputs until it has `end` of them, and returns how many it added. */
uint32_t pawl_timeline_stand_in(Timeline *timeline, uint32_t seat, uint32_t end);
/* Gives a local input, unless the step has one. NULL is no input. */
void pawl_timeline_give(Timeline *timeline, uint32_t seat, uint32_t step, const void *row);
/* Adds a seat's next final input, which is checked. The authority ignores `occupant`. */
void pawl_timeline_accept(Timeline *timeline, uint32_t seat, const void *row, uint32_t occupant);
/* The first step for which some seat's input is not final. */
uint32_t pawl_timeline_known(const Timeline *timeline);

void pawl_timeline_step(Timeline *timeline);
/* Runs again the steps whose inputs have changed, and returns how many. Only then does it confirm
 * and hash those whose inputs are all final. */
uint32_t pawl_timeline_correct(Timeline *timeline);
/* From a confirmed state, runs steps whose inputs are all final, with no events. */
void pawl_timeline_skip_to(Timeline *timeline, uint32_t step);

/* Whether the inputs held would carry on from a state of this step. */
bool pawl_timeline_can_restart(const Timeline *timeline, uint32_t step);
/* Takes the live state, which has just been loaded, as that of this step. */
void pawl_timeline_restart(Timeline *timeline, uint32_t step);

/* The first step that the ring holds. */
uint32_t pawl_timeline_oldest(const Timeline *timeline);
/* Both are NULL unless the step is confirmed and in the ring. */
const PawlState *pawl_timeline_state(const Timeline *timeline, uint32_t step);
const void *pawl_timeline_inputs(const Timeline *timeline, uint32_t step);
bool pawl_timeline_hash(const Timeline *timeline, uint32_t step, uint64_t *hash);

#endif
