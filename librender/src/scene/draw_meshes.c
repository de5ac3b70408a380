/* Lighting mesh instances, and drawing those that are alike in one call. */
#include "scene_internal.h"

#include <string.h>

/* The light that gets to a box. The strongest few are for the shader; the rest become ambient. */
typedef struct Probe {
    PawlVec3 ambient;
    uint32_t count, room;
    struct Arrival {
        uint32_t light;
        float seen;
        PawlVec3 color;
    } strongest[MAX_DRAW_LIGHTS + 1];
} Probe;

static void blend_in(Probe *probe, PawlVec3 color)
{
    probe->ambient = valong(probe->ambient, color, 0.35f);
}

static void offer(Probe *probe, struct Arrival arrival)
{
    uint32_t at = probe->count++;
    for (; at > 0 && luminance(probe->strongest[at - 1].color) < luminance(arrival.color); at--) {
        probe->strongest[at] = probe->strongest[at - 1];
    }
    probe->strongest[at] = arrival;
    if (probe->count > probe->room) {
        blend_in(probe, probe->strongest[--probe->count].color);
    }
}

static void probe_light(PawlScene *scene, Probe *probe, uint32_t index, PawlBounds bounds)
{
    Light *light = &scene->lights.list.items[index];
    /* Its middle may be sunk in a wall, but the side that the camera sees is not. */
    PawlVec3 middle = pawl_bounds_centre(bounds);
    PawlVec3 front = vmix(middle, pawl_bounds_nearest(bounds, scene->camera.position), 0.8f);
    PawlVec3 source =
        light->directional ? valong(middle, light->direction, -1e4f) : light->position;
    PawlVec3 lit_side = vmix(middle, pawl_bounds_nearest(bounds, source), 0.8f);
    Blockers blockers;
    pawl_light_gather(light, scene_solids(scene), bounds, NULL, &blockers);
    probe->ambient =
        valong(probe->ambient, light->color, pawl_light_fill(light, &blockers, front, vall(0)));

    const Shadows *shadows = scene_shadows(scene);
    bool mapped = shadows && pawl_shadows_cover(shadows, light, bounds);
    float seen =
        (pawl_light_sees(light, &blockers, middle) + pawl_light_sees(light, &blockers, front) +
         pawl_light_sees(light, &blockers, lit_side)) /
        3.0f;
    /* Part of a box may be lit though these three points are not, and then a shadow map shows it.
     */
    PawlVec3 towards;
    float share =
        pawl_max(light_falloff(light, lit_side, &towards), light_falloff(light, middle, &towards));
    struct Arrival arrival = {index, seen, vscale(light->color, share * seen)};
    if (mapped || (!shadows && seen > 0)) {
        offer(probe, arrival);
    } else {
        blend_in(probe, arrival.color);
    }
}

static void light_copy(PawlScene *scene, Copy *copy, PawlBounds bounds)
{
    Probe probe = {scene->atmosphere.ambient,
                   .room = scene_shadows(scene) ? MAX_DRAW_LIGHTS : LOW_QUALITY_MESH_LIGHTS};
    for (TreeSearch s = tree_search(&scene->lights.tree, bounds); pawl_scene_tree_next(&s);) {
        const Light *light = &scene->lights.list.items[s.index];
        if (light_is_faint(light, bounds)) {
            probe.ambient = vadd(probe.ambient, pawl_light_wash(light, bounds, vall(0)));
        } else if (light_reaches(light, bounds)) {
            probe_light(scene, &probe, s.index, bounds);
        }
    }
    for (uint32_t i = 0; i < probe.count; i++) {
        pawl_light_set_add(&copy->lights, probe.strongest[i].light);
    }
    for (uint32_t i = 0; i < probe.count; i++) {
        for (uint32_t at = 0; at < probe.count && at < LOW_QUALITY_MESH_LIGHTS; at++) {
            if (copy->lights.indices[at] == probe.strongest[i].light) {
                copy->data.seen.raw[at] = probe.strongest[i].seen;
            }
        }
    }
    copy->data.ambient = probe.ambient;
}

size_t pawl_copies_prepare(PawlScene *scene, const Stage *stage)
{
    PawlVec3 eye = scene->camera.position;
    bool held = stage == &scene->held;
    size_t opaque = 0;
    scene->copies.count = 0;
    for (size_t i = 0; i < stage->instances.count; i++) {
        const Instance *instance = &stage->instances.items[i];
        const PawlLook *look = &instance->look;
        if (!held && !pawl_occlusion_shows(&scene->occlusion, instance->bounds)) {
            continue;
        }
        Copy copy = {instance->mesh, look->material, pawl_transform_mirrors(instance->transform)};
        copy.data = (CopyData){instance->transform, vzero(look->tint) ? vall(1) : look->tint,
                               1 - saturate(look->dim), look->glow};
        copy.data.transform.origin = vsub(instance->transform.origin, eye);
        if (look->material->opacity < 1) {
            copy.depth = 1 + vlength(vsub(pawl_bounds_centre(instance->bounds), eye));
        }
        /* What is held may poke through a wall, so it is lit as its holder is. */
        light_copy(scene, &copy, held ? pawl_bounds_around(eye, vall(0.3f)) : instance->bounds);
        size_t before = scene->copies.count;
        scene_add(scene, &scene->copies, copy);
        opaque += copy.depth == 0 && scene->copies.count > before;
    }
    scene->stats.meshes += scene->copies.count;
    pawl_copies_upload(scene);
    return opaque;
}

static int compare_batches(const Copy *a, const Copy *b)
{
    ORDER_BY(a->material ? a->material->resource.serial : 0,
             b->material ? b->material->resource.serial : 0)
    ORDER_BY(memcmp(&a->lights, &b->lights, sizeof a->lights), 0)
    ORDER_BY(a->mesh->resource.serial, b->mesh->resource.serial)
    ORDER_BY(a->flipped, b->flipped)
    return 0;
}

/* Opaque copies by batch, then blended ones from the furthest. */
static int compare_copies(const void *first, const void *second)
{
    const Copy *a = first;
    const Copy *b = second;
    ORDER_BY(a->depth > 0, b->depth > 0)
    ORDER_BY(b->depth, a->depth)
    ORDER_BY(compare_batches(a, b), 0)
    ORDER_BY(glms_vec3_norm2(a->data.transform.origin), glms_vec3_norm2(b->data.transform.origin))
    return 0;
}

void pawl_copies_upload(PawlScene *scene)
{
    list_sort(&scene->copies, compare_copies);
    if (!list_reserve(scene->allocator, &scene->copy_data, scene->copies.count)) {
        scene->stats.dropped += scene->copies.count;
        scene->copies.count = 0;
    }
    for (size_t i = 0; i < scene->copies.count; i++) {
        scene->copy_data.items[i] = scene->copies.items[i].data;
    }
    glBindBuffer(GL_ARRAY_BUFFER, scene->copy_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(scene->copies.count * sizeof(CopyData)),
                 scene->copy_data.items, GL_STREAM_DRAW);
}

static ProgramName program_for(const PawlSceneMaterial *material)
{
    return !material        ? PROGRAM_MESH_DEPTH
           : material->maps ? PROGRAM_MAPPED_MESH
                            : PROGRAM_PLAIN_MESH;
}

void pawl_copies_draw(PawlScene *scene, const View *view, size_t first, size_t last)
{
    const Copy *copies = scene->copies.items;
    const Copy *previous = NULL;
    const Program *program = NULL;
    last = last < scene->copies.count ? last : scene->copies.count;
    for (size_t end = first; first < last; first = end) {
        const Copy *copy = &copies[first];
        while (end < last && compare_batches(copy, &copies[end]) == 0) {
            end++;
        }
        bool new_material = !previous || previous->material != copy->material;
        if (new_material) {
            program = pawl_scene_use(scene, program_for(copy->material), view);
        }
        if (copy->material && new_material) {
            pawl_scene_bind_material(scene, program, copy->material);
        }
        if (copy->material &&
            (new_material || memcmp(&previous->lights, &copy->lights, sizeof copy->lights) != 0)) {
            pawl_scene_bind_lights(scene, program, &copy->lights);
        }
        glFrontFace(copy->flipped ? GL_CW : GL_CCW);
        glBindVertexArray(copy->mesh->buffers.array);
        glBindBuffer(GL_ARRAY_BUFFER, scene->copy_buffer);
        pawl_float_attributes(6, "33334333", first * sizeof(CopyData), true);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)copy->mesh->index_count, GL_UNSIGNED_INT,
                                NULL, (GLsizei)(end - first));
        scene->stats.draw_calls++;
        scene->stats.triangles += copy->mesh->index_count / 3 * (end - first);
        previous = copy;
    }
    glFrontFace(GL_CCW);
}
