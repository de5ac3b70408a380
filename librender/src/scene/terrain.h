/* A terrain is a quadtree of chunks that all have about as many triangles. A chunk's mesh is built
 * when a view first wants it, and dropped when none has for a while. */
#ifndef PAWL_SCENE_TERRAIN_H
#define PAWL_SCENE_TERRAIN_H

#include "scene_internal.h"

#include <pawl/render/terrain.h>

enum { CHUNK_QUADS = 16 };

/* A set of covers has a bit for each, and one that says that they hide all the ground. */
enum { BURIED = 1 << PAWL_MAX_SCENE_COVERS, ALL_COVERS = BURIED - 1, COVER_SETS = 2 * BURIED };

typedef struct Chunk {
    uint32_t first[2], last[2]; /* columns and rows */
    uint32_t stride;            /* cells to a quad */
    uint32_t end;               /* the chunks within it follow it, up to this one */
    PawlBounds bounds;
    float error; /* metres that it may be from the true ground */
    PawlMesh *mesh;
    uint32_t index_counts[COVER_SETS]; /* its triangles, by their covers; the skirts follow */
    uint32_t last_draw;
} Chunk;

struct PawlSceneTerrain {
    Resource resource;
    PawlSceneTerrainDesc desc;
    PawlSceneCover covers[PAWL_MAX_SCENE_COVERS];
    PAWL_ARRAY(Chunk) chunks;
    uint32_t draws;
};

/* Whether the box is well behind a rise of one of the view's terrains. */
bool pawl_terrains_hide(const PawlScene *scene, PawlBounds bounds);
/* The first directional light, which a terrain's shader takes apart from the others; or NULL. */
const Light *pawl_scene_sun(const PawlScene *scene);
/* The set of covers is compiled in, since a software renderer runs both sides of every branch. */
Features pawl_terrain_features(const PawlSceneTerrain *terrain, uint32_t covers);
/* The set of covers that may show on ground between two heights that is no steeper than `slope`. */
uint32_t pawl_terrain_covers_on(const PawlSceneTerrain *terrain, PawlVec2 heights, float slope);
void pawl_terrain_bind(const PawlScene *scene, const Program *program,
                       const PawlSceneTerrain *terrain);

/* terrain_chunks.c */
bool pawl_terrain_divide(PawlSceneTerrain *terrain);
/* NULL if memory runs out. */
PawlMesh *pawl_chunk_mesh_create(const PawlSceneTerrain *terrain, Chunk *chunk);

#endif
