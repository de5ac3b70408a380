#include "brush_colliders.h"

PawlShapeKind pawl_brush_shape_kind(const PawlBrush *brush)
{
    static const PawlShapeKind shapes[] = {
        [PAWL_RAMP_NONE] = PAWL_SHAPE_BOX,          [PAWL_RAMP_POS_X] = PAWL_SHAPE_WEDGE_POS_X,
        [PAWL_RAMP_NEG_X] = PAWL_SHAPE_WEDGE_NEG_X, [PAWL_RAMP_POS_Z] = PAWL_SHAPE_WEDGE_POS_Z,
        [PAWL_RAMP_NEG_Z] = PAWL_SHAPE_WEDGE_NEG_Z,
    };
    return (size_t)brush->ramp < PAWL_COUNT(shapes) ? shapes[brush->ramp] : PAWL_SHAPE_BOX;
}

BrushColliders pawl_level_brush_colliders(const PawlLevel *level, bool as_boxes, PawlArena *arena,
                                          PawlError *error)
{
    BrushColliders solids = {.brushes =
                                 pawl_arena_alloc(arena, level->brush_count, sizeof(uint32_t))};
    PawlColliderDesc *descs = pawl_alloc(arena->allocator, level->brush_count, sizeof *descs);
    if (solids.brushes && descs) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < level->brush_count; i++) {
            const PawlBrush *brush = &level->brushes[i];
            if (brush->solid && glms_vec3_min(brush->size) > 0 && (brush->layer || as_boxes)) {
                solids.brushes[count] = i;
                descs[count++] = (PawlColliderDesc){
                    .shape = pawl_shape(as_boxes ? PAWL_SHAPE_BOX : pawl_brush_shape_kind(brush),
                                        brush->size),
                    .centre = brush->at,
                    .layer = brush->layer,
                };
            }
        }
        solids.statics = pawl_statics_create(descs, count, arena->allocator, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_free(arena->allocator, descs);
    return solids;
}
