#include "sim/sim.h"

#include <pawl/game/standard.h>

static PawlResult activate_exit(PawlSim *sim, PawlEntity self, void *row,
                                const PawlActivation *activation)
{
    (void)row;
    if (sim->world->outcome != PAWL_PLAYING) {
        return PAWL_NOTHING_TO_DO;
    }
    if (!pawl_unlock(sim, self, activation)) {
        return PAWL_REFUSED;
    }
    sim->world->outcome = PAWL_COMPLETE;
    sim->world->exit = pawl_entity_origin(sim, self);
    PAWL_EMIT_ABOUT(sim, pawl_reached_event, self, activation->by, pawl_sim_next_level(sim));
    const char *text = pawl_value_string(pawl_entity_properties(sim, self), "text", NULL);
    if (text) {
        PAWL_EMIT_ABOUT(sim, pawl_message_event, self, activation->by, text);
    }
    pawl_fire(sim, self, activation);
    return PAWL_ACTIVATED;
}

/* A locked exit refuses once, on entry. It still opens if the visitor gets the key while inside. */
static void touch_exit(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                       PawlOverlapPhase phase)
{
    (void)row;
    const char *color = pawl_value_string(pawl_entity_properties(sim, self), "key", NULL);
    if (phase == PAWL_OVERLAP_BEGIN ||
        (phase == PAWL_OVERLAP_STAY && pawl_has_key(sim, visitor, color))) {
        PawlActivation activation = pawl_activation_by(sim, visitor);
        pawl_activate(sim, self, &activation);
    }
}

static const PawlMechanism exit_mechanism = {.activate = activate_exit, .touch = touch_exit};

const PawlComponent pawl_exit_component = {.name = "exit", .mechanism = &exit_mechanism};

static void spawn_exit(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &pawl_exit_component);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_TRIGGER,
                           PAWL_LAYER_PLAYER);
}

static void validate_exit(PawlCheck *check, const PawlEntityDef *def)
{
    PawlVec3 size = pawl_value_vec3(&def->properties, "size", pawl_check_kind(check)->size);
    if (size.x != size.z) {
        pawl_check_unused_yaw(check);
    }
}

static void describe_exit(const PawlEntityDef *def, PawlLogic *logic)
{
    (void)def;
    logic->stimuli = PAWL_ON_FIRED | PAWL_ON_TOUCH | PAWL_ON_USE;
    logic->visitors = PAWL_LAYER_PLAYER;
    logic->once = logic->ends_level = true;
}

static const PawlProperty exit_properties[] = {
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    PAWL_LOCK_PROPERTIES,
    PAWL_FIRING_PROPERTIES,
    {.name = "next", .type = PAWL_PROPERTY_STRING},
    {.name = "text", .type = PAWL_PROPERTY_STRING},
    {0},
};

const PawlKind pawl_exit_kind = {.name = "exit",
                                 .properties = exit_properties,
                                 .validate = validate_exit,
                                 .spawn = spawn_exit,
                                 .size = {{1.5f, 2.5f, 1.5f}},
                                 .visible = true,
                                 .describe = describe_exit};
