#include "arsenal.h"

#include <pawl/physics/query.h>

#include <math.h>

enum { FLIGHT_PARTS = 6 };

static const float blast_margin = 2.5f; /* beyond its radius, for whoever comes closer meanwhile */
static const float shot_room = 0.25f;   /* a projectile should pass things by this much */
static const float habit = 0.8f;        /* favours the weapon in hand */
static const float hopeless = 1e6f;     /* seconds */

PawlVec3 shooter_bot_lead(const PawlSim *sim, PawlEntity player, const ShooterAttack *attack,
                          PawlVec3 point, PawlVec3 velocity)
{
    PawlVec3 line = glms_vec3_sub(point, pawl_entity_eye(sim, player));
    if (attack->delivery != SHOOTER_PROJECTILE) {
        return pawl_vec3_direction(pawl_vec3_along(line, velocity, PAWL_STEP_SECONDS));
    }
    velocity.y = 0;
    PawlVec3 guess = pawl_vec3_along(line, velocity, glms_vec3_norm(line) / attack->speed);
    shooter_aim_projectile(
        sim, attack, pawl_vec3_along(line, velocity, glms_vec3_norm(guess) / attack->speed), &line);
    return line;
}

/* Whether it meets something of these layers within a distance. If so, writes where. */
static bool is_stopped(const PawlSim *sim, PawlEntity player, const ShooterAttack *attack,
                       PawlVec3 direction, float metres, uint32_t layers, PawlHit *hit)
{
    const PawlFilter filter = {
        .mask = layers, .ignore = pawl_entity_collider(sim, player), .is_shot = true};
    float gravity = attack->gravity * pawl_sim_desc(sim)->tuning->movement.gravity;
    int parts = gravity > 0 ? FLIGHT_PARTS : 1;
    float seconds = metres / attack->speed / (float)parts;
    PawlVec3 place = pawl_entity_eye(sim, player);
    direction.y += attack->loft;
    PawlVec3 velocity = glms_vec3_scale(pawl_vec3_direction(direction), attack->speed);
    for (int part = 0; part < parts; part++) {
        PawlVec3 move = glms_vec3_scale(velocity, seconds);
        move.y -= gravity * seconds * seconds / 2;
        if (pawl_physics_sweep(pawl_sim_physics(sim), pawl_shape_sphere(shot_room), place, move,
                               &filter, hit)) {
            return true;
        }
        place = glms_vec3_add(place, move);
        velocity.y -= gravity * seconds;
    }
    return false;
}

bool shooter_bot_would_blast_itself(const PawlSim *sim, PawlEntity player,
                                    const ShooterAttack *attack, PawlVec3 direction)
{
    uint32_t layers = PAWL_LAYER_WORLD | PAWL_LAYER_ACTOR |
                      (shooter_mode(sim) == SHOOTER_DEATHMATCH ? PAWL_LAYER_PLAYER : 0);
    PawlHit hit;
    return attack->delivery == SHOOTER_PROJECTILE &&
           is_stopped(sim, player, attack, direction, attack->blast_radius + 0.5f, layers, &hit);
}

/* The share of rays that stray by up to `angle` and still hit. */
static float hit_share(const Prey *prey, float distance, float angle)
{
    float share = prey->size / pawl_max(angle * distance, prey->size);
    return share * share;
}

static float ray_damage(const ShooterAttack *attack, const Prey *prey, float distance)
{
    float first =
        attack->scatter > 0 || attack->rays > 1 ? (1 + prey->ray_factor) / 2 : prey->ray_factor;
    float rays = first + (float)(attack->rays - 1) * hit_share(prey, distance, attack->spread);
    return attack->damage * shooter_falloff(attack, distance) * rays *
           hit_share(prey, distance, attack->scatter);
}

static float blast_damage(const PawlSim *sim, PawlEntity player, const ShooterAttack *attack,
                          const Prey *prey)
{
    PawlVec3 line = glms_vec3_sub(prey->middle, pawl_entity_eye(sim, player));
    float distance = glms_vec3_norm(line);
    float flight = distance / attack->speed;
    PawlVec3 aim;
    PawlHit hit;
    if (distance - prey->size < attack->blast_radius + blast_margin ||
        (attack->fuse > 0 && flight > attack->fuse) ||
        !shooter_aim_projectile(sim, attack, line, &aim) ||
        shooter_bot_would_blast_itself(sim, player, attack, aim) ||
        is_stopped(sim, player, attack, aim, distance - prey->size - 1, PAWL_LAYER_WORLD, &hit)) {
        return 0;
    }
    /* It may have turned aside by then, and only a shot that bursts on the floor forgives that. */
    float astray = 0.3f * flight * glms_vec3_norm(prey->velocity);
    float forgiven = prey->aloft || attack->bounce > 0 ? prey->size : attack->blast_radius;
    return attack->damage * forgiven / (forgiven + astray) *
           pawl_lerp(1, attack->blast_edge, pawl_min(prey->size / attack->blast_radius, 1));
}

/* The time to kill with it, and the worth in time of the ammunition. */
static float cost_of(const PawlSim *sim, PawlEntity player, const ShooterWeapon *weapon,
                     const Prey *prey)
{
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    const ShooterAttack *attack = &weapon->attack;
    float distance = glms_vec3_distance(prey->middle, pawl_entity_eye(sim, player));
    float damage = distance > attack->range ? 0
                   : attack->delivery == SHOOTER_MELEE
                       ? attack->damage / 2 /* it takes blows back */
                   : attack->delivery == SHOOTER_HITSCAN ? ray_damage(attack, prey, distance)
                                                         : blast_damage(sim, player, attack, prey);
    if (damage <= 0) {
        /* Failing all else, one that cannot hurt the player. */
        return attack->delivery == SHOOTER_PROJECTILE ? 2 * hopeless : hopeless;
    }
    float shots = ceilf(prey->health / damage);
    float spent =
        weapon->ammo == SHOOTER_NO_AMMO ? 0 : shots / (float)inventory->ammo[weapon->ammo];
    return pawl_min((shots - 0.5f) / attack->rate + prey->thrift * spent, hopeless / 2);
}

ShooterWeaponId shooter_bot_choose_weapon(const PawlSim *sim, PawlEntity player, const Prey *prey)
{
    const ShooterRoster *roster = shooter_roster(sim);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    ShooterWeaponId best = inventory->weapon;
    float least = INFINITY;
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        if (shooter_can_fire(sim, inventory, id)) {
            float cost = cost_of(sim, player, &roster->weapons[id], prey) *
                         (id == inventory->weapon ? habit : 1);
            best = cost < least ? id : best;
            least = pawl_min(cost, least);
        }
    }
    return best;
}

bool shooter_bot_can_reach(const PawlSim *sim, PawlEntity player, const Prey *prey)
{
    const ShooterRoster *roster = shooter_roster(sim);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    float distance = glms_vec3_distance(prey->middle, pawl_entity_eye(sim, player));
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        const ShooterAttack *attack = &roster->weapons[id].attack;
        if (attack->delivery != SHOOTER_MELEE && distance <= attack->range &&
            shooter_can_fire(sim, inventory, id)) {
            return true;
        }
    }
    return false;
}

float shooter_bot_best_distance(const ShooterAttack *attack)
{
    if (attack->delivery == SHOOTER_MELEE) {
        return 0;
    }
    float distance = attack->delivery == SHOOTER_PROJECTILE
                         ? attack->blast_radius + 2.5f * blast_margin
                     : attack->rays > 1 ? pawl_min(0.5f / pawl_max(attack->spread, 0.01f), 10)
                                        : 10;
    return pawl_min(distance, 0.7f * attack->range);
}

float shooter_bot_lack(const PawlSim *sim, const ShooterInventory *inventory,
                       const ShooterPickup *pickup)
{
    const ShooterRoster *roster = shooter_roster(sim);
    if (pickup->gift == SHOOTER_GIFT_WEAPON && !(inventory->owned >> pickup->item & 1)) {
        return 2;
    }
    ShooterAmmo ammo = shooter_gift_ammo(roster, pickup);
    if (ammo == SHOOTER_NO_AMMO) {
        return 0;
    }
    bool has_use = false;
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        has_use |= inventory->owned >> id & 1 && roster->weapons[id].ammo == ammo;
    }
    float lack = 1 - (float)inventory->ammo[ammo] / (float)roster->ammo[ammo].most;
    return has_use ? lack : lack / 2;
}
