#include "canvas/canvas_internal.h"
#include "ui_internal.h"

#include <pawl/core/hash.h>
#include <pawl/render/tween.h>

#include <math.h>
#include <string.h>

#define FINGER_SLOP 10.0f /* in the window's units */
#define RESPONSE_SECONDS 0.1f

typedef struct Record {
    uint64_t id;
    PawlRect pixels;
    bool focusable;
    bool keeps_steps_x; /* left and right change its value */
    float glow, push;
} Record;

typedef struct Records {
    Record items[PAWL_UI_MAX_WIDGETS];
    size_t count;
} Records;

struct PawlUi {
    PawlCanvas *canvas;
    PawlUiReader reader;
    PawlUiInput idle;
    float seconds;
    bool enabled, navigable;
    bool steps_y_taken;
    uint64_t focused, held;
    uint64_t wanted; /* by pawl_ui_focus, for a widget that may not have appeared yet */
    bool next_takes_focus;
    uint64_t to_activate, activating; /* by pawl_ui_activate: in the next frame, and in this */
    uint64_t frame;
    Records now, before;

    uint64_t editing; /* the text field that has the keys, or 0 */
    PawlTextCursor cursor;
    bool entered, left; /* Enter or Escape ended the editing in this frame */
};

PawlUi *pawl_ui_create(PawlCanvas *canvas, PawlError *error)
{
    const PawlWindow *window = pawl_canvas_window(canvas);
    PawlUi *ui = pawl_alloc(pawl_window_allocator(window), 1, sizeof *ui);
    if (!ui) {
        pawl_fail_memory(error);
        return NULL;
    }
    ui->canvas = canvas;
    ui->reader.allocator = pawl_window_allocator(window);
    ui->reader.input.pointer = pawl_window_mouse_position(window);
    return ui;
}

void pawl_ui_destroy(PawlUi *ui)
{
    if (ui) {
        pawl_array_free(ui->reader.allocator, &ui->reader.queue);
        pawl_free(ui->reader.allocator, ui);
    }
}

PawlCanvas *pawl_ui_canvas(const PawlUi *ui)
{
    return ui->canvas;
}

/* Keeps from everything else the keys that the text field uses. */
static void give_keys_to_text_field(PawlUi *ui)
{
    PawlUiInput *input = &ui->reader.input;
    ui->entered = input->accept && ui->reader.text.key != PAWL_KEY_SPACE;
    ui->left = input->back || input->pressed;
    input->accept = input->back = false;
    input->step_x = 0;
    if (input->press && input->press->type == PAWL_DEVICE_KEY) {
        input->press = NULL;
    }
}

void pawl_ui_begin(PawlUi *ui, PawlDeviceEvents events, float seconds)
{
    ui->reader.slop = FINGER_SLOP * pawl_window_scale(pawl_canvas_window(ui->canvas));
    pawl_ui_read(&ui->reader, events, seconds);
    if (ui->editing) {
        give_keys_to_text_field(ui);
    }
    ui->frame++;
    ui->activating = ui->to_activate;
    ui->to_activate = 0;
    ui->idle = (PawlUiInput){.pointer = ui->reader.input.pointer,
                             .navigating = ui->reader.input.navigating};
    ui->seconds = seconds;
    ui->enabled = ui->navigable = true;
    ui->steps_y_taken = false;
    ui->before.count = ui->now.count;
    memcpy(ui->before.items, ui->now.items, ui->now.count * sizeof(Record));
    ui->now.count = 0;
}

static const Record *find(const Records *records, uint64_t id)
{
    for (size_t i = 0; i < records->count; i++) {
        if (records->items[i].id == id) {
            return &records->items[i];
        }
    }
    return NULL;
}

/* The next that can take the focus after `from`, in the order of the calls; from NULL, the
 * first. */
static const Record *next_in_order(const Records *records, const Record *from, int direction)
{
    size_t count = records->count;
    size_t start = from ? (size_t)(from - records->items) : count - 1;
    for (size_t i = 1; i <= count; i++) {
        const Record *record = &records->items[(start + (direction > 0 ? i : count - i)) % count];
        if (record->focusable) {
            return record;
        }
    }
    return NULL;
}

static float gap(float start, float length, float other_start, float other_length)
{
    return pawl_max(pawl_max(start - other_start - other_length, other_start - start - length), 0);
}

/* The nearest in a direction. Past the top or bottom it wraps round. */
static const Record *next_on_screen(const Records *records, const Record *from, int x, int y)
{
    const float wrap = 1e5f;
    const Record *best = from;
    float best_cost = INFINITY;
    for (const Record *record = records->items; record < records->items + records->count;
         record++) {
        PawlRect a = from->pixels;
        PawlRect b = record->pixels;
        PawlVec2 offset = glms_vec2_sub(pawl_rect_centre(b), pawl_rect_centre(a));
        float ahead = offset.x * x + offset.y * y;
        float aside = x ? gap(a.y, a.h, b.y, b.h) : gap(a.x, a.w, b.x, b.w);
        float least = (x ? pawl_max(a.w, b.w) : pawl_min(a.h, b.h)) / 2;
        if (!record->focusable || (x ? ahead : fabsf(ahead)) < least) {
            continue;
        }
        float cost = ahead + (x ? 4 : 0.5f) * aside + (ahead < 0 ? wrap : 0) +
                     0.05f * fabsf(x ? offset.y : offset.x);
        if (cost < best_cost) {
            best = record;
            best_cost = cost;
        }
    }
    return best;
}

void pawl_ui_end(PawlUi *ui)
{
    const PawlUiInput *input = &ui->reader.input;
    const Record *wanted = find(&ui->now, ui->wanted);
    const Record *focus = find(&ui->now, ui->focused);
    int x = focus && focus->keeps_steps_x ? 0 : input->step_x;
    int y = ui->steps_y_taken ? 0 : input->step_y;
    if (wanted && wanted->focusable) {
        focus = wanted;
        ui->wanted = 0;
    } else if (!focus || !focus->focusable) {
        focus = next_in_order(&ui->now, NULL, 1);
    } else if (ui->reader.tab) {
        focus = next_in_order(&ui->now, focus, ui->reader.tab);
    } else if (x || y) {
        focus = next_on_screen(&ui->now, focus, x, y);
    }
    ui->focused = focus ? focus->id : 0;
    ui->editing = ui->editing == ui->focused ? ui->editing : 0;
    ui->next_takes_focus = false;
    ui->held = input->down ? ui->held : 0;
}

const PawlUiInput *pawl_ui_input(const PawlUi *ui)
{
    return ui->enabled ? &ui->reader.input : &ui->idle;
}

float pawl_ui_seconds(const PawlUi *ui)
{
    return ui->seconds;
}

uint64_t pawl_ui_frame(const PawlUi *ui)
{
    return ui->frame;
}

void pawl_ui_enable(PawlUi *ui, bool enabled)
{
    ui->enabled = enabled;
}

void pawl_ui_navigable(PawlUi *ui, bool navigable)
{
    ui->navigable = navigable;
}

void pawl_ui_focus(PawlUi *ui, const char *id)
{
    ui->wanted = pawl_hash_string(id, 0);
}

bool pawl_ui_has_focus(const PawlUi *ui, const char *id)
{
    return ui->focused == pawl_hash_string(id, 0);
}

uint64_t pawl_ui_focused(const PawlUi *ui)
{
    return ui->focused;
}

void pawl_ui_set_focused(PawlUi *ui, uint64_t id)
{
    ui->focused = id;
    ui->next_takes_focus = id == 0;
}

void pawl_ui_move_widget(PawlUi *ui, uint64_t id, PawlRect rect)
{
    const Record *record = find(&ui->now, id);
    if (record) {
        ui->now.items[record - ui->now.items].pixels = pawl_canvas_pixel_bounds(ui->canvas, rect);
    }
}

bool pawl_ui_shows(const PawlUi *ui, const char *id)
{
    return find(&ui->now, pawl_hash_string(id, 0)) != NULL;
}

bool pawl_ui_activate(PawlUi *ui, const char *id)
{
    bool shown = pawl_ui_shows(ui, id);
    ui->to_activate = shown ? pawl_hash_string(id, 0) : 0;
    return shown;
}

PawlRect pawl_ui_bounds(const PawlUi *ui, const char *id)
{
    const Record *record = find(&ui->now, pawl_hash_string(id, 0));
    return record ? record->pixels : (PawlRect){0};
}

static bool pointer_is_over(const PawlUi *ui, PawlRect rect)
{
    PawlVec2 pointer = ui->reader.input.pointer;
    return ui->enabled && pawl_canvas_shows_pixel(ui->canvas, pointer) &&
           pawl_rect_contains(rect, pawl_canvas_from_pixels(ui->canvas, pointer));
}

/* `step` receives left and right while the widget has the focus; if NULL they move the focus. */
static PawlWidget track(PawlUi *ui, const char *name, PawlRect rect, int *step)
{
    PawlWidget widget = {0};
    if (!ui->enabled || ui->now.count == PAWL_UI_MAX_WIDGETS) {
        return widget;
    }
    const PawlUiInput *input = &ui->reader.input;
    uint64_t id = pawl_hash_string(name, 0);
    bool over = pointer_is_over(ui, rect) && (!ui->held || ui->held == id);
    if (over && input->pressed) {
        ui->held = id;
    }
    bool pointed_at = over && !input->navigating && (!ui->editing || input->pressed);
    if (ui->navigable && (pointed_at || ui->next_takes_focus || ui->activating == id)) {
        ui->focused = id;
        ui->next_takes_focus = false;
    }
    bool focused = ui->navigable && ui->focused == id;
    widget.held = ui->held == id && input->down;
    widget.activated = (over && ui->held == id && input->released) || (focused && input->accept) ||
                       ui->activating == id;
    widget.highlighted = input->navigating ? focused : over || widget.held;
    if (step) {
        *step = focused ? input->step_x : 0;
    }

    const Record *before = find(&ui->before, id);
    float change = ui->seconds / RESPONSE_SECONDS;
    widget.glow = pawl_approach(before ? before->glow : 0, widget.highlighted, change);
    widget.push = widget.activated
                      ? 1
                      : pawl_approach(before ? before->push : 0, widget.held && over, change);
    ui->now.items[ui->now.count++] = (Record){id,
                                              pawl_canvas_pixel_bounds(ui->canvas, rect),
                                              ui->navigable,
                                              step != NULL,
                                              widget.glow,
                                              widget.push};
    return widget;
}

PawlWidget pawl_ui_button(PawlUi *ui, const char *id, PawlRect rect)
{
    return track(ui, id, rect, NULL);
}

PawlWidget pawl_ui_stepper(PawlUi *ui, const char *id, PawlRect rect, int *step)
{
    *step = 0;
    return track(ui, id, rect, step);
}

PawlWidget pawl_ui_toggle(PawlUi *ui, const char *id, PawlRect rect, bool *value)
{
    PawlWidget widget = track(ui, id, rect, NULL);
    widget.changed = widget.activated;
    *value ^= widget.changed;
    return widget;
}

bool pawl_ui_may_slide(const PawlUi *ui)
{
    PawlStroke stroke = ui->reader.stroke;
    return stroke == PAWL_STROKE_STILL ? ui->reader.input.released : stroke != PAWL_STROKE_VERTICAL;
}

PawlWidget pawl_ui_slider(PawlUi *ui, const char *id, PawlRect rect, float *value, float step)
{
    int steps = 0;
    PawlWidget widget = track(ui, id, rect, &steps);
    float wanted = *value + steps * step;
    bool released = ui->reader.input.released && ui->held == pawl_hash_string(id, 0);
    if ((widget.held || released) && pawl_ui_may_slide(ui)) {
        wanted =
            (pawl_canvas_from_pixels(ui->canvas, ui->reader.input.pointer).x - rect.x) / rect.w;
    }
    wanted = pawl_clamp(wanted, 0, 1);
    widget.changed = wanted != *value;
    *value = wanted;
    return widget;
}

PawlWidget pawl_ui_choice(PawlUi *ui, const char *id, PawlRect rect, int *index, int count)
{
    int steps = 0;
    PawlWidget widget = track(ui, id, rect, &steps);
    steps += widget.activated;
    widget.changed = steps != 0 && count > 1;
    if (widget.changed) {
        *index = (*index + steps + count) % count;
    }
    return widget;
}

PawlWidget pawl_ui_text_field(PawlUi *ui, const char *id, PawlRect rect, char *text, size_t size)
{
    PawlWidget widget = track(ui, id, rect, NULL);
    if (!ui->enabled) {
        return widget;
    }
    uint64_t hash = pawl_hash_string(id, 0);
    const PawlTextInput *input = &ui->reader.text;
    bool was_editing = ui->editing == hash;
    /* In its first frame, what is typed comes from the key that brought the field up. */
    bool typed = input->typed[0] && find(&ui->before, hash);
    bool typing =
        ui->focused == hash && (typed || input->command || input->key == PAWL_KEY_BACKSPACE);
    bool chosen = widget.activated && input->key != PAWL_KEY_SPACE;
    if (!was_editing && (chosen || widget.held || typing)) {
        ui->editing = ui->focused = hash;
        ui->cursor.caret = ui->cursor.anchor = strlen(text);
    }
    if (widget.activated && pawl_ui_input(ui)->released) {
        pawl_window_ask_for_text(pawl_canvas_window(ui->canvas), text);
    }
    if (was_editing || typing) {
        widget.changed =
            pawl_text_edit(text, size, &ui->cursor, input, pawl_canvas_window(ui->canvas));
    }
    widget.activated = was_editing && ui->entered;
    if (was_editing && (ui->entered || (ui->left && !widget.held))) {
        ui->editing = 0;
    }
    return widget;
}

PawlTextCursor *pawl_ui_text_cursor(PawlUi *ui, const char *id)
{
    return ui->editing == pawl_hash_string(id, 0) ? &ui->cursor : NULL;
}

float pawl_ui_take_stroke(PawlUi *ui)
{
    if (!ui->enabled || ui->reader.stroke_y == 0) {
        return 0;
    }
    ui->held = UINT64_MAX; /* no widget's, so that none is pressed or pointed at */
    return ui->reader.stroke_y;
}

void pawl_ui_scroll(PawlUi *ui, PawlScroll *scroll, PawlRect view, float content_height)
{
    const PawlUiInput *input = pawl_ui_input(ui);
    int key = input->press && input->press->type == PAWL_DEVICE_KEY ? input->press->code : 0;
    float y = pawl_canvas_from_pixels(ui->canvas, input->pointer).y;
    float limit = pawl_max(content_height - view.h, 0);
    ui->steps_y_taken |= ui->enabled && limit > 0;

    scroll->target += (input->step_y - input->wheel) * view.h / 8 +
                      ((key == PAWL_KEY_PAGE_DOWN) - (key == PAWL_KEY_PAGE_UP)) * view.h * 0.9f +
                      ((key == PAWL_KEY_END) - (key == PAWL_KEY_HOME)) * content_height;
    if (scroll->dragging) {
        scroll->offset = scroll->target += scroll->last_y - y;
    }
    scroll->dragging = input->pressed ? pointer_is_over(ui, view) : scroll->dragging && input->down;
    scroll->last_y = y;
    scroll->target = pawl_clamp(scroll->target, 0, limit);
    float eased = pawl_lerp(scroll->target, scroll->offset, expf(-18 * ui->seconds));
    scroll->offset = pawl_clamp(eased, 0, limit);
}

void pawl_draw_focus(PawlUi *ui, PawlWidget widget, PawlRect rect)
{
    if (!widget.highlighted || !ui->reader.input.navigating) {
        return;
    }
    float side = pawl_min(rect.w, rect.h);
    float width = pawl_min(side / 20, 8);
    float radius = pawl_min(side / 2, 80) + 2 * width;
    PawlRect ring = pawl_rect_grow(rect, 2 * width);
    pawl_draw_frame(ui->canvas, ring, radius, 2 * width, pawl_rgba(0x000000, 0.6f));
    pawl_draw_frame(ui->canvas, pawl_rect_grow(ring, -width / 2), radius - width / 2, width,
                    pawl_rgb(0xffffff));
}
