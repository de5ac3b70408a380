/* A page's canvas as the window. The scripts in page/ are the other half: they are `Module.page`
 * here, and call the functions that are marked EMSCRIPTEN_KEEPALIVE. */
#ifndef PAWL_PLATFORM_PAGE_H
#define PAWL_PLATFORM_PAGE_H

#include "platform/window.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

struct PawlNativeWindow {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    bool closing, checks_frames;
    bool keys[PAWL_KEY_COUNT], buttons[PAWL_MOUSE_BUTTON_COUNT]; /* those that are held */
    char *clipboard;
};

/* Directs the page's input to a window, or nowhere. */
void pawl_page_listen(PawlWindow *window);
/* Asks the current context what it can do, or forgets. */
void pawl_page_probe_gl(bool has_context);

#endif
