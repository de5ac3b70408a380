/* How the game looks: its meshes and its HUD. The game's `user` is a Look. */
#ifndef PLATFORMER_LOOK_H
#define PLATFORMER_LOOK_H

#include "platformer.h"

#include <pawl/bridge.h>

typedef struct Look {
    PawlMesh *runner, *boot, *coin, *flag, *beetle; /* the scene frees them */
    float runner_yaw, stride;                       /* eased, for drawing only */
    bool show_hints;
} Look;

bool look_open(PawlGame *game, PawlError *error);
void look_advance(PawlGame *game);
bool look_draw_entity(PawlGame *game, const PawlView *entity, bool visible);
void look_draw_hud(PawlGame *game, const PawlSeat *seat);

#endif
