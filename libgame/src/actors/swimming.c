/* Swimming. After each move, three points of a swimmer (feet, waist and eyes) are tested against
 * the liquids. From the waist down, its velocity eases toward its stroke in all three axes, and the
 * controller only collides it: gravity, friction and its own steering are switched off. A swimmer
 * at the surface that presses against a wall looks for a ledge by sweeping up, across and down, and
 * is given just the speed that takes it there. */
#include "actors.h"

#include <pawl/game/standard.h>

#include <math.h>
#include <string.h>

enum { PROTECTED_SLOWING = 5, FIRST_DROWNING = 4, DROWNING_GROWTH = 2, WORST_DROWNING = 12 };
static const float swim_pace = 0.7f;  /* of its speed on land */
static const float swim_response = 5; /* the share of the way to its stroke, a second */
static const float sole = 0.03f;
static const float ledge_reach = 0.2f, ledge_margin = 0.25f;
static const float default_breath = 12;

PAWL_DEFINE_EVENT(pawl_splashed_event, PawlEvent, "splashed");
PAWL_DEFINE_EVENT(pawl_surfaced_event, PawlEvent, "surfaced");

static const PawlField swimmer_fields[] = {
    PAWL_FIELD_RANGE(PawlSwimmer, stroke, PAWL_VEC3, -2, 2),
    PAWL_FIELD_ENTITY(PawlSwimmer, liquid),
    PAWL_FIELD(PawlSwimmer, submerged_steps, PAWL_U32),
    PAWL_FIELD(PawlSwimmer, harm_rest_steps, PAWL_U32),
    PAWL_FIELD(PawlSwimmer, protected_steps, PAWL_U32),
    PAWL_FIELD_RANGE(PawlSwimmer, depth, PAWL_U32, PAWL_DEPTH_DRY, PAWL_DEPTH_EYES),
};
static const PawlRowType swimmer_type = PAWL_ROW_TYPE(PawlSwimmer, swimmer_fields);

const PawlComponent pawl_swimmer_component = {.name = "pawl_swimmer", .type = &swimmer_type};
const PawlComponent pawl_liquid_component = {.name = "pawl_liquid"};

PawlEntity pawl_liquid_at(const PawlSim *sim, PawlVec3 point)
{
    PAWL_STANDARD_FLOATS;
    for (PawlQuery query = pawl_query(sim, &pawl_liquid_component, NULL);
         pawl_query_next(&query);) {
        if (pawl_entity_holds_point(sim, query.entity, point)) {
            return query.entity;
        }
    }
    return (PawlEntity){0};
}

float pawl_liquid_harm(const PawlSim *sim, PawlVec3 feet)
{
    PAWL_STANDARD_FLOATS;
    PawlEntity liquid = sim->content->has_harmful_liquids
                            ? pawl_liquid_at(sim, glms_vec3_add(feet, pawl_vec3(0, sole, 0)))
                            : (PawlEntity){0};
    return liquid.generation ? pawl_entity_logic(sim, liquid).harm : 0;
}

size_t pawl_list_harmful_liquids(const PawlSim *sim, PawlBrush *brushes)
{
    const PawlLevel *level = sim->desc.level;
    size_t count = 0;
    for (size_t i = 0; i < level->entity_count && sim->content->has_harmful_liquids; i++) {
        const PawlEntityDef *def = &level->entities[i];
        PawlLogic logic = pawl_logic_of(sim->content->kinds[i], def);
        if (!logic.is_liquid || logic.harm <= 0) {
            continue;
        }
        const PawlBrush box = {.at = def->at,
                               .size = pawl_value_vec3(&def->properties, "size", glms_vec3_zero())};
        size_t parts = def->brush_count ? def->brush_count : 1;
        if (brushes) {
            memcpy(brushes + count, def->brush_count ? def->brushes : &box, parts * sizeof box);
        }
        count += parts;
    }
    return count;
}

/* 0: it never runs out. */
static uint32_t breath_steps(const PawlSim *sim, const PawlSwimmer *swimmer)
{
    return pawl_steps_in(
        pawl_value_float(pawl_entity_properties(sim, swimmer->liquid), "breath", default_breath));
}

float pawl_breath_left(const PawlSim *sim, PawlEntity swimmer)
{
    PAWL_STANDARD_FLOATS;
    const PawlSwimmer *row = pawl_get(sim, swimmer, &pawl_swimmer_component);
    uint32_t breath = row ? breath_steps(sim, row) : 0;
    return breath ? pawl_max(1 - (float)row->submerged_steps / (float)breath, 0) : 1;
}

/* How far above its feet the ledge behind the wall that it presses on is; 0 if there is none. */
static float ledge_height(const PawlSim *sim, const PawlCharacterState *state, float least_normal_y)
{
    PawlColliderDesc body;
    pawl_collider_get(sim->physics, state->collider, &body);
    const PawlFilter filter = {.mask = PAWL_LAYER_WORLD, .ignore = state->collider};
    PawlVec3 up = pawl_vec3(0, 2 * body.shape.half_extents.y, 0);
    PawlVec3 across = glms_vec3_scale(state->wall_normal, -ledge_reach);
    PawlHit hit;
    if (pawl_physics_sweep(sim->physics, body.shape, body.centre, up, &filter, &hit)) {
        up.y = pawl_max(up.y * hit.fraction - PAWL_CHARACTER_GAP, 0);
    }
    PawlVec3 raised = glms_vec3_add(body.centre, up);
    if (pawl_physics_sweep(sim->physics, body.shape, raised, across, &filter, &hit) ||
        !pawl_physics_sweep(sim->physics, body.shape, glms_vec3_add(raised, across),
                            glms_vec3_negate(up), &filter, &hit)) {
        return 0;
    }
    return hit.normal.y > least_normal_y ? hit.position.y - body.centre.y : 0;
}

void pawl_swimmer_steer(PawlSim *sim, const PawlWalker *walker, const PawlSwimmer *swimmer,
                        PawlCharacterInput *input, PawlCharacterTuning *tuning)
{
    PawlCharacterState state = pawl_character_state(sim->physics, walker->character);
    PawlVec3 stroke = glms_vec3_norm2(swimmer->stroke) > 0 ? swimmer->stroke : input->wish;
    float speed = swim_pace * (input->sprint ? tuning->sprint_speed : tuning->walk_speed);
    PawlVec3 lack = glms_vec3_sub(glms_vec3_scale(stroke, speed), state.velocity);
    PawlVec3 velocity = pawl_vec3_along(state.velocity, lack, swim_response * PAWL_STEP_SECONDS);
    if (swimmer->depth == PAWL_DEPTH_WAIST && glms_vec3_dot(state.wall_normal, stroke) < -0.1f) {
        float ledge = ledge_height(sim, &state, tuning->min_ground_normal_y);
        if (ledge > 0) {
            velocity.y = sqrtf(2 * fabsf(tuning->gravity) * (ledge + ledge_margin));
        }
    }
    pawl_character_set_velocity(sim->physics, walker->character, velocity);
    *input = (PawlCharacterInput){0};
    tuning->gravity = tuning->ground_friction = tuning->floor_snap = 0;
}

static void breathe(PawlSim *sim, PawlEntity entity, PawlSwimmer *swimmer)
{
    if (swimmer->depth < PAWL_DEPTH_EYES || swimmer->protected_steps > 0) {
        if (swimmer->submerged_steps > 0 && swimmer->depth < PAWL_DEPTH_EYES) {
            PawlEvent surfaced = pawl_event_about(sim, entity, swimmer->liquid, NULL);
            surfaced.amount = (float)swimmer->submerged_steps * PAWL_STEP_SECONDS;
            PAWL_EMIT(sim, pawl_surfaced_event, surfaced);
        }
        swimmer->submerged_steps = 0;
        return;
    }
    uint32_t breath = breath_steps(sim, swimmer);
    swimmer->submerged_steps++;
    uint32_t over = swimmer->submerged_steps - breath;
    if (breath > 0 && swimmer->submerged_steps >= breath && over % PAWL_STEPS_PER_SECOND == 0) {
        uint32_t amount = FIRST_DROWNING + DROWNING_GROWTH * (over / PAWL_STEPS_PER_SECOND);
        pawl_damage(sim, entity,
                    &(PawlDamage){.amount = pawl_min((float)amount, WORST_DROWNING),
                                  .source = swimmer->liquid,
                                  .point = pawl_entity_position(sim, entity)});
    }
}

static void suffer(PawlSim *sim, PawlEntity entity, PawlSwimmer *swimmer)
{
    const PawlValue *liquid = pawl_entity_properties(sim, swimmer->liquid);
    float damage = pawl_value_float(liquid, "damage", 0);
    swimmer->harm_rest_steps -= swimmer->harm_rest_steps > 0;
    if (damage > 0 && swimmer->harm_rest_steps == 0) {
        float slowing = swimmer->protected_steps > 0 ? PROTECTED_SLOWING : 1;
        swimmer->harm_rest_steps = pawl_steps_in(pawl_value_float(liquid, "interval", 1) * slowing);
        pawl_damage(sim, entity,
                    &(PawlDamage){.amount = damage * (float)swimmer->depth,
                                  .source = swimmer->liquid,
                                  .point = pawl_entity_position(sim, entity)});
    }
}

void pawl_swimmer_update(PawlSim *sim, PawlEntity entity, PawlSwimmer *swimmer)
{
    PawlCharacterState state = pawl_walker_state(sim, entity);
    PawlEntity liquid = pawl_liquid_at(sim, glms_vec3_add(state.feet, pawl_vec3(0, sole, 0)));
    if (liquid.generation && swimmer->depth == PAWL_DEPTH_DRY) {
        PAWL_EMIT(sim, pawl_splashed_event,
                  {.entity = entity,
                   .by = liquid,
                   .position = state.feet,
                   .amount = pawl_max(-state.velocity.y, state.landing_speed)});
    }
    swimmer->liquid = liquid;
    swimmer->depth = liquid.generation ? PAWL_DEPTH_FEET : PAWL_DEPTH_DRY;
    if (liquid.generation && pawl_liquid_at(sim, pawl_entity_position(sim, entity)).generation) {
        bool under = pawl_liquid_at(sim, pawl_entity_eye(sim, entity)).generation != 0;
        swimmer->depth = under ? PAWL_DEPTH_EYES : PAWL_DEPTH_WAIST;
    }
    swimmer->protected_steps -= swimmer->protected_steps > 0;
    if (pawl_is_alive(sim, entity) && sim->world->outcome == PAWL_PLAYING) {
        breathe(sim, entity, swimmer);
        suffer(sim, entity, swimmer);
    }
}
