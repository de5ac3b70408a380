/* The off-screen buffers that a view is drawn in before post-processing.
 *
 * All views share one set. It is as large as the largest recent view needs, and each view uses its
 * lower left corner, so views of different sizes cause no reallocation. */
#ifndef PAWL_SCENE_RENDER_TARGETS_H
#define PAWL_SCENE_RENDER_TARGETS_H

#include <pawl/render/scene.h>

#include "gpu/gpu.h"

enum { BLOOM_LEVELS = 4 };

typedef struct ColorTarget {
    GLuint framebuffer, texture;
    PawlSize size;
    PawlSize used; /* by the current view */
} ColorTarget;

typedef struct RenderTargets {
    PawlQuality quality;
    ColorTarget color;
    GLuint depth;
    GLuint multisampled, samples; /* at high quality, drawn into and then resolved to `color` */
    ColorTarget bloom[BLOOM_LEVELS];
    PawlSize needed; /* the most that any of the last `views` asked for */
    uint32_t views;
} RenderTargets;

/* Binds them to draw `used` pixels, first making sure of `room`, which is at least as large. */
void pawl_render_targets_bind(RenderTargets *targets, PawlQuality quality, PawlSize used,
                              PawlSize room);
void pawl_render_targets_free(RenderTargets *targets);

static inline bool same_size(PawlSize a, PawlSize b)
{
    return a.width == b.width && a.height == b.height;
}

#endif
