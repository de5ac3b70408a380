/* A kind of the game's own: a spring that throws whoever steps on it, and says so. */
#include <pawl/game.h>

#include <stdio.h>
#include <string.h>

typedef struct Spring {
    float speed;
} Spring;

static PAWL_DEFINE_EVENT(sprang_event, PawlEvent, "sprang");

static void touch(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                  PawlOverlapPhase phase)
{
    const Spring *spring = row;
    if (phase == PAWL_OVERLAP_BEGIN) {
        pawl_shove(sim, visitor, pawl_vec3(0, spring->speed, 0));
        PAWL_EMIT_ABOUT(sim, sprang_event, self, visitor, NULL);
    }
}

/* With its fields described, a spring is saved, hashed and rolled back like everything else. */
static const PawlField spring_fields[] = {PAWL_FIELD_RANGE(Spring, speed, PAWL_F32, 0, 50)};
static const PawlRowType spring_type = PAWL_ROW_TYPE(Spring, spring_fields);
static const PawlMechanism spring_mechanism = {.touch = touch};
static const PawlComponent spring_component = {
    .name = "spring", .type = &spring_type, .mechanism = &spring_mechanism};

static void spawn(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    Spring *spring = pawl_add(sim, entity, &spring_component);
    spring->speed = pawl_value_float(&def->properties, "speed", 10);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER);
}

/* With its properties listed, the validator checks them. */
static const PawlProperty spring_properties[] = {
    {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .low = 0, .high = 50}, {0}};
static const PawlKind spring_kind = {
    .name = "spring", .properties = spring_properties, .spawn = spawn, .size = {{1, 0.2f, 1}}};

static const char level_text[] =
    "{\"brushes\": [{\"at\": [0, -0.5, 0], \"size\": [40, 1, 40]}],"
    " \"entities\": [{\"type\": \"player_spawn\"},"
    "                {\"type\": \"spring\", \"at\": [0, 0, -3], \"speed\": 15},"
    "                {\"type\": \"exit\", \"at\": [0, 5, -6]}]}";

int main(void)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "springs"});
    pawl_kinds_add_standard(kinds);
    pawl_kinds_add(kinds, &spring_kind);
    pawl_kinds_add_component(kinds, &spring_component);
    pawl_kinds_add_event(kinds, &sprang_event);

    PawlLevel *level = pawl_level_parse(level_text, strlen(level_text), kinds, NULL);
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, NULL);
    while (sim && pawl_sim_outcome(sim) == PAWL_PLAYING && pawl_sim_steps(sim) < 300) {
        pawl_sim_step(sim, &(PawlInput){.move.y = 1});
        PAWL_EACH_EVENT (sprang, sim, sprang_event) {
            printf("Boing, at z = %g in step %u.\n", sprang->position.z, pawl_sim_steps(sim));
        }
    }
    bool reached = sim && pawl_sim_outcome(sim) == PAWL_COMPLETE;
    puts(reached ? "The exit, five metres up, was reached." : "The exit was missed.");
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return reached ? 0 : 1;
}
