/* The inside of a world, and access to its rows. An `id` names any collider (see
 * broadphase/tree.h); a `slot` is a row's index in its table. */
#ifndef PAWL_PHYSICS_WORLD_INTERNAL_H
#define PAWL_PHYSICS_WORLD_INTERNAL_H

#include "broadphase/broadphase.h"
#include "broadphase/statics.h"

struct PawlPhysics {
    const PawlStatics *statics;
    const PawlCompounds *compounds; /* NULL if there are none */
    PawlState *state;
    Tables tables;
    const char *owner_table;
    uint32_t first_visitors;
    void (*on_owner)(void *user, PawlCollider collider, PawlHandle previous_owner);
    void *user;

    /* Caches and scratch space, behind pointers because queries on a const world use them. */
    Broadphase *broadphase;
    uint32_t *ids;       /* room for every collider, and for the statics twice */
    uint32_t *outer_ids; /* room for every collider, for a list that must outlast other searches */
    struct Obstacle *obstacles;
    struct MetTriangle *met_triangles; /* NULL unless some static has triangles */
    struct Dynamics *dynamics;

    OverlapRow *old_overlaps;
    PawlOverlapEvent *overlap_events;
    size_t overlap_event_count;
    PawlContactEvent *contact_events;

    PawlStatics *own_statics;
    PawlState *own_state;
    PawlArena arena;
};

HOT ColliderRow *collider_in(const PawlPhysics *physics, uint32_t slot)
{
    return (ColliderRow *)physics->tables.colliders->rows + slot;
}

HOT CharacterRow *character_in(const PawlPhysics *physics, uint32_t slot)
{
    return (CharacterRow *)physics->tables.characters->rows + slot;
}

HOT BodyRow *body_in(const PawlPhysics *physics, uint32_t slot)
{
    return (BodyRow *)physics->tables.bodies->rows + slot;
}

HOT uint32_t slot_of(uint32_t id)
{
    return id & ~ID_MOVING;
}

HOT uint32_t moving_id(const PawlPhysics *physics, const ColliderRow *row)
{
    return ID_MOVING | (uint32_t)(row - collider_in(physics, 0));
}

HOT const ColliderRow *collider_with(const PawlPhysics *physics, uint32_t id)
{
    return (id & ID_MOVING) ? collider_in(physics, slot_of(id)) : &physics->statics->colliders[id];
}

HOT PawlCollider handle_of(const PawlPhysics *physics, uint32_t id)
{
    return (id & ID_MOVING) ? collider_handle(collider_in(physics, slot_of(id)), slot_of(id))
                            : (PawlCollider){id, PAWL_STATIC_GENERATION};
}

/* NULL for a null, stale or static handle. */
HOT ColliderRow *moving_collider(const PawlPhysics *physics, PawlCollider collider)
{
    return pawl_table_get(physics->tables.colliders,
                          (PawlHandle){collider.index, collider.generation});
}

HOT CharacterRow *live_character(const PawlPhysics *physics, PawlCharacter character)
{
    return pawl_table_get(physics->tables.characters,
                          (PawlHandle){character.index, character.generation});
}

/* ID_NONE for a null or stale handle. */
HOT uint32_t id_of(const PawlPhysics *physics, PawlCollider collider)
{
    if (pawl_collider_is_static(collider)) {
        return collider.index < physics->statics->count ? collider.index : ID_NONE;
    }
    return moving_collider(physics, collider) ? ID_MOVING | collider.index : ID_NONE;
}

HOT const ColliderRow *any_collider(const PawlPhysics *physics, PawlCollider collider)
{
    uint32_t id = id_of(physics, collider);
    return id == ID_NONE ? NULL : collider_with(physics, id);
}

/* Fills `physics->ids` with the statics, solids and ghosts that may touch `box`, in no order, and
 * returns the end. */
HOT uint32_t *gather_solids(const PawlPhysics *physics, Box box, uint32_t mask)
{
    uint32_t *end = pawl_statics_gather(physics->statics, box, mask, physics->ids);
    return broadphase_gather(physics->broadphase, TREE_SOLIDS, box, mask, end);
}

/* Fills `physics->ids` with the colliders that are not static and may touch `box`, triggers
 * included. */
HOT uint32_t *gather_moving(const PawlPhysics *physics, Box box)
{
    uint32_t *end =
        broadphase_gather(physics->broadphase, TREE_SOLIDS, box, PAWL_ALL_LAYERS, physics->ids);
    return broadphase_gather(physics->broadphase, TREE_TRIGGERS, box, PAWL_ALL_LAYERS, end);
}

/* For a compound collider only. */
HOT YawRow *yaw_row(const PawlPhysics *physics, const ColliderRow *row)
{
    return (YawRow *)physics->tables.yaws->rows + (row - collider_in(physics, 0));
}

/* Since displacements were cleared. */
HOT Move collider_move(const PawlPhysics *physics, const ColliderRow *row)
{
    return (Move){vec_from(row->displacement),
                  is_compound(row->kind) ? yaw_row(physics, row)->turn : 0};
}

/* How far that move has taken the point of the collider that was at `point`. */
HOT Vec displacement_at(const PawlPhysics *physics, const ColliderRow *row, Vec point)
{
    Move move = collider_move(physics, row);
    return move_at(move, point - vec_from(row->centre) + move.shift);
}

/* How far this collider carries a character that stands on it at `point` in this step. A character
 * passes on the move of what it rides, but not its own walking. */
HOT Vec carry_of(const PawlPhysics *physics, const ColliderRow *ground, Vec point)
{
    /* The loop is bounded, because two that have swapped places can each name the other as
     * ground. */
    for (uint32_t links = 0; links <= physics->tables.characters->count; links++) {
        if (!ground || ground->role != PAWL_ROLE_SOLID) {
            break;
        }
        if (ground->driver != DRIVER_CHARACTER) {
            return displacement_at(physics, ground, point);
        }
        ground = moving_collider(physics, character_in(physics, ground->driver_slot)->ground);
    }
    return VEC_ZERO;
}

/* How far this collider's ground has yet to carry it in this step. Zero unless it is a
 * character. */
HOT Vec pending_carry(const PawlPhysics *physics, const ColliderRow *row)
{
    if (row->driver != DRIVER_CHARACTER || row->followed) {
        return VEC_ZERO;
    }
    return carry_of(physics,
                    moving_collider(physics, character_in(physics, row->driver_slot)->ground),
                    vec_from(row->centre));
}

/* Moves a collider and adds the move to its displacement. The caller updates the broadphase. */
HOT void displace(ColliderRow *row, Vec centre)
{
    Vec limit = vec_all(MAX_DISTANCE);
    centre = vec_within(centre, limit);
    Vec moved = centre - vec_from(row->centre);
    row->displacement = vec_to(vec_within(vec_from(row->displacement) + moved, limit));
    row->centre = vec_to(centre);
}

HOT bool is_step_length(float seconds)
{
    return seconds >= 1e-6f && seconds <= MAX_SECONDS;
}

#endif
