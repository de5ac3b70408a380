#include "fake_glfw.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

FakeGamepad fake_gamepad;
float fake_display_scale = 1;

static GLFWcursorposfun on_move;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __wrap_glfwGetGamepadState(int gamepad, GLFWgamepadstate *state);
void __wrap_glfwGetWindowSize(GLFWwindow *window, int *width, int *height);
void __real_glfwGetWindowSize(GLFWwindow *window, int *width, int *height);
void __wrap_glfwGetCursorPos(GLFWwindow *window, double *x, double *y);
void __real_glfwGetCursorPos(GLFWwindow *window, double *x, double *y);
GLFWcursorposfun __wrap_glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback);
GLFWcursorposfun __real_glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback);

int __wrap_glfwGetGamepadState(int gamepad, GLFWgamepadstate *state)
{
    for (int i = 0; i < PAWL_GAMEPAD_BUTTON_COUNT; i++) {
        state->buttons[i] = fake_gamepad.buttons[i];
    }
    for (int i = 0; i < PAWL_GAMEPAD_AXIS_COUNT; i++) {
        float value = fake_gamepad.axes[i];
        state->axes[i] = i >= PAWL_GAMEPAD_LEFT_TRIGGER ? 2 * value - 1 : value;
    }
    return gamepad == 0 && fake_gamepad.connected;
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
/* NOLINTEND(bugprone-reserved-identifier) */
