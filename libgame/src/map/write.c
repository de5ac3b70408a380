/* A level as a .map. Entities are written under their kinds' own names, and what a map has no words
 * for as own_keys.h says, so that reading it gives the level back. Everything keeps its order. */
#include "document.h"
#include "level/ground.h"
#include "map.h"
#include "map_writer.h"

#include <pawl/core/text.h>
#include <pawl/game/editor.h>

#include <jansson.h>
#include <math.h>

enum { ROW = 16, FIRST_DIFFICULTY_FLAG = 256 };

static void enter(MapWriter *writer, const char *list, size_t index)
{
    pawl_format(writer->records.place, sizeof writer->records.place, "$.%s[%zu]", list, index);
}

static void open_entity(MapWriter *writer, const char *classname)
{
    pawl_buffer_print(writer->text, "{\n");
    pawl_map_spell_text(writer, "classname", classname);
}

static void close_entity(MapWriter *writer)
{
    pawl_buffer_print(writer->text, "}\n");
}

static void write_origin(MapWriter *writer, PawlVec3 at)
{
    double origin[3];
    to_map_axes((double[]){pawl_map_decimal(at.x), pawl_map_decimal(at.y), pawl_map_decimal(at.z)},
                USUAL_UNITS_PER_METRE, origin);
    pawl_map_spell_number_key(writer, "origin", origin, 3);
}

static void write_fields(MapWriter *writer, const PawlProperty *fields, const void *record,
                         const void *defaults, bool (*wanted)(const PawlProperty *field))
{
    json_t *object = json_object();
    pawl_write_record(&writer->records, object, fields, record, defaults);
    for (const PawlProperty *field = fields; field->name; field++) {
        if (!wanted || wanted(field)) {
            pawl_map_spell_value(writer, field->name, json_object_get(object, field->name));
        }
    }
    json_decref(object);
}

/* A map may not name a file by "../", and need not: files are also sought in the folders above. */
static const char *without_climb(const char *file)
{
    while (file && pawl_starts_with(file, "../")) {
        file += 3;
    }
    return file;
}

static void write_members(MapWriter *writer, const PawlValue *object, const char *const *taken)
{
    for (uint32_t i = 0; i < object->count; i++) {
        const PawlValue *item = &object->items[i];
        if (item->dormant || item->type == PAWL_VALUE_NULL) {
            continue;
        }
        for (const char *const *key = taken; *key; key++) {
            if (strcmp(*key, item->key) == 0) {
                pawl_writer_refuse(&writer->records, item->key, "a .map has a key of that name");
            }
        }
        PawlValue member = *item;
        member.string =
            strcmp(item->key, "model") == 0 ? without_climb(item->string) : item->string;
        json_t *value = pawl_value_over(&writer->records, NULL, &member);
        pawl_writer_expect_memory(&writer->records, value != NULL);
        pawl_map_spell_value(writer, item->key, value);
        json_decref(value);
    }
}

/* Whether a face can bear the name, and the reader gives it back as it is. */
static bool is_texture_name(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at <= ' ' || *at == '"' || *at == '\\' || (*at >= 'A' && *at <= 'Z')) {
            return false;
        }
    }
    return name[0] && strlen(name) <= MAX_TEXTURE_NAME && !pawl_starts_with(name, "//") &&
           !pawl_starts_with(name, OWN_MATERIAL_CLASS) &&
           !pawl_map_texture_meaning(name).drops_brush;
}

static void name_textures(MapWriter *writer, PawlArena *arena)
{
    const PawlLevel *level = writer->records.level;
    writer->textures = pawl_arena_alloc(arena, level->material_count, sizeof *writer->textures);
    for (size_t i = 0; writer->textures && i < level->material_count; i++) {
        char numbered[48];
        pawl_format(numbered, sizeof numbered, OWN_MATERIAL_CLASS "_%zu", i);
        const char *name = level->materials[i].name;
        writer->textures[i] =
            is_texture_name(name) ? name : pawl_arena_copy_string(arena, numbered);
    }
}

/* Takes `traits`. */
static void write_traits(MapWriter *writer, json_t *traits)
{
    pawl_map_spell_value(writer, BRUSH_TRAITS_KEY, traits);
    json_decref(traits);
}

/* Writes brushes from `first` for as long as they have these traits, where NULL stands for those
 * that their textures give. Returns the next. */
static size_t write_run(MapWriter *writer, size_t first, const json_t *traits)
{
    const PawlLevel *level = writer->records.level;
    size_t next = first;
    for (; next < level->brush_count; next++) {
        const PawlBrush *brush = &level->brushes[next];
        enter(writer, "brushes", next);
        json_t *own = pawl_map_textures_say_all(writer, brush, true)
                          ? NULL
                          : pawl_map_all_traits(writer, brush);
        bool belongs = own == traits || json_equal(own, traits);
        json_decref(own);
        if (!belongs) {
            break;
        }
        pawl_map_write_brush(writer, brush);
    }
    return next;
}

static void write_world(MapWriter *writer)
{
    static const char *const taken[] = {"classname", "mapversion", "message", "gravity",
                                        "light",     "fog",        NULL};
    const PawlLevel *level = writer->records.level;
    open_entity(writer, "worldspawn");
    pawl_map_spell_text(writer, "mapversion", "220");
    pawl_map_spell_text(writer, "message", level->name);
    pawl_map_spell_text(writer, "music", level->music);
    pawl_map_spell_text(writer, "next", level->next);
    if (level->gravity != 0) {
        double gravity = USUAL_UNITS_PER_METRE * pawl_map_decimal(level->gravity);
        pawl_map_spell_number_key(writer, "gravity", &gravity, 1);
    }
    write_fields(writer, pawl_format_level, level, &pawl_default_level, is_own_world_key);
    write_members(writer, &level->extras, taken);
    size_t next = write_run(writer, 0, NULL);
    close_entity(writer);
    while (next < level->brush_count && writer->records.fault.cause == PAWL_CAUSE_NONE) {
        const PawlBrush *brush = &level->brushes[next];
        json_t *traits = pawl_map_textures_say_all(writer, brush, true)
                             ? NULL
                             : pawl_map_all_traits(writer, brush);
        open_entity(writer, "func_group");
        write_traits(writer, json_incref(traits));
        next = write_run(writer, next, traits);
        close_entity(writer);
        json_decref(traits);
    }
}

static void write_entity_brushes(MapWriter *writer, const PawlEntityDef *entity)
{
    json_t *traits = json_array();
    bool are_said = true;
    bool are_alike = true;
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        json_t *own = pawl_map_all_traits(writer, &entity->brushes[i]);
        are_said &= pawl_map_textures_say_all(writer, &entity->brushes[i], false);
        are_alike &= i == 0 || json_equal(own, json_array_get(traits, 0));
        pawl_writer_expect_memory(&writer->records, json_array_append_new(traits, own) == 0);
    }
    write_traits(writer,
                 are_said ? NULL : json_incref(are_alike ? json_array_get(traits, 0) : traits));
    json_decref(traits);
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        pawl_map_write_brush(writer, &entity->brushes[i]);
    }
    if (!glms_vec3_eqv(entity->pivot, entity->at)) {
        pawl_map_write_pivot(writer, entity->pivot);
    }
}

/* The shortest `angle` that gives this yaw back. */
static double angle_of(float yaw)
{
    const double degree = 3.14159265358979323846 / 180;
    double scale = 1;
    for (int places = 0; places < 10; places++) {
        double degrees = round(yaw / degree * scale) / scale;
        if ((float)(degrees * degree) == yaw) {
            return degrees + 90;
        }
        scale *= 10;
    }
    return yaw / degree + 90;
}

static double flags_of(uint32_t left_out)
{
    static const PawlDifficulty order[] = {PAWL_DIFFICULTY_EASY, PAWL_DIFFICULTY_NORMAL,
                                           PAWL_DIFFICULTY_HARD, PAWL_DIFFICULTY_VERSUS};
    uint32_t flags = 0;
    for (size_t i = 0; i < PAWL_COUNT(order); i++) {
        flags |= (left_out >> order[i] & 1) * FIRST_DIFFICULTY_FLAG << i;
    }
    return flags;
}

static void write_entity(MapWriter *writer, const PawlEntityDef *entity)
{
    static const char *const taken[] = {"classname", "targetname", "origin",         "angle",
                                        "angles",    "spawnflags", BRUSH_TRAITS_KEY, NULL};
    open_entity(writer, entity->type);
    pawl_map_spell_text(writer, "targetname", entity->name);
    if (!entity->brush_count) {
        write_origin(writer, entity->at);
    }
    if (!entity->brush_count || entity->yaw != 0) {
        pawl_map_spell_number_key(writer, "angle", (double[]){angle_of(entity->yaw)}, 1);
    }
    if (entity->left_out) {
        pawl_map_spell_number_key(writer, "spawnflags", (double[]){flags_of(entity->left_out)}, 1);
    }
    write_members(writer, &entity->properties, taken);
    if (entity->brush_count) {
        write_entity_brushes(writer, entity);
    }
    close_entity(writer);
}

static void write_light(MapWriter *writer, PawlLevelLight light)
{
    open_entity(writer, OWN_LIGHT_CLASS);
    pawl_map_spell_text(writer, "targetname", light.name);
    write_origin(writer, light.at);
    light.name = pawl_default_light.name;
    light.at = pawl_default_light.at;
    write_fields(writer, pawl_format_light, &light, &pawl_default_light, NULL);
    close_entity(writer);
}

/* Takes `object`, which is the terrain or mesh as JSON. */
static void write_ground(MapWriter *writer, const char *classname, PawlVec3 at, json_t *object)
{
    open_entity(writer, classname);
    write_origin(writer, at);
    json_object_del(object, "at");
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (!strcmp(key, "image") || !strcmp(key, "model")) {
            pawl_map_spell_text(writer, key, without_climb(json_string_value(value)));
        } else {
            pawl_map_spell_value(writer, key, value);
        }
    }
    close_entity(writer);
    pawl_writer_expect_memory(&writer->records, object != NULL);
    json_decref(object);
}

static void mark_projected(const PawlBrush *brushes, size_t count, bool *projected)
{
    for (size_t i = 0; i < count; i++) {
        for (uint32_t side = 0; brushes[i].faces && side < PAWL_BOX_SIDES + brushes[i].plane_count;
             side++) {
            projected[brushes[i].faces[side].material] |= has_projection(&brushes[i].faces[side]);
        }
    }
}

/* Whether the reader makes this of the texture's name by itself. It finds frames among the files.
 */
static bool is_said_by_name(const PawlLevelMaterial *material, const char *texture)
{
    PawlLevelMaterial said = pawl_default_material;
    said.base_color[0] = said.base_color[1] = said.base_color[2] = 1;
    said.type = pawl_map_texture_meaning(texture).look;
    said.albedo = material->albedo;
    said.glowing = material->glowing;
    bool same = texture == material->name && (!material->albedo || pawl_map_is_texture(material));
    for (const PawlProperty *field = pawl_format_material; same && field->name; field++) {
        same = !field->member.size || pawl_members_equal(field, material, &said);
    }
    return same;
}

static void write_frames(MapWriter *writer, const char *key, PawlLevelFrames frames)
{
    json_t *images = frames.count ? json_array() : NULL;
    for (uint32_t i = 0; i < frames.count; i++) {
        pawl_writer_expect_memory(
            &writer->records,
            json_array_append_new(images, json_string(without_climb(frames.images[i]))) == 0);
    }
    pawl_map_spell_value(writer, key, images);
    json_decref(images);
}

/* They stand in rows under the level. */
static void write_materials(MapWriter *writer, bool *projected)
{
    const PawlLevel *level = writer->records.level;
    mark_projected(level->brushes, level->brush_count, projected);
    for (size_t i = 0; i < level->entity_count; i++) {
        mark_projected(level->entities[i].brushes, level->entities[i].brush_count, projected);
    }
    PawlVec3 corner = pawl_level_bounds(level).min;
    for (size_t i = 0, written = 0; i < level->material_count; i++) {
        PawlLevelMaterial material = level->materials[i];
        if (projected[i] && is_said_by_name(&material, writer->textures[i])) {
            continue;
        }
        material.albedo = without_climb(material.albedo);
        material.normal = without_climb(material.normal);
        material.orm = without_climb(material.orm);
        /* Its faces are written with a texel to a unit, which must not change the image's size. */
        float span = USUAL_UNITS_PER_METRE / fabsf(material.repeats_per_metre);
        if (!projected[i] && material.texel_width == 0 && material.texel_height == 0 &&
            span <= MOST_TEXELS) {
            material.texel_width = material.texel_height = span;
        }
        pawl_format(writer->records.place, sizeof writer->records.place, "$.materials.%s",
                    material.name);
        open_entity(writer, OWN_MATERIAL_CLASS);
        size_t row = written / ROW;
        size_t column = written++ % ROW;
        write_origin(writer, pawl_vec3(floorf(corner.x) + (float)column, floorf(corner.y) - 2,
                                       floorf(corner.z) + (float)row));
        pawl_map_spell_text(writer, "texture", writer->textures[i]);
        pawl_map_spell_text(writer, "name",
                            writer->textures[i] == material.name ? NULL : material.name);
        write_fields(writer, pawl_format_material, &material, &pawl_default_material, NULL);
        write_frames(writer, "frames", material.frames);
        write_frames(writer, "switchedFrames", material.switched_frames);
        close_entity(writer);
    }
}

static void write_level(MapWriter *writer, const char *game, PawlArena *arena)
{
    const PawlLevel *level = writer->records.level;
    bool *projected = pawl_arena_alloc(arena, level->material_count, sizeof *projected);
    name_textures(writer, arena);
    if (arena->failed) {
        return;
    }
    pawl_buffer_print(writer->text, "// Game: %.*s\n// Format: Valve\n" PAWL_WRITTEN_MAP_MARK "\n",
                      (int)strcspn(game, "\r\n"), game);
    write_world(writer);
    for (size_t i = 0; i < level->entity_count; i++) {
        enter(writer, "entities", i);
        write_entity(writer, &level->entities[i]);
    }
    for (size_t i = 0; i < level->light_count; i++) {
        enter(writer, "lights", i);
        write_light(writer, level->lights[i]);
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        enter(writer, "terrains", i);
        write_ground(writer, OWN_TERRAIN_CLASS, level->terrains[i].at,
                     pawl_terrain_over(&writer->records, NULL, &level->terrains[i]));
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        enter(writer, "meshes", i);
        write_ground(writer, OWN_MESH_CLASS, level->meshes[i].at,
                     pawl_mesh_over(&writer->records, NULL, &level->meshes[i]));
    }
    write_materials(writer, projected);
}

/* Runs the real reader, which has limits of its own. */
static bool is_readable(const char *text, size_t size, const PawlAllocator *allocator,
                        PawlError *error)
{
    PawlIssues issues = {.allocator = allocator};
    pawl_level_destroy(pawl_map_read(text, size, NULL, NULL, NULL, &issues));
    PawlError fault;
    return pawl_issues_conclude(&issues, &fault) ||
           pawl_fail(error, fault.cause, NULL, "the map could not be read again: %s",
                     fault.message);
}

bool pawl_level_write_map(const PawlLevel *level, const char *game, PawlBuffer *map,
                          PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlArena arena = {.allocator = level->storage->arena.allocator};
    PawlBuffer text = {.allocator = arena.allocator};
    /* What follows relies on finite numbers, valid text and indices within their arrays. */
    bool written = pawl_level_write(level, &text, error);
    if (written) {
        MapWriter writer = {
            .records = {.level = level, .version = PAWL_LEVEL_VERSION, .place = "$"},
            .text = &text};
        text.size = 0;
        write_level(&writer, game, &arena);
        pawl_writer_expect_memory(&writer.records, !arena.failed && !text.failed);
        const PawlError *fault = &writer.records.fault;
        written = fault->cause == PAWL_CAUSE_NONE
                      ? is_readable(text.data, text.size, arena.allocator, error)
                      : pawl_fail(error, fault->cause, fault->path, "%s", fault->message);
    }
    if (written) {
        pawl_buffer_append(map, text.data, text.size);
        written = !map->failed || pawl_fail_memory(error);
    }
    pawl_buffer_free(&text);
    pawl_arena_free(&arena);
    return written;
}
