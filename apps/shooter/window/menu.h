/* A column of menu rows in the game's style. Each call draws one row and says if it was used. */
#ifndef SHOOTER_MENU_H
#define SHOOTER_MENU_H

#include "lettering.h"

typedef struct Menu {
    const GameHost *host;
    PawlRect row; /* the next */
} Menu;

/* Centred, from `top` down. */
Menu menu_at(const GameHost *host, float top, float width, float row_height);

bool menu_button(Menu *menu, const char *label);
/* A button with a line of small text under it. */
bool menu_captioned(Menu *menu, const char *label, const char *caption);
/* A button with a value on its right. */
bool menu_entry(Menu *menu, const char *label, const char *value);
bool menu_toggle(Menu *menu, const char *label, bool *value);
/* `names` ends with NULL. */
bool menu_choice(Menu *menu, const char *label, int *index, const char *const *names);

typedef struct Range {
    float low, high, step;
    float shown_times; /* the value is shown as a whole number, after multiplying by this */
} Range;

bool menu_slider(Menu *menu, const char *label, float *value, Range range);

#endif
