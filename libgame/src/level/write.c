/* Writing a level. The original document is parsed again and only what differs is replaced, which
 * keeps its unknown keys, their order and the form of its numbers. */
#include "format.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

static const char only_finite[] = "JSON holds only finite numbers";

typedef struct LevelWriter {
    const PawlLevel *level;
    char place[sizeof((PawlError){0}).path]; /* of the object being written */
    PawlError fault;                         /* the first */
} LevelWriter;

static void refuse(LevelWriter *writer, const char *key, const char *why)
{
    if (writer->fault.cause == PAWL_CAUSE_NONE) {
        char path[sizeof writer->place];
        pawl_format(path, sizeof path, "%s.%s", writer->place, key);
        pawl_fail(&writer->fault, PAWL_CAUSE_CONTENT, path, "%s cannot be written: %s", key, why);
    }
}

/* A jansson call here can only fail for lack of memory: numbers are checked before it, and text
 * is checked in the finished document. */
static void expect_memory(LevelWriter *writer, bool had)
{
    if (!had && writer->fault.cause == PAWL_CAUSE_NONE) {
        pawl_fail_memory(&writer->fault);
    }
}

/* json_copy silently drops items when memory runs out; this returns NULL instead. */
static json_t *whole_copy(json_t *old)
{
    json_t *copy = json_copy(old);
    if (json_array_size(copy) + json_object_size(copy) !=
        json_array_size(old) + json_object_size(old)) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

static json_t *object_over(json_t *old)
{
    return json_is_object(old) ? whole_copy(old) : json_object();
}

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

/* Each *_over function returns a new reference, which is to `old` if that has the same value. */

static json_t *float_over(json_t *old, float number)
{
    return json_is_number(old) && (float)json_number_value(old) == number ? json_incref(old)
                                                                          : float_to_json(number);
}

static json_t *floats_over(json_t *old, const float *numbers, size_t count)
{
    json_t *array = json_is_array(old) ? whole_copy(old) : json_array();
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

static void put(LevelWriter *writer, json_t *object, const char *key, json_t *value)
{
    expect_memory(writer, json_object_set_new_nocheck(object, key, value) == 0);
}

static json_t *value_over(LevelWriter *writer, json_t *old, const PawlValue *value);

/* Does not look into objects, whose members are checked as they are written. */
static bool is_finite(const PawlValue *value)
{
    bool finite = value->type != PAWL_VALUE_NUMBER || isfinite(value->number);
    for (uint32_t i = 0; finite && value->type == PAWL_VALUE_ARRAY && i < value->count; i++) {
        finite = is_finite(&value->items[i]);
    }
    return finite;
}

/* Beyond 2^24, equal floats may be different whole numbers. */
static bool is_same_number(const json_t *old, double number)
{
    return json_is_number(old) &&
           (json_number_value(old) == number ||
            (fabs(number) < 0x1p24 && (float)json_number_value(old) == (float)number));
}

/* Replaces the object's members with those of `value`, keeping the ones that `own` lists. */
static void merge_members(LevelWriter *writer, json_t *object, const PawlValue *value,
                          const PawlProperty *own)
{
    json_t *wanted = json_object();
    for (uint32_t i = 0; i < value->count; i++) {
        const PawlValue *item = &value->items[i];
        if (!is_finite(item)) {
            refuse(writer, item->key, only_finite);
        } else if (json_object_get(wanted, item->key) || pawl_find_property(own, item->key)) {
            refuse(writer, item->key, "the key is there twice");
        }
        put(writer, wanted, item->key,
            value_over(writer, json_object_get(object, item->key), item));
    }
    for (void *at = json_object_iter(object), *next = NULL; at; at = next) {
        next = json_object_iter_next(object, at);
        const char *key = json_object_iter_key(at);
        if (!json_object_get(wanted, key) && !pawl_find_property(own, key)) {
            json_object_del(object, key);
        }
    }
    expect_memory(writer, json_object_update(object, wanted) == 0);
    json_decref(wanted);
}

static json_t *value_over(LevelWriter *writer, json_t *old, const PawlValue *value)
{
    json_t *fresh = NULL;
    switch (value->type) {
    case PAWL_VALUE_NULL:
        return json_null();
    case PAWL_VALUE_BOOL:
        return json_boolean(value->number != 0);
    case PAWL_VALUE_STRING:
        return json_string_nocheck(value->string);
    case PAWL_VALUE_NUMBER:
        if (is_same_number(old, value->number)) {
            return json_incref(old);
        }
        return value->number == floor(value->number) && fabs(value->number) < 0x1p53
                   ? json_integer((json_int_t)value->number)
                   : json_real(value->number);
    case PAWL_VALUE_ARRAY:
        fresh = json_array();
        for (uint32_t i = 0; i < value->count; i++) {
            json_t *item = value_over(writer, json_array_get(old, i), &value->items[i]);
            expect_memory(writer, json_array_append_new(fresh, item) == 0);
        }
        break;
    case PAWL_VALUE_OBJECT:
        fresh = object_over(old);
        merge_members(writer, fresh, value, NULL);
        break;
    }
    return fresh;
}

/* JSON's null stands for a field that has no value. */
static json_t *field_over(json_t *old, const PawlProperty *field, const void *record)
{
    const void *at = (const char *)record + field->member.offset;
    if (field->choices) {
        int choice = *(const int *)at - field->member.first_choice;
        return choice < 0 ? json_null() : json_string(field->choices[choice]);
    }
    switch (field->type) {
    case PAWL_PROPERTY_STRING:
        return *(const char *const *)at ? json_string_nocheck(*(const char *const *)at)
                                        : json_null();
    case PAWL_PROPERTY_NUMBER:
        return float_over(old, *(const float *)at);
    case PAWL_PROPERTY_BOOL:
        return json_boolean(*(const bool *)at);
    case PAWL_PROPERTY_INTEGER:
        return json_is_number(old) && round(json_number_value(old)) == *(const uint32_t *)at
                   ? json_incref(old)
                   : json_integer(*(const uint32_t *)at);
    default: {
        bool alpha =
            member_floats(field) == 4 && (((const float *)at)[3] != 1 || json_array_size(old) >= 4);
        return floats_over(old, at, alpha ? 4 : 3);
    }
    }
}

/* Why the field cannot be written, or NULL. */
static const char *field_fault(const PawlProperty *field, const void *record)
{
    const void *at = (const char *)record + field->member.offset;
    for (size_t i = 0; i < member_floats(field); i++) {
        if (!isfinite(((const float *)at)[i])) {
            return only_finite;
        }
    }
    if (!field->choices) {
        return NULL;
    }
    int end = field->member.first_choice;
    for (const char *const *choice = field->choices; *choice; choice++) {
        end++;
    }
    return *(const int *)at >= 0 && *(const int *)at < end ? NULL
                                                           : "it is none of its enum's values";
}

static void write_record(LevelWriter *writer, json_t *object, const PawlProperty *fields,
                         const void *record, const void *defaults)
{
    for (const PawlProperty *field = fields; field->name; field++) {
        const char *fault = field_fault(field, record);
        if (fault) {
            refuse(writer, field->name, fault);
        }
        if (fault || !field->member.size) {
            continue;
        }
        json_t *old = json_object_get(object, field->name);
        json_t *value = field_over(old, field, record);
        json_t *default_value = field_over(NULL, field, defaults);
        bool omitted = (!old || json_is_null(old)) && !field->required &&
                       !field->member.always_written && json_equal(value, default_value);
        json_decref(default_value);
        if (omitted) {
            json_decref(value);
        } else if (json_is_null(value)) {
            json_object_del(object, field->name);
        } else {
            put(writer, object, field->name, value);
        }
    }
}

static json_t *brush_over(LevelWriter *writer, json_t *olds, size_t index)
{
    const PawlBrush *brush = &writer->level->brushes[index];
    if (brush->material >= writer->level->material_count) {
        refuse(writer, "material", "its index is past the level's materials");
        return NULL;
    }
    json_t *object = object_over(json_array_get(olds, (size_t)brush->source - 1));
    BrushRecord record = {*brush, writer->level->materials[brush->material].name};
    BrushRecord defaults = pawl_default_brush;
    defaults.brush.surface = record.material;
    write_record(writer, object, pawl_format_brush, &record, &defaults);
    return object;
}

static json_t *light_over(LevelWriter *writer, json_t *olds, size_t index)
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

static json_t *entity_over(LevelWriter *writer, json_t *olds, size_t index)
{
    const PawlEntityDef *entity = &writer->level->entities[index];
    json_t *object = object_over(json_array_get(olds, (size_t)entity->source - 1));
    write_record(writer, object, pawl_format_entity, entity, &(PawlEntityDef){0});
    merge_members(writer, object, &entity->properties, pawl_format_entity);
    return object;
}

static void write_list(LevelWriter *writer, json_t *root, const char *key, size_t count,
                       json_t *(*item_over)(LevelWriter *writer, json_t *olds, size_t index))
{
    json_t *olds = json_object_get(root, key);
    if (count == 0 && !json_is_array(olds)) {
        return;
    }
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++) {
        pawl_format(writer->place, sizeof writer->place, "$.%s[%zu]", key, i);
        expect_memory(writer, json_array_append_new(items, item_over(writer, olds, i)) == 0);
    }
    put(writer, root, key, items);
}

static void write_materials(LevelWriter *writer, json_t *root)
{
    json_t *olds = json_object_get(root, "materials");
    json_t *materials = json_object();
    json_t *names = json_object();
    for (size_t i = 0; i < writer->level->material_count; i++) {
        const PawlLevelMaterial *material = &writer->level->materials[i];
        if (!material->name || json_object_get(names, material->name)) {
            pawl_format(writer->place, sizeof writer->place, "$");
            refuse(writer, "materials", "each needs a name of its own");
            break;
        }
        put(writer, names, material->name, json_true());
        pawl_format(writer->place, sizeof writer->place, "$.materials.%s", material->name);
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
    json_decref(names);
    json_decref(materials);
}

static bool update_document(const PawlLevel *level, json_t *root, PawlError *error)
{
    LevelWriter writer = {.level = level, .place = "$"};
    if (!json_is_number(json_object_get(root, "version"))) {
        put(&writer, root, "version", json_integer(1));
    }
    write_record(&writer, root, pawl_format_level, level, &pawl_default_level);
    write_materials(&writer, root);
    write_list(&writer, root, "brushes", level->brush_count, brush_over);
    write_list(&writer, root, "lights", level->light_count, light_over);
    write_list(&writer, root, "entities", level->entity_count, entity_over);
    pawl_format(writer.place, sizeof writer.place, "$");
    merge_members(&writer, root, &level->extras, pawl_format_level);
    return writer.fault.cause == PAWL_CAUSE_NONE ||
           pawl_fail(error, writer.fault.cause, writer.fault.path, "%s", writer.fault.message);
}

/* Runs the real reader, so that nothing is written that it would refuse. */
static bool is_readable(const char *text, size_t size, const PawlAllocator *allocator,
                        PawlError *error)
{
    PawlIssues issues = {.allocator = allocator};
    pawl_level_destroy(pawl_level_read(text, size, &issues));
    PawlError fault;
    if (pawl_issues_conclude(&issues, &fault)) {
        return true;
    }
    return fault.cause == PAWL_CAUSE_MEMORY
               ? pawl_fail_memory(error)
               : pawl_fail(error, fault.cause, fault.path, "the level could not be read again: %s",
                           fault.message);
}

bool pawl_level_write(const PawlLevel *level, PawlBuffer *json, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    const PawlAllocator *allocator = level->storage->arena.allocator;
    size_t start = json->size;
    json_t *root = pawl_json_parse_value(level->text, level->text_size, error);
    bool written =
        root && update_document(level, root, error) && pawl_json_write_checked(root, json, error);
    json_decref(root);
    written = written && is_readable(json->data + start, json->size - start, allocator, error);
    if (!written && json->size > start) {
        json->size = start;
        json->data[start] = '\0';
    }
    return written;
}

bool pawl_level_save(const PawlLevel *level, const char *path, PawlError *error)
{
    PawlBuffer json = {.allocator = level->storage->arena.allocator};
    bool saved =
        pawl_level_write(level, &json, error) && pawl_file_write(path, json.data, json.size, error);
    pawl_buffer_free(&json);
    return saved;
}
