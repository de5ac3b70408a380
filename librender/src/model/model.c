#include "model.h"

static void release_model(Resource *resource)
{
    PawlModel *model = (PawlModel *)resource;
    for (size_t i = 0; i < model->parts.count; i++) {
        pawl_mesh_destroy(model->parts.items[i].mesh);
        pawl_scene_material_destroy(model->parts.items[i].material);
    }
    pawl_array_free(resource->scene->allocator, &model->parts);
}

bool pawl_model_add_part(PawlModel *model, const PawlMeshBuilder *builder,
                         PawlSceneMaterial *material, PawlError *error)
{
    PawlScene *scene = model->resource.scene;
    if (!pawl_array_push(scene->allocator, &model->parts, (ModelPart){NULL, material})) {
        pawl_scene_material_destroy(material);
        return pawl_fail_memory(error);
    }
    ModelPart *part = &model->parts.items[model->parts.count - 1];
    part->mesh = pawl_mesh_create(scene, builder, error);
    return part->mesh;
}

static PawlModel *create_model(PawlScene *scene, const char *path,
                               bool (*fill)(PawlModel *, const char *, PawlError *),
                               PawlError *error)
{
    PawlModel *model = pawl_resource_create(scene, sizeof *model, release_model, error);
    if (model && !fill(model, path, error)) {
        pawl_model_destroy(model);
        return NULL;
    }
    return model;
}

PawlModel *pawl_model_load(PawlScene *scene, const char *path, PawlError *error)
{
    return create_model(scene, path, pawl_model_import, error);
}

static bool cut_gem(PawlModel *model, const char *path, PawlError *error)
{
    (void)path;
    static const PawlVec2 profile[] = {
        {{0, -0.5f}}, {{0.5f, 0.12f}}, {{0.5f, 0.2f}}, {{0.28f, 0.5f}}, {{0, 0.5f}}};
    PawlMeshBuilder builder = pawl_mesh_builder(model->resource.scene->allocator);
    builder.sides = 8;
    builder.faceted = true;
    builder.shine = 0.6f;
    pawl_mesh_add_lathe(&builder, vall(0), profile, PAWL_COUNT(profile));
    model->stand_in = pawl_model_add_part(model, &builder, NULL, error);
    pawl_mesh_builder_free(&builder);
    return model->stand_in;
}

PawlModel *pawl_model_load_or_stand_in(PawlScene *scene, const char *path)
{
    PawlError error = {0};
    PawlModel *model = pawl_model_load(scene, path, &error);
    if (model) {
        return model;
    }
    pawl_scene_warn_of(scene, path, &error);
    return create_model(scene, path, cut_gem, NULL);
}

void pawl_model_destroy(PawlModel *model)
{
    pawl_resource_destroy(model);
}

PawlBounds pawl_model_bounds(const PawlModel *model)
{
    PawlBounds bounds = bounds_empty();
    for (size_t i = 0; i < model->parts.count; i++) {
        bounds = pawl_bounds_join(bounds, model->parts.items[i].mesh->bounds);
    }
    return bounds;
}

bool pawl_model_is_stand_in(const PawlModel *model)
{
    return model->stand_in;
}

void pawl_scene_draw_model(PawlScene *scene, const PawlModel *model, PawlTransform transform,
                           const PawlLook *look)
{
    for (size_t i = 0; model && i < model->parts.count; i++) {
        PawlLook part = look ? *look : (PawlLook){0};
        part.material = part.material ? part.material : model->parts.items[i].material;
        pawl_scene_draw_mesh(scene, model->parts.items[i].mesh, transform, &part);
    }
}
