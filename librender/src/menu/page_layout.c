/* Where a page's rows go, and how far they are scrolled. */
#include "canvas/canvas_internal.h"
#include "menu_internal.h"
#include "platform/window.h"
#include "ui/ui_internal.h"

#include <math.h>
#include <string.h>

#define NARROW_PAGE 520.0f
#define WIDE_PAGE 780.0f
#define WINDOW_MARGIN 16.0f
#define PANEL_PADDING 26.0f
#define LEAST_SHRINK 0.85f
#define COLUMN_GAP 24.0f
#define FINGER_HEIGHT 44.0f /* in the window's units */

void pawl_page_push_space(const PawlMenu *menu)
{
    PawlVec2 size = pawl_vec2(PAWL_MENU_WIDTH, PAWL_MENU_HEIGHT);
    pawl_canvas_push(menu->canvas);
    pawl_canvas_fit(menu->canvas, size);
    pawl_canvas_scale(menu->canvas, glms_vec2_scale(size, 0.5f), menu->layout.zoom);
}

PawlRect pawl_row_control(PawlRect row)
{
    return pawl_rect(row.x + row.w / 2, row.y, row.w / 2 - PAWL_ROW_MARGIN, row.h);
}

PawlRect pawl_row_slider_track(PawlRect row)
{
    PawlRect control = pawl_row_control(row);
    return pawl_rect(control.x + 10, control.y, pawl_max(control.w - 86, 1), control.h);
}

PawlRect pawl_row_text_box(PawlRect row)
{
    PawlRect control = pawl_row_control(row);
    return pawl_rect(control.x + 12, control.y, pawl_max(control.w - 24, 1), control.h);
}

float pawl_row_text_width(PawlMenu *menu, const char *text, size_t length)
{
    char *start = pawl_arena_alloc(&menu->strings, length + 1, 1);
    if (!start) {
        return 0;
    }
    memcpy(start, text, strnlen(text, length));
    PawlTextStyle style = pawl_theme_value_style(&menu->theme, PAWL_ALIGN_LEFT, menu->theme.text);
    return pawl_text_width(&style, start);
}

static float page_width(const PawlMenu *menu)
{
    if (menu->page.area.w > 0 || menu->page.width > 0) {
        return menu->page.area.w > 0 ? menu->page.area.w : menu->page.width;
    }
    for (size_t i = 0; i < menu->rows.count; i++) {
        if (menu->rows.items[i].type >= PAWL_ROW_ENTRY) {
            return WIDE_PAGE;
        }
    }
    return NARROW_PAGE;
}

static PawlRect visible_space(const PawlMenu *menu)
{
    pawl_page_push_space(menu);
    PawlRect window = pawl_canvas_visible(menu->canvas);
    pawl_canvas_pop(menu->canvas);
    return window;
}

/* In a window that is narrower than the picture, a centred page grows until it fills the width. */
static void zoom_to_width(PawlMenu *menu, float width)
{
    menu->layout.zoom = 1;
    if (menu->page.area.w <= 0) {
        PawlRect window = visible_space(menu);
        float needed = pawl_max(width, WIDE_PAGE) + 2 * (PANEL_PADDING + WINDOW_MARGIN);
        menu->layout.zoom = pawl_min(window.w / needed, window.h / PAWL_MENU_HEIGHT);
    }
}

/* In the page's space. 0 if the screen is not for fingers. */
static float finger_height(const PawlMenu *menu)
{
    const PawlWindow *window = pawl_canvas_window(menu->canvas);
    pawl_page_push_space(menu);
    float pixels_per_unit = pawl_canvas_pixel_bounds(menu->canvas, pawl_rect(0, 0, 1, 1)).h;
    pawl_canvas_pop(menu->canvas);
    return window->touch_screen ? FINGER_HEIGHT * pawl_window_scale(window) / pixels_per_unit : 0;
}

static float row_height(const PawlTheme *theme, const PawlRow *row, float width)
{
    PawlTextStyle style = pawl_theme_sentence_style(theme, row->color);
    switch (row->type) {
    case PAWL_ROW_SPACE:
        return row->height;
    case PAWL_ROW_TEXT:
        return 2 * PAWL_TEXT_PADDING + pawl_draw_paragraph(NULL, &style, pawl_vec2(0, 0),
                                                           width - 2 * PAWL_ROW_MARGIN, row->label);
    case PAWL_ROW_CAPTIONED:
        return theme->row_height + PAWL_CAPTION_HEIGHT;
    default:
        return theme->row_height;
    }
}

/* Places the rows below and right of the origin, and returns their height. */
static float stack_rows(PawlMenu *menu, float width)
{
    float top = 0;
    float bottom = 0;
    int column = 0;
    float least = finger_height(menu);
    for (size_t i = 0; i < menu->rows.count; i++) {
        PawlRow *row = &menu->rows.items[i];
        if (i == 0 || row->columns != row[-1].columns || ++column == row->columns) {
            column = 0;
            top = bottom;
        }
        float pitch = (width + COLUMN_GAP) / (float)row->columns;
        row->rect = pawl_rect((float)column * pitch, top, pitch - COLUMN_GAP,
                              row_height(&menu->theme, row, pitch - COLUMN_GAP));
        row->rect.h = pawl_max(row->rect.h, row->type >= PAWL_ROW_BUTTON ? least : 0);
        bottom = pawl_max(bottom, top + row->rect.h);
    }
    return bottom;
}

/* The room that the panel may take. A page that is only a little too tall shrinks instead of
 * scrolling, unless it is for fingers. */
static PawlRect find_room(PawlMenu *menu, float width, float height)
{
    if (menu->page.area.w > 0) {
        return pawl_rect_grow(menu->page.area, PANEL_PADDING);
    }
    float fitting = visible_space(menu).h / (height + 2 * WINDOW_MARGIN);
    if (fitting < 1 && fitting >= LEAST_SHRINK && finger_height(menu) == 0) {
        menu->layout.zoom *= fitting;
    }
    PawlRect window = visible_space(menu);
    return pawl_rect_around(pawl_rect_centre(window), width + 2 * PANEL_PADDING,
                            window.h - 2 * WINDOW_MARGIN);
}

static void place_panel(PawlMenu *menu, float width, float content_height)
{
    PawlPageLayout *layout = &menu->layout;
    float title_height = menu->page.title ? 1.2f * menu->theme.title_size : 0;
    float head = menu->page.title ? title_height + 16 : 0;
    float whole = 2 * PANEL_PADDING + head + content_height;
    PawlRect room = find_room(menu, width, whole);
    float height = pawl_min(whole, room.h);
    float top = menu->page.area.w > 0 ? room.y : room.y + (room.h - height) / 2;
    layout->panel = pawl_rect(room.x, top, room.w, height);
    PawlRect inside = pawl_rect_grow(layout->panel, -PANEL_PADDING);
    layout->title = pawl_rect(inside.x, inside.y, inside.w, title_height);
    layout->view = pawl_rect(inside.x, inside.y + head, inside.w, pawl_max(inside.h - head, 1));
}

typedef struct Widgets {
    size_t count;
    const PawlRow *first, *last, *focused;
} Widgets;

static Widgets find_widgets(const PawlMenu *menu)
{
    Widgets widgets = {0};
    for (size_t i = 0; i < menu->rows.count; i++) {
        const PawlRow *row = &menu->rows.items[i];
        if (row->type >= PAWL_ROW_BUTTON) {
            widgets.first = widgets.count++ ? widgets.first : row;
            widgets.last = row;
            widgets.focused = row->id == pawl_ui_focused(menu->ui) ? row : widgets.focused;
        }
    }
    return widgets;
}

/* The nearest scroll that shows the focused row, with a glimpse of the next. The first and last
 * also show what lies beyond them. */
static float scroll_to_focus(const PawlMenu *menu, const Widgets *widgets, float scroll)
{
    PawlRect rect = widgets->focused->rect;
    float view = menu->layout.view.h;
    float glimpse = pawl_clamp((view - rect.h) / 2, 0, menu->theme.row_height / 2);
    scroll = widgets->focused == widgets->first  ? 0
             : widgets->focused == widgets->last ? INFINITY
                                                 : scroll;
    return pawl_min(pawl_max(scroll, rect.y + rect.h + glimpse - view), rect.y - glimpse);
}

static float scroll_by_input(const PawlMenu *menu, const Widgets *widgets, float content_height)
{
    const PawlUiInput *input = pawl_ui_input(menu->ui);
    int key = input->press && input->press->type == PAWL_DEVICE_KEY ? input->press->code : 0;
    int steps = widgets->count < 2 ? input->step_y : 0; /* otherwise they move the focus */
    return 1.5f * menu->theme.row_height * ((float)steps - input->wheel) +
           0.9f * menu->layout.view.h * ((key == PAWL_KEY_PAGE_DOWN) - (key == PAWL_KEY_PAGE_UP)) +
           content_height * ((key == PAWL_KEY_END) - (key == PAWL_KEY_HOME));
}

/* How far down its bar the pointer has dragged the thumb, from 0 to 1; NAN if it has not. */
static float drag_thumb(PawlMenu *menu)
{
    const PawlPageLayout *layout = &menu->layout;
    const PawlUiInput *input = pawl_ui_input(menu->ui);
    pawl_page_push_space(menu);
    PawlVec2 pointer = pawl_canvas_from_pixels(menu->canvas, input->pointer);
    pawl_canvas_pop(menu->canvas);
    menu->dragging_bar = input->pressed
                             ? pawl_rect_contains(pawl_rect_grow(layout->bar, 9), pointer)
                             : menu->dragging_bar && input->down;
    float travel = pawl_max(layout->bar.h - layout->thumb.h, 1);
    return menu->dragging_bar ? (pointer.y - layout->bar.y - layout->thumb.h / 2) / travel : NAN;
}

/* How far down a finger has dragged the rows in this frame. */
static float drag_rows(PawlMenu *menu)
{
    PawlVec2 stroke = pawl_vec2(0, pawl_ui_take_stroke(menu->ui));
    pawl_page_push_space(menu);
    float down = pawl_canvas_from_pixels(menu->canvas, stroke).y -
                 pawl_canvas_from_pixels(menu->canvas, pawl_vec2(0, 0)).y;
    pawl_canvas_pop(menu->canvas);
    return down;
}

/* Returns how far up the rows are drawn. */
static float scroll(PawlMenu *menu, float content_height)
{
    PawlPageLayout *layout = &menu->layout;
    PawlVisit *visit = &menu->visits[menu->depth - 1];
    const PawlUiInput *input = pawl_ui_input(menu->ui);
    Widgets widgets = find_widgets(menu);
    uint64_t focused = widgets.focused ? widgets.focused->id : visit->focused;
    bool shows_focus = focused != visit->focused || input->step_x || input->step_y;
    visit->focused = focused;
    float limit = content_height - layout->view.h;
    if (limit < 0.5f) {
        layout->bar = layout->thumb = (PawlRect){0};
        return visit->scroll = visit->scroll_target = 0;
    }
    layout->bar =
        pawl_rect(layout->view.x + layout->view.w + 10, layout->view.y, 6, layout->view.h);
    layout->thumb = layout->bar;
    layout->thumb.h *= pawl_max(layout->view.h / content_height, 0.08f);

    float pulled = drag_rows(menu);
    visit->scroll -= pulled;
    float target = visit->scroll_target - pulled + scroll_by_input(menu, &widgets, content_height);
    bool pointed_at = widgets.focused && widgets.focused->widget.highlighted && !input->navigating;
    if (widgets.focused && widgets.count > 1 && shows_focus && !pointed_at) {
        target = scroll_to_focus(menu, &widgets, target);
    }
    float dragged = drag_thumb(menu);
    visit->scroll_target = pawl_clamp(isnan(dragged) ? target : dragged * limit, 0, limit);
    float lag = menu->dragging_bar || menu->arrived ? 0 : expf(-18 * pawl_ui_seconds(menu->ui));
    visit->scroll = pawl_clamp(pawl_lerp(visit->scroll_target, visit->scroll, lag), 0, limit);
    layout->thumb.y += (layout->bar.h - layout->thumb.h) * visit->scroll / limit;
    return visit->scroll;
}

void pawl_page_lay_out(PawlMenu *menu)
{
    float width = page_width(menu);
    zoom_to_width(menu, width);
    float content_height = stack_rows(menu, width);
    place_panel(menu, width, content_height);
    float scrolled = scroll(menu, content_height);
    pawl_page_push_space(menu);
    for (size_t i = 0; i < menu->rows.count; i++) {
        PawlRow *row = &menu->rows.items[i];
        row->rect.x += menu->layout.view.x;
        row->rect.y += menu->layout.view.y - scrolled;
        if (row->type >= PAWL_ROW_BUTTON) {
            pawl_ui_move_widget(menu->ui, row->id, row->rect);
        }
    }
    pawl_canvas_pop(menu->canvas);
}
