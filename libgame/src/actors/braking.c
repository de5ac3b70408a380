/* Stopping in time: at a goal, and short of a fall. Routes take no account of momentum, shoving or
 * what is moving, so this asks physics. */
#include "steering.h"

#include <pawl/game/actor.h>
#include <pawl/physics/query.h>

#define BRAKING_MARGIN 0.7f /* the share of its friction that a walker counts on */
#define KEPT_FROM_EDGE 0.1f
#define FURTHEST_LOOK 6.0f
/* A body may overhang a little more than routes do. */
#define CAPSULE_OVERHANG 0.6f /* of its radius */
#define BOX_TOEHOLD 0.04f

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

static float stopping_distance(const PawlSim *sim, float speed)
{
    return pawl_min(speed * (PAWL_STEP_SECONDS + speed / (2 * braking(sim))), FURTHEST_LOOK);
}

/* What counts as a floor for a body. */
typedef struct Support {
    const PawlSim *sim;
    const PawlCrowdAgent *agent;
    float overhang; /* how far to the side of its middle it may be */
    float depth;    /* and how far below its feet */
} Support;

static Support support_for(const PawlSim *sim, const PawlCrowdAgent *agent)
{
    return (Support){.sim = sim,
                     .agent = agent,
                     .depth =
                         pawl_nav_class(agent->radius, agent->height).max_drop + agent->radius};
}

/* Whether there is floor at this offset from the feet. It may be up a slope, but not in lava or the
 * like, unless the body is in that already. */
static bool has_floor(const Support *support, PawlVec2 offset)
{
    static const PawlFilter floors = {.mask = ~(uint32_t)(PAWL_LAYER_ACTOR | PAWL_LAYER_PLAYER),
                                      .layer = PAWL_LAYER_ACTOR};
    const PawlCrowdAgent *agent = support->agent;
    const PawlPhysics *physics = support->sim->physics;
    float slope = 2 * (glms_vec2_norm(offset) + agent->radius);
    float rise = pawl_min(support->sim->tuning.movement.step_height + slope, agent->height);
    PawlVec3 above = glms_vec3_add(agent->feet, pawl_vec3(offset.x, rise, offset.y));
    PawlVec3 down = pawl_vec3(0, -rise - support->depth, 0);
    float width = 2 * support->overhang;
    PawlHit hit;
    if (support->sim->content->has_harmful_liquids &&
        pawl_physics_ray(physics, above, down, &floors, &hit)) {
        return pawl_liquid_harm(support->sim, hit.position) == 0 ||
               pawl_liquid_harm(support->sim, agent->feet) > 0;
    }
    return pawl_physics_ray_any(physics, above, down, &floors) ||
           (width > 0 && pawl_physics_sweep(physics, pawl_shape_box(pawl_vec3(width, 0.01f, width)),
                                            above, down, &floors, &hit));
}

/* Whether the floor starts again just past an offset, which is then only in a crack. */
static bool is_crack(const Support *support, PawlVec2 offset, PawlVec2 direction)
{
    PawlVec2 stride = glms_vec2_scale(pawl_vec2_direction(direction), support->agent->radius);
    return has_floor(support, glms_vec2_add(offset, stride));
}

bool pawl_nears_edge(const PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent,
                     PawlVec2 way)
{
    PawlCharacterState state = pawl_walker_state(sim, entity);
    Support support = support_for(sim, agent);
    float ahead = KEPT_FROM_EDGE + stopping_distance(sim, glms_vec3_norm(state.velocity));
    PawlVec2 stop = glms_vec2_scale(pawl_vec2_direction(way), ahead);
    return state.grounded && glms_vec2_norm2(way) > 0 && !has_floor(&support, stop) &&
           !is_crack(&support, stop, way);
}

PawlVec2 pawl_toward_floor(const PawlSim *sim, const PawlCrowdAgent *agent)
{
    static const PawlVec2 sides[] = {{{1, 0}},  {{1, 1}},   {{0, 1}},  {{-1, 1}},
                                     {{-1, 0}}, {{-1, -1}}, {{0, -1}}, {{1, -1}}};
    Support support = support_for(sim, agent);
    PawlVec2 sum = pawl_vec2(0, 0);
    for (size_t i = 0; i < PAWL_COUNT(sides); i++) {
        if (has_floor(&support, glms_vec2_scale(sides[i], agent->radius))) {
            sum = glms_vec2_add(sum, sides[i]);
        }
    }
    return pawl_vec2_direction(sum);
}

PawlVec2 pawl_avoid_fall(const PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent,
                         PawlVec2 way, bool dropping)
{
    PawlCharacterState state = pawl_walker_state(sim, entity);
    Support support = support_for(sim, agent);
    support.overhang =
        agent->round ? agent->radius * CAPSULE_OVERHANG : agent->radius - BOX_TOEHOLD;
    support.depth *= dropping ? 2 : 1; /* it may only glance off the first floor below */
    PawlVec2 velocity = on_ground(state.velocity);
    PawlVec2 direction = pawl_vec2_direction(velocity);
    float distance = stopping_distance(sim, glms_vec2_norm(velocity));
    PawlVec2 stop = glms_vec2_scale(direction, distance);
    if (!state.grounded || has_floor(&support, stop) ||
        (is_crack(&support, stop, direction) && is_crack(&support, stop, way))) {
        return way;
    }
    PawlVec2 back = pawl_toward_floor(sim, agent);
    if (glms_vec2_norm2(back) > 0) {
        return back;
    }
    return distance > 0 ? glms_vec2_negate(direction) : way;
}
