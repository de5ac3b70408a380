/* The shooter's weapons and monsters, as data. Metres, seconds and radians.
 *
 * The tables are in a library of their own, so a game can link others in their place. */
#ifndef SHOOTER_ROSTER_H
#define SHOOTER_ROSTER_H

#include <pawl/core/base.h>

typedef enum ShooterDelivery { SHOOTER_MELEE, SHOOTER_HITSCAN, SHOOTER_PROJECTILE } ShooterDelivery;

typedef struct ShooterAttack {
    ShooterDelivery delivery;
    float damage; /* of each ray, or at the middle of a blast */
    float rate;   /* attacks a second */
    float range;
    float knockback; /* the speed that a full hit gives */
    float arc;       /* melee: its whole width */
    uint32_t rays;   /* hitscan, like the next four */
    float spread;
    float falloff_start, falloff_end, falloff_floor;
    float speed; /* projectile, like the next two */
    float blast_radius;
    float blast_edge; /* the fraction of the damage at that radius */
} ShooterAttack;

typedef enum ShooterAmmo {
    SHOOTER_BULLETS,
    SHOOTER_SHELLS,
    SHOOTER_ROCKETS,
    SHOOTER_AMMO_COUNT,
    SHOOTER_NO_AMMO = SHOOTER_AMMO_COUNT
} ShooterAmmo;

/* A weapon's id is also its slot. */
typedef enum ShooterWeaponId {
    SHOOTER_FISTS,
    SHOOTER_PISTOL,
    SHOOTER_SHOTGUN,
    SHOOTER_LAUNCHER,
    SHOOTER_WEAPON_COUNT
} ShooterWeaponId;

typedef struct ShooterWeapon {
    const char *name;
    ShooterAttack attack;
    ShooterAmmo ammo;
    bool repeats; /* while fire is held */
    float noise_radius;
    float recoil, recovery; /* the kick, and the rate at which it decays */
} ShooterWeapon;

typedef enum ShooterSpeciesId {
    SHOOTER_RUNNER,
    SHOOTER_SHOOTER,
    SHOOTER_TANK,
    SHOOTER_SPECIES_COUNT
} ShooterSpeciesId;

typedef struct ShooterSpecies {
    float health, speed;
    float radius, height;
    float sight;
    float pain_chance, stagger, pain_cooldown;
    ShooterAttack attack;
    /* A glTF file among the game's models, fitted to `height`. NULL: the puppet of its name. */
    const char *model;
} ShooterSpecies;

extern const ShooterWeapon shooter_weapons[SHOOTER_WEAPON_COUNT];
extern const ShooterSpecies shooter_species[SHOOTER_SPECIES_COUNT];
/* A monster's `kind` in a level. Ends with NULL. */
extern const char *const shooter_species_names[SHOOTER_SPECIES_COUNT + 1];
extern const uint32_t shooter_ammo_caps[SHOOTER_AMMO_COUNT];

#endif
