#include "ground.h"
#include "wrapper.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

typedef struct LevelReader {
    PawlLevel *level;
    PawlArena *arena;
    json_t *material_indices; /* by name */
    size_t brush_count;       /* so far, with those of entities */
} LevelReader;

enum { MOST_KEYS = 32, MOST_FRAMES = 256 };

static uint32_t read_layer(const PawlJson *place, uint32_t fallback)
{
    double given = pawl_json_double(place, NULL, fallback);
    double layer = round(given);
    if (layer < 0 || layer > UINT32_MAX) {
        pawl_json_report(place, NULL, PAWL_ERROR, "a layer is a bit value from 0 to %u",
                         UINT32_MAX);
        return fallback;
    }
    if (layer != given) {
        pawl_json_report(place, NULL, PAWL_WARNING,
                         "a layer is a bit value, so this is read as %.0f", layer);
    }
    return (uint32_t)layer;
}

static float read_number(const PawlProperty *field, const PawlJson *place, float fallback)
{
    float number = pawl_json_float(place, NULL, fallback);
    if (field->low < field->high && (number < field->low || number > field->high)) {
        pawl_json_report(place, NULL, PAWL_ERROR, "%s must be from %g to %g, but is %g",
                         field->name, field->low, field->high, number);
    }
    return number;
}

/* Overwrites the member unless the value is wrong. A string then points into the document. */
static void read_field(const PawlProperty *field, const PawlJson *place, void *record)
{
    void *at = (char *)record + field->member.offset;
    if (field->choices) {
        int first = field->member.first_choice;
        *(int *)at = first + pawl_json_choice(place, NULL, field->choices, *(int *)at - first);
    } else if (member_is_text(field)) {
        *(const char **)at = pawl_json_string(place, NULL, *(const char **)at);
    } else if (field->type == PAWL_PROPERTY_BOOL) {
        *(bool *)at = pawl_json_bool(place, NULL, *(bool *)at);
    } else if (field->type == PAWL_PROPERTY_INTEGER) {
        *(uint32_t *)at = field->high > 0
                              ? (uint32_t)pawl_json_int(place, NULL, 0, (int64_t)field->high, 0)
                              : read_layer(place, *(uint32_t *)at);
    } else if (field->type == PAWL_PROPERTY_NUMBER) {
        *(float *)at = read_number(field, place, *(float *)at);
    } else if (member_floats(field) == 3) {
        *(PawlVec3 *)at = pawl_json_vec3(place, NULL, *(PawlVec3 *)at);
    } else {
        pawl_json_floats(place, NULL, at, 3, 4);
    }
}

static void check_player_size(const PawlJson *root, PawlVec3 size)
{
    if (!glms_vec3_eqv(size, glms_vec3_zero()) &&
        (glms_vec3_min(size) < 0.01f || glms_vec3_max(size) > 100)) {
        pawl_json_report(root, "playerSize", PAWL_ERROR, "every side must be from 0.01 to 100");
    }
}

static void read_member(LevelReader *reader, const PawlProperty *field, const PawlJson *place,
                        void *record)
{
    read_field(field, place, record);
    if (member_is_text(field)) {
        const char **string = (const char **)((char *)record + field->member.offset);
        const char *kept = pawl_arena_copy_string(reader->arena, *string);
        *string = kept ? kept : *string; /* out of memory: the level will be dropped */
    }
}

static void read_record(LevelReader *reader, const PawlProperty *fields, const PawlJson *object,
                        void *record)
{
    /* What else the level and its entities may have depends on the game. */
    bool is_open = fields == pawl_format_level || fields == pawl_format_entity;
    const char *keys[MOST_KEYS] = {0};
    size_t key_count = 0;
    size_t unread = pawl_json_count(object);
    for (const PawlProperty *field = fields; field->name; field++) {
        bool is_known = version_has(reader->level->version, field);
        if (is_known || !is_open) {
            keys[key_count++] = field->name;
        }
        if (!unread && !field->required) {
            continue;
        }
        PawlJson place = pawl_json_member(object, field->name);
        if (field->required && field->member.size) {
            pawl_json_require(&place, NULL);
        }
        unread -= place.value != NULL;
        if (place.value && is_known && field->member.size) {
            read_member(reader, field, &place, record);
        } else if (place.value && !is_known && !is_open) {
            pawl_json_report(&place, NULL, PAWL_WARNING, NEEDS_VERSION_2, field->name);
        }
    }
    if (fields == pawl_format_level) {
        pawl_json_warn_of_typos(object, keys);
        check_player_size(object, reader->level->player.size);
    } else if (!is_open && unread) {
        pawl_json_warn_of_unknown_keys(object, keys);
    }
}

/* The array under a key of version 2. Absent in version 1, and if it is past its limit. */
static PawlJson newer_array(const LevelReader *reader, const PawlJson *object, const char *key,
                            size_t limit)
{
    if (reader->level->version < 2) {
        return (PawlJson){0};
    }
    return pawl_json_array_up_to(object, key, limit);
}

static PawlLevelFrames read_frames(LevelReader *reader, const PawlJson *object, const char *key)
{
    PawlJson array = newer_array(reader, object, key, MOST_FRAMES);
    uint32_t count = (uint32_t)pawl_json_count(&array);
    const char **images = count ? pawl_arena_alloc(reader->arena, count, sizeof *images) : NULL;
    for (uint32_t i = 0; images && i < count; i++) {
        PawlJson item = pawl_json_item(&array, i);
        pawl_json_require(&item, NULL);
        images[i] = pawl_arena_copy_string(reader->arena, pawl_json_string(&item, NULL, ""));
    }
    return (PawlLevelFrames){images, images ? count : 0};
}

static bool check_reach(const PawlJson *object, PawlVec3 at, PawlVec3 size)
{
    for (int axis = 0; axis < 3; axis++) {
        float reach = fabsf(at.raw[axis]) + fabsf(size.raw[axis]) / 2;
        if (reach > PAWL_MAX_COORDINATE) {
            pawl_json_report(object, fabsf(at.raw[axis]) > PAWL_MAX_COORDINATE ? "at" : "size",
                             PAWL_ERROR, "reaches %g m along %c; the limit is %g m from the origin",
                             reach, 'x' + axis, PAWL_MAX_COORDINATE);
            return false;
        }
    }
    return true;
}

static uint32_t material_index(LevelReader *reader, const char *name)
{
    json_t *known = json_object_get(reader->material_indices, name);
    if (known) {
        return (uint32_t)json_integer_value(known);
    }
    uint32_t index = (uint32_t)reader->level->material_count;
    if (!name || !pawl_level_push_material(reader->level, name) ||
        json_object_set_new(reader->material_indices, name, json_integer(index)) != 0) {
        reader->arena->failed = true;
    }
    return index;
}

void pawl_level_read_record(PawlLevel *level, const PawlProperty *fields, const PawlJson *object,
                            void *record)
{
    read_record(&(LevelReader){level, &level->storage->arena}, fields, object, record);
}

void pawl_level_read_material(PawlLevel *level, const PawlJson *object, PawlLevelMaterial *material)
{
    LevelReader reader = {level, &level->storage->arena};
    material->defined = true;
    read_record(&reader, pawl_format_material, object, material);
    material->frames = read_frames(&reader, object, "frames");
    material->switched_frames = read_frames(&reader, object, "switchedFrames");
}

static void read_materials(LevelReader *reader, const PawlJson *root)
{
    PawlJson materials = pawl_json_object(root, "materials");
    for (PawlJson member = {0}; pawl_json_next_member(&materials, &member);) {
        PawlJson object = pawl_json_object(&member, NULL);
        if (object.value) {
            uint32_t index =
                material_index(reader, pawl_arena_copy_string(reader->arena, member.key));
            if (reader->arena->failed) {
                return;
            }
            pawl_level_read_material(reader->level, &object, &reader->level->materials[index]);
        }
    }
}

/* Reads a plane or a side over `face`. */
static PawlPlane read_face(LevelReader *reader, const PawlProperty *fields, const PawlJson *object,
                           PawlBrushFace *face)
{
    FaceRecord record = {.plane.normal.y = 1};
    read_record(reader, fields, object, &record);
    face->projection = record.projection;
    if (record.material) {
        face->material = material_index(reader, record.material);
    }
    record.plane.normal = pawl_unit_normal(record.plane.normal);
    if (!(glms_vec3_norm2(record.plane.normal) > 0.5f)) {
        pawl_json_report(object, "normal", PAWL_ERROR, "the normal has no direction");
    }
    return record.plane;
}

static void read_faces(LevelReader *reader, const PawlJson *object, PawlBrush *brush)
{
    PawlJson cuts = newer_array(reader, object, "planes", PAWL_MAX_CONVEX_PLANES);
    PawlJson sides = pawl_json_object(object, "sides");
    uint32_t count = (uint32_t)pawl_json_count(&cuts);
    if (!count && !sides.value) {
        return;
    }
    PawlPlane *planes = pawl_arena_alloc(reader->arena, count, sizeof *planes);
    PawlBrushFace *faces = pawl_arena_alloc(reader->arena, PAWL_BOX_SIDES + count, sizeof *faces);
    if (!planes || !faces) {
        return;
    }
    pawl_json_warn_of_unknown_keys(&sides, pawl_box_side_names);
    for (uint32_t side = 0; side < PAWL_BOX_SIDES + count; side++) {
        faces[side].material = brush->material;
        if (side < PAWL_BOX_SIDES) {
            PawlJson face = pawl_json_object(&sides, pawl_box_side_names[side]);
            read_face(reader, FORMAT_SIDE, &face, &faces[side]);
        } else {
            PawlJson face = pawl_json_object_item(&cuts, side - PAWL_BOX_SIDES);
            planes[side - PAWL_BOX_SIDES] =
                read_face(reader, pawl_format_plane, &face, &faces[side]);
        }
    }
    brush->plane_count = count;
    brush->planes = planes;
    brush->faces = faces;
}

static void read_brush(LevelReader *reader, const PawlJson *object, void *item)
{
    BrushRecord record = pawl_default_brush;
    read_record(reader, pawl_format_brush, object, &record);
    record.brush.material = material_index(reader, record.material);
    record.brush.surface = record.brush.surface ? record.brush.surface : record.material;
    record.brush.source = (uint32_t)object->index + 1;
    record.brush.line = pawl_json_line(object);
    if (reader->level->version >= 2) {
        read_faces(reader, object, &record.brush);
    }
    PawlBounds turned = record.brush.yaw != 0 ? pawl_brush_bounds(&record.brush) : (PawlBounds){0};
    if (check_reach(object, record.brush.at, record.brush.size)) {
        check_reach(object, pawl_bounds_centre(turned), glms_vec3_sub(turned.max, turned.min));
    }
    if (++reader->brush_count == PAWL_MAX_BRUSHES + 1) {
        pawl_json_report(object, NULL, PAWL_ERROR,
                         "with those of entities there are too many brushes; the limit is %d",
                         PAWL_MAX_BRUSHES);
    }
    *(PawlBrush *)item = record.brush;
}

static void read_light(LevelReader *reader, const PawlJson *object, void *item)
{
    PawlLevelLight *light = item;
    *light = pawl_default_light;
    read_record(reader, pawl_format_light, object, light);
    light->source = (uint32_t)object->index + 1;
    light->line = pawl_json_line(object);
    check_reach(object, light->at, pawl_vec3(0, 0, 0));
}

static uint32_t read_left_out(const LevelReader *reader, const PawlJson *object)
{
    PawlJson array = newer_array(reader, object, "difficulties", PAWL_DIFFICULTY_COUNT);
    uint32_t left_out = array.value ? (1u << PAWL_DIFFICULTY_COUNT) - 1 : 0;
    for (size_t i = 0; i < pawl_json_count(&array); i++) {
        PawlJson item = pawl_json_item(&array, i);
        pawl_json_require(&item, NULL);
        left_out &= ~(1u << pawl_json_choice(&item, NULL, pawl_difficulty_names, 0));
    }
    return left_out;
}

static void read_entity_brushes(LevelReader *reader, const PawlJson *object, PawlEntityDef *entity)
{
    PawlJson array = newer_array(reader, object, "brushes", PAWL_MAX_BRUSHES);
    uint32_t count = (uint32_t)pawl_json_count(&array);
    PawlBrush *brushes = count ? pawl_arena_alloc(reader->arena, count, sizeof *brushes) : NULL;
    if (!brushes) {
        return;
    }
    for (uint32_t i = 0; i < count && !reader->arena->failed; i++) {
        PawlJson brush = pawl_json_object_item(&array, i);
        read_brush(reader, &brush, &brushes[i]);
    }
    entity->brushes = brushes;
    entity->brush_count = count;
    entity->at = entity->pivot = pawl_bounds_centre(pawl_entity_def_bounds(entity));
}

static void read_entity(LevelReader *reader, const PawlJson *object, void *item)
{
    PawlEntityDef *entity = item;
    read_entity_brushes(reader, object, entity);
    read_record(reader, pawl_format_entity, object, entity);
    entity->left_out = read_left_out(reader, object);
    if (entity->type && !entity->type[0]) {
        pawl_json_report(object, "type", PAWL_ERROR, "type is empty");
    }
    entity->properties = pawl_value_from_json(
        reader->arena, object->value, (FormatKeys){pawl_format_entity, reader->level->version});
    entity->line = pawl_json_line(object);
    entity->source = (uint32_t)object->index + 1;
    check_reach(object, entity->at, pawl_vec3(0, 0, 0));
    if (glms_vec3_max(glms_vec3_abs(entity->pivot)) > PAWL_MAX_COORDINATE &&
        pawl_json_has(object, "pivot")) {
        pawl_json_report(object, "pivot", PAWL_ERROR, "the limit is %g m from the origin",
                         PAWL_MAX_COORDINATE);
    }
}

typedef struct ListFormat {
    const char *key;
    size_t limit, item_size;
    void (*read)(LevelReader *reader, const PawlJson *object, void *item);
} ListFormat;

static void *read_list(LevelReader *reader, const PawlJson *root, ListFormat list, size_t *count,
                       size_t *capacity)
{
    PawlJson array = pawl_json_array(root, list.key);
    size_t length = pawl_json_count(&array);
    if (length > list.limit) {
        pawl_json_report(&array, NULL, PAWL_ERROR, "there are %zu %s; the limit is %zu", length,
                         list.key, list.limit);
        return NULL;
    }
    char *items = pawl_alloc(reader->arena->allocator, length, list.item_size);
    reader->arena->failed |= !items;
    for (size_t i = 0; items && i < length && !reader->arena->failed; i++) {
        PawlJson object = pawl_json_object_item(&array, i);
        list.read(reader, &object, items + i * list.item_size);
    }
    *count = *capacity = items ? length : 0;
    return items;
}

static void read_level(PawlLevel *level, const PawlJson *root)
{
    if (!pawl_json_check_version(root, "version", "level", PAWL_LEVEL_VERSION)) {
        return;
    }
    level->version = json_number_value(json_object_get(root->value, "version")) > 1 ? 2 : 1;
    PawlLevelStorage *storage = level->storage;
    LevelReader reader = {level, &storage->arena, json_object()};
    read_record(&reader, pawl_format_level, root, level);
    level->extras = pawl_value_from_json(reader.arena, root->value,
                                         (FormatKeys){pawl_format_level, level->version});
    read_materials(&reader, root);
    level->brushes = read_list(
        &reader, root, (ListFormat){"brushes", PAWL_MAX_BRUSHES, sizeof(PawlBrush), read_brush},
        &level->brush_count, &storage->brush_capacity);
    level->lights = read_list(
        &reader, root, (ListFormat){"lights", PAWL_MAX_LIGHTS, sizeof(PawlLevelLight), read_light},
        &level->light_count, &storage->light_capacity);
    level->entities =
        read_list(&reader, root,
                  (ListFormat){"entities", PAWL_MAX_ENTITIES, sizeof(PawlEntityDef), read_entity},
                  &level->entity_count, &storage->entity_capacity);
    json_decref(reader.material_indices);
    if (level->version >= 2 && !reader.arena->failed) {
        pawl_level_read_ground(level, root);
    }
}

PawlLevel *pawl_level_create(const char *text, size_t size, const PawlAllocator *allocator)
{
    struct {
        PawlLevel level;
        PawlLevelStorage storage;
        char text[];
    } *block = pawl_alloc(allocator, 1, sizeof *block + size + 1);
    if (!block) {
        return NULL;
    }
    block->storage.arena.allocator = allocator;
    block->level = pawl_default_level;
    block->level.storage = &block->storage;
    block->level.text = memcpy(block->text, text, size);
    block->level.text_size = size;
    return &block->level;
}

PawlLevel *pawl_level_read(const char *json, size_t size, size_t limit, PawlIssues *issues)
{
    return pawl_level_read_for(NULL, json, size, limit, issues);
}

PawlLevel *pawl_level_read_for(const PawlKindsDesc *game, const char *json, size_t size,
                               size_t limit, PawlIssues *issues)
{
    size_t errors = issues->errors;
    PawlJson root;
    if (!pawl_json_parse_up_to(&root, json, size, limit, issues)) {
        return NULL;
    }
    PawlLevel *level = pawl_level_create(json, size, issues->allocator);
    PawlJson inner = root;
    if (level && (!game || !game->wrapper.key || pawl_level_unwrap(level, game, &root, &inner))) {
        read_level(level, &inner);
    }
    pawl_json_free(&root);
    if (!level || level->storage->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    } else if (issues->errors == errors) {
        level->storage->parsed_hash = pawl_level_whole_hash(level);
        return level;
    }
    pawl_level_destroy(level);
    return NULL;
}
