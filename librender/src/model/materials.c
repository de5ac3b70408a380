/* A model's materials as the scene's. */
#include "materials.h"

#include <pawl/core/hash.h>
#include <pawl/render/pattern.h>

#include <string.h>

enum { STAND_IN_SIDE = 256 };

static bool paint_stand_in(PawlImage *image, int slot, const char *name,
                           const PawlAllocator *allocator)
{
    static const uint8_t harmless[SLOT_COUNT][4] = {[SLOT_NORMAL] = {128, 128, 255, 255},
                                                    [SLOT_FINISH] = {255, 255, 0, 255},
                                                    [SLOT_OCCLUSION] = {255, 255, 255, 255},
                                                    [SLOT_EMISSION] = {0, 0, 0, 255}};
    if (slot == SLOT_COLOR) {
        PawlPattern pattern = pawl_pattern_for_name(name);
        PawlImage painted[MAP_COUNT] = {0};
        bool done = pawl_pattern_paint(&pattern, STAND_IN_SIDE, painted, allocator, NULL);
        *image = painted[MAP_ALBEDO];
        pawl_image_free(&painted[MAP_NORMAL]);
        pawl_image_free(&painted[MAP_ORM]);
        return done;
    }
    if (!pawl_image_create(image, 1, 1, allocator, NULL)) {
        return false;
    }
    memcpy(image->pixels, harmless[slot], sizeof harmless[slot]);
    return true;
}

/* Fails only if memory runs out. */
static bool read_image(PawlScene *scene, const PawlModelImage *source, int slot, PawlImage *image)
{
    PawlError cause = {0};
    if (source->path) {
        pawl_image_load(image, source->path, scene->allocator, &cause);
    } else if (source->bytes) {
        pawl_image_decode(image, source->bytes, source->size, scene->allocator, &cause);
    }
    if (cause.cause) {
        pawl_scene_warn_of(scene, source->name, &cause);
    }
    return image->pixels || paint_stand_in(image, slot, source->name, scene->allocator);
}

static uint64_t key_of(const PawlModelTexture *texture, int slot)
{
    PawlModelSampler sampler = texture->sampler;
    /* Occlusion is often the red of the finish map. */
    const uint32_t use[] = {slot == SLOT_OCCLUSION ? SLOT_FINISH : slot,
                            sampler.wrap_u,
                            sampler.wrap_v,
                            sampler.nearest_magnified,
                            sampler.nearest_minified,
                            sampler.no_mipmaps};
    return pawl_hash_string(texture->image->name, pawl_hash(use, sizeof use, 0));
}

static bool upload(PawlScene *scene, Maps *maps, const PawlModelTexture *texture, int slot)
{
    PawlImage image = {0};
    if (read_image(scene, texture->image, slot, &image)) {
        unsigned flags = (slot == SLOT_COLOR || slot == SLOT_EMISSION ? PAWL_TEXTURE_SRGB : 0) |
                         (texture->sampler.no_mipmaps ? 0 : PAWL_TEXTURE_MIPMAPS);
        maps->albedo = pawl_texture_create(&image, flags).id;
        maps->sampler = texture->sampler;
        pawl_maps_filter(maps, scene->quality);
    }
    pawl_image_free(&image);
    return maps->albedo;
}

static bool add_map(PawlSceneMaterial *material, int slot, const PawlModelTexture *texture)
{
    PawlScene *scene = material->resource.scene;
    MapPlacement *placement = &material->separate.placements[slot];
    placement->u_from[texture->uv_set] = pawl_vec2(texture->u_axis.x, texture->v_axis.x);
    placement->v_from[texture->uv_set] = pawl_vec2(texture->u_axis.y, texture->v_axis.y);
    placement->origin = texture->uv_origin;
    Maps *maps = material->separate.maps[slot] = pawl_maps_acquire(scene, key_of(texture, slot));
    return maps && (maps->albedo || upload(scene, maps, texture, slot));
}

static PawlSceneMaterialDesc describe(const PawlModelMaterial *source)
{
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    desc.color = source->color;
    desc.roughness = source->roughness;
    desc.metallic = source->metallic;
    desc.emission = source->emission;
    desc.double_sided = source->double_sided;
    desc.shading = source->unlit ? PAWL_SHADING_UNLIT : PAWL_SHADING_PBR;
    if (source->alpha_mode == PAWL_MODEL_ALPHA_BLEND) {
        desc.alpha_mode = PAWL_ALPHA_BLEND;
        desc.opacity = source->alpha;
    } else if (source->alpha_mode == PAWL_MODEL_ALPHA_MASK) {
        /* What passes the cutoff is opaque, so the material's alpha only moves that. */
        desc.alpha_mode = PAWL_ALPHA_MASK;
        desc.alpha_cutoff = source->alpha_cutoff / pawl_max(source->alpha, 1e-9f);
    }
    return desc;
}

PawlSceneMaterial *pawl_model_material_create(PawlScene *scene, const PawlModelMaterial *source,
                                              PawlError *error)
{
    const PawlModelTexture *textures[SLOT_COUNT] = {[SLOT_COLOR] = &source->color_map,
                                                    [SLOT_NORMAL] = &source->normal_map,
                                                    [SLOT_FINISH] = &source->metal_roughness_map,
                                                    [SLOT_OCCLUSION] = &source->occlusion_map,
                                                    [SLOT_EMISSION] = &source->emission_map};
    PawlSceneMaterialDesc desc = describe(source);
    PawlSceneMaterial *material = pawl_scene_material_create(scene, &desc, error);
    if (!material) {
        return NULL;
    }
    material->separate.normal_scale = source->normal_scale;
    material->separate.occlusion_strength = saturate(source->occlusion_strength);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (textures[slot]->image && !add_map(material, slot, textures[slot])) {
            pawl_scene_material_destroy(material);
            pawl_fail_memory(error);
            return NULL;
        }
    }
    return material;
}
