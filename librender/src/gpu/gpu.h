/* Small conveniences over OpenGL. */
#ifndef PAWL_GPU_H
#define PAWL_GPU_H

#include <pawl/render/texture.h>

#include "window/gl.h"

/* Bilinear, clamped to its edges, with no mipmaps. Leaves it bound. `pixels` may be NULL, and
 * must be unless the format is GL_RGBA8. */
GLuint pawl_plain_texture(GLenum format, int width, int height, const uint8_t *pixels);

/* Smaller than the texture's own size if the device cannot hold that. */
PawlSize pawl_texture_stored_size(PawlTexture texture);

bool pawl_texture_is_srgb(PawlTexture texture);

typedef struct TextureDrawing {
    GLuint texture, framebuffer;
    GLint previous; /* the framebuffer that was bound */
} TextureDrawing;

/* Binds a framebuffer that draws into the texture. */
TextureDrawing pawl_texture_begin_drawing(PawlTexture texture);
/* Binds the previous framebuffer, and updates the texture's mipmaps. */
void pawl_texture_end_drawing(const TextureDrawing *drawing);

/* One input of a vertex shader: `floats` floats that start at a member of the vertex. */
typedef struct VertexAttribute {
    GLuint location;
    GLint floats;
    size_t offset;
} VertexAttribute;

typedef struct VertexLayout {
    const VertexAttribute *attributes;
    size_t count, stride;
    bool per_instance;
} VertexLayout;

/* The first three members of a VertexLayout. */
#define LAYOUT_OF(Vertex, table)                                                                   \
    .attributes = (table), .count = PAWL_COUNT(table), .stride = sizeof(Vertex)

/* Points the bound vertex array at the bound buffer, from vertex or instance `first` on. */
void pawl_vertex_layout_apply(const VertexLayout *layout, size_t first);

/* A vertex array with its own vertex and index buffers. */
typedef struct VertexBuffer {
    GLuint array, vertices, indices;
} VertexBuffer;

/* Leaves all three bound. */
VertexBuffer pawl_vertex_buffer_create(const VertexLayout *layout);
void pawl_vertex_buffer_destroy(VertexBuffer *buffer);
/* Binds it and replaces its vertices, for one frame's use. */
void pawl_vertex_buffer_fill(const VertexBuffer *buffer, const void *vertices, size_t size);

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
