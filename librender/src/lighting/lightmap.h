/* A lightmap that is baked on demand and cached for each light.
 *
 * A face gets a chart, a rectangle of the atlas texture, when it is first seen; charts are packed
 * on shelves, and distant faces get coarser ones. A chart keeps a layer of samples for each light
 * that reaches it, baked without the light's colour. The texture holds the sum of the layers times
 * their colours, so a flickering light costs a new sum but no rays, and a pixel costs the same
 * under any number of lights. Where a light has a shadow map, its direct part is left out of the
 * sum and done in the shader. When the atlas is full it is emptied, and filled again with what is
 * in sight.
 *
 * Fixed lights have a layer for each channel, baked with the chart. A face of a moving part keeps
 * its chart, and is baked again as it goes. */
#ifndef PAWL_LIGHTING_LIGHTMAP_H
#define PAWL_LIGHTING_LIGHTMAP_H

#include "bake.h"
#include "fixed_lights.h"
#include "gpu/gpu.h"
#include "shadow_atlas.h"

/* The texture is two squares side by side. The left holds sqrt(colour / LIGHTMAP_RANGE) and ambient
 * occlusion; the right holds the direction of the direct light. */
enum { LIGHTMAP_SIDE = 1024, LIGHTMAP_RANGE = 6 };

typedef struct Layer {
    uint64_t key;
    Float4 *samples; /* NULL if the light does not get here */
    bool direct;
    /* In this frame: */
    const Light *light;
    bool per_pixel; /* its direct part is left to the shader */
} Layer;

typedef struct Chart {
    SampleGrid grid;   /* where the face was built */
    SampleGrid placed; /* where it was lit */
    MovedFace *moved;  /* if it is of a part */
    float spacing;
    int x, y; /* in the texture */
    uint8_t *ambient_occlusion;
    FixedLayers fixed_layers;
    PAWL_ARRAY(Layer) layers;
    PAWL_ARRAY(Layer) idle_layers; /* of lights that the last view culled, kept for other views */
    uint64_t content_hash;         /* a hash of what the texture holds */
    Outline outline;
    uint64_t last_seen; /* as the lightmap's `updates` was then */
    /* In this frame: */
    LightSet per_pixel;
    PawlVec3 approximate; /* from the lights that have no layer */
} Chart;

typedef struct Shelf {
    int y, height, used;
} Shelf;

typedef struct Lightmap {
    const Faces *faces;
    const Brushes *brushes;
    FixedLights fixed;
    const PawlAllocator *allocator;
    GLuint texture;
    Chart **charts; /* for each face, or NULL */
    Shelf shelves[LIGHTMAP_SIDE / 2];
    int shelf_count;
    int coarseness; /* how many times the spacing was doubled to make the visible faces fit */
    uint64_t updates;
    uint64_t emptied; /* as `updates` was then */
    struct LightmapScratch *scratch;
} Lightmap;

typedef struct Lighting {
    Lights *lights;
    const ShadowAtlas *shadows; /* NULL: nothing is lit per pixel */
    PawlVec3 ambient, eye;
} Lighting;

bool pawl_lightmap_init(Lightmap *lightmap, const Faces *faces, const Brushes *brushes,
                        const PawlSceneryDesc *desc, const PawlAllocator *allocator);
void pawl_lightmap_free(Lightmap *lightmap);

/* Brings the charts of these faces up to date, and leaves the texture bound. Returns false if
 * memory ran out; some may then have no chart. Adds to `traced` the samples that were traced. */
bool pawl_lightmap_update(Lightmap *lightmap, const FaceIndices *seen, const Lighting *lighting,
                          uint32_t *traced);

#endif
