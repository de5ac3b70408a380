/* Closes the cracks between faces. Corners that nearly meet are welded to the least of them, and a
 * neighbour's corner that lies on an edge, a T-junction, becomes a corner of both. */
#include "faces.h"

#include <string.h>

#define WELD (2 * ON_PLANE)
enum { MOST_NEIGHBOURS = 256 }; /* along one edge */

static bool is_near(PawlVec3 a, PawlVec3 b)
{
    return glms_vec3_distance2(a, b) < WELD * WELD;
}

static PawlVec3 least_of(PawlVec3 a, PawlVec3 b)
{
    bool first = a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
    return first ? a : b;
}

/* Adds `point`, in order, if it lies on the edge that starts at the outline's item `start`. */
static void insert_on_edge(Outline *outline, size_t start, PawlVec3 from, PawlVec3 to,
                           PawlVec3 point)
{
    if (is_near(point, from)) {
        outline->items[start] = least_of(outline->items[start], point);
        return;
    }
    PawlVec3 way = vunit(vsub(to, from));
    float distance = vdot(vsub(point, from), way);
    if (distance <= 0 || vdot(vsub(to, point), way) <= 0 || is_near(point, to) ||
        !is_near(point, valong(from, way, distance))) {
        return;
    }
    size_t at = start + 1;
    for (; at < outline->count; at++) {
        if (is_near(outline->items[at], point)) {
            outline->items[at] = least_of(outline->items[at], point);
            return;
        }
        if (vdot(vsub(outline->items[at], point), way) > 0) {
            break;
        }
    }
    memmove(outline->items + at + 1, outline->items + at, (outline->count++ - at) * sizeof point);
    outline->items[at] = point;
}

bool pawl_face_outline(const Faces *faces, const Face *face, Outline *outline,
                       const PawlAllocator *allocator)
{
    const PawlVec3 *corners = face_corners(faces, face);
    for (uint32_t i = 0; i < face->count; i++) {
        size_t start = outline->count;
        PawlVec3 end = corners[(i + 1) % face->count];
        if (!pawl_array_push(allocator, outline, corners[i])) {
            return false;
        }
        PawlBounds edge = bounds_grown(bounds_with((PawlBounds){end, end}, corners[i]), WELD);
        BvhSearch s = bvh_search(&faces->bvh, edge);
        for (int tries = 0; tries < MOST_NEIGHBOURS && pawl_scene_bvh_next(&s); tries++) {
            const Face *other = &faces->list.items[s.index];
            if (!pawl_array_reserve(allocator, outline, other->count)) {
                return false;
            }
            for (uint32_t corner = 0; other->part == face->part && corner < other->count;
                 corner++) {
                PawlVec3 point = face_corners(faces, other)[corner];
                if (bounds_touch(edge, (PawlBounds){point, point})) {
                    insert_on_edge(outline, start, corners[i], end, point);
                }
            }
        }
    }
    return true;
}

static const Face *find_ridge(const Faces *faces, const Face *face, uint32_t corner)
{
    const PawlVec3 *corners = face_corners(faces, face);
    PawlVec3 from = corners[corner];
    PawlVec3 to = corners[(corner + 1) % face->count];
    PawlVec3 inward = vcross(face->plane.normal, vunit(vsub(to, from)));
    /* Short of its ends, where faces touch it that do not run along it. */
    PawlVec3 start = vmix(from, to, 0.05f);
    BvhSearch search = bvh_search(
        &faces->bvh,
        bounds_grown(bounds_with((PawlBounds){start, start}, vmix(from, to, 0.95f)), WELD));
    for (int tries = 0; tries < MOST_NEIGHBOURS && pawl_scene_bvh_next(&search); tries++) {
        const Face *other = &faces->list.items[search.index];
        if (other->opaque && other->part == face->part &&
            vdot(other->plane.normal, inward) < -0.01f &&
            fabsf(plane_distance(other->plane, from)) < WELD &&
            fabsf(plane_distance(other->plane, to)) < WELD) {
            return other;
        }
    }
    return NULL;
}

const Face *pawl_face_ridge(const Faces *faces, const Face *face, uint32_t corner)
{
    uint32_t *known = &faces->ridges[face->first + corner];
    if (*known == 0) {
        const Face *ridge = find_ridge(faces, face, corner);
        *known = ridge ? (uint32_t)(ridge - faces->list.items) + 1 : UINT32_MAX;
    }
    return *known == UINT32_MAX ? NULL : &faces->list.items[*known - 1];
}
