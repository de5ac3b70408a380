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

BrushColliders pawl_level_brush_colliders(const PawlLevel *level, PawlArena *arena,
                                          PawlError *error)
{
    BrushColliders solids = {.brushes =
                                 pawl_arena_alloc(arena, level->brush_count, sizeof(uint32_t))};
    PawlArena scratch = {.allocator = arena->allocator};
    PawlColliderDesc *descs = pawl_arena_alloc(&scratch, level->brush_count, sizeof *descs);
    uint32_t count = 0;
    for (uint32_t i = 0; solids.brushes && !scratch.failed && i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        PawlConvex convex;
        if (brush->solid && brush->layer && pawl_brush_keep_convex(brush, &scratch, &convex)) {
            solids.brushes[count] = i;
            descs[count++] = collider_of(brush, &convex);
        }
    }
    if (solids.brushes && !scratch.failed) {
        solids.statics = pawl_statics_create(descs, count, arena->allocator, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_arena_free(&scratch);
    return solids;
}
