/* A glTF file's images, samplers and materials. */
#include "gltf.h"

#include <pawl/core/hash.h>

#include <inttypes.h>
#include <string.h>

enum {
    NEAREST = 9728,
    LINEAR,
    NEAREST_MIPMAP_NEAREST = 9984,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

static GltfBytes copy_view(Gltf *gltf, const PawlJson *place)
{
    size_t stride = 0;
    GltfBytes view = pawl_gltf_view(gltf, place, &stride);
    void *copy = view.data && pawl_gltf_spend(gltf, place, view.size / sizeof(float))
                     ? pawl_arena_alloc(&gltf->model->arena, view.size, 1)
                     : NULL;
    return copy ? (GltfBytes){memcpy(copy, view.data, view.size), view.size} : (GltfBytes){0};
}

static void read_image(Gltf *gltf, const PawlJson *place, PawlModelImage *image)
{
    PawlArena *arena = &gltf->model->arena;
    const char *uri = pawl_json_string(place, "uri", NULL);
    PawlPath path;
    if (uri && !pawl_gltf_is_data_uri(uri)) {
        const char *refusal = pawl_gltf_uri_path(gltf, uri, &path);
        if (!refusal) {
            image->name = image->path = pawl_arena_copy_string(arena, path.text);
            return;
        }
        pawl_json_report(place, "uri", PAWL_WARNING, "\"%s\" is left out: %s", uri, refusal);
    } else {
        GltfBytes bytes = uri ? pawl_gltf_uri_data(place, arena) : copy_view(gltf, place);
        image->bytes = bytes.data;
        image->size = bytes.size;
    }
    path = pawl_path("%s, image %zu (%016" PRIx64 ")", gltf->path ? gltf->path : "a model",
                     place->index, pawl_hash(image->bytes, image->size, 0));
    image->name = pawl_arena_copy_string(arena, path.text);
}

void pawl_gltf_read_images(Gltf *gltf)
{
    PawlJson list = pawl_json_array(&gltf->root, "images");
    PawlModelData *model = gltf->model;
    model->image_count = (uint32_t)pawl_json_count(&list);
    PawlModelImage *images = pawl_arena_alloc(&model->arena, model->image_count, sizeof *images);
    model->images = images;
    for (size_t i = 0; i < model->image_count && gltf_is_sound(gltf); i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        read_image(gltf, &place, &images[i]);
    }
}

static PawlModelWrap read_wrap(const PawlJson *sampler, const char *key)
{
    int64_t mode = pawl_json_int(sampler, key, 0, UINT16_MAX, 0);
    return mode == CLAMP_TO_EDGE     ? PAWL_MODEL_WRAP_CLAMP
           : mode == MIRRORED_REPEAT ? PAWL_MODEL_WRAP_MIRROR
                                     : PAWL_MODEL_WRAP_REPEAT;
}

static PawlModelSampler read_sampler(const Gltf *gltf, const PawlJson *texture)
{
    PawlModelSampler read = {0};
    int32_t index = pawl_gltf_index(gltf, texture, "sampler", "samplers");
    if (index != GLTF_NONE) {
        PawlJson samplers = pawl_json_array(&gltf->root, "samplers");
        PawlJson sampler = pawl_json_object_item(&samplers, (size_t)index);
        int64_t minified = pawl_json_int(&sampler, "minFilter", 0, UINT16_MAX, 0);
        read.wrap_u = read_wrap(&sampler, "wrapS");
        read.wrap_v = read_wrap(&sampler, "wrapT");
        read.nearest_magnified = pawl_json_int(&sampler, "magFilter", 0, UINT16_MAX, 0) == NEAREST;
        read.nearest_minified = minified == NEAREST || minified == NEAREST_MIPMAP_NEAREST ||
                                minified == NEAREST_MIPMAP_LINEAR;
        read.no_mipmaps = minified == NEAREST || minified == LINEAR;
    }
    return read;
}

static void read_mapping(const PawlJson *use, PawlModelTexture *map)
{
    PawlJson extensions = pawl_json_object(use, "extensions");
    PawlJson transform = pawl_json_object(&extensions, "KHR_texture_transform");
    PawlVec2 scale = pawl_vec2(1, 1);
    pawl_json_floats(&transform, "scale", scale.raw, 2, 2);
    pawl_json_floats(&transform, "offset", map->uv_origin.raw, 2, 2);
    /* Anticlockwise, on an image whose v runs down. */
    float angle = pawl_json_float(&transform, "rotation", 0);
    map->u_axis = glms_vec2_scale(pawl_vec2(pawl_cos(angle), -pawl_sin(angle)), scale.x);
    map->v_axis = glms_vec2_scale(pawl_vec2(pawl_sin(angle), pawl_cos(angle)), scale.y);

    const PawlJson *chooser = pawl_json_has(&transform, "texCoord") ? &transform : use;
    map->uv_set = (uint32_t)pawl_json_int(chooser, "texCoord", 0, INT32_MAX, 0);
    if (map->uv_set > 1) {
        pawl_json_report(chooser, "texCoord", PAWL_WARNING,
                         "only the first two sets of coordinates are supported; using the first");
        map->uv_set = 0;
    }
}

static PawlModelTexture read_map(const Gltf *gltf, const PawlJson *place, const char *key)
{
    PawlModelTexture map = {0};
    PawlJson use = pawl_json_object(place, key);
    int32_t index = pawl_gltf_required_index(gltf, &use, "index", "textures");
    if (index == GLTF_NONE) {
        return map;
    }
    PawlJson textures = pawl_json_array(&gltf->root, "textures");
    PawlJson texture = pawl_json_object_item(&textures, (size_t)index);
    int32_t source = pawl_gltf_index(gltf, &texture, "source", "images");
    if (source == GLTF_NONE) {
        pawl_json_report(&texture, NULL, PAWL_WARNING, "it has no PNG or JPEG, and is left out");
        return map;
    }
    map.image = &gltf->model->images[source];
    map.sampler = read_sampler(gltf, &texture);
    read_mapping(&use, &map);
    return map;
}

static void read_color(const PawlJson *place, const char *key, PawlModelMaterial *material)
{
    float color[4] = {1, 1, 1, 1};
    pawl_json_floats(place, key, color, 4, 4);
    material->color = pawl_vec3(color[0], color[1], color[2]);
    material->alpha = color[3];
}

static void read_surface(const Gltf *gltf, const PawlJson *place, const PawlJson *extensions,
                         PawlModelMaterial *material)
{
    PawlJson pbr = pawl_json_object(place, "pbrMetallicRoughness");
    PawlJson glossy = pawl_json_object(extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.value && pawl_json_count(&pbr) == 0) {
        read_color(&glossy, "diffuseFactor", material);
        material->color_map = read_map(gltf, &glossy, "diffuseTexture");
        material->roughness = 1 - pawl_json_float(&glossy, "glossinessFactor", 1);
        return;
    }
    read_color(&pbr, "baseColorFactor", material);
    material->color_map = read_map(gltf, &pbr, "baseColorTexture");
    material->metallic = pawl_json_float(&pbr, "metallicFactor", 1);
    material->roughness = pawl_json_float(&pbr, "roughnessFactor", 1);
    material->metal_roughness_map = read_map(gltf, &pbr, "metallicRoughnessTexture");
}

static void read_material(Gltf *gltf, const PawlJson *place, PawlModelMaterial *material)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    PawlJson extensions = pawl_json_object(place, "extensions");
    material->name = pawl_gltf_name(gltf, place);
    read_surface(gltf, place, &extensions, material);
    material->alpha_mode = (PawlModelAlpha)pawl_json_choice(place, "alphaMode", modes, 0);
    material->alpha_cutoff = pawl_json_float(place, "alphaCutoff", 0.5f);
    material->double_sided = pawl_json_bool(place, "doubleSided", false);
    material->unlit = pawl_json_has(&extensions, "KHR_materials_unlit");

    PawlJson bright = pawl_json_object(&extensions, "KHR_materials_emissive_strength");
    PawlVec3 emission = pawl_json_vec3(place, "emissiveFactor", pawl_vec3(0, 0, 0));
    material->emission =
        glms_vec3_scale(glms_vec3_clamp(emission, 0, 1e9f),
                        pawl_clamp(pawl_json_float(&bright, "emissiveStrength", 1), 0, 1e9f));
    material->emission_map = read_map(gltf, place, "emissiveTexture");

    PawlJson normal = pawl_json_member(place, "normalTexture");
    PawlJson occlusion = pawl_json_member(place, "occlusionTexture");
    material->normal_map = read_map(gltf, &normal, NULL);
    material->normal_scale = pawl_json_float(&normal, "scale", 1);
    material->occlusion_map = read_map(gltf, &occlusion, NULL);
    material->occlusion_strength = pawl_json_float(&occlusion, "strength", 1);
}

/* The last is the default one, which has no key. */
void pawl_gltf_read_materials(Gltf *gltf)
{
    PawlJson list = pawl_json_array(&gltf->root, "materials");
    PawlModelData *model = gltf->model;
    size_t count = pawl_json_count(&list);
    if (!pawl_gltf_spend(gltf, &list,
                         (uint64_t)count * sizeof(PawlModelMaterial) / sizeof(float))) {
        return;
    }
    PawlModelMaterial *materials = pawl_arena_alloc(&model->arena, count + 1, sizeof *materials);
    model->materials = materials;
    model->material_count = (uint32_t)count + 1;
    for (size_t i = 0; i <= count && gltf_is_sound(gltf); i++) {
        PawlJson place = i < count ? pawl_json_object_item(&list, i) : pawl_json_item(&list, i);
        read_material(gltf, &place, &materials[i]);
    }
}
