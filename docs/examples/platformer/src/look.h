/* How the game looks: its hero, its meshes and its HUD. The game's `user` is a Look. */
#ifndef PLATFORMER_LOOK_H
#define PLATFORMER_LOOK_H

#include "platformer.h"

#include <pawl/bridge.h>

/* Eased, for drawing only. */
typedef struct Gait {
    float yaw, strides;
    float pace, airborne; /* from 0 to 1 */
    float air_seconds, climb;
} Gait;

typedef struct Look {
    char *hero_file; /* from --hero, or NULL */
    PawlPuppet *hero;
    PawlMesh *hat, *coin, *flag, *beetle; /* the scene frees them */
    Gait gaits[PAWL_MAX_PLAYERS];
    bool show_hints;
} Look;

bool look_open(PawlGame *game, PawlError *error);
void look_close(PawlGame *game);
void look_advance(PawlGame *game);
bool look_draw_entity(PawlGame *game, const PawlView *entity, bool visible);
void look_draw_hud(PawlGame *game, const PawlSeat *seat);

#endif
