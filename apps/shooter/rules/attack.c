/* Melee and hitscan attacks. */
#include "parts.h"

#include <pawl/core/hash.h>
#include <pawl/physics/query.h>

enum { MOST_TARGETS = 64, MOST_IN_REACH = 128 };

static uint64_t identify_impact(const void *event)
{
    const ShooterImpact *impact = event;
    const PawlEntity who[] = {impact->attacker, impact->target};
    return pawl_hash(who, sizeof who, 0);
}

PAWL_DEFINE_EVENT(shooter_shot_event, ShooterShot, "shot");
PAWL_DEFINE_EVENT_FULL(shooter_impact_event, ShooterImpact, "impact", 0, identify_impact);

PawlFilter shooter_shot_filter(const PawlSim *sim, PawlEntity attacker)
{
    return (PawlFilter){.mask = shooter_spares_players(sim, attacker) ? ~(uint32_t)PAWL_LAYER_PLAYER
                                                                      : PAWL_ALL_LAYERS,
                        .ignore = pawl_entity_collider(sim, attacker),
                        .is_shot = true};
}

uint32_t shooter_weapon_tag(const PawlSim *sim, PawlEntity attacker)
{
    const ShooterInventory *inventory = pawl_get(sim, attacker, &shooter_inventory_component);
    return inventory ? 1 + inventory->weapon : 0;
}

void shooter_hit(PawlSim *sim, PawlEntity target, ShooterBlow blow, PawlDamage damage,
                 PawlVec3 shove)
{
    if (shooter_spares_players(sim, damage.source) && pawl_seat_of(sim, target) != PAWL_NO_SEAT &&
        !pawl_entity_equal(target, damage.source)) {
        return;
    }
    const ShooterInventory *inventory = pawl_get(sim, damage.source, &shooter_inventory_component);
    if (inventory && inventory->berserk && !pawl_entity_equal(target, damage.source)) {
        damage.amount *= 2;
    }
    if (!inventory && pawl_get(sim, target, &shooter_inventory_component)) {
        damage.amount *= shooter_difficulty(sim)->damage_taken;
    }
    const ShooterSpecies *species = shooter_species_of(sim, target);
    if (pawl_damage(sim, target, &damage) > 0 && !pawl_is_alive(sim, target)) {
        shooter_note_killing_blow(sim, target, blow, damage.amount);
    }
    if (glms_vec3_norm2(shove) > 0) {
        pawl_shove(sim, target, species ? glms_vec3_divs(shove, species->weight) : shove);
    }
}

bool shooter_is_weak_spot(const PawlSim *sim, PawlEntity entity)
{
    return pawl_get(sim, entity, &pawl_weak_spot_component) != NULL;
}

bool shooter_is_flesh(const PawlSim *sim, PawlEntity entity)
{
    return pawl_ask(sim, entity, &pawl_takes_damage).row && !shooter_is_weak_spot(sim, entity);
}

/* Whether the world leaves a clear line from a point to the middle of a collider. */
static bool is_exposed(const PawlSim *sim, PawlVec3 from, PawlCollider collider)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlVec3 line = glms_vec3_sub(pawl_collider_centre(physics, collider), from);
    return !pawl_physics_ray_any(
        physics, from, line,
        &(PawlFilter){.mask = PAWL_LAYER_WORLD, .ignore = collider, .is_shot = true});
}

static void swing(PawlSim *sim, const ShooterShot *shot)
{
    const ShooterAttack *attack = shot->attack;
    PawlFilter filter = shooter_shot_filter(sim, shot->attacker);
    filter.mask &= PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR;
    PawlVec3 centre = pawl_entity_position(sim, shot->attacker);
    PawlCollider found[MOST_IN_REACH];
    uint32_t count = pawl_physics_overlap(pawl_sim_physics(sim), pawl_shape_sphere(attack->range),
                                          centre, &filter, found, MOST_IN_REACH);
    for (uint32_t i = 0; i < count && i < MOST_IN_REACH; i++) {
        PawlEntity target = pawl_entity_of(sim, found[i]);
        PawlVec3 middle = pawl_entity_position(sim, target);
        PawlVec3 way = pawl_vec3_flat_direction(glms_vec3_sub(middle, centre));
        /* A monster stops once its target's eye is in range, so a hit on the eye must count. */
        float distance = pawl_min(glms_vec3_distance(centre, middle),
                                  glms_vec3_distance(centre, pawl_entity_eye(sim, target)));
        bool in_arc = glms_vec3_norm2(way) == 0 ||
                      glms_vec3_dot(way, pawl_vec3_flat_direction(shot->direction)) >=
                          pawl_cos(attack->arc / 2);
        if (distance <= attack->range && in_arc && is_exposed(sim, shot->origin, found[i])) {
            PAWL_EMIT(sim, shooter_impact_event,
                      {.attacker = shot->attacker,
                       .target = target,
                       .position = middle,
                       .normal = glms_vec3_negate(way),
                       .zone = 1,
                       .flesh = true});
            shooter_hit(sim, target, SHOOTER_BLOW_MELEE,
                        (PawlDamage){.amount = attack->damage,
                                     .source = shot->attacker,
                                     .point = centre,
                                     .tag = shooter_weapon_tag(sim, shot->attacker)},
                        glms_vec3_scale(way, attack->knockback));
        }
    }
}

/* A blow also lands on a button or the like, if it is aimed at it. */
static void strike_weak_spot(PawlSim *sim, const ShooterShot *shot)
{
    const PawlFilter filter = {.mask = PAWL_LAYER_WORLD, .is_shot = true};
    PawlHit hit;
    if (!pawl_physics_ray(pawl_sim_physics(sim), shot->origin,
                          glms_vec3_scale(shot->direction, shot->attack->range), &filter, &hit)) {
        return;
    }
    PawlEntity target = pawl_entity_of(sim, hit.collider);
    if (shooter_is_weak_spot(sim, target)) {
        PAWL_EMIT(sim, shooter_impact_event,
                  {.attacker = shot->attacker,
                   .target = target,
                   .position = hit.position,
                   .normal = hit.normal,
                   .zone = 1});
        shooter_hit(sim, target, SHOOTER_BLOW_MELEE,
                    (PawlDamage){.amount = shot->attack->damage,
                                 .source = shot->attacker,
                                 .point = shot->origin},
                    glms_vec3_zero());
    }
}

static PawlVec3 turned(PawlVec3 direction, float across, float upward)
{
    PawlVec3 right = pawl_vec3_flat_direction(pawl_vec3(-direction.z, 0, direction.x));
    PawlVec3 up = glms_vec3_cross(right, direction);
    return pawl_vec3_direction(
        pawl_vec3_along(pawl_vec3_along(direction, right, across), up, upward));
}

static PawlVec3 scattered(PawlSim *sim, PawlVec3 direction, float scatter)
{
    float angle = pawl_random_between(pawl_sim_random(sim), -PAWL_PI, PAWL_PI);
    float off = pawl_random_between(pawl_sim_random(sim), 0, scatter);
    return turned(direction, off * pawl_cos(angle), off * pawl_sin(angle));
}

/* The first ray follows the aim, and the others are spread on a jittered ring around it. */
static PawlVec3 ray_direction(PawlSim *sim, const ShooterShot *shot, uint32_t ray)
{
    if (ray == 0) {
        return shot->direction;
    }
    float spread = shot->attack->spread;
    float angle = 2 * PAWL_PI * (float)(ray - 1) / (float)(shot->attack->rays - 1);
    float across =
        spread * (pawl_cos(angle) + pawl_random_between(pawl_sim_random(sim), -0.25f, 0.25f));
    float upward =
        spread * (pawl_sin(angle) + pawl_random_between(pawl_sim_random(sim), -0.25f, 0.25f));
    return turned(shot->direction, across, upward);
}

float shooter_falloff(const ShooterAttack *attack, float distance)
{
    PAWL_STANDARD_FLOATS;
    float span = attack->falloff_end - attack->falloff_start;
    return span > 0 ? pawl_lerp(1, attack->falloff_floor,
                                pawl_clamp((distance - attack->falloff_start) / span, 0, 1))
                    : 1;
}

/* The damage factor for head and leg hits, which applies only when a player hits a monster. */
static float zone_factor(const PawlSim *sim, PawlEntity attacker, const PawlHit *hit)
{
    const ShooterSpecies *species = shooter_species_of(sim, pawl_entity_of(sim, hit->collider));
    if (!species || !pawl_get(sim, attacker, &shooter_inventory_component)) {
        return 1;
    }
    PawlBounds body = pawl_collider_bounds(pawl_sim_physics(sim), hit->collider);
    float height = (hit->position.y - body.min.y) / (body.max.y - body.min.y);
    if (height >= 0.78f) {
        return species->head_factor;
    }
    return height <= 0.34f ? 0.6f : 1;
}

/* The sum of the rays that hit one target. */
typedef struct TargetHits {
    PawlEntity target;
    float damage, share; /* `share` is the fraction of the rays that hit it */
    bool in_head;
} TargetHits;

typedef struct Volley {
    TargetHits targets[MOST_TARGETS];
    uint32_t count;
} Volley;

static void add_hit(Volley *volley, PawlEntity target, float damage, float share, bool in_head)
{
    uint32_t i = 0;
    while (i < volley->count && !pawl_entity_equal(volley->targets[i].target, target)) {
        i++;
    }
    if (i < MOST_TARGETS) {
        volley->count += i == volley->count;
        volley->targets[i].target = target;
        volley->targets[i].damage += damage;
        volley->targets[i].share += share;
        volley->targets[i].in_head |= in_head;
    }
}

/* Returns where the ray stops. */
static PawlVec3 trace(PawlSim *sim, const ShooterShot *shot, PawlVec3 direction, Volley *volley)
{
    const float depth = 0.01f; /* a ray that starts inside a body does not hit it again */
    const ShooterAttack *attack = shot->attack;
    const PawlFilter filter = shooter_shot_filter(sim, shot->attacker);
    PawlVec3 from = shot->origin;
    float distance = 0;
    for (uint32_t passed = 0; distance < attack->range; passed++) {
        float left = attack->range - distance;
        PawlHit hit;
        if (!pawl_physics_ray(pawl_sim_physics(sim), from, glms_vec3_scale(direction, left),
                              &filter, &hit)) {
            break;
        }
        distance += hit.fraction * left;
        PawlEntity target = pawl_entity_of(sim, hit.collider);
        float zone = zone_factor(sim, shot->attacker, &hit);
        bool flesh = shooter_is_flesh(sim, target);
        PAWL_EMIT(sim, shooter_impact_event,
                  {.attacker = shot->attacker,
                   .target = target,
                   .position = hit.position,
                   .normal = hit.normal,
                   .zone = zone,
                   .flesh = flesh});
        add_hit(volley, target, attack->damage * zone * shooter_falloff(attack, distance),
                1 / (float)attack->rays, zone > 1 && attack->rays == 1);
        if (!flesh || passed == attack->pierces) {
            return hit.position;
        }
        from = pawl_vec3_along(hit.position, direction, depth);
        distance += depth;
    }
    return pawl_vec3_along(shot->origin, direction, attack->range);
}

static void shoot_rays(PawlSim *sim, ShooterShot *shot)
{
    const ShooterAttack *attack = shot->attack;
    if (attack->scatter > 0) {
        shot->direction = scattered(sim, shot->direction, attack->scatter);
    }
    Volley volley = {0};
    for (uint32_t ray = 0; ray < attack->rays; ray++) {
        PawlVec3 end = trace(sim, shot, ray_direction(sim, shot, ray), &volley);
        shot->end = ray == 0 ? end : shot->end;
    }
    for (uint32_t i = 0; i < volley.count; i++) {
        const TargetHits *hits = &volley.targets[i];
        shooter_hit(sim, hits->target, hits->in_head ? SHOOTER_BLOW_HEAD : SHOOTER_BLOW_SHOT,
                    (PawlDamage){.amount = hits->damage,
                                 .source = shot->attacker,
                                 .point = shot->origin,
                                 .tag = shooter_weapon_tag(sim, shot->attacker)},
                    glms_vec3_scale(pawl_vec3_flat_direction(shot->direction),
                                    attack->knockback * hits->share));
    }
}

bool shooter_attack(PawlSim *sim, PawlEntity attacker, const ShooterAttack *attack,
                    PawlVec3 direction)
{
    PAWL_STANDARD_FLOATS;
    ShooterShot shot = {.attacker = attacker,
                        .attack = attack,
                        .origin = pawl_entity_eye(sim, attacker),
                        .direction = direction};
    if (attack->delivery == SHOOTER_MELEE) {
        swing(sim, &shot);
        strike_weak_spot(sim, &shot);
    } else if (attack->delivery == SHOOTER_HITSCAN) {
        shoot_rays(sim, &shot);
    } else if (!shooter_launch(sim, attacker, attack, shot.origin, direction)) {
        return false;
    }
    PAWL_EMIT(sim, shooter_shot_event, shot);
    return true;
}
