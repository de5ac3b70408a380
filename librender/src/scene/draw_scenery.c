/* The faces in sight are merged, each frame, into one mesh for each material and set of lights. */
#include "scene_internal.h"

#include <string.h>

static int compare_batches(const FaceDraw *a, const FaceDraw *b)
{
    ORDER_BY(a->material->resource.serial, b->material->resource.serial)
    return memcmp(&a->chart->per_pixel, &b->chart->per_pixel, sizeof(LightSet));
}

/* Each pass by batch, but blended faces from the furthest. */
static int compare_draws(const void *first, const void *second)
{
    const FaceDraw *a = first;
    const FaceDraw *b = second;
    ORDER_BY(a->pass, b->pass)
    if (a->pass != PASS_BLENDED) {
        ORDER_BY(compare_batches(a, b), 0)
    }
    ORDER_BY(b->order, a->order)
    return 0;
}

void pawl_scenery_place_parts(PawlScene *scene)
{
    size_t count = 0;
    for (size_t i = 0; scene->scenery && i < scene->parts.count; i++) {
        const Faces *faces = &scene->scenery->faces;
        PartDraw draw = scene->parts.items[i];
        if (draw.part >= faces->parts.count || faces->parts.items[draw.part].count == 0) {
            continue;
        }
        Part *part = &faces->parts.items[draw.part];
        part->moving = !glms_vec3_eqv(part->pose.origin, draw.pose.origin) ||
                       !glms_vec3_eqv(part->pose.x, draw.pose.x);
        part->pose = draw.pose;
        part->switched = draw.switched;
        scene->parts.items[count++] = draw;
        scene->stats.dropped += !pawl_occlusion_add_part(&scene->occlusion, faces, part,
                                                         &scene->seen_faces, scene->allocator);
    }
    scene->parts.count = count;
}

/* `x` and `y` run from 0 at the chart's first sample to 1 at its last. */
static PawlVec2 lightmap_uv(const Chart *chart, float x, float y)
{
    return pawl_vec2((chart->x + 0.5f + x * (chart->grid.width - 1)) / (2 * LIGHTMAP_SIDE),
                     (chart->y + 0.5f + y * (chart->grid.height - 1)) / LIGHTMAP_SIDE);
}

/* What the vertices of one face share. */
typedef struct FaceMapping {
    const Chart *chart;
    const PawlTransform *pose;              /* NULL: it is where it was built */
    PawlVec2 origin, along_right, along_up; /* of its image's coordinates, on its grid */
    SceneryVertex vertex;
} FaceMapping;

static void map_image(FaceMapping *mapping, const PawlSceneMaterial *material)
{
    const SampleGrid *grid = &mapping->chart->grid;
    const PawlSceneryFace *face = &grid->face->side->face;
    bool projected = !vzero(face->u) || !vzero(face->v);
    Plane rows[] = {{face->u, -face->u_offset}, {face->v, -face->v_offset}};
    if (!projected) {
        rows[0] = (Plane){vscale(grid->right, material->repeats)};
        rows[1] = (Plane){vscale(grid->up, -material->repeats)};
    }
    for (int axis = 0; axis < 2; axis++) {
        float scale = projected ? 1 / material->texels.raw[axis] : 1;
        float origin = plane_distance(rows[axis], grid->origin) * scale;
        PawlVec3 way = pawl_vec3(vdot(rows[axis].normal, grid->right) * scale,
                                 vdot(rows[axis].normal, grid->up) * scale, 0);
        /* Whole repeats are dropped, to keep precision far from the origin. */
        mapping->origin.raw[axis] = origin - floorf(origin);
        mapping->along_right.raw[axis] = way.x;
        mapping->along_up.raw[axis] = way.y;
        way = vscale(vunit(way), axis ? -1 : 1);
        mapping->vertex.image_axes[axis] = pawl_vec2(way.x, way.y);
    }
}

static FaceMapping mapping_of(const PawlScene *scene, const FaceDraw *draw)
{
    const Chart *chart = draw->chart;
    const Face *face = chart->grid.face;
    FaceMapping mapping = {
        .chart = chart,
        .vertex = {.normal = face->plane.normal,
                   .right = chart->grid.right,
                   .chart_corners = {lightmap_uv(chart, 0, 0), lightmap_uv(chart, 1, 1)}}};
    if (face->part) {
        mapping.pose = &scene->scenery->faces.parts.items[face->part].pose;
        mapping.vertex.normal = pawl_transform_vector(*mapping.pose, mapping.vertex.normal);
        mapping.vertex.right = pawl_transform_vector(*mapping.pose, mapping.vertex.right);
    }
    map_image(&mapping, draw->material);
    return mapping;
}

static void add_vertex(PawlScene *scene, const FaceMapping *mapping, PawlVec3 point)
{
    const SampleGrid *grid = &mapping->chart->grid;
    PawlVec3 offset = vsub(point, grid->origin);
    float x = vdot(offset, grid->right);
    float y = vdot(offset, grid->up);
    SceneryVertex *vertex = &scene->scenery_vertices.items[scene->scenery_vertices.count++];
    *vertex = mapping->vertex;
    vertex->position = vsub(point, scene->camera.position);
    if (mapping->pose) {
        /* A hair further along the line of sight, so that a door does not flicker against a wall,
         * or another door, that it lies flush with. */
        PawlVec3 moved = pawl_transform_point(*mapping->pose, point);
        float recess = 0.0005f + 0.0003f * (grid->face->part % 3);
        vertex->position = vscale(vsub(moved, scene->camera.position), 1 + recess);
    }
    vertex->uv =
        pawl_vec2(mapping->origin.x + x * mapping->along_right.x + y * mapping->along_up.x,
                  mapping->origin.y + x * mapping->along_right.y + y * mapping->along_up.y);
    vertex->lightmap_uv = lightmap_uv(mapping->chart, x / grid->size.x, y / grid->size.y);
}

/* A fan from a corner, or from the middle if the outline has points along its edges. */
static bool add_face(PawlScene *scene, const FaceDraw *draw)
{
    const Chart *chart = draw->chart;
    const Outline *outline = &chart->outline;
    if (!pawl_array_reserve(scene->allocator, &scene->scenery_vertices, outline->count + 1) ||
        !pawl_array_reserve(scene->allocator, &scene->scenery_indices, 3 * outline->count)) {
        return false;
    }
    FaceMapping mapping = mapping_of(scene, draw);
    uint32_t first = scene->scenery_vertices.count;
    uint32_t corners = chart->grid.face->count;
    for (size_t i = 0; i < outline->count; i++) {
        add_vertex(scene, &mapping, outline->items[i]);
    }
    bool from_middle = outline->count > corners;
    if (from_middle) {
        PawlVec3 sum = vall(0);
        for (uint32_t i = 1; i < corners; i++) {
            sum = vadd(sum, vsub(chart->grid.corners[i], chart->grid.corners[0]));
        }
        add_vertex(scene, &mapping, valong(chart->grid.corners[0], sum, 1.0f / corners));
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

static FaceDraw draw_of(const PawlScene *scene, const Chart *chart)
{
    const Face *face = chart->placed.face;
    const PawlSceneMaterial *material = face->side->face.material;
    bool switched = material->switched && scene->scenery->faces.parts.items[face->part].switched;
    float distance = vlength(vsub(pawl_bounds_centre(face->bounds), scene->camera.position));
    return (FaceDraw){.chart = chart,
                      .material = switched ? material->switched : material,
                      .pass = face->opaque            ? PASS_OPAQUE
                              : material->opacity < 1 ? PASS_BLENDED
                                                      : PASS_CUT_OUT,
                      .order = pawl_clamp(1000 * distance, 0, 1e9f)};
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
            scene_add(scene, &scene->face_draws, draw_of(scene, chart));
        }
    }
    pawl_array_sort(&scene->face_draws, compare_draws);
    for (size_t i = 0; i < scene->face_draws.count; i++) {
        scene->face_draws.items[i].first_index = scene->scenery_indices.count;
        scene->stats.dropped += !add_face(scene, &scene->face_draws.items[i]);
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
    pawl_scene_count_draw(scene, (to - from) / 3);
}

/* How many draws belong to this pass or an earlier one. */
static size_t end_of(const PawlScene *scene, int pass)
{
    size_t count = pass < 0 ? 0 : scene->face_draws.count;
    while (count > 0 && (int)scene->face_draws.items[count - 1].pass > pass) {
        count--;
    }
    return count;
}

void pawl_scenery_draw_depth(PawlScene *scene)
{
    size_t end = end_of(scene, PASS_OPAQUE);
    if (end > 0) {
        pawl_scene_use_program(scene, PROGRAM_SCENERY_DEPTH, &scene->view);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw_faces(scene, 0, end);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

static ProgramName program_for(const PawlSceneMaterial *material)
{
    return material->screen                              ? PROGRAM_SCREEN_SCENERY
           : material->type == PAWL_SCENE_MATERIAL_PLAIN ? PROGRAM_SCENERY
           : material->type == PAWL_SCENE_MATERIAL_SKY   ? PROGRAM_SKY_SCENERY
                                                         : PROGRAM_CLEAR_SCENERY;
}

static Features features_for(const PawlSceneMaterial *material)
{
    return material->type == PAWL_SCENE_MATERIAL_SKY
               ? 0
               : pawl_material_features(material, PAWL_SHADING_DEFAULT);
}

void pawl_scenery_draw(PawlScene *scene, FacePass pass)
{
    const FaceDraw *draws = scene->face_draws.items;
    const Program *program = NULL;
    const PawlSceneMaterial *previous = NULL;
    size_t last = end_of(scene, pass);
    for (size_t first = end_of(scene, (int)pass - 1), end = first; first < last; first = end) {
        while (end < last && compare_batches(&draws[first], &draws[end]) == 0) {
            end++;
        }
        const PawlSceneMaterial *material = draws[first].material;
        ProgramName name = program_for(material);
        Features features = features_for(material);
        if (!previous || name != program_for(previous) || features != features_for(previous)) {
            program = pawl_scene_use_variant(scene, name, features, &scene->view);
        }
        previous = material;
        if (name == PROGRAM_SKY_SCENERY) {
            pawl_scene_bind_sky(scene, program, material);
        } else {
            pawl_scene_bind_material(scene, program, material);
            pawl_scene_bind_lights(scene, program, &draws[first].chart->per_pixel);
        }
        draw_faces(scene, first, end);
    }
}
