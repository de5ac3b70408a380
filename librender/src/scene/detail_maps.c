#include "detail_maps.h"

#include "pattern/details.h"
#include "scene_internal.h"

static GLuint upload_layers(const PawlImage *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, DETAIL_SIDE, DETAIL_SIDE, DETAIL_COUNT, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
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
