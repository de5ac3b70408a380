#include <pawl/render/image.h>

#include "observer.h"

#include <pawl/core/file.h>
#include <pawl/core/picture_path.h>

#include <limits.h>
#include <string.h>

/* Our own copies, so that a program's stb, and how it has set that up, changes nothing here. */
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function" /* stb declares more than it defines */
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

bool pawl_image_create(PawlImage *image, int width, int height, const PawlAllocator *allocator,
                       PawlError *error)
{
    *image = (PawlImage){0};
    if (width < 1 || height < 1 || width > PAWL_MAX_IMAGE_SIDE || height > PAWL_MAX_IMAGE_SIDE) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the picture is %d x %d; a side must be from 1 to the limit of %d", width,
                         height, PAWL_MAX_IMAGE_SIDE);
    }
    uint8_t *pixels = pawl_alloc(allocator, (size_t)width * height, 4);
    if (!pixels) {
        return pawl_fail_memory(error);
    }
    *image = (PawlImage){width, height, pixels, allocator};
    return true;
}

static bool starts_with(const void *bytes, size_t size, const char *signature)
{
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

/* TGA has no signature: its second byte says if there is a palette, and its third gives the type,
 * plus 8 if it is compressed. */
static bool may_be_tga(const uint8_t *bytes, size_t size)
{
    enum { HEADER_SIZE = 18, COMPRESSED = 8 };
    int type = size > HEADER_SIZE && bytes[1] <= 1 ? bytes[2] & ~COMPRESSED : 0;
    return type >= 1 && type <= 3;
}

static bool fail_with_stb_cause(PawlError *error)
{
    const char *cause = stbi_failure_reason();
    if (cause && strcmp(cause, "outofmem") == 0) {
        return pawl_fail_memory(error);
    }
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "the picture is damaged, or of a kind that cannot be read (%s)",
                     cause && cause[0] ? cause : "cut short");
}

bool pawl_image_decode(PawlImage *image, const void *bytes, size_t size,
                       const PawlAllocator *allocator, PawlError *error)
{
    *image = (PawlImage){0};
    int width = 0;
    int height = 0;
    bool known = starts_with(bytes, size, "\x89PNG") || starts_with(bytes, size, "\xFF\xD8") ||
                 may_be_tga(bytes, size);
    if (!known || size > INT_MAX) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "not a PNG, JPEG or TGA picture");
    }
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        /* stbi_info only ever says "unknown image type". Loading fails at the same place, with the
         * cause. */
        stbi_image_free(stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4));
        return fail_with_stb_cause(error);
    }
    if (!pawl_image_create(image, width, height, allocator, error)) {
        return false;
    }
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    bool whole = pixels && width == image->width && height == image->height;
    if (whole) {
        memcpy(image->pixels, pixels, (size_t)width * height * 4);
    } else {
        pawl_image_free(image);
    }
    stbi_image_free(pixels);
    return whole || fail_with_stb_cause(error);
}

static PawlImageObserver observer;

void pawl_image_observe(PawlImageObserver wanted)
{
    observer = wanted;
}

bool pawl_image_load(PawlImage *image, const char *path, const PawlAllocator *allocator,
                     PawlError *error)
{
    *image = (PawlImage){0};
    PawlPath found = pawl_picture_path(path);
    if (observer.loading) {
        observer.loading(observer.user, found.text);
    }
    PawlBuffer file = {.allocator = allocator};
    bool loaded = pawl_file_read(found.text, &file, error) &&
                  pawl_image_decode(image, file.data, file.size, allocator, error);
    pawl_buffer_free(&file);
    return loaded;
}

static void append_bytes(void *buffer, void *bytes, int size)
{
    pawl_buffer_append(buffer, bytes, size);
}

bool pawl_image_save(const PawlImage *image, const char *path, PawlError *error)
{
    PawlBuffer file = {.allocator = image->allocator};
    bool encoded = stbi_write_png_to_func(append_bytes, &file, image->width, image->height, 4,
                                          image->pixels, image->width * 4);
    bool saved = encoded && !file.failed ? pawl_file_write(path, file.data, file.size, error)
                                         : pawl_fail_memory(error);
    pawl_buffer_free(&file);
    return saved;
}

void pawl_image_free(PawlImage *image)
{
    pawl_free(image->allocator, image->pixels);
    *image = (PawlImage){0};
}
