/* A static collider of triangles, and finding those that a shape or a ray may meet. A heightfield
 * keeps its samples and the top of each block of cells; a mesh keeps its triangles in a tree. */
#ifndef PAWL_PHYSICS_SURFACE_H
#define PAWL_PHYSICS_SURFACE_H

#include "geometry/triangle.h"
#include "tree.h"

#include <pawl/core/heightfield.h>
#include <pawl/core/model_data.h>
#include <pawl/physics/collider.h>

enum { BLOCK_SHIFT = 2 }; /* a block is 4 cells by 4 */

typedef struct Surface {
    Box bounds;

    PawlHeightfield field; /* it has no samples if this is a mesh */
    Vec corner, pitch;     /* where its first sample would be if that were 0 */
    Vec per_metre;
    const uint16_t *block_tops;
    uint32_t block_columns;

    PawlTriangles mesh;
    Node *nodes;
} Surface;

/* A shape's move among a surface's triangles. Places are measured from `origin`. */
typedef struct TriangleSearch {
    Vec origin, start, motion;
    RoundedBox asker;
    float margin; /* it finds what comes this near */
    float limit;  /* of the motion; `visit` may lower it, and below 0 that ends the search */
    void (*visit)(struct TriangleSearch *search, const Triangle *triangle);
} TriangleSearch;

typedef struct SurfaceRay {
    Vec origin, motion;
    Cast *cast; /* aimed along it */
    /* Told of hits, among them the nearest. It lowers the cast's limit if it takes one. */
    void (*hit)(const struct SurfaceRay *ray, uint32_t triangle, float fraction, Vec normal);
    uint32_t id;
} SurfaceRay;

/* Copies what the description points to. Check `arena->failed` afterwards. */
bool pawl_surface_build(Surface *surface, const PawlColliderDesc *desc, PawlArena *arena,
                        PawlError *error);
uint64_t pawl_surface_hash(const Surface *surface, uint64_t seed);
/* Measured from `origin`. */
Triangle pawl_surface_triangle(const Surface *surface, uint32_t index, Vec origin);
/* Visits, once each, all that the shape may meet. The order follows from the search alone. */
void pawl_surface_search(const Surface *surface, TriangleSearch *search);
void pawl_surface_ray(const Surface *surface, const SurfaceRay *ray);

/* heightfield.c and mesh.c have the same for one kind each. */
void pawl_field_build(Surface *surface, const PawlHeightfield *field, PawlArena *arena);
Triangle pawl_field_triangle(const Surface *surface, uint32_t index, Vec origin);
void pawl_field_search(const Surface *surface, TriangleSearch *search);
void pawl_field_ray(const Surface *surface, const SurfaceRay *ray);
bool pawl_tree_mesh_build(Surface *surface, const PawlTriangles *mesh, PawlArena *arena,
                          PawlError *error);
Triangle pawl_tree_mesh_triangle(const Surface *surface, uint32_t index, Vec origin);
void pawl_tree_mesh_search(const Surface *surface, TriangleSearch *search);
void pawl_tree_mesh_ray(const Surface *surface, const SurfaceRay *ray);

HOT bool is_heightfield(const Surface *surface)
{
    return surface->field.samples != NULL;
}

HOT Vec search_half(const TriangleSearch *search)
{
    return search->asker.core + vec_all(search->asker.radius + search->margin);
}

/* Visits the triangle, unless the shape stays clear of its plane. */
HOT void offer_triangle(TriangleSearch *search, const Triangle *triangle)
{
    Vec normal = triangle->normal;
    float reach =
        vec_dot(vec_abs(normal), search->asker.core) + search->asker.radius + search->margin;
    float before = vec_dot(normal, search->start - triangle->corners[0]);
    float after = before + vec_dot(normal, search->motion) * search->limit;
    if (pawl_min(before, after) <= reach && search->limit >= 0 &&
        (triangle->kind != TRIANGLE_BARE || pawl_max(before, after) >= -reach)) {
        search->visit(search, triangle);
    }
}

#endif
