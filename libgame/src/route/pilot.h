/* What the pilot's files share. pilot.c describes the method. */
#ifndef PAWL_ROUTE_PILOT_H
#define PAWL_ROUTE_PILOT_H

#include "guide.h"
#include "plan.h"

typedef enum Takeoff {
    TAKEOFF_NEVER,
    TAKEOFF_EARLY, /* at once, after any run-up */
    TAKEOFF_AT_START,
    TAKEOFF_AT_EDGE,
    TAKEOFF_LATE /* at the end of coyote time */
} Takeoff;

typedef enum Crouching { CROUCH_NEVER, CROUCH_IN_AIR, CROUCH_ALWAYS } Crouching;

/* After touching something in mid-air, the body stops, flies on, or turns back. */
typedef enum After { AFTER_STOP, AFTER_GO_ON, AFTER_GO_BACK } After;

/* One way to attempt a link, or to get past something in the way. */
typedef struct MoveStyle {
    Takeoff takeoff;
    float pace;   /* of the walking speed; above 1 is a sprint */
    float run_up; /* metres; for a dodge, seconds spent turned aside */
    float turn;   /* of a dodge, in radians */
    Crouching crouching;
    After after;
    bool jumps_again;
} MoveStyle;

typedef enum MoveKind { MOVE_NONE, MOVE_LINK, MOVE_DODGE } MoveKind;
typedef enum MovePhase { PHASE_RUN_UP, PHASE_RUN, PHASE_LANDED } MovePhase;
typedef enum Progress { GOING, SUCCEEDED, FAILED } Progress;

typedef struct Move {
    MoveKind kind;
    MoveStyle style;
    uint32_t door; /* in the way, or NONE */
    PawlVec2 aside;
    MovePhase phase;
    uint32_t steps, air_steps, jumps;
    float lowest; /* the lowest landing that counts as success after a touch */
    bool touched;
} Move;

/* Where navigation says to walk. */
typedef struct Walk {
    PawlVec2 direction;
    float remaining;
    bool routed;
} Walk;

/* Detects a walk that makes no progress. */
typedef struct StallWatch {
    PawlVec3 place;
    float least_remaining;
    float stalled_at; /* the distance left when the current stall began */
    uint32_t steps_in_place, steps_no_nearer, steps_waited, stalls, dodges;
    uint32_t sends_away; /* a lift that is in the way, or NONE */
    bool arrived;
} StallWatch;

/* How far a pilot with a guide has come. */
typedef struct GuidedState {
    bool *spent; /* for each prop: it works once, and has */
    bool on_leg;
    uint32_t pause, pauses, rounds;
    size_t furthest;   /* of the errands that have ended */
    uint32_t setbacks; /* how often that one has sent the pilot back */
    uint32_t hold;     /* steps for which a sidestep keeps it from its way */
    PawlVec3 held_at;
    size_t rehearsed_at; /* the length of the path when its next leap was last rehearsed, or 0 */
    float detour_metres, surveyed_metres;
    uint32_t surveyed_step;
} GuidedState;

struct PawlPilot {
    Job job;
    PawlSim *sim, *rehearsal;
    uint32_t seat;
    PawlEntity player;
    LevelObjects objects;
    MovementGraph graph;
    Planner planner;
    PawlKeys keys;      /* held when the walls were last set */
    float kill_height;  /* below this height the player has left the level */
    uint64_t rehearsed; /* steps */

    const PawlErrand *errands;
    size_t errand_count, next_errand;
    uint32_t retries_left;
    PawlErrand errand; /* the current one: a detour, or errands[next_errand] */
    bool has_errand, on_detour, fulfilled;
    bool strayed;   /* it has fallen from the way that it meant to walk */
    bool was_close; /* to its object, in the last step */
    uint32_t plans; /* made for the current errand */

    Guide *guide; /* in a level that is not plain; otherwise NULL */
    GuidedState guided;

    PlanSegment segment;
    Move move;
    StallWatch watch;
    PawlInput input; /* the last one given */
    bool busy, aims;
};

static inline const LevelObject *errand_object(const PawlPilot *pilot)
{
    return &pilot->objects.items[pilot->errand.entity];
}

static inline bool is_guided(const PawlPilot *pilot)
{
    return pilot->guide && pilot->errand_count > 0 && pilot->errands[0].toured;
}

/* intent.c. `sim` is the pilot's own or the rehearsal. */
/* Follows the navigation to the start of the segment, opening doors. */
Walk pawl_steer_walk(PawlPilot *pilot, const PawlSim *sim, Intent *intent);
/* Looks at an object and uses it once the ray is on it. False if it is out of reach. */
bool pawl_steer_use(const PawlPilot *pilot, const PawlSim *sim, uint32_t object, Intent *intent);
/* The first collider, not a brush, that a body would meet. */
PawlCollider pawl_pilot_obstacle(const PawlPilot *pilot, const PawlSim *sim, PawlVec3 feet,
                                 PawlVec3 move);
bool pawl_pilot_touches(const PawlPilot *pilot, const PawlSim *sim, const LevelObject *object);

/* moves.c. The first two rehearse styles until one works, and make that the pilot's move. */
bool pawl_try_link(PawlPilot *pilot);
bool pawl_try_dodge(PawlPilot *pilot, Walk walk);
Progress pawl_steer_move(PawlPilot *pilot, const PawlSim *sim, Move *move, Intent *intent);
/* Copies the state into the rehearsal, and gives the inputs that it starts with. */
void pawl_begin_rehearsal(PawlPilot *pilot, PawlInput inputs[PAWL_MAX_PLAYERS]);

/* segments.c. Clears the segment's kind when it is over, whether or not it succeeded. */
void pawl_steer_segment(PawlPilot *pilot, Intent *intent);

/* pilot_guided.c */
PawlPilotStatus pawl_pilot_guide(PawlPilot *pilot, Intent *intent);
bool pawl_pilot_guide_detour(PawlPilot *pilot, uint32_t item, float metres);
/* Stops following the way for the next few steps. */
void pawl_pilot_guide_hold(PawlPilot *pilot);

/* pilot.c */
/* A pilot that keeps to the movement graph, whatever the level. */
PawlPilot *pawl_pilot_create_unguided(PawlSim *sim, const PawlReach *reach, PawlError *error);
/* Forgets which objects were found to be in the way, and finds the cost of each node from the
 * player. */
void pawl_pilot_find_costs(PawlPilot *pilot, bool links);
PawlKeys pawl_pilot_keys(const PawlPilot *pilot);

#endif
