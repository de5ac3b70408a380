/* Attacks, which players and monsters share. Damage shows as pawl_hurt_event and
 * pawl_died_event. */
#ifndef SHOOTER_COMBAT_H
#define SHOOTER_COMBAT_H

#include <shooter/roster.h>

#include <pawl/game/event.h>

#define SHOOTER_MAX_PROJECTILES 64

/* It has no collider; its last position was `velocity` times one step back. */
typedef struct ShooterProjectile {
    PawlEntity owner;
    PawlVec3 position, velocity;
    float damage, knockback, blast_radius, blast_edge;
    uint32_t steps_left;
    float gravity; /* in m/s^2 */
    float bounce;  /* as in ShooterAttack */
    uint16_t look;
    uint16_t weapon; /* 1 + the player's weapon that fired it, or 0 */
} ShooterProjectile;

extern const PawlComponent shooter_projectile_component;

/* `direction` has length 1. Returns false, counting a refusal, if there is no room for a
 * projectile. */
bool shooter_attack(PawlSim *sim, PawlEntity attacker, const ShooterAttack *attack,
                    PawlVec3 direction);

/* The share of its damage that a ray has left at a distance. */
float shooter_falloff(const ShooterAttack *attack, float distance);
/* Writes the direction in which to fire a projectile so that it comes to the end of `line`, by the
 * lower arc if it falls. If that is too far, returns false and aims for the greatest distance. */
bool shooter_aim_projectile(const PawlSim *sim, const ShooterAttack *attack, PawlVec3 line,
                            PawlVec3 *aim);

/* A ring that runs out along the floor, and harms the players whose feet it meets. */
typedef struct ShooterShock {
    PawlEntity owner;
    PawlVec3 centre; /* on the floor */
    float radius;    /* it grows at `speed` up to `reach` */
    float speed, reach, height;
    float damage, knockback;
    uint32_t struck; /* a bit for each seat */
} ShooterShock;

extern const PawlComponent shooter_shock_component;

typedef struct ShooterShot {
    PawlEntity attacker;
    const ShooterAttack *attack; /* in the roster */
    PawlVec3 origin, direction;
    PawlVec3 end; /* hitscan: where its first ray stopped */
} ShooterShot;

/* Where a ray or a blow landed. */
typedef struct ShooterImpact {
    PawlEntity attacker;
    PawlEntity target; /* null for a brush */
    PawlVec3 position, normal;
    float zone; /* the factor for where it struck: above 1 for the head */
    bool flesh; /* the target takes damage, and is no button or barrel */
} ShooterImpact;

typedef struct ShooterBlast {
    PawlEntity owner;
    PawlEntity target;         /* null for a brush, or in the air */
    PawlVec3 position, normal; /* the normal is zero in the air */
    float radius;
    const ShooterLook *look; /* in the roster; NULL for a barrel */
} ShooterBlast;

/* A projectile has hit the world and flown on. Rolling is not reported. */
typedef struct ShooterBounce {
    PawlEntity projectile;
    PawlVec3 position, normal;
    float speed; /* into the surface */
    const ShooterLook *look;
} ShooterBounce;

PAWL_DECLARE_EVENT(shooter_shot_event, ShooterShot);
PAWL_DECLARE_EVENT(shooter_impact_event, ShooterImpact);
PAWL_DECLARE_EVENT(shooter_blast_event, ShooterBlast);
PAWL_DECLARE_EVENT(shooter_bounce_event, ShooterBounce);
PAWL_DECLARE_EVENT(shooter_dry_fire_event, PawlEvent); /* a player fired with no ammunition */
PAWL_DECLARE_EVENT(shooter_switched_event, PawlEvent); /* a player changed weapon */

#endif
