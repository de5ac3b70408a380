/* Geometry that never moves, prepared so that drawing costs what is in sight: whatever lies behind
 * a wall is skipped, meshes and lights too, and the light on each face is kept from frame to frame.
 */
#ifndef PAWL_RENDER_SCENERY_H
#define PAWL_RENDER_SCENERY_H

#include <pawl/render/material.h>

PAWL_BEGIN_DECLS

typedef struct PawlScenery PawlScenery;

/* A box, or a wedge within it that rises from the bottom at one side to the top at the other. */
typedef struct PawlBlock {
    PawlBounds bounds;
    int8_t rise_x, rise_z;             /* -1 or 1 in one of them makes a wedge rising that way */
    bool no_shadow;                    /* light passes through */
    const PawlSceneMaterial *material; /* NULL: plain white. It must outlive the scenery. */
} PawlBlock;

/* Blocks may overlap. Faces inside or against another block are dropped, and where two faces share
 * a plane the later block's is kept. Corners snap to 1/1024 m. Textures follow the world's axes.
 * The scenery lasts until it or its scene is destroyed. */
PawlScenery *pawl_scenery_create(PawlScene *scene, const PawlBlock *blocks, size_t count,
                                 PawlError *error);
void pawl_scenery_destroy(PawlScenery *scenery);

PAWL_END_DECLS

#endif
