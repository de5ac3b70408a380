#include "gl.h"

static uint64_t texture_changes;

static bool attach_stage(GLuint program, GLenum stage, const char *source,
                         const PawlProgramDesc *desc, PawlError *error)
{
    const char *parts[] = {pawl_gl_device().glsl_header, desc->prelude ? desc->prelude : "",
                           "\n#line 1\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, PAWL_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char message[256] = "";
        glGetShaderInfoLog(shader, sizeof message, NULL, message);
        pawl_fail(error, PAWL_CAUSE_SYSTEM, desc->name, "the %s shader does not compile: %s",
                  stage == GL_VERTEX_SHADER ? "vertex" : "fragment", message);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, const char *name, PawlError *error)
{
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return true;
    }
    char message[256] = "";
    glGetProgramInfoLog(program, sizeof message, NULL, message);
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, name, "the shaders do not link: %s", message);
}

GLuint pawl_gl_program(const PawlProgramDesc *desc, PawlError *error)
{
    GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, desc->vertex, desc, error) &&
        attach_stage(program, GL_FRAGMENT_SHADER, desc->fragment, desc, error) &&
        link_program(program, desc->name, error)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

int pawl_gl_largest_side(void)
{
    GLint limits[4] = {0};
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limits[0]);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limits[1]);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &limits[2]);
    GLint side = limits[0];
    for (size_t i = 1; i < PAWL_COUNT(limits); i++) {
        side = limits[i] < side ? limits[i] : side;
    }
    return side > 1 ? side : 1;
}

void pawl_gl_delete_textures(size_t count, const GLuint *textures)
{
    glDeleteTextures((GLsizei)count, textures);
    texture_changes += count > 0 && textures[0];
}

void pawl_gl_note_texture_change(void)
{
    texture_changes++;
}

uint64_t pawl_gl_texture_changes(void)
{
    return texture_changes;
}
