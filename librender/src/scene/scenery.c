#include "scene_internal.h"

static void release_scenery(Resource *resource)
{
    PawlScenery *scenery = (PawlScenery *)resource;
    const PawlAllocator *allocator = resource->scene->allocator;
    if (scenery->lightmap) {
        pawl_lightmap_free(scenery->lightmap);
    }
    pawl_free(allocator, scenery->lightmap);
    pawl_faces_free(&scenery->faces, allocator);
    pawl_brushes_free(&scenery->brushes, allocator);
}

PawlScenery *pawl_scenery_create(PawlScene *scene, const PawlBlock *blocks, size_t count,
                                 PawlError *error)
{
    PawlScenery *scenery = pawl_resource_create(scene, sizeof *scenery, release_scenery, error);
    if (!scenery) {
        return NULL;
    }
    const PawlAllocator *allocator = scene->allocator;
    Brushes *brushes = &scenery->brushes;
    bool built = pawl_brushes_build(brushes, blocks, count, allocator) || pawl_fail_memory(error);
    for (size_t i = 0; i < brushes->count; i++) {
        Brush *brush = &brushes->items[i];
        brush->material = brush->material ? brush->material : scene->plain;
        brush->opaque = brush->material->opacity >= 1;
        brush->casts_shadow &= brush->opaque;
    }
    if (built && pawl_faces_build(&scenery->faces, brushes, allocator, error)) {
        scenery->lightmap = pawl_alloc(allocator, 1, sizeof *scenery->lightmap);
        if (scenery->lightmap &&
            pawl_lightmap_init(scenery->lightmap, &scenery->faces, brushes, allocator)) {
            return scenery;
        }
        pawl_fail_memory(error);
    }
    pawl_scenery_destroy(scenery);
    return NULL;
}

void pawl_scenery_destroy(PawlScenery *scenery)
{
    pawl_resource_destroy(scenery);
}
