#include "dynamics/dynamics.h"
#include "objects.h"

static BodyRow *live_body(const PawlPhysics *physics, PawlBody body)
{
    return pawl_table_get(physics->tables.bodies, (PawlHandle){body.index, body.generation});
}

PawlBodyDesc pawl_body_desc(PawlShape shape, PawlVec3 centre)
{
    return (PawlBodyDesc){.collider = {shape, centre}, .mass = 1, .friction = 0.6f, .gravity = 22};
}

static const char *body_fault(const PawlBodyDesc *desc)
{
    if (!(desc->mass <= 0 || (desc->mass >= MIN_MASS && desc->mass <= MAX_MASS))) {
        return "its mass must be from 0.000001 to 1,000,000,000 kg, or 0";
    }
    if (!(desc->friction >= 0 && desc->friction <= MAX_FRICTION)) {
        return "its friction must be from 0 to 1,000";
    }
    if (!(desc->restitution >= 0 && desc->restitution <= 1)) {
        return "its restitution must be from 0 to 1";
    }
    if (!(fabsf(desc->gravity) <= MAX_SPEED) ||
        !vec_is_within(vec_from(desc->velocity), MAX_SPEED)) {
        return "its gravity and velocity must be within 10,000";
    }
    return NULL;
}

PawlBody pawl_body_add(PawlPhysics *physics, const PawlBodyDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    const char *fault = body_fault(desc);
    if (fault) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "body: %s", fault);
        return (PawlBody){0};
    }
    PawlHandle added = pawl_physics_add(physics, &desc->collider, DRIVER_BODY, error);
    if (added.generation) {
        BodyRow *row = body_in(physics, added.index);
        row->mass = pawl_max(desc->mass, 0);
        row->velocity = row->mass > 0 ? desc->velocity : pawl_vec3(0, 0, 0);
        row->friction = desc->friction;
        row->restitution = desc->restitution;
        row->gravity = desc->gravity;
        row->never_sleeps = desc->never_sleeps;
        pawl_announce_owner(physics, handle_of(physics, ID_MOVING | row->collider_slot),
                            (PawlHandle){0});
    }
    return (PawlBody){added.index, added.generation};
}

PawlCollider pawl_body_collider(const PawlPhysics *physics, PawlBody body)
{
    const BodyRow *row = live_body(physics, body);
    return row ? handle_of(physics, ID_MOVING | row->collider_slot) : (PawlCollider){0};
}

PawlBody pawl_collider_body(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = moving_collider(physics, collider);
    if (!row || row->driver != DRIVER_BODY) {
        return (PawlBody){0};
    }
    return (PawlBody){row->driver_slot, body_in(physics, row->driver_slot)->generation};
}

bool pawl_body_remove(PawlPhysics *physics, PawlBody body)
{
    return pawl_collider_remove(physics, pawl_body_collider(physics, body));
}

PawlBodyState pawl_body_state(const PawlPhysics *physics, PawlBody body)
{
    const BodyRow *row = live_body(physics, body);
    if (!row) {
        return (PawlBodyState){0};
    }
    return (PawlBodyState){
        .collider = pawl_body_collider(physics, body),
        .centre = collider_in(physics, row->collider_slot)->centre,
        .velocity = row->velocity,
        .ground = row->ground,
        .mass = row->mass,
        .asleep = row->asleep,
    };
}

/* Also wakes what rests on it, which would be left in the air if it moved away slowly. */
static void set_moving(PawlPhysics *physics, BodyRow *row, Vec velocity)
{
    if (row->asleep) {
        pawl_wake_around(physics, row->collider_slot);
    }
    body_set_moving(row, velocity);
}

bool pawl_body_set_velocity(PawlPhysics *physics, PawlBody body, PawlVec3 velocity)
{
    PAWL_STANDARD_FLOATS;
    BodyRow *row = live_body(physics, body);
    if (!row || !vec_is_within(vec_from(velocity), FAR)) {
        return false;
    }
    if (row->mass > 0) {
        set_moving(physics, row, vec_from(velocity));
    }
    return true;
}

bool pawl_body_apply_impulse(PawlPhysics *physics, PawlBody body, PawlVec3 impulse)
{
    PAWL_STANDARD_FLOATS;
    BodyRow *row = live_body(physics, body);
    if (!row || !vec_is_within(vec_from(impulse), FAR)) {
        return false;
    }
    if (row->mass > 0) {
        set_moving(physics, row, vec_from(row->velocity) + vec_from(impulse) / row->mass);
    }
    return true;
}
