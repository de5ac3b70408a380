#include <pawl/core/error.h>
#include <pawl/core/text.h>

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
