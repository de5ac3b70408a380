/* How text and layouts look on every screen, and in which language. */
#ifndef SKIN_H
#define SKIN_H

#include "campaign.h"
#include "language.h"
#include "media.h"

#include <pawl/render.h>

#define INK 0x5a2a12     /* text on paper */
#define OUTLINE 0x4a2110 /* around white text */

typedef struct Skin {
    PawlHost *host;
    const Media *media;
    PawlLayoutPainter painter;
    PawlLanguage *languages[MOST_LANGUAGES]; /* in the campaign's order */
    const PawlLanguage *language;            /* the one in use */
    bool reduced_motion;
} Skin;

PawlTextStyle skin_ink_style(const Skin *skin, float size, PawlAlign align);
PawlTextStyle skin_outlined_style(const Skin *skin, float size);
/* A number on a round button face. */
void skin_draw_badge(const Skin *skin, PawlVec2 centre, float size, long number);

/* Gold if it is earned, and otherwise its dark place. */
void skin_draw_star(const Skin *skin, PawlVec2 centre, float size, bool earned);
/* Three side by side, of which the first `earned` are gold. */
void skin_draw_stars(const Skin *skin, PawlVec2 centre, float size, int earned);

#endif
