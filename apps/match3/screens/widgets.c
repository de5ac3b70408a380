/* Small things that several screens draw. */
#include "app.h"

/* Seconds to read a message: some to notice it, and some for each byte. */
#define TOAST_TIME 1.8f
#define TOAST_TIME_EACH 0.045f

PawlTextStyle app_ink_style(const App *app, float size, PawlAlign align)
{
    return (PawlTextStyle){app->host->font, size, pawl_rgb(INK), align};
}

PawlTextStyle app_outlined_style(const App *app, float size)
{
    return (PawlTextStyle){.font = app->host->font,
                           .size = size,
                           .align = PAWL_ALIGN_CENTRE,
                           .outline = 0.1f,
                           .drop = 0.05f,
                           .outline_color = pawl_rgb(OUTLINE)};
}

void draw_badge(const App *app, PawlVec2 centre, float size, long number)
{
    char text[24];
    pawl_format(text, sizeof text, "%ld", number);
    PawlTextStyle style = app_outlined_style(app, 0.55f * size);
    PawlRect box = pawl_rect_around(centre, size, size);
    pawl_draw_image(app->host->canvas, art_sprite(app->host, number ? "knob_green" : "knob_dark"),
                    box, pawl_rgb(0xffffff));
    pawl_draw_label(app->host->canvas, &style, pawl_rect_grow(box, -0.16f * size), text);
}

void app_toast(App *app, const char *text)
{
    app->toast = (Toast){.left = TOAST_TIME + TOAST_TIME_EACH * strlen(text)};
    pawl_format(app->toast.text.text, sizeof app->toast.text.text, "%s", text);
    pawl_log(&app->host->log, PAWL_LOG_INFO, "saying: %s", text);
}

static void draw_toast_boosters(const App *app, PawlVec2 centre, float age)
{
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        float grown = pawl_ease(PAWL_EASE_OVERSHOOT, pawl_progress(age, 0.07f * i, 0.3f));
        PawlSprite sprite = {.texture = art_special(app->host, PAWL_TILE_FIRST_SPECIAL + i),
                             .centre = pawl_vec2(centre.x + (i - 2) * 165, centre.y),
                             .size = square(app_is_calm(app) ? 145 : 145 * grown)};
        pawl_draw_sprite(app->host->canvas, &sprite);
    }
}

void draw_toast(App *app)
{
    Toast *toast = &app->toast;
    toast->left = pawl_max(toast->left - app->host->seconds, 0);
    if (toast->left == 0) {
        return;
    }
    PawlCanvas *canvas = app->host->canvas;
    PawlVec2 size = app_layout(app, app->stack[0])->size;
    float age = toast->age += app->host->seconds;
    /* During play it keeps clear of the counters. */
    bool low = app->stack[app->depth - 1] == &gameplay_screen;
    PawlRect box = low ? pawl_rect(30, size.y - 266, size.x - 60, 230)
                       : pawl_rect(60, 40, size.x - 120, toast->with_boosters ? 310 : 170);
    pawl_canvas_push(canvas);
    pawl_canvas_fit(canvas, size);
    pawl_canvas_opacity(canvas, pawl_min(age, toast->left) / 0.15f);
    if (!app_is_calm(app)) {
        pawl_canvas_translate(
            canvas, pawl_vec2(0, (low ? -80 : 80) * (pawl_ease(PAWL_EASE_OUT, age / 0.3f) - 1)));
    }
    pawl_draw_box(canvas, box, 50, pawl_rgb(0x2c1b4a));
    pawl_draw_frame(canvas, box, 50, 7, pawl_rgb(0xffc933));
    PawlTextStyle style = {app->host->font, 46, .align = PAWL_ALIGN_CENTRE};
    pawl_draw_label(
        canvas, &style,
        pawl_rect(box.x + 40, box.y + 25, box.w - 80, toast->with_boosters ? 90 : box.h - 50),
        toast->text.text);
    if (toast->with_boosters) {
        draw_toast_boosters(app, pawl_vec2(size.x / 2, box.y + 205), age);
    }
    pawl_canvas_pop(canvas);
}

void draw_scrolling(App *app, PawlRect view, float (*draw)(App *, PawlCanvas *, PawlRect))
{
    const float gutter = 36;
    const float soft_edge = 26;
    PawlCanvas *canvas = app->host->canvas;
    PawlRect content = {view.x, view.y + soft_edge, view.w - gutter, 0};
    float height = draw(app, NULL, content) + 2 * soft_edge;
    pawl_ui_scroll(app->host->ui, &app->scroll, view, height);
    content.y -= app_is_calm(app) ? app->scroll.target : app->scroll.offset;
    pawl_canvas_push(canvas);
    pawl_canvas_clip(canvas, view);
    draw(app, canvas, content);
    pawl_canvas_pop(canvas);

    pawl_canvas_mark_backdrop(canvas);

    PawlColor paper = pawl_rgb(0xfff3d9);
    PawlColor clear = pawl_rgba(0xfff3d9, 0);
    pawl_draw_gradient(canvas, pawl_rect(view.x, view.y - 2, view.w, soft_edge), paper, clear);
    pawl_draw_gradient(canvas,
                       pawl_rect(view.x, view.y + view.h + 2 - soft_edge, view.w, soft_edge), clear,
                       paper);
    if (height > view.h) {
        PawlRect track = {view.x + view.w - 14, view.y + soft_edge, 14, view.h - 2 * soft_edge};
        float length = pawl_max(track.h * view.h / height, 50);
        float top = track.y + (track.h - length) * app->scroll.offset / (height - view.h);
        pawl_draw_box(canvas, track, 7, pawl_rgb(0xefd3a0));
        pawl_draw_box(canvas, pawl_rect(track.x, top, track.w, length), 7, pawl_rgb(0xc9372c));
    }
}
