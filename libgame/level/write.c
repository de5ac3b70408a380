/* Writing through: the original document is parsed again, and only what differs is replaced. */
#include "format.h"

#include <pawl/core/file.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

typedef struct Writer {
    const PawlLevel *level;
    const char *lost; /* the first key whose value could not be written */
} Writer;

/* The shortest decimal that reads back as the same float. */
static json_t *float_to_json(float number)
{
    if (number == floorf(number) && fabsf(number) < 1e9f) {
        return json_integer((json_int_t)number);
    }
    json_t *exact = json_real(number);
    for (int digits = 1; exact && digits <= 9; digits++) {
        char text[32];
        size_t size =
            json_dumpb(exact, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        json_t *shorter = json_loadb(text, size, JSON_DECODE_ANY, NULL);
        if (shorter && (float)json_number_value(shorter) == number) {
            json_decref(exact);
            return shorter;
        }
        json_decref(shorter);
    }
    return exact;
}

/* Each *_over function returns a new reference: to `old` where that already says the same. */

static json_t *float_over(json_t *old, float number)
{
    return json_is_number(old) && (float)json_number_value(old) == number ? json_incref(old)
                                                                          : float_to_json(number);
}

static json_t *floats_over(json_t *old, const float *numbers, size_t count)
{
    json_t *array = json_is_array(old) ? json_copy(old) : json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *item = float_over(json_array_get(array, i), numbers[i]);
        if (i < json_array_size(array) ? json_array_set_new(array, i, item)
                                       : json_array_append_new(array, item)) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static void put(Writer *writer, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0 && !writer->lost) {
        writer->lost = key;
    }
}

static json_t *value_over(Writer *writer, json_t *old, const PawlValue *value);

/* Makes the object's members those of `value`, but for the ones that `own` knows. */
static void merge_members(Writer *writer, json_t *object, const PawlValue *value,
                          const FormatField *own)
{
    json_t *wanted = json_object();
    for (uint32_t i = 0; i < value->count; i++) {
        const PawlValue *item = &value->items[i];
        put(writer, wanted, item->key,
            value_over(writer, json_object_get(object, item->key), item));
    }
    for (void *at = json_object_iter(object), *next = NULL; at; at = next) {
        next = json_object_iter_next(object, at);
        const char *key = json_object_iter_key(at);
        if (!json_object_get(wanted, key) && !(own && pawl_format_knows(own, key))) {
            json_object_del(object, key);
        }
    }
    if (json_object_update(object, wanted) != 0) {
        writer->lost = "a property";
    }
    json_decref(wanted);
}

static json_t *value_over(Writer *writer, json_t *old, const PawlValue *value)
{
    json_t *fresh = NULL;
    switch (value->type) {
    case PAWL_VALUE_NULL:
        return json_null();
    case PAWL_VALUE_BOOL:
        return json_boolean(value->number != 0);
    case PAWL_VALUE_STRING:
        return json_string(value->string);
    case PAWL_VALUE_NUMBER:
        if (json_is_number(old) && (float)json_number_value(old) == (float)value->number) {
            return json_incref(old);
        }
        return value->number == floor(value->number) && fabs(value->number) < 0x1p53
                   ? json_integer((json_int_t)value->number)
                   : json_real(value->number);
    case PAWL_VALUE_ARRAY:
        fresh = json_array();
        for (uint32_t i = 0; i < value->count; i++) {
            if (json_array_append_new(
                    fresh, value_over(writer, json_array_get(old, i), &value->items[i])) != 0) {
                writer->lost = "an array";
            }
        }
        break;
    case PAWL_VALUE_OBJECT:
        fresh = json_is_object(old) ? json_copy(old) : json_object();
        merge_members(writer, fresh, value, NULL);
        break;
    }
    return fresh;
}

/* JSON's null stands for a field that has no value. */
static json_t *field_over(json_t *old, const FormatField *field, const void *record)
{
    const void *at = (const char *)record + field->offset;
    switch (field->type) {
    case FORMAT_STRING:
        return *(const char *const *)at ? json_string(*(const char *const *)at) : json_null();
    case FORMAT_FLOAT:
        return float_over(old, *(const float *)at);
    case FORMAT_BOOL:
        return json_boolean(*(const bool *)at);
    case FORMAT_VEC3:
        return floats_over(old, at, 3);
    case FORMAT_RGBA:
        return floats_over(old, at,
                           ((const float *)at)[3] == 1 && json_array_size(old) < 4 ? 3 : 4);
    case FORMAT_LAYER:
        return json_is_number(old) && round(json_number_value(old)) == *(const uint32_t *)at
                   ? json_incref(old)
                   : json_integer(*(const uint32_t *)at);
    case FORMAT_CHOICE:
        return *(const int *)at < field->first
                   ? json_null()
                   : json_string(field->names[*(const int *)at - field->first]);
    default:
        return NULL;
    }
}

static void write_record(Writer *writer, json_t *object, const FormatField *fields,
                         const void *record, const void *defaults)
{
    for (const FormatField *field = fields; field->key; field++) {
        if (field->type == FORMAT_OTHER) {
            continue;
        }
        json_t *old = json_object_get(object, field->key);
        json_t *value = field_over(old, field, record);
        json_t *usual = field_over(NULL, field, defaults);
        bool unsaid = (!old || json_is_null(old)) && !field->required && !field->always_written &&
                      json_equal(value, usual);
        json_decref(usual);
        if (unsaid) {
            json_decref(value);
        } else if (json_is_null(value)) {
            json_object_del(object, field->key);
        } else {
            put(writer, object, field->key, value);
        }
    }
}

static json_t *object_over(json_t *old)
{
    return json_is_object(old) ? json_copy(old) : json_object();
}

static json_t *brush_over(Writer *writer, json_t *olds, size_t index)
{
    const PawlBrush *brush = &writer->level->brushes[index];
    json_t *object = object_over(json_array_get(olds, (size_t)brush->source - 1));
    BrushRecord record = {*brush, writer->level->materials[brush->material].name};
    BrushRecord defaults = pawl_default_brush;
    defaults.brush.surface = record.material;
    write_record(writer, object, pawl_format_brush, &record, &defaults);
    return object;
}

static json_t *light_over(Writer *writer, json_t *olds, size_t index)
{
    const PawlLevelLight *light = &writer->level->lights[index];
    json_t *object = object_over(json_array_get(olds, (size_t)light->source - 1));
    PawlLevelLight defaults = pawl_default_light;
    if (light->type != PAWL_LEVEL_LIGHT_POINT) {
        defaults.direction.x = NAN; /* equals nothing, so the direction is always written */
    }
    write_record(writer, object, pawl_format_light, light, &defaults);
    return object;
}

static json_t *entity_over(Writer *writer, json_t *olds, size_t index)
{
    const PawlEntityDef *entity = &writer->level->entities[index];
    json_t *object = object_over(json_array_get(olds, (size_t)entity->source - 1));
    write_record(writer, object, pawl_format_entity, entity, &(PawlEntityDef){0});
    merge_members(writer, object, &entity->properties, pawl_format_entity);
    return object;
}

static void write_list(Writer *writer, json_t *root, const char *key, size_t count,
                       json_t *(*item_over)(Writer *writer, json_t *olds, size_t index))
{
    json_t *olds = json_object_get(root, key);
    if (count == 0 && !json_is_array(olds)) {
        return;
    }
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(items, item_over(writer, olds, i)) != 0) {
            writer->lost = key;
        }
    }
    put(writer, root, key, items);
}

static void write_materials(Writer *writer, json_t *root)
{
    json_t *olds = json_object_get(root, "materials");
    json_t *materials = json_object();
    for (size_t i = 0; i < writer->level->material_count; i++) {
        const PawlLevelMaterial *material = &writer->level->materials[i];
        json_t *object = object_over(json_object_get(olds, material->name));
        write_record(writer, object, pawl_format_material, material, &pawl_default_material);
        if (material->defined || json_object_size(object) > 0) {
            put(writer, materials, material->name, json_incref(object));
        }
        json_decref(object);
    }
    if (json_is_object(olds) || json_object_size(materials) > 0) {
        put(writer, root, "materials", json_incref(materials));
    }
    json_decref(materials);
}

static bool write_document(const PawlLevel *level, json_t *root, PawlBuffer *json, PawlError *error)
{
    Writer writer = {.level = level};
    if (!json_is_number(json_object_get(root, "version"))) {
        put(&writer, root, "version", json_integer(PAWL_LEVEL_VERSION));
    }
    write_record(&writer, root, pawl_format_level, level, &pawl_default_level);
    write_materials(&writer, root);
    write_list(&writer, root, "brushes", level->brush_count, brush_over);
    write_list(&writer, root, "lights", level->light_count, light_over);
    write_list(&writer, root, "entities", level->entity_count, entity_over);
    merge_members(&writer, root, &level->extras, pawl_format_level);
    if (writer.lost) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "%s cannot be written: JSON holds only finite numbers and UTF-8 text",
                         writer.lost);
    }
    pawl_json_write(root, json);
    return !json->failed || pawl_fail_memory(error);
}

bool pawl_level_write(const PawlLevel *level, PawlBuffer *json, PawlError *error)
{
    PawlIssues issues = {.allocator = level->storage->arena.allocator};
    PawlJson root;
    bool written = pawl_json_parse(&root, level->text, level->text_size, &issues)
                       ? write_document(level, root.value, json, error)
                       : pawl_fail_memory(error);
    pawl_json_free(&root);
    pawl_issues_free(&issues);
    return written;
}

bool pawl_level_save(const PawlLevel *level, const char *path, PawlError *error)
{
    PawlBuffer json = {.allocator = level->storage->arena.allocator};
    bool saved = pawl_level_write(level, &json, error);
    if (saved && json.size > PAWL_MAX_FILE_SIZE) {
        saved = pawl_fail(
            error, PAWL_CAUSE_CONTENT, NULL,
            "the level would be over the limit of %zu MiB, and so could not be read again",
            PAWL_MAX_FILE_SIZE >> 20);
    }
    saved = saved && pawl_file_write(path, json.data, json.size, error);
    pawl_buffer_free(&json);
    return saved;
}
