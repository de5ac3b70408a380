/* What a player should do in one step, and the input that does it. */
#ifndef PAWL_ROUTE_INTENT_H
#define PAWL_ROUTE_INTENT_H

#include "util/ground.h"

#include <pawl/game/actor.h>
#include <pawl/game/clock.h>
#include <pawl/game/liquid.h>
#include <pawl/game/player.h>
#include <pawl/game/seat.h>
#include <pawl/game/sim.h>

/* What the player should do in one step, whichever way it faces. */
typedef struct Intent {
    PawlVec2 wish;
    PawlVec3 look; /* a direction; zero: none */
    bool sprint, jump, crouch, use;
    bool exact; /* turn to it at once, to use something */
} Intent;

static inline PawlVec2 toward(PawlVec3 from, PawlVec3 to)
{
    return on_ground(pawl_vec3_flat_direction(glms_vec3_sub(to, from)));
}

/* `input` holds the last one given. */
void pawl_intent_to_input(const PawlSim *sim, uint32_t seat, const Intent *intent,
                          PawlInput *input);
/* Gives the body this velocity as quickly as it can, on the ground or in the air. */
void pawl_steer_velocity(const PawlSimTuning *tuning, const PawlCharacterState *body,
                         PawlVec2 velocity, Intent *intent);
/* Goes straight to a point and stops there. */
void pawl_steer_stand_at(const PawlSimTuning *tuning, const PawlCharacterState *body,
                         PawlVec3 point, Intent *intent);

#endif
