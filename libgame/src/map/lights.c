/* A map's lights, with the keys that light compilers gave them. */
#include "reader.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* In the map's units. */
enum { FULL_LIGHT = 255, FALLOFF_UNITS = 128, SURFACE_SPACING = 128, MOST_SURFACE_SOURCES = 64 };

static double number_of(MapReader *reader, const MapEntity *entity, const char *key,
                        double fallback)
{
    return pawl_map_leading_number(pawl_map_key(reader, entity, key), fallback);
}

static bool add_light(MapReader *reader, const PawlLevelLight *light)
{
    if (reader->level->light_count == PAWL_MAX_LIGHTS) {
        if (!reader->issues->errors) {
            pawl_map_report(reader->issues, PAWL_ERROR, light->line,
                            "there are too many lights; the limit is %d", PAWL_MAX_LIGHTS);
        }
        return false;
    }
    PawlLevelLight *added = pawl_level_add_light(reader->level);
    reader->arena->failed |= !added;
    if (added) {
        *added = *light;
        added->at = glms_vec3_clamp(light->at, -PAWL_MAX_COORDINATE, PAWL_MAX_COORDINATE);
    }
    return added != NULL;
}

static PawlVec3 mangle_direction(const char *text)
{
    double angles[2];
    pawl_map_numbers(text, angles, 2);
    return pawl_map_direction(angles[0], angles[1]);
}

/* Zero if the light is not aimed. */
static PawlVec3 aim_of(MapReader *reader, const MapEntity *entity, PawlVec3 at)
{
    const char *mangle = pawl_map_either_key(reader, entity, "mangle", "_mangle");
    const char *target = pawl_map_key(reader, entity, "target");
    json_t *index = target ? json_object_get(reader->targets, target) : NULL;
    const MapEntity *aim = index ? &reader->map.entities.items[json_integer_value(index)] : NULL;
    if (aim && pawl_map_key(reader, aim, "origin")) {
        return pawl_vec3_direction(glms_vec3_sub(pawl_map_origin(reader, aim), at));
    }
    return mangle ? mangle_direction(mangle) : glms_vec3_zero();
}

static void set_falloff(MapReader *reader, const MapEntity *entity, double strength,
                        PawlLevelLight *light)
{
    static const PawlFalloff by_delay[] = {PAWL_FALLOFF_LINEAR,         PAWL_FALLOFF_INVERSE,
                                           PAWL_FALLOFF_INVERSE_SQUARE, PAWL_FALLOFF_NONE,
                                           PAWL_FALLOFF_MINIMUM,        PAWL_FALLOFF_SOFT_SQUARE};
    double delay = number_of(reader, entity, "delay", 0);
    double wait = number_of(reader, entity, "wait", 1);
    light->falloff = by_delay[delay > 0 && delay < 6 ? (int)delay : 0];
    if (light->falloff != PAWL_FALLOFF_NONE && light->falloff != PAWL_FALLOFF_MINIMUM) {
        double units = light->falloff == PAWL_FALLOFF_LINEAR ? fabs(strength) : FALLOFF_UNITS;
        light->falloff_distance = (float)(units / (wait > 1e-6 ? wait : 1) * reader->unit);
    }
    light->range = light->falloff == PAWL_FALLOFF_LINEAR ? light->falloff_distance : 0;
}

static void add_sun(MapReader *reader, double strength, PawlVec3 color, PawlVec3 direction,
                    uint32_t line)
{
    PawlLevelLight sun = pawl_default_light;
    sun.type = PAWL_LEVEL_LIGHT_DIRECTIONAL;
    sun.falloff = PAWL_FALLOFF_NONE;
    sun.intensity = (float)(strength / FULL_LIGHT);
    sun.color = color;
    sun.direction = glms_vec3_norm2(direction) > 0 ? direction : sun.direction;
    sun.casts_shadow = true;
    sun.line = line;
    add_light(reader, &sun);
}

/* Spreads copies of a light over a face: on rings about its middle, as many as its size asks. */
static void light_face(MapReader *reader, PawlLevelLight light, const PawlPolyhedron *shape,
                       const PawlPolyhedronFace *face, PawlVec3 centre)
{
    const uint16_t *loop = shape->loops + face->first;
    PawlVec3 middle = glms_vec3_zero();
    for (uint32_t i = 0; i < face->count; i++) {
        middle = pawl_vec3_along(middle, shape->corners[loop[i]], 1.0f / face->count);
    }
    float spacing = (float)(SURFACE_SPACING * reader->unit);
    PawlVec3 base = glms_vec3_add(centre, middle);
    light.at = base;
    bool ok = add_light(reader, &light);
    for (uint32_t i = 0; ok && i < face->count; i++) {
        PawlVec3 spoke = glms_vec3_sub(shape->corners[loop[i]], middle);
        PawlVec3 side =
            glms_vec3_sub(shape->corners[loop[(i + 1) % face->count]], shape->corners[loop[i]]);
        int rings = (int)(glms_vec3_norm(pawl_vec3_along(spoke, side, 0.5f)) / spacing);
        for (int ring = 1; ok && ring <= rings; ring++) {
            float share = (float)ring / ((float)rings + 0.5f);
            int count = 1 + (int)(glms_vec3_norm(side) * share / spacing);
            for (int k = 0; ok && k < count; k++) {
                PawlVec3 rim = pawl_vec3_along(spoke, side, ((float)k + 0.5f) / (float)count);
                light.at = pawl_vec3_along(base, rim, share);
                ok = add_light(reader, &light);
            }
        }
    }
}

static void light_brush(MapReader *reader, const PawlLevelLight *light, const PawlBrush *brush,
                        uint32_t material, float offset)
{
    bool has_it = false;
    for (uint32_t side = 0; side < PAWL_BOX_SIDES + brush->plane_count; side++) {
        has_it |= brush->faces[side].material == material;
    }
    PawlBrushSolid solid;
    PawlPolyhedron shape;
    if (!has_it || reader->level->light_count == PAWL_MAX_LIGHTS ||
        !pawl_brush_solid(brush, &solid) || !pawl_polyhedron_build(&shape, &solid.convex)) {
        return;
    }
    bool liquid = reader->level->materials[material].type == PAWL_LEVEL_MATERIAL_LIQUID;
    for (const PawlPolyhedronFace *face = shape.faces; face < shape.faces + shape.face_count;
         face++) {
        if (solid.faces[face->side].material == material &&
            (!liquid || face->plane.normal.y > 0.5f)) {
            light_face(reader, *light, &shape, face,
                       pawl_vec3_along(solid.convex.centre, face->plane.normal, offset));
        }
    }
}

static bool is_same_name(const char *lower_case, const char *any_case)
{
    for (; *lower_case; lower_case++, any_case++) {
        if (*lower_case != (*any_case >= 'A' && *any_case <= 'Z' ? *any_case | ' ' : *any_case)) {
            return false;
        }
    }
    return !*any_case;
}

static void light_surfaces(MapReader *reader, const PawlLevelLight *light, const char *texture,
                           float offset)
{
    const PawlLevel *level = reader->level;
    if (++reader->surface_sources > MOST_SURFACE_SOURCES) {
        pawl_map_report(reader->issues, PAWL_WARNING, light->line,
                        "the light is left out: at most %d may have _surface",
                        MOST_SURFACE_SOURCES);
        return;
    }
    size_t first = level->light_count;
    uint32_t material = 0;
    while (material < level->material_count &&
           !is_same_name(level->materials[material].name, texture)) {
        material++;
    }
    for (size_t i = 0; i < level->brush_count; i++) {
        light_brush(reader, light, &level->brushes[i], material, offset);
    }
    for (int liquid = 0; liquid < MAP_LIQUID_COUNT; liquid++) {
        for (size_t i = 0; i < reader->liquids[liquid].count; i++) {
            light_brush(reader, light, &reader->liquids[liquid].items[i], material, offset);
        }
    }
    for (size_t i = first; i < level->light_count; i++) {
        reader->arena->failed |= !pawl_array_push(reader->allocator, &reader->surface_lights, i);
    }
}

void pawl_map_read_light(MapReader *reader, const MapEntity *entity)
{
    double strength =
        pawl_map_leading_number(pawl_map_either_key(reader, entity, "light", "_light"), 300);
    double cone = number_of(reader, entity, "angle", 40);
    double style = number_of(reader, entity, "style", 0);
    PawlLevelLight light = pawl_default_light;
    light.at = pawl_map_origin(reader, entity);
    light.color = pawl_map_color(pawl_map_either_key(reader, entity, "_color", "color"));
    light.intensity = (float)(strength / FULL_LIGHT);
    light.name = pawl_arena_copy_string(reader->arena, pawl_map_key(reader, entity, "targetname"));
    light.style = style > 0 && style < 12 ? (uint32_t)style : 0;
    light.casts_shadow = true;
    light.line = entity->line;
    set_falloff(reader, entity, strength, &light);
    pawl_map_flags(reader, entity);
    PawlVec3 aim = aim_of(reader, entity, light.at);
    if (glms_vec3_norm2(aim) > 0) {
        light.type = PAWL_LEVEL_LIGHT_SPOT;
        light.direction = aim;
        light.cone = pawl_clamp((float)fabs(cone), 1, 359) * (PAWL_PI / 180);
    }
    const char *surface = pawl_map_key(reader, entity, "_surface");
    if (number_of(reader, entity, "_sun", 0) != 0) {
        add_sun(reader, strength, light.color, aim, entity->line);
    } else if (number_of(reader, entity, "_sunlight2", 0) != 0) {
        reader->level->sky_light =
            pawl_vec3_along(reader->level->sky_light, light.color, light.intensity);
    } else if (surface) {
        double offset = number_of(reader, entity, "_surface_offset", 2) * reader->unit;
        light_surfaces(reader, &light, surface, pawl_clamp((float)offset, -16, 16));
    } else if (number_of(reader, entity, "_sunlight3", 0) == 0) {
        add_light(reader, &light);
    }
}

void pawl_map_read_own_light(MapReader *reader, const MapEntity *entity)
{
    PawlLevelLight light = pawl_map_own_light(reader, entity);
    add_light(reader, &light);
}

static PawlVec3 tinted(MapReader *reader, const char *strength, const char *color_key)
{
    float share = (float)(pawl_map_leading_number(strength, 0) / FULL_LIGHT);
    return glms_vec3_scale(pawl_map_color(pawl_map_key(reader, reader->world, color_key)),
                           pawl_max(share, 0));
}

void pawl_map_read_daylight(MapReader *reader)
{
    const MapEntity *world = reader->world;
    PawlLevel *level = reader->level;
    level->least_light =
        tinted(reader, pawl_map_either_key(reader, world, "_minlight", "light"), "_minlight_color");
    level->sky_light =
        tinted(reader, pawl_map_key(reader, world, "_sunlight2"), "_sunlight2_color");
    double sun = number_of(reader, world, "_sunlight", 0);
    const char *mangle = pawl_map_either_key(reader, world, "_sunlight_mangle", "_sun_mangle");
    if (sun != 0) {
        add_sun(reader, sun, pawl_map_color(pawl_map_key(reader, world, "_sunlight_color")),
                mangle ? mangle_direction(mangle) : glms_vec3_zero(), world->line);
    }
}
