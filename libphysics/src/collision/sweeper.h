/* Collide and slide: a copy of a collider's shape that is moved among the solids around it,
 * keeping a gap from each, without changing the world. It gathers the nearby obstacles once and
 * traces every move against that list. Positions are relative to where it began, so that it
 * behaves the same far from the origin. A world has scratch space for one sweeper at a time, and
 * one trial beside it. */
#ifndef PAWL_PHYSICS_SWEEPER_H
#define PAWL_PHYSICS_SWEEPER_H

#include "target.h"

#define GAP PAWL_CHARACTER_GAP
/* A sweep looks this far past its end, so that it stops a whole gap from what it would only have
 * come near. Testing the true shapes, not ones grown by the gap, is what keeps seams smooth. */
#define LOOKAHEAD 0.05f
#define NO_TRIANGLE UINT32_MAX

enum { MAX_MET_TRIANGLES = 24 };

/* What an obstacle that is a triangle has besides, at its `part`. */
typedef struct MetTriangle {
    TrianglePart part;
    Vec face;
    uint32_t index;
} MetTriangle;

/* A collider, one part of a compound, or a triangle. */
typedef struct Obstacle {
    MinkowskiSum sum;
    Vec centre;
    Vec normal;     /* these three are scratch for the trace in progress */
    float fraction; /* where the shapes would touch, or FAR */
    float stop;     /* where they would be a gap apart */
    uint32_t id;
    uint16_t part;
    bool yields; /* a body or a character; walls and movers take priority over it */
} Obstacle;

typedef struct Sweeper {
    const PawlPhysics *physics;
    const ColliderRow *self;
    Vec origin;
    Vec at; /* its centre */
    Vec half;
    RoundedBox rounded;
    Box known; /* `obstacles` lists every solid that reaches into this box */
    Obstacle *obstacles;
    uint32_t count;
    uint32_t surface_count; /* the colliders of triangles, whose ids lie just before `obstacles` */
    bool has_movers;        /* some obstacle is neither static nor yielding */
    bool has_characters;
    bool is_pushed;  /* in all its moves, so it does not matter where characters are */
    uint32_t pusher; /* the id of what is pushing it; then neither that nor what yields blocks */
    PawlAcceptFn *accept;
    void *user;
    /* To try out a move: this collider counts as moved by `trial_move`, and all others as still.
     * ID_NONE otherwise. */
    uint32_t trial_id;
    Move trial_move;
} Sweeper;

typedef struct Trace {
    Obstacle obstacle;
    Vec normal;
    Vec touch;      /* where its centre would be at the contact, from the obstacle's centre */
    float fraction; /* of the motion that was made */
    float height;   /* of the contact point, for a surface that faces up */
    /* Or NO_TRIANGLE. A triangle's hull does not outlast the trace: see pawl_trace_sum. */
    uint32_t triangle;
    Vec top_face; /* for a triangle: the most upward normal of the contact and the faces there */
} Trace;

typedef struct Penetration {
    Separation separation;
    uint32_t id; /* ID_NONE if nothing is within half a gap */
    bool yields;
    const Obstacle *obstacle; /* valid until the sweeper moves */
} Penetration;

/* The planes that a slide has met without moving on. */
typedef struct ClipPlanes {
    Vec normals[4];
    int count;
} ClipPlanes;

void pawl_sweeper_begin(Sweeper *sweeper, const PawlPhysics *physics, const ColliderRow *self);
void pawl_sweeper_gather(Sweeper *sweeper, Box box);
/* Moves by `motion`, or returns true and stops a gap short of the first obstacle. */
bool pawl_sweeper_sweep(Sweeper *sweeper, Vec motion, Trace *trace);
/* Moves by as much of `motion` as sliding allows. `pusher` is an id, or ID_NONE. */
void pawl_sweeper_slide(Sweeper *sweeper, Vec motion, uint32_t pusher);
/* Lets each mover that ran into it push it along the normal of the face that hit it. Returns
 * false if it had no room, and a mover has passed right through it. */
bool pawl_sweeper_yield_to_movers(Sweeper *sweeper);
/* Restores the gap to every obstacle, as far as there is room. Returns false if it is still
 * inside a wall or a mover. */
bool pawl_sweeper_depenetrate(Sweeper *sweeper);

/* The part of `motion` by which a collider could be pushed before walls and movers stop it. It
 * uses the world's sweeper. */
Vec pawl_free_motion(const PawlPhysics *physics, const ColliderRow *self, Vec motion,
                     uint32_t pusher);

/* The same while `sweeper` is in use. */
Vec pawl_free_motion_beside(const Sweeper *sweeper, const ColliderRow *self, Vec motion,
                            uint32_t pusher);

/* For a trace that has met several obstacles, among them a hull: forgets the hits on sides that a
 * neighbour hides, and returns where the rest stop it. */
float pawl_drop_hidden_hits(Sweeper *sweeper, Vec motion);

/* sweeper_triangles.c. These two append to the obstacles, until the caller restores `count`. */
void pawl_sweeper_meet_triangles(Sweeper *sweeper, Vec motion, float limit);
void pawl_sweeper_list_near_triangles(Sweeper *sweeper, float distance);
void pawl_sweeper_describe_triangle(const Sweeper *sweeper, const Obstacle *met, Vec motion,
                                    Trace *trace);
/* The sum of the trace's obstacle, which for a triangle is made again in `room`. */
const MinkowskiSum *pawl_trace_sum(const Sweeper *sweeper, const Trace *trace, TrianglePart *room);

/* Adds the plane `normal`, met after a move of `moved`, and returns `wanted` clipped to all the
 * planes: along one, along the crease of two, or zero. */
Vec pawl_clip_motion(ClipPlanes *planes, Vec normal, Vec moved, Vec wanted);

/* Makes sure that the obstacles include all within `box`. Every move does so for itself; one call
 * that covers them all saves searching again. */
HOT void sweeper_cover(Sweeper *sweeper, Box box)
{
    if (!box_holds(sweeper->known, box)) {
        pawl_sweeper_gather(sweeper, box);
    }
}

HOT Box obstacle_box(const Obstacle *obstacle)
{
    return box_around(obstacle->centre, obstacle->sum.core + vec_all(obstacle->sum.radius));
}

/* The order that breaks ties, since that of the list depends on history. */
HOT bool obstacle_precedes(const Obstacle *a, const Obstacle *b)
{
    return a->id < b->id || (a->id == b->id && a->part < b->part);
}

HOT Box sweeper_box(const Sweeper *sweeper)
{
    return box_around(sweeper->at, sweeper->half);
}

HOT float sweeper_feet(const Sweeper *sweeper)
{
    return sweeper->at[Y] - sweeper->half[Y];
}

HOT Separation sweeper_separation(const Sweeper *sweeper, const Obstacle *obstacle)
{
    return pawl_minkowski_separation(&obstacle->sum, sweeper->at - obstacle->centre);
}

HOT bool sweeper_accepts(const Sweeper *sweeper, const Obstacle *obstacle, Vec normal)
{
    return !sweeper->accept ||
           sweeper->accept(sweeper->user, handle_of(sweeper->physics, obstacle->id),
                           vec_to(normal));
}

/* Whether the obstacle stops a trace. If so, sets its `normal`, `fraction` and `stop`. */
HOT bool sweeper_meets(const Sweeper *sweeper, Obstacle *obstacle, Vec motion, float limit)
{
    float fraction;
    if (!pawl_minkowski_cast(&obstacle->sum, sweeper->at - obstacle->centre, motion, limit,
                             ALWAYS_BLOCKED, &fraction, &obstacle->normal)) {
        return false;
    }
    float closing = pawl_max(-vec_dot(motion, obstacle->normal), 1e-20f);
    obstacle->stop = pawl_max(fraction - GAP / closing, 0);
    if (!(obstacle->stop < 1 && sweeper_accepts(sweeper, obstacle, obstacle->normal))) {
        return false;
    }
    obstacle->fraction = fraction;
    return true;
}

#endif
