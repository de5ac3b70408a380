/* What a surface is made of. */
#ifndef PAWL_RENDER_MATERIAL_H
#define PAWL_RENDER_MATERIAL_H

#include <pawl/render/mesh.h>
#include <pawl/render/texture.h>

PAWL_BEGIN_DECLS

typedef struct PawlSceneMaterial PawlSceneMaterial;

/* What a material does on scenery. On a mesh, all are plain. */
typedef enum PawlSceneMaterialType {
    PAWL_SCENE_MATERIAL_PLAIN,
    /* Shows the sky and lets the sun in. An albedo twice as wide as it is high is two drifting
     * layers of cloud; otherwise it is the atmosphere's sky. */
    PAWL_SCENE_MATERIAL_SKY,
    PAWL_SCENE_MATERIAL_UNSEEN,
    PAWL_SCENE_MATERIAL_FENCE, /* the clear texels of its albedo are holes */
    PAWL_SCENE_MATERIAL_LIQUID /* it ripples, has two sides, and tints the view from inside */
} PawlSceneMaterialType;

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

    PawlSceneMaterialType type;
    bool glowing;   /* on scenery, the brightest texels need no light */
    bool pixelated; /* texels are drawn as squares */
    /* With no `albedo`: a name for which a small stand-in is painted, with no warning. */
    const char *stand_in;
    /* How many of a PawlSceneryFace's texels the albedo spans. 0: its own; for a stand-in, 64. */
    PawlVec2 texels;
    /* Files that take the place of `albedo`, each in turn: see pawl_scene_set_time. */
    const char *const *frames;
    uint32_t frame_count;
    float frames_per_second;
    /* Shown instead on a part that is switched, or NULL. It must outlive this one. */
    const PawlSceneMaterial *switched;
} PawlSceneMaterialDesc;

PawlSceneMaterialDesc pawl_scene_material_defaults(void);
/* Materials share the images that they name alike. It lasts until it or its scene is destroyed. */
PawlSceneMaterial *pawl_scene_material_create(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                              PawlError *error);
void pawl_scene_material_destroy(PawlSceneMaterial *material);

PAWL_END_DECLS

#endif
