#include <pawl/core/model_data.h>
#include <pawl/core/rig.h>

#include <math.h>
#include <string.h>

PawlModelData *pawl_model_data_create(const PawlAllocator *allocator)
{
    PawlModelData *model = pawl_alloc(allocator, 1, sizeof *model);
    if (model) {
        model->arena.allocator = allocator;
    }
    return model;
}

void pawl_model_data_destroy(PawlModelData *model)
{
    if (model) {
        const PawlAllocator *allocator = model->arena.allocator;
        pawl_arena_free(&model->arena);
        pawl_free(allocator, model);
    }
}

/* It goes by the path's text, so that assets may be symbolic links. */
bool pawl_model_may_open(const PawlModelDesc *desc, const char *path)
{
    if (!desc || !desc->confine_to) {
        return true;
    }
    size_t length = strlen(desc->confine_to);
    while (length > 0 && strchr("/\\", desc->confine_to[length - 1])) {
        length--;
    }
    if (!desc->confine_to[0] || strncmp(path, desc->confine_to, length) != 0 ||
        !strspn(path + length, "/\\") || strchr(path + length, ':')) {
        return false;
    }
    int depth = 0;
    for (path += length; *path && depth >= 0; path += length) {
        path += strspn(path, "/\\");
        length = strcspn(path, "/\\");
        /* Windows drops the spaces at the end of a name. */
        bool dots = strspn(path, ". ") >= length;
        depth += !dots ? 1 : strncmp(path, "..", 2) == 0 ? -1 : 0;
    }
    return depth >= 0;
}

static void add_primitive(const PawlRig *rig, uint32_t node, const PawlModelPrimitive *primitive,
                          PawlVec3 *positions, uint32_t *indices, PawlTriangles *added)
{
    bool mirrored = pawl_rig_mirrors(rig, node, primitive);
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        uint32_t from = mirrored ? i - i % 3 + (3 - i % 3) % 3 : i;
        indices[added->index_count++] = added->vertex_count + primitive->indices[from];
    }
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        positions[added->vertex_count++] = pawl_rig_vertex(rig, node, primitive, i);
    }
}

bool pawl_model_data_triangles(PawlModelData *model, PawlTriangles *triangles, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (uint32_t node = 0; node < model->node_count; node++) {
        const PawlModelMesh *mesh = model->nodes[node].mesh;
        for (uint32_t i = 0; mesh && i < mesh->primitive_count; i++) {
            vertex_count += mesh->primitives[i].vertex_count;
            index_count += mesh->primitives[i].index_count;
        }
    }
    PawlVec3 *positions = pawl_arena_alloc(&model->arena, vertex_count, sizeof *positions);
    uint32_t *indices = pawl_arena_alloc(&model->arena, index_count, sizeof *indices);
    PawlRig *rig = positions && indices ? pawl_rig_create(model, NULL) : NULL;
    if (!rig) {
        return pawl_fail_memory(error);
    }
    *triangles = (PawlTriangles){.positions = positions, .indices = indices};
    for (uint32_t node = 0; node < model->node_count; node++) {
        const PawlModelMesh *mesh = model->nodes[node].mesh;
        for (uint32_t i = 0; mesh && i < mesh->primitive_count; i++) {
            add_primitive(rig, node, &mesh->primitives[i], positions, indices, triangles);
        }
    }
    pawl_rig_destroy(rig);
    for (size_t i = 0; i < vertex_count; i++) {
        if (!isfinite(positions[i].x + positions[i].y + positions[i].z)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the model's nodes put a vertex beyond any distance");
        }
    }
    return true;
}
