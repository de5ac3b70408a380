/* A message that appears over the screen and fades by itself. */
#ifndef TOAST_H
#define TOAST_H

#include "skin.h"

/* Set `skin`, and zero the rest. */
typedef struct Toast {
    const Skin *skin;
    PawlPhrase text;
    int booster;     /* whose icon is shown before the text, or 0 */
    float age, left; /* seconds */
} Toast;

void toast_show(Toast *toast, const char *text);
/* Shows the phrase with this key. */
void toast_say(Toast *toast, const char *key);
void toast_hide(Toast *toast);
/* In a design space of this size: at its top, or if `low`, below or beside a board. */
void toast_draw(Toast *toast, PawlVec2 size, bool low);

#endif
