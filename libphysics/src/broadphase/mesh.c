/* A mesh's triangles in a tree. A ray's test is watertight: each corner is first slid along the ray
 * into the plane across its origin, so two triangles see a shared edge with the same bits. */
#include "surface.h"
#include "tables/rows.h"

#include <string.h>

enum { MAX_TRIANGLES = 1 << 22 };

static const float LEAST_DOUBLED_AREA = 1e-9f;

static bool check_mesh(const PawlTriangles *mesh, PawlError *error)
{
    if (!mesh->positions || !mesh->indices || mesh->index_count == 0 || mesh->index_count % 3 ||
        mesh->index_count / 3 > MAX_TRIANGLES) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it must have from 1 to %d triangles, of three indices each",
                         MAX_TRIANGLES);
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t index = mesh->indices[i];
        if (index >= mesh->vertex_count ||
            !vec_is_within(vec_from(mesh->positions[index]), MAX_DISTANCE)) {
            return pawl_fail(
                error, PAWL_CAUSE_CONTENT, NULL,
                "triangle %u needs vertices that exist, within 1,000,000 m of the origin", i / 3);
        }
    }
    return true;
}

static void *keep(PawlArena *arena, const void *items, size_t count, size_t size)
{
    void *copy = pawl_arena_alloc(arena, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

HOT void get_corners(const PawlTriangles *mesh, uint32_t index, Vec origin, Vec corners[3])
{
    for (size_t i = 0; i < 3; i++) {
        corners[i] = vec_from(mesh->positions[mesh->indices[3 * (size_t)index + i]]) - origin;
    }
}

HOT Vec doubled_area(const Vec corners[3])
{
    return vec_cross(corners[1] - corners[0], corners[2] - corners[0]);
}

bool pawl_tree_mesh_build(Surface *surface, const PawlTriangles *mesh, PawlArena *arena,
                          PawlError *error)
{
    if (!check_mesh(mesh, error)) {
        return false;
    }
    surface->mesh = *mesh;
    surface->mesh.positions = keep(arena, mesh->positions, mesh->vertex_count, sizeof(PawlVec3));
    surface->mesh.indices = keep(arena, mesh->indices, mesh->index_count, sizeof(uint32_t));
    surface->nodes = pawl_arena_alloc(arena, tree_nodes_for(mesh->index_count / 3), sizeof(Node));
    TreeItem *items = pawl_alloc(arena->allocator, mesh->index_count / 3, sizeof *items);
    arena->failed |= !items;
    uint32_t count = 0;
    for (uint32_t i = 0; items && i < mesh->index_count / 3; i++) {
        Vec corners[3];
        get_corners(mesh, i, VEC_ZERO, corners);
        Box box = box_padded((Box){vec_min(vec_min(corners[0], corners[1]), corners[2]),
                                   vec_max(vec_max(corners[0], corners[1]), corners[2])});
        surface->bounds = i ? box_union(surface->bounds, box) : box;
        if (vec_length(doubled_area(corners)) > LEAST_DOUBLED_AREA) {
            items[count++] = (TreeItem){box, i, PAWL_ALL_LAYERS};
        }
    }
    uint32_t node_count = 0;
    if (!arena->failed) {
        pawl_tree_build(surface->nodes, &node_count, items, count);
    }
    pawl_free(arena->allocator, items);
    return true;
}

Triangle pawl_tree_mesh_triangle(const Surface *surface, uint32_t index, Vec origin)
{
    Triangle triangle = {.index = index, .kind = TRIANGLE_BARE};
    get_corners(&surface->mesh, index, VEC_ZERO, triangle.corners);
    triangle.normal = triangle_normal(triangle.corners);
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] -= origin;
    }
    return triangle;
}

typedef struct MeshCast {
    Cast cast; /* first, so that a callback can cast its pointer */
    const Surface *surface;
    TriangleSearch *search;
    const SurfaceRay *ray;
} MeshCast;

static void visit_with_shape(Cast *cast, uint32_t index)
{
    const MeshCast *own = (MeshCast *)cast;
    const Triangle triangle = pawl_tree_mesh_triangle(own->surface, index, own->search->origin);
    offer_triangle(own->search, &triangle);
    cast->limit = own->search->limit < 0 ? -INFINITY : own->search->limit;
}

void pawl_tree_mesh_search(const Surface *surface, TriangleSearch *search)
{
    MeshCast own = {.surface = surface, .search = search};
    own.cast.mask = mask_lanes(PAWL_ALL_LAYERS);
    own.cast.limit = search->limit;
    own.cast.visit = visit_with_shape;
    Vec start = search->origin + search->start;
    cast_aim(&own.cast, start, search->motion,
             search_half(search) + vec_all(rounding_margin(start)));
    pawl_tree_cast(surface->nodes, 0, 1, &own.cast);
}

static void visit_with_ray(Cast *cast, uint32_t index)
{
    const MeshCast *own = (MeshCast *)cast;
    const SurfaceRay *ray = own->ray;
    Vec motion = ray->motion;
    Vec corners[3];
    get_corners(&own->surface->mesh, index, ray->origin, corners);
    Vec slid[3];
    float square = vec_dot(motion, motion);
    for (int i = 0; i < 3; i++) {
        slid[i] = corners[i] - motion * (vec_dot(corners[i], motion) / square);
    }
    Vec sides = {vec_dot(motion, vec_cross(slid[0], slid[1])),
                 vec_dot(motion, vec_cross(slid[1], slid[2])),
                 vec_dot(motion, vec_cross(slid[2], slid[0]))};
    if (!all_axes(sides >= 0) && !all_axes(sides <= 0)) {
        return;
    }
    Vec normal = pawl_tree_mesh_triangle(own->surface, index, VEC_ZERO).normal;
    float closing = -vec_dot(normal, motion);
    float height = -vec_dot(normal, corners[0]);
    /* One that leaves the front must not hit the back, where rounding may have started it. */
    bool hits = closing > 0 ? height >= 0 : closing < 0 && height < -rounding_margin(ray->origin);
    if (hits && height / closing <= cast->limit) {
        ray->hit(ray, index, height / closing + 0.0f, (closing > 0 ? normal : -normal) + 0.0f);
        cast->limit = ray->cast->limit;
    }
}

void pawl_tree_mesh_ray(const Surface *surface, const SurfaceRay *ray)
{
    MeshCast own = {.cast = *ray->cast, .surface = surface, .ray = ray};
    own.cast.visit = visit_with_ray;
    pawl_tree_cast(surface->nodes, 0, 1, &own.cast);
}
