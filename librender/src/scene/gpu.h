/* Small conveniences over OpenGL. */
#ifndef PAWL_SCENE_GPU_H
#define PAWL_SCENE_GPU_H

#include "window/gl.h"

/* Smoothed, with stretched edges and no smaller copies. Leaves it bound. `pixels` may be NULL. */
GLuint pawl_plain_texture(GLenum format, int width, int height, const uint8_t *pixels);

/* Points attributes from `first` on at rows of floats in the bound buffer, starting `offset` bytes
 * in. `widths` has a digit for each, its number of floats. */
void pawl_float_attributes(GLuint first, const char *widths, size_t offset, bool per_instance);

/* Vertices, and perhaps indices, that are replaced for each draw. */
typedef struct Stream {
    GLuint array, vertices, indices;
} Stream;

Stream pawl_stream_create(const char *widths);
void pawl_stream_destroy(Stream *stream);
/* Binds it too. */
void pawl_stream_fill(const Stream *stream, const void *vertices, size_t size);

static inline const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): OpenGL takes them so */
}

static inline void bind_texture(int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

#endif
