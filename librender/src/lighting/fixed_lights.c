/* The lighting model that maps are made for. Each light gives a level by its falloff, of which a
 * surface at a grazing angle still gets half. Levels are summed as perceived brightness, and only
 * the sum is turned into linear light. There is one shadow ray for each light and sample, and a few
 * towards the sky for its glow. Nothing bounces: the least light stands in for that. */
#include "fixed_lights.h"

#define FAINTEST 0.008f /* a level that does not show */
#define BRIGHTEST 2.0f
#define GAIN 2.1f /* the linear light of level 1, which makes up for the tone curve's toe */
enum { MOST_TRACED = 512 }; /* on one face; further lights are tried only at its middle */
#define FAR (8.0f * PAWL_MAX_COORDINATE)

static float range_of(const PawlFixedLight *light)
{
    float strength = glms_vec3_max(vabs(light->level)) / FAINTEST;
    switch (light->falloff) {
    case PAWL_FIXED_LINEAR:
        return light->distance;
    case PAWL_FIXED_INVERSE:
        return light->distance * strength;
    case PAWL_FIXED_INVERSE_SQUARE:
    case PAWL_FIXED_SOFT_SQUARE:
        return light->distance * sqrtf(strength);
    default:
        return FAR;
    }
}

static FixedLight prepared(PawlFixedLight source)
{
    PawlVec3 direction = vunit(source.direction);
    source.direction = vzero(direction) ? pawl_vec3(0, -1, 0) : direction;
    source.position = source.falloff == PAWL_FIXED_SUN ? vall(0) : source.position;
    FixedLight light = {
        .source = source, .range = pawl_min(range_of(&source), FAR), .cone_offset = 1};
    if (source.cone > 0) {
        float cone = pawl_clamp(source.cone, 0.02f, 2.7f);
        light.cone_scale = 1 / (cosf(0.8f * cone) - cosf(1.15f * cone));
        light.cone_offset = -cosf(1.15f * cone) * light.cone_scale;
    }
    return light;
}

bool pawl_fixed_lights_init(FixedLights *lights, const PawlSceneryDesc *desc,
                            const Brushes *brushes, const PawlAllocator *allocator)
{
    *lights = (FixedLights){
        .brushes = brushes,
        .items = pawl_alloc(allocator, desc->light_count, sizeof(FixedLight)),
        .count = desc->light_count,
        .brightnesses = pawl_alloc(allocator, desc->light_count + 1, sizeof(float)),
        .least = vmax(desc->least_light, vall(0)),
        .sky = vmax(desc->sky_light, vall(0)),
    };
    lights->any = lights->count > 0 || !vzero(lights->least) || !vzero(lights->sky);
    if (!lights->items || !lights->brightnesses ||
        !pawl_array_reserve(allocator, &lights->bvh.items, lights->count)) {
        return false;
    }
    lights->brightnesses[0] = 1;
    for (uint32_t i = 0; i < lights->count; i++) {
        const FixedLight *light = &lights->items[i];
        const PawlFixedLight *source = &light->source;
        lights->items[i] = prepared(desc->lights[i]);
        lights->brightnesses[i + 1] = 1;
        if (light->range > 0 && vfinite(source->position) && vfinite(source->level) &&
            vfinite(source->direction)) {
            lights->bvh.items.items[lights->bvh.items.count++] =
                (BvhItem){pawl_bounds_around(source->position, vall(light->range)), i};
        }
    }
    return pawl_scene_bvh_build(&lights->bvh, allocator);
}

void pawl_fixed_lights_free(FixedLights *lights, const PawlAllocator *allocator)
{
    pawl_free(allocator, lights->items);
    pawl_free(allocator, lights->brightnesses);
    pawl_scene_bvh_free(&lights->bvh, allocator);
}

static float fade(const PawlFixedLight *light, float distance)
{
    float ratio = light->distance / distance;
    switch (light->falloff) {
    case PAWL_FIXED_LINEAR:
        return 1 - 1 / ratio;
    case PAWL_FIXED_INVERSE:
        return ratio;
    case PAWL_FIXED_INVERSE_SQUARE:
        return ratio * ratio;
    case PAWL_FIXED_SOFT_SQUARE:
        return ratio * ratio / ((1 + ratio) * (1 + ratio));
    default:
        return 1;
    }
}

/* A zero normal faces every way. */
static float incidence(PawlVec3 normal, PawlVec3 towards)
{
    float facing = vdot(normal, towards);
    return vzero(normal) ? 0.8f : facing > 0 ? 0.5f + 0.5f * facing : 0;
}

/* The share of its level that arrives. */
static float share_at(const Brushes *brushes, FixedLight *light, PawlVec3 point, PawlVec3 normal)
{
    const PawlFixedLight *source = &light->source;
    if (source->falloff == PAWL_FIXED_SUN) {
        PawlVec3 towards = vscale(source->direction, -1);
        float share = incidence(normal, towards);
        bool lit = share > 0 && (source->no_shadow ||
                                 pawl_brushes_see_sky(brushes, point, towards, &light->blocker));
        return lit ? share : 0;
    }
    PawlVec3 offset = vsub(source->position, point);
    float distance = pawl_max(vlength(offset), 0.01f);
    if (distance >= light->range) {
        return 0;
    }
    PawlVec3 towards = vscale(offset, 1 / distance);
    float share =
        saturate(light->cone_offset - vdot(towards, source->direction) * light->cone_scale);
    if (source->falloff != PAWL_FIXED_MINIMUM) {
        share *= fade(source, distance) * incidence(normal, towards);
    }
    bool lit = share > 0 && (source->no_shadow ||
                             pawl_brushes_miss(brushes, source->position, point, &light->blocker));
    return lit ? share : 0;
}

static float sky_share(FixedLights *lights, PawlVec3 point, PawlVec3 normal)
{
    /* A spiral over the upper half of a sphere, in steps of equal area. */
    static const PawlVec3 ways[SKY_RAYS] = {
        {{0.27f, 0.96f, 0.09f}},  {{-0.44f, 0.88f, 0.2f}},   {{0.23f, 0.79f, -0.57f}},
        {{0.24f, 0.71f, 0.66f}},  {{-0.69f, 0.63f, -0.36f}}, {{0.81f, 0.54f, -0.22f}},
        {{-0.48f, 0.46f, 0.75f}}, {{-0.15f, 0.38f, -0.91f}}, {{0.75f, 0.29f, 0.59f}},
        {{-0.97f, 0.21f, 0.08f}}, {{0.68f, 0.13f, -0.72f}},  {{-0.02f, 0.08f, 0.99f}}};
    float sum = 0;
    for (int i = 0; i < SKY_RAYS; i++) {
        float share = incidence(normal, ways[i]);
        if (share > 0 &&
            pawl_brushes_see_sky(lights->brushes, point, ways[i], &lights->sky_blockers[i])) {
            sum += share;
        }
    }
    return sum / (0.75f * SKY_RAYS);
}

static Float4 with_light(Float4 sample, const PawlFixedLight *light, float share)
{
    PawlVec3 level = vscale(light->level, share);
    if (light->falloff == PAWL_FIXED_MINIMUM) {
        sample[3] = pawl_max(sample[3], luminance(level));
        return sample;
    }
    return sample + (Float4){level.x, level.y, level.z};
}

typedef struct Baking {
    FixedLayers *layers;
    const PawlVec3 *points;
    size_t count;
    PawlVec3 normal;
    const PawlAllocator *allocator;
    size_t traced; /* lights, so far */
} Baking;

/* NULL if memory runs out. */
static Float4 *samples_of(const Baking *baking, uint32_t channel)
{
    FixedLayers *layers = baking->layers;
    for (size_t i = 0; i < layers->count; i++) {
        if (layers->items[i].channel == channel) {
            return layers->items[i].samples;
        }
    }
    Float4 *samples = pawl_array_reserve(baking->allocator, layers, 1)
                          ? pawl_alloc(baking->allocator, baking->count, sizeof *samples)
                          : NULL;
    if (samples) {
        layers->items[layers->count++] = (FixedLayer){channel, samples};
    }
    return samples;
}

/* A NULL `light` is the sky's glow. */
static bool bake_one(Baking *baking, FixedLights *lights, FixedLight *light)
{
    const PawlFixedLight sky = {.level = lights->sky};
    const PawlFixedLight *source = light ? &light->source : &sky;
    Float4 *samples = NULL;
    bool even = ++baking->traced > MOST_TRACED;
    float share = 0;
    for (size_t i = 0; i < baking->count && (!even || i == 0 || share > 0); i++) {
        PawlVec3 point = baking->points[even ? baking->count / 2 : i];
        if (!even || i == 0) {
            share = light ? share_at(lights->brushes, light, point, baking->normal)
                          : sky_share(lights, point, baking->normal);
        }
        if (share <= 0) {
            continue;
        }
        samples = samples ? samples : samples_of(baking, source->channel);
        if (!samples) {
            return false;
        }
        samples[i] = with_light(samples[i], source, share);
    }
    return true;
}

bool pawl_fixed_lights_bake(FixedLights *lights, const SampleGrid *grid, PawlVec3 *points,
                            FixedLayers *layers, const PawlAllocator *allocator)
{
    const Face *face = grid->face;
    Baking baking = {layers, points, 0, face->plane.normal, allocator};
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            points[baking.count++] = pawl_sample_point(grid, x, y);
        }
    }
    bool complete = vzero(lights->sky) || bake_one(&baking, lights, NULL);
    for (BvhSearch s = bvh_search(&lights->bvh, face->bounds); pawl_scene_bvh_next(&s);) {
        FixedLight *light = &lights->items[s.index];
        PawlVec3 position = light->source.position;
        if (light->source.falloff == PAWL_FIXED_SUN ||
            (plane_distance(face->plane, position) > 0 &&
             bounds_distance(face->bounds, position) < light->range)) {
            complete &= bake_one(&baking, lights, light);
        }
    }
    return complete;
}

/* Too bright a colour is scaled down whole, so that it keeps its hue. */
static PawlVec3 linear_light(const FixedLights *lights, Float4 sum)
{
    PawlVec3 level = vmax(vmax(pawl_vec3(sum[0], sum[1], sum[2]), vall(sum[3])), lights->least);
    level = vscale(level, BRIGHTEST / pawl_max(glms_vec3_max(level), BRIGHTEST));
    return vscale(vmul(level, pawl_vec3(sqrtf(level.x), sqrtf(level.y), sqrtf(level.z))), GAIN);
}

PawlVec3 pawl_fixed_lights_sum(const FixedLights *lights, const FixedLayers *layers, size_t sample)
{
    Float4 sum = {0};
    for (size_t i = 0; i < layers->count; i++) {
        sum += layers->items[i].samples[sample] * lights->brightnesses[layers->items[i].channel];
    }
    return linear_light(lights, sum);
}

PawlVec3 pawl_fixed_lights_at(FixedLights *lights, PawlVec3 point)
{
    Float4 sum = {0};
    if (!vzero(lights->sky)) {
        sum = with_light(sum, &(PawlFixedLight){.level = lights->sky},
                         sky_share(lights, point, vall(0)));
    }
    BvhSearch search = bvh_search(&lights->bvh, (PawlBounds){point, point});
    while (pawl_scene_bvh_next(&search)) {
        FixedLight *light = &lights->items[search.index];
        sum = with_light(sum, &light->source,
                         share_at(lights->brushes, light, point, vall(0)) *
                             lights->brightnesses[light->source.channel]);
    }
    return linear_light(lights, sum);
}
