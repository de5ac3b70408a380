#include <pawl/game/body.h>
#include <pawl/game/sim.h>
#include <pawl/game/standard.h>

static const float default_mass = 30;

const PawlComponent pawl_crate_component = {.name = "crate", .offers = {{&pawl_rides}}};

bool pawl_crate_add(PawlSim *sim, PawlEntity entity, PawlVec3 feet, PawlVec3 size, float mass)
{
    PAWL_STANDARD_FLOATS;
    if (!pawl_add(sim, entity, &pawl_crate_component)) {
        return false;
    }
    PawlBodyDesc desc =
        pawl_body_desc(pawl_shape_box(size), pawl_vec3(feet.x, feet.y + size.y / 2, feet.z));
    desc.collider.layer = PAWL_LAYER_WORLD;
    desc.mass = mass;
    desc.gravity = pawl_sim_level(sim)->gravity != 0 ? pawl_sim_level(sim)->gravity : desc.gravity;
    desc.friction = 0.8f;
    return pawl_entity_add_body(sim, entity, &desc).generation != 0;
}

static void spawn_crate(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_crate_add(sim, entity, def->at, pawl_entity_size(sim, entity),
                   pawl_value_float(&def->properties, "mass", default_mass));
}

static void validate_crate(PawlCheck *check, const PawlEntityDef *def)
{
    if (pawl_value_float(&def->properties, "mass", default_mass) <= 0) {
        pawl_check_report(check, "mass", PAWL_ERROR, "mass must be above 0");
    }
    pawl_check_unused_yaw(check);
}

static const PawlProperty crate_properties[] = {{.name = "size", .type = PAWL_PROPERTY_SIZE},
                                                {.name = "mass", .type = PAWL_PROPERTY_NUMBER},
                                                {0}};

const PawlKind pawl_crate_kind = {
    .name = "crate",
    .properties = crate_properties,
    .validate = validate_crate,
    .spawn = spawn_crate,
    .size = {{1.2f, 1.2f, 1.2f}},
    .visible = true,
    .must_be_reachable = true,
    .targeting = PAWL_TARGET_NEVER,
};
