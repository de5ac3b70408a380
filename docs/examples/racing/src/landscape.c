/* Paints the image of a track's first terrain: hills that meet the road's shoulders. */
#include "track.h"

#include <pawl/cli.h>
#include <pawl/core/heightfield.h>

#include <math.h>
#include <string.h>

enum { SIDE = 161 };

/* From about -1 to 1. */
static float hills(float x, float z)
{
    float sum = 0;
    for (int wave = 0; wave < 9; wave++) {
        float turn = 2.4f * (float)wave, rate = 0.016f * pawl_exp(0.3f * (float)wave);
        sum +=
            pawl_sin((x * pawl_cos(turn) + z * pawl_sin(turn)) * rate + 5 * turn) * 0.006f / rate;
    }
    return sum;
}

/* The road's heights, blended by nearness, so that no cliff lies between two parts of it. */
static float valley_floor(const Track *track, PawlVec3 place)
{
    float sum = 0, weights = 0;
    for (uint32_t i = 0; i < track->centre.count; i++) {
        PawlVec3 point = track->centre.points[i];
        float far = glms_vec3_distance2(pawl_vec3(point.x, place.y, point.z), place) + 400;
        sum += point.y / (far * far);
        weights += 1 / (far * far);
    }
    return sum / weights;
}

static float height_at(const Track *track, PawlVec3 place)
{
    place.y = valley_floor(track, place);
    Section road =
        track_section(track, pawl_spline_nearest(&track->centre, place, 0, track->centre.length));
    float lateral = section_lateral(&road, place);
    float edge = road.half_width + track->shoulder + 3;
    float beyond = fabsf(lateral) - edge;
    float bed = section_point(&road, pawl_clamp(lateral, -edge, edge), -0.3f).y;
    float rise = hills(place.x, place.z);
    float wild = place.y + 3 + 9 * rise + pawl_smoothstep(30, 170, beyond) * (52 + 36 * rise);
    return pawl_lerp(bed, wild, pawl_smoothstep(0, 34, beyond));
}

static bool paint(const Track *track, const PawlJson *root, const char *path, PawlError *error)
{
    static uint16_t samples[SIDE * SIDE];
    PawlJson level = pawl_json_object(root, "level");
    PawlJson terrains = pawl_json_array(&level, "terrains");
    PawlJson terrain = pawl_json_item(&terrains, 0);
    PawlVec3 size = pawl_json_vec3(&terrain, "size", glms_vec3_zero());
    const PawlHeightfield field = {
        .samples = samples,
        .columns = SIDE,
        .rows = SIDE,
        .bounds = pawl_bounds_around(pawl_json_vec3(&terrain, "at", glms_vec3_zero()),
                                     glms_vec3_scale(size, 0.5f))};
    if (glms_vec3_min(size) <= 0) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the track has no terrain with a size");
    }
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        float height = height_at(track, pawl_heightfield_point(&field, i % SIDE, i / SIDE));
        samples[i] =
            (uint16_t)(UINT16_MAX * pawl_clamp((height - field.bounds.min.y) / size.y, 0, 1));
    }
    PawlBuffer png = {0};
    bool written = pawl_heightfield_encode(&field, &png, error) &&
                   pawl_file_write(path, png.data, png.size, error);
    pawl_buffer_free(&png);
    return written;
}

static int landscape(const char *file, const char *image)
{
    PawlIssues issues = {0};
    PawlError error = {0};
    PawlArena arena = {0};
    PawlBuffer text = {0};
    PawlJson root;
    const Track *track = pawl_file_read(file, &text, &error)
                             ? track_read(text.data ? text.data : "", text.size, &arena, &issues)
                             : NULL;
    if (track && pawl_json_parse(&root, text.data, text.size, &issues)) {
        paint(track, &root, image, &error);
        pawl_json_free(&root);
    }
    if (error.cause) {
        pawl_issues_add_error(&issues, &error);
    }
    pawl_report_issues(NULL, file, &issues);
    int status = pawl_issues_status(&issues);
    pawl_buffer_free(&text);
    pawl_arena_free(&arena);
    pawl_issues_free(&issues);
    return status;
}

int main(int argc, char **argv)
{
    const PawlUsage usage = {
        .program = "racing-landscape", .operands = "TRACK IMAGE.png", .least = 2, .most = 2};
    PawlArguments arguments;
    pawl_arguments_parse(&arguments, &usage, argc, argv);
    const char *extension = arguments.finished ? NULL : strrchr(arguments.operands[1], '.');
    if (!extension || strcmp(extension, ".png") != 0) {
        pawl_arguments_refuse(&arguments, "the image's name must end with .png");
    }
    int status = arguments.finished ? arguments.status
                                    : landscape(arguments.operands[0], arguments.operands[1]);
    pawl_arguments_free(&arguments);
    return status;
}
