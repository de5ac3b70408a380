#include "fake_gl.h"

#include "window/gl.h"

#include <stdlib.h>
#include <string.h>

static PFNGLTEXIMAGE2DPROC real_tex_image;
static PFNGLGETINTEGERVPROC real_get_integer;
static bool dirty;
static int largest_side;
static int allocations;

static void GLAD_API_PTR tex_image(GLenum target, GLint level, GLint stored, GLsizei width,
                                   GLsizei height, GLint border, GLenum format, GLenum type,
                                   const void *pixels)
{
    allocations++;
    size_t size = (size_t)width * height * 4;
    void *dirt = dirty && !pixels ? malloc(size) : NULL;
    if (dirt) {
        pixels = memset(dirt, 255, size);
        type = GL_UNSIGNED_BYTE;
    }
    bool refused = largest_side && (width > largest_side || height > largest_side);
    real_tex_image(target, level, stored, refused ? -1 : width, height, border, format, type,
                   pixels);
    free(dirt);
}

static void GLAD_API_PTR get_integer(GLenum name, GLint *values)
{
    real_get_integer(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && largest_side) {
        *values = largest_side;
    }
}

static void intercept(void)
{
    if (glTexImage2D != tex_image) {
        real_tex_image = glTexImage2D;
        real_get_integer = glGetIntegerv;
        glTexImage2D = tex_image;
        glGetIntegerv = get_integer;
        dirty = false;
        largest_side = 0;
    }
}

void fake_gl_dirty_new_textures(void)
{
    intercept();
    dirty = true;
}

void fake_gl_limit_textures(int side)
{
    intercept();
    largest_side = side;
}

int fake_gl_texture_allocations(void)
{
    intercept();
    return allocations;
}
