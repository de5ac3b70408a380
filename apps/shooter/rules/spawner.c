#include "parts.h"

#include <pawl/core/text.h>

enum { LARGEST_WAVE = 1000 };

static const float ring_radius = 1.5f;

typedef struct Spawner {
    uint32_t wave;
    uint32_t released; /* monsters of that wave so far */
    uint32_t due;      /* the step from which that wave may be released */
    bool started;
    uint8_t padding[3];
} Spawner;

/* NULL after the last. */
static const PawlValue *wave_of(const PawlSim *sim, PawlEntity self, uint32_t wave)
{
    return pawl_value_item(pawl_entity_properties(sim, self), "waves", wave);
}

static uint32_t wave_size(const PawlValue *wave)
{
    return (uint32_t)pawl_value_int(wave, "count", 1);
}

static ShooterSpeciesId wave_species(const PawlSim *sim, const PawlValue *wave)
{
    return shooter_find_species(shooter_roster(sim), pawl_value_string(wave, "kind", NULL));
}

static void await_wave(PawlSim *sim, PawlEntity self, Spawner *spawner, uint32_t wave)
{
    float delay = pawl_value_float(wave_of(sim, self, wave), "delay", 0);
    *spawner = (Spawner){wave, .due = pawl_sim_steps(sim) + pawl_steps_in(delay), .started = true};
}

static PawlResult activate_spawner(PawlSim *sim, PawlEntity self, void *row,
                                   const PawlActivation *activation)
{
    (void)activation;
    Spawner *spawner = row;
    if (spawner->started) {
        return PAWL_NOTHING_TO_DO;
    }
    await_wave(sim, self, spawner, 0);
    return PAWL_ACTIVATED;
}

static void step_spawner(PawlSim *sim, PawlEntity self, void *row)
{
    Spawner *spawner = row;
    const PawlValue *wave = spawner->started ? wave_of(sim, self, spawner->wave) : NULL;
    if (!wave || pawl_sim_steps(sim) < spawner->due) {
        return;
    }
    ShooterSpeciesId species = wave_species(sim, wave);
    if (species == SHOOTER_NONE) { /* a loaded state may have made a spawner of anything */
        return;
    }
    for (; spawner->released < wave_size(wave); spawner->released++) {
        float angle = 2 * PAWL_PI * (float)spawner->released / (float)wave_size(wave);
        const ShooterRing ring = {
            .middle = pawl_entity_position(sim, self), .radius = ring_radius, .yaw = angle};
        if (!shooter_release_monster(sim, &ring, species).generation) {
            return;
        }
    }
    await_wave(sim, self, spawner, spawner->wave + 1);
}

static const PawlField spawner_fields[] = {
    PAWL_FIELD(Spawner, wave, PAWL_U32),
    PAWL_FIELD_RANGE(Spawner, released, PAWL_U32, 0, LARGEST_WAVE),
    PAWL_FIELD(Spawner, due, PAWL_U32),
    PAWL_FIELD(Spawner, started, PAWL_BOOL),
    PAWL_FIELD(Spawner, padding, PAWL_PADDING),
};
static const PawlRowType spawner_type = PAWL_ROW_TYPE(Spawner, spawner_fields);
static const PawlMechanism spawner_mechanism = {.activate = activate_spawner, .step = step_spawner};

const PawlComponent shooter_spawner_component = {
    .name = "spawner", .type = &spawner_type, .mechanism = &spawner_mechanism};

static uint32_t monsters_from_wave(const PawlValue *properties, uint32_t first)
{
    uint32_t count = 0;
    for (uint32_t wave = first; wave < pawl_value_count(properties, "waves"); wave++) {
        count += wave_size(pawl_value_item(properties, "waves", wave));
    }
    return count;
}

uint32_t shooter_monsters_to_come(const PawlSim *sim)
{
    uint32_t count = 0;
    for (PawlQuery query = pawl_query(sim, &shooter_spawner_component, NULL);
         pawl_query_next(&query);) {
        const Spawner *spawner = query.row;
        count += monsters_from_wave(pawl_entity_properties(sim, query.entity), spawner->wave) -
                 spawner->released;
    }
    return count;
}

static uint32_t all_monsters(const PawlEntityDef *def)
{
    return monsters_from_wave(&def->properties, 0);
}

static void spawn_spawner(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &shooter_spawner_component);
    for (uint32_t i = 0; i < pawl_value_count(&def->properties, "waves"); i++) {
        shooter_expect_species(sim,
                               wave_species(sim, pawl_value_item(&def->properties, "waves", i)));
    }
}

static void validate_spawner(PawlCheck *check, const PawlEntityDef *def)
{
    if (!def->name) {
        pawl_check_report(check, "name", PAWL_ERROR, "name is missing, so nothing can set it off");
    }
    for (uint32_t i = 0; i < pawl_value_count(&def->properties, "waves"); i++) {
        if (pawl_value_float(pawl_value_item(&def->properties, "waves", i), "delay", 0) < 0) {
            char path[32];
            pawl_format(path, sizeof path, "waves[%u].delay", i);
            pawl_check_report(check, path, PAWL_WARNING, "%s has no effect below 0", path);
        }
    }
    if (def->yaw != 0) {
        pawl_check_report(check, "yaw", PAWL_WARNING,
                          "yaw has no effect: its monsters come out all round it");
    }
}

static const PawlProperty wave_properties[] = {
    {.name = "kind",
     .type = PAWL_PROPERTY_STRING,
     .required = true,
     .judge = shooter_check_species},
    {.name = "count", .type = PAWL_PROPERTY_INTEGER, .low = 1, .high = LARGEST_WAVE},
    {.name = "delay", .type = PAWL_PROPERTY_NUMBER},
    {0},
};
static const PawlProperty spawner_properties[] = {
    {.name = "waves", .type = PAWL_PROPERTY_LIST, .required = true, .items = wave_properties}, {0}};

const PawlKind shooter_spawner_kind = {.name = "spawner",
                                       .properties = spawner_properties,
                                       .validate = validate_spawner,
                                       .spawn = spawn_spawner,
                                       .offspring = all_monsters,
                                       .actor = true,
                                       .targeting = PAWL_TARGET_REQUIRED};
