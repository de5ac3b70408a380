/* The events that every system builds in the same way from what it is told. */
#include "window.h"

#include <utf8proc.h>

static bool push(PawlWindow *window, PawlDeviceEvent event)
{
    return pawl_array_push(window->allocator, &window->queued, event);
}

void pawl_queue_event(PawlWindow *window, PawlDeviceEvent event)
{
    event.position = window->mouse;
    push(window, event);
}

/* A layout with no Latin letters, such as Russian, has its shortcuts where a US keyboard does. */
static int shortcut_letter(int key)
{
    const char *typed = pawl_native_key_text(key);
    if (!typed || (unsigned char)typed[0] > 127) {
        return key;
    }
    return utf8proc_toupper(typed[0]);
}

static PawlEdit edit_of_key(int key, unsigned modifiers)
{
    if (modifiers == PAWL_MODIFIER_SHIFT) {
        return key == PAWL_KEY_INSERT   ? PAWL_EDIT_PASTE
               : key == PAWL_KEY_DELETE ? PAWL_EDIT_CUT
                                        : PAWL_EDIT_NONE;
    }
    if (modifiers != PAWL_MODIFIER_CONTROL) {
        return PAWL_EDIT_NONE;
    }
    switch (shortcut_letter(key)) {
    case 'C':
    case PAWL_KEY_INSERT:
        return PAWL_EDIT_COPY;
    case 'X':
        return PAWL_EDIT_CUT;
    case 'V':
        return PAWL_EDIT_PASTE;
    case 'A':
        return PAWL_EDIT_SELECT_ALL;
    default:
        return PAWL_EDIT_NONE;
    }
}

void pawl_queue_key(PawlWindow *window, PawlDeviceEvent key, unsigned modifiers)
{
    if (key.code <= 0 || key.code >= PAWL_KEY_COUNT) {
        return;
    }
    pawl_queue_event(window, key);
    PawlEdit edit = key.down ? edit_of_key(key.code, modifiers) : PAWL_EDIT_NONE;
    if (edit) {
        pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_EDIT, .code = edit});
    }
}

void pawl_queue_character(PawlWindow *window, uint32_t character)
{
    utf8proc_int32_t point = (utf8proc_int32_t)character;
    if (utf8proc_codepoint_valid(point) && utf8proc_category(point) != UTF8PROC_CATEGORY_CC) {
        PawlDeviceEvent event = {.type = PAWL_DEVICE_TEXT};
        utf8proc_encode_char(point, (utf8proc_uint8_t *)event.text);
        pawl_queue_event(window, event);
    }
}

void pawl_queue_finger(PawlWindow *window, PawlDeviceEvent finger)
{
    push(window, finger);
    if (finger.down && !finger.repeat && !window->finger_is_mouse) {
        window->finger_is_mouse = true;
        window->mouse_finger = finger.code;
    }
    if (!window->finger_is_mouse || finger.code != window->mouse_finger) {
        return;
    }
    window->mouse = finger.position;
    PawlDeviceEvent move = {.type = PAWL_DEVICE_MOUSE_MOVE, .by_finger = true};
    pawl_queue_event(window, move);
    if (!finger.repeat) {
        pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_BUTTON,
                                                   .code = PAWL_MOUSE_LEFT,
                                                   .down = finger.down,
                                                   .by_finger = true});
    }
    if (!finger.down) {
        /* A finger that has lifted hovers over nothing. */
        window->finger_is_mouse = false;
        move.position = pawl_vec2(-1, -1);
        push(window, move);
    }
}

void pawl_queue_drop(PawlWindow *window, const char *path)
{
    char *copy = pawl_copy_string(window->allocator, path);
    PawlDeviceEvent drop = {.type = PAWL_DEVICE_DROP, .position = window->mouse, .path = copy};
    if (copy && !push(window, drop)) {
        pawl_free(window->allocator, copy);
    }
}

void pawl_queue_clear(PawlWindow *window, PawlEventQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++) {
        pawl_free(window->allocator, (char *)queue->items[i].path);
    }
    queue->count = 0;
}
