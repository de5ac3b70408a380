#include "format.h"

#include <jansson.h>
#include <string.h>

static const char *const ramp_names[] = {"+x", "-x", "+z", "-z", NULL};
static const char *const light_names[] = {"point", "directional", "spot", NULL};

const FormatField pawl_format_level[] = {
    {"version", FORMAT_OTHER},
    {"name", FORMAT_STRING, offsetof(PawlLevel, name), .always_written = true},
    {"fogColor", FORMAT_VEC3, offsetof(PawlLevel, fog_color), .always_written = true},
    {"fogDensity", FORMAT_FLOAT, offsetof(PawlLevel, fog_density)},
    {"music", FORMAT_STRING, offsetof(PawlLevel, music)},
    {"next", FORMAT_STRING, offsetof(PawlLevel, next)},
    {"materials", FORMAT_OTHER},
    {"brushes", FORMAT_OTHER},
    {"lights", FORMAT_OTHER},
    {"entities", FORMAT_OTHER},
    {0},
};

const FormatField pawl_format_material[] = {
    {"baseColor", FORMAT_RGBA, offsetof(PawlLevelMaterial, base_color)},
    {"roughness", FORMAT_FLOAT, offsetof(PawlLevelMaterial, roughness)},
    {"metallic", FORMAT_FLOAT, offsetof(PawlLevelMaterial, metallic)},
    {"emissive", FORMAT_FLOAT, offsetof(PawlLevelMaterial, emissive)},
    {"texelsPerMetre", FORMAT_FLOAT, offsetof(PawlLevelMaterial, repeats_per_metre)},
    {"albedo", FORMAT_STRING, offsetof(PawlLevelMaterial, albedo)},
    {"normal", FORMAT_STRING, offsetof(PawlLevelMaterial, normal)},
    {"orm", FORMAT_STRING, offsetof(PawlLevelMaterial, orm)},
    {0},
};

const FormatField pawl_format_brush[] = {
    {"at", FORMAT_VEC3, offsetof(BrushRecord, brush.at), .required = true},
    {"size", FORMAT_VEC3, offsetof(BrushRecord, brush.size), .required = true},
    {"material", FORMAT_STRING, offsetof(BrushRecord, material)},
    {"solid", FORMAT_BOOL, offsetof(BrushRecord, brush.solid)},
    {"castsShadow", FORMAT_BOOL, offsetof(BrushRecord, brush.casts_shadow)},
    {"surface", FORMAT_STRING, offsetof(BrushRecord, brush.surface)},
    {"layer", FORMAT_LAYER, offsetof(BrushRecord, brush.layer)},
    {"ramp", FORMAT_CHOICE, offsetof(BrushRecord, brush.ramp), .names = ramp_names,
     .first = PAWL_RAMP_POS_X},
    {0},
};

const FormatField pawl_format_light[] = {
    {"type", FORMAT_CHOICE, offsetof(PawlLevelLight, type), .names = light_names},
    {"at", FORMAT_VEC3, offsetof(PawlLevelLight, at)},
    {"direction", FORMAT_VEC3, offsetof(PawlLevelLight, direction)},
    {"color", FORMAT_VEC3, offsetof(PawlLevelLight, color)},
    {"intensity", FORMAT_FLOAT, offsetof(PawlLevelLight, intensity)},
    {"range", FORMAT_FLOAT, offsetof(PawlLevelLight, range)},
    {"castsShadow", FORMAT_BOOL, offsetof(PawlLevelLight, casts_shadow)},
    {"name", FORMAT_STRING, offsetof(PawlLevelLight, name)},
    {0},
};

const FormatField pawl_format_entity[] = {
    {"type", FORMAT_STRING, offsetof(PawlEntityDef, type), .required = true},
    {"at", FORMAT_VEC3, offsetof(PawlEntityDef, at), .always_written = true},
    {"yaw", FORMAT_FLOAT, offsetof(PawlEntityDef, yaw)},
    {"name", FORMAT_STRING, offsetof(PawlEntityDef, name)},
    {0},
};

const PawlLevel pawl_default_level = {.name = "untitled", .fog_color = {{0.05f, 0.04f, 0.06f}}};
const PawlLevelMaterial pawl_default_material = {
    .base_color = {0.5f, 0.5f, 0.5f, 1}, .roughness = 0.85f, .repeats_per_metre = 1};
const BrushRecord pawl_default_brush = {{.layer = 1, .solid = true, .casts_shadow = true},
                                        "default"};
const PawlLevelLight pawl_default_light = {
    .direction = {{0, -1, 0}}, .color = {{1, 1, 1}}, .intensity = 1};

bool pawl_format_knows(const FormatField *fields, const char *key)
{
    while (fields->key && strcmp(fields->key, key) != 0) {
        fields++;
    }
    return fields->key != NULL;
}

PawlValue pawl_value_from_json(PawlArena *arena, json_t *json, const FormatField *except)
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
        if (!except || !pawl_format_knows(except, key)) {
            value.items[value.count] =
                pawl_value_from_json(arena, json_object_iter_value(at), NULL);
            value.items[value.count++].key = pawl_arena_copy_string(arena, key);
        }
    }
    return value;
}
