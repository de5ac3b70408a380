#include "platform/opengl.h"

#include <stddef.h>

PawlGlDevice pawl_gl_device(void)
{
    return (PawlGlDevice){.name = glGetString ? (const char *)glGetString(GL_RENDERER) : NULL,
                          .glsl_header = "#version 330 core\n",
                          .window_channels = GL_BGRA,
                          .float_targets = true,
                          .anisotropy = pawl_GLAD_GL_EXT_texture_filter_anisotropic,
                          .depth_clamp = true};
}
