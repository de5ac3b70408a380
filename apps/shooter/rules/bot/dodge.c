/* Each way of stepping aside is played for a moment in a copy of the simulation, so the bot needs
 * no knowledge of any attack, trap or barrel to avoid it. */
#include "dodge.h"

#include <pawl/game/actor.h>
#include <pawl/game/event.h>
#include <pawl/game/player.h>
#include <pawl/game/seat.h>

enum { STEPS_PER_CHOICE = 8, FORESIGHT_STEPS = 32, DIRECTIONS = 8 };

#define ROOM 1.6f /* metres of safe floor that a way needs */

static float harm_of(Dodge *dodge, const PawlSim *sim, PawlVec3 direction)
{
    PawlSim *copy = dodge->rehearsal;
    pawl_state_copy(pawl_sim_state(copy), pawl_sim_state((PawlSim *)sim));
    PawlEntity player = pawl_player(copy, dodge->seat);
    float yaw = pawl_entity_yaw(copy, player);
    PawlInput inputs[PAWL_MAX_PLAYERS];
    pawl_seats_idle(copy, inputs);
    inputs[dodge->seat].move =
        pawl_vec2(glms_vec3_dot(direction, pawl_move_to_world(pawl_vec2(1, 0), yaw)),
                  glms_vec3_dot(direction, pawl_move_to_world(pawl_vec2(0, 1), yaw)));
    float harm = 0;
    for (int step = 0; step < FORESIGHT_STEPS; step++) {
        pawl_sim_step(copy, inputs);
        PAWL_EACH_EVENT (hurt, copy, pawl_hurt_event) {
            /* What comes later may yet be avoided. */
            float weight = 2 - (float)step / FORESIGHT_STEPS;
            harm += pawl_entity_equal(hurt->entity, player) ? weight * hurt->damage.amount : 0;
        }
    }
    return harm;
}

PawlVec3 shooter_bot_dodge(Dodge *dodge, const PawlSim *sim, const PawlPilot *pilot, PawlVec3 wish)
{
    uint32_t now = pawl_sim_steps(sim);
    if (now < dodge->until && dodge->until - now <= STEPS_PER_CHOICE) {
        return dodge->direction;
    }
    PawlVec3 choices[DIRECTIONS + 2] = {wish, glms_vec3_zero()};
    for (int i = 0; i < DIRECTIONS; i++) {
        /* Sideways first, and toward what it faces last. */
        static const float eighths[DIRECTIONS] = {2, -2, 3, -3, 4, 1, -1, 0};
        float side = now / PAWL_STEPS_PER_SECOND % 2 ? 1 : -1;
        choices[i + 2] = pawl_direction(pawl_entity_yaw(sim, pawl_player(sim, dodge->seat)) +
                                            side * eighths[i] * PAWL_PI / 4,
                                        0);
    }
    float least = INFINITY;
    dodge->direction = glms_vec3_zero();
    for (size_t i = glms_vec3_norm2(wish) == 0; i < PAWL_COUNT(choices) && least > 0; i++) {
        float harm = pawl_pilot_can_sidestep(pilot, glms_vec3_scale(choices[i], ROOM))
                         ? harm_of(dodge, sim, choices[i])
                         : INFINITY;
        dodge->direction = harm < least ? choices[i] : dodge->direction;
        least = pawl_min(harm, least);
    }
    dodge->until = now + STEPS_PER_CHOICE;
    return dodge->direction;
}
