#include "scene_internal.h"

/* The per-vertex attributes of mesh.vert. */
static const VertexAttribute mesh_attributes[] = {
    {.location = 0, .floats = 3, .offset = offsetof(PawlVertex, position)},
    {.location = 1, .floats = 3, .offset = offsetof(PawlVertex, normal)},
    {.location = 2, .floats = 2, .offset = offsetof(PawlVertex, uv)},
    {.location = 3, .floats = 3, .offset = offsetof(PawlVertex, color)},
    {.location = 4, .floats = 4, .offset = offsetof(PawlVertex, glow)}, /* and shine, shade, fade */
    {.location = 5, .floats = 4, .offset = offsetof(PawlVertex, tangent)}, /* and its sign */
    {.location = 15, .floats = 2, .offset = offsetof(PawlVertex, second_uv)},
};

/* Finds which way the picture runs at each vertex that does not say, for normal maps. */
static void add_tangents(PawlVertex *vertices, const PawlMeshBuilder *builder)
{
    for (size_t i = 0; i + 2 < builder->index_count; i += 3) {
        const uint32_t *corners = builder->indices + i;
        const PawlVertex *origin = &builder->vertices[corners[0]];
        PawlVec3 edges[2];
        PawlVec2 steps[2];
        for (int edge = 0; edge < 2; edge++) {
            edges[edge] = vsub(builder->vertices[corners[edge + 1]].position, origin->position);
            steps[edge] = glms_vec2_sub(builder->vertices[corners[edge + 1]].uv, origin->uv);
        }
        float winding = steps[0].x * steps[1].y - steps[1].x * steps[0].y < 0 ? -1 : 1;
        PawlVec3 right = vunit(valong(vscale(edges[0], steps[1].y), edges[1], -steps[0].y));
        for (int corner = 0; corner < 3; corner++) {
            PawlVertex *vertex = &vertices[corners[corner]];
            if (vzero(builder->vertices[corners[corner]].tangent)) {
                vertex->tangent = valong(vertex->tangent, right, winding);
                vertex->bitangent_sign -= winding;
            }
        }
    }
    for (size_t i = 0; i < builder->vertex_count; i++) {
        PawlVertex *vertex = &vertices[i];
        PawlVec3 normal = vunit(vertex->normal);
        normal = vertex->normal = vzero(normal) ? pawl_vec3(0, 1, 0) : normal;
        vertex->tangent = vunit(valong(vertex->tangent, normal, -vdot(vertex->tangent, normal)));
        if (vzero(vertex->tangent)) {
            PawlVec3 up;
            surface_axes(normal, &vertex->tangent, &up);
        }
        vertex->bitangent_sign = vertex->bitangent_sign < 0 ? -1 : 1;
    }
}

static void release_mesh(Resource *resource)
{
    PawlMesh *mesh = (PawlMesh *)resource;
    pawl_vertex_buffer_destroy(&mesh->buffers);
    glDeleteTextures(1, &mesh->deformation.texture);
    pawl_free(resource->scene->allocator, mesh->positions);
    pawl_free(resource->scene->allocator, mesh->indices);
}

static bool check_builder(const PawlMeshBuilder *builder, PawlError *error)
{
    if (builder->failed) {
        return pawl_fail_memory(error);
    }
    for (size_t i = 0; i < builder->index_count; i++) {
        if (builder->indices[i] >= builder->vertex_count) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "triangle %zu names vertex %u, of %zu",
                             i / 3, builder->indices[i], builder->vertex_count);
        }
    }
    for (size_t i = 0; i < builder->vertex_count; i++) {
        if (!vfinite(builder->vertices[i].position) || !vfinite(builder->vertices[i].normal)) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "vertex %zu is not finite", i);
        }
    }
    return true;
}

static bool fill_mesh(PawlMesh *mesh, const PawlMeshBuilder *builder,
                      const PawlAllocator *allocator)
{
    PawlVertex *vertices = pawl_alloc(allocator, builder->vertex_count, sizeof *vertices);
    mesh->positions = pawl_alloc(allocator, builder->vertex_count, sizeof *mesh->positions);
    mesh->indices = pawl_alloc(allocator, builder->index_count, sizeof *mesh->indices);
    if (!vertices || !mesh->positions || !mesh->indices) {
        pawl_free(allocator, vertices);
        return false;
    }
    mesh->bounds = builder->vertex_count ? bounds_empty() : mesh->bounds;
    for (size_t i = 0; i < builder->vertex_count; i++) {
        vertices[i] = builder->vertices[i];
        mesh->has_tangents |= !vzero(vertices[i].tangent);
        mesh->positions[i] = builder->vertices[i].position;
        mesh->bounds = bounds_with(mesh->bounds, mesh->positions[i]);
    }
    for (; mesh->index_count < builder->index_count; mesh->index_count++) {
        mesh->indices[mesh->index_count] = builder->indices[mesh->index_count];
    }
    add_tangents(vertices, builder);
    mesh->buffers =
        pawl_vertex_buffer_create(&(VertexLayout){LAYOUT_OF(PawlVertex, mesh_attributes)});
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(builder->vertex_count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof *mesh->indices),
                 mesh->indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
    pawl_free(allocator, vertices);
    return true;
}

PawlMesh *pawl_mesh_create(PawlScene *scene, const PawlMeshBuilder *builder, PawlError *error)
{
    PawlMesh *mesh = check_builder(builder, error)
                         ? pawl_resource_create(scene, sizeof *mesh, release_mesh, error)
                         : NULL;
    if (mesh && !fill_mesh(mesh, builder, scene->allocator)) {
        pawl_mesh_destroy(mesh);
        pawl_fail_memory(error);
        return NULL;
    }
    return mesh;
}

void pawl_mesh_destroy(PawlMesh *mesh)
{
    pawl_resource_destroy(mesh);
}

PawlBounds pawl_mesh_bounds(const PawlMesh *mesh)
{
    return mesh->bounds;
}
