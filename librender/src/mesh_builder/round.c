/* The builder's round shapes, each lofted over a row of circular cross-sections. */
#include "builder.h"

typedef struct Section {
    PawlVec3 centre, axis, across;
    float radius;
    PawlVec2 normal; /* outward, and along the axis */
    float distance;  /* along the surface */
} Section;

static uint32_t sides_of(const PawlMeshBuilder *builder)
{
    return (uint32_t)pawl_clamp(builder->sides, 3, 256);
}

static PawlVec3 spoke(const Section *section, uint32_t side, uint32_t sides)
{
    float angle = 2 * PAWL_PI * ((side % sides) + 0.5f) / sides;
    return valong(vscale(section->across, cosf(angle)), vcross(section->axis, section->across),
                  sinf(angle));
}

static PawlVec3 rim(const Section *section, uint32_t side, uint32_t sides)
{
    return valong(section->centre, spoke(section, side, sides), section->radius);
}

static void add_band(PawlMeshBuilder *builder, const Section *low, const Section *high)
{
    uint32_t sides = sides_of(builder);
    if (builder->faceted) {
        for (uint32_t i = 0; i < sides; i++) {
            PawlVec3 face[] = {rim(low, i, sides), rim(low, i + 1, sides), rim(high, i + 1, sides),
                               rim(high, i, sides), rim(low, i, sides)};
            bool pointed = low->radius == 0 || high->radius == 0;
            pawl_mesh_add_face(builder, face + (low->radius == 0), pointed ? 3 : 4);
        }
        return;
    }
    float girth = PAWL_PI * (low->radius + high->radius);
    for (uint32_t i = 0; i <= sides; i++) {
        uint32_t at = builder->vertex_count;
        for (int end = 0; end < 2; end++) {
            const Section *section = end ? high : low;
            PawlVec3 out = spoke(section, i, sides);
            pawl_mesh_emit_vertex(
                builder, valong(section->centre, out, section->radius),
                valong(vscale(out, section->normal.x), section->axis, section->normal.y),
                pawl_vec2(girth * i / sides, -section->distance));
        }
        if (i > 0 && low->radius != 0) {
            pawl_mesh_emit_triangle(builder, at - 2, at, at - 1);
        }
        if (i > 0 && high->radius != 0) {
            pawl_mesh_emit_triangle(builder, at, at + 1, at - 1);
        }
    }
}

/* Zero between two points that are the same. */
static PawlVec2 profile_normal(PawlVec2 from, PawlVec2 to)
{
    PawlVec3 normal = vunit(pawl_vec3(to.y - from.y, from.x - to.x, 0));
    return pawl_vec2(normal.x, normal.y);
}

static void spin(PawlMeshBuilder *builder, PawlVec3 base, PawlVec3 axis, const PawlVec2 *profile,
                 size_t count)
{
    axis = vzero(axis) ? pawl_vec3(0, 1, 0) : axis;
    Section previous = {0};
    for (size_t i = 0; i < count; i++) {
        PawlVec2 before = profile[i > 0 ? i - 1 : i];
        PawlVec2 after = profile[i + 1 < count ? i + 1 : i];
        float step = glms_vec2_distance(before, profile[i]);
        Section section = {
            valong(base, axis, profile[i].y),
            axis,
            perpendicular(axis),
            profile[i].x,
            glms_vec2_add(profile_normal(before, profile[i]), profile_normal(profile[i], after)),
            previous.distance + step};
        if (step > 0) {
            add_band(builder, &previous, &section);
        }
        previous = section;
    }
}

void pawl_mesh_add_lathe(PawlMeshBuilder *builder, PawlVec3 base, const PawlVec2 *profile,
                         size_t count)
{
    spin(builder, base, pawl_vec3(0, 1, 0), profile, count);
}

void pawl_mesh_add_cone(PawlMeshBuilder *builder, PawlVec3 from, PawlVec3 to, float from_radius,
                        float to_radius)
{
    float length = vlength(vsub(to, from));
    PawlVec2 foot = pawl_vec2(from_radius, 0);
    PawlVec2 head = pawl_vec2(to_radius, length);
    PawlVec2 profile[] = {pawl_vec2(0, 0), foot, foot, head, head, pawl_vec2(0, length)};
    spin(builder, from, vunit(vsub(to, from)), profile, PAWL_COUNT(profile));
}

enum { MOST_ARC_STEPS = 12 };

static int quarter_steps(const PawlMeshBuilder *builder)
{
    return (int)pawl_clamp((sides_of(builder) + 2) / 4.0f, 2, MOST_ARC_STEPS);
}

void pawl_mesh_add_limb(PawlMeshBuilder *builder, PawlVec3 from, PawlVec3 to, float from_radius,
                        float to_radius)
{
    float length = vlength(vsub(to, from));
    int steps = quarter_steps(builder);
    PawlVec2 profile[2 * MOST_ARC_STEPS + 2] = {0};
    for (int i = 0; i <= steps; i++) {
        float out = sinf(PAWL_PI / 2 * i / steps);
        float along = cosf(PAWL_PI / 2 * i / steps);
        profile[i] = pawl_vec2(from_radius * out, -from_radius * along);
        profile[2 * steps + 1 - i] = pawl_vec2(to_radius * out, length + to_radius * along);
    }
    if (length == 0 && from_radius == to_radius) {
        /* A ball has no crease around its middle. */
        for (int i = steps + 1; i <= 2 * steps; i++) {
            profile[i] = profile[i + 1];
        }
        spin(builder, from, vall(0), profile, 2 * steps + 1);
    } else {
        spin(builder, from, vunit(vsub(to, from)), profile, 2 * steps + 2);
    }
}

void pawl_mesh_add_ellipsoid(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 size)
{
    PawlTransform pen = builder->transform;
    builder->transform = pawl_transform_stretch(pawl_transform_move(pen, centre), size);
    pawl_mesh_add_limb(builder, vall(0), vall(0), 0.5f, 0.5f);
    builder->transform = pen;
}

void pawl_mesh_add_ring(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 axis, float radius,
                        float thickness)
{
    enum { STEPS = 6 };
    axis = vzero(vunit(axis)) ? pawl_vec3(0, 1, 0) : vunit(axis);
    Section previous = {0};
    for (int i = 0; i <= STEPS; i++) {
        float angle = 2 * PAWL_PI * (i % STEPS) / STEPS;
        PawlVec2 normal = pawl_vec2(cosf(angle), sinf(angle));
        Section section = {valong(centre, axis, normal.y * thickness / 2),
                           axis,
                           perpendicular(axis),
                           radius + normal.x * thickness / 2,
                           normal,
                           PAWL_PI * thickness * i / STEPS};
        if (i > 0) {
            add_band(builder, &previous, &section);
        }
        previous = section;
    }
}

static void add_cap(PawlMeshBuilder *builder, Section edge, bool at_start)
{
    if (edge.radius == 0) {
        return;
    }
    edge.normal = pawl_vec2(0, at_start ? -1 : 1);
    Section middle = edge;
    middle.radius = 0;
    middle.distance += edge.normal.y * edge.radius;
    add_band(builder, at_start ? &middle : &edge, at_start ? &edge : &middle);
}

void pawl_mesh_add_tube(PawlMeshBuilder *builder, const PawlVec3 *points, const float *radii,
                        size_t count)
{
    Section previous = {0};
    for (size_t i = 0; i < count && count >= 2; i++) {
        size_t before = i > 0 ? i - 1 : i;
        size_t after = i + 1 < count ? i + 1 : i;
        PawlVec3 in = vsub(points[i], points[before]);
        PawlVec3 out = vsub(points[after], points[i]);
        PawlVec3 axis = vunit(vadd(vunit(in), vunit(out)));
        /* Parallel transport: each section turns as little as it can, so that the tube does not
         * twist.
         */
        PawlVec3 across = vunit(valong(previous.across, axis, -vdot(previous.across, axis)));
        Section section = {points[i],
                           axis,
                           vzero(across) ? perpendicular(axis) : across,
                           radii[i],
                           pawl_vec2(vlength(in) + vlength(out), radii[before] - radii[after]),
                           previous.distance + vlength(in)};
        if (i == 0) {
            add_cap(builder, section, true);
        } else {
            add_band(builder, &previous, &section);
        }
        if (i == after) {
            add_cap(builder, section, false);
        }
        previous = section;
    }
}
