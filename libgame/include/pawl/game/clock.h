/* Turning frames of any length into fixed steps, and drawing between them.
 *
 *     pawl_clock_advance(&clock, frame_seconds);
 *     while (pawl_clock_take_step(&clock)) { ... }
 *     draw(pawl_clock_fraction(&clock)); */
#ifndef PAWL_GAME_CLOCK_H
#define PAWL_GAME_CLOCK_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

#define PAWL_STEPS_PER_SECOND 60
#define PAWL_STEP_SECONDS (1.0f / PAWL_STEPS_PER_SECOND)

/* Zeroed, it is ready. */
typedef struct PawlClock {
    uint32_t max_steps; /* in one frame; 0: 5 */
    bool paused;        /* no time accumulates */
    uint32_t due;       /* steps of this frame not yet taken */
    uint64_t dropped;   /* steps discarded because a frame was too long */
    double remainder;   /* in steps */
} PawlClock;

/* A negative or non-finite time adds nothing. Returns the steps now due. */
uint32_t pawl_clock_advance(PawlClock *clock, double seconds);
bool pawl_clock_take_step(PawlClock *clock);
/* How far time is past the last step, in [0, 1). */
float pawl_clock_fraction(const PawlClock *clock);

/* The nearest whole number of steps; at least 1 for a positive time. */
uint32_t pawl_steps_in(float seconds);

typedef struct PawlPose {
    PawlVec3 position;
    float yaw, pitch;
} PawlPose;

/* The last two poses of something. For drawing only: a simulation never reads one. */
typedef struct PawlBlend {
    PawlPose previous, current;
    float previous_sink, current_sink; /* how far below its true height it is drawn */
} PawlBlend;

/* Sets both ends, so that nothing is drawn in between. */
void pawl_blend_teleport(PawlBlend *blend, PawlPose pose);
/* Call after each step. `stair_rise` is the part of the move to ease in over about 0.1 s, or 0. */
void pawl_blend_push(PawlBlend *blend, PawlPose pose, float stair_rise);
PawlPose pawl_blend_at(const PawlBlend *blend, float fraction);

PAWL_END_DECLS

#endif
