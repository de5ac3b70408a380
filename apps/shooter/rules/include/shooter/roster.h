/* The shooter's weapons, ammunition and monsters, as read from a roster file: the game's own, under
 * whatever the level's changes. docs/rosters.md describes the file. Metres, seconds and radians.
 *
 *     const ShooterRoster *roster = shooter_roster(sim);
 *     const ShooterWeapon *held = &roster->weapons[inventory->weapon];
 *     ShooterSpeciesId troll = shooter_find_species(roster, "troll"); */
#ifndef SHOOTER_ROSTER_H
#define SHOOTER_ROSTER_H

#include <pawl/core/buffer.h>
#include <pawl/game/entity.h>

#define SHOOTER_ROSTER_VERSION 1
#define SHOOTER_MAX_WEAPONS 64
#define SHOOTER_MAX_AMMO 32 /* kinds of it */
#define SHOOTER_MAX_SPECIES 255
#define SHOOTER_MAX_LOOKS 255
#define SHOOTER_MAX_MOVES 8      /* in one phase */
#define SHOOTER_MAX_PHASES 4     /* with the first */
#define SHOOTER_MOST_ROUNDS 9999 /* of one kind of ammunition */
#define SHOOTER_MOST_HEALTH 1e6f

/* An id is a place in one of the roster's lists. A weapon's is also its slot. */
typedef uint32_t ShooterWeaponId, ShooterAmmo, ShooterSpeciesId;
#define SHOOTER_NONE UINT32_MAX
#define SHOOTER_NO_AMMO SHOOTER_NONE

/* Those of Deep Barrow's roster, which keep their places in any that only changes it. */
enum {
    SHOOTER_FISTS,
    SHOOTER_PISTOL,
    SHOOTER_SHOTGUN,
    SHOOTER_LAUNCHER,
    SHOOTER_RIVETER,
    SHOOTER_MORTAR,
    SHOOTER_LANCE
};
enum { SHOOTER_BULLETS, SHOOTER_SHELLS, SHOOTER_ROCKETS, SHOOTER_GRENADES, SHOOTER_CELLS };
enum {
    SHOOTER_RUNNER,
    SHOOTER_SHOOTER,
    SHOOTER_TANK,
    SHOOTER_SOLDIER,
    SHOOTER_FLYER,
    SHOOTER_LEAPER,
    SHOOTER_KING
};

/* How a projectile looks and sounds. The roster's first is that of traps. */
typedef struct ShooterLook {
    const char *name;
    const char *puppet; /* NULL: it is only a ball of light */
    uint32_t color;     /* of its light, as 0xRRGGBB */
    float size;         /* of its flame */
    bool fiery;         /* it smokes and bursts in flames; otherwise it splashes */
    const char *burst_sound, *bounce_sound;
} ShooterLook;

typedef enum ShooterDelivery {
    SHOOTER_MELEE,
    SHOOTER_HITSCAN,
    SHOOTER_PROJECTILE,
    SHOOTER_LEAP, /* this and the rest are only for monsters' moves */
    SHOOTER_SHOCK,
    SHOOTER_SUMMON
} ShooterDelivery;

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
    float speed; /* projectile, like the next seven */
    float blast_radius;
    float blast_edge;    /* the fraction of the damage at that radius */
    float gravity;       /* as a share of the level's */
    float loft;          /* how far above the aim it leaves, as a slope */
    float bounce;        /* the share of its speed that a wall gives back; 0: it bursts there */
    float fuse;          /* until it bursts by itself; 0: 6 s */
    uint32_t look;       /* among the roster's */
    float scatter;       /* hitscan, like the next two: how far a whole shot may stray */
    uint32_t pierces;    /* how many bodies a ray goes on through */
    uint32_t beam_color; /* of the trace that a ray leaves, as 0xRRGGBB; 0: none */
    const char *sound;
} ShooterAttack;

typedef struct ShooterAmmoType {
    const char *name, *label;
    uint32_t most;       /* that a player can carry */
    uint32_t amount;     /* in a pickup that names none */
    uint32_t coop_stock; /* the least with which a partner comes back, if it has a use for it */
    const char *puppet;
    const char *icon; /* on the screen: "bullet", "shell", "rocket", "grenade" or "cell" */
    uint32_t color;
} ShooterAmmoType;

typedef struct ShooterWeapon {
    const char *name, *label;
    ShooterAttack attack;
    ShooterAmmo ammo; /* or SHOOTER_NO_AMMO */
    uint32_t amount;  /* of that, in its pickup */
    uint32_t rank;    /* an empty weapon gives way to the highest that can fire */
    float noise_radius;
    float recoil, recovery; /* the kick, and the rate at which it decays */
    const char *puppet;
    float flash;      /* the size of its muzzle's */
    const char *verb; /* for a kill with it: "blew up" */
} ShooterWeapon;

/* An attack that a monster commits to: a tell, the strike, and a recovery. */
typedef struct ShooterMove {
    const char *name;     /* also of its clip */
    ShooterAttack attack; /* no move begins for 1 / `rate` after its strike */
    float from;           /* the least distance at which it is made */
    float tell, recovery;
    float lock;     /* how long before the strike its aim stops following; 0: it never does */
    float lead;     /* the share of the target's way during a shot's flight that it allows for */
    uint32_t shots; /* or shocks, or monsters */
    float interval; /* between them */
    float fan;      /* the angle from the first to the last */
    float exposure; /* the factor on the damage that it takes as it recovers */
    ShooterSpeciesId summons;
    const char *tell_sound;
} ShooterMove;

/* It takes them in turn. */
typedef struct ShooterMoves {
    ShooterMove items[SHOOTER_MAX_MOVES];
    uint32_t count;
} ShooterMoves;

typedef struct ShooterPhase {
    float below; /* the share of its health at which it begins */
    float speed; /* 0: as before */
    ShooterMoves moves;
} ShooterPhase;

typedef struct ShooterSpecies {
    const char *name, *label;
    float health, speed;
    float radius, height;
    float sight;
    float pain_chance, stagger, pain_cooldown;
    ShooterAttack attack; /* that it stands and repeats; with a range of 0 it has none */
    bool anywhere;        /* every level has navigation for it, so that code can add one */
    const char *puppet;
    const char *model; /* a glTF file, fitted to `height`, in place of the puppet; or NULL */
    const char *voice; /* its sounds are this with "Alert", "Pain" and "Death" */
    float flies;       /* the height at which it does; 0: it walks */
    float circles;     /* the distance within which it goes round its target between moves */
    float weight;      /* divides knockback */
    float head_factor; /* on a player's ray that hits it high up */
    ShooterMoves moves;
    ShooterPhase phases[SHOOTER_MAX_PHASES - 1]; /* after the first; with any it is a boss */
    uint32_t phase_count;
    float rage;             /* the pause before each */
    uint32_t retinue;       /* the most monsters that it ever calls up */
    const char *step_sound; /* of each footfall or wingbeat; or NULL */
    const char *music;      /* while it fights, if it is a boss; or NULL */
} ShooterSpecies;

static inline const ShooterMoves *shooter_phase_moves(const ShooterSpecies *species, uint32_t phase)
{
    return phase - 1 < species->phase_count ? &species->phases[phase - 1].moves : &species->moves;
}

/* Factors, all 1 on normal. */
typedef struct ShooterDifficulty {
    float damage_taken; /* by players, from monsters and traps */
    float reaction;     /* how long monsters take to turn and to wind up */
    float attack_rate;  /* of monsters */
    float ammo;         /* in pickups */
} ShooterDifficulty;

/* What a player starts a level with. Keys and powers are never part of it. */
typedef struct ShooterLoadout {
    float health, armour;
    uint32_t ammo[SHOOTER_MAX_AMMO];
    uint64_t owned; /* a bit for each weapon; 0: it brings nothing, and gets the level's loadout */
    uint32_t weapon;
    uint32_t arsenal; /* that of the roster whose ids these are */
} ShooterLoadout;

typedef struct ShooterRoster {
    const ShooterWeapon *weapons;
    const ShooterAmmoType *ammo;
    const ShooterSpecies *species;
    const ShooterLook *looks;
    uint32_t weapon_count, ammo_count, species_count, look_count;
    ShooterDifficulty easy, normal, hard;
    /* For one who brings nothing. A level's `loadout` takes the place of both. */
    ShooterLoadout loadout, deathmatch_loadout;
    /* A hash of the names of the weapons and ammunition; 0 if they are the game's. */
    uint32_t arsenal;
} ShooterRoster;

/* A bit of `arsenal`: the game's weapons and ammunition are not all in their places. */
#define SHOOTER_FOREIGN_IDS 1U

const ShooterRoster *shooter_roster(const PawlSim *sim);
/* Without any level's changes. */
const ShooterRoster *shooter_game_roster(const PawlKinds *kinds);
/* What a simulation of the level has, built in the arena. NULL if it reports an error. */
const ShooterRoster *shooter_level_roster(const PawlLevel *level, const PawlKinds *kinds,
                                          PawlArena *arena, PawlIssues *issues);
/* Deathmatch has normal's. */
const ShooterDifficulty *shooter_difficulty(const PawlSim *sim);

/* SHOOTER_NONE if there is none of that name, which may be NULL. */
ShooterWeaponId shooter_find_weapon(const ShooterRoster *roster, const char *name);
ShooterAmmo shooter_find_ammo(const ShooterRoster *roster, const char *name);
ShooterSpeciesId shooter_find_species(const ShooterRoster *roster, const char *name);

/* Appends a JSON Schema of roster files. */
void shooter_write_roster_schema(PawlBuffer *json);

#endif
