/* From the text of a key to the value of a property. */
#include "reader.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { MOST_BARE_NUMBERS = 4 };

static PawlValue number_value(double number)
{
    return (PawlValue){.type = PAWL_VALUE_NUMBER, .number = number + 0.0};
}

static PawlValue bool_value(bool value)
{
    return (PawlValue){.type = PAWL_VALUE_BOOL, .number = value};
}

static PawlValue text_value(MapReader *reader, const char *text)
{
    const char *kept = pawl_arena_copy_string(reader->arena, text);
    return (PawlValue){.type = kept ? PAWL_VALUE_STRING : PAWL_VALUE_NULL, .string = kept};
}

static PawlValue array_value(MapReader *reader, const double *numbers, uint32_t count)
{
    PawlValue *items = pawl_arena_alloc(reader->arena, count, sizeof *items);
    for (uint32_t i = 0; items && i < count; i++) {
        items[i] = number_value(numbers[i]);
    }
    return (PawlValue){.type = PAWL_VALUE_ARRAY, .items = items, .count = items ? count : 0};
}

/* How many numbers the text consists of; 0 if there is anything else in it. */
static uint32_t bare_numbers(const char *text, double numbers[MOST_BARE_NUMBERS])
{
    const char *end = text + strlen(text);
    uint32_t count = 0;
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        const char *after =
            count < MOST_BARE_NUMBERS ? pawl_map_scan_number(text, end, &numbers[count]) : text;
        if (after == text || (*after && *after != ' ' && *after != '\t') ||
            !isfinite(numbers[count++])) {
            return 0;
        }
        text = after;
    }
    return count;
}

static PawlValue json_value(MapReader *reader, const char *text)
{
    PawlError fault;
    json_t *json = pawl_json_parse_value(text, strlen(text), &fault);
    reader->arena->failed |= !json && fault.cause == PAWL_CAUSE_MEMORY;
    PawlValue value =
        json ? pawl_value_from_json(reader->arena, json, (FormatKeys){0}) : (PawlValue){0};
    json_decref(json);
    return value;
}

static bool is_text_type(PawlPropertyType type)
{
    switch (type) {
    case PAWL_PROPERTY_NUMBER:
    case PAWL_PROPERTY_INTEGER:
    case PAWL_PROPERTY_BOOL:
    case PAWL_PROPERTY_VEC3:
    case PAWL_PROPERTY_SIZE:
    case PAWL_PROPERTY_COLOR:
    case PAWL_PROPERTY_POINTS:
    case PAWL_PROPERTY_LIST:
    case PAWL_PROPERTY_OBJECT:
    case PAWL_PROPERTY_DOCUMENT:
        return false;
    default:
        return true;
    }
}

PawlValue pawl_map_typed_value(MapReader *reader, const char *text, const PawlProperty *property)
{
    bool is_text = property && is_text_type(property->type);
    bool is_list = text[0] == '[' && !(property && property->type == PAWL_PROPERTY_STRING);
    if (is_text && !is_list) {
        return text_value(reader, text);
    }
    double numbers[MOST_BARE_NUMBERS];
    uint32_t count = bare_numbers(text, numbers);
    if (count == 1) {
        return property && property->type == PAWL_PROPERTY_BOOL ? bool_value(numbers[0] != 0)
                                                                : number_value(numbers[0]);
    }
    if (count) {
        return array_value(reader, numbers, count);
    }
    bool may_be_json = is_list || text[0] == '{' || !strcmp(text, "true") || !strcmp(text, "false");
    PawlValue value = may_be_json ? json_value(reader, text) : (PawlValue){0};
    return value.type != PAWL_VALUE_NULL ? value : text_value(reader, text);
}

void pawl_map_put(MapReader *reader, PawlValue *object, uint32_t *capacity, const char *key,
                  PawlValue value)
{
    if (reader->arena->failed) { /* the key may be a copy that could not be made */
        return;
    }
    uint32_t place = 0;
    while (place < object->count && strcmp(object->items[place].key, key) != 0) {
        place++;
    }
    if (value.type == PAWL_VALUE_NULL) {
        if (place < object->count) {
            memmove(&object->items[place], &object->items[place + 1],
                    (--object->count - place) * sizeof value);
        }
        return;
    }
    if (place == *capacity) {
        PawlValue *items = pawl_arena_alloc(reader->arena, 2 * place + 4, sizeof value);
        if (!items) {
            return;
        }
        object->items = place ? memcpy(items, object->items, place * sizeof value) : items;
        *capacity = 2 * place + 4;
    }
    value.key = pawl_arena_copy_string(reader->arena, key);
    if (value.key) {
        object->items[place] = value;
        object->count += place == object->count;
    }
}

static void set(PawlMapEntity *entity, const char *property, PawlValue value)
{
    Draft *draft = (Draft *)entity;
    pawl_map_put(draft->reader, &entity->def.properties, &draft->capacity, property, value);
}

void pawl_map_set_text(PawlMapEntity *entity, const char *property, const char *text)
{
    set(entity, property, text_value(((Draft *)entity)->reader, text));
}

void pawl_map_set_number(PawlMapEntity *entity, const char *property, float number)
{
    PAWL_STANDARD_FLOATS;
    set(entity, property, number_value(number));
}

void pawl_map_set_bool(PawlMapEntity *entity, const char *property, bool value)
{
    PAWL_STANDARD_FLOATS;
    set(entity, property, bool_value(value));
}

void pawl_map_set_vec3(PawlMapEntity *entity, const char *property, PawlVec3 vector)
{
    PAWL_STANDARD_FLOATS;
    set(entity, property,
        array_value(((Draft *)entity)->reader, (double[]){vector.x, vector.y, vector.z}, 3));
}
