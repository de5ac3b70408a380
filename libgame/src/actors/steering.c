/* Moving actors. In each step: bring the overlay up to date, ask it for each routed walker's
 * heading, let crowd steering adjust all the wishes, check them against ledges, and move. One
 * that is busy with a door or lift, or flies straight to its goal, needs no heading. */
#include "lifts.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>

#include <math.h>

#define OFF_MESH 0.1f      /* a body this far from its area is on something that navigation lacks */
#define CAREFUL_SPEED 2.0f /* at a brink, so as to neither swing out nor overshoot a landing */
#define GOAL_WATCH 1.5f    /* how near a goal on a brink a body starts to check for edges */

#define FAST 6.5f /* above this speed, a body may cross a whole area before it stops */

/* What is remembered of an entity, only to save looking it up again. */
typedef struct Hints {
    PawlShape body;
    uint32_t body_class; /* of that body */
    uint32_t area;
} Hints;

/* Where a body is among the floors of its class. */
typedef struct NavLocation {
    const PawlNav *nav;
    uint32_t body_class;
    PawlNavPlace place;
    bool near_brink;
} NavLocation;

/* What is known of a walker during one step. */
typedef struct WalkerStep {
    PawlEntity entity;
    PawlWalker *routed; /* NULL unless it has a goal */
    PawlFlight *flight; /* NULL unless it flies */
    NavLocation at;     /* its `nav` is NULL until it is looked up */
    float pace_limit;
    bool unguided;  /* navigation cannot say that its way is safe */
    bool near_edge; /* it might reach one before it could stop */
    bool dropping;
    bool player;
} WalkerStep;

struct Steering {
    Obstacles obstacles;
    Lifts lifts;
    Overlay *overlay; /* NULL without navigation */
    PawlCrowd *crowd;
    Hints *hints; /* by entity slot */
    /* Parallel arrays, with an item for each living walker. */
    WalkerStep *walks;
    PawlCrowdAgent *agents;
    PawlVec2 *steered;
};

static bool has_navigation(const PawlSimDesc *desc)
{
    return !desc->no_navigation && !desc->no_actors;
}

bool pawl_steering_create(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = &sim->desc;
    uint32_t capacity = sim->entities->capacity;
    Steering *steering = sim->steering = pawl_arena_alloc(&sim->arena, 1, sizeof *steering);
    if (steering) {
        steering->hints = pawl_arena_alloc(&sim->arena, capacity, sizeof(Hints));
        steering->walks = pawl_arena_alloc(&sim->arena, capacity, sizeof(WalkerStep));
        steering->agents = pawl_arena_alloc(&sim->arena, capacity, sizeof(PawlCrowdAgent));
        steering->steered = pawl_arena_alloc(&sim->arena, capacity, sizeof(PawlVec2));
    }
    if (!steering || sim->arena.failed) {
        return pawl_fail_memory(error);
    }
    if (has_navigation(desc) && desc->share && !has_navigation(&desc->share->desc)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "the shared simulation has no navigation for this one's actors");
    }
    steering->crowd = pawl_crowd_create(capacity, desc->allocator, error);
    if (!steering->crowd ||
        (has_navigation(desc) && !desc->share && !pawl_actors_bake(sim, error)) ||
        !pawl_obstacles_create(sim, &steering->obstacles, error) ||
        !pawl_lifts_create(sim, &steering->lifts, error)) {
        return false;
    }
    const OverlayDesc overlay = {.baked = pawl_sim_nav(sim),
                                 .obstacles = steering->obstacles.noted->rows,
                                 .count = steering->obstacles.noted->count,
                                 .spare = desc->spare_entities,
                                 .capacity = capacity,
                                 .compounds = sim->content->compound_descs,
                                 .compound_count = sim->content->compound_count,
                                 .allocator = desc->allocator,
                                 .more_goals = desc->players - 1};
    return !overlay.baked || (steering->overlay = pawl_overlay_create(&overlay, error));
}

void pawl_steering_destroy(Steering *steering)
{
    if (steering) {
        pawl_crowd_destroy(steering->crowd);
        pawl_overlay_destroy(steering->overlay);
    }
}

const PawlNav *pawl_sim_nav(const PawlSim *sim)
{
    return has_navigation(&sim->desc) ? sim->content->nav : NULL;
}

static PawlCrowdAgent agent_of(PawlSim *sim, PawlEntity entity)
{
    PawlColliderDesc collider;
    pawl_collider_get(sim->physics, pawl_entity_collider(sim, entity), &collider);
    PawlVec3 half = collider.shape.half_extents;
    Hints *hints = &sim->steering->hints[entity.index];
    if (hints->body.kind != collider.shape.kind ||
        glms_vec3_distance2(hints->body.half_extents, half) != 0) {
        hints->body = collider.shape;
        hints->body_class = pawl_actors_class_of(sim, collider.shape);
    }
    return (PawlCrowdAgent){
        .feet = pawl_vec3(collider.centre.x, collider.centre.y - half.y, collider.centre.z),
        .radius = pawl_max(half.x, half.z),
        .height = 2 * half.y,
        .round = collider.shape.kind == PAWL_SHAPE_CAPSULE,
    };
}

static NavLocation locate(Steering *steering, PawlEntity entity, PawlVec3 feet)
{
    Hints *hints = &steering->hints[entity.index];
    NavLocation at = {.nav = pawl_overlay_nav(steering->overlay), .body_class = hints->body_class};
    const Mesh *mesh = nav_mesh(at.nav, at.body_class);
    at.place = mesh ? pawl_mesh_relocate(mesh, feet, hints->area)
                    : (PawlNavPlace){.area = PAWL_NAV_NONE, .feet = feet};
    if (mesh && at.place.area != PAWL_NAV_NONE) {
        const Area *area = &mesh->areas[at.place.area];
        at.near_brink = area->near_brink;
        /* They are read once all walkers are located, and are seldom in the cache. */
        for (uint32_t i = 0; i < area->portal_count; i++) {
            __builtin_prefetch(&area->portals[i].area);
        }
    }
    hints->area = at.place.area;
    return at;
}

static bool is_off_mesh(const PawlSim *sim, PawlNavPlace place, PawlVec3 feet)
{
    return place.area == PAWL_NAV_NONE ||
           ground_distance(on_ground(place.feet), on_ground(feet)) > OFF_MESH ||
           feet.y - place.feet.y > sim->tuning.movement.step_height + OFF_MESH;
}

/* The way to a lift that leads toward its goal; `otherwise` if none does. */
static Course course_to_lift(PawlSim *sim, const WalkerStep *walk, PawlCrowdAgent *agent,
                             Course otherwise)
{
    Overlay *overlay = sim->steering->overlay;
    const Lifts *lifts = &sim->steering->lifts;
    const PawlWalker *walker = walk->routed;
    uint32_t body_class = walk->at.body_class, area = walk->at.place.area;
    uint64_t useful = pawl_overlay_links_toward(overlay, body_class, area, walker->goal,
                                                lift_trips(lifts, body_class),
                                                pawl_lifts_open_trips(sim, lifts, body_class));
    if (!useful) {
        return otherwise;
    }
    Trip trip = pawl_lifts_best_trip(lifts, body_class, useful, agent->feet, walker->goal);
    Course course = pawl_overlay_approach(overlay, body_class, area, agent->feet,
                                          trip.landings[trip.end], walker->pushes);
    pawl_mover_task_await_lift(sim, walk->entity, agent, &trip, &course.heading);
    return course;
}

static void follow_route(PawlSim *sim, WalkerStep *walk, PawlCrowdAgent *agent)
{
    PawlWalker *walker = walk->routed;
    NavLocation at = walk->at;
    Course course = pawl_overlay_approach(sim->steering->overlay, at.body_class, at.place.area,
                                          agent->feet, walker->goal, walker->pushes);
    if (course.stranded && sim->steering->lifts.count > 0 && !walk->flight) {
        course = course_to_lift(sim, walk, agent, course);
    }
    PawlVec2 direction =
        course.cut_off && !walk->flight ? pawl_toward_floor(sim, agent) : course.heading.direction;
    walker->wish = glms_vec3_scale(pawl_vec3(direction.x, 0, direction.y), walker->pace);
    agent->wish = on_ground(walker->wish);
    agent->remaining = course.heading.remaining;
    pawl_actor_turn_along(sim, walk->entity, walker->wish);

    float speed = pawl_walker_speed(sim, walker);
    walk->pace_limit = pawl_pace_to_stop_in(sim, speed, agent->remaining);
    if (walk->flight) {
        float floor = course.stranded ? walker->goal.y : at.place.feet.y;
        pawl_flight_cruise(sim, walk->entity, walk->flight, agent, floor);
        return;
    }
    if (course.at_brink) {
        walk->pace_limit = pawl_min(walk->pace_limit, CAREFUL_SPEED / speed);
    }
    walk->dropping = course.drops;
    walk->near_edge = speed > FAST || at.near_brink;
    walk->unguided = !course.heading.routed || is_off_mesh(sim, at.place, agent->feet) ||
                     (course.ends_on_brink && agent->remaining < GOAL_WATCH);
}

/* Sets its agent's wish. */
static void choose_way(PawlSim *sim, WalkerStep *walk, PawlCrowdAgent *agent)
{
    bool works_movers = sim->content->has_worked_doors || sim->steering->lifts.count > 0;
    if (works_movers && pawl_mover_task_step(sim, walk->entity, agent)) {
        walk->unguided = !agent->fixed && !walk->flight;
        return;
    }
    if (!walk->routed) {
        return;
    }
    if (!walk->flight || !pawl_flight_go_direct(sim, walk->entity, walk->flight, agent)) {
        follow_route(sim, walk, agent);
    }
    if (sim->content->has_worked_doors) {
        pawl_mover_task_watch_doors(sim, walk->entity, agent);
    }
}

/* The direction that crowd steering gave, less any part that would end in a fall. A wish from
 * pawl_actor_walk is left as it is. */
static PawlVec2 safe_way(PawlSim *sim, WalkerStep walk, const PawlCrowdAgent *agent, PawlVec2 way)
{
    if (!walk.flight && !is_same_point(way, agent->wish)) {
        NavLocation at = walk.at.nav ? walk.at : locate(sim->steering, walk.entity, agent->feet);
        way = pawl_nav_mind_ledges(at.nav, at.body_class, at.place, agent->wish, way);
        if (is_same_point(agent->wish, pawl_vec2(0, 0))) {
            walk.unguided |= is_off_mesh(sim, at.place, agent->feet);
            walk.near_edge |= at.near_brink;
        }
        walk.unguided |= sim->content->has_harmful_liquids; /* their shores are no ledges */
    }
    float pace = walk.pace_limit < 1 ? glms_vec2_norm(way) : 0;
    if (pace > walk.pace_limit) {
        way = glms_vec2_scale(way, walk.pace_limit / pace);
    }
    if (walk.unguided && pawl_nears_edge(sim, walk.entity, agent, way)) {
        way = pawl_vec2(0, 0);
    }
    return walk.near_edge ? pawl_avoid_fall(sim, walk.entity, agent, way, walk.dropping) : way;
}

static void turn(PawlSim *sim)
{
    for (PawlQuery query = pawl_query(sim, &pawl_facing_component, NULL);
         pawl_query_next(&query);) {
        PawlFacing *facing = query.row;
        if (facing->yaw != facing->wanted_yaw && pawl_is_alive(sim, query.entity)) {
            float most = facing->turn_rate * PAWL_STEP_SECONDS;
            float left = pawl_wrap_angle(facing->wanted_yaw - facing->yaw);
            facing->yaw =
                pawl_wrap_angle(fabsf(left) <= most ? facing->wanted_yaw
                                                    : facing->yaw + pawl_clamp(left, -most, most));
        }
    }
}

/* Lists the living walkers, locates those with goals, and returns their number. Players are there
 * only to be walked round. */
static uint32_t gather(PawlSim *sim)
{
    Steering *steering = sim->steering;
    uint32_t count = 0;
    PawlQuery flights = pawl_query(sim, &pawl_flight_component, NULL);
    bool some_fly = pawl_query_next(&flights);
    for (PawlQuery query = pawl_query(sim, &pawl_walker_component, NULL);
         pawl_query_next(&query);) {
        PawlWalker *walker = query.row;
        bool player = pawl_get(sim, query.entity, &pawl_player_component) != NULL;
        if (!pawl_is_alive(sim, query.entity)) {
            if (!player) {
                pawl_walker_move(sim, query.entity, glms_vec3_zero());
            }
            continue;
        }
        WalkerStep *walk = &steering->walks[count];
        PawlCrowdAgent *agent = &steering->agents[count++];
        *walk = (WalkerStep){.entity = query.entity, .pace_limit = 1, .player = player};
        walk->flight = some_fly ? pawl_get(sim, query.entity, &pawl_flight_component) : NULL;
        *agent = agent_of(sim, query.entity);
        agent->fixed = player;
        if (walker->routed && !player) {
            walk->routed = walker;
            walk->at = locate(steering, query.entity, agent->feet);
        }
        agent->wish = player ? pawl_vec2(0, 0) : on_ground(walker->wish);
    }
    return count;
}

static void update_overlay(PawlSim *sim)
{
    const PawlTable *noted = sim->steering->obstacles.noted;
    pawl_obstacles_watch(sim, &sim->steering->obstacles);
    if (!pawl_overlay_set(sim->steering->overlay, noted->rows, noted->count)) {
        pawl_sim_refuse(
            sim,
            "navigation had no room for the floors round all %u obstacles: raise spare_entities",
            noted->count);
    }
}

void pawl_actors_move(PawlSim *sim)
{
    Steering *steering = sim->steering;
    if (steering->overlay) {
        update_overlay(sim);
    }
    uint32_t count = gather(sim);
    for (uint32_t i = 0; i < count; i++) {
        if (!steering->walks[i].player) {
            choose_way(sim, &steering->walks[i], &steering->agents[i]);
        }
    }
    pawl_crowd_steer(steering->crowd, steering->agents, count, steering->steered);
    for (uint32_t i = 0; i < count; i++) {
        const WalkerStep *walk = &steering->walks[i];
        if (walk->player) {
            continue;
        }
        PawlVec2 way = safe_way(sim, *walk, &steering->agents[i], steering->steered[i]);
        if (walk->flight) {
            pawl_flight_move(sim, walk->entity, walk->flight, way);
        } else {
            pawl_walker_move(sim, walk->entity, pawl_vec3(way.x, 0, way.y));
        }
    }
    turn(sim);
}
