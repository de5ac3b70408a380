/* Paints a terrain's grey image from a recipe of hills and shapes, which docs/terrain.md describes.
 */
#include <pawl/cli.h>
#include <pawl/core.h>
#include <pawl/core/heightfield.h>

#include <math.h>

typedef struct Ground {
    PawlHeightfield field;
    float *heights;
} Ground;

static size_t sample_count(const Ground *ground)
{
    return (size_t)ground->field.columns * ground->field.rows;
}

static PawlVec2 place_of(const Ground *ground, size_t sample)
{
    PawlVec3 pitch = pawl_heightfield_pitch(&ground->field);
    size_t row = sample / ground->field.columns;
    return pawl_vec2(ground->field.bounds.min.x + pitch.x * (float)(sample % ground->field.columns),
                     ground->field.bounds.min.z + pitch.z * (float)row);
}

/* Gradient noise, from about -1 to 1. */
static float noise(PawlVec2 at, uint64_t seed)
{
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t cell[2] = {(int32_t)floorf(at.x) + corner % 2,
                                 (int32_t)floorf(at.y) + corner / 2};
        PawlVec2 offset = pawl_vec2(at.x - (float)cell[0], at.y - (float)cell[1]);
        uint64_t hash = pawl_hash(cell, sizeof cell, seed);
        PawlVec2 gradient =
            pawl_vec2((float)(hash & 255) / 64 - 2, (float)(hash >> 8 & 255) / 64 - 2);
        sum += glms_vec2_dot(gradient, offset) * pawl_smoothstep(0, 1, 1 - fabsf(offset.x)) *
               pawl_smoothstep(0, 1, 1 - fabsf(offset.y));
    }
    return sum;
}

static float read_length(const PawlJson *object, const char *key, float least, float fallback)
{
    float length = pawl_json_float(object, key, fallback);
    if (length < least) {
        pawl_json_report(object, key, PAWL_ERROR, "it must be at least %g", least);
    }
    return pawl_max(length, least);
}

static void add_hills(Ground *ground, const PawlJson *hills)
{
    pawl_json_warn_of_unknown_keys(hills, PAWL_NAMES("width", "height", "ridged", "seed"));
    float width = read_length(hills, "width", PAWL_MIN_HEIGHTFIELD_CELL, 50);
    float height = pawl_json_float(hills, "height", 1);
    bool ridged = pawl_json_bool(hills, "ridged", false);
    uint64_t seed = (uint64_t)pawl_json_int(hills, "seed", 0, INT32_MAX, (int64_t)hills->index);
    for (size_t i = 0; i < sample_count(ground); i++) {
        float wave = noise(glms_vec2_divs(place_of(ground, i), width), seed);
        ground->heights[i] += height * (ridged ? 1 - 2 * fabsf(wave) : wave);
    }
}

/* The point of a path that is nearest, seen from above. */
static PawlVec3 nearest_on(const PawlVec3 *points, size_t count, PawlVec2 place, float *distance)
{
    PawlVec3 nearest = points[0];
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        PawlVec3 from = points[i];
        PawlVec3 way = glms_vec3_sub(points[i + (i + 1 < count)], from);
        float share = ((place.x - from.x) * way.x + (place.y - from.z) * way.z) /
                      pawl_max(way.x * way.x + way.z * way.z, 1e-9f);
        PawlVec3 point = pawl_vec3_along(from, way, pawl_clamp(share, 0, 1));
        float apart = glms_vec2_distance2(place, pawl_vec2(point.x, point.z));
        nearest = apart < least ? point : nearest;
        least = pawl_min(apart, least);
    }
    *distance = sqrtf(least);
    return nearest;
}

static void add_shape(Ground *ground, const PawlJson *shape, PawlArena *arena)
{
    enum { SET, RAISE, LOWER, ADD };
    pawl_json_warn_of_unknown_keys(shape, PAWL_NAMES("points", "width", "blend", "mode"));
    int mode = pawl_json_choice(shape, "mode", PAWL_NAMES("set", "raise", "lower", "add"), SET);
    float radius = read_length(shape, "width", 0, 0) / 2;
    float blend = read_length(shape, "blend", 0.01f, 8);
    PawlJson list = pawl_json_array(shape, "points");
    size_t count = pawl_json_count(&list);
    PawlVec3 *points = pawl_arena_alloc(arena, count, sizeof *points);
    if (count == 0) {
        pawl_json_report(shape, "points", PAWL_ERROR, "a shape needs at least one point");
    }
    for (size_t i = 0; points && i < count; i++) {
        PawlJson point = pawl_json_item(&list, i);
        points[i] = pawl_json_vec3(&point, NULL, glms_vec3_zero());
    }
    for (size_t i = 0; points && count > 0 && i < sample_count(ground); i++) {
        float distance = 0;
        float y = nearest_on(points, count, place_of(ground, i), &distance).y;
        float rise = mode == ADD ? y : y - ground->heights[i];
        rise = mode == RAISE ? pawl_max(rise, 0) : mode == LOWER ? pawl_min(rise, 0) : rise;
        ground->heights[i] += rise * pawl_smoothstep(0, 1, 1 - (distance - radius) / blend);
    }
}

static void quantize(const Ground *ground, const PawlJson *root, uint16_t *samples)
{
    const PawlBounds bounds = ground->field.bounds;
    size_t clipped = 0;
    for (size_t i = 0; i < sample_count(ground); i++) {
        float share = (ground->heights[i] - bounds.min.y) / (bounds.max.y - bounds.min.y);
        clipped += !(share >= 0 && share <= 1);
        samples[i] = (uint16_t)lroundf(pawl_clamp(share, 0, 1) * UINT16_MAX);
    }
    if (clipped > 0) {
        pawl_json_report(root, "size", PAWL_WARNING,
                         "%zu samples are above or below it, and are cut off", clipped);
    }
}

static void paint(const PawlJson *root, PawlHeightfield *field, PawlArena *arena)
{
    pawl_json_warn_of_unknown_keys(
        root, PAWL_NAMES("version", "at", "size", "columns", "rows", "height", "hills", "shapes"));
    pawl_json_require(root, "size");
    PawlVec3 at = pawl_json_vec3(root, "at", glms_vec3_zero());
    PawlVec3 size = pawl_json_vec3(root, "size", glms_vec3_one());
    field->bounds = pawl_bounds_around(at, glms_vec3_scale(size, 0.5f));
    field->columns = (uint32_t)pawl_json_int(root, "columns", 2, PAWL_MAX_HEIGHTFIELD_SIDE, 257);
    field->rows =
        (uint32_t)pawl_json_int(root, "rows", 2, PAWL_MAX_HEIGHTFIELD_SIDE, field->columns);
    size_t count = (size_t)field->columns * field->rows;
    uint16_t *samples = pawl_arena_alloc(arena, count, sizeof *samples);
    field->samples = samples;
    Ground ground = {*field, pawl_arena_alloc(arena, count, sizeof(float))};
    PawlError error;
    if (!samples || !ground.heights || root->issues->errors) {
        return;
    }
    if (!pawl_heightfield_check(field, &error)) {
        pawl_json_report(root, "size", PAWL_ERROR, "%s", error.message);
        return;
    }
    float height = pawl_json_float(root, "height", at.y);
    for (size_t i = 0; i < count; i++) {
        ground.heights[i] = height;
    }
    PawlJson hills = pawl_json_array(root, "hills");
    for (size_t i = 0; i < pawl_json_count(&hills); i++) {
        PawlJson item = pawl_json_object_item(&hills, i);
        add_hills(&ground, &item);
    }
    PawlJson shapes = pawl_json_array(root, "shapes");
    for (size_t i = 0; i < pawl_json_count(&shapes); i++) {
        PawlJson item = pawl_json_object_item(&shapes, i);
        add_shape(&ground, &item, arena);
    }
    quantize(&ground, root, samples);
}

static int paint_file(const char *recipe, const char *image)
{
    PawlIssues issues = {0};
    PawlArena arena = {0};
    PawlHeightfield field = {0};
    PawlJson root;
    if (pawl_json_load(&root, recipe, &issues) &&
        pawl_json_check_version(&root, "version", "terrain recipe", 1)) {
        paint(&root, &field, &arena);
    }
    pawl_json_free(&root);
    if (arena.failed) {
        pawl_issues_add_out_of_memory(&issues);
    }
    pawl_report_issues(stderr, recipe, &issues);
    int status = pawl_issues_status(&issues);
    PawlBuffer png = {0};
    PawlError error;
    if (issues.errors == 0 && !(pawl_heightfield_encode(&field, &png, &error) &&
                                pawl_file_write(image, png.data, png.size, &error))) {
        status = pawl_report_error(image, &error);
    }
    pawl_buffer_free(&png);
    pawl_arena_free(&arena);
    pawl_issues_free(&issues);
    return status;
}

int main(int argc, char **argv)
{
    const PawlUsage usage = {
        .program = "paint-terrain", .operands = "RECIPE.json IMAGE.png", .least = 2, .most = 2};
    PawlArguments arguments;
    if (pawl_arguments_parse(&arguments, &usage, argc, argv)) {
        arguments.status = paint_file(arguments.operands[0], arguments.operands[1]);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
