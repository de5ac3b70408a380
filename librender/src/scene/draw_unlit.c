/* Billboards, decals and debug lines: triangles and lines whose colour is computed on the CPU. */
#include "scene_internal.h"

#define SHADOW_DROP 3.0f /* metres over which a contact shadow fades */
#define LONGEST_TIP 4.0f /* of a streak, in its widths; between its tips it is even */

/* A square's corners run from -1 to 1. */
static PawlVec2 mark_uv(PawlMark mark, float x, float y)
{
    return pawl_vec2((mark + 0.5f + 0.5f * x) / PAWL_MARK_COUNT, 0.5f - 0.5f * y);
}

static void add_fan(PawlScene *scene, const UnlitVertex *corners, int count)
{
    UnlitVertices *vertices = &scene->unlit_vertices;
    if (!pawl_array_reserve(scene->allocator, vertices, 3 * (size_t)count)) {
        scene->stats.dropped++;
        return;
    }
    for (int i = 2; i < count; i++) {
        vertices->items[vertices->count++] = corners[0];
        vertices->items[vertices->count++] = corners[i - 1];
        vertices->items[vertices->count++] = corners[i];
    }
}

static void flush_fans(PawlScene *scene, ProgramName program, const Frustum *view)
{
    UnlitVertices *vertices = &scene->unlit_vertices;
    if (vertices->count == 0) {
        return;
    }
    pawl_scene_use_program(scene, program, view);
    bind_texture(UNIT_ALBEDO, scene->mark_atlas);
    pawl_vertex_buffer_fill(&scene->unlit_buffer, vertices->items,
                            vertices->count * sizeof(UnlitVertex));
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->count);
    scene->stats.draw_calls++;
    scene->stats.triangles += vertices->count / 3;
    vertices->count = 0;
}

/* Shadows are not traced for something so small. */
static PawlVec3 light_at(PawlScene *scene, PawlVec3 point)
{
    PawlVec3 sum = vadd(scene->atmosphere.ambient, pawl_scene_fixed_light(scene, point));
    BvhSearch search = bvh_search(&scene->lights.bvh, (PawlBounds){point, point});
    while (pawl_scene_bvh_next(&search)) {
        const Light *light = &scene->lights.list.items[search.index];
        PawlVec3 towards;
        float share = light->directional && light->casts_shadow ? 0.2f : 0.5f;
        sum = valong(sum, light->color, share * light_falloff(light, point, &towards));
    }
    return sum;
}

/* A line across a billboard, and the line of its mark that is drawn there, each from -1 to 1. */
typedef struct Row {
    float y, mark_y;
} Row;

/* `paint` is the vertex at the billboard's centre, but for its `uv`. */
static void add_band(PawlScene *scene, UnlitVertex paint, PawlTransform frame, PawlMark mark,
                     Row bottom, Row top)
{
    UnlitVertex corners[4];
    for (int i = 0; i < 4; i++) {
        float x = i == 1 || i == 2 ? 1 : -1;
        Row row = i >= 2 ? top : bottom;
        corners[i] = paint;
        corners[i].position = valong(valong(paint.position, frame.x, x), frame.y, row.y);
        corners[i].uv = mark_uv(mark, x, row.mark_y);
    }
    add_fan(scene, corners, 4);
}

static void add_billboard(PawlScene *scene, const Billboard *queued)
{
    const PawlBillboard *billboard = &queued->billboard;
    PawlVec3 middle = vmix(billboard->position, queued->end, 0.5f);
    PawlVec3 centre = vsub(middle, scene->camera.position);
    PawlVec3 half_path = vsub(queued->end, middle);
    PawlVec3 across = vunit(vcross(centre, half_path));
    PawlTransform frame = pawl_transform_roll(scene->view.frame, billboard->angle);
    frame = pawl_transform_scale(frame, billboard->size / 2);
    if (!vzero(across)) {
        frame.x = vscale(across, billboard->size / 2);
        frame.y = valong(half_path, vunit(vcross(across, centre)), billboard->size / 2);
    }
    PawlVec3 color = vmax(billboard->color, vall(0));
    color = billboard->glowing ? color : vmul(color, light_at(scene, middle));
    const UnlitVertex paint = {.position = centre,
                               .glowing = billboard->glowing,
                               .color = color,
                               .opacity = saturate(1 - billboard->fade)};
    float even = 1 - LONGEST_TIP * billboard->size / glms_vec3_norm(frame.y);
    if (even > 0) {
        add_band(scene, paint, frame, billboard->mark, (Row){-1, -1}, (Row){-even, 0});
        add_band(scene, paint, frame, billboard->mark, (Row){-even, 0}, (Row){even, 0});
        add_band(scene, paint, frame, billboard->mark, (Row){even, 0}, (Row){1, 1});
    } else {
        add_band(scene, paint, frame, billboard->mark, (Row){-1, -1}, (Row){1, 1});
    }
}

static int compare_billboards(const void *first, const void *second)
{
    const Billboard *a = first;
    const Billboard *b = second;
    ORDER_BY(b->depth, a->depth)
    ORDER_BY(a->billboard.glowing, b->billboard.glowing)
    return 0;
}

void pawl_billboards_draw(PawlScene *scene, DrawList *list, const Frustum *view)
{
    size_t count = 0;
    for (size_t i = 0; i < list->billboards.count; i++) {
        Billboard queued = list->billboards.items[i];
        PawlBounds path =
            bounds_with((PawlBounds){queued.end, queued.end}, queued.billboard.position);
        queued.depth = frustum_local(view, pawl_bounds_centre(path)).z;
        if (list == &scene->view_model ||
            pawl_occlusion_visible(&scene->occlusion,
                                   bounds_grown(path, queued.billboard.size / 2))) {
            list->billboards.items[count++] = queued;
        }
    }
    list->billboards.count = count;
    pawl_array_sort(&list->billboards, compare_billboards);
    for (size_t i = 0; i < count; i++) {
        add_billboard(scene, &list->billboards.items[i]);
    }
    glDisable(GL_CULL_FACE);
    flush_fans(scene, PROGRAM_BILLBOARD, view);
}

/* The part of a face within the decal's box, which is flatter than it is wide. */
static void project_decal(PawlScene *scene, const PawlDecal *decal, PawlTransform frame,
                          Polygon polygon)
{
    float half = decal->size / 2;
    const PawlVec3 axes[] = {frame.x, frame.y, frame.z};
    for (int side = 0; side < 6; side++) {
        Plane plane = plane_through(vscale(axes[side / 2], side % 2 ? 1 : -1), decal->position);
        plane.offset += side < 4 ? half : 0.03f + 0.35f * half;
        pawl_polygon_trim(&polygon, plane);
    }
    UnlitVertex corners[MAX_CORNERS];
    for (int i = 0; i < polygon.count; i++) {
        PawlVec3 offset = vscale(vsub(polygon.corners[i], decal->position), 1 / half);
        corners[i] =
            (UnlitVertex){vsub(polygon.corners[i], scene->camera.position),
                          mark_uv(decal->mark, vdot(offset, frame.x), vdot(offset, frame.y)), 0,
                          vmax(decal->color, vall(0)), saturate(1 - decal->fade)};
    }
    add_fan(scene, corners, polygon.count);
}

static void project_on_scenery(PawlScene *scene, const PawlDecal *decal, PawlTransform frame,
                               PawlBounds reach)
{
    const Faces *faces = &scene->scenery->faces;
    for (BvhSearch s = bvh_search(&faces->bvh, reach); pawl_scene_bvh_next(&s);) {
        const Face *face = &faces->list.items[s.index];
        if (face->side->type == SIDE_OPAQUE && !face->part &&
            vdot(face->plane.normal, frame.z) > 0.5f) {
            project_decal(scene, decal, frame,
                          pawl_polygon_of(face_corners(faces, face), face->count));
        }
    }
}

static void project_on_terrain(PawlScene *scene, const PawlDecal *decal, PawlTransform frame,
                               PawlBounds reach, const PawlHeightfield *field)
{
    PawlVec3 pitch = pawl_heightfield_pitch(field);
    PawlVec3 low = vsub(reach.min, field->bounds.min);
    PawlVec3 high = vsub(reach.max, field->bounds.min);
    uint32_t across = field->columns - 1;
    uint32_t first = 2 * (uint32_t)pawl_clamp(low.x / pitch.x, 0, across);
    uint32_t end = 2 * (uint32_t)pawl_clamp(high.x / pitch.x + 1, 0, across);
    uint32_t end_row = pawl_clamp(high.z / pitch.z + 1, 0, field->rows - 1);
    for (uint32_t row = pawl_clamp(low.z / pitch.z, 0, field->rows); row < end_row; row++) {
        for (uint32_t i = first; i < end; i++) {
            PawlVec3 corners[3];
            pawl_heightfield_triangle(field, 2 * across * row + i, corners);
            project_decal(scene, decal, frame, pawl_polygon_of(corners, 3));
        }
    }
}

static bool drop_to_floor(const PawlScene *scene, PawlDecal *decal)
{
    PawlVec3 from = vadd(decal->position, pawl_vec3(0, 0.1f, 0));
    PawlVec3 to = vsub(from, pawl_vec3(0, SHADOW_DROP, 0));
    BrushHit hit;
    if (!scene->scenery || !pawl_brushes_trace(scene_brushes(scene), 0, from, to, &hit)) {
        hit = (BrushHit){.fraction = 1};
    }
    for (size_t i = 0; i < scene->terrains.count; i++) {
        PawlHeightfieldSpot spot = pawl_heightfield_spot(&scene->terrains.items[i], from.x, from.z);
        float fraction = (from.y - spot.height) / SHADOW_DROP;
        if (spot.is_inside && fraction >= 0 && fraction < hit.fraction) {
            hit = (BrushHit){.fraction = fraction, .normal = spot.normal};
        }
    }
    decal->position = vmix(from, to, hit.fraction);
    decal->normal = hit.normal;
    decal->fade = hit.fraction;
    return hit.fraction < 1;
}

void pawl_decals_draw(PawlScene *scene)
{
    for (size_t i = 0; i < scene->decals.count; i++) {
        PawlDecal decal = scene->decals.items[i];
        bool dropped = vzero(decal.normal);
        PawlBounds reach = pawl_bounds_around(decal.position, vall(0.75f * decal.size));
        reach.min.y -= dropped ? SHADOW_DROP : 0;
        if (!pawl_occlusion_visible(&scene->occlusion, reach) ||
            (dropped && !drop_to_floor(scene, &decal))) {
            continue;
        }
        PawlTransform frame = pawl_transform_facing(decal.position, vscale(decal.normal, -1));
        frame = pawl_transform_roll(frame, decal.angle);
        if (scene->scenery) {
            project_on_scenery(scene, &decal, frame, reach);
        }
        for (size_t k = 0; k < scene->terrains.count; k++) {
            project_on_terrain(scene, &decal, frame, reach, &scene->terrains.items[k]);
        }
    }
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -8);
    flush_fans(scene, PROGRAM_DECAL, &scene->view);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void pawl_lines_draw(PawlScene *scene)
{
    if (scene->lines.count == 0) {
        return;
    }
    /* Pulled towards the eye, so that a line along an edge is not half lost in it. */
    for (size_t i = 0; i < scene->lines.count; i++) {
        scene->lines.items[i].position = vscale(scene->lines.items[i].position, 0.99f);
    }
    const Program *program = pawl_scene_use_program(scene, PROGRAM_LINE, &scene->view);
    pawl_vertex_buffer_fill(&scene->unlit_buffer, scene->lines.items,
                            scene->lines.count * sizeof(UnlitVertex));
    for (int hidden = 1; hidden >= 0; hidden--) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        glUniform4f(program->at[U_EXTRA], hidden ? 0.12f : 1, 0, 0, 0);
        glDrawArrays(GL_LINES, 0, (GLsizei)scene->lines.count);
        scene->stats.draw_calls++;
    }
}
