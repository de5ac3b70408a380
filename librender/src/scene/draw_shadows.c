/* Shadow mapping. A lamp has a cube map, stored as six squares of the atlas; the sun has one
 * orthographic map, centred on the camera and snapped to whole texels so that edges do not shimmer.
 * Each map is cached under a hash of its light, its frustum and the meshes in it, and is drawn
 * again only when that changes. Brushes are drawn many to a mesh: one for each moving part, and one
 * for each run of neighbours in the tree of those that stand still. */
#include "scene_internal.h"

#include <pawl/core/hash.h>

#define SUN_HALF_WIDTH 48.0f
#define SUN_REACH 400.0f
#define SUN_STEP 6.0f /* its map follows the camera in steps of a whole number of texels */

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

static void add_brush(PawlMeshBuilder *builder, const Brushes *brushes, const Brush *brush)
{
    for (const Side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        pawl_mesh_add_face(builder, side_corners(brushes, side), side->count);
    }
}

static void add_run(PawlMeshBuilder *builder, const PawlScenery *scenery, uint32_t run)
{
    const Brushes *brushes = &scenery->brushes;
    size_t first = (size_t)run * BRUSHES_IN_A_CASTER;
    for (size_t i = first; i < first + BRUSHES_IN_A_CASTER && i < brushes->casters.items.count;
         i++) {
        add_brush(builder, brushes, &brushes->items[brushes->casters.items.items[i].index]);
    }
}

static void add_part(PawlMeshBuilder *builder, const PawlScenery *scenery, uint32_t part)
{
    const Brushes *brushes = &scenery->brushes;
    BvhSearch s = bvh_search(&brushes->bvh, scenery->faces.parts.items[part].bounds);
    while (pawl_scene_bvh_next(&s)) {
        const Brush *brush = &brushes->items[s.index];
        if (brush->part == part && brush->casts_shadow) {
            add_brush(builder, brushes, brush);
        }
    }
}

/* `index` is among the scenery's casters. The mesh is built about `centre`, to keep precision. */
static void add_caster(PawlScene *scene, const Frustum *view, uint32_t index, PawlVec3 centre,
                       PawlTransform pose)
{
    const PawlScenery *scenery = scene->scenery;
    uint32_t parts = (uint32_t)scenery->faces.parts.count;
    PawlMesh **mesh = &scenery->casters[index];
    if (!*mesh) {
        PawlMeshBuilder builder = pawl_mesh_builder(scene->allocator);
        builder.transform = pawl_transform_at(vscale(centre, -1));
        if (index < parts) {
            add_part(&builder, scenery, index);
        } else {
            add_run(&builder, scenery, index - parts);
        }
        *mesh = pawl_mesh_create(scene, &builder, NULL);
        pawl_mesh_builder_free(&builder);
    }
    scene->stats.dropped += !*mesh;
    if (*mesh && (*mesh)->index_count > 0) {
        add_instance_caster(scene, view,
                            &(Instance){.mesh = *mesh,
                                        .transform = pawl_transform_move(pose, centre),
                                        .look.material = scene->plain});
    }
}

static PawlBounds part_bounds(const PawlScene *scene, const PartDraw *part)
{
    return pawl_transform_bounds(part->pose, scene->scenery->faces.parts.items[part->part].bounds);
}

static void add_brush_casters(PawlScene *scene, const ShadowView *shadow)
{
    const Faces *faces = &scene->scenery->faces;
    const Bvh *tree = &scene->scenery->brushes.casters;
    uint32_t last_run = UINT32_MAX;
    for (BvhSearch s = bvh_search_by(tree, casts_into, shadow); pawl_scene_bvh_next(&s);) {
        uint32_t run = bvh_position(&s) / BRUSHES_IN_A_CASTER;
        if (run != last_run) {
            PawlBounds first = tree->items.items[(size_t)run * BRUSHES_IN_A_CASTER].bounds;
            add_caster(scene, &shadow->view, (uint32_t)faces->parts.count + run,
                       pawl_bounds_centre(first), pawl_transform_identity());
        }
        last_run = run;
    }
    for (size_t i = 0; i < scene->parts.count; i++) {
        const PartDraw *part = &scene->parts.items[i];
        if (casts_into(shadow, part_bounds(scene, part))) {
            add_caster(scene, &shadow->view, part->part,
                       pawl_bounds_centre(faces->parts.items[part->part].bounds), part->pose);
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
    ShadowAtlas *atlas = pawl_shadow_atlases_choose(&scene->shadows, view);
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
