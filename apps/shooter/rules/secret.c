#include "parts.h"

typedef struct Secret {
    bool found;
} Secret;

PAWL_DEFINE_EVENT(shooter_secret_event, PawlEvent, "secret");

static PawlResult find_secret(PawlSim *sim, PawlEntity self, void *row,
                              const PawlActivation *activation)
{
    Secret *secret = row;
    if (secret->found) {
        return PAWL_NOTHING_TO_DO;
    }
    secret->found = true;
    PAWL_EMIT_ABOUT(sim, shooter_secret_event, self, activation->by, NULL);
    pawl_fire(sim, self, activation);
    return PAWL_ACTIVATED;
}

static void touch_secret(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                         PawlOverlapPhase phase)
{
    if (phase == PAWL_OVERLAP_BEGIN) {
        PawlActivation activation = pawl_activation_by(sim, visitor);
        find_secret(sim, self, row, &activation);
    }
}

static const PawlField secret_fields[] = {PAWL_FIELD(Secret, found, PAWL_BOOL)};
static const PawlRowType secret_type = PAWL_ROW_TYPE(Secret, secret_fields);
static const PawlMechanism secret_mechanism = {
    .activate = find_secret, .touch = touch_secret, .is_usable = pawl_never_usable};

const PawlComponent shooter_secret_component = {
    .name = "secret", .type = &secret_type, .mechanism = &secret_mechanism};

static bool is_touched(const PawlEntityDef *def)
{
    return pawl_value_bool(&def->properties, "touch", true);
}

static void spawn_secret(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &shooter_secret_component);
    if (is_touched(def)) {
        pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                               PAWL_LAYER_PLAYER);
    }
}

static void validate_secret(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_unused_yaw(check);
}

static void describe_secret(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->stimuli = (is_touched(def) ? PAWL_ON_TOUCH : 0) | PAWL_ON_FIRED;
    logic->visitors = PAWL_LAYER_PLAYER;
    logic->once = true;
}

static const PawlProperty secret_properties[] = {
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    {.name = "touch", .type = PAWL_PROPERTY_BOOL, .version = 2},
    PAWL_FIRING_PROPERTIES,
    {0},
};

const PawlKind shooter_secret_kind = {.name = "secret",
                                      .properties = secret_properties,
                                      .validate = validate_secret,
                                      .spawn = spawn_secret,
                                      .size = {{2, 2.5f, 2}},
                                      .inert = true,
                                      .targeting = PAWL_TARGET_FROM_VERSION_2,
                                      .describe = describe_secret};

void shooter_count_secrets(const PawlSim *sim, ShooterTally *tally)
{
    for (PawlQuery query = pawl_query(sim, &shooter_secret_component, NULL);
         pawl_query_next(&query);) {
        tally->secrets++;
        tally->secrets_found += ((const Secret *)query.row)->found;
    }
}
