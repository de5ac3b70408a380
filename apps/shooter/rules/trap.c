/* Traps, which shoot a projectile when fired or at intervals. */
#include "parts.h"

/* Traps hold their fire beyond this, which leaves room for monsters and players. */
enum { MOST_FLYING = SHOOTER_MAX_PROJECTILES / 2 };
static const float muzzle = 0.25f; /* so that one set on a wall does not hit that wall */

static PawlVec3 direction_of(const PawlEntityDef *def)
{
    return pawl_vec3_direction(pawl_value_vec3(&def->properties, "direction", glms_vec3_zero()));
}

static PawlResult shoot(PawlSim *sim, PawlEntity self, void *row, const PawlActivation *activation)
{
    (void)row;
    (void)activation;
    const PawlEntityDef *def = pawl_entity_def(sim, self);
    if (!def || pawl_component_count(sim, &shooter_projectile_component) >= MOST_FLYING) {
        return PAWL_NOTHING_TO_DO;
    }
    const ShooterAttack dart = {
        .delivery = SHOOTER_PROJECTILE,
        .damage = pawl_value_float(&def->properties, "damage", 9),
        .speed = pawl_value_float(&def->properties, "speed", 15),
        .blast_radius = 1.3f, /* from any point of a player to its middle */
        .blast_edge = 1,
    };
    PawlVec3 direction = direction_of(def);
    return shooter_launch(sim, self, &dart, pawl_vec3_along(def->at, direction, muzzle), direction)
               ? PAWL_ACTIVATED
               : PAWL_NOTHING_TO_DO;
}

static void step_trap(PawlSim *sim, PawlEntity self, void *row)
{
    (void)row;
    uint32_t interval =
        pawl_steps_in(pawl_value_float(pawl_entity_properties(sim, self), "interval", 0));
    /* Its slot keeps several traps out of step with each other. */
    if (interval > 0 && (pawl_sim_steps(sim) + 37 * self.index) % interval == 0) {
        pawl_activate(sim, self, &(PawlActivation){0});
    }
}

static const PawlMechanism trap_mechanism = {.activate = shoot, .step = step_trap};

const PawlComponent shooter_trap_component = {.name = "shooter_trap", .mechanism = &trap_mechanism};

static void spawn_trap(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    (void)def;
    pawl_add(sim, entity, &shooter_trap_component);
}

static void validate_trap(PawlCheck *check, const PawlEntityDef *def)
{
    if (glms_vec3_norm2(direction_of(def)) == 0) {
        pawl_check_report(check, "direction", PAWL_ERROR, "direction has no length");
    }
    if (pawl_value_float(&def->properties, "interval", 0) == 0 && !pawl_check_is_target(check)) {
        pawl_check_report(check, NULL, PAWL_WARNING,
                          "it has no interval and nothing has it as a target, so it never shoots");
    }
}

static const PawlProperty trap_properties[] = {
    {.name = "direction", .type = PAWL_PROPERTY_VEC3, .required = true},
    {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .high = 500},
    {.name = "damage", .type = PAWL_PROPERTY_NUMBER, .high = 1e6f},
    {.name = "interval", .type = PAWL_PROPERTY_NUMBER, .high = PAWL_LONGEST_DELAY},
    {0},
};

const PawlKind shooter_trap_kind = {.name = "trap",
                                    .properties = trap_properties,
                                    .validate = validate_trap,
                                    .spawn = spawn_trap,
                                    .inert = true};
