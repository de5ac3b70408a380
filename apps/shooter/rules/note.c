#include "parts.h"

#include <string.h>

static const float reading_distance = 3;
static const float least_alignment = 0.8f;

static const PawlProperty note_properties[] = {
    {.name = "text", .type = PAWL_PROPERTY_STRING, .required = true}, {0}};

static void validate_note(PawlCheck *check, const PawlEntityDef *def)
{
    (void)def;
    pawl_check_unused_looks(check, "on a note");
}

const PawlKind shooter_note_kind = {.name = "note",
                                    .properties = note_properties,
                                    .validate = validate_note,
                                    .size = {{0.42f, 0.56f, 0.02f}},
                                    .visible = true,
                                    .inert = true};

const char *shooter_note_in_view(const PawlSim *sim, PawlEntity player)
{
    PAWL_STANDARD_FLOATS;
    const PawlLevel *level = pawl_sim_level(sim);
    PawlVec3 eye = pawl_entity_eye(sim, player);
    PawlVec3 aim = pawl_player_aim(sim, player);
    const char *text = NULL;
    float best = least_alignment;
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        if (glms_vec3_distance(def->at, eye) > reading_distance ||
            strcmp(def->type, shooter_note_kind.name) != 0) {
            continue;
        }
        PawlVec3 way = pawl_vec3_direction(glms_vec3_sub(def->at, eye));
        /* Notes hang on walls, and sometimes a little inside them. */
        if (glms_vec3_dot(way, aim) > best &&
            pawl_actor_sees(sim, player, pawl_vec3_along(def->at, way, -0.25f))) {
            best = glms_vec3_dot(way, aim);
            text = pawl_value_string(&def->properties, "text", NULL);
        }
    }
    return text;
}
