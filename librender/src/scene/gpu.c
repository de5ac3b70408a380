#include "gpu.h"

GLuint pawl_plain_texture(GLenum format, int width, int height, const uint8_t *pixels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                 format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void pawl_float_attributes(GLuint first, const char *widths, size_t offset, bool per_instance)
{
    size_t stride = 0;
    for (const char *width = widths; *width; width++) {
        stride += (*width - '0') * sizeof(float);
    }
    for (GLuint index = first; *widths; index++) {
        int floats = *widths++ - '0';
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                              buffer_offset(offset));
        glVertexAttribDivisor(index, per_instance);
        offset += floats * sizeof(float);
    }
}

Stream pawl_stream_create(const char *widths)
{
    Stream stream = {0};
    glGenVertexArrays(1, &stream.array);
    glGenBuffers(1, &stream.vertices);
    glGenBuffers(1, &stream.indices);
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stream.indices);
    pawl_float_attributes(0, widths, 0, false);
    return stream;
}

void pawl_stream_destroy(Stream *stream)
{
    glDeleteVertexArrays(1, &stream->array);
    glDeleteBuffers(1, &stream->vertices);
    glDeleteBuffers(1, &stream->indices);
}

void pawl_stream_fill(const Stream *stream, const void *vertices, size_t size)
{
    glBindVertexArray(stream->array);
    glBindBuffer(GL_ARRAY_BUFFER, stream->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STREAM_DRAW);
}
