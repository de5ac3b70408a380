/* How the game looks: its cars, camera, road and HUD. The game's `user` is a Look. */
#ifndef RACING_LOOK_H
#define RACING_LOOK_H

#include "ghost.h"

#include <pawl/bridge.h>

/* Eased, for drawing only. */
typedef struct Chase {
    PawlFollowCamera follow;
    float yaw, pitch, speed;
    uint32_t teleports;
} Chase;

typedef struct Course {
    PawlMesh *road, *roadside;
} Course;

typedef struct Look {
    PawlMesh *paint, *trim, *wheel, *lamp, *shadow; /* the scene frees them */
    Course course, next_course;
    const PawlSim *next; /* whose that is; it may never be played */
    PawlSceneMaterial *grit, *sheer;
    PawlEffects *smoke;
    Chase chases[PAWL_MAX_LOCAL_SEATS];
    Ghost ghosts[PAWL_MAX_LOCAL_SEATS];
    uint64_t ghosts_track; /* a hash of where they were driven */
    bool show_ghost, show_hints;
} Look;

/* look.c */
bool look_open(PawlGame *game, PawlError *error);
void look_close(PawlGame *game);
bool look_prepare(PawlGame *game, const PawlSim *next, PawlError *error);
void look_snap(PawlGame *game);
void look_advance(PawlGame *game);
void look_step(PawlGame *game, bool forward);
void look_camera(PawlGame *game, const PawlSeat *seat, PawlCamera *camera);
bool look_draw_entity(PawlGame *game, const PawlView *entity, bool visible);
void look_draw(PawlGame *game, const PawlSeat *seat);

/* road.c */
void build_road(PawlMeshBuilder *pen, const PawlSim *sim);
/* Barriers, the gantry, markings and trees. */
void build_roadside(PawlMeshBuilder *pen, const PawlSim *sim);
/* At the middle of the gantry's beam, with -z the way that cars go. */
PawlTransform gantry_frame(const Track *track);

/* hud.c */
void hud_tell_splits(PawlGame *game);
void hud_draw(PawlGame *game, const PawlSeat *seat);
bool hud_screen(PawlGame *game);

#endif
