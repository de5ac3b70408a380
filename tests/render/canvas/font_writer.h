/* Small font files whose shapes are known exactly. An em is 1,000 units, and so is each advance. */
#ifndef TEST_FONT_WRITER_H
#define TEST_FONT_WRITER_H

#include <pawl/core/buffer.h>

/* The character of the first glyph after the blank one. Later glyphs follow it. */
enum { FIRST_CHARACTER = 0x4e00 };

/* OpenType with cubic curves. First a cross of two overlapping bars, 200 wide and 700 long, then
 * `discs` discs of radius 350. All are centred on (500, 350). */
PawlBuffer write_cubic_font(int discs, bool in_collection);
/* TrueType. First a square from (0, 0) to (700, 700), then a compound glyph: that at half size. */
PawlBuffer write_quadratic_font(void);

#endif
