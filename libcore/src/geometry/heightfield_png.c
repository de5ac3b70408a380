/* Heights as PNG. stb reads 16 bits but writes only 8. Rows of one 16-bit channel have the same
 * bytes and filters as rows of two 8-bit ones, so those are written, and the header is changed. */
#include <pawl/core/heightfield.h>

#include <limits.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function" /* stb declares more than it defines */
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

/* Places in the file, whose first chunk is its header. */
enum { HEADER = 12, BIT_DEPTH = 24, COLOUR_TYPE = 25, HEADER_CRC = 29 };

static bool refuse_as_damaged(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the PNG is damaged or cut short");
}

static bool keep_greys(PawlHeightfield *field, const uint16_t *pixels, size_t channels,
                       PawlArena *arena, PawlError *error)
{
    size_t count = (size_t)field->columns * field->rows;
    uint16_t *samples = pawl_arena_alloc(arena, count, sizeof *samples);
    if (!samples) {
        return pawl_fail_memory(error);
    }
    for (size_t i = 0; i < count; i++, pixels += channels) {
        if (channels >= 3 && (pixels[0] != pixels[1] || pixels[0] != pixels[2])) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "it must be grey, but pixel %zu of row %zu has a colour",
                             i % field->columns, i / field->columns);
        }
        samples[i] = pixels[0];
    }
    field->samples = samples;
    return true;
}

bool pawl_heightfield_decode(PawlHeightfield *field, const void *png, size_t size, PawlArena *arena,
                             PawlError *error)
{
    int width = 0;
    int height = 0;
    int channels = 0;
    if (size < 4 || size > INT_MAX || memcmp(png, "\x89PNG", 4) != 0) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "it is not a PNG");
    }
    if (!stbi_info_from_memory(png, (int)size, &width, &height, &channels)) {
        return refuse_as_damaged(error);
    }
    if (width < 2 || height < 2 || width > PAWL_MAX_HEIGHTFIELD_SIDE ||
        height > PAWL_MAX_HEIGHTFIELD_SIDE) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it is %d x %d pixels; each side must have from 2 to %d", width, height,
                         PAWL_MAX_HEIGHTFIELD_SIDE);
    }
    /* Left to itself, stb adds a channel for a clear colour without saying so. */
    int wanted = channels >= 3 ? 3 : 1;
    uint16_t *pixels = stbi_load_16_from_memory(png, (int)size, &width, &height, &channels, wanted);
    if (!pixels) {
        return refuse_as_damaged(error);
    }
    PawlHeightfield read = {
        .columns = (uint32_t)width, .rows = (uint32_t)height, .bounds = field->bounds};
    bool kept = keep_greys(&read, pixels, (size_t)wanted, arena, error);
    stbi_image_free(pixels);
    *field = kept ? read : *field;
    return kept;
}

static void append_as_16_bits(void *buffer, void *data, int size)
{
    uint8_t *png = data;
    png[BIT_DEPTH] = 16;
    png[COLOUR_TYPE] = 0;
#ifndef __clang_analyzer__
    uint32_t crc = stbiw__crc32(png + HEADER, HEADER_CRC - HEADER);
    for (int i = 0; i < 4; i++) {
        png[HEADER_CRC + i] = (uint8_t)(crc >> (24 - 8 * i));
    }
#endif
    pawl_buffer_append(buffer, png, (size_t)size);
}

bool pawl_heightfield_encode(const PawlHeightfield *field, PawlBuffer *png, PawlError *error)
{
    size_t count = (size_t)field->columns * field->rows;
    uint8_t *bytes = pawl_alloc(png->allocator, count, 2);
    for (size_t i = 0; bytes && i < count; i++) {
        bytes[2 * i] = (uint8_t)(field->samples[i] >> 8);
        bytes[2 * i + 1] = (uint8_t)field->samples[i];
    }
    bool written = bytes && stbi_write_png_to_func(append_as_16_bits, png, (int)field->columns,
                                                   (int)field->rows, 2, bytes, 0);
    pawl_free(png->allocator, bytes);
    return (written && !png->failed) || pawl_fail_memory(error);
}
