/* How a .map says what only the level format has words for. Reader and writer share these names. */
#ifndef PAWL_MAP_OWN_KEYS_H
#define PAWL_MAP_OWN_KEYS_H

#include "level/format.h"

#include <string.h>

/* Point entities with the keys of a level's light, and of its material. */
#define OWN_LIGHT_CLASS "pawl_light"
#define OWN_MATERIAL_CLASS "pawl_material"
/* Likewise for a terrain and a mesh, but for `at`, which is the origin. An `angle` adds to a `yaw`.
 */
#define OWN_TERRAIN_CLASS "pawl_terrain"
#define OWN_MESH_CLASS "pawl_mesh"
/* On an entity with brushes: a JSON object of pawl_format_brush_traits for all, or an array of one
 * for each. Their textures' names then say nothing of what they are. */
#define BRUSH_TRAITS_KEY "_brushes"

enum { USUAL_UNITS_PER_METRE = 32 };

/* Whether worldspawn takes this key of a level as it is. A map has its own words for the rest. */
static inline bool is_own_world_key(const PawlProperty *field)
{
    return field->member.size && !member_is_text(field) && strcmp(field->name, "gravity") != 0 &&
           strcmp(field->name, "lenient") != 0;
}

/* What a texture's name alone makes of a face, and of a brush whose first face it is. */
typedef struct TextureMeaning {
    PawlLevelMaterialType look;
    bool is_clip, is_liquid;
    bool drops_brush;
} TextureMeaning;

TextureMeaning pawl_map_texture_meaning(const char *texture);

#endif
