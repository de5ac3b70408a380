/* OpenGL 3.3, or WebGL 2 in a browser. Drawing code keeps to what both have, which is OpenGL ES
 * 3.0, and asks pawl_gl_device before it uses more. */
#ifndef PAWL_PLATFORM_OPENGL_H
#define PAWL_PLATFORM_OPENGL_H

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#define GL_DEPTH_CLAMP GL_DEPTH_CLAMP_EXT
#else
#include <glad/gl.h>
#endif

typedef struct PawlGlDevice {
    const char *name;        /* the real renderer's; NULL if no window is current */
    const char *glsl_header; /* starts every shader */
    GLenum window_channels;  /* the order in which the window stores them: GL_RGBA or another */
    bool float_targets;      /* GL_RGBA16F can be drawn into */
    bool anisotropy;         /* GL_TEXTURE_MAX_ANISOTROPY_EXT */
    bool depth_clamp;        /* GL_DEPTH_CLAMP */
} PawlGlDevice;

PawlGlDevice pawl_gl_device(void);

#endif
