/* An over-estimate of everywhere a player can get to, by flooding the free space with jumps.
 *
 * The body is a little smaller than a crouched one, and steers freely in the air. A solid stays
 * until something can move or remove it (wiring.c), and a mover is a floor all along its travel at
 * once (perches.c). The flood is repeated in rounds, each with the keys that the last one found. */
#ifndef PAWL_ROUTE_SURVEY_H
#define PAWL_ROUTE_SURVEY_H

#include "objects.h"
#include "space.h"

#define UNREACHED INT32_MIN

enum { SHRINK = 3 }; /* millimetres off the body, so that rounding never closes an opening */

typedef enum Effort {
    EFFORT_PLAIN,  /* what a person would try: a sprint and a jump */
    EFFORT_UTMOST, /* all that the declared moves allow: an upper bound on them */
    EFFORT_FLIGHT, /* flying: an upper bound for any body of that size */
} Effort;

/* What a survey assumes the player has and can do. */
typedef struct Assumptions {
    Effort effort;
    PawlKeys keys;
    uint32_t withheld;             /* a colour that it never gets, or NONE */
    float extra_rise, extra_speed; /* on every jump */
    bool no_crates;
    bool gates_open; /* all that is unlocked, and that something might open or remove */
    bool at_hand;    /* only what is reached is hurt, and no actor sets anything off */
    bool hasty;      /* it stops once it reaches an exit */
} Assumptions;

typedef struct Visit {
    int32_t highest; /* of the feet, or UNREACHED */
    float falling;   /* seconds, of the flight that was that high */
    uint32_t stamp;  /* of the last flight to pass */
    int32_t limit;   /* on that flight's height, from the ceilings that it had passed under */
    float rise;      /* of that flight */
    uint32_t from;   /* the cell from which it was first reached, or NONE */
    uint32_t first_contact; /* or NONE */
    bool finishes;          /* a fall through it ends in an exit, a teleporter or death */
} Visit;

typedef struct Finding {
    bool reached;   /* touched, or in reach of the use action */
    bool activated; /* directly or by a relay */
    bool boarded;   /* a perch of its was taken off from */
    uint32_t cell;  /* from which it was reached */
    uint32_t fired; /* how often it may be */
    bool removed;
} Finding;

/* How much of an object blocks: all, the part that never moves out of the way, or none. */
typedef enum Gate { GATE_SHUT, GATE_SLIDING, GATE_GONE } Gate;

/* A flight between two nodes. The nodes are the cells and, numbered after those, the perches. */
typedef struct FlightEdge {
    uint32_t from, to;
} FlightEdge;

/* How far the player gets in the air, under its assumptions and with what the flood has found so
 * far. */
typedef struct JumpBounds {
    float rise, run_on; /* millimetres: a jump's height; how far past an edge it may start */
    float speed;        /* may be infinite */
    float ramp_launch;  /* upward speed that a ramp adds to a jump */
    float launch;       /* the most that anything does */
    bool jumps_once;    /* it has no air jump, so a body that has begun to fall never rises */
} JumpBounds;

/* A flight from anywhere over `from`, whose feet start between `lowest` and `height`. */
typedef struct Flight {
    Rect from;
    int32_t lowest, height;
    uint32_t cell, node; /* that it starts in, and from */
    float rise, hang_time;
    uint32_t source; /* the cell that a way is traced back to: `cell`, unless it starts on a rim */
    float boost;     /* on its speed */
} Flight;

typedef enum Opening { OPEN_ALWAYS, OPEN_IF_RUNNING, OPEN_IF_ARMED } Opening;

/* Something other than a cell's floor that a flight can start from. */
typedef struct Perch {
    Box box; /* feet that get in here can take it */
    Flight flight;
    uint32_t object; /* or NONE */
    Opening opening;
    bool remote; /* the flight starts somewhere else */
    bool spent;  /* it is remote, and has been flown from */
} Perch;

typedef enum ContactState { CONTACT_UNTOUCHED, CONTACT_TOUCHED, CONTACT_FLOWN } ContactState;

/* A perch, and one of the cells that it reaches into. */
typedef struct Contact {
    uint32_t perch, cell;
    uint32_t next;   /* of that cell, or NONE */
    uint32_t source; /* of the flight that touched it */
    ContactState state;
} Contact;

/* A floor from which the void can be reached. */
typedef struct Leak {
    PawlVec3 point;
    float distance;
} Leak;

typedef struct Survey {
    Job *job;
    const PawlSim *sim;
    const PawlSimTuning *tuning;
    const LevelObjects *objects;
    PawlReach reach;
    PawlVec3 start;
    Box world;

    Assumptions assumptions;
    JumpBounds jump_bounds;
    Space brushes; /* what never changes: only its blockers, rims and slopes */
    bool has_brushes;
    Space space;
    bool space_is_plain;      /* it was built for EFFORT_PLAIN */
    Gate *gates;              /* for each object, as it is in the space */
    PawlKeys round_keys;      /* held when the last round began; only these open locks */
    PAWL_ARRAY(Visit) visits; /* for each cell */
    PAWL_ARRAY(Perch) perches;
    PAWL_ARRAY(Contact) contacts;
    PAWL_ARRAY(uint32_t) touched;  /* the contacts that have yet to be flown from */
    PAWL_ARRAY(uint64_t) takeoffs; /* a heap of cells */
    PAWL_ARRAY(uint32_t) queue;
    uint32_t stamp;
    bool grew;
    bool slid;        /* it has been on a slope too steep to stand on */
    bool keeps_edges; /* of the last round */
    PAWL_ARRAY(FlightEdge) edges;

    /* The result. It means nothing unless `valid`. */
    bool valid;
    PawlKeys keys;
    Finding *findings; /* for each object */
    uint32_t finish;   /* the exit that is set off, or NONE */
    PAWL_ARRAY(Leak) leaks;
} Survey;

Survey pawl_survey_create(const PawlSim *sim, const LevelObjects *objects, PawlReach reach,
                          PawlVec3 start, Job *job);
void pawl_survey_begin(Survey *survey, Assumptions assumptions);
/* Floods one round. Returns whether it found keys that call for another. */
bool pawl_survey_advance(Survey *survey);
/* Begins, and floods every round. */
void pawl_survey_run(Survey *survey, Assumptions assumptions);
/* Goes on from the last run with a greater effort. */
void pawl_survey_widen(Survey *survey, Effort effort);
void pawl_survey_free(Survey *survey);
/* Unless it is NONE or withheld. */
void pawl_survey_take_key(Survey *survey, uint32_t colour);

/* wiring.c. The gate that an object is by the findings so far. */
Gate pawl_survey_gate(const Survey *survey, uint32_t index);
void pawl_survey_add_gate(Survey *survey, uint32_t index);
/* Sets an object off, if the findings allow. */
void pawl_survey_stir(Survey *survey, uint32_t index);

/* perches.c. Lists the perches and their contacts, for a flood that has yet to start. */
void pawl_survey_find_perches(Survey *survey);
/* Flies from the perches that have been touched and are open, and from all that those lead to. */
void pawl_survey_fly_from_perches(Survey *survey);

/* survey_ground.c. Adds the level's terrains and meshes to `brushes`. */
void pawl_survey_add_ground(Survey *survey);

/* jump_bounds.c */
JumpBounds pawl_survey_jump_bounds(const Survey *survey);
/* The upward speed that a jump keeps from a mover, or that a push gives. */
float pawl_survey_launch(const Survey *survey, const LevelObject *object);

/* flood.c */
/* Gives a flight the rise and hang time of a jump that has `launch` more upward speed. */
Flight pawl_survey_jump(const Survey *survey, Flight flight, float launch);
/* Marks all that the flight reaches, and all that further jumps reach from there. */
void pawl_survey_fly(Survey *survey, Flight flight);

/* sight.c. Whether there may be an open way to `target` from a reached cell, within the range of
 * the use action; with `through_walls`, whether one is near enough. Returns that cell, or NONE. */
uint32_t pawl_survey_can_use(Survey *survey, Box target, bool through_walls);

static inline bool is_visited(const Survey *survey, uint32_t cell)
{
    return survey->visits.items[cell].highest != UNREACHED;
}

/* Where the body's middle is while it overlaps the box, seen from above. */
static inline Rect rect_in_touch(const Survey *survey, Box box)
{
    PawlVec3 size = survey->tuning->player_size;
    int32_t half_width = millimetres(pawl_max(size.x, size.z) / 2) + SHRINK;
    return rect_grown(box_rect(box), half_width, half_width);
}

static inline bool is_running(const Survey *survey, uint32_t mover)
{
    return survey->objects->items[mover].role == ROLE_PLATFORM || survey->findings[mover].activated;
}

/* Where the feet are while the body overlaps the box. */
static inline Box box_in_touch(const Survey *survey, Box box)
{
    return rect_box(rect_in_touch(survey, box),
                    box.min[2] - millimetres(survey->tuning->player_size.y), box.max[2]);
}

/* Whether the body is taken to fly, so that perches add nothing unless they are remote. */
static inline bool flies(const Survey *survey)
{
    return survey->jump_bounds.rise >= SKY;
}

static inline PawlVec3 cell_point_near(const Cell *cell, Rect near)
{
    PawlVec3 point = {.y = metres(cell->floor)};
    for (int axis = 0; axis < 2; axis++) {
        int32_t middle = (int_max(cell->rect.min[axis], near.min[axis]) +
                          int_min(cell->rect.max[axis], near.max[axis])) /
                         2;
        point.raw[2 * axis] =
            metres(int_min(int_max(middle, cell->rect.min[axis]), cell->rect.max[axis]));
    }
    return point;
}

#endif
