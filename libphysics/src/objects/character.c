#include "collision/contact_pairs.h"
#include "collision/sweeper.h"
#include "dynamics/dynamics.h"
#include "objects.h"

static const float PUSH_REACH = 0.01f;

PawlCharacter pawl_character_add(PawlPhysics *physics, const PawlCharacterDesc *desc,
                                 PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlShape shape = desc->shape;
    if (is_box(shape.kind) && vec_is_zero(vec_from(shape.half_extents))) {
        shape = pawl_shape_box(pawl_vec3(0.7f, 1.8f, 0.7f));
    }
    const PawlColliderDesc collider = {
        .shape = shape,
        .centre = vec_to(vec_from(desc->feet) + VEC_UP * shape_half_extents(shape)[Y]),
        .layer = desc->layer,
        .mask = desc->mask,
        .owner = desc->owner,
    };
    PawlHandle added = pawl_physics_add(physics, &collider, DRIVER_CHARACTER, error);
    PawlCharacter character = {added.index, added.generation};
    pawl_announce_owner(physics, pawl_character_collider(physics, character), (PawlHandle){0});
    return character;
}

PawlCharacter pawl_collider_character(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = moving_collider(physics, collider);
    if (!row || row->driver != DRIVER_CHARACTER) {
        return (PawlCharacter){0};
    }
    return (PawlCharacter){row->driver_slot, character_in(physics, row->driver_slot)->generation};
}

PawlCollider pawl_character_collider(const PawlPhysics *physics, PawlCharacter character)
{
    const CharacterRow *row = live_character(physics, character);
    return row ? handle_of(physics, ID_MOVING | row->collider_slot) : (PawlCollider){0};
}

bool pawl_character_remove(PawlPhysics *physics, PawlCharacter character)
{
    return pawl_collider_remove(physics, pawl_character_collider(physics, character));
}

PawlCharacterState pawl_character_state(const PawlPhysics *physics, PawlCharacter character)
{
    PAWL_STANDARD_FLOATS;
    const CharacterRow *row = live_character(physics, character);
    if (!row) {
        return (PawlCharacterState){0};
    }
    const ColliderRow *collider = collider_in(physics, row->collider_slot);
    PawlVec3 centre = collider->centre;
    return (PawlCharacterState){
        .collider = collider_handle(collider, row->collider_slot),
        .feet = pawl_vec3(centre.x, centre.y - collider->half_extents.y, centre.z),
        .velocity = row->velocity,
        .grounded = !pawl_collider_is_null(row->ground),
        .ground = row->ground,
        .ground_normal = row->ground_normal,
        .wall_normal = row->wall_normal,
        .stepped_up = row->stepped_up,
        .landing_speed = row->landing_speed,
        .jumped = row->jumped,
        .hit_ceiling = row->hit_ceiling,
        .crushed = row->crushed,
        .carried = pawl_vec3(row->carried.x, 0, row->carried.z),
    };
}

bool pawl_character_set_velocity(PawlPhysics *physics, PawlCharacter character, PawlVec3 velocity)
{
    PAWL_STANDARD_FLOATS;
    CharacterRow *row = live_character(physics, character);
    if (!row || !vec_is_within(vec_from(velocity), MAX_SPEED)) {
        return false;
    }
    row->velocity = velocity;
    if (velocity.y > 0) {
        float lift = pawl_collider_is_null(row->ground) ? 0 : pawl_max(row->carried.y, 0);
        row->velocity.y = pawl_min(velocity.y + lift, MAX_SPEED);
        row->ground = (PawlCollider){0};
        row->ground_normal = pawl_vec3(0, 0, 0);
        row->coyote_left = 0;
    }
    return true;
}

bool pawl_character_teleport(PawlPhysics *physics, PawlCharacter character, PawlVec3 feet)
{
    PAWL_STANDARD_FLOATS;
    PawlCollider handle = pawl_character_collider(physics, character);
    const ColliderRow *collider = moving_collider(physics, handle);
    return collider &&
           pawl_collider_teleport(physics, handle,
                                  pawl_vec3(feet.x, feet.y + collider->half_extents.y, feet.z));
}

/* Whether `resized` would be inside anything that `collider` is clear of, or deeper inside. */
static bool lacks_room(const PawlPhysics *physics, const ColliderRow *collider,
                       const ColliderRow *resized)
{
    const uint32_t *end = gather_solids(physics, box_padded(collider_box(resized)), collider->mask);
    for (const uint32_t *id = physics->ids; id < end; id++) {
        const ColliderRow *other = collider_with(physics, *id);
        if (other != collider && other->role == PAWL_ROLE_SOLID &&
            layers_interact(other, collider) &&
            collider_separation(physics, resized, other).distance <
                pawl_min(collider_separation(physics, collider, other).distance - 0.5f * GAP, 0)) {
            return true;
        }
    }
    return false;
}

bool pawl_character_resize(PawlPhysics *physics, PawlCharacter character, PawlShape shape)
{
    PAWL_STANDARD_FLOATS;
    const CharacterRow *row = live_character(physics, character);
    if (!row || pawl_shape_fault(shape) || !is_rounded_box(shape.kind)) {
        return false;
    }
    ColliderRow *collider = collider_in(physics, row->collider_slot);
    Vec before = vec_from(collider->half_extents);
    Vec half = shape_half_extents(shape);
    ColliderRow resized = *collider;
    resized.kind = (uint8_t)shape.kind;
    resized.half_extents = vec_to(half);
    resized.centre.y =
        pawl_clamp(resized.centre.y + (half[Y] - before[Y]), -MAX_DISTANCE, MAX_DISTANCE);
    bool shrinks = all_axes(half <= before) &&
                   (pawl_shape_is_round(shape.kind) || !pawl_shape_is_round(collider->kind));
    if (!shrinks && lacks_room(physics, collider, &resized)) {
        return false;
    }
    *collider = resized;
    pawl_broadphase_update(physics->broadphase, row->collider_slot);
    return true;
}

bool pawl_character_push(PawlPhysics *physics, PawlCharacter character, PawlVec3 velocity)
{
    PAWL_STANDARD_FLOATS;
    const CharacterRow *row = live_character(physics, character);
    Vec walking = vec_flat(vec_from(velocity));
    if (!row || !vec_is_within(walking, MAX_SPEED)) {
        return false;
    }
    const ColliderRow *self = collider_in(physics, row->collider_slot);
    if (physics->tables.bodies->count == 0 || vec_is_zero(walking)) {
        return true;
    }
    Box near = box_padded(box_grown(collider_box(self), PUSH_REACH));
    const uint32_t *end =
        broadphase_gather(physics->broadphase, TREE_SOLIDS, near, self->mask, physics->ids);
    for (const uint32_t *id = physics->ids; id < end; id++) {
        const ColliderRow *other = collider_with(physics, *id);
        if (other->driver != DRIVER_BODY || other->role != PAWL_ROLE_SOLID ||
            !layers_interact(self, other) ||
            pawl_collider_equal(row->ground, handle_of(physics, *id))) {
            continue;
        }
        Separation gap = collider_separation(physics, self, other);
        BodyRow *body = body_in(physics, other->driver_slot);
        if (gap.distance > PUSH_REACH || fabsf(gap.normal[Y]) > 0.7f || body->mass == 0) {
            continue;
        }
        Vec away = -vec_direction(vec_flat(gap.normal));
        float approach = vec_dot(walking, away);
        float lacking =
            approach - vec_dot(vec_from(body->velocity) - vec_from(body->carried), away);
        if (approach > 0 && lacking > 0) {
            body_set_moving(body, vec_from(body->velocity) + away * lacking);
            pawl_record_impact(physics, &(Impact){.body_id = *id,
                                                  .other_id = moving_id(physics, self),
                                                  .normal = -gap.normal,
                                                  .speed = lacking});
        }
    }
    return true;
}
