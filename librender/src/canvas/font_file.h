/* The bytes of TrueType and OpenType files. */
#ifndef PAWL_RENDER_FONT_FILE_H
#define PAWL_RENDER_FONT_FILE_H

#include <pawl/core/base.h>

/* The build makes these from the file in the option "font". */
extern const uint8_t pawl_default_font[];
extern const size_t pawl_default_font_size;

/* stb_truetype checks no offset that it reads, so a file goes through this first. Returns what is
 * wrong with it, in words that follow its name; or NULL, with `start` at its first font. */
const char *pawl_font_file_fault(const uint8_t *bytes, size_t size, int *start);

#endif
