/* What does not move: materials, brushes, lights and atmosphere. */
#include "view_internal.h"

#include <pawl/game/standard.h>

AssetPath pawl_level_view_find(const PawlLevelView *view, const char *name)
{
    AssetPath path;
    const PawlLevelFiles files = {.level_path = view->level_path,
                                  .fallback_folder = view->fallback_folder};
    pawl_level_find_asset(&files, name, path.text, sizeof path.text);
    return path;
}

static PawlSceneMaterial *create_material(PawlLevelView *view, const PawlLevelMaterial *material,
                                          PawlError *error)
{
    const char *names[] = {material->albedo, material->normal, material->orm};
    AssetPath paths[PAWL_COUNT(names)];
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        if (names[i] && names[i][0]) {
            paths[i] = pawl_level_view_find(view, names[i]);
            names[i] = paths[i].text;
        } else {
            names[i] = NULL;
        }
    }
    const float *color = material->base_color;
    PawlSceneMaterialDesc desc = {pawl_vec3(color[0], color[1], color[2]),
                                  color[3],
                                  material->roughness,
                                  material->metallic,
                                  material->emissive,
                                  material->repeats_per_metre,
                                  names[0],
                                  names[1],
                                  names[2]};
    return pawl_scene_material_create(view->desc.scene, &desc, error);
}

static PawlAtmosphere atmosphere_of(const PawlLevel *level)
{
    bool sunny = false;
    for (size_t i = 0; i < level->light_count; i++) {
        sunny |= level->lights[i].type == PAWL_LEVEL_LIGHT_DIRECTIONAL &&
                 level->lights[i].intensity >= 1;
    }
    PawlVec3 sky = pawl_vec3_along(pawl_vec3(0.03f, 0.09f, 0.28f), level->fog_color, 0.5f);
    /* A level with no lights at all can still be walked through. */
    PawlVec3 ambient =
        level->light_count ? pawl_vec3(0.13f, 0.14f, 0.17f) : pawl_vec3(0.6f, 0.6f, 0.6f);
    return (PawlAtmosphere){
        pawl_value_vec3(&level->extras, "ambientColor", ambient), level->fog_color,
        level->fog_density,
        pawl_value_vec3(&level->extras, "skyColor", sunny ? sky : pawl_vec3(0, 0, 0)), 1};
}

static PawlScenery *create_scenery(PawlLevelView *view, PawlError *error)
{
    const PawlLevel *level = view->level;
    PawlBlock *blocks = pawl_alloc(view->allocator, level->brush_count, sizeof *blocks);
    if (!blocks) {
        pawl_fail_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        blocks[i] = (PawlBlock){
            pawl_brush_bounds(brush),
            (int8_t)((brush->ramp == PAWL_RAMP_POS_X) - (brush->ramp == PAWL_RAMP_NEG_X)),
            (int8_t)((brush->ramp == PAWL_RAMP_POS_Z) - (brush->ramp == PAWL_RAMP_NEG_Z)),
            !brush->casts_shadow, view->materials[brush->material]};
    }
    PawlScenery *scenery = pawl_scenery_create(view->desc.scene, blocks, level->brush_count, error);
    pawl_free(view->allocator, blocks);
    return scenery;
}

bool pawl_level_view_build(PawlLevelView *view, PawlError *error)
{
    view->atmosphere = atmosphere_of(view->level);
    for (size_t i = 0; i < view->level->material_count; i++) {
        view->materials[i] = create_material(view, &view->level->materials[i], error);
        if (!view->materials[i]) {
            return false;
        }
    }
    view->scenery = create_scenery(view, error);
    return view->scenery;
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
        pawl_scene_add_light(view->desc.scene,
                             &(PawlSceneLight){types[light->type], light->at, light->direction,
                                               light->color,
                                               light->intensity * view->brightnesses[i],
                                               light->range, .casts_shadow = light->casts_shadow});
    }
}
