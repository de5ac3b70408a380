/* A level's geometry, prepared so that drawing costs what is in sight: whatever lies behind a wall
 * is skipped, meshes and lights too, and the light on each face is kept from frame to frame.
 *
 *     PawlSceneryBrush pillar = {.convex = convex, .material = stone};
 *     PawlSceneryDesc desc = {.brushes = &pillar, .brush_count = 1};
 *     PawlScenery *scenery = pawl_scenery_build(scene, &desc, &error);
 *     pawl_scene_draw_scenery(scene, scenery);    in each view
 */
#ifndef PAWL_RENDER_SCENERY_H
#define PAWL_RENDER_SCENERY_H

#include <pawl/core/convex.h>
#include <pawl/render/material.h>

PAWL_BEGIN_DECLS

typedef struct PawlScenery PawlScenery;

/* The texel at a point p is dot(u, p) + u_offset across, and likewise with v down from the top.
 * With zero for both, the material's `repeats` lays its maps along the world's axes. */
typedef struct PawlSceneryFace {
    const PawlSceneMaterial *material; /* NULL: plain white. It must outlive the scenery. */
    PawlVec3 u, v;
    float u_offset, v_offset;
} PawlSceneryFace;

typedef struct PawlSceneryBrush {
    PawlConvex convex;
    const PawlSceneryFace *faces;      /* one for each side, as convex.h numbers them; or NULL */
    const PawlSceneMaterial *material; /* of every side, if there are no `faces` */
    uint32_t part;  /* 0: it stays put. Others show where pawl_scene_draw_part puts them. */
    bool no_shadow; /* light passes through */
    bool hollow;    /* it can be walked into, so the faces inside it are kept */
} PawlSceneryBrush;

/* How a fixed light fades at distance d, with f its `distance`. */
typedef enum PawlFixedFalloff {
    PAWL_FIXED_LINEAR,         /* 1 - d / f */
    PAWL_FIXED_INVERSE,        /* f / d */
    PAWL_FIXED_INVERSE_SQUARE, /* (f / d)^2 */
    PAWL_FIXED_SOFT_SQUARE,    /* (f / (d + f))^2 */
    PAWL_FIXED_EVEN,           /* not at all */
    PAWL_FIXED_MINIMUM,        /* it raises whatever it sees to its level */
    PAWL_FIXED_SUN             /* it comes along `direction`, from the sky */
} PawlFixedFalloff;

/* A light as map editors have them. It never moves and only scenery shades it, so hundreds cost a
 * frame nothing. Levels add up as perceived brightness: 1 shows a surface about as bright as its
 * image, 2 is the most, and a negative one darkens. */
typedef struct PawlFixedLight {
    PawlFixedFalloff falloff;
    PawlVec3 position, direction;
    PawlVec3 level; /* red, green and blue */
    float distance;
    float cone;       /* from `direction` to the beam's edge; 0: it shines all round */
    uint32_t channel; /* 0: steady. Others follow pawl_scenery_set_brightness. */
    bool no_shadow;
} PawlFixedLight;

typedef struct PawlSceneryDesc {
    const PawlSceneryBrush *brushes;
    size_t brush_count;
    const PawlFixedLight *lights;
    size_t light_count;
    PawlVec3 least_light; /* a level that every surface has */
    PawlVec3 sky_light;   /* the level of a floor under open sky */
} PawlSceneryDesc;

/* Brushes may overlap. Faces inside or against another brush of their part are dropped, and where
 * two faces share a plane the later brush's is kept. Sides along the axes snap to 1/1024 m. Parts
 * and channels are numbered from 1, up to the number of brushes and of lights. The scenery keeps no
 * pointer into `desc`, and lasts until it or its scene is destroyed. */
PawlScenery *pawl_scenery_build(PawlScene *scene, const PawlSceneryDesc *desc, PawlError *error);
void pawl_scenery_destroy(PawlScenery *scenery);
/* Multiplies the fixed lights of a channel. At first, 1. */
void pawl_scenery_set_brightness(PawlScenery *scenery, uint32_t channel, float brightness);

/* A box, or a wedge within it that rises from the bottom at one side to the top at the other. */
typedef struct PawlBlock {
    PawlBounds bounds;
    int8_t rise_x, rise_z; /* -1 or 1 in one of them makes a wedge rising that way */
    bool no_shadow;
    const PawlSceneMaterial *material;
} PawlBlock;

/* pawl_scenery_build for blocks alone. */
PawlScenery *pawl_scenery_create(PawlScene *scene, const PawlBlock *blocks, size_t count,
                                 PawlError *error);

PAWL_END_DECLS

#endif
