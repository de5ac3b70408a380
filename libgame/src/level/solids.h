/* A level's solid brushes as static colliders. */
#ifndef PAWL_LEVEL_SOLIDS_H
#define PAWL_LEVEL_SOLIDS_H

#include <pawl/game/level.h>
#include <pawl/physics/world.h>

typedef struct Solids {
    PawlStatics *statics;
    uint32_t *brushes; /* by static collider's index; in the arena */
} Solids;

PawlShapeKind pawl_brush_shape_kind(const PawlBrush *brush);

/* With `as_boxes`, ramps and layers are ignored. On failure `statics` is NULL. */
Solids pawl_level_solids(const PawlLevel *level, bool as_boxes, PawlArena *arena, PawlError *error);

#endif
