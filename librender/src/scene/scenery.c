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
    pawl_solids_free(&scenery->solids, allocator);
}

PawlScenery *pawl_scenery_create(PawlScene *scene, const PawlBlock *blocks, size_t count,
                                 PawlError *error)
{
    PawlScenery *scenery = pawl_resource_create(scene, sizeof *scenery, release_scenery, error);
    if (!scenery) {
        return NULL;
    }
    const PawlAllocator *allocator = scene->allocator;
    Solids *solids = &scenery->solids;
    bool built = pawl_solids_build(solids, blocks, count, allocator) || pawl_fail_memory(error);
    for (size_t i = 0; i < solids->count; i++) {
        Solid *solid = &solids->items[i];
        solid->material = solid->material ? solid->material : scene->plain;
        solid->opaque = solid->material->opacity >= 1;
        solid->casts_shadow &= solid->opaque;
    }
    if (built && pawl_faces_build(&scenery->faces, solids, allocator, error)) {
        scenery->lightmap = pawl_alloc(allocator, 1, sizeof *scenery->lightmap);
        if (scenery->lightmap &&
            pawl_lightmap_init(scenery->lightmap, &scenery->faces, solids, allocator)) {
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
