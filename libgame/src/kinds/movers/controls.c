/* What starts a mover: activations, and walkers that touch it, come near it or stand on it. */
#include "movers.h"

#include <pawl/game/actor.h>
#include <pawl/game/logic.h>
#include <pawl/game/player.h>
#include <pawl/physics/mover.h>
#include <pawl/physics/query.h>

enum { MOST_VISITORS = 32, MOST_TOUCHED = 16, QUIET_STEPS = 2 * PAWL_STEPS_PER_SECOND };
static const float touch_reach = 0.03f;
static const float deck_margin = 0.3f;   /* a lift leaves once a rider's middle is this far in */
static const float deck_headroom = 0.6f; /* and their feet at most this far above it */

static MoverControls *controls_of(const PawlSim *sim, PawlEntity entity)
{
    return pawl_get(sim, entity, &pawl_mover_controls_component);
}

static bool is_shut(const PawlMover *row)
{
    return row->state == PAWL_MOVER_CLOSED || row->state == PAWL_MOVER_CLOSING;
}

/* The entity whose key it needs. */
static PawlEntity lock_of(const PawlSim *sim, const Mover *mover)
{
    uint32_t lock = mover->blueprint->lock;
    return lock ? pawl_entity_of_def(sim, lock - 1) : mover->entity;
}

/* The state that an activation puts it in: its present one, if there is nothing to do. */
static PawlMoverState state_on_activation(const Mover *mover, bool released)
{
    const PawlMover *row = mover->row;
    const PawlMoverPlan *plan = &mover->blueprint->plan;
    if (only_goes_forward(row)) {
        if (is_under_way(row)) {
            return plan->toggles ? PAWL_MOVER_OPEN : row->state;
        }
        return plan->loops || row->distance < pawl_path_length(mover) ? PAWL_MOVER_OPENING
                                                                      : row->state;
    }
    if (row->style == PAWL_MOVER_PLATFORM || (row->style == PAWL_MOVER_LIFT && is_under_way(row))) {
        return row->state;
    }
    if (is_shut(row)) {
        return PAWL_MOVER_OPENING;
    }
    return released || plan->toggles || row->style == PAWL_MOVER_LIFT ? PAWL_MOVER_CLOSING
                                                                      : row->state;
}

/* Activates one mover, whose lock has been passed. Returns whether that started or stopped it. */
static bool start(PawlSim *sim, const Mover *mover, const PawlActivation *activation)
{
    PawlMover *row = mover->row;
    MoverControls none = {0};
    MoverControls *controls = controls_of(sim, mover->entity);
    controls = controls ? controls : &none;
    if (controls->reversed_in == sim->world->steps + 1) {
        return false;
    }
    PawlMoverState state = state_on_activation(mover, controls->held);
    if (controls->held || mover->blueprint->plan.toggles) {
        controls->reversed_in = sim->world->steps + 1;
    }
    controls->held = false;
    if (state == row->state) {
        if (row->style == PAWL_MOVER_DOOR) {
            restart_wait(row);
        }
        return false;
    }
    controls->by = activation->by;
    if (state == PAWL_MOVER_OPEN) {
        row->state = PAWL_MOVER_OPEN;
        return true;
    }
    pawl_mover_set_off(sim, mover, state);
    if (state == PAWL_MOVER_OPENING && row->style <= PAWL_MOVER_LIFT) {
        pawl_fire(sim, mover->entity, activation);
    }
    return true;
}

PawlResult pawl_mover_activate(PawlSim *sim, PawlEntity self, void *row,
                               const PawlActivation *activation)
{
    (void)row;
    Mover mover = pawl_mover_of(sim, self);
    if (!mover.row) {
        return PAWL_NOTHING_TO_DO;
    }
    bool has_lock = mover.row->style == PAWL_MOVER_DOOR || mover.row->style == PAWL_MOVER_BUTTON;
    if (has_lock && !pawl_unlock(sim, lock_of(sim, &mover), activation)) {
        return PAWL_REFUSED;
    }
    bool started = false;
    do {
        started |= start(sim, &mover, activation);
        mover = pawl_mover_of(sim, pawl_mover_next_in_group(sim, mover.entity));
    } while (!pawl_entity_equal(mover.entity, self));
    return started ? PAWL_ACTIVATED : PAWL_NOTHING_TO_DO;
}

void pawl_mover_hold(PawlSim *sim, PawlEntity self, void *row)
{
    (void)row;
    PawlEntity member = self;
    do {
        PawlMover *door = pawl_get(sim, member, &pawl_mover_component);
        if (!door || door->style != PAWL_MOVER_DOOR) {
            return;
        }
        restart_wait(door);
        member = pawl_mover_next_in_group(sim, member);
    } while (!pawl_entity_equal(member, self));
}

typedef struct Visitors {
    PawlCollider items[MOST_VISITORS];
    uint32_t count;
} Visitors;

static Visitors visitors_in(const PawlSim *sim, PawlBounds box, bool actors_too)
{
    Visitors visitors;
    uint32_t count = pawl_physics_overlap(
        sim->physics, pawl_shape_box(glms_vec3_sub(box.max, box.min)), pawl_bounds_centre(box),
        &(PawlFilter){.mask = PAWL_LAYER_PLAYER | (actors_too ? PAWL_LAYER_ACTOR : 0)},
        visitors.items, MOST_VISITORS);
    visitors.count = count < MOST_VISITORS ? count : MOST_VISITORS;
    return visitors;
}

static bool touches(const PawlSim *sim, PawlCollider visitor, PawlCollider solid)
{
    PawlColliderDesc body;
    pawl_collider_get(sim->physics, visitor, &body);
    body.shape.half_extents = glms_vec3_adds(body.shape.half_extents, touch_reach);
    PawlCollider found[MOST_TOUCHED];
    uint32_t count =
        pawl_physics_overlap(sim->physics, body.shape, body.centre,
                             &(PawlFilter){.mask = PAWL_LAYER_WORLD}, found, MOST_TOUCHED);
    for (uint32_t i = 0; i < count && i < MOST_TOUCHED; i++) {
        if (pawl_collider_equal(found[i], solid)) {
            return true;
        }
    }
    return count > MOST_TOUCHED;
}

/* Whether a player is due to be told why it does not open. They are told again every 2 s. */
static bool may_explain(const PawlSim *sim, MoverControls *controls, PawlEntity visitor)
{
    if (sim->world->steps < controls->quiet_until ||
        !pawl_get(sim, visitor, &pawl_player_component)) {
        return false;
    }
    controls->quiet_until = sim->world->steps + QUIET_STEPS;
    return true;
}

/* A walker that touches or approaches it opens it and keeps it open, but never closes it. */
static void admit(PawlSim *sim, const Mover *mover, MoverControls *controls, PawlEntity visitor)
{
    PawlActivation activation = pawl_activation_by(sim, visitor);
    PawlEntity lock = lock_of(sim, mover);
    const char *key = pawl_value_string(pawl_entity_properties(sim, lock), "key", NULL);
    bool unlocks = !pawl_is_locked(sim, lock) || pawl_keys_have(sim, &activation.keys, key);
    if (is_shut(mover->row) && (unlocks || may_explain(sim, controls, visitor))) {
        pawl_activate(sim, mover->entity, &activation);
    } else if (unlocks) {
        pawl_mover_hold(sim, mover->entity, NULL);
    }
}

static void sense_approach(PawlSim *sim, const Mover *mover, MoverControls *controls)
{
    const PawlMoverPlan *plan = &mover->blueprint->plan;
    PawlBounds field = {glms_vec3_add(plan->field.min, mover->row->origin),
                        glms_vec3_add(plan->field.max, mover->row->origin)};
    Visitors visitors = visitors_in(sim, field, plan->anyone);
    for (uint32_t i = 0; i < visitors.count; i++) {
        admit(sim, mover, controls, pawl_entity_of(sim, visitors.items[i]));
    }
}

static void sense_touch(PawlSim *sim, const Mover *mover, MoverControls *controls)
{
    const PawlMoverPlan *plan = &mover->blueprint->plan;
    PawlCollider solid = pawl_entity_collider(sim, mover->entity);
    PawlBounds box = pawl_collider_bounds(sim->physics, solid);
    box = (PawlBounds){glms_vec3_subs(box.min, touch_reach), glms_vec3_adds(box.max, touch_reach)};
    Visitors visitors = visitors_in(sim, box, plan->anyone);
    for (uint32_t i = 0; i < visitors.count; i++) {
        PawlEntity visitor = pawl_entity_of(sim, visitors.items[i]);
        if (!touches(sim, visitors.items[i], solid)) {
            continue;
        }
        if (plan->by_touch) {
            admit(sim, mover, controls, visitor);
        }
        if (plan->hint && mover->row->state == PAWL_MOVER_CLOSED &&
            may_explain(sim, controls, visitor)) {
            PAWL_EMIT_ABOUT(sim, pawl_message_event, mover->entity, visitor, plan->hint);
        }
    }
}

bool pawl_ray_meets(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 way, PawlCollider solid)
{
    return pawl_physics_ray_any(physics, origin, way,
                                &(PawlFilter){.accept = pawl_accept_only, .user = &solid});
}

/* Well inside its edge, so that it does not leave with someone who is half on. */
static bool is_aboard(const PawlSim *sim, PawlCollider visitor, PawlCollider deck, PawlBounds box)
{
    PawlVec3 centre = pawl_collider_centre(sim->physics, visitor);
    for (int axis = 0; axis < 3; axis += 2) {
        float margin = pawl_min(deck_margin, (box.max.raw[axis] - box.min.raw[axis]) / 4);
        if (centre.raw[axis] < box.min.raw[axis] + margin ||
            centre.raw[axis] > box.max.raw[axis] - margin) {
            return false;
        }
    }
    float down = pawl_collider_bounds(sim->physics, visitor).min.y - deck_headroom - centre.y;
    return pawl_collider_rides(sim->physics, visitor, deck) ||
           pawl_ray_meets(sim->physics, centre, pawl_vec3(0, down, 0), deck);
}

static void sense_riders(PawlSim *sim, const Mover *mover)
{
    PawlCollider deck = pawl_entity_collider(sim, mover->entity);
    PawlBounds box = pawl_collider_bounds(sim->physics, deck);
    box.max.y += deck_headroom;
    Visitors visitors = visitors_in(sim, box, mover->blueprint->plan.anyone);
    for (uint32_t i = 0; i < visitors.count; i++) {
        /* An actor that means to ride sends it off itself, and needs time to get off. */
        if (pawl_actor_is_riding(sim, pawl_entity_of(sim, visitors.items[i]))) {
            continue;
        }
        bool aboard = is_aboard(sim, visitors.items[i], deck, box);
        if (aboard && mover->row->state == PAWL_MOVER_CLOSED) {
            PawlActivation activation =
                pawl_activation_by(sim, pawl_entity_of(sim, visitors.items[i]));
            pawl_activate(sim, mover->entity, &activation);
        } else if (aboard || pawl_collider_rides(sim->physics, visitors.items[i], deck)) {
            restart_wait(mover->row);
        }
    }
}

static void sense(PawlSim *sim, PawlEntity self, void *row)
{
    MoverControls *controls = row;
    const Mover mover = pawl_mover_of(sim, self);
    if (!mover.row || controls->held) {
        return;
    }
    const PawlMoverPlan *plan = &mover.blueprint->plan;
    uint32_t lookout = mover.blueprint->lookout;
    if (plan->by_approach && !(lookout && pawl_entity_of_def(sim, lookout - 1).generation)) {
        sense_approach(sim, &mover, controls);
    }
    if (plan->by_touch || (plan->hint && mover.row->state == PAWL_MOVER_CLOSED)) {
        sense_touch(sim, &mover, controls);
    }
    if (plan->by_ride && !is_under_way(mover.row)) {
        sense_riders(sim, &mover);
    }
}

static bool is_usable(const void *row)
{
    const MoverControls *controls = row;
    return controls->by_use && !controls->held;
}

bool pawl_mover_is_free(const PawlSim *sim, const Mover *mover)
{
    return !pawl_mover_is_held(sim, mover->entity) && !pawl_is_locked(sim, lock_of(sim, mover));
}

/* A door that has turned open stands out from its wall, so routes go round it. */
static bool gives_way(const PawlSim *sim, PawlEntity self, const void *row)
{
    (void)row;
    const Mover mover = pawl_mover_of(sim, self);
    return mover.row && mover.blueprint->gives_way && pawl_mover_is_free(sim, &mover) &&
           !(mover.row->state == PAWL_MOVER_OPEN &&
             pawl_path_pose(&mover, mover.row->distance).yaw != 0);
}

static const PawlField controls_fields[] = {
    PAWL_FIELD_ENTITY(MoverControls, by),
    PAWL_FIELD(MoverControls, reversed_in, PAWL_U32),
    PAWL_FIELD(MoverControls, quiet_until, PAWL_U32),
    PAWL_FIELD(MoverControls, harmless_until, PAWL_U32),
    PAWL_FIELD(MoverControls, held, PAWL_BOOL),
    PAWL_FIELD(MoverControls, by_use, PAWL_BOOL),
    PAWL_FIELD(MoverControls, padding, PAWL_PADDING),
};
static const PawlRowType controls_type = PAWL_ROW_TYPE(MoverControls, controls_fields);
static const PawlMechanism controls_mechanism = {
    .activate = pawl_mover_activate,
    .step = sense,
    .hold = pawl_mover_hold,
    .is_usable = is_usable,
};
static const PawlGivesWay gives_way_methods = {gives_way};

const PawlComponent pawl_mover_controls_component = {
    .name = "pawl_mover_controls",
    .type = &controls_type,
    .mechanism = &controls_mechanism,
    .offers = {{&pawl_gives_way, &gives_way_methods}},
};

void pawl_mover_add_controls(PawlSim *sim, const Mover *mover)
{
    const PawlMoverPlan *plan = &mover->blueprint->plan;
    bool needed = plan->by_use != (mover->row->style <= PAWL_MOVER_LIFT) || plan->by_touch ||
                  plan->by_ride || plan->by_approach || plan->hint || plan->toggles || plan->held ||
                  plan->damage > 0 || mover->blueprint->gives_way ||
                  mover->row->style == PAWL_MOVER_BUTTON;
    MoverControls *controls =
        needed ? pawl_add(sim, mover->entity, &pawl_mover_controls_component) : NULL;
    if (controls) {
        *controls = (MoverControls){.held = plan->held, .by_use = plan->by_use};
    }
}

bool pawl_mover_is_held(const PawlSim *sim, PawlEntity mover)
{
    const MoverControls *controls = controls_of(sim, mover);
    return controls && controls->held;
}
