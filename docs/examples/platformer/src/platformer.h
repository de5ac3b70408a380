/* A third-person platformer's rules. The player's yaw and pitch are the camera's. */
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include <pawl/core.h>
#include <pawl/game.h>
#include <pawl/physics.h>

enum { ACTION_DASH = PAWL_ACTION_GAME };

/* A player's moves. Times are in steps. */
typedef struct Runner {
    PawlVec3 heading; /* the way it last ran */
    PawlVec3 wall;    /* the normal of the last wall that it was beside */
    uint32_t wall_grace, dash_cooldown, slide;
    bool air_jump; /* is still to be had */
    bool rising;   /* from a jump that letting go would cut short */
    bool on_wall, pounding;
} Runner;

/* Where a player comes back, and how often. */
typedef struct Life {
    PawlVec3 respawn;
    int32_t checkpoint; /* the highest order touched */
    uint32_t falls;
    uint32_t fallen_steps;
} Life;

/* A collectible or checkpoint that has been touched. */
extern const PawlComponent touched_tag;
extern const PawlComponent runner_component, life_component, enemy_component, collectible_component,
    checkpoint_component;
extern const PawlKind enemy_kind, collectible_kind, checkpoint_kind;

PawlKinds *platformer_kinds(void);
PawlSimTuning platformer_tuning(void);
/* How many of `what` have been collected. */
int32_t platformer_purse(const PawlSim *sim, const char *what);

/* Hooks. */
void runner_before_moving(PawlSim *sim);
void runner_after_moving(PawlSim *sim);
void enemies_meet_runners(PawlSim *sim);

#endif
