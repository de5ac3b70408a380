/* A level's materials as the scene's. */
#include "view_internal.h"

#include <string.h>

static bool find(const PawlLevelView *view, const char *name, AssetPath *path)
{
    const PawlLevelFiles files = {.level_path = view->level_path,
                                  .fallback_folder = view->fallback_folder,
                                  .confined = view->level->from_peer};
    return pawl_level_find_asset(&files, name, path->text, sizeof path->text);
}

AssetPath pawl_level_view_find(const PawlLevelView *view, const char *name)
{
    AssetPath path;
    find(view, name, &path);
    return path;
}

static const char *find_image(const PawlLevelView *view, const char *name, AssetPath *path)
{
    if (!name || !name[0]) {
        return NULL;
    }
    /* A peer's level may well have pictures that this machine lacks. */
    return find(view, name, path) || !view->level->from_peer ? path->text : NULL;
}

static PawlSceneMaterial *create_with_frames(const PawlLevelView *view, PawlSceneMaterialDesc desc,
                                             PawlLevelFrames frames, PawlError *error)
{
    const char **names = pawl_alloc(view->allocator, frames.count, sizeof(const char *));
    desc.frames = names;
    desc.frame_count = frames.count;
    AssetPath *paths = pawl_alloc(view->allocator, desc.frame_count, sizeof *paths);
    PawlSceneMaterial *material = NULL;
    if (names && paths) {
        for (uint32_t i = 0; i < desc.frame_count; i++) {
            names[i] = find_image(view, frames.images[i], &paths[i]);
        }
        material = pawl_scene_material_create(view->desc.scene, &desc, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_free(view->allocator, names);
    pawl_free(view->allocator, paths);
    return material;
}

/* An image that is laid by the texel is pixel art, unless the material says that it is finer. If it
 * is absent, the level's checks have said so. */
static void describe_texture(const PawlLevelView *view, const PawlLevelMaterial *material,
                             PawlSceneMaterialDesc *desc)
{
    AssetPath path;
    bool absent = desc->albedo ? !find(view, material->albedo, &path) : view->level->lenient;
    desc->pixelated = absent || material->texel_width == 0;
    if (absent) {
        desc->albedo = NULL;
        desc->stand_in = material->name;
    }
}

static bool create_material(PawlLevelView *view, size_t index, bool projected, PawlError *error)
{
    static const PawlSceneMaterialType types[] = {
        [PAWL_LEVEL_MATERIAL_PLAIN] = PAWL_SCENE_MATERIAL_PLAIN,
        [PAWL_LEVEL_MATERIAL_SKY] = PAWL_SCENE_MATERIAL_SKY,
        [PAWL_LEVEL_MATERIAL_UNSEEN] = PAWL_SCENE_MATERIAL_UNSEEN,
        [PAWL_LEVEL_MATERIAL_FENCE] = PAWL_SCENE_MATERIAL_FENCE,
        [PAWL_LEVEL_MATERIAL_LIQUID] = PAWL_SCENE_MATERIAL_LIQUID};
    static const PawlShading shadings[] = {[PAWL_LEVEL_SHADING_PBR] = PAWL_SHADING_PBR,
                                           [PAWL_LEVEL_SHADING_UNLIT] = PAWL_SHADING_UNLIT,
                                           [PAWL_LEVEL_SHADING_LAMBERT] = PAWL_SHADING_LAMBERT,
                                           [PAWL_LEVEL_SHADING_BLINN_PHONG] =
                                               PAWL_SHADING_BLINN_PHONG,
                                           [PAWL_LEVEL_SHADING_TOON] = PAWL_SHADING_TOON,
                                           [PAWL_LEVEL_SHADING_NORMALS] = PAWL_SHADING_NORMALS};
    const PawlLevelMaterial *material = &view->level->materials[index];
    const float *color = material->base_color;
    AssetPath paths[3];
    PawlSceneMaterialDesc desc = {.color = pawl_vec3(color[0], color[1], color[2]),
                                  .opacity = color[3],
                                  .roughness = material->roughness,
                                  .metallic = material->metallic,
                                  .glow = material->emissive,
                                  .repeats = material->repeats_per_metre,
                                  .albedo = find_image(view, material->albedo, &paths[0]),
                                  .normal = find_image(view, material->normal, &paths[1]),
                                  .orm = find_image(view, material->orm, &paths[2]),
                                  .type = types[material->type],
                                  .glowing = material->glowing,
                                  .texels =
                                      pawl_vec2(material->texel_width, material->texel_height),
                                  .frames_per_second = material->frames_per_second,
                                  .shading = shadings[material->shading]};
    if (projected || view->level->lenient) {
        describe_texture(view, material, &desc);
    }
    if (view->level->lenient && material->type == PAWL_LEVEL_MATERIAL_LIQUID &&
        pawl_level_is_lit_like_a_map(view->level)) {
        /* Maps are made for engines in which liquids need no light. */
        desc.glow = pawl_max(desc.glow, strstr(material->name, "lava") ? 1 : 0.2f);
    }
    LevelMaterial *made = &view->materials[index];
    if (material->switched_frames.count > 0) {
        desc.switched = made->switched =
            create_with_frames(view, desc, material->switched_frames, error);
        if (!made->switched) {
            return false;
        }
    }
    made->usual = create_with_frames(view, desc, material->frames, error);
    return made->usual;
}

static void mark_projected(const PawlBrush *brushes, size_t count, bool *projected)
{
    for (const PawlBrush *brush = brushes; count > 0; brush++, count--) {
        for (uint32_t side = 0; brush->faces && side < PAWL_BOX_SIDES + brush->plane_count;
             side++) {
            const PawlBrushFace *face = &brush->faces[side];
            projected[face->material] |= glms_vec3_norm2(face->projection.u) > 0;
        }
    }
}

bool pawl_level_view_create_materials(PawlLevelView *view, PawlError *error)
{
    const PawlLevel *level = view->level;
    view->materials = pawl_alloc(view->allocator, level->material_count, sizeof *view->materials);
    bool *projected = pawl_alloc(view->allocator, level->material_count, sizeof *projected);
    bool created = view->materials && projected;
    if (created) {
        mark_projected(level->brushes, level->brush_count, projected);
    } else {
        pawl_fail_memory(error);
    }
    for (size_t i = 0; created && i < level->entity_count; i++) {
        mark_projected(level->entities[i].brushes, level->entities[i].brush_count, projected);
    }
    for (size_t i = 0; created && i < level->material_count; i++) {
        created = create_material(view, i, projected[i], error);
    }
    pawl_free(view->allocator, projected);
    return created;
}
