#include <pawl/core/log.h>
#include <pawl/core/text.h>

#include <string.h>

void pawl_log(const PawlLog *log, PawlLogLevel level, const char *format, ...)
{
    if (!log || !log->write || level < log->least) {
        return;
    }
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *at = message; (at = strpbrk(at, "\r\n"));) {
        *at = ' ';
    }
    log->write(log->user, level, message);
}

const char *pawl_log_level_name(PawlLogLevel level)
{
    static const char *const names[] = {"debug", "info", "warning", "error"};
    return names[level];
}
