/* The three ways to end a view: in the current framebuffer, in a rectangle, and in a texture. */
#include "scene_internal.h"

#define FURTHEST_EDGE 1e6f /* pixels; keeps a rectangle's sums within an int */

static const PawlRect whole_area = {0, 0, 1, 1};

static PawlSize at_resolution(const PawlScene *scene, PawlSize size)
{
    return (PawlSize){(int)pawl_min(ceilf(size.width * scene->resolution), scene->largest_side),
                      (int)pawl_min(ceilf(size.height * scene->resolution), scene->largest_side)};
}

void pawl_scene_end(PawlScene *scene, int width, int height)
{
    if (width <= 0 || height <= 0) {
        return;
    }
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    Viewport viewport = {
        .framebuffer = framebuffer, .size = {width, height}, .key = {.area = whole_area}};
    viewport.drawn = viewport.room = at_resolution(scene, viewport.size);
    pawl_scene_draw_view(scene, &viewport);
}

/* Edges are rounded rather than sizes, so that neighbouring rectangles meet exactly. */
static int pixel_edge(float position)
{
    return (int)roundf(pawl_clamp(position, -FURTHEST_EDGE, FURTHEST_EDGE));
}

void pawl_scene_end_in_rect(PawlScene *scene, const PawlWindow *window, PawlRect rect)
{
    PawlSize whole = pawl_window_size(window);
    int left = pixel_edge(rect.x);
    int bottom = pixel_edge(rect.y + rect.h);
    PawlSize size = {pixel_edge(rect.x + rect.w) - left, bottom - pixel_edge(rect.y)};
    if (size.width <= 0 || size.height <= 0 || !isfinite(rect.x + rect.y + rect.w + rect.h)) {
        return;
    }
    /* Room for the whole window, so that a rectangle can grow with no reallocation. */
    Viewport viewport = {
        .x = left,
        .y = whole.height - bottom,
        .size = size,
        .drawn = at_resolution(scene, (PawlSize){(int)pawl_min(size.width, whole.width),
                                                 (int)pawl_min(size.height, whole.height)}),
        .room = at_resolution(scene, whole),
        .key = {.area = pawl_rect(rect.x / whole.width, rect.y / whole.height, rect.w / whole.width,
                                  rect.h / whole.height)},
    };
    pawl_scene_draw_view(scene, &viewport);
}

void pawl_scene_end_in_texture(PawlScene *scene, PawlTexture texture)
{
    if (!texture.id) {
        return;
    }
    PawlSize size = pawl_texture_stored_size(texture);
    TextureDrawing drawing = pawl_texture_begin_drawing(texture);
    pawl_scene_draw_view(scene, &(Viewport){
                                    .framebuffer = drawing.framebuffer,
                                    .size = size,
                                    .flipped = true,
                                    .drawn = size,
                                    .room = size,
                                    .key = {.texture = texture.id, .area = whole_area},
                                });
    pawl_texture_end_drawing(&drawing);
}
