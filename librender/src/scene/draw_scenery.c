/* The faces in sight are merged, each frame, into one mesh for each material and set of lights. */
#include "scene_internal.h"

#include <string.h>

static const Face *face_of(const FaceDraw *draw)
{
    return draw->chart->grid.face;
}

static int compare_batches(const FaceDraw *a, const FaceDraw *b)
{
    ORDER_BY(face_of(a)->material->resource.serial, face_of(b)->material->resource.serial)
    return memcmp(&a->chart->per_pixel, &b->chart->per_pixel, sizeof(LightSet));
}

/* Opaque faces by batch, then blended ones from the furthest. */
static int compare_draws(const void *first, const void *second)
{
    const FaceDraw *a = first;
    const FaceDraw *b = second;
    ORDER_BY(face_of(b)->opaque, face_of(a)->opaque)
    if (face_of(a)->opaque) {
        ORDER_BY(compare_batches(a, b), 0)
    }
    ORDER_BY(b->order, a->order)
    return 0;
}

/* `x` and `y` run from 0 at the chart's first sample to 1 at its last. */
static PawlVec2 lightmap_uv(const Chart *chart, float x, float y)
{
    return pawl_vec2((chart->x + 0.5f + x * (chart->grid.width - 1)) / (2 * LIGHTMAP_SIDE),
                     (chart->y + 0.5f + y * (chart->grid.height - 1)) / LIGHTMAP_SIDE);
}

static void add_vertex(PawlScene *scene, const Chart *chart, PawlVec3 point)
{
    const SampleGrid *grid = &chart->grid;
    PawlVec3 offset = vsub(point, grid->origin);
    PawlVec2 on_face = pawl_vec2(vdot(offset, grid->right), vdot(offset, grid->up));
    /* Whole repeats are dropped, to keep precision far from the origin. */
    double repeats = grid->face->material->repeats;
    PawlVec2 uv =
        pawl_vec2(fmod(vdot(grid->origin, grid->right) * repeats, 1) + on_face.x * repeats,
                  -fmod(vdot(grid->origin, grid->up) * repeats, 1) - on_face.y * repeats);
    scene->scenery_vertices.items[scene->scenery_vertices.count++] = (SceneryVertex){
        .position = vsub(point, scene->camera.position),
        .uv = uv,
        .lightmap_uv = lightmap_uv(chart, on_face.x / grid->size.x, on_face.y / grid->size.y),
        .normal = grid->face->plane.normal,
        .right = grid->right,
        .chart_corners = {lightmap_uv(chart, 0, 0), lightmap_uv(chart, 1, 1)}};
}

/* A fan from a corner, or from the middle if the outline has points along its edges. */
static bool add_face(PawlScene *scene, const Chart *chart)
{
    const Outline *outline = &chart->outline;
    if (!pawl_array_reserve(scene->allocator, &scene->scenery_vertices, outline->count + 1) ||
        !pawl_array_reserve(scene->allocator, &scene->scenery_indices, 3 * outline->count)) {
        return false;
    }
    uint32_t first = scene->scenery_vertices.count;
    uint32_t corners = chart->grid.face->count;
    for (size_t i = 0; i < outline->count; i++) {
        add_vertex(scene, chart, outline->items[i]);
    }
    bool from_middle = outline->count > corners;
    if (from_middle) {
        PawlVec3 sum = vall(0);
        for (uint32_t i = 1; i < corners; i++) {
            sum = vadd(sum, vsub(chart->grid.corners[i], chart->grid.corners[0]));
        }
        add_vertex(scene, chart, valong(chart->grid.corners[0], sum, 1.0f / corners));
    }
    for (uint32_t i = !from_middle; i + !from_middle < outline->count; i++) {
        uint32_t *triangle = scene->scenery_indices.items + scene->scenery_indices.count;
        triangle[0] = first + (from_middle ? outline->count : 0);
        triangle[1] = first + i;
        triangle[2] = first + (i + 1) % outline->count;
        scene->scenery_indices.count += 3;
    }
    return true;
}

void pawl_scenery_prepare(PawlScene *scene)
{
    scene->face_draws.count = scene->scenery_vertices.count = scene->scenery_indices.count = 0;
    if (!scene->scenery) {
        return;
    }
    Lightmap *lightmap = scene->scenery->lightmap;
    Lighting lighting = {&scene->lights, scene_shadows(scene), scene->atmosphere.ambient,
                         scene->camera.position};
    glActiveTexture(GL_TEXTURE0 + UNIT_LIGHTMAP);
    scene->stats.dropped +=
        !pawl_lightmap_update(lightmap, &scene->seen_faces, &lighting, &scene->stats.light_samples);
    for (size_t i = 0; i < scene->seen_faces.count; i++) {
        const Chart *chart = lightmap->charts[scene->seen_faces.items[i]];
        if (chart) {
            PawlVec3 middle = pawl_bounds_centre(chart->grid.face->bounds);
            float millimetres = 1000 * vlength(vsub(middle, lighting.eye));
            scene_add(scene, &scene->face_draws,
                      (FaceDraw){chart, pawl_clamp(millimetres, 0, 1e9f)});
        }
    }
    pawl_array_sort(&scene->face_draws, compare_draws);
    for (size_t i = 0; i < scene->face_draws.count; i++) {
        scene->face_draws.items[i].first_index = scene->scenery_indices.count;
        scene->stats.dropped += !add_face(scene, scene->face_draws.items[i].chart);
    }
    pawl_vertex_buffer_fill(&scene->scenery_buffer, scene->scenery_vertices.items,
                            scene->scenery_vertices.count * sizeof(SceneryVertex));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(scene->scenery_indices.count * 4),
                 scene->scenery_indices.items, GL_STREAM_DRAW);
}

static void draw_faces(PawlScene *scene, size_t first, size_t end)
{
    const FaceDraw *draws = scene->face_draws.items;
    size_t from = draws[first].first_index;
    size_t to =
        end < scene->face_draws.count ? draws[end].first_index : scene->scenery_indices.count;
    glBindVertexArray(scene->scenery_buffer.array);
    glDrawElements(GL_TRIANGLES, (GLsizei)(to - from), GL_UNSIGNED_INT, buffer_offset(from * 4));
    scene->stats.draw_calls++;
    scene->stats.triangles += (to - from) / 3;
}

static size_t opaque_count(const PawlScene *scene)
{
    size_t count = scene->face_draws.count;
    while (count > 0 && !face_of(&scene->face_draws.items[count - 1])->opaque) {
        count--;
    }
    return count;
}

void pawl_scenery_draw_depth(PawlScene *scene)
{
    if (opaque_count(scene) > 0) {
        pawl_scene_use_program(scene, PROGRAM_SCENERY_DEPTH, &scene->view);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw_faces(scene, 0, opaque_count(scene));
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

void pawl_scenery_draw(PawlScene *scene, bool opaque)
{
    const FaceDraw *draws = scene->face_draws.items;
    const Program *program = NULL;
    size_t last = opaque ? opaque_count(scene) : scene->face_draws.count;
    for (size_t first = opaque ? 0 : opaque_count(scene), end = first; first < last; first = end) {
        while (end < last && compare_batches(&draws[first], &draws[end]) == 0) {
            end++;
        }
        const PawlSceneMaterial *material = face_of(&draws[first])->material;
        ProgramName name = material->screen ? PROGRAM_SCREEN_SCENERY : PROGRAM_SCENERY;
        if (program != &scene->programs.items[name]) {
            program = pawl_scene_use_program(scene, name, &scene->view);
        }
        pawl_scene_bind_material(scene, program, material);
        pawl_scene_bind_lights(scene, program, &draws[first].chart->per_pixel);
        draw_faces(scene, first, end);
    }
}
