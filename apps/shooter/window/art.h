/* The puppets of everything in a level's roster. */
#ifndef SHOOTER_ART_H
#define SHOOTER_ART_H

#include <shooter/rules.h>

#include <pawl/core/array.h>
#include <pawl/render.h>

typedef struct MonsterArt {
    PawlPuppet *puppet;
    float walk_per_metre; /* seconds of its "walk" clip */
    float strike_seconds; /* the moment in its "attack" clip at which the blow lands */
} MonsterArt;

/* By the roster's ids. */
typedef struct RosterArt {
    MonsterArt monsters[SHOOTER_MAX_SPECIES];
    PawlPuppet *weapons[SHOOTER_MAX_WEAPONS];
    PawlPuppet *ammo[SHOOTER_MAX_AMMO];
    PawlPuppet *looks[SHOOTER_MAX_LOOKS]; /* NULL for one that has none */
} RosterArt;

typedef struct LoadedPuppet {
    PawlPath file;
    float height; /* that it has been fitted to, or 0 */
    PawlPuppet *puppet;
} LoadedPuppet;

typedef struct Art {
    RosterArt roster;
    PawlPuppet *gifts[SHOOTER_GIFT_AMMO];
    PawlPuppet *player, *barrel, *note;
    PAWL_ARRAY(LoadedPuppet) loaded; /* it owns all those above, and keeps them between levels */
} Art;

/* Loads what every level has. Prints what is wrong and sets the host's status. Free it either way.
 */
bool art_load(Art *art, PawlHost *host, PawlScene *scene);
/* Fills `own`, loading the puppets that are new to `art`. What has no file gets a stand-in. */
void art_load_roster(Art *art, RosterArt *own, const ShooterRoster *roster, PawlHost *host,
                     PawlScene *scene);
void art_free(Art *art);
/* The part of art_load_roster for one species. */
MonsterArt art_load_monster(Art *art, const ShooterSpecies *species, PawlHost *host,
                            PawlScene *scene);
const PawlPuppet *art_of_pickup(const Art *art, const ShooterPickup *pickup);

#endif
