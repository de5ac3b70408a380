/* A desktop's window, through GLFW. */
#ifndef PAWL_PLATFORM_GLFW_WINDOW_H
#define PAWL_PLATFORM_GLFW_WINDOW_H

#include "platform/opengl.h"
#include "platform/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct KnownGamepad {
    uint64_t model;                         /* a hash of its GUID */
    bool has_axis[PAWL_GAMEPAD_AXIS_COUNT]; /* GLFW has given it a value other than 0 */
} KnownGamepad;

struct PawlNativeWindow {
    GLFWwindow *glfw;
    bool on_wayland;
    bool vsync;
    double shortest_frame, next_frame;

    struct {
        int x, y, width, height;
    } windowed; /* where leaving fullscreen goes back to */
    bool maximised_as_fullscreen;
    bool frameless; /* for that, and until the desktop has restored it */

    bool was_focused;   /* at its last poll */
    bool look_anchored; /* there has been a poll since the capture */
    bool displaced;     /* it has moved on the screen since its last poll */
    double look_x, look_y;
    KnownGamepad known_gamepads[PAWL_MAX_GAMEPADS];
    PAWL_ARRAY(uint64_t) unmapped_gamepads; /* the models that have had their warning */
};

/* Creates `glfw` with the hints already set. On failure GLFW has the cause. */
bool pawl_window_open_on_screen(PawlNativeWindow *window, const PawlWindowDesc *desc,
                                const char *title);
/* After each poll: finishes leaving fullscreen, once the desktop has answered. */
void pawl_window_regain_frame(PawlNativeWindow *window);
void pawl_window_start_pacing(PawlNativeWindow *window);
void pawl_window_pace(PawlNativeWindow *window);

void pawl_window_listen(PawlWindow *window);
void pawl_window_measure(PawlWindow *window);
void pawl_window_load_gamepad_mappings(const PawlWindow *window, const char *const *folders);

#endif
