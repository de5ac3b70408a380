/* From a .map to a level: the world's settings, then its brushes, lights, entities and images. */
#include "level/ground.h"
#include "map.h"
#include "own_keys.h"
#include "reader.h"
#include "registry/check.h"
#include "registry/registry.h"

#include <pawl/core/path.h>
#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

enum { MOST_UNITS_PER_METRE = 4096, STRONGEST_GRAVITY = 1000 };

typedef enum WorldPart { NOT_WORLD, WORLD_SOLID, WORLD_DRAWN } WorldPart;

static WorldPart world_part(const char *classname)
{
    static const char *const solid[] = {"worldspawn", "func_group", "func_detail",
                                        "func_detail_wall", "func_detail_fence"};
    for (size_t i = 0; i < PAWL_COUNT(solid); i++) {
        if (strcmp(classname, solid[i]) == 0) {
            return WORLD_SOLID;
        }
    }
    return !strcmp(classname, "func_illusionary") || !strcmp(classname, "func_detail_illusionary")
               ? WORLD_DRAWN
               : NOT_WORLD;
}

/* NULL for an entity that has none, or is not exported. */
static const char *class_of(MapReader *reader, size_t index)
{
    return reader->omitted[index]
               ? NULL
               : pawl_map_key(reader, &reader->map.entities.items[index], "classname");
}

static bool find_world(MapReader *reader)
{
    for (size_t i = 0; i < reader->map.entities.count; i++) {
        const MapEntity *entity = &reader->map.entities.items[i];
        const char *classname = pawl_map_key(reader, entity, "classname");
        if (!classname) {
            pawl_map_report(reader->issues, PAWL_WARNING, entity->line,
                            "the entity is left out: it has no classname");
        } else if (!reader->world && strcmp(classname, "worldspawn") == 0) {
            reader->world = entity;
        }
    }
    if (!reader->world) {
        pawl_map_report(reader->issues, PAWL_ERROR, reader->map.entities.items[0].line,
                        "the map has no entity whose classname is worldspawn");
    }
    return reader->world != NULL;
}

static bool read_scale(MapReader *reader)
{
    const char *text =
        pawl_map_either_key(reader, reader->world, "_units_per_metre", "_units_per_meter");
    double units = text ? pawl_map_leading_number(text, 0) : USUAL_UNITS_PER_METRE;
    if (units < 1 || units > MOST_UNITS_PER_METRE) {
        pawl_map_report(reader->issues, PAWL_ERROR, reader->world->line,
                        "_units_per_metre must be from 1 to %d, but is \"%s\"",
                        MOST_UNITS_PER_METRE, text);
        return false;
    }
    reader->unit = 1 / units;
    return true;
}

static void read_fog(MapReader *reader)
{
    double fog[4];
    int count = pawl_map_numbers(pawl_map_either_key(reader, reader->world, "fog", "_fog"), fog, 4);
    if (count && fog[0] > 0) {
        PawlVec3 color = pawl_vec3((float)fog[1], (float)fog[2], (float)fog[3]);
        reader->level->fog_squared = true;
        /* Engines count the density for each 64 units. */
        reader->level->fog_density = (float)(fog[0] / (64 * reader->unit));
        reader->level->fog_color =
            count == 4 ? glms_vec3_clamp(color, 0, 1) : pawl_vec3(0.3f, 0.3f, 0.3f);
    }
}

static void read_extras(MapReader *reader, const PawlProperty *properties, uint32_t *capacity)
{
    for (; properties && properties->name; properties++) {
        const char *text = pawl_map_key(reader, reader->world, properties->name);
        if (text) {
            pawl_map_put(reader, &reader->level->extras, capacity, properties->name,
                         pawl_map_typed_value(reader, text, properties));
        }
    }
}

static const char *world_text(MapReader *reader, const char *key)
{
    return pawl_arena_copy_string(reader->arena, pawl_map_key(reader, reader->world, key));
}

static void read_title(MapReader *reader)
{
    const char *message = pawl_map_key(reader, reader->world, "message");
    const char *file = pawl_is_utf8(reader->name) ? reader->name : NULL;
    char *title = pawl_arena_copy_string(reader->arena, message ? message : file);
    for (char *at = title; at && (at = strchr(at, '\n'));) {
        *at = ' ';
    }
    reader->level->name = title && title[0] ? title : reader->level->name;
}

static void read_settings(MapReader *reader)
{
    PawlLevel *level = reader->level;
    uint32_t capacity = 0;
    read_title(reader);
    level->next = world_text(reader, "next");
    level->music = world_text(reader, "music");
    double gravity = pawl_map_leading_number(pawl_map_key(reader, reader->world, "gravity"), 0);
    level->gravity = pawl_clamp((float)(gravity * reader->unit), 0, STRONGEST_GRAVITY);
    level->extras = (PawlValue){.type = PAWL_VALUE_OBJECT};
    read_extras(reader, pawl_atmosphere_properties, &capacity);
    read_extras(reader, reader->kinds ? reader->kinds->desc.level_properties : NULL, &capacity);
    read_fog(reader);
    pawl_map_read_daylight(reader);
}

static void read_world(MapReader *reader)
{
    reader->targets = json_object();
    for (size_t i = 0; i < reader->map.entities.count; i++) {
        const MapEntity *entity = &reader->map.entities.items[i];
        const char *classname = class_of(reader, i);
        const char *name = classname ? pawl_map_key(reader, entity, "targetname") : NULL;
        if (name && !json_object_get(reader->targets, name)) {
            reader->arena->failed |=
                json_object_set_new(reader->targets, name, json_integer((json_int_t)i)) != 0;
        }
        WorldPart part = classname ? world_part(classname) : NOT_WORLD;
        /* Scenery is the same at every difficulty. */
        if (part == WORLD_SOLID || (part == WORLD_DRAWN && !(pawl_map_left_out(reader, entity) &
                                                             1U << PAWL_DIFFICULTY_NORMAL))) {
            pawl_map_read_world_brushes(reader, entity, part == WORLD_SOLID);
        }
    }
}

static void read_ground(MapReader *reader, const char *path, GroundLoader *load_ground)
{
    size_t errors = reader->issues->errors;
    for (size_t i = 0; i < reader->map.entities.count && reader->issues->errors == errors; i++) {
        const char *classname = class_of(reader, i);
        if (classname && strcmp(classname, OWN_TERRAIN_CLASS) == 0) {
            pawl_map_read_terrain(reader, &reader->map.entities.items[i]);
        } else if (classname && strcmp(classname, OWN_MESH_CLASS) == 0) {
            pawl_map_read_mesh(reader, &reader->map.entities.items[i]);
        }
    }
    if (!load_ground || reader->arena->failed) {
        return;
    }
    if (reader->issues->errors == errors) {
        load_ground(reader->level, path, reader->issues);
    }
    reader->has_whole_ground = reader->issues->errors == errors;
}

static void read_entities(MapReader *reader)
{
    for (size_t i = 0; i < reader->map.entities.count; i++) {
        const MapEntity *entity = &reader->map.entities.items[i];
        const char *classname = class_of(reader, i);
        if (!classname || world_part(classname) != NOT_WORLD ||
            !strcmp(classname, OWN_MATERIAL_CLASS) || !strcmp(classname, OWN_TERRAIN_CLASS) ||
            !strcmp(classname, OWN_MESH_CLASS)) {
            continue;
        }
        if (strcmp(classname, OWN_LIGHT_CLASS) == 0) {
            pawl_map_read_own_light(reader, entity);
            continue;
        }
        if (pawl_map_class_shines(reader, classname)) {
            pawl_map_read_light(reader, entity);
        }
        pawl_map_draft_entity(reader, entity, classname);
    }
    pawl_map_draft_liquids(reader);
    pawl_map_finish_entities(reader);
}

static bool is_confined(MapReader *reader, const char *key, const char *name, uint32_t line)
{
    bool confined = !name || pawl_map_name_is_confined(name);
    if (!confined) {
        pawl_map_report(
            reader->issues, PAWL_WARNING, line,
            "%s \"%s\" is left out: a map names files only in and below its own folders", key,
            name);
    }
    return confined;
}

static void confine_properties(MapReader *reader, PawlValue *value, uint32_t line)
{
    for (uint32_t i = 0; i < value->count; i++) {
        PawlValue *item = &value->items[i];
        confine_properties(reader, item, line);
        if (item->key && (!strcmp(item->key, "model") || !strcmp(item->key, "next")) &&
            !is_confined(reader, item->key, item->string, line)) {
            *item = (PawlValue){.key = item->key};
        }
    }
}

static void confine_file_names(MapReader *reader)
{
    PawlLevel *level = reader->level;
    uint32_t line = reader->world->line;
    level->next = is_confined(reader, "next", level->next, line) ? level->next : NULL;
    level->music = is_confined(reader, "music", level->music, line) ? level->music : NULL;
    for (size_t i = 0; i < level->entity_count; i++) {
        confine_properties(reader, &level->entities[i].properties, level->entities[i].line);
    }
}

static void offer_classes(const PawlKinds *kinds, PawlNearMiss *miss)
{
    for (size_t i = 0; i < kinds->kinds.count; i++) {
        pawl_near_miss_offer(miss, kinds->kinds.items[i].name);
    }
    for (size_t i = 0; i < kinds->aliases.count; i++) {
        pawl_near_miss_offer(miss, kinds->aliases.items[i].classname);
    }
}

/* Lists as many names as a message holds. */
static void warn_of(MapReader *reader, const NameList *list, const char *what)
{
    enum { ROOM = 150 };
    char names[2 * ROOM] = "";
    size_t listed = 0, count = json_object_size(list->counts);
    PawlNearMiss miss = {0};
    const char *name;
    json_t *times;
    json_object_foreach(list->counts, name, times)
    {
        size_t used = strlen(names);
        if (used && used + strlen(name) > ROOM) {
            break;
        }
        pawl_format(names + used, sizeof names - used, "%s%.*s (%d)", used ? ", " : "", ROOM, name,
                    (int)json_integer_value(times));
        listed++;
        if (list == &reader->unknown_classes && !miss.best) {
            miss = (PawlNearMiss){.typed = name};
            offer_classes(reader->kinds, &miss);
        }
    }
    if (listed < count) {
        pawl_format_append(names, sizeof names, " and %zu more", count - listed);
    }
    if (count) {
        pawl_map_report(reader->issues, PAWL_WARNING, list->line, "%s: %s%s", what, names,
                        miss.hint);
    }
}

static void translate(MapReader *reader, const char *path, GroundLoader *load_ground)
{
    reader->omitted =
        pawl_arena_alloc(&reader->map.arena, reader->map.entities.count, sizeof(bool));
    reader->texture_materials =
        pawl_arena_alloc(&reader->map.arena, reader->map.textures.count + 1, sizeof(uint32_t));
    reader->arena->failed |= reader->map.arena.failed;
    if (reader->arena->failed || !find_world(reader) || !read_scale(reader)) {
        return;
    }
    pawl_map_find_omitted(reader);
    read_settings(reader);
    read_world(reader);
    read_ground(reader, path, load_ground);
    read_entities(reader);
    if (reader->arena->failed) {
        return;
    }
    pawl_map_find_images(reader, path);
    pawl_map_read_own_keys(reader);
    reader->arena->failed |= !pawl_level_add_ground_materials(reader->level);
    confine_file_names(reader);
    warn_of(reader, &reader->unknown_classes, "unknown classes are left out");
    warn_of(reader, &reader->approximate_classes,
            "the game lacks these, and leaves them out or has stand-ins");
    warn_of(reader, &reader->unused_keys, "these keys have no effect");
}

static void free_reader(MapReader *reader)
{
    json_t *tables[] = {reader->targets,
                        reader->first_named,
                        reader->first_alike,
                        reader->unknown_classes.counts,
                        reader->approximate_classes.counts,
                        reader->unused_keys.counts};
    for (size_t i = 0; i < PAWL_COUNT(tables); i++) {
        json_decref(tables[i]);
    }
    for (int liquid = 0; liquid < MAP_LIQUID_COUNT; liquid++) {
        pawl_array_free(reader->allocator, &reader->liquids[liquid]);
    }
    pawl_array_free(reader->allocator, &reader->drafts);
    pawl_array_free(reader->allocator, &reader->surface_lights);
    pawl_map_free(&reader->map);
}

PawlLevel *pawl_map_read(const char *text, size_t size, const char *path, const PawlKinds *kinds,
                         GroundLoader *load_ground, PawlIssues *issues)
{
    size_t errors = issues->errors;
    const char *file = path ? pawl_path_name(path) : "", *dot = strrchr(file, '.');
    PawlPath name = pawl_path("%.*s", (int)(dot ? (size_t)(dot - file) : strlen(file)), file);
    MapReader reader = {
        .allocator = issues->allocator, .kinds = kinds, .issues = issues, .name = name.text};
    bool parsed = pawl_map_parse(&reader.map, text, size, issues);
    PawlLevel *level = reader.level =
        parsed ? pawl_level_create(text, size, issues->allocator) : NULL;
    if (level) {
        level->version = 2;
        level->lenient = level->storage->is_map = true;
        level->map_entity_count = reader.map.entities.count;
        level->map_brush_count = reader.map.brushes.count;
        reader.arena = &level->storage->arena;
        translate(&reader, path, load_ground);
    }
    free_reader(&reader);
    if (parsed && (!level || level->storage->arena.failed)) {
        pawl_issues_add_out_of_memory(issues);
    } else if (level && issues->errors == errors) {
        level->storage->parsed_hash = pawl_level_whole_hash(level);
        return level;
    }
    pawl_level_destroy(level);
    return NULL;
}
