/* Stopping in time: at a goal, and short of a fall. */
#include "steering.h"

#include <pawl/game/actor.h>
#include <pawl/physics/query.h>

#define BRAKING_MARGIN 0.7f /* the share of its friction that a walker counts on */
#define KEPT_FROM_EDGE 0.1f
#define FURTHEST_LOOK 4.0f

static float braking(const PawlSim *sim)
{
    const PawlCharacterTuning *movement = &sim->tuning.movement;
    return BRAKING_MARGIN *
           pawl_max(pawl_min(movement->ground_friction, movement->overspeed_friction), 1);
}

float pawl_pace_to_stop_in(const PawlSim *sim, float speed, float distance)
{
    float most = pawl_min(sqrtf(2 * braking(sim) * distance), distance / PAWL_STEP_SECONDS);
    return most < speed ? most / speed : 1;
}

/* Within a drop of its feet, or up any slope. */
static bool has_floor(const PawlSim *sim, const PawlCrowdAgent *agent, PawlVec2 direction,
                      float ahead)
{
    float rise =
        pawl_min(sim->tuning.movement.step_height + 2 * (ahead + agent->radius), agent->height);
    float drop = pawl_nav_class(agent->radius, agent->height).max_drop + 0.01f;
    PawlVec3 above =
        glms_vec3_add(agent->feet, pawl_vec3(direction.x * ahead, rise, direction.y * ahead));
    return pawl_physics_ray_any(
        sim->physics, above, pawl_vec3(0, -rise - drop, 0),
        &(PawlFilter){.mask = ~(uint32_t)(PAWL_LAYER_ACTOR | PAWL_LAYER_PLAYER),
                      .layer = PAWL_LAYER_ACTOR});
}

bool pawl_nears_fall(const PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent,
                     PawlVec2 way)
{
    PawlCharacterState state = pawl_walker_state(sim, entity);
    float length = glms_vec2_norm(way);
    if (!state.grounded || length == 0) {
        return false;
    }
    PawlVec2 direction = glms_vec2_divs(way, length);
    float speed = glms_vec3_norm(state.velocity);
    float ahead = pawl_min(
        KEPT_FROM_EDGE + speed * (PAWL_STEP_SECONDS + speed / (2 * braking(sim))), FURTHEST_LOOK);
    /* A crack that it strides over is no fall. */
    return !has_floor(sim, agent, direction, ahead) &&
           !has_floor(sim, agent, direction, ahead + agent->radius);
}
