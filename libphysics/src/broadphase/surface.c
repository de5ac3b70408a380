#include "surface.h"

#include <pawl/core/hash.h>

bool pawl_surface_build(Surface *surface, const PawlColliderDesc *desc, PawlArena *arena,
                        PawlError *error)
{
    if (desc->shape.kind == PAWL_SHAPE_MESH) {
        return pawl_tree_mesh_build(surface, desc->mesh ? desc->mesh : &(PawlTriangles){0}, arena,
                                    error);
    }
    if (!pawl_heightfield_check(desc->heightfield ? desc->heightfield : &(PawlHeightfield){0},
                                error)) {
        return false;
    }
    pawl_field_build(surface, desc->heightfield, arena);
    return true;
}

uint64_t pawl_surface_hash(const Surface *surface, uint64_t seed)
{
    const PawlHeightfield *field = &surface->field;
    const PawlTriangles *mesh = &surface->mesh;
    if (is_heightfield(surface)) {
        seed = pawl_hash(&field->bounds, sizeof field->bounds, seed + field->columns);
        return pawl_hash(field->samples, sizeof(uint16_t) * field->columns * field->rows, seed);
    }
    seed = pawl_hash(mesh->positions, mesh->vertex_count * sizeof *mesh->positions, seed);
    return pawl_hash(mesh->indices, mesh->index_count * sizeof *mesh->indices, seed);
}

Triangle pawl_surface_triangle(const Surface *surface, uint32_t index, Vec origin)
{
    return is_heightfield(surface) ? pawl_field_triangle(surface, index, origin)
                                   : pawl_tree_mesh_triangle(surface, index, origin);
}

void pawl_surface_search(const Surface *surface, TriangleSearch *search)
{
    if (is_heightfield(surface)) {
        pawl_field_search(surface, search);
    } else {
        pawl_tree_mesh_search(surface, search);
    }
}

void pawl_surface_ray(const Surface *surface, const SurfaceRay *ray)
{
    if (is_heightfield(surface)) {
        pawl_field_ray(surface, ray);
    } else {
        pawl_tree_mesh_ray(surface, ray);
    }
}
