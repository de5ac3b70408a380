/* A level's terrains and meshes as the scene's. */
#include "view_internal.h"

#include <pawl/game/terrain.h>

static PawlVec3 sun_of(const PawlLevel *level)
{
    for (size_t i = 0; i < level->light_count; i++) {
        const PawlLevelLight *light = &level->lights[i];
        if (light->type == PAWL_LEVEL_LIGHT_DIRECTIONAL && light->casts_shadow) {
            return light->direction;
        }
    }
    return glms_vec3_zero();
}

static PawlSceneTerrain *create_terrain(const PawlLevelView *view, const PawlTerrain *terrain,
                                        PawlError *error)
{
    PawlSceneCover covers[PAWL_MAX_COVERS];
    uint32_t count = 0;
    for (const PawlCover *cover = terrain->covers; cover < terrain->covers + terrain->cover_count;
         cover++) {
        covers[count] =
            (PawlSceneCover){.material = pawl_level_view_material(view, cover->material),
                             .min_slope = cover->min_slope,
                             .max_slope = cover->max_slope,
                             .min_height = cover->min_height,
                             .max_height = cover->max_height,
                             .slope_blend = cover->slope_blend,
                             .height_blend = cover->height_blend};
        /* To the scene, an empty range is an open one. */
        count += cover->min_slope < cover->max_slope && cover->min_height < cover->max_height;
    }
    const PawlSceneTerrainDesc desc = {.field = pawl_terrain_field(terrain),
                                       .material =
                                           pawl_level_view_material(view, terrain->material),
                                       .covers = covers,
                                       .cover_count = count,
                                       .sun = sun_of(view->level),
                                       .scenery = view->scenery,
                                       .no_shadow = !terrain->casts_shadow};
    return pawl_scene_terrain_create(view->desc.scene, &desc, error);
}

/* In the level's space, so that its material is laid by the metre. */
static PawlMesh *create_mesh(const PawlLevelView *view, const PawlLevelMesh *mesh, PawlError *error)
{
    const PawlTransform place = pawl_level_mesh_transform(mesh);
    PawlMeshBuilder builder = pawl_mesh_builder(view->allocator);
    for (const uint32_t *index = mesh->triangles->indices;
         index < mesh->triangles->indices + mesh->triangles->index_count; index += 3) {
        PawlVec3 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = pawl_transform_point(place, mesh->triangles->positions[index[i]]);
        }
        pawl_mesh_add_face(&builder, corners, 3);
    }
    PawlMesh *made = pawl_mesh_create(view->desc.scene, &builder, error);
    pawl_mesh_builder_free(&builder);
    return made;
}

/* A mesh whose model this machine lacks is drawn as its bare triangles. */
static bool create_look(PawlLevelView *view, const PawlLevelMesh *mesh, MeshLook *look,
                        PawlError *error)
{
    if (mesh->unseen) {
        return true;
    }
    const PawlModel *model = mesh->model ? pawl_level_view_model(view, mesh->model) : NULL;
    if (model && !pawl_model_is_stand_in(model)) {
        look->model = model;
        return true;
    }
    look->material = pawl_level_view_material(view, mesh->material);
    look->mesh = create_mesh(view, mesh, error);
    return look->mesh;
}

bool pawl_level_view_create_ground(PawlLevelView *view, PawlError *error)
{
    const PawlLevel *level = view->level;
    view->terrains = pawl_alloc(view->allocator, level->terrain_count, sizeof(PawlSceneTerrain *));
    view->mesh_looks = pawl_alloc(view->allocator, level->mesh_count, sizeof *view->mesh_looks);
    if (!view->terrains || !view->mesh_looks) {
        return pawl_fail_memory(error);
    }
    bool created = true;
    for (size_t i = 0; created && i < level->terrain_count; i++) {
        view->terrains[i] = create_terrain(view, &level->terrains[i], error);
        created = view->terrains[i];
    }
    for (size_t i = 0; created && i < level->mesh_count; i++) {
        created = create_look(view, &level->meshes[i], &view->mesh_looks[i], error);
    }
    return created;
}

void pawl_level_view_free_ground(PawlLevelView *view)
{
    for (size_t i = 0; view->terrains && i < view->level->terrain_count; i++) {
        pawl_scene_terrain_destroy(view->terrains[i]);
    }
    for (size_t i = 0; view->mesh_looks && i < view->level->mesh_count; i++) {
        pawl_mesh_destroy(view->mesh_looks[i].mesh);
    }
    pawl_free(view->allocator, view->terrains);
    pawl_free(view->allocator, view->mesh_looks);
}

void pawl_level_view_draw_ground(const PawlLevelView *view)
{
    PawlScene *scene = view->desc.scene;
    for (size_t i = 0; i < view->level->terrain_count; i++) {
        pawl_scene_draw_terrain(scene, view->terrains[i]);
    }
    for (size_t i = 0; i < view->level->mesh_count; i++) {
        const MeshLook *look = &view->mesh_looks[i];
        if (look->model) {
            pawl_scene_draw_model(scene, look->model,
                                  pawl_level_mesh_transform(&view->level->meshes[i]), NULL);
        } else {
            pawl_scene_draw_mesh(scene, look->mesh, pawl_transform_identity(),
                                 &(PawlLook){.material = look->material});
        }
    }
}
