#ifndef PAWL_RENDER_WINDOW_INTERNAL_H
#define PAWL_RENDER_WINDOW_INTERNAL_H

#include "gl.h"

#include <pawl/render/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct PawlGamepadState {
    bool connected;
    bool buttons[PAWL_GAMEPAD_BUTTON_COUNT];
    float axes[PAWL_GAMEPAD_AXIS_COUNT];
} PawlGamepadState;

struct PawlWindow {
    GLFWwindow *glfw;
    PawlLog log;
    const PawlAllocator *allocator;
    bool vsync;
    double shortest_frame, next_frame;
    uint32_t gl_errors;

    PawlSize size;
    PawlVec2 scale;
    struct {
        int x, y, width, height;
    } windowed; /* where leaving fullscreen goes back to */

    PawlDeviceEvent *events;
    size_t event_count, event_capacity;
    bool focused;
    bool captured;
    bool look_anchored; /* there has been a poll since the capture */
    bool displaced;     /* it has moved on the screen during this poll */
    double look_x, look_y;
    PawlVec2 mouse;
    PawlGamepadState gamepads[PAWL_MAX_GAMEPADS];
};

void pawl_window_listen(PawlWindow *window);
void pawl_window_measure(PawlWindow *window);
void pawl_window_push_event(PawlWindow *window, PawlDeviceEvent event);
void pawl_window_poll_gamepads(PawlWindow *window);

#endif
