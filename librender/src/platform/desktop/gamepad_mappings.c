/* Gives GLFW the player's gamepad mappings, which are written for SDL. */
#include "glfw_window.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>
#include <pawl/core/text.h>

#include <stdlib.h>
#include <string.h>

enum { GUID_DIGITS = 32 };

/* Rewrites the two things that GLFW reads otherwise than SDL. A GUID's second four digits are a
 * checksum of the pad's name, where GLFW has zeros. And GLFW runs the negative half of an axis from
 * its end to its middle, which holds a trigger down, unless "~" turns it round. */
static void append_mapping(PawlBuffer *mappings, const char *line, size_t length)
{
    pawl_buffer_print(mappings, "%.4s0000", line);
    for (const char *field = line + 8; field < line + length;) {
        int size = (int)strcspn(field, ",\r\n");
        bool negative_trigger =
            pawl_starts_with(field, "lefttrigger:-a") || pawl_starts_with(field, "righttrigger:-a");
        bool turn = negative_trigger && field[size - 1] != '~';
        pawl_buffer_print(mappings, "%.*s%s,", size, field, turn ? "~" : "");
        field += size + 1;
    }
    pawl_buffer_print(mappings, "\n");
}

static void add_mappings(const PawlWindow *window, const char *source, const char *text)
{
    PawlBuffer mappings = {.allocator = window->allocator};
    text += pawl_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    while (*text) {
        text += strspn(text, " \t\r\n");
        size_t length = strcspn(text, "\r\n");
        if (strspn(text, "0123456789abcdefABCDEF") == GUID_DIGITS && text[GUID_DIGITS] == ',') {
            append_mapping(&mappings, text, length);
        }
        text += length;
    }
    if (mappings.failed) {
        pawl_log(&window->log, PAWL_LOG_WARNING, "%s: out of memory", source);
    } else if (mappings.size == 0) {
        pawl_log(&window->log, PAWL_LOG_WARNING,
                 "%s holds no gamepad mapping: a line of UTF-8 that starts with a GUID and a comma",
                 source);
    } else {
        glfwUpdateGamepadMappings(mappings.data);
        pawl_log(&window->log, PAWL_LOG_INFO, "read gamepad mappings from %s", source);
    }
    pawl_buffer_free(&mappings);
}

static void add_file(const PawlWindow *window, const char *path)
{
    PawlBuffer file = {.allocator = window->allocator};
    PawlError error = {0};
    if (pawl_file_read(path, &file, &error)) {
        add_mappings(window, path, file.size ? file.data : "");
    } else {
        pawl_log(&window->log, PAWL_LOG_WARNING, "%s: %s", path, error.message);
    }
    pawl_buffer_free(&file);
}

static void add_folder(const PawlWindow *window, const char *folder)
{
    PawlPath path = pawl_path_join(folder, "gamecontrollerdb.txt");
    if (pawl_path_exists(path.text)) {
        add_file(window, path.text);
    }
}

void pawl_window_load_gamepad_mappings(const PawlWindow *window, const char *const *folders)
{
    for (; folders && *folders; folders++) {
        add_folder(window, *folders);
    }
    add_folder(window, ".");
    const char *path = getenv("SDL_GAMECONTROLLERCONFIG_FILE");
    if (path && path[0]) {
        add_file(window, path);
    }
    const char *text = getenv("SDL_GAMECONTROLLERCONFIG");
    if (text && text[0]) {
        add_mappings(window, "SDL_GAMECONTROLLERCONFIG", text);
    }
}
