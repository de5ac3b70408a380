/* The level format as lists of properties, which drive reading, writing, the schema and the hash
 * that detects edits. */
#ifndef PAWL_LEVEL_FORMAT_H
#define PAWL_LEVEL_FORMAT_H

#include <pawl/core/file.h>
#include <pawl/core/json.h>
#include <pawl/game/level.h>
#include <pawl/game/property.h>

enum { MOST_TEXELS = 65536 };

/* The text of a file that one of the game's own keys names, for the lines of its faults. */
typedef struct DocumentText {
    const char *key, *text;
    const struct DocumentText *next;
} DocumentText;

typedef struct PawlLevelStorage {
    PawlArena arena;
    size_t material_capacity, brush_capacity, light_capacity, entity_capacity;
    size_t terrain_capacity, mesh_capacity;
    uint64_t parsed_hash; /* pawl_level_whole_hash before any edit */
    bool is_map;          /* the text is a .map, so issues are placed by each item's `line` */
    bool text_is_partial; /* it is wrapped, or part of the level came from other files */
    const DocumentText *documents;
    const char *wrapper_key;       /* the text holds the level under this; or NULL */
    const char *const *outer_keys; /* the extras that then stand beside it; ends with NULL */
    /* Writing a large level is slow, and autosaves ask for it often, on their own thread. So the
     * first to need it keeps it here, on the C heap. */
    char *_Atomic whole_json;
} PawlLevelStorage;

/* A brush, with its material by name as in the file. */
typedef struct BrushRecord {
    PawlBrush brush;
    const char *material;
} BrushRecord;

/* A plane or a side of a brush. */
typedef struct FaceRecord {
    PawlPlane plane;
    const char *material;
    PawlProjection projection;
} FaceRecord;

#define MEMBER(Struct, field)                                                                      \
    .member.offset = offsetof(Struct, field), .member.size = sizeof(((Struct *)0)->field)
#define VERSION_2 .version = 2
#define MEMBER_2(Struct, field) MEMBER(Struct, field), VERSION_2

/* A member's C type follows from its property: a NUMBER is a float, an INTEGER a uint32_t, a STRING
 * a pointer or, with choices, an enum, and a VEC3, SIZE or COLOR three floats or four with alpha.
 * A LIST with no items is one of strings. */
extern const PawlProperty pawl_format_level[], pawl_format_material[], pawl_format_brush[],
    pawl_format_light[], pawl_format_entity[], pawl_format_plane[];
/* Those of a brush that say what it is, and not where. */
extern const PawlProperty pawl_format_brush_traits[];
/* A side has a plane's keys, but for its normal and distance. */
#define FORMAT_SIDE (pawl_format_plane + 2)
/* By side; ends with NULL. */
extern const char *const pawl_box_side_names[];

extern const PawlLevel pawl_default_level;
extern const PawlLevelMaterial pawl_default_material;
extern const BrushRecord pawl_default_brush;
extern const PawlLevelLight pawl_default_light;

/* NULL if there is none of that name. `properties` may be NULL. */
const PawlProperty *pawl_find_property(const PawlProperty *properties, const char *name);

#define NEEDS_VERSION_2                                                                            \
    "the key \"%s\" has no effect in a level of version 1; it needs \"version\": 2"

static inline bool version_has(uint32_t version, const PawlProperty *field)
{
    return version >= field->version;
}

/* The keys that the format has in one version. Zeroed, there are none. */
typedef struct FormatKeys {
    const PawlProperty *fields;
    uint32_t version;
} FormatKeys;

const PawlProperty *pawl_find_format_key(FormatKeys keys, const char *name);

/* One that already has length 1 keeps its bits. Zero if it has no direction. */
PawlVec3 pawl_unit_normal(PawlVec3 normal);

static inline bool member_is_text(const PawlProperty *property)
{
    return property->type == PAWL_PROPERTY_STRING && !property->choices;
}

/* Whether two records have the same value of a field. */
bool pawl_members_equal(const PawlProperty *field, const void *record, const void *other);

/* How many floats the member holds; 0 if it is of another type. */
static inline size_t member_floats(const PawlProperty *property)
{
    bool floats = property->type == PAWL_PROPERTY_NUMBER || property->type == PAWL_PROPERTY_VEC3 ||
                  property->type == PAWL_PROPERTY_SIZE || property->type == PAWL_PROPERTY_COLOR;
    return floats ? property->member.size / sizeof(float) : 0;
}

/* The order of an object's members does not count. */
uint64_t pawl_value_hash(const PawlValue *value, uint64_t seed);
/* Copies a JSON value into the arena, without the members that `except` lists. */
PawlValue pawl_value_from_json(PawlArena *arena, struct json_t *json, FormatKeys except);

/* An empty level that keeps a copy of `text`. NULL if out of memory. */
PawlLevel *pawl_level_create(const char *text, size_t size, const PawlAllocator *allocator);

/* These read one object of a document. Keys that it lacks leave the record as it is. */
void pawl_level_read_record(PawlLevel *level, const PawlProperty *fields, const PawlJson *object,
                            void *record);
void pawl_level_read_material(PawlLevel *level, const PawlJson *object,
                              PawlLevelMaterial *material);

/* Checks the format only. NULL if there is an error. */
PawlLevel *pawl_level_read(const char *json, size_t size, size_t limit, PawlIssues *issues);

/* Holds the JSON of any .map that fits a file. */
#define MAX_EMBEDDED_SIZE (16 * PAWL_MAX_FILE_SIZE)

/* The level's `version`, or 2 if it holds what version 1 cannot say. */
uint32_t pawl_level_needed_version(const PawlLevel *level);

/* Unlike pawl_level_hash, covers every field, so that any edit changes it. It is never stored. */
uint64_t pawl_level_whole_hash(const PawlLevel *level);

/* Finds it, or else appends it undefined. NULL is "default". */
PawlLevelMaterial *pawl_level_name_material(PawlLevel *level, const char *name);
/* Appends an undefined material without looking for its name, which must outlive the level. */
PawlLevelMaterial *pawl_level_push_material(PawlLevel *level, const char *name);

#endif
