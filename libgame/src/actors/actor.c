/* Making actors, giving them orders, and their senses and thinking. */
#include "actors.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/physics/query.h>

enum { DISTANT_THINKING_INTERVAL = 4 };

static const PawlField facing_fields[] = {
    PAWL_FIELD_RANGE(PawlFacing, yaw, PAWL_F32, -PAWL_PI, PAWL_PI),
    PAWL_FIELD(PawlFacing, wanted_yaw, PAWL_F32),
    PAWL_FIELD_RANGE(PawlFacing, turn_rate, PAWL_F32, 0, 1000),
};
static const PawlRowType facing_type = PAWL_ROW_TYPE(PawlFacing, facing_fields);

const PawlComponent pawl_facing_component = {.name = "facing", .type = &facing_type};

const PawlCapability pawl_gives_way = {"gives way"};

bool pawl_entity_gives_way(const PawlSim *sim, PawlEntity entity)
{
    PawlAnswer answer = pawl_ask(sim, entity, &pawl_gives_way);
    return answer.row && ((const PawlGivesWay *)answer.methods)->to_actors(sim, entity, answer.row);
}

bool pawl_actor_add(PawlSim *sim, PawlEntity entity, const PawlActorDesc *desc)
{
    PAWL_STANDARD_FLOATS;
    if (desc->body.half_extents.y > 0) {
        if (!pawl_walker_add(sim, entity, desc->body, desc->feet, PAWL_LAYER_ACTOR)) {
            return false;
        }
        ((PawlWalker *)pawl_get(sim, entity, &pawl_walker_component))->speed = desc->speed;
    }
    PawlFlight *flight = desc->flies_at > 0 ? pawl_add(sim, entity, &pawl_flight_component) : NULL;
    if (flight) {
        *flight = (PawlFlight){.height = desc->flies_at, .altitude = desc->feet.y};
    }
    PawlHealth *health = desc->health > 0 ? pawl_add(sim, entity, &pawl_health_component) : NULL;
    if (health) {
        health->points = health->max_points = desc->health;
    }
    PawlFacing *facing = desc->faces ? pawl_add(sim, entity, &pawl_facing_component) : NULL;
    if (facing) {
        facing->yaw = facing->wanted_yaw = pawl_wrap_angle(desc->yaw);
        facing->turn_rate = sim->tuning.turn_rate;
    }
    return desc->brain ? pawl_add(sim, entity, desc->brain) != NULL
                       : pawl_entity_exists(sim, entity);
}

void pawl_actor_turn_along(PawlSim *sim, PawlEntity actor, PawlVec3 direction)
{
    PawlFacing *facing = pawl_get(sim, actor, &pawl_facing_component);
    if (facing && (direction.x != 0 || direction.z != 0)) {
        facing->wanted_yaw = pawl_yaw_of(direction);
    }
}

void pawl_actor_walk(PawlSim *sim, PawlEntity actor, PawlVec3 direction, float pace)
{
    PAWL_STANDARD_FLOATS;
    PawlWalker *walker = pawl_get(sim, actor, &pawl_walker_component);
    if (walker) {
        walker->routed = false;
        walker->pace = pawl_clamp(pace, 0, 1);
        walker->wish = glms_vec3_scale(pawl_vec3_flat_direction(direction), walker->pace);
        pawl_actor_turn_along(sim, actor, walker->wish);
    }
}

void pawl_actor_go_to(PawlSim *sim, PawlEntity actor, PawlVec3 feet, float pace)
{
    PAWL_STANDARD_FLOATS;
    PawlWalker *walker = pawl_get(sim, actor, &pawl_walker_component);
    if (walker) {
        walker->routed = true;
        walker->pace = pawl_clamp(pace, 0, 1);
        walker->goal = feet;
    }
}

void pawl_actor_stop(PawlSim *sim, PawlEntity actor)
{
    pawl_actor_walk(sim, actor, glms_vec3_zero(), 0);
}

void pawl_actor_face(PawlSim *sim, PawlEntity actor, PawlVec3 point)
{
    PAWL_STANDARD_FLOATS;
    pawl_actor_turn_along(sim, actor, glms_vec3_sub(point, pawl_entity_position(sim, actor)));
}

PawlVec3 pawl_entity_eye(const PawlSim *sim, PawlEntity entity)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 eye = pawl_entity_position(sim, entity);
    if (pawl_get(sim, entity, &pawl_walker_component)) {
        float feet = pawl_entity_feet(sim, entity).y;
        bool player = pawl_get(sim, entity, &pawl_player_component) != NULL;
        eye.y =
            player ? feet + pawl_player_eye_height(sim, entity) : eye.y + 0.32f * (eye.y - feet);
    }
    return eye;
}

float pawl_entity_yaw(const PawlSim *sim, PawlEntity entity)
{
    const PawlPlayer *player = pawl_get(sim, entity, &pawl_player_component);
    const PawlFacing *facing = pawl_get(sim, entity, &pawl_facing_component);
    if (player || facing) {
        return player ? player->yaw : facing->yaw;
    }
    PawlColliderDesc collider;
    if (pawl_collider_get(sim->physics, pawl_entity_collider(sim, entity), &collider) &&
        collider.shape.kind == PAWL_SHAPE_COMPOUND) {
        return collider.yaw;
    }
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    return def ? def->yaw : 0;
}

bool pawl_actor_sees(const PawlSim *sim, PawlEntity actor, PawlVec3 point)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 eye = pawl_entity_eye(sim, actor);
    return pawl_get(sim, actor, &pawl_walker_component) &&
           !pawl_physics_ray_any(sim->physics, eye, glms_vec3_sub(point, eye),
                                 &(PawlFilter){.mask = PAWL_LAYER_WORLD, .is_shot = true});
}

/* Null unless the slot holds a living entity with a brain. */
static PawlEntity thinker_at(const PawlSim *sim, uint32_t slot)
{
    if (!(sim->cache[slot].components & sim->kinds->brains) || sim->cache[slot].destroy_pending) {
        return (PawlEntity){0};
    }
    PawlEntity entity = pawl_entity_at(sim, slot);
    return pawl_is_alive(sim, entity) ? entity : (PawlEntity){0};
}

static bool is_within(const PawlSim *sim, PawlEntity entity, PawlVec3 point, float radius)
{
    return glms_vec3_distance2(pawl_entity_position(sim, entity), point) <= radius * radius;
}

void pawl_make_noise(PawlSim *sim, PawlVec3 position, float radius, PawlEntity source)
{
    PAWL_STANDARD_FLOATS;
    for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
        PawlEntity entity = thinker_at(sim, slot);
        if (!entity.generation || !is_within(sim, entity, position, radius)) {
            continue;
        }
        for (ComponentIterator it = components_of(sim, entity, sim->kinds->brains);
             next_component(&it);) {
            if (it.component->brain->hear) {
                it.component->brain->hear(sim, entity, it.row, position, source);
            }
        }
    }
}

/* The focus, which stands for the first player, and the eyes of the others. */
typedef struct Foci {
    PawlVec3 points[PAWL_MAX_PLAYERS];
    uint32_t count;
} Foci;

static Foci find_foci(const PawlSim *sim)
{
    Foci foci = {.points = {sim->world->focus}, .count = 1};
    uint32_t seated = 0;
    for (uint32_t seat = 0; seat < sim->desc.players && !sim->tuning.single_focus; seat++) {
        if (sim->seats[seat].player.generation && seated++ > 0) {
            foci.points[foci.count++] = pawl_entity_eye(sim, sim->seats[seat].player);
        }
    }
    return foci;
}

static bool is_near_a_focus(const PawlSim *sim, PawlEntity entity, const Foci *foci)
{
    for (uint32_t i = 0; i < foci->count; i++) {
        if (is_within(sim, entity, foci->points[i], sim->tuning.think_radius)) {
            return true;
        }
    }
    return false;
}

void pawl_actors_think(PawlSim *sim)
{
    const Foci foci = find_foci(sim);
    for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
        PawlEntity entity = thinker_at(sim, slot);
        if (!entity.generation) {
            continue;
        }
        bool thinks = (sim->world->steps + slot) % DISTANT_THINKING_INTERVAL == 0 ||
                      is_near_a_focus(sim, entity, &foci);
        for (ComponentIterator it = components_of(sim, entity, thinks ? sim->kinds->brains : 0);
             next_component(&it);) {
            if (it.component->brain->think) {
                it.component->brain->think(sim, entity, it.row);
            }
        }
        for (ComponentIterator it = components_of(sim, entity, sim->kinds->brains);
             next_component(&it);) {
            if (it.component->brain->act) {
                it.component->brain->act(sim, entity, it.row);
            }
        }
    }
}
