/* The .map spelling of a level. */
#ifndef PAWL_MAP_MAP_H
#define PAWL_MAP_MAP_H

#include <pawl/game/level.h>

/* `path` may be NULL. */
bool pawl_path_is_map(const char *path);
bool pawl_text_is_map(const char *text, size_t size);
/* Fills in what the level's terrains and meshes leave to other files. */
typedef void GroundLoader(PawlLevel *level, const char *path, PawlIssues *issues);
/* Checks the format only, and returns NULL if there is an error. Without `kinds` each class is kept
 * as a type. `path` gives the map its name and its textures, and may be NULL; so may `load_ground`.
 */
PawlLevel *pawl_map_read(const char *text, size_t size, const char *path, const PawlKinds *kinds,
                         GroundLoader *load_ground, PawlIssues *issues);

/* Looks in `folder` for an image that is named like `image`, "textures/NAME.png", in any of the
 * spellings of a texture's file. */
bool pawl_map_find_texture(const char *folder, const char *image, char *path, size_t size);
/* Whether the material is one of a map's textures, with the image that is named after it. */
bool pawl_map_is_texture(const PawlLevelMaterial *material);
/* Whether the name stays within the folder that it is looked for in. */
bool pawl_map_name_is_confined(const char *name);

#endif
