/* A JSON Schema from the tables that reading and validating use. */
#include "check.h"
#include "level/format.h"
#include "registry.h"

#include <jansson.h>
#include <string.h>

static json_t *typed(const char *type)
{
    return json_pack("{s[ss]}", "type", type, "null");
}

static json_t *array_of(json_t *item, int least)
{
    return json_pack("{s[ss] so si}", "type", "array", "null", "items", item, "minItems", least);
}

static json_t *vec3_schema(void)
{
    return json_pack("{ss}", "$ref", "#/definitions/vec3");
}

static json_t *list_of(const char *const *names)
{
    json_t *list = json_array();
    for (; *names; names++) {
        json_array_append_new(list, json_string(*names));
    }
    return list;
}

static json_t *one_of(const char *const *names)
{
    json_t *list = list_of(names);
    json_array_append_new(list, json_null());
    return json_pack("{so}", "enum", list);
}

static json_t *new_object(void)
{
    return json_pack("{ss s{} s[]}", "type", "object", "properties", "required");
}

static void add_member(json_t *object, const char *key, json_t *schema, bool required)
{
    json_object_set_new(json_object_get(object, "properties"), key, schema);
    if (required) {
        json_array_append_new(json_object_get(object, "required"), json_string(key));
    }
}

static json_t *properties_schema(const PawlProperty *properties);

static json_t *property_schema(const PawlProperty *property)
{
    switch (property->type) {
    case PAWL_PROPERTY_NUMBER:
    case PAWL_PROPERTY_INTEGER: {
        json_t *schema = typed(property->type == PAWL_PROPERTY_NUMBER ? "number" : "integer");
        if (property->low < property->high) {
            json_object_update_new(
                schema, json_pack("{sf sf}", "minimum", property->low, "maximum", property->high));
        }
        return schema;
    }
    case PAWL_PROPERTY_BOOL:
        return typed("boolean");
    case PAWL_PROPERTY_VEC3:
    case PAWL_PROPERTY_SIZE:
    case PAWL_PROPERTY_COLOR:
        return vec3_schema();
    case PAWL_PROPERTY_POINTS:
        return array_of(vec3_schema(), property->required);
    case PAWL_PROPERTY_LIST:
        if (property->version && !property->items) {
            return array_of(property->choices ? one_of(property->choices) : typed("string"), 0);
        }
        return array_of(properties_schema(property->items),
                        property->required && !property->unless);
    case PAWL_PROPERTY_OBJECT:
        return json_pack("{s[ss] so}", "type", "object", "null", "additionalProperties",
                         property->items ? properties_schema(property->items) : json_true());
    case PAWL_PROPERTY_ENTITIES:
        return json_pack("{s[sss] s{ss}}", "type", "string", "array", "null", "items", "type",
                         "string");
    case PAWL_PROPERTY_DOCUMENT:
        return json_pack("{s[sss]}", "type", "object", "string", "null");
    default:
        if (property->choices && property->judge) {
            return json_pack("{s[ss] so}", "type", "string", "null", "examples",
                             list_of(property->choices));
        }
        return property->choices ? one_of(property->choices) : typed("string");
    }
}

static void add_properties(json_t *object, const PawlProperty *properties)
{
    for (; properties && properties->name; properties++) {
        add_member(object, properties->name, property_schema(properties),
                   properties->required && !properties->unless);
    }
}

static json_t *properties_schema(const PawlProperty *properties)
{
    json_t *object = new_object();
    add_properties(object, properties);
    return object;
}

/* Brushes stand in for a `size` that is required. */
static json_t *kind_schema(const PawlKind *kind)
{
    json_t *object = new_object();
    json_t *choices = json_array();
    for (const PawlProperty *property = kind->properties; property && property->name; property++) {
        const char *stand_in = strcmp(property->name, "size") == 0 ? "brushes" : property->unless;
        add_member(object, property->name, property_schema(property),
                   property->required && !stand_in);
        if (property->required && stand_in) {
            json_array_append_new(choices, json_pack("{s[{s[s]}{s[s]}]}", "anyOf", "required",
                                                     property->name, "required", stand_in));
        }
    }
    if (json_array_size(choices) > 0) {
        json_object_set(object, "allOf", choices);
    }
    json_decref(choices);
    return object;
}

static json_t *entity_schema(const PawlKinds *kinds)
{
    json_t *names = json_array();
    json_t *cases = json_pack("[o]", properties_schema(pawl_drawing_properties));
    for (size_t i = 0; i < kinds->kinds.count; i++) {
        const PawlKind *kind = &kinds->kinds.items[i];
        json_array_append_new(names, json_string(kind->name));
        json_array_append_new(cases, json_pack("{s{s{s{ss}}} so}", "if", "properties", "type",
                                               "const", kind->name, "then", kind_schema(kind)));
    }
    json_t *entity = properties_schema(pawl_format_entity);
    add_member(entity, "type", json_pack("{so}", "enum", names), false);
    json_object_set_new(entity, "allOf", cases);
    return entity;
}

void pawl_kinds_write_schema(const PawlKinds *kinds, PawlBuffer *json)
{
    PAWL_STANDARD_FLOATS;
    json_t *level = properties_schema(pawl_format_level);
    add_properties(level, pawl_atmosphere_properties);
    add_properties(level, kinds->desc.level_properties);
    add_member(level, "entities", array_of(entity_schema(kinds), 0), false);
    json_t *ground = json_array();
    for (const char *const *key = (const char *const[]){"brushes", "terrains", "meshes", NULL};
         *key; key++) {
        json_array_append_new(ground,
                              json_pack("{s[s] s{s{ss si}}}", "required", *key, "properties", *key,
                                        "type", "array", "minItems", 1));
    }
    json_object_set_new(level, "anyOf", ground);
    json_t *root =
        json_pack("{ss so s{so}}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                  json_sprintf("A level of %s", kinds->desc.game), "definitions", "vec3",
                  array_of(json_pack("{ss}", "type", "number"), 3));
    json->failed |= json_object_update_new(root, level) != 0;
    pawl_json_write(root, json);
    json_decref(root);
}
