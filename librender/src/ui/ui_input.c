#include "ui_internal.h"

#include <pawl/core/text.h>

#include <math.h>
#include <string.h>

#define FIRST_REPEAT 0.4f
#define LATER_REPEAT 0.11f

static void note_press(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    reader->press = *event;
    reader->input.press = &reader->press;
    reader->input.navigating = event->type != PAWL_DEVICE_MOUSE_BUTTON;
}

/* Each of these returns whether the event is all that this frame may take. */
static bool read_key(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    PawlUiInput *input = &reader->input;
    int key = event->code;
    if (key == PAWL_KEY_LEFT_SHIFT || key == PAWL_KEY_RIGHT_SHIFT) {
        reader->shift = event->down;
    }
    if (!event->down) {
        return false;
    }
    reader->text.key = key;
    reader->text.selecting = reader->shift;
    input->step_x = (key == PAWL_KEY_RIGHT) - (key == PAWL_KEY_LEFT);
    input->step_y = (key == PAWL_KEY_DOWN) - (key == PAWL_KEY_UP);
    reader->tab = key == PAWL_KEY_TAB ? (reader->shift ? -1 : 1) : 0;
    if (event->repeat) {
        /* Repeats that piled up during a slow frame count once. */
        return false;
    }
    note_press(reader, event);
    input->accept = key == PAWL_KEY_ENTER || key == PAWL_KEY_PAD_ENTER || key == PAWL_KEY_SPACE;
    input->back = key == PAWL_KEY_ESCAPE;
    return true;
}

static bool read_mouse_button(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    PawlUiInput *input = &reader->input;
    input->pointer = event->position;
    if (event->down) {
        note_press(reader, event);
        reader->stroke = event->by_finger ? PAWL_STROKE_STILL : PAWL_STROKE_NONE;
        reader->landed = event->position;
    }
    if (event->code == PAWL_MOUSE_LEFT) {
        input->pressed = event->down;
        input->released = input->down && !event->down;
        input->down = event->down;
    }
    return true;
}

static void follow_stroke(PawlUiReader *reader, PawlVec2 to)
{
    PawlVec2 gone = glms_vec2_sub(to, reader->landed);
    if (reader->stroke == PAWL_STROKE_STILL && glms_vec2_norm(gone) > reader->slop) {
        reader->stroke =
            fabsf(gone.y) > fabsf(gone.x) ? PAWL_STROKE_VERTICAL : PAWL_STROKE_SIDEWAYS;
    }
    if (reader->stroke == PAWL_STROKE_VERTICAL) {
        reader->stroke_y += to.y - reader->input.pointer.y;
    }
}

static void hold_direction(PawlUiReader *reader, int x, int y)
{
    reader->input.step_x = reader->held_x = x;
    reader->input.step_y = reader->held_y = y;
    reader->repeat_in = FIRST_REPEAT;
    reader->input.navigating |= x || y;
}

static bool read_pad_button(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    int button = event->code;
    int x = (button == PAWL_GAMEPAD_RIGHT) - (button == PAWL_GAMEPAD_LEFT);
    int y = (button == PAWL_GAMEPAD_DOWN) - (button == PAWL_GAMEPAD_UP);
    if (x || y) {
        hold_direction(reader, x * event->down, y * event->down);
    }
    if (event->down) {
        note_press(reader, event);
        reader->input.accept = button == PAWL_GAMEPAD_A;
        reader->input.back = button == PAWL_GAMEPAD_B;
    }
    return event->down;
}

static bool read_pad_axis(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    int *leaning = &reader->leaning[event->code];
    /* It must come well back before it counts again, so that a trembling thumb steps once. */
    float threshold = *leaning ? 0.35f : 0.5f;
    int lean = fabsf(event->value) < threshold ? 0 : event->value < 0 ? -1 : 1;
    if (lean == *leaning) {
        return false;
    }
    *leaning = lean;
    if (event->code == PAWL_GAMEPAD_LEFT_X) {
        hold_direction(reader, lean, 0);
    } else if (event->code == PAWL_GAMEPAD_LEFT_Y) {
        hold_direction(reader, 0, lean);
    } else if (event->code >= PAWL_GAMEPAD_LEFT_TRIGGER && lean) {
        note_press(reader, event);
    }
    return lean != 0;
}

static bool read_text(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    char *typed = reader->text.typed;
    pawl_format_append(typed, sizeof reader->text.typed, "%s", event->text);
    return strlen(typed) + sizeof event->text > sizeof reader->text.typed;
}

static bool read_event(PawlUiReader *reader, const PawlDeviceEvent *event)
{
    PawlUiInput *input = &reader->input;
    switch (event->type) {
    case PAWL_DEVICE_KEY:
        return read_key(reader, event);
    case PAWL_DEVICE_MOUSE_BUTTON:
        return read_mouse_button(reader, event);
    case PAWL_DEVICE_GAMEPAD_BUTTON:
        return read_pad_button(reader, event);
    case PAWL_DEVICE_GAMEPAD_AXIS:
        return read_pad_axis(reader, event);
    case PAWL_DEVICE_TEXT:
        return read_text(reader, event);
    case PAWL_DEVICE_EDIT:
        reader->text.command = event->code;
        return true;
    case PAWL_DEVICE_MOUSE_MOVE:
        if (input->down) {
            follow_stroke(reader, event->position);
        }
        input->pointer = event->position;
        input->navigating = false;
        return false;
    case PAWL_DEVICE_WHEEL:
        input->wheel += event->delta.y;
        return false;
    case PAWL_DEVICE_FOCUS:
        input->lost_focus = !event->down;
        input->down &= event->down;
        return input->lost_focus;
    default:
        return false;
    }
}

void pawl_ui_read(PawlUiReader *reader, PawlDeviceEvents events, float seconds)
{
    for (size_t i = 0; i < events.count; i++) {
        (void)pawl_array_push(reader->allocator, &reader->queue, events.items[i]);
    }
    PawlUiInput *input = &reader->input;
    *input = (PawlUiInput){
        .pointer = input->pointer, .down = input->down, .navigating = input->navigating};
    reader->tab = 0;
    reader->stroke_y = 0;
    reader->text = (PawlTextInput){0};

    size_t taken = 0;
    bool full = false;
    while (taken < reader->queue.count && !full) {
        full = read_event(reader, &reader->queue.items[taken++]);
    }
    if (taken) {
        reader->queue.count -= taken;
        memmove(reader->queue.items, reader->queue.items + taken,
                reader->queue.count * sizeof(PawlDeviceEvent));
    }
    if (!full && (reader->held_x || reader->held_y) && (reader->repeat_in -= seconds) <= 0) {
        hold_direction(reader, reader->held_x, reader->held_y);
        reader->repeat_in = LATER_REPEAT;
    }
}
