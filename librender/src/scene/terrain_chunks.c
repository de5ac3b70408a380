/* Dividing a terrain into chunks, and building their meshes. A skirt hangs from each side of one,
 * to hide the cracks beside a coarser neighbour. A vertex carries its place in `uv` and
 * `second_uv`, its fixed light in `color`, and in `fade` how much of the sun is hidden from it. */
#include "terrain.h"

#include <string.h>

#define PENUMBRA 0.06f /* radians */
#define SUN_REACH 400.0f
#define LIFT 0.25f /* metres above a vertex at which light is sampled */

static uint32_t at_most(uint32_t value, uint32_t most)
{
    return value < most ? value : most;
}

/* How far the samples of one quad are from its two triangles, in the samples' units. */
static float quad_error(const PawlHeightfield *field, const uint32_t first[2],
                        const uint32_t last[2])
{
    const uint16_t *near = field->samples + (size_t)first[1] * field->columns;
    const uint16_t *far = field->samples + (size_t)last[1] * field->columns;
    const float a = near[first[0]], b = near[last[0]], c = far[first[0]], d = far[last[0]];
    float error = 0;
    for (uint32_t row = first[1]; row <= last[1]; row++) {
        float v = (float)(row - first[1]) / (last[1] - first[1]);
        for (uint32_t column = first[0]; column <= last[0]; column++) {
            float u = (float)(column - first[0]) / (last[0] - first[0]);
            float drawn = u + v <= 1 ? a + u * (b - a) + v * (c - a)
                                     : d + (1 - u) * (c - d) + (1 - v) * (b - d);
            error = pawl_max(error,
                             fabsf(field->samples[(size_t)row * field->columns + column] - drawn));
        }
    }
    return error;
}

static void measure(const PawlHeightfield *field, Chunk *chunk)
{
    chunk->bounds = bounds_empty();
    for (uint32_t row = chunk->first[1]; row < chunk->last[1] + chunk->stride;
         row += chunk->stride) {
        for (uint32_t column = chunk->first[0]; column < chunk->last[0] + chunk->stride;
             column += chunk->stride) {
            const uint32_t first[2] = {at_most(column, chunk->last[0]),
                                       at_most(row, chunk->last[1])};
            const uint32_t last[2] = {at_most(column + chunk->stride, chunk->last[0]),
                                      at_most(row + chunk->stride, chunk->last[1])};
            chunk->bounds =
                bounds_with(chunk->bounds, pawl_heightfield_point(field, first[0], first[1]));
            if (chunk->stride > 1 && first[0] < last[0] && first[1] < last[1]) {
                chunk->error = pawl_max(chunk->error, quad_error(field, first, last));
            }
        }
    }
    chunk->error *= pawl_heightfield_pitch(field).y;
    chunk->bounds.min.y -= chunk->error;
    chunk->bounds.max.y += chunk->error;
}

static bool divide(PawlSceneTerrain *terrain, uint32_t column, uint32_t row, uint32_t stride)
{
    const PawlHeightfield *field = &terrain->desc.field;
    if (column >= field->columns - 1 || row >= field->rows - 1) {
        return true;
    }
    uint32_t width = stride * CHUNK_QUADS;
    Chunk chunk = {.first = {column, row},
                   .last = {at_most(column + width, field->columns - 1),
                            at_most(row + width, field->rows - 1)},
                   .stride = stride};
    measure(field, &chunk);
    size_t index = terrain->chunks.count;
    if (!pawl_array_push(terrain->resource.scene->allocator, &terrain->chunks, chunk)) {
        return false;
    }
    for (uint32_t i = 0; stride > 1 && i < 4; i++) {
        if (!divide(terrain, column + i % 2 * width / 2, row + i / 2 * width / 2, stride / 2)) {
            return false;
        }
    }
    terrain->chunks.items[index].end = terrain->chunks.count;
    return true;
}

bool pawl_terrain_divide(PawlSceneTerrain *terrain)
{
    uint32_t stride = 1;
    while (stride * CHUNK_QUADS + 1 < terrain->desc.field.columns ||
           stride * CHUNK_QUADS + 1 < terrain->desc.field.rows) {
        stride *= 2;
    }
    return divide(terrain, 0, 0, stride);
}

/* Marches towards the sun in growing steps, and keeps the least angle by which it clears. */
static float sunlight_at(const PawlSceneTerrainDesc *desc, PawlVec3 point)
{
    if (vzero(desc->sun)) {
        return 1;
    }
    if (desc->scenery && pawl_brushes_clear_fraction(&desc->scenery->brushes, point,
                                                     valong(point, desc->sun, -SUN_REACH)) < 1) {
        return 0;
    }
    float clearance = PENUMBRA;
    float distance = pawl_heightfield_pitch(&desc->field).x;
    while (!desc->no_shadow && clearance > -PENUMBRA) {
        PawlVec3 ahead = valong(point, desc->sun, -distance);
        PawlHeightfieldSpot spot = pawl_heightfield_spot(&desc->field, ahead.x, ahead.z);
        if (!spot.is_inside || ahead.y > desc->field.bounds.max.y + PENUMBRA * distance ||
            distance > 10 * SUN_REACH) {
            break;
        }
        clearance = pawl_min(clearance, (ahead.y - spot.height) / distance);
        distance *= 1.25f;
    }
    return saturate(0.5f + 0.5f * clearance / PENUMBRA);
}

static PawlVertex vertex_at(const PawlSceneTerrainDesc *desc, uint32_t column, uint32_t row)
{
    const PawlHeightfield *field = &desc->field;
    PawlVec3 along_x =
        vsub(pawl_heightfield_point(field, at_most(column + 1, field->columns - 1), row),
             pawl_heightfield_point(field, column - (column > 0), row));
    PawlVec3 along_z =
        vsub(pawl_heightfield_point(field, column, at_most(row + 1, field->rows - 1)),
             pawl_heightfield_point(field, column, row - (row > 0)));
    PawlVec3 point = pawl_heightfield_point(field, column, row);
    PawlVec3 above = vadd(point, pawl_vec3(0, LIFT, 0));
    FixedLights *fixed = desc->scenery ? &desc->scenery->lightmap->fixed : NULL;
    return (PawlVertex){.position = point,
                        .normal = vunit(vcross(along_z, along_x)),
                        .uv = pawl_vec2(point.x, point.z),
                        .second_uv = pawl_vec2(point.y, 0),
                        .color = fixed && fixed->any ? pawl_fixed_lights_at(fixed, above) : vall(0),
                        .fade = 1 - sunlight_at(desc, above),
                        .tangent = along_x,
                        .bitangent_sign = 1};
}

static void add_quad(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    pawl_mesh_add_triangle(builder, a, c, b);
    pawl_mesh_add_triangle(builder, b, c, d);
}

/* Below `count` vertices that run from right to left as seen from outside. On the terrain's rim it
 * is a wall that faces `outward` and reaches the bottom. */
static void add_skirt(PawlMeshBuilder *builder, int32_t first, int32_t step, int32_t count,
                      PawlVec3 outward, float bottom)
{
    for (int32_t i = 0; i < count && !builder->failed; i++) {
        PawlVertex vertex = builder->vertices[first + i * step];
        vertex.normal = vzero(outward) ? vertex.normal : outward;
        uint32_t top = pawl_mesh_add_vertex(builder, &vertex);
        vertex.position.y = vertex.second_uv.x = bottom;
        pawl_mesh_add_vertex(builder, &vertex);
        if (i > 0) {
            add_quad(builder, top, top - 2, top + 1, top - 1);
        }
    }
}

static void add_skirts(PawlMeshBuilder *builder, const PawlHeightfield *field, const Chunk *chunk,
                       int32_t columns, int32_t rows)
{
    const struct {
        int32_t first, step, count;
        PawlVec3 outward;
        bool is_rim;
    } sides[] = {{0, 1, columns, {{0, 0, -1}}, chunk->first[1] == 0},
                 {columns - 1, columns, rows, {{1, 0, 0}}, chunk->last[0] == field->columns - 1},
                 {columns * rows - 1, -1, columns, {{0, 0, 1}}, chunk->last[1] == field->rows - 1},
                 {columns * (rows - 1), -columns, rows, {{-1, 0, 0}}, chunk->first[0] == 0}};
    float floor = field->bounds.min.y - PAWL_HEIGHTFIELD_DEPTH;
    float hem = pawl_max(chunk->bounds.min.y - bounds_size(chunk->bounds).x / 16, floor);
    for (size_t i = 0; i < PAWL_COUNT(sides); i++) {
        add_skirt(builder, sides[i].first, sides[i].step, sides[i].count,
                  sides[i].is_rim ? sides[i].outward : vall(0), sides[i].is_rim ? floor : hem);
    }
}

/* A normal between those of its corners is no steeper than the steepest of them. */
static uint32_t covers_on(const PawlSceneTerrain *terrain, const PawlVertex *vertices,
                          const uint32_t corners[3])
{
    PawlVec2 heights = pawl_vec2(FLT_MAX, -FLT_MAX);
    float upright = 1;
    for (int i = 0; i < 3; i++) {
        const PawlVertex *vertex = &vertices[corners[i]];
        heights = pawl_vec2(pawl_min(heights.x, vertex->position.y),
                            pawl_max(heights.y, vertex->position.y));
        upright = pawl_min(upright, vertex->normal.y);
    }
    return pawl_terrain_covers_on(terrain, heights, acosf(pawl_min(upright, 1)));
}

static void sort_by_covers(const PawlSceneTerrain *terrain, Chunk *chunk, PawlMeshBuilder *builder)
{
    enum { MOST_TRIANGLES = 2 * CHUNK_QUADS * CHUNK_QUADS };
    uint32_t triangles[MOST_TRIANGLES][3];
    uint8_t sets[MOST_TRIANGLES];
    size_t count = builder->index_count / 3;
    for (size_t i = 0; i < count; i++) {
        memcpy(triangles[i], builder->indices + 3 * i, sizeof triangles[i]);
        sets[i] = covers_on(terrain, builder->vertices, triangles[i]);
    }
    uint32_t *next = builder->indices;
    for (uint32_t covers = 0; covers < COVER_SETS; covers++) {
        chunk->index_counts[covers] = 0;
        for (size_t i = 0; i < count; i++) {
            if (sets[i] == covers) {
                memcpy(next, triangles[i], sizeof triangles[i]);
                next += 3;
                chunk->index_counts[covers] += 3;
            }
        }
    }
}

PawlMesh *pawl_chunk_mesh_create(const PawlSceneTerrain *terrain, Chunk *chunk)
{
    PawlScene *scene = terrain->resource.scene;
    PawlMeshBuilder builder = pawl_mesh_builder(scene->allocator);
    uint32_t columns = (chunk->last[0] - chunk->first[0] - 1) / chunk->stride + 2;
    uint32_t rows = (chunk->last[1] - chunk->first[1] - 1) / chunk->stride + 2;
    for (uint32_t i = 0; i < columns * rows; i++) {
        PawlVertex vertex = vertex_at(
            &terrain->desc, at_most(chunk->first[0] + i % columns * chunk->stride, chunk->last[0]),
            at_most(chunk->first[1] + i / columns * chunk->stride, chunk->last[1]));
        pawl_mesh_add_vertex(&builder, &vertex);
        if (i % columns > 0 && i >= columns) {
            add_quad(&builder, i - columns - 1, i - columns, i - 1, i);
        }
    }
    if (!builder.failed) {
        sort_by_covers(terrain, chunk, &builder);
    }
    add_skirts(&builder, &terrain->desc.field, chunk, (int32_t)columns, (int32_t)rows);
    PawlMesh *mesh = pawl_mesh_create(scene, &builder, NULL);
    pawl_mesh_builder_free(&builder);
    return mesh;
}
