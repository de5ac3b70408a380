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

enum { CLUSTERS_ACROSS = 3, CLUSTERS = CLUSTERS_ACROSS * CLUSTERS_ACROSS * CLUSTERS_ACROSS };

/* From 0 to 1 along each side of the mesh's bounds. */
static PawlVec3 place_within(const PawlMesh *mesh, uint32_t vertex)
{
    return glms_vec3_div(vsub(mesh->positions[vertex], mesh->bounds.min),
                         vmax(bounds_size(mesh->bounds), vall(1e-6f)));
}

static int cluster_of(PawlVec3 place)
{
    int cluster = 0;
    for (int axis = 0; axis < 3; axis++) {
        cluster = cluster * CLUSTERS_ACROSS +
                  (int)(saturate(place.raw[axis]) * (CLUSTERS_ACROSS - 0.001f));
    }
    return cluster;
}

/* Vertex clustering: all in one cell of a grid become the outermost of them, and the triangles that
 * still have three corners are kept. Returns how many indices they have, or 0 if that saves little.
 */
static size_t coarsen(const PawlMesh *mesh, uint32_t *coarse)
{
    struct {
        uint32_t vertex;
        float reach;
    } outermost[CLUSTERS] = {{0}};
    size_t count = 0;
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        uint32_t *cells = coarse + count;
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = mesh->indices[i + corner];
            PawlVec3 place = place_within(mesh, vertex);
            float reach = 1 + glms_vec3_distance2(place, vall(0.5f));
            cells[corner] = cluster_of(place);
            if (reach > outermost[cells[corner]].reach) {
                outermost[cells[corner]].vertex = vertex;
                outermost[cells[corner]].reach = reach;
            }
        }
        count += cells[0] != cells[1] && cells[1] != cells[2] && cells[2] != cells[0] ? 3 : 0;
    }
    for (size_t i = 0; i < count; i++) {
        coarse[i] = outermost[coarse[i]].vertex;
    }
    return count < mesh->index_count / 4 * 3 ? count : 0;
}

/* Whether much of it glows. A coarse form might hide the flame by which it is seen from afar. */
static bool is_lamp(const PawlMeshBuilder *builder)
{
    float whole = 0, glowing = 0;
    for (size_t i = 0; i + 2 < builder->index_count; i += 3) {
        const PawlVertex *first = &builder->vertices[builder->indices[i]];
        const PawlVec3 corners[] = {first->position,
                                    builder->vertices[builder->indices[i + 1]].position,
                                    builder->vertices[builder->indices[i + 2]].position};
        float area = vlength(pawl_polygon_area(corners, 3));
        whole += area;
        glowing += first->glow > 0 ? area : 0;
    }
    return glowing > 0.1f * whole;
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
    uint32_t *both_forms = pawl_alloc(allocator, builder->index_count, 2 * sizeof *both_forms);
    if (!vertices || !mesh->positions || !mesh->indices || !both_forms) {
        pawl_free(allocator, both_forms);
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
        both_forms[mesh->index_count] = builder->indices[mesh->index_count];
    }
    mesh->coarse_count = is_lamp(builder) ? 0 : coarsen(mesh, both_forms + mesh->index_count);
    add_tangents(vertices, builder);
    mesh->buffers =
        pawl_vertex_buffer_create(&(VertexLayout){LAYOUT_OF(PawlVertex, mesh_attributes)});
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(builder->vertex_count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)((mesh->index_count + mesh->coarse_count) * sizeof *both_forms),
                 both_forms, GL_STATIC_DRAW);
    glBindVertexArray(0);
    pawl_free(allocator, both_forms);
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
