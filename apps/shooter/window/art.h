/* The puppets of everything in the shooter's roster. */
#ifndef SHOOTER_ART_H
#define SHOOTER_ART_H

#include <shooter/rules.h>

#include <pawl/render.h>

typedef struct MonsterArt {
    PawlPuppet *puppet;
    float walk_per_metre; /* seconds of its "walk" clip */
    float strike_seconds; /* the moment in its "attack" clip at which the blow lands */
} MonsterArt;

typedef struct Art {
    MonsterArt monsters[SHOOTER_SPECIES_COUNT];
    PawlPuppet *weapons[SHOOTER_WEAPON_COUNT];
    PawlPuppet *gifts[SHOOTER_GIFT_COUNT];
    PawlPuppet *player, *rocket, *barrel, *note;
} Art;

/* Also the names of their files and sounds. */
extern const char *const weapon_names[SHOOTER_WEAPON_COUNT];

/* Prints what is wrong and sets the host's status. Free it either way. */
bool art_load(Art *art, PawlHost *host, PawlScene *scene);
void art_free(Art *art);
/* The part of art_load for a species that has a `model`. */
MonsterArt art_load_model(const ShooterSpecies *species, PawlHost *host, PawlScene *scene);

#endif
