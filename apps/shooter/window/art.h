/* The puppets of everything in a level's roster. */
#ifndef SHOOTER_ART_H
#define SHOOTER_ART_H

#include <shooter/rules.h>

#include <pawl/core/array.h>
#include <pawl/render.h>

typedef struct MonsterArt {
    const PawlPuppet *puppet;
    float scale;
    float walk_per_metre; /* seconds of its "walk" clip */
} MonsterArt;

/* By the roster's ids. */
typedef struct RosterArt {
    MonsterArt monsters[SHOOTER_MAX_SPECIES];
    const PawlPuppet *weapons[SHOOTER_MAX_WEAPONS];
    const PawlPuppet *ammo[SHOOTER_MAX_AMMO];
    const PawlPuppet *looks[SHOOTER_MAX_LOOKS]; /* NULL for one that has none */
} RosterArt;

typedef struct PuppetFile {
    PawlPath path;
    PawlPuppet *puppet; /* NULL if it could not be read */
} PuppetFile;

typedef struct Art {
    PawlHost *host;
    PawlScene *scene;
    PawlPath level_path; /* empty if the level may bring no files */
    RosterArt roster;
    const PawlPuppet *gifts[SHOOTER_GIFT_AMMO];
    const PawlPuppet *player, *barrel, *note, *stand_in;
    PAWL_ARRAY(PuppetFile) files; /* it owns all those above, and keeps them between levels */
} Art;

/* Loads what every level has. Prints what is wrong and sets the host's status. Free it either way.
 */
bool art_load(Art *art, PawlHost *host, PawlScene *scene);
/* Fills `roster`, loading the puppets that are new to `art`. One that is absent or faulty is
 * reported once, and gets a stand-in. */
void art_load_roster(Art *art, const PawlSim *sim, const char *level_path);
void art_free(Art *art);
/* The part of art_load_roster for one species. `game` has the sizes that puppets were built for. */
MonsterArt art_load_monster(Art *art, const ShooterSpecies *species, const ShooterRoster *game);
const PawlPuppet *art_of_pickup(const Art *art, const ShooterPickup *pickup);

#endif
