/* Breakables: solids that damage or an activation destroys. */
#include "volume.h"

PAWL_DEFINE_EVENT(pawl_broke_event, PawlBreak, "broke");

static PawlResult shatter(PawlSim *sim, PawlEntity self, void *row,
                          const PawlActivation *activation)
{
    (void)row;
    PAWL_EMIT(sim, pawl_broke_event,
              {.entity = self,
               .by = activation->by,
               .position = pawl_entity_position(sim, self),
               .size = pawl_entity_size(sim, self)});
    pawl_entity_destroy(sim, self);
    pawl_fire(sim, self, activation);
    return PAWL_ACTIVATED;
}

static const PawlMechanism breakable_mechanism = {.activate = shatter,
                                                  .is_usable = pawl_never_usable};

const PawlComponent pawl_breakable_component = {.name = "pawl_breakable",
                                                .mechanism = &breakable_mechanism};

static void describe_breakable(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->health = pawl_value_float(&def->properties, "health", 20);
    logic->stimuli = PAWL_ON_FIRED | (logic->health > 0 ? PAWL_ON_DAMAGE : 0);
    logic->once = logic->vanishes = logic->is_solid = true;
}

static void spawn_breakable(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    (void)def;
    pawl_add(sim, entity, &pawl_breakable_component);
    float health = pawl_entity_logic(sim, entity).health;
    if (health > 0) {
        pawl_weak_spot_add(sim, entity, health);
    }
    PawlColliderDesc shape = pawl_entity_shape(sim, entity);
    pawl_entity_add_collider(sim, entity, &shape);
}

static const PawlProperty breakable_properties[] = {
    PAWL_FIRING_PROPERTIES,
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true},
    {.name = "health", .type = PAWL_PROPERTY_NUMBER, .high = 1e9f},
    {0},
};

const PawlKind pawl_breakable_kind = {.name = "breakable",
                                      .properties = breakable_properties,
                                      .validate = pawl_volume_validate,
                                      .spawn = spawn_breakable,
                                      .visible = true,
                                      .describe = describe_breakable};
