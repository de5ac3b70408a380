#include "scene_internal.h"

#define BLOOM_THRESHOLD 1.0f

static ColorTarget create_color_target(GLenum format, int width, int height)
{
    ColorTarget target = {0, pawl_plain_texture(format, width, height, NULL), width, height};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    return target;
}

static void destroy_color_target(ColorTarget *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
}

static GLuint attach_buffer(const RenderTargets *targets, GLenum attachment, GLenum format)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, targets->multisampled ? 4 : 0, format,
                                     targets->picture.width, targets->picture.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

void pawl_render_targets_free(RenderTargets *targets)
{
    destroy_color_target(&targets->picture);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        destroy_color_target(&targets->bloom[level]);
    }
    glDeleteFramebuffers(1, &targets->multisampled);
    glDeleteRenderbuffers(1, &targets->samples);
    glDeleteRenderbuffers(1, &targets->depth);
    *targets = (RenderTargets){0};
}

static void create_targets(RenderTargets *targets, PawlQuality quality, int width, int height)
{
    targets->quality = quality;
    bool hdr = quality != PAWL_QUALITY_LOW;
    for (int level = 0; hdr && level < BLOOM_LEVELS; level++) {
        targets->bloom[level] = create_color_target(GL_RGBA16F, (width >> (level + 2)) + 1,
                                                    (height >> (level + 2)) + 1);
    }
    targets->picture = create_color_target(hdr ? GL_RGBA16F : GL_RGBA8, width, height);
    if (quality == PAWL_QUALITY_HIGH) {
        glGenFramebuffers(1, &targets->multisampled);
        glBindFramebuffer(GL_FRAMEBUFFER, targets->multisampled);
        targets->samples = attach_buffer(targets, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
    }
    targets->depth = attach_buffer(targets, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
}

void pawl_render_targets_bind(RenderTargets *targets, PawlQuality quality, int width, int height)
{
    if (targets->quality != quality || targets->picture.width != width ||
        targets->picture.height != height) {
        pawl_render_targets_free(targets);
        create_targets(targets, quality, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER,
                      targets->multisampled ? targets->multisampled : targets->picture.framebuffer);
    glViewport(0, 0, width, height);
}

static void copy_picture(const RenderTargets *targets, GLuint from, GLuint to, int width,
                         int height)
{
    bool stretched = width != targets->picture.width || height != targets->picture.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, targets->picture.width, targets->picture.height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT, stretched ? GL_LINEAR : GL_NEAREST);
}

static void blur(PawlScene *scene, const ColorTarget *from, const ColorTarget *to, float threshold)
{
    const Program *program = pawl_scene_use_program(scene, PROGRAM_BLUR, &scene->view);
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
    bind_texture(UNIT_ALBEDO, from->texture);
    float apart = from->width > to->width ? 1 : 0.6f;
    glUniform4f(program->at[U_EXTRA], apart / from->width, apart / from->height, threshold, 0);
    pawl_scene_draw_fullscreen(scene);
}

/* Bright light is blurred down through ever smaller sheets, which are then added back up. */
static void gather_bloom(PawlScene *scene)
{
    RenderTargets *targets = &scene->targets;
    blur(scene, &targets->picture, &targets->bloom[0], BLOOM_THRESHOLD);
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

void pawl_scene_post_process(PawlScene *scene, GLuint framebuffer, int width, int height)
{
    RenderTargets *targets = &scene->targets;
    if (targets->multisampled) {
        copy_picture(targets, targets->multisampled, targets->picture.framebuffer,
                     targets->picture.width, targets->picture.height);
    }
    if (targets->quality == PAWL_QUALITY_LOW) {
        copy_picture(targets, targets->picture.framebuffer, framebuffer, width, height);
    } else {
        gather_bloom(scene);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    if (targets->quality != PAWL_QUALITY_LOW) {
        pawl_scene_use_program(scene, PROGRAM_TONE_MAP, &scene->view);
        bind_texture(UNIT_SURFACE, targets->bloom[0].texture);
        bind_texture(UNIT_ALBEDO, targets->picture.texture);
        pawl_scene_draw_fullscreen(scene);
    }
}
