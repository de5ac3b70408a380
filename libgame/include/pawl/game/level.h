/* A level: brushes, lights and entities, read from JSON or a .map and written back without loss.
 * docs/levels.md describes the format. A level must not change while a simulation uses it. */
#ifndef PAWL_GAME_LEVEL_H
#define PAWL_GAME_LEVEL_H

#include <pawl/core/buffer.h>
#include <pawl/core/issues.h>
#include <pawl/game/brush.h>
#include <pawl/game/value.h>

PAWL_BEGIN_DECLS

#define PAWL_LEVEL_VERSION 2
#define PAWL_MAX_BRUSHES 100000
#define PAWL_MAX_ENTITIES 20000
#define PAWL_MAX_LIGHTS 100000

typedef struct PawlKinds PawlKinds;

typedef enum PawlLevelMaterialType {
    PAWL_LEVEL_MATERIAL_PLAIN,
    PAWL_LEVEL_MATERIAL_SKY,    /* shows the sky, and lets directional light and sky glow in */
    PAWL_LEVEL_MATERIAL_UNSEEN, /* its faces are not drawn */
    PAWL_LEVEL_MATERIAL_FENCE,  /* the clear texels of its image are holes */
    PAWL_LEVEL_MATERIAL_LIQUID, /* seen from both sides; it casts no shadow */
} PawlLevelMaterialType;

/* How a material answers to light; docs/materials.md shows each. */
typedef enum PawlLevelShading {
    PAWL_LEVEL_SHADING_PBR,
    PAWL_LEVEL_SHADING_UNLIT,
    PAWL_LEVEL_SHADING_LAMBERT,
    PAWL_LEVEL_SHADING_BLINN_PHONG,
    PAWL_LEVEL_SHADING_TOON,
    PAWL_LEVEL_SHADING_NORMALS
} PawlLevelShading;

/* Image paths that stand in for `albedo`, each in turn. */
typedef struct PawlLevelFrames {
    const char *const *images;
    uint32_t count;
} PawlLevelFrames;

typedef struct PawlLevelMaterial {
    const char *name;
    float base_color[4]; /* translucent if alpha is below 1 */
    float roughness, metallic, emissive;
    float repeats_per_metre;
    const char *albedo, *normal, *orm; /* image paths, or NULL */
    bool defined;                      /* false: only named by a brush, and all defaults */
    bool glowing;                      /* the brightest texels of its image need no light */
    PawlLevelMaterialType type;
    /* How many of a projection's texels one image spans; 0: as many as it has. */
    float texel_width, texel_height;
    PawlLevelFrames frames;
    PawlLevelFrames switched_frames; /* shown instead on an entity that is switched, if any */
    float frames_per_second;
    PawlLevelShading shading;
} PawlLevelMaterial;

typedef enum PawlLevelLightType {
    PAWL_LEVEL_LIGHT_POINT,
    PAWL_LEVEL_LIGHT_DIRECTIONAL,
    PAWL_LEVEL_LIGHT_SPOT
} PawlLevelLightType;

/* How light fades at distance d, with f the `falloff_distance`. For all but the first, an intensity
 * of 1 shows a surface as bright as its image, and a negative one darkens. */
typedef enum PawlFalloff {
    PAWL_FALLOFF_PHYSICAL,       /* 1 / d^2, fading to nothing at `range` */
    PAWL_FALLOFF_LINEAR,         /* 1 - d / f */
    PAWL_FALLOFF_INVERSE,        /* f / d */
    PAWL_FALLOFF_INVERSE_SQUARE, /* (f / d)^2 */
    PAWL_FALLOFF_NONE,           /* 1 */
    PAWL_FALLOFF_MINIMUM,        /* raises whatever it sees to its intensity */
    PAWL_FALLOFF_SOFT_SQUARE,    /* (f / (d + f))^2 */
} PawlFalloff;

typedef struct PawlLevelLight {
    PawlLevelLightType type;
    PawlVec3 at, direction, color; /* the direction may have any length */
    float intensity;
    float range;      /* 0: unlimited */
    const char *name; /* or NULL */
    uint32_t source;  /* as in PawlBrush */
    bool casts_shadow;
    PawlFalloff falloff;
    float falloff_distance;
    float cone;     /* a spot's whole angle; 0: the renderer's own */
    uint32_t style; /* 0 is steady; 2, 5 and 11 pulse, 4 and 9 strobe, the rest up to 11 flicker */
    uint32_t line;  /* as in PawlBrush */
} PawlLevelLight;

typedef enum PawlDifficulty {
    PAWL_DIFFICULTY_NORMAL,
    PAWL_DIFFICULTY_EASY,
    PAWL_DIFFICULTY_HARD,
    PAWL_DIFFICULTY_VERSUS, /* players against each other */
    PAWL_DIFFICULTY_COUNT
} PawlDifficulty;

/* By PawlDifficulty; ends with NULL. */
extern const char *const pawl_difficulty_names[];

/* An entity as the file gives it. */
typedef struct PawlEntityDef {
    const char *type;
    const char *name; /* or NULL; from version 2, several may share one */
    PawlVec3 at;      /* with brushes, the centre of the box around them */
    float yaw;
    PawlValue properties; /* an object of every other key */
    uint32_t source;      /* as in PawlBrush */
    uint32_t line;        /* likewise */
    uint32_t left_out;    /* has bit 1 << d if it is absent at PawlDifficulty d */
    uint32_t brush_count;
    const PawlBrush
        *brushes;   /* what it is made of, placed in the level; `yaw` does not turn them */
    PawlVec3 pivot; /* with brushes, the point that they turn about */
} PawlEntityDef;

/* What a level changes in a simulation's tuning. Each 0 leaves the game's own value. */
typedef struct PawlLevelPlayer {
    PawlVec3 size;
    float eye_height, step_height, jump_speed, walk_speed, sprint_speed;
} PawlLevelPlayer;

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
    /* 1 or 2, as its text says; 2 for a .map. Writing raises it if the content needs that. */
    uint32_t version;
    /* Faults that maps get away with, such as a target that names nothing, are only warnings. */
    bool lenient;
    bool fog_squared; /* exp(-(density * d)^2) of a surface shows, not exp(-density * d) */
    PawlLevelPlayer player;
    float gravity;        /* 0: the game's own */
    PawlVec3 least_light; /* no surface gets less; 1 is as bright as its image */
    PawlVec3 sky_light;   /* what a surface gets that sees only sky, on the same scale */
    /* How many a .map's text has, with lights, groups and all that is left out; 0 for JSON. */
    size_t map_entity_count, map_brush_count;
    bool from_peer;               /* another machine sent it: look for its files with `confined` */
    struct PawlTerrain *terrains; /* these two are in terrain.h */
    struct PawlLevelMesh *meshes;
    size_t terrain_count, mesh_count;
} PawlLevel;

/* Reads, parses and validates. Returns NULL if there is an error. Memory comes from the allocator
 * of `issues`, which may be NULL if the reasons are not wanted. */
PawlLevel *pawl_level_load(const char *path, const PawlKinds *kinds, PawlIssues *issues);
/* The same from memory; keeps no pointer into `text`, and opens no terrain's or mesh's file. With
 * NULL for `kinds`, either call only checks the format, as an editor needs, and a .map's classes
 * stay its types. "{}" is an empty level. */
PawlLevel *pawl_level_parse(const char *text, size_t size, const PawlKinds *kinds,
                            PawlIssues *issues);
/* Only checks the format, and uses `kinds` to translate a .map's classes. */
PawlLevel *pawl_level_load_unvalidated(const char *path, const PawlKinds *kinds,
                                       PawlIssues *issues);
void pawl_level_destroy(PawlLevel *level);

/* Reports every fault. Returns false if one is an error. */
bool pawl_level_validate(const PawlLevel *level, const PawlKinds *kinds, PawlIssues *issues);

/* Adds line numbers to the issues from `first` on, by looking their paths up in the level's text.
 * It is for a game's own checks, and does nothing once the level has been edited. */
void pawl_level_locate_issues(const PawlLevel *level, PawlIssues *issues, size_t first);

/* Calls `read` with the object that the level has under one of the game's own keys, if it has one.
 * What `read` reports is added to `issues`, placed in the level or in the file that held it. */
struct PawlJson;
void pawl_level_read_document(const PawlLevel *level, const char *key,
                              void (*read)(const struct PawlJson *root, void *user), void *user,
                              PawlIssues *issues);

/* Where the files that a level names are looked for. */
typedef struct PawlLevelFiles {
    const char *level_path;      /* NULL: the working folder stands in for the level's */
    const char *fallback_folder; /* for images and models; may be NULL */
    /* The fallback folder is the game's assets, and nothing outside it is looked at: a file is
     * sought in its "levels" and then in itself, and one that is not found has an empty path. */
    bool confined;
} PawlLevelFiles;

/* Looks for an image or model beside the level, one and two folders up, and then in the fallback
 * folder. If it is in none, returns false and gives the path beside the level. */
bool pawl_level_find_asset(const PawlLevelFiles *files, const char *name, char *path, size_t size);
/* Looks for a `next` beside the level, with ".json", ".map" or as it is, and then without its
 * folders. */
bool pawl_level_find_next(const PawlLevelFiles *files, const char *name, char *path, size_t size);
/* The level's own `next`, or else that of its first exit that has one. NULL if it leads nowhere. */
const char *pawl_level_next(const PawlLevel *level);
/* Warns of each image, model and next level that is not found. */
void pawl_level_check_files(const PawlLevel *level, const PawlLevelFiles *files,
                            PawlIssues *issues);
/* Fails if it names a file that would be outside the game's assets, were the level in their
 * "levels": one with an absolute path, a drive, or a ".." other than one at the start. */
bool pawl_level_check_confined(const PawlLevel *level, PawlError *error);

/* NULL if none has that name. */
const PawlLevelMaterial *pawl_level_material(const PawlLevel *level, const char *name);
/* The box around all brushes, but for those of entities, and all terrains and meshes. */
PawlBounds pawl_level_bounds(const PawlLevel *level);
/* The box around its brushes; with none, the point `at`. */
PawlBounds pawl_entity_def_bounds(const PawlEntityDef *entity);
/* Covers what a simulation can depend on: the name, geometry and entities, but no light or
 * material. */
uint64_t pawl_level_hash(const PawlLevel *level);

/* Editing. Change fields in place, and remove an item by closing the gap and lowering the count.
 * Additions hold the defaults and may move their array. All return NULL or false when out of
 * memory. */
PawlBrush *pawl_level_add_brush(PawlLevel *level, PawlVec3 at, PawlVec3 size, const char *material);
/* Makes a brush the solid behind `count` half-spaces, which sets its at, size, planes and faces and
 * clears its ramp and yaw. `faces` has one for each half-space, or is NULL. Fails as
 * pawl_convex_from_half_spaces does. The brush need not be in the level yet. */
bool pawl_level_shape_brush(PawlLevel *level, PawlBrush *brush, const PawlHalfSpace *spaces,
                            const PawlBrushFace *faces, size_t count, PawlError *error);
/* Makes an entity of copies of these brushes, and puts its `at` and `pivot` at their centre. */
bool pawl_level_set_brushes(PawlLevel *level, PawlEntityDef *entity, const PawlBrush *brushes,
                            size_t count);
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
/* Appends the text that a save or a replay keeps, which reads back the same with no kinds: its own
 * if it is JSON, needs no file and has not been edited, and otherwise what pawl_level_write gives
 * with all samples and triangles in it, which may be more than a file can hold. */
bool pawl_level_embed(const PawlLevel *level, PawlBuffer *json, PawlError *error);
PawlLevel *pawl_level_parse_embedded(const char *json, size_t size, PawlIssues *issues);
bool pawl_level_save(const PawlLevel *level, const char *path, PawlError *error);

PAWL_END_DECLS

#endif
