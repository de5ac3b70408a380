/* A track's meshes: strips between one section and the next, and what stands beside them. */
#include "look.h"

#include <math.h>
#include <string.h>

enum { WHITE = 0xE8E8E4, RED = 0xD02820, DARK = 0x22242A, MOST_SLICES = 4000, MOST_TREES = 420 };

/* The road between two sections, on one side: 1 or -1. */
typedef struct Slice {
    PawlMeshBuilder *pen;
    const PawlSim *sim;
    const Track *track;
    Section ends[2];
    uint32_t index;
    float s, side;
} Slice;

static uint32_t surface_color(const char *surface, uint32_t usual)
{
    static const struct {
        const char *name;
        uint32_t color;
    } colors[] = {{"asphalt", 0x55565C}, {"concrete", 0x98968E}, {"kerb", 0xB85048},
                  {"wet", 0x384454},     {"dirt", 0x80603C},     {"gravel", 0x988C78},
                  {"grass", 0x5C843C},   {"sand", 0xC8B078},     {"ice", 0xB8DCF0}};
    for (size_t i = 0; surface && i < PAWL_COUNT(colors); i++) {
        if (strcmp(colors[i].name, surface) == 0) {
            return colors[i].color;
        }
    }
    return usual;
}

/* `out` is from the road's edge; it goes no further in than the centre line. */
static PawlVec3 slice_point(const Slice *slice, int end, float out, float height)
{
    const Section *section = &slice->ends[end];
    return section_point(section, slice->side * pawl_max(section->half_width + out, 0), height);
}

static void add_quad(const Slice *slice, const PawlVec3 inner[2], const PawlVec3 outer[2],
                     uint32_t color)
{
    const PawlVec3 *low = slice->side > 0 ? inner : outer, *high = slice->side > 0 ? outer : inner;
    slice->pen->color = pawl_linear_rgb(color);
    pawl_mesh_add_face(slice->pen, (PawlVec3[]){low[0], low[1], high[1], high[0]}, 4);
}

/* Between two places of the cross-section, each an `out` and a height. */
static void add_strip(const Slice *slice, PawlVec2 from, PawlVec2 to, uint32_t color)
{
    add_quad(
        slice,
        (PawlVec3[]){slice_point(slice, 0, from.x, from.y), slice_point(slice, 1, from.x, from.y)},
        (PawlVec3[]){slice_point(slice, 0, to.x, to.y), slice_point(slice, 1, to.x, to.y)}, color);
}

static bool find_floor(const PawlSim *sim, PawlVec3 above, PawlHit *hit)
{
    if (pawl_physics_ray(pawl_sim_physics(sim), above, pawl_vec3(0, -300, 0),
                         &(PawlFilter){.mask = PAWL_LAYER_WORLD}, hit)) {
        return true;
    }
    if (!racing_track(sim)->has_lawn) {
        return false;
    }
    const float height = racing_track(sim)->lawn_height;
    *hit = (PawlHit){.fraction = (above.y - height) / 300,
                     .position = pawl_vec3(above.x, height, above.z),
                     .normal = pawl_vec3(0, 1, 0)};
    return true;
}

/* From the shoulder down to the level's ground. */
static void add_embankment(const Slice *slice, uint32_t verge)
{
    PawlVec3 top[2], foot[2];
    float drop = 0;
    for (int end = 0; end < 2; end++) {
        PawlHit hit = {.fraction = 0.005f};
        top[end] = slice_point(slice, end, slice->track->shoulder, 0);
        find_floor(slice->sim, top[end], &hit);
        drop = 300 * hit.fraction + 0.3f;
        foot[end] = slice_point(slice, end, slice->track->shoulder + 0.8f, -drop);
    }
    add_quad(slice, top, foot, drop > 2.5f ? 0x80766A : verge);
}

static bool has_kerb(const Slice *slice)
{
    return slice->ends[0].curvature > 0.008f;
}

static float line_width(const Slice *slice)
{
    return has_kerb(slice) ? 0.9f : 0.25f;
}

static void add_paving(const Slice *slice)
{
    uint32_t verge = surface_color(track_surface(slice->track, slice->s, true), 0x5C843C);
    add_strip(slice, pawl_vec2(-INFINITY, 0), pawl_vec2(-line_width(slice), 0),
              surface_color(track_surface(slice->track, slice->s, false), 0x55565C));
    add_strip(slice, pawl_vec2(0, 0), pawl_vec2(slice->track->shoulder, 0), verge);
    add_embankment(slice, verge);
}

static void add_lines_and_barrier(const Slice *slice)
{
    add_strip(slice, pawl_vec2(-line_width(slice), 0), pawl_vec2(0, 0),
              has_kerb(slice) && slice->index % 2 ? RED : WHITE);
    if (track_has_barrier(slice->track, slice->s, slice->side)) {
        const float near = BARRIER_GAP - 0.05f, far = BARRIER_GAP + 0.25f;
        uint32_t color = slice->index / 2 % 2 ? 0x2860C0 : WHITE;
        add_strip(slice, pawl_vec2(near, 0), pawl_vec2(near, 0.85f), color);
        add_strip(slice, pawl_vec2(near, 0.85f), pawl_vec2(far, 0.85f), color);
        add_strip(slice, pawl_vec2(far, 0.85f), pawl_vec2(far, 0), color);
    }
    if (slice->side > 0 && slice->index % 5 == 2) {
        const Section *ends = slice->ends;
        add_quad(
            slice,
            (PawlVec3[]){section_point(ends, -0.09f, 0.03f),
                         section_point(ends + 1, -0.09f, 0.03f)},
            (PawlVec3[]){section_point(ends, 0.09f, 0.03f), section_point(ends + 1, 0.09f, 0.03f)},
            WHITE);
    }
}

static void for_each_slice(PawlMeshBuilder *pen, const PawlSim *sim,
                           void (*add)(const Slice *slice))
{
    Slice slice = {.pen = pen, .sim = sim, .track = racing_track(sim)};
    uint32_t count =
        2 * (uint32_t)pawl_clamp(slice.track->centre.length / 4, 8, MOST_SLICES / 2.0f);
    float length = slice.track->centre.length / (float)count;
    for (; slice.index < count; slice.index++) {
        slice.s = ((float)slice.index + 0.5f) * length;
        slice.ends[0] = track_section(slice.track, (float)slice.index * length);
        slice.ends[1] = track_section(slice.track, (float)((slice.index + 1) % count) * length);
        for (int side = -1; side <= 1; side += 2) {
            slice.side = (float)side;
            add(&slice);
        }
    }
}

void build_road(PawlMeshBuilder *pen, const PawlSim *sim)
{
    for_each_slice(pen, sim, add_paving);
    for (PawlVertex *vertex = pen->vertices; vertex < pen->vertices + pen->vertex_count; vertex++) {
        PawlVec3 at = vertex->position;
        vertex->uv = pawl_vec2(at.x + 0.6f * at.y, at.z - 0.8f * at.y);
        /* The texture is dark and sandy, which this undoes. */
        vertex->color = glms_vec3_mul(vertex->color, pawl_vec3(2.6f, 4.2f, 8));
    }
}

static PawlTransform road_frame(const Track *track, float s, float lateral)
{
    Section road = track_section(track, s);
    return (PawlTransform){.x = glms_vec3_negate(road.side),
                           .y = road.up,
                           .z = glms_vec3_negate(road.forward),
                           .origin = section_point(&road, lateral, 0)};
}

PawlTransform gantry_frame(const Track *track)
{
    return pawl_transform_move(road_frame(track, 0, 0), pawl_vec3(0, 7, 0));
}

/* Two rows of squares across x, one `down` from the other. */
static void add_chequers(PawlMeshBuilder *pen, float half_width, PawlVec3 down, PawlVec3 size)
{
    const int columns = 16;
    size.x = 2 * half_width / (float)columns;
    for (int i = 0; i < 2 * columns; i++) {
        pen->color = pawl_linear_rgb((i + i / columns) % 2 ? WHITE : DARK);
        PawlVec3 at = pawl_vec3(((float)(i % columns) + 0.5f) * size.x - half_width, 0, 0);
        pawl_mesh_add_box(pen, pawl_vec3_along(at, down, i < columns ? -0.5f : 0.5f), size);
    }
}

static void add_start(PawlMeshBuilder *pen, const Track *track)
{
    float half_width = track_section(track, 0).half_width;
    pen->transform = road_frame(track, 0, 0);
    add_chequers(pen, half_width, pawl_vec3(0, 0, 0.8f), pawl_vec3(0, 0.06f, 0.8f));
    pen->transform = gantry_frame(track);
    add_chequers(pen, half_width + 1.6f, pawl_vec3(0, 0.7f, 0), pawl_vec3(0, 0.7f, 0.5f));
    pen->color = pawl_linear_rgb(DARK);
    pawl_mesh_add_box(pen, pawl_vec3(0, -1.25f, 0), pawl_vec3(4.6f, 1.2f, 0.45f));
    pen->color = pawl_linear_rgb(RED);
    for (int side = -1; side <= 1; side += 2) {
        pawl_mesh_add_box(pen, pawl_vec3((half_width + 2) * (float)side, -3.2f, 0),
                          pawl_vec3(0.8f, 8.4f, 0.8f));
    }
    pen->color = pawl_linear_rgb(WHITE);
    for (uint32_t i = 0; i < CAR_COUNT; i++) {
        PawlVec2 slot = track_grid_slot(track, i);
        pen->transform = road_frame(track, slot.x + 2.2f, slot.y);
        pawl_mesh_add_box(pen, glms_vec3_zero(), pawl_vec3(2.4f, 0.06f, 0.2f));
    }
}

static void add_checkpoint_flags(PawlMeshBuilder *pen, const Track *track, float s)
{
    for (int side = -1; side <= 1; side += 2) {
        pen->transform =
            road_frame(track, s, (track_section(track, s).half_width + 2) * (float)side);
        pen->color = pawl_linear_rgb(WHITE);
        pawl_mesh_add_cone(pen, glms_vec3_zero(), pawl_vec3(0, 4.5f, 0), 0.07f, 0.05f);
        pen->color = pawl_linear_rgb(0xFFC62E);
        pawl_mesh_add_box(pen, pawl_vec3(-0.5f * (float)side, 3.2f, 0),
                          pawl_vec3(0.9f, 2.5f, 0.04f));
    }
}

/* They are only drawn, and stand clear of every part of the road. */
static void add_tree(PawlMeshBuilder *pen, const PawlSim *sim, PawlRandom *random)
{
    const Track *track = racing_track(sim);
    const float length = track->centre.length;
    Section road = track_section(track, pawl_random_between(random, 0, length));
    PawlVec3 place = section_point(&road, pawl_random_between(random, -70, 70), 0);
    road =
        track_section(track, pawl_spline_nearest(&track->centre, place, 0, pawl_min(length, 1500)));
    PawlHit floor;
    if (fabsf(section_lateral(&road, place)) < road.half_width + track->shoulder + 6 ||
        !find_floor(sim, pawl_vec3(place.x, road.centre.y + 100, place.z), &floor) ||
        floor.normal.y < 0.85f) {
        return;
    }
    pen->transform = pawl_transform_scale(pawl_transform_at(floor.position),
                                          pawl_random_between(random, 0.8f, 1.5f));
    pen->color = pawl_linear_rgb(0x5A4028);
    pawl_mesh_add_cone(pen, pawl_vec3(0, -0.5f, 0), pawl_vec3(0, 2, 0), 0.3f, 0);
    pen->color = glms_vec3_lerp(pawl_linear_rgb(0x24502C), pawl_linear_rgb(0x4C7830),
                                pawl_random_unit(random));
    pawl_mesh_add_cone(pen, pawl_vec3(0, 1.2f, 0), pawl_vec3(0, 5.5f, 0), 2.1f, 0);
    pawl_mesh_add_cone(pen, pawl_vec3(0, 3.6f, 0), pawl_vec3(0, 7.5f, 0), 1.5f, 0);
}

static void add_lawn(PawlMeshBuilder *pen, const Track *track)
{
    PawlVec3 middle = track_section(track, 0).centre;
    const float across = track->centre.length + 2000;
    middle.y = track->lawn_height - 0.5f;
    pen->color = pawl_linear_rgb(0x4C7434);
    pawl_mesh_add_box(pen, middle, pawl_vec3(across, 1, across));
}

void build_roadside(PawlMeshBuilder *pen, const PawlSim *sim)
{
    const Track *track = racing_track(sim);
    PawlRandom random = pawl_random_seed(1, 1);
    pen->sides = 6;
    if (track->has_lawn) {
        add_lawn(pen, track);
    }
    for_each_slice(pen, sim, add_lines_and_barrier);
    add_start(pen, track);
    for (uint32_t mark = 0; mark + 1 < track->mark_count; mark++) {
        add_checkpoint_flags(pen, track, track->marks[mark]);
    }
    for (int i = 0; i < MOST_TREES; i++) {
        add_tree(pen, sim, &random);
    }
}
