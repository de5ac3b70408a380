/* Editing one line of UTF-8 in a fixed buffer. */
#include "ui_internal.h"

#include <string.h>
#include <utf8proc.h>

/* An invalid byte counts as one character. */
static size_t decode(const char *text, utf8proc_int32_t *character)
{
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, character);
    *character = length > 0 ? *character : '?';
    return length > 0 ? (size_t)length : 1;
}

size_t pawl_text_next(const char *text, size_t offset)
{
    utf8proc_int32_t state = 0;
    utf8proc_int32_t previous = 0;
    for (size_t start = offset; text[offset];) {
        utf8proc_int32_t character = 0;
        size_t length = decode(text + offset, &character);
        if (offset > start && utf8proc_grapheme_break_stateful(previous, character, &state)) {
            break;
        }
        previous = character;
        offset += length;
    }
    return offset;
}

/* The start of the last character that begins before `offset`. */
static size_t text_previous(const char *text, size_t offset)
{
    size_t start = 0;
    for (size_t next = 0; next < offset; next = pawl_text_next(text, next)) {
        start = next;
    }
    return start;
}

static size_t selection_start(const PawlTextCursor *cursor)
{
    return cursor->caret < cursor->anchor ? cursor->caret : cursor->anchor;
}

static size_t selection_end(const PawlTextCursor *cursor)
{
    return cursor->caret < cursor->anchor ? cursor->anchor : cursor->caret;
}

static bool erase_selection(char *text, PawlTextCursor *cursor)
{
    size_t start = selection_start(cursor);
    size_t end = selection_end(cursor);
    memmove(text + start, text + end, strlen(text + end) + 1);
    cursor->caret = cursor->anchor = start;
    return end > start;
}

/* Replaces the selection with as much of the first line of `added` as fits, less its control
 * characters. */
static bool insert(char *text, size_t size, PawlTextCursor *cursor, const char *added)
{
    added += strspn(added, "\r\n");
    bool changed = *added && erase_selection(text, cursor);
    for (size_t length = 0; *added && !strchr("\r\n", *added); added += length) {
        length = pawl_text_next(added, 0);
        if ((unsigned char)*added < ' ' || *added == '\x7f') {
            continue;
        }
        if (strlen(text) + length >= size) {
            break;
        }
        char *at = text + cursor->caret;
        memmove(at + length, at, strlen(at) + 1);
        memcpy(at, added, length);
        cursor->anchor = cursor->caret += length;
        changed = true;
    }
    return changed;
}

static void copy_selection(char *text, const PawlTextCursor *cursor, PawlWindow *window)
{
    if (cursor->caret != cursor->anchor) {
        char *end = text + selection_end(cursor);
        char after = *end;
        *end = '\0';
        pawl_window_set_clipboard(window, text + selection_start(cursor));
        *end = after;
    }
}

static bool run_command(char *text, size_t size, PawlTextCursor *cursor, PawlEdit command,
                        PawlWindow *window)
{
    if (command == PAWL_EDIT_PASTE) {
        return insert(text, size, cursor, pawl_window_clipboard(window));
    }
    if (command == PAWL_EDIT_SELECT_ALL) {
        *cursor = (PawlTextCursor){.caret = strlen(text)};
        return false;
    }
    copy_selection(text, cursor, window);
    return command == PAWL_EDIT_CUT && erase_selection(text, cursor);
}

static bool press_key(char *text, PawlTextCursor *cursor, PawlKey key, bool selecting)
{
    if (key == PAWL_KEY_DELETE && selecting) {
        return false; /* PAWL_EDIT_CUT follows, and needs the selection */
    }
    bool erases = key == PAWL_KEY_BACKSPACE || key == PAWL_KEY_DELETE;
    bool stays_in_selection = cursor->caret != cursor->anchor && (erases || !selecting);
    PawlTextCursor moved = *cursor;
    switch (key) {
    case PAWL_KEY_LEFT:
    case PAWL_KEY_BACKSPACE:
        moved.caret =
            stays_in_selection ? selection_start(cursor) : text_previous(text, cursor->caret);
        break;
    case PAWL_KEY_RIGHT:
    case PAWL_KEY_DELETE:
        moved.caret =
            stays_in_selection ? selection_end(cursor) : pawl_text_next(text, cursor->caret);
        break;
    case PAWL_KEY_HOME:
        moved.caret = 0;
        break;
    case PAWL_KEY_END:
        moved.caret = strlen(text);
        break;
    default:
        return false;
    }
    if (erases) {
        *cursor = stays_in_selection ? *cursor : moved;
        return erase_selection(text, cursor);
    }
    *cursor = (PawlTextCursor){moved.caret, selecting ? moved.anchor : moved.caret};
    return false;
}

/* The caller may have changed the text since the cursor was placed. */
static size_t keep_within(const char *text, size_t offset)
{
    size_t length = strlen(text);
    return offset >= length ? length : text_previous(text, offset + 1);
}

bool pawl_text_edit(char *text, size_t size, PawlTextCursor *cursor, const PawlTextInput *input,
                    PawlWindow *window)
{
    *cursor = (PawlTextCursor){keep_within(text, cursor->caret), keep_within(text, cursor->anchor)};
    bool changed = insert(text, size, cursor, input->typed);
    if (input->command) {
        return run_command(text, size, cursor, input->command, window) || changed;
    }
    return press_key(text, cursor, input->key, input->selecting) || changed;
}
