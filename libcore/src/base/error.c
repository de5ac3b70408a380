#include <pawl/core/error.h>
#include <pawl/core/text.h>

#include <string.h>

bool pawl_fail(PawlError *error, PawlCause cause, const char *path, const char *format, ...)
{
    if (error) {
        /* Built apart, because the arguments may point into `error`. */
        PawlError filled = {.cause = cause};
        pawl_format(filled.path, sizeof filled.path, "%s", path ? path : "");
        va_list arguments;
        va_start(arguments, format);
        pawl_format_v(filled.message, sizeof filled.message, format, arguments);
        va_end(arguments);
        *error = filled;
    }
    return false;
}

bool pawl_fail_memory(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_MEMORY, NULL, "out of memory");
}

PawlErrorText pawl_error_place(const PawlError *error)
{
    PawlErrorText place;
    if (error->line && !pawl_starts_with(error->path, "line ")) {
        pawl_format(place.text, sizeof place.text, "line %u%s%s", (unsigned)error->line,
                    error->path[0] ? ": " : "", error->path);
    } else {
        pawl_format(place.text, sizeof place.text, "%s", error->path);
    }
    return place;
}

PawlErrorText pawl_error_text(const PawlError *error)
{
    PawlErrorText whole = pawl_error_place(error);
    pawl_format_append(whole.text, sizeof whole.text, "%s%s", whole.text[0] ? ": " : "",
                       error->message);
    return whole;
}
