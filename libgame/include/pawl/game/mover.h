/* Movers: solids that follow a path of stops. Doors, lifts, platforms, buttons, trains and
 * turntables are all one component, and differ in their plans. To visit where one can rest:
 *
 *     for (uint32_t i = 0; i < pawl_mover_stop_count(sim, door); i++) {
 *         PawlMoverStop stop = pawl_mover_stop(sim, door, i);
 *     }
 *
 * At a pose, its solid is pawl_entity_shape with that centre and yaw. */
#ifndef PAWL_GAME_MOVER_H
#define PAWL_GAME_MOVER_H

#include <pawl/game/clock.h>
#include <pawl/game/kinds.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_TRAIN_MARKERS 256 /* on one path */

extern const PawlKind pawl_door_kind, pawl_lift_kind, pawl_platform_kind, pawl_button_kind,
    pawl_train_kind, pawl_turntable_kind;

typedef enum PawlMoverStyle {
    PAWL_MOVER_DOOR,
    PAWL_MOVER_LIFT,
    PAWL_MOVER_PLATFORM,
    PAWL_MOVER_BUTTON,
    PAWL_MOVER_TRAIN,
    PAWL_MOVER_TURNTABLE
} PawlMoverStyle;

/* Closed is at the first stop, its home; open is at the last, its far end. It stays opening or
 * closing while it pauses at a stop between them. A train or turntable is opening while it runs,
 * and open wherever it has halted. */
typedef enum PawlMoverState {
    PAWL_MOVER_CLOSED,
    PAWL_MOVER_OPENING,
    PAWL_MOVER_OPEN,
    PAWL_MOVER_CLOSING
} PawlMoverState;

typedef struct PawlMover {
    PawlVec3 origin, travel; /* its home, and the way from there to its far end */
    float speed;             /* `distance` a second */
    float distance;          /* along its path */
    uint32_t wait_steps;     /* how long it waits at an end */
    uint32_t rest_steps;     /* until it moves again */
    uint8_t style;           /* PawlMoverStyle */
    uint8_t state;           /* PawlMoverState */
    bool stalled;            /* something was in its way in this step */
    bool reported_moving;
} PawlMover;

extern const PawlComponent pawl_mover_component;

typedef struct PawlMoverStop {
    PawlVec3 position;
    float yaw;           /* not wrapped: it turns by the whole difference between two stops */
    float distance;      /* along the path: metres or, if it only turns, radians */
    uint32_t wait_steps; /* how long it rests here */
    bool stays;          /* it does not leave by itself */
} PawlMoverStop;

/* What never changes about a mover. An activation starts any of them. */
typedef struct PawlMoverPlan {
    bool by_use, by_touch, by_ride, by_approach; /* what else starts it */
    bool anyone;                                 /* actors can touch and approach it too */
    PawlBounds field;                            /* the approach to it, from its home */
    float health;                                /* damage of this much starts it; 0: none does */
    const char *hint;                            /* shown on touching it while closed, or NULL */
    bool toggles;                                /* an activation also closes it */
    bool held;                                   /* it starts out waiting to be activated */
    bool loops;                                  /* its last stop is stop `loop_start` again */
    uint32_t loop_start;
    bool pushes;   /* it shoves walkers aside, and is blocked only when they have no room */
    bool reverses; /* when blocked; otherwise it waits */
    float damage;  /* to the walker that blocks it, twice a second */
} PawlMoverPlan;

/* NULL, 0 or zeros unless the entity is a mover. */
const PawlMoverPlan *pawl_mover_plan(const PawlSim *sim, PawlEntity mover);
uint32_t pawl_mover_stop_count(const PawlSim *sim, PawlEntity mover); /* at least 2 */
PawlMoverStop pawl_mover_stop(const PawlSim *sim, PawlEntity mover, uint32_t index);
PawlPose pawl_mover_pose_at(const PawlSim *sim, PawlEntity mover, float distance);
/* A box that holds it wherever it is between two distances, which may be equal. */
PawlBounds pawl_mover_bounds_between(const PawlSim *sim, PawlEntity mover, float from, float to);

/* The doors of a group form a ring. A mover that is in none gives itself. */
PawlEntity pawl_mover_next_in_group(const PawlSim *sim, PawlEntity mover);
/* Whether it is still waiting for its first activation. */
bool pawl_mover_is_held(const PawlSim *sim, PawlEntity mover);
/* Puts it back at home, closed. */
void pawl_mover_reset(PawlSim *sim, PawlEntity mover);

PAWL_END_DECLS

#endif
