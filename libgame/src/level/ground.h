/* Terrains and meshes, as the other folders read them. */
#ifndef PAWL_LEVEL_GROUND_H
#define PAWL_LEVEL_GROUND_H

#include "writer.h"

#include <pawl/game/terrain.h>

enum { TRIANGLE_SOLID_PLANES = 5 };

extern const PawlProperty pawl_format_terrain[], pawl_format_cover[], pawl_format_mesh[];
extern const PawlTerrain pawl_default_terrain;
extern const PawlCover pawl_default_cover;
extern const PawlLevelMesh pawl_default_mesh;

static inline bool has_ground(const PawlLevel *level)
{
    return level->terrain_count + level->mesh_count > 0;
}

/* The box of its solid, from its bottom to its highest sample. */
PawlBounds pawl_terrain_bounds(const PawlTerrain *terrain);
/* A mesh's triangle as a plate 2 mm thick, for what reads only convex solids. False if it has no
 * area. `place` is the mesh's transform. */
bool pawl_triangle_solid(const PawlTriangles *triangles, const PawlTransform *place, uint32_t index,
                         PawlConvex *solid, PawlPlane planes[TRIANGLE_SOLID_PLANES]);
/* A copy that lives as long as the level. */
const PawlTriangles *pawl_level_keep_triangles(PawlLevel *level, const PawlTriangles *triangles);
/* Those of the first mesh before this one that has the same model, or NULL. */
const PawlTriangles *pawl_earlier_triangles(const PawlLevel *level, const PawlLevelMesh *mesh);
/* These append one with the defaults. NULL if memory runs out. */
PawlTerrain *pawl_level_push_terrain(PawlLevel *level);
PawlLevelMesh *pawl_level_push_mesh(PawlLevel *level);
/* Gives the level each material that they name. False if memory runs out. */
bool pawl_level_add_ground_materials(PawlLevel *level);

/* ground_read.c. They append one, unless there are too many. Files are not opened. */
PawlTerrain *pawl_level_read_terrain(PawlLevel *level, const PawlJson *object);
PawlLevelMesh *pawl_level_read_mesh(PawlLevel *level, const PawlJson *object);
void pawl_level_read_ground(PawlLevel *level, const PawlJson *root);
/* Whether the samples and triangles that it has so far are few enough. If not, reports it. */
bool pawl_level_ground_fits(const PawlLevel *level, PawlIssues *issues);
/* Checks all those that it has against the limits. */
void pawl_level_check_ground(const PawlLevel *level, PawlIssues *issues);
/* Adds an error about a key of an item of "terrains" or "meshes". */
void pawl_ground_report(PawlIssues *issues, const char *list, size_t index, uint32_t line,
                        const char *key, const char *format, ...) PAWL_PRINTF(6, 7);

/* ground_write.c. Each gives a new reference, written over what `old` has. */
struct json_t *pawl_terrain_over(LevelWriter *writer, struct json_t *old,
                                 const PawlTerrain *terrain);
struct json_t *pawl_mesh_over(LevelWriter *writer, struct json_t *old, const PawlLevelMesh *mesh);

#endif
