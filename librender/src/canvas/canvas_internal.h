#ifndef PAWL_RENDER_CANVAS_INTERNAL_H
#define PAWL_RENDER_CANVAS_INTERNAL_H

#include <pawl/render/canvas.h>

typedef enum PawlPaint {
    PAWL_PAINT_COLOR,
    PAWL_PAINT_SPRITE,
    PAWL_PAINT_OPAQUE,
    PAWL_PAINT_DISTANCE, /* the texture holds the distance to an edge */
    PAWL_PAINT_COUNT
} PawlPaint;

typedef struct PawlInk {
    uint8_t channels[4]; /* premultiplied, so an alpha of 0 adds light */
} PawlInk;

typedef struct PawlCanvasVertex {
    PawlVec2 position; /* pixels */
    PawlVec2 uv;
    PawlVec2 edge; /* for distances: coverage is distance * x + y */
    PawlInk ink;
} PawlCanvasVertex;

/* Corners go clockwise from the top left, in the current space. */
void pawl_canvas_add_quad(PawlCanvas *canvas, PawlPaint paint, uint32_t texture,
                          const PawlCanvasVertex corners[4]);
void pawl_canvas_add_rect(PawlCanvas *canvas, PawlPaint paint, uint32_t texture, PawlRect rect,
                          PawlRect uv, PawlInk ink, PawlVec2 edge);
/* With the canvas's opacity applied. */
PawlInk pawl_canvas_ink(const PawlCanvas *canvas, PawlColor color);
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
