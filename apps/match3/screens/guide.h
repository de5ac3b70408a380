/* The guided first move: all but the match is dimmed, and a hand acts the hint out. */
#ifndef GUIDE_H
#define GUIDE_H

#include "state.h"

/* Whether the board is at the first move of a stage that asks for a guide, and is not cleared. A
 * booster in hand sets the guide aside. */
bool guide_is_due(const App *app);
/* In cells. */
void guide_draw(const App *app);

#endif
