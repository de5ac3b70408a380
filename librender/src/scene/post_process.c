/* From the render targets to the viewport: resolving samples, bloom and tone mapping.
 *
 * Bloom is a dual filter. Light above a threshold is blurred down through ever smaller targets,
 * which are then blurred and added back up. At low quality there is none, and the colours were tone
 * mapped as they were drawn. */
#include "scene_internal.h"

#define BLOOM_THRESHOLD 1.0f

/* The part of a target that a shader may read, as sample_region in common.glsl takes it. */
typedef struct Region {
    PawlVec2 scale, limit;
} Region;

/* The `extra` uniform of the blur and tone map programs. */
typedef struct PostUniforms {
    PawlVec2 offset;
    float threshold, flipped;
    Region source, bloom;
} PostUniforms;

static Region used_region(const ColorTarget *target)
{
    PawlVec2 size = pawl_vec2(target->size.width, target->size.height);
    PawlVec2 used = pawl_vec2(target->used.width, target->used.height);
    return (Region){.scale = glms_vec2_div(used, size),
                    .limit = glms_vec2_div(glms_vec2_subs(used, 0.5f), size)};
}

static void run_pass(PawlScene *scene, ProgramName name, const ColorTarget *source,
                     PostUniforms uniforms)
{
    const Program *program = pawl_scene_use_program(scene, name, &scene->view);
    uniforms.source = used_region(source);
    glUniform4fv(program->at[U_EXTRA], 3, (const float *)&uniforms);
    bind_texture(UNIT_ALBEDO, source->texture);
    pawl_scene_draw_fullscreen(scene);
}

static void blur(PawlScene *scene, const ColorTarget *from, const ColorTarget *to, float threshold)
{
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->used.width, to->used.height);
    float texels = from->used.width > to->used.width ? 1 : 0.6f;
    PawlVec2 offset = pawl_vec2(texels / from->used.width, texels / from->used.height);
    run_pass(scene, PROGRAM_BLUR, from, (PostUniforms){.offset = offset, .threshold = threshold});
}

static void draw_bloom(PawlScene *scene)
{
    const RenderTargets *targets = &scene->targets;
    blur(scene, &targets->color, &targets->bloom[0], BLOOM_THRESHOLD);
    for (int level = 1; level < BLOOM_LEVELS; level++) {
        blur(scene, &targets->bloom[level - 1], &targets->bloom[level], 0);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        blur(scene, &targets->bloom[level], &targets->bloom[level - 1], 0);
    }
    glDisable(GL_BLEND);
}

static void blit(GLuint from, PawlSize size, const Viewport *to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, to->x, to->y, to->x + to->size.width,
                      to->y + to->size.height, GL_COLOR_BUFFER_BIT,
                      same_size(size, to->size) ? GL_NEAREST : GL_LINEAR);
}

void pawl_scene_post_process(PawlScene *scene, const Viewport *viewport)
{
    const RenderTargets *targets = &scene->targets;
    const ColorTarget *color = &targets->color;
    if (targets->multisampled) {
        blit(targets->multisampled, color->used,
             &(Viewport){.framebuffer = color->framebuffer, .size = color->used});
    }
    bool hdr = targets->quality != PAWL_QUALITY_LOW;
    PostUniforms uniforms = {.flipped = viewport->flipped};
    if (hdr) {
        draw_bloom(scene);
        bind_texture(UNIT_SURFACE, targets->bloom[0].texture);
        uniforms.bloom = used_region(&targets->bloom[0]);
    }
    /* A blit is faster than a shader, but one that stretches reads past the edge of the used part.
     */
    bool blits = !hdr && !viewport->flipped &&
                 (same_size(color->used, viewport->size) || same_size(color->used, color->size));
    if (blits) {
        blit(color->framebuffer, color->used, viewport);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, viewport->framebuffer);
    glViewport(viewport->x, viewport->y, viewport->size.width, viewport->size.height);
    if (!blits) {
        run_pass(scene, PROGRAM_TONE_MAP, color, uniforms);
    }
}
