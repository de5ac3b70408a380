/* Bakes one light onto one face's grid of samples, by ray casting against brushes.
 *
 * Direct light: one shadow ray for each sample. Samples beside a shadow's edge take 12 more, spread
 * over a disc, which antialiases the edge. The result is a vector towards the light, so that normal
 * maps still work: a directional lightmap.
 * Bounced light: six virtual point lights around the source (see light.c), traced at every fourth
 * sample and interpolated.
 * Ambient occlusion: no rays, but an estimate from the distance and height of nearby brushes. */
#include "bake.h"

#include <string.h>

#define LIFT 0.01f        /* samples keep this far off their face and inside its edges */
#define CORNER_REACH 1.1f /* metres over which a corner is shaded */
enum { BOUNCE_STRIDE = 4, MOST_NEARBY = 96 };

SampleGrid pawl_sample_grid(const Faces *faces, const Face *face, float spacing, int most)
{
    SampleGrid grid = {face, face_corners(faces, face)};
    surface_axes(face->plane.normal, &grid.right, &grid.up);
    PawlBounds extent = bounds_empty();
    for (uint32_t i = 0; i < face->count; i++) {
        PawlVec3 offset = vsub(grid.corners[i], grid.corners[0]);
        extent = bounds_with(extent, pawl_vec3(vdot(offset, grid.right), vdot(offset, grid.up), 0));
    }
    grid.origin = valong(valong(grid.corners[0], grid.right, extent.min.x), grid.up, extent.min.y);
    PawlVec3 size = vmax(bounds_size(extent), vall(ON_PLANE));
    grid.size = pawl_vec2(size.x, size.y);
    grid.width = 1 + (int)pawl_clamp(ceilf(size.x / spacing - 0.01f), 1, most - 1);
    grid.height = 1 + (int)pawl_clamp(ceilf(size.y / spacing - 0.01f), 1, most - 1);
    return grid;
}

static float inset(float position, float length)
{
    float margin = pawl_min(LIFT, length / 2);
    return pawl_clamp(position, margin, length - margin);
}

/* Clamped to the face, so that a sample is never inside a neighbouring wall. */
static PawlVec3 sample_point(const SampleGrid *grid, float x, float y)
{
    const Face *face = grid->face;
    PawlVec3 point = valong(grid->origin, grid->right,
                            inset(x * grid->size.x / (grid->width - 1), grid->size.x));
    point = valong(point, grid->up, inset(y * grid->size.y / (grid->height - 1), grid->size.y));
    for (uint32_t i = 0; !face->axis_aligned && i < 2 * face->count; i++) {
        PawlVec3 from = grid->corners[i % face->count];
        PawlVec3 to = grid->corners[(i + 1) % face->count];
        PawlVec3 inward = vunit(vcross(face->plane.normal, vsub(to, from)));
        point = valong(point, inward, pawl_max(LIFT - vdot(vsub(point, from), inward), 0));
    }
    return valong(point, face->plane.normal, LIFT);
}

static PawlVec3 nearest_in_brush(const Brush *brush, PawlVec3 point)
{
    PawlVec3 nearest = pawl_bounds_nearest(brush->bounds, point);
    if (brush_is_wedge(brush)) {
        nearest.y -= pawl_max(plane_distance(brush->slope, nearest), 0) / brush->slope.normal.y;
    }
    return nearest;
}

/* Brushes on one side of a sample hide the same part of its sky, so each side keeps its maximum. */
static void shade_sides(const SampleGrid *grid, const Brush *brush, PawlVec3 point, float sides[4])
{
    const float height = 0.35f;
    PawlVec3 normal = grid->face->plane.normal;
    PawlVec3 offset = vsub(nearest_in_brush(brush, valong(point, normal, height)), point);
    PawlVec3 local =
        pawl_vec3(vdot(offset, grid->right), vdot(offset, grid->up), vdot(offset, normal));
    float flat2 = local.x * local.x + local.y * local.y;
    float gap = pawl_max(local.z - height, 0);
    float closeness = saturate(1 - sqrtf(flat2 + gap * gap) / CORNER_REACH);
    float shade = closeness * closeness * sqrtf(saturate(local.z / height));
    float overhead = gap * gap + 1e-9f;
    shade /= flat2 + overhead;
    for (int side = 0; side < 4; side++) {
        float along = pawl_max(side % 2 ? local.raw[side / 2] : -local.raw[side / 2], 0);
        sides[side] = pawl_max(sides[side], shade * (along * along + overhead / 4));
    }
}

void pawl_bake_ambient_occlusion(const SampleGrid *grid, const Brushes *brushes,
                                 uint8_t *ambient_occlusion)
{
    const Brush *nearby[MOST_NEARBY];
    int count = 0;
    Plane plane = grid->face->plane;
    BvhSearch search = bvh_search(&brushes->bvh, bounds_grown(grid->face->bounds, CORNER_REACH));
    while (count < MOST_NEARBY && pawl_scene_bvh_next(&search)) {
        const Brush *brush = &brushes->items[search.index];
        if (brush->opaque &&
            plane_distance(plane, bounds_furthest(brush->bounds, plane.normal)) > LIFT) {
            nearby[count++] = brush;
        }
    }
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            PawlVec3 point = sample_point(grid, x, y);
            PawlBounds reach = pawl_bounds_around(point, vall(CORNER_REACH));
            float sides[4] = {0};
            for (int i = 0; i < count; i++) {
                if (bounds_touch(reach, nearby[i]->bounds)) {
                    shade_sides(grid, nearby[i], point, sides);
                }
            }
            float open = 1;
            for (int side = 0; side < 4; side++) {
                open *= 1 - 0.5f * sides[side];
            }
            *ambient_occlusion++ = to_byte(open);
        }
    }
}

/* Bounced light changes slowly, so it is traced on a coarse grid and interpolated. */
static bool bake_bounce(const SampleGrid *grid, const Light *light, Occluders *occluders,
                        Float4 *samples)
{
    enum { SIDE = MAX_GRID_SIDE / BOUNCE_STRIDE + 2 };
    float coarse[SIDE][SIDE] = {{0}};
    int columns = (grid->width + BOUNCE_STRIDE - 2) / BOUNCE_STRIDE;
    int rows = (grid->height + BOUNCE_STRIDE - 2) / BOUNCE_STRIDE;
    PawlVec2 stride = pawl_vec2((grid->width - 1.0f) / columns, (grid->height - 1.0f) / rows);
    bool any = false;
    for (int y = 0; y <= rows; y++) {
        for (int x = 0; x <= columns; x++) {
            PawlVec3 point = sample_point(grid, x * stride.x, y * stride.y);
            coarse[y][x] = pawl_light_bounce(light, occluders, point, grid->face->plane.normal);
            any |= coarse[y][x] > 0;
        }
    }
    for (int y = 0; any && y < grid->height; y++) {
        int row = (int)(y / stride.y);
        for (int x = 0; x < grid->width; x++) {
            int column = (int)(x / stride.x);
            float across = x / stride.x - column;
            samples[y * grid->width + x][3] =
                pawl_lerp(pawl_lerp(coarse[row][column], coarse[row][column + 1], across),
                          pawl_lerp(coarse[row + 1][column], coarse[row + 1][column + 1], across),
                          y / stride.y - row);
        }
    }
    return any;
}

static bool near_shadow_edge(const SampleGrid *grid, const bool *lit, int x, int y)
{
    for (int row = y - (y > 0); row <= y + 1 && row < grid->height; row++) {
        for (int column = x - (x > 0); column <= x + 1 && column < grid->width; column++) {
            if (lit[row * grid->width + column] != lit[y * grid->width + x]) {
                return true;
            }
        }
    }
    return false;
}

/* The lit share of the area around a sample, which turns a shadow's steps into a soft line. */
static float lit_share(const SampleGrid *grid, const Light *light, Occluders *occluders, int x,
                       int y)
{
    static const PawlVec2 taps[] = {{{0.19f, 0}},      {{-0.25f, 0.23f}},  {{0.04f, -0.43f}},
                                    {{0.31f, 0.41f}},  {{-0.57f, -0.1f}},  {{0.54f, -0.35f}},
                                    {{-0.18f, 0.68f}}, {{-0.35f, -0.67f}}, {{0.75f, 0.27f}},
                                    {{-0.78f, 0.32f}}, {{0.38f, -0.8f}},   {{0.28f, 0.89f}}};
    float sum = 0;
    for (size_t i = 0; i < PAWL_COUNT(taps); i++) {
        sum += pawl_light_unoccluded(light, occluders,
                                     sample_point(grid, x + taps[i].x, y + taps[i].y));
    }
    return sum / (float)sizeof taps * sizeof taps[0];
}

static bool bake_direct(const SampleGrid *grid, const Light *light, Occluders *occluders,
                        Float4 *samples)
{
    bool lit[MAX_GRID_SAMPLES];
    size_t lit_count = 0;
    for (int y = 0, i = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++, i++) {
            PawlVec3 point = sample_point(grid, x, y);
            PawlVec3 towards;
            float share = light_falloff(light, point, &towards);
            float facing = pawl_max(vdot(towards, grid->face->plane.normal), 0);
            samples[i] =
                share * (Float4){vdot(towards, grid->right), vdot(towards, grid->up), facing};
            lit[i] = share > 0 && pawl_light_unoccluded(light, occluders, point);
            lit_count += lit[i];
        }
    }
    if (lit_count == (size_t)grid->width * grid->height || occluders->count == 0) {
        return lit_count > 0;
    }
    for (int y = 0, i = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++, i++) {
            bool soft =
                lit_count > 0 && samples[i][2] > 0.002f && near_shadow_edge(grid, lit, x, y);
            samples[i] *= soft ? lit_share(grid, light, occluders, x, y) : (float)lit[i];
        }
    }
    return lit_count > 0;
}

Baked pawl_bake_light(const SampleGrid *grid, const Brushes *brushes, Light *light, Float4 *samples)
{
    const Face *face = grid->face;
    Occluders occluders;
    pawl_light_gather_occluders(light, brushes, bounds_grown(face->bounds, LIFT), &face->plane,
                                &occluders);
    bool in_front = light->directional ? vdot(light->direction, face->plane.normal) < 0
                                       : plane_distance(face->plane, light->position) > LIFT;
    memset(samples, 0, sizeof *samples * grid->width * grid->height);
    Baked baked = {in_front && bake_direct(grid, light, &occluders, samples)};
    baked.bounce = bake_bounce(grid, light, &occluders, samples);
    return baked;
}
