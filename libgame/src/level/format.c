#include "format.h"

#include <jansson.h>
#include <string.h>

static const char *const ramp_names[] = {"+x", "-x", "+z", "-z", NULL};
static const char *const light_names[] = {"point", "directional", "spot", NULL};

const char *const pawl_difficulty_names[] = {"normal", "easy", "hard", "versus", NULL};

#define MEMBER(Struct, field)                                                                      \
    .member.offset = offsetof(Struct, field), .member.size = sizeof(((Struct *)0)->field)

const PawlProperty pawl_format_level[] = {
    {"version", PAWL_PROPERTY_NUMBER},
    {"name", PAWL_PROPERTY_STRING, MEMBER(PawlLevel, name), .member.always_written = true},
    {"fogColor", PAWL_PROPERTY_COLOR, MEMBER(PawlLevel, fog_color), .member.always_written = true},
    {"fogDensity", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevel, fog_density)},
    {"music", PAWL_PROPERTY_STRING, MEMBER(PawlLevel, music)},
    {"next", PAWL_PROPERTY_STRING, MEMBER(PawlLevel, next)},
    {"materials", PAWL_PROPERTY_OBJECT, .items = pawl_format_material},
    {"brushes", PAWL_PROPERTY_LIST, .required = true, .items = pawl_format_brush},
    {"lights", PAWL_PROPERTY_LIST, .items = pawl_format_light},
    {"entities", PAWL_PROPERTY_LIST, .items = pawl_format_entity},
    {0},
};

const PawlProperty pawl_format_material[] = {
    {"baseColor", PAWL_PROPERTY_COLOR, MEMBER(PawlLevelMaterial, base_color)},
    {"roughness", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelMaterial, roughness)},
    {"metallic", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelMaterial, metallic)},
    {"emissive", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelMaterial, emissive)},
    {"texelsPerMetre", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelMaterial, repeats_per_metre)},
    {"albedo", PAWL_PROPERTY_STRING, MEMBER(PawlLevelMaterial, albedo)},
    {"normal", PAWL_PROPERTY_STRING, MEMBER(PawlLevelMaterial, normal)},
    {"orm", PAWL_PROPERTY_STRING, MEMBER(PawlLevelMaterial, orm)},
    {0},
};

const PawlProperty pawl_format_brush[] = {
    {"at", PAWL_PROPERTY_VEC3, MEMBER(BrushRecord, brush.at), .required = true},
    {"size", PAWL_PROPERTY_SIZE, MEMBER(BrushRecord, brush.size), .required = true},
    {"material", PAWL_PROPERTY_STRING, MEMBER(BrushRecord, material)},
    {"solid", PAWL_PROPERTY_BOOL, MEMBER(BrushRecord, brush.solid)},
    {"castsShadow", PAWL_PROPERTY_BOOL, MEMBER(BrushRecord, brush.casts_shadow)},
    {"surface", PAWL_PROPERTY_STRING, MEMBER(BrushRecord, brush.surface)},
    {"layer", PAWL_PROPERTY_INTEGER, MEMBER(BrushRecord, brush.layer)},
    {"ramp", PAWL_PROPERTY_STRING, MEMBER(BrushRecord, brush.ramp), .choices = ramp_names,
     .member.first_choice = PAWL_RAMP_POS_X},
    {0},
};

const PawlProperty pawl_format_light[] = {
    {"type", PAWL_PROPERTY_STRING, MEMBER(PawlLevelLight, type), .choices = light_names},
    {"at", PAWL_PROPERTY_VEC3, MEMBER(PawlLevelLight, at)},
    {"direction", PAWL_PROPERTY_VEC3, MEMBER(PawlLevelLight, direction)},
    {"color", PAWL_PROPERTY_COLOR, MEMBER(PawlLevelLight, color)},
    {"intensity", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelLight, intensity)},
    {"range", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelLight, range)},
    {"castsShadow", PAWL_PROPERTY_BOOL, MEMBER(PawlLevelLight, casts_shadow)},
    {"name", PAWL_PROPERTY_STRING, MEMBER(PawlLevelLight, name)},
    {0},
};

const PawlProperty pawl_format_entity[] = {
    {"type", PAWL_PROPERTY_STRING, MEMBER(PawlEntityDef, type), .required = true},
    {"at", PAWL_PROPERTY_VEC3, MEMBER(PawlEntityDef, at), .member.always_written = true},
    {"yaw", PAWL_PROPERTY_NUMBER, MEMBER(PawlEntityDef, yaw)},
    {"name", PAWL_PROPERTY_STRING, MEMBER(PawlEntityDef, name)},
    {0},
};

const PawlLevel pawl_default_level = {
    .name = "untitled", .fog_color = {{0.05f, 0.04f, 0.06f}}, .version = 1};
const PawlLevelMaterial pawl_default_material = {.base_color = {0.5f, 0.5f, 0.5f, 1},
                                                 .roughness = 0.85f,
                                                 .repeats_per_metre = 1,
                                                 .frames_per_second = 5};
const BrushRecord pawl_default_brush = {{.layer = 1, .solid = true, .casts_shadow = true},
                                        "default"};
const PawlLevelLight pawl_default_light = {
    .direction = {{0, -1, 0}}, .color = {{1, 1, 1}}, .intensity = 1, .falloff_distance = 4};

const PawlProperty *pawl_find_property(const PawlProperty *properties, const char *name)
{
    for (; properties && properties->name; properties++) {
        if (strcmp(properties->name, name) == 0) {
            return properties;
        }
    }
    return NULL;
}

PawlValue pawl_value_from_json(PawlArena *arena, json_t *json, const PawlProperty *except)
{
    if (json_is_boolean(json)) {
        return (PawlValue){.type = PAWL_VALUE_BOOL, .number = json_is_true(json)};
    }
    if (json_is_number(json)) {
        return (PawlValue){.type = PAWL_VALUE_NUMBER, .number = json_number_value(json)};
    }
    if (json_is_string(json)) {
        const char *string = pawl_arena_copy_string(arena, json_string_value(json));
        return (PawlValue){.type = PAWL_VALUE_STRING, .string = string};
    }
    PawlValue value = {.items = pawl_arena_alloc(
                           arena, json_array_size(json) + json_object_size(json), sizeof value)};
    if (!value.items || !json || json_is_null(json)) {
        return (PawlValue){0};
    }
    value.type = json_is_array(json) ? PAWL_VALUE_ARRAY : PAWL_VALUE_OBJECT;
    for (; value.count < json_array_size(json); value.count++) {
        value.items[value.count] =
            pawl_value_from_json(arena, json_array_get(json, value.count), NULL);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        if (!pawl_find_property(except, key)) {
            value.items[value.count] =
                pawl_value_from_json(arena, json_object_iter_value(at), NULL);
            value.items[value.count++].key = pawl_arena_copy_string(arena, key);
        }
    }
    return value;
}
