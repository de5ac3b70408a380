/* A scenery's own lights, which are baked by the channel and not one by one. */
#ifndef PAWL_LIGHTING_FIXED_LIGHTS_H
#define PAWL_LIGHTING_FIXED_LIGHTS_H

#include "sample_grid.h"
#include "scenery/rays.h"

enum { SKY_RAYS = 12 };

typedef struct FixedLight {
    PawlFixedLight source; /* with a direction of length 1 */
    float range;           /* past this it adds nothing that shows */
    float cone_scale, cone_offset;
    const Brush *blocker; /* what last shaded it */
} FixedLight;

typedef struct FixedLights {
    const Brushes *brushes;
    FixedLight *items;
    size_t count;
    Bvh bvh;
    float *brightnesses; /* by channel, up to `count` */
    PawlVec3 least, sky;
    const Brush *sky_blockers[SKY_RAYS];
    bool any; /* whether they give any light at all */
} FixedLights;

/* One channel's levels on a grid. The last number of each is the level that it is raised to. */
typedef struct FixedLayer {
    uint32_t channel;
    Float4 *samples;
} FixedLayer;

typedef PAWL_ARRAY(FixedLayer) FixedLayers;

/* Free them after a failure too. */
bool pawl_fixed_lights_init(FixedLights *lights, const PawlSceneryDesc *desc,
                            const Brushes *brushes, const PawlAllocator *allocator);
void pawl_fixed_lights_free(FixedLights *lights, const PawlAllocator *allocator);

/* Adds a layer for each channel that reaches the grid. `points` is working memory for as many as it
 * has samples. Returns false if memory ran out. */
bool pawl_fixed_lights_bake(FixedLights *lights, const SampleGrid *grid, PawlVec3 *points,
                            FixedLayers *layers, const PawlAllocator *allocator);
/* The linear light on one sample of those layers. */
PawlVec3 pawl_fixed_lights_sum(const FixedLights *lights, const FixedLayers *layers, size_t sample);
/* The linear light on something small that faces every way. */
PawlVec3 pawl_fixed_lights_at(FixedLights *lights, PawlVec3 point);

#endif
