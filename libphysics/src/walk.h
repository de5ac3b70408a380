/* A character's movement within one step. */
#ifndef PAWL_PHYSICS_WALK_H
#define PAWL_PHYSICS_WALK_H

#include "probe.h"

typedef struct Footing {
    uint32_t id; /* ID_NONE in the air */
    Vec normal;
    float height; /* of the point stood on, as the probe measures */
} Footing;

typedef struct Walker {
    Probe probe;
    const PawlCharacterTuning *tuning;
    float seconds;
    float min_ground_y; /* the tuning's, kept clear of 0 and 1 */
    Vec wish, velocity;
    Vec carried; /* as in its row */
    Footing footing;
    Vec wall_normal;
    Vec stride;    /* across, in this step */
    float climbed; /* by following slopes, which may overshoot a crest */
    float stepped_up;
    float fall_speed; /* toward the ground, should it land in this step */
    bool hit_ceiling;
} Walker;

HOT bool is_grounded(const Walker *walker)
{
    return walker->footing.id != ID_NONE;
}

/* The horizontal move: along walls, up ramps and, from the ground, up steps. */
void pawl_walk_across(Walker *walker);
/* The vertical move, and finding or losing the ground. */
void pawl_walk_vertically(Walker *walker);

#endif
