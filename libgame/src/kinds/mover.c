/* Doors, lifts and platforms. */
#include <pawl/game/sim.h>
#include <pawl/game/standard.h>
#include <pawl/physics/mover.h>

#include <math.h>

enum { FASTEST = 1000 };

static bool is_moving(const PawlMover *mover)
{
    return mover->state == PAWL_MOVER_OPENING || mover->state == PAWL_MOVER_CLOSING;
}

static PawlVec3 centre_at(const PawlMover *mover, float distance)
{
    float length = glms_vec3_norm(mover->travel);
    return pawl_vec3_along(mover->origin, mover->travel, length > 0 ? distance / length : 0);
}

static void arrive(PawlMover *mover)
{
    mover->state = mover->state == PAWL_MOVER_OPENING ? PAWL_MOVER_OPEN : PAWL_MOVER_CLOSED;
    mover->rest_steps = mover->wait_steps;
}

static void start_moving(PawlMover *mover, PawlMoverState state)
{
    mover->state = (uint8_t)state;
    mover->rest_steps = 0;
    if (glms_vec3_norm(mover->travel) == 0) {
        arrive(mover);
    }
}

static void rest(PawlMover *mover)
{
    bool open = mover->state == PAWL_MOVER_OPEN;
    if (mover->style != PAWL_MOVER_PLATFORM && !(open && mover->wait_steps > 0)) {
        return;
    }
    if (mover->rest_steps > 0) {
        mover->rest_steps--;
    } else {
        start_moving(mover, open ? PAWL_MOVER_CLOSING : PAWL_MOVER_OPENING);
    }
}

/* True if a walker is in the way, or a crate that it would push has no room left. */
static bool is_blocked(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre)
{
    const uint32_t walkers = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR;
    return !pawl_collider_is_null(pawl_collider_find_obstacle(physics, mover, centre, walkers)) ||
           pawl_collider_would_jam(physics, mover, centre);
}

static void step_mover(PawlSim *sim, PawlEntity self, void *row)
{
    PawlMover *mover = row;
    mover->stalled = false;
    if (!is_moving(mover)) {
        rest(mover);
    }
    if (!is_moving(mover)) {
        return;
    }
    bool opening = mover->state == PAWL_MOVER_OPENING;
    float end = opening ? glms_vec3_norm(mover->travel) : 0;
    float stride = mover->speed * PAWL_STEP_SECONDS;
    /* The 5% of slack keeps rounding from adding a tiny last step. */
    bool arrives = fabsf(end - mover->distance) <= stride * 1.05f;
    float distance = arrives ? end : mover->distance + (opening ? stride : -stride);
    PawlVec3 centre = centre_at(mover, distance);
    PawlPhysics *physics = pawl_sim_physics(sim);
    PawlCollider collider = pawl_entity_collider(sim, self);
    if (is_blocked(physics, collider, centre)) {
        mover->stalled = true;
        if (mover->style != PAWL_MOVER_PLATFORM) {
            start_moving(mover, opening ? PAWL_MOVER_CLOSING : PAWL_MOVER_OPENING);
        }
        return;
    }
    pawl_collider_move(physics, collider, centre);
    mover->distance = distance;
    if (arrives) {
        arrive(mover);
    }
}

static PawlResult activate_mover(PawlSim *sim, PawlEntity self, void *row,
                                 const PawlActivation *activation)
{
    PawlMover *mover = row;
    if (mover->style == PAWL_MOVER_LIFT && !is_moving(mover)) {
        start_moving(mover,
                     mover->state == PAWL_MOVER_OPEN ? PAWL_MOVER_CLOSING : PAWL_MOVER_OPENING);
        return PAWL_ACTIVATED;
    }
    if (mover->style != PAWL_MOVER_DOOR) {
        return PAWL_NOTHING_TO_DO;
    }
    if (!pawl_unlock(sim, self, activation)) {
        return PAWL_REFUSED;
    }
    if (mover->state == PAWL_MOVER_CLOSED || mover->state == PAWL_MOVER_CLOSING) {
        start_moving(mover, PAWL_MOVER_OPENING);
        return PAWL_ACTIVATED;
    }
    mover->rest_steps = mover->state == PAWL_MOVER_OPEN ? mover->wait_steps : 0;
    return PAWL_NOTHING_TO_DO;
}

static void hold_mover(PawlSim *sim, PawlEntity self, void *row)
{
    (void)sim;
    (void)self;
    PawlMover *mover = row;
    if (mover->style == PAWL_MOVER_DOOR && mover->state == PAWL_MOVER_OPEN) {
        mover->rest_steps = mover->wait_steps;
    }
}

static bool is_usable_mover(const void *row)
{
    return ((const PawlMover *)row)->style != PAWL_MOVER_PLATFORM;
}

static void publish_mover(PawlSim *sim, PawlEntity self, void *row)
{
    PawlMover *mover = row;
    if (mover->reported_moving != is_moving(mover)) {
        mover->reported_moving = is_moving(mover);
        pawl_emit_about(sim, mover->reported_moving ? &pawl_started_event : &pawl_stopped_event,
                        self, (PawlEntity){0}, NULL);
    }
}

static bool check_mover(const PawlSim *sim, const void *row)
{
    (void)sim;
    const PawlMover *mover = row;
    return mover->distance <= glms_vec3_norm(mover->travel);
}

static const PawlField mover_fields[] = {
    PAWL_FIELD_RANGE(PawlMover, origin, PAWL_VEC3, -PAWL_MAX_COORDINATE, PAWL_MAX_COORDINATE),
    PAWL_FIELD_RANGE(PawlMover, travel, PAWL_VEC3, -2 * PAWL_MAX_COORDINATE,
                     2 * PAWL_MAX_COORDINATE),
    PAWL_FIELD_RANGE(PawlMover, speed, PAWL_F32, 0, FASTEST),
    PAWL_FIELD_RANGE(PawlMover, distance, PAWL_F32, 0, 4 * PAWL_MAX_COORDINATE),
    PAWL_FIELD(PawlMover, wait_steps, PAWL_U32),
    PAWL_FIELD(PawlMover, rest_steps, PAWL_U32),
    PAWL_FIELD_RANGE(PawlMover, style, PAWL_U8, PAWL_MOVER_DOOR, PAWL_MOVER_PLATFORM),
    PAWL_FIELD_RANGE(PawlMover, state, PAWL_U8, PAWL_MOVER_CLOSED, PAWL_MOVER_CLOSING),
    PAWL_FIELD(PawlMover, stalled, PAWL_BOOL),
    PAWL_FIELD(PawlMover, reported_moving, PAWL_BOOL),
};
static const PawlRowType mover_type = PAWL_ROW_TYPE(PawlMover, mover_fields);
static const PawlMechanism mover_mechanism = {
    .activate = activate_mover,
    .step = step_mover,
    .publish = publish_mover,
    .hold = hold_mover,
    .is_usable = is_usable_mover,
};

const PawlComponent pawl_mover_component = {
    .name = "mover", .type = &mover_type, .mechanism = &mover_mechanism, .check = check_mover};

void pawl_mover_reset(PawlSim *sim, PawlEntity mover)
{
    PAWL_STANDARD_FLOATS;
    PawlMover *row = pawl_get(sim, mover, &pawl_mover_component);
    if (row) {
        row->state = PAWL_MOVER_CLOSED;
        row->distance = 0;
        row->rest_steps = 0;
        pawl_entity_teleport(
            sim, mover,
            glms_vec3_add(row->origin, glms_vec3_sub(pawl_entity_feet(sim, mover),
                                                     pawl_entity_position(sim, mover))));
    }
}

/* Puts a platform where it would be `phase` seconds into its cycle. */
static void skip_ahead(PawlMover *mover, float phase)
{
    float length = glms_vec3_norm(mover->travel);
    float stride = mover->speed * PAWL_STEP_SECONDS;
    if (phase <= 0 || length == 0 || stride == 0) {
        return;
    }
    double trip = pawl_clamp(ceilf(length / stride - 0.05f), 1, 1e15f);
    double leg = trip + mover->wait_steps;
    double steps = fmod(round((double)phase * PAWL_STEPS_PER_SECOND), 2 * leg);
    bool back = steps >= leg;
    steps -= back ? leg : 0;
    float covered = steps < trip ? pawl_min((float)steps * stride, length) : length;
    mover->distance = back ? length - covered : covered;
    mover->state = back ? PAWL_MOVER_CLOSING : PAWL_MOVER_OPENING;
    if (steps >= trip) {
        arrive(mover);
        mover->rest_steps = (uint32_t)(leg - steps);
    }
}

/* A kind's `user` is one of these. */
typedef struct MoverDefaults {
    PawlMoverStyle style;
    float speed, wait;
} MoverDefaults;

static void spawn_mover(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    const MoverDefaults *defaults = pawl_entity_kind(sim, entity)->user;
    const PawlValue *properties = &def->properties;
    PawlMover *mover = pawl_add(sim, entity, &pawl_mover_component);
    *mover = (PawlMover){
        .origin = def->at,
        .travel = pawl_value_vec3(properties, "travel", glms_vec3_zero()),
        .speed = pawl_value_float(properties, "speed", defaults->speed),
        .wait_steps = pawl_steps_in(pawl_value_float(properties, "wait", defaults->wait)),
        .style = (uint8_t)defaults->style,
    };
    if (defaults->style == PAWL_MOVER_PLATFORM) {
        skip_ahead(mover, pawl_value_float(properties, "phase", 0));
    }
    pawl_entity_add_collider(
        sim, entity,
        &(PawlColliderDesc){.shape = pawl_shape_box(pawl_entity_size(sim, entity)),
                            .centre = centre_at(mover, mover->distance),
                            .layer = PAWL_LAYER_WORLD});
}

static void validate_mover(PawlCheck *check, const PawlEntityDef *def)
{
    PawlVec3 travel = pawl_value_vec3(&def->properties, "travel", glms_vec3_zero());
    if (glms_vec3_norm(travel) == 0) {
        pawl_check_report(check, "travel", PAWL_WARNING, "travel has no length, so it never moves");
    } else if (glms_vec3_max(glms_vec3_abs(glms_vec3_add(def->at, travel))) > PAWL_MAX_COORDINATE) {
        pawl_check_report(check, "travel", PAWL_ERROR,
                          "it travels past the limit of %g m from the origin", PAWL_MAX_COORDINATE);
    }
    if (pawl_value_float(&def->properties, "speed", 1) == 0) {
        pawl_check_report(check, "speed", PAWL_WARNING, "speed is 0, so it never moves");
    }
    if (pawl_value_float(&def->properties, "phase", 0) < 0) {
        pawl_check_unused(check, "phase", "below 0");
    }
    pawl_check_unused_yaw(check);
}

/* clang-format off */
#define MOVER_PROPERTIES \
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true}, \
    {.name = "travel", .type = PAWL_PROPERTY_VEC3, .required = true}, \
    {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .low = 0, .high = FASTEST}, \
    {.name = "wait", .type = PAWL_PROPERTY_NUMBER}
/* clang-format on */

static const PawlProperty door_properties[] = {
    MOVER_PROPERTIES, {.name = "key", .type = PAWL_PROPERTY_LOCK}, {0}};
static const PawlProperty lift_properties[] = {MOVER_PROPERTIES, {0}};
static const PawlProperty platform_properties[] = {
    MOVER_PROPERTIES, {.name = "phase", .type = PAWL_PROPERTY_NUMBER}, {0}};
static const MoverDefaults door = {PAWL_MOVER_DOOR, 2.5f, 3};
static const MoverDefaults lift = {PAWL_MOVER_LIFT, 1.6f, 4};
static const MoverDefaults platform = {PAWL_MOVER_PLATFORM, 1.5f, 1.5f};

const PawlKind pawl_door_kind = {.name = "door",
                                 .properties = door_properties,
                                 .validate = validate_mover,
                                 .spawn = spawn_mover,
                                 .visible = true,
                                 .user = &door};
const PawlKind pawl_lift_kind = {.name = "lift",
                                 .properties = lift_properties,
                                 .validate = validate_mover,
                                 .spawn = spawn_mover,
                                 .visible = true,
                                 .user = &lift};
const PawlKind pawl_platform_kind = {.name = "platform",
                                     .properties = platform_properties,
                                     .validate = validate_mover,
                                     .spawn = spawn_mover,
                                     .visible = true,
                                     .user = &platform,
                                     .targeting = PAWL_TARGET_NEVER};
