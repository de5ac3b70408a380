#include "scene_internal.h"

#include <pawl/core/hash.h>
#include <pawl/render/pattern.h>
#include <pawl/render/texture.h>

enum { STAND_IN_SIDE = 512 };

PawlSceneMaterialDesc pawl_scene_material_defaults(void)
{
    return (PawlSceneMaterialDesc){vall(1), .opacity = 1, .roughness = 0.7f, .repeats = 1};
}

void pawl_maps_filter(const Maps *maps, PawlQuality quality)
{
    const GLuint textures[] = {maps->albedo, maps->surface};
    for (size_t i = 0; i < PAWL_COUNT(textures); i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        quality == PAWL_QUALITY_LOW ? GL_LINEAR_MIPMAP_NEAREST
                                                    : GL_LINEAR_MIPMAP_LINEAR);
        if (pawl_GLAD_GL_EXT_texture_filter_anisotropic) {
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            quality == PAWL_QUALITY_HIGH ? 8 : 1);
        }
    }
}

/* The texel of `image` that lies under one of `grid`. An absent image is `blank` all over. */
static const uint8_t *texel_under(const PawlImage *image, const PawlImage *grid, int x, int y,
                                  const uint8_t *blank)
{
    return image->pixels ? pawl_image_pixel(image, x * image->width / grid->width,
                                            y * image->height / grid->height)
                         : blank;
}

/* Returns 0 if memory runs out. */
static GLuint pack(const PawlImage maps[MAP_COUNT], int main_map, const PawlAllocator *allocator)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    static const uint8_t flat[4] = {128, 128, 255, 255};
    const PawlImage *main = &maps[main_map];
    const PawlImage *larger = maps[MAP_ORM].width > main->width ? &maps[MAP_ORM] : main;
    PawlImage packed;
    if (!pawl_image_create(&packed, larger->pixels ? larger->width : 1,
                           larger->pixels ? larger->height : 1, allocator, NULL)) {
        return 0;
    }
    for (int y = 0; y < packed.height; y++) {
        for (int x = 0; x < packed.width; x++) {
            uint8_t *to = pawl_image_pixel(&packed, x, y);
            const uint8_t *orm = texel_under(&maps[MAP_ORM], &packed, x, y, white);
            const uint8_t *from =
                texel_under(main, &packed, x, y, main_map == MAP_ALBEDO ? white : flat);
            /* sRGB is about the square root of light, so the occlusion's root is multiplied in. */
            int open = main_map == MAP_ALBEDO ? (int)(256 * sqrtf(orm[0] / 255.0f)) : 256;
            to[0] = from[0] * open >> 8;
            to[1] = from[1] * open >> 8;
            to[2] = main_map == MAP_ALBEDO ? from[2] * open >> 8 : orm[1];
            to[3] = main_map == MAP_ALBEDO ? 255 : orm[2];
        }
    }
    unsigned flags = PAWL_TEXTURE_REPEAT | PAWL_TEXTURE_MIPMAPS;
    GLuint texture =
        pawl_texture_create(&packed, flags | (main_map == MAP_ALBEDO ? PAWL_TEXTURE_SRGB : 0)).id;
    pawl_image_free(&packed);
    return texture;
}

/* A real picture is not paired with a stand-in's bumps, which would not match it. */
static bool paint_stand_ins(PawlScene *scene, const char *const paths[MAP_COUNT],
                            PawlImage images[MAP_COUNT], PawlImage painted[MAP_COUNT])
{
    const char *name = NULL;
    for (int map = MAP_COUNT - 1; map >= 0; map--) {
        name = paths[map] && !images[map].pixels ? paths[map] : name;
    }
    if (!name || images[MAP_ALBEDO].pixels) {
        return true;
    }
    PawlPattern pattern = pawl_pattern_for_name(name);
    if (!pawl_pattern_paint(&pattern, STAND_IN_SIDE, painted, scene->allocator, NULL)) {
        return false;
    }
    for (int map = 0; map < MAP_COUNT; map++) {
        images[map] = images[map].pixels ? images[map] : painted[map];
    }
    return true;
}

static bool load_maps(PawlScene *scene, Maps *maps, const char *const paths[MAP_COUNT],
                      const PawlImage given[MAP_COUNT])
{
    PawlImage loaded[MAP_COUNT] = {0};
    PawlImage painted[MAP_COUNT] = {0};
    PawlImage images[MAP_COUNT];
    for (int map = 0; map < MAP_COUNT; map++) {
        PawlError cause = {0};
        if (paths[map] && !given[map].pixels &&
            !pawl_image_load(&loaded[map], paths[map], scene->allocator, &cause)) {
            pawl_scene_warn_of(scene, paths[map], &cause);
        }
        images[map] = given[map].pixels ? given[map] : loaded[map];
    }
    if (paint_stand_ins(scene, paths, images, painted)) {
        maps->has_orm = images[MAP_ORM].pixels;
        maps->albedo = pack(images, MAP_ALBEDO, scene->allocator);
        maps->surface = pack(images, MAP_NORMAL, scene->allocator);
    }
    for (int map = 0; map < MAP_COUNT; map++) {
        pawl_image_free(&loaded[map]);
        pawl_image_free(&painted[map]);
    }
    if (maps->albedo && maps->surface) {
        pawl_maps_filter(maps, scene->quality);
    }
    return maps->albedo && maps->surface;
}

static bool give_maps(PawlSceneMaterial *material, const char *const paths[MAP_COUNT],
                      const PawlImage given[MAP_COUNT])
{
    PawlScene *scene = material->resource.scene;
    uint64_t key = 0;
    for (int map = 0; map < MAP_COUNT; map++) {
        key = pawl_hash_string(paths[map] ? paths[map] : "", key + (given[map].pixels != NULL));
    }
    for (size_t i = 0; i < scene->maps.count; i++) {
        if (scene->maps.items[i]->key == key) {
            material->maps = scene->maps.items[i];
            material->maps->users++;
            return true;
        }
    }
    material->maps = pawl_array_reserve(scene->allocator, &scene->maps, 1)
                         ? pawl_alloc(scene->allocator, 1, sizeof *material->maps)
                         : NULL;
    if (!material->maps) {
        return false;
    }
    *material->maps = (Maps){key, .users = 1};
    scene->maps.items[scene->maps.count++] = material->maps;
    return load_maps(scene, material->maps, paths, given);
}

static void release_material(Resource *resource)
{
    PawlScene *scene = resource->scene;
    Maps *maps = ((PawlSceneMaterial *)resource)->maps;
    if (!maps || --maps->users > 0) {
        return;
    }
    for (size_t i = 0; i < scene->maps.count; i++) {
        if (scene->maps.items[i] == maps) {
            scene->maps.items[i] = scene->maps.items[--scene->maps.count];
        }
    }
    glDeleteTextures(1, &maps->albedo);
    glDeleteTextures(1, &maps->surface);
    pawl_free(scene->allocator, maps);
}

static bool is_srgb(PawlTexture texture)
{
    GLint format = 0;
    glBindTexture(GL_TEXTURE_2D, texture.id);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    return format == GL_SRGB8_ALPHA8;
}

PawlSceneMaterial *pawl_material_from_images(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                             const PawlImage images[MAP_COUNT], PawlError *error)
{
    if (desc->screen.id && is_srgb(desc->screen)) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                  "a screen's texture must be made without PAWL_TEXTURE_SRGB");
        return NULL;
    }
    PawlSceneMaterial *material =
        pawl_resource_create(scene, sizeof *material, release_material, error);
    if (!material) {
        return NULL;
    }
    const char *paths[MAP_COUNT] = {desc->albedo, desc->normal, desc->orm};
    material->screen = desc->screen.id;
    if (!material->screen && (paths[0] || paths[1] || paths[2]) &&
        !give_maps(material, paths, images)) {
        pawl_scene_material_destroy(material);
        pawl_fail_memory(error);
        return NULL;
    }
    bool left_to_map = desc->metallic == 0 && material->maps && material->maps->has_orm;
    material->color = vmin(vmax(desc->color, vall(0)), vall(100));
    material->opacity = saturate(desc->opacity);
    material->roughness = saturate(desc->roughness);
    material->metallic = left_to_map ? 1 : saturate(desc->metallic);
    material->glow = pawl_clamp(desc->glow, 0, 1000);
    material->repeats = pawl_clamp(desc->repeats, -1000, 1000);
    return material;
}

PawlSceneMaterial *pawl_scene_material_create(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                              PawlError *error)
{
    return pawl_material_from_images(scene, desc, (PawlImage[MAP_COUNT]){0}, error);
}

void pawl_scene_material_destroy(PawlSceneMaterial *material)
{
    pawl_resource_destroy(material);
}
