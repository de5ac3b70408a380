#include "gpu.h"

GLuint pawl_plain_texture(GLenum format, int width, int height, const uint8_t *pixels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    bool depth = format == GL_DEPTH_COMPONENT24;
    GLenum type = depth ? GL_UNSIGNED_INT : format == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, type, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void pawl_vertex_layout_apply(const VertexLayout *layout, size_t first)
{
    for (size_t i = 0; i < layout->count; i++) {
        const VertexAttribute *attribute = &layout->attributes[i];
        glEnableVertexAttribArray(attribute->location);
        glVertexAttribPointer(attribute->location, attribute->floats, GL_FLOAT, GL_FALSE,
                              (GLsizei)layout->stride,
                              buffer_offset(first * layout->stride + attribute->offset));
        glVertexAttribDivisor(attribute->location, layout->per_instance);
    }
}

VertexBuffer pawl_vertex_buffer_create(const VertexLayout *layout)
{
    VertexBuffer buffer = {0};
    glGenVertexArrays(1, &buffer.array);
    glGenBuffers(1, &buffer.vertices);
    glGenBuffers(1, &buffer.indices);
    glBindVertexArray(buffer.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.indices);
    pawl_vertex_layout_apply(layout, 0);
    return buffer;
}

void pawl_vertex_buffer_destroy(VertexBuffer *buffer)
{
    glDeleteVertexArrays(1, &buffer->array);
    glDeleteBuffers(1, &buffer->vertices);
    glDeleteBuffers(1, &buffer->indices);
}

void pawl_vertex_buffer_fill(const VertexBuffer *buffer, const void *vertices, size_t size)
{
    glBindVertexArray(buffer->array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STREAM_DRAW);
}
