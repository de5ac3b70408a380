#include "page.h"

#include "platform/opengl.h"

#include <pawl/core/platform.h>

/* clang-format off */
EM_JS(void, page_open, (const char *title, bool wide), { Module.page.open(UTF8ToString(title), wide); })
EM_JS(float, page_fit_canvas, (PawlSize *size), { return Module.page.fitCanvas(HEAP32.subarray(size >> 2)); })
EM_JS(bool, page_touch_screen, (void), { return Module.page.touchScreen.matches; })
EM_JS(bool, page_fullscreen, (void), { return Module.page.input.fullscreen; })
EM_JS(void, page_set_fullscreen, (bool on), { Module.page.input.setFullscreen(!!on); })
EM_JS(void, page_capture_mouse, (bool on), { Module.page.input.captureMouse(!!on); })
EM_JS(void, page_set_icon, (const uint8_t *pixels, int width, int height), {
    Module.page.setIcon(HEAPU8.slice(pixels, pixels + width * height * 4), width, height);
})
EM_JS(size_t, page_clipboard_size, (void), { return lengthBytesUTF8(Module.page.input.clipboard) + 1; })
EM_JS(void, page_clipboard, (char *text, size_t size), { stringToUTF8(Module.page.input.clipboard, text, size); })
EM_JS(void, page_set_clipboard, (const char *text), { Module.page.input.copy(UTF8ToString(text)); })
EM_JS(void, page_ask_for_text, (const char *text), { Module.page.input.askForText(UTF8ToString(text)); })
/* clang-format on */

static void measure(PawlWindow *window)
{
    float scale = page_fit_canvas(&window->size);
    window->scale = pawl_vec2(scale, scale);
    window->touch_screen = page_touch_screen();
}

bool pawl_native_open(PawlWindow *window, const PawlWindowDesc *desc, PawlError *error)
{
    if (emscripten_webgl_get_current_context()) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a page has only one window");
    }
    window->native = pawl_alloc(window->allocator, 1, sizeof *window->native);
    if (!window->native) {
        return pawl_fail_memory(error);
    }
    /* No alpha, or the page would show through. Scenes bring their own depth and samples. */
    EmscriptenWebGLContextAttributes attributes = {.majorVersion = 2,
                                                   .enableExtensionsByDefault = true};
    window->native->context = emscripten_webgl_create_context("#canvas", &attributes);
    if (window->native->context <= 0) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "this browser gives no WebGL 2 context");
    }
    window->native->checks_frames = desc->debug_gl || desc->log.least == PAWL_LOG_INFO;
    emscripten_webgl_make_context_current(window->native->context);
    pawl_page_probe_gl(true);
    pawl_page_listen(window);
    page_open(desc->title ? desc->title : "Pawl", desc->width >= desc->height);
    pawl_window_set_fullscreen(window, desc->fullscreen);
    measure(window);
    return true;
}

void pawl_native_close(PawlWindow *window)
{
    if (!window->native) {
        return;
    }
    if (window->native->context > 0) {
        pawl_window_capture_mouse(window, false);
        pawl_page_listen(NULL);
        pawl_page_probe_gl(false);
        emscripten_webgl_destroy_context(window->native->context);
    }
    pawl_free(window->allocator, window->native->clipboard);
    pawl_free(window->allocator, window->native);
}

/* The only context is always current. */
void *pawl_native_exchange_context(void *wanted)
{
    return wanted;
}

void *pawl_native_context(const PawlWindow *window)
{
    return window->native;
}

void pawl_native_poll(PawlWindow *window)
{
    measure(window);
    /* Chromium loses a blit that is the first thing drawn on the canvas in a frame. */
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
}

/* The browser shows the canvas when the frame's function returns. */
void pawl_native_present(PawlWindow *window)
{
    (void)window;
}

bool pawl_native_checks_frames(const PawlWindow *window)
{
    return window->native->checks_frames;
}

bool pawl_window_closing(const PawlWindow *window)
{
    return window->native->closing;
}

void pawl_window_close(PawlWindow *window)
{
    window->native->closing = true;
}

double pawl_window_time(const PawlWindow *window)
{
    (void)window;
    return pawl_monotonic_time();
}

bool pawl_window_fullscreen(const PawlWindow *window)
{
    (void)window;
    return page_fullscreen();
}

void pawl_window_set_fullscreen(PawlWindow *window, bool fullscreen)
{
    (void)window;
    page_set_fullscreen(fullscreen);
}

void pawl_window_set_icon(PawlWindow *window, const PawlImage *icon)
{
    (void)window;
    page_set_icon(icon->pixels, icon->width, icon->height);
}

void pawl_window_capture_mouse(PawlWindow *window, bool captured)
{
    if (captured != window->captured) {
        window->captured = captured;
        page_capture_mouse(captured);
    }
}

const char *pawl_native_clipboard(PawlWindow *window)
{
    size_t size = page_clipboard_size();
    pawl_free(window->allocator, window->native->clipboard);
    window->native->clipboard = pawl_alloc(window->allocator, size, 1);
    if (window->native->clipboard) {
        page_clipboard(window->native->clipboard, size);
    }
    return window->native->clipboard;
}

void pawl_window_set_clipboard(PawlWindow *window, const char *text)
{
    (void)window;
    page_set_clipboard(text);
}

void pawl_window_ask_for_text(PawlWindow *window, const char *text)
{
    (void)window;
    page_ask_for_text(text);
}
