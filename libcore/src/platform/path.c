/* Paths as text, by the system's rules for roots and separators. */
#include "system.h"

#include <pawl/core/text.h>

#include <string.h>
#include <strings.h>

_Static_assert(sizeof(PawlPath) > PATH_LIMIT + 4, "a path that was cut must not name another file");

PawlPath pawl_path(const char *format, ...)
{
    PawlPath path;
    va_list values;
    va_start(values, format);
    pawl_format_v(path.text, sizeof path.text, format, values);
    va_end(values);
    return path;
}

bool pawl_path_is_absolute(const char *path)
{
    return pawl_system_root_length(path) > 0;
}

PawlPath pawl_path_join(const char *folder, const char *name)
{
    if (pawl_path_is_absolute(name)) {
        return pawl_path("%s", name);
    }
    size_t length = strlen(folder);
    bool is_closed = length && pawl_system_is_separator(folder[length - 1]);
    return pawl_path("%s%s%s", folder, is_closed ? "" : "/", name);
}

/* Moves `end` back over separators, or over all else, but not into the root. */
static size_t skip_back(const char *path, size_t end, bool separators)
{
    size_t root = pawl_system_root_length(path);
    while (end > root && pawl_system_is_separator(path[end - 1]) == separators) {
        end--;
    }
    return end;
}

PawlPath pawl_path_folder(const char *file)
{
    size_t name_end = skip_back(file, strlen(file), true);
    size_t end = skip_back(file, skip_back(file, name_end, false), true);
    return end ? pawl_path("%.*s", (int)end, file) : pawl_path(".");
}

const char *pawl_path_name(const char *file)
{
    return file + skip_back(file, strlen(file), false);
}

bool pawl_path_has_extension(const char *file, const char *extension)
{
    const char *dot = file ? strrchr(pawl_path_name(file), '.') : NULL;
    return dot && strcasecmp(dot, extension) == 0;
}

PawlPath pawl_path_numbered(const char *file, const char *label, unsigned number)
{
    const char *name = pawl_path_name(file);
    const char *dot = strrchr(name, '.');
    const char *extension = dot && dot > name ? dot : name + strlen(name);
    return pawl_path("%.*s%s%u%s", (int)(extension - file), file, label, number, extension);
}
