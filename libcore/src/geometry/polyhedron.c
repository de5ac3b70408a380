#include "clip.h"

#include <math.h>
#include <string.h>

/* A few roundings of its size, and one of a centre some hundred metres out. */
static double tolerance_of(PawlVec3 half_extents)
{
    return 2e-5 + 4e-7 * glms_vec3_max(half_extents);
}

static void list_edges(PawlPolyhedron *polyhedron)
{
    polyhedron->edge_count = 0;
    for (uint32_t i = 0; i < polyhedron->face_count; i++) {
        const uint16_t *loop = polyhedron->loops + polyhedron->faces[i].first;
        uint16_t from = loop[polyhedron->faces[i].count - 1];
        for (uint32_t k = 0; k < polyhedron->faces[i].count; from = loop[k++]) {
            if (from < loop[k] && polyhedron->edge_count < PAWL_MAX_CONVEX_EDGES) {
                polyhedron->edges[polyhedron->edge_count++] = (PawlPolyhedronEdge){{from, loop[k]}};
            }
        }
    }
}

bool pawl_polyhedron_build(PawlPolyhedron *polyhedron, const PawlConvex *convex)
{
    PAWL_STANDARD_FLOATS;
    polyhedron->corner_count = polyhedron->face_count = polyhedron->edge_count = 0;
    if (convex->plane_count > PAWL_MAX_CONVEX_PLANES ||
        !(glms_vec3_min(convex->half_extents) > 0)) {
        return false;
    }
    Clipped solid;
    pawl_clip_start(&solid, point_of(convex->half_extents), tolerance_of(convex->half_extents));
    for (uint32_t i = 0; i < convex->plane_count; i++) {
        ClipPlane plane = {point_of(convex->planes[i].normal), convex->planes[i].distance};
        if (!pawl_clip(&solid, plane, PAWL_BOX_SIDES + i)) {
            return false;
        }
    }
    polyhedron->corner_count = solid.point_count;
    polyhedron->face_count = solid.face_count;
    for (uint32_t i = 0; i < solid.point_count; i++) {
        polyhedron->corners[i] = vector_of(solid.points[i]);
    }
    for (uint32_t i = 0; i < solid.face_count; i++) {
        const ClipFace *face = &solid.faces[i];
        polyhedron->faces[i] = (PawlPolyhedronFace){
            .plane = pawl_convex_side(convex, face->side),
            .side = face->side,
            .first = face->first,
            .count = face->count,
        };
    }
    memcpy(polyhedron->loops, solid.loops, solid.loop_count * sizeof *solid.loops);
    list_edges(polyhedron);
    return true;
}

float pawl_polyhedron_volume(const PawlPolyhedron *polyhedron)
{
    PAWL_STANDARD_FLOATS;
    double sum = 0;
    for (uint32_t i = 0; i < polyhedron->face_count; i++) {
        const uint16_t *loop = polyhedron->loops + polyhedron->faces[i].first;
        for (uint32_t k = 2; k < polyhedron->faces[i].count; k++) {
            sum += point_dot(point_of(polyhedron->corners[loop[0]]),
                             point_cross(point_of(polyhedron->corners[loop[k - 1]]),
                                         point_of(polyhedron->corners[loop[k]])));
        }
    }
    return (float)(sum / 6);
}

/* Normals nearer than this, about a hundredth of a degree, are those of one plane. */
static bool is_same_way(PawlVec3 a, PawlVec3 b)
{
    return glms_vec3_distance2(a, b) < 3e-8f;
}

static bool is_new_way(const PawlPolyhedron *polyhedron, PawlVec3 normal)
{
    int used_axes =
        (fabsf(normal.x) > 1e-6f) + (fabsf(normal.y) > 1e-6f) + (fabsf(normal.z) > 1e-6f);
    bool is_new = used_axes > 1;
    for (uint32_t i = 0; is_new && i < polyhedron->face_count; i++) {
        is_new = !is_same_way(normal, polyhedron->faces[i].plane.normal);
    }
    return is_new;
}

static float reach_along(const PawlPolyhedron *polyhedron, PawlVec3 normal)
{
    float reach = -INFINITY;
    for (uint32_t i = 0; i < polyhedron->corner_count; i++) {
        reach = pawl_max(reach, glms_vec3_dot(normal, polyhedron->corners[i]));
    }
    return reach;
}

/* Seen along an axis, the solid's outline is a polygon, and the bevels stand on its sides. */
static uint32_t find_outline(const PawlPolyhedron *polyhedron, int axis, float tolerance,
                             PawlPlane *found)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * polyhedron->edge_count && count < PAWL_MAX_CONVEX_EDGES; i++) {
        PawlVec3 from = polyhedron->corners[polyhedron->edges[i / 2].corners[i % 2]];
        PawlVec3 to = polyhedron->corners[polyhedron->edges[i / 2].corners[!(i % 2)]];
        PawlVec3 along = {0};
        along.raw[axis] = 1;
        PawlVec3 across = glms_vec3_cross(glms_vec3_sub(to, from), along);
        PawlVec3 normal = pawl_vec3_direction(across);
        bool is_new = glms_vec3_norm(across) > tolerance && is_new_way(polyhedron, normal);
        for (uint32_t k = 0; is_new && k < count; k++) {
            is_new = !is_same_way(normal, found[k].normal);
        }
        float reach = is_new ? reach_along(polyhedron, normal) : 0;
        if (is_new && reach - glms_vec3_dot(normal, from) <= tolerance) {
            found[count++] = (PawlPlane){glms_vec3_adds(normal, 0), reach};
        }
    }
    return count;
}

uint32_t pawl_polyhedron_bevels(const PawlPolyhedron *polyhedron, PawlPlane *bevels,
                                uint32_t capacity)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 half_extents = {0};
    for (uint32_t i = 0; i < polyhedron->corner_count; i++) {
        half_extents = glms_vec3_maxv(half_extents, polyhedron->corners[i]);
    }
    uint32_t total = 0;
    for (int axis = 0; axis < 3; axis++) {
        PawlPlane found[PAWL_MAX_CONVEX_EDGES];
        uint32_t count =
            find_outline(polyhedron, axis, 4 * (float)tolerance_of(half_extents), found);
        for (uint32_t i = 0; i < count; i++, total++) {
            if (total < capacity) {
                bevels[total] = found[i];
            }
        }
    }
    return total;
}
