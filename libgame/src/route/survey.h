/* An over-estimate of everywhere a player can get to, by flooding the free space with jumps.
 *
 * The body is a little smaller than a crouched one, and steers freely in the air. A door whose key
 * is held is not there, and a mover is a floor all along its travel at once. The flood is repeated
 * in rounds, each with the keys that the last one found. In a level that is not plain the body
 * always flies, and a solid stays until something can move or remove it (wiring.c). */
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
} Assumptions;

typedef struct Visit {
    int32_t highest; /* of the feet, or UNREACHED */
    uint32_t stamp;  /* of the last flight to pass */
    int32_t limit;   /* on that flight's height, from the ceilings that it had passed under */
    float rise;      /* of that flight */
    uint32_t from;   /* the cell from which it was first reached, or NONE */
    bool finishes;   /* a fall through it ends in an exit */
} Visit;

typedef struct Finding {
    bool reached;   /* touched, or in reach of the use action */
    bool activated; /* directly or by a relay */
    bool boarded;   /* a mover that was stood on */
    uint32_t cell;  /* from which it was reached */
    uint32_t fired; /* how often it may be, if wired */
    bool removed;
} Finding;

/* How much of a wired object blocks: all, the part that never moves out of the way, or none. */
typedef enum Gate { GATE_SHUT, GATE_SLIDING, GATE_GONE } Gate;

/* A flight between two nodes. The nodes are the cells and, numbered after those, the objects. */
typedef struct FlightEdge {
    uint32_t from, to;
} FlightEdge;

/* How far the player gets in the air, under its assumptions and with what the flood has found so
 * far. */
typedef struct JumpBounds {
    float rise, run_on; /* millimetres: a jump's height; how far past an edge it may start */
    float speed;        /* may be infinite */
    float ramp_launch;  /* upward speed that a ramp adds to a jump */
    bool jumps_once;    /* it has no air jump, so a body that has begun to fall never rises */
} JumpBounds;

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
    Space space;
    PawlKeys space_keys; /* those whose doors are out of the space */
    Effort space_effort;
    Gate *gates;              /* for each wired object, as it is in the space */
    PawlKeys round_keys;      /* held when the last round began */
    PAWL_ARRAY(Visit) visits; /* for each cell */
    PAWL_ARRAY(uint32_t) takeoffs, queue;
    uint32_t stamp;
    bool grew;
    bool slid;        /* it has been on a slope too steep to stand on */
    bool keeps_edges; /* of the last round */
    PAWL_ARRAY(FlightEdge) edges;

    /* The result. It means nothing unless `valid`. */
    bool valid;
    PawlKeys keys;
    Finding *findings; /* for each object */
    uint32_t finish;   /* the object that sets off an exit, or NONE */
    PAWL_ARRAY(Leak) leaks;
} Survey;

Survey pawl_survey_create(const PawlSim *sim, const LevelObjects *objects, PawlReach reach,
                          PawlVec3 start, Job *job);
void pawl_survey_begin(Survey *survey, Assumptions assumptions);
/* Floods one round. Returns whether it found keys or opened gates that call for another. */
bool pawl_survey_advance(Survey *survey);
/* Begins, and floods every round. */
void pawl_survey_run(Survey *survey, Assumptions assumptions);
void pawl_survey_free(Survey *survey);
/* Unless it is NONE or withheld. */
void pawl_survey_take_key(Survey *survey, uint32_t colour);

/* wiring.c. The gate that an object is by the findings so far. */
Gate pawl_survey_gate(const Survey *survey, uint32_t index);
void pawl_survey_add_gate(Survey *survey, uint32_t index);
/* Sets an object off, if the findings allow. */
void pawl_survey_stir(Survey *survey, uint32_t index);
/* If the object is a teleporter that works and was reached, floods from its destination. */
void pawl_survey_teleport(Survey *survey, uint32_t index);

/* jump_bounds.c */
JumpBounds pawl_survey_jump_bounds(const Survey *survey);
/* The upward speed that a jump keeps from a mover. */
float pawl_survey_launch(const Survey *survey, const LevelObject *mover);

/* flood.c. A flight from anywhere over `from`, whose feet start between `lowest` and `height`. */
typedef struct Flight {
    Rect from;
    int32_t lowest, height;
    uint32_t cell, node; /* that it starts in, and from */
    float rise, hang_time;
} Flight;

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

/* All that an object is known to pass through. */
static inline Box possible_box(const Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    return box_from_bounds(is_running(survey, index) ? pawl_object_sweep(object) : object->bounds);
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
