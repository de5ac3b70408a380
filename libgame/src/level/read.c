#include "format.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

typedef struct LevelReader {
    PawlLevel *level;
    PawlArena *arena;
    json_t *material_indices; /* by name */
} LevelReader;

static uint32_t read_layer(const PawlJson *place, uint32_t fallback)
{
    double given = pawl_json_double(place, NULL, fallback);
    double layer = round(given);
    if (layer < 0 || layer > UINT32_MAX) {
        pawl_json_report(place, NULL, PAWL_ERROR, "a layer is a bit value from 0 to %u",
                         UINT32_MAX);
        return fallback;
    }
    if (layer != given) {
        pawl_json_report(place, NULL, PAWL_WARNING,
                         "a layer is a bit value, so this is read as %.0f", layer);
    }
    return (uint32_t)layer;
}

/* Overwrites the member unless the value is wrong. A string then points into the document. */
static void read_field(const PawlProperty *field, const PawlJson *place, void *record)
{
    void *at = (char *)record + field->member.offset;
    if (field->choices) {
        int first = field->member.first_choice;
        *(int *)at = first + pawl_json_choice(place, NULL, field->choices, *(int *)at - first);
    } else if (member_is_text(field)) {
        *(const char **)at = pawl_json_string(place, NULL, *(const char **)at);
    } else if (field->type == PAWL_PROPERTY_BOOL) {
        *(bool *)at = pawl_json_bool(place, NULL, *(bool *)at);
    } else if (field->type == PAWL_PROPERTY_INTEGER) {
        *(uint32_t *)at = read_layer(place, *(uint32_t *)at);
    } else if (field->type == PAWL_PROPERTY_NUMBER) {
        *(float *)at = pawl_json_float(place, NULL, *(float *)at);
    } else if (member_floats(field) == 3) {
        *(PawlVec3 *)at = pawl_json_vec3(place, NULL, *(PawlVec3 *)at);
    } else {
        pawl_json_floats(place, NULL, at, 3, 4);
    }
}

static void read_record(LevelReader *reader, const PawlProperty *fields, const PawlJson *object,
                        void *record)
{
    const char *keys[16] = {0};
    size_t known = 0;
    for (size_t i = 0; fields[i].name; i++) {
        keys[i] = fields[i].name;
        if (!fields[i].member.size) {
            continue;
        }
        PawlJson place = pawl_json_member(object, keys[i]);
        if (fields[i].required) {
            pawl_json_require(&place, NULL);
        }
        if (!place.value) {
            continue;
        }
        known++;
        read_field(&fields[i], &place, record);
        if (member_is_text(&fields[i])) {
            const char **string = (const char **)((char *)record + fields[i].member.offset);
            const char *kept = pawl_arena_copy_string(reader->arena, *string);
            *string = kept ? kept : *string; /* out of memory: the level will be dropped */
        }
    }
    /* What else the level and its entities may have depends on the game. */
    if (fields == pawl_format_level) {
        pawl_json_warn_of_typos(object, keys);
    } else if (fields != pawl_format_entity && pawl_json_count(object) > known) {
        pawl_json_warn_of_unknown_keys(object, keys);
    }
}

static void check_reach(const PawlJson *object, PawlVec3 at, PawlVec3 size)
{
    for (int axis = 0; axis < 3; axis++) {
        float reach = fabsf(at.raw[axis]) + fabsf(size.raw[axis]) / 2;
        if (reach > PAWL_MAX_COORDINATE) {
            pawl_json_report(object, fabsf(at.raw[axis]) > PAWL_MAX_COORDINATE ? "at" : "size",
                             PAWL_ERROR, "reaches %g m along %c; the limit is %g m from the origin",
                             reach, 'x' + axis, PAWL_MAX_COORDINATE);
            return;
        }
    }
}

static uint32_t material_index(LevelReader *reader, const char *name)
{
    json_t *known = json_object_get(reader->material_indices, name);
    if (known) {
        return (uint32_t)json_integer_value(known);
    }
    uint32_t index = (uint32_t)reader->level->material_count;
    if (!name || !pawl_level_push_material(reader->level, name) ||
        json_object_set_new(reader->material_indices, name, json_integer(index)) != 0) {
        reader->arena->failed = true;
    }
    return index;
}

static void read_materials(LevelReader *reader, const PawlJson *root)
{
    PawlJson materials = pawl_json_object(root, "materials");
    for (PawlJson member = {0}; pawl_json_next_member(&materials, &member);) {
        PawlJson object = pawl_json_object(&member, NULL);
        if (object.value) {
            uint32_t index =
                material_index(reader, pawl_arena_copy_string(reader->arena, member.key));
            if (reader->arena->failed) {
                return;
            }
            reader->level->materials[index].defined = true;
            read_record(reader, pawl_format_material, &object, &reader->level->materials[index]);
        }
    }
}

static void read_brush(LevelReader *reader, const PawlJson *object, void *item)
{
    BrushRecord record = pawl_default_brush;
    read_record(reader, pawl_format_brush, object, &record);
    record.brush.material = material_index(reader, record.material);
    record.brush.surface = record.brush.surface ? record.brush.surface : record.material;
    record.brush.source = (uint32_t)object->index + 1;
    check_reach(object, record.brush.at, record.brush.size);
    *(PawlBrush *)item = record.brush;
}

static void read_light(LevelReader *reader, const PawlJson *object, void *item)
{
    PawlLevelLight *light = item;
    *light = pawl_default_light;
    read_record(reader, pawl_format_light, object, light);
    light->source = (uint32_t)object->index + 1;
    check_reach(object, light->at, pawl_vec3(0, 0, 0));
}

static void read_entity(LevelReader *reader, const PawlJson *object, void *item)
{
    PawlEntityDef *entity = item;
    read_record(reader, pawl_format_entity, object, entity);
    if (entity->type && !entity->type[0]) {
        pawl_json_report(object, "type", PAWL_ERROR, "type is empty");
    }
    entity->properties = pawl_value_from_json(reader->arena, object->value, pawl_format_entity);
    entity->source = (uint32_t)object->index + 1;
    check_reach(object, entity->at, pawl_vec3(0, 0, 0));
}

typedef struct ListFormat {
    const char *key;
    size_t limit, item_size;
    void (*read)(LevelReader *reader, const PawlJson *object, void *item);
} ListFormat;

static void *read_list(LevelReader *reader, const PawlJson *root, ListFormat list, size_t *count,
                       size_t *capacity)
{
    PawlJson array = pawl_json_array(root, list.key);
    size_t length = pawl_json_count(&array);
    if (length > list.limit) {
        pawl_json_report(&array, NULL, PAWL_ERROR, "there are %zu %s; the limit is %zu", length,
                         list.key, list.limit);
        return NULL;
    }
    char *items = pawl_alloc(reader->arena->allocator, length, list.item_size);
    reader->arena->failed |= !items;
    for (size_t i = 0; items && i < length && !reader->arena->failed; i++) {
        PawlJson object = pawl_json_object_item(&array, i);
        list.read(reader, &object, items + i * list.item_size);
    }
    *count = *capacity = items ? length : 0;
    return items;
}

static void read_level(PawlLevel *level, const PawlJson *root)
{
    if (!pawl_json_check_version(root, "version", "level", 1)) {
        return;
    }
    PawlLevelStorage *storage = level->storage;
    LevelReader reader = {level, &storage->arena, json_object()};
    read_record(&reader, pawl_format_level, root, level);
    level->extras = pawl_value_from_json(reader.arena, root->value, pawl_format_level);
    read_materials(&reader, root);
    level->brushes = read_list(
        &reader, root, (ListFormat){"brushes", PAWL_MAX_BRUSHES, sizeof(PawlBrush), read_brush},
        &level->brush_count, &storage->brush_capacity);
    level->lights = read_list(
        &reader, root, (ListFormat){"lights", PAWL_MAX_LIGHTS, sizeof(PawlLevelLight), read_light},
        &level->light_count, &storage->light_capacity);
    level->entities =
        read_list(&reader, root,
                  (ListFormat){"entities", PAWL_MAX_ENTITIES, sizeof(PawlEntityDef), read_entity},
                  &level->entity_count, &storage->entity_capacity);
    json_decref(reader.material_indices);
}

PawlLevel *pawl_level_create(const char *text, size_t size, const PawlAllocator *allocator)
{
    struct {
        PawlLevel level;
        PawlLevelStorage storage;
        char text[];
    } *block = pawl_alloc(allocator, 1, sizeof *block + size + 1);
    if (!block) {
        return NULL;
    }
    block->storage.arena.allocator = allocator;
    block->level = pawl_default_level;
    block->level.storage = &block->storage;
    block->level.text = memcpy(block->text, text, size);
    block->level.text_size = size;
    return &block->level;
}

PawlLevel *pawl_level_read(const char *json, size_t size, PawlIssues *issues)
{
    size_t errors = issues->errors;
    PawlJson root;
    if (!pawl_json_parse(&root, json, size, issues)) {
        return NULL;
    }
    PawlLevel *level = pawl_level_create(json, size, issues->allocator);
    if (level) {
        read_level(level, &root);
    }
    pawl_json_free(&root);
    if (!level || level->storage->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    } else if (issues->errors == errors) {
        level->storage->parsed_hash = pawl_level_whole_hash(level);
        return level;
    }
    pawl_level_destroy(level);
    return NULL;
}
