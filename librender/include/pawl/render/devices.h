/* Keyboard, mouse, gamepads and fingers, as an ordered list of events. */
#ifndef PAWL_RENDER_DEVICES_H
#define PAWL_RENDER_DEVICES_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

/* Physical keys, named after their place on a US keyboard. The values are GLFW's. */
/* clang-format off */
typedef enum PawlKey {
    PAWL_KEY_NONE = 0,
    PAWL_KEY_SPACE = 32, PAWL_KEY_APOSTROPHE = 39,
    PAWL_KEY_COMMA = 44, PAWL_KEY_MINUS, PAWL_KEY_PERIOD, PAWL_KEY_SLASH,
    PAWL_KEY_0, PAWL_KEY_1, PAWL_KEY_2, PAWL_KEY_3, PAWL_KEY_4,
    PAWL_KEY_5, PAWL_KEY_6, PAWL_KEY_7, PAWL_KEY_8, PAWL_KEY_9,
    PAWL_KEY_SEMICOLON = 59, PAWL_KEY_EQUAL = 61,
    PAWL_KEY_A = 65, PAWL_KEY_B, PAWL_KEY_C, PAWL_KEY_D, PAWL_KEY_E, PAWL_KEY_F, PAWL_KEY_G,
    PAWL_KEY_H, PAWL_KEY_I, PAWL_KEY_J, PAWL_KEY_K, PAWL_KEY_L, PAWL_KEY_M, PAWL_KEY_N, PAWL_KEY_O,
    PAWL_KEY_P, PAWL_KEY_Q, PAWL_KEY_R, PAWL_KEY_S, PAWL_KEY_T, PAWL_KEY_U, PAWL_KEY_V, PAWL_KEY_W,
    PAWL_KEY_X, PAWL_KEY_Y, PAWL_KEY_Z,
    PAWL_KEY_LEFT_BRACKET, PAWL_KEY_BACKSLASH, PAWL_KEY_RIGHT_BRACKET, PAWL_KEY_GRAVE = 96,
    PAWL_KEY_WORLD_1 = 161, PAWL_KEY_WORLD_2,
    PAWL_KEY_ESCAPE = 256, PAWL_KEY_ENTER, PAWL_KEY_TAB, PAWL_KEY_BACKSPACE, PAWL_KEY_INSERT,
    PAWL_KEY_DELETE, PAWL_KEY_RIGHT, PAWL_KEY_LEFT, PAWL_KEY_DOWN, PAWL_KEY_UP,
    PAWL_KEY_PAGE_UP, PAWL_KEY_PAGE_DOWN, PAWL_KEY_HOME, PAWL_KEY_END,
    PAWL_KEY_CAPS_LOCK = 280, PAWL_KEY_SCROLL_LOCK, PAWL_KEY_NUM_LOCK, PAWL_KEY_PRINT_SCREEN,
    PAWL_KEY_PAUSE,
    PAWL_KEY_F1 = 290, PAWL_KEY_F2, PAWL_KEY_F3, PAWL_KEY_F4, PAWL_KEY_F5, PAWL_KEY_F6, PAWL_KEY_F7,
    PAWL_KEY_F8, PAWL_KEY_F9, PAWL_KEY_F10, PAWL_KEY_F11, PAWL_KEY_F12,
    PAWL_KEY_PAD_0 = 320, PAWL_KEY_PAD_1, PAWL_KEY_PAD_2, PAWL_KEY_PAD_3, PAWL_KEY_PAD_4,
    PAWL_KEY_PAD_5, PAWL_KEY_PAD_6, PAWL_KEY_PAD_7, PAWL_KEY_PAD_8, PAWL_KEY_PAD_9,
    PAWL_KEY_PAD_DECIMAL, PAWL_KEY_PAD_DIVIDE, PAWL_KEY_PAD_MULTIPLY, PAWL_KEY_PAD_SUBTRACT,
    PAWL_KEY_PAD_ADD, PAWL_KEY_PAD_ENTER, PAWL_KEY_PAD_EQUAL,
    PAWL_KEY_LEFT_SHIFT = 340, PAWL_KEY_LEFT_CONTROL, PAWL_KEY_LEFT_ALT, PAWL_KEY_LEFT_SUPER,
    PAWL_KEY_RIGHT_SHIFT, PAWL_KEY_RIGHT_CONTROL, PAWL_KEY_RIGHT_ALT, PAWL_KEY_RIGHT_SUPER,
    PAWL_KEY_MENU,
    PAWL_KEY_COUNT
} PawlKey;

typedef enum PawlMouseButton {
    PAWL_MOUSE_LEFT, PAWL_MOUSE_RIGHT, PAWL_MOUSE_MIDDLE, PAWL_MOUSE_BACK, PAWL_MOUSE_FORWARD,
    PAWL_MOUSE_BUTTON_COUNT = 8
} PawlMouseButton;

/* Named after an Xbox pad. */
typedef enum PawlGamepadButton {
    PAWL_GAMEPAD_A, PAWL_GAMEPAD_B, PAWL_GAMEPAD_X, PAWL_GAMEPAD_Y,
    PAWL_GAMEPAD_LEFT_BUMPER, PAWL_GAMEPAD_RIGHT_BUMPER,
    PAWL_GAMEPAD_BACK, PAWL_GAMEPAD_START, PAWL_GAMEPAD_GUIDE,
    PAWL_GAMEPAD_LEFT_THUMB, PAWL_GAMEPAD_RIGHT_THUMB,
    PAWL_GAMEPAD_UP, PAWL_GAMEPAD_RIGHT, PAWL_GAMEPAD_DOWN, PAWL_GAMEPAD_LEFT,
    PAWL_GAMEPAD_BUTTON_COUNT
} PawlGamepadButton;

/* Sticks run from -1 to 1, right and down being positive, with no dead zone; triggers from 0 to 1. */
typedef enum PawlGamepadAxis {
    PAWL_GAMEPAD_LEFT_X, PAWL_GAMEPAD_LEFT_Y, PAWL_GAMEPAD_RIGHT_X, PAWL_GAMEPAD_RIGHT_Y,
    PAWL_GAMEPAD_LEFT_TRIGGER, PAWL_GAMEPAD_RIGHT_TRIGGER,
    PAWL_GAMEPAD_AXIS_COUNT
} PawlGamepadAxis;
/* clang-format on */

#define PAWL_MAX_GAMEPADS 16

typedef enum PawlDeviceEventType {
    PAWL_DEVICE_KEY,          /* code (PawlKey), down, repeat */
    PAWL_DEVICE_MOUSE_BUTTON, /* code (PawlMouseButton), down, position */
    PAWL_DEVICE_MOUSE_MOVE,   /* position; only while the mouse is free */
    PAWL_DEVICE_MOUSE_LOOK,   /* delta, in mouse counts, right and down; only while captured */
    PAWL_DEVICE_WHEEL,        /* delta, in notches, right and up; position */
    PAWL_DEVICE_FOCUS,        /* down: gained. A loss is followed by releases of all that is held */
    PAWL_DEVICE_GAMEPAD,      /* gamepad, down: connected. Leaving releases and centres it first */
    PAWL_DEVICE_GAMEPAD_BUTTON, /* gamepad, code (PawlGamepadButton), down */
    PAWL_DEVICE_GAMEPAD_AXIS,   /* gamepad, code (PawlGamepadAxis), value */
    PAWL_DEVICE_TEXT,           /* text: what a key typed, after the layout and any dead key */
    PAWL_DEVICE_EDIT,           /* code (PawlEdit); follows the event of the key that asked */
    /* code (its number until it lifts), position, down (false: it lifted), repeat (it moved). A
     * finger that lands while no other is the mouse also moves the mouse and holds its left button.
     */
    PAWL_DEVICE_FINGER,
    PAWL_DEVICE_DROP, /* path: one of the files that were dropped on the window */
} PawlDeviceEventType;

/* Ctrl with C, X, V or A, wherever the layout has that letter; also Ctrl+Insert, Shift+Delete and
 * Shift+Insert. */
typedef enum PawlEdit {
    PAWL_EDIT_NONE,
    PAWL_EDIT_COPY,
    PAWL_EDIT_CUT,
    PAWL_EDIT_PASTE,
    PAWL_EDIT_SELECT_ALL
} PawlEdit;

typedef struct PawlDeviceEvent {
    PawlDeviceEventType type;
    int code;
    bool down;
    bool repeat; /* the key was already down: for menus, not for actions */
    int gamepad;
    float value;
    PawlVec2 position; /* framebuffer pixels from the top left */
    PawlVec2 delta;
    char text[8];     /* one character, as UTF-8; never a control character */
    bool by_finger;   /* a mouse event that a finger made */
    const char *path; /* lasts until the next poll */
} PawlDeviceEvent;

typedef struct PawlDeviceEvents {
    const PawlDeviceEvent *items;
    size_t count;
} PawlDeviceEvents;

/* A lasting name for settings files, such as "W" or "Left Shift"; NULL for no key. */
const char *pawl_key_name(PawlKey key);
/* PAWL_KEY_NONE if no key has that name. */
PawlKey pawl_key_from_name(const char *name);

PAWL_END_DECLS

#endif
