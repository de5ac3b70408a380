#ifndef PAWL_RENDER_CANVAS_INTERNAL_H
#define PAWL_RENDER_CANVAS_INTERNAL_H

#include <pawl/render/canvas.h>

typedef enum PawlCanvasShader {
    PAWL_SHADER_COLOR,
    PAWL_SHADER_SPRITE,
    PAWL_SHADER_OPAQUE,
    PAWL_SHADER_DISTANCE, /* the texture holds the distance to an edge */
    PAWL_SHADER_COUNT
} PawlCanvasShader;

typedef struct PawlPackedColor {
    uint8_t channels[4]; /* premultiplied, so an alpha of 0 adds light */
} PawlPackedColor;

typedef struct PawlCanvasVertex {
    PawlVec2 position; /* pixels */
    PawlVec2 uv;
    PawlVec2 edge; /* for distances: coverage is distance * x + y */
    PawlPackedColor packed;
} PawlCanvasVertex;

/* Corners go clockwise from the top left, in the current space. */
void pawl_canvas_add_quad(PawlCanvas *canvas, PawlCanvasShader shader, uint32_t texture,
                          const PawlCanvasVertex corners[4]);
void pawl_canvas_add_rect(PawlCanvas *canvas, PawlCanvasShader shader, uint32_t texture,
                          PawlRect rect, PawlRect uv, PawlPackedColor packed, PawlVec2 edge);
/* With the canvas's opacity applied. */
PawlPackedColor pawl_canvas_pack_color(const PawlCanvas *canvas, PawlColor color);
float pawl_canvas_pixels_per_unit(const PawlCanvas *canvas);
/* The upright bounds of a rectangle on screen. */
PawlRect pawl_canvas_pixel_bounds(const PawlCanvas *canvas, PawlRect rect);
bool pawl_canvas_shows_pixel(const PawlCanvas *canvas, PawlVec2 pixel);

static inline PawlColor pawl_color_or_white(PawlColor color)
{
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0 ? pawl_rgb(0xffffff)
                                                                        : color;
}

#endif
