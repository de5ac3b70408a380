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

#define CORNER_REACH 1.1f /* metres over which a corner is shaded */
enum { BOUNCE_STRIDE = 4, MOST_NEARBY = 96 };

/* Roughly, by pushing the point behind each plane in turn. False if that does not settle, as beside
 * a sharp edge. */
static bool find_nearest(const Brush *brush, PawlVec3 *point)
{
    *point = pawl_bounds_nearest(brush->bounds, *point);
    float worst = brush->first_cut < brush->side_count ? FLT_MAX : 0;
    for (int round = 0; round < 4 && worst > 0.02f; round++) {
        worst = 0;
        for (uint32_t i = brush->side_count; i-- > 0;) {
            Plane plane = brush->sides[i].plane;
            float height = pawl_max(vdot(plane.normal, *point) - plane.offset, 0);
            *point = valong(*point, plane.normal, -height);
            worst = pawl_max(worst, height);
        }
    }
    return worst < 0.1f;
}

/* Brushes on one side of a sample hide the same part of its sky, so each side keeps its maximum. */
static void shade_sides(const SampleGrid *grid, const Brush *brush, PawlVec3 point, float sides[4])
{
    const float height = 0.35f;
    PawlVec3 normal = grid->face->plane.normal;
    PawlVec3 nearest = valong(point, normal, height);
    if (!find_nearest(brush, &nearest)) {
        return;
    }
    PawlVec3 offset = vsub(nearest, point);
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
        if (brush->opaque && !brush->is_sky && !brush->part &&
            pawl_scenery_brush_height(brushes, brush, plane) > SAMPLE_LIFT) {
            nearby[count++] = brush;
        }
    }
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            PawlVec3 point = pawl_sample_point(grid, x, y);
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
            PawlVec3 point = pawl_sample_point(grid, x * stride.x, y * stride.y);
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
                                     pawl_sample_point(grid, x + taps[i].x, y + taps[i].y));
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
            PawlVec3 point = pawl_sample_point(grid, x, y);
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
    pawl_light_gather_occluders(light, brushes, bounds_grown(face->bounds, SAMPLE_LIFT),
                                &face->plane, &occluders);
    bool in_front = light->directional ? vdot(light->direction, face->plane.normal) < 0
                                       : plane_distance(face->plane, light->position) > SAMPLE_LIFT;
    memset(samples, 0, sizeof *samples * grid->width * grid->height);
    Baked baked = {in_front && bake_direct(grid, light, &occluders, samples)};
    baked.bounce = bake_bounce(grid, light, &occluders, samples);
    return baked;
}
