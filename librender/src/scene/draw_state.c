/* Telling the shaders about the view, a material and lights. */
#include "scene_internal.h"

#define LOG2_E 1.442695f
#define FAR_AWAY 1e5f /* where a directional light is put, to be lit with like any other */

enum { TRIANGLES_A_FLUSH = 5000 };

const Program *pawl_scene_use_program(PawlScene *scene, ProgramName name, const Frustum *view)
{
    return pawl_scene_use_variant(scene, name, 0, view);
}

const Program *pawl_scene_use_variant(PawlScene *scene, ProgramName name, Features features,
                                      const Frustum *view)
{
    PawlError error = {0};
    const Program *program = pawl_programs_variant(&scene->programs, name, features, &error);
    if (error.cause == PAWL_CAUSE_MEMORY) {
        scene->stats.dropped++;
    } else if (error.cause) {
        pawl_log(&scene->log, PAWL_LOG_WARNING, "%s; drawing a material plainly", error.message);
    }
    const PawlAtmosphere *air = &scene->atmosphere;
    glUseProgram(program->id);
    glUniformMatrix4fv(program->at[U_VIEW], 1, GL_FALSE, view->matrix);
    float density = pawl_max(air->fog_density, 0);
    glUniform4f(program->at[U_FOG], air->fog_color.x, air->fog_color.y, air->fog_color.z,
                air->fog_squared ? 0 : density * LOG2_E);
    glUniform2f(program->at[U_FOG_CURVE], scene->tint,
                air->fog_squared ? density * density * LOG2_E : 0);
    glUniform1f(program->at[U_EXPOSURE], or_default(air->exposure, 1));
    if (program->at[U_SUN_VIEW] >= 0 && scene_shadows(scene)) {
        Frustum sun = scene_shadows(scene)->sun;
        PawlVec3 eye = vsub(scene->camera.position, sun.frame.origin);
        for (int row = 0; row < 3; row++) {
            sun.matrix[12 + row] =
                vdot(eye, pawl_vec3(sun.matrix[row], sun.matrix[4 + row], sun.matrix[8 + row]));
        }
        glUniformMatrix4fv(program->at[U_SUN_VIEW], 1, GL_FALSE, sun.matrix);
    }
    return program;
}

/* Whatever drifts or ripples is back where it began after this long. */
static float short_time(const PawlScene *scene)
{
    return (float)fmod(scene->seconds, 256);
}

static void bind_separate_maps(const Program *program, const SeparateMaps *separate)
{
    static const int units[SLOT_COUNT] = {UNIT_ALBEDO, UNIT_NORMAL, UNIT_FINISH, UNIT_OCCLUSION,
                                          UNIT_EMISSION};
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (separate->maps[slot]) {
            bind_texture(units[slot], separate->maps[slot]->albedo);
        }
    }
    glUniform4fv(program->at[U_PLACEMENTS], 3 * SLOT_COUNT, (const float *)separate->placements);
}

void pawl_scene_bind_material(PawlScene *scene, const Program *program,
                              const PawlSceneMaterial *material)
{
    const Maps *maps = pawl_material_maps(material);
    GLuint albedo = maps ? maps->albedo : scene->blank_albedo;
    bind_texture(UNIT_ALBEDO, material->screen ? material->screen : albedo);
    bind_texture(UNIT_SURFACE, maps ? maps->surface : scene->blank_surface);
    glUniform4f(program->at[U_COLOR], material->color.x, material->color.y, material->color.z,
                material->opacity);
    glUniform4f(program->at[U_FINISH], material->roughness, material->metallic, material->glow,
                material->repeats);
    glUniform4f(program->at[U_EFFECTS], material->glowing, short_time(scene),
                material->type == PAWL_SCENE_MATERIAL_LIQUID,
                material->type == PAWL_SCENE_MATERIAL_FENCE);
    glUniform3fv(program->at[U_EMISSION], 1, material->emission.raw);
    glUniform3f(program->at[U_STRENGTHS], material->separate.normal_scale,
                material->separate.occlusion_strength, material->alpha_cutoff);
    if (material->detail_maps) {
        glActiveTexture(GL_TEXTURE0 + UNIT_DETAILS);
        glBindTexture(GL_TEXTURE_2D_ARRAY, material->detail_maps);
    }
    if (program->at[U_PLACEMENTS] >= 0) {
        bind_separate_maps(program, &material->separate);
    }
}

void pawl_scene_bind_sky(PawlScene *scene, const Program *program,
                         const PawlSceneMaterial *material)
{
    const Frustum *view = &scene->view;
    PawlVec3 sky = vmax(scene->atmosphere.sky_color, vall(0));
    struct {
        PawlVec3 vector;
        float last;
    } extra[6] = {{vscale(view->frame.x, view->half_extent.x)},
                  {vscale(view->frame.y, view->half_extent.y)},
                  {view->frame.z},
                  {sky, !vzero(sky)}};
    for (size_t i = 0; i < scene->lights.list.count; i++) {
        const Light *light = &scene->lights.list.items[i];
        if (light->directional && luminance(light->color) > luminance(extra[5].vector)) {
            extra[4].vector = vscale(light->direction, -1);
            extra[5].vector = light->color;
        }
    }
    const Maps *maps = material ? pawl_material_maps(material) : NULL;
    bool layered = maps && maps->size.y > 0 && maps->size.x == 2 * maps->size.y;
    glUniform4fv(program->at[U_EXTRA], PAWL_COUNT(extra), (const float *)extra);
    glUniform4f(program->at[U_EFFECTS], 0, short_time(scene), 0, layered);
    bind_texture(UNIT_ALBEDO, layered ? maps->albedo : scene->clouds);
}

/* As shading.glsl reads it. */
typedef struct ShaderLight {
    PawlVec3 place;
    float inverse_range2;
    PawlVec3 color;
    float softness;
    PawlVec3 cone_axis;
    float cone_offset;
    PawlVec2 shadow_corner;
    float has_shadow, is_sun;
} ShaderLight;

void pawl_scene_bind_lights(PawlScene *scene, const Program *program, const LightSet *set)
{
    ShaderLight lights[MAX_DRAW_LIGHTS] = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        const Light *light = &scene->lights.list.items[set->indices[i]];
        lights[i] =
            (ShaderLight){light->directional ? vscale(light->direction, -FAR_AWAY)
                                             : vsub(light->position, scene->camera.position),
                          light->inverse_range2,
                          light->color,
                          light->directional ? 0 : LIGHT_SOFTNESS,
                          vscale(light->direction, light->cone_scale),
                          light->cone_offset,
                          pawl_shadow_corner(light->shadow_map > 0 ? light->shadow_map : 0),
                          light->shadow_map != NO_SHADOW_MAP,
                          light->shadow_map == SUN_SHADOW_MAP};
    }
    glUniform4fv(program->at[U_LIGHTS], 4 * MAX_DRAW_LIGHTS, (const float *)lights);
    glUniform1i(program->at[U_LIGHT_COUNT], (GLint)set->count);
}

void pawl_scene_flush(PawlScene *scene)
{
    if (scene->is_software && scene->unflushed > 0) {
        glFlush();
    }
    scene->unflushed = 0;
}

void pawl_scene_count_draw(PawlScene *scene, size_t triangles)
{
    scene->stats.draw_calls++;
    scene->stats.triangles += triangles;
    scene->unflushed += triangles;
    if (scene->unflushed >= TRIANGLES_A_FLUSH) {
        pawl_scene_flush(scene);
    }
}

void pawl_scene_draw_fullscreen(PawlScene *scene)
{
    glBindVertexArray(scene->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    pawl_scene_count_draw(scene, 1);
}
