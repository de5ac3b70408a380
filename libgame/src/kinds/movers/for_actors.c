/* Doors and lifts, as the actors that work them see them. */
#include "movers.h"

#include <math.h>

static const float cabin_height = 1.5f; /* a part this far above another is no more than its roof */

static bool describe_door(const PawlSim *sim, PawlEntity self, WorkedDoor *door)
{
    const Mover mover = pawl_mover_of(sim, self);
    const PawlMover *row = mover.row;
    if (!mover.blueprint->worked || row->style != PAWL_MOVER_DOOR ||
        !pawl_mover_is_free(sim, &mover)) {
        return false;
    }
    *door = (WorkedDoor){
        .shut = row->state == PAWL_MOVER_CLOSED || row->state == PAWL_MOVER_CLOSING,
        .open = row->state == PAWL_MOVER_OPEN,
        .pivot = row->origin,
    };
    float turn = pawl_path_pose(&mover, pawl_path_length(&mover)).yaw;
    if (turn != 0) {
        PawlBounds leaf = mover.blueprint->bounds;
        PawlVec3 tip = glms_vec3_maxv(glms_vec3_abs(leaf.min), glms_vec3_abs(leaf.max));
        PawlVec3 middle = pawl_bounds_centre(leaf);
        door->swing = pawl_vec3_flat_length(tip);
        door->side = pawl_vec3_direction(pawl_vec3(middle.z * turn, 0, -middle.x * turn));
    }
    return true;
}

static bool is_over(const PawlBrush *brush, PawlVec3 point)
{
    PawlBounds box = pawl_brush_bounds(brush);
    return box.min.x <= point.x && point.x <= box.max.x && box.min.z <= point.z &&
           point.z <= box.max.z;
}

/* How far below its highest point the floor in its middle is, since it may have rails or a roof. */
static float floor_depth(const PawlEntityDef *def)
{
    if (!def || def->brush_count == 0) {
        return 0;
    }
    PawlBounds whole = pawl_entity_def_bounds(def);
    PawlVec3 middle = pawl_bounds_centre(whole);
    float floor = whole.max.y;
    for (uint32_t i = 0; i < def->brush_count; i++) {
        float top = pawl_brush_bounds(&def->brushes[i]).max.y;
        bool is_floor = top < floor && is_over(&def->brushes[i], middle);
        for (uint32_t k = 0; is_floor && k < def->brush_count; k++) {
            PawlBounds other = pawl_brush_bounds(&def->brushes[k]);
            is_floor = other.max.y <= top || other.min.y >= top + cabin_height ||
                       !is_over(&def->brushes[k], middle);
        }
        floor = is_floor ? top : floor;
    }
    return whole.max.y - floor;
}

static bool describe_deck(const PawlSim *sim, PawlEntity self, LiftDeck *deck)
{
    const Mover mover = pawl_mover_of(sim, self);
    if (!mover.blueprint->worked || mover.row->style != PAWL_MOVER_LIFT) {
        return false;
    }
    PawlBounds box = mover.blueprint->bounds;
    PawlVec3 middle = pawl_bounds_centre(box);
    deck->half = glms_vec3_sub(box.max, middle);
    middle.y = box.max.y - floor_depth(pawl_entity_def(sim, self));
    PawlVec3 now = pawl_path_pose(&mover, mover.row->distance).position;
    for (int end = 0; end < 2; end++) {
        PawlVec3 place = pawl_path_pose(&mover, end ? pawl_path_length(&mover) : 0).position;
        deck->middles[end] = glms_vec3_add(place, middle);
        deck->to_now[end] = glms_vec3_sub(now, place);
    }
    return true;
}

static uint8_t end_of(const void *row)
{
    const PawlMover *mover = row;
    return is_under_way(mover) ? UNDER_WAY : mover->state == PAWL_MOVER_OPEN;
}

static void detain(void *row)
{
    restart_wait(row);
}

const WorksForActors pawl_mover_for_actors = {
    .door = describe_door,
    .deck = describe_deck,
    .is_held = pawl_mover_is_held,
    .end = end_of,
    .detain = detain,
};
