/* The puppets of everything in the shooter's roster. */
#ifndef SHOOTER_ART_H
#define SHOOTER_ART_H

#include <shooter/rules.h>

#include <pawl/render.h>

typedef struct Art {
    PawlPuppet *monsters[SHOOTER_SPECIES_COUNT];
    PawlPuppet *weapons[SHOOTER_WEAPON_COUNT];
    PawlPuppet *gifts[SHOOTER_GIFT_COUNT];
    PawlPuppet *player, *rocket, *barrel, *note;
} Art;

/* Also the names of their files and sounds. */
extern const char *const weapon_names[SHOOTER_WEAPON_COUNT];

/* Prints what is wrong and sets the host's status. Free it either way. */
bool art_load(Art *art, PawlHost *host, PawlScene *scene);
void art_free(Art *art);

#endif
