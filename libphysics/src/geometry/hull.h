/* A convex solid, prepared for exact tests. It is only planes and edges, so any convex shape can
 * become one, as a triangle does (triangle.h). */
#ifndef PAWL_PHYSICS_HULL_H
#define PAWL_PHYSICS_HULL_H

#include "turn.h"

#include <pawl/core/allocator.h>
#include <pawl/core/convex.h>

/* Four planes, one in each lane. Spare lanes repeat another plane. */
typedef struct PlaneGroup {
    Vec normal[3], distance;
} PlaneGroup;

/* Four edges, likewise. */
typedef struct EdgeGroup {
    Vec from[3], along[3];
    Vec inverse_square, inverse_flat_square; /* of their lengths; 0 for no length */
} EdgeGroup;

/* An edge, and the normals of the two faces that meet in it. */
typedef struct Crease {
    PawlVec3 from, to, normals[2];
} Crease;

/* All but `centre` is measured from the centre. */
typedef struct Hull {
    Vec centre, half;
    /* Its faces that are not sides of its box come first, in `face_groups`, and then its bevels. */
    const PlaneGroup *planes;
    uint16_t face_groups, plane_groups, edge_groups, crease_count;
    const EdgeGroup *edges;
    const Crease *creases;
    const PawlPlane *given_planes;
    uint16_t given_count;
    bool is_clip;
    bool has_hidden_sides; /* others stand all round it, so what is in it leaves by its top */
} Hull;

/* Returns what is wrong with the solid, or NULL. Check `arena->failed` afterwards. */
const char *pawl_hull_build(Hull *hull, const PawlConvex *convex, bool is_clip, PawlArena *arena);
uint64_t pawl_hull_hash(const Hull *hull, uint64_t seed);
/* How far it reaches from its centre along a unit vector. */
float pawl_hull_reach(const Hull *hull, Vec direction);
/* The least box around the turned hull, measured from its centre. */
Box pawl_hull_bounds(const Hull *hull, Turn turn);

/* Adds a plane to the `count` in `groups`, and returns the new count. */
HOT uint32_t add_plane(PlaneGroup *groups, uint32_t count, Vec normal, float distance)
{
    PlaneGroup *group = &groups[count / 4];
    for (uint32_t lane = count % 4; lane < 4; lane++) {
        for (int axis = X; axis <= Z; axis++) {
            group->normal[axis][lane] = normal[axis];
        }
        group->distance[lane] = distance;
    }
    return count + 1;
}

HOT Vec lanes_dot(const Vec lanes[3], Vec v)
{
    return lanes[X] * v[X] + lanes[Y] * v[Y] + lanes[Z] * v[Z];
}

HOT Vec lane_of(const Vec lanes[3], unsigned lane)
{
    return (Vec){lanes[X][lane], lanes[Y][lane], lanes[Z][lane]};
}

#endif
