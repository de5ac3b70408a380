/* The pilot's parts: orders.c turns intentions into input, moves.c holds the manoeuvres that are
 * rehearsed first, legs.c carries out one leg of a plan, and pilot.c goes from errand to errand. */
#ifndef PAWL_ROUTE_PILOT_H
#define PAWL_ROUTE_PILOT_H

#include "plan.h"

#include <pawl/game/actor.h>
#include <pawl/game/clock.h>
#include <pawl/game/player.h>

/* What the player should do in one step, whichever way it faces. */
typedef struct Orders {
    PawlVec2 wish;
    PawlVec3 gaze; /* a direction; zero: none */
    bool sprint, jump, crouch, use;
    bool exact; /* the gaze matters */
} Orders;

typedef enum Takeoff {
    TAKEOFF_NEVER,
    TAKEOFF_EARLY, /* at once, after any run-up */
    TAKEOFF_AT_START,
    TAKEOFF_AT_EDGE,
    TAKEOFF_LATE /* at the end of coyote time */
} Takeoff;

typedef enum Crouching { CROUCH_NEVER, CROUCH_IN_AIR, CROUCH_ALWAYS } Crouching;

/* What a leap at something to touch does next: it stops there, flies on through it, or turns. */
typedef enum After { AFTER_STOP, AFTER_GO_ON, AFTER_GO_BACK } After;

/* One way to attempt a hop, or to get past something in the way. */
typedef struct Style {
    Takeoff takeoff;
    float pace;   /* of the walking speed; above 1 is a sprint */
    float run_up; /* metres; for a dodge, seconds spent turned aside */
    float turn;   /* of a dodge, in radians */
    Crouching crouching;
    After after;
    bool jumps_again;
} Style;

typedef enum MoveKind { MOVE_NONE, MOVE_HOP, MOVE_DODGE } MoveKind;
typedef enum Stage { STAGE_RUN_UP, STAGE_RUN, STAGE_LANDED } Stage;
typedef enum Progress { GOING, SUCCEEDED, FAILED } Progress;

typedef struct Move {
    MoveKind kind;
    Style style;
    uint32_t door; /* in the way, or NONE */
    PawlVec2 aside;
    Stage stage;
    uint32_t steps, air_steps, jumps;
    float lowest; /* that it may land, having touched */
    bool touched;
} Move;

/* How a walk stands. */
typedef struct Walk {
    PawlVec2 direction;
    float remaining;
    bool routed;
} Walk;

/* Notices a leg that is getting nowhere. */
typedef struct Watch {
    PawlVec3 place;
    float least_remaining;
    float stalled_at; /* the distance left  when its present trouble began */
    uint32_t steps_in_place, steps_no_nearer, steps_waited, stalls, dodges;
    uint32_t sends_away; /* a lift that is in the way, or NONE */
    bool arrived;
} Watch;

struct PawlPilot {
    Job job;
    PawlSim *sim, *rehearsal;
    PawlEntity player;
    Things things;
    Terrain terrain;
    Planner planner;
    PawlKeys keys;      /* held when the walls were last set */
    float abyss;        /* below this height the player has left the level */
    uint64_t rehearsed; /* steps */

    const PawlErrand *errands;
    size_t errand_count, next_errand;
    uint32_t retries_left;
    PawlErrand errand; /* in hand: a detour, or errands[next_errand] */
    bool has_errand, on_detour, fulfilled;
    bool strayed;   /* it has fallen from the way that it meant to walk */
    bool was_close; /* to its thing, in the last step */
    uint32_t plans; /* made for the errand in hand */

    Leg leg;
    Move move;
    Watch watch;
    PawlInput input; /* the last one given */
    bool busy, aims;
};

static inline const Thing *errand_thing(const PawlPilot *pilot)
{
    return &pilot->things.items[pilot->errand.entity];
}

static inline PawlVec2 toward(PawlVec3 from, PawlVec3 to)
{
    return on_ground(pawl_vec3_direction(pawl_vec3(to.x - from.x, 0, to.z - from.z)));
}

/* orders.c. `sim` is the pilot's own or the rehearsal. */
void pawl_orders_to_input(const PawlPilot *pilot, const PawlSim *sim, const Orders *orders,
                          PawlInput *input);
/* Gives the body this velocity as soon as may be, on the ground or in the air. */
void pawl_order_velocity(const PawlPilot *pilot, const PawlCharacterState *body, PawlVec2 velocity,
                         Orders *orders);
/* Goes straight to a point and stops there. */
void pawl_order_stand_at(const PawlPilot *pilot, const PawlCharacterState *body, PawlVec3 point,
                         Orders *orders);
/* Follows the navigation to the start of the leg, opening doors. */
Walk pawl_order_walk(PawlPilot *pilot, const PawlSim *sim, Orders *orders);
/* Looks at a thing and uses it once the ray is on it. False if it is out of reach. */
bool pawl_order_use(const PawlPilot *pilot, const PawlSim *sim, uint32_t thing, Orders *orders);
/* The first collider, not a brush, that a body would meet. */
PawlCollider pawl_pilot_obstacle(const PawlPilot *pilot, const PawlSim *sim, PawlVec3 feet,
                                 PawlVec3 move);
bool pawl_pilot_touches(const PawlPilot *pilot, const PawlSim *sim, const Thing *thing);

/* moves.c. The first two rehearse styles until one works, and make that the pilot's move. */
bool pawl_try_hop(PawlPilot *pilot);
bool pawl_try_dodge(PawlPilot *pilot, Walk walk);
Progress pawl_order_move(PawlPilot *pilot, const PawlSim *sim, Move *move, Orders *orders);

/* legs.c. Clears the leg's kind when it is over, for better or worse. */
void pawl_order_leg(PawlPilot *pilot, Orders *orders);

/* pilot.c */
/* Forgets what was learnt of obstacles, and finds the cost of each site from the player. */
void pawl_pilot_look_round(PawlPilot *pilot, bool hops);
PawlKeys pawl_pilot_keys(const PawlPilot *pilot);

#endif
