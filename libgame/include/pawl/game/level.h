/* A level: brushes, lights and entities, read from JSON and written back without loss.
 * docs/levels.md describes the format. A level must not change while a simulation uses it. */
#ifndef PAWL_GAME_LEVEL_H
#define PAWL_GAME_LEVEL_H

#include <pawl/core/buffer.h>
#include <pawl/core/issues.h>
#include <pawl/game/brush.h>
#include <pawl/game/value.h>

PAWL_BEGIN_DECLS

#define PAWL_LEVEL_VERSION 1
#define PAWL_MAX_BRUSHES 100000
#define PAWL_MAX_ENTITIES 20000
#define PAWL_MAX_LIGHTS 100000

typedef struct PawlKinds PawlKinds;

typedef struct PawlLevelMaterial {
    const char *name;
    float base_color[4];
    float roughness, metallic, emissive;
    float repeats_per_metre;
    const char *albedo, *normal, *orm; /* image paths, or NULL */
    bool defined;                      /* false: only named by a brush, and all defaults */
} PawlLevelMaterial;

typedef enum PawlLevelLightType {
    PAWL_LEVEL_LIGHT_POINT,
    PAWL_LEVEL_LIGHT_DIRECTIONAL,
    PAWL_LEVEL_LIGHT_SPOT
} PawlLevelLightType;

typedef struct PawlLevelLight {
    PawlLevelLightType type;
    PawlVec3 at, direction, color; /* the direction may have any length */
    float intensity;
    float range;      /* 0: unlimited */
    const char *name; /* or NULL */
    uint32_t source;  /* as in PawlBrush */
    bool casts_shadow;
} PawlLevelLight;

/* An entity as the file gives it. */
typedef struct PawlEntityDef {
    const char *type;
    const char *name; /* or NULL */
    PawlVec3 at;
    float yaw;
    PawlValue properties; /* an object of every other key */
    uint32_t source;      /* as in PawlBrush */
} PawlEntityDef;

typedef struct PawlLevel {
    const char *name;
    const char *music, *next; /* or NULL */
    PawlVec3 fog_color;
    float fog_density;
    PawlLevelMaterial *materials;
    PawlBrush *brushes;
    PawlLevelLight *lights;
    PawlEntityDef *entities;
    size_t material_count, brush_count, light_count, entity_count;
    PawlValue extras; /* an object of the top-level keys that the format does not know */
    const char *text; /* the document it was read from, with a NUL after it */
    size_t text_size;
    struct PawlLevelStorage *storage;
} PawlLevel;

/* Reads, parses and validates. Returns NULL if there is an error. Memory comes from the allocator
 * of `issues`, which may be NULL if the reasons are not wanted. */
PawlLevel *pawl_level_load(const char *path, const PawlKinds *kinds, PawlIssues *issues);
/* The same from memory; keeps no pointer into `json`. With NULL for `kinds`, either call only
 * checks the format, as an editor needs. "{}" is an empty level. */
PawlLevel *pawl_level_parse(const char *json, size_t size, const PawlKinds *kinds,
                            PawlIssues *issues);
void pawl_level_destroy(PawlLevel *level);

/* Reports every fault. Returns false if one is an error. */
bool pawl_level_validate(const PawlLevel *level, const PawlKinds *kinds, PawlIssues *issues);

/* Adds line numbers to the issues from `first` on, by looking their paths up in the level's text.
 * It is for a game's own checks, and does nothing once the level has been edited. */
void pawl_level_locate_issues(const PawlLevel *level, PawlIssues *issues, size_t first);

/* Where the files that a level names are looked for. */
typedef struct PawlLevelFiles {
    const char *level_path;      /* NULL: the working folder stands in for the level's */
    const char *fallback_folder; /* for images and models; may be NULL */
} PawlLevelFiles;

/* Looks for an image or model beside the level, one and two folders up, and then in the fallback
 * folder. If it is in none, returns false and gives the path beside the level. */
bool pawl_level_find_asset(const PawlLevelFiles *files, const char *name, char *path, size_t size);
/* Looks for a `next` beside the level, with or without ".json", and then without its folders. */
bool pawl_level_find_next(const PawlLevelFiles *files, const char *name, char *path, size_t size);
/* Warns of each image, model and next level that is not found. */
void pawl_level_check_files(const PawlLevel *level, const PawlLevelFiles *files,
                            PawlIssues *issues);

/* NULL if none has that name. */
const PawlLevelMaterial *pawl_level_material(const PawlLevel *level, const char *name);
/* The box around all brushes. */
PawlBounds pawl_level_bounds(const PawlLevel *level);
/* Covers what a simulation can depend on: the name, brushes and entities, but no light or
 * material. */
uint64_t pawl_level_hash(const PawlLevel *level);

/* Editing. Change fields in place, and remove an item by closing the gap and lowering the count.
 * Additions hold the defaults and may move their array. All return NULL or false when out of
 * memory. */
PawlBrush *pawl_level_add_brush(PawlLevel *level, PawlVec3 at, PawlVec3 size, const char *material);
PawlLevelLight *pawl_level_add_light(PawlLevel *level);
PawlEntityDef *pawl_level_add_entity(PawlLevel *level, const char *type, PawlVec3 at);
/* Finds the material if it exists. */
PawlLevelMaterial *pawl_level_define_material(PawlLevel *level, const char *name);
/* A copy that lives as long as the level, for its string fields. */
const char *pawl_level_keep_string(PawlLevel *level, const char *text);
/* Sets a property from JSON text such as "2.5" or "[0, 3, 0]"; "null" removes it. */
bool pawl_level_set_property(PawlLevel *level, PawlEntityDef *entity, const char *key,
                             const char *json, PawlError *error);

/* Appends the level as JSON. Unknown keys, key order and the form of unchanged values are kept.
 * Refuses a level that pawl_level_parse, given no kinds, would refuse. */
bool pawl_level_write(const PawlLevel *level, PawlBuffer *json, PawlError *error);
bool pawl_level_save(const PawlLevel *level, const char *path, PawlError *error);

PAWL_END_DECLS

#endif
