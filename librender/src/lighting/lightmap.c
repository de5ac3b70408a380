#include "lightmap.h"

#include <pawl/core/hash.h>

#include <string.h>

#define FINEST_SPACING 0.2f
#define FIXED_SPACING 0.4f /* the same where fixed lights, which are many, are baked */
#define REBAKE_DISTANCE 0.2f
#define FINE_DISTANCE 36.0f /* samples are twice as far apart each time this distance doubles */

/* In samples, each counted once more for every light that reaches it. */
enum { FRAME_BUDGET = 24000, FIXED_BUDGET = 2000, CHART_COST = 20 };
enum { MOST_LAYERS = 96, MOST_COARSENESS = 7, RECENT_UPDATES = 8, LATELY = 200 };

struct LightmapScratch {
    Float4 color[MAX_GRID_SAMPLES], direction[MAX_GRID_SAMPLES];
    PawlVec3 points[MAX_GRID_SAMPLES];
    uint8_t bytes[2][MAX_GRID_SAMPLES][4];
};

bool pawl_lightmap_init(Lightmap *lightmap, const Faces *faces, const Brushes *brushes,
                        const PawlSceneryDesc *desc, const PawlAllocator *allocator)
{
    *lightmap = (Lightmap){.faces = faces, .brushes = brushes, .allocator = allocator};
    lightmap->charts = pawl_alloc(allocator, faces->list.count, sizeof(Chart *));
    lightmap->scratch = pawl_alloc(allocator, 1, sizeof *lightmap->scratch);
    lightmap->texture = pawl_plain_texture(GL_RGBA8, 2 * LIGHTMAP_SIDE, LIGHTMAP_SIDE, NULL);
    return lightmap->charts && lightmap->scratch &&
           pawl_fixed_lights_init(&lightmap->fixed, desc, brushes, allocator);
}

static void drop_layers(Lightmap *lightmap, Chart *chart)
{
    for (size_t i = 0; i < chart->layers.count; i++) {
        pawl_free(lightmap->allocator, chart->layers.items[i].samples);
    }
    for (size_t i = 0; i < chart->idle_layers.count; i++) {
        pawl_free(lightmap->allocator, chart->idle_layers.items[i].samples);
    }
    for (size_t i = 0; i < chart->fixed_layers.count; i++) {
        pawl_free(lightmap->allocator, chart->fixed_layers.items[i].samples);
    }
    chart->layers.count = chart->idle_layers.count = chart->fixed_layers.count = 0;
    chart->content_hash = 0;
}

static void drop_chart(Lightmap *lightmap, size_t face)
{
    Chart *chart = lightmap->charts[face];
    if (!chart) {
        return;
    }
    drop_layers(lightmap, chart);
    pawl_free(lightmap->allocator, chart->moved);
    pawl_array_free(lightmap->allocator, &chart->fixed_layers);
    pawl_array_free(lightmap->allocator, &chart->layers);
    pawl_array_free(lightmap->allocator, &chart->idle_layers);
    pawl_free(lightmap->allocator, chart->ambient_occlusion);
    pawl_array_free(lightmap->allocator, &chart->outline);
    pawl_free(lightmap->allocator, chart);
    lightmap->charts[face] = NULL;
}

static void drop_all_charts(Lightmap *lightmap)
{
    for (size_t i = 0; lightmap->charts && i < lightmap->faces->list.count; i++) {
        drop_chart(lightmap, i);
    }
    lightmap->shelf_count = 0;
}

void pawl_lightmap_free(Lightmap *lightmap)
{
    drop_all_charts(lightmap);
    pawl_fixed_lights_free(&lightmap->fixed, lightmap->allocator);
    pawl_free(lightmap->allocator, lightmap->charts);
    pawl_free(lightmap->allocator, lightmap->scratch);
    glDeleteTextures(1, &lightmap->texture);
}

static Shelf *shelf_for(Lightmap *lightmap, int width, int height)
{
    int top = 0;
    for (int i = 0; i < lightmap->shelf_count; i++) {
        Shelf *shelf = &lightmap->shelves[i];
        if (shelf->height >= height && shelf->height <= height + height / 4 &&
            shelf->used + width <= LIGHTMAP_SIDE) {
            return shelf;
        }
        top = shelf->y + shelf->height;
    }
    if (top + height > LIGHTMAP_SIDE) {
        return NULL;
    }
    lightmap->shelves[lightmap->shelf_count] = (Shelf){top, height};
    return &lightmap->shelves[lightmap->shelf_count++];
}

static float spacing_for(const Lightmap *lightmap, const Face *face, PawlVec3 eye)
{
    if (face->side->type == SIDE_SKY) {
        return PAWL_MAX_COORDINATE;
    }
    const Part *part = &lightmap->faces->parts.items[face->part];
    PawlBounds bounds = face->part ? pawl_transform_bounds(part->pose, face->bounds) : face->bounds;
    float far = pawl_clamp(bounds_distance(bounds, eye) / FINE_DISTANCE, 0.5f, 1024);
    return ldexpf(lightmap->fixed.any ? FIXED_SPACING : FINEST_SPACING,
                  lightmap->coarseness + ilogbf(far) + 1);
}

static int64_t cost_of(const SampleGrid *grid, const Lights *lights)
{
    int64_t passes = 1;
    for (BvhSearch s = bvh_search(&lights->bvh, grid->face->bounds); pawl_scene_bvh_next(&s);) {
        passes += light_reaches(&lights->list.items[s.index], grid->face->bounds);
    }
    return passes * (grid->width * grid->height + CHART_COST);
}

/* Returns false if the texture is full. Tracing a whole new view at once would stall a frame, so
 * past a budget faces get a rough chart, which later frames replace. */
static bool place_charts(Lightmap *lightmap, const FaceIndices *seen, const Lighting *lighting,
                         int64_t budget)
{
    for (size_t i = 0; i < seen->count; i++) {
        uint32_t index = seen->items[i];
        const Face *face = &lightmap->faces->list.items[index];
        float spacing = spacing_for(lightmap, face, lighting->eye);
        if (lightmap->charts[index] &&
            (lightmap->charts[index]->spacing <= spacing || budget <= 0)) {
            continue;
        }
        spacing *= budget > 0 ? 1 : 4;
        SampleGrid grid = pawl_sample_grid(lightmap->faces, face, spacing,
                                           ((MAX_GRID_SIDE - 1) >> lightmap->coarseness) + 1);
        Chart *rough = lightmap->charts[index];
        if (rough && rough->grid.width == grid.width && rough->grid.height == grid.height) {
            rough->spacing = spacing;
            continue;
        }
        budget -= budget > 0 ? cost_of(&grid, lighting->lights) : 0;
        Shelf *shelf = shelf_for(lightmap, grid.width, grid.height);
        if (!shelf) {
            return false;
        }
        drop_chart(lightmap, index);
        Chart *chart = lightmap->charts[index] = pawl_alloc(lightmap->allocator, 1, sizeof *chart);
        if (chart) {
            *chart = (Chart){.grid = grid, .spacing = spacing, .x = shelf->used, .y = shelf->y};
            shelf->used += grid.width;
        }
    }
    return true;
}

static size_t sample_count(const Chart *chart)
{
    return (size_t)chart->grid.width * chart->grid.height;
}

/* Whether the charts that recent views have seen take over half of the atlas. */
static bool is_crowded(const Lightmap *lightmap)
{
    size_t samples = 0;
    for (size_t i = 0; i < lightmap->faces->list.count; i++) {
        const Chart *chart = lightmap->charts[i];
        if (chart && chart->last_seen + RECENT_UPDATES > lightmap->updates) {
            samples += sample_count(chart);
        }
    }
    return samples > LIGHTMAP_SIDE * LIGHTMAP_SIDE / 2;
}

/* A full atlas is emptied, and filled again within the budget unless it was emptied lately. If this
 * view alone fills it, or a frame's views together would soon fill it again, the samples are spread
 * out. */
static void fit_charts(Lightmap *lightmap, const FaceIndices *seen, const Lighting *lighting)
{
    int64_t usual = lightmap->fixed.any ? FIXED_BUDGET : FRAME_BUDGET;
    int64_t budget = lightmap->shelf_count > 0 ? usual : INT64_MAX;
    for (bool emptied = false; !place_charts(lightmap, seen, lighting, budget); emptied = true) {
        bool coarser = emptied || is_crowded(lightmap);
        if (coarser && lightmap->coarseness == MOST_COARSENESS) {
            return;
        }
        drop_all_charts(lightmap);
        lightmap->coarseness = coarser ? lightmap->coarseness + 1 : 0;
        budget = coarser || lightmap->updates < lightmap->emptied + LATELY ? INT64_MAX : usual;
        lightmap->emptied = lightmap->updates;
    }
}

static bool init_chart(Lightmap *lightmap, Chart *chart)
{
    const Face *face = chart->grid.face;
    chart->ambient_occlusion = pawl_alloc(lightmap->allocator, sample_count(chart), 1);
    chart->moved = face->part ? pawl_alloc(lightmap->allocator, 1, sizeof *chart->moved) : NULL;
    return chart->ambient_occlusion && (chart->moved || !face->part) &&
           pawl_face_outline(lightmap->faces, face, &chart->outline, lightmap->allocator);
}

/* A part on the move is baked every so far, and once more where it stops. */
static bool is_stale(const Chart *chart, const Part *part)
{
    if (!chart->placed.face || !chart->moved) {
        return !chart->placed.face;
    }
    PawlBounds now = pawl_transform_bounds(part->pose, chart->grid.face->bounds);
    PawlBounds then = chart->placed.face->bounds;
    float shift = pawl_max(vlength(vsub(now.min, then.min)), vlength(vsub(now.max, then.max)));
    float turn = vlength(vsub(part->pose.x, chart->moved->pose.x));
    return shift + turn > (part->moving ? REBAKE_DISTANCE : 0);
}

/* Bakes what depends on nothing but where the face is. */
static bool bake_chart(Lightmap *lightmap, Chart *chart, uint32_t *traced)
{
    const Part *part = &lightmap->faces->parts.items[chart->grid.face->part];
    if (!is_stale(chart, part)) {
        return true;
    }
    drop_layers(lightmap, chart);
    chart->placed =
        chart->moved ? pawl_sample_grid_move(&chart->grid, part->pose, chart->moved) : chart->grid;
    if (chart->grid.face->side->type == SIDE_SKY) {
        return true;
    }
    pawl_bake_ambient_occlusion(&chart->placed, lightmap->brushes, chart->ambient_occlusion);
    if (!lightmap->fixed.any) {
        return true;
    }
    *traced += sample_count(chart);
    return pawl_fixed_lights_bake(&lightmap->fixed, &chart->placed, lightmap->scratch->points,
                                  &chart->fixed_layers, lightmap->allocator);
}

/* Moves the light's idle layer, if it has one, among those in use. There must be room. */
static bool reuse_layer(Chart *chart, const Light *light)
{
    for (size_t i = 0; i < chart->idle_layers.count; i++) {
        Layer layer = chart->idle_layers.items[i];
        if (layer.key == light->key) {
            layer.light = light;
            chart->layers.items[chart->layers.count++] = layer;
            chart->idle_layers.items[i] = chart->idle_layers.items[--chart->idle_layers.count];
            return true;
        }
    }
    return false;
}

static bool add_layer(Lightmap *lightmap, Chart *chart, Light *light, uint32_t *traced)
{
    if (!pawl_array_reserve(lightmap->allocator, &chart->layers, 1)) {
        return false;
    }
    if (reuse_layer(chart, light)) {
        return true;
    }
    *traced += sample_count(chart);
    Float4 *samples = lightmap->scratch->color;
    Baked baked = pawl_bake_light(&chart->placed, lightmap->brushes, light, samples);
    Layer layer = {light->key, NULL, baked.direct, light};
    if (baked.direct || baked.bounce) {
        layer.samples = pawl_alloc(lightmap->allocator, sample_count(chart), sizeof *samples);
        if (!layer.samples) {
            return false;
        }
        memcpy(layer.samples, samples, sample_count(chart) * sizeof *samples);
    }
    chart->layers.items[chart->layers.count++] = layer;
    return true;
}

/* A layer with no light in this view is kept idle if its light was only culled, and else freed. */
static void retire_layers(Lightmap *lightmap, Chart *chart, const Lights *lights)
{
    size_t kept = 0;
    for (size_t i = 0; i < chart->idle_layers.count; i++) {
        Layer layer = chart->idle_layers.items[i];
        if (pawl_lights_was_culled(lights, layer.key)) {
            chart->idle_layers.items[kept++] = layer;
        } else {
            pawl_free(lightmap->allocator, layer.samples);
        }
    }
    chart->idle_layers.count = kept;
    kept = 0;
    for (size_t i = 0; i < chart->layers.count; i++) {
        Layer layer = chart->layers.items[i];
        if (layer.light) {
            chart->layers.items[kept++] = layer;
        } else if (chart->idle_layers.count == MOST_LAYERS ||
                   !pawl_lights_was_culled(lights, layer.key) ||
                   !pawl_array_push(lightmap->allocator, &chart->idle_layers, layer)) {
            pawl_free(lightmap->allocator, layer.samples);
        }
    }
    chart->layers.count = kept;
}

/* Leaves one layer for each of the frame's lights that is in range, but for the faint ones and any
 * past the limit. */
static bool match_layers(Lightmap *lightmap, Chart *chart, Lights *lights, uint32_t *traced)
{
    PawlBounds bounds = chart->placed.face->bounds;
    for (size_t i = 0; i < chart->layers.count; i++) {
        chart->layers.items[i].light = NULL;
    }
    chart->approximate = vall(0);
    bool complete = true;
    for (BvhSearch s = bvh_search(&lights->bvh, bounds); pawl_scene_bvh_next(&s);) {
        Light *light = &lights->list.items[s.index];
        if (!light_reaches(light, bounds)) {
            continue;
        }
        Layer *layers = chart->layers.items;
        size_t at = 0;
        while (at < chart->layers.count && (layers[at].key != light->key || layers[at].light)) {
            at++;
        }
        if (at < chart->layers.count) {
            layers[at].light = light;
        } else if (chart->layers.count >= MOST_LAYERS || light_is_faint(light, bounds)) {
            chart->approximate =
                vadd(chart->approximate,
                     pawl_light_approximate(light, bounds, chart->placed.face->plane.normal));
        } else {
            complete &= add_layer(lightmap, chart, light, traced);
        }
    }
    retire_layers(lightmap, chart, lights);
    return complete;
}

/* Chooses the layers whose direct light the shader does. Returns a hash of what the chart's part of
 * the texture should then hold. */
static uint64_t choose_per_pixel_lights(Chart *chart, const Lighting *lighting)
{
    PawlVec3 even[] = {lighting->ambient, chart->approximate};
    uint64_t hash = pawl_hash(even, sizeof even, 1);
    chart->per_pixel = (LightSet){0};
    for (size_t i = 0; i < chart->layers.count; i++) {
        Layer *layer = &chart->layers.items[i];
        if (!layer->samples) {
            continue;
        }
        layer->per_pixel =
            layer->direct && chart->per_pixel.count < MAX_DRAW_LIGHTS && lighting->shadows &&
            pawl_shadows_cover(lighting->shadows, layer->light, chart->placed.face->bounds);
        if (layer->per_pixel) {
            pawl_light_set_add(&chart->per_pixel, layer->light - lighting->lights->list.items);
        }
        hash =
            pawl_hash(&layer->light->color, sizeof(PawlVec3), hash + layer->key + layer->per_pixel);
    }
    return hash;
}

static Float4 widened(PawlVec3 color)
{
    return (Float4){color.x, color.y, color.z, luminance(color)};
}

static void sum_layers(const Chart *chart, const FixedLights *fixed, PawlVec3 ambient,
                       Float4 *color, Float4 *direction)
{
    size_t count = sample_count(chart);
    /* Ambient light favours floors, and some walls over others, so that shapes show in it. */
    PawlVec3 normal = chart->placed.face->plane.normal;
    Float4 base = widened(ambient) * (1 + 0.2f * normal.y - 0.15f * fabsf(normal.x)) +
                  widened(chart->approximate);
    for (size_t i = 0; i < count; i++) {
        color[i] = fixed->any
                       ? base + widened(pawl_fixed_lights_sum(fixed, &chart->fixed_layers, i))
                       : base;
        direction[i] = (Float4){0};
    }
    for (size_t index = 0; index < chart->layers.count; index++) {
        const Layer *layer = &chart->layers.items[index];
        const Float4 *samples = layer->samples;
        Float4 tint = widened(layer->light->color);
        float direct = layer->per_pixel ? 0 : 1;
        for (size_t i = 0; samples && i < count; i++) {
            color[i] += tint * (samples[i][2] * direct + samples[i][3]);
            direction[i] += samples[i] * (tint[3] * direct);
        }
    }
}

static void write_chart(Lightmap *lightmap, const Chart *chart, PawlVec3 ambient)
{
    struct LightmapScratch *scratch = lightmap->scratch;
    sum_layers(chart, &lightmap->fixed, ambient, scratch->color, scratch->direction);
    for (size_t i = 0, count = sample_count(chart); i < count; i++) {
        Float4 color = scratch->color[i] * (1.0f / LIGHTMAP_RANGE);
        Float4 direction = scratch->direction[i] / (scratch->color[i][3] + 1e-6f);
        /* Limited, or grazing light would make bumps far brighter than the surface. */
        float slant = pawl_max(pawl_max(fabsf(direction[0]), fabsf(direction[1])), 2);
        direction = direction * (Float4){0.5f / slant, 0.5f / slant, 1} + (Float4){0.5f, 0.5f};
        for (int channel = 0; channel < 3; channel++) {
            scratch->bytes[0][i][channel] = to_byte(sqrtf(color[channel]));
            scratch->bytes[1][i][channel] = to_byte(direction[channel]);
        }
        scratch->bytes[0][i][3] = chart->ambient_occlusion[i];
    }
    for (int half = 0; half < 2; half++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, chart->x + half * LIGHTMAP_SIDE, chart->y,
                        chart->grid.width, chart->grid.height, GL_RGBA, GL_UNSIGNED_BYTE,
                        scratch->bytes[half]);
    }
}

bool pawl_lightmap_update(Lightmap *lightmap, const FaceIndices *seen, const Lighting *lighting,
                          uint32_t *traced)
{
    lightmap->updates++;
    fit_charts(lightmap, seen, lighting);
    glBindTexture(GL_TEXTURE_2D, lightmap->texture);
    bool complete = true;
    for (size_t i = 0; i < seen->count; i++) {
        Chart *chart = lightmap->charts[seen->items[i]];
        if (!chart || !(chart->ambient_occlusion || init_chart(lightmap, chart))) {
            drop_chart(lightmap, seen->items[i]);
            complete = false;
            continue;
        }
        chart->last_seen = lightmap->updates;
        complete &= bake_chart(lightmap, chart, traced);
        if (chart->grid.face->side->type == SIDE_SKY) {
            continue;
        }
        complete &= match_layers(lightmap, chart, lighting->lights, traced);
        uint64_t wanted = choose_per_pixel_lights(chart, lighting);
        for (size_t layer = 0; layer < chart->fixed_layers.count; layer++) {
            uint32_t channel = chart->fixed_layers.items[layer].channel;
            wanted = pawl_hash(&lightmap->fixed.brightnesses[channel], sizeof(float), wanted);
        }
        if (wanted != chart->content_hash) {
            write_chart(lightmap, chart, lighting->ambient);
            chart->content_hash = wanted;
        }
    }
    return complete;
}
