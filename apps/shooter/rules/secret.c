#include "parts.h"

typedef struct Secret {
    bool found;
} Secret;

PAWL_DEFINE_EVENT(shooter_secret_event, PawlEvent, "secret");

static void touch_secret(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                         PawlOverlapPhase phase)
{
    Secret *secret = row;
    if (phase == PAWL_OVERLAP_BEGIN && !secret->found) {
        secret->found = true;
        PAWL_EMIT_ABOUT(sim, shooter_secret_event, self, visitor, NULL);
    }
}

static const PawlField secret_fields[] = {PAWL_FIELD(Secret, found, PAWL_BOOL)};
static const PawlRowType secret_type = PAWL_ROW_TYPE(Secret, secret_fields);
static const PawlMechanism secret_mechanism = {.touch = touch_secret};

const PawlComponent shooter_secret_component = {
    .name = "secret", .type = &secret_type, .mechanism = &secret_mechanism};

static void spawn_secret(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &shooter_secret_component);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER);
}

static void validate_secret(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_unused_yaw(check);
}

static const PawlProperty secret_properties[] = {{.name = "size", .type = PAWL_PROPERTY_SIZE}, {0}};

const PawlKind shooter_secret_kind = {.name = "secret",
                                      .properties = secret_properties,
                                      .validate = validate_secret,
                                      .spawn = spawn_secret,
                                      .size = {{2, 2.5f, 2}},
                                      .inert = true,
                                      .targeting = PAWL_TARGET_NEVER};

void shooter_count_secrets(const PawlSim *sim, ShooterTally *tally)
{
    for (PawlQuery query = pawl_query(sim, &shooter_secret_component, NULL);
         pawl_query_next(&query);) {
        tally->secrets++;
        tally->secrets_found += ((const Secret *)query.row)->found;
    }
}
