/* Creating and destroying a scene and its resources, and changing its quality. */
#include "scene_internal.h"

#include <pawl/core/hash.h>
#include <pawl/render/texture.h>

#include <string.h>

void *pawl_resource_create(PawlScene *scene, size_t size, void (*release)(Resource *),
                           PawlError *error)
{
    Resource *resource = pawl_alloc(scene->allocator, 1, size);
    if (!resource) {
        pawl_fail_memory(error);
        return NULL;
    }
    *resource = (Resource){scene, scene->newest, NULL, release, ++scene->serials};
    if (scene->newest) {
        scene->newest->newer = resource;
    }
    return scene->newest = resource;
}

static void forget(DrawList *list, const void *resource)
{
    size_t count = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        const Instance *instance = &list->instances.items[i];
        if (instance->mesh != resource && instance->look.material != resource) {
            list->instances.items[count++] = *instance;
        }
    }
    list->instances.count = count;
}

void pawl_resource_destroy(void *memory)
{
    Resource *resource = memory;
    if (!resource) {
        return;
    }
    PawlScene *scene = resource->scene;
    /* The last frame may point to it, and is still there to be picked from. */
    forget(&scene->world, resource);
    forget(&scene->view_model, resource);
    scene->scenery = (const void *)scene->scenery == resource ? NULL : scene->scenery;
    resource->release(resource);
    if (resource->older) {
        resource->older->newer = resource->newer;
    }
    *(resource->newer ? &resource->newer->older : &scene->newest) = resource->older;
    pawl_free(scene->allocator, resource);
}

void pawl_scene_warn_of(PawlScene *scene, const char *path, const PawlError *cause)
{
    uint64_t hash = pawl_hash_string(path, 0);
    for (size_t i = 0; i < scene->warned.count; i++) {
        if (scene->warned.items[i] == hash) {
            return;
        }
    }
    scene_add(scene, &scene->warned, hash);
    pawl_log(&scene->log, PAWL_LOG_WARNING, "%s: %s; using a stand-in", path, cause->message);
}

/* Low for those that draw in software. */
static PawlQuality quality_for_name(const char *renderer)
{
    static const struct {
        const char *name;
        PawlQuality quality;
    } slower[] = {
        {"llvmpipe", PAWL_QUALITY_LOW},     {"softpipe", PAWL_QUALITY_LOW},
        {"SwiftShader", PAWL_QUALITY_LOW},  {"Software", PAWL_QUALITY_LOW},
        {"Basic Render", PAWL_QUALITY_LOW}, {"Adreno", PAWL_QUALITY_MEDIUM},
        {"Mali", PAWL_QUALITY_MEDIUM},      {"PowerVR", PAWL_QUALITY_MEDIUM},
        {"Apple GPU", PAWL_QUALITY_MEDIUM},
    };
    for (size_t i = 0; renderer && i < PAWL_COUNT(slower); i++) {
        if (strstr(renderer, slower[i].name)) {
            return slower[i].quality;
        }
    }
    return PAWL_QUALITY_HIGH;
}

static PawlQuality quality_for_device(void)
{
    return pawl_gl_largest_side() < SHADOW_HEIGHT ? PAWL_QUALITY_LOW
                                                  : quality_for_name(pawl_gl_device().name);
}

bool pawl_scene_set_quality(PawlScene *scene, PawlQuality quality, PawlError *error)
{
    if (quality > PAWL_QUALITY_HIGH) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no quality %d", quality);
    }
    quality = quality == PAWL_QUALITY_AUTO ? quality_for_device() : quality;
    quality = pawl_gl_device().float_targets ? quality : PAWL_QUALITY_LOW;
    if (quality == scene->quality) {
        return true;
    }
    Programs programs = {0};
    ShadowAtlases shadows = {0};
    if (!pawl_programs_init(&programs, quality, scene->allocator, error) ||
        (quality != PAWL_QUALITY_LOW && !pawl_shadow_atlases_init(&shadows, error))) {
        pawl_programs_free(&programs);
        pawl_shadow_atlases_free(&shadows);
        return false;
    }
    pawl_programs_free(&scene->programs);
    pawl_shadow_atlases_free(&scene->shadows);
    scene->programs = programs;
    scene->shadows = shadows;
    scene->quality = quality;
    for (size_t i = 0; i < scene->maps.count; i++) {
        pawl_maps_filter(scene->maps.items[i], quality);
    }
    return true;
}

PawlQuality pawl_scene_quality(const PawlScene *scene)
{
    return scene->quality;
}

void pawl_scene_set_resolution(PawlScene *scene, float share)
{
    float resolution = pawl_clamp(or_default(share, 1), 0.1f, 1);
    if (resolution != scene->resolution) {
        pawl_render_targets_free(&scene->targets);
    }
    scene->resolution = resolution;
}

static const VertexAttribute scenery_attributes[] = {
    {.location = 0, .floats = 3, .offset = offsetof(SceneryVertex, position)},
    {.location = 1, .floats = 4, .offset = offsetof(SceneryVertex, uv)}, /* and lightmap_uv */
    {.location = 2, .floats = 3, .offset = offsetof(SceneryVertex, normal)},
    {.location = 3, .floats = 3, .offset = offsetof(SceneryVertex, right)},
    {.location = 4, .floats = 4, .offset = offsetof(SceneryVertex, chart_corners)},
    {.location = 5, .floats = 4, .offset = offsetof(SceneryVertex, image_axes)},
};

static const VertexAttribute unlit_attributes[] = {
    {.location = 0, .floats = 3, .offset = offsetof(UnlitVertex, position)},
    {.location = 1, .floats = 3, .offset = offsetof(UnlitVertex, uv)},    /* and glowing */
    {.location = 2, .floats = 4, .offset = offsetof(UnlitVertex, color)}, /* and opacity */
};

static bool create_built_ins(PawlScene *scene, PawlError *error)
{
    scene->scenery_buffer =
        pawl_vertex_buffer_create(&(VertexLayout){LAYOUT_OF(SceneryVertex, scenery_attributes)});
    scene->unlit_buffer =
        pawl_vertex_buffer_create(&(VertexLayout){LAYOUT_OF(UnlitVertex, unlit_attributes)});
    glGenBuffers(1, &scene->instance_buffer);
    glGenVertexArrays(1, &scene->no_vertices);
    scene->blank_albedo = pawl_plain_texture(GL_RGBA8, 1, 1, (uint8_t[]){255, 255, 255, 255});
    scene->blank_surface = pawl_plain_texture(GL_RGBA8, 1, 1, (uint8_t[]){128, 128, 255, 255});
    PawlImage image;
    if (!pawl_paint_mark_atlas(&image, scene->allocator, error)) {
        return false;
    }
    scene->mark_atlas = pawl_texture_create(&image, PAWL_TEXTURE_MIPMAPS).id;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    pawl_image_free(&image);
    if (!pawl_paint_clouds(&image, scene->allocator, error)) {
        return false;
    }
    scene->clouds = pawl_texture_create(&image, PAWL_TEXTURE_REPEAT).id;
    pawl_image_free(&image);
    PawlSceneMaterialDesc plain = pawl_scene_material_defaults();
    scene->plain = pawl_scene_material_create(scene, &plain, error);
    return scene->plain;
}

PawlScene *pawl_scene_create(const PawlSceneDesc *desc, PawlError *error)
{
    if (!pawl_gl_device().name) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a scene needs an open window");
        return NULL;
    }
    PawlScene *scene = pawl_alloc(desc->allocator, 1, sizeof *scene);
    if (!scene) {
        pawl_fail_memory(error);
        return NULL;
    }
    scene->allocator = desc->allocator;
    scene->log = desc->log;
    scene->resolution = 1;
    scene->largest_side = pawl_gl_largest_side();
    scene->is_software = quality_for_name(pawl_gl_device().name) == PAWL_QUALITY_LOW;
    if (!pawl_scene_set_quality(scene, desc->quality, error) || !create_built_ins(scene, error)) {
        pawl_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void pawl_scene_destroy(PawlScene *scene)
{
    if (!scene) {
        return;
    }
    pawl_shadow_atlases_free(&scene->shadows);
    /* From the oldest, since a model is older than the parts that it destroys. */
    while (scene->newest) {
        Resource *oldest = scene->newest;
        while (oldest->older) {
            oldest = oldest->older;
        }
        pawl_resource_destroy(oldest);
    }
    pawl_programs_free(&scene->programs);
    pawl_render_targets_free(&scene->targets);
    GLuint textures[] = {scene->blank_albedo, scene->blank_surface, scene->mark_atlas,
                         scene->clouds, scene->poses.texture};
    glDeleteTextures(PAWL_COUNT(textures), textures);
    glDeleteBuffers(1, &scene->instance_buffer);
    glDeleteVertexArrays(1, &scene->no_vertices);
    pawl_vertex_buffer_destroy(&scene->scenery_buffer);
    pawl_vertex_buffer_destroy(&scene->unlit_buffer);
    pawl_scene_bvh_free(&scene->lights.bvh, scene->allocator);
    void *lists[] = {scene->maps.items,
                     scene->warned.items,
                     scene->lights.list.items,
                     scene->lights.culled.items,
                     scene->world.instances.items,
                     scene->world.billboards.items,
                     scene->view_model.instances.items,
                     scene->view_model.billboards.items,
                     scene->parts.items,
                     scene->terrains.items,
                     scene->poses.texels.items,
                     scene->decals.items,
                     scene->lines.items,
                     scene->seen_faces.items,
                     scene->face_draws.items,
                     scene->scenery_vertices.items,
                     scene->scenery_indices.items,
                     scene->mesh_draws.items,
                     scene->instance_data.items,
                     scene->unlit_vertices.items};
    for (size_t i = 0; i < PAWL_COUNT(lists); i++) {
        pawl_free(scene->allocator, lists[i]);
    }
    pawl_free(scene->allocator, scene);
}

PawlSceneStats pawl_scene_stats(const PawlScene *scene)
{
    return scene->stats;
}
