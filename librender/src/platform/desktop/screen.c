/* A window and the screens: its first size, fullscreen, and waiting for the display.
 *
 * Wayland differs in each. It sizes windows in scaled units but screens in pixels, never says where
 * a window is, and never ends the wait for the display while a window is out of sight. */
#include "glfw_window.h"
#include "os.h"

#include <pawl/core/platform.h>

/* Asked like this because GLFW 3.3 has no glfwGetPlatform, yet can be built for Wayland. */
static bool is_on_wayland(GLFWwindow *glfw)
{
    glfwGetError(NULL);
    glfwGetWindowPos(glfw, NULL, NULL);
    return glfwGetError(NULL) != GLFW_NO_ERROR;
}

/* Wayland disconnects a program that changes the size or frame of a maximised window. */
static bool is_maximised(const PawlNativeWindow *window)
{
    return glfwGetWindowAttrib(window->glfw, GLFW_MAXIMIZED);
}

static float monitor_scale(GLFWmonitor *monitor)
{
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, NULL);
    return pawl_max(scale, 1);
}

/* `scaled`: the size will be multiplied by the screen's scale. */
static PawlSize first_size(const PawlWindowDesc *desc, bool scaled)
{
    PawlSize size = {desc->width > 0 ? desc->width : 1280, desc->height > 0 ? desc->height : 720};
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!desc->fit_screen || !monitor) {
        return size;
    }
    int width = 0;
    int height = 0;
    glfwGetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
    /* A tenth is left for the title bar. */
    float fit = 0.9f * pawl_min((float)width / size.width, (float)height / size.height) /
                (scaled ? monitor_scale(monitor) : 1);
    return fit > 0 && fit < 1
               ? (PawlSize){pawl_max(size.width * fit, 1), pawl_max(size.height * fit, 1)}
               : size;
}

bool pawl_window_open_on_screen(PawlNativeWindow *window, const PawlWindowDesc *desc,
                                const char *title)
{
    bool follows_scale = desc->fit_screen && pawl_os_scales_windows();
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, follows_scale);
    PawlSize size = first_size(desc, follows_scale);
    window->glfw = glfwCreateWindow(size.width, size.height, title, NULL, NULL);
    window->on_wayland = window->glfw && is_on_wayland(window->glfw);
    PawlSize scaled = first_size(desc, window->on_wayland);
    if (window->on_wayland && scaled.width != size.width && !is_maximised(window)) {
        glfwSetWindowSize(window->glfw, scaled.width, scaled.height);
    }
    return window->glfw;
}

static int fastest_refresh_rate(void)
{
    int rate = 60;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        rate = mode && mode->refreshRate > rate ? mode->refreshRate : rate;
    }
    return rate;
}

/* Wayland never tears, so there the clock does all the waiting. Elsewhere the clock runs a little
 * fast, so that it never fights a real wait. */
void pawl_window_start_pacing(PawlNativeWindow *window)
{
    void *current = pawl_native_exchange_context(window->glfw);
    glfwSwapInterval(window->vsync && !window->on_wayland);
    pawl_native_exchange_context(current);
    window->shortest_frame = (window->on_wayland ? 1 : 0.9) / fastest_refresh_rate();
}

/* Software renderers and hidden windows never wait for the display, and would use a whole core. */
void pawl_window_pace(PawlNativeWindow *window)
{
    double now = glfwGetTime();
    if (window->vsync && now < window->next_frame) {
        pawl_sleep(window->next_frame - now);
        now = window->next_frame;
    }
    window->next_frame = now + window->shortest_frame;
}

static GLFWmonitor *monitor_under_centre(const PawlNativeWindow *window)
{
    int centre_x = window->windowed.x + window->windowed.width / 2;
    int centre_y = window->windowed.y + window->windowed.height / 2;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[i], &x, &y);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && centre_x >= x && centre_x < x + mode->width && centre_y >= y &&
            centre_y < y + mode->height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

/* NULL if there is no telling. */
static GLFWmonitor *current_monitor(const PawlNativeWindow *window)
{
    if (!window->on_wayland) {
        return monitor_under_centre(window);
    }
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    return count == 1 ? monitors[0] : NULL;
}

/* Fills whichever screen the window is on, which the desktop knows even when we do not. */
static void maximise_without_frame(PawlNativeWindow *window)
{
    window->maximised_as_fullscreen = true;
    if (!is_maximised(window)) {
        window->frameless = true;
        glfwSetWindowAttrib(window->glfw, GLFW_DECORATED, GLFW_FALSE);
    }
    glfwMaximizeWindow(window->glfw);
}

void pawl_window_regain_frame(PawlNativeWindow *window)
{
    if (window->frameless && !window->maximised_as_fullscreen && !is_maximised(window)) {
        window->frameless = false;
        glfwSetWindowAttrib(window->glfw, GLFW_DECORATED, GLFW_TRUE);
        glfwSetWindowSize(window->glfw, window->windowed.width, window->windowed.height);
    }
}

static void enter_fullscreen(PawlNativeWindow *window)
{
    if (!window->frameless) {
        glfwGetWindowPos(window->glfw, &window->windowed.x, &window->windowed.y);
        glfwGetWindowSize(window->glfw, &window->windowed.width, &window->windowed.height);
    }
    GLFWmonitor *monitor = current_monitor(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    } else {
        maximise_without_frame(window);
    }
}

static void leave_fullscreen(PawlNativeWindow *window)
{
    if (!window->maximised_as_fullscreen) {
        glfwSetWindowMonitor(window->glfw, NULL, window->windowed.x, window->windowed.y,
                             window->windowed.width, window->windowed.height, GLFW_DONT_CARE);
    } else if (window->frameless) {
        glfwRestoreWindow(window->glfw);
    }
    window->maximised_as_fullscreen = false;
}

bool pawl_window_fullscreen(const PawlWindow *window)
{
    return window->native->maximised_as_fullscreen || glfwGetWindowMonitor(window->native->glfw);
}

void pawl_window_set_fullscreen(PawlWindow *window, bool fullscreen)
{
    if (fullscreen == pawl_window_fullscreen(window)) {
        return;
    }
    (fullscreen ? enter_fullscreen : leave_fullscreen)(window->native);
    pawl_window_start_pacing(window->native);
    window->native->look_anchored = false;
}
