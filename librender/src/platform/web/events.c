/* What page/input.js reports, between frames. Positions are in the canvas's pixels. */
#include "page.h"

#include <pawl/core/text.h>

#include <string.h>

/* KeyboardEvent.code */
/* clang-format off */
static const char *const key_codes[PAWL_KEY_COUNT] = {
    [PAWL_KEY_SPACE] = "Space", [PAWL_KEY_APOSTROPHE] = "Quote",
    [PAWL_KEY_COMMA] = "Comma", "Minus", "Period", "Slash", "Digit0", "Digit1", "Digit2", "Digit3",
    "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
    [PAWL_KEY_SEMICOLON] = "Semicolon", [PAWL_KEY_EQUAL] = "Equal",
    [PAWL_KEY_A] = "KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI", "KeyJ",
    "KeyK", "KeyL", "KeyM", "KeyN", "KeyO", "KeyP", "KeyQ", "KeyR", "KeyS", "KeyT", "KeyU", "KeyV",
    "KeyW", "KeyX", "KeyY", "KeyZ", "BracketLeft", "Backslash", "BracketRight",
    [PAWL_KEY_GRAVE] = "Backquote", [PAWL_KEY_WORLD_1] = "IntlBackslash", "IntlRo",
    [PAWL_KEY_ESCAPE] = "Escape", "Enter", "Tab", "Backspace", "Insert", "Delete", "ArrowRight",
    "ArrowLeft", "ArrowDown", "ArrowUp", "PageUp", "PageDown", "Home", "End",
    [PAWL_KEY_CAPS_LOCK] = "CapsLock", "ScrollLock", "NumLock", "PrintScreen", "Pause",
    [PAWL_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [PAWL_KEY_PAD_0] = "Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6",
    "Numpad7", "Numpad8", "Numpad9", "NumpadDecimal", "NumpadDivide", "NumpadMultiply",
    "NumpadSubtract", "NumpadAdd", "NumpadEnter", "NumpadEqual",
    [PAWL_KEY_LEFT_SHIFT] = "ShiftLeft", "ControlLeft", "AltLeft", "MetaLeft", "ShiftRight",
    "ControlRight", "AltRight", "MetaRight", "ContextMenu",
};

EM_JS(bool, page_gamepad, (int index, float *values), {
    return Module.page.input.readGamepad(index, HEAPF32.subarray(values >> 2));
})
/* clang-format on */

/* The page is process-wide. It reports nothing while there is no window. */
static PawlWindow *listener;
static char key_texts[PAWL_KEY_COUNT][8];

/* clang-format off */
EM_JS(void, page_set_listening, (bool on), { Module.page.input.listening = !!on; })
/* clang-format on */

void pawl_page_listen(PawlWindow *window)
{
    listener = window;
    page_set_listening(listener != NULL);
}

static PawlKey key_of(const char *code)
{
    for (int key = 0; key < PAWL_KEY_COUNT; key++) {
        if (key_codes[key] && strcmp(key_codes[key], code) == 0) {
            return key;
        }
    }
    return PAWL_KEY_NONE;
}

/* Only the page calls these, so no header declares them. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

EMSCRIPTEN_KEEPALIVE void pawl_page_key_text(const char *code, const char *text)
{
    pawl_format(key_texts[key_of(code)], sizeof *key_texts, "%s", text);
}

static void set_key(PawlKey key, bool down, unsigned modifiers)
{
    bool *held = &listener->native->keys[key];
    if (down || *held) {
        PawlDeviceEvent event = {
            .type = PAWL_DEVICE_KEY, .code = key, .down = down, .repeat = down && *held};
        pawl_queue_key(listener, event, modifiers);
    }
    *held = down;
}

EMSCRIPTEN_KEEPALIVE void pawl_page_key(const char *code, bool down, unsigned modifiers)
{
    set_key(key_of(code), down, modifiers);
}

EMSCRIPTEN_KEEPALIVE void pawl_page_character(uint32_t character)
{
    pawl_queue_character(listener, character);
}

/* What is typed next replaces the text being edited. */
EMSCRIPTEN_KEEPALIVE void pawl_page_clear_text(void)
{
    pawl_queue_event(listener,
                     (PawlDeviceEvent){.type = PAWL_DEVICE_EDIT, .code = PAWL_EDIT_SELECT_ALL});
    set_key(PAWL_KEY_BACKSPACE, true, 0);
    set_key(PAWL_KEY_BACKSPACE, false, 0);
}

EMSCRIPTEN_KEEPALIVE void pawl_page_button(unsigned button, bool down)
{
    if (button < PAWL_MOUSE_BUTTON_COUNT && listener->native->buttons[button] != down) {
        listener->native->buttons[button] = down;
        pawl_queue_event(
            listener,
            (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_BUTTON, .code = (int)button, .down = down});
    }
}

EMSCRIPTEN_KEEPALIVE void pawl_page_move(float x, float y)
{
    if (!listener->captured) {
        listener->mouse = pawl_vec2(x, y);
        pawl_queue_event(listener, (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_MOVE});
    }
}

EMSCRIPTEN_KEEPALIVE void pawl_page_look(float x, float y)
{
    if (listener->captured) {
        pawl_queue_event(
            listener, (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_LOOK, .delta = pawl_vec2(x, y)});
    }
}

EMSCRIPTEN_KEEPALIVE void pawl_page_wheel(float x, float y)
{
    pawl_queue_event(listener,
                     (PawlDeviceEvent){.type = PAWL_DEVICE_WHEEL, .delta = pawl_vec2(x, y)});
}

EMSCRIPTEN_KEEPALIVE void pawl_page_finger(int number, bool down, bool moved, float x, float y)
{
    pawl_queue_finger(listener, (PawlDeviceEvent){.type = PAWL_DEVICE_FINGER,
                                                  .code = number,
                                                  .down = down,
                                                  .repeat = moved,
                                                  .position = pawl_vec2(x, y)});
}

EMSCRIPTEN_KEEPALIVE void pawl_page_focus(bool focused)
{
    if (listener->focused == focused) {
        return;
    }
    listener->focused = focused;
    pawl_queue_event(listener, (PawlDeviceEvent){.type = PAWL_DEVICE_FOCUS, .down = focused});
    if (focused) {
        return;
    }
    for (int key = 0; key < PAWL_KEY_COUNT; key++) {
        set_key(key, false, 0);
    }
    for (unsigned button = 0; button < PAWL_MOUSE_BUTTON_COUNT; button++) {
        pawl_page_button(button, false);
    }
    pawl_window_capture_mouse(listener, false);
}

EMSCRIPTEN_KEEPALIVE void pawl_page_drop(const char *path)
{
    pawl_queue_drop(listener, path);
}

bool pawl_native_key_held(const PawlWindow *window, PawlKey key)
{
    return window->native->keys[key];
}

const char *pawl_native_key_text(PawlKey key)
{
    return key_texts[key][0] ? key_texts[key] : NULL;
}

PawlGamepadState pawl_native_gamepad(PawlWindow *window, int gamepad)
{
    (void)window;
    struct {
        float buttons[PAWL_GAMEPAD_BUTTON_COUNT], axes[PAWL_GAMEPAD_AXIS_COUNT];
    } values = {0};
    PawlGamepadState state = {.connected = page_gamepad(gamepad, (float *)&values)};
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        state.buttons[i] = values.buttons[i] > 0.5f;
    }
    memcpy(state.axes, values.axes, sizeof state.axes);
    return state;
}
