/* Ambient occlusion, baked into vertices. The rest pose's surfaces are marked in a coarse grid of
 * voxels, and each vertex is darkened by the share of a few short rays that meet a marked one. */
#include "geometry/vector.h"
#include "puppet_internal.h"

enum { SIDE = 64, RAY_STEPS = 5 };

/* Rays start this many voxels up, clear of those of their own surface. */
#define CLEARANCE 1.5f

typedef struct Grid {
    uint64_t rows[SIDE][SIDE]; /* by z and y, a bit for each x */
    PawlVec3 corner;
    float voxels_a_metre;
} Grid;

static PawlVec3 in_voxels(const Grid *grid, PawlVec3 position)
{
    return vscale(vsub(position, grid->corner), grid->voxels_a_metre);
}

static bool is_inside(PawlVec3 at)
{
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < SIDE && at.y < SIDE && at.z < SIDE;
}

static void mark_triangle(Grid *grid, PawlVec3 a, PawlVec3 b, PawlVec3 c)
{
    int rows = 1 + (int)pawl_clamp(pawl_max(vlength(vsub(b, a)), vlength(vsub(c, a))), 0, 2 * SIDE);
    int columns = 1 + (int)pawl_clamp(vlength(vsub(c, b)), 0, 2 * SIDE);
    for (int row = 1; row <= rows; row++) {
        PawlVec3 left = vmix(a, b, (float)row / (float)rows);
        PawlVec3 step = vscale(vsub(c, b), (float)row / (float)(rows * columns));
        for (int column = 0; column < columns; column++) {
            PawlVec3 at = valong(left, step, (float)column + 0.5f);
            if (is_inside(at)) {
                grid->rows[(int)at.z][(int)at.y] |= UINT64_C(1) << (int)at.x;
            }
        }
    }
}

static float occlusion_at(const Grid *grid, const PawlVertex *vertex)
{
    enum { RAYS = 8 };
    static const PawlBounds spread = {{{-0.55f, -0.55f, -0.55f}}, {{0.55f, 0.55f, 0.55f}}};
    PawlVec3 start = valong(in_voxels(grid, vertex->position), vertex->normal, CLEARANCE);
    float blocked = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        PawlVec3 direction = vunit(vadd(vertex->normal, bounds_corner(spread, ray)));
        for (int step = 0; step < RAY_STEPS; step++) {
            PawlVec3 at = valong(start, direction, (float)step + 0.7f);
            if (is_inside(at) && grid->rows[(int)at.z][(int)at.y] >> (int)at.x & 1) {
                blocked += 1 - 0.5f * (float)step / RAY_STEPS;
                break;
            }
        }
    }
    return blocked / RAYS;
}

bool pawl_shade_creases(PawlMeshBuilder *parts, size_t count, float depth)
{
    Grid *grid = pawl_alloc(parts->allocator, 1, sizeof *grid);
    if (!grid) {
        return false;
    }
    PawlBounds bounds = bounds_empty();
    for (const PawlMeshBuilder *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < part->vertex_count; i++) {
            bounds = bounds_with(bounds, part->vertices[i].position);
        }
    }
    grid->corner = bounds.min;
    grid->voxels_a_metre = (SIDE - 1) / glms_vec3_max(bounds_size(bounds));
    for (const PawlMeshBuilder *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < part->index_count; i += 3) {
            mark_triangle(grid, in_voxels(grid, part->vertices[part->indices[i]].position),
                          in_voxels(grid, part->vertices[part->indices[i + 1]].position),
                          in_voxels(grid, part->vertices[part->indices[i + 2]].position));
        }
    }
    for (PawlMeshBuilder *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < part->vertex_count; i++) {
            PawlVertex *vertex = &part->vertices[i];
            if (vertex->glow < 1) {
                vertex->color = vscale(vertex->color, 1 - depth * occlusion_at(grid, vertex));
            }
        }
    }
    pawl_free(parts->allocator, grid);
    return true;
}
