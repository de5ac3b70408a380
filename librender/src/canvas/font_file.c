#include "font_file.h"

#include <string.h>

enum { HEADER_SIZE = 12, RECORD_SIZE = 16 };

static bool has_tag(const uint8_t *bytes, const char *tag)
{
    return memcmp(bytes, tag, 4) == 0;
}

static uint32_t read_u32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum += (uint32_t)bytes[i] << (24 - 8 * (i % 4));
    }
    return sum;
}

/* The rest are never read, so a font whose name was edited by hand still loads. Tools disagree on
 * how "head" is summed. */
static bool needs_checksum(const uint8_t *record)
{
    static const char *const tags[] = {"cmap", "glyf", "loca", "CFF ", "hhea",
                                       "hmtx", "maxp", "kern", "GPOS"};
    for (size_t i = 0; i < PAWL_COUNT(tags); i++) {
        if (has_tag(record, tags[i])) {
            return true;
        }
    }
    return false;
}

static const char *tables_fault(const uint8_t *bytes, size_t size, size_t start)
{
    size_t count = read_u32(bytes + start + 4) >> 16;
    if (count * RECORD_SIZE > size - start - HEADER_SIZE) {
        return "is cut short";
    }
    bool has_outlines = false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = bytes + start + HEADER_SIZE + i * RECORD_SIZE;
        size_t offset = read_u32(record + 8);
        size_t length = read_u32(record + 12);
        if (offset > size || length > size - offset) {
            return "is cut short";
        }
        if ((needs_checksum(record) && checksum(bytes + offset, length) != read_u32(record + 4)) ||
            (has_tag(record, "head") && length < 54)) {
            return "is damaged";
        }
        has_outlines |= has_tag(record, "glyf") || has_tag(record, "CFF ");
    }
    return has_outlines ? NULL : "has no TrueType or CFF outlines (bitmaps and CFF2 are not read)";
}

const char *pawl_font_file_fault(const uint8_t *bytes, size_t size, int *start)
{
    static const char *const no_font = "is not a TrueType font or an OpenType one";
    if (size < HEADER_SIZE + RECORD_SIZE) {
        return no_font;
    }
    if (has_tag(bytes, "wOFF") || has_tag(bytes, "wOF2")) {
        return "is a web font; convert it to .ttf or .otf";
    }
    size_t first = has_tag(bytes, "ttcf") ? read_u32(bytes + HEADER_SIZE) : 0;
    if (first > size - HEADER_SIZE) {
        return "is cut short";
    }
    const uint8_t *font = bytes + first;
    if (!has_tag(font, "\0\1\0\0") && !has_tag(font, "OTTO") && !has_tag(font, "true")) {
        return no_font;
    }
    *start = (int)first;
    return tables_fault(bytes, size, first);
}
