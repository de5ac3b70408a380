/* A level's ground besides its brushes: terrains, which are heightfields, and meshes, which are a
 * model's triangles. docs/terrain.md describes their keys.
 *
 *     PawlHit hit;
 *     if (pawl_physics_ray(pawl_sim_physics(sim), wheel, down, NULL, &hit)) {
 *         const char *surface = pawl_surface_of(sim, hit.collider, hit.position);
 *     } */
#ifndef PAWL_GAME_TERRAIN_H
#define PAWL_GAME_TERRAIN_H

#include <pawl/core/heightfield.h>
#include <pawl/core/model_data.h>
#include <pawl/game/level.h>
#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_TERRAINS 64
#define PAWL_MAX_COVERS 3
#define PAWL_MAX_LEVEL_MESHES 4096
/* In all of a level's terrains, and in all its meshes. */
#define PAWL_MAX_TERRAIN_SAMPLES (PAWL_MAX_HEIGHTFIELD_SIDE * PAWL_MAX_HEIGHTFIELD_SIDE)
#define PAWL_MAX_LEVEL_TRIANGLES 100000

typedef struct PawlSim PawlSim;

/* Another material, where the ground's slope and height are both within these. */
typedef struct PawlCover {
    const char *material;
    const char *surface;        /* NULL: the material's name */
    float min_slope, max_slope; /* radians from level */
    float min_height, max_height;
    float slope_blend, height_blend; /* the width of its fading edge, as drawn */
} PawlCover;

typedef struct PawlTerrain {
    PawlVec3 at, size;       /* the centre and full extents of its heightfield's bounds */
    const uint16_t *samples; /* as in PawlHeightfield */
    uint32_t columns, rows;
    const char *image; /* the file that they are from; NULL: they are saved in the level */
    const char *material;
    const char *surface; /* NULL: the material's name */
    uint32_t layer;
    bool casts_shadow;
    uint32_t cover_count;
    PawlCover covers[PAWL_MAX_COVERS]; /* each over those before it */
    uint32_t source, line;             /* as in PawlBrush */
} PawlTerrain;

typedef struct PawlLevelMesh {
    PawlVec3 at; /* where its origin goes */
    float yaw, scale;
    const PawlTriangles *triangles; /* in its own space */
    const char *model;    /* the file that they are from; NULL: they are saved in the level */
    const char *material; /* for drawing it without a model */
    const char *surface;  /* NULL: the material's name */
    uint32_t layer;
    bool unseen;
    uint32_t source, line;
} PawlLevelMesh;

PawlHeightfield pawl_terrain_field(const PawlTerrain *terrain);
/* Its label at a place, seen from above. */
const char *pawl_terrain_surface(const PawlTerrain *terrain, float x, float z);

/* From its own space to the level's. */
PawlTransform pawl_level_mesh_transform(const PawlLevelMesh *mesh);
PawlBounds pawl_level_mesh_bounds(const PawlLevelMesh *mesh);

/* The `surface` of the brush, terrain or mesh that a collider is, at a place; otherwise NULL. */
const char *pawl_surface_of(const PawlSim *sim, PawlCollider collider, PawlVec3 place);

/* Editing, as in level.h. They copy the samples or triangles, and fail if those are wrong. */
PawlTerrain *pawl_level_add_terrain(PawlLevel *level, const PawlHeightfield *field,
                                    const char *material, PawlError *error);
PawlLevelMesh *pawl_level_add_mesh(PawlLevel *level, const PawlTriangles *triangles,
                                   const char *material, PawlError *error);

PAWL_END_DECLS

#endif
