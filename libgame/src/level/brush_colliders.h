/* A level's solid brushes as colliders, and after them its terrains and meshes. */
#ifndef PAWL_LEVEL_BRUSH_COLLIDERS_H
#define PAWL_LEVEL_BRUSH_COLLIDERS_H

#include <pawl/game/terrain.h>
#include <pawl/physics/world.h>

typedef struct BrushColliders {
    PawlStatics *statics;
    /* By static collider's index, its place among the level's brushes, then terrains and then
     * meshes; in the arena. */
    uint32_t *sources;
} BrushColliders;

/* The brush's solid, with its planes in the arena. False if it has none, or memory ran out. */
bool pawl_brush_keep_convex(const PawlBrush *brush, PawlArena *arena, PawlConvex *convex);

/* On failure `statics` is NULL. */
BrushColliders pawl_level_brush_colliders(const PawlLevel *level, PawlArena *arena,
                                          PawlError *error);

#endif
