/* The light on a scenery's faces, kept in one texture.
 *
 * A face gets a chart when it is first seen, and the chart a layer for each light that reaches it.
 * Layers are traced once; when a light only changes colour or brightness they are just summed
 * again. So a pixel costs the same under any number of lights, and what is never seen costs
 * nothing. */
#ifndef PAWL_SCENE_LIGHTMAP_H
#define PAWL_SCENE_LIGHTMAP_H

#include "bake.h"
#include "gpu.h"
#include "shadows.h"

/* The texture is two squares side by side. The left has the root of the light's colour over
 * LIGHTMAP_RANGE, and openness; the right has the direction of the part of it that is direct. */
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
    SampleGrid grid;
    float spacing;
    int x, y; /* in the texture */
    uint8_t *openness;
    LIST(Layer) layers;
    uint64_t summed; /* a hash of what the texture holds */
    Outline outline;
    /* In this frame: */
    LightSet per_pixel;
    PawlVec3 wash; /* from the lights that have no layer */
} Chart;

typedef struct Shelf {
    int y, height, used;
} Shelf;

typedef struct Lightmap {
    const Faces *faces;
    const Solids *solids;
    const PawlAllocator *allocator;
    GLuint texture;
    Chart **charts; /* for each face, or NULL */
    Shelf shelves[LIGHTMAP_SIDE / 2];
    int shelf_count;
    int coarseness; /* how often samples were spread out for what is in sight to fit */
    struct LightmapScratch *scratch;
} Lightmap;

typedef struct Lighting {
    Lights *lights;
    const Shadows *shadows; /* NULL: nothing is lit per pixel */
    PawlVec3 ambient, eye;
} Lighting;

bool pawl_lightmap_init(Lightmap *lightmap, const Faces *faces, const Solids *solids,
                        const PawlAllocator *allocator);
void pawl_lightmap_free(Lightmap *lightmap);

/* Brings the charts of these faces up to date, and leaves the texture bound. Returns false if
 * memory ran out; some may then have no chart. Adds to `traced` the samples that were traced. */
bool pawl_lightmap_update(Lightmap *lightmap, const FaceIndices *seen, const Lighting *lighting,
                          uint32_t *traced);

#endif
