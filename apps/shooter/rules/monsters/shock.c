/* Shock waves: rings that run out along the floor, and harm each player once who is not in the air
 * or behind a wall as one passes. */
#include "monsters.h"

#include <pawl/physics/query.h>

enum { MOST_SHOCKS = 16 };

static const float wave_height = 0.5f;
static const float half_width = 0.35f;
static const float greatest_rise = 1.5f; /* of the floor that it follows, up or down */
static const float deepest_floor = 8;    /* below one that flies */

static const PawlField shock_fields[] = {
    PAWL_FIELD_ENTITY(ShooterShock, owner),
    PAWL_FIELD_RANGE(ShooterShock, centre, PAWL_VEC3, -1e7, 1e7),
    PAWL_FIELD_RANGE(ShooterShock, radius, PAWL_F32, 0, 2000),
    PAWL_FIELD_RANGE(ShooterShock, speed, PAWL_F32, 0.01, 1000),
    PAWL_FIELD_RANGE(ShooterShock, reach, PAWL_F32, 0, 1000),
    PAWL_FIELD_RANGE(ShooterShock, height, PAWL_F32, 0, 100),
    PAWL_FIELD_RANGE(ShooterShock, damage, PAWL_F32, 0, 1e6),
    PAWL_FIELD_RANGE(ShooterShock, knockback, PAWL_F32, 0, 100),
    PAWL_FIELD(ShooterShock, struck, PAWL_U32),
};
static const PawlRowType shock_type = PAWL_ROW_TYPE(ShooterShock, shock_fields);

const PawlComponent shooter_shock_component = {
    .name = "shooter_shock", .type = &shock_type, .capacity = MOST_SHOCKS};

static const PawlFilter walls = {.mask = PAWL_LAYER_WORLD, .is_shot = true};

void shooter_start_shock(PawlSim *sim, PawlEntity owner, const ShooterAttack *attack)
{
    PawlHit floor = {.position = pawl_entity_feet(sim, owner)};
    if (!pawl_walker_state(sim, owner).grounded) {
        pawl_physics_ray(pawl_sim_physics(sim), floor.position, pawl_vec3(0, -deepest_floor, 0),
                         &walls, &floor);
    }
    ShooterShock *shock = pawl_component_count(sim, &shooter_shock_component) < MOST_SHOCKS
                              ? pawl_add(sim, pawl_entity_create(sim), &shooter_shock_component)
                              : NULL;
    if (shock) {
        *shock = (ShooterShock){.owner = owner,
                                .centre = floor.position,
                                .speed = attack->speed,
                                .reach = attack->range,
                                .height = wave_height,
                                .damage = attack->damage,
                                .knockback = attack->knockback};
    }
}

static bool is_caught(const PawlSim *sim, const ShooterShock *shock, PawlEntity player)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlCharacterState body = pawl_walker_state(sim, player);
    PawlVec3 out = glms_vec3_sub(body.feet, shock->centre);
    float past = shock->radius - pawl_vec3_flat_length(out);
    PawlVec3 source = pawl_vec3_along(shock->centre, pawl_vec3(0, 1, 0), greatest_rise);
    return past > -half_width && past < half_width + shock->speed * PAWL_STEP_SECONDS &&
           fabsf(out.y) <= greatest_rise &&
           (body.grounded ||
            pawl_physics_ray_any(physics, body.feet, pawl_vec3(0, -shock->height, 0),
                                 &(PawlFilter){.mask = PAWL_LAYER_WORLD})) &&
           !pawl_physics_ray_any(physics, source,
                                 glms_vec3_sub(pawl_entity_position(sim, player), source), &walls);
}

static void strike_players(PawlSim *sim, ShooterShock *shock)
{
    for (uint32_t seat = 0; seat < pawl_sim_desc(sim)->players; seat++) {
        PawlEntity player = pawl_player(sim, seat);
        if (shock->struck >> seat & 1 || !pawl_is_alive(sim, player) ||
            !is_caught(sim, shock, player)) {
            continue;
        }
        shock->struck |= 1U << seat;
        PawlVec3 out = glms_vec3_sub(pawl_entity_feet(sim, player), shock->centre);
        shooter_hit(
            sim, player, SHOOTER_BLOW_HEAVY,
            (PawlDamage){.amount = shock->damage, .source = shock->owner, .point = shock->centre},
            glms_vec3_scale(pawl_vec3_flat_direction(out), shock->knockback));
    }
}

void shooter_step_shocks(PawlSim *sim)
{
    for (PawlQuery query = pawl_query(sim, &shooter_shock_component, NULL);
         pawl_query_next(&query);) {
        ShooterShock *shock = query.row;
        shock->radius = pawl_min(shock->radius + shock->speed * PAWL_STEP_SECONDS, shock->reach);
        strike_players(sim, shock);
        if (shock->radius == shock->reach) {
            pawl_entity_destroy(sim, query.entity);
        }
    }
}
