#include "backdrop.h"

#include "gl.h"

static bool has_size(const PawlBackdrop *backdrop, PawlSize size)
{
    return backdrop->size.width == size.width && backdrop->size.height == size.height;
}

static void copy(GLuint to, GLuint from, PawlSize size)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void pawl_backdrop_keep(PawlBackdrop *backdrop, PawlSize size, uint64_t key)
{
    if (!has_size(backdrop, size)) {
        pawl_backdrop_destroy(backdrop);
        glGenRenderbuffers(1, &backdrop->storage);
        glBindRenderbuffer(GL_RENDERBUFFER, backdrop->storage);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
        glGenFramebuffers(1, &backdrop->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, backdrop->framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  backdrop->storage);
    }
    backdrop->size = size;
    backdrop->key = key;
    copy(backdrop->framebuffer, 0, size);
}

bool pawl_backdrop_restore(const PawlBackdrop *backdrop, PawlSize size, uint64_t key)
{
    if (!has_size(backdrop, size) || backdrop->key != key) {
        return false;
    }
    copy(0, backdrop->framebuffer, size);
    return true;
}

void pawl_backdrop_destroy(PawlBackdrop *backdrop)
{
    glDeleteFramebuffers(1, &backdrop->framebuffer);
    glDeleteRenderbuffers(1, &backdrop->storage);
    *backdrop = (PawlBackdrop){0};
}
