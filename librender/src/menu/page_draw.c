/* Drawing a page that has been laid out. */
#include "menu_internal.h"

#include <math.h>

static PawlColor faded(PawlColor color, float opacity)
{
    color.a *= opacity;
    return color;
}

static PawlVec2 anchor_of(PawlRect box, PawlAlign align)
{
    return pawl_vec2(box.x + box.w * (float)align / 2, box.y + box.h / 2);
}

static PawlRect inside_margins(PawlRect rect)
{
    return pawl_rect(rect.x + PAWL_ROW_MARGIN, rect.y, rect.w - 2 * PAWL_ROW_MARGIN, rect.h);
}

/* This and the next draw one line, smaller if it would not fit. Returns its width. */
static float draw_lettering(const PawlMenu *menu, PawlTextStyle style, PawlRect box,
                            const char *text)
{
    PawlVec2 at = anchor_of(box, style.align);
    float width = menu->theme.lettering(NULL, &style, at, text);
    style.size *= width > box.w ? box.w / width : 1;
    return menu->theme.lettering(menu->canvas, &style, at, text);
}

static void draw_line(const PawlMenu *menu, PawlTextStyle style, PawlRect box, const char *text)
{
    float width = pawl_text_width(&style, text);
    style.size *= width > box.w ? box.w / width : 1;
    pawl_draw_text(menu->canvas, &style, anchor_of(box, style.align), text);
}

static void draw_rounded(const PawlMenu *menu, PawlRect rect, PawlColor color)
{
    float radius = pawl_min(1.5f * menu->theme.corner_radius, pawl_min(rect.w, rect.h) / 2);
    pawl_draw_box(menu->canvas, rect, radius, color);
}

static void draw_switch(const PawlMenu *menu, const PawlRow *row, PawlRect control)
{
    const PawlTheme *theme = &menu->theme;
    PawlVec2 right = anchor_of(control, PAWL_ALIGN_RIGHT);
    PawlRect groove = pawl_rect(right.x - 54, right.y - 14, 54, 28);
    draw_rounded(menu, groove, pawl_color_mix(theme->track, theme->accent, row->share));
    PawlColor knob = pawl_color_mix(theme->text, theme->track, row->share);
    draw_rounded(menu, pawl_rect(groove.x + 4 + 26 * row->share, groove.y + 4, 20, 20), knob);
}

/* `way` is -1 for left and 1 for right. */
static void draw_arrow(const PawlMenu *menu, PawlVec2 tip, float way, PawlColor color)
{
    pawl_draw_line(menu->canvas, tip, pawl_vec2(tip.x - 7 * way, tip.y - 7), 3, color);
    pawl_draw_line(menu->canvas, tip, pawl_vec2(tip.x - 7 * way, tip.y + 7), 3, color);
}

static void draw_choice(const PawlMenu *menu, const PawlRow *row, PawlRect control, PawlColor ink)
{
    PawlColor arrows = pawl_color_mix(menu->theme.faint, menu->theme.accent, row->widget.glow);
    PawlRect tips = pawl_rect_grow(control, -4);
    draw_arrow(menu, anchor_of(tips, PAWL_ALIGN_LEFT), -1, arrows);
    draw_arrow(menu, anchor_of(tips, PAWL_ALIGN_RIGHT), 1, arrows);
    draw_line(menu, pawl_theme_value_style(&menu->theme, PAWL_ALIGN_CENTRE, ink),
              inside_margins(control), row->value);
}

static void draw_slider(const PawlMenu *menu, const PawlRow *row, PawlRect control, PawlColor ink)
{
    PawlRect track = pawl_row_slider_track(row->rect);
    PawlVec2 knob = pawl_vec2(track.x + track.w * row->share, track.y + track.h / 2);
    draw_rounded(menu, pawl_rect(track.x - 8, knob.y - 4, track.w + 16, 8), menu->theme.track);
    draw_rounded(menu, pawl_rect(track.x - 8, knob.y - 4, knob.x - track.x + 8, 8),
                 menu->theme.accent);
    draw_rounded(menu, pawl_rect_around(knob, 20, 20), ink);
    draw_line(menu, pawl_theme_value_style(&menu->theme, PAWL_ALIGN_RIGHT, ink),
              pawl_rect(control.x + control.w - 60, control.y, 60, control.h), row->value);
}

static void draw_text_field(PawlMenu *menu, const PawlRow *row, PawlRect control)
{
    const PawlTheme *theme = &menu->theme;
    PawlRect frame = pawl_rect(control.x, control.y + 5, control.w, control.h - 10);
    float radius = 0.7f * theme->corner_radius;
    pawl_draw_box(menu->canvas, frame, radius, faded(theme->track, 0.35f));
    pawl_draw_frame(menu->canvas, frame, radius, 2, row->editing ? theme->accent : theme->track);

    PawlRect box = pawl_row_text_box(row->rect);
    PawlVec2 start = pawl_vec2(box.x - row->text_shift, box.y + box.h / 2);
    pawl_canvas_push(menu->canvas);
    pawl_canvas_clip(menu->canvas, pawl_rect_grow(box, 3));
    if (row->editing) {
        float caret = start.x + pawl_row_text_width(menu, row->value, row->cursor.caret);
        float anchor = start.x + pawl_row_text_width(menu, row->value, row->cursor.anchor);
        pawl_draw_rect(menu->canvas,
                       pawl_rect(pawl_min(caret, anchor), start.y - 13, fabsf(caret - anchor), 26),
                       faded(theme->accent, 0.35f));
        if (fmodf(menu->caret_seconds, 1) < 0.6f) {
            pawl_draw_rect(menu->canvas, pawl_rect(caret - 1, start.y - 13, 2, 26), theme->accent);
        }
    }
    PawlTextStyle style = pawl_theme_value_style(theme, PAWL_ALIGN_LEFT, theme->text);
    pawl_draw_text(menu->canvas, &style, start, row->value);
    pawl_canvas_pop(menu->canvas);
}

/* A label on the left, and a value or a control on the right. */
static void draw_labelled(PawlMenu *menu, const PawlRow *row, PawlColor ink)
{
    const PawlTheme *theme = &menu->theme;
    PawlTextStyle style = pawl_theme_style(theme, theme->label_size, PAWL_ALIGN_LEFT, ink);
    PawlTextStyle value_style = pawl_theme_value_style(
        theme, PAWL_ALIGN_RIGHT, pawl_color_mix(theme->faint, ink, 0.5f + row->widget.glow / 2));
    PawlRect box = inside_margins(row->rect);
    PawlRect control = pawl_row_control(row->rect);
    float taken = row->type == PAWL_ROW_TOGGLE  ? 54
                  : row->type == PAWL_ROW_ENTRY ? pawl_text_width(&value_style, row->value)
                                                : control.w;
    PawlRect label = pawl_rect(box.x, box.y, pawl_max(box.w - taken - 16, 0.4f * box.w), box.h);
    float used = draw_lettering(menu, style, label, row->label) + 16;
    switch (row->type) {
    case PAWL_ROW_TOGGLE:
        draw_switch(menu, row, control);
        break;
    case PAWL_ROW_CHOICE:
        draw_choice(menu, row, control, ink);
        break;
    case PAWL_ROW_SLIDER:
        draw_slider(menu, row, control, ink);
        break;
    case PAWL_ROW_TEXT_FIELD:
        draw_text_field(menu, row, control);
        break;
    default:
        draw_line(menu, value_style, pawl_rect(box.x + used, box.y, box.w - used, box.h),
                  row->value);
    }
}

static void draw_widget(PawlMenu *menu, const PawlRow *row)
{
    const PawlTheme *theme = &menu->theme;
    float glow = row->editing ? 1 : row->widget.glow;
    PawlColor ink = pawl_color_mix(theme->text, theme->accent, glow);
    /* Side by side, a faint plate shows which value belongs to which label. */
    float plate = pawl_lerp(row->columns > 1 ? 0.25f : 0, 1, glow);
    if (plate > 0) {
        pawl_draw_box(menu->canvas, pawl_rect_grow(row->rect, -2), theme->corner_radius,
                      faded(theme->highlight, plate));
    }
    if (row->type >= PAWL_ROW_ENTRY) {
        draw_labelled(menu, row, ink);
        return;
    }
    PawlRect box = inside_margins(row->rect);
    float caption = row->type == PAWL_ROW_CAPTIONED ? PAWL_CAPTION_HEIGHT : 0;
    box.y += (box.h - theme->row_height - caption) / 2;
    box.h = theme->row_height;
    draw_lettering(menu, pawl_theme_style(theme, theme->button_size, PAWL_ALIGN_CENTRE, ink), box,
                   row->label);
    if (row->type == PAWL_ROW_CAPTIONED) {
        draw_line(menu, pawl_theme_style(theme, 19, PAWL_ALIGN_CENTRE, theme->faint),
                  pawl_rect(box.x, box.y + box.h - 7, box.w, PAWL_CAPTION_HEIGHT), row->value);
    }
}

static void draw_heading(const PawlMenu *menu, const PawlRow *row)
{
    const PawlTheme *theme = &menu->theme;
    PawlRect box = inside_margins(row->rect);
    box.y += 4;
    PawlTextStyle style =
        pawl_theme_style(theme, 0.8f * theme->label_size, PAWL_ALIGN_LEFT, theme->faint);
    float used = draw_lettering(menu, style, box, row->label) + 14;
    if (used < box.w) {
        pawl_draw_rect(menu->canvas, pawl_rect(box.x + used, box.y + box.h / 2, box.w - used, 2),
                       faded(theme->track, 0.7f));
    }
}

static void draw_row(PawlMenu *menu, const PawlRow *row)
{
    if (row->type >= PAWL_ROW_BUTTON) {
        draw_widget(menu, row);
    } else if (row->type == PAWL_ROW_HEADING) {
        draw_heading(menu, row);
    } else if (row->type == PAWL_ROW_TEXT) {
        PawlTextStyle style = pawl_theme_sentence_style(&menu->theme, row->color);
        PawlRect box = inside_margins(row->rect);
        pawl_draw_paragraph(menu->canvas, &style, pawl_vec2(box.x, box.y + PAWL_TEXT_PADDING),
                            box.w, row->label);
    }
}

static void draw_surround(const PawlMenu *menu)
{
    const PawlTheme *theme = &menu->theme;
    const PawlPageLayout *layout = &menu->layout;
    if (!menu->page.no_backdrop) {
        pawl_draw_rect(menu->canvas, pawl_canvas_visible(menu->canvas),
                       pawl_color_or(menu->page.backdrop, theme->backdrop));
    }
    if (!theme->no_panel) {
        float radius = 2 * theme->corner_radius;
        pawl_draw_box(menu->canvas, layout->panel, radius, theme->panel);
        pawl_draw_frame(menu->canvas, layout->panel, radius, 2, faded(theme->track, 0.6f));
    }
    if (menu->page.title) {
        PawlColor color = pawl_color_or(menu->page.title_color, theme->accent);
        /* With no panel to stay within, a title may be wider than the rows. */
        bool spreads = theme->no_panel && menu->page.area.w <= 0;
        float width = spreads ? 0.9f * pawl_canvas_visible(menu->canvas).w : layout->title.w;
        draw_lettering(menu, pawl_theme_style(theme, theme->title_size, PAWL_ALIGN_CENTRE, color),
                       pawl_rect_around(pawl_rect_centre(layout->title), width, layout->title.h),
                       menu->page.title);
    }
    if (layout->bar.h > 0) {
        draw_rounded(menu, layout->bar, faded(theme->track, 0.5f));
        draw_rounded(menu, layout->thumb, menu->dragging_bar ? theme->accent : theme->faint);
    }
}

void pawl_page_draw(PawlMenu *menu)
{
    PawlRect view = menu->layout.view;
    pawl_page_push_space(menu);
    draw_surround(menu);
    pawl_canvas_clip(menu->canvas, view);
    for (size_t i = 0; i < menu->rows.count; i++) {
        const PawlRow *row = &menu->rows.items[i];
        if (row->rect.y < view.y + view.h && row->rect.y + row->rect.h > view.y) {
            draw_row(menu, row);
        }
    }
    pawl_canvas_pop(menu->canvas);
}
