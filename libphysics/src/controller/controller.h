/* A character's working state during one step. character_step.c describes the method. */
#ifndef PAWL_PHYSICS_CONTROLLER_H
#define PAWL_PHYSICS_CONTROLLER_H

#include "collision/sweeper.h"

typedef struct Ground {
    uint32_t id; /* ID_NONE in the air */
    Vec normal;
    float height; /* of the contact point, relative to the sweeper's origin */
    Vec overhang; /* of a capsule's axis past the edge of a hull that it stands on */
} Ground;

typedef struct Controller {
    Sweeper sweeper;
    const PawlCharacterTuning *tuning;
    float seconds;
    float min_ground_y; /* the tuning's min_ground_normal_y, kept away from 0 and 1 */
    Vec wish, velocity;
    Vec carried; /* as in its row */
    Ground ground;
    Vec wall_normal;
    Vec stride;    /* the horizontal move made in this step */
    float climbed; /* height gained on ramps in this step, which may overshoot a crest */
    float stepped_up;
    float fall_speed; /* its landing speed, if it lands in this step */
    bool hit_ceiling;
} Controller;

HOT bool is_grounded(const Controller *controller)
{
    return controller->ground.id != ID_NONE;
}

/* The horizontal move: along walls, up ramps and, from the ground, up steps. */
void pawl_walk_across(Controller *controller);
/* The vertical move, and finding or losing the ground. */
void pawl_walk_vertically(Controller *controller);

#endif
