/* Telling navigation where the solids that are not brushes are.
 *
 * Noting a change costs a local rebake, and a repair of the fields that lead past the place.
 * So a change is noted promptly only if it matters to a walker. The others are noted in routine
 * rounds, a batch at a time, at an interval that grows with the level. What was noted is state, so
 * that a restored game routes as the first did. */
#include "steering.h"

#include <pawl/game/actor.h>
#include <pawl/physics/body.h>
#include <pawl/physics/mover.h>

#include <string.h>

#define UNMOVED 0.002f /* metres: a smaller change is none */
#define NUDGE 0.03f
#define TOUCHING 0.05f   /* a walker this near a solid may be held up by it */
#define WAITING_BY 1.0f  /* and one that waits this near may be waiting for it to go */
#define STEPPING_ON 3.0f /* and one this near may be about to tread on it */
#define HELD_UP_SPEED 0.5f
#define LOST_DEPTH 100.0f /* below the level */

enum {
    WATCH_INTERVAL = 8,        /* steps; the other intervals are this times a power of two */
    BRUSHES_PER_OBSTACLE = 16, /* in setting the interval */
    PROMPT_SHARE = 32, /* a change that matters waits for at most this share of the interval */
    BATCH = 16,        /* the most routine changes that one step notes */
    MOST_URGENT_BODIES = 32, /* in one step, so that a blast among crates is spread over several */
};

static const PawlField obstacle_fields[] = {
    PAWL_FIELD(NavObstacle, at, PAWL_VEC3),
    PAWL_FIELD(NavObstacle, size, PAWL_VEC3),
    PAWL_FIELD(NavObstacle, id, PAWL_U32),
    PAWL_FIELD(NavObstacle, compound, PAWL_U32),
    PAWL_FIELD(NavObstacle, yaw, PAWL_F32),
    PAWL_FIELD_RANGE(NavObstacle, ramp, PAWL_U8, PAWL_RAMP_NONE, PAWL_RAMP_NEG_Z),
    PAWL_FIELD(NavObstacle, unsteady, PAWL_BOOL),
    PAWL_FIELD(NavObstacle, padding, PAWL_PADDING),
};
static const PawlRowType obstacle_type = PAWL_ROW_TYPE(NavObstacle, obstacle_fields);

/* False if the collider in this slot is no obstacle to actors. */
static bool observe(const PawlSim *sim, uint32_t slot, NavObstacle *obstacle)
{
    static const uint8_t ramps[] = {
        [PAWL_SHAPE_WEDGE_POS_X] = PAWL_RAMP_POS_X, [PAWL_SHAPE_WEDGE_NEG_X] = PAWL_RAMP_NEG_X,
        [PAWL_SHAPE_WEDGE_POS_Z] = PAWL_RAMP_POS_Z, [PAWL_SHAPE_WEDGE_NEG_Z] = PAWL_RAMP_NEG_Z,
        [PAWL_SHAPE_CONVEX] = PAWL_RAMP_NONE,       [PAWL_SHAPE_COMPOUND] = PAWL_RAMP_NONE};
    PawlCollider collider = pawl_collider_at(sim->physics, slot);
    PawlColliderDesc desc;
    if (!pawl_collider_get(sim->physics, collider, &desc) || desc.role != PAWL_ROLE_SOLID ||
        !desc.layer || !(desc.mask & PAWL_LAYER_ACTOR) ||
        desc.centre.y + desc.shape.half_extents.y < sim->content->bounds.min.y - LOST_DEPTH) {
        return false;
    }
    PawlEntity owner = {desc.owner.index, desc.owner.generation};
    if (pawl_get(sim, owner, &pawl_walker_component) &&
        pawl_collider_equal(pawl_entity_collider(sim, owner), collider)) {
        return false;
    }
    if (pawl_entity_gives_way(sim, owner)) {
        return false;
    }
    PawlVec3 move = pawl_collider_displacement(sim->physics, collider);
    *obstacle = (NavObstacle){
        .at = desc.centre,
        .size = glms_vec3_scale(desc.shape.half_extents, 2),
        .id = slot,
        .compound = desc.shape.kind == PAWL_SHAPE_COMPOUND ? desc.compound + 1 : 0,
        .yaw = desc.yaw,
        .ramp = ramps[desc.shape.kind],
        .unsteady = glms_vec3_norm2(move) > UNMOVED * UNMOVED ||
                    pawl_collider_turn(sim->physics, collider) != 0 ||
                    desc.shape.kind == PAWL_SHAPE_SPHERE || desc.shape.kind == PAWL_SHAPE_CAPSULE,
    };
    return true;
}

static uint32_t observe_all(const PawlSim *sim, NavObstacle *present)
{
    uint32_t count = 0;
    for (uint32_t slot = 0, slots = pawl_collider_slots(sim->physics); slot < slots; slot++) {
        count += observe(sim, slot, &present[count]);
    }
    return count;
}

bool pawl_obstacles_create(PawlSim *sim, Obstacles *obstacles, PawlError *error)
{
    uint32_t capacity = sim->entities->capacity;
    obstacles->present = pawl_arena_alloc(&sim->arena, capacity, sizeof(NavObstacle));
    obstacles->merged = pawl_arena_alloc(&sim->arena, capacity, sizeof(NavObstacle));
    if (!obstacles->present || !obstacles->merged) {
        return pawl_fail_memory(error);
    }
    obstacles->noted = pawl_state_add_table(
        sim->state, &(PawlTableDesc){"obstacle", &obstacle_type, .capacity = capacity}, error);
    if (obstacles->noted && pawl_sim_nav(sim)) {
        obstacles->noted->count = observe_all(sim, obstacles->noted->rows);
    }
    return obstacles->noted != NULL;
}

static bool is_unchanged(const NavObstacle *noted, const NavObstacle *present)
{
    return glms_vec3_distance2(noted->at, present->at) <= UNMOVED * UNMOVED &&
           glms_vec3_distance2(noted->size, present->size) == 0 && noted->ramp == present->ramp &&
           noted->compound == present->compound && noted->yaw == present->yaw &&
           noted->unsteady == present->unsteady;
}

/* The routed walkers near an obstacle. */
typedef struct NearbyWalkers {
    PawlEntity walkers[64];
    uint32_t count;
} NearbyWalkers;

static NearbyWalkers routed_walkers_by(const PawlSim *sim, PawlVec3 centre, PawlVec3 size,
                                       float reach)
{
    NearbyWalkers nearby = {.count = 0};
    PawlCollider found[PAWL_COUNT(nearby.walkers)];
    uint32_t count =
        pawl_physics_overlap(sim->physics, pawl_shape_box(glms_vec3_adds(size, 2 * reach)), centre,
                             &(PawlFilter){.mask = PAWL_LAYER_ACTOR}, found, PAWL_COUNT(found));
    for (uint32_t i = 0; i < count && i < PAWL_COUNT(found); i++) {
        PawlEntity entity = pawl_entity_of(sim, found[i]);
        const PawlWalker *walker = pawl_get(sim, entity, &pawl_walker_component);
        if (walker && walker->routed) {
            nearby.walkers[nearby.count++] = entity;
        }
    }
    return nearby;
}

/* Whether a route may lead over a top that is no longer there. */
static bool misleads(const PawlSim *sim, const NavObstacle *noted)
{
    if (noted->unsteady) {
        return false;
    }
    float top = noted->at.y + noted->size.y / 2;
    NearbyWalkers near = routed_walkers_by(sim, noted->at, noted->size, STEPPING_ON);
    for (uint32_t i = 0; i < near.count; i++) {
        float feet = pawl_entity_feet(sim, near.walkers[i]).y;
        if (feet >= top - sim->tuning.movement.step_height || noted->ramp != PAWL_RAMP_NONE ||
            noted->compound) {
            return true;
        }
    }
    return false;
}

static bool holds_up(const PawlSim *sim, const NavObstacle *present)
{
    NearbyWalkers near = routed_walkers_by(sim, present->at, present->size, TOUCHING);
    for (uint32_t i = 0; i < near.count; i++) {
        if (glms_vec3_norm(pawl_walker_state(sim, near.walkers[i]).velocity) < HELD_UP_SPEED) {
            return true;
        }
    }
    return false;
}

static bool is_waited_for(const PawlSim *sim, const NavObstacle *noted)
{
    NearbyWalkers near = routed_walkers_by(sim, noted->at, noted->size, WAITING_BY);
    for (uint32_t i = 0; i < near.count; i++) {
        const PawlWalker *walker = pawl_get(sim, near.walkers[i], &pawl_walker_component);
        if (glms_vec3_norm2(walker->wish) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_body(const PawlSim *sim, const NavObstacle *present)
{
    PawlCollider collider = pawl_collider_at(sim->physics, present->id);
    return pawl_collider_body(sim->physics, collider).generation != 0;
}

/* Whether a body has only sunk a little, as the crates of a stack do when a level starts. It then
 * blocks the same ways as before. */
static bool has_only_settled(const PawlSim *sim, const NavObstacle *noted,
                             const NavObstacle *present)
{
    float sunk = noted->at.y - present->at.y;
    return sunk >= 0 && sunk < present->size.y && is_body(sim, present) &&
           ground_distance(on_ground(noted->at), on_ground(present->at)) <= UNMOVED;
}

/* Whether a body has moved so little that its top is as good a floor as before. */
static bool is_nudged(const PawlSim *sim, const NavObstacle *noted, const NavObstacle *present)
{
    return present && is_body(sim, present) && glms_vec3_distance(noted->at, present->at) < NUDGE;
}

/* Whether a change cannot wait for a routine round. `noted` is NULL for an obstacle that has come,
 * and `present` for one that has gone. */
static bool is_urgent(const PawlSim *sim, const NavObstacle *noted, const NavObstacle *present,
                      uint32_t interval)
{
    if (noted && present && has_only_settled(sim, noted, present)) {
        return false;
    }
    if (noted && !is_nudged(sim, noted, present) && misleads(sim, noted)) {
        return true;
    }
    if (sim->world->steps % (interval > PROMPT_SHARE ? interval / PROMPT_SHARE : 1) != 0) {
        return false;
    }
    /* A collider that code has placed or removed, such as a door, is meant to change routes. */
    bool placed = !present || (!present->unsteady && !is_body(sim, present));
    if (sim->world->steps == 0) {
        /* Nobody has moved yet, so nobody is held up. What the game has added counts at once. */
        return placed || !noted;
    }
    return placed || holds_up(sim, present) || (noted && is_waited_for(sim, noted));
}

static uint32_t routine_interval(const PawlSim *sim, uint32_t obstacles)
{
    size_t weight = obstacles + sim->desc.level->brush_count / BRUSHES_PER_OBSTACLE;
    uint32_t interval = WATCH_INTERVAL;
    while (interval < weight) {
        interval *= 2;
    }
    return interval;
}

/* Walks the noted and the present obstacles together, in order of slot. */
typedef struct Comparison {
    const NavObstacle *next_noted, *noted_end, *next_present, *present_end;
    const NavObstacle *noted, *present; /* of the current slot; one of them may be NULL */
    bool changed;
} Comparison;

static bool compare_next(Comparison *pair)
{
    bool more_noted = pair->next_noted < pair->noted_end;
    bool more_present = pair->next_present < pair->present_end;
    bool was = more_noted && (!more_present || pair->next_noted->id <= pair->next_present->id);
    bool is = more_present && (!more_noted || pair->next_present->id <= pair->next_noted->id);
    pair->noted = was ? pair->next_noted++ : NULL;
    pair->present = is ? pair->next_present++ : NULL;
    pair->changed = !(was && is && is_unchanged(pair->noted, pair->present));
    return was || is;
}

/* A round ends at each multiple of the interval, and takes one batch of changes in each watch, the
 * last batch first. So it starts only as early as their number requires. */
static bool is_in_batch(const PawlSim *sim, uint32_t change, uint32_t interval)
{
    uint32_t steps = sim->world->steps;
    uint32_t steps_left = steps > 0 && steps % interval == 0 ? 0 : interval - steps % interval;
    return change / BATCH == steps_left / WATCH_INTERVAL;
}

/* Replaces the noted obstacles whose changes are due, or with `all`, every one that has changed.
 * Returns how many changes are left, or 0 if it noted none. */
static uint32_t note_changes(PawlSim *sim, Obstacles *obstacles, uint32_t present_count, bool all)
{
    PawlTable *table = obstacles->noted;
    const NavObstacle *rows = table->rows;
    Comparison pair = {.next_noted = rows,
                       .noted_end = rows + table->count,
                       .next_present = obstacles->present,
                       .present_end = obstacles->present + present_count};
    uint32_t interval = routine_interval(sim, present_count);
    uint32_t changes = 0;
    uint32_t taken = 0;
    uint32_t count = 0;
    while (compare_next(&pair) && count < sim->entities->capacity) {
        bool put_off =
            taken >= MOST_URGENT_BODIES && pair.noted && pair.present && is_body(sim, pair.present);
        bool due =
            pair.changed && (all || is_in_batch(sim, changes, interval) ||
                             (!put_off && is_urgent(sim, pair.noted, pair.present, interval)));
        const NavObstacle *kept = due ? pair.present : pair.noted;
        if (kept) {
            obstacles->merged[count++] = *kept;
        }
        changes += pair.changed;
        taken += due;
    }
    if (taken == 0) {
        return 0;
    }
    memcpy(table->rows, obstacles->merged, count * sizeof *obstacles->merged);
    table->count = count;
    return changes - taken;
}

void pawl_obstacles_watch(PawlSim *sim, Obstacles *obstacles)
{
    if (sim->world->steps % WATCH_INTERVAL != 0) {
        return;
    }
    uint32_t count = observe_all(sim, obstacles->present);
    uint32_t left = note_changes(sim, obstacles, count, false);
    /* Fields are about to be repaired anyway, so a few more changes cost little. */
    if (left > 0 && left <= BATCH) {
        note_changes(sim, obstacles, count, true);
    }
}
