#include "window_internal.h"

#include <string.h>
#include <time.h>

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

static PawlSize first_size(const PawlWindowDesc *desc)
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
    float fit = 0.9f * pawl_min((float)width / size.width, (float)height / size.height);
    return fit > 0 && fit < 1 ? (PawlSize){size.width * fit, size.height * fit} : size;
}

/* A little under the fastest display's period, so that pacing never fights a real wait. */
static double shortest_frame(void)
{
    int rate = 60;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        rate = mode && mode->refreshRate > rate ? mode->refreshRate : rate;
    }
    return 0.9 / rate;
}

static bool open_context(PawlWindow *window, const PawlWindowDesc *desc, PawlError *error)
{
    const char *title = desc->title ? desc->title : "Pawl";
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, !desc->hidden);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, desc->app_id ? desc->app_id : title);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, desc->app_id ? desc->app_id : title);
    PawlSize size = first_size(desc);
    window->glfw = glfwCreateWindow(size.width, size.height, title, NULL, NULL);
    if (!window->glfw) {
        return fail_with_glfw_cause(error, "cannot open an OpenGL 3.3 window");
    }
    glfwMakeContextCurrent(window->glfw);
    if (!pawl_gladLoadGL(glfwGetProcAddress)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot load OpenGL 3.3");
    }
    if (pawl_GLAD_GL_KHR_debug) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(log_gl_message, window);
    }
    glfwSwapInterval(window->vsync);
    window->shortest_frame = shortest_frame();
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
    window->focused = true;
    open_windows++;
    if (!(glfwInit() || fail_with_glfw_cause(error, "cannot open a window")) ||
        !open_context(window, desc, error)) {
        pawl_window_destroy(window);
        return NULL;
    }
    pawl_window_set_fullscreen(window, desc->fullscreen);
    pawl_window_measure(window);
    pawl_window_listen(window);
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
    pawl_free(window->allocator, window->events);
    pawl_free(window->allocator, window);
}

void pawl_window_make_current(PawlWindow *window)
{
    glfwMakeContextCurrent(window->glfw);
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

/* Software renderers and hidden windows never wait for the display, and would use a whole core. */
static void pace(PawlWindow *window)
{
    double early = window->next_frame - glfwGetTime();
    if (early > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(early * 1e9)}, NULL);
    }
    window->next_frame = glfwGetTime() + window->shortest_frame;
}

void pawl_window_present(PawlWindow *window)
{
    pawl_window_gl_errors(window);
    glfwSwapBuffers(window->glfw);
    if (window->vsync) {
        pace(window);
    }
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

bool pawl_window_fullscreen(const PawlWindow *window)
{
    return glfwGetWindowMonitor(window->glfw) != NULL;
}

/* The one under the window's centre. */
static GLFWmonitor *current_monitor(const PawlWindow *window)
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

void pawl_window_set_fullscreen(PawlWindow *window, bool fullscreen)
{
    if (fullscreen == pawl_window_fullscreen(window)) {
        return;
    }
    if (fullscreen) {
        glfwGetWindowPos(window->glfw, &window->windowed.x, &window->windowed.y);
        glfwGetWindowSize(window->glfw, &window->windowed.width, &window->windowed.height);
        GLFWmonitor *monitor = current_monitor(window);
        const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
        if (mode) {
            glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                                 mode->refreshRate);
        }
    } else {
        glfwSetWindowMonitor(window->glfw, NULL, window->windowed.x, window->windowed.y,
                             window->windowed.width, window->windowed.height, GLFW_DONT_CARE);
    }
    glfwSwapInterval(window->vsync);
    window->look_anchored = false;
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
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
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
    /* GL keeps a flag for each of its few kinds of error; a lost context never clears its own. */
    for (int i = 0; i < 8; i++) {
        GLenum code = glGetError();
        if (code == GL_NO_ERROR) {
            break;
        }
        window->gl_errors++;
        pawl_log(&window->log, PAWL_LOG_ERROR, "OpenGL error 0x%04x", code);
    }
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
