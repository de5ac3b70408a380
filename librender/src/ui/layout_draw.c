#include <pawl/render/layout.h>

#include <pawl/core/path.h>
#include <pawl/render/tween.h>

#include <math.h>

#define PRESSED_SCALE 0.9f
#define HIGHLIGHTED_SCALE 1.04f

PawlTexture pawl_layout_texture(const PawlLayoutPainter *painter, const char *file)
{
    PawlPath path = pawl_path_join(painter->folder, file);
    return pawl_textures_get(painter->textures, path.text, PAWL_TEXTURE_SPRITE);
}

void pawl_layout_begin(const PawlLayout *layout, const PawlLayoutPainter *painter)
{
    PawlCanvas *canvas = pawl_ui_canvas(painter->ui);
    pawl_canvas_fit(canvas, layout->size);
    if (layout->background) {
        pawl_draw_background(canvas, pawl_layout_texture(painter, layout->background));
        pawl_canvas_mark_backdrop(canvas);
    }
}

static void drift(PawlCanvas *canvas, PawlRect box, float laps)
{
    PawlRect window = pawl_canvas_visible(canvas);
    float start = window.x - box.w;
    float span = window.w + box.w;
    float along = (box.x - start) / span + laps;
    pawl_canvas_translate(canvas, pawl_vec2(start + (along - floorf(along)) * span - box.x, 0));
}

static void apply_motion(PawlCanvas *canvas, const PawlElement *element, double time)
{
    PawlRect box = element->box;
    PawlVec2 centre = pawl_rect_centre(box);
    /* Neighbours are out of step with each other. */
    float swing = element->amount * pawl_wave(time + centre.x / 300, element->period);
    float laps = fmod(time / element->period, 1);
    switch (element->motion) {
    case PAWL_MOTION_NONE:
        break;
    case PAWL_MOTION_SWING:
        pawl_canvas_rotate(canvas, pawl_vec2(centre.x, box.y), swing * PAWL_PI / 180);
        break;
    case PAWL_MOTION_SWAY:
        pawl_canvas_rotate(canvas, pawl_vec2(centre.x, box.y + box.h), swing * PAWL_PI / 180);
        break;
    case PAWL_MOTION_BOB:
        pawl_canvas_translate(canvas, pawl_vec2(0, swing));
        break;
    case PAWL_MOTION_PULSE:
        pawl_canvas_scale(canvas, centre, 1 + swing / 100);
        break;
    case PAWL_MOTION_SPIN:
        pawl_canvas_rotate(canvas, centre, laps * 2 * PAWL_PI);
        break;
    case PAWL_MOTION_DRIFT:
        drift(canvas, box, laps);
        break;
    }
}

static void draw_picture(PawlCanvas *canvas, const PawlElement *element, PawlTexture texture)
{
    PawlRect box = element->box;
    if (element->slice > 0) {
        pawl_draw_nine_slice(canvas, texture, box, element->slice, element->slice, element->tint);
        return;
    }
    if (element->kind != PAWL_ELEMENT_CONTAINER) {
        box = pawl_rect_fit(box, texture.width, texture.height);
    }
    if (element->mirrored) {
        box = pawl_rect(box.x + box.w, box.y, -box.w, box.h);
    }
    pawl_draw_image(canvas, texture, box, element->tint);
}

/* The icon goes in the middle or, with text, just before it. */
static void draw_face(PawlCanvas *canvas, const PawlElement *element,
                      const PawlLayoutPainter *painter)
{
    PawlRect box = element->box;
    float side = pawl_min(box.w, box.h);
    if (element->file) {
        /* Pictures are shaded at the bottom, so what looks like their middle is higher. */
        box = pawl_rect_grow(box, -0.2f * side);
        box.y -= 0.035f * side;
    }
    PawlTextStyle style = element->style;
    style.font = painter->font;
    PawlRect icon = box;
    if (element->icon && element->text) {
        float room = 1.15f * box.h;
        float width = pawl_min(pawl_text_width(&style, element->text) + 1, box.w - room);
        icon = pawl_rect(box.x + (box.w - width - room) / 2, box.y, box.h, box.h);
        box = pawl_rect(icon.x + room, box.y, width, box.h);
    }
    if (element->icon) {
        PawlTexture texture = pawl_layout_texture(painter, element->icon);
        pawl_draw_image(canvas, texture, pawl_rect_fit(icon, texture.width, texture.height),
                        pawl_rgb(0xffffff));
    }
    if (element->text) {
        pawl_draw_label(canvas, &style, box, element->text);
    }
}

PawlWidget pawl_layout_draw(const PawlElement *element, const PawlLayoutPainter *painter)
{
    PawlCanvas *canvas = pawl_ui_canvas(painter->ui);
    PawlWidget widget = {0};
    if (element->kind == PAWL_ELEMENT_UNKNOWN) {
        return widget;
    }
    if (element->kind == PAWL_ELEMENT_BUTTON) {
        widget = pawl_ui_button(painter->ui, element->id, element->box);
    }
    pawl_canvas_push(canvas);
    if (!painter->still) {
        apply_motion(canvas, element, painter->time);
    }
    if (widget.glow > 0 || widget.push > 0) {
        float scale = pawl_lerp(1, HIGHLIGHTED_SCALE, widget.glow);
        pawl_canvas_scale(canvas, pawl_rect_centre(element->box),
                          pawl_lerp(scale, PRESSED_SCALE, widget.push));
    }
    if (element->file) {
        draw_picture(canvas, element, pawl_layout_texture(painter, element->file));
    }
    draw_face(canvas, element, painter);
    pawl_draw_focus(painter->ui, widget, element->box);
    pawl_canvas_pop(canvas);
    return widget;
}
