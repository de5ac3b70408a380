/* Generates the built-in textures: the atlas of PawlMark shapes, and the sky's clouds. */
#include "pattern/noise.h"
#include "scene_internal.h"

#include <string.h>

/* Coverage and brightness at (x, y), each from -1 to 1, y up. */
static PawlVec2 mark_at(PawlMark mark, float x, float y, float noise)
{
    float radius = hypotf(x, y);
    float angle = atan2f(y, x);
    switch (mark) {
    case PAWL_MARK_DISC:
        return pawl_vec2(smooth_step(0.92f, 0.8f, radius), 1 + 0.15f * (y - 1));
    case PAWL_MARK_RING:
        return pawl_vec2(smooth_step(0.2f, 0, fabsf(radius - 0.74f)), 1);
    case PAWL_MARK_STAR: {
        float rays = powf(fabsf(cosf(3.5f * angle)), 5) * (0.8f + 0.2f * sinf(3 * angle));
        return pawl_vec2(smooth_step(0.5f + 0.5f * rays, 0.05f, radius), 1);
    }
    case PAWL_MARK_PUFF:
        return pawl_vec2(smooth_step(0.9f, 0.25f, radius + 0.25f * noise), 0.8f + 0.25f * noise);
    case PAWL_MARK_FLAME: {
        float width = 0.62f * sqrtf(saturate(y + 0.95f)) * powf(saturate((0.95f - y) / 1.3f), 0.9f);
        float off = fabsf(x + 0.1f * noise * (y + 1)) / (width + 1e-3f);
        return pawl_vec2(smooth_step(1.25f, 0.2f, off) * smooth_step(0, 0.1f, width),
                         0.7f - 0.3f * y);
    }
    case PAWL_MARK_SPLAT:
        return pawl_vec2(smooth_step(0.56f, 0.46f, radius + 0.6f * noise * saturate(2 * radius)),
                         0.85f + 0.15f * noise);
    case PAWL_MARK_CRACK: {
        float line = fabsf(sinf(2.5f * angle + 0.6f * noise)) * radius;
        float cracks = smooth_step(0.1f, 0.02f, line) * smooth_step(0.95f, 0.4f, radius);
        float hole = smooth_step(0.34f, 0.24f, radius + 0.1f * noise);
        return pawl_vec2(pawl_max(hole, 0.6f * cracks + 0.4f * smooth_step(0.8f, 0.2f, radius)), 1);
    }
    default:
        return pawl_vec2(smooth_step(1, 0, radius), 1);
    }
}

bool pawl_paint_mark_atlas(PawlImage *image, const PawlAllocator *allocator, PawlError *error)
{
    if (!pawl_image_create(image, MARK_SIDE * PAWL_MARK_COUNT, MARK_SIDE, allocator, error)) {
        return false;
    }
    float noise[MARK_SIDE * MARK_SIDE];
    pawl_noise_fill(noise, MARK_SIDE, (Octaves){7, 7, 3, 0.5f}, 1);
    for (int row = 0; row < MARK_SIDE; row++) {
        for (int column = 0; column < image->width; column++) {
            float x = (column % MARK_SIDE + 0.5f) * 2 / MARK_SIDE - 1;
            float y = 1 - (row + 0.5f) * 2 / MARK_SIDE;
            PawlVec2 mark =
                mark_at(column / MARK_SIDE, x, y, noise[row * MARK_SIDE + column % MARK_SIDE]);
            uint8_t *pixel = pawl_image_pixel(image, column, row);
            pixel[0] = to_byte(mark.x * smooth_step(0.98f, 0.9f, hypotf(x, y)));
            pixel[1] = to_byte(mark.y);
        }
    }
    return true;
}

bool pawl_paint_clouds(PawlImage *image, const PawlAllocator *allocator, PawlError *error)
{
    enum { SIDE = 256 };
    float *noise = pawl_alloc(allocator, SIDE * SIDE, sizeof *noise);
    bool ready =
        noise ? pawl_image_create(image, SIDE, SIDE, allocator, error) : pawl_fail_memory(error);
    if (noise && ready) {
        pawl_noise_fill(noise, SIDE, (Octaves){5, 8, 5, 0.55f}, 2);
        for (size_t i = 0; i < SIDE * SIDE; i++) {
            memset(image->pixels + 4 * i, to_byte(smooth_step(-0.1f, 0.7f, noise[i])), 4);
        }
    }
    pawl_free(allocator, noise);
    return ready;
}
