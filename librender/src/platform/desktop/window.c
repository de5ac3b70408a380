#include "glfw_window.h"
#include "os.h"

#include <stdlib.h>

/* From GLFW 3.4, which a program built with 3.3 may meet at run time. 3.3 ignores it. */
#ifndef GLFW_WAYLAND_APP_ID
#define GLFW_WAYLAND_APP_ID 0x00026001
#endif

/* GLFW is process-wide: it runs while any window is open. */
static int open_windows;

static bool fail_with_glfw_cause(PawlError *error, const char *what)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s: %s", what, cause ? cause : "unknown");
}

static void GLAD_API_PTR log_gl_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                        GLsizei length, const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length;
    if (type == GL_DEBUG_TYPE_ERROR) {
        pawl_log(&((const PawlWindow *)user)->log, PAWL_LOG_ERROR, "OpenGL: %s", message);
    }
}

static bool start_glfw(PawlError *error)
{
    if (glfwInit()) {
        return true;
    }
    const char *cause = pawl_os_missing_display();
    return cause ? pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot open a window: %s", cause)
                 : fail_with_glfw_cause(error, "cannot open a window");
}

static bool open_context(PawlWindow *window, const PawlWindowDesc *desc, PawlError *error)
{
    const char *title = desc->title ? desc->title : "Pawl";
    const char *app_id = desc->app_id ? desc->app_id : title;
    const char *asked = getenv("PAWL_DEBUG_GL");
    bool debug = desc->debug_gl || (asked && asked[0]);
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug);
    glfwWindowHint(GLFW_VISIBLE, !desc->hidden);
    /* Fullscreen keeps the desktop's mode, so it need not vanish when another screen is clicked. */
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, app_id);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, app_id);
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, app_id);
    if (!pawl_window_open_on_screen(window->native, desc, title)) {
        return fail_with_glfw_cause(error, "cannot open an OpenGL 3.3 window");
    }
    glfwMakeContextCurrent(window->native->glfw);
    if (!pawl_gladLoadGL(glfwGetProcAddress)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot load OpenGL 3.3");
    }
    /* Synchronous messages turn Mesa's GL thread off, and others may come on any thread. */
    if (debug && pawl_GLAD_GL_KHR_debug) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(log_gl_message, window);
    }
    pawl_window_start_pacing(window->native);
    return true;
}

bool pawl_native_open(PawlWindow *window, const PawlWindowDesc *desc, PawlError *error)
{
    window->native = pawl_alloc(window->allocator, 1, sizeof *window->native);
    if (!window->native) {
        return pawl_fail_memory(error);
    }
    window->native->vsync = !desc->no_vsync;
    window->native->was_focused = true;
    open_windows++;
    if (!start_glfw(error) || !open_context(window, desc, error)) {
        return false;
    }
    pawl_window_set_fullscreen(window, desc->fullscreen);
    pawl_window_measure(window);
    pawl_window_listen(window);
    pawl_window_load_gamepad_mappings(window, desc->gamepad_mapping_folders);
    return true;
}

void pawl_native_close(PawlWindow *window)
{
    if (!window->native) {
        return;
    }
    if (window->native->glfw) {
        glfwDestroyWindow(window->native->glfw);
    }
    if (--open_windows == 0) {
        glfwTerminate();
    }
    pawl_array_free(window->allocator, &window->native->unmapped_gamepads);
    pawl_free(window->allocator, window->native);
}

void *pawl_native_context(const PawlWindow *window)
{
    return window->native->glfw;
}

void *pawl_native_exchange_context(void *wanted)
{
    GLFWwindow *current = glfwGetCurrentContext();
    if (current != wanted) {
        glfwMakeContextCurrent(wanted);
    }
    return current;
}

void pawl_window_measure(PawlWindow *window)
{
    PawlSize pixels = {0};
    PawlSize units = {0};
    glfwGetFramebufferSize(window->native->glfw, &pixels.width, &pixels.height);
    glfwGetWindowSize(window->native->glfw, &units.width, &units.height);
    /* A minimised window has no size: it keeps the last one. */
    if (pixels.width > 0 && pixels.height > 0 && units.width > 0 && units.height > 0) {
        window->size = pixels;
        window->scale =
            pawl_vec2((float)pixels.width / units.width, (float)pixels.height / units.height);
    } else if (window->size.width == 0) {
        window->size = (PawlSize){1, 1};
        window->scale = pawl_vec2(1, 1);
    }
}

void pawl_native_present(PawlWindow *window)
{
    void *current = pawl_native_exchange_context(window->native->glfw);
    glfwSwapBuffers(window->native->glfw);
    pawl_native_exchange_context(current);
    pawl_window_pace(window->native);
}

bool pawl_native_checks_frames(const PawlWindow *window)
{
    (void)window;
    return true;
}

bool pawl_window_closing(const PawlWindow *window)
{
    return glfwWindowShouldClose(window->native->glfw);
}

void pawl_window_close(PawlWindow *window)
{
    glfwSetWindowShouldClose(window->native->glfw, GLFW_TRUE);
}

double pawl_window_time(const PawlWindow *window)
{
    (void)window;
    return glfwGetTime();
}

void pawl_window_set_icon(PawlWindow *window, const PawlImage *icon)
{
    glfwSetWindowIcon(window->native->glfw, 1,
                      &(GLFWimage){icon->width, icon->height, icon->pixels});
}

const char *pawl_native_clipboard(PawlWindow *window)
{
    return glfwGetClipboardString(window->native->glfw);
}

void pawl_window_set_clipboard(PawlWindow *window, const char *text)
{
    glfwSetClipboardString(window->native->glfw, text);
}

void pawl_window_ask_for_text(PawlWindow *window, const char *text)
{
    (void)window, (void)text; /* GLFW reports no fingers, so there is a keyboard */
}
