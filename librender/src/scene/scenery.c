#include "scene_internal.h"

static void release_scenery(Resource *resource)
{
    PawlScenery *scenery = (PawlScenery *)resource;
    const PawlAllocator *allocator = resource->scene->allocator;
    if (scenery->lightmap) {
        pawl_lightmap_free(scenery->lightmap);
    }
    for (size_t i = 0; scenery->casters && i < scenery->caster_count; i++) {
        pawl_mesh_destroy(scenery->casters[i]);
    }
    pawl_free(allocator, scenery->casters);
    pawl_free(allocator, scenery->lightmap);
    pawl_faces_free(&scenery->faces, allocator);
    pawl_brushes_free(&scenery->brushes, allocator);
}

static SideType type_of(const PawlSceneMaterial *material)
{
    static const SideType types[] = {[PAWL_SCENE_MATERIAL_PLAIN] = SIDE_OPAQUE,
                                     [PAWL_SCENE_MATERIAL_SKY] = SIDE_SKY,
                                     [PAWL_SCENE_MATERIAL_UNSEEN] = SIDE_UNSEEN,
                                     [PAWL_SCENE_MATERIAL_FENCE] = SIDE_FENCE,
                                     [PAWL_SCENE_MATERIAL_LIQUID] = SIDE_LIQUID};
    SideType type = material ? types[material->type] : SIDE_OPAQUE;
    return material && type == SIDE_OPAQUE && material->opacity < 1 ? SIDE_GLASS : type;
}

static bool check_numbers(const PawlSceneryDesc *desc, PawlError *error)
{
    for (size_t i = 0; i < desc->brush_count; i++) {
        if (desc->brushes[i].part > desc->brush_count) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "brush %zu is of part %u, but there are only %zu brushes", i,
                             desc->brushes[i].part, desc->brush_count);
        }
    }
    for (size_t i = 0; i < desc->light_count; i++) {
        if (desc->lights[i].channel > desc->light_count) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "light %zu is on channel %u, but there are only %zu lights", i,
                             desc->lights[i].channel, desc->light_count);
        }
    }
    return true;
}

static bool fill_scenery(PawlScenery *scenery, const PawlSceneryDesc *desc, PawlError *error)
{
    const PawlScene *scene = scenery->resource.scene;
    const PawlAllocator *allocator = scene->allocator;
    Brushes *brushes = &scenery->brushes;
    if (!pawl_brushes_build(brushes, desc->brushes, desc->brush_count, type_of, allocator)) {
        return pawl_fail_memory(error);
    }
    for (size_t i = 0; i < brushes->sides.count; i++) {
        PawlSceneryFace *face = &brushes->sides.items[i].face;
        face->material = face->material ? face->material : scene->plain;
    }
    if (!pawl_faces_build(&scenery->faces, brushes, allocator, error)) {
        return false;
    }
    scenery->caster_count = scenery->faces.parts.count + brushes->count / BRUSHES_IN_A_CASTER + 1;
    scenery->casters = pawl_alloc(allocator, scenery->caster_count, sizeof(PawlMesh *));
    scenery->lightmap = pawl_alloc(allocator, 1, sizeof *scenery->lightmap);
    return (scenery->casters && scenery->lightmap &&
            pawl_lightmap_init(scenery->lightmap, &scenery->faces, brushes, desc, allocator)) ||
           pawl_fail_memory(error);
}

PawlScenery *pawl_scenery_build(PawlScene *scene, const PawlSceneryDesc *desc, PawlError *error)
{
    PawlScenery *scenery = check_numbers(desc, error) ? pawl_resource_create(scene, sizeof *scenery,
                                                                             release_scenery, error)
                                                      : NULL;
    if (scenery && !fill_scenery(scenery, desc, error)) {
        pawl_scenery_destroy(scenery);
        return NULL;
    }
    return scenery;
}

PawlScenery *pawl_scenery_create(PawlScene *scene, const PawlBlock *blocks, size_t count,
                                 PawlError *error)
{
    PawlSceneryBrush *brushes = pawl_alloc(scene->allocator, count, sizeof *brushes);
    PawlPlane *slopes = pawl_alloc(scene->allocator, count, sizeof *slopes);
    PawlScenery *scenery = NULL;
    if (brushes && slopes) {
        for (size_t i = 0; i < count; i++) {
            brushes[i] = pawl_scenery_brush_from_block(&blocks[i], &slopes[i]);
        }
        scenery = pawl_scenery_build(
            scene, &(PawlSceneryDesc){.brushes = brushes, .brush_count = count}, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_free(scene->allocator, brushes);
    pawl_free(scene->allocator, slopes);
    return scenery;
}

void pawl_scenery_destroy(PawlScenery *scenery)
{
    pawl_resource_destroy(scenery);
}

void pawl_scenery_set_brightness(PawlScenery *scenery, uint32_t channel, float brightness)
{
    FixedLights *lights = &scenery->lightmap->fixed;
    if (channel > 0 && channel <= lights->count) {
        lights->brightnesses[channel] = or_default(brightness, 0);
    }
}

const PawlSceneMaterial *pawl_scenery_liquid_at(const PawlScenery *scenery, uint32_t part,
                                                PawlVec3 point)
{
    const Brushes *brushes = &scenery->brushes;
    BvhSearch search = bvh_search(&brushes->bvh, (PawlBounds){point, point});
    while (pawl_scene_bvh_next(&search)) {
        const Brush *brush = &brushes->items[search.index];
        if (!brush->is_liquid || brush->part != part || !pawl_scenery_brush_holds(brush, point)) {
            continue;
        }
        for (uint32_t i = 0; i < brush->side_count; i++) {
            if (brush->sides[i].type == SIDE_LIQUID) {
                return brush->sides[i].face.material;
            }
        }
    }
    return NULL;
}

PawlVec3 pawl_scene_fixed_light(PawlScene *scene, PawlVec3 point)
{
    LightProbe *probe = &scene->probe;
    if (!scene->scenery || !scene->scenery->lightmap->fixed.any) {
        return vall(0);
    }
    if (!probe->valid || glms_vec3_distance2(probe->point, point) > 1) {
        *probe = (LightProbe){true, point,
                              pawl_fixed_lights_at(&scene->scenery->lightmap->fixed, point)};
    }
    return probe->light;
}
