/* Enemies walk from point to point, hurt what they touch, and die when jumped on. */
#include "platformer.h"

static const float arrival_distance = 0.6f, rest_time = 0.6f;
static const float look_ahead = 0.9f, leap_length = 5;
static const float damage_per_second = 60;
static const float bounce_speed = 7.5f, held_bounce_speed = 11;

typedef struct Enemy {
    uint32_t waypoint; /* of its route; one past the end is where it started */
    uint32_t rest;
} Enemy;

enum { PATROL, LEAPER };
static const char *const enemy_kinds[] = {"patrol", "leaper", NULL};

static bool has_floor(const PawlSim *sim, PawlVec3 feet)
{
    feet.y += 0.5f;
    return pawl_physics_ray_any(pawl_sim_physics(sim), feet, pawl_vec3(0, -1.5f, 0),
                                &(PawlFilter){.mask = PAWL_LAYER_WORLD});
}

static void leap(PawlSim *sim, PawlEntity self, PawlVec3 way)
{
    const PawlCharacterTuning *tuning = &pawl_sim_desc(sim)->tuning->movement;
    PawlVec3 velocity =
        glms_vec3_scale(way, leap_length * tuning->gravity / (2 * tuning->jump_speed));
    velocity.y = tuning->jump_speed;
    pawl_shove(sim, self, glms_vec3_sub(velocity, pawl_walker_state(sim, self).velocity));
}

static void patrol(PawlSim *sim, PawlEntity self, void *row)
{
    Enemy *enemy = row;
    const PawlEntityDef *def = pawl_entity_def(sim, self);
    PawlCharacterState body = pawl_walker_state(sim, self);
    if (!def || !body.grounded) {
        return;
    }
    if (enemy->rest) {
        enemy->rest--;
        return;
    }
    PawlVec3 left = glms_vec3_sub(
        pawl_value_vec3(pawl_value_item(&def->properties, "route", enemy->waypoint), NULL, def->at),
        body.feet);
    left.y = 0;
    PawlVec3 way = pawl_vec3_direction(left);
    bool at_drop = !has_floor(sim, pawl_vec3_along(body.feet, way, look_ahead));
    bool leaps = at_drop &&
                 pawl_value_choice(&def->properties, "kind", enemy_kinds, PATROL) == LEAPER &&
                 has_floor(sim, pawl_vec3_along(body.feet, way, leap_length));
    if (glms_vec3_norm(left) <= arrival_distance || (at_drop && !leaps)) {
        enemy->waypoint = (enemy->waypoint + 1) % (pawl_value_count(&def->properties, "route") + 1);
        enemy->rest = pawl_steps_in(rest_time);
        pawl_actor_stop(sim, self);
        return;
    }
    pawl_actor_walk(sim, self, way, pawl_value_float(&def->properties, "speed", 0.55f));
    if (leaps) {
        leap(sim, self, way);
    }
}

void enemies_meet_runners(PawlSim *sim)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    for (PawlQuery query = pawl_query(sim, &runner_component, &pawl_player_component);
         pawl_query_next(&query);) {
        PawlCharacterState body = pawl_walker_state(sim, query.entity);
        PawlEntity underfoot = pawl_entity_of(sim, body.ground);
        PawlColliderDesc shape;
        PawlCollider touched;
        if (pawl_get(sim, underfoot, &enemy_component)) {
            bool held =
                pawl_input_held(pawl_player_input(sim, ((const PawlPlayer *)query.other)->number),
                                PAWL_ACTION_JUMP);
            pawl_damage(sim, underfoot, &(PawlDamage){.amount = 1e9f, .source = query.entity});
            pawl_shove(sim, query.entity, pawl_vec3(0, held ? held_bounce_speed : bounce_speed, 0));
        } else if (pawl_collider_get(physics, body.collider, &shape)) {
            shape.shape.half_extents =
                glms_vec3_add(shape.shape.half_extents, pawl_vec3(0.05f, 0, 0.05f));
            if (pawl_physics_overlap(physics, shape.shape, shape.centre,
                                     &(PawlFilter){.mask = PAWL_LAYER_ACTOR}, &touched, 1)) {
                pawl_damage(sim, query.entity,
                            &(PawlDamage){.amount = damage_per_second * PAWL_STEP_SECONDS,
                                          .source = pawl_entity_of(sim, touched)});
            }
        }
    }
}

static const PawlField enemy_fields[] = {PAWL_FIELD(Enemy, waypoint, PAWL_U32),
                                         PAWL_FIELD(Enemy, rest, PAWL_U32)};
static const PawlRowType enemy_type = PAWL_ROW_TYPE(Enemy, enemy_fields);
static const PawlBrain enemy_brain = {.act = patrol};

const PawlComponent enemy_component = {.name = "enemy", .type = &enemy_type, .brain = &enemy_brain};

static void spawn_enemy(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    const PawlActorDesc actor = {
        .body = pawl_shape_box(pawl_entity_size(sim, entity)),
        .feet = def->at,
        .health = pawl_value_float(&def->properties, "health", 20),
        .faces = true,
        .brain = &enemy_component,
    };
    pawl_actor_add(sim, entity, &actor);
}

static const PawlProperty enemy_properties[] = {
    {.name = "route", .type = PAWL_PROPERTY_POINTS, .required = true},
    {.name = "kind", .type = PAWL_PROPERTY_STRING, .choices = enemy_kinds},
    {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .low = 0, .high = 1},
    {.name = "health", .type = PAWL_PROPERTY_NUMBER, .low = 0.001f, .high = 1e6f},
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    {0},
};

const PawlKind enemy_kind = {.name = "enemy",
                             .properties = enemy_properties,
                             .spawn = spawn_enemy,
                             .size = {{0.7f, 0.7f, 0.7f}},
                             .visible = true,
                             .actor = true};
