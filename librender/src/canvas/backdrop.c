#include "backdrop.h"

#include "window/gl.h"

static bool has_size(const PawlBackdrop *backdrop, PawlSize size)
{
    return backdrop->size.width == size.width && backdrop->size.height == size.height;
}

/* Mesa copies plain memory only if the rows run the same way, and a window's run downwards. */
static void copy(GLuint to, GLuint from, PawlSize size)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, size.height, size.width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void pawl_backdrop_keep(PawlBackdrop *backdrop, PawlSize size, uint64_t key)
{
    if (!has_size(backdrop, size)) {
        pawl_backdrop_destroy(backdrop);
        glGenTextures(1, &backdrop->storage);
        glBindTexture(GL_TEXTURE_2D, backdrop->storage);
        /* Asked for like this, it gets the window's own order of channels. */
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0,
                     pawl_gl_device().window_channels, GL_UNSIGNED_BYTE, NULL);
        glGenFramebuffers(1, &backdrop->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, backdrop->framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               backdrop->storage, 0);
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
    glDeleteTextures(1, &backdrop->storage);
    *backdrop = (PawlBackdrop){0};
}
