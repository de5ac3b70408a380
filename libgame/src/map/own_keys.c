/* Reading the keys of the level format from a map: those of worldspawn, of exact lights and
 * materials, and of brushes. Each set becomes a JSON object for the level's own reader. */
#include "own_keys.h"
#include "map.h"

#include "level/ground.h"
#include "reader.h"

#include <jansson.h>
#include <math.h>
#include <strings.h>

/* A new object of the entity's keys that `wanted` accepts among `fields`. */
static json_t *gather(MapReader *reader, const MapEntity *entity, const PawlProperty *fields,
                      bool (*wanted)(const PawlProperty *field))
{
    LevelWriter writer = {.level = reader->level};
    json_t *object = json_object();
    for (const PawlProperty *field = fields; field->name; field++) {
        const char *text =
            !wanted || wanted(field) ? pawl_map_key(reader, entity, field->name) : NULL;
        if (text) {
            PawlValue value = pawl_map_typed_value(reader, text, field);
            pawl_writer_put(&writer, object, field->name, pawl_value_over(&writer, NULL, &value));
        }
    }
    reader->arena->failed |= writer.fault.cause != PAWL_CAUSE_NONE;
    return object;
}

/* Faults in it are placed on the entity's line. */
static PawlJson place_of(MapReader *reader, const MapEntity *entity, json_t *object)
{
    return (PawlJson){.value = object, .index = entity->line, .issues = reader->issues};
}

PawlLevelLight pawl_map_own_light(MapReader *reader, const MapEntity *entity)
{
    PawlJson keys = place_of(reader, entity, gather(reader, entity, pawl_format_light, NULL));
    PawlLevelLight light = pawl_default_light;
    light.name = pawl_arena_copy_string(reader->arena, pawl_map_key(reader, entity, "targetname"));
    pawl_level_read_record(reader->level, pawl_format_light, &keys, &light);
    json_decref(keys.value);
    light.at = pawl_map_origin(reader, entity);
    light.line = entity->line;
    pawl_map_note_unused_keys(reader, entity);
    return light;
}

/* The material of the map's texture of that name, in any case, or else a new one. */
static PawlLevelMaterial *material_of(MapReader *reader, const char *texture)
{
    for (size_t i = 0; i < reader->map.textures.count; i++) {
        if (reader->texture_materials[i] &&
            strcasecmp(reader->map.textures.items[i], texture) == 0) {
            return &reader->level->materials[reader->texture_materials[i] - 1];
        }
    }
    return pawl_level_push_material(reader->level, "");
}

/* A brush's surface is its texture's name unless it gave one, and follows a material's renaming. */
static void rename_surfaces(const MapReader *reader, const PawlBrush *brushes, size_t count,
                            const char *const *old_names)
{
    for (size_t i = 0; i < count; i++) {
        PawlBrush *brush = (PawlBrush *)&brushes[i];
        if (brush->surface == old_names[brush->material]) {
            brush->surface = reader->level->materials[brush->material].name;
        }
    }
}

static void check_file(MapReader *reader, const MapEntity *entity, const char *what,
                       const char *name)
{
    if (name && !pawl_map_name_is_confined(name)) {
        pawl_map_report(
            reader->issues, PAWL_ERROR, entity->line,
            "the %s \"%s\" is out of reach: a map names files only in and below its own folders",
            what, name);
    }
}

void pawl_map_read_terrain(MapReader *reader, const MapEntity *entity)
{
    PawlJson keys = place_of(reader, entity, gather(reader, entity, pawl_format_terrain, NULL));
    PawlTerrain *terrain = pawl_level_read_terrain(reader->level, &keys);
    json_decref(keys.value);
    if (terrain) {
        terrain->at = pawl_map_origin(reader, entity);
        terrain->line = entity->line;
        check_file(reader, entity, "image", terrain->image);
    }
    pawl_map_note_unused_keys(reader, entity);
}

void pawl_map_read_mesh(MapReader *reader, const MapEntity *entity)
{
    PawlJson keys = place_of(reader, entity, gather(reader, entity, pawl_format_mesh, NULL));
    PawlLevelMesh *mesh = pawl_level_read_mesh(reader->level, &keys);
    json_decref(keys.value);
    if (mesh) {
        double angle = pawl_map_leading_number(pawl_map_key(reader, entity, "angle"), 0);
        mesh->yaw += (float)(fmod(angle, 360) * (3.14159265358979323846 / 180));
        mesh->at = pawl_map_origin(reader, entity);
        mesh->line = entity->line;
        check_file(reader, entity, "model", mesh->model);
    }
    pawl_map_note_unused_keys(reader, entity);
}

static void check_images(MapReader *reader, const MapEntity *entity,
                         const PawlLevelMaterial *material)
{
    const char *const maps[] = {material->albedo, material->normal, material->orm};
    const PawlLevelFrames sets[] = {
        {maps, PAWL_COUNT(maps)}, material->frames, material->switched_frames};
    for (size_t set = 0; set < PAWL_COUNT(sets); set++) {
        for (uint32_t i = 0; i < sets[set].count; i++) {
            check_file(reader, entity, "image", sets[set].images[i]);
        }
    }
}

static void read_material(MapReader *reader, const MapEntity *entity)
{
    const char *texture = pawl_map_key(reader, entity, "texture");
    const char *name = pawl_map_key(reader, entity, "name");
    if (!texture) {
        pawl_map_report(reader->issues, PAWL_WARNING, entity->line,
                        "the " OWN_MATERIAL_CLASS " is left out: it names no texture");
        return;
    }
    PawlLevelMaterial *material = material_of(reader, texture);
    const char *kept = pawl_arena_copy_string(reader->arena, name ? name : texture);
    if (!material || !kept) {
        reader->arena->failed = true;
        return;
    }
    *material = pawl_default_material;
    material->name = kept;
    PawlJson keys = place_of(reader, entity, gather(reader, entity, pawl_format_material, NULL));
    pawl_level_read_material(reader->level, &keys, material);
    json_decref(keys.value);
    check_images(reader, entity, material);
    pawl_map_key(reader, entity, "origin");
    pawl_map_note_unused_keys(reader, entity);
}

void pawl_map_read_own_keys(MapReader *reader)
{
    PawlLevel *level = reader->level;
    PawlJson keys = place_of(reader, reader->world,
                             gather(reader, reader->world, pawl_format_level, is_own_world_key));
    pawl_level_read_record(level, pawl_format_level, &keys, level);
    json_decref(keys.value);
    const char **old_names =
        pawl_arena_alloc(reader->arena, level->material_count, sizeof *old_names);
    for (size_t i = 0; old_names && i < level->material_count; i++) {
        old_names[i] = level->materials[i].name;
    }
    size_t materials = 0;
    for (size_t i = 0; i < reader->map.entities.count && !reader->arena->failed; i++) {
        const MapEntity *entity = &reader->map.entities.items[i];
        const char *classname = pawl_map_key(reader, entity, "classname");
        if (reader->omitted[i] || !classname || strcmp(classname, OWN_MATERIAL_CLASS) != 0) {
            continue;
        }
        if (++materials > MAX_MAP_TEXTURES) {
            pawl_map_report(reader->issues, PAWL_ERROR, entity->line,
                            "there are too many materials; the limit is %d", MAX_MAP_TEXTURES);
            return;
        }
        read_material(reader, entity);
    }
    if (materials == 0 || reader->arena->failed) {
        return;
    }
    rename_surfaces(reader, level->brushes, level->brush_count, old_names);
    for (size_t i = 0; i < level->entity_count; i++) {
        rename_surfaces(reader, level->entities[i].brushes, level->entities[i].brush_count,
                        old_names);
    }
}

json_t *pawl_map_brush_traits(MapReader *reader, const MapEntity *entity)
{
    const char *text = pawl_map_key(reader, entity, BRUSH_TRAITS_KEY);
    PawlError fault;
    json_t *traits = text ? pawl_json_parse_value(text, strlen(text), &fault) : NULL;
    if (text && !traits && fault.cause == PAWL_CAUSE_MEMORY) {
        reader->arena->failed = true;
    } else if (text && !traits) {
        pawl_map_report(reader->issues, PAWL_ERROR, entity->line,
                        BRUSH_TRAITS_KEY " is not JSON: %s", fault.message);
    }
    return traits;
}

/* Whether the brush's one plane is the slope of that ramp. An editor may have reshaped it. */
static bool is_wedge(const PawlBrush *brush, PawlRamp ramp)
{
    PawlBrushSolid wedge;
    return brush->plane_count == 1 &&
           pawl_brush_solid(&(PawlBrush){.size = brush->size, .ramp = ramp}, &wedge) &&
           glms_vec3_distance(wedge.planes[0].normal, brush->planes[0].normal) < 1e-4f &&
           fabsf(brush->planes[0].distance) < 1e-4f;
}

void pawl_map_apply_brush_traits(MapReader *reader, const MapEntity *entity, json_t *traits,
                                 uint32_t index, PawlBrush *brush)
{
    if (!traits) {
        return;
    }
    PawlJson all =
        place_of(reader, entity, json_is_array(traits) ? json_array_get(traits, index) : traits);
    PawlJson keys = pawl_json_object(&all, NULL);
    BrushRecord record = {*brush};
    record.brush.solid = record.brush.casts_shadow = true;
    record.brush.unseen = record.brush.passes_shots = false;
    pawl_level_read_record(reader->level, pawl_format_brush_traits, &keys, &record);
    PawlRamp ramp = record.brush.ramp;
    *brush = record.brush;
    brush->ramp = PAWL_RAMP_NONE;
    if (ramp && is_wedge(brush, ramp) && brush->faces[PAWL_BOX_SIDES].material == brush->material) {
        brush->ramp = ramp;
        brush->plane_count = 0;
    }
}
