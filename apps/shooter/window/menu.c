#include "menu.h"

#define MARGIN 20
#define CAPTION_HEIGHT 22

Menu menu_at(const GameHost *host, float top, float width, float row_height)
{
    return (Menu){host, pawl_rect((DESIGN_WIDTH - width) / 2, top, width, row_height)};
}

static uint32_t color_of(PawlWidget widget)
{
    return widget.highlighted ? COLOR_GOLD : COLOR_BONE;
}

static void draw_glow(const GameHost *host, PawlWidget widget, PawlRect row)
{
    pawl_draw_box(host->canvas, pawl_rect_grow(row, -2), 4,
                  pawl_rgba(0x8A2414, 0.7f * widget.glow));
}

static void play_sounds(const GameHost *host, PawlWidget widget)
{
    if (widget.activated || widget.changed) {
        pawl_audio_play(host->audio, widget.activated ? "click" : "tick");
    } else if (widget.highlighted && widget.glow <= host->seconds * 10 + 1e-3f) {
        pawl_audio_play(host->audio, "tick"); /* it has just lit up */
    }
}

/* Draws what rows have in common, and moves on to the next. */
static void finish_row(Menu *menu, PawlWidget widget, const char *label, const char *value)
{
    const GameHost *host = menu->host;
    PawlRect row = menu->row;
    PawlVec2 centre = pawl_rect_centre(row);
    draw_glow(host, widget, row);
    if (value) {
        draw_blocks(host, pawl_vec2(row.x + MARGIN, centre.y), 21, PAWL_ALIGN_LEFT,
                    color_of(widget), label);
        PawlTextStyle style = prose_style(host, 22, PAWL_ALIGN_RIGHT, color_of(widget));
        pawl_draw_text(host->canvas, &style, pawl_vec2(row.x + row.w - MARGIN, centre.y), value);
    } else {
        draw_blocks(host, centre, 28, PAWL_ALIGN_CENTRE, color_of(widget), label);
    }
    play_sounds(host, widget);
    menu->row.y += row.h;
}

bool menu_entry(Menu *menu, const char *label, const char *value)
{
    PawlWidget widget = pawl_ui_button(menu->host->ui, label, menu->row);
    finish_row(menu, widget, label, value);
    return widget.activated;
}

bool menu_button(Menu *menu, const char *label)
{
    return menu_entry(menu, label, NULL);
}

bool menu_captioned(Menu *menu, const char *label, const char *caption)
{
    PawlRect row = menu->row;
    PawlRect whole = pawl_rect(row.x, row.y, row.w, row.h + CAPTION_HEIGHT);
    PawlWidget widget = pawl_ui_button(menu->host->ui, label, whole);
    draw_glow(menu->host, widget, whole);
    draw_blocks(menu->host, pawl_rect_centre(row), 28, PAWL_ALIGN_CENTRE, color_of(widget), label);
    PawlTextStyle style = prose_style(menu->host, 20, PAWL_ALIGN_CENTRE, COLOR_STEEL);
    pawl_draw_label(menu->host->canvas, &style,
                    pawl_rect(row.x + MARGIN, row.y + row.h - 8, row.w - 2 * MARGIN, 26), caption);
    play_sounds(menu->host, widget);
    menu->row.y += whole.h;
    return widget.activated;
}

bool menu_toggle(Menu *menu, const char *label, bool *value)
{
    int index = *value;
    bool changed = menu_choice(menu, label, &index, (const char *[]){"Off", "On", NULL});
    *value = index;
    return changed;
}

bool menu_choice(Menu *menu, const char *label, int *index, const char *const *names)
{
    int count = 0;
    while (names[count]) {
        count++;
    }
    PawlWidget widget = pawl_ui_choice(menu->host->ui, label, menu->row, index, count);
    finish_row(menu, widget, label, names[*index]);
    return widget.changed;
}

bool menu_slider(Menu *menu, const char *label, float *value, Range range)
{
    PawlRect row = menu->row;
    PawlRect grip = pawl_rect(row.x + row.w * 0.5f, row.y, row.w * 0.5f - 90, row.h);
    float span = range.high - range.low;
    float share = (*value - range.low) / span;
    PawlWidget widget = pawl_ui_slider(menu->host->ui, label, grip, &share, range.step / span);
    float snapped = range.low + roundf(share * span / range.step) * range.step;
    widget.changed &= snapped != *value;
    *value = widget.changed ? snapped : *value;

    char shown[16];
    pawl_format(shown, sizeof shown, "%.0f", *value * range.shown_times);
    finish_row(menu, widget, label, shown);
    PawlCanvas *canvas = menu->host->canvas;
    PawlRect track = pawl_rect(grip.x, grip.y + grip.h / 2 - 4, grip.w, 8);
    pawl_draw_rect(canvas, track, pawl_rgb(0x403428));
    track.w *= (*value - range.low) / span;
    pawl_draw_rect(canvas, track, pawl_rgb(color_of(widget)));
    pawl_draw_rect(canvas, pawl_rect(track.x + track.w - 5, track.y - 9, 10, 26),
                   pawl_rgb(color_of(widget)));
    return widget.changed;
}
