/* Drawing a heightfield, with materials blended by slope and height.
 *
 *     PawlSceneCover cliffs = {rock, .min_slope = 0.6f};
 *     PawlSceneTerrain *hills = pawl_scene_terrain_create(
 *         scene, &(PawlSceneTerrainDesc){field, grass, &cliffs, 1, .sun = sun.direction}, &error);
 *     ...
 *     pawl_scene_draw_terrain(scene, hills); */
#ifndef PAWL_RENDER_TERRAIN_H
#define PAWL_RENDER_TERRAIN_H

#include <pawl/core/heightfield.h>
#include <pawl/render/scene.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_SCENE_COVERS 3

typedef struct PawlSceneTerrain PawlSceneTerrain;

/* A material's colour, albedo and roughness, where slope and height are both within these. A range
 * whose most is not above its least has no top; if both are 0 it has no bottom either. */
typedef struct PawlSceneCover {
    const PawlSceneMaterial *material;
    float min_slope, max_slope; /* radians from level */
    float min_height, max_height;
    float slope_blend, height_blend; /* the width of its fading edge */
} PawlSceneCover;

/* The samples, materials and scenery must last for as long as it is drawn. */
typedef struct PawlSceneTerrainDesc {
    PawlHeightfield field;
    const PawlSceneMaterial *material; /* NULL: plain */
    const PawlSceneCover *covers;      /* each over those before it */
    uint32_t cover_count;
    /* The way that the sun shines, for shadows where there is no shadow map; zero: none. */
    PawlVec3 sun;
    const PawlScenery
        *scenery; /* whose brushes shade it and whose fixed lights light it, or NULL */
    bool no_shadow;
} PawlSceneTerrainDesc;

/* It lasts until it or its scene is destroyed. */
PawlSceneTerrain *pawl_scene_terrain_create(PawlScene *scene, const PawlSceneTerrainDesc *desc,
                                            PawlError *error);
void pawl_scene_terrain_destroy(PawlSceneTerrain *terrain);
/* In chunks, each as coarse as its distance from the camera hides. */
void pawl_scene_draw_terrain(PawlScene *scene, PawlSceneTerrain *terrain);

PAWL_END_DECLS

#endif
