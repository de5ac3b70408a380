/* Packs the faces, bevels and edges that core finds for a convex solid. */
#include "hull.h"

#include <pawl/core/hash.h>

#include <string.h>

enum { MAX_BEVELS = 3 * PAWL_MAX_CONVEX_EDGES };

/* A box that is this much larger than its solid would be an invisible wall. */
static const float LOOSE_BOX = 1e-4f;

static const char *planes_fault(const PawlConvex *convex)
{
    if (convex->plane_count > PAWL_MAX_CONVEX_PLANES) {
        return "it has more than 250 planes";
    }
    if (convex->plane_count > 0 && !convex->planes) {
        return "its planes are missing";
    }
    for (uint32_t i = 0; i < convex->plane_count; i++) {
        const PawlPlane *plane = &convex->planes[i];
        if (!(fabsf(vec_length(vec_from(plane->normal)) - 1) < 1e-4f) ||
            !isfinite(plane->distance)) {
            return "each plane needs a normal of length 1 and a finite distance";
        }
    }
    return NULL;
}

/* The normal of the face whose loop runs from one corner to the other. */
static PawlVec3 normal_left_of(const PawlPolyhedron *shape, uint16_t from, uint16_t to)
{
    for (const PawlPolyhedronFace *face = shape->faces; face < shape->faces + shape->face_count;
         face++) {
        const uint16_t *loop = shape->loops + face->first;
        for (uint32_t k = 0, before = face->count - 1u; k < face->count; before = k++) {
            if (loop[before] == from && loop[k] == to) {
                return face->plane.normal;
            }
        }
    }
    return pawl_vec3(0, 0, 0);
}

static float inverse_square(Vec v)
{
    float square = vec_dot(v, v);
    return square > 1e-14f ? 1 / square : 0;
}

static void pack_edges(Hull *hull, const PawlPolyhedron *shape, PawlArena *arena)
{
    hull->crease_count = (uint16_t)shape->edge_count;
    hull->edge_groups = (uint16_t)((shape->edge_count + 3) / 4);
    Crease *creases = pawl_arena_alloc(arena, shape->edge_count, sizeof *creases);
    EdgeGroup *groups = pawl_arena_alloc(arena, hull->edge_groups, sizeof *groups);
    hull->creases = creases;
    hull->edges = groups;
    for (uint32_t i = 0; creases && groups && i < 4u * hull->edge_groups; i++) {
        uint32_t edge = i % shape->edge_count;
        const uint16_t *ends = shape->edges[edge].corners;
        creases[edge] = (Crease){
            .from = shape->corners[ends[0]],
            .to = shape->corners[ends[1]],
            .normals = {normal_left_of(shape, ends[0], ends[1]),
                        normal_left_of(shape, ends[1], ends[0])},
        };
        Vec from = vec_from(creases[edge].from);
        Vec along = vec_from(creases[edge].to) - from;
        for (int axis = X; axis <= Z; axis++) {
            groups[i / 4].from[axis][i % 4] = from[axis];
            groups[i / 4].along[axis][i % 4] = along[axis];
        }
        groups[i / 4].inverse_square[i % 4] = inverse_square(along);
        groups[i / 4].inverse_flat_square[i % 4] = inverse_square(vec_flat(along));
    }
}

/* Lists the planes of the least box, on each side where the given box is larger. */
static uint32_t list_tighter_sides(const Hull *hull, PawlPlane *planes)
{
    Box least = pawl_hull_bounds(hull, (Turn){0});
    uint32_t count = 0;
    for (int side = 0; side < PAWL_BOX_SIDES; side++) {
        int axis = side / 2;
        float reach = side % 2 ? least.high[axis] : -least.low[axis];
        if (reach < hull->half[axis] - LOOSE_BOX) {
            planes[count] = (PawlPlane){.distance = reach};
            planes[count++].normal.raw[axis] = side % 2 ? 1 : -1;
        }
    }
    return count;
}

static void pack_planes(Hull *hull, const PawlPolyhedron *shape, PawlArena *arena)
{
    PawlPlane planes[PAWL_MAX_CONVEX_SIDES + PAWL_BOX_SIDES + MAX_BEVELS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (shape->faces[i].side >= PAWL_BOX_SIDES) {
            planes[count++] = shape->faces[i].plane;
        }
    }
    hull->face_groups = (uint16_t)((count + 3) / 4);
    count += list_tighter_sides(hull, planes + count);
    count += pawl_polyhedron_bevels(shape, planes + count, MAX_BEVELS);
    hull->plane_groups = (uint16_t)((count + 3) / 4);
    PlaneGroup *groups = pawl_arena_alloc(arena, hull->plane_groups, sizeof *groups);
    hull->planes = groups;
    for (uint32_t i = 0; groups && i < count; i++) {
        add_plane(groups, i, vec_from(planes[i].normal), planes[i].distance);
    }
}

const char *pawl_hull_build(Hull *hull, const PawlConvex *convex, bool is_clip, PawlArena *arena)
{
    const char *fault = planes_fault(convex);
    if (fault) {
        return fault;
    }
    PawlPolyhedron shape;
    if (!pawl_polyhedron_build(&shape, convex) || shape.edge_count == 0) {
        return "its planes leave nothing of its box";
    }
    PawlPlane *given = pawl_arena_alloc(arena, convex->plane_count, sizeof *given);
    *hull = (Hull){
        .centre = vec_from(convex->centre),
        .half = vec_from(convex->half_extents),
        .given_planes = given,
        .given_count = (uint16_t)convex->plane_count,
        .is_clip = is_clip,
    };
    if (given && convex->plane_count > 0) {
        memcpy(given, convex->planes, convex->plane_count * sizeof *given);
    }
    pack_edges(hull, &shape, arena);
    if (!arena->failed) {
        pack_planes(hull, &shape, arena);
    }
    return NULL;
}

uint64_t pawl_hull_hash(const Hull *hull, uint64_t seed)
{
    const PawlVec3 box[] = {vec_to(hull->centre), vec_to(hull->half)};
    seed = pawl_hash(box, sizeof box, seed + hull->is_clip);
    return pawl_hash(hull->given_planes, hull->given_count * sizeof(PawlPlane), seed);
}

float pawl_hull_reach(const Hull *hull, Vec direction)
{
    Vec reach = vec_lanes(-FAR);
    for (const EdgeGroup *group = hull->edges; group < hull->edges + hull->edge_groups; group++) {
        reach = vec_max(reach, lanes_dot(group->from, direction) +
                                   vec_max(lanes_dot(group->along, direction), VEC_ZERO));
    }
    return largest_lane(reach)[0];
}

Box pawl_hull_bounds(const Hull *hull, Turn turn)
{
    const Vec ways[] = {turned_back(turn, (Vec){1, 0, 0}), VEC_UP,
                        turned_back(turn, (Vec){0, 0, 1})};
    Box bounds = {VEC_ZERO, VEC_ZERO};
    for (int axis = X; axis <= Z; axis++) {
        bounds.low[axis] = -pawl_hull_reach(hull, -ways[axis]);
        bounds.high[axis] = pawl_hull_reach(hull, ways[axis]);
    }
    return bounds;
}
