/* Handing out a window's events, and what follows from them. */
#include "platform/window.h"

static void report_gamepad(PawlWindow *window, int gamepad, const PawlGamepadState *now)
{
    const PawlGamepadState *before = &window->gamepads[gamepad];
    PawlDeviceEvent presence = {
        .type = PAWL_DEVICE_GAMEPAD, .gamepad = gamepad, .down = now->connected};
    if (now->connected && !before->connected) {
        pawl_queue_event(window, presence);
    }
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        if (now->buttons[i] != before->buttons[i]) {
            pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_BUTTON,
                                                       .gamepad = gamepad,
                                                       .code = i,
                                                       .down = now->buttons[i]});
        }
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        if (now->axes[i] != before->axes[i]) {
            pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_AXIS,
                                                       .gamepad = gamepad,
                                                       .code = i,
                                                       .value = now->axes[i]});
        }
    }
    if (!now->connected && before->connected) {
        pawl_queue_event(window, presence);
    }
}

/* A pad is at rest while another window has the focus. */
static void poll_gamepads(PawlWindow *window)
{
    for (int gamepad = 0; gamepad < PAWL_MAX_GAMEPADS; gamepad++) {
        PawlGamepadState now = pawl_native_gamepad(window, gamepad);
        if (!window->focused) {
            now = (PawlGamepadState){.connected = now.connected};
        }
        report_gamepad(window, gamepad, &now);
        window->gamepads[gamepad] = now;
    }
}

PawlDeviceEvents pawl_window_poll(PawlWindow *window)
{
    pawl_native_poll(window);
    poll_gamepads(window);
    pawl_queue_clear(window, &window->polled);
    PawlEventQueue spare = window->polled;
    window->polled = window->queued;
    window->queued = spare;
    return (PawlDeviceEvents){window->polled.items, window->polled.count};
}

bool pawl_window_focused(const PawlWindow *window)
{
    return window->focused;
}

bool pawl_window_mouse_captured(const PawlWindow *window)
{
    return window->captured;
}

PawlVec2 pawl_window_mouse_position(const PawlWindow *window)
{
    return window->mouse;
}

bool pawl_window_key_down(const PawlWindow *window, PawlKey key)
{
    for (size_t i = 0; i < window->polled.count; i++) {
        const PawlDeviceEvent *event = &window->polled.items[i];
        if (event->type == PAWL_DEVICE_KEY && event->code == (int)key && event->down &&
            !event->repeat) {
            return true;
        }
    }
    return pawl_key_name(key) && pawl_native_key_held(window, key);
}
