/* Flying. Every few steps a flyer sweeps its body toward a place above its goal: straight, or else
 * level with one end and vertically at the other. It flies along a line that is clear, and keeps to
 * that when the goal goes out of sight. With none, it follows the routes of the floor below, as low
 * as the next opening needs. Its velocity eases toward the one it wants, and the controller only
 * collides it. */
#include "steering.h"

#include <pawl/physics/query.h>

#include <math.h>

enum { LOOK_INTERVAL = 8, DEEPEST_LIQUID = 16 };

static const float response = 8; /* the share of the way to the wanted velocity, a second */
static const float furthest_look = 48;
static const float look_ahead = 1.5f;
/* It takes a line with room to spare and keeps it with less than none, so it does not dither. */
static const float spare_room = 0.12f, squeeze = -0.04f;
static const float headroom = 0.25f;
static const float above_liquid = 0.6f;
static const float slowing_distance = 0.6f;
static const float lowest = 0.05f;
static const float shares_of_height[] = {1, 0.6f, 0.25f, 0};

static const PawlField flight_fields[] = {
    PAWL_FIELD_RANGE(PawlFlight, height, PAWL_F32, 0, 1000),
    PAWL_FIELD(PawlFlight, altitude, PAWL_F32),
    PAWL_FIELD(PawlFlight, waypoint, PAWL_VEC3),
    PAWL_FIELD(PawlFlight, direct, PAWL_BOOL),
    PAWL_FIELD(PawlFlight, padding, PAWL_PADDING),
};
static const PawlRowType flight_type = PAWL_ROW_TYPE(PawlFlight, flight_fields);

const PawlComponent pawl_flight_component = {.name = "pawl_flight", .type = &flight_type};

typedef struct Flyer {
    const PawlSim *sim;
    PawlShape body;
    PawlVec3 feet;
} Flyer;

static Flyer flyer_of(const PawlSim *sim, PawlEntity entity)
{
    PawlColliderDesc collider;
    pawl_collider_get(sim->physics, pawl_entity_collider(sim, entity), &collider);
    collider.centre.y -= collider.shape.half_extents.y;
    return (Flyer){.sim = sim, .body = collider.shape, .feet = collider.centre};
}

static bool looks_now(const PawlSim *sim, PawlEntity entity)
{
    return (sim->world->steps + entity.index) % LOOK_INTERVAL == 0;
}

/* The share of a move that its body, grown by `margin`, can make. */
static float clear_share(const Flyer *flyer, PawlVec3 feet, PawlVec3 move, float margin)
{
    static const PawlFilter solids = {.mask = ~(uint32_t)(PAWL_LAYER_ACTOR | PAWL_LAYER_PLAYER),
                                      .layer = PAWL_LAYER_ACTOR};
    PawlShape shape = flyer->body;
    feet.y += shape.half_extents.y;
    margin = pawl_max(margin, -glms_vec3_min(shape.half_extents) / 2);
    shape.half_extents = glms_vec3_adds(shape.half_extents, margin);
    PawlHit hit = {.fraction = 1};
    pawl_physics_sweep(flyer->sim->physics, shape, feet, move, &solids, &hit);
    return hit.fraction;
}

/* Whether it gets nearly to `to`, which may be up against a wall. */
static bool can_fly(const Flyer *flyer, PawlVec3 from, PawlVec3 to, float margin)
{
    PawlVec3 line = glms_vec3_sub(to, from);
    float short_by = (1 - clear_share(flyer, from, line, margin)) * glms_vec3_norm(line);
    return short_by <= pawl_max(margin, 0) * 4 + flyer->body.half_extents.x / 2;
}

/* A sweep ignores what it starts in, so the grown body is no proof by itself. */
static bool is_roomy(const Flyer *flyer, PawlVec3 from, PawlVec3 to)
{
    return can_fly(flyer, from, to, squeeze) && can_fly(flyer, from, to, spare_room);
}

/* Writes the first place to make for. */
static bool find_line(const Flyer *flyer, PawlVec3 aim, PawlVec3 *waypoint)
{
    PawlVec3 feet = flyer->feet;
    PawlVec3 bend =
        aim.y > feet.y ? pawl_vec3(feet.x, aim.y, feet.z) : pawl_vec3(aim.x, feet.y, aim.z);
    bool straight = is_roomy(flyer, feet, aim);
    bool bent = !straight && fabsf(aim.y - feet.y) > slowing_distance &&
                clear_share(flyer, feet, glms_vec3_sub(bend, feet), 0) == 1 &&
                is_roomy(flyer, bend, aim);
    *waypoint = straight ? aim : bent ? bend : *waypoint;
    return straight || bent;
}

static bool look_for_goal(const Flyer *flyer, PawlFlight *flight, PawlVec3 goal)
{
    const PawlSim *sim = flyer->sim;
    if (!(glms_vec3_distance(flyer->feet, goal) < furthest_look)) {
        return false;
    }
    for (int i = 0;
         i < DEEPEST_LIQUID && sim->content->has_liquids && pawl_liquid_at(sim, goal).generation;
         i++) {
        goal.y += 1;
    }
    for (size_t i = 0; i + 1 < PAWL_COUNT(shares_of_height); i++) {
        PawlVec3 aim = pawl_vec3(goal.x, goal.y + shares_of_height[i] * flight->height, goal.z);
        if (find_line(flyer, aim, &flight->waypoint)) {
            return true;
        }
    }
    return false;
}

static bool can_keep_line(const Flyer *flyer, const PawlFlight *flight)
{
    return flight->direct && glms_vec3_distance(flyer->feet, flight->waypoint) > slowing_distance &&
           can_fly(flyer, flyer->feet, flight->waypoint, squeeze);
}

bool pawl_flight_go_direct(PawlSim *sim, PawlEntity entity, PawlFlight *flight,
                           PawlCrowdAgent *agent)
{
    PawlWalker *walker = pawl_get(sim, entity, &pawl_walker_component);
    if (looks_now(sim, entity)) {
        const Flyer flyer = flyer_of(sim, entity);
        flight->direct =
            look_for_goal(&flyer, flight, walker->goal) || can_keep_line(&flyer, flight);
    }
    if (flight->direct) {
        PawlVec3 line = glms_vec3_sub(flight->waypoint, agent->feet);
        agent->remaining = glms_vec3_norm(line);
        line = glms_vec3_scale(line, walker->pace / pawl_max(agent->remaining, slowing_distance));
        bool has_arrived = agent->remaining < slowing_distance / 4;
        walker->wish = has_arrived ? glms_vec3_zero() : pawl_vec3(line.x, 0, line.z);
        agent->wish = on_ground(walker->wish);
        pawl_actor_turn_along(sim, entity, walker->wish);
    }
    return flight->direct;
}

/* `altitude`, or as near to it as the ceiling allows. */
static float under_ceiling(const Flyer *flyer, float altitude)
{
    float rise = pawl_max(altitude - flyer->feet.y, 0) + headroom;
    float room = rise * clear_share(flyer, flyer->feet, pawl_vec3(0, rise, 0), 0);
    return pawl_min(altitude, flyer->feet.y + room - headroom);
}

void pawl_flight_cruise(PawlSim *sim, PawlEntity entity, PawlFlight *flight,
                        const PawlCrowdAgent *agent, float floor)
{
    if (!looks_now(sim, entity)) {
        return;
    }
    const Flyer flyer = flyer_of(sim, entity);
    PawlVec3 ahead = pawl_vec3_direction(pawl_vec3(agent->wish.x, 0, agent->wish.y));
    float height = under_ceiling(&flyer, floor + flight->height) - floor;
    float most = -1;
    for (size_t i = 0; i < PAWL_COUNT(shares_of_height) && most < 1; i++) {
        PawlVec3 feet = flyer.feet;
        feet.y = floor + pawl_min(pawl_max(shares_of_height[i] * height, lowest), height);
        float share = clear_share(&flyer, feet, glms_vec3_scale(ahead, look_ahead), 0);
        if (share > most + 0.02f) {
            most = share;
            flight->altitude = feet.y;
        }
    }
}

/* It rises to its height, but does not come down to it. */
static void hover(const Flyer *flyer, PawlFlight *flight)
{
    float feet = flyer->feet.y;
    float share = clear_share(flyer, flyer->feet, pawl_vec3(0, -flight->height, 0), 0);
    float kept = fabsf(flight->altitude - feet) < flight->height ? flight->altitude : feet;
    flight->altitude = under_ceiling(
        flyer, share < 1 ? pawl_max(kept, feet + (1 - share) * flight->height) : kept);
}

void pawl_flight_move(PawlSim *sim, PawlEntity entity, PawlFlight *flight, PawlVec2 way)
{
    const PawlWalker *walker = pawl_get(sim, entity, &pawl_walker_component);
    const Flyer flyer = flyer_of(sim, entity);
    flight->direct &= walker->routed;
    if (!walker->routed && looks_now(sim, entity)) {
        hover(&flyer, flight);
    }
    float climb = pawl_clamp((flight->altitude - flyer.feet.y) / slowing_distance, -1, 1);
    if (flight->direct) {
        PawlVec3 line = glms_vec3_sub(flight->waypoint, flyer.feet);
        climb = walker->pace * line.y / pawl_max(glms_vec3_norm(line), slowing_distance);
        flight->altitude = flyer.feet.y;
    }
    PawlVec3 below = pawl_vec3(flyer.feet.x, flyer.feet.y - above_liquid, flyer.feet.z);
    if (sim->content->has_liquids && pawl_liquid_at(sim, below).generation) {
        climb = pawl_max(climb, 0.3f);
        flight->altitude = pawl_max(flight->altitude, flyer.feet.y + headroom);
    }
    PawlVec3 velocity = pawl_character_state(sim->physics, walker->character).velocity;
    PawlVec3 wanted =
        glms_vec3_scale(pawl_vec3(way.x, climb, way.y), pawl_walker_speed(sim, walker));
    pawl_walker_glide(
        sim, entity,
        pawl_vec3_along(velocity, glms_vec3_sub(wanted, velocity), response * PAWL_STEP_SECONDS));
}
