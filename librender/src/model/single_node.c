/* Models that are one mesh, with no hierarchy. */
#include "model.h"

PawlModelPrimitive *pawl_model_data_add_only_mesh(PawlModelData *data, uint32_t primitive_count)
{
    PawlModelNode *node = pawl_arena_alloc(&data->arena, 1, sizeof *node);
    PawlModelMesh *mesh = pawl_arena_alloc(&data->arena, 1, sizeof *mesh);
    PawlModelPrimitive *primitives =
        pawl_arena_alloc(&data->arena, primitive_count, sizeof *primitives);
    if (data->arena.failed) {
        return NULL;
    }
    *mesh = (PawlModelMesh){.primitives = primitives, .primitive_count = primitive_count};
    *node = (PawlModelNode){.name = "",
                            .parent = -1,
                            .transform = pawl_transform_identity(),
                            .rotation[3] = 1,
                            .scale = {1, 1, 1},
                            .mesh = mesh};
    data->nodes = node;
    data->meshes = mesh;
    data->node_count = data->mesh_count = 1;
    return primitives;
}

PawlModelData *pawl_cut_gem(const PawlAllocator *allocator)
{
    static const PawlVec2 profile[] = {
        {{0, -0.5f}}, {{0.5f, 0.12f}}, {{0.5f, 0.2f}}, {{0.28f, 0.5f}}, {{0, 0.5f}}};
    static const PawlModelMaterial polished = {
        .name = "", .color = {{1, 1, 1}}, .alpha = 1, .metallic = 0.6f, .roughness = 0.4f};
    PawlModelData *data = pawl_model_data_create(allocator);
    PawlModelPrimitive *gem = data ? pawl_model_data_add_only_mesh(data, 1) : NULL;
    PawlMeshBuilder builder = pawl_mesh_builder(allocator);
    builder.sides = 8;
    pawl_mesh_add_lathe(&builder, vall(0), profile, PAWL_COUNT(profile));
    uint32_t count = (uint32_t)builder.index_count;
    PawlVec3 *positions = gem ? pawl_arena_alloc(&data->arena, count, sizeof *positions) : NULL;
    uint32_t *indices = gem ? pawl_arena_alloc(&data->arena, count, sizeof *indices) : NULL;
    if (positions && indices && !builder.failed) {
        for (uint32_t i = 0; i < count; i++) {
            positions[i] = builder.vertices[builder.indices[i]].position;
            indices[i] = i;
        }
        *gem = (PawlModelPrimitive){.vertex_count = count,
                                    .index_count = count,
                                    .positions = positions,
                                    .indices = indices,
                                    .material = &polished};
        data->materials = &polished;
        data->material_count = 1;
    } else {
        pawl_model_data_destroy(data);
        data = NULL;
    }
    pawl_mesh_builder_free(&builder);
    return data;
}
