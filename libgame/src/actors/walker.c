/* The body that players and actors share. */
#include "actors.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/physics/body.h>
#include <pawl/physics/mover.h>

const PawlCapability pawl_tunes_movement = {"tunes movement"};

static const PawlField walker_fields[] = {
    PAWL_FIELD_INTO(PawlWalker, character, PAWL_WEAK_HANDLE, PAWL_CHARACTER_TABLE),
    PAWL_FIELD(PawlWalker, wish, PAWL_VEC3),
    PAWL_FIELD(PawlWalker, goal, PAWL_VEC3),
    PAWL_FIELD_RANGE(PawlWalker, pace, PAWL_F32, 0, 1),
    PAWL_FIELD_RANGE(PawlWalker, speed, PAWL_F32, 0, 1000),
    PAWL_FIELD(PawlWalker, routed, PAWL_BOOL),
    PAWL_FIELD(PawlWalker, sprint, PAWL_BOOL),
    PAWL_FIELD(PawlWalker, jump, PAWL_BOOL),
    PAWL_FIELD(PawlWalker, pushes, PAWL_BOOL),
};
static const PawlRowType walker_type = PAWL_ROW_TYPE(PawlWalker, walker_fields);

const PawlComponent pawl_walker_component = {
    .name = "walker", .type = &walker_type, .offers = {{&pawl_rides}}};

bool pawl_walker_add(PawlSim *sim, PawlEntity entity, PawlShape body, PawlVec3 feet, uint32_t layer)
{
    PawlWalker *walker = pawl_add(sim, entity, &pawl_walker_component);
    if (!walker) {
        return false;
    }
    walker->character = pawl_character_add(
        sim->physics, &(PawlCharacterDesc){body, feet, layer, .owner = entity_handle(entity)},
        sim_fault(sim));
    pawl_entity_set_collider(sim, entity, pawl_character_collider(sim->physics, walker->character));
    return walker->character.generation != 0;
}

PawlCharacterState pawl_walker_state(const PawlSim *sim, PawlEntity entity)
{
    const PawlWalker *walker = pawl_get(sim, entity, &pawl_walker_component);
    return walker ? pawl_character_state(sim->physics, walker->character) : (PawlCharacterState){0};
}

void pawl_shove(PawlSim *sim, PawlEntity entity, PawlVec3 velocity)
{
    PAWL_STANDARD_FLOATS;
    PawlPhysics *physics = sim->physics;
    PawlCharacter character = pawl_collider_character(physics, pawl_entity_collider(sim, entity));
    if (character.generation) {
        velocity = glms_vec3_add(pawl_character_state(physics, character).velocity, velocity);
        pawl_character_set_velocity(physics, character, velocity);
    } else {
        PawlBody body = pawl_entity_body(sim, entity);
        velocity = glms_vec3_add(pawl_body_state(physics, body).velocity, velocity);
        pawl_body_set_velocity(physics, body, velocity);
    }
}

static PawlCharacterTuning tuning_of(const PawlSim *sim, PawlEntity entity,
                                     const PawlWalker *walker)
{
    PawlCharacterTuning tuning = sim->tuning.movement;
    tuning.walk_speed = walker->speed > 0 ? walker->speed : tuning.walk_speed;
    PawlAnswer tuner = pawl_ask(sim, entity, &pawl_tunes_movement);
    if (tuner.row) {
        ((const PawlTunesMovement *)tuner.methods)->tune(sim, entity, tuner.row, &tuning);
    }
    return tuning;
}

static void turn_with_ground(PawlSim *sim, PawlEntity entity, PawlCharacter character)
{
    float turn = pawl_collider_turn(sim->physics, pawl_character_collider(sim->physics, character));
    if (turn == 0) {
        return;
    }
    PawlPlayer *player = pawl_get(sim, entity, &pawl_player_component);
    if (player) {
        player->yaw = pawl_wrap_angle(player->yaw + turn);
    }
    PawlFacing *facing = pawl_get(sim, entity, &pawl_facing_component);
    if (facing) {
        facing->yaw = pawl_wrap_angle(facing->yaw + turn);
        facing->wanted_yaw = pawl_wrap_angle(facing->wanted_yaw + turn);
    }
}

void pawl_walker_move(PawlSim *sim, PawlEntity entity, PawlVec3 wish)
{
    PawlWalker *walker = pawl_get(sim, entity, &pawl_walker_component);
    if (!walker) {
        return;
    }
    PawlCharacterTuning tuning = tuning_of(sim, entity, walker);
    PawlCharacterInput input = {.wish = wish, .sprint = walker->sprint, .jump = walker->jump};
    PawlSwimmer *swimmer =
        sim->content->has_liquids ? pawl_get(sim, entity, &pawl_swimmer_component) : NULL;
    if (swimmer && swimmer->depth >= PAWL_DEPTH_WAIST) {
        pawl_swimmer_steer(sim, walker, swimmer, &input, &tuning);
    }
    pawl_character_step(sim->physics, walker->character, &input, &tuning, PAWL_STEP_SECONDS);
    walker->jump = false;
    turn_with_ground(sim, entity, walker->character);
    PawlCharacterState state = pawl_character_state(sim->physics, walker->character);
    if (state.jumped) {
        PAWL_EMIT(sim, pawl_jumped_event, {.entity = entity, .position = state.feet});
    }
    if (state.landing_speed > 0) {
        PAWL_EMIT(sim, pawl_landed_event,
                  {.entity = entity, .position = state.feet, .amount = state.landing_speed});
    }
    if (swimmer) {
        pawl_swimmer_update(sim, entity, swimmer);
    }
}

void pawl_walker_glide(PawlSim *sim, PawlEntity entity, PawlVec3 velocity)
{
    PawlWalker *walker = pawl_get(sim, entity, &pawl_walker_component);
    PawlCharacterTuning tuning = sim->tuning.movement;
    tuning.gravity = tuning.ground_friction = tuning.floor_snap = tuning.kept_motion = 0;
    pawl_character_set_velocity(sim->physics, walker->character, velocity);
    pawl_character_step(sim->physics, walker->character, NULL, &tuning, PAWL_STEP_SECONDS);
    walker->jump = false;
}

float pawl_walker_speed(const PawlSim *sim, const PawlWalker *walker)
{
    const PawlCharacterTuning *movement = &sim->tuning.movement;
    return walker->sprint      ? movement->sprint_speed
           : walker->speed > 0 ? walker->speed
                               : movement->walk_speed;
}

void pawl_walkers_push(PawlSim *sim)
{
    for (PawlQuery query = pawl_query(sim, &pawl_walker_component, NULL);
         pawl_query_next(&query);) {
        const PawlWalker *walker = query.row;
        if (walker->pushes && glms_vec3_norm2(walker->wish) > 0) {
            PawlCharacterTuning tuning = tuning_of(sim, query.entity, walker);
            float speed = walker->sprint ? tuning.sprint_speed : tuning.walk_speed;
            pawl_character_push(sim->physics, walker->character,
                                glms_vec3_scale(walker->wish, speed));
        }
    }
}
