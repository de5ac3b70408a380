/* Shadow mapping. A lamp has a cube map, stored as six squares of the atlas; the sun has one
 * orthographic map, centred on the camera and snapped to whole texels so that edges do not shimmer.
 * Each map is cached under a hash of its light, its frustum and the meshes in it, and is drawn
 * again only when that changes. Boxes are instances of a unit box; other brushes have a mesh each.
 */
#include "scene_internal.h"

#include <pawl/core/hash.h>

#define SUN_HALF_WIDTH 48.0f
#define SUN_REACH 400.0f
#define SUN_STEP 6.0f /* its map follows the camera in steps of a whole number of texels */

bool pawl_shadows_init(Shadows *shadows, PawlScene *scene, PawlError *error)
{
    if (!pawl_shadow_atlases_init(&shadows->atlases)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the graphics device cannot draw shadows");
    }
    PawlMeshBuilder builder = pawl_mesh_builder(scene->allocator);
    pawl_mesh_add_box(&builder, vall(0), vall(1));
    shadows->box = pawl_mesh_create(scene, &builder, error);
    pawl_mesh_builder_free(&builder);
    return shadows->box;
}

void pawl_shadows_free(Shadows *shadows)
{
    pawl_shadow_atlases_free(&shadows->atlases);
    pawl_mesh_destroy(shadows->box);
    *shadows = (Shadows){0};
}

typedef struct ShadowView {
    Frustum view;
    const Light *light;
    int x, y, side;
} ShadowView;

static bool casts_into(const void *user, PawlBounds bounds)
{
    const ShadowView *shadow = user;
    return bounds_touch(bounds, shadow->light->bounds) &&
           pawl_frustum_intersects(&shadow->view, bounds);
}

/* Of a material, only its holes and its sides count. */
static void add_instance_caster(PawlScene *scene, const Frustum *view, const Instance *instance)
{
    const PawlSceneMaterial *material = instance->look.material;
    MeshDraw draw = pawl_mesh_draw_of(instance, view->frame.origin);
    draw.program = PROGRAM_MESH_DEPTH;
    draw.features |= material->double_sided ? FEATURE_DOUBLE_SIDED : 0;
    if (material->alpha_mode != PAWL_ALPHA_IGNORED) {
        draw.material = material;
        draw.features |=
            FEATURE_MASKED | (material->separate.maps[SLOT_COLOR] ? FEATURE_COLOR_MAP : 0);
    }
    scene_add(scene, &scene->mesh_draws, draw);
}

static void add_caster(PawlScene *scene, const Frustum *view, const PawlMesh *mesh,
                       const PawlSceneMaterial *material, PawlTransform transform)
{
    add_instance_caster(
        scene, view, &(Instance){.mesh = mesh, .transform = transform, .look.material = material});
}

/* About the centre of its bounds. NULL if memory runs out. */
static PawlMesh *create_caster(PawlScene *scene, const Brush *brush)
{
    PawlMeshBuilder builder = pawl_mesh_builder(scene->allocator);
    builder.transform = pawl_transform_at(vscale(pawl_bounds_centre(brush->bounds), -1));
    for (const Side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        pawl_mesh_add_face(&builder, side_corners(&scene->scenery->brushes, side), side->count);
    }
    PawlMesh *mesh = pawl_mesh_create(scene, &builder, NULL);
    pawl_mesh_builder_free(&builder);
    return mesh;
}

static void add_brush_caster(PawlScene *scene, const Frustum *view, uint32_t index,
                             PawlTransform pose)
{
    const Brush *brush = &scene->scenery->brushes.items[index];
    pose = pawl_transform_move(pose, pawl_bounds_centre(brush->bounds));
    if (brush->first_cut == brush->side_count) {
        add_caster(scene, view, scene->shadows.box, scene->plain,
                   pawl_transform_stretch(pose, bounds_size(brush->bounds)));
        return;
    }
    PawlMesh **mesh = &scene->scenery->casters[index];
    *mesh = *mesh ? *mesh : create_caster(scene, brush);
    scene->stats.dropped += !*mesh;
    if (*mesh) {
        add_caster(scene, view, *mesh, scene->plain, pose);
    }
}

static PawlBounds part_bounds(const PawlScene *scene, const PartDraw *part)
{
    return pawl_transform_bounds(part->pose, scene->scenery->faces.parts.items[part->part].bounds);
}

static void add_brush_casters(PawlScene *scene, const ShadowView *shadow)
{
    const Brushes *brushes = &scene->scenery->brushes;
    BvhSearch s = bvh_search_by(&brushes->casters, casts_into, shadow);
    while (pawl_scene_bvh_next(&s)) {
        add_brush_caster(scene, &shadow->view, s.index, pawl_transform_identity());
    }
    for (size_t i = 0; i < scene->parts.count; i++) {
        const PartDraw *part = &scene->parts.items[i];
        if (!casts_into(shadow, part_bounds(scene, part))) {
            continue;
        }
        s = bvh_search(&brushes->bvh, scene->scenery->faces.parts.items[part->part].bounds);
        while (pawl_scene_bvh_next(&s)) {
            const Brush *brush = &brushes->items[s.index];
            if (brush->part == part->part && brush->casts_shadow) {
                add_brush_caster(scene, &shadow->view, s.index, part->pose);
            }
        }
    }
}

static uint64_t hash_outline(const PawlSceneMaterial *material, uint64_t hash)
{
    if (material->alpha_mode == PAWL_ALPHA_IGNORED) {
        return hash + material->double_sided;
    }
    const Maps *frame = pawl_material_maps(material);
    return pawl_hash(&material->resource.serial, sizeof material->resource.serial,
                     hash + (frame ? frame->key : 0));
}

static void refresh(PawlScene *scene, const ShadowView *shadow, uint64_t *drawn)
{
    uint64_t hash = shadow->light->key + (scene->scenery ? scene->scenery->resource.serial : 0);
    hash = pawl_hash(&shadow->view.frame, sizeof shadow->view.frame, hash);
    scene->mesh_draws.count = 0;
    for (size_t i = 0; i < scene->world.instances.count; i++) {
        const Instance *instance = &scene->world.instances.items[i];
        const PawlSceneMaterial *material = instance->look.material;
        if (!instance->look.no_shadow && material_has_solid_part(material) &&
            casts_into(shadow, instance->bounds)) {
            hash = pawl_hash(&instance->transform, sizeof instance->transform,
                             hash + instance->mesh->resource.serial);
            hash = hash_outline(material, hash);
            hash = pawl_mesh_pose_hash(&scene->poses, &instance->pose, hash);
            add_instance_caster(scene, &shadow->view, instance);
        }
    }
    for (size_t i = 0; scene->scenery && i < scene->parts.count; i++) {
        const PartDraw *part = &scene->parts.items[i];
        if (casts_into(shadow, part_bounds(scene, part))) {
            hash = pawl_hash(&part->pose, sizeof part->pose, hash + part->part);
        }
    }
    if (hash == *drawn) {
        return;
    }
    *drawn = hash;
    if (scene->scenery) {
        add_brush_casters(scene, shadow);
    }
    glViewport(shadow->x, shadow->y, shadow->side, shadow->side);
    glScissor(shadow->x, shadow->y, shadow->side, shadow->side);
    glClear(GL_DEPTH_BUFFER_BIT);
    pawl_meshes_upload(scene);
    pawl_meshes_draw(scene, &shadow->view, 0, scene->mesh_draws.count);
    scene->stats.shadow_views++;
}

static void refresh_lamp(PawlScene *scene, ShadowAtlas *atlas, const Light *light)
{
    PawlVec2 corner = pawl_shadow_corner(light->shadow_map);
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        float sign = face % 2 ? -1 : 1;
        PawlTransform frame = {.origin = light->position};
        frame.z.raw[axis] = frame.x.raw[(axis + 1) % 3] = -sign;
        frame.y.raw[(axis + 2) % 3] = 1;
        ShadowView shadow = {
            pawl_frustum_perspective(frame, pawl_vec2(LAMP_SHADOW_SPREAD, LAMP_SHADOW_SPREAD)),
            light, (int)corner.x + face * LAMP_SHADOW_SIDE, (int)corner.y, LAMP_SHADOW_SIDE};
        refresh(scene, &shadow, &atlas->slots[light->shadow_map].drawn[face]);
    }
}

static void refresh_sun(PawlScene *scene, ShadowAtlas *atlas, const Light *light)
{
    PawlTransform frame = pawl_transform_facing(vall(0), light->direction);
    PawlVec3 steps = pawl_transform_point(pawl_transform_inverse(frame), scene->camera.position);
    for (int axis = 0; axis < 3; axis++) {
        steps.raw[axis] = roundf(steps.raw[axis] / SUN_STEP) * SUN_STEP;
    }
    atlas->sun =
        pawl_frustum_orthographic(pawl_transform_move(frame, steps), SUN_HALF_WIDTH, SUN_REACH);
    ShadowView shadow = {atlas->sun, light, 0, SUN_SHADOW_SIDE, SUN_SHADOW_SIDE};
    refresh(scene, &shadow, &atlas->sun_drawn);
}

/* Without it, what is nearer to a light than its near plane casts no shadow. */
static void clamp_depth(bool on)
{
    if (pawl_gl_device().depth_clamp) {
        (on ? glEnable : glDisable)(GL_DEPTH_CLAMP);
    }
}

void pawl_shadows_update(PawlScene *scene, ViewKey view)
{
    ShadowAtlas *atlas = pawl_shadow_atlases_choose(&scene->shadows.atlases, view);
    pawl_shadows_assign_slots(atlas, &scene->lights);
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->framebuffer);
    glEnable(GL_SCISSOR_TEST);
    clamp_depth(true);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);
    bool has_sun = false;
    for (size_t i = 0; i < scene->lights.list.count; i++) {
        Light *light = &scene->lights.list.items[i];
        if (light->shadow_map >= 0) {
            refresh_lamp(scene, atlas, light);
        } else if (light->casts_shadow && light->directional && !has_sun) {
            has_sun = true;
            light->shadow_map = SUN_SHADOW_MAP;
            refresh_sun(scene, atlas, light);
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    clamp_depth(false);
    glDisable(GL_SCISSOR_TEST);
}
