/* A loft: one smooth skin over oval cross-sections, which follow a Catmull-Rom spline through the
 * shape's points. Its vertices are a grid of rings, with one more to close each end. */
#include "mesh_builder/builder.h"
#include "puppet_internal.h"

#include <pawl/core/random.h>

typedef struct Loft {
    const Points *points;
    uint32_t steps, rings, sides;
    float square, folds, lumps, ragged;
} Loft;

typedef struct Ring {
    PawlVec3 centre;
    float width, depth;
} Ring;

/* Positions are counted in points. */
static Ring ring_at(const Points *points, float position)
{
    size_t last = points->count - 1;
    position = pawl_clamp(position, 0, (float)last);
    size_t span = (size_t)position < last ? (size_t)position : last - 1;
    float t = position - (float)span;
    float values[5];
    for (int i = 0; i < 5; i++) {
        float from = points->numbers[span][i];
        float to = points->numbers[span + 1][i];
        float leaving = span > 0 ? (to - points->numbers[span - 1][i]) / 2 : to - from;
        float arriving = span + 1 < last ? (points->numbers[span + 2][i] - from) / 2 : to - from;
        values[i] = pawl_lerp(from, to, t * t * (3 - 2 * t)) +
                    t * (1 - t) * ((1 - t) * leaving - t * arriving);
    }
    return (Ring){pawl_vec3(values[0], values[1], values[2]), pawl_max(values[3], 0),
                  pawl_max(values[4], 0)};
}

/* On an outline of radius 1, from a circle to a square. */
static PawlVec2 outline_at(const Loft *loft, uint32_t side)
{
    float angle = 2 * PAWL_PI * ((float)side + 0.5f) / (float)loft->sides;
    PawlVec2 point = pawl_vec2(sinf(angle), -cosf(angle));
    float to_square = 1 / pawl_max(fabsf(point.x), fabsf(point.y));
    return glms_vec2_scale(point, pawl_lerp(1, to_square, loft->square));
}

/* Adds the rings, and then the middles of the two ends. */
static void add_vertices(PawlMeshBuilder *builder, const Loft *loft, const Paint *tip)
{
    Paint base = {.color = builder->color, .glow = builder->glow};
    PawlVec3 across = vall(0);
    PawlVec3 ends[2] = {0};
    PawlRandom random = {loft->rings * 64 + loft->sides};
    for (uint32_t i = 0; i < loft->rings; i++) {
        float position = (float)i / (float)loft->steps;
        float share = (float)i / (float)(loft->rings - 1);
        Ring ring = ring_at(loft->points, position);
        PawlVec3 axis = vunit(vsub(ring_at(loft->points, position + 0.2f).centre,
                                   ring_at(loft->points, position - 0.2f).centre));
        across = vunit(valong(across, axis, -vdot(across, axis)));
        across = vzero(across) ? perpendicular(axis) : across;
        builder->color = vmix(base.color, tip->color, smooth_step(0.3f, 1, share));
        builder->glow = pawl_lerp(base.glow, tip->glow, smooth_step(0.3f, 1, share));
        for (uint32_t side = 0; side < loft->sides; side++) {
            float radius = 0.5f * (1 + loft->lumps * pawl_random_between(&random, -1, 1)) *
                           (1 - loft->folds * share * (float)(side % 2));
            float trail = loft->ragged * pawl_random_between(&random, 0.3f, 1) *
                          (side % 2 == 0 && share == 1);
            PawlVec2 out = glms_vec2_scale(outline_at(loft, side), radius);
            PawlVec3 place = valong(valong(ring.centre, across, out.x * ring.width),
                                    vcross(axis, across), out.y * ring.depth);
            pawl_mesh_emit_vertex(builder, valong(place, axis, trail), vall(0), pawl_vec2(0, 0));
        }
        float dome = 0.25f * pawl_min(ring.width, ring.depth);
        ends[i > 0] = valong(ring.centre, axis, i == 0 ? -dome : loft->ragged > 0 ? 0 : dome);
    }
    pawl_mesh_emit_vertex(builder, ends[1], vall(0), pawl_vec2(0, 0));
    builder->color = base.color;
    builder->glow = base.glow;
    pawl_mesh_emit_vertex(builder, ends[0], vall(0), pawl_vec2(0, 0));
}

/* The corners' normals gain the triangle's, by its area; those of `b` and `c` times `weight`. */
static void add_smooth_triangle(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c,
                                float weight)
{
    pawl_mesh_emit_triangle(builder, a, b, c);
    PawlVertex *vertices = builder->vertices;
    PawlVec3 area = vcross(vsub(vertices[b].position, vertices[a].position),
                           vsub(vertices[c].position, vertices[a].position));
    area = vscale(area, pawl_transform_mirrors(builder->transform) ? -1 : 1);
    vertices[a].normal = vadd(vertices[a].normal, area);
    vertices[b].normal = valong(vertices[b].normal, area, weight);
    vertices[c].normal = valong(vertices[c].normal, area, weight);
}

void pawl_add_loft(PawlMeshBuilder *builder, const PawlJson *shape, const Points *points,
                   const Paint *tip, Detail detail)
{
    Loft loft = {.points = points,
                 .steps = detail == COARSE ? 1 : (uint32_t)pawl_json_int(shape, "steps", 1, 4, 1),
                 .sides = builder->sides,
                 .square = saturate(pawl_json_float(shape, "square", 0)),
                 .folds = saturate(pawl_json_float(shape, "folds", 0)),
                 .lumps = saturate(pawl_json_float(shape, "lumps", 0)),
                 .ragged = pawl_json_float(shape, "ragged", 0)};
    if (points->count == 0) {
        return;
    }
    loft.rings = (uint32_t)(points->count - 1) * loft.steps + 1;
    uint32_t first = builder->vertex_count;
    uint32_t ends = first + loft.rings * loft.sides;
    add_vertices(builder, &loft, tip);
    for (uint32_t side = 0; side < loft.sides && !builder->failed; side++) {
        uint32_t a = first + side;
        uint32_t b = first + (side + 1) % loft.sides;
        add_smooth_triangle(builder, ends + 1, b, a, 1);
        for (uint32_t i = 1; i < loft.rings; i++, a += loft.sides, b += loft.sides) {
            add_smooth_triangle(builder, a, b, b + loft.sides, 1);
            add_smooth_triangle(builder, a, b + loft.sides, a + loft.sides, 1);
        }
        /* A torn hem is a sharp edge. */
        add_smooth_triangle(builder, ends, a, b, loft.ragged > 0 ? 0 : 1);
    }
    for (size_t i = first; i < builder->vertex_count; i++) {
        builder->vertices[i].normal = vunit(builder->vertices[i].normal);
    }
}
