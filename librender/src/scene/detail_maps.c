#include "detail_maps.h"

#include "pattern/details.h"
#include "scene_internal.h"

/* In place, from layers of twice this side. */
static void halve_layers(uint8_t *pixels, size_t side)
{
    for (size_t i = 0; i < 4 * side * side * DETAIL_COUNT; i++) {
        size_t row = i / (4 * side);
        const uint8_t *from = pixels + 16 * side * row + 8 * (i / 4 % side) + i % 4;
        pixels[i] = (from[0] + from[4] + from[8 * side] + from[8 * side + 4] + 2) / 4;
    }
}

/* Spoils the image. A software renderer takes far longer to make the mipmaps itself. */
static GLuint upload_layers(PawlImage *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    for (int level = 0, side = DETAIL_SIDE; side > 0; level++, side /= 2) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, side, side, DETAIL_COUNT, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels);
        halve_layers(image->pixels, (size_t)side / 2);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

const PawlSceneMaterial *pawl_scene_detailed_material(PawlScene *scene, PawlError *error)
{
    PawlImage image;
    if (scene->detailed || !pawl_paint_details(&image, scene->allocator, error)) {
        return scene->detailed;
    }
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    scene->detailed = pawl_scene_material_create(scene, &desc, error);
    if (scene->detailed) {
        scene->detailed->detail_maps = upload_layers(&image);
    }
    pawl_image_free(&image);
    return scene->detailed;
}
