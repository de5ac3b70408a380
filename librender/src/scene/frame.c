/* The passes of the forward renderer: culling, shadow maps, the lightmap, a depth pass of the
 * scenery, opaque meshes and faces, the sky, decals, what is blended, and post-processing. The view
 * model is drawn before the world, which is then not shaded behind it, and its blended parts after.
 */
#include "scene_internal.h"

#define VIEW_MODEL_DEPTHS 0.01f /* its share of the depth buffer: the world's first millimetre */

static void begin_opaque(void)
{
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
}

static void begin_blended(void)
{
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
}

static void draw_sky(PawlScene *scene)
{
    pawl_scene_bind_sky(scene, pawl_scene_use_program(scene, PROGRAM_SKY, &scene->view), NULL);
    pawl_scene_draw_fullscreen(scene);
}

/* Where sky faces say what is sky, the rest of the background is void. */
static bool is_enclosed(const PawlScene *scene)
{
    return scene->scenery && scene->scenery->brushes.sky.items.count > 0;
}

static void draw_world(PawlScene *scene)
{
    pawl_scenery_prepare(scene);
    glActiveTexture(GL_TEXTURE0);
    pawl_scenery_draw_depth(scene);
    size_t opaque = pawl_meshes_prepare(scene, &scene->world);
    pawl_meshes_draw(scene, &scene->view, 0, opaque);
    pawl_scenery_draw(scene, PASS_CUT_OUT);
    glDepthMask(GL_FALSE);
    pawl_scenery_draw(scene, PASS_OPAQUE);
    if (!is_enclosed(scene)) {
        draw_sky(scene);
    }
    pawl_scene_flush(scene);

    begin_blended();
    pawl_decals_draw(scene);
    begin_blended();
    pawl_scenery_draw(scene, PASS_BLENDED);
    pawl_meshes_draw(scene, &scene->view, opaque, scene->mesh_draws.count);
    pawl_billboards_draw(scene, &scene->world, &scene->view);
    pawl_lines_draw(scene);
}

static Frustum view_model_frustum(const PawlScene *scene, float aspect)
{
    Frustum view = pawl_frustum_perspective(
        scene->view.frame, pawl_frustum_half_extent(scene->view_model_field_of_view, aspect));
    for (float *column = view.matrix; column < view.matrix + 16; column += 4) {
        column[2] = pawl_lerp(-column[3], column[2], VIEW_MODEL_DEPTHS);
    }
    return view;
}

static void draw_passes(PawlScene *scene, float aspect)
{
    if (is_enclosed(scene)) {
        glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    Frustum near = view_model_frustum(scene, aspect);
    size_t opaque = pawl_meshes_prepare(scene, &scene->view_model);
    bool has_blended = scene->mesh_draws.count > opaque;
    pawl_meshes_draw(scene, &near, 0, opaque);
    pawl_scene_flush(scene);
    draw_world(scene);
    begin_blended();
    if (has_blended) {
        uint32_t counted = scene->stats.meshes;
        opaque = pawl_meshes_prepare(scene, &scene->view_model);
        scene->stats.meshes = counted;
        pawl_meshes_draw(scene, &near, opaque, scene->mesh_draws.count);
    }
    pawl_billboards_draw(scene, &scene->view_model, &near);
}

static void cull(PawlScene *scene, float aspect)
{
    scene->view =
        pawl_frustum_perspective(pawl_camera_transform(&scene->camera),
                                 pawl_frustum_half_extent(scene->camera.field_of_view, aspect));
    scene->stats.dropped += !pawl_occlusion_build(&scene->occlusion, &scene->view,
                                                  scene->scenery ? &scene->scenery->faces : NULL,
                                                  &scene->seen_faces, scene->allocator);
    pawl_scenery_place_parts(scene);
    scene->stats.dropped += !pawl_lights_cull(&scene->lights, &scene->occlusion, scene->allocator);
    scene->stats.faces = scene->seen_faces.count;
    scene->stats.lights = scene->lights.list.count;
}

static const PawlSceneMaterial *liquid_at(const PawlScene *scene, PawlVec3 point)
{
    const PawlSceneMaterial *liquid = pawl_scenery_liquid_at(scene->scenery, 0, point);
    for (size_t i = 0; !liquid && i < scene->parts.count; i++) {
        const PartDraw *draw = &scene->parts.items[i];
        PawlVec3 as_built = pawl_transform_point(pawl_transform_inverse(draw->pose), point);
        liquid = pawl_scenery_liquid_at(scene->scenery, draw->part, as_built);
    }
    return liquid;
}

/* With the eye in a liquid, its colour takes the place of the fog. */
static void submerge(PawlScene *scene)
{
    PawlVec3 eye = scene->camera.position;
    const PawlSceneMaterial *liquid = scene->scenery ? liquid_at(scene, eye) : NULL;
    scene->tint = liquid ? 0.6f : 0;
    if (liquid) {
        const Maps *maps = pawl_material_maps(liquid);
        PawlVec3 color = maps ? vmul(liquid->color, maps->average) : liquid->color;
        scene->atmosphere.fog_color = vscale(color, 0.6f + liquid->glow);
        scene->atmosphere.fog_density = liquid->opacity < 1 ? 0.06f : 0.2f;
        scene->atmosphere.fog_squared = false;
    }
}

void pawl_scene_draw_view(PawlScene *scene, const Viewport *viewport)
{
    float aspect = (float)viewport->size.width / (float)viewport->size.height;
    scene->probe.valid = false;
    submerge(scene);
    cull(scene, aspect);
    scene->pixel_angle = 2 * scene->view.half_extent.y / (float)viewport->drawn.height;
    pawl_poses_upload(scene);
    begin_opaque();
    if (scene_shadows(scene)) {
        bind_texture(UNIT_SHADOWS, 0);
        pawl_shadows_update(scene, viewport->key);
        bind_texture(UNIT_SHADOWS, scene_shadows(scene)->texture);
    }
    glActiveTexture(GL_TEXTURE0);
    pawl_render_targets_bind(&scene->targets, scene->quality, viewport->drawn, viewport->room);
    /* So that only the part in use is cleared. */
    glScissor(0, 0, viewport->drawn.width, viewport->drawn.height);
    glEnable(GL_SCISSOR_TEST);
    draw_passes(scene, aspect);
    glDisable(GL_SCISSOR_TEST);

    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    pawl_scene_post_process(scene, viewport);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
}
