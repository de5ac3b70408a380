#include "collision/target.h"
#include "dynamics/dynamics.h"
#include "objects.h"

static PawlTable *drivers_table(const PawlPhysics *physics, Driver driver)
{
    if (driver == DRIVER_CODE) {
        return NULL;
    }
    return driver == DRIVER_BODY ? physics->tables.bodies : physics->tables.characters;
}

static PawlHandle refuse_full(const PawlTable *table, PawlError *error)
{
    pawl_fail(error, PAWL_CAUSE_MEMORY, NULL, "no room for another %s: the world was made for %u",
              table->name, table->capacity);
    return (PawlHandle){0};
}

PawlColliderDesc pawl_collider_convex(const PawlConvex *convex)
{
    return (PawlColliderDesc){
        .shape = {PAWL_SHAPE_CONVEX, convex->half_extents},
        .centre = convex->centre,
        .planes = convex->planes,
        .plane_count = convex->plane_count,
    };
}

void pawl_announce_owner(const PawlPhysics *physics, PawlCollider collider, PawlHandle previous)
{
    if (physics->on_owner && !pawl_collider_is_null(collider)) {
        physics->on_owner(physics->user, collider, previous);
    }
}

/* What keeps a collider that is right in itself out of this world, or NULL. */
static const char *placing_fault(const PawlPhysics *physics, const ColliderRow *row, Driver driver)
{
    if (driver != DRIVER_CODE && !is_rounded_box(row->kind)) {
        return pawl_shape_is_wedge(row->kind) ? "it cannot be a wedge"
                                              : "it must be a box, sphere or capsule";
    }
    if (has_triangles(row->kind)) {
        return "only a static can be a heightfield or a mesh";
    }
    if (!is_compound(row->kind)) {
        return has_hulls(row->kind) ? "only a static can be convex; make it a compound" : NULL;
    }
    const PawlCompounds *compounds = physics->compounds;
    uint64_t parts = pawl_count_placed_parts(physics->tables.colliders, compounds) +
                     compounds->items[row->content].hull_count;
    return parts > compounds->max_placed_parts
               ? "the colliders that share compounds would repeat more than 4,096 parts"
               : NULL;
}

static void start_yaw(PawlPhysics *physics, uint32_t slot, float yaw)
{
    while (physics->tables.yaws->count <= slot) {
        pawl_table_push(physics->tables.yaws);
    }
    *yaw_row(physics, collider_in(physics, slot)) = (YawRow){.yaw = pawl_wrap_angle(yaw)};
}

PawlHandle pawl_physics_add(PawlPhysics *physics, const PawlColliderDesc *desc, Driver driver,
                            PawlError *error)
{
    PawlTable *colliders = physics->tables.colliders;
    PawlTable *drivers = drivers_table(physics, driver);
    ColliderRow filled = {0};
    const char *fault = pawl_collider_row_fill(&filled, desc, physics->compounds);
    fault = fault ? fault : placing_fault(physics, &filled, driver);
    if (fault) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s: %s", (drivers ? drivers : colliders)->name,
                  fault);
        return (PawlHandle){0};
    }
    PawlHandle collider = pawl_table_acquire(colliders);
    if (!collider.generation) {
        return refuse_full(colliders, error);
    }
    PawlHandle added = drivers ? pawl_table_acquire(drivers) : collider;
    if (!added.generation) {
        pawl_table_release(colliders, collider);
        return refuse_full(drivers, error);
    }
    if (driver == DRIVER_CHARACTER) {
        character_in(physics, added.index)->collider_slot = collider.index;
        filled.followed = true;
    } else if (driver == DRIVER_BODY) {
        body_in(physics, added.index)->collider_slot = collider.index;
    } else if (is_compound(filled.kind)) {
        start_yaw(physics, collider.index, desc->yaw);
    }
    filled.generation = collider.generation;
    filled.driver = (uint8_t)driver;
    filled.driver_slot = drivers ? added.index : filled.content;
    *collider_in(physics, collider.index) = filled;
    pawl_broadphase_update(physics->broadphase, collider.index);
    if (driver == DRIVER_CODE) {
        pawl_wake_around(physics, collider.index);
    }
    return added;
}

PawlCollider pawl_collider_add(PawlPhysics *physics, const PawlColliderDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlHandle added = pawl_physics_add(physics, desc, DRIVER_CODE, error);
    PawlCollider collider = {added.index, added.generation};
    pawl_announce_owner(physics, collider, (PawlHandle){0});
    return collider;
}

bool pawl_collider_remove(PawlPhysics *physics, PawlCollider collider)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *row = moving_collider(physics, collider);
    if (!row) {
        return false;
    }
    pawl_wake_around(physics, collider.index);
    PawlTable *drivers = drivers_table(physics, row->driver);
    if (drivers) {
        pawl_table_release(drivers, pawl_table_handle(drivers, row->driver_slot));
    } else if (is_compound(row->kind)) {
        *yaw_row(physics, row) = (YawRow){0};
    }
    pawl_table_release(physics->tables.colliders,
                       (PawlHandle){collider.index, collider.generation});
    pawl_broadphase_update(physics->broadphase, collider.index);
    return true;
}

bool pawl_collider_exists(const PawlPhysics *physics, PawlCollider collider)
{
    return any_collider(physics, collider) != NULL;
}

bool pawl_collider_get(const PawlPhysics *physics, PawlCollider collider, PawlColliderDesc *out)
{
    const ColliderRow *row = any_collider(physics, collider);
    *out = (PawlColliderDesc){0};
    if (row) {
        *out = (PawlColliderDesc){
            .shape = {row->kind, row->half_extents},
            .centre = row->centre,
            .role = row->role,
            .layer = row->layer,
            .mask = row->mask,
            .owner = row->owner,
            .surface_velocity = row->surface_velocity,
        };
    }
    if (row && is_compound(row->kind)) {
        out->compound = row->content;
        out->yaw = yaw_row(physics, row)->yaw;
    } else if (row && has_triangles(row->kind)) {
        const Surface *surface = surface_of(physics->statics, row);
        out->heightfield = is_heightfield(surface) ? &surface->field : NULL;
        out->mesh = is_heightfield(surface) ? NULL : &surface->mesh;
    } else if (row && has_hulls(row->kind)) {
        const Hull *hull = &physics->statics->hulls[row->content];
        out->planes = hull->given_planes;
        out->plane_count = hull->given_count;
        out->is_clip = hull->is_clip;
    }
    return row != NULL;
}

PawlVec3 pawl_collider_centre(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = any_collider(physics, collider);
    return row ? row->centre : pawl_vec3(0, 0, 0);
}

PawlBounds pawl_collider_bounds(const PawlPhysics *physics, PawlCollider collider)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *row = any_collider(physics, collider);
    Box box = row ? pawl_tight_box(physics, row) : (Box){0};
    return (PawlBounds){vec_to(box.low), vec_to(box.high)};
}

PawlHandle pawl_collider_owner(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = any_collider(physics, collider);
    return row ? row->owner : (PawlHandle){0};
}

/* Changes its role and layers, and wakes the bodies that it blocks before and after. */
static void change_presence(PawlPhysics *physics, uint32_t slot, PawlRole role, uint32_t layer,
                            uint32_t mask)
{
    ColliderRow *row = collider_in(physics, slot);
    if (row->role == role && row->layer == layer && row->mask == mask) {
        return;
    }
    pawl_wake_around(physics, slot);
    row->role = (uint8_t)role;
    row->layer = layer;
    row->mask = mask;
    pawl_broadphase_update(physics->broadphase, slot);
    pawl_wake_around(physics, slot);
}

bool pawl_collider_set_layers(PawlPhysics *physics, PawlCollider collider, uint32_t layer,
                              uint32_t mask)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *row = moving_collider(physics, collider);
    if (row) {
        change_presence(physics, collider.index, row->role, layer, mask);
    }
    return row != NULL;
}

bool pawl_collider_set_role(PawlPhysics *physics, PawlCollider collider, PawlRole role)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *row = moving_collider(physics, collider);
    if (!row || (unsigned)role > PAWL_ROLE_GHOST) {
        return false;
    }
    change_presence(physics, collider.index, role, row->layer, row->mask);
    return true;
}

bool pawl_collider_set_owner(PawlPhysics *physics, PawlCollider collider, PawlHandle owner)
{
    ColliderRow *row = moving_collider(physics, collider);
    if (row) {
        PawlHandle previous = row->owner;
        row->owner = owner;
        pawl_announce_owner(physics, collider, previous);
    }
    return row != NULL;
}

bool pawl_collider_set_surface_velocity(PawlPhysics *physics, PawlCollider collider,
                                        PawlVec3 velocity)
{
    PAWL_STANDARD_FLOATS;
    ColliderRow *row = moving_collider(physics, collider);
    if (!row || !vec_is_within(vec_from(velocity), MAX_SPEED)) {
        return false;
    }
    if (any_axis(vec_from(velocity) != vec_from(row->surface_velocity))) {
        row->surface_velocity = velocity;
        pawl_wake_around(physics, collider.index);
    }
    return true;
}

bool pawl_collider_teleport(PawlPhysics *physics, PawlCollider collider, PawlVec3 centre)
{
    PAWL_STANDARD_FLOATS;
    ColliderRow *row = moving_collider(physics, collider);
    if (!row || !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return false;
    }
    pawl_wake_around(physics, collider.index);
    row->centre = centre;
    row->displacement = pawl_vec3(0, 0, 0);
    if (row->driver == DRIVER_CHARACTER) {
        CharacterRow *character = character_in(physics, row->driver_slot);
        *character = (CharacterRow){character->generation, character->collider_slot};
        row->followed = true;
    } else if (row->driver == DRIVER_BODY) {
        BodyRow *body = body_in(physics, row->driver_slot);
        body->velocity = body->carried = pawl_vec3(0, 0, 0);
        body->ground = (PawlCollider){0};
    } else if (is_compound(row->kind)) {
        yaw_row(physics, row)->turn = 0;
    }
    pawl_broadphase_update(physics->broadphase, collider.index);
    pawl_wake_around(physics, collider.index);
    return true;
}

uint32_t pawl_collider_slots(const PawlPhysics *physics)
{
    return physics->tables.colliders->count;
}

PawlCollider pawl_collider_at(const PawlPhysics *physics, uint32_t slot)
{
    PawlHandle handle = pawl_table_handle(physics->tables.colliders, slot);
    return (PawlCollider){handle.index, handle.generation};
}
