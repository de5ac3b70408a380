/* Light culling and the lighting model on the CPU. Bounced light is approximated as in instant
 * radiosity: a lamp has six virtual point lights, placed just short of where rays from it land, and
 * a directional light has six directions of sky. */
#include "light.h"

#include "geometry/order.h"

#include <pawl/core/hash.h>

#define BRIGHTNESS 0.4f /* per unit of intensity */
#define BOUNCE 0.13f    /* the share of a lamp's light that is bounced */
#define SKYLIGHT 0.3f   /* the same for a directional light */

bool pawl_light_prepare(Light *light, const PawlSceneLight *source)
{
    bool directional = source->type == PAWL_SCENE_DIRECTIONAL_LIGHT;
    PawlVec3 direction = vunit(source->direction);
    float range = directional || !(source->range > 0) ? 0 : pawl_max(source->range, 0.001f);
    *light = (Light){
        .position = directional ? vall(0) : source->position,
        .direction = vzero(direction) ? pawl_vec3(0, -1, 0) : direction,
        .color = vmax(vscale(source->color, source->intensity * BRIGHTNESS), vall(0)),
        .range = range,
        .inverse_range2 = range > 0 ? 1 / (range * range) : 0,
        .cone_offset = 1,
        .directional = directional,
        .casts_shadow = source->casts_shadow,
        .shadow_map = NO_SHADOW_MAP,
    };
    light->color = vmin(light->color, vall(1e4f));
    if (source->type == PAWL_SCENE_SPOT_LIGHT) {
        float cone = pawl_clamp(or_default(source->cone, 0.7f), 0.02f, 3);
        light->cone_scale = 1 / (cosf(0.55f * cone) - cosf(cone));
        light->cone_offset = -cosf(cone) * light->cone_scale;
    }
    light->bounds =
        pawl_bounds_around(light->position, vall(pawl_min(or_default(range, 1e6f), 1e6f)));
    PawlVec3 shape[] = {
        light->position, light->direction,
        pawl_vec3(range, light->cone_scale, source->type * 2 + source->casts_shadow)};
    light->key = pawl_hash(shape, sizeof shape, 0);
    return source->intensity > 0 && !vzero(light->color) && vfinite(light->position) &&
           vfinite(light->direction);
}

static int compare_lights(const void *first, const void *second)
{
    const Light *a = first;
    const Light *b = second;
    ORDER_BY(a->distance, b->distance)
    ORDER_BY(a->key, b->key)
    return 0;
}

static int compare_keys(const void *first, const void *second)
{
    ORDER_BY(*(const uint64_t *)first, *(const uint64_t *)second)
    return 0;
}

bool pawl_lights_was_culled(const Lights *lights, uint64_t key)
{
    return lights->culled.count > 0 &&
           bsearch(&key, lights->culled.items, lights->culled.count, sizeof key, compare_keys);
}

bool pawl_lights_cull(Lights *lights, const Occlusion *occlusion, const PawlAllocator *allocator)
{
    PawlVec3 eye = occlusion->view.frame.origin;
    size_t count = 0;
    bool complete = true;
    lights->culled.count = 0;
    for (size_t i = 0; i < lights->list.count; i++) {
        Light *light = &lights->list.items[i];
        light->distance = light->directional ? 0 : vlength(vsub(light->position, eye));
        if (light->distance < light->range + 1 ||
            pawl_occlusion_visible(occlusion, light->bounds)) {
            lights->list.items[count++] = *light;
        } else {
            complete &= pawl_array_push(allocator, &lights->culled, light->key);
        }
    }
    pawl_array_sort(&lights->culled, compare_keys);
    lights->list.count = count;
    pawl_array_sort(&lights->list, compare_lights);
    lights->bvh.items.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        complete &= pawl_array_push(allocator, &lights->bvh.items,
                                    (BvhItem){lights->list.items[i].bounds, i});
    }
    return pawl_scene_bvh_build(&lights->bvh, allocator) && complete;
}

/* For a directional light these are directions towards the sky; for a lamp, points 80% of the way
 * to where its rays first hit. */
static void place_bounce_points(Light *light, const Brushes *brushes)
{
    static const PawlVec3 around[BOUNCE_POINTS] = {
        {{0.68f, -0.25f, 0.69f}},  {{-0.69f, -0.25f, 0.68f}}, {{-0.68f, -0.25f, -0.69f}},
        {{0.69f, -0.25f, -0.68f}}, {{0.02f, -1, 0.01f}},      {{0.01f, 1, 0.02f}}};
    float reach = pawl_min(or_default(light->range, 100) * 0.45f, 6);
    for (int i = 0; i < BOUNCE_POINTS; i++) {
        if (light->directional) {
            light->bounce_points[i] = i == 4 ? vscale(light->direction, -1)
                                             : vunit(vadd(around[i], pawl_vec3(0, 1.2f, 0)));
            continue;
        }
        PawlVec3 way = vunit(valong(around[i], light->direction, light->cone_scale > 0 ? 1.5f : 0));
        PawlVec3 end = valong(light->position, way, reach);
        float clear = pawl_brushes_clear_fraction(brushes, light->position, end);
        light->bounce_points[i] = vmix(light->position, end, 0.8f * clear);
    }
    light->bounce_placed = true;
}

void pawl_light_gather_occluders(Light *light, const Brushes *brushes, PawlBounds region,
                                 const Plane *floor, Occluders *occluders)
{
    if (!light->casts_shadow || !brushes) {
        pawl_occluders_gather(occluders, NULL, region, NULL);
        return;
    }
    if (!light->bounce_placed) {
        place_bounce_points(light, brushes);
    }
    PawlBounds swept = light->directional ? region : bounds_with(region, light->position);
    for (int i = 0; i < BOUNCE_POINTS; i++) {
        PawlVec3 bounce = light->bounce_points[i];
        if (light->directional) { /* no ray is longer than that from the rearmost corner */
            PawlVec3 rear = bounds_furthest(region, vscale(bounce, -1));
            bounce = vadd(pawl_brushes_beyond(brushes, rear, bounce),
                          vsub(bounds_furthest(region, bounce), rear));
        }
        swept = bounds_with(swept, bounce);
    }
    pawl_occluders_gather(occluders, brushes, swept, floor);
}

bool pawl_light_unoccluded(const Light *light, Occluders *occluders, PawlVec3 point)
{
    if (occluders->count == 0) {
        return true;
    }
    PawlVec3 source = light->directional ? pawl_brushes_beyond(occluders->brushes, point,
                                                               vscale(light->direction, -1))
                                         : light->position;
    return pawl_occluders_miss(occluders, source, point);
}

static float bounce_falloff(const Light *light, PawlVec3 offset)
{
    return light->directional ? SKYLIGHT : BOUNCE / (1 + vdot(offset, offset) / 24);
}

float pawl_light_bounce(const Light *light, Occluders *occluders, PawlVec3 point, PawlVec3 normal)
{
    PawlVec3 offset =
        light->directional ? vscale(light->direction, -1) : vsub(light->position, point);
    /* A beam gives the room less light than a bare lamp does. */
    float window = light_window(light, vdot(offset, offset)) * (light->cone_scale > 0 ? 0.3f : 1);
    if (!occluders->brushes || window == 0) {
        return window * bounce_falloff(light, offset) *
               (0.55f + 0.2f * vdot(vunit(offset), normal));
    }
    float sum = 0;
    for (int i = 0; i < BOUNCE_POINTS; i++) {
        PawlVec3 source = light->bounce_points[i];
        offset = light->directional ? source : vsub(source, point);
        source =
            light->directional ? pawl_brushes_beyond(occluders->brushes, point, source) : source;
        float facing = vzero(normal) ? 0.4f : vdot(vunit(offset), normal);
        if (facing > 0 && pawl_occluders_miss(occluders, source, point)) {
            sum += bounce_falloff(light, offset) * sqrtf(facing);
        }
    }
    return window * sum / BOUNCE_POINTS;
}

PawlVec3 pawl_light_approximate(const Light *light, PawlBounds bounds, PawlVec3 normal)
{
    if (light->casts_shadow && light_is_faint(light, bounds)) {
        return vall(0);
    }
    PawlVec3 middle = pawl_bounds_centre(bounds);
    PawlVec3 towards;
    float share = light_falloff(light, middle, &towards);
    share *= vzero(normal) ? 0.35f : pawl_max(vdot(towards, normal), 0);
    return vscale(light->color, share + pawl_light_bounce(light, &(Occluders){0}, middle, normal));
}

void pawl_light_set_add(LightSet *set, uint32_t index)
{
    uint32_t at = set->count++;
    for (; at > 0 && set->indices[at - 1] > index; at--) {
        set->indices[at] = set->indices[at - 1];
    }
    set->indices[at] = index;
}
