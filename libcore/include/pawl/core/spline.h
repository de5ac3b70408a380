/* A smooth loop through points, measured by distance: a rail, a patrol, a camera's path. It is a
 * uniform Catmull-Rom spline, and results are the same on every target.
 *
 *     PawlSpline loop;
 *     if (pawl_spline_build(&loop, points, count, &arena, &error)) {
 *         PawlVec3 now = pawl_spline_at(&loop, speed * seconds).position;
 *     } */
#ifndef PAWL_CORE_SPLINE_H
#define PAWL_CORE_SPLINE_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_SPLINE_POINTS 4096
#define PAWL_SPLINE_CHORDS 16 /* by which the way from one point to the next is measured */

/* Read-only. The first point is at distance 0. */
typedef struct PawlSpline {
    const PawlVec3 *points;
    uint32_t count;
    float length;
    const float *distances; /* to the start of each chord, and then `length` */
} PawlSpline;

typedef struct PawlSplineSpot {
    PawlVec3 position;
    PawlVec3 tangent; /* of length 1; zero where the curve stands still */
    float curvature;  /* 1 / the radius of the bend */
    uint32_t segment; /* the point before it */
    float fraction;   /* of the distance from that point to the next */
} PawlSplineSpot;

/* Copies the points into the arena. Fails for fewer than 3 or too many, for one past
 * PAWL_MAX_COORDINATE, and if the loop has no length. */
bool pawl_spline_build(PawlSpline *spline, const PawlVec3 *points, size_t count, PawlArena *arena,
                       PawlError *error);

/* Any distance may be given, since it wraps. */
PawlSplineSpot pawl_spline_at(const PawlSpline *spline, float distance);
/* The distance of the nearest place to `point`, among those within about `reach` of the distance
 * `around`. A short reach follows a moving thing past other parts of the loop. */
float pawl_spline_nearest(const PawlSpline *spline, PawlVec3 point, float around, float reach);

/* The same place, in [0, length). */
float pawl_spline_wrap(const PawlSpline *spline, float distance);
/* The shorter way from one distance to another; negative if that is backwards. */
float pawl_spline_between(const PawlSpline *spline, float from, float to);

/* One piece of such a curve: from points[1] at 0 to points[2] at 1. */
PawlVec3 pawl_catmull_rom(const PawlVec3 points[4], float fraction);

PAWL_END_DECLS

#endif
