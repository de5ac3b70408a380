/* Counters, which fire when they have been fired often enough. */
#include <pawl/game/standard.h>

enum { HIGHEST_COUNT = 1000000 };

static uint32_t count_of(const PawlValue *properties)
{
    return (uint32_t)pawl_value_int(properties, "count", 2);
}

static const char *progress_text(uint32_t left)
{
    static const char *const texts[] = {"That was the last.", "1 more to go.", "2 more to go.",
                                        "3 more to go."};
    return left < PAWL_COUNT(texts) ? texts[left] : "There are more to go.";
}

static PawlResult activate_counter(PawlSim *sim, PawlEntity self, void *row,
                                   const PawlActivation *activation)
{
    PawlCounter *counter = row;
    const PawlValue *properties = pawl_entity_properties(sim, self);
    if (counter->left == 0) {
        return PAWL_NOTHING_TO_DO;
    }
    counter->left--;
    if (pawl_value_bool(properties, "progress", true)) {
        PAWL_EMIT_ABOUT(sim, pawl_message_event, self, activation->by,
                        progress_text(counter->left));
    }
    if (counter->left == 0) {
        counter->left = pawl_value_bool(properties, "once", true) ? 0 : count_of(properties);
        pawl_fire(sim, self, activation);
    }
    return PAWL_ACTIVATED;
}

static const PawlField counter_fields[] = {PAWL_FIELD(PawlCounter, left, PAWL_U32)};
static const PawlRowType counter_type = PAWL_ROW_TYPE(PawlCounter, counter_fields);
static const PawlMechanism counter_mechanism = {.activate = activate_counter};

const PawlComponent pawl_counter_component = {
    .name = "pawl_counter", .type = &counter_type, .mechanism = &counter_mechanism};

static void spawn_counter(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    PawlCounter *counter = pawl_add(sim, entity, &pawl_counter_component);
    counter->left = count_of(&def->properties);
}

static void validate_counter(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_fires(check);
}

static void describe_counter(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->stimuli = PAWL_ON_FIRED;
    logic->count = count_of(&def->properties);
    logic->once = pawl_value_bool(&def->properties, "once", true);
}

static const PawlProperty counter_properties[] = {
    PAWL_FIRING_PROPERTIES,
    {.name = "count", .type = PAWL_PROPERTY_INTEGER, .low = 1, .high = HIGHEST_COUNT},
    {.name = "once", .type = PAWL_PROPERTY_BOOL},
    {.name = "progress", .type = PAWL_PROPERTY_BOOL},
    {0},
};

const PawlKind pawl_counter_kind = {.name = "counter",
                                    .properties = counter_properties,
                                    .validate = validate_counter,
                                    .spawn = spawn_counter,
                                    .targeting = PAWL_TARGET_REQUIRED,
                                    .describe = describe_counter};
