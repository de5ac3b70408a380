#include "fake_glfw.h"

#include <pawl/core/text.h>

#include <string.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

FakeGamepad fake_gamepad;
FakeDesktop fake_desktop;
float fake_display_scale = 1;

static GLFWcursorposfun on_move;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
#define WRAP(name) __typeof__(name) __wrap_##name, __real_##name
WRAP(glfwGetGamepadState);
WRAP(glfwGetJoystickGUID);
WRAP(glfwGetJoystickName);
WRAP(glfwGetJoystickButtons);
WRAP(glfwUpdateGamepadMappings);
WRAP(glfwGetWindowSize);
WRAP(glfwGetCursorPos);
WRAP(glfwSetCursorPosCallback);
WRAP(glfwGetWindowPos);
WRAP(glfwGetMonitors);
WRAP(glfwGetMonitorContentScale);
WRAP(glfwWindowHintString);
WRAP(glfwSwapInterval);
WRAP(glfwMaximizeWindow);
WRAP(glfwRestoreWindow);
WRAP(glfwSetWindowMonitor);
WRAP(glfwGetWindowAttrib);

static bool is_plugged_in(int gamepad)
{
    return gamepad == 0 && fake_gamepad.connected;
}

int __wrap_glfwGetGamepadState(int gamepad, GLFWgamepadstate *state)
{
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        state->buttons[i] = fake_gamepad.buttons[i];
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        float value = fake_gamepad.axes[i];
        state->axes[i] = i < PAWL_GAMEPAD_LEFT_TRIGGER ? value
                         : fake_gamepad.no_triggers    ? 0
                                                       : 2 * value - 1;
    }
    return is_plugged_in(gamepad) && !fake_gamepad.unmapped;
}

const char *__wrap_glfwGetJoystickGUID(int gamepad)
{
    return !is_plugged_in(gamepad) ? NULL : fake_gamepad.guid ? fake_gamepad.guid : FAKE_GUID;
}

const char *__wrap_glfwGetJoystickName(int gamepad)
{
    return is_plugged_in(gamepad) ? "Fake pad" : NULL;
}

const unsigned char *__wrap_glfwGetJoystickButtons(int gamepad, int *count)
{
    *count = is_plugged_in(gamepad) && !fake_gamepad.no_buttons ? PAWL_GAMEPAD_BUTTON_COUNT : 0;
    return (const unsigned char *)fake_gamepad.buttons;
}

int __wrap_glfwUpdateGamepadMappings(const char *text)
{
    size_t used = strlen(fake_desktop.gamepad_mappings);
    pawl_format(fake_desktop.gamepad_mappings + used, sizeof fake_desktop.gamepad_mappings - used,
                "%s", text);
    return __real_glfwUpdateGamepadMappings(text);
}

void __wrap_glfwGetWindowSize(GLFWwindow *window, int *width, int *height)
{
    __real_glfwGetWindowSize(window, width, height);
    *width /= fake_display_scale;
    *height /= fake_display_scale;
}

void __wrap_glfwGetCursorPos(GLFWwindow *window, double *x, double *y)
{
    __real_glfwGetCursorPos(window, x, y);
    *x /= fake_display_scale;
    *y /= fake_display_scale;
}

static void scale_move(GLFWwindow *window, double x, double y)
{
    on_move(window, x / fake_display_scale, y / fake_display_scale);
}

GLFWcursorposfun __wrap_glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback)
{
    on_move = callback;
    return __real_glfwSetCursorPosCallback(window, scale_move);
}

void __wrap_glfwGetWindowPos(GLFWwindow *window, int *x, int *y)
{
    __real_glfwGetWindowPos(window, x, y);
    if (fake_desktop.wayland) {
        glfwWindowHint(0, 0); /* for the error that it leaves */
    }
}

GLFWmonitor **__wrap_glfwGetMonitors(int *count)
{
    static GLFWmonitor *pair[2];
    if (!fake_desktop.two_monitors) {
        return __real_glfwGetMonitors(count);
    }
    pair[0] = pair[1] = glfwGetPrimaryMonitor();
    *count = 2;
    return pair;
}

void __wrap_glfwGetMonitorContentScale(GLFWmonitor *monitor, float *x, float *y)
{
    __real_glfwGetMonitorContentScale(monitor, x, y);
    if (x && fake_desktop.monitor_scale > 0) {
        *x = fake_desktop.monitor_scale;
    }
}

void __wrap_glfwWindowHintString(int hint, const char *value)
{
    enum { WAYLAND_APP_ID = 0x00026001 };
    if (hint == WAYLAND_APP_ID) {
        pawl_format(fake_desktop.wayland_app_id, sizeof fake_desktop.wayland_app_id, "%s", value);
    }
    __real_glfwWindowHintString(hint, value);
}

void __wrap_glfwSwapInterval(int interval)
{
    fake_desktop.swap_interval = interval;
    __real_glfwSwapInterval(interval);
}

/* Xvfb has no window manager to maximise or restore. */
void __wrap_glfwMaximizeWindow(GLFWwindow *window)
{
    (void)window;
    fake_desktop.maximised = true;
}

void __wrap_glfwRestoreWindow(GLFWwindow *window)
{
    (void)window;
    fake_desktop.asked_to_restore = true;
}

int __wrap_glfwGetWindowAttrib(GLFWwindow *window, int attribute)
{
    return attribute == GLFW_MAXIMIZED ? fake_desktop.maximised
                                       : __real_glfwGetWindowAttrib(window, attribute);
}

void __wrap_glfwSetWindowMonitor(GLFWwindow *window, GLFWmonitor *monitor, int x, int y, int width,
                                 int height, int rate)
{
    fake_desktop.on_a_monitor = monitor != NULL;
    __real_glfwSetWindowMonitor(window, monitor, x, y, width, height, rate);
}
/* NOLINTEND(bugprone-reserved-identifier) */
