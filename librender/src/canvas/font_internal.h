#ifndef PAWL_RENDER_FONT_INTERNAL_H
#define PAWL_RENDER_FONT_INTERNAL_H

#include <pawl/render/font.h>

/* Atlas values fall from 1 to 0 over twice this many ems, passing 0.5 at a glyph's edge. */
#define PAWL_GLYPH_REACH 0.2f

/* Lengths are in ems, from the pen on the baseline. */
typedef struct PawlGlyph {
    int32_t character;
    int index; /* in the font file */
    float advance;
    PawlRect box, uv;
    uint32_t page; /* the texture that holds it */
} PawlGlyph;

typedef struct PawlLetter {
    PawlGlyph glyph;
    float kerning; /* from the letter before */
} PawlLetter;

typedef struct PawlLetters {
    const PawlLetter *items;
    size_t count;
} PawlLetters;

/* Valid until the next call. Empty if memory runs out. */
PawlLetters pawl_font_shape(PawlFont *font, const char *text);
float pawl_font_cap_height(const PawlFont *font);

#endif
