#include "render_targets.h"

enum { VIEWS_BEFORE_SHRINKING = 512 };

static ColorTarget create_color_target(GLenum format, PawlSize size)
{
    ColorTarget target = {.texture = pawl_plain_texture(format, size.width, size.height, NULL),
                          .size = size};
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
                                     targets->color.size.width, targets->color.size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

void pawl_render_targets_free(RenderTargets *targets)
{
    destroy_color_target(&targets->color);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        destroy_color_target(&targets->bloom[level]);
    }
    glDeleteFramebuffers(1, &targets->multisampled);
    glDeleteRenderbuffers(1, &targets->samples);
    glDeleteRenderbuffers(1, &targets->depth);
    *targets = (RenderTargets){0};
}

static PawlSize bloom_size(PawlSize size, int level)
{
    return (PawlSize){(size.width >> (level + 2)) + 1, (size.height >> (level + 2)) + 1};
}

static void reallocate(RenderTargets *targets, PawlQuality quality, PawlSize size)
{
    pawl_render_targets_free(targets);
    targets->quality = quality;
    bool hdr = quality != PAWL_QUALITY_LOW;
    for (int level = 0; hdr && level < BLOOM_LEVELS; level++) {
        targets->bloom[level] = create_color_target(GL_RGBA16F, bloom_size(size, level));
    }
    targets->color = create_color_target(hdr ? GL_RGBA16F : GL_RGBA8, size);
    if (quality == PAWL_QUALITY_HIGH) {
        glGenFramebuffers(1, &targets->multisampled);
        glBindFramebuffer(GL_FRAMEBUFFER, targets->multisampled);
        targets->samples = attach_buffer(targets, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
    }
    targets->depth = attach_buffer(targets, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
}

static PawlSize enclosing(PawlSize a, PawlSize b)
{
    return (PawlSize){a.width > b.width ? a.width : b.width,
                      a.height > b.height ? a.height : b.height};
}

/* They grow at once, and shrink only after many views that needed less. */
static PawlSize next_size(RenderTargets *targets, PawlSize room)
{
    targets->needed = enclosing(targets->needed, room);
    if (++targets->views < VIEWS_BEFORE_SHRINKING) {
        return enclosing(targets->color.size, room);
    }
    PawlSize needed = targets->needed;
    targets->needed = (PawlSize){0};
    targets->views = 0;
    return needed;
}

void pawl_render_targets_bind(RenderTargets *targets, PawlQuality quality, PawlSize used,
                              PawlSize room)
{
    PawlSize size = targets->quality == quality ? next_size(targets, room) : room;
    if (targets->quality != quality || !same_size(targets->color.size, size)) {
        reallocate(targets, quality, size);
    }
    targets->color.used = used;
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        targets->bloom[level].used = bloom_size(used, level);
    }
    glBindFramebuffer(GL_FRAMEBUFFER,
                      targets->multisampled ? targets->multisampled : targets->color.framebuffer);
    glViewport(0, 0, used.width, used.height);
}
