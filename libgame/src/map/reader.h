/* What the parts of the translation from a .map to a level share. */
#ifndef PAWL_MAP_READER_H
#define PAWL_MAP_READER_H

#include "document.h"
#include "level/format.h"

#include <pawl/game/alias.h>
#include <pawl/game/kinds.h>

typedef enum MapLiquid { MAP_WATER, MAP_SLIME, MAP_LAVA, MAP_LIQUID_COUNT } MapLiquid;

typedef PAWL_ARRAY(PawlBrush) BrushList;
typedef struct MapReader MapReader;

/* An entity of the map on its way to being one of the level. */
typedef struct Draft {
    PawlMapEntity entity; /* first, so that `translate` can hand it back */
    MapReader *reader;
    const MapEntity *source;
    const PawlAlias *alias;   /* or NULL */
    struct Draft *next_named; /* with the same name */
    struct Draft *next_alike; /* of the same class */
    uint32_t capacity;        /* of its properties */
} Draft;

/* Names for one warning, each once. */
typedef struct NameList {
    struct json_t *counts;
    uint32_t line; /* of the first */
} NameList;

struct MapReader {
    MapDocument map;
    PawlLevel *level;
    PawlArena *arena; /* the level's; `failed` is set whenever memory runs out */
    const PawlAllocator *allocator;
    const PawlKinds *kinds; /* or NULL */
    PawlIssues *issues;
    const char *name;
    double unit; /* in metres */
    const MapEntity *world;
    bool has_whole_ground;       /* its terrains and meshes have their samples and triangles */
    bool *omitted;               /* by entity: it is in a layer that is not exported */
    struct json_t *targets;      /* the first entity of each `targetname` */
    struct json_t *first_named;  /* the first draft of each name */
    struct json_t *first_alike;  /* and of each class */
    uint32_t *texture_materials; /* by texture: 1 + the index of its material, or 0 */
    uint32_t surface_sources;    /* lights with `_surface` so far */
    PAWL_ARRAY(size_t) surface_lights; /* the indices of their copies, rising */
    BrushList liquids[MAP_LIQUID_COUNT];
    MapEntity liquid_sources[MAP_LIQUID_COUNT]; /* with no keys */
    PAWL_ARRAY(Draft) drafts;
    NameList unknown_classes, approximate_classes, unused_keys;
};

/* keys.c. A key that is read counts as used. An empty value is an absent one. */
const char *pawl_map_key(MapReader *reader, const MapEntity *entity, const char *key);
/* The first of two keys that is there. */
const char *pawl_map_either_key(MapReader *reader, const MapEntity *entity, const char *key,
                                const char *other);
/* Reads up to `count` numbers from the start of the text, which may be NULL, and zeroes the rest.
 * Returns how many there were. */
int pawl_map_numbers(const char *text, double *numbers, int count);
/* The number that the text starts with; `fallback` for none and for 0. */
double pawl_map_leading_number(const char *text, double fallback);
uint32_t pawl_map_flags(MapReader *reader, const MapEntity *entity);
/* The difficulties that the entity is absent at, as in PawlEntityDef. */
uint32_t pawl_map_left_out(MapReader *reader, const MapEntity *entity);
/* From the map's axes to the level's. */
PawlVec3 pawl_map_vector(const double vector[3], double scale);
/* Reports one that is past the limit. */
PawlVec3 pawl_map_origin(MapReader *reader, const MapEntity *entity);
/* In the level's axes; the pitch is upward. */
PawlVec3 pawl_map_direction(double yaw_degrees, double pitch_degrees);
/* White if the text is NULL. Channels run to 1 or to 255. */
PawlVec3 pawl_map_color(const char *text);
void pawl_map_list_name(MapReader *reader, NameList *list, const char *name, uint32_t line);
void pawl_map_note_unused_keys(MapReader *reader, const MapEntity *entity);

/* values.c */
/* The text as a value of the property's type. Where it is none, or `property` is NULL, it becomes
 * what it looks like, for the validator to judge. */
PawlValue pawl_map_typed_value(MapReader *reader, const char *text, const PawlProperty *property);
/* Sets a member of `object`, or with a null value removes it. */
void pawl_map_put(MapReader *reader, PawlValue *object, uint32_t *capacity, const char *key,
                  PawlValue value);

/* brushes.c */
void pawl_map_read_world_brushes(MapReader *reader, const MapEntity *entity, bool solid);
void pawl_map_read_entity_brushes(MapReader *reader, const MapEntity *entity, PawlEntityDef *def,
                                  bool visible);

/* textures.c */
/* The name without its folders. */
const char *pawl_map_texture_stem(const char *texture);
/* The index of the texture's material. */
uint32_t pawl_map_material(MapReader *reader, uint32_t texture, PawlLevelMaterialType type);
/* Gives an image to each material that is seen. `path` is the map's, or NULL. */
void pawl_map_find_images(MapReader *reader, const char *path);

/* layers.c: fills `omitted`. */
void pawl_map_find_omitted(MapReader *reader);

/* lights.c */
void pawl_map_read_light(MapReader *reader, const MapEntity *entity);
void pawl_map_read_daylight(MapReader *reader);
void pawl_map_read_own_light(MapReader *reader, const MapEntity *entity);

/* settle.c */
void pawl_map_settle(MapReader *reader);

/* own_keys.c */
PawlLevelLight pawl_map_own_light(MapReader *reader, const MapEntity *entity);
void pawl_map_read_terrain(MapReader *reader, const MapEntity *entity);
void pawl_map_read_mesh(MapReader *reader, const MapEntity *entity);
/* Those of worldspawn and of materials, which come over all else. */
void pawl_map_read_own_keys(MapReader *reader);
/* A new reference, or NULL if the entity gives none. */
struct json_t *pawl_map_brush_traits(MapReader *reader, const MapEntity *entity);
void pawl_map_apply_brush_traits(MapReader *reader, const MapEntity *entity, struct json_t *traits,
                                 uint32_t index, PawlBrush *brush);

/* entities.c */
bool pawl_map_class_shines(const MapReader *reader, const char *classname);
/* Whether its brushes are only a volume, and never drawn. */
bool pawl_map_is_sensor(const PawlKind *kind);
void pawl_map_draft_entity(MapReader *reader, const MapEntity *entity, const char *classname);
void pawl_map_draft_liquids(MapReader *reader);
void pawl_map_finish_entities(MapReader *reader);

#endif
