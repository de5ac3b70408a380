/* Writing a level. The original document is parsed again and only what differs is replaced, which
 * keeps its unknown keys, their order and the form of its numbers. */
#include "flutter3d.h"
#include "ground.h"
#include "wrapper.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>
#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

/* Notes where the writer is, for faults. Returns the length to cut it back to. */
static size_t enter(LevelWriter *writer, const char *key, size_t index)
{
    size_t length = strlen(writer->place);
    pawl_format(writer->place + length, sizeof writer->place - length, ".%s[%zu]", key, index);
    return length;
}

/* Takes `value`. An empty one is written only over a key that was there. */
static void put_unless_empty(LevelWriter *writer, json_t *object, const char *key, json_t *value)
{
    if (!value || json_array_size(value) + json_object_size(value) > 0 ||
        json_object_get(object, key)) {
        pawl_writer_put(writer, object, key, value);
    } else {
        json_decref(value);
    }
}

static const char *material_name(LevelWriter *writer, uint32_t index)
{
    if (index >= writer->level->material_count) {
        pawl_writer_refuse(writer, "material", "its index is past the level's materials");
        return NULL;
    }
    return writer->level->materials[index].name;
}

/* The normal as the file has it, if that is the same direction. */
static PawlVec3 normal_over(const json_t *old, PawlVec3 normal)
{
    PawlVec3 given;
    for (size_t axis = 0; axis < 3; axis++) {
        given.raw[axis] = (float)json_number_value(json_array_get(old, axis));
    }
    return glms_vec3_eqv(pawl_unit_normal(given), normal) ? given : normal;
}

static json_t *face_over(LevelWriter *writer, json_t *old, const PawlBrush *brush, uint32_t side)
{
    PawlBrushFace face = brush->faces ? brush->faces[side] : (PawlBrushFace){brush->material};
    FaceRecord record = {.material = material_name(writer, face.material),
                         .projection = face.projection};
    if (side >= PAWL_BOX_SIDES) {
        record.plane = brush->planes[side - PAWL_BOX_SIDES];
        if (!glms_vec3_eqv(pawl_unit_normal(record.plane.normal), record.plane.normal)) {
            pawl_writer_refuse(writer, "normal", "its length is not 1");
        }
        record.plane.normal = normal_over(json_object_get(old, "normal"), record.plane.normal);
    }
    json_t *object = pawl_object_over(old);
    pawl_write_record(writer, object, side < PAWL_BOX_SIDES ? FORMAT_SIDE : pawl_format_plane,
                      &record, &(FaceRecord){.material = material_name(writer, brush->material)});
    return object;
}

static void write_faces(LevelWriter *writer, json_t *object, const PawlBrush *brush)
{
    json_t *sides = pawl_object_over(json_object_get(object, "sides"));
    for (uint32_t side = 0; side < PAWL_BOX_SIDES; side++) {
        const char *name = pawl_box_side_names[side];
        put_unless_empty(writer, sides, name,
                         face_over(writer, json_object_get(sides, name), brush, side));
    }
    json_t *planes = json_array();
    for (uint32_t i = 0; i < brush->plane_count; i++) {
        size_t outside = enter(writer, "planes", i);
        json_t *old = json_array_get(json_object_get(object, "planes"), i);
        pawl_writer_expect_memory(
            writer,
            json_array_append_new(planes, face_over(writer, old, brush, PAWL_BOX_SIDES + i)) == 0);
        writer->place[outside] = '\0';
    }
    put_unless_empty(writer, object, "planes", planes);
    put_unless_empty(writer, object, "sides", sides);
}

/* Each of these takes the array that the items were read from. */
typedef json_t *ItemOver(LevelWriter *writer, json_t *olds, const void *items, size_t index);

static void write_list(LevelWriter *writer, json_t *object, const char *key, const void *items,
                       size_t count, ItemOver *item_over)
{
    json_t *olds = json_object_get(object, key);
    if (count == 0 && !json_is_array(olds)) {
        return;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        size_t outside = enter(writer, key, i);
        pawl_writer_expect_memory(
            writer, json_array_append_new(list, item_over(writer, olds, items, i)) == 0);
        writer->place[outside] = '\0';
    }
    pawl_writer_put(writer, object, key, list);
}

static json_t *brush_over(LevelWriter *writer, json_t *olds, const void *items, size_t index)
{
    const PawlBrush *brush = (const PawlBrush *)items + index;
    json_t *object = pawl_object_over(json_array_get(olds, (size_t)brush->source - 1));
    BrushRecord record = {*brush, material_name(writer, brush->material)};
    BrushRecord defaults = pawl_default_brush;
    defaults.brush.surface = record.material;
    pawl_write_record(writer, object, pawl_format_brush, &record, &defaults);
    if (writer->version >= 2) {
        write_faces(writer, object, brush);
    }
    return object;
}

static json_t *light_over(LevelWriter *writer, json_t *olds, const void *items, size_t index)
{
    const PawlLevelLight *light = (const PawlLevelLight *)items + index;
    json_t *object = pawl_object_over(json_array_get(olds, (size_t)light->source - 1));
    PawlLevelLight defaults = pawl_default_light;
    if (light->type != PAWL_LEVEL_LIGHT_POINT) {
        defaults.direction.x = NAN; /* equals nothing, so the direction is always written */
    }
    pawl_write_record(writer, object, pawl_format_light, light, &defaults);
    return object;
}

static void write_difficulties(LevelWriter *writer, json_t *object, uint32_t left_out)
{
    if (left_out >> PAWL_DIFFICULTY_COUNT) {
        pawl_writer_refuse(writer, "difficulties", "left_out has a bit that is no difficulty's");
    }
    if (!left_out && !json_object_get(object, "difficulties")) {
        return;
    }
    static const PawlDifficulty order[] = {PAWL_DIFFICULTY_EASY, PAWL_DIFFICULTY_NORMAL,
                                           PAWL_DIFFICULTY_HARD, PAWL_DIFFICULTY_VERSUS};
    json_t *names = json_array();
    for (size_t i = 0; i < PAWL_COUNT(order); i++) {
        if (!(left_out >> order[i] & 1)) {
            pawl_writer_expect_memory(
                writer,
                json_array_append_new(names, json_string(pawl_difficulty_names[order[i]])) == 0);
        }
    }
    pawl_writer_put(writer, object, "difficulties", names);
}

static json_t *entity_over(LevelWriter *writer, json_t *olds, const void *items, size_t index)
{
    const PawlEntityDef *entity = (const PawlEntityDef *)items + index;
    json_t *object = pawl_object_over(json_array_get(olds, (size_t)entity->source - 1));
    PawlEntityDef defaults = {0};
    if (entity->brush_count) {
        defaults.at = defaults.pivot = pawl_bounds_centre(pawl_entity_def_bounds(entity));
    }
    bool omits_at = entity->brush_count && glms_vec3_eqv(entity->at, defaults.at) &&
                    !json_object_get(object, "at");
    pawl_write_record(writer, object, pawl_format_entity, entity, &defaults);
    if (omits_at) {
        json_object_del(object, "at");
    }
    pawl_write_members(writer, object, &entity->properties, pawl_format_entity);
    if (writer->version >= 2) {
        write_difficulties(writer, object, entity->left_out);
        write_list(writer, object, "brushes", entity->brushes, entity->brush_count, brush_over);
    }
    return object;
}

static json_t *terrain_over(LevelWriter *writer, json_t *olds, const void *items, size_t index)
{
    const PawlTerrain *terrain = (const PawlTerrain *)items + index;
    return pawl_terrain_over(writer, json_array_get(olds, (size_t)terrain->source - 1), terrain);
}

static json_t *mesh_over(LevelWriter *writer, json_t *olds, const void *items, size_t index)
{
    const PawlLevelMesh *mesh = (const PawlLevelMesh *)items + index;
    return pawl_mesh_over(writer, json_array_get(olds, (size_t)mesh->source - 1), mesh);
}

static void write_frames(LevelWriter *writer, json_t *object, const char *key,
                         PawlLevelFrames frames)
{
    json_t *images = json_array();
    for (uint32_t i = 0; i < frames.count; i++) {
        const char *image = frames.images[i];
        pawl_writer_expect_memory(
            writer,
            json_array_append_new(images, image ? json_string_nocheck(image) : json_null()) == 0);
    }
    put_unless_empty(writer, object, key, images);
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
            pawl_writer_refuse(writer, "materials", "each needs a name of its own");
            break;
        }
        pawl_writer_put(writer, names, material->name, json_true());
        pawl_format(writer->place, sizeof writer->place, "$.materials.%s", material->name);
        json_t *object = pawl_object_over(json_object_get(olds, material->name));
        pawl_write_record(writer, object, pawl_format_material, material, &pawl_default_material);
        if (writer->version >= 2) {
            write_frames(writer, object, "frames", material->frames);
            write_frames(writer, object, "switchedFrames", material->switched_frames);
        }
        if (material->defined || json_object_size(object) > 0) {
            pawl_writer_put(writer, materials, material->name, json_incref(object));
        }
        json_decref(object);
    }
    if (json_is_object(olds) || json_object_size(materials) > 0) {
        pawl_writer_put(writer, root, "materials", json_incref(materials));
    }
    json_decref(names);
    json_decref(materials);
}

static bool update_document(const PawlLevel *level, bool embeds, json_t *root, PawlError *error)
{
    LevelWriter writer = {.level = level,
                          .version = pawl_level_needed_version(level),
                          .embeds = embeds,
                          .place = "$"};
    json_t *version = json_object_get(root, "version");
    if (!json_is_number(version) || (json_number_value(version) > 1) != (writer.version > 1)) {
        pawl_writer_put(&writer, root, "version", json_integer(writer.version));
    }
    pawl_write_record(&writer, root, pawl_format_level, level, &pawl_default_level);
    write_materials(&writer, root);
    pawl_format(writer.place, sizeof writer.place, "$");
    write_list(&writer, root, "brushes", level->brushes, level->brush_count, brush_over);
    if (writer.version >= 2) {
        write_list(&writer, root, "terrains", level->terrains, level->terrain_count, terrain_over);
        write_list(&writer, root, "meshes", level->meshes, level->mesh_count, mesh_over);
    }
    write_list(&writer, root, "lights", level->lights, level->light_count, light_over);
    write_list(&writer, root, "entities", level->entities, level->entity_count, entity_over);
    pawl_write_members(&writer, root, &level->extras, pawl_format_level);
    return writer.fault.cause == PAWL_CAUSE_NONE ||
           pawl_fail(error, writer.fault.cause, writer.fault.path, "%s", writer.fault.message);
}

/* Runs the real reader, so that nothing is written that it would refuse. */
static bool is_readable(const char *text, size_t size, const PawlAllocator *allocator,
                        PawlError *error)
{
    PawlIssues issues = {.allocator = allocator};
    pawl_level_destroy(pawl_level_read(text, size, MAX_EMBEDDED_SIZE, &issues));
    PawlError fault;
    if (pawl_issues_conclude(&issues, &fault)) {
        return true;
    }
    return fault.cause == PAWL_CAUSE_MEMORY
               ? pawl_fail_memory(error)
               : pawl_fail(error, fault.cause, fault.path, "the level could not be read again: %s",
                           fault.message);
}

/* A wrapped level that was translated is embedded as it was read. */
static bool translate_again(const PawlLevel *level, bool embeds, json_t *own, PawlError *error)
{
    if (!pawl_flutter3d_is_likely(own)) {
        return true;
    }
    if (!embeds) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "only part of a later flutter3d level is read, so it cannot be written "
                         "without loss");
    }
    PawlIssues known = {.allocator = level->storage->arena.allocator};
    bool done = pawl_flutter3d_translate(&(PawlJson){.value = own, .issues = &known});
    pawl_issues_free(&known);
    return done || pawl_fail_memory(error);
}

static bool write_json(const PawlLevel *level, bool embeds, PawlBuffer *json, PawlError *error)
{
    size_t limit = embeds ? MAX_EMBEDDED_SIZE : PAWL_MAX_FILE_SIZE;
    size_t start = json->size;
    json_t *root = level->storage->is_map
                       ? pawl_json_parse_value("{}", 2, error)
                       : pawl_json_parse_value(level->text, level->text_size, error);
    bool wrapped = root && level->storage->wrapper_key;
    json_t *own = wrapped ? pawl_wrapped_object(level, root) : root;
    bool written = root && (own || pawl_fail_memory(error)) &&
                   (!wrapped || translate_again(level, embeds, own, error)) &&
                   update_document(level, embeds, own, error) &&
                   pawl_json_write_up_to(own, limit, json, error) &&
                   is_readable(json->data + start, json->size - start, json->allocator, error);
    if (written && wrapped && !embeds) {
        json->size = start;
        written = (pawl_level_rewrap(level, root) || pawl_fail_memory(error)) &&
                  pawl_json_write_up_to(root, limit, json, error);
    }
    json_decref(root);
    if (!written && json->size > start) {
        json->size = start;
        json->data[start] = '\0';
    }
    return written;
}

bool pawl_level_write(const PawlLevel *level, PawlBuffer *json, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    return write_json(level, false, json, error);
}

static bool append_text(PawlBuffer *json, const char *text, size_t size, PawlError *error)
{
    pawl_buffer_append(json, text, size);
    return !json->failed || pawl_fail_memory(error);
}

bool pawl_level_embed(const PawlLevel *level, PawlBuffer *json, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlLevelStorage *storage = level->storage;
    if (pawl_level_whole_hash(level) != storage->parsed_hash) {
        return write_json(level, true, json, error);
    }
    bool is_whole = !storage->is_map && !storage->text_is_partial;
    const char *kept = is_whole ? level->text : storage->whole_json;
    if (kept) {
        return append_text(json, kept, is_whole ? level->text_size : strlen(kept), error);
    }
    size_t start = json->size;
    if (!write_json(level, true, json, error)) {
        return false;
    }
    char *copy = pawl_copy_string(NULL, json->data + start), *none = NULL;
    if (!atomic_compare_exchange_strong(&storage->whole_json, &none, copy)) {
        pawl_free(NULL, copy);
    }
    return true;
}

bool pawl_level_save(const PawlLevel *level, const char *path, PawlError *error)
{
    if (pawl_path_has_extension(path, ".map")) {
        return pawl_fail(
            error, PAWL_CAUSE_USAGE, NULL,
            "a level is saved as JSON, which a .map must not hold; see pawl_level_write_map");
    }
    PawlBuffer json = {.allocator = level->storage->arena.allocator};
    bool saved =
        pawl_level_write(level, &json, error) && pawl_file_write(path, json.data, json.size, error);
    pawl_buffer_free(&json);
    return saved;
}
