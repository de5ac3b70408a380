/* Tracing light onto a grid of samples that spans one face from edge to edge. */
#ifndef PAWL_LIGHTING_BAKE_H
#define PAWL_LIGHTING_BAKE_H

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

/* For each sample, 255 in the open, and less in corners and under things. */
void pawl_bake_ambient_occlusion(const SampleGrid *grid, const Brushes *brushes,
                                 uint8_t *ambient_occlusion);

typedef struct Baked {
    bool direct, bounce; /* whether any sample got some */
} Baked;

/* For each sample, the direct light as a vector towards its source (right, up and out of the face),
 * and the bounced light. Both are shares of the light's colour. */
Baked pawl_bake_light(const SampleGrid *grid, const Brushes *brushes, Light *light,
                      Float4 *samples);

#endif
