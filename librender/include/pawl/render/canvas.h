/* Drawing in two dimensions: sprites and shapes, batched, in the order of the calls.
 *
 *     pawl_canvas_begin(canvas);
 *     pawl_canvas_fit(canvas, pawl_vec2(1080, 1920));
 *     pawl_draw_image(canvas, logo, pawl_rect(140, 200, 800, 400), pawl_rgb(0xffffff));
 *     pawl_canvas_end(canvas);
 *
 * X runs right and Y down; angles are in radians, clockwise. Textures are expected to have been
 * made with PAWL_TEXTURE_SPRITE, and must live until pawl_canvas_end. */
#ifndef PAWL_RENDER_CANVAS_H
#define PAWL_RENDER_CANVAS_H

#include <pawl/render/texture.h>

PAWL_BEGIN_DECLS

#define PAWL_CANVAS_MAX_DEPTH 16 /* of pushes */

typedef struct PawlCanvas PawlCanvas;

/* sRGB and straight alpha, each from 0 to 1. */
typedef struct PawlColor {
    float r, g, b, a;
} PawlColor;

/* Given by its top left corner. */
typedef struct PawlRect {
    float x, y, w, h;
} PawlRect;

/* Zeroed but for texture, centre and size, it draws the whole picture as it is. */
typedef struct PawlSprite {
    PawlTexture texture;
    PawlVec2 centre;
    PawlVec2 size; /* a negative side mirrors */
    float angle;
    PawlRect part;  /* of the texture, in fractions; empty: all of it */
    PawlColor tint; /* multiplies; all zero: white */
    float fade;     /* 1 is invisible */
    bool additive;  /* adds light instead of covering */
} PawlSprite;

typedef struct PawlCanvasStats {
    uint32_t draw_calls, triangles;
} PawlCanvasStats;

PawlCanvas *pawl_canvas_create(PawlWindow *window, PawlError *error);
void pawl_canvas_destroy(PawlCanvas *canvas);
PawlWindow *pawl_canvas_window(const PawlCanvas *canvas);

/* Starts drawing over what the window holds, in framebuffer pixels. */
void pawl_canvas_begin(PawlCanvas *canvas);
PawlCanvasStats pawl_canvas_end(PawlCanvas *canvas);
/* Fills the window, discarding what was drawn since pawl_canvas_begin. */
void pawl_canvas_clear(PawlCanvas *canvas, PawlColor color);
/* Says that all drawn so far covers the window and seldom changes. For as long as it is the same
 * as in the frame before, it is copied instead of drawn. Of several marks, the last such one
 * counts. A texture drawn before a mark must not be destroyed while the canvas is in use. */
void pawl_canvas_mark_backdrop(PawlCanvas *canvas);

/* Push keeps the transform, opacity and clip, and pop brings them back. */
void pawl_canvas_push(PawlCanvas *canvas);
void pawl_canvas_pop(PawlCanvas *canvas);
void pawl_canvas_translate(PawlCanvas *canvas, PawlVec2 offset);
void pawl_canvas_scale(PawlCanvas *canvas, PawlVec2 about, float factor);
void pawl_canvas_rotate(PawlCanvas *canvas, PawlVec2 about, float angle);
/* For a split screen: until the next pop, this rectangle of pixels counts as the whole window. */
void pawl_canvas_confine(PawlCanvas *canvas, PawlRect pixels);
/* Replaces the transform: a space of this size, as large as fits, centred in the window. */
void pawl_canvas_fit(PawlCanvas *canvas, PawlVec2 size);
/* Multiplies the opacity of what follows. */
void pawl_canvas_opacity(PawlCanvas *canvas, float opacity);
/* Narrows the clip to the rectangle's upright bounds on screen. */
void pawl_canvas_clip(PawlCanvas *canvas, PawlRect rect);

PawlVec2 pawl_canvas_to_pixels(const PawlCanvas *canvas, PawlVec2 point);
PawlVec2 pawl_canvas_from_pixels(const PawlCanvas *canvas, PawlVec2 pixel);
/* The whole window, in the current space. */
PawlRect pawl_canvas_visible(const PawlCanvas *canvas);

void pawl_draw_sprite(PawlCanvas *canvas, const PawlSprite *sprite);
/* Stretched over the rectangle. */
void pawl_draw_image(PawlCanvas *canvas, PawlTexture texture, PawlRect rect, PawlColor tint);
/* Stretches only the middle. `border` texels of each edge are drawn `width` wide. */
void pawl_draw_nine_slice(PawlCanvas *canvas, PawlTexture texture, PawlRect rect, float border,
                          float width, PawlColor tint);
/* An opaque picture over the whole window, cropped to keep its shape. */
void pawl_draw_background(PawlCanvas *canvas, PawlTexture texture);

void pawl_draw_rect(PawlCanvas *canvas, PawlRect rect, PawlColor color);
void pawl_draw_gradient(PawlCanvas *canvas, PawlRect rect, PawlColor top, PawlColor bottom);
/* Convex, with its corners in order. Its edges are hard, so neighbours meet without a seam. */
void pawl_draw_polygon(PawlCanvas *canvas, const PawlVec2 *corners, size_t count, PawlColor color);
/* A line with smooth sides and square ends, cheap enough to draw by the thousand. */
void pawl_draw_segment(PawlCanvas *canvas, PawlVec2 from, PawlVec2 to, float thickness,
                       PawlColor color);
/* These four have smooth edges. A frame lies inside its rectangle; a line has round ends. */
void pawl_draw_box(PawlCanvas *canvas, PawlRect rect, float radius, PawlColor color);
void pawl_draw_frame(PawlCanvas *canvas, PawlRect rect, float radius, float thickness,
                     PawlColor color);
void pawl_draw_disc(PawlCanvas *canvas, PawlVec2 centre, float radius, PawlColor color);
void pawl_draw_line(PawlCanvas *canvas, PawlVec2 from, PawlVec2 to, float thickness,
                    PawlColor color);

/* From 0xRRGGBB. */
static inline PawlColor pawl_rgba(uint32_t rgb, float alpha)
{
    PawlColor color = {(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255,
                       (float)(rgb & 255) / 255, alpha};
    return color;
}

static inline PawlColor pawl_rgb(uint32_t rgb)
{
    return pawl_rgba(rgb, 1);
}

static inline PawlColor pawl_color_mix(PawlColor from, PawlColor to, float fraction)
{
    PawlColor color = {pawl_lerp(from.r, to.r, fraction), pawl_lerp(from.g, to.g, fraction),
                       pawl_lerp(from.b, to.b, fraction), pawl_lerp(from.a, to.a, fraction)};
    return color;
}

static inline PawlRect pawl_rect(float x, float y, float w, float h)
{
    PawlRect rect = {x, y, w, h};
    return rect;
}

static inline PawlRect pawl_rect_around(PawlVec2 centre, float w, float h)
{
    return pawl_rect(centre.x - w / 2, centre.y - h / 2, w, h);
}

static inline PawlVec2 pawl_rect_centre(PawlRect rect)
{
    return pawl_vec2(rect.x + rect.w / 2, rect.y + rect.h / 2);
}

/* A negative margin shrinks it. */
static inline PawlRect pawl_rect_grow(PawlRect rect, float margin)
{
    return pawl_rect(rect.x - margin, rect.y - margin, rect.w + 2 * margin, rect.h + 2 * margin);
}

static inline bool pawl_rect_contains(PawlRect rect, PawlVec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

/* The largest rectangle shaped like w by h that fits, centred. */
static inline PawlRect pawl_rect_fit(PawlRect box, float w, float h)
{
    float scale = pawl_min(box.w / w, box.h / h);
    return pawl_rect_around(pawl_rect_centre(box), w * scale, h * scale);
}

PAWL_END_DECLS

#endif
