#include "sim/sim.h"

#include <pawl/game/standard.h>

#include <math.h>

enum { FASTEST_RATE = 1000 };

static PawlResult toggle(PawlSim *sim, PawlEntity self, void *row, const PawlActivation *activation)
{
    (void)sim;
    (void)self;
    (void)activation;
    PawlLightFixture *fixture = row;
    fixture->on = !fixture->on;
    return PAWL_ACTIVATED;
}

static const PawlField fixture_fields[] = {
    PAWL_FIELD_RANGE(PawlLightFixture, depth, PAWL_F32, 0, 1),
    PAWL_FIELD_RANGE(PawlLightFixture, rate, PAWL_F32, -FASTEST_RATE, FASTEST_RATE),
    PAWL_FIELD(PawlLightFixture, phase, PAWL_F32),
    PAWL_FIELD_RANGE(PawlLightFixture, glow, PAWL_U8, PAWL_GLOW_STEADY, PAWL_GLOW_PULSE),
    PAWL_FIELD(PawlLightFixture, on, PAWL_BOOL),
    PAWL_FIELD(PawlLightFixture, padding, PAWL_PADDING),
};
static const PawlRowType fixture_type = PAWL_ROW_TYPE(PawlLightFixture, fixture_fields);
static const PawlMechanism fixture_mechanism = {.activate = toggle};

const PawlComponent pawl_light_fixture_component = {
    .name = "light_fixture", .type = &fixture_type, .mechanism = &fixture_mechanism};

static PawlGlow glow_of(const PawlKind *kind, const PawlValue *properties)
{
    if (pawl_value_member(properties, "pulse")) {
        return PAWL_GLOW_PULSE;
    }
    return pawl_value_member(properties, "flicker") ? PAWL_GLOW_FLAME
                                                    : *(const PawlGlow *)kind->user;
}

static void spawn_fixture(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    const PawlValue *properties = &def->properties;
    PawlGlow glow = glow_of(pawl_entity_kind(sim, entity), properties);
    float depth =
        pawl_value_float(properties, "pulse", pawl_value_float(properties, "flicker", 0.22f));
    float spread = 0.37f * def->at.x + 0.11f * def->at.z;
    float period = pawl_value_float(properties, "period", 3.5f);
    float rate = glow == PAWL_GLOW_PULSE ? 1 / period : pawl_value_float(properties, "rate", 7);
    PawlLightFixture *fixture = pawl_add(sim, entity, &pawl_light_fixture_component);
    *fixture = (PawlLightFixture){
        .depth = pawl_clamp(depth, 0, 1),
        .rate = pawl_clamp(rate, -FASTEST_RATE, FASTEST_RATE),
        .phase = pawl_value_float(properties, "phase", spread - floorf(spread)),
        .glow = (uint8_t)(depth > 0 ? glow : PAWL_GLOW_STEADY),
        .on = pawl_value_bool(properties, "on", true),
    };
}

static void validate_depth(PawlCheck *check, const PawlEntityDef *def, const char *key)
{
    float depth = pawl_value_float(&def->properties, key, 0);
    if (depth < 0 || depth > 1) {
        pawl_check_report(check, key, PAWL_WARNING, "%s is a depth from 0 to 1, but is %g", key,
                          depth);
    }
}

static void validate_fixture(PawlCheck *check, const PawlEntityDef *def)
{
    const PawlValue *properties = &def->properties;
    PawlGlow glow = glow_of(pawl_check_kind(check), properties);
    validate_depth(check, def, "pulse");
    validate_depth(check, def, "flicker");
    if (pawl_value_member(properties, "pulse")) {
        pawl_check_unused(check, "flicker", "beside a pulse");
    }
    if (glow != PAWL_GLOW_FLAME) {
        pawl_check_unused(check, "rate", "unless it flickers");
    }
    if (glow != PAWL_GLOW_PULSE) {
        pawl_check_unused(check, "period", "unless it pulses");
    } else if (pawl_value_float(properties, "period", 1) <= 0) {
        pawl_check_report(check, "period", PAWL_WARNING, "period should be above 0");
    }
    if (glow == PAWL_GLOW_STEADY) {
        pawl_check_unused(check, "phase", "unless it flickers or pulses");
    }
    if (pawl_value_member(properties, "light") && !pawl_value_bool(properties, "on", true) &&
        !pawl_check_is_target(check)) {
        pawl_check_report(
            check, "on", PAWL_WARNING,
            "it starts off and nothing has it as a target, so its light is never lit");
    }
}

static const PawlGlow glows[] = {PAWL_GLOW_STEADY, PAWL_GLOW_FLAME, PAWL_GLOW_PULSE};
static const PawlProperty fixture_properties[] = {
    {.name = "light", .type = PAWL_PROPERTY_LIGHT},
    {.name = "on", .type = PAWL_PROPERTY_BOOL},
    {.name = "size", .type = PAWL_PROPERTY_VEC3},
    {.name = "color", .type = PAWL_PROPERTY_COLOR},
    {.name = "flicker", .type = PAWL_PROPERTY_NUMBER},
    {.name = "rate", .type = PAWL_PROPERTY_NUMBER},
    {.name = "pulse", .type = PAWL_PROPERTY_NUMBER},
    {.name = "period", .type = PAWL_PROPERTY_NUMBER},
    {.name = "phase", .type = PAWL_PROPERTY_NUMBER},
    {0},
};

const PawlKind pawl_light_switch_kind = {.name = "light_switch",
                                         .properties = fixture_properties,
                                         .validate = validate_fixture,
                                         .spawn = spawn_fixture,
                                         .inert = true,
                                         .user = &glows[PAWL_GLOW_STEADY]};

PawlKind pawl_light_fixture_kind(const char *name, PawlVec3 size, PawlGlow glow)
{
    return (PawlKind){.name = name,
                      .properties = fixture_properties,
                      .validate = validate_fixture,
                      .spawn = spawn_fixture,
                      .size = size,
                      .visible = true,
                      .inert = true,
                      .user = &glows[glow]};
}

/* The angle is wrapped in double precision, so the wave stays smooth after hours of play. */
static float sine(double radians)
{
    return pawl_sin((float)fmod(radians, 2 * (double)PAWL_PI));
}

static float brightness_of(const PawlSim *sim, const PawlLightFixture *fixture)
{
    double cycles = (double)sim->world->steps / PAWL_STEPS_PER_SECOND * fixture->rate;
    double u = cycles + 10.0 * fixture->phase;
    float wave = 1;
    if (fixture->glow == PAWL_GLOW_PULSE) {
        wave = sine(2 * (double)PAWL_PI * (cycles + fixture->phase));
    } else if (fixture->glow == PAWL_GLOW_FLAME) {
        wave = 0.6f * sine(u) + 0.3f * sine(1.7 * u + 1.3) + 0.1f * sine(0.31 * u + 2.1);
    }
    return fixture->on ? pawl_clamp(1 - fixture->depth * (1 - wave) / 2, 0, 1) : 0;
}

float pawl_fixture_brightness(const PawlSim *sim, PawlEntity fixture)
{
    PAWL_STANDARD_FLOATS;
    const PawlLightFixture *row = pawl_get(sim, fixture, &pawl_light_fixture_component);
    return row ? brightness_of(sim, row) : 1;
}

const PawlLevelLight *pawl_fixture_light(const PawlSim *sim, PawlEntity fixture)
{
    const char *name = pawl_value_string(pawl_entity_properties(sim, fixture), "light", NULL);
    const Name *light = pawl_names_find(&sim->content->names.lights, name);
    return light ? &sim->desc.level->lights[light->owner] : NULL;
}

void pawl_light_brightnesses(const PawlSim *sim, float *brightnesses)
{
    PAWL_STANDARD_FLOATS;
    size_t count = sim->desc.level->light_count;
    for (size_t i = 0; i < count; i++) {
        brightnesses[i] = -1;
    }
    for (PawlQuery query = pawl_query(sim, &pawl_light_fixture_component, NULL);
         pawl_query_next(&query);) {
        const PawlLevelLight *light = pawl_fixture_light(sim, query.entity);
        if (light) {
            float *brightness = &brightnesses[light - sim->desc.level->lights];
            *brightness = pawl_max(*brightness, brightness_of(sim, query.row));
        }
    }
    /* Each passes its brightness on to the next light of the same name. */
    const uint32_t *next = sim->content->names.lights.next;
    for (size_t i = 0; i < count; i++) {
        brightnesses[i] = brightnesses[i] < 0 ? 1 : brightnesses[i];
        if (next[i] != NO_OWNER) {
            brightnesses[next[i]] = brightnesses[i];
        }
    }
}
