/* Carrying out actors' orders: routes, separation, turning and walking. */
#include "sim/sim.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>

#include <math.h>

enum { MOST_CLASSES = 16 };

/* Sizes are rounded up to 2 cm, so that bodies that hardly differ share one bake. */
static PawlNavClass class_of(const PawlSim *sim, PawlShape body)
{
    PawlVec3 half = body.half_extents;
    PawlNavClass fit = pawl_nav_class(ceilf(pawl_max(half.x, half.z) * 100 - 0.01f) / 100,
                                      ceilf(half.y * 100 - 0.01f) / 50);
    fit.step_height = sim->tuning.movement.step_height;
    fit.min_ground_normal_y = sim->tuning.movement.min_ground_normal_y;
    fit.round = body.kind == PAWL_SHAPE_CAPSULE;
    return fit;
}

static PawlShape shape_of(const PawlSim *sim, PawlEntity entity)
{
    PawlColliderDesc collider = {0};
    pawl_collider_get(sim->physics, pawl_entity_collider(sim, entity), &collider);
    return collider.shape;
}

/* Past the limit, the last class grows to suit all further bodies. */
static uint32_t add_class(PawlNavClass *classes, uint32_t count, PawlNavClass fit)
{
    for (uint32_t i = 0; i < count; i++) {
        if (classes[i].radius == fit.radius && classes[i].height == fit.height &&
            classes[i].round == fit.round) {
            return count;
        }
    }
    if (count == MOST_CLASSES) {
        const PawlNavClass *last = &classes[--count];
        fit.radius = pawl_max(fit.radius, last->radius);
        fit.height = pawl_max(fit.height, last->height);
        fit.round = fit.round && last->round;
    }
    classes[count] = fit;
    return count + 1;
}

static bool bake(PawlSim *sim, PawlError *error)
{
    PawlNavClass classes[MOST_CLASSES];
    uint32_t count = 0;
    for (PawlQuery query = pawl_query(sim, &pawl_walker_component, NULL);
         pawl_query_next(&query);) {
        if (!pawl_get(sim, query.entity, &pawl_player_component)) {
            count = add_class(classes, count, class_of(sim, shape_of(sim, query.entity)));
        }
    }
    for (uint32_t i = 0; i < sim->kinds->body_count; i++) {
        count = add_class(classes, count, class_of(sim, sim->kinds->bodies[i]));
    }
    const PawlLevel *level = sim->desc.level;
    const PawlNavDesc desc = {level->brushes,  level->brush_count,
                              PAWL_ALL_LAYERS, classes,
                              count,           .allocator = sim->desc.allocator};
    return count == 0 || (sim->own_content.nav = pawl_nav_bake(&desc, error));
}

bool pawl_steering_create(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = &sim->desc;
    CrowdRoom *room = &sim->room;
    uint32_t capacity = sim->entities->capacity;
    room->agents = pawl_arena_alloc(&sim->arena, capacity, sizeof *room->agents);
    room->steered = pawl_arena_alloc(&sim->arena, capacity, sizeof *room->steered);
    room->entities = pawl_arena_alloc(&sim->arena, capacity, sizeof *room->entities);
    room->areas = pawl_arena_alloc(&sim->arena, capacity, sizeof *room->areas);
    if (sim->arena.failed) {
        return pawl_fail_memory(error);
    }
    room->crowd = pawl_crowd_create(capacity, desc->allocator, error);
    if (!room->crowd || desc->no_navigation || desc->no_actors) {
        return room->crowd != NULL;
    }
    if (desc->share && (desc->share->desc.no_navigation || desc->share->desc.no_actors)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "the shared simulation has no navigation for this one's actors");
    }
    if (!desc->share && !bake(sim, error)) {
        return false;
    }
    return !sim->content->nav ||
           (sim->navigator = pawl_navigator_create(sim->content->nav, 0, desc->allocator, error));
}

static uint32_t baked_class(const PawlSim *sim, PawlShape body)
{
    PawlNavClass fit = class_of(sim, body);
    return sim->navigator ? pawl_nav_find_class(sim->content->nav, &fit) : PAWL_NAV_NONE;
}

static PawlNavPlace locate(PawlSim *sim, PawlEntity entity, uint32_t body_class, PawlVec3 feet)
{
    uint32_t *hint = &sim->room.areas[entity.index];
    PawlNavPlace place = pawl_nav_relocate(sim->content->nav, body_class, feet, *hint);
    *hint = place.area;
    return place;
}

static PawlCrowdAgent follow_route(PawlSim *sim, PawlEntity entity, PawlWalker *walker)
{
    PawlShape body = shape_of(sim, entity);
    PawlCrowdAgent agent = {
        .feet = pawl_entity_feet(sim, entity),
        .radius = pawl_max(body.half_extents.x, body.half_extents.z),
        .height = 2 * body.half_extents.y,
        .round = body.kind == PAWL_SHAPE_CAPSULE,
    };
    if (walker->routed) {
        uint32_t body_class = baked_class(sim, body);
        PawlNavHeading heading = pawl_nav_heading_from(
            sim->navigator, body_class, locate(sim, entity, body_class, agent.feet).area,
            agent.feet, walker->goal);
        walker->wish =
            glms_vec3_scale(pawl_vec3(heading.direction.x, 0, heading.direction.y), walker->pace);
        agent.remaining = heading.remaining;
        pawl_actor_turn_along(sim, entity, walker->wish);
    }
    agent.wish = pawl_vec2(walker->wish.x, walker->wish.z);
    return agent;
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

void pawl_actors_move(PawlSim *sim)
{
    CrowdRoom *room = &sim->room;
    uint32_t count = 0;
    for (PawlQuery query = pawl_query(sim, &pawl_walker_component, NULL);
         pawl_query_next(&query);) {
        if (pawl_get(sim, query.entity, &pawl_player_component)) {
            continue;
        }
        if (pawl_is_alive(sim, query.entity)) {
            room->entities[count] = query.entity;
            room->agents[count++] = follow_route(sim, query.entity, query.row);
        } else {
            pawl_walker_move(sim, query.entity, glms_vec3_zero());
        }
    }
    pawl_crowd_steer(room->crowd, room->agents, count, room->steered);
    for (uint32_t i = 0; i < count; i++) {
        const PawlCrowdAgent *agent = &room->agents[i];
        PawlVec2 way = room->steered[i];
        if (way.x != agent->wish.x || way.y != agent->wish.y) {
            uint32_t body_class = baked_class(sim, shape_of(sim, room->entities[i]));
            way = pawl_nav_mind_ledges(sim->content->nav, body_class,
                                       locate(sim, room->entities[i], body_class, agent->feet),
                                       agent->wish, way);
        }
        pawl_walker_move(sim, room->entities[i], pawl_vec3(way.x, 0, way.y));
    }
    turn(sim);
}
