/* The level format as tables, which drive both reading and writing. */
#ifndef PAWL_LEVEL_FORMAT_H
#define PAWL_LEVEL_FORMAT_H

#include <pawl/core/json.h>
#include <pawl/game/level.h>

typedef struct PawlLevelStorage {
    PawlArena arena;
    size_t material_capacity, brush_capacity, light_capacity, entity_capacity;
    uint64_t parsed_hash; /* pawl_level_whole_hash before any edit */
} PawlLevelStorage;

typedef enum FormatType {
    FORMAT_STRING,
    FORMAT_FLOAT,
    FORMAT_BOOL,
    FORMAT_VEC3,
    FORMAT_RGBA,
    FORMAT_LAYER,
    FORMAT_CHOICE, /* an enum; its value is `first` plus the index of its name */
    FORMAT_OTHER,  /* a known key that the tables' users deal with */
} FormatType;

typedef struct FormatField {
    const char *key;
    FormatType type;
    size_t offset;
    bool required;
    bool always_written;
    const char *const *names;
    int first;
} FormatField;

/* A brush, with its material by name as in the file. */
typedef struct BrushRecord {
    PawlBrush brush;
    const char *material;
} BrushRecord;

/* Each ends with a zeroed field. */
extern const FormatField pawl_format_level[], pawl_format_material[], pawl_format_brush[],
    pawl_format_light[], pawl_format_entity[];

extern const PawlLevel pawl_default_level;
extern const PawlLevelMaterial pawl_default_material;
extern const BrushRecord pawl_default_brush;
extern const PawlLevelLight pawl_default_light;

bool pawl_format_knows(const FormatField *fields, const char *key);

/* Copies a JSON value into the arena, less the members that `except` knows, if it is not NULL. */
PawlValue pawl_value_from_json(PawlArena *arena, struct json_t *json, const FormatField *except);

/* Checks the format only. NULL if there is an error. */
PawlLevel *pawl_level_read(const char *json, size_t size, PawlIssues *issues);

/* Like pawl_level_hash, but covers what is only drawn as well, so that any edit changes it. */
uint64_t pawl_level_whole_hash(const PawlLevel *level);

/* Appends an undefined material without looking for its name, which must outlive the level. */
PawlLevelMaterial *pawl_level_push_material(PawlLevel *level, const char *name);

#endif
