/* A convex polyhedron in doubles, made by cutting a box with one plane after another. */
#ifndef PAWL_GEOMETRY_CLIP_H
#define PAWL_GEOMETRY_CLIP_H

#include <pawl/core/convex.h>

typedef struct Point {
    double at[3];
} Point;

typedef struct ClipPlane {
    Point normal;
    double distance;
} ClipPlane;

typedef struct ClipFace {
    uint16_t side, first, count;
} ClipFace;

/* A cut may need room for half as many corners again. */
enum { CLIP_POINTS = 2 * PAWL_MAX_CONVEX_CORNERS, CLIP_LOOPS = 2 * PAWL_MAX_CONVEX_EDGES };

typedef struct Clipped {
    double tolerance; /* a corner this near to a plane is on it */
    uint32_t point_count, face_count, loop_count;
    Point points[CLIP_POINTS];
    ClipFace faces[PAWL_MAX_CONVEX_SIDES];
    uint16_t loops[CLIP_LOOPS];
} Clipped;

static inline double point_dot(Point a, Point b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline Point point_sub(Point a, Point b)
{
    return (Point){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static inline Point point_cross(Point a, Point b)
{
    return (Point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline Point point_of(PawlVec3 vector)
{
    return (Point){{vector.x, vector.y, vector.z}};
}

static inline PawlVec3 vector_of(Point point)
{
    return pawl_vec3((float)point.at[0], (float)point.at[1], (float)point.at[2]);
}

/* A box about the origin, with sides 0 to 5. */
void pawl_clip_start(Clipped *solid, Point half_extents, double tolerance);
/* Keeps what is behind the plane. False if that has no volume, after which the solid is unusable.
 */
bool pawl_clip(Clipped *solid, ClipPlane plane, uint32_t side);

#endif
