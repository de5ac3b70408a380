/* The builder itself, and its shapes with flat faces. */
#include "builder.h"
#include "geometry/polygon.h"

static float linear_channel(uint32_t byte)
{
    return decode_srgb((float)(byte & 255) / 255);
}

PawlVec3 pawl_linear_rgb(uint32_t srgb)
{
    return pawl_vec3(linear_channel(srgb >> 16), linear_channel(srgb >> 8), linear_channel(srgb));
}

PawlMeshBuilder pawl_mesh_builder(const PawlAllocator *allocator)
{
    return (PawlMeshBuilder){pawl_transform_identity(), vall(1), .sides = 10,
                             .allocator = allocator};
}

void pawl_mesh_builder_free(PawlMeshBuilder *builder)
{
    pawl_free(builder->allocator, builder->vertices);
    pawl_free(builder->allocator, builder->indices);
    *builder = pawl_mesh_builder(builder->allocator);
}

uint32_t pawl_mesh_add_vertex(PawlMeshBuilder *builder, const PawlVertex *vertex)
{
    PawlVertex copy = *vertex;
    if (!pawl_reserve(builder->allocator, &builder->vertices, &builder->vertex_capacity,
                      builder->vertex_count + 1, sizeof copy)) {
        builder->failed = true;
        return 0;
    }
    builder->vertices[builder->vertex_count] = copy;
    return builder->vertex_count++;
}

void pawl_mesh_add_triangle(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    if (builder->failed || !pawl_reserve(builder->allocator, &builder->indices,
                                         &builder->index_capacity, builder->index_count + 3, 4)) {
        builder->failed = true;
        return;
    }
    builder->indices[builder->index_count++] = a;
    builder->indices[builder->index_count++] = b;
    builder->indices[builder->index_count++] = c;
}

uint32_t pawl_mesh_emit_vertex(PawlMeshBuilder *builder, PawlVec3 position, PawlVec3 normal,
                               PawlVec2 uv)
{
    PawlTransform frame = builder->transform;
    PawlTransform cofactors = {vcross(frame.y, frame.z), vcross(frame.z, frame.x),
                               vcross(frame.x, frame.y)};
    normal = vunit(pawl_transform_vector(cofactors, normal));
    return pawl_mesh_add_vertex(
        builder, &(PawlVertex){pawl_transform_point(frame, position),
                               vscale(normal, pawl_transform_mirrors(frame) ? -1 : 1), uv,
                               builder->color, builder->glow, builder->shine});
}

void pawl_mesh_emit_triangle(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    bool mirrored = pawl_transform_mirrors(builder->transform);
    pawl_mesh_add_triangle(builder, a, mirrored ? c : b, mirrored ? b : c);
}

void pawl_mesh_add_face(PawlMeshBuilder *builder, const PawlVec3 *corners, size_t count)
{
    PawlVec3 normal = vunit(pawl_polygon_area(corners, count));
    if (vzero(normal)) {
        return;
    }
    PawlVec3 right;
    PawlVec3 up;
    surface_axes(normal, &right, &up);
    uint32_t first = builder->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        pawl_mesh_emit_vertex(builder, corners[i], normal,
                              pawl_vec2(vdot(corners[i], right), -vdot(corners[i], up)));
        if (i >= 2) {
            pawl_mesh_emit_triangle(builder, first, first + i - 1, first + i);
        }
    }
}

/* A face of a convex shape around `inside`, with its corners in either order. */
static void add_outer_face(PawlMeshBuilder *builder, PawlVec3 inside, const PawlVec3 *corners,
                           size_t count)
{
    bool reversed = vdot(pawl_polygon_area(corners, count), vsub(corners[0], inside)) < 0;
    PawlVec3 ordered[4];
    for (size_t i = 0; i < count; i++) {
        ordered[i] = corners[reversed ? count - 1 - i : i];
    }
    pawl_mesh_add_face(builder, ordered, count);
}

/* The corners of each side of a box, in the numbering of bounds_corner, two sides an axis. */
static const int box_sides[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};

/* Where a bevelled box's corner meets the side that lies across `axis`. */
static PawlVec3 bevel_point(PawlBounds box, float bevel, int corner, int axis)
{
    PawlVec3 point = bounds_corner(bounds_grown(box, -bevel), corner);
    point.raw[axis] = bounds_corner(box, corner).raw[axis];
    return point;
}

void pawl_mesh_add_bevelled_box(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 size,
                                float bevel)
{
    PawlVec3 half = vscale(vabs(size), 0.5f);
    PawlBounds box = pawl_bounds_around(centre, half);
    bevel = pawl_clamp(bevel, 0, 0.98f * glms_vec3_min(half));
    PawlVec3 face[4];
    for (int side = 0; side < 6; side++) {
        for (int i = 0; i < 4; i++) {
            face[i] = bevel_point(box, bevel, box_sides[side][i], side / 2);
        }
        add_outer_face(builder, centre, face, 4);
    }
    for (int corner = 0; corner < 8 && bevel > 0; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            face[axis] = bevel_point(box, bevel, corner, axis);
        }
        add_outer_face(builder, centre, face, 3);
        for (int axis = 0; axis < 3; axis++) {
            int other = corner | 1 << axis;
            if (other != corner) {
                face[0] = bevel_point(box, bevel, corner, (axis + 1) % 3);
                face[1] = bevel_point(box, bevel, corner, (axis + 2) % 3);
                face[2] = bevel_point(box, bevel, other, (axis + 2) % 3);
                face[3] = bevel_point(box, bevel, other, (axis + 1) % 3);
                add_outer_face(builder, centre, face, 4);
            }
        }
    }
}

void pawl_mesh_add_box(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 size)
{
    pawl_mesh_add_bevelled_box(builder, centre, size, 0);
}

void pawl_mesh_add_beam(PawlMeshBuilder *builder, PawlVec3 from, PawlVec3 to, PawlVec2 from_size,
                        PawlVec2 to_size)
{
    PawlVec3 along = vunit(vsub(to, from));
    PawlVec3 across = perpendicular(along);
    PawlVec3 deep = vcross(along, across);
    for (int side = 0; side < 6; side++) {
        PawlVec3 face[4];
        for (int i = 0; i < 4; i++) {
            int corner = box_sides[side][i];
            PawlVec2 size = corner & 4 ? to_size : from_size;
            face[i] = valong(corner & 4 ? to : from, across, size.x * (corner & 1 ? 0.5f : -0.5f));
            face[i] = valong(face[i], deep, size.y * (corner & 2 ? 0.5f : -0.5f));
        }
        add_outer_face(builder, vmix(from, to, 0.5f), face, 4);
    }
}

/* Positive if the way from a through b to c turns left. */
static float turn(PawlVec2 a, PawlVec2 b, PawlVec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool is_ear(const PawlVec2 *ring, size_t count, size_t tip)
{
    PawlVec2 before = ring[(tip + count - 1) % count];
    PawlVec2 after = ring[(tip + 1) % count];
    for (size_t i = 2; i + 1 < count; i++) {
        PawlVec2 other = ring[(tip + i) % count];
        if (turn(before, ring[tip], other) >= 0 && turn(ring[tip], after, other) >= 0 &&
            turn(after, before, other) >= 0) {
            return false;
        }
    }
    return turn(before, ring[tip], after) > 0;
}

static PawlVec3 lifted(PawlVec3 centre, PawlVec2 point, float z)
{
    return vadd(centre, pawl_vec3(point.x, point.y, z));
}

/* Triangulates by ear clipping. Destroys `ring`, which runs anticlockwise. */
static void add_prism_ends(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec2 *ring, size_t count,
                           float half)
{
    for (; count >= 3; count--) {
        size_t tip = 0;
        while (tip + 1 < count && !is_ear(ring, count, tip)) {
            tip++;
        }
        PawlVec3 front[3];
        PawlVec3 back[3];
        for (size_t i = 0; i < 3; i++) {
            front[i] = lifted(centre, ring[(tip + count - 1 + i) % count], half);
            back[2 - i] = lifted(centre, ring[(tip + count - 1 + i) % count], -half);
        }
        pawl_mesh_add_face(builder, front, 3);
        pawl_mesh_add_face(builder, back, 3);
        for (size_t i = tip; i + 1 < count; i++) {
            ring[i] = ring[i + 1];
        }
    }
}

void pawl_mesh_add_prism(PawlMeshBuilder *builder, PawlVec3 centre, const PawlVec2 *outline,
                         size_t count, float thickness)
{
    PawlVec2 *ring = pawl_alloc(builder->allocator, count, sizeof *ring);
    if (!ring) {
        builder->failed = true;
        return;
    }
    float area = 0;
    for (size_t i = 2; i < count; i++) {
        area += turn(outline[0], outline[i - 1], outline[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ring[i] = outline[area < 0 ? count - 1 - i : i];
    }
    float half = fabsf(thickness) / 2;
    for (size_t i = 0; i < count; i++) {
        PawlVec2 next = ring[(i + 1) % count];
        PawlVec3 side[] = {lifted(centre, ring[i], half), lifted(centre, ring[i], -half),
                           lifted(centre, next, -half), lifted(centre, next, half)};
        pawl_mesh_add_face(builder, side, 4);
    }
    add_prism_ends(builder, centre, ring, count, half);
    pawl_free(builder->allocator, ring);
}

void pawl_mesh_mirror(PawlMeshBuilder *builder, size_t first_index)
{
    size_t end = builder->index_count;
    uint32_t mesh_draws = builder->vertex_count;
    uint32_t first = mesh_draws;
    for (size_t i = first_index; i < end; i++) {
        first = builder->indices[i] < first ? builder->indices[i] : first;
    }
    for (uint32_t i = first; i < mesh_draws; i++) {
        PawlVertex vertex = builder->vertices[i];
        vertex.position.x = -vertex.position.x;
        vertex.normal.x = -vertex.normal.x;
        vertex.tangent.x = -vertex.tangent.x;
        vertex.bitangent_sign = -vertex.bitangent_sign;
        pawl_mesh_add_vertex(builder, &vertex);
    }
    uint32_t shift = mesh_draws - first;
    for (size_t i = first_index; i + 2 < end; i += 3) {
        pawl_mesh_add_triangle(builder, builder->indices[i] + shift,
                               builder->indices[i + 2] + shift, builder->indices[i + 1] + shift);
    }
}

void pawl_mesh_add_quad(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec2 size)
{
    static const PawlVec2 uvs[] = {{{0, 1}}, {{1, 1}}, {{1, 0}}, {{0, 0}}};
    uint32_t corners[PAWL_COUNT(uvs)];
    for (size_t i = 0; i < PAWL_COUNT(uvs); i++) {
        PawlVec3 offset = pawl_vec3((uvs[i].x - 0.5f) * size.x, (0.5f - uvs[i].y) * size.y, 0);
        corners[i] =
            pawl_mesh_emit_vertex(builder, vadd(centre, offset), pawl_vec3(0, 0, 1), uvs[i]);
    }
    pawl_mesh_emit_triangle(builder, corners[0], corners[1], corners[2]);
    pawl_mesh_emit_triangle(builder, corners[0], corners[2], corners[3]);
}
