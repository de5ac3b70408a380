#ifndef PAWL_RENDER_WINDOW_INTERNAL_H
#define PAWL_RENDER_WINDOW_INTERNAL_H

#include "gl.h"

#include <pawl/core/array.h>
#include <pawl/render/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct PawlGamepadState {
    bool connected;
    bool buttons[PAWL_GAMEPAD_BUTTON_COUNT];
    float axes[PAWL_GAMEPAD_AXIS_COUNT];
    uint64_t model;                         /* a hash of its GUID */
    bool has_axis[PAWL_GAMEPAD_AXIS_COUNT]; /* GLFW has given it a value other than 0 */
} PawlGamepadState;

typedef PAWL_ARRAY(PawlDeviceEvent) PawlEventQueue;

struct PawlWindow {
    GLFWwindow *glfw;
    PawlLog log;
    const PawlAllocator *allocator;
    bool on_wayland;
    bool vsync;
    double shortest_frame, next_frame;
    uint32_t gl_errors;

    PawlSize size;
    PawlVec2 scale;
    struct {
        int x, y, width, height;
    } windowed; /* where leaving fullscreen goes back to */
    bool maximised_as_fullscreen;
    bool frameless; /* for that, and until the desktop has restored it */

    /* Polling any window queues the events of all, so those handed out are kept apart. */
    PawlEventQueue queued, polled;
    bool focused;
    bool was_focused; /* at its last poll */
    bool captured;
    bool look_anchored; /* there has been a poll since the capture */
    bool displaced;     /* it has moved on the screen since its last poll */
    double look_x, look_y;
    PawlVec2 mouse;
    PawlGamepadState gamepads[PAWL_MAX_GAMEPADS];
    PAWL_ARRAY(uint64_t) unmapped_gamepads; /* the models that have had their warning */
};

/* Makes a context current, and returns the one that was. Either may be NULL. */
GLFWwindow *pawl_exchange_context(GLFWwindow *wanted);

/* Creates `glfw` with the hints already set. On failure GLFW has the cause. */
bool pawl_window_open_on_screen(PawlWindow *window, const PawlWindowDesc *desc, const char *title);
/* After each poll: finishes leaving fullscreen, once the desktop has answered. */
void pawl_window_regain_frame(PawlWindow *window);
void pawl_window_start_pacing(PawlWindow *window);
void pawl_window_pace(PawlWindow *window);

void pawl_window_listen(PawlWindow *window);
void pawl_window_measure(PawlWindow *window);
void pawl_window_push_event(PawlWindow *window, PawlDeviceEvent event);
/* `modifiers` are GLFW's. */
PawlEdit pawl_edit_of_key(int key, int modifiers);
void pawl_window_poll_gamepads(PawlWindow *window);
void pawl_window_load_gamepad_mappings(const PawlWindow *window, const char *const *folders);

#endif
