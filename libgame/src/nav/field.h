/* A flow field: one sweep outward from a goal, carried only as far as it is asked about.
 *
 * Each area gets the next point at which its way to the goal turns, and the cost from there. A body
 * leaves an area only for one that the sweep reached earlier, so no route loops, and nothing that
 * the sweep does later changes an answer.
 *
 * A field also picks a hub: an area close to its goal that most goals round about would pick too.
 * Bodies that are far away head for the hub, whose own field lasts while the goal moves. */
#ifndef PAWL_NAV_FIELD_H
#define PAWL_NAV_FIELD_H

#include "mesh.h"

#define ALL_NEAR UINT32_MAX

typedef struct Label {
    PawlVec2 turn;
    uint32_t cost;  /* millimetres from `turn`; while the area is queued, its key */
    uint32_t order; /* above the field's `base`: swept; equal to it: queued; below: not reached */
} Label;

typedef struct Field {
    const Mesh *mesh; /* NULL: not in use */
    uint32_t goal_area;
    PawlVec2 goal;
    Label *labels;
    uint32_t label_capacity;
    uint64_t *queue; /* a heap of key << 32 | area */
    uint32_t queued;
    uint32_t base, last_order;
    bool perches_queued;
    uint32_t near_count; /* how many areas were swept before the first far one, or ALL_NEAR */
    uint32_t hub;
    float hub_cost; /* metres from it to the goal */
} Field;

/* One way out of an area. */
typedef struct Crossing {
    const Portal *portal; /* NULL in the goal's area */
    PawlVec2 point;       /* where to cross it */
    PawlVec2 turn;        /* the next turn: `point`, or beyond it if the way is straight */
    float cost;           /* metres from the body to the goal */
} Crossing;

void pawl_field_start(Field *field, const Mesh *mesh, uint32_t goal_area, PawlVec2 goal);
/* Sweeps on until the area is reached. False if it has no route. */
bool pawl_field_sweep_to(Field *field, uint32_t area);
/* Sweeps on only until it is known whether the area is near the goal, and returns that. */
bool pawl_field_sweep_near(Field *field, uint32_t area);
/* The best way on from a point in a swept area. `goal` is the exact one, near the field's own. */
Crossing pawl_field_crossing(const Field *field, uint32_t area, PawlVec2 point, PawlVec2 goal);

static inline uint32_t field_swept(const Field *field)
{
    return field->last_order - field->base;
}

static inline bool field_reaches(Field *field, uint32_t area)
{
    return field->labels[area].order > field->base || pawl_field_sweep_to(field, area);
}

#endif
