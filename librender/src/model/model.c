/* Loading a model into a scene. */
#include "model.h"

#include "materials.h"

#include <pawl/core/path.h>
#include <pawl/core/text.h>

#include <string.h>

PawlModelData *pawl_model_read(const char *path, const PawlModelDesc *desc, PawlIssues *issues)
{
    if (pawl_path_has_extension(path, ".gltf") || pawl_path_has_extension(path, ".glb")) {
        return pawl_gltf_load(path, desc, issues);
    }
    if (pawl_path_has_extension(path, ".obj")) {
        return pawl_obj_load(path, desc, issues);
    }
    pawl_issues_add(issues, PAWL_ERROR, NULL, "a model must be .gltf, .glb or .obj");
    return NULL;
}

static void release_model(Resource *resource)
{
    PawlModel *model = (PawlModel *)resource;
    const PawlModelData *data = model->data;
    for (uint32_t mesh = 0; model->parts && mesh < data->mesh_count; mesh++) {
        for (uint32_t i = 0; model->parts[mesh] && i < data->meshes[mesh].primitive_count; i++) {
            pawl_mesh_destroy(model->parts[mesh][i].mesh);
        }
    }
    for (uint32_t i = 0; model->materials && i < data->material_count; i++) {
        pawl_scene_material_destroy(model->materials[i]);
    }
    pawl_rig_destroy(model->posing ? model->posing->rig : NULL);
    pawl_model_data_destroy(model->data);
}

static bool create_parts(PawlModel *model, const PawlModelMesh *mesh, PawlError *error)
{
    PawlScene *scene = model->resource.scene;
    PawlModelData *data = model->data;
    ModelPart *parts = pawl_arena_alloc(&data->arena, mesh->primitive_count, sizeof *parts);
    model->parts[mesh - data->meshes] = parts;
    for (uint32_t i = 0; parts && i < mesh->primitive_count; i++) {
        const PawlModelPrimitive *source = &mesh->primitives[i];
        PawlSceneMaterial **material = &model->materials[source->material - data->materials];
        *material =
            *material ? *material : pawl_model_material_create(scene, source->material, error);
        parts[i].material = *material;
        parts[i].mesh =
            *material ? pawl_model_mesh_create(scene, source, mesh->target_count, error) : NULL;
        if (!parts[i].mesh) {
            return false;
        }
    }
    return parts || pawl_fail_memory(error);
}

static bool fill_model(PawlModel *model, PawlError *error)
{
    PawlModelData *data = model->data;
    model->parts = pawl_arena_alloc(&data->arena, data->mesh_count, sizeof(ModelPart *));
    model->materials =
        pawl_arena_alloc(&data->arena, data->material_count, sizeof(PawlSceneMaterial *));
    model->posing = pawl_arena_alloc(&data->arena, 1, sizeof *model->posing);
    MeshPose *skins = pawl_arena_alloc(&data->arena, data->skin_count, sizeof *skins);
    if (data->arena.failed) {
        return pawl_fail_memory(error);
    }
    *model->posing = (Posing){.rig = pawl_rig_create(data, error), .skins = skins};
    if (!model->posing->rig) {
        return false;
    }
    model->bounds = pawl_rig_bounds(model->posing->rig);
    for (uint32_t i = 0; i < data->node_count; i++) {
        const PawlModelMesh *mesh = data->nodes[i].mesh;
        if (mesh && !model->parts[mesh - data->meshes] && !create_parts(model, mesh, error)) {
            return false;
        }
    }
    return true;
}

PawlModel *pawl_model_create(PawlScene *scene, PawlModelData *data, PawlError *error)
{
    PawlModel *model = pawl_resource_create(scene, sizeof *model, release_model, error);
    if (!model) {
        pawl_model_data_destroy(data);
        return NULL;
    }
    model->data = data;
    if (!fill_model(model, error)) {
        pawl_model_destroy(model);
        return NULL;
    }
    return model;
}

static PawlModel *load(PawlScene *scene, const char *path, const PawlModelDesc *desc,
                       PawlError *error)
{
    PawlIssues issues = {.allocator = scene->allocator};
    PawlModelData *data = pawl_model_read(path, desc, &issues);
    for (size_t i = 0; data && i < issues.count; i++) {
        pawl_log(&scene->log, PAWL_LOG_WARNING, "%s: %s", path,
                 pawl_error_text(&issues.items[i].detail).text);
    }
    pawl_issues_conclude(&issues, error);
    return data ? pawl_model_create(scene, data, error) : NULL;
}

PawlModel *pawl_model_load(PawlScene *scene, const char *path, PawlError *error)
{
    return load(scene, path, NULL, error);
}

PawlModel *pawl_model_load_as(PawlScene *scene, const char *path, const PawlModelDesc *desc)
{
    PawlError error = {0};
    PawlModel *model = load(scene, path, desc, &error);
    if (model) {
        return model;
    }
    pawl_format(error.message, sizeof error.message, "%s", pawl_error_text(&error).text);
    pawl_scene_warn_of(scene, path, &error);
    PawlModelData *gem = pawl_cut_gem(scene->allocator);
    model = gem ? pawl_model_create(scene, gem, NULL) : NULL;
    if (model) {
        model->stand_in = true;
    }
    return model;
}

PawlModel *pawl_model_load_or_stand_in(PawlScene *scene, const char *path)
{
    return pawl_model_load_as(scene, path, NULL);
}

void pawl_model_destroy(PawlModel *model)
{
    pawl_resource_destroy(model);
}

const PawlModelData *pawl_model_data(const PawlModel *model)
{
    return model->data;
}

PawlBounds pawl_model_bounds(const PawlModel *model)
{
    return model->bounds;
}

bool pawl_model_is_stand_in(const PawlModel *model)
{
    return model->stand_in;
}
