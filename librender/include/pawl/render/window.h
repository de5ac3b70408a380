/* A window with an OpenGL 3.3 context, or a page's canvas with WebGL 2. Use it, and all that draws
 * in it, from the main thread. A page has one window, and needs host.h to run this loop for it:
 *
 *     while (!pawl_window_closing(window)) {
 *         PawlDeviceEvents events = pawl_window_poll(window);
 *         ...update and draw...
 *         pawl_window_present(window);
 *     } */
#ifndef PAWL_RENDER_WINDOW_H
#define PAWL_RENDER_WINDOW_H

#include <pawl/core/log.h>
#include <pawl/render/devices.h>
#include <pawl/render/image.h>

PAWL_BEGIN_DECLS

typedef struct PawlWindow PawlWindow;

typedef struct PawlWindowDesc {
    const char *title;  /* NULL: "Pawl" */
    const char *app_id; /* matches the window to its desktop entry; NULL: the title */
    int width, height;  /* 0: 1280 x 720 */
    bool fit_screen;    /* shrink, keeping the shape, if the screen is too small */
    bool fullscreen;
    bool hidden;   /* for tests and tools */
    bool no_vsync; /* present as fast as frames are drawn */
    /* What draws in the window uses these too. */
    PawlLog log;
    const PawlAllocator *allocator;
    /* Where to look for a gamecontrollerdb.txt, besides the current folder. Ends with NULL. */
    const char *const *gamepad_mapping_folders;
    /* Logs the driver's own words for each OpenGL error, from the call that made it. Slower.
     * Setting PAWL_DEBUG_GL in the environment does the same. */
    bool debug_gl;
} PawlWindowDesc;

typedef struct PawlSize {
    int width, height;
} PawlSize;

/* What is printed on a key, as UTF-8. */
typedef struct PawlKeyLabel {
    char text[24];
} PawlKeyLabel;

/* Makes its context current. Returns NULL with no display or no OpenGL 3.3. */
PawlWindow *pawl_window_create(const PawlWindowDesc *desc, PawlError *error);
/* Destroy what draws in it first. */
void pawl_window_destroy(PawlWindow *window);
/* With several windows, chooses the one that drawing and textures go to. */
void pawl_window_make_current(PawlWindow *window);

/* All that happened since the last call, in order, valid until the next. The press and release
 * of a key or mouse button both arrive, however slow the frame. */
PawlDeviceEvents pawl_window_poll(PawlWindow *window);
/* Shows the frame. */
void pawl_window_present(PawlWindow *window);
bool pawl_window_closing(const PawlWindow *window);
void pawl_window_close(PawlWindow *window);

/* Of the framebuffer at the last poll, in pixels, never 0. Positions in events use these pixels. */
PawlSize pawl_window_size(const PawlWindow *window);
/* Framebuffer pixels per unit of the desktop: 2 on a doubled display. */
float pawl_window_scale(const PawlWindow *window);
/* Seconds on a clock that never goes back. */
double pawl_window_time(const PawlWindow *window);
bool pawl_window_focused(const PawlWindow *window);
bool pawl_window_fullscreen(const PawlWindow *window);
void pawl_window_set_fullscreen(PawlWindow *window, bool fullscreen);
/* Wayland takes the icon from the desktop entry instead. */
void pawl_window_set_icon(PawlWindow *window, const PawlImage *icon);

/* Hides and holds the pointer, and turns its moves into look events. Capturing, resizing and
 * moving the window never give a look delta. Losing focus frees the mouse. */
void pawl_window_capture_mouse(PawlWindow *window, bool captured);
bool pawl_window_mouse_captured(const PawlWindow *window);
PawlVec2 pawl_window_mouse_position(const PawlWindow *window);
/* Held at the last poll, or tapped since the one before. To count presses, use the events. */
bool pawl_window_key_down(const PawlWindow *window, PawlKey key);
/* For prompts: PAWL_KEY_W gives "Z" on a French keyboard. */
PawlKeyLabel pawl_window_key_label(const PawlWindow *window, PawlKey key);

/* The desktop's clipboard, as UTF-8; "" if it holds no such text. Valid until the next call of
 * either. */
const char *pawl_window_clipboard(PawlWindow *window);
void pawl_window_set_clipboard(PawlWindow *window, const char *text);

/* Where a finger was used last, and so there may be no keyboard, has the system ask for a line in
 * place of `text`. It arrives as PAWL_EDIT_SELECT_ALL, Backspace and typed characters. */
void pawl_window_ask_for_text(PawlWindow *window, const char *text);

/* Shows an http or https address in the user's browser. False if it cannot. */
bool pawl_open_url(const char *url);

/* The frame drawn so far: call it before presenting. Free the image. */
bool pawl_window_read_pixels(PawlWindow *window, PawlImage *image, PawlError *error);
/* The same, written as a PNG. */
bool pawl_window_screenshot(PawlWindow *window, const char *path, PawlError *error);
/* How many OpenGL errors there have been. Each is also logged. */
uint32_t pawl_window_gl_errors(PawlWindow *window);

const PawlLog *pawl_window_log(const PawlWindow *window);
const PawlAllocator *pawl_window_allocator(const PawlWindow *window);

PAWL_END_DECLS

#endif
