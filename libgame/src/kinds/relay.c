/* Fixed buttons, triggers and relays: they fire when they are activated. */
#include "sim/sim.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/game/standard.h>

/* How often a trigger with a `facing` and no `wait` looks at those who stay in it. */
static const float facing_seconds = 0.2f;

static PawlVec3 facing_of(const PawlValue *properties)
{
    return pawl_value_vec3(properties, "facing", glms_vec3_zero());
}

/* Above 0 if it fires again for those who stay. */
static uint32_t rest_steps(const PawlValue *properties)
{
    bool faces = glms_vec3_norm2(facing_of(properties)) > 0;
    return pawl_steps_in(pawl_value_float(properties, "wait", faces ? facing_seconds : 0));
}

static PawlResult activate_relay(PawlSim *sim, PawlEntity self, void *row,
                                 const PawlActivation *activation)
{
    PawlRelay *relay = row;
    uint32_t rest = relay->on_touch ? rest_steps(pawl_entity_properties(sim, self)) : 0;
    if (relay->spent || pawl_stopwatch_steps(sim, self) < rest) {
        return PAWL_NOTHING_TO_DO;
    }
    if (rest > 0) {
        pawl_stopwatch_start(sim, self);
    }
    if (!pawl_unlock(sim, self, activation)) {
        return PAWL_REFUSED;
    }
    PawlResult result = pawl_fire(sim, self, activation);
    relay->spent = relay->once && result == PAWL_ACTIVATED;
    if (relay->spent && relay->on_touch && pawl_get(sim, self, &pawl_weak_spot_component)) {
        pawl_entity_destroy(sim, self); /* or it would stay as an unseen wall */
    }
    return result;
}

/* A spent trigger still holds its door open, so that the door does not shut on someone inside. */
static void hold_relay(PawlSim *sim, PawlEntity self, void *row)
{
    (void)row;
    pawl_hold_targets(sim, self);
}

static void touch_relay(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                        PawlOverlapPhase phase)
{
    const PawlRelay *relay = row;
    if (!relay->on_touch || phase == PAWL_OVERLAP_END) {
        return;
    }
    const PawlValue *properties = pawl_entity_properties(sim, self);
    if (glms_vec3_dot(facing_of(properties), pawl_direction(pawl_entity_yaw(sim, visitor), 0)) <
        0) {
        return;
    }
    if (phase == PAWL_OVERLAP_BEGIN || rest_steps(properties) > 0) {
        PawlActivation activation = pawl_activation_by(sim, visitor);
        pawl_activate(sim, self, &activation);
    }
    if (phase == PAWL_OVERLAP_STAY) {
        pawl_hold(sim, self);
    }
}

static bool is_usable_relay(const void *row)
{
    const PawlRelay *relay = row;
    return !relay->on_touch && !relay->spent;
}

static const PawlField relay_fields[] = {
    PAWL_FIELD(PawlRelay, once, PAWL_BOOL),
    PAWL_FIELD(PawlRelay, spent, PAWL_BOOL),
    PAWL_FIELD(PawlRelay, on_touch, PAWL_BOOL),
};
static const PawlRowType relay_type = PAWL_ROW_TYPE(PawlRelay, relay_fields);
static const PawlMechanism relay_mechanism = {
    .activate = activate_relay,
    .touch = touch_relay,
    .hold = hold_relay,
    .is_usable = is_usable_relay,
};

const PawlComponent pawl_relay_component = {
    .name = "relay", .type = &relay_type, .mechanism = &relay_mechanism};

static void describe_relay(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->stimuli = PAWL_ON_FIRED;
    logic->once = pawl_value_bool(&def->properties, "once", false);
}

static void describe_trigger(const PawlEntityDef *def, PawlLogic *logic)
{
    const PawlValue *properties = &def->properties;
    logic->stimuli = PAWL_ON_FIRED;
    logic->once = pawl_value_bool(properties, "once", pawl_value_float(properties, "wait", 0) == 0);
    logic->health = pawl_value_float(properties, "health", 0);
    if (logic->health > 0) {
        logic->stimuli |= PAWL_ON_DAMAGE;
        logic->is_solid = true;
        logic->vanishes = logic->once;
    } else if (pawl_value_bool(properties, "touch", true)) {
        bool anyone = pawl_value_bool(properties, "anyone", false);
        logic->stimuli |= PAWL_ON_TOUCH;
        logic->visitors = PAWL_LAYER_PLAYER | (anyone ? PAWL_LAYER_ACTOR : 0);
        logic->facing = facing_of(properties);
    }
}

static void spawn_relay(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    PawlLogic logic = pawl_entity_logic(sim, entity);
    PawlRelay *relay = pawl_add(sim, entity, &pawl_relay_component);
    relay->once = logic.once;
    relay->on_touch = !(logic.stimuli & PAWL_ON_USE);
    PawlVec3 size = pawl_entity_size(sim, entity);
    if (logic.health > 0) {
        pawl_weak_spot_add(sim, entity, logic.health);
        pawl_entity_add_collider(sim, entity,
                                 &(PawlColliderDesc){.shape = pawl_shape_box(size),
                                                     .centre = def->at,
                                                     .layer = PAWL_LAYER_WORLD});
    } else if (logic.visitors) {
        pawl_entity_add_sensor(sim, entity, def->at, size, PAWL_LAYER_TRIGGER, logic.visitors);
    }
}

static void validate_relay(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_fires(check);
}

static void validate_trigger(PawlCheck *check, const PawlEntityDef *def)
{
    pawl_check_fires(check);
    if (!(pawl_logic_of(pawl_check_kind(check), def).stimuli & PAWL_ON_TOUCH)) {
        pawl_check_unused(check, "facing", "on a trigger that is not touched");
        pawl_check_unused(check, "anyone", "on a trigger that is not touched");
    }
    pawl_check_unused_yaw(check);
}

static const PawlProperty relay_properties[] = {
    PAWL_FIRING_PROPERTIES,
    PAWL_LOCK_PROPERTIES,
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {0},
};

static const PawlProperty trigger_properties[] = {
    PAWL_FIRING_PROPERTIES_FROM(1),
    PAWL_LOCK_PROPERTIES_FROM(2),
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true},
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {.name = "anyone", .type = PAWL_PROPERTY_BOOL},
    {.name = "wait", .type = PAWL_PROPERTY_NUMBER, .high = PAWL_LONGEST_DELAY, .version = 2},
    {.name = "touch", .type = PAWL_PROPERTY_BOOL, .version = 2},
    {.name = "facing", .type = PAWL_PROPERTY_VEC3, .version = 2},
    {.name = "health", .type = PAWL_PROPERTY_NUMBER, .high = 1e9f, .version = 2},
    {0},
};

const PawlKind pawl_relay_kind = {.name = "relay",
                                  .properties = relay_properties,
                                  .validate = validate_relay,
                                  .spawn = spawn_relay,
                                  .targeting = PAWL_TARGET_REQUIRED,
                                  .describe = describe_relay};
const PawlKind pawl_trigger_kind = {.name = "trigger",
                                    .properties = trigger_properties,
                                    .validate = validate_trigger,
                                    .spawn = spawn_relay,
                                    .describe = describe_trigger};
