/* All exact geometry. A box, sphere or capsule is a box-shaped core grown by a radius, and so is
 * the Minkowski sum of two of them; a hull adds cutting planes, and a wedge is a fast path for a
 * hull with one. So every question about two shapes, the asker and the target, becomes a question
 * about one point and their sum. Only the target may be a hull or a wedge. */
#ifndef PAWL_PHYSICS_MINKOWSKI_H
#define PAWL_PHYSICS_MINKOWSKI_H

#include "hull.h"
#include "shapes.h"

/* The places where the asker's centre would make it overlap the target, relative to the target's
 * centre. */
typedef struct MinkowskiSum {
    Vec core;
    Vec target_half;
    float radius;
    PawlShapeKind target_kind;
    const Hull *hull; /* NULL unless the target is one; then `core` is only a bound */
    Turn turn;        /* the hull's */
} MinkowskiSum;

typedef struct Separation {
    Vec normal;     /* pointing out of the sum */
    float distance; /* negative inside; with no radius, to the farthest face's plane */
} Separation;

/* How a cast treats a surface that it starts on or slightly inside. */
typedef struct CastTolerance {
    float skim;  /* moving parallel to a face, less than this deep, is a miss */
    float depth; /* from up to this deep, moving deeper is a hit at 0; from deeper, a miss */
    float seam;  /* a line that is never deeper than this in a hull misses it */
} CastTolerance;

#define ALWAYS_BLOCKED ((CastTolerance){.depth = FAR})

/* It writes in place, since copying a struct that was just filled stalls on the stores. */
HOT void set_minkowski_sum(MinkowskiSum *sum, RoundedBox asker, PawlShapeKind target_kind,
                           Vec target_half)
{
    RoundedBox target = rounded_box(target_kind, target_half);
    sum->core = asker.core + target.core;
    sum->target_half = target_half;
    sum->radius = asker.radius + target.radius;
    sum->target_kind = target_kind;
    sum->hull = NULL;
    sum->turn = (Turn){0};
}

HOT MinkowskiSum minkowski_sum(RoundedBox asker, PawlShapeKind target_kind, Vec target_half)
{
    MinkowskiSum sum;
    set_minkowski_sum(&sum, asker, target_kind, target_half);
    return sum;
}

HOT MinkowskiSum hull_sum(RoundedBox asker, const Hull *hull, Turn turn)
{
    Vec half = is_turned(turn) ? turned_half_extents(turn, hull->half) : hull->half;
    return (MinkowskiSum){asker.core + half, half, asker.radius, PAWL_SHAPE_CONVEX, hull, turn};
}

/* The normal of the top of a target that is no hull: its slope, or straight up. */
Vec pawl_minkowski_top_normal(const MinkowskiSum *sum);
/* How far the sum reaches along a unit vector; for a wedge, how far its box does. */
float pawl_minkowski_reach(const MinkowskiSum *sum, Vec direction);
Separation pawl_minkowski_separation(const MinkowskiSum *sum, Vec point);
/* Whether `point + motion * t` enters the sum for some t in [0, limit]. If so, writes the first
 * such t and the normal there. */
bool pawl_minkowski_cast(const MinkowskiSum *sum, Vec point, Vec motion, float limit,
                         CastTolerance tolerance, float *fraction, Vec *normal);

/* Whether the move would take the point more than `depth` into the sum. If so, writes the plane
 * that it would cross, and the point's present distance from that plane. */
bool pawl_minkowski_would_penetrate(const MinkowskiSum *sum, Vec point, Vec motion, float depth,
                                    Separation *plane);

#endif
