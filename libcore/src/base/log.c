#include <pawl/core/log.h>
#include <pawl/core/text.h>

/* A line may quote a stranger's level, and a terminal would obey these. */
static void blank_controls(unsigned char *text)
{
    for (; *text; text++) {
        if (text[0] == 0xC2 && text[1] >= 0x80 && text[1] < 0xA0) {
            text[0] = text[1] = ' ';
        } else if ((*text < ' ' && *text != '\t') || *text == 0x7F) {
            *text = ' ';
        }
    }
}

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
    blank_controls((unsigned char *)message);
    log->write(log->user, level, message);
}

const char *pawl_log_level_name(PawlLogLevel level)
{
    static const char *const names[] = {"debug", "info", "warning", "error"};
    return names[level];
}
