/* What a window does in the same way on every system. */
#include "platform/window.h"
#include "gl.h"
#include "platform/system.h"

#include <pawl/core/text.h>

#include <string.h>

PawlWindow *pawl_window_create(const PawlWindowDesc *desc, PawlError *error)
{
    PawlWindow *window = pawl_alloc(desc->allocator, 1, sizeof *window);
    if (!window) {
        pawl_fail_memory(error);
        return NULL;
    }
    window->log = desc->log;
    window->allocator = desc->allocator;
    window->focused = true;
    if (!pawl_native_open(window, desc, error)) {
        pawl_window_destroy(window);
        return NULL;
    }
    return window;
}

void pawl_window_destroy(PawlWindow *window)
{
    if (!window) {
        return;
    }
    pawl_native_close(window);
    pawl_queue_clear(window, &window->queued);
    pawl_queue_clear(window, &window->polled);
    pawl_array_free(window->allocator, &window->queued);
    pawl_array_free(window->allocator, &window->polled);
    pawl_free(window->allocator, window);
}

void pawl_window_make_current(PawlWindow *window)
{
    pawl_native_exchange_context(pawl_native_context(window));
}

void pawl_window_present(PawlWindow *window)
{
    if (pawl_native_checks_frames(window)) {
        pawl_window_gl_errors(window);
    }
    pawl_native_present(window);
}

PawlSize pawl_window_size(const PawlWindow *window)
{
    return window->size;
}

float pawl_window_scale(const PawlWindow *window)
{
    return window->scale.y;
}

bool pawl_window_read_pixels(PawlWindow *window, PawlImage *image, PawlError *error)
{
    PawlSize size = window->size;
    if (!pawl_image_create(image, size.width, size.height, window->allocator, error)) {
        return false;
    }
    void *current = pawl_native_exchange_context(pawl_native_context(window));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    pawl_native_exchange_context(current);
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
    void *current = pawl_native_exchange_context(pawl_native_context(window));
    /* GL keeps a flag for each of its few kinds of error; a lost context never clears its own. */
    for (int i = 0; i < 8; i++) {
        GLenum code = glGetError();
        if (code == GL_NO_ERROR) {
            break;
        }
        window->gl_errors++;
        pawl_log(&window->log, PAWL_LOG_ERROR, "OpenGL error 0x%04x", code);
    }
    pawl_native_exchange_context(current);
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

const char *pawl_window_clipboard(PawlWindow *window)
{
    const char *text = pawl_native_clipboard(window);
    return text && pawl_is_utf8(text) ? text : "";
}

bool pawl_open_url(const char *url)
{
    return (pawl_starts_with(url, "https://") || pawl_starts_with(url, "http://")) &&
           pawl_system_open_url(url);
}
