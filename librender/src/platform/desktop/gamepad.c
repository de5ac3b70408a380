/* Reads gamepads through GLFW's mappings. */
#include "glfw_window.h"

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
    for (size_t i = 0; i < window->native->unmapped_gamepads.count; i++) {
        if (window->native->unmapped_gamepads.items[i] == model) {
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
        pawl_array_push(window->allocator, &window->native->unmapped_gamepads, model)) {
        pawl_log(&window->log, PAWL_LOG_WARNING,
                 "the gamepad \"%s\" (%s) has no mapping and is ignored; give it one in "
                 "gamecontrollerdb.txt or SDL_GAMECONTROLLERCONFIG",
                 name, guid);
    }
}

/* A trigger runs from -1 to 1, but one that the mapping lacks reads 0 for ever. */
PawlGamepadState pawl_native_gamepad(PawlWindow *window, int gamepad)
{
    KnownGamepad *known = &window->native->known_gamepads[gamepad];
    uint64_t model = model_of(gamepad);
    GLFWgamepadstate raw;
    PawlGamepadState state = {.connected = glfwGetGamepadState(gamepad, &raw)};
    if (!state.connected || known->model != model) {
        *known = (KnownGamepad){.model = model};
    }
    if (!state.connected) {
        if (model) {
            warn_if_unmapped(window, gamepad, model);
        }
        return state;
    }
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        state.buttons[i] = raw.buttons[i] == GLFW_PRESS;
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        known->has_axis[i] |= raw.axes[i] != 0;
        if (known->has_axis[i]) {
            state.axes[i] = i >= PAWL_GAMEPAD_LEFT_TRIGGER ? (raw.axes[i] + 1) / 2 : raw.axes[i];
        }
    }
    return state;
}
