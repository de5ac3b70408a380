/* A level's solid brushes as static colliders. */
#ifndef PAWL_LEVEL_BRUSH_COLLIDERS_H
#define PAWL_LEVEL_BRUSH_COLLIDERS_H

#include <pawl/game/level.h>
#include <pawl/physics/world.h>

typedef struct BrushColliders {
    PawlStatics *statics;
    uint32_t *brushes; /* by static collider's index; in the arena */
} BrushColliders;

PawlShapeKind pawl_brush_shape_kind(const PawlBrush *brush);

/* With `as_boxes`, ramps and layers are ignored. On failure `statics` is NULL. */
BrushColliders pawl_level_brush_colliders(const PawlLevel *level, bool as_boxes, PawlArena *arena,
                                          PawlError *error);

#endif
