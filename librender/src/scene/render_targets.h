/* The picture that a frame is drawn on, and its way to the screen. */
#ifndef PAWL_SCENE_RENDER_TARGETS_H
#define PAWL_SCENE_RENDER_TARGETS_H

#include <pawl/render/scene.h>

#include "gpu/gpu.h"

enum { BLOOM_LEVELS = 4 };

typedef struct ColorTarget {
    GLuint framebuffer, texture;
    int width, height;
} ColorTarget;

typedef struct RenderTargets {
    PawlQuality quality;
    ColorTarget picture;
    GLuint depth;
    GLuint multisampled, samples; /* at high quality, drawn on in the picture's place */
    ColorTarget bloom[BLOOM_LEVELS];
} RenderTargets;

/* Binds it for drawing, first making it anew if the size or quality has changed. */
void pawl_render_targets_bind(RenderTargets *targets, PawlQuality quality, int width, int height);
void pawl_render_targets_free(RenderTargets *targets);
/* Adds bloom, maps tones, and stretches the picture over a framebuffer, which it leaves bound. */
void pawl_scene_post_process(PawlScene *scene, GLuint framebuffer, int width, int height);

#endif
