#include "format.h"
#include "ground.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static const char *const ramp_names[] = {"+x", "-x", "+z", "-z", NULL};
static const char *const light_names[] = {"point", "directional", "spot", NULL};
static const char *const material_names[] = {"plain", "sky", "unseen", "fence", "liquid", NULL};
static const char *const shading_names[] = {"pbr",  "unlit",   "lambert", "blinnPhong",
                                            "toon", "normals", NULL};
static const char *const falloff_names[] = {"physical", "linear",  "inverse",    "inverseSquare",
                                            "none",     "minimum", "softSquare", NULL};
const char *const pawl_box_side_names[] = {"-x", "+x", "-y", "+y", "-z", "+z", NULL};

const char *const pawl_difficulty_names[] = {"normal", "easy", "hard", "versus", NULL};

const PawlProperty pawl_format_level[] = {
    {"version", PAWL_PROPERTY_NUMBER},
    {"name", PAWL_PROPERTY_STRING, MEMBER(PawlLevel, name), .member.always_written = true},
    {"fogColor", PAWL_PROPERTY_COLOR, MEMBER(PawlLevel, fog_color), .member.always_written = true},
    {"fogDensity", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevel, fog_density)},
    {"music", PAWL_PROPERTY_STRING, MEMBER(PawlLevel, music)},
    {"next", PAWL_PROPERTY_STRING, MEMBER(PawlLevel, next)},
    {"lenient", PAWL_PROPERTY_BOOL, MEMBER_2(PawlLevel, lenient)},
    {"fogSquared", PAWL_PROPERTY_BOOL, MEMBER_2(PawlLevel, fog_squared)},
    {"leastLight", PAWL_PROPERTY_COLOR, MEMBER_2(PawlLevel, least_light)},
    {"skyLight", PAWL_PROPERTY_COLOR, MEMBER_2(PawlLevel, sky_light)},
    {"gravity", PAWL_PROPERTY_NUMBER, .high = 1000, MEMBER_2(PawlLevel, gravity)},
    {"playerSize", PAWL_PROPERTY_SIZE, MEMBER_2(PawlLevel, player.size)},
    {"eyeHeight", PAWL_PROPERTY_NUMBER, .high = 100, MEMBER_2(PawlLevel, player.eye_height)},
    {"stepHeight", PAWL_PROPERTY_NUMBER, .high = 10, MEMBER_2(PawlLevel, player.step_height)},
    {"jumpSpeed", PAWL_PROPERTY_NUMBER, .high = 1000, MEMBER_2(PawlLevel, player.jump_speed)},
    {"walkSpeed", PAWL_PROPERTY_NUMBER, .high = 1000, MEMBER_2(PawlLevel, player.walk_speed)},
    {"sprintSpeed", PAWL_PROPERTY_NUMBER, .high = 1000, MEMBER_2(PawlLevel, player.sprint_speed)},
    {"materials", PAWL_PROPERTY_OBJECT, .items = pawl_format_material},
    {"brushes", PAWL_PROPERTY_LIST, .required = true, .items = pawl_format_brush,
     .unless = "terrains"},
    {"terrains", PAWL_PROPERTY_LIST, .items = pawl_format_terrain, VERSION_2},
    {"meshes", PAWL_PROPERTY_LIST, .items = pawl_format_mesh, VERSION_2},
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
    {"type", PAWL_PROPERTY_STRING, .choices = material_names, MEMBER_2(PawlLevelMaterial, type)},
    {"shading", PAWL_PROPERTY_STRING, .choices = shading_names,
     MEMBER_2(PawlLevelMaterial, shading)},
    {"glowing", PAWL_PROPERTY_BOOL, MEMBER_2(PawlLevelMaterial, glowing)},
    {"texelWidth", PAWL_PROPERTY_NUMBER, .high = MOST_TEXELS,
     MEMBER_2(PawlLevelMaterial, texel_width)},
    {"texelHeight", PAWL_PROPERTY_NUMBER, .high = MOST_TEXELS,
     MEMBER_2(PawlLevelMaterial, texel_height)},
    {"framesPerSecond", PAWL_PROPERTY_NUMBER, .high = 1000,
     MEMBER_2(PawlLevelMaterial, frames_per_second)},
    {"frames", PAWL_PROPERTY_LIST, VERSION_2},
    {"switchedFrames", PAWL_PROPERTY_LIST, VERSION_2},
    {0},
};

const PawlProperty pawl_format_plane[] = {
    {"normal", PAWL_PROPERTY_VEC3, MEMBER(FaceRecord, plane.normal), .required = true},
    {"distance", PAWL_PROPERTY_NUMBER, MEMBER(FaceRecord, plane.distance),
     .member.always_written = true},
    {"material", PAWL_PROPERTY_STRING, MEMBER(FaceRecord, material)},
    {"u", PAWL_PROPERTY_VEC3, MEMBER(FaceRecord, projection.u)},
    {"v", PAWL_PROPERTY_VEC3, MEMBER(FaceRecord, projection.v)},
    {"uOffset", PAWL_PROPERTY_NUMBER, MEMBER(FaceRecord, projection.u_offset)},
    {"vOffset", PAWL_PROPERTY_NUMBER, MEMBER(FaceRecord, projection.v_offset)},
    {0},
};

#define BRUSH_TRAITS                                                                               \
    {"solid", PAWL_PROPERTY_BOOL, MEMBER(BrushRecord, brush.solid)},                               \
        {"castsShadow", PAWL_PROPERTY_BOOL, MEMBER(BrushRecord, brush.casts_shadow)},              \
        {"surface", PAWL_PROPERTY_STRING, MEMBER(BrushRecord, brush.surface)},                     \
        {"layer", PAWL_PROPERTY_INTEGER, MEMBER(BrushRecord, brush.layer)},                        \
        {"ramp", PAWL_PROPERTY_STRING, MEMBER(BrushRecord, brush.ramp), .choices = ramp_names,     \
         .member.first_choice = PAWL_RAMP_POS_X},                                                  \
        {"unseen", PAWL_PROPERTY_BOOL, MEMBER_2(BrushRecord, brush.unseen)},                       \
    {                                                                                              \
        "passesShots", PAWL_PROPERTY_BOOL, MEMBER_2(BrushRecord, brush.passes_shots)               \
    }

const PawlProperty pawl_format_brush_traits[] = {BRUSH_TRAITS, {0}};

const PawlProperty pawl_format_brush[] = {
    {"at", PAWL_PROPERTY_VEC3, MEMBER(BrushRecord, brush.at), .required = true},
    {"size", PAWL_PROPERTY_SIZE, MEMBER(BrushRecord, brush.size), .required = true},
    {"material", PAWL_PROPERTY_STRING, MEMBER(BrushRecord, material)},
    BRUSH_TRAITS,
    {"yaw", PAWL_PROPERTY_NUMBER, MEMBER_2(BrushRecord, brush.yaw)},
    {"planes", PAWL_PROPERTY_LIST, .items = pawl_format_plane, VERSION_2},
    {"sides", PAWL_PROPERTY_OBJECT, .items = FORMAT_SIDE, VERSION_2},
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
    {"falloff", PAWL_PROPERTY_STRING, .choices = falloff_names, MEMBER_2(PawlLevelLight, falloff)},
    {"falloffDistance", PAWL_PROPERTY_NUMBER, MEMBER_2(PawlLevelLight, falloff_distance)},
    {"cone", PAWL_PROPERTY_NUMBER, MEMBER_2(PawlLevelLight, cone)},
    {"style", PAWL_PROPERTY_INTEGER, .high = 255, MEMBER_2(PawlLevelLight, style)},
    {0},
};

const PawlProperty pawl_format_entity[] = {
    {"type", PAWL_PROPERTY_STRING, MEMBER(PawlEntityDef, type), .required = true},
    {"at", PAWL_PROPERTY_VEC3, MEMBER(PawlEntityDef, at), .member.always_written = true},
    {"yaw", PAWL_PROPERTY_NUMBER, MEMBER(PawlEntityDef, yaw)},
    {"name", PAWL_PROPERTY_STRING, MEMBER(PawlEntityDef, name)},
    {"pivot", PAWL_PROPERTY_VEC3, MEMBER_2(PawlEntityDef, pivot)},
    {"difficulties", PAWL_PROPERTY_LIST, .choices = pawl_difficulty_names, VERSION_2},
    {"brushes", PAWL_PROPERTY_LIST, .items = pawl_format_brush, VERSION_2},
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

const PawlProperty *pawl_find_format_key(FormatKeys keys, const char *name)
{
    const PawlProperty *field = pawl_find_property(keys.fields, name);
    return field && version_has(keys.version, field) ? field : NULL;
}

bool pawl_members_equal(const PawlProperty *field, const void *record, const void *other)
{
    const void *first = (const char *)record + field->member.offset;
    const void *second = (const char *)other + field->member.offset;
    if (member_is_text(field)) {
        const char *texts[] = {*(const char *const *)first, *(const char *const *)second};
        return texts[0] && texts[1] ? strcmp(texts[0], texts[1]) == 0 : texts[0] == texts[1];
    }
    for (size_t i = 0; i < member_floats(field); i++) {
        if (((const float *)first)[i] != ((const float *)second)[i]) {
            return false;
        }
    }
    return member_floats(field) || memcmp(first, second, field->member.size) == 0;
}

PawlVec3 pawl_unit_normal(PawlVec3 normal)
{
    return fabsf(glms_vec3_norm2(normal) - 1) < 1e-5f ? normal : pawl_vec3_direction(normal);
}

PawlValue pawl_value_from_json(PawlArena *arena, json_t *json, FormatKeys except)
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
            pawl_value_from_json(arena, json_array_get(json, value.count), (FormatKeys){0});
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        if (!pawl_find_format_key(except, key)) {
            value.items[value.count] =
                pawl_value_from_json(arena, json_object_iter_value(at), (FormatKeys){0});
            value.items[value.count++].key = pawl_arena_copy_string(arena, key);
        }
    }
    return value;
}
