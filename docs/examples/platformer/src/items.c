/* Collectibles and checkpoints. */
#include "platformer.h"

#include <string.h>

const PawlComponent touched_tag = {.name = "touched"};

static void collect(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                    PawlOverlapPhase phase)
{
    (void)row;
    if (phase == PAWL_OVERLAP_BEGIN && !pawl_get(sim, self, &touched_tag) &&
        pawl_ask(sim, visitor, &pawl_collects).row) {
        pawl_add(sim, self, &touched_tag);
        PAWL_EMIT_ABOUT(sim, pawl_taken_event, self, visitor,
                        pawl_value_string(pawl_entity_properties(sim, self), "what", NULL));
    }
}

static void pass_checkpoint(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                            PawlOverlapPhase phase)
{
    (void)row;
    Life *life = pawl_get(sim, visitor, &life_component);
    const PawlValue *properties = pawl_entity_properties(sim, self);
    int32_t order = pawl_value_int(properties, "order", 0);
    if (phase == PAWL_OVERLAP_BEGIN && life && order > life->checkpoint) {
        life->checkpoint = order;
        life->respawn = pawl_value_vec3(properties, "respawn", pawl_entity_position(sim, self));
        pawl_add(sim, self, &touched_tag);
    }
}

static const PawlMechanism collectible_mechanism = {.touch = collect};
static const PawlMechanism checkpoint_mechanism = {.touch = pass_checkpoint};

const PawlComponent collectible_component = {.name = "collectible",
                                             .mechanism = &collectible_mechanism};
const PawlComponent checkpoint_component = {.name = "checkpoint",
                                            .mechanism = &checkpoint_mechanism};

int32_t platformer_purse(const PawlSim *sim, const char *what)
{
    int32_t count = 0;
    for (PawlQuery query = pawl_query(sim, &collectible_component, &touched_tag);
         pawl_query_next(&query);) {
        const PawlValue *properties = pawl_entity_properties(sim, query.entity);
        if (strcmp(pawl_value_string(properties, "what", ""), what) == 0) {
            count += pawl_value_int(properties, "count", 1);
        }
    }
    return count;
}

/* The kind's `user` is its component. */
static void spawn_item(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, pawl_entity_kind(sim, entity)->user);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER);
}

static void validate_collectible(PawlCheck *check, const PawlEntityDef *def)
{
    if (pawl_value_int(&def->properties, "count", 1) <= 0) {
        pawl_check_report(check, "count", PAWL_WARNING, "it is worth nothing");
    }
}

static const PawlProperty collectible_properties[] = {
    {.name = "what", .type = PAWL_PROPERTY_STRING, .required = true},
    {.name = "count", .type = PAWL_PROPERTY_INTEGER, .low = -10000, .high = 10000},
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    {0},
};

static const PawlProperty checkpoint_properties[] = {
    {.name = "order", .type = PAWL_PROPERTY_INTEGER, .required = true},
    {.name = "respawn", .type = PAWL_PROPERTY_VEC3},
    {.name = "marker", .type = PAWL_PROPERTY_VEC3},
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    {0},
};

const PawlKind collectible_kind = {
    .name = "collectible",
    .properties = collectible_properties,
    .validate = validate_collectible,
    .spawn = spawn_item,
    .size = {{0.5f, 0.5f, 0.5f}},
    .visible = true,
    .inert = true,
    .must_be_reachable = true,
    .user = &collectible_component,
};

const PawlKind checkpoint_kind = {
    .name = "checkpoint",
    .properties = checkpoint_properties,
    .spawn = spawn_item,
    .size = {{1.5f, 2.5f, 1.5f}},
    .visible = true,
    .user = &checkpoint_component,
};
