/* How the game looks: its meshes, and a camera that follows the runner. */
#ifndef PLATFORMER_LOOK_H
#define PLATFORMER_LOOK_H

#include "platformer.h"

#include <pawl/bridge.h>
#include <pawl/render.h>

typedef struct Look {
    const PawlSim *sim;
    PawlScene *scene;
    PawlLevelView *view;
    PawlMesh *runner, *boot, *coin, *flag, *beetle;
    float time;
    float runner_yaw, stride; /* eased, for drawing only */
    float camera_height, camera_distance;
} Look;

/* Close it whether or not this succeeds. */
bool look_open(Look *look, const PawlSim *sim, const char *level_path, PawlError *error);
void look_close(Look *look);
void look_draw(Look *look, PawlSize size, float seconds, float fraction);

#endif
