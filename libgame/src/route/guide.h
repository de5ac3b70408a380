/* A guide plans ways over the lattice from the simulation's present state, and steers a
 * player along one, a step at a time. */
#ifndef PAWL_ROUTE_GUIDE_H
#define PAWL_ROUTE_GUIDE_H

#include "intent.h"
#include "lattice.h"

enum { MOST_FAILURES = 4 }; /* of an edge, before plans avoid it */

/* The cheapest way to set a prop off. */
typedef struct Approach {
    float cost;        /* infinite if there is none */
    uint32_t node;     /* to go to */
    uint32_t edge;     /* to take from there, which touches the prop; or NONE */
    uint32_t stimulus; /* one PawlStimulus */
    PawlVec3 aim;
    uint32_t misses; /* approaches that have failed in this errand */
} Approach;

typedef struct Reached {
    float cost;
    uint32_t edge;
} Reached;

typedef enum Leg {
    LEG_GOING,
    LEG_ARRIVED, /* the prop has been set off */
    LEG_ASTRAY,  /* the plan no longer fits, through no fault of its own */
    LEG_FAILED,  /* the edge or approach is marked, so that the next plan differs */
} Leg;

typedef struct Guide {
    Lattice lattice;
    PawlSim *sim;
    uint32_t seat; /* of the player */
    float attack_range;
    float stroll; /* unless 0, plans keep to ways of at most this cost that can be walked back */
    bool *wanted; /* for each prop: plans look for it */
    Approach *approaches;        /* for each prop */
    PAWL_ARRAY(uint32_t) sought; /* the wanted props that are used or shot */
    PAWL_ARRAY(Reached) reached; /* for each node */
    PAWL_ARRAY(uint64_t) queue;

    uint32_t goal;
    PAWL_ARRAY(uint32_t) path; /* edges, the last first */
    uint32_t steps, waited;    /* on the present edge */
    uint32_t awaited;          /* a resting solid that should move, or NONE */
    bool running, jumped, flew;
    bool missed_connection; /* it waits on one mover for another, and both run by themselves */
    bool touched;           /* the goal, in a jump that has yet to land */
    PawlVec3 last_feet;
    uint32_t quarry; /* the prop to shoot in this step, or NONE */
    PawlVec3 quarry_point;
    PawlVec3 missed_at; /* where it last failed to set off its goal */
} Guide;

/* guide_plan.c */
bool pawl_guide_create(Guide *guide, PawlSim *sim, float attack_range, Job *job, PawlError *error);
void pawl_guide_free(Guide *guide);
/* Makes the lattice fine, unless it is. The last plan is lost. */
void pawl_guide_refine(Guide *guide);
/* Finds the approaches to all that is wanted or, unless it is NONE, to `only` that prop. */
void pawl_guide_plan(Guide *guide, uint32_t only);
/* Takes the last plan's way to a prop. False if it has none. */
bool pawl_guide_set_out(Guide *guide, uint32_t prop);
/* Forgets the failures that another state of the level may not repeat. */
void pawl_guide_forgive(Guide *guide);
/* What it adds to an edge that solids must move for it; infinite if they will not. */
float pawl_guide_toll(const Guide *guide, const LatticeEdge *edge);
/* Where a prop is now. An actor that a simulation leaves out is where it was last expected. */
PawlBounds pawl_guide_bounds(const Guide *guide, uint32_t prop);
/* Whether a prop can be shot or used from `eye`, and where. */
bool pawl_guide_aim(const Guide *guide, uint32_t prop, PawlVec3 eye, float range, PawlVec3 *point);

/* guide_ground.c */
/* Whether the player could stay where it is for a while. */
bool pawl_guide_can_stand(const Guide *guide);
/* Whether a level walk would stay on such floor. A wall in the way does no harm. */
bool pawl_guide_is_safe_step(const Guide *guide, PawlVec3 feet, PawlVec3 move);

/* guide_steer.c */
Leg pawl_guide_steer(Guide *guide, Intent *intent);
/* Whether the player stands or floats, so that a plan can start there. */
bool pawl_guide_is_steady(const Guide *guide);
/* Whether it is on firm, dry floor with a plain walk ahead. */
bool pawl_guide_can_pause(const Guide *guide);
/* Whether a prop is dead or gone, or was set off in the last step. */
bool pawl_guide_is_done(const Guide *guide, uint32_t prop);
/* Marks what was being tried as failed. */
Leg pawl_guide_fail(Guide *guide);

#endif
