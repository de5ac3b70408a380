/* Barrels, which burst when damaged or fired. */
#include "parts.h"

static const float default_health = 20, default_damage = 160;
static const float blast_radius = 5, blast_edge = 0.15f, knockback = 9;
static const float longest_drop = 8;

static PawlResult burst(PawlSim *sim, PawlEntity self, void *row, const PawlActivation *activation)
{
    (void)row;
    const ShooterProjectile blast = {
        .owner = activation->by,
        .damage = pawl_value_float(pawl_entity_properties(sim, self), "damage", default_damage),
        .knockback = knockback,
        .blast_radius = blast_radius,
        .blast_edge = blast_edge,
        .look = SHOOTER_MAX_LOOKS, /* none */
    };
    const PawlHit middle = {.position = pawl_entity_position(sim, self)};
    pawl_collider_set_role(pawl_sim_physics(sim), pawl_entity_collider(sim, self), PAWL_ROLE_GHOST);
    pawl_entity_destroy(sim, self);
    shooter_explode(sim, &blast, &middle);
    pawl_fire(sim, self, activation);
    return PAWL_ACTIVATED;
}

static const PawlMechanism barrel_mechanism = {.activate = burst, .is_usable = pawl_never_usable};

const PawlComponent shooter_barrel_component = {.name = "shooter_barrel",
                                                .mechanism = &barrel_mechanism};

static void describe_barrel(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->stimuli = PAWL_ON_DAMAGE | PAWL_ON_FIRED;
    logic->health = pawl_value_float(&def->properties, "health", default_health);
    logic->once = logic->vanishes = logic->is_solid = true;
}

static void spawn_barrel(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    PawlColliderDesc body = pawl_entity_shape(sim, entity);
    body.centre.y += body.shape.half_extents.y;
    PawlHit floor;
    if (pawl_physics_sweep(pawl_sim_physics(sim), body.shape, body.centre,
                           pawl_vec3(0, -longest_drop, 0), &(PawlFilter){.mask = PAWL_LAYER_WORLD},
                           &floor)) {
        body.centre = floor.position;
    }
    pawl_add(sim, entity, &shooter_barrel_component);
    pawl_entity_add_collider(sim, entity, &body);
    pawl_weak_spot_add(sim, entity, pawl_value_float(&def->properties, "health", default_health));
}

static const PawlProperty barrel_properties[] = {
    {.name = "health", .type = PAWL_PROPERTY_NUMBER, .high = 1e6f},
    {.name = "damage", .type = PAWL_PROPERTY_NUMBER, .high = 1e6f},
    PAWL_FIRING_PROPERTIES,
    {0},
};

const PawlKind shooter_barrel_kind = {.name = "barrel",
                                      .properties = barrel_properties,
                                      .spawn = spawn_barrel,
                                      .size = {{0.9f, 1.3f, 0.9f}},
                                      .visible = true,
                                      .describe = describe_barrel};
