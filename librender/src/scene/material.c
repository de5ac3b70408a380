#include "scene_internal.h"

enum { STAND_IN_TEXELS = 64 };
#define WHOLLY_OPAQUE 0.99f

const char *pawl_shading_name(PawlShading shading)
{
    static const char *const names[PAWL_SHADING_COUNT] = {
        "default", "unlit", "lambert", "blinn-phong", "pbr", "toon", "normals"};
    return (unsigned)shading < PAWL_SHADING_COUNT ? names[shading] : NULL;
}

PawlSceneMaterialDesc pawl_scene_material_defaults(void)
{
    return (PawlSceneMaterialDesc){
        .color = vall(1), .opacity = 1, .roughness = 0.7f, .repeats = 1, .alpha_cutoff = 0.5f};
}

static bool add_frames(PawlSceneMaterial *material, const PawlSceneMaterialDesc *desc)
{
    PawlScene *scene = material->resource.scene;
    bool mapped = desc->albedo || desc->normal || desc->orm || desc->stand_in;
    uint32_t count = desc->frame_count ? desc->frame_count : mapped;
    for (uint32_t i = 0; i < count; i++) {
        const char *albedo = desc->frame_count ? desc->frames[i] : desc->albedo;
        Maps *maps = pawl_maps_acquire_packed(scene, desc, albedo);
        if (!maps || !pawl_array_push(scene->allocator, &material->frames, maps)) {
            pawl_maps_release(scene, maps);
            return false;
        }
    }
    return true;
}

static void release_material(Resource *resource)
{
    PawlSceneMaterial *material = (PawlSceneMaterial *)resource;
    for (size_t i = 0; i < material->frames.count; i++) {
        pawl_maps_release(resource->scene, material->frames.items[i]);
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        pawl_maps_release(resource->scene, material->separate.maps[slot]);
    }
    glDeleteTextures(1, &material->detail_maps);
    pawl_array_free(resource->scene->allocator, &material->frames);
}

const Maps *pawl_material_maps(const PawlSceneMaterial *material)
{
    size_t count = material->frames.count;
    if (count < 2) {
        return count ? material->frames.items[0] : NULL;
    }
    double frame = material->resource.scene->seconds * material->frames_per_second;
    return material->frames.items[(size_t)fmod(frame, (double)count)];
}

Features pawl_material_features(const PawlSceneMaterial *material, PawlShading shading)
{
    if (material->screen) {
        return 0;
    }
    shading = shading ? shading : material->shading;
    return (shading == PAWL_SHADING_PBR ? 0 : shading) |
           (vzero(material->emission) ? 0 : FEATURE_EMISSIVE);
}

static Features features_of_maps(const SeparateMaps *separate, const PawlMesh *mesh)
{
    Features features = 0;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        features |= separate->maps[slot] ? FEATURE_COLOR_MAP << slot : 0;
    }
    if (separate->maps[SLOT_NORMAL] && !mesh->has_tangents) {
        features |= FEATURE_DERIVED_TANGENTS;
    }
    return features;
}

Features pawl_material_mesh_features(const PawlSceneMaterial *material, const PawlMesh *mesh,
                                     PawlShading shading, bool blended)
{
    Features features = pawl_material_features(material, shading) |
                        features_of_maps(&material->separate, mesh) |
                        (material->detail_maps ? FEATURE_DETAILED : 0) |
                        (material->double_sided ? FEATURE_DOUBLE_SIDED : 0);
    if (material->alpha_mode == PAWL_ALPHA_IGNORED) {
        return features;
    }
    return features |
           (material->alpha_mode == PAWL_ALPHA_BLEND && blended ? FEATURE_BLENDED : FEATURE_MASKED);
}

static bool check_desc(const PawlSceneMaterialDesc *desc, PawlError *error)
{
    if (desc->screen.id && pawl_texture_is_srgb(desc->screen)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a screen's texture must be made without PAWL_TEXTURE_SRGB");
    }
    if (desc->type > PAWL_SCENE_MATERIAL_LIQUID) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no type of material %d",
                         desc->type);
    }
    if (!pawl_shading_name(desc->shading)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no shading %d", desc->shading);
    }
    return (unsigned)desc->alpha_mode <= PAWL_ALPHA_BLEND ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no alpha mode %d", desc->alpha_mode);
}

/* The alpha from which a texel is in the solid part. */
static float cutoff_of(const PawlSceneMaterialDesc *desc)
{
    const float never = 2;
    if (desc->alpha_mode == PAWL_ALPHA_BLEND) {
        return desc->opacity >= 1 ? WHOLLY_OPAQUE : never;
    }
    return pawl_clamp(desc->alpha_cutoff, 0, never);
}

PawlSceneMaterial *pawl_scene_material_create(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                              PawlError *error)
{
    if (!check_desc(desc, error)) {
        return NULL;
    }
    PawlSceneMaterial *material =
        pawl_resource_create(scene, sizeof *material, release_material, error);
    if (!material) {
        return NULL;
    }
    material->screen = desc->screen.id;
    if (!material->screen && !add_frames(material, desc)) {
        pawl_scene_material_destroy(material);
        pawl_fail_memory(error);
        return NULL;
    }
    const Maps *maps = pawl_material_maps(material);
    bool left_to_map = desc->metallic == 0 && maps && maps->has_orm;
    for (int axis = 0; axis < 2; axis++) {
        float own = or_default(maps ? maps->size.raw[axis] : 0, STAND_IN_TEXELS);
        material->texels.raw[axis] = or_default(desc->texels.raw[axis], own);
    }
    material->type = desc->type;
    material->glowing = desc->glowing;
    material->frames_per_second = pawl_min(or_default(desc->frames_per_second, 0), 1000);
    material->switched = desc->switched;
    material->color = vmin(vmax(desc->color, vall(0)), vall(100));
    material->opacity = saturate(desc->opacity);
    material->roughness = saturate(desc->roughness);
    material->metallic = left_to_map ? 1 : saturate(desc->metallic);
    material->glow = pawl_clamp(desc->glow, 0, 1000);
    material->repeats = pawl_clamp(desc->repeats, -1000, 1000);
    material->shading = desc->shading;
    material->emission = vmin(vmax(desc->emission, vall(0)), vall(1e6f));
    material->alpha_mode = material->screen ? PAWL_ALPHA_IGNORED : desc->alpha_mode;
    material->alpha_cutoff = cutoff_of(desc);
    material->double_sided = desc->double_sided;
    return material;
}

void pawl_scene_material_destroy(PawlSceneMaterial *material)
{
    pawl_resource_destroy(material);
}
