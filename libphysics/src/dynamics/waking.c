/* Waking sleepers, by a flood fill through the bodies that touch. */
#include "dynamics.h"

bool pawl_any_asleep(const PawlPhysics *physics)
{
    for (uint32_t slot = 0; slot < physics->tables.bodies->count; slot++) {
        if (body_in(physics, slot)->asleep) {
            return true;
        }
    }
    return false;
}

/* Wakes the sleepers that `toucher` meets within `box`, and pushes them on the `waking` stack,
 * which holds `count`. Returns its new height. */
static uint32_t wake_touched(PawlPhysics *physics, const ColliderRow *toucher, Box box,
                             uint32_t count)
{
    if (toucher->role != PAWL_ROLE_SOLID) {
        return count;
    }
    box = box_grown(box, CONTACT_MARGIN);
    const uint32_t *end = gather_moving(physics, box);
    for (const uint32_t *id = physics->ids; id < end; id++) {
        const ColliderRow *row = collider_with(physics, *id);
        if (row->driver != DRIVER_BODY || !layers_interact(row, toucher) ||
            !box_touches(box, collider_box(row))) {
            continue;
        }
        BodyRow *body = body_in(physics, row->driver_slot);
        if (body->asleep) {
            body->asleep = false;
            /* Not 0, which would mark it as moving and make it wake others. */
            body->still_time = 1e-9f;
            physics->dynamics->waking[count++] = slot_of(*id);
        }
    }
    return count;
}

void pawl_wake_within(PawlPhysics *physics, uint32_t slot, Box box)
{
    uint32_t count = wake_touched(physics, collider_in(physics, slot), box, 0);
    while (count > 0) {
        const ColliderRow *woken = collider_in(physics, physics->dynamics->waking[--count]);
        count = wake_touched(physics, woken, collider_box(woken), count);
    }
}

void pawl_wake_around(PawlPhysics *physics, uint32_t slot)
{
    const ColliderRow *row = collider_in(physics, slot);
    if (row->driver == DRIVER_BODY) {
        BodyRow *body = body_in(physics, row->driver_slot);
        body_set_moving(body, vec_from(body->velocity));
    }
    if (pawl_any_asleep(physics)) {
        pawl_wake_within(physics, slot, collider_path_box(row));
    }
}
