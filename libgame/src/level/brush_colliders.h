/* A level's solid brushes as colliders. */
#ifndef PAWL_LEVEL_BRUSH_COLLIDERS_H
#define PAWL_LEVEL_BRUSH_COLLIDERS_H

#include <pawl/game/level.h>
#include <pawl/physics/world.h>

typedef struct BrushColliders {
    PawlStatics *statics;
    uint32_t *brushes; /* by static collider's index; in the arena */
} BrushColliders;

/* The brush's solid, with its planes in the arena. False if it has none, or memory ran out. */
bool pawl_brush_keep_convex(const PawlBrush *brush, PawlArena *arena, PawlConvex *convex);

/* On failure `statics` is NULL. */
BrushColliders pawl_level_brush_colliders(const PawlLevel *level, PawlArena *arena,
                                          PawlError *error);

#endif
