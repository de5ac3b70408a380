/* UTF-8 text on a canvas, sharp at any size. Accents may be composed or not. */
#ifndef PAWL_RENDER_FONT_H
#define PAWL_RENDER_FONT_H

#include <pawl/render/canvas.h>

PAWL_BEGIN_DECLS

typedef struct PawlFont PawlFont;

typedef enum PawlAlign { PAWL_ALIGN_LEFT, PAWL_ALIGN_CENTRE, PAWL_ALIGN_RIGHT } PawlAlign;

typedef struct PawlTextStyle {
    PawlFont *font;
    float size;      /* of the em; lines are 1.3 of it apart */
    PawlColor color; /* all zero: white */
    PawlAlign align;
    float outline; /* its width, as a fraction of the size, up to 0.16 */
    float drop;    /* how much further down the outline reaches, likewise */
    PawlColor outline_color;
} PawlTextStyle;

/* A .ttf or .otf file, or the first font of a .ttc; NULL is the built-in one. A file that is cut
 * short or damaged is refused, but one made to do harm may not be: load only fonts that you trust.
 */
PawlFont *pawl_font_load(PawlWindow *window, const char *path, PawlError *error);
void pawl_font_destroy(PawlFont *font);
/* Whether it has every character. One that it lacks is drawn as "?". */
bool pawl_font_covers(PawlFont *font, const char *text);

/* One line, whose capitals are centred on `at.y`. `at.x` is its left, centre or right. */
void pawl_draw_text(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at, const char *text);
/* Wraps the text, shrinks it until it fits the box, and centres it vertically. */
void pawl_draw_label(PawlCanvas *canvas, const PawlTextStyle *style, PawlRect box,
                     const char *text);
/* Wraps at spaces and newlines, downwards from the top left corner. Returns the height; with a
 * NULL canvas it only measures. */
float pawl_draw_paragraph(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 corner,
                          float width, const char *text);
float pawl_text_width(const PawlTextStyle *style, const char *text);

PAWL_END_DECLS

#endif
