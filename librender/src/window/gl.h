/* OpenGL, for the library's own use.
 *
 * Whatever draws sets all the state that it depends on (framebuffer, viewport, blending, depth,
 * culling, program, active texture), and leaves scissoring and sRGB writing off. */
#ifndef PAWL_RENDER_GL_H
#define PAWL_RENDER_GL_H

#include <pawl/core/error.h>

#include "platform/opengl.h"

typedef struct PawlProgramDesc {
    const char *name;    /* for errors */
    const char *prelude; /* goes before both stages, after the #version line; may be NULL */
    const char *vertex, *fragment;
} PawlProgramDesc;

/* Compiles and links. Returns 0 on failure, with the driver's message. */
GLuint pawl_gl_program(const PawlProgramDesc *desc, PawlError *error);

/* The longest side that the device allows a texture, a renderbuffer and a viewport. */
int pawl_gl_largest_side(void);

/* A name may come to stand for other pixels: its texture is drawn into, or is deleted and OpenGL
 * reuses the name. Whatever caches by name also compares this count of such changes. */
void pawl_gl_delete_textures(size_t count, const GLuint *textures);
void pawl_gl_note_texture_change(void);
uint64_t pawl_gl_texture_changes(void);

#endif
