/* An over-estimate of everywhere a player can get to. What it does not reach, no player does.
 *
 * The body is a little smaller than a crouched one, jumps a little higher than declared, and steers
 * freely in the air. A door whose key is held is not there, a mover is a floor all along its travel
 * at once, and every crate can be stacked on every other. */
#ifndef PAWL_ROUTE_SURVEY_H
#define PAWL_ROUTE_SURVEY_H

#include "space.h"
#include "things.h"

#define UNREACHED INT32_MIN

/* What the player is granted. */
typedef struct Terms {
    PawlKeys keys;
    uint32_t withheld; /* a colour that it never gets, or NONE */
    float extra_rise;  /* metres on every jump; infinite: it flies */
    bool plain;        /* only what a person would do: a sprint and a jump, with no crates */
} Terms;

typedef struct Visit {
    int32_t highest; /* of the feet, or UNREACHED */
    uint32_t stamp;  /* of the last flight to pass */
    int32_t limit;   /* on that flight's height, from the ceilings that it had passed under */
    uint32_t from;   /* the cell from which it was first reached, or NONE */
} Visit;

typedef struct Finding {
    bool reached;   /* touched, or in reach of the use action */
    bool activated; /* directly or by a relay */
    uint32_t cell;  /* from which */
} Finding;

/* A floor from which the void can be reached. */
typedef struct Leak {
    PawlVec3 point;
    float distance;
} Leak;

typedef struct Survey {
    Job *job;
    const PawlSim *sim;
    const PawlSimTuning *tuning;
    const Things *things;
    PawlReach reach;
    PawlVec3 start;
    Box world;

    Space space;
    PawlKeys space_keys; /* those whose doors are out of the space */
    ARRAY(Visit) visits; /* for each cell */
    ARRAY(uint32_t) takeoffs, queue;
    uint32_t stamp;
    bool grew;
    float speed;
    bool jumps_once; /* by the controller's own jump, so that what has begun to fall never rises */
    float rise, run_on; /* millimetres: of a jump, and that the ground may reach beyond an edge */

    /* The result. It means nothing unless `valid`. */
    bool valid;
    PawlKeys keys;
    Finding *findings; /* for each thing */
    uint32_t finish;   /* the thing that sets off an exit, or NONE */
    ARRAY(Leak) leaks;
} Survey;

/* `sim` must have made one step, so that the player is out of any brush that it started in. */
Survey pawl_survey_create(const PawlSim *sim, const Things *things, PawlReach reach, Job *job);
void pawl_survey_run(Survey *survey, Terms terms);
void pawl_survey_free(Survey *survey);

/* flood.c. A flight from anywhere over `from`, whose feet start between `lowest` and `height`. */
typedef struct Flight {
    Rect from;
    int32_t lowest, height;
    float rise;
    uint32_t cell; /* that it starts in */
} Flight;

/* Marks all that the flight reaches, and all that further jumps reach from there. */
void pawl_survey_fly(Survey *survey, Flight flight);

/* sight.c. Whether there may be an open way to `target` from a reached cell, within the range of
 * the use action; with `through_walls`, whether one is near enough. Returns that cell, or NONE. */
uint32_t pawl_survey_can_use(Survey *survey, Box target, bool through_walls);

/* explain.c. Each of these runs the survey again. */
void pawl_explain_impossible(Survey *survey, PawlKeys held, PawlIssues *issues);
void pawl_warn_of_leaks(Survey *survey, PawlIssues *issues);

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
