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

/* How a surface answers to light. */
typedef enum PawlShading {
    PAWL_SHADING_DEFAULT,     /* in a material, PBR; in a PawlLook, the material's */
    PAWL_SHADING_UNLIT,       /* its colour as it is, whatever the light */
    PAWL_SHADING_LAMBERT,     /* matt */
    PAWL_SHADING_BLINN_PHONG, /* matt, with a white highlight that roughness spreads and dims */
    PAWL_SHADING_PBR,         /* by roughness and metalness */
    PAWL_SHADING_TOON,        /* a few flat tones, and a hard highlight */
    PAWL_SHADING_NORMALS,     /* the world's x, y and z of the normal as red, green and blue */
    PAWL_SHADING_COUNT
} PawlShading;

/* "default", "unlit", "lambert", "blinn-phong", "pbr", "toon" or "normals"; otherwise NULL. */
const char *pawl_shading_name(PawlShading shading);

/* What the alpha of a mesh's albedo and vertices does. */
typedef enum PawlAlphaMode {
    PAWL_ALPHA_IGNORED,
    PAWL_ALPHA_MASK, /* what is below the cutoff is a hole, in its shadow too */
    PAWL_ALPHA_BLEND /* only what is wholly opaque casts a shadow */
} PawlAlphaMode;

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

    PawlShading shading;
    PawlVec3 emission; /* light given off, whatever the colour */
    /* These count only on meshes. Scenery has `type`. */
    PawlAlphaMode alpha_mode;
    float alpha_cutoff; /* 0.5 */
    bool double_sided;  /* a back is lit with its normal reversed */
} PawlSceneMaterialDesc;

PawlSceneMaterialDesc pawl_scene_material_defaults(void);
/* Materials share the images that they name alike. It lasts until it or its scene is destroyed. */
PawlSceneMaterial *pawl_scene_material_create(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                              PawlError *error);
void pawl_scene_material_destroy(PawlSceneMaterial *material);

PAWL_END_DECLS

#endif
