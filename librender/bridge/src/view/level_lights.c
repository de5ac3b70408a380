/* A level's air and lights. Those with a map's falloffs become the scenery's fixed lights, with a
 * channel for each name and style; the others are given to the scene each frame. */
#include "view_internal.h"

#include <pawl/core/random.h>
#include <pawl/game/standard.h>

#include <stdlib.h>
#include <string.h>

#define DARKEST 0.24f     /* the least light of any map, which stands in for bounced light */
#define MAP_EXPOSURE 1.5f /* maps' images are dark */
#define UNLIT 0.8f        /* that of a map with no lights at all */

static bool is_fixed(const PawlLevelLight *light)
{
    return light->falloff != PAWL_FALLOFF_PHYSICAL;
}

bool pawl_level_is_lit_like_a_map(const PawlLevel *level)
{
    if (pawl_value_member(&level->extras, "ambientColor")) {
        return false;
    }
    bool any = level->lenient || glms_vec3_norm2(level->least_light) > 0 ||
               glms_vec3_norm2(level->sky_light) > 0;
    for (size_t i = 0; i < level->light_count; i++) {
        any |= is_fixed(&level->lights[i]);
    }
    return any;
}

static float exposure_of(const PawlLevel *level)
{
    return pawl_level_is_lit_like_a_map(level) ? MAP_EXPOSURE : 1;
}

/* A map gives its fog's colour as it should look. */
static PawlVec3 fog_color_of(const PawlLevel *level)
{
    PawlVec3 color = level->fog_color;
    for (int i = 0; level->fog_squared && i < 3; i++) {
        color.raw[i] = powf(pawl_max(color.raw[i], 0), 2.2f) / exposure_of(level);
    }
    return color;
}

PawlAtmosphere pawl_level_atmosphere(const PawlLevel *level)
{
    bool sunny = false;
    bool has_sky = false;
    for (size_t i = 0; i < level->light_count; i++) {
        sunny |= level->lights[i].type == PAWL_LEVEL_LIGHT_DIRECTIONAL &&
                 level->lights[i].intensity >= 1;
    }
    for (size_t i = 0; i < level->material_count; i++) {
        has_sky |= level->materials[i].type == PAWL_LEVEL_MATERIAL_SKY;
    }
    PawlVec3 haze =
        has_sky && level->fog_density == 0 ? pawl_vec3(0.2f, 0.19f, 0.26f) : fog_color_of(level);
    PawlVec3 sky = pawl_vec3_along(pawl_vec3(0.03f, 0.09f, 0.28f), haze, 0.5f);
    /* A level with no lights at all can still be walked through. */
    PawlVec3 ambient = pawl_level_is_lit_like_a_map(level) ? pawl_vec3(0, 0, 0)
                       : level->light_count                ? pawl_vec3(0.13f, 0.14f, 0.17f)
                                                           : pawl_vec3(0.6f, 0.6f, 0.6f);
    return (PawlAtmosphere){.ambient = pawl_value_vec3(&level->extras, "ambientColor", ambient),
                            .fog_color = haze,
                            .fog_density = level->fog_density,
                            .sky_color =
                                pawl_value_vec3(&level->extras, "skyColor",
                                                sunny || has_sky ? sky : pawl_vec3(0, 0, 0)),
                            .exposure = exposure_of(level),
                            .fog_squared = level->fog_squared};
}

static int compare_channels(const void *first, const void *second)
{
    const PawlLevelLight *a = *(const PawlLevelLight *const *)first;
    const PawlLevelLight *b = *(const PawlLevelLight *const *)second;
    if (a->style != b->style) {
        return a->style < b->style ? -1 : 1;
    }
    return strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

/* Leaves in `channels` one light of each name and style, in order. */
static bool list_channels(PawlLevelView *view)
{
    const PawlLevel *level = view->level;
    for (size_t i = 0; i < level->light_count; i++) {
        const PawlLevelLight *light = &level->lights[i];
        if (is_fixed(light) && (light->name || light->style) &&
            !pawl_array_push(view->allocator, &view->channels, light)) {
            return false;
        }
    }
    pawl_array_sort(&view->channels, compare_channels);
    const PawlLevelLight **lights = view->channels.items;
    size_t count = 0;
    for (size_t i = 0; i < view->channels.count; i++) {
        if (count == 0 || compare_channels(&lights[count - 1], &lights[i]) != 0) {
            lights[count++] = lights[i];
        }
    }
    view->channels.count = count;
    return true;
}

static uint32_t channel_of(const PawlLevelView *view, const PawlLevelLight *light)
{
    if (!light->name && light->style == 0) {
        return 0;
    }
    const PawlLevelLight **found = bsearch(&light, view->channels.items, view->channels.count,
                                           sizeof(const PawlLevelLight *), compare_channels);
    return 1 + (found - view->channels.items);
}

static PawlFixedLight fixed_light(const PawlLevelView *view, const PawlLevelLight *light)
{
    static const PawlFixedFalloff falloffs[] = {
        [PAWL_FALLOFF_LINEAR] = PAWL_FIXED_LINEAR,
        [PAWL_FALLOFF_INVERSE] = PAWL_FIXED_INVERSE,
        [PAWL_FALLOFF_INVERSE_SQUARE] = PAWL_FIXED_INVERSE_SQUARE,
        [PAWL_FALLOFF_NONE] = PAWL_FIXED_EVEN,
        [PAWL_FALLOFF_MINIMUM] = PAWL_FIXED_MINIMUM,
        [PAWL_FALLOFF_SOFT_SQUARE] = PAWL_FIXED_SOFT_SQUARE};
    bool is_sun = light->type == PAWL_LEVEL_LIGHT_DIRECTIONAL;
    float cone = light->cone > 0 ? light->cone / 2 : 0.7f;
    return (PawlFixedLight){.falloff = is_sun ? PAWL_FIXED_SUN : falloffs[light->falloff],
                            .position = light->at,
                            .direction = light->direction,
                            .level = glms_vec3_scale(light->color, light->intensity),
                            .distance = light->falloff_distance,
                            .cone = light->type == PAWL_LEVEL_LIGHT_SPOT ? cone : 0,
                            .channel = channel_of(view, light),
                            .no_shadow = !light->casts_shadow};
}

bool pawl_level_view_fix_lights(PawlLevelView *view, PawlSceneryDesc *desc, PawlFixedLight *lights)
{
    const PawlLevel *level = view->level;
    if (!list_channels(view)) {
        return false;
    }
    desc->lights = lights;
    for (size_t i = 0; i < level->light_count; i++) {
        if (is_fixed(&level->lights[i])) {
            lights[desc->light_count++] = fixed_light(view, &level->lights[i]);
        }
    }
    desc->least_light = level->least_light;
    desc->sky_light = level->sky_light;
    if (pawl_level_is_lit_like_a_map(level)) {
        bool unlit = level->light_count == 0 && glms_vec3_norm2(level->sky_light) == 0 &&
                     glms_vec3_norm2(level->least_light) == 0;
        desc->least_light =
            glms_vec3_maxv(level->least_light, glms_vec3_broadcast(unlit ? UNLIT : DARKEST));
    }
    return true;
}

static float wave(uint32_t tick, uint32_t period)
{
    return 0.5f - 0.5f * cosf(2 * PAWL_PI * (tick % period) / period);
}

/* It changes ten times a second. */
static float style_brightness(uint32_t style, uint32_t steps)
{
    uint32_t tick = steps / (PAWL_STEPS_PER_SECOND / 10);
    PawlRandom random = pawl_random_seed(tick, style);
    float chance = pawl_random_unit(&random);
    switch (style) {
    case 2:
        return 2 * wave(tick, 50);
    case 5:
        return 0.7f + 1.2f * wave(tick, 34);
    case 11:
        return 1.4f * wave(tick, 35);
    case 4:
        return tick % 2;
    case 9:
        return tick % 16 < 8 ? 0 : 2;
    case 10: /* a failing tube */
        return chance < 0.3f ? 0 : 1;
    default:
        return style == 0 || style > 11 ? 1 : 0.9f + 0.3f * chance;
    }
}

void pawl_level_view_add_lights(PawlLevelView *view)
{
    static const PawlSceneLightType types[] = {[PAWL_LEVEL_LIGHT_POINT] = PAWL_SCENE_POINT_LIGHT,
                                               [PAWL_LEVEL_LIGHT_DIRECTIONAL] =
                                                   PAWL_SCENE_DIRECTIONAL_LIGHT,
                                               [PAWL_LEVEL_LIGHT_SPOT] = PAWL_SCENE_SPOT_LIGHT};
    pawl_light_brightnesses(view->desc.sim, view->brightnesses);
    for (size_t i = 0; i < view->level->light_count; i++) {
        const PawlLevelLight *light = &view->level->lights[i];
        if (light->style) {
            view->brightnesses[i] *= style_brightness(light->style, pawl_sim_steps(view->desc.sim));
        }
        if (!is_fixed(light)) {
            pawl_scene_add_light(
                view->desc.scene,
                &(PawlSceneLight){.type = types[light->type],
                                  .position = light->at,
                                  .direction = light->direction,
                                  .color = light->color,
                                  .intensity = light->intensity * view->brightnesses[i],
                                  .range = light->range,
                                  .cone = light->cone / 2,
                                  .casts_shadow = light->casts_shadow});
        }
    }
    for (uint32_t i = 0; i < view->channels.count; i++) {
        pawl_scenery_set_brightness(
            view->scenery, i + 1,
            view->brightnesses[view->channels.items[i] - view->level->lights]);
    }
}
