/* Choosing a way over the movement graph. */
#ifndef PAWL_ROUTE_PLAN_H
#define PAWL_ROUTE_PLAN_H

#include "graph.h"

typedef struct Arrival {
    float cost; /* metres, with surcharges for what may go wrong; infinite if it was not reached */
    PawlVec3 point;
    uint32_t first_link; /* on the way here, or NONE */
    bool done;
} Arrival;

typedef struct Planner {
    MovementGraph *graph;
    PAWL_ARRAY(Arrival) arrivals; /* for each node */
    PAWL_ARRAY(uint64_t) queue;
    PAWL_ARRAY(PawlVec3) bad_spots; /* from which the current errand has failed */
} Planner;

typedef enum SegmentKind { SEGMENT_NONE, SEGMENT_LINK, SEGMENT_TOUCH, SEGMENT_USE } SegmentKind;

/* One part of a plan: a walk or ride to `link.start`, and what to do there. */
typedef struct PlanSegment {
    SegmentKind kind;
    JumpLink link;
    uint32_t index; /* of the link in the graph, or NONE if the segment ends the errand */
    float cost;     /* of the whole errand */
} PlanSegment;

/* Finds the cost of every node from one, by walking alone unless `links`. */
void pawl_plan_costs(Planner *planner, uint32_t node, PawlVec3 feet, bool links);
/* The first segment of the cheapest way to run an errand, by the last costs. */
PlanSegment pawl_plan_segment(Planner *planner, PawlErrand errand);

/* Where on an object to aim so as to use it from `eye`. False if it is too far or hidden. */
bool pawl_plan_aim(const MovementGraph *graph, const PawlSim *sim, const LevelObject *object,
                   PawlVec3 eye, PawlVec3 *point);
/* Whether a mover will be at a deck, now or later, without being activated. */
bool pawl_mover_will_pass(const PawlMover *mover, const Deck *deck);

#endif
