#include "window_internal.h"

#include <stdlib.h>
#include <string.h>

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
        pawl_log(pawl_window_log(user), PAWL_LOG_ERROR, "OpenGL: %s", message);
    }
}

static bool has_value(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

static bool start_glfw(PawlError *error)
{
    if (glfwInit()) {
        return true;
    }
    if (!has_value("DISPLAY") && !has_value("WAYLAND_DISPLAY")) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL,
                         "cannot open a window: neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    return fail_with_glfw_cause(error, "cannot open a window");
}

static bool open_context(PawlWindow *window, const PawlWindowDesc *desc, PawlError *error)
{
    const char *title = desc->title ? desc->title : "Pawl";
    const char *app_id = desc->app_id ? desc->app_id : title;
    bool debug = desc->debug_gl || has_value("PAWL_DEBUG_GL");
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
    if (!pawl_window_open_on_screen(window, desc, title)) {
        return fail_with_glfw_cause(error, "cannot open an OpenGL 3.3 window");
    }
    glfwMakeContextCurrent(window->glfw);
    if (!pawl_gladLoadGL(glfwGetProcAddress)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot load OpenGL 3.3");
    }
    /* Synchronous messages turn Mesa's GL thread off, and others may come on any thread. */
    if (debug && pawl_GLAD_GL_KHR_debug) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(log_gl_message, window);
    }
    pawl_window_start_pacing(window);
    return true;
}

PawlWindow *pawl_window_create(const PawlWindowDesc *desc, PawlError *error)
{
    PawlWindow *window = pawl_alloc(desc->allocator, 1, sizeof *window);
    if (!window) {
        pawl_fail_memory(error);
        return NULL;
    }
    window->log = desc->log;
    window->allocator = desc->allocator;
    window->vsync = !desc->no_vsync;
    window->focused = window->was_focused = true;
    open_windows++;
    if (!start_glfw(error) || !open_context(window, desc, error)) {
        pawl_window_destroy(window);
        return NULL;
    }
    pawl_window_set_fullscreen(window, desc->fullscreen);
    pawl_window_measure(window);
    pawl_window_listen(window);
    pawl_window_load_gamepad_mappings(window, desc->gamepad_mapping_folders);
    return window;
}

void pawl_window_destroy(PawlWindow *window)
{
    if (!window) {
        return;
    }
    if (window->glfw) {
        glfwDestroyWindow(window->glfw);
    }
    if (--open_windows == 0) {
        glfwTerminate();
    }
    pawl_array_free(window->allocator, &window->queued);
    pawl_array_free(window->allocator, &window->polled);
    pawl_array_free(window->allocator, &window->unmapped_gamepads);
    pawl_free(window->allocator, window);
}

GLFWwindow *pawl_exchange_context(GLFWwindow *wanted)
{
    GLFWwindow *current = glfwGetCurrentContext();
    if (current != wanted) {
        glfwMakeContextCurrent(wanted);
    }
    return current;
}

void pawl_window_make_current(PawlWindow *window)
{
    pawl_exchange_context(window->glfw);
}

void pawl_window_measure(PawlWindow *window)
{
    PawlSize pixels = {0};
    PawlSize units = {0};
    glfwGetFramebufferSize(window->glfw, &pixels.width, &pixels.height);
    glfwGetWindowSize(window->glfw, &units.width, &units.height);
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

void pawl_window_present(PawlWindow *window)
{
    GLFWwindow *current = pawl_exchange_context(window->glfw);
    pawl_window_gl_errors(window);
    glfwSwapBuffers(window->glfw);
    pawl_exchange_context(current);
    pawl_window_pace(window);
}

bool pawl_window_closing(const PawlWindow *window)
{
    return glfwWindowShouldClose(window->glfw);
}

void pawl_window_close(PawlWindow *window)
{
    glfwSetWindowShouldClose(window->glfw, GLFW_TRUE);
}

PawlSize pawl_window_size(const PawlWindow *window)
{
    return window->size;
}

float pawl_window_scale(const PawlWindow *window)
{
    return window->scale.y;
}

double pawl_window_time(const PawlWindow *window)
{
    (void)window;
    return glfwGetTime();
}

void pawl_window_set_icon(PawlWindow *window, const PawlImage *icon)
{
    glfwSetWindowIcon(window->glfw, 1, &(GLFWimage){icon->width, icon->height, icon->pixels});
}

bool pawl_window_read_pixels(PawlWindow *window, PawlImage *image, PawlError *error)
{
    PawlSize size = window->size;
    if (!pawl_image_create(image, size.width, size.height, window->allocator, error)) {
        return false;
    }
    GLFWwindow *current = pawl_exchange_context(window->glfw);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    pawl_exchange_context(current);
    /* GL's rows run upwards, and the alpha that it leaves is not what the screen shows. */
    for (int y = 0; y < (size.height + 1) / 2; y++) {
        for (int x = 0; x < size.width; x++) {
            uint8_t *upper = pawl_image_pixel(image, x, y);
            uint8_t *lower = pawl_image_pixel(image, x, size.height - 1 - y);
            uint8_t kept[3];
            memcpy(kept, upper, 3);
            memmove(upper, lower, 3);
            memcpy(lower, kept, 3);
            upper[3] = lower[3] = 255;
        }
    }
    return true;
}

bool pawl_window_screenshot(PawlWindow *window, const char *path, PawlError *error)
{
    PawlImage image;
    bool saved =
        pawl_window_read_pixels(window, &image, error) && pawl_image_save(&image, path, error);
    pawl_image_free(&image);
    return saved;
}

uint32_t pawl_window_gl_errors(PawlWindow *window)
{
    GLFWwindow *current = pawl_exchange_context(window->glfw);
    /* GL keeps a flag for each of its few kinds of error; a lost context never clears its own. */
    for (int i = 0; i < 8; i++) {
        GLenum code = glGetError();
        if (code == GL_NO_ERROR) {
            break;
        }
        window->gl_errors++;
        pawl_log(&window->log, PAWL_LOG_ERROR, "OpenGL error 0x%04x", code);
    }
    pawl_exchange_context(current);
    return window->gl_errors;
}

const PawlLog *pawl_window_log(const PawlWindow *window)
{
    return &window->log;
}

const PawlAllocator *pawl_window_allocator(const PawlWindow *window)
{
    return window->allocator;
}
