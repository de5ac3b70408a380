#include "brush_colliders.h"

#include <string.h>

bool pawl_brush_keep_convex(const PawlBrush *brush, PawlArena *arena, PawlConvex *convex)
{
    PawlBrushSolid solid;
    if (!pawl_brush_solid(brush, &solid)) {
        return false;
    }
    uint32_t count = solid.convex.plane_count;
    PawlPlane *planes = count ? pawl_arena_alloc(arena, count, sizeof *planes) : NULL;
    if (count && !planes) {
        return false;
    }
    *convex = solid.convex;
    convex->planes = planes ? memcpy(planes, solid.planes, count * sizeof *planes) : NULL;
    return true;
}

/* A plain ramp stays a wedge: it is quicker, and what saves of version 1 levels have hashed. */
static PawlColliderDesc collider_of(const PawlBrush *brush, const PawlConvex *convex)
{
    PawlColliderDesc desc = pawl_collider_convex(convex);
    if (brush->plane_count == 0 && brush->yaw == 0 && !brush->passes_shots) {
        static const PawlShapeKind shapes[] = {
            [PAWL_RAMP_NONE] = PAWL_SHAPE_BOX,          [PAWL_RAMP_POS_X] = PAWL_SHAPE_WEDGE_POS_X,
            [PAWL_RAMP_NEG_X] = PAWL_SHAPE_WEDGE_NEG_X, [PAWL_RAMP_POS_Z] = PAWL_SHAPE_WEDGE_POS_Z,
            [PAWL_RAMP_NEG_Z] = PAWL_SHAPE_WEDGE_NEG_Z,
        };
        desc =
            (PawlColliderDesc){.shape = {shapes[convex->plane_count ? brush->ramp : PAWL_RAMP_NONE],
                                         convex->half_extents},
                               .centre = convex->centre};
    }
    desc.layer = brush->layer;
    desc.is_clip = brush->passes_shots;
    return desc;
}

static PawlColliderDesc terrain_collider(const PawlTerrain *terrain, PawlArena *arena)
{
    PawlHeightfield *field = pawl_arena_alloc(arena, 1, sizeof *field);
    if (field) {
        *field = pawl_terrain_field(terrain);
    }
    return (PawlColliderDesc){
        .shape.kind = PAWL_SHAPE_HEIGHTFIELD, .layer = terrain->layer, .heightfield = field};
}

static PawlColliderDesc mesh_collider(const PawlLevelMesh *mesh, PawlArena *arena)
{
    PawlTriangles *placed = pawl_arena_alloc(arena, 1, sizeof *placed);
    PawlVec3 *positions = pawl_arena_alloc(arena, mesh->triangles->vertex_count, sizeof *positions);
    if (placed && positions) {
        const PawlTransform place = pawl_level_mesh_transform(mesh);
        *placed = *mesh->triangles;
        placed->positions = positions;
        for (uint32_t i = 0; i < placed->vertex_count; i++) {
            positions[i] = pawl_transform_point(place, mesh->triangles->positions[i]);
        }
    }
    return (PawlColliderDesc){.shape.kind = PAWL_SHAPE_MESH, .layer = mesh->layer, .mesh = placed};
}

/* Its layer is 0 if it has no collider. */
static PawlColliderDesc collider_at(const PawlLevel *level, size_t source, PawlArena *arena)
{
    if (source >= level->brush_count) {
        source -= level->brush_count;
        return source < level->terrain_count
                   ? terrain_collider(&level->terrains[source], arena)
                   : mesh_collider(&level->meshes[source - level->terrain_count], arena);
    }
    const PawlBrush *brush = &level->brushes[source];
    PawlConvex convex;
    return brush->solid && brush->layer && pawl_brush_keep_convex(brush, arena, &convex)
               ? collider_of(brush, &convex)
               : (PawlColliderDesc){0};
}

BrushColliders pawl_level_brush_colliders(const PawlLevel *level, PawlArena *arena,
                                          PawlError *error)
{
    size_t most = level->brush_count + level->terrain_count + level->mesh_count;
    BrushColliders solids = {.sources = pawl_arena_alloc(arena, most, sizeof(uint32_t))};
    PawlArena scratch = {.allocator = arena->allocator};
    PawlColliderDesc *descs = pawl_arena_alloc(&scratch, most, sizeof *descs);
    uint32_t count = 0;
    for (uint32_t i = 0; solids.sources && !scratch.failed && i < most; i++) {
        descs[count] = collider_at(level, i, &scratch);
        solids.sources[count] = i;
        count += descs[count].layer != 0;
    }
    if (solids.sources && !scratch.failed) {
        solids.statics = pawl_statics_create(descs, count, arena->allocator, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_arena_free(&scratch);
    return solids;
}
