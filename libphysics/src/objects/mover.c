/* Moving and turning a collider, and who rides it. */
#include "objects.h"

PawlPlacement pawl_collider_placement(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = any_collider(physics, collider);
    if (!row) {
        return (PawlPlacement){0};
    }
    return (PawlPlacement){row->centre, is_compound(row->kind) ? yaw_row(physics, row)->yaw : 0};
}

PawlPlacement pawl_placement_at(const PawlPhysics *physics, PawlCollider collider, PawlVec3 centre)
{
    return (PawlPlacement){centre, pawl_collider_placement(physics, collider).yaw};
}

ColliderRow *pawl_plan_move(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement,
                            Move *move)
{
    ColliderRow *row = moving_collider(physics, mover);
    if (!row || !vec_is_within(vec_from(placement.centre), MAX_DISTANCE) ||
        (is_compound(row->kind) ? !isfinite(placement.yaw) : placement.yaw != 0)) {
        return NULL;
    }
    *move = (Move){vec_from(placement.centre) - vec_from(row->centre)};
    if (is_compound(row->kind)) {
        move->yaw = pawl_wrap_angle(pawl_wrap_angle(placement.yaw) - yaw_row(physics, row)->yaw);
    }
    return row;
}

Box pawl_move_box(const PawlPhysics *physics, const ColliderRow *row, Move move)
{
    PawlVec3 half = move.yaw == 0 ? row->half_extents
                                  : physics->compounds->items[row->content].turning_half_extents;
    return box_swept(box_around(vec_from(row->centre), vec_from(half)), move.shift);
}

static void turn_to(const PawlPhysics *physics, ColliderRow *row, float yaw, Move move)
{
    if (move.yaw != 0) {
        YawRow *state = yaw_row(physics, row);
        *state = (YawRow){pawl_wrap_angle(yaw), pawl_wrap_angle(state->turn + move.yaw)};
        row->half_extents = physics->compounds->items[row->content].turning_half_extents;
    }
}

bool pawl_mover_move(PawlPhysics *physics, PawlCollider mover, PawlPlacement placement)
{
    PAWL_STANDARD_FLOATS;
    Move move;
    ColliderRow *row = pawl_plan_move(physics, mover, placement, &move);
    if (!row || row->driver != DRIVER_CODE) {
        return false;
    }
    turn_to(physics, row, placement.yaw, move);
    displace(row, vec_from(placement.centre));
    pawl_broadphase_update(physics->broadphase, mover.index);
    return true;
}

bool pawl_collider_move(PawlPhysics *physics, PawlCollider collider, PawlVec3 centre)
{
    return pawl_mover_move(physics, collider, pawl_placement_at(physics, collider, centre));
}

bool pawl_mover_teleport(PawlPhysics *physics, PawlCollider mover, PawlPlacement placement)
{
    PAWL_STANDARD_FLOATS;
    Move move;
    ColliderRow *row = pawl_plan_move(physics, mover, placement, &move);
    if (row) {
        turn_to(physics, row, placement.yaw, move);
    }
    return row && pawl_collider_teleport(physics, mover, placement.centre);
}

float pawl_collider_turn(const PawlPhysics *physics, PawlCollider collider)
{
    /* The loop is bounded, because two that have swapped places can each name the other as
     * ground. */
    for (uint32_t links = 0; physics->compounds && links < physics->tables.colliders->count;
         links++) {
        const ColliderRow *row = moving_collider(physics, collider);
        if (!row || row->driver == DRIVER_CODE) {
            return row ? collider_move(physics, row).yaw : 0;
        }
        collider = pawl_collider_ground(physics, collider);
    }
    return 0;
}

PawlVec3 pawl_collider_displacement(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = moving_collider(physics, collider);
    return row ? row->displacement : pawl_vec3(0, 0, 0);
}

void pawl_physics_clear_displacements(PawlPhysics *physics)
{
    ColliderRow *rows = physics->tables.colliders->rows;
    for (uint32_t slot = 0, count = physics->tables.colliders->count; slot < count; slot++) {
        rows[slot].displacement = pawl_vec3(0, 0, 0);
        rows[slot].followed = false;
    }
    const PawlTable *yaws = physics->tables.yaws;
    for (uint32_t slot = 0; yaws && slot < yaws->count; slot++) {
        ((YawRow *)yaws->rows)[slot].turn = 0;
    }
}

PawlCollider pawl_collider_ground(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = moving_collider(physics, collider);
    if (!row || row->driver == DRIVER_CODE) {
        return (PawlCollider){0};
    }
    return row->driver == DRIVER_BODY ? body_in(physics, row->driver_slot)->ground
                                      : character_in(physics, row->driver_slot)->ground;
}

bool pawl_collider_rides(const PawlPhysics *physics, PawlCollider rider, PawlCollider mover)
{
    /* The loop is bounded, because two that have swapped places can each name the other as
     * ground. */
    for (uint32_t links = 0; links < physics->tables.colliders->count; links++) {
        rider = pawl_collider_ground(physics, rider);
        if (pawl_collider_is_null(rider)) {
            return false;
        }
        if (pawl_collider_equal(rider, mover)) {
            return pawl_collider_exists(physics, mover);
        }
    }
    return false;
}
