#include "props.h"

#include "util/millimetres.h"

#include <pawl/game/actor.h>
#include <pawl/game/seat.h>
#include <pawl/physics/query.h>

#define SOLID_TOUCH 0.45f  /* a node this near a solid is a place to touch it from */
#define SENSOR_TOUCH 0.25f /* likewise, for a thin sensor on a wall or door */
#define ACTOR_HEIGHT 1.5f
#define MIDWAY_SPACING 1.5f
#define MIDWAY_TURN (PAWL_PI / 8)
#define NARROWEST_DECK 0.9f

enum { MOST_BALKS = 4 };

/* A kind that does not describe itself is touched or used, in case that helps. */
static void guess_logic(const PawlSim *sim, Prop *prop)
{
    const PawlMechanism *mechanism = pawl_entity_mechanism(sim, prop->entity);
    prop->is_crate = pawl_get(sim, prop->entity, &pawl_crate_component) != NULL;
    prop->logic.is_solid = prop->is_crate;
    if (mechanism) {
        prop->logic.stimuli = mechanism->touch      ? PAWL_ON_TOUCH
                              : mechanism->activate ? PAWL_ON_USE
                                                    : 0;
        prop->logic.visitors = PAWL_LAYER_PLAYER;
        prop->matters = !prop->logic.known;
    }
}

static Prop describe(const PawlSim *sim, uint32_t index)
{
    const PawlEntityDef *def = &pawl_sim_level(sim)->entities[index];
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), def->type);
    Prop prop = {.entity = pawl_entity_of_def(sim, index),
                 .bounds = {def->at, def->at},
                 .is_actor =
                     kind && kind->actor && !(def->left_out >> pawl_sim_desc(sim)->difficulty & 1),
                 .is_box = def->brush_count == 0 ||
                           (def->brush_count == 1 && pawl_brush_is_box(def->brushes))};
    PawlCollider collider = pawl_entity_collider(sim, prop.entity);
    PawlColliderDesc body = {0};
    if (prop.is_actor) {
        prop.logic = pawl_logic_of(kind, def);
        prop.bounds = (PawlBounds){glms_vec3_sub(def->at, pawl_vec3(0.5f, 0, 0.5f)),
                                   glms_vec3_add(def->at, pawl_vec3(0.5f, ACTOR_HEIGHT, 0.5f))};
    } else if (pawl_collider_get(pawl_sim_physics(sim), collider, &body)) {
        prop.logic = pawl_logic_of(kind, def);
        prop.bounds = pawl_collider_bounds(pawl_sim_physics(sim), collider);
        if (kind && !kind->describe) {
            guess_logic(sim, &prop);
        }
    } else if (prop.entity.generation) {
        prop.logic = pawl_logic_of(kind, def);
        prop.logic.stimuli &= PAWL_ON_FIRED;
        prop.logic.is_solid = false;
    }
    prop.is_box &= !prop.logic.turns;
    return prop;
}

static bool changes_the_way(const PawlLogic *logic)
{
    return logic->is_solid || logic->destination || logic->pushes || logic->harm > 0;
}

/* Spreads `matters` back along the chains of firing. */
static void find_what_matters(Props *props, const PawlSim *sim, Job *job)
{
    for (bool grew = true; grew && job_spend(job, props->count);) {
        grew = false;
        for (Prop *prop = props->items; prop < props->items + props->count; prop++) {
            bool matters = prop->matters || prop->logic.ends_level || prop->logic.gives_key;
            for (int list = 0; list < 2 && !matters; list++) {
                for (PawlNamed named =
                         pawl_named(sim, list ? prop->logic.removes : prop->logic.targets);
                     pawl_named_next(&named) && job_spend(job, 1);) {
                    const Prop *other = &props->items[named.def];
                    matters |=
                        !other->is_actor && (other->matters || changes_the_way(&other->logic));
                }
            }
            grew |= matters != prop->matters;
            prop->matters = matters;
        }
    }
}

/* An item that lies on a mover may be anywhere that the mover takes it. */
static PawlBounds carried_bounds(const Props *props, const PawlSim *sim, const Prop *item)
{
    PawlBounds all = item->bounds;
    PawlHit hit;
    if (!item->logic.vanishes || item->logic.is_solid ||
        !pawl_physics_ray(pawl_sim_physics(sim), pawl_bounds_centre(all), pawl_vec3(0, -1.5f, 0),
                          &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &hit)) {
        return all;
    }
    uint32_t under = pawl_object_of(sim, hit.collider);
    const PawlMover *mover =
        under == NONE ? NULL : pawl_get(sim, props->items[under].entity, &pawl_mover_component);
    return mover ? pawl_bounds_join(all, pawl_bounds_move(all, mover->travel)) : all;
}

static void add_solid_station(Props *props, const PawlSim *sim, uint32_t index, Station station,
                              Job *job)
{
    Prop *prop = &props->items[index];
    if (prop->stop_count == MAX_STATIONS) {
        return;
    }
    PawlVec3 way = glms_vec3_sub(station.position, pawl_entity_position(sim, prop->entity));
    station.bounds =
        prop->logic.turns
            ? pawl_mover_bounds_between(sim, prop->entity, station.distance, station.distance)
            : pawl_bounds_move(prop->bounds, way);
    station.yaw = prop->logic.turns ? station.yaw : 0;
    station.prop = index;
    station.stop = prop->stop_count++;
    station.solid = true;
    job_push(job, &props->stations, station);
}

/* Into how many parts stations divide the way between two stops. */
static uint32_t parts_between(const Prop *prop, PawlMoverStop from, PawlMoverStop to, bool fine)
{
    PawlVec3 size = glms_vec3_sub(prop->bounds.max, prop->bounds.min);
    bool is_ridden = fine && pawl_min(size.x, size.z) >= NARROWEST_DECK;
    float length = is_ridden ? glms_vec3_distance(from.position, to.position) : 0;
    return (uint32_t)pawl_clamp(
        roundf(pawl_max(length / MIDWAY_SPACING, fabsf(to.yaw - from.yaw) / MIDWAY_TURN)), 1,
        MAX_STATIONS);
}

static void add_path(Props *props, const PawlSim *sim, uint32_t index, bool fine, Job *job)
{
    Prop *prop = &props->items[index];
    uint32_t stops = pawl_mover_stop_count(sim, prop->entity);
    uint32_t most_parts = stops < MAX_STATIONS ? (MAX_STATIONS - 1) / (stops - 1) : 1;
    for (uint32_t i = 0; i < stops; i++) {
        PawlMoverStop stop = pawl_mover_stop(sim, prop->entity, i);
        PawlMoverStop next = pawl_mover_stop(sim, prop->entity, i + 1 < stops ? i + 1 : i);
        if (i == pawl_mover_plan(sim, prop->entity)->loop_start) {
            prop->loop_stop = prop->stop_count;
        }
        add_solid_station(
            props, sim, index,
            (Station){.position = stop.position, .yaw = stop.yaw, .distance = stop.distance}, job);
        uint32_t parts = parts_between(prop, stop, next, fine);
        parts = parts < most_parts ? parts : most_parts;
        for (uint32_t part = 1; part < parts; part++) {
            float distance = pawl_lerp(stop.distance, next.distance, (float)part / (float)parts);
            PawlPose pose = pawl_mover_pose_at(sim, prop->entity, distance);
            add_solid_station(props, sim, index,
                              (Station){.position = pose.position,
                                        .midway = true,
                                        .yaw = pose.yaw,
                                        .distance = distance},
                              job);
        }
    }
}

static void add_stations(Props *props, const PawlSim *sim, uint32_t index, bool fine, Job *job)
{
    Prop *prop = &props->items[index];
    const PawlLogic *logic = &prop->logic;
    const PawlEntityDef *def = &pawl_sim_level(sim)->entities[index];
    prop->first_station = (uint32_t)props->stations.count;
    if (pawl_mover_plan(sim, prop->entity) && logic->is_solid) {
        add_path(props, sim, index, fine, job);
    } else if (logic->is_solid && !prop->is_actor) {
        prop->logic.turns = false;
        add_solid_station(props, sim, index,
                          (Station){.position = pawl_entity_position(sim, prop->entity)}, job);
    }
    for (size_t i = 0; logic->is_liquid && i < def->brush_count; i++) {
        job_push(job, &props->stations,
                 (Station){pawl_brush_bounds(&def->brushes[i]), .prop = index});
    }
    if (logic->is_liquid && def->brush_count == 0) {
        PawlColliderDesc box = pawl_entity_shape(sim, prop->entity);
        job_push(job, &props->stations,
                 (Station){pawl_bounds_around(box.centre, box.shape.half_extents), .prop = index});
    }
    if ((logic->stimuli & PAWL_ON_TOUCH) && (logic->visitors & PAWL_LAYER_PLAYER) &&
        (prop->matters || (!logic->is_solid && changes_the_way(logic)))) {
        float near = logic->is_solid ? SOLID_TOUCH : changes_the_way(logic) ? 0.05f : SENSOR_TOUCH;
        job_push(job, &props->stations,
                 (Station){pawl_bounds_grow(carried_bounds(props, sim, prop),
                                            pawl_vec3(near, logic->is_solid ? 0.05f : 0, near)),
                           .prop = index});
    }
}

Props pawl_props_find(const PawlSim *sim, bool fine, Job *job)
{
    size_t count = pawl_sim_level(sim)->entity_count;
    Props props = {job_alloc(job, count, sizeof(Prop))};
    for (; props.items && props.count < count; props.count++) {
        props.items[props.count] = describe(sim, props.count);
    }
    find_what_matters(&props, sim, job);
    for (uint32_t i = 0; i < props.count; i++) {
        add_stations(&props, sim, i, fine, job);
    }
    Box *boxes = job_alloc(job, props.stations.count, sizeof *boxes);
    for (size_t i = 0; boxes && i < props.stations.count; i++) {
        boxes[i] = box_from_bounds(props.stations.items[i].bounds);
    }
    if (boxes &&
        !pawl_box_tree_build(&props.tree, boxes, (uint32_t)props.stations.count, job->allocator)) {
        job_out_of_memory(job);
    }
    pawl_free(job->allocator, boxes);
    return props;
}

void pawl_props_free(Props *props, const PawlAllocator *allocator)
{
    pawl_free(allocator, props->items);
    pawl_free(allocator, props->stations.items);
    pawl_box_tree_free(&props->tree, allocator);
}

/* The easiest way for the player to set off any door of a group. */
static uint32_t way_to_open(const Prop *prop, const PawlSim *sim, bool can_shoot)
{
    uint32_t stimuli = 0;
    PawlEntity door = prop->entity;
    PawlEntity player = pawl_nearest_player(sim, pawl_entity_position(sim, door));
    do {
        const PawlMoverPlan *plan = pawl_mover_plan(sim, door);
        if (pawl_is_locked(sim, door) &&
            !pawl_has_key(sim, player, pawl_entity_logic(sim, door).key)) {
            return 0;
        }
        stimuli |= (plan->by_touch || plan->by_approach ? PAWL_ON_TOUCH : 0) |
                   (plan->by_use ? PAWL_ON_USE : 0) |
                   (plan->health > 0 && can_shoot ? PAWL_ON_DAMAGE : 0);
        door = pawl_mover_next_in_group(sim, door);
    } while (!pawl_entity_equal(door, prop->entity) && pawl_mover_plan(sim, door));
    return stimuli & PAWL_ON_TOUCH ? PAWL_ON_TOUCH : stimuli & PAWL_ON_USE ? PAWL_ON_USE : stimuli;
}

Outlook pawl_prop_outlook(const Props *props, const Prop *prop, const PawlSim *sim, bool can_shoot)
{
    const PawlMover *mover = pawl_get(sim, prop->entity, &pawl_mover_component);
    if (!mover) {
        bool breaks = can_shoot && prop->logic.vanishes && (prop->logic.stimuli & PAWL_ON_DAMAGE);
        bool gone = !pawl_entity_exists(sim, prop->entity);
        return (Outlook){.visits = !gone, .opens = breaks ? PAWL_ON_DAMAGE : 0, .gone = gone};
    }
    uint32_t at = 0;
    while (at + 1 < prop->stop_count &&
           props->stations.items[prop->first_station + at + 1].distance <=
               mover->distance + 0.01f) {
        at++;
    }
    const uint64_t all = UINT64_MAX >> (MAX_STATIONS - prop->stop_count);
    const uint64_t here = UINT64_C(1) << at;
    uint32_t last = pawl_mover_stop_count(sim, prop->entity) - 1;
    bool stays = pawl_mover_stop(sim, prop->entity, last).stays;
    bool runs_on = mover->style == PAWL_MOVER_TRAIN || mover->style == PAWL_MOVER_TURNTABLE;
    bool held = pawl_mover_is_held(sim, prop->entity);
    Outlook outlook = {.visits = here};
    bool returns = mover->state == PAWL_MOVER_OPEN && !stays && !runs_on && !held;
    bool shuttles =
        mover->style == PAWL_MOVER_PLATFORM || (runs_on && mover->state == PAWL_MOVER_OPENING);
    if (shuttles || returns) {
        outlook.visits = all;
    } else if (mover->state == PAWL_MOVER_OPENING) {
        outlook.visits = all & ~((here << 1) - 1);
    } else if (mover->state == PAWL_MOVER_CLOSING) {
        outlook.visits = (here << 1) - 1;
    }
    outlook.comes_home = !stays && !runs_on && !held;
    bool spent = mover->state == PAWL_MOVER_OPEN && prop->logic.once;
    outlook.opens =
        held || spent || prop->balks >= MOST_BALKS ? 0 : way_to_open(prop, sim, can_shoot);
    bool by_ride = pawl_mover_plan(sim, prop->entity)->by_ride && !held;
    outlook.visits = outlook.opens ? all : outlook.visits | (by_ride && !stays);
    bool repeats = outlook.opens || mover->style == PAWL_MOVER_PLATFORM || by_ride;
    outlook.carries = repeats ? all : returns ? all >> 1 : outlook.visits;
    return outlook;
}

PawlVec3 pawl_station_carry(const Station *from, const Station *to, PawlVec3 point)
{
    if (from->yaw == to->yaw) {
        return glms_vec3_add(point, glms_vec3_sub(to->position, from->position));
    }
    float cosine = pawl_cos(to->yaw - from->yaw);
    float sine = pawl_sin(to->yaw - from->yaw);
    PawlVec3 arm = glms_vec3_sub(point, from->position);
    return glms_vec3_add(to->position, pawl_vec3(cosine * arm.x + sine * arm.z, arm.y,
                                                 cosine * arm.z - sine * arm.x));
}

PawlVec3 pawl_station_drift(const Props *props, const PawlSim *sim, uint32_t station,
                            PawlVec3 point)
{
    if (station == NONE) {
        return glms_vec3_zero();
    }
    const Station *then = &props->stations.items[station];
    Station now = pawl_station_now(props, sim, station);
    return now.yaw == then->yaw ? glms_vec3_sub(now.position, then->position)
                                : glms_vec3_sub(pawl_station_carry(then, &now, point), point);
}

Station pawl_station_now(const Props *props, const PawlSim *sim, uint32_t station)
{
    Station now = props->stations.items[station];
    const Prop *prop = &props->items[now.prop];
    PawlVec3 position = pawl_entity_position(sim, prop->entity);
    now.bounds = pawl_bounds_move(now.bounds, glms_vec3_sub(position, now.position));
    now.position = position;
    if (prop->logic.turns) {
        now.yaw = pawl_entity_yaw(sim, prop->entity);
        now.bounds =
            pawl_collider_bounds(pawl_sim_physics(sim), pawl_entity_collider(sim, prop->entity));
    }
    return now;
}

uint32_t pawl_prop_station(const Props *props, const PawlSim *sim, uint32_t prop)
{
    uint32_t nearest = NONE;
    float least = INFINITY;
    for (uint32_t i = 0; prop != NONE && i < props->items[prop].stop_count; i++) {
        uint32_t station = props->items[prop].first_station + i;
        PawlVec3 corner = props->stations.items[station].bounds.max;
        float drift = glms_vec3_norm2(pawl_station_drift(props, sim, station, corner));
        /* The end of a loop is its start again. */
        if (drift < least - 1e-6f) {
            nearest = station;
            least = drift;
        }
    }
    return nearest;
}
