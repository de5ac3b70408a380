/* A peer's text ends up in terminals, logs and JSON, and on screen. */
#include "session.h"

#include <string.h>

/* Control characters, and those that break a line or turn the text around. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* The length of the UTF-8 character that starts the text, or 0 if none does. */
static size_t decode(const uint8_t *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = text[0];
    if (text[0] < 0xC0 || text[0] >= 0xF8) {
        return text[0] < 0x80;
    }
    size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code < 0xE000;
    return *code >= least[length] && *code <= 0x10FFFF && !is_surrogate ? length : 0;
}

void pawl_copy_plain_text(char *copy, size_t size, const char *text)
{
    size_t used = 0;
    while (text && *text) {
        uint32_t code = 0;
        size_t length = decode((const uint8_t *)text, &code);
        bool is_plain = length && !is_control(code);
        size_t written = is_plain ? length : 1;
        if (used + written >= size) {
            break;
        }
        memcpy(copy + used, is_plain ? text : "?", written);
        used += written;
        text += length ? length : 1;
    }
    memset(copy + used, 0, size - used);
}
