/* Tracing light onto the samples of one face. */
#ifndef PAWL_LIGHTING_BAKE_H
#define PAWL_LIGHTING_BAKE_H

#include "light.h"
#include "sample_grid.h"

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
