/* The kinds of mover: their properties, defaults and checks. */
#include "movers.h"
#include "registry/check.h"

#include <pawl/game/standard.h>

enum { FASTEST_TURN = 30, FARTHEST_TURN = 1000, WIDEST_FIELD = 100 };

static void spawn_mover(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &pawl_mover_component);
    const Mover mover = pawl_mover_of(sim, entity);
    if (!mover.row) {
        return;
    }
    const PawlMoverPlan *plan = &mover.blueprint->plan;
    *mover.row = mover.blueprint->start;
    if (pawl_entity_template(sim, entity) && mover.row->style != PAWL_MOVER_TRAIN) {
        mover.row->origin = glms_vec3_add(def->at, mover.row->origin);
    }
    if (mover.row->style == PAWL_MOVER_PLATFORM) {
        pawl_mover_skip_ahead(&mover, pawl_value_float(&def->properties, "phase", 0));
    } else if (plan->held && !only_goes_forward(mover.row)) {
        mover.row->state = PAWL_MOVER_OPEN;
        mover.row->distance = pawl_path_length(&mover);
    }
    pawl_mover_add_controls(sim, &mover);
    if (plan->health > 0) {
        pawl_weak_spot_add(sim, entity, plan->health);
    }
    PawlPose pose = pawl_path_pose(&mover, mover.row->distance);
    PawlColliderDesc collider = pawl_entity_shape(sim, entity);
    collider.centre = pose.position;
    collider.yaw = pose.yaw == 0 ? 0 : pawl_wrap_angle(pose.yaw);
    pawl_entity_add_collider(sim, entity, &collider);
}

static bool is_moving_button(const PawlEntityDef *def)
{
    return def->brush_count > 0 || pawl_value_member(&def->properties, "travel");
}

static void spawn_button(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    (is_moving_button(def) ? spawn_mover : pawl_relay_kind.spawn)(sim, entity, def);
}

const MoverDefaults *pawl_mover_defaults(const PawlKind *kind, const PawlEntityDef *def)
{
    bool moves = kind && (kind->spawn == spawn_mover ||
                          (kind->spawn == spawn_button && is_moving_button(def)));
    if (!moves) {
        return NULL;
    }
    return kind->spawn == spawn_button ? pawl_button_kind.user : kind->user;
}

static void describe_mover(const PawlEntityDef *def, PawlLogic *logic, PawlMoverStyle style)
{
    const PawlValue *properties = &def->properties;
    PawlMoverPlan plan = pawl_mover_read_plan(properties, style);
    bool sensing = plan.by_touch || plan.by_ride || plan.by_approach;
    float approach = pawl_value_float(properties, "approach", 0);
    logic->stimuli = (style != PAWL_MOVER_PLATFORM ? PAWL_ON_FIRED : 0) |
                     (plan.by_use ? PAWL_ON_USE : 0) | (sensing ? PAWL_ON_TOUCH : 0) |
                     (plan.health > 0 ? PAWL_ON_DAMAGE : 0);
    logic->visitors = sensing ? PAWL_LAYER_PLAYER | (plan.anyone ? PAWL_LAYER_ACTOR : 0) : 0;
    logic->reach = pawl_vec3(approach, plan.by_approach ? FIELD_HEIGHT : 0, approach);
    logic->health = plan.health;
    logic->group = pawl_value_string(properties, "group", NULL);
    logic->once = pawl_value_bool(properties, "once", false) ||
                  ((style == PAWL_MOVER_DOOR || style == PAWL_MOVER_BUTTON) && !plan.toggles &&
                   !plan.held && pawl_value_float(properties, "wait", 1) <= 0);
    logic->turns = style == PAWL_MOVER_TURNTABLE || pawl_value_float(properties, "turn", 0) != 0;
    logic->moves = logic->is_solid = true;
}

static void describe_door(const PawlEntityDef *def, PawlLogic *logic)
{
    describe_mover(def, logic, PAWL_MOVER_DOOR);
}

static void describe_lift(const PawlEntityDef *def, PawlLogic *logic)
{
    describe_mover(def, logic, PAWL_MOVER_LIFT);
}

static void describe_platform(const PawlEntityDef *def, PawlLogic *logic)
{
    describe_mover(def, logic, PAWL_MOVER_PLATFORM);
}

static void describe_train(const PawlEntityDef *def, PawlLogic *logic)
{
    describe_mover(def, logic, PAWL_MOVER_TRAIN);
}

static void describe_turntable(const PawlEntityDef *def, PawlLogic *logic)
{
    describe_mover(def, logic, PAWL_MOVER_TURNTABLE);
}

static void describe_button(const PawlEntityDef *def, PawlLogic *logic)
{
    if (is_moving_button(def)) {
        describe_mover(def, logic, PAWL_MOVER_BUTTON);
    } else {
        logic->stimuli = PAWL_ON_FIRED | PAWL_ON_USE;
        logic->visitors = PAWL_LAYER_PLAYER;
        logic->once = pawl_value_bool(&def->properties, "once", false);
    }
}

static void check_within_world(PawlCheck *check, const char *property, PawlVec3 place)
{
    if (glms_vec3_max(glms_vec3_abs(place)) > PAWL_MAX_COORDINATE) {
        pawl_check_report(check, property, PAWL_ERROR,
                          "it travels past the limit of %g m from the origin", PAWL_MAX_COORDINATE);
    }
}

static void validate_speed(PawlCheck *check, const PawlEntityDef *def)
{
    static const char *const speeds[] = {"speed", "turnSpeed"};
    for (size_t i = 0; i < PAWL_COUNT(speeds); i++) {
        if (pawl_value_float(&def->properties, speeds[i], 1) == 0) {
            pawl_check_report(check, speeds[i], PAWL_WARNING, "%s is 0, so it never moves",
                              speeds[i]);
        }
    }
    if (check->path && pawl_logic_of(check->kind, def).turns) {
        pawl_check_report(check, NULL, PAWL_WARNING, "a mover from a template does not turn");
    }
    pawl_check_unused_yaw(check);
}

static void validate_travel(PawlCheck *check, const PawlEntityDef *def)
{
    const PawlValue *properties = &def->properties;
    PawlVec3 travel = pawl_value_vec3(properties, "travel", glms_vec3_zero());
    PawlVec3 via = pawl_value_vec3(properties, "via", glms_vec3_zero());
    if (pawl_value_float(properties, "turn", 0) == 0) {
        if (glms_vec3_norm(travel) == 0 && glms_vec3_norm(via) == 0) {
            pawl_check_report(check, "travel", PAWL_WARNING,
                              "travel has no length, so it never moves");
        }
        pawl_check_unused(check, "turnSpeed", "without a turn");
    }
    check_within_world(check, "travel", glms_vec3_add(def->at, travel));
    check_within_world(check, "via", glms_vec3_add(def->at, via));
    if (!pawl_value_member(properties, "via")) {
        pawl_check_unused(check, "pause", "without via");
    }
    if (pawl_value_bool(properties, "toggle", false)) {
        pawl_check_unused(check, "wait", "on a door that toggles");
    }
    if (pawl_value_float(properties, "phase", 0) < 0) {
        pawl_check_unused(check, "phase", "below 0");
    }
    validate_speed(check, def);
}

static void validate_button(PawlCheck *check, const PawlEntityDef *def)
{
    static const char *const of_moving[] = {"speed",  "wait",   "use",    "touch",
                                            "anyone", "health", "pushes", "damage"};
    pawl_check_fires(check);
    if (is_moving_button(def)) {
        PawlVec3 travel = pawl_value_vec3(&def->properties, "travel", glms_vec3_zero());
        check_within_world(check, "travel", glms_vec3_add(def->at, travel));
        validate_speed(check, def);
        return;
    }
    for (size_t i = 0; i < PAWL_COUNT(of_moving); i++) {
        pawl_check_unused(check, of_moving[i], "without travel or brushes");
    }
    /* Only a button of the default size is drawn turned by its yaw. */
    if (pawl_value_member(&def->properties, "size")) {
        pawl_check_unused_yaw(check);
    }
}

static void validate_train(PawlCheck *check, const PawlEntityDef *def)
{
    validate_speed(check, def);
    if (!check->names) {
        return;
    }
    uint32_t markers[PAWL_MAX_TRAIN_MARKERS + 1];
    uint32_t loop_start;
    uint32_t count =
        pawl_train_markers(check->level, &check->names->entities, def, markers, &loop_start);
    if (count > PAWL_MAX_TRAIN_MARKERS) {
        pawl_check_report(check, "path", PAWL_ERROR, "its path has over %d markers",
                          PAWL_MAX_TRAIN_MARKERS);
    } else if (count == 1) {
        pawl_check_report(check, "path", PAWL_WARNING,
                          "its path has only one marker, so it never moves");
    }
    PawlVec3 offset = pawl_value_vec3(&def->properties, "offset", glms_vec3_zero());
    PawlVec3 farthest = glms_vec3_zero();
    for (uint32_t i = 0; i < count; i++) {
        PawlVec3 place = glms_vec3_add(check->level->entities[markers[i]].at, offset);
        farthest = glms_vec3_maxv(farthest, glms_vec3_abs(place));
    }
    check_within_world(check, "offset", farthest);
    if (pawl_value_bool(&def->properties, "held", false) && !pawl_check_is_target(check)) {
        pawl_check_report(check, "held", PAWL_WARNING,
                          "nothing has it as a target, so it never starts");
    }
}

/* clang-format off */
#define FLAG(key) {.name = (key), .type = PAWL_PROPERTY_BOOL, .version = 2}
#define AMOUNT(key, most) {.name = (key), .type = PAWL_PROPERTY_NUMBER, .high = (most), .version = 2}
#define SOLID_PROPERTIES \
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true}, \
    FLAG("pushes"), \
    AMOUNT("damage", 1e9f)
#define TWO_ENDED_PROPERTIES \
    SOLID_PROPERTIES, \
    {.name = "travel", .type = PAWL_PROPERTY_VEC3, .required = true, .unless = "turn"}, \
    {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .high = FASTEST_MOVER}, \
    {.name = "wait", .type = PAWL_PROPERTY_NUMBER}, \
    {.name = "turn", .type = PAWL_PROPERTY_NUMBER, .low = -FARTHEST_TURN, .high = FARTHEST_TURN, \
     .version = 2}, \
    AMOUNT("turnSpeed", FASTEST_TURN)
#define DOOR_AND_LIFT_PROPERTIES \
    TWO_ENDED_PROPERTIES, PAWL_FIRING_PROPERTIES, \
    FLAG("use"), FLAG("anyone"), FLAG("startsOpen"), FLAG("held"), FLAG("reverses")
/* clang-format on */

static const PawlProperty door_properties[] = {
    DOOR_AND_LIFT_PROPERTIES,
    PAWL_LOCK_PROPERTIES,
    {.name = "via", .type = PAWL_PROPERTY_VEC3, .version = 2},
    AMOUNT("pause", PAWL_LONGEST_DELAY),
    FLAG("toggle"),
    FLAG("touch"),
    AMOUNT("approach", WIDEST_FIELD),
    AMOUNT("health", 1e9f),
    {.name = "group", .type = PAWL_PROPERTY_STRING, .version = 2},
    {.name = "hint", .type = PAWL_PROPERTY_STRING, .version = 2},
    {0},
};

static const PawlProperty lift_properties[] = {DOOR_AND_LIFT_PROPERTIES, FLAG("ride"), {0}};

static const PawlProperty platform_properties[] = {
    TWO_ENDED_PROPERTIES, {.name = "phase", .type = PAWL_PROPERTY_NUMBER}, {0}};

static const PawlProperty button_properties[] = {
    PAWL_FIRING_PROPERTIES_FROM(1),
    PAWL_LOCK_PROPERTIES,
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {.name = "travel", .type = PAWL_PROPERTY_VEC3, .version = 2},
    AMOUNT("speed", FASTEST_MOVER),
    AMOUNT("wait", PAWL_LONGEST_DELAY),
    FLAG("use"),
    FLAG("touch"),
    FLAG("anyone"),
    AMOUNT("health", 1e9f),
    FLAG("pushes"),
    AMOUNT("damage", 1e9f),
    {0},
};

static const PawlProperty train_properties[] = {
    SOLID_PROPERTIES,
    {.name = "path", .type = PAWL_PROPERTY_ENTITY, .required = true},
    {.name = "offset", .type = PAWL_PROPERTY_VEC3},
    AMOUNT("speed", FASTEST_MOVER),
    FLAG("held"),
    {0},
};

static const PawlProperty turntable_properties[] = {
    SOLID_PROPERTIES,
    {.name = "turnSpeed", .type = PAWL_PROPERTY_NUMBER, .low = -FASTEST_TURN, .high = FASTEST_TURN},
    FLAG("held"),
    {0},
};

static const MoverDefaults door = {
    .style = PAWL_MOVER_DOOR, .speed = 2.5f, .wait = 3, .turn_speed = 2};
static const MoverDefaults lift = {
    .style = PAWL_MOVER_LIFT, .speed = 1.6f, .wait = 4, .turn_speed = 1};
static const MoverDefaults platform = {
    .style = PAWL_MOVER_PLATFORM, .speed = 1.5f, .wait = 1.5f, .turn_speed = 1};
static const MoverDefaults button = {.style = PAWL_MOVER_BUTTON, .speed = 1.25f, .wait = 1};
static const MoverDefaults train = {.style = PAWL_MOVER_TRAIN, .speed = 3};
static const MoverDefaults turntable = {.style = PAWL_MOVER_TURNTABLE, .turn_speed = 0.5f};

const PawlKind pawl_door_kind = {
    .name = "door",
    .properties = door_properties,
    .validate = validate_travel,
    .spawn = spawn_mover,
    .describe = describe_door,
    .visible = true,
    .user = &door,
};
const PawlKind pawl_lift_kind = {
    .name = "lift",
    .properties = lift_properties,
    .validate = validate_travel,
    .spawn = spawn_mover,
    .describe = describe_lift,
    .visible = true,
    .user = &lift,
};
const PawlKind pawl_platform_kind = {
    .name = "platform",
    .properties = platform_properties,
    .validate = validate_travel,
    .spawn = spawn_mover,
    .describe = describe_platform,
    .visible = true,
    .targeting = PAWL_TARGET_NEVER,
    .user = &platform,
};
const PawlKind pawl_button_kind = {
    .name = "button",
    .properties = button_properties,
    .validate = validate_button,
    .spawn = spawn_button,
    .describe = describe_button,
    .visible = true,
    .size = {{0.6f, 0.6f, 0.15f}},
    .user = &button,
};
const PawlKind pawl_train_kind = {
    .name = "train",
    .properties = train_properties,
    .validate = validate_train,
    .spawn = spawn_mover,
    .describe = describe_train,
    .visible = true,
    .user = &train,
};
const PawlKind pawl_turntable_kind = {
    .name = "turntable",
    .properties = turntable_properties,
    .validate = validate_speed,
    .spawn = spawn_mover,
    .describe = describe_turntable,
    .visible = true,
    .user = &turntable,
};
