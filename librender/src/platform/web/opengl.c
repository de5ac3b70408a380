#include "platform/opengl.h"

#include "page.h"

enum { UNMASKED_RENDERER_WEBGL = 0x9246 };

/* Kept, because a question may have to wait for the browser's graphics process. */
static PawlGlDevice device;

/* clang-format off */
EM_JS(void, page_gl_string, (int name, char *text, size_t size), {
    stringToUTF8(GLctx.getParameter(name) || "", text, size);
})
/* clang-format on */

static bool enable(const char *extension)
{
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), extension);
}

void pawl_page_probe_gl(bool has_context)
{
    static char name[256];
    device = (PawlGlDevice){0};
    if (!has_context) {
        return;
    }
    /* GL_RENDERER may be only "WebKit WebGL". */
    page_gl_string(enable("WEBGL_debug_renderer_info") ? UNMASKED_RENDERER_WEBGL : GL_RENDERER,
                   name, sizeof name);
    device = (PawlGlDevice){
        .name = name,
        .glsl_header = "#version 300 es\n"
                       "precision highp float; precision highp int;\n"
                       "precision highp sampler2D; precision highp sampler2DShadow;\n"
                       "precision highp sampler2DArray; precision highp sampler3D;\n"
                       "precision highp samplerCube;\n",
        .window_channels = GL_RGBA,
        .float_targets = enable("EXT_color_buffer_float"),
        .anisotropy = enable("EXT_texture_filter_anisotropic"),
        .depth_clamp = enable("EXT_depth_clamp"),
    };
}

PawlGlDevice pawl_gl_device(void)
{
    return device;
}
