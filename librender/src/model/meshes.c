/* A model's primitives as the scene's meshes. */
#include "model.h"

static PawlVertex vertex_of(const PawlModelPrimitive *source, size_t index)
{
    PawlVertex vertex = {.position = source->positions[index], .color = vall(1)};
    if (source->normals) {
        vertex.normal = source->normals[index];
    }
    if (source->tangents) {
        const float *tangent = &source->tangents[4 * index];
        vertex.tangent = pawl_vec3(tangent[0], tangent[1], tangent[2]);
        vertex.bitangent_sign = tangent[3];
    }
    if (source->uvs[0]) {
        vertex.uv = source->uvs[0][index];
    }
    vertex.second_uv = source->uvs[1] ? source->uvs[1][index] : vertex.uv;
    if (source->colors) {
        const float *color = &source->colors[4 * index];
        vertex.color = pawl_vec3(color[0], color[1], color[2]);
        vertex.fade = 1 - color[3];
    }
    return vertex;
}

static void add_smooth_faces(PawlMeshBuilder *builder, const PawlModelPrimitive *source)
{
    for (size_t i = 0; i < source->vertex_count; i++) {
        PawlVertex vertex = vertex_of(source, i);
        pawl_mesh_add_vertex(builder, &vertex);
    }
    for (const uint32_t *at = source->indices; at < source->indices + source->index_count;
         at += 3) {
        pawl_mesh_add_triangle(builder, at[0], at[1], at[2]);
    }
}

static void add_flat_faces(PawlMeshBuilder *builder, const PawlModelPrimitive *source)
{
    for (uint32_t first = 0; first < source->index_count; first += 3) {
        const uint32_t *at = source->indices + first;
        /* Each edge is made a unit first, so that a face of any size has a normal. */
        PawlVec3 normal = vcross(vunit(vsub(source->positions[at[1]], source->positions[at[0]])),
                                 vunit(vsub(source->positions[at[2]], source->positions[at[0]])));
        for (int corner = 0; corner < 3; corner++) {
            PawlVertex vertex = vertex_of(source, at[corner]);
            vertex.normal = normal;
            pawl_mesh_add_vertex(builder, &vertex);
        }
        pawl_mesh_add_triangle(builder, first, first + 1, first + 2);
    }
}

PawlMesh *pawl_model_mesh_create(PawlScene *scene, const PawlModelPrimitive *source,
                                 uint32_t target_count, PawlError *error)
{
    PawlMeshBuilder builder = pawl_mesh_builder(scene->allocator);
    (source->normals ? add_smooth_faces : add_flat_faces)(&builder, source);
    PawlMesh *mesh = pawl_mesh_create(scene, &builder, error);
    pawl_mesh_builder_free(&builder);
    if (mesh && (source->influences || target_count > 0) &&
        !pawl_mesh_make_deformable(mesh, source, target_count, error)) {
        pawl_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}
