/* Pictures in memory. They need no window. */
#ifndef PAWL_RENDER_IMAGE_H
#define PAWL_RENDER_IMAGE_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_IMAGE_SIDE 8192

typedef struct PawlImage {
    int width, height;
    uint8_t *pixels; /* red, green, blue and straight alpha; the top row first */
    const PawlAllocator *allocator;
} PawlImage;

/* Each of these three fills `image`, or fails and leaves it empty. A new image is transparent. */
bool pawl_image_create(PawlImage *image, int width, int height, const PawlAllocator *allocator,
                       PawlError *error);
/* PNG, JPEG or TGA. */
bool pawl_image_decode(PawlImage *image, const void *bytes, size_t size,
                       const PawlAllocator *allocator, PawlError *error);
/* If NAME.png is absent, it takes NAME.jpg. */
bool pawl_image_load(PawlImage *image, const char *path, const PawlAllocator *allocator,
                     PawlError *error);
/* Writes a PNG, atomically. */
bool pawl_image_save(const PawlImage *image, const char *path, PawlError *error);
void pawl_image_free(PawlImage *image);

static inline uint8_t *pawl_image_pixel(const PawlImage *image, int x, int y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

PAWL_END_DECLS

#endif
