/* Volumes that push, hurt or are liquid. */
#include "volume.h"

#include "sim/sim.h"

#include <pawl/game/actor.h>

static const float default_hazard_damage = 5;

const char *const pawl_affects_names[] = {"all", "players", "actors", NULL};

static uint32_t affected_layers(const PawlEntityDef *def)
{
    static const uint32_t layers[] = {PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR, PAWL_LAYER_PLAYER,
                                      PAWL_LAYER_ACTOR};
    return layers[pawl_value_choice(&def->properties, "affects", pawl_affects_names, 0)];
}

void pawl_volume_add(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def,
                     const PawlComponent *component)
{
    pawl_add(sim, entity, component);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_TRIGGER,
                           affected_layers(def));
}

void pawl_volume_describe(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->stimuli = PAWL_ON_TOUCH;
    logic->visitors = affected_layers(def);
}

void pawl_volume_validate(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_unused_yaw(check);
}

/* Pushes. */

PAWL_DEFINE_EVENT(pawl_pushed_event, PawlEvent, "pushed");

static void touch_push(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                       PawlOverlapPhase phase)
{
    (void)row;
    const PawlValue *properties = pawl_entity_properties(sim, self);
    const PawlWalker *walker = pawl_get(sim, visitor, &pawl_walker_component);
    if (phase == PAWL_OVERLAP_END || !walker) {
        return;
    }
    pawl_character_set_velocity(sim->physics, walker->character,
                                pawl_value_vec3(properties, "velocity", glms_vec3_zero()));
    if (phase == PAWL_OVERLAP_BEGIN) {
        PAWL_EMIT_ABOUT(sim, pawl_pushed_event, visitor, self, NULL);
    }
    if (pawl_value_bool(properties, "once", false)) {
        pawl_entity_destroy(sim, self);
    }
}

static const PawlMechanism push_mechanism = {.touch = touch_push};

const PawlComponent pawl_push_component = {.name = "pawl_push", .mechanism = &push_mechanism};

static void spawn_push(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_volume_add(sim, entity, def, &pawl_push_component);
}

static void describe_push(const PawlEntityDef *def, PawlLogic *logic)
{
    pawl_volume_describe(def, logic);
    logic->pushes = true;
    logic->velocity = pawl_value_vec3(&def->properties, "velocity", glms_vec3_zero());
    logic->once = logic->vanishes = pawl_value_bool(&def->properties, "once", false);
}

static const PawlProperty push_properties[] = {
    VOLUME_PROPERTIES,
    {.name = "velocity", .type = PAWL_PROPERTY_VEC3, .required = true},
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {0},
};

const PawlKind pawl_push_kind = {.name = "push",
                                 .properties = push_properties,
                                 .validate = pawl_volume_validate,
                                 .spawn = spawn_push,
                                 .targeting = PAWL_TARGET_NEVER,
                                 .describe = describe_push};

/* Hazards. */

/* clang-format off */
#define HARM_PROPERTIES \
    {.name = "damage", .type = PAWL_PROPERTY_NUMBER, .high = 1e9f}, \
    {.name = "interval", .type = PAWL_PROPERTY_NUMBER, .high = PAWL_LONGEST_DELAY}
/* clang-format on */

static float harm_per_second(const PawlEntityDef *def, float default_damage)
{
    return pawl_value_float(&def->properties, "damage", default_damage) /
           pawl_max(pawl_value_float(&def->properties, "interval", 1), PAWL_STEP_SECONDS);
}

/* It strikes all who are inside in one step, and then rests. */
static void touch_hazard(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                         PawlOverlapPhase phase)
{
    (void)row;
    const PawlValue *properties = pawl_entity_properties(sim, self);
    uint32_t rested = pawl_stopwatch_steps(sim, self);
    if (phase == PAWL_OVERLAP_END || sim->world->outcome != PAWL_PLAYING ||
        (rested > 0 && rested < pawl_steps_in(pawl_value_float(properties, "interval", 1)))) {
        return;
    }
    pawl_stopwatch_start(sim, self);
    pawl_damage(
        sim, visitor,
        &(PawlDamage){.amount = pawl_value_float(properties, "damage", default_hazard_damage),
                      .source = self,
                      .point = pawl_entity_position(sim, visitor)});
}

static const PawlMechanism hazard_mechanism = {.touch = touch_hazard};

const PawlComponent pawl_hazard_component = {.name = "pawl_hazard", .mechanism = &hazard_mechanism};

static void spawn_hazard(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_volume_add(sim, entity, def, &pawl_hazard_component);
}

static void describe_hazard(const PawlEntityDef *def, PawlLogic *logic)
{
    pawl_volume_describe(def, logic);
    logic->harm = harm_per_second(def, default_hazard_damage);
}

static const PawlProperty hazard_properties[] = {VOLUME_PROPERTIES, HARM_PROPERTIES, {0}};

const PawlKind pawl_hazard_kind = {.name = "hazard",
                                   .properties = hazard_properties,
                                   .validate = pawl_volume_validate,
                                   .spawn = spawn_hazard,
                                   .targeting = PAWL_TARGET_NEVER,
                                   .describe = describe_hazard};

/* Liquids. Swimmers look for them, in actors/swimming.c. */

static void spawn_liquid(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    (void)def;
    pawl_add(sim, entity, &pawl_liquid_component);
}

static void describe_liquid(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->is_liquid = true;
    logic->harm = harm_per_second(def, 0);
}

static const PawlProperty liquid_properties[] = {
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true},
    HARM_PROPERTIES,
    {.name = "breath", .type = PAWL_PROPERTY_NUMBER, .high = PAWL_LONGEST_DELAY},
    {0},
};

const PawlKind pawl_liquid_kind = {.name = "liquid",
                                   .properties = liquid_properties,
                                   .validate = pawl_volume_validate,
                                   .spawn = spawn_liquid,
                                   .visible = true,
                                   .targeting = PAWL_TARGET_NEVER,
                                   .describe = describe_liquid};
