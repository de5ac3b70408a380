/* The words that cross a board: praise, a combination's name, the finale and the shuffle. */
#ifndef BANNERS_H
#define BANNERS_H

#include "state.h"

void banners_draw(App *app);

#endif
