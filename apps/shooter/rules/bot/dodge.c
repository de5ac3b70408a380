/* Each way of stepping aside, and a jump, is played for a moment in a copy of the simulation, so
 * the bot needs no knowledge of any attack, trap or barrel to avoid it. */
#include "dodge.h"

#include <pawl/game/actor.h>
#include <pawl/game/event.h>
#include <pawl/game/player.h>
#include <pawl/game/seat.h>

enum { STEPS_PER_CHOICE = 8, FORESIGHT_STEPS = 32, DIRECTIONS = 8 };

#define JUMP PAWL_ACTION_BIT(PAWL_ACTION_JUMP)
#define JUMP_SECONDS 0.7f
#define ROOM 1.6f /* metres of safe floor that a way needs */

/* It stops counting at `enough`. */
static float harm_of(Dodge *dodge, const PawlSim *sim, PawlVec3 direction, bool jumps, float enough)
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
    inputs[dodge->seat].pressed = inputs[dodge->seat].released = jumps ? JUMP : 0;
    float harm = 0;
    for (int step = 0; step < FORESIGHT_STEPS && harm < enough; step++) {
        pawl_sim_step(copy, inputs);
        inputs[dodge->seat].pressed = inputs[dodge->seat].released = 0;
        PAWL_EACH_EVENT (hurt, copy, pawl_hurt_event) {
            /* What comes later may yet be avoided. */
            float weight = 2 - (float)step / FORESIGHT_STEPS;
            harm += pawl_entity_equal(hurt->entity, player) ? weight * hurt->damage.amount : 0;
        }
    }
    return harm;
}

static bool can_jump(const Dodge *dodge, const PawlSim *sim, const PawlPilot *pilot)
{
    PawlCharacterState body = pawl_walker_state(sim, pawl_player(sim, dodge->seat));
    return pawl_collider_is_static(body.ground) &&
           pawl_pilot_can_sidestep(pilot, glms_vec3_scale(body.velocity, JUMP_SECONDS));
}

/* Returns whether to jump now. */
static bool choose(Dodge *dodge, const PawlSim *sim, const PawlPilot *pilot, PawlVec3 wish,
                   bool wish_is_safe)
{
    uint32_t now = pawl_sim_steps(sim);
    if (now < dodge->until && dodge->until - now <= STEPS_PER_CHOICE) {
        return false;
    }
    dodge->until = now + STEPS_PER_CHOICE;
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
    size_t first = glms_vec3_norm2(wish) == 0, best = 1;
    for (size_t i = first; i < PAWL_COUNT(choices) && least > 0; i++) {
        bool has_floor = (i == 0 && wish_is_safe) ||
                         pawl_pilot_can_sidestep(pilot, glms_vec3_scale(choices[i], ROOM));
        float harm = has_floor ? harm_of(dodge, sim, choices[i], false, least) : INFINITY;
        best = harm < least ? i : best;
        least = pawl_min(harm, least);
    }
    bool jumps = least > 0 && can_jump(dodge, sim, pilot) &&
                 harm_of(dodge, sim, glms_vec3_zero(), true, least / 2) < least / 2;
    dodge->direction = jumps ? glms_vec3_zero() : choices[best];
    dodge->evades = jumps || best != first;
    return jumps;
}

static void carry_out(Dodge *dodge, const PawlSim *sim, PawlPilot *pilot, bool jumps,
                      PawlInput *input)
{
    pawl_pilot_sidestep(pilot, input, dodge->direction);
    if (jumps) {
        input->pressed |= JUMP;
        input->released |= JUMP;
        dodge->in_air = true;
        dodge->jumped_at = pawl_sim_steps(sim);
    }
}

void shooter_bot_notice_landing(Dodge *dodge, const PawlSim *sim)
{
    dodge->in_air = dodge->in_air &&
                    !pawl_walker_state(sim, pawl_player(sim, dodge->seat)).grounded &&
                    pawl_sim_steps(sim) - dodge->jumped_at < pawl_steps_in(2 * JUMP_SECONDS);
}

void shooter_bot_stand(Dodge *dodge, const PawlSim *sim, PawlPilot *pilot, PawlVec3 wish,
                       PawlInput *input)
{
    carry_out(dodge, sim, pilot, !dodge->in_air && choose(dodge, sim, pilot, wish, false), input);
}

void shooter_bot_go_warily(Dodge *dodge, const PawlSim *sim, PawlPilot *pilot, PawlInput *input)
{
    float yaw = pawl_entity_yaw(sim, pawl_player(sim, dodge->seat)) + input->look.x;
    bool jumps = choose(dodge, sim, pilot, pawl_move_to_world(input->move, yaw), true);
    if (dodge->evades) {
        carry_out(dodge, sim, pilot, jumps, input);
    }
}
