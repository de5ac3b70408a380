#include "glb_writer.h"

#include <string.h>

static void append_whole(PawlBuffer *bytes, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        pawl_buffer_append(bytes, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

static void pad(PawlBuffer *bytes, char with)
{
    while (bytes->size % 4) {
        pawl_buffer_append(bytes, &with, 1);
    }
}

int gltf_add(GltfWriter *file, const char *shape, int type, const float *numbers, size_t count,
             const char *more)
{
    size_t width = shape[0] == 'S' ? 1 : shape[0] == 'M' ? 16 : (size_t)(shape[3] - '0');
    size_t size = type <= GLTF_UBYTE ? 1 : type <= GLTF_USHORT ? 2 : 4;
    const char *comma = file->count ? "," : "";
    pawl_buffer_print(&file->views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}", comma,
                      file->binary.size, count * size);
    pawl_buffer_print(&file->accessors,
                      "%s{'bufferView': %d, 'type': '%s', 'componentType': %d, 'count': %zu%s}",
                      comma, file->count, shape, type, count / width, more);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        append_whole(&file->binary, type == GLTF_FLOAT ? bits : (uint32_t)(int32_t)numbers[i],
                     size);
    }
    pad(&file->binary, 0);
    return file->count++;
}

static void append_chunk(PawlBuffer *bytes, const char *type, const PawlBuffer *chunk)
{
    append_whole(bytes, (uint32_t)chunk->size, 4);
    pawl_buffer_append(bytes, type, 4);
    pawl_buffer_append(bytes, chunk->data, chunk->size);
}

void gltf_finish(GltfWriter *file, const char *members, PawlBuffer *bytes)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text,
                      "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': %zu}],"
                      "'bufferViews': [%s], 'accessors': [%s], %s}",
                      file->binary.size, file->views.data, file->accessors.data, members);
    for (char *at = text.data; (at = strchr(at, '\''));) {
        *at = '"';
    }
    pad(&text, ' ');
    bytes->failed |=
        text.failed || file->binary.failed || file->views.failed || file->accessors.failed;
    pawl_buffer_append(bytes, "glTF\2\0\0\0", 8);
    append_whole(bytes, (uint32_t)(28 + text.size + file->binary.size), 4);
    append_chunk(bytes, "JSON", &text);
    append_chunk(bytes, "BIN", &file->binary);
    pawl_buffer_free(&text);
    pawl_buffer_free(&file->binary);
    pawl_buffer_free(&file->views);
    pawl_buffer_free(&file->accessors);
    file->count = 0;
}
