/* The clipboard, and the shortcuts that use it. */
#include "window_internal.h"

#include <utf8proc.h>

/* A layout with no Latin letters, such as Russian, has its shortcuts where a US keyboard does. */
static int shortcut_letter(int key)
{
    const char *typed = glfwGetKeyName(key, 0);
    if (!typed || (unsigned char)typed[0] > 127) {
        return key;
    }
    return utf8proc_toupper(typed[0]);
}

PawlEdit pawl_edit_of_key(int key, int modifiers)
{
    modifiers &= GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER;
    if (modifiers == GLFW_MOD_SHIFT) {
        return key == PAWL_KEY_INSERT   ? PAWL_EDIT_PASTE
               : key == PAWL_KEY_DELETE ? PAWL_EDIT_CUT
                                        : PAWL_EDIT_NONE;
    }
    if (modifiers != GLFW_MOD_CONTROL) {
        return PAWL_EDIT_NONE;
    }
    switch (shortcut_letter(key)) {
    case 'C':
    case PAWL_KEY_INSERT:
        return PAWL_EDIT_COPY;
    case 'X':
        return PAWL_EDIT_CUT;
    case 'V':
        return PAWL_EDIT_PASTE;
    case 'A':
        return PAWL_EDIT_SELECT_ALL;
    default:
        return PAWL_EDIT_NONE;
    }
}

static bool is_utf8(const char *text)
{
    utf8proc_ssize_t length = 0;
    for (utf8proc_int32_t character; *text && length >= 0; text += length > 0 ? length : 0) {
        length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
    }
    return length >= 0;
}

const char *pawl_window_clipboard(PawlWindow *window)
{
    const char *text = glfwGetClipboardString(window->glfw);
    return text && is_utf8(text) ? text : "";
}

void pawl_window_set_clipboard(PawlWindow *window, const char *text)
{
    glfwSetClipboardString(window->glfw, text);
}
