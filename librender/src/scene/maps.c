/* The textures of materials: reading, packing, sharing and filtering them. */
#include "scene_internal.h"

#include <pawl/core/hash.h>
#include <pawl/render/pattern.h>
#include <pawl/render/texture.h>

enum { STAND_IN_SIDE = 512, SMALL_STAND_IN_SIDE = 128 };

/* What one set of maps is made from. */
typedef struct MapSources {
    const char *paths[MAP_COUNT];
    const PawlSceneMaterialDesc *desc;
} MapSources;

static GLint minifying_filter(PawlModelSampler sampler, PawlQuality quality)
{
    if (sampler.no_mipmaps) {
        return sampler.nearest_minified ? GL_NEAREST : GL_LINEAR;
    }
    if (quality == PAWL_QUALITY_LOW) {
        return sampler.nearest_magnified || sampler.nearest_minified ? GL_NEAREST_MIPMAP_NEAREST
                                                                     : GL_LINEAR_MIPMAP_NEAREST;
    }
    return sampler.nearest_minified ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

void pawl_maps_filter(const Maps *maps, PawlQuality quality)
{
    static const GLint wraps[] = {[PAWL_MODEL_WRAP_REPEAT] = GL_REPEAT,
                                  [PAWL_MODEL_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [PAWL_MODEL_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const GLuint textures[] = {maps->albedo, maps->surface};
    PawlModelSampler sampler = maps->sampler;
    bool smooth = !sampler.nearest_magnified && !sampler.nearest_minified && !sampler.no_mipmaps;
    for (size_t i = 0; i < PAWL_COUNT(textures) && textures[i]; i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler.wrap_u]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler.wrap_v]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minifying_filter(sampler, quality));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                        sampler.nearest_magnified ? GL_NEAREST : GL_LINEAR);
        if (pawl_gl_device().anisotropy) {
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            quality == PAWL_QUALITY_HIGH && smooth ? 8 : 1);
        }
    }
}

Maps *pawl_maps_acquire(PawlScene *scene, uint64_t key)
{
    for (size_t i = 0; i < scene->maps.count; i++) {
        if (scene->maps.items[i]->key == key) {
            scene->maps.items[i]->users++;
            return scene->maps.items[i];
        }
    }
    Maps *maps = pawl_array_reserve(scene->allocator, &scene->maps, 1)
                     ? pawl_alloc(scene->allocator, 1, sizeof *maps)
                     : NULL;
    if (maps) {
        *maps = (Maps){.key = key, .users = 1};
        scene->maps.items[scene->maps.count++] = maps;
    }
    return maps;
}

void pawl_maps_release(PawlScene *scene, Maps *maps)
{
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

typedef struct Row {
    const uint8_t *texels;
    int width;
} Row;

/* The row of `image` that lies under one of `grid`. An absent image is `blank` all over. */
static Row row_under(const PawlImage *image, const PawlImage *grid, int y, const uint8_t *blank)
{
    return image->pixels
               ? (Row){pawl_image_pixel(image, 0, y * image->height / grid->height), image->width}
               : (Row){blank, 0};
}

static const uint8_t *texel_under(Row row, const PawlImage *grid, int x)
{
    return row.texels + (size_t)4 * (row.width == grid->width ? x : x * row.width / grid->width);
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
    /* sRGB is about the square root of light, so the occlusion's root is multiplied in. */
    int roots[256];
    for (int i = 0; i < 256; i++) {
        roots[i] = main_map == MAP_ALBEDO ? (int)(256 * sqrtf(i / 255.0f)) : 256;
    }
    for (int y = 0; y < packed.height; y++) {
        Row orms = row_under(&maps[MAP_ORM], &packed, y, white);
        Row mains = row_under(main, &packed, y, main_map == MAP_ALBEDO ? white : flat);
        uint8_t *to = pawl_image_pixel(&packed, 0, y);
        for (int x = 0; x < packed.width; x++, to += 4) {
            const uint8_t *orm = texel_under(orms, &packed, x);
            const uint8_t *from = texel_under(mains, &packed, x);
            int open = roots[orm[0]];
            to[0] = from[0] * open >> 8;
            to[1] = from[1] * open >> 8;
            to[2] = main_map == MAP_ALBEDO ? from[2] * open >> 8 : orm[1];
            to[3] = main_map == MAP_ALBEDO ? from[3] : orm[2];
        }
    }
    unsigned flags = PAWL_TEXTURE_REPEAT | PAWL_TEXTURE_MIPMAPS;
    GLuint texture =
        pawl_texture_create(&packed, flags | (main_map == MAP_ALBEDO ? PAWL_TEXTURE_SRGB : 0)).id;
    pawl_image_free(&packed);
    return texture;
}

static PawlVec3 average_of(const PawlImage *image)
{
    enum { STEPS = 16 };
    PawlVec3 sum = vall(0);
    for (int i = 0; image->pixels && i < STEPS * STEPS; i++) {
        const uint8_t *texel = pawl_image_pixel(image, i % STEPS * image->width / STEPS,
                                                i / STEPS * image->height / STEPS);
        sum = vadd(sum, pawl_linear_rgb(texel[0] << 16 | texel[1] << 8 | texel[2]));
    }
    return image->pixels ? vscale(sum, 1.0f / (STEPS * STEPS)) : vall(1);
}

/* Holes take the average colour, which is what filtering mixes into their rims. A stand-in is cut
 * into a grating. */
static void prepare_fence(PawlImage *image, PawlVec3 average, bool painted)
{
    int bar = image->width / 16;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *texel = pawl_image_pixel(image, x, y);
            texel[3] = painted && x / bar % 4 && y / bar % 4 ? 0 : texel[3];
            for (int channel = 0; texel[3] == 0 && channel < 3; channel++) {
                texel[channel] = to_byte(sqrtf(average.raw[channel]));
            }
        }
    }
}

/* A real picture is not paired with a stand-in's bumps, which would not match it. */
static bool paint_stand_ins(PawlScene *scene, const MapSources *sources,
                            PawlImage images[MAP_COUNT], PawlImage painted[MAP_COUNT])
{
    const char *name = NULL;
    for (int map = MAP_COUNT - 1; map >= 0; map--) {
        name = sources->paths[map] && !images[map].pixels ? sources->paths[map] : name;
    }
    const char *texture = sources->desc->stand_in;
    if ((!name && !texture) || images[MAP_ALBEDO].pixels) {
        return true;
    }
    PawlPattern pattern = texture ? pawl_pattern_for_texture(texture) : pawl_pattern_for_name(name);
    if (!pawl_pattern_paint(&pattern, texture ? SMALL_STAND_IN_SIDE : STAND_IN_SIDE, painted,
                            scene->allocator, NULL)) {
        return false;
    }
    for (int map = 0; map < MAP_COUNT; map++) {
        images[map] = images[map].pixels ? images[map] : painted[map];
    }
    return true;
}

static bool load_maps(PawlScene *scene, Maps *maps, const MapSources *sources)
{
    PawlImage loaded[MAP_COUNT] = {0};
    PawlImage painted[MAP_COUNT] = {0};
    PawlImage images[MAP_COUNT];
    for (int map = 0; map < MAP_COUNT; map++) {
        PawlError cause = {0};
        const char *path = sources->paths[map];
        if (path && !pawl_image_load(&loaded[map], path, scene->allocator, &cause)) {
            pawl_scene_warn_of(scene, path, &cause);
        }
        images[map] = loaded[map];
    }
    maps->size = pawl_vec2(images[MAP_ALBEDO].width, images[MAP_ALBEDO].height);
    maps->sampler.nearest_magnified = sources->desc->pixelated;
    if (paint_stand_ins(scene, sources, images, painted)) {
        maps->average = average_of(&images[MAP_ALBEDO]);
        if (sources->desc->type == PAWL_SCENE_MATERIAL_FENCE) {
            prepare_fence(&images[MAP_ALBEDO], maps->average, maps->size.x == 0);
        }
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

static uint64_t key_of(const MapSources *sources)
{
    const PawlSceneMaterialDesc *desc = sources->desc;
    uint64_t key =
        pawl_hash_string(desc->stand_in ? desc->stand_in : "",
                         2 * (desc->type == PAWL_SCENE_MATERIAL_FENCE) + desc->pixelated);
    for (int map = 0; map < MAP_COUNT; map++) {
        key = pawl_hash_string(sources->paths[map] ? sources->paths[map] : "", key);
    }
    return key;
}

Maps *pawl_maps_acquire_packed(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                               const char *albedo)
{
    MapSources sources = {{albedo, desc->normal, desc->orm}, desc};
    Maps *maps = pawl_maps_acquire(scene, key_of(&sources));
    if (maps && !maps->albedo && !load_maps(scene, maps, &sources)) {
        pawl_maps_release(scene, maps);
        return NULL;
    }
    return maps;
}
