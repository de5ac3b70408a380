/* Walls: geometry that can be removed, left out by difficulty or switched to its other images. */
#include "volume.h"

static PawlResult switch_wall(PawlSim *sim, PawlEntity self, void *row,
                              const PawlActivation *activation)
{
    (void)sim;
    (void)self;
    (void)activation;
    PawlWall *wall = row;
    wall->switched = !wall->switched;
    return PAWL_ACTIVATED;
}

static bool is_switched_wall(const void *row)
{
    return ((const PawlWall *)row)->switched;
}

static const PawlField wall_fields[] = {PAWL_FIELD(PawlWall, switched, PAWL_BOOL)};
static const PawlRowType wall_type = PAWL_ROW_TYPE(PawlWall, wall_fields);
static const PawlMechanism wall_mechanism = {
    .activate = switch_wall, .is_usable = pawl_never_usable, .is_switched = is_switched_wall};

const PawlComponent pawl_wall_component = {
    .name = "pawl_wall", .type = &wall_type, .mechanism = &wall_mechanism};

static void describe_wall(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->is_solid = pawl_value_bool(&def->properties, "solid", true);
}

static void spawn_wall(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &pawl_wall_component);
    if (pawl_value_bool(&def->properties, "solid", true)) {
        PawlColliderDesc shape = pawl_entity_shape(sim, entity);
        pawl_entity_add_collider(sim, entity, &shape);
    }
}

static const PawlProperty wall_properties[] = {
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true},
    {.name = "solid", .type = PAWL_PROPERTY_BOOL},
    {0},
};

const PawlKind pawl_wall_kind = {.name = "wall",
                                 .properties = wall_properties,
                                 .validate = pawl_volume_validate,
                                 .spawn = spawn_wall,
                                 .visible = true,
                                 .describe = describe_wall};
