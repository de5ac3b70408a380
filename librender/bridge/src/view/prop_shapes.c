/* The meshes of props, each about its centre. White parts take the prop's colour from its tint, and
 * the others are too dark to show it. */
#include "view_internal.h"

#define V pawl_vec3

static void use_iron(PawlMeshBuilder *builder)
{
    builder->color = pawl_linear_rgb(0x56585E);
    builder->glow = 0;
    builder->shine = 0.5f;
}

static void use_light(PawlMeshBuilder *builder, float glow)
{
    builder->color = V(1, 1, 1);
    builder->glow = glow;
    builder->shine = 0;
}

/* Rotates the builder so that the box's thinnest side is along z, and returns the rotated size. */
static PawlVec3 lay_flat(PawlMeshBuilder *builder, PawlVec3 size, bool upright)
{
    if (!upright && size.y < size.x && size.y < size.z) {
        builder->transform = pawl_transform_pitch(builder->transform, PAWL_PI / 2);
        return V(size.x, size.z, size.y);
    }
    if (thin_axis(size) == 0) {
        builder->transform = pawl_transform_yaw(builder->transform, PAWL_PI / 2);
        return V(size.z, size.y, size.x);
    }
    return size;
}

static void add_frame(PawlMeshBuilder *builder, PawlVec3 size, float width)
{
    for (int side = -1; side <= 1; side += 2) {
        pawl_mesh_add_box(builder, V(side * (size.x - width) / 2, 0, 0), V(width, size.y, size.z));
        pawl_mesh_add_box(builder, V(0, side * (size.y - width) / 2, 0),
                          V(size.x - 2 * width, width, size.z));
    }
}

/* A whole number of repeats fits each side. To avoid z-fighting with a flush brush, it is drawn
 * slightly thinner in a wall and slightly higher in a floor. */
static void build_block(PawlMeshBuilder *builder, const PropShape *shape)
{
    PawlVec3 size = shape->size;
    size.raw[thin_axis(size)] *= 0.997f;
    size.y += 0.004f;
    pawl_mesh_add_box(builder, V(0, 0, 0), size);
    for (size_t i = 0; i < builder->vertex_count && shape->repeats > 0; i++) {
        PawlVertex *vertex = &builder->vertices[i];
        PawlVec2 extent = pawl_vec2(vertex->normal.x != 0 ? size.z : size.x,
                                    vertex->normal.y != 0 ? size.z : size.y);
        for (int axis = 0; axis < 2; axis++) {
            float repeats = extent.raw[axis] * shape->repeats;
            float fitted = repeats < 0.5f ? repeats : roundf(repeats);
            vertex->uv.raw[axis] =
                (vertex->uv.raw[axis] / extent.raw[axis] + 0.5f) * fitted / shape->repeats;
        }
    }
}

static void build_crate(PawlMeshBuilder *builder, PawlVec3 size)
{
    builder->transform = pawl_transform_stretch(builder->transform, size);
    builder->color = pawl_linear_rgb(0x8A6238);
    for (int board = 0; board < 4; board++) {
        pawl_mesh_add_bevelled_box(builder, V(0, 0.23f * (board - 1.5f), 0), V(0.92f, 0.23f, 0.92f),
                                   0.012f);
    }
    builder->color = pawl_linear_rgb(0xB08650);
    for (int side = 0; side < 4; side++) {
        pawl_mesh_add_box(builder, V(0.44f, 0, 0.44f), V(0.12f, 1, 0.12f));
        pawl_mesh_add_box(builder, V(0, 0.44f, 0.44f), V(0.76f, 0.12f, 0.12f));
        pawl_mesh_add_box(builder, V(0, -0.44f, 0.44f), V(0.76f, 0.12f, 0.12f));
        pawl_mesh_add_beam(builder, V(-0.4f, -0.4f, 0.46f), V(0.4f, 0.4f, 0.46f),
                           pawl_vec2(0.11f, 0.06f), pawl_vec2(0.11f, 0.06f));
        builder->transform = pawl_transform_yaw(builder->transform, PAWL_PI / 2);
    }
}

static void build_round(PawlMeshBuilder *builder, PawlVec3 size)
{
    float radius = size.x / 2;
    float top = size.y / 2 - radius;
    builder->sides = 24;
    if (top > 0) {
        pawl_mesh_add_limb(builder, V(0, -top, 0), V(0, top, 0), radius, radius);
    } else {
        pawl_mesh_add_ellipsoid(builder, V(0, 0, 0), size);
    }
}

static void build_figure(PawlMeshBuilder *builder, PawlVec3 size)
{
    float radius = pawl_min(size.x, size.y) / 2;
    float top = size.y / 2 - radius;
    builder->color = pawl_linear_rgb(0xB8B8C0);
    pawl_mesh_add_limb(builder, V(0, -top, 0), V(0, top, 0), radius, radius);
    use_iron(builder);
    pawl_mesh_add_bevelled_box(builder, V(0, top + radius / 4, -0.7f * radius),
                               V(1.2f * radius, 0.4f * radius, 0.7f * radius), 0.03f);
}

static void add_key_outline(PawlMeshBuilder *builder)
{
    pawl_mesh_add_ring(builder, V(0, 0.29f, 0), V(0, 0, 1), 0.17f, 0.085f);
    pawl_mesh_add_cone(builder, V(0, 0.13f, 0), V(0, -0.5f, 0), 0.045f, 0.04f);
    pawl_mesh_add_ring(builder, V(0, 0.05f, 0), V(0, 1, 0), 0.05f, 0.05f);
    pawl_mesh_add_bevelled_box(builder, V(0.11f, -0.42f, 0), V(0.22f, 0.08f, 0.06f), 0.012f);
    pawl_mesh_add_bevelled_box(builder, V(0.09f, -0.27f, 0), V(0.18f, 0.08f, 0.06f), 0.012f);
}

static void build_key(PawlMeshBuilder *builder, PawlVec3 size)
{
    builder->transform = pawl_transform_scale(pawl_transform_roll(builder->transform, 0.35f),
                                              pawl_max(size.y, 0.55f));
    use_light(builder, 0.55f);
    builder->shine = 1;
    builder->sides = 12;
    add_key_outline(builder);
}

/* At eye height on both faces, with a band across the door. */
static void build_lock(PawlMeshBuilder *builder, PawlVec3 size)
{
    size = lay_flat(builder, size, true);
    PawlTransform middle =
        pawl_transform_move(builder->transform, V(0, pawl_min(1.6f - size.y / 2, 0), 0));
    float radius = pawl_min(0.42f, 0.3f * pawl_min(size.x, size.y));
    builder->sides = 16;
    for (int side = -1; side <= 1; side += 2) {
        PawlTransform face = pawl_transform_move(middle, V(0, 0, side * size.z / 2));
        builder->transform = face;
        use_iron(builder);
        builder->color = pawl_linear_rgb(0x303034);
        pawl_mesh_add_cone(builder, V(0, 0, -0.03f), V(0, 0, 0.03f), radius, radius);
        use_light(builder, 1.1f);
        pawl_mesh_add_box(builder, V(0, 0, 0), V(size.x - 0.1f, 0.07f, 0.03f));
        pawl_mesh_add_ring(builder, V(0, 0, side * 0.02f), V(0, 0, 1), radius, 0.06f);
        builder->transform =
            pawl_transform_scale(pawl_transform_move(face, V(0, 0, side * 0.035f)), 1.5f * radius);
        add_key_outline(builder);
    }
}

static void build_button(PawlMeshBuilder *builder, PawlVec3 size)
{
    size = lay_flat(builder, size, false);
    float radius = 0.25f * pawl_min(size.x, size.y);
    builder->sides = 14;
    use_iron(builder);
    pawl_mesh_add_bevelled_box(builder, V(0, 0, 0), V(size.x, size.y, 0.8f * size.z), 0.04f);
    for (int side = -1; side <= 1; side += 2) {
        use_iron(builder);
        pawl_mesh_add_ring(builder, V(0, 0, side * 0.4f * size.z), V(0, 0, 1), 1.25f * radius,
                           0.4f * radius);
        use_light(builder, 1.3f);
        pawl_mesh_add_ellipsoid(builder, V(0, 0, side * 0.4f * size.z),
                                V(2.1f * radius, 2.1f * radius, 0.9f * radius));
    }
}

/* One hoop, of which several rise through the exit. */
static void build_exit(PawlMeshBuilder *builder, PawlVec3 size)
{
    builder->sides = 24;
    use_light(builder, 2.5f);
    pawl_mesh_add_ring(builder, V(0, 0, 0), V(0, 1, 0), pawl_min(size.x, size.z) / 2, 0.05f);
}

/* From `hold` on the fixture to the brush that it is fixed to. */
static void add_support(PawlMeshBuilder *builder, PawlVec3 support, PawlVec3 hold)
{
    PawlVec3 way = pawl_vec3_direction(support);
    if (glms_vec3_norm2(way) == 0) {
        return;
    }
    PawlVec3 end = support;
    if (way.y == 0) {
        end.y = hold.y;
        PawlVec3 low = V(end.x, end.y - 0.12f - 0.3f * glms_vec3_norm(support), end.z);
        pawl_mesh_add_cone(builder, low, glms_vec3_lerp(end, hold, 0.8f), 0.018f, 0.018f);
        pawl_mesh_add_cone(builder, pawl_vec3_along(low, way, -0.03f), low, 0.04f, 0.06f);
    }
    float thickness = way.y < 0 ? 0.045f : 0.02f;
    pawl_mesh_add_cone(builder, hold, end, thickness, thickness);
    pawl_mesh_add_cone(builder, pawl_vec3_along(end, way, -2.5f * thickness), end, 2 * thickness,
                       5 * thickness);
}

static void build_flame(PawlMeshBuilder *builder, const PropShape *shape)
{
    float radius = 0.55f * shape->size.x;
    float top = shape->size.y / 2 - 0.05f;
    float bowl = pawl_min(1.2f * radius, shape->size.y / 2);
    const PawlVec2 profile[] = {{{0, -shape->size.y / 2}}, {{0.03f, -shape->size.y / 2 + 0.05f}},
                                {{0.035f, top - bowl}},    {{0.8f * radius, top - 0.5f * bowl}},
                                {{radius, top}},           {{0.8f * radius, top}}};
    builder->sides = 8;
    builder->faceted = true;
    use_iron(builder);
    pawl_mesh_add_lathe(builder, V(0, 0, 0), profile, PAWL_COUNT(profile));
    add_support(builder, shape->support, V(0, pawl_min(top - bowl - 0.05f, 0), 0));
    use_light(builder, 3);
    pawl_mesh_add_ellipsoid(builder, V(0, top, 0), V(1.6f * radius, 0.7f * radius, 1.6f * radius));
}

static void build_lantern(PawlMeshBuilder *builder, const PropShape *shape)
{
    PawlVec3 half = glms_vec3_scale(shape->size, 0.5f);
    float radius = pawl_max(half.x, half.z);
    builder->sides = 6;
    builder->faceted = true;
    use_light(builder, 3);
    pawl_mesh_add_cone(builder, V(0, -half.y, 0), V(0, half.y, 0), 0.7f * radius, 0.9f * radius);
    use_iron(builder);
    pawl_mesh_add_cone(builder, V(0, half.y, 0), V(0, 1.6f * half.y, 0), 1.2f * radius,
                       0.15f * radius);
    pawl_mesh_add_cone(builder, V(0, -1.25f * half.y, 0), V(0, -half.y, 0), 0.3f * radius,
                       0.85f * radius);
    for (int bar = 0; bar < 6; bar++) {
        float x = radius * cosf((bar + 0.5f) * PAWL_PI / 3);
        float z = radius * sinf((bar + 0.5f) * PAWL_PI / 3);
        pawl_mesh_add_cone(builder, V(0.72f * x, -half.y, 0.72f * z),
                           V(0.92f * x, half.y, 0.92f * z), 0.09f * radius, 0.09f * radius);
    }
    add_support(builder, shape->support, V(0, (shape->support.y < 0 ? -1.2f : 1.5f) * half.y, 0));
}

static void build_pane(PawlMeshBuilder *builder, PawlVec3 size)
{
    size = lay_flat(builder, size, false);
    use_light(builder, 10);
    builder->color =
        V(0.1f, 0.1f, 0.1f); /* dark, so that the light in front does not overexpose it */
    pawl_mesh_add_box(builder, V(0, 0, 0), V(0.99f * size.x, 0.99f * size.y, 0.5f * size.z));
    use_iron(builder);
    add_frame(builder, size, 0.06f * pawl_min(size.x, size.y));
    for (int axis = 0; axis < 2; axis++) {
        int lights = (int)pawl_clamp(roundf(size.raw[axis] / (axis ? 0.6f : 0.45f)), 1, 12);
        for (int i = 1; i < lights; i++) {
            PawlVec3 centre = V(0, 0, 0);
            PawlVec3 bar = V(0.98f * size.x, 0.98f * size.y, (0.7f + 0.1f * axis) * size.z);
            centre.raw[axis] = size.raw[axis] * ((float)i / lights - 0.5f);
            bar.raw[axis] = 0.04f;
            pawl_mesh_add_box(builder, centre, bar);
        }
    }
}

void pawl_prop_build(PawlMeshBuilder *builder, const PropShape *shape)
{
    switch (shape->style) {
    case PROP_BLOCK:
        build_block(builder, shape);
        break;
    case PROP_CRATE:
        build_crate(builder, shape->size);
        break;
    case PROP_ROUND:
        build_round(builder, shape->size);
        break;
    case PROP_FIGURE:
        build_figure(builder, shape->size);
        break;
    case PROP_LOCK:
        build_lock(builder, shape->size);
        break;
    case PROP_BUTTON:
        build_button(builder, shape->size);
        break;
    case PROP_KEY:
        build_key(builder, shape->size);
        break;
    case PROP_EXIT:
        build_exit(builder, shape->size);
        break;
    case PROP_FLAME:
        build_flame(builder, shape);
        break;
    case PROP_LANTERN:
        build_lantern(builder, shape);
        break;
    case PROP_PANE:
        build_pane(builder, shape->size);
        break;
    }
}
