/* What each system does for a window. It also defines those functions of <pawl/render/window.h>
 * that the "window" folder does not. */
#ifndef PAWL_PLATFORM_WINDOW_H
#define PAWL_PLATFORM_WINDOW_H

#include <pawl/core/array.h>
#include <pawl/render/window.h>

typedef struct PawlGamepadState {
    bool connected;
    bool buttons[PAWL_GAMEPAD_BUTTON_COUNT];
    float axes[PAWL_GAMEPAD_AXIS_COUNT];
} PawlGamepadState;

typedef PAWL_ARRAY(PawlDeviceEvent) PawlEventQueue;
typedef struct PawlNativeWindow PawlNativeWindow;

struct PawlWindow {
    PawlNativeWindow *native;
    PawlLog log;
    const PawlAllocator *allocator;
    uint32_t gl_errors;

    PawlSize size;
    PawlVec2 scale;
    bool touch_screen; /* fingers are the main pointer, as on a phone */

    /* Polling any window queues the events of all, so those handed out are kept apart. */
    PawlEventQueue queued, polled;
    bool focused, captured;
    PawlVec2 mouse;
    bool finger_is_mouse;
    int mouse_finger;
    PawlGamepadState gamepads[PAWL_MAX_GAMEPADS];
};

/* Sets `native`, `size` and `scale`, and makes the context current. Close it even on failure. */
bool pawl_native_open(PawlWindow *window, const PawlWindowDesc *desc, PawlError *error);
void pawl_native_close(PawlWindow *window);
/* Makes a context current, and returns the one that was. Either may be NULL. */
void *pawl_native_exchange_context(void *wanted);
void *pawl_native_context(const PawlWindow *window);
/* Queues all events but the gamepads', and updates `size` and `scale`. */
void pawl_native_poll(PawlWindow *window);
void pawl_native_present(PawlWindow *window);
/* Whether to ask for OpenGL's errors after every frame, which in a browser stalls it. */
bool pawl_native_checks_frames(const PawlWindow *window);
PawlGamepadState pawl_native_gamepad(PawlWindow *window, int gamepad);
/* The key must have a name. */
bool pawl_native_key_held(const PawlWindow *window, PawlKey key);
/* What the key types in the user's layout, as UTF-8; NULL if nothing, or if that is not known. */
const char *pawl_native_key_text(PawlKey key);
/* Any bytes, or NULL. */
const char *pawl_native_clipboard(PawlWindow *window);

/* For the systems to queue events with. Each is placed at `mouse`. */

typedef enum PawlModifiers {
    PAWL_MODIFIER_SHIFT = 1,
    PAWL_MODIFIER_CONTROL = 2,
    PAWL_MODIFIER_ALT = 4,
    PAWL_MODIFIER_SUPER = 8,
} PawlModifiers;

void pawl_queue_event(PawlWindow *window, PawlDeviceEvent event);
/* Adds the edit that the key asks for, if any. */
void pawl_queue_key(PawlWindow *window, PawlDeviceEvent key, unsigned modifiers);
void pawl_queue_character(PawlWindow *window, uint32_t character);
/* At its own position. Adds what the finger does as a mouse. */
void pawl_queue_finger(PawlWindow *window, PawlDeviceEvent finger);
/* Copies the path. */
void pawl_queue_drop(PawlWindow *window, const char *path);
/* Empties it, and keeps its memory. */
void pawl_queue_clear(PawlWindow *window, PawlEventQueue *queue);

#endif
