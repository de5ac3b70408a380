/* Turns the state of each gamepad into events. */
#include "window_internal.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>

static uint64_t model_of(int gamepad)
{
    const char *guid = glfwGetJoystickGUID(gamepad);
    return guid ? pawl_hash_string(guid, 0) : 0;
}

/* GLFW also lists what has axes and no buttons, such as a pad's motion sensors. */
static void warn_if_unmapped(PawlWindow *window, int gamepad, uint64_t model)
{
    for (size_t i = 0; i < window->unmapped_gamepads.count; i++) {
        if (window->unmapped_gamepads.items[i] == model) {
            return;
        }
    }
    int buttons = 0;
    glfwGetJoystickButtons(gamepad, &buttons);
    /* Any GLFW call may find the pad unplugged, which frees the strings that it returned before. */
    char name[128];
    const char *answer = glfwGetJoystickName(gamepad);
    pawl_format(name, sizeof name, "%s", answer ? answer : "");
    const char *guid = glfwGetJoystickGUID(gamepad);
    if (buttons > 0 && guid &&
        pawl_array_push(window->allocator, &window->unmapped_gamepads, model)) {
        pawl_log(&window->log, PAWL_LOG_WARNING,
                 "the gamepad \"%s\" (%s) has no mapping and is ignored; give it one in "
                 "gamecontrollerdb.txt or SDL_GAMECONTROLLERCONFIG",
                 name, guid);
    }
}

/* A trigger runs from -1 to 1, but one that the mapping lacks reads 0 for ever. A pad is at rest
 * while another window has the focus. */
static PawlGamepadState read_gamepad(PawlWindow *window, int gamepad)
{
    const PawlGamepadState *before = &window->gamepads[gamepad];
    GLFWgamepadstate raw;
    PawlGamepadState state = {.model = model_of(gamepad)};
    state.connected = glfwGetGamepadState(gamepad, &raw);
    if (!state.connected) {
        if (state.model) {
            warn_if_unmapped(window, gamepad, state.model);
        }
        return state;
    }
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        state.buttons[i] = window->focused && raw.buttons[i] == GLFW_PRESS;
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        state.has_axis[i] =
            raw.axes[i] != 0 || (before->has_axis[i] && before->model == state.model);
        if (window->focused && state.has_axis[i]) {
            state.axes[i] = i >= PAWL_GAMEPAD_LEFT_TRIGGER ? (raw.axes[i] + 1) / 2 : raw.axes[i];
        }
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
