/* The keys of terrains and meshes, and their limits. */
#include "ground.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { DIGITS = 4 }; /* of a sample in "heights" */

#define RIGHT_ANGLE 1.5708f

const PawlProperty pawl_format_cover[] = {
    {"material", PAWL_PROPERTY_STRING, MEMBER(PawlCover, material), .required = true},
    {"surface", PAWL_PROPERTY_STRING, MEMBER(PawlCover, surface)},
    {"minSlope", PAWL_PROPERTY_NUMBER, .high = RIGHT_ANGLE, MEMBER(PawlCover, min_slope)},
    {"maxSlope", PAWL_PROPERTY_NUMBER, .high = RIGHT_ANGLE, MEMBER(PawlCover, max_slope)},
    {"minHeight", PAWL_PROPERTY_NUMBER, MEMBER(PawlCover, min_height)},
    {"maxHeight", PAWL_PROPERTY_NUMBER, MEMBER(PawlCover, max_height)},
    {"slopeBlend", PAWL_PROPERTY_NUMBER, .high = RIGHT_ANGLE, MEMBER(PawlCover, slope_blend)},
    {"heightBlend", PAWL_PROPERTY_NUMBER, .high = 1000, MEMBER(PawlCover, height_blend)},
    {0},
};

const PawlProperty pawl_format_terrain[] = {
    {"image", PAWL_PROPERTY_STRING, MEMBER(PawlTerrain, image)},
    {"at", PAWL_PROPERTY_VEC3, MEMBER(PawlTerrain, at), .member.always_written = true},
    {"size", PAWL_PROPERTY_SIZE, MEMBER(PawlTerrain, size), .required = true},
    {"material", PAWL_PROPERTY_STRING, MEMBER(PawlTerrain, material)},
    {"surface", PAWL_PROPERTY_STRING, MEMBER(PawlTerrain, surface)},
    {"layer", PAWL_PROPERTY_INTEGER, MEMBER(PawlTerrain, layer)},
    {"castsShadow", PAWL_PROPERTY_BOOL, MEMBER(PawlTerrain, casts_shadow)},
    {"covers", PAWL_PROPERTY_LIST, .items = pawl_format_cover},
    {"heights", PAWL_PROPERTY_LIST, VERSION_2},
    {0},
};

const PawlProperty pawl_format_mesh[] = {
    {"model", PAWL_PROPERTY_STRING, MEMBER(PawlLevelMesh, model)},
    {"at", PAWL_PROPERTY_VEC3, MEMBER(PawlLevelMesh, at), .member.always_written = true},
    {"yaw", PAWL_PROPERTY_NUMBER, MEMBER(PawlLevelMesh, yaw)},
    {"scale", PAWL_PROPERTY_NUMBER, .low = 0.0001f, .high = 10000, MEMBER(PawlLevelMesh, scale)},
    {"material", PAWL_PROPERTY_STRING, MEMBER(PawlLevelMesh, material)},
    {"surface", PAWL_PROPERTY_STRING, MEMBER(PawlLevelMesh, surface)},
    {"layer", PAWL_PROPERTY_INTEGER, MEMBER(PawlLevelMesh, layer)},
    {"unseen", PAWL_PROPERTY_BOOL, MEMBER(PawlLevelMesh, unseen)},
    {"vertices", PAWL_PROPERTY_POINTS},
    {"triangles", PAWL_PROPERTY_POINTS},
    {0},
};

const PawlCover pawl_default_cover = {.max_slope = RIGHT_ANGLE,
                                      .min_height = -2 * PAWL_MAX_COORDINATE,
                                      .max_height = 2 * PAWL_MAX_COORDINATE,
                                      .slope_blend = 0.15f,
                                      .height_blend = 2};
const PawlTerrain pawl_default_terrain = {.material = "default", .layer = 1, .casts_shadow = true};
const PawlLevelMesh pawl_default_mesh = {.scale = 1, .material = "default", .layer = 1};

static bool has_room(const PawlJson *object, size_t count, size_t limit, const char *what)
{
    if (count >= limit) {
        pawl_json_report(object, NULL, PAWL_ERROR, "there are too many %s; the limit is %zu", what,
                         limit);
    }
    return count < limit;
}

static void read_covers(PawlLevel *level, const PawlJson *object, PawlTerrain *terrain)
{
    PawlJson covers = pawl_json_array(object, "covers");
    for (size_t i = 0; i < pawl_json_count(&covers); i++) {
        PawlJson item = pawl_json_object_item(&covers, i);
        if (!has_room(&item, i, PAWL_MAX_COVERS, "covers")) {
            return;
        }
        PawlCover *cover = &terrain->covers[terrain->cover_count++];
        *cover = pawl_default_cover;
        pawl_level_read_record(level, pawl_format_cover, &item, cover);
        if (cover->min_slope > cover->max_slope || cover->min_height > cover->max_height) {
            pawl_json_report(&item, NULL, PAWL_WARNING,
                             "it covers nothing: its least %s is above its most",
                             cover->min_slope > cover->max_slope ? "slope" : "height");
        }
    }
}

static void read_row(const char *text, uint16_t *samples)
{
    for (size_t i = 0; text[i]; i++) {
        int digit = text[i] <= '9' ? text[i] - '0' : (text[i] | 0x20) - 'a' + 10;
        samples[i / DIGITS] = (uint16_t)(samples[i / DIGITS] << 4 | digit);
    }
}

static void read_heights(PawlLevel *level, const PawlJson *heights, PawlTerrain *terrain)
{
    size_t rows = pawl_json_count(heights);
    const char *first = json_string_value(json_array_get(heights->value, 0));
    size_t columns = first ? strlen(first) / DIGITS : 0;
    if (rows < 2 || columns < 2 || rows > PAWL_MAX_HEIGHTFIELD_SIDE ||
        columns > PAWL_MAX_HEIGHTFIELD_SIDE) {
        pawl_json_report(heights, NULL, PAWL_ERROR,
                         "it has %zu rows of %zu samples; each must be from 2 to %d", rows, columns,
                         PAWL_MAX_HEIGHTFIELD_SIDE);
        return;
    }
    for (size_t i = 0; i < rows; i++) {
        PawlJson row = pawl_json_item(heights, i);
        const char *text = json_string_value(row.value);
        if (!text || strlen(text) != DIGITS * columns ||
            text[strspn(text, "0123456789abcdefABCDEF")]) {
            pawl_json_report(&row, NULL, PAWL_ERROR,
                             "a row must have %zu samples, as the first does, of four hexadecimal "
                             "digits each",
                             columns);
            return;
        }
    }
    uint16_t *samples = pawl_arena_alloc(&level->storage->arena, rows * columns, sizeof *samples);
    for (size_t i = 0; samples && i < rows; i++) {
        read_row(json_string_value(json_array_get(heights->value, i)), samples + i * columns);
    }
    terrain->samples = samples;
    terrain->columns = samples ? (uint32_t)columns : 0;
    terrain->rows = samples ? (uint32_t)rows : 0;
}

PawlTerrain *pawl_level_read_terrain(PawlLevel *level, const PawlJson *object)
{
    if (!has_room(object, level->terrain_count, PAWL_MAX_TERRAINS, "terrains")) {
        return NULL;
    }
    PawlTerrain *terrain = pawl_level_push_terrain(level);
    if (!terrain) {
        level->storage->arena.failed = true;
        return NULL;
    }
    pawl_level_read_record(level, pawl_format_terrain, object, terrain);
    read_covers(level, object, terrain);
    PawlJson heights = pawl_json_array(object, "heights");
    if (heights.value) {
        read_heights(level, &heights, terrain);
    } else if (object->value && (!terrain->image || !terrain->image[0])) {
        pawl_json_report(object, "image", PAWL_ERROR, "a terrain needs an image, or heights");
    }
    return terrain;
}

static void read_triangles(PawlLevel *level, const PawlJson *object, PawlLevelMesh *mesh)
{
    PawlJson vertices = pawl_json_array(object, "vertices");
    PawlJson triangles = pawl_json_array(object, "triangles");
    size_t vertex_count = pawl_json_count(&vertices);
    size_t count = pawl_json_count(&triangles);
    if (vertex_count == 0 || count == 0) {
        pawl_json_report(object, NULL, PAWL_ERROR,
                         "a mesh needs a model, or both vertices and triangles");
        return;
    }
    PawlArena *arena = &level->storage->arena;
    PawlTriangles *read = pawl_arena_alloc(arena, 1, sizeof *read);
    PawlVec3 *positions = pawl_arena_alloc(arena, vertex_count, sizeof *positions);
    uint32_t *indices = pawl_arena_alloc(arena, count, 3 * sizeof *indices);
    if (!read || !positions || !indices) {
        return;
    }
    const size_t errors = object->issues->errors; /* one fault of thousands alike is enough */
    for (size_t i = 0; i < vertex_count && object->issues->errors == errors; i++) {
        PawlJson vertex = pawl_json_item(&vertices, i);
        pawl_json_require(&vertex, NULL);
        positions[i] = glms_vec3_adds(pawl_json_vec3(&vertex, NULL, glms_vec3_zero()), 0);
    }
    for (size_t i = 0; i < count && object->issues->errors == errors; i++) {
        PawlJson triangle = pawl_json_item(&triangles, i);
        if (json_array_size(triangle.value) != 3) {
            pawl_json_report(&triangle, NULL, PAWL_ERROR,
                             "a triangle is the numbers of three vertices, from 0");
            return;
        }
        for (size_t k = 0; k < 3; k++) {
            PawlJson corner = pawl_json_item(&triangle, k);
            pawl_json_require(&corner, NULL);
            indices[3 * i + k] =
                (uint32_t)pawl_json_int(&corner, NULL, 0, (int64_t)vertex_count - 1, 0);
        }
    }
    *read = (PawlTriangles){.positions = positions,
                            .indices = indices,
                            .vertex_count = (uint32_t)vertex_count,
                            .index_count = 3 * (uint32_t)count};
    mesh->triangles = read;
}

PawlLevelMesh *pawl_level_read_mesh(PawlLevel *level, const PawlJson *object)
{
    if (!has_room(object, level->mesh_count, PAWL_MAX_LEVEL_MESHES, "meshes")) {
        return NULL;
    }
    PawlLevelMesh *mesh = pawl_level_push_mesh(level);
    if (!mesh) {
        level->storage->arena.failed = true;
        return NULL;
    }
    pawl_level_read_record(level, pawl_format_mesh, object, mesh);
    if (mesh->model && mesh->model[0] && !pawl_json_has(object, "vertices") &&
        !pawl_json_has(object, "triangles")) {
        mesh->triangles = pawl_earlier_triangles(level, mesh);
    } else if (object->value) {
        read_triangles(level, object, mesh);
    }
    return mesh;
}

void pawl_level_read_ground(PawlLevel *level, const PawlJson *root)
{
    size_t errors = root->issues->errors;
    PawlJson terrains = pawl_json_array(root, "terrains");
    for (size_t i = 0; i < pawl_json_count(&terrains); i++) {
        PawlJson object = pawl_json_object_item(&terrains, i);
        PawlTerrain *terrain = pawl_level_read_terrain(level, &object);
        if (!terrain) {
            break;
        }
        terrain->source = (uint32_t)i + 1;
        terrain->line = pawl_json_line(&object);
    }
    PawlJson meshes = pawl_json_array(root, "meshes");
    for (size_t i = 0; i < pawl_json_count(&meshes); i++) {
        PawlJson object = pawl_json_object_item(&meshes, i);
        PawlLevelMesh *mesh = pawl_level_read_mesh(level, &object);
        if (!mesh) {
            break;
        }
        mesh->source = (uint32_t)i + 1;
        mesh->line = pawl_json_line(&object);
    }
    if (root->issues->errors == errors && !level->storage->arena.failed) {
        level->storage->arena.failed |= !pawl_level_add_ground_materials(level);
        pawl_level_check_ground(level, root->issues);
    }
}

void pawl_ground_report(PawlIssues *issues, const char *list, size_t index, uint32_t line,
                        const char *key, const char *format, ...)
{
    PawlError error = {.cause = PAWL_CAUSE_CONTENT, .line = line};
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    pawl_format(error.path, sizeof error.path, "$.%s[%zu].%s", list, index, key);
    pawl_issues_add_error(issues, &error);
}

bool pawl_level_ground_fits(const PawlLevel *level, PawlIssues *issues)
{
    uint64_t total = 0;
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlTerrain *terrain = &level->terrains[i];
        total += (uint64_t)terrain->columns * terrain->rows;
        if (total > (uint64_t)PAWL_MAX_TERRAIN_SAMPLES) {
            pawl_ground_report(issues, "terrains", i, terrain->line,
                               terrain->image ? "image" : "heights",
                               "with it the terrains have %llu samples; the limit is %d",
                               (unsigned long long)total, PAWL_MAX_TERRAIN_SAMPLES);
            return false;
        }
    }
    uint64_t vertices = total = 0;
    for (size_t i = 0; i < level->mesh_count; i++) {
        const PawlLevelMesh *mesh = &level->meshes[i];
        total += mesh->triangles ? mesh->triangles->index_count / 3 : 0;
        vertices += mesh->triangles ? mesh->triangles->vertex_count : 0;
        if (total > PAWL_MAX_LEVEL_TRIANGLES || vertices > 3 * (uint64_t)PAWL_MAX_LEVEL_TRIANGLES) {
            pawl_ground_report(issues, "meshes", i, mesh->line, mesh->model ? "model" : "triangles",
                               "with it the meshes have %llu triangles and %llu vertices; the "
                               "limits are %d and %d",
                               (unsigned long long)total, (unsigned long long)vertices,
                               PAWL_MAX_LEVEL_TRIANGLES, 3 * PAWL_MAX_LEVEL_TRIANGLES);
            return false;
        }
    }
    return true;
}

static bool is_within_reach(const PawlLevelMesh *mesh)
{
    const PawlTransform place = pawl_level_mesh_transform(mesh);
    bool within = true;
    for (uint32_t i = 0; i < mesh->triangles->vertex_count; i++) {
        PawlVec3 point = pawl_transform_point(place, mesh->triangles->positions[i]);
        for (int axis = 0; axis < 3; axis++) {
            within &= fabsf(point.raw[axis]) <= PAWL_MAX_COORDINATE;
        }
    }
    return within;
}

void pawl_level_check_ground(const PawlLevel *level, PawlIssues *issues)
{
    if (!pawl_level_ground_fits(level, issues)) {
        return;
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlHeightfield field = pawl_terrain_field(&level->terrains[i]);
        PawlError error;
        if (field.samples && !pawl_heightfield_check(&field, &error)) {
            pawl_ground_report(issues, "terrains", i, level->terrains[i].line, "size", "%s",
                               error.message);
        }
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        const PawlLevelMesh *mesh = &level->meshes[i];
        if (mesh->triangles && !is_within_reach(mesh)) {
            pawl_ground_report(issues, "meshes", i, mesh->line, "at",
                               "it reaches past the limit of %g m from the origin",
                               PAWL_MAX_COORDINATE);
        }
    }
}
