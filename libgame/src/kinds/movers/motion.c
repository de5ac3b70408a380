/* Following a path. In each step a mover works out where it would be, asks physics whether anyone
 * is in the way, and only then moves: so it never passes into a walker. */
#include "movers.h"

#include <pawl/game/actor.h>
#include <pawl/game/logic.h>
#include <pawl/physics/mover.h>
#include <pawl/physics/query.h>

#include <math.h>

enum {
    WALKERS = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR,
    MOST_PUSHED = 64,
    HARM_INTERVAL = PAWL_STEPS_PER_SECOND / 2,
};
static const float tallest_stack = 32; /* of riders, in metres */

static PawlPlacement placement_at(const Mover *mover, float distance)
{
    PawlPose pose = pawl_path_pose(mover, distance);
    return (PawlPlacement){pose.position, pose.yaw == 0 ? 0 : pawl_wrap_angle(pose.yaw)};
}

static void arrive_at_end(PawlSim *sim, const Mover *mover)
{
    PawlMover *row = mover->row;
    row->state = row->state == PAWL_MOVER_OPENING ? PAWL_MOVER_OPEN : PAWL_MOVER_CLOSED;
    row->rest_steps = row->wait_steps;
    if (row->style == PAWL_MOVER_BUTTON && row->state == PAWL_MOVER_OPEN) {
        const MoverControls *controls =
            pawl_get(sim, mover->entity, &pawl_mover_controls_component);
        PawlActivation activation =
            pawl_activation_by(sim, controls ? controls->by : (PawlEntity){0});
        pawl_fire(sim, mover->entity, &activation);
    }
}

void pawl_mover_set_off(PawlSim *sim, const Mover *mover, PawlMoverState state)
{
    mover->row->state = (uint8_t)state;
    mover->row->rest_steps = 0;
    if (pawl_path_length(mover) == 0) {
        arrive_at_end(sim, mover);
    }
}

/* Counts down the rest of one that leaves its end by itself. */
static void rest(PawlSim *sim, const Mover *mover)
{
    PawlMover *row = mover->row;
    bool open = row->state == PAWL_MOVER_OPEN;
    if (row->rest_steps > 0) {
        row->rest_steps--;
    } else {
        pawl_mover_set_off(sim, mover, open ? PAWL_MOVER_CLOSING : PAWL_MOVER_OPENING);
    }
}

static bool leaves_by_itself(const PawlMover *row)
{
    bool open = row->state == PAWL_MOVER_OPEN;
    return only_goes_forward(row) ? !open
                                  : row->style == PAWL_MOVER_PLATFORM || (open && row->wait_steps);
}

typedef struct Stride {
    float distance; /* where it ends */
    bool halts;     /* at `stop`, where it rests */
    uint32_t stop;
} Stride;

/* One step's way along the path, through any stops that it does not rest at. */
static Stride next_stride(const Mover *mover)
{
    const Blueprint *blueprint = mover->blueprint;
    const uint32_t last = blueprint->stop_count - 1;
    bool forward = mover->row->state == PAWL_MOVER_OPENING;
    float left = mover->row->speed * PAWL_STEP_SECONDS;
    Stride stride = {.distance = mover->row->distance};
    for (uint32_t legs = 0; legs <= last && !stride.halts; legs++) {
        uint32_t index = pawl_path_next_stop(mover, stride.distance, forward);
        PawlMoverStop stop = pawl_path_stop(mover, index);
        bool wraps = index == last && blueprint->plan.loops;
        bool halts = stop.stays || stop.wait_steps > 0 || (!wraps && (index == 0 || index == last));
        float gap = fabsf(stop.distance - stride.distance);
        /* The 5% of slack keeps rounding from adding a tiny last step. */
        if (gap > (halts ? left * 1.05f : left)) {
            stride.distance += forward ? left : -left;
            break;
        }
        left -= gap;
        index = wraps ? blueprint->plan.loop_start : index;
        stride = (Stride){pawl_path_stop(mover, index).distance, halts, index};
    }
    return stride;
}

static void halt(PawlSim *sim, const Mover *mover, uint32_t index)
{
    PawlMoverStop stop = pawl_path_stop(mover, index);
    bool at_end = index == 0 || index == mover->blueprint->stop_count - 1;
    if (only_goes_forward(mover->row) ? stop.stays : at_end) {
        arrive_at_end(sim, mover);
    } else {
        mover->row->rest_steps = stop.wait_steps;
    }
}

/* The first walker that the move would leave no room, or `obstacle` if there are too many to ask.
 */
static PawlCollider find_crushed(PawlSim *sim, const Mover *mover, float distance,
                                 PawlCollider obstacle)
{
    PawlPlacement placement = placement_at(mover, distance);
    PawlCollider collider = pawl_entity_collider(sim, mover->entity);
    PawlBounds reach =
        pawl_mover_bounds_between(sim, mover->entity, mover->row->distance, distance);
    reach.max.y += tallest_stack;
    PawlCollider near[MOST_PUSHED];
    uint32_t count = pawl_physics_overlap(
        sim->physics, pawl_shape_box(glms_vec3_adds(glms_vec3_sub(reach.max, reach.min), 1)),
        pawl_bounds_centre(reach), &(PawlFilter){.mask = WALKERS}, near, MOST_PUSHED);
    for (uint32_t i = 0; i < count && i < MOST_PUSHED; i++) {
        if (pawl_mover_would_crush(sim->physics, collider, placement, near[i])) {
            return near[i];
        }
    }
    return count > MOST_PUSHED ? obstacle : (PawlCollider){0};
}

static void harm(PawlSim *sim, const Mover *mover, PawlEntity victim)
{
    MoverControls *controls = pawl_get(sim, mover->entity, &pawl_mover_controls_component);
    float damage = mover->blueprint->plan.damage;
    if (damage > 0 && controls && sim->world->steps >= controls->harmless_until) {
        controls->harmless_until = sim->world->steps + HARM_INTERVAL;
        pawl_damage(sim, victim,
                    &(PawlDamage){.amount = damage,
                                  .source = mover->entity,
                                  .point = pawl_entity_position(sim, victim)});
    }
}

/* False if a walker is in the way, or a crate that it would push has no room left. */
static bool try_move(PawlSim *sim, const Mover *mover, float distance)
{
    PawlPlacement placement = placement_at(mover, distance);
    PawlCollider collider = pawl_entity_collider(sim, mover->entity);
    PawlCollider walker = pawl_mover_find_obstacle(sim->physics, collider, placement, WALKERS);
    if (!pawl_collider_is_null(walker) && mover->blueprint->plan.pushes) {
        walker = find_crushed(sim, mover, distance, walker);
    }
    if (!pawl_collider_is_null(walker)) {
        harm(sim, mover, pawl_entity_of(sim, walker));
        return false;
    }
    if (pawl_mover_would_jam(sim->physics, collider, placement)) {
        return false;
    }
    pawl_mover_move(sim->physics, collider, placement);
    return true;
}

static void step_mover(PawlSim *sim, PawlEntity self, void *row)
{
    PawlMover *state = row;
    state->stalled = false;
    if (!is_under_way(state) && (!leaves_by_itself(state) || pawl_mover_is_held(sim, self))) {
        return;
    }
    const Mover mover = pawl_mover_of(sim, self);
    if (!is_under_way(state)) {
        rest(sim, &mover);
    }
    if (!is_under_way(state)) {
        return;
    }
    if (state->rest_steps > 0) {
        state->rest_steps--;
        return;
    }
    Stride stride = next_stride(&mover);
    if (try_move(sim, &mover, stride.distance)) {
        state->distance = stride.distance;
        if (stride.halts) {
            halt(sim, &mover, stride.stop);
        }
        return;
    }
    state->stalled = true;
    if (mover.blueprint->plan.reverses) {
        pawl_mover_set_off(sim, &mover,
                           state->state == PAWL_MOVER_OPENING ? PAWL_MOVER_CLOSING
                                                              : PAWL_MOVER_OPENING);
    }
}

static bool is_usable_mover(const void *row)
{
    return ((const PawlMover *)row)->style <= PAWL_MOVER_LIFT;
}

static bool is_pressed(const void *row)
{
    const PawlMover *mover = row;
    return mover->style == PAWL_MOVER_BUTTON && mover->state == PAWL_MOVER_OPEN;
}

static void publish_mover(PawlSim *sim, PawlEntity self, void *row)
{
    PawlMover *mover = row;
    bool moving = is_under_way(mover) && mover->rest_steps == 0;
    if (mover->reported_moving != moving) {
        mover->reported_moving = moving;
        pawl_emit_about(sim, moving ? &pawl_started_event : &pawl_stopped_event, self,
                        (PawlEntity){0}, NULL);
    }
}

static bool check_mover(const PawlSim *sim, const void *row)
{
    const PawlMover *mover = row;
    return mover->distance <=
           pawl_max(glms_vec3_norm(mover->travel), sim->content->movers->longest_path);
}

static const PawlField mover_fields[] = {
    PAWL_FIELD_RANGE(PawlMover, origin, PAWL_VEC3, -PAWL_MAX_COORDINATE, PAWL_MAX_COORDINATE),
    PAWL_FIELD_RANGE(PawlMover, travel, PAWL_VEC3, -2 * PAWL_MAX_COORDINATE,
                     2 * PAWL_MAX_COORDINATE),
    PAWL_FIELD_RANGE(PawlMover, speed, PAWL_F32, 0, FASTEST_MOVER),
    PAWL_FIELD_RANGE(PawlMover, distance, PAWL_F32, 0,
                     4 * PAWL_MAX_COORDINATE * PAWL_MAX_TRAIN_MARKERS),
    PAWL_FIELD(PawlMover, wait_steps, PAWL_U32),
    PAWL_FIELD(PawlMover, rest_steps, PAWL_U32),
    PAWL_FIELD_RANGE(PawlMover, style, PAWL_U8, PAWL_MOVER_DOOR, PAWL_MOVER_TURNTABLE),
    PAWL_FIELD_RANGE(PawlMover, state, PAWL_U8, PAWL_MOVER_CLOSED, PAWL_MOVER_CLOSING),
    PAWL_FIELD(PawlMover, stalled, PAWL_BOOL),
    PAWL_FIELD(PawlMover, reported_moving, PAWL_BOOL),
};
static const PawlRowType mover_type = PAWL_ROW_TYPE(PawlMover, mover_fields);
static const PawlMechanism mover_mechanism = {
    .activate = pawl_mover_activate,
    .step = step_mover,
    .publish = publish_mover,
    .hold = pawl_mover_hold,
    .is_usable = is_usable_mover,
    .is_switched = is_pressed,
};

const PawlComponent pawl_mover_component = {
    .name = "mover",
    .type = &mover_type,
    .mechanism = &mover_mechanism,
    .offers = {{&pawl_works_for_actors, &pawl_mover_for_actors}},
    .check = check_mover,
};

void pawl_mover_reset(PawlSim *sim, PawlEntity mover)
{
    PAWL_STANDARD_FLOATS;
    const Mover found = pawl_mover_of(sim, mover);
    if (found.row) {
        pawl_state_declare_write(sim->state);
        found.row->state = PAWL_MOVER_CLOSED;
        found.row->distance = 0;
        found.row->rest_steps = 0;
        EntityRow *entity = entity_row(sim, mover);
        entity->teleports +=
            pawl_mover_teleport(sim->physics, entity->collider, placement_at(&found, 0));
    }
}

void pawl_mover_skip_ahead(const Mover *mover, float phase)
{
    PawlMover *row = mover->row;
    float length = pawl_path_length(mover);
    float stride = row->speed * PAWL_STEP_SECONDS;
    if (phase <= 0 || length == 0 || stride == 0) {
        return;
    }
    double trip = pawl_clamp(ceilf(length / stride - 0.05f), 1, 1e15f);
    double leg = trip + row->wait_steps;
    double steps = fmod(round((double)phase * PAWL_STEPS_PER_SECOND), 2 * leg);
    bool back = steps >= leg;
    steps -= back ? leg : 0;
    float covered = steps < trip ? pawl_min((float)steps * stride, length) : length;
    row->distance = back ? length - covered : covered;
    row->state = back ? PAWL_MOVER_CLOSING : PAWL_MOVER_OPENING;
    if (steps >= trip) {
        row->state = back ? PAWL_MOVER_CLOSED : PAWL_MOVER_OPEN;
        row->rest_steps = (uint32_t)(leg - steps);
    }
}
