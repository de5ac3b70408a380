/* What each kind of row does with the input. */
#include "menu_internal.h"
#include "ui/ui_internal.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>
#include <pawl/render/tween.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SWITCH_SECONDS 0.12f
#define GRIP_REACH 16.0f /* how far before its track a slider can be gripped */

/* A row between its call's start and end. The canvas is in the page's space meanwhile. */
typedef struct OpenRow {
    PawlRow row;
    const PawlRow *before; /* NULL if it is new */
    const char *id;
    PawlVec2 pointer;
} OpenRow;

static const char *keep(PawlMenu *menu, const char *text)
{
    const char *copy = pawl_arena_copy_string(&menu->strings, text);
    return copy ? copy : "";
}

/* If memory has run out, the row is not drawn. */
static void add_row(PawlMenu *menu, PawlRow row)
{
    row.columns = menu->columns;
    (void)pawl_array_push(menu->allocator, &menu->rows, row);
}

static const PawlRow *find_row(const PawlRows *rows, uint64_t id)
{
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].id == id) {
            return &rows->items[i];
        }
    }
    return NULL;
}

/* The label, or "Label #2" for the second row that has it. */
static const char *unique_id(PawlMenu *menu, const char *label)
{
    int number = 1;
    for (size_t i = 0; i < menu->rows.count; i++) {
        const PawlRow *row = &menu->rows.items[i];
        number += row->type >= PAWL_ROW_BUTTON && strcmp(row->label, label) == 0;
    }
    if (number == 1) {
        return label;
    }
    char id[256];
    pawl_format(id, sizeof id, "%.200s #%d", label, number);
    return keep(menu, id);
}

static OpenRow open_row(PawlMenu *menu, PawlRowType type, const char *label)
{
    OpenRow open = {.row = {.type = type, .label = keep(menu, label), .value = ""},
                    .id = unique_id(menu, label)};
    open.row.id = pawl_hash_string(open.id, 0);
    open.before = find_row(&menu->before, open.row.id);
    /* A new row has no place yet, so the pointer cannot reach it. */
    open.row.rect = open.before ? open.before->rect : (PawlRect){0};
    pawl_page_push_space(menu);
    pawl_canvas_clip(menu->canvas, menu->layout.view);
    open.pointer = pawl_canvas_from_pixels(menu->canvas, pawl_ui_input(menu->ui)->pointer);
    return open;
}

static void play(const PawlMenu *menu, const char *sound)
{
    if (menu->audio && pawl_audio_has_sound(menu->audio, sound)) {
        pawl_audio_play(menu->audio, sound);
    }
}

static void close_row(PawlMenu *menu, const OpenRow *open)
{
    PawlWidget widget = open->row.widget;
    bool lit_up = widget.highlighted && open->before && !open->before->widget.highlighted;
    if (widget.activated || widget.changed || lit_up) {
        play(menu, widget.activated ? menu->theme.choose_sound : menu->theme.move_sound);
    }
    pawl_canvas_pop(menu->canvas);
    add_row(menu, open->row);
}

void pawl_menu_heading(PawlMenu *menu, const char *text)
{
    add_row(menu, (PawlRow){.type = PAWL_ROW_HEADING, .label = keep(menu, text)});
}

static void add_text(PawlMenu *menu, PawlColor color, const char *format, va_list arguments)
    PAWL_PRINTF(3, 0);

static void add_text(PawlMenu *menu, PawlColor color, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : pawl_arena_alloc(&menu->strings, (size_t)length + 1, 1);
    if (text) {
        pawl_format_v(text, (size_t)length + 1, format, arguments);
        add_row(menu, (PawlRow){.type = PAWL_ROW_TEXT, .label = text, .color = color});
    }
}

void pawl_menu_text(PawlMenu *menu, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_text(menu, menu->theme.text, format, arguments);
    va_end(arguments);
}

void pawl_menu_colored_text(PawlMenu *menu, PawlColor color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_text(menu, color, format, arguments);
    va_end(arguments);
}

PawlRect pawl_menu_space(PawlMenu *menu, float height)
{
    size_t index = menu->rows.count;
    add_row(menu, (PawlRow){.type = PAWL_ROW_SPACE, .height = pawl_max(height, 0)});
    if (index >= menu->before.count) {
        return (PawlRect){0};
    }
    PawlRect rect = menu->before.items[index].rect;
    pawl_page_push_space(menu);
    PawlVec2 low = pawl_canvas_to_pixels(menu->canvas, pawl_vec2(rect.x, rect.y));
    PawlVec2 high =
        pawl_canvas_to_pixels(menu->canvas, pawl_vec2(rect.x + rect.w, rect.y + rect.h));
    pawl_canvas_pop(menu->canvas);
    low = pawl_canvas_from_pixels(menu->canvas, low);
    high = pawl_canvas_from_pixels(menu->canvas, high);
    return pawl_rect(low.x, low.y, high.x - low.x, high.y - low.y);
}

void pawl_menu_columns(PawlMenu *menu, int count)
{
    menu->columns = count > 1 ? count : 1;
}

static bool add_button(PawlMenu *menu, PawlRowType type, const char *label, const char *value,
                       bool shortcut)
{
    OpenRow open = open_row(menu, type, label);
    open.row.value = keep(menu, value);
    open.row.widget = pawl_ui_button(menu->ui, open.id, open.row.rect);
    open.row.widget.activated |= shortcut;
    close_row(menu, &open);
    return open.row.widget.activated;
}

bool pawl_menu_button(PawlMenu *menu, const char *label)
{
    return add_button(menu, PAWL_ROW_BUTTON, label, "", false);
}

bool pawl_menu_captioned(PawlMenu *menu, const char *label, const char *caption)
{
    return add_button(menu, PAWL_ROW_CAPTIONED, label, caption, false);
}

bool pawl_menu_entry(PawlMenu *menu, const char *label, const char *value)
{
    return add_button(menu, PAWL_ROW_ENTRY, label, value, false);
}

bool pawl_menu_back(PawlMenu *menu, const char *label)
{
    return add_button(menu, PAWL_ROW_BUTTON, label, "", pawl_ui_input(menu->ui)->back);
}

bool pawl_menu_toggle(PawlMenu *menu, const char *label, bool *value)
{
    OpenRow open = open_row(menu, PAWL_ROW_TOGGLE, label);
    int index = *value;
    open.row.widget = pawl_ui_choice(menu->ui, open.id, open.row.rect, &index, 2);
    *value = index;
    float change = pawl_ui_seconds(menu->ui) / SWITCH_SECONDS;
    open.row.share = pawl_approach(open.before ? open.before->share : *value, *value, change);
    close_row(menu, &open);
    return open.row.widget.changed;
}

bool pawl_menu_choice(PawlMenu *menu, const char *label, int *index, const char *const *names)
{
    int count = 0;
    while (names[count]) {
        count++;
    }
    OpenRow open = open_row(menu, PAWL_ROW_CHOICE, label);
    int step = 0;
    open.row.widget = pawl_ui_stepper(menu->ui, open.id, open.row.rect, &step);
    if (open.row.widget.activated) {
        PawlRect left_arrow = pawl_row_control(open.row.rect);
        left_arrow.w /= 4;
        bool back =
            pawl_ui_input(menu->ui)->released && pawl_rect_contains(left_arrow, open.pointer);
        step = back ? -1 : 1;
    }
    int chosen = step && count ? ((*index + step) % count + count) % count : *index;
    open.row.widget.changed = chosen != *index;
    *index = chosen;
    open.row.value = chosen >= 0 && chosen < count ? keep(menu, names[chosen]) : "";
    close_row(menu, &open);
    return open.row.widget.changed;
}

/* Whether the pointer drags the row's control, having gripped it within `grip`. */
static bool is_dragged(PawlMenu *menu, const OpenRow *open, PawlRect grip)
{
    const PawlUiInput *input = pawl_ui_input(menu->ui);
    if (open->row.widget.held && input->pressed) {
        menu->dragging = pawl_rect_contains(grip, open->pointer);
    }
    bool let_go = input->released && open->before && open->before->widget.held;
    return menu->dragging && (open->row.widget.held || let_go);
}

PawlSliderRange pawl_slider_range_with_defaults(PawlSliderRange range)
{
    range.high = range.low == 0 && range.high == 0 ? 1 : range.high;
    range.step = range.step > 0 ? range.step : (range.high - range.low) / 20;
    if (range.shown_times == 0) {
        range.shown_times = range.low == 0 && range.high == 1 ? 100 : 1;
    }
    return range;
}

/* As few as tell every step from the next, up to 3. */
static int decimals_for(float step)
{
    int decimals = 0;
    for (; decimals < 3 && (step < 0.99f || fabsf(step - roundf(step)) > 0.01f); decimals++) {
        step *= 10;
    }
    return decimals;
}

bool pawl_menu_slider(PawlMenu *menu, const char *label, float *value, PawlSliderRange range)
{
    range = pawl_slider_range_with_defaults(range);
    float span = range.high - range.low;
    OpenRow open = open_row(menu, PAWL_ROW_SLIDER, label);
    int step = 0;
    open.row.widget = pawl_ui_stepper(menu->ui, open.id, open.row.rect, &step);
    open.row.widget.activated = false;

    PawlRect track = pawl_row_slider_track(open.row.rect);
    bool dragged =
        is_dragged(menu, &open, pawl_rect_grow(track, GRIP_REACH)) && pawl_ui_may_slide(menu->ui);
    if ((dragged || step) && span > 0) {
        float above_low = dragged ? span * (open.pointer.x - track.x) / track.w
                                  : *value - range.low + (float)step * range.step;
        float snapped = range.low + roundf(above_low / range.step) * range.step;
        snapped = pawl_clamp(snapped, range.low, range.high);
        open.row.widget.changed = snapped != *value;
        *value = snapped;
    }
    char shown[48];
    pawl_format(shown, sizeof shown, "%.*f", decimals_for(range.step * range.shown_times),
                *value * range.shown_times);
    open.row.value = keep(menu, shown);
    open.row.share = span > 0 ? pawl_clamp((*value - range.low) / span, 0, 1) : 0;
    close_row(menu, &open);
    return open.row.widget.changed;
}

/* The gap between characters that is nearest to `x`, measured from the text's start. */
static size_t offset_at(PawlMenu *menu, const char *text, float x)
{
    size_t offset = 0;
    for (float left = 0; text[offset];) {
        size_t next = pawl_text_next(text, offset);
        float right = pawl_row_text_width(menu, text, next);
        if (x < (left + right) / 2) {
            break;
        }
        offset = next;
        left = right;
    }
    return offset;
}

/* Follows the pointer with the caret, and the caret with the text. */
static void follow_caret(PawlMenu *menu, OpenRow *open, const char *text, PawlTextCursor *cursor)
{
    PawlRect box = pawl_row_text_box(open->row.rect);
    float shift = open->before ? open->before->text_shift : 0;
    if (is_dragged(menu, open, pawl_row_control(open->row.rect))) {
        cursor->caret = offset_at(menu, text, open->pointer.x - box.x + shift);
        cursor->anchor = pawl_ui_input(menu->ui)->pressed ? cursor->caret : cursor->anchor;
    }
    float caret = pawl_row_text_width(menu, text, cursor->caret);
    float hidden = pawl_max(pawl_row_text_width(menu, text, strlen(text)) - box.w, 0);
    open->row.text_shift =
        open->before ? pawl_min(pawl_clamp(shift, caret - box.w, caret), hidden) : 0;
    bool still = open->before && open->before->editing && !open->row.widget.changed &&
                 open->before->cursor.caret == cursor->caret;
    menu->caret_seconds = still ? menu->caret_seconds + pawl_ui_seconds(menu->ui) : 0;
    open->row.editing = true;
    open->row.cursor = *cursor;
}

bool pawl_menu_text_field(PawlMenu *menu, const char *label, char *text, size_t size)
{
    OpenRow open = open_row(menu, PAWL_ROW_TEXT_FIELD, label);
    open.row.widget = pawl_ui_text_field(menu->ui, open.id, open.row.rect, text, size);
    PawlTextCursor *cursor = pawl_ui_text_cursor(menu->ui, open.id);
    if (cursor) {
        follow_caret(menu, &open, text, cursor);
    }
    open.row.value = keep(menu, text);
    close_row(menu, &open);
    return open.row.widget.changed;
}

bool pawl_menu_text_entered(const PawlMenu *menu)
{
    const PawlRow *row = menu->rows.count ? &menu->rows.items[menu->rows.count - 1] : NULL;
    return row && row->type == PAWL_ROW_TEXT_FIELD && row->widget.activated;
}
