/* The hero's skeleton and shapes. Each shape is bound to a chain of joints, and passes smoothly
 * from one to the next around that one's pivot. */
#include "hero.h"

#define V pawl_vec3

enum {
    TUNIC = 0xE2563B,
    SKIN = 0xF6C79E,
    BLUSH = 0xF09A80,
    HAIR = 0x6A3A1C,
    WOOL = 0xFFC93C,
    TROUSERS = 0x2F4468,
    LEATHER = 0x7A5230,
    DARK_LEATHER = 0x4A3426,
    LINEN = 0xF4ECD8,
    BLANKET = 0x3E9A8C,
    INK = 0x1A1820
};

Joint hero_joint(int index)
{
    static const Joint joints[] = {
        [HIPS] = {"Hips", -1, {{0, 0.64f, 0}}},
        [CHEST] = {"Chest", HIPS, {{0, 0.82f, 0}}},
        [HEAD] = {"Head", CHEST, {{0, 1.12f, 0}}},
        [HAT] = {"Hat", HEAD, {{0, 1.52f, -0.02f}}},
        [SCARF] = {"Scarf", CHEST, {{0.1f, 1.12f, -0.15f}}},
        [SCARF_END] = {"ScarfEnd", SCARF, {{0.17f, 1.08f, -0.42f}}},
        [ARM] = {"Arm", CHEST, {{0.21f, 1.01f, 0}}},
        [FOREARM] = {"Forearm", ARM, {{0.31f, 0.83f, 0}}},
        [HAND] = {"Hand", FOREARM, {{0.37f, 0.66f, 0.02f}}},
        [THIGH] = {"Thigh", HIPS, {{0.11f, 0.53f, 0}}},
        [SHIN] = {"Shin", THIGH, {{0.125f, 0.33f, 0.01f}}},
        [FOOT] = {"Foot", SHIN, {{0.13f, 0.12f, 0}}},
    };
    if (index <= FOOT) {
        return joints[index];
    }
    Joint joint = joints[index - SIDE_JOINTS];
    joint.parent += joint.parent >= ARM ? SIDE_JOINTS : 0;
    joint.pivot.x = -joint.pivot.x;
    return joint;
}

/* Binds the vertices that were added since the last call, to `count` joints from `first` on. */
static void bind(Figure *figure, int first, int count)
{
    const float softness = 0.09f;
    for (size_t i = figure->bindings.count; i < figure->pen.vertex_count; i++) {
        Binding binding = {.joints = {(float)first}, .weights = {1}};
        for (int link = 1; link < count; link++) {
            PawlVec3 pivot = hero_joint(first + link).pivot;
            PawlVec3 along =
                pawl_vec3_direction(glms_vec3_sub(pivot, hero_joint(first + link - 1).pivot));
            float past =
                glms_vec3_dot(glms_vec3_sub(figure->pen.vertices[i].position, pivot), along);
            float share = glm_smoothstep(-softness, softness, past);
            binding.weights[link] = binding.weights[link - 1] * share;
            binding.weights[link - 1] -= binding.weights[link];
            binding.joints[link] = (float)(first + link);
        }
        for (int link = 0; link < count; link++) {
            binding.joints[link] = binding.weights[link] > 0 ? binding.joints[link] : 0;
        }
        figure->pen.failed |= !pawl_array_push(NULL, &figure->bindings, binding);
    }
}

static void ball(Figure *figure, uint32_t color, PawlVec3 centre, PawlVec3 size)
{
    figure->pen.color = pawl_linear_rgb(color);
    figure->pen.sides = glms_vec3_max(size) > 0.4f ? 18 : glms_vec3_max(size) > 0.15f ? 10 : 8;
    pawl_mesh_add_ellipsoid(&figure->pen, centre, size);
}

static void ring(Figure *figure, uint32_t color, PawlVec3 centre, PawlVec3 axis, float radius,
                 float thickness)
{
    figure->pen.color = pawl_linear_rgb(color);
    figure->pen.sides = 12;
    pawl_mesh_add_ring(&figure->pen, centre, axis, radius, thickness);
}

static void box(Figure *figure, uint32_t color, PawlVec3 centre, PawlVec3 size, float bevel)
{
    figure->pen.color = pawl_linear_rgb(color);
    pawl_mesh_add_bevelled_box(&figure->pen, centre, size, bevel);
}

/* Through three points, with enough rings to bend at the middle one. */
static void limb(Figure *figure, uint32_t color, const PawlVec3 *points, float first_radius,
                 float last_radius)
{
    enum { HALF = 4, RINGS = 2 * HALF + 1 };
    PawlVec3 centres[RINGS];
    float radii[RINGS];
    for (int i = 0; i < RINGS; i++) {
        int leg = i > HALF;
        centres[i] = glms_vec3_lerp(points[leg], points[leg + 1], (float)(i - leg * HALF) / HALF);
        radii[i] = pawl_lerp(first_radius, last_radius, (float)i / (RINGS - 1));
    }
    figure->pen.color = pawl_linear_rgb(color);
    figure->pen.sides = 10;
    pawl_mesh_add_tube(&figure->pen, centres, radii, RINGS);
}

static void build_body(Figure *figure)
{
    static const PawlVec2 tunic[] = {{{0, 0.6f}},       {{0.25f, 0.59f}},  {{0.25f, 0.59f}},
                                     {{0.232f, 0.65f}}, {{0.215f, 0.71f}}, {{0.225f, 0.8f}},
                                     {{0.235f, 0.89f}}, {{0.225f, 0.98f}}, {{0.18f, 1.06f}},
                                     {{0.09f, 1.12f}},  {{0, 1.13f}}};
    PawlMeshBuilder *pen = &figure->pen;
    pen->transform = pawl_transform_stretch(pen->transform, V(1, 1, 0.85f));
    pen->color = pawl_linear_rgb(TUNIC);
    pen->sides = 16;
    pawl_mesh_add_lathe(pen, V(0, 0, 0), tunic, PAWL_COUNT(tunic));
    ring(figure, DARK_LEATHER, V(0, 0.7f, 0), V(0, 1, 0), 0.215f, 0.06f);
    ring(figure, LINEN, V(0, 0.6f, 0), V(0, 1, 0), 0.24f, 0.04f);
    pen->transform = pawl_transform_identity();
    ball(figure, TROUSERS, V(0, 0.58f, 0), V(0.4f, 0.22f, 0.32f));
    box(figure, WOOL, V(0, 0.7f, 0.205f), V(0.1f, 0.09f, 0.04f), 0.012f);
    ball(figure, WOOL, V(0, 0.83f, 0.195f), V(0.045f, 0.045f, 0.03f));
    ball(figure, WOOL, V(0, 0.93f, 0.197f), V(0.045f, 0.045f, 0.03f));
    bind(figure, HIPS, 2);

    box(figure, LEATHER, V(0, 0.86f, -0.26f), V(0.34f, 0.3f, 0.18f), 0.05f);
    box(figure, DARK_LEATHER, V(0, 0.94f, -0.27f), V(0.355f, 0.15f, 0.195f), 0.04f);
    box(figure, WOOL, V(0, 0.875f, -0.365f), V(0.06f, 0.07f, 0.03f), 0.01f);
    pen->color = pawl_linear_rgb(BLANKET);
    pen->sides = 10;
    pawl_mesh_add_limb(pen, V(-0.16f, 0.67f, -0.27f), V(0.16f, 0.67f, -0.27f), 0.065f, 0.065f);
    ring(figure, WOOL, V(0, 1.1f, 0), V(0, 1, 0.15f), 0.145f, 0.12f);
    bind(figure, CHEST, 1);

    /* The scarf's end is a flattened tube. */
    pen->transform = pawl_transform_stretch(pawl_transform_at(V(0, 1.1f, 0)), V(1, 0.4f, 1));
    limb(figure, WOOL,
         (const PawlVec3[]){V(0.09f, 0.05f, -0.12f), V(0.17f, -0.05f, -0.42f),
                            V(0.22f, -0.1f, -0.68f)},
         0.05f, 0.075f);
    pen->transform = pawl_transform_identity();
    bind(figure, SCARF, 2);
}

static void build_head(Figure *figure)
{
    ball(figure, SKIN, V(0, 1.35f, 0.01f), V(0.54f, 0.48f, 0.5f));
    ball(figure, HAIR, V(0, 1.43f, -0.045f), V(0.57f, 0.43f, 0.52f));
    ball(figure, HAIR, V(0, 1.3f, -0.13f), V(0.46f, 0.3f, 0.33f));
    ball(figure, HAIR, V(-0.06f, 1.51f, 0.17f), V(0.26f, 0.11f, 0.15f));
    ball(figure, HAIR, V(0.11f, 1.51f, 0.15f), V(0.19f, 0.1f, 0.14f));
    ball(figure, BLUSH, V(0, 1.305f, 0.26f), V(0.075f, 0.06f, 0.07f));
    limb(
        figure, DARK_LEATHER,
        (const PawlVec3[]){V(-0.06f, 1.25f, 0.229f), V(0, 1.228f, 0.227f), V(0.06f, 1.25f, 0.229f)},
        0.009f, 0.009f);
    bind(figure, HEAD, 1);
}

/* It is drawn as the left, and mirrored for the right. */
static void build_side(Figure *figure, bool right)
{
    int offset = right ? SIDE_JOINTS : 0;
    figure->pen.transform =
        pawl_transform_stretch(pawl_transform_identity(), V(right ? -1 : 1, 1, 1));
    ball(figure, SKIN, V(0.27f, 1.33f, 0.01f), V(0.08f, 0.12f, 0.07f));
    ball(figure, INK, V(0.1f, 1.365f, 0.232f), V(0.065f, 0.1f, 0.04f));
    ball(figure, LINEN, V(0.107f, 1.388f, 0.247f), V(0.024f, 0.028f, 0.016f));
    ball(figure, BLUSH, V(0.165f, 1.285f, 0.178f), V(0.08f, 0.05f, 0.05f));
    bind(figure, HEAD, 1);

    const PawlVec3 arm[] = {hero_joint(ARM).pivot, hero_joint(FOREARM).pivot,
                            hero_joint(HAND).pivot};
    ball(figure, TUNIC, arm[0], V(0.18f, 0.18f, 0.18f));
    limb(figure, TUNIC, arm, 0.083f, 0.062f);
    bind(figure, ARM + offset, 2);
    ring(figure, LINEN, arm[2], glms_vec3_sub(arm[1], arm[2]), 0.058f, 0.05f);
    bind(figure, FOREARM + offset, 1);
    ball(figure, SKIN, V(0.39f, 0.585f, 0.03f), V(0.14f, 0.16f, 0.15f));
    ball(figure, SKIN, V(0.355f, 0.61f, 0.095f), V(0.06f, 0.08f, 0.07f));
    bind(figure, HAND + offset, 1);

    const PawlVec3 leg[] = {hero_joint(THIGH).pivot, hero_joint(SHIN).pivot,
                            hero_joint(FOOT).pivot};
    ball(figure, TROUSERS, leg[0], V(0.22f, 0.22f, 0.22f));
    limb(figure, TROUSERS, leg, 0.105f, 0.07f);
    bind(figure, THIGH + offset, 2);
    figure->pen.color = pawl_linear_rgb(LEATHER);
    pawl_mesh_add_cone(&figure->pen, V(0.13f, 0.08f, 0), V(0.128f, 0.24f, 0.005f), 0.085f, 0.095f);
    ring(figure, LINEN, V(0.128f, 0.24f, 0.005f), V(0, 1, 0), 0.088f, 0.05f);
    bind(figure, SHIN + offset, 1);
    ball(figure, LEATHER, V(0.13f, 0.09f, 0.055f), V(0.2f, 0.17f, 0.33f));
    box(figure, DARK_LEATHER, V(0.13f, 0.025f, 0.055f), V(0.18f, 0.05f, 0.3f), 0.02f);
    bind(figure, FOOT + offset, 1);
}

void hero_build(Figure *figure)
{
    build_body(figure);
    build_head(figure);
    build_side(figure, false);
    build_side(figure, true);
}
