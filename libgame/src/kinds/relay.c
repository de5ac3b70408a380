/* Buttons and triggers. */
#include <pawl/game/sim.h>
#include <pawl/game/standard.h>

static PawlEntity target_of(const PawlSim *sim, PawlEntity relay)
{
    return pawl_entity_named(sim,
                             pawl_value_string(pawl_entity_properties(sim, relay), "target", NULL));
}

static PawlResult activate_relay(PawlSim *sim, PawlEntity self, void *row,
                                 const PawlActivation *activation)
{
    PawlRelay *relay = row;
    if (relay->spent) {
        return PAWL_NOTHING_TO_DO;
    }
    if (!relay->on_touch && !pawl_unlock(sim, self, activation)) {
        return PAWL_REFUSED;
    }
    PawlResult result = pawl_activate(sim, target_of(sim, self), activation);
    relay->spent = relay->once && result == PAWL_ACTIVATED;
    return result;
}

/* A spent trigger still holds its door open, so that the door does not shut on someone inside. */
static void hold_relay(PawlSim *sim, PawlEntity self, void *row)
{
    (void)row;
    pawl_hold(sim, target_of(sim, self));
}

static void touch_relay(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                        PawlOverlapPhase phase)
{
    const PawlRelay *relay = row;
    if (relay->on_touch && phase == PAWL_OVERLAP_BEGIN) {
        PawlActivation activation = pawl_activation_by(sim, visitor);
        pawl_activate(sim, self, &activation);
    } else if (relay->on_touch && phase == PAWL_OVERLAP_STAY) {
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

static void spawn_relay(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def, bool on_touch,
                        uint32_t mask)
{
    PawlRelay *relay = pawl_add(sim, entity, &pawl_relay_component);
    relay->once = pawl_value_bool(&def->properties, "once", on_touch);
    relay->on_touch = on_touch;
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_TRIGGER,
                           mask);
}

static void spawn_button(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    spawn_relay(sim, entity, def, false, PAWL_LAYER_PLAYER);
}

static void spawn_trigger(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    bool anyone = pawl_value_bool(&def->properties, "anyone", false);
    spawn_relay(sim, entity, def, true, PAWL_LAYER_PLAYER | (anyone ? PAWL_LAYER_ACTOR : 0));
}

static void validate_button(PawlCheck *check, const PawlEntityDef *def)
{
    /* Only a button of the default size is drawn turned by its yaw. */
    if (pawl_value_member(&def->properties, "size")) {
        pawl_check_unused_yaw(check);
    }
}

static void validate_trigger(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_unused_yaw(check);
}

static const PawlProperty button_properties[] = {
    {.name = "target", .type = PAWL_PROPERTY_ENTITY, .required = true},
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {.name = "key", .type = PAWL_PROPERTY_LOCK},
    {0},
};

static const PawlProperty trigger_properties[] = {
    {.name = "target", .type = PAWL_PROPERTY_ENTITY, .required = true},
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true},
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {.name = "anyone", .type = PAWL_PROPERTY_BOOL},
    {0},
};

const PawlKind pawl_button_kind = {.name = "button",
                                   .properties = button_properties,
                                   .validate = validate_button,
                                   .spawn = spawn_button,
                                   .size = {{0.6f, 0.6f, 0.15f}},
                                   .visible = true};
const PawlKind pawl_trigger_kind = {.name = "trigger",
                                    .properties = trigger_properties,
                                    .validate = validate_trigger,
                                    .spawn = spawn_trigger};
