#include "platform/window.h"

#include <pawl/core/text.h>

#include <string.h>
#include <utf8proc.h>

/* clang-format off */
static const char *const names[PAWL_KEY_COUNT] = {
    [PAWL_KEY_SPACE] = "Space", [PAWL_KEY_APOSTROPHE] = "'",
    [PAWL_KEY_COMMA] = ",", "-", ".", "/", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    [PAWL_KEY_SEMICOLON] = ";", [PAWL_KEY_EQUAL] = "=",
    [PAWL_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "[", "\\", "]", [PAWL_KEY_GRAVE] = "`",
    [PAWL_KEY_WORLD_1] = "World 1", "World 2",
    [PAWL_KEY_ESCAPE] = "Escape", "Enter", "Tab", "Backspace", "Insert", "Delete", "Right", "Left",
    "Down", "Up", "Page Up", "Page Down", "Home", "End",
    [PAWL_KEY_CAPS_LOCK] = "Caps Lock", "Scroll Lock", "Num Lock", "Print Screen", "Pause",
    [PAWL_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [PAWL_KEY_PAD_0] = "Pad 0", "Pad 1", "Pad 2", "Pad 3", "Pad 4", "Pad 5", "Pad 6", "Pad 7",
    "Pad 8", "Pad 9", "Pad .", "Pad /", "Pad *", "Pad -", "Pad +", "Pad Enter", "Pad =",
    [PAWL_KEY_LEFT_SHIFT] = "Left Shift", "Left Ctrl", "Left Alt", "Left Super", "Right Shift",
    "Right Ctrl", "Right Alt", "Right Super", "Menu",
};
/* clang-format on */

const char *pawl_key_name(PawlKey key)
{
    return (unsigned)key < PAWL_KEY_COUNT ? names[key] : NULL;
}

PawlKey pawl_key_from_name(const char *name)
{
    for (int key = 0; key < PAWL_KEY_COUNT; key++) {
        if (names[key] && strcmp(names[key], name) == 0) {
            return key;
        }
    }
    return PAWL_KEY_NONE;
}

PawlKeyLabel pawl_window_key_label(const PawlWindow *window, PawlKey key)
{
    (void)window;
    PawlKeyLabel label = {""};
    const char *name = pawl_key_name(key);
    /* The digit row bears digits even where typing one takes Shift. */
    bool varies = name && key > PAWL_KEY_SPACE && key < PAWL_KEY_ESCAPE &&
                  (key < PAWL_KEY_0 || key > PAWL_KEY_9);
    const char *typed = varies ? pawl_native_key_text(key) : NULL;
    utf8proc_int32_t letter = 0;
    if (typed && utf8proc_iterate((const utf8proc_uint8_t *)typed, -1, &letter) > 0) {
        utf8proc_encode_char(utf8proc_toupper(letter), (utf8proc_uint8_t *)label.text);
    } else if (name) {
        pawl_format(label.text, sizeof label.text, "%s", name);
    }
    return label;
}
