/* Each face is clipped as in Sutherland and Hodgman's method. Faces share their corners, and an
 * edge is cut once for both its faces, so the surface stays closed. The corners on the plane, in
 * order of angle, make the new face. */
#include "clip.h"

#include <math.h>
#include <string.h>

void pawl_clip_start(Clipped *solid, Point half_extents, double tolerance)
{
    static const uint16_t loops[] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                     2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
    solid->tolerance = tolerance;
    solid->point_count = 8;
    solid->face_count = PAWL_BOX_SIDES;
    solid->loop_count = PAWL_COUNT(loops);
    memcpy(solid->loops, loops, sizeof loops);
    for (unsigned corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            solid->points[corner].at[axis] = (corner >> axis & 1 ? 1 : -1) * half_extents.at[axis];
        }
    }
    for (unsigned side = 0; side < PAWL_BOX_SIDES; side++) {
        solid->faces[side] = (ClipFace){.side = side, .first = 4 * side, .count = 4};
    }
}

typedef struct Cut {
    Clipped *solid;
    uint32_t old_points;
    double heights[CLIP_POINTS];   /* over the plane; exactly 0 for a corner on it */
    uint16_t ends[CLIP_POINTS][2]; /* of the edge that a new corner is on, the inner first */
    uint16_t loops[CLIP_LOOPS];
    uint32_t loop_count;
    bool overflowed; /* only rounding could bring a solid past Euler's bound */
} Cut;

static void add_to_loop(Cut *cut, uint32_t point)
{
    cut->overflowed |= cut->loop_count == CLIP_LOOPS;
    if (!cut->overflowed) {
        cut->loops[cut->loop_count++] = (uint16_t)point;
    }
}

static uint32_t cut_edge(Cut *cut, uint16_t inner, uint16_t outer)
{
    Clipped *solid = cut->solid;
    for (uint32_t i = cut->old_points; i < solid->point_count; i++) {
        if (cut->ends[i][0] == inner && cut->ends[i][1] == outer) {
            return i;
        }
    }
    if (solid->point_count == CLIP_POINTS) {
        cut->overflowed = true;
        return inner;
    }
    uint32_t added = solid->point_count++;
    double share = cut->heights[inner] / (cut->heights[inner] - cut->heights[outer]);
    Point along = point_sub(solid->points[outer], solid->points[inner]);
    for (int axis = 0; axis < 3; axis++) {
        solid->points[added].at[axis] = solid->points[inner].at[axis] + along.at[axis] * share;
    }
    cut->heights[added] = 0;
    cut->ends[added][0] = inner;
    cut->ends[added][1] = outer;
    return added;
}

/* False if nothing of the face is behind the plane. */
static bool cut_face(Cut *cut, ClipFace *face)
{
    const uint16_t *loop = cut->solid->loops + face->first;
    uint32_t first = cut->loop_count;
    bool behind = false;
    for (uint32_t i = 0; i < face->count; i++) {
        behind |= cut->heights[loop[i]] < 0;
    }
    for (uint32_t i = 0; behind && i < face->count; i++) {
        uint16_t from = loop[i];
        uint16_t to = loop[i + 1 < face->count ? i + 1 : 0];
        if (cut->heights[from] <= 0) {
            add_to_loop(cut, from);
        }
        if (cut->heights[from] < 0 && cut->heights[to] > 0) {
            add_to_loop(cut, cut_edge(cut, from, to));
        } else if (cut->heights[from] > 0 && cut->heights[to] < 0) {
            add_to_loop(cut, cut_edge(cut, to, from));
        }
    }
    face->first = (uint16_t)first;
    face->count = (uint16_t)(cut->loop_count - first);
    return behind;
}

/* Grows with the angle of (x, y), from 0 to 4. */
static double pseudo_angle(double x, double y)
{
    double size = fabs(x) + fabs(y);
    double share = size > 0 ? x / size : 1;
    return y >= 0 ? 1 - share : 3 + share;
}

static void sort_by_angle(const Clipped *solid, uint16_t *loop, uint32_t count, Point normal)
{
    Point middle = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            middle.at[axis] += solid->points[loop[i]].at[axis] / count;
        }
    }
    Point right = point_sub(solid->points[loop[0]], middle);
    Point up = point_cross(normal, right);
    double angles[CLIP_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        uint16_t point = loop[i];
        Point way = point_sub(solid->points[point], middle);
        double angle = i ? pseudo_angle(point_dot(way, right), point_dot(way, up)) : 0;
        uint32_t at = i;
        for (; at > 0 && angles[at - 1] > angle; at--) {
            angles[at] = angles[at - 1];
            loop[at] = loop[at - 1];
        }
        angles[at] = angle;
        loop[at] = point;
    }
}

/* Adds the face on the plane, and drops the corners that no face uses. */
static bool close_cut(Cut *cut, Point normal, uint32_t side)
{
    Clipped *solid = cut->solid;
    bool used[CLIP_POINTS];
    memset(used, 0, solid->point_count);
    for (uint32_t i = 0; i < cut->loop_count; i++) {
        used[cut->loops[i]] = true;
    }
    uint32_t first = cut->loop_count;
    uint16_t renumbered[CLIP_POINTS] = {0};
    uint16_t kept = 0;
    for (uint32_t i = 0; i < solid->point_count; i++) {
        if (used[i] && cut->heights[i] == 0) {
            add_to_loop(cut, i);
        }
        if (used[i]) {
            solid->points[kept] = solid->points[i];
            renumbered[i] = kept++;
        }
    }
    uint32_t count = cut->loop_count - first;
    if (cut->overflowed || count < 3 || kept > PAWL_MAX_CONVEX_CORNERS) {
        return false;
    }
    solid->point_count = kept;
    solid->loop_count = cut->loop_count;
    for (uint32_t i = 0; i < cut->loop_count; i++) {
        solid->loops[i] = renumbered[cut->loops[i]];
    }
    sort_by_angle(solid, solid->loops + first, count, normal);
    solid->faces[solid->face_count++] = (ClipFace){.side = side, .first = first, .count = count};
    return true;
}

bool pawl_clip(Clipped *solid, ClipPlane plane, uint32_t side)
{
    Cut cut;
    cut.solid = solid;
    cut.old_points = solid->point_count;
    cut.loop_count = 0;
    cut.overflowed = false;
    bool any_behind = false;
    bool any_beyond = false;
    for (uint32_t i = 0; i < solid->point_count; i++) {
        double height = point_dot(plane.normal, solid->points[i]) - plane.distance;
        cut.heights[i] = fabs(height) > solid->tolerance ? height : 0;
        any_behind |= cut.heights[i] < 0;
        any_beyond |= cut.heights[i] > 0;
    }
    if (!any_behind || !any_beyond) {
        return any_behind;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < solid->face_count; i++) {
        ClipFace face = solid->faces[i];
        if (cut_face(&cut, &face)) {
            solid->faces[kept++] = face;
        }
    }
    solid->face_count = kept;
    return close_cut(&cut, plane.normal, side);
}
