/* Turns the state of each gamepad into events. */
#include "window_internal.h"

/* A pad is at rest while another window has the focus. */
static PawlGamepadState read_gamepad(const PawlWindow *window, int gamepad)
{
    GLFWgamepadstate raw;
    PawlGamepadState state = {.connected = glfwGetGamepadState(gamepad, &raw)};
    if (!state.connected || !window->focused) {
        return state;
    }
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        state.buttons[i] = raw.buttons[i] == GLFW_PRESS;
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        state.axes[i] = i >= PAWL_GAMEPAD_LEFT_TRIGGER ? (raw.axes[i] + 1) / 2 : raw.axes[i];
    }
    return state;
}

static void report_changes(PawlWindow *window, int gamepad, const PawlGamepadState *now)
{
    const PawlGamepadState *before = &window->gamepads[gamepad];
    PawlDeviceEvent presence = {
        .type = PAWL_DEVICE_GAMEPAD, .gamepad = gamepad, .down = now->connected};
    if (now->connected && !before->connected) {
        pawl_window_push_event(window, presence);
    }
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        if (now->buttons[i] != before->buttons[i]) {
            pawl_window_push_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_BUTTON,
                                                             .gamepad = gamepad,
                                                             .code = i,
                                                             .down = now->buttons[i]});
        }
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        if (now->axes[i] != before->axes[i]) {
            pawl_window_push_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_AXIS,
                                                             .gamepad = gamepad,
                                                             .code = i,
                                                             .value = now->axes[i]});
        }
    }
    if (!now->connected && before->connected) {
        pawl_window_push_event(window, presence);
    }
}

void pawl_window_poll_gamepads(PawlWindow *window)
{
    for (int gamepad = 0; gamepad < PAWL_MAX_GAMEPADS; gamepad++) {
        PawlGamepadState now = read_gamepad(window, gamepad);
        report_changes(window, gamepad, &now);
        window->gamepads[gamepad] = now;
    }
}
