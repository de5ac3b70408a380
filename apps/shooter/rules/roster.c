#include <shooter/inventory.h>
#include <shooter/roster.h>

#define DEGREES (PAWL_PI / 180)

const ShooterWeapon shooter_weapons[SHOOTER_WEAPON_COUNT] = {
    [SHOOTER_FISTS] =
        {
            .name = "fists",
            .attack = {SHOOTER_MELEE, .damage = 20, .rate = 2, .range = 2.2f, .arc = 70 * DEGREES},
            .ammo = SHOOTER_NO_AMMO,
            .repeats = true,
            .noise_radius = 5,
            .recovery = 7,
        },
    [SHOOTER_PISTOL] =
        {
            .name = "pistol",
            .attack = {SHOOTER_HITSCAN, .damage = 14, .rate = 4, .range = 120, .rays = 1,
                       .falloff_start = 25, .falloff_end = 70, .falloff_floor = 0.4f},
            .ammo = SHOOTER_BULLETS,
            .noise_radius = 16,
            .recoil = 0.009f,
            .recovery = 7,
        },
    [SHOOTER_SHOTGUN] =
        {
            .name = "shotgun",
            .attack = {SHOOTER_HITSCAN, .damage = 11, .rate = 1.4f, .range = 60, .knockback = 2,
                       .rays = 8, .spread = 0.1f, .falloff_start = 6, .falloff_end = 26,
                       .falloff_floor = 0.2f},
            .ammo = SHOOTER_SHELLS,
            .noise_radius = 28,
            .recoil = 0.05f,
            .recovery = 4.5f,
        },
    [SHOOTER_LAUNCHER] =
        {
            .name = "rocket launcher",
            .attack = {SHOOTER_PROJECTILE, .damage = 90, .rate = 0.9f, .range = 200, .knockback = 9,
                       .speed = 34, .blast_radius = 4.5f, .blast_edge = 0.15f},
            .ammo = SHOOTER_ROCKETS,
            .noise_radius = 26,
            .recoil = 0.045f,
            .recovery = 4,
        },
};

const char *const shooter_species_names[] = {"runner", "shooter", "tank", NULL};

const ShooterSpecies shooter_species[SHOOTER_SPECIES_COUNT] = {
    [SHOOTER_RUNNER] =
        {
            .health = 45,
            .speed = 5.4f,
            .radius = 0.35f,
            .height = 1.7f,
            .sight = 24,
            .pain_chance = 1,
            .stagger = 0.25f,
            .pain_cooldown = 0.2f,
            .attack = {SHOOTER_MELEE, .damage = 9, .rate = 1.6f, .range = 1.9f,
                       .arc = 70 * DEGREES},
        },
    [SHOOTER_SHOOTER] =
        {
            .health = 60,
            .speed = 3,
            .radius = 0.38f,
            .height = 1.8f,
            .sight = 30,
            .pain_chance = 1,
            .stagger = 0.25f,
            .pain_cooldown = 0.2f,
            .attack = {SHOOTER_PROJECTILE, .damage = 22, .rate = 0.55f, .range = 30, .speed = 13,
                       .blast_radius = 2.2f, .blast_edge = 0.2f},
        },
    [SHOOTER_TANK] =
        {
            .health = 320,
            .speed = 2.2f,
            .radius = 0.62f,
            .height = 2.4f,
            .sight = 22,
            .pain_chance = 0.15f,
            .stagger = 0.18f,
            .pain_cooldown = 1.4f,
            .attack = {SHOOTER_MELEE, .damage = 34, .rate = 0.7f, .range = 2.6f,
                       .arc = 100 * DEGREES},
        },
};

const uint32_t shooter_ammo_caps[SHOOTER_AMMO_COUNT] = {200, 60, 30};

const ShooterLoadout shooter_starting_loadout = {
    .health = 100,
    .ammo = {90, 30, 12},
    .owned = (1U << SHOOTER_WEAPON_COUNT) - 1,
    .weapon = SHOOTER_PISTOL,
};
