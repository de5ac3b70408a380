/* A collider's shape, moved on trial among the solids around it while keeping a gap from each.
 * Places are measured from where it began, so that it behaves alike far from the origin.
 * A world has room for one probe at a time. */
#ifndef PAWL_PHYSICS_PROBE_H
#define PAWL_PHYSICS_PROBE_H

#include "world.h"

#define GAP PAWL_CHARACTER_GAP

typedef struct Obstacle {
    Hull hull;
    Vec centre;
    Vec normal;     /* of the sweep in progress, */
    float fraction; /* where it would touch, or FAR, */
    float stop;     /* and where it would be a gap away */
    uint32_t id;
    bool yields; /* a body or a character, which counts for less than a wall or a mover */
} Obstacle;

typedef struct Probe {
    const PawlPhysics *physics;
    const ColliderRow *self;
    Vec origin;
    Vec at; /* its centre */
    Vec half;
    Form form;
    Box known; /* `obstacles` holds all that reaches into this */
    Obstacle *obstacles;
    uint32_t count;
    bool has_movers; /* some obstacle is neither static nor yielding */
    uint32_t forcer; /* while something forces it along, neither that nor what yields can block */
    PawlAcceptFn *accept;
    void *user;
    /* To ask "what if": this collider counts as moved by `supposed_move`, and no other as moving.
     */
    uint32_t supposed_id;
    Vec supposed_move;
} Probe;

typedef struct Touch {
    Obstacle obstacle;
    Vec normal;
    float fraction; /* of the motion that was made */
    float height;   /* of the point that would touch, for a surface that faces up */
} Touch;

typedef struct Pinch {
    Separation separation;
    uint32_t id; /* ID_NONE if nothing is too near */
    bool yields;
    Box box;
} Pinch;

/* The surfaces that a slide is up against. */
typedef struct Planes {
    Vec normals[4];
    int count;
} Planes;

void pawl_probe_begin(Probe *probe, const PawlPhysics *physics, const ColliderRow *self);
void pawl_probe_search(Probe *probe, Box box);
/* Moves by `motion`, or returns true and stops a gap short of the first obstacle. */
bool pawl_probe_sweep(Probe *probe, Vec motion, Touch *touch);
/* Moves by as much of `motion` as sliding allows. `forcer` is an id, or ID_NONE. */
void pawl_probe_slide(Probe *probe, Vec motion, uint32_t forcer);
/* Gets out of the way of movers, by the face that each one brought up against it. Returns false if
 * it had no room, and one has gone right through it. */
bool pawl_probe_dodge_movers(Probe *probe);
/* Regains the gap from all it is too near, as far as there is room. Returns false if it is still
 * inside a wall or a mover. */
bool pawl_probe_settle(Probe *probe);

/* The deepest of the walls and movers that are too near, or failing that of the rest. */
Pinch pawl_probe_worst_pinch(Probe *probe);
/* How much of `motion` could be forced on a collider. Makes a probe of its own. */
Vec pawl_probe_room(const PawlPhysics *physics, const ColliderRow *self, Vec motion,
                    uint32_t forcer);

/* What is left of `wanted` after also meeting `normal`, at the end of a move of `moved`. */
Vec pawl_planes_clip(Planes *planes, Vec normal, Vec moved, Vec wanted);

/* Makes sure that the obstacles include all within `box`. Every move does so for itself; one call
 * that covers them all saves searching again. */
HOT void probe_look(Probe *probe, Box box)
{
    if (!box_holds(probe->known, box)) {
        pawl_probe_search(probe, box);
    }
}

HOT Box obstacle_box(const Obstacle *obstacle)
{
    return box_around(obstacle->centre, obstacle->hull.core + vec_all(obstacle->hull.radius));
}

HOT Box probe_box(const Probe *probe)
{
    return box_around(probe->at, probe->half);
}

HOT float probe_feet(const Probe *probe)
{
    return probe->at[Y] - probe->half[Y];
}

HOT Separation probe_separation(const Probe *probe, const Obstacle *obstacle)
{
    return pawl_hull_separation(&obstacle->hull, probe->at - obstacle->centre);
}

HOT bool probe_heeds(const Probe *probe, const Obstacle *obstacle, Vec normal)
{
    return !probe->accept ||
           probe->accept(probe->user, handle_of(probe->physics, obstacle->id), vec_to(normal));
}

#endif
