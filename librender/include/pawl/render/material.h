/* What a surface is made of. */
#ifndef PAWL_RENDER_MATERIAL_H
#define PAWL_RENDER_MATERIAL_H

#include <pawl/render/mesh.h>
#include <pawl/render/texture.h>

PAWL_BEGIN_DECLS

typedef struct PawlSceneMaterial PawlSceneMaterial;

/* Start from pawl_scene_material_defaults. Maps multiply the numbers beside them. */
typedef struct PawlSceneMaterialDesc {
    PawlVec3 color;  /* white */
    float opacity;   /* 1; below that the surface is blended and casts no shadow */
    float roughness; /* 0.7 */
    float metallic;  /* 0; with an ORM map, 0 leaves it to the map */
    float glow;      /* 0; light given off, as a multiple of the colour */
    float repeats;   /* 1; of the maps, per unit of uv */

    /* PNG or JPEG files, or NULL. Normal maps are green-up; `orm` holds occlusion, roughness and
     * metalness in red, green and blue. A file that cannot be read gets one warning and a stand-in
     * chosen by the words in its name: "mossy_wall.png" gives masonry with moss. */
    const char *albedo, *normal, *orm;

    /* If set, the surface is a screen: it shows this texture in the colours that a canvas would,
     * whatever the light, and of the rest only `color`, `opacity` and `repeats` count. The texture
     * must outlive the material, and not be made with PAWL_TEXTURE_SRGB. */
    PawlTexture screen;
} PawlSceneMaterialDesc;

PawlSceneMaterialDesc pawl_scene_material_defaults(void);
/* Materials share the images that they name alike. It lasts until it or its scene is destroyed. */
PawlSceneMaterial *pawl_scene_material_create(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                              PawlError *error);
void pawl_scene_material_destroy(PawlSceneMaterial *material);

PAWL_END_DECLS

#endif
