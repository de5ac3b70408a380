/* Sprites and shapes, as quads. */
#include "canvas_internal.h"

#include <math.h>

static const PawlRect whole_texture = {0, 0, 1, 1};
static const PawlVec2 no_edge = {{0, 0}};

void pawl_draw_sprite(PawlCanvas *canvas, const PawlSprite *sprite)
{
    PawlColor color = pawl_color_or_white(sprite->tint);
    color.a *= 1 - sprite->fade;
    if (!sprite->texture.id || color.a <= 0) {
        return;
    }
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, color);
    if (sprite->additive) {
        packed.channels[3] = 0;
    }
    pawl_canvas_push(canvas);
    if (sprite->angle != 0) {
        pawl_canvas_rotate(canvas, sprite->centre, sprite->angle);
    }
    pawl_canvas_add_rect(canvas, PAWL_SHADER_SPRITE, sprite->texture.id,
                         pawl_rect_around(sprite->centre, sprite->size.x, sprite->size.y),
                         sprite->part.w != 0 ? sprite->part : whole_texture, packed, no_edge);
    pawl_canvas_pop(canvas);
}

void pawl_draw_image(PawlCanvas *canvas, PawlTexture texture, PawlRect rect, PawlColor tint)
{
    if (texture.id) {
        pawl_canvas_add_rect(canvas, PAWL_SHADER_SPRITE, texture.id, rect, whole_texture,
                             pawl_canvas_pack_color(canvas, tint), no_edge);
    }
}

void pawl_draw_nine_slice(PawlCanvas *canvas, PawlTexture texture, PawlRect rect, float border,
                          float width, PawlColor tint)
{
    if (!texture.id) {
        return;
    }
    width = pawl_min(width, pawl_min(rect.w, rect.h) / 2);
    float xs[] = {rect.x, rect.x + width, rect.x + rect.w - width, rect.x + rect.w};
    float ys[] = {rect.y, rect.y + width, rect.y + rect.h - width, rect.y + rect.h};
    float us[] = {0, border / texture.width, 1 - border / texture.width, 1};
    float vs[] = {0, border / texture.height, 1 - border / texture.height, 1};
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, tint);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            pawl_canvas_add_rect(canvas, PAWL_SHADER_SPRITE, texture.id,
                                 pawl_rect(xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]),
                                 pawl_rect(us[x], vs[y], us[x + 1] - us[x], vs[y + 1] - vs[y]),
                                 packed, no_edge);
        }
    }
}

void pawl_draw_background(PawlCanvas *canvas, PawlTexture texture)
{
    if (!texture.id) {
        return;
    }
    PawlRect window = pawl_canvas_visible(canvas);
    PawlRect part =
        pawl_rect_fit(whole_texture, window.w / texture.width, window.h / texture.height);
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, pawl_rgb(0xffffff));
    pawl_canvas_add_rect(canvas,
                         packed.channels[3] == 255 ? PAWL_SHADER_OPAQUE : PAWL_SHADER_SPRITE,
                         texture.id, window, part, packed, no_edge);
}

void pawl_draw_rect(PawlCanvas *canvas, PawlRect rect, PawlColor color)
{
    pawl_draw_gradient(canvas, rect, color, color);
}

static void add_band(PawlCanvas *canvas, const PawlVec2 points[4], PawlPackedColor first,
                     PawlPackedColor second)
{
    PawlCanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = (PawlCanvasVertex){.position = points[i], .packed = i < 2 ? first : second};
    }
    pawl_canvas_add_quad(canvas, PAWL_SHADER_COLOR, 0, corners);
}

void pawl_draw_gradient(PawlCanvas *canvas, PawlRect rect, PawlColor top, PawlColor bottom)
{
    if (top.a <= 0 && bottom.a <= 0) {
        return;
    }
    PawlVec2 points[] = {pawl_vec2(rect.x, rect.y), pawl_vec2(rect.x + rect.w, rect.y),
                         pawl_vec2(rect.x + rect.w, rect.y + rect.h),
                         pawl_vec2(rect.x, rect.y + rect.h)};
    add_band(canvas, points, pawl_canvas_pack_color(canvas, top),
             pawl_canvas_pack_color(canvas, bottom));
}

void pawl_draw_polygon(PawlCanvas *canvas, const PawlVec2 *corners, size_t count, PawlColor color)
{
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, color);
    for (size_t i = 1; i + 1 < count; i += 2) {
        PawlVec2 points[] = {corners[0], corners[i], corners[i + 1],
                             corners[i + 2 < count ? i + 2 : i + 1]};
        add_band(canvas, points, packed, packed);
    }
}

void pawl_draw_segment(PawlCanvas *canvas, PawlVec2 from, PawlVec2 to, float thickness,
                       PawlColor color)
{
    float pixel = 1 / pawl_canvas_pixels_per_unit(canvas);
    float core = pawl_max(thickness - pixel, 0) / 2;
    const float offsets[] = {-core - pixel, -core, core, core + pixel};
    color.a *= pawl_min(thickness / pixel, 1);
    const PawlPackedColor inks[4] = {
        [1] = pawl_canvas_pack_color(canvas, color), [2] = pawl_canvas_pack_color(canvas, color)};
    PawlVec2 way = glms_vec2_normalize(glms_vec2_sub(to, from));
    from = glms_vec2_sub(from, glms_vec2_scale(way, thickness / 2));
    to = glms_vec2_add(to, glms_vec2_scale(way, thickness / 2));
    for (int i = 0; i < 3; i++) {
        PawlVec2 one = glms_vec2_scale(pawl_vec2(-way.y, way.x), offsets[i]);
        PawlVec2 other = glms_vec2_scale(pawl_vec2(-way.y, way.x), offsets[i + 1]);
        PawlVec2 points[] = {glms_vec2_add(from, one), glms_vec2_add(to, one),
                             glms_vec2_add(to, other), glms_vec2_add(from, other)};
        add_band(canvas, points, inks[i], inks[i + 1]);
    }
}

/* A rounded rectangle as a closed path of 4 * (steps + 1) points, clockwise from the top left. */
typedef struct Outline {
    PawlRect rect;
    float radius;
    int steps;
    float half_pixel;
} Outline;

static Outline outline_of(const PawlCanvas *canvas, PawlRect rect, float radius)
{
    float scale = pawl_canvas_pixels_per_unit(canvas);
    radius = pawl_clamp(radius, 0, pawl_min(rect.w, rect.h) / 2);
    return (Outline){rect, radius, pawl_clamp(1.5f * sqrtf(radius * scale), 1, 32), 0.5f / scale};
}

static PawlVec2 outline_point(const Outline *outline, int index, float inset)
{
    int corner = index / (outline->steps + 1) % 4;
    float turns = corner + (float)(index % (outline->steps + 1)) / outline->steps;
    float radius = pawl_max(outline->radius - inset, 0);
    PawlRect centres = pawl_rect_grow(outline->rect, -inset - radius);
    return pawl_vec2(centres.x + (corner == 1 || corner == 2 ? centres.w : 0) -
                         radius * cosf(turns * PAWL_PI / 2),
                     centres.y + (corner >= 2 ? centres.h : 0) -
                         radius * sinf(turns * PAWL_PI / 2));
}

static void add_ring(PawlCanvas *canvas, const Outline *outline, float outer, float inner,
                     PawlPackedColor outer_ink, PawlPackedColor inner_ink)
{
    for (int i = 0; i < 4 * (outline->steps + 1); i++) {
        PawlVec2 points[] = {outline_point(outline, i, outer), outline_point(outline, i + 1, outer),
                             outline_point(outline, i + 1, inner),
                             outline_point(outline, i, inner)};
        add_band(canvas, points, outer_ink, inner_ink);
    }
}

void pawl_draw_box(PawlCanvas *canvas, PawlRect rect, float radius, PawlColor color)
{
    if (color.a <= 0 || rect.w <= 0 || rect.h <= 0) {
        return;
    }
    Outline outline = outline_of(canvas, rect, radius);
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, color);
    float inset = pawl_min(outline.half_pixel, pawl_min(rect.w, rect.h) / 2);
    add_ring(canvas, &outline, -outline.half_pixel, inset, (PawlPackedColor){{0}}, packed);
    /* Level strips, each between a step down the right side and its mirror image. */
    int top_right = outline.steps + 1;
    int count = 4 * top_right;
    for (int i = 0; i < 2 * top_right - 1; i++) {
        PawlVec2 points[] = {outline_point(&outline, count + top_right - 1 - i, inset),
                             outline_point(&outline, top_right + i, inset),
                             outline_point(&outline, top_right + i + 1, inset),
                             outline_point(&outline, count + top_right - 2 - i, inset)};
        add_band(canvas, points, packed, packed);
    }
}

void pawl_draw_frame(PawlCanvas *canvas, PawlRect rect, float radius, float thickness,
                     PawlColor color)
{
    if (color.a <= 0 || rect.w <= 0 || rect.h <= 0) {
        return;
    }
    Outline outline = outline_of(canvas, rect, radius);
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, color);
    float soft = outline.half_pixel;
    float inner = pawl_max(thickness - soft, soft);
    add_ring(canvas, &outline, -soft, soft, (PawlPackedColor){{0}}, packed);
    add_ring(canvas, &outline, soft, inner, packed, packed);
    add_ring(canvas, &outline, inner, inner + 2 * soft, packed, (PawlPackedColor){{0}});
}

void pawl_draw_disc(PawlCanvas *canvas, PawlVec2 centre, float radius, PawlColor color)
{
    pawl_draw_box(canvas, pawl_rect_around(centre, 2 * radius, 2 * radius), radius, color);
}

void pawl_draw_line(PawlCanvas *canvas, PawlVec2 from, PawlVec2 to, float thickness,
                    PawlColor color)
{
    PawlRect spine = {from.x, from.y, glms_vec2_distance(from, to), 0};
    pawl_canvas_push(canvas);
    pawl_canvas_rotate(canvas, from, atan2f(to.y - from.y, to.x - from.x));
    pawl_draw_box(canvas, pawl_rect_grow(spine, thickness / 2), thickness / 2, color);
    pawl_canvas_pop(canvas);
}
