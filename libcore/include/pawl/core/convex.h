/* Convex solids: the one geometry that physics, navigation, proofs and drawing read. A solid is a
 * box, and the planes that cut it. Nothing here allocates, and results are the same on every
 * target.
 *
 *     PawlPolyhedron shape;
 *     if (pawl_polyhedron_build(&shape, &convex)) { ...shape.faces, shape.corners... } */
#ifndef PAWL_CORE_CONVEX_H
#define PAWL_CORE_CONVEX_H

#include <pawl/core/error.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_CONVEX_PLANES 250
/* A solid's sides are numbered: -x, +x, -y, +y, -z and +z of its box, and then its planes. */
#define PAWL_BOX_SIDES 6
#define PAWL_MAX_CONVEX_SIDES (PAWL_BOX_SIDES + PAWL_MAX_CONVEX_PLANES)
#define PAWL_MAX_CONVEX_CORNERS (2 * PAWL_MAX_CONVEX_SIDES)
#define PAWL_MAX_CONVEX_EDGES (3 * PAWL_MAX_CONVEX_SIDES)
#define PAWL_NO_SIDE UINT32_MAX

/* A point p is inside where dot(normal, p) <= distance. */
typedef struct PawlPlane {
    PawlVec3 normal; /* outward, of length 1 */
    float distance;
} PawlPlane;

/* Planes are measured from the centre, so that they stay exact far from the origin, and a solid is
 * moved by its centre alone. The box must be the least that holds the solid. */
typedef struct PawlConvex {
    PawlVec3 centre, half_extents;
    const PawlPlane *planes;
    uint32_t plane_count; /* 0: a box */
} PawlConvex;

static inline PawlBounds pawl_convex_bounds(const PawlConvex *convex)
{
    return pawl_bounds_around(convex->centre, convex->half_extents);
}

PawlPlane pawl_convex_side(const PawlConvex *convex, uint32_t side);
/* How far a point is beyond the side that it is furthest beyond; negative inside. */
float pawl_convex_clearance(const PawlConvex *convex, PawlVec3 point);

/* The plane that leaves the half of a box under a slope, which rises along `axis` (0 or 2) towards
 * `sign` (1 or -1). */
PawlPlane pawl_wedge_plane(PawlVec3 half_extents, int axis, int sign);

/* A plane anywhere in the world, as exact as a file gives it. The normal may have any length. */
typedef struct PawlHalfSpace {
    double normal[3], point[3];
} PawlHalfSpace;

/* The solid behind `count` half-spaces. Its planes go to `planes`, which needs room for `count`.
 * `sides`, unless NULL, gets for each half-space the side that it became, or PAWL_NO_SIDE if it
 * gives no face. Fails, naming the cause, if they are too many or enclose nothing or no end of it.
 */
bool pawl_convex_from_half_spaces(PawlConvex *convex, const PawlHalfSpace *spaces, size_t count,
                                  PawlPlane *planes, uint32_t *sides, PawlError *error);
/* The same for `source` turned left by `yaw` about the vertical through `pivot`. It counts as one
 * half-space for each of its sides. */
bool pawl_convex_turn(PawlConvex *convex, const PawlConvex *source, PawlVec3 pivot, float yaw,
                      PawlPlane *planes, uint32_t *sides, PawlError *error);

typedef struct PawlPolyhedronFace {
    PawlPlane plane;
    uint16_t side;
    uint16_t first, count; /* in `loops` */
} PawlPolyhedronFace;

typedef struct PawlPolyhedronEdge {
    uint16_t corners[2];
} PawlPolyhedronEdge;

/* A solid's surface, measured from its centre. It takes about 20 kB. */
typedef struct PawlPolyhedron {
    uint32_t corner_count, face_count, edge_count;
    PawlVec3 corners[PAWL_MAX_CONVEX_CORNERS];
    PawlPolyhedronFace faces[PAWL_MAX_CONVEX_SIDES]; /* in order of side */
    PawlPolyhedronEdge edges[PAWL_MAX_CONVEX_EDGES];
    uint16_t loops[2 * PAWL_MAX_CONVEX_EDGES]; /* corners, anticlockwise seen from outside */
} PawlPolyhedron;

/* False if the solid has no volume, or too many planes. */
bool pawl_polyhedron_build(PawlPolyhedron *polyhedron, const PawlConvex *convex);
float pawl_polyhedron_volume(const PawlPolyhedron *polyhedron);

/* The planes that touch the solid along an edge and are parallel to an axis, but for its own sides.
 * Move these and the sides outward by a box's reach, and they bound exactly the places of that
 * box's centre at which it overlaps the solid. Writes up to `capacity`, and returns how many there
 * are. */
uint32_t pawl_polyhedron_bevels(const PawlPolyhedron *polyhedron, PawlPlane *bevels,
                                uint32_t capacity);

PAWL_END_DECLS

#endif
