#include "track.h"

#include <math.h>
#include <string.h>

static const float longest = 1000; /* metres: a wider road, shoulder or gap counts as this */

static void check_needs(const PawlJson *root)
{
    PawlJson needs = pawl_json_array(root, "requires");
    for (size_t i = 0; i < pawl_json_count(&needs); i++) {
        PawlJson need = pawl_json_item(&needs, i);
        pawl_json_report(&need, NULL, PAWL_ERROR, "it requires \"%.60s\", which this game lacks",
                         pawl_json_string(&need, NULL, ""));
    }
}

static void read_points(Track *track, const PawlJson *object, PawlArena *arena)
{
    const size_t errors = object->issues->errors;
    PawlJson list = pawl_json_array_up_to(object, "points", PAWL_MAX_SPLINE_POINTS);
    size_t count = pawl_json_count(&list);
    PawlVec3 *places = pawl_arena_alloc(arena, count, sizeof *places);
    float *widths = pawl_arena_alloc(arena, count, sizeof *widths);
    float *banks = pawl_arena_alloc(arena, count, sizeof *banks);
    for (size_t i = 0; i < count && places && widths && banks; i++) {
        PawlJson point = pawl_json_object_item(&list, i);
        pawl_json_require(&point, "at");
        places[i] = pawl_json_vec3(&point, "at", glms_vec3_zero());
        widths[i] = pawl_min(pawl_json_float(&point, "width", 12), longest);
        banks[i] = pawl_json_float(&point, "bank", 0) * (PAWL_PI / 180);
        if (widths[i] <= 0) {
            pawl_json_report(&point, "width", PAWL_ERROR, "a width must be above 0");
        }
    }
    track->widths = widths;
    track->banks = banks;
    PawlError error;
    if (!arena->failed && object->issues->errors == errors &&
        !pawl_spline_build(&track->centre, places, count, arena, &error)) {
        pawl_json_report(object, "points", PAWL_ERROR, "%s", error.message);
    }
}

static uint32_t read_bands(Band *bands, const PawlJson *object, const char *key, float length,
                           PawlArena *arena)
{
    PawlJson list = pawl_json_array_up_to(object, key, MAX_BANDS);
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson band = pawl_json_object_item(&list, i);
        bands[i] = (Band){.from = pawl_json_float(&band, "fromS", 0)};
        bands[i].to = pawl_json_float(&band, "toS", length);
        bands[i].centre = pawl_arena_copy_string(arena, pawl_json_string(&band, "centre", NULL));
        bands[i].shoulder =
            pawl_arena_copy_string(arena, pawl_json_string(&band, "shoulder", NULL));
        bands[i].left = pawl_json_bool(&band, "left", false);
        bands[i].right = pawl_json_bool(&band, "right", false);
    }
    return (uint32_t)pawl_json_count(&list);
}

static void read_checkpoints(Track *track, const PawlJson *object)
{
    PawlJson list = pawl_json_array_up_to(object, "checkpoints", MAX_CHECKPOINTS);
    float before = -INFINITY;
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson checkpoint = pawl_json_object_item(&list, i);
        float s = pawl_json_float(&checkpoint, "s", 0);
        if (s <= before) {
            pawl_json_report(&checkpoint, "s", PAWL_ERROR,
                             "checkpoints must rise, but %g follows %g", s, before);
        }
        before = s;
        track->marks[track->mark_count++] = pawl_clamp(s, 0, track->centre.length);
    }
    track->marks[track->mark_count++] = track->centre.length;
}

static void read_track(Track *track, const PawlJson *object, PawlArena *arena)
{
    if (!pawl_json_bool(object, "closed", true)) {
        pawl_json_report(object, "closed", PAWL_ERROR, "a track must be a closed loop");
    }
    track->shoulder = pawl_clamp(pawl_json_float(object, "shoulder", 4), 0, longest);
    read_points(track, object, arena);
    const float length = track->centre.length;
    track->surface_count = read_bands(track->surfaces, object, "surfaces", length, arena);
    track->barrier_count = read_bands(track->barriers, object, "barriers", length, arena);
    read_checkpoints(track, object);
    PawlJson grid = pawl_json_object(object, "grid");
    track->grid_s = pawl_json_float(&grid, "s", -12);
    track->columns = (uint32_t)pawl_json_int(&grid, "columns", 1, INT32_MAX, 2);
    track->row_gap = pawl_clamp(pawl_json_float(&grid, "rowGap", 6), -longest, longest);
    track->column_gap = pawl_clamp(pawl_json_float(&grid, "columnGap", 3.5f), -longest, longest);
}

/* A little under the lowest edge of a shoulder. */
static float lawn_height_of(const Track *track)
{
    enum { SAMPLES = 2048 };
    float lowest = INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        Section road = track_section(track, track->centre.length * (float)i / SAMPLES);
        lowest = pawl_min(lowest,
                          road.centre.y - fabsf(road.side.y) * (road.half_width + track->shoulder));
    }
    return lowest - 0.1f;
}

Track *track_read(const char *json, size_t size, PawlArena *arena, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    const size_t errors = issues->errors;
    PawlJson root;
    /* The level's own reader has limited the size already. */
    if (!pawl_json_parse_up_to(&root, json, size, size, issues)) {
        return NULL;
    }
    Track *track = pawl_arena_alloc(arena, 1, sizeof *track);
    check_needs(&root);
    pawl_json_require(&root, "track");
    PawlJson object = pawl_json_object(&root, "track");
    if (track && object.value) {
        read_track(track, &object, arena);
    }
    pawl_json_free(&root);
    if (arena->failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    if (!track || issues->errors != errors) {
        return NULL;
    }
    track->lawn_height = lawn_height_of(track);
    return track;
}

Section track_section(const Track *track, float s)
{
    PawlSplineSpot spot = pawl_spline_at(&track->centre, s);
    uint32_t here = spot.segment, next = (here + 1) % track->centre.count;
    float blend = spot.fraction * spot.fraction * (3 - 2 * spot.fraction);
    float bank = pawl_lerp(track->banks[here], track->banks[next], blend);
    float sine = pawl_sin(bank), cosine = pawl_cos(bank);
    PawlVec3 level = pawl_vec3_direction(pawl_vec3(spot.tangent.z, 0, -spot.tangent.x));
    PawlVec3 up = glms_vec3_cross(spot.tangent, level);
    return (Section){
        .centre = spot.position,
        .forward = spot.tangent,
        .side = pawl_vec3_along(glms_vec3_scale(level, cosine), up, sine),
        .up = pawl_vec3_along(glms_vec3_scale(up, cosine), level, -sine),
        .half_width = pawl_lerp(track->widths[here], track->widths[next], blend) / 2,
        .curvature = spot.curvature,
    };
}

PawlVec3 section_point(const Section *section, float lateral, float height)
{
    PawlVec3 point = pawl_vec3_along(section->centre, section->side, lateral);
    point.y += height;
    return point;
}

float section_lateral(const Section *section, PawlVec3 point)
{
    PawlVec3 flat = pawl_vec3(section->side.x, 0, section->side.z);
    return glms_vec3_dot(glms_vec3_sub(point, section->centre), flat) /
           pawl_max(glms_vec3_norm2(flat), 0.01f);
}

static bool covers(const Band *band, float s)
{
    return band->from > band->to ? s >= band->from || s < band->to
                                 : s >= band->from && s < band->to;
}

const char *track_surface(const Track *track, float s, bool on_shoulder)
{
    s = pawl_spline_wrap(&track->centre, s);
    for (uint32_t i = 0; i < track->surface_count; i++) {
        if (covers(&track->surfaces[i], s)) {
            return on_shoulder ? track->surfaces[i].shoulder : track->surfaces[i].centre;
        }
    }
    return NULL;
}

bool track_has_barrier(const Track *track, float s, float lateral)
{
    s = pawl_spline_wrap(&track->centre, s);
    for (const Band *band = track->barriers; band < track->barriers + track->barrier_count;
         band++) {
        if (covers(band, s) && (lateral > 0 ? band->right : band->left)) {
            return true;
        }
    }
    return false;
}

PawlVec2 track_grid_slot(const Track *track, uint32_t slot)
{
    uint32_t row = slot / track->columns;
    float column = (float)(slot % track->columns) - (float)(track->columns - 1) / 2;
    return pawl_vec2(pawl_spline_between(&track->centre, 0, track->grid_s) -
                         (float)row * track->row_gap,
                     pawl_clamp(column * track->column_gap, -longest, longest));
}

float surface_grip(const char *surface)
{
    static const struct {
        const char *name;
        float grip;
    } grips[] = {{"concrete", 0.95f}, {"kerb", 0.85f},  {"wet", 0.7f},  {"dirt", 0.65f},
                 {"gravel", 0.55f},   {"grass", 0.45f}, {"sand", 0.4f}, {"ice", 0.22f}};
    for (size_t i = 0; surface && i < PAWL_COUNT(grips); i++) {
        if (strcmp(grips[i].name, surface) == 0) {
            return grips[i].grip;
        }
    }
    return 1;
}
