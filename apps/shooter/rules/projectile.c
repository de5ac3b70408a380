#include "parts.h"

#include <pawl/physics/query.h>

#include <jansson.h>

enum { LIFETIME_STEPS = 6 * PAWL_STEPS_PER_SECOND, LONGEST_FUSE = 60 * PAWL_STEPS_PER_SECOND };

static const float fastest_fall = 500;
static const float standoff = 0.02f;

PAWL_DEFINE_EVENT(shooter_blast_event, ShooterBlast, "blast");

/* Version 1 had fireballs, which shove nothing, and the launcher's rockets. */
static bool migrate_projectile(json_t *row, uint32_t from, PawlError *error)
{
    (void)from;
    enum { ROCKET_LOOK = 1 };
    return json_number_value(json_object_get(row, "knockback")) == 0 ||
           json_object_update_new(row, json_pack("{si si}", "look", ROCKET_LOOK, "weapon",
                                                 1 + SHOOTER_LAUNCHER)) == 0 ||
           pawl_fail_memory(error);
}

static bool fits_roster(const PawlSim *sim, const void *row)
{
    return ((const ShooterProjectile *)row)->look < shooter_roster(sim)->look_count;
}

static const PawlField projectile_fields[] = {
    PAWL_FIELD_ENTITY(ShooterProjectile, owner),
    PAWL_FIELD_RANGE(ShooterProjectile, position, PAWL_VEC3, -1e7, 1e7),
    PAWL_FIELD_RANGE(ShooterProjectile, velocity, PAWL_VEC3, -1000, 1000),
    PAWL_FIELD_RANGE(ShooterProjectile, damage, PAWL_F32, 0, 1e6),
    PAWL_FIELD_RANGE(ShooterProjectile, knockback, PAWL_F32, 0, 100),
    PAWL_FIELD_RANGE(ShooterProjectile, blast_radius, PAWL_F32, 0.01, 100),
    PAWL_FIELD_RANGE(ShooterProjectile, blast_edge, PAWL_F32, 0, 1),
    PAWL_FIELD_RANGE(ShooterProjectile, steps_left, PAWL_U32, 1, LONGEST_FUSE),
    PAWL_FIELD_RANGE(ShooterProjectile, gravity, PAWL_F32, 0, 1e4),
    PAWL_FIELD_RANGE(ShooterProjectile, bounce, PAWL_F32, 0, 1),
    PAWL_FIELD(ShooterProjectile, look, PAWL_U16),
    PAWL_FIELD(ShooterProjectile, weapon, PAWL_U16),
};
static const PawlRowType projectile_type =
    PAWL_ROW_TYPE_FULL(ShooterProjectile, projectile_fields, NULL, 2, migrate_projectile);

const PawlComponent shooter_projectile_component = {.name = "projectile",
                                                    .type = &projectile_type,
                                                    .check = fits_roster,
                                                    .capacity = SHOOTER_MAX_PROJECTILES};

/* If the projectile table is full, removes the oldest projectile that a monster fired. */
static void make_room_for_player(PawlSim *sim)
{
    PawlEntity oldest = {0};
    uint32_t least_left = UINT32_MAX;
    for (PawlQuery query = pawl_query(sim, &shooter_projectile_component, NULL);
         pawl_query_next(&query);) {
        const ShooterProjectile *projectile = query.row;
        if (projectile->steps_left < least_left &&
            !pawl_get(sim, projectile->owner, &pawl_player_component)) {
            least_left = projectile->steps_left;
            oldest = query.entity;
        }
    }
    if (pawl_component_count(sim, &shooter_projectile_component) == SHOOTER_MAX_PROJECTILES) {
        pawl_remove(sim, oldest, &shooter_projectile_component);
        pawl_entity_destroy(sim, oldest);
    }
}

bool shooter_launch(PawlSim *sim, PawlEntity owner, const ShooterAttack *attack, PawlVec3 origin,
                    PawlVec3 direction)
{
    if (pawl_get(sim, owner, &pawl_player_component)) {
        make_room_for_player(sim);
    }
    PawlEntity entity = pawl_entity_create(sim);
    ShooterProjectile *projectile = pawl_add(sim, entity, &shooter_projectile_component);
    if (!projectile) {
        pawl_entity_destroy(sim, entity);
        return false;
    }
    if (attack->loft > 0) {
        direction =
            pawl_vec3_direction(pawl_vec3_along(direction, pawl_vec3(0, 1, 0), attack->loft));
    }
    uint32_t fuse = pawl_steps_in(attack->fuse);
    *projectile = (ShooterProjectile){
        .owner = owner,
        .position = origin,
        .velocity = glms_vec3_scale(direction, attack->speed),
        .damage = attack->damage,
        .knockback = attack->knockback,
        .blast_radius = attack->blast_radius,
        .blast_edge = attack->blast_edge,
        .steps_left = fuse ? fuse : LIFETIME_STEPS,
        .gravity = attack->gravity * pawl_sim_desc(sim)->tuning->movement.gravity,
        .bounce = attack->bounce,
        .look = (uint16_t)attack->look,
        .weapon = (uint16_t)shooter_weapon_tag(sim, owner),
    };
    return true;
}

bool shooter_aim_projectile(const PawlSim *sim, const ShooterAttack *attack, PawlVec3 line,
                            PawlVec3 *aim)
{
    PAWL_STANDARD_FLOATS;
    float gravity = attack->gravity * pawl_sim_desc(sim)->tuning->movement.gravity;
    float run = pawl_vec3_flat_length(line);
    float square = attack->speed * attack->speed;
    float spare = square * square - gravity * (gravity * run * run + 2 * line.y * square);
    if (gravity > 0 && run > 0) {
        line.y =
            spare < 0 ? run : (gravity * run * run + 2 * line.y * square) / (square + sqrtf(spare));
    }
    /* The aim that its loft turns into this way of leaving. */
    PawlVec3 way = pawl_vec3_direction(line);
    float loft = attack->loft;
    *aim = glms_vec3_scale(way, loft * way.y +
                                    sqrtf(pawl_max(1 - loft * loft * (1 - way.y * way.y), 0)));
    aim->y -= loft;
    return spare >= 0;
}

/* The point whose distance counts: its middle or, since a weak spot may be as large as a wall or
 * sunk into one, a point just outside it on the near side. */
static PawlVec3 blast_point(const PawlSim *sim, PawlEntity target, PawlVec3 centre)
{
    if (!shooter_is_weak_spot(sim, target)) {
        return pawl_entity_position(sim, target);
    }
    PawlBounds box = pawl_collider_bounds(pawl_sim_physics(sim), pawl_entity_collider(sim, target));
    return glms_vec3_minv(glms_vec3_maxv(centre, glms_vec3_subs(box.min, standoff)),
                          glms_vec3_adds(box.max, standoff));
}

static bool feels_blast(const PawlSim *sim, PawlEntity target, PawlVec3 centre, PawlVec3 outward)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    const PawlFilter filter = {
        .mask = PAWL_LAYER_WORLD, .ignore = pawl_entity_collider(sim, target), .is_shot = true};
    PawlColliderDesc desc;
    return pawl_collider_get(physics, filter.ignore, &desc) && desc.role == PAWL_ROLE_SOLID &&
           !pawl_physics_ray_any(physics, centre, outward, &filter);
}

void shooter_explode(PawlSim *sim, const ShooterProjectile *projectile, const PawlHit *hit)
{
    PawlVec3 centre = pawl_vec3_along(hit->position, hit->normal, standoff);
    float radius = projectile->blast_radius;
    const ShooterRoster *roster = shooter_roster(sim);
    PAWL_EMIT(
        sim, shooter_blast_event,
        {.owner = projectile->owner,
         .target = pawl_entity_of(sim, hit->collider),
         .position = centre,
         .normal = hit->normal,
         .radius = radius,
         .look = projectile->look < roster->look_count ? &roster->looks[projectile->look] : NULL});
    /* Loops over entities, because many small brushes could fill an overlap query's results. */
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        PawlEntity target = pawl_entity_at(sim, slot);
        PawlVec3 outward = glms_vec3_sub(blast_point(sim, target, centre), centre);
        float reach = glms_vec3_norm(outward) / radius;
        if (reach <= 1 && feels_blast(sim, target, centre, outward)) {
            float share = pawl_lerp(1, projectile->blast_edge, reach);
            shooter_hit(
                sim, target, SHOOTER_BLOW_BURST,
                (PawlDamage){.amount = projectile->damage * share,
                             .source = projectile->owner,
                             .point = centre,
                             .tag = projectile->weapon},
                glms_vec3_scale(pawl_vec3_direction(outward), projectile->knockback * share));
        }
    }
}

void shooter_pull_down(ShooterProjectile *projectile)
{
    projectile->velocity.y =
        pawl_max(projectile->velocity.y - projectile->gravity * PAWL_STEP_SECONDS, -fastest_fall);
}

void shooter_step_projectiles(PawlSim *sim)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    for (PawlQuery query = pawl_query(sim, &shooter_projectile_component, NULL);
         pawl_query_next(&query);) {
        ShooterProjectile *projectile = query.row;
        if (projectile->bounce > 0) {
            continue;
        }
        shooter_pull_down(projectile);
        const PawlFilter filter = shooter_shot_filter(sim, projectile->owner);
        const PawlShape body = pawl_shape_sphere(SHOOTER_PROJECTILE_RADIUS);
        PawlVec3 flight = glms_vec3_scale(projectile->velocity, PAWL_STEP_SECONDS);
        PawlHit hit = {.position = projectile->position};
        /* A sweep ignores what it starts in, and something may have moved onto the projectile. */
        bool struck =
            pawl_physics_overlap(physics, body, hit.position, &filter, &hit.collider, 1) ||
            pawl_physics_sweep(physics, body, projectile->position, flight, &filter, &hit);
        if (struck || --projectile->steps_left == 0) {
            shooter_explode(sim, projectile, &hit);
            pawl_entity_destroy(sim, query.entity);
        } else {
            projectile->position = glms_vec3_add(projectile->position, flight);
        }
    }
}
