/* Tracing light onto a grid of samples that spans one face from edge to edge. */
#ifndef PAWL_SCENE_BAKE_H
#define PAWL_SCENE_BAKE_H

#include "light.h"

enum { MAX_GRID_SIDE = 129, MAX_GRID_SAMPLES = MAX_GRID_SIDE * MAX_GRID_SIDE };

typedef float Float4 __attribute__((vector_size(16)));

typedef struct SampleGrid {
    const Face *face;
    const PawlVec3 *corners;
    PawlVec3 origin, right, up;
    PawlVec2 size;
    int width, height;
} SampleGrid;

/* With samples at most `spacing` apart, if `most` along a side allow. */
SampleGrid pawl_sample_grid(const Faces *faces, const Face *face, float spacing, int most);

/* For each sample, how open it is: less in corners and under things. */
void pawl_bake_openness(const SampleGrid *grid, const Solids *solids, uint8_t *openness);

typedef struct Baked {
    bool direct, fill; /* whether any sample got some */
} Baked;

/* For each sample, the direct light as a vector towards its source (right, up and out of the face),
 * and the fill. Both are shares of the light's colour. */
Baked pawl_bake_light(const SampleGrid *grid, const Solids *solids, Light *light, Float4 *samples);

#endif
