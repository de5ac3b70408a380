/* A simulation, as rollback, replays, the sync check and a session see it. */
#ifndef PAWL_CORE_STEPPER_H
#define PAWL_CORE_STEPPER_H

#include <pawl/core/event_list.h>
#include <pawl/core/float_mode.h>
#include <pawl/core/state.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_INPUT_SIZE 4096 /* bytes per step, all players together */

/* A plain value: whoever is given one copies it. */
typedef struct PawlStepper {
    const char *game; /* tells a tool which game can rebuild a replay */
    uint32_t version; /* raise it when the same inputs give other states */
    PawlState *state;
    const PawlRowType *input_type;
    uint32_t players; /* input rows per step; 0: 1 */
    /* Advances `state` as a pure function of it, the content and `inputs`, which holds a row per
     * player. Any row that its description allows must be safe. With `again`, the step is a
     * re-simulation: it changes the state in just the same way, but leaves no events to read. */
    void (*step)(void *user, const void *inputs, bool again);
    void *user;
    uint32_t engine_version; /* like `version`, for the library that the game runs on; 0: none */
    /* With these, a rollback ring delivers each event of a corrected past once. May be NULL. */
    PawlEventList *events;
    uint32_t event_list_count;
    /* Guesses the input that follows `last`, for a session. `next` starts as the type's defaults:
     * copy what is held, and leave out presses. NULL: the guess is no input. */
    void (*predict)(void *next, const void *last);
    /* Writes in an input row who has its seat, replacing any such mark: 0 for nobody, or else a
     * number that differs from that of the player before. A session marks every row of every step.
     * NULL: an empty seat only gives no input. */
    void (*mark_occupant)(void *input, uint32_t occupant);
} PawlStepper;

static inline void pawl_stepper_step(const PawlStepper *stepper, const void *inputs)
{
    PAWL_STANDARD_FLOATS;
    stepper->step(stepper->user, inputs, false);
}

PAWL_END_DECLS

#endif
