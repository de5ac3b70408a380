/* Reading the campaign, its languages and its layouts. The first file with a fault is the one that
 * the error screen shows. */
#ifndef LOADING_H
#define LOADING_H

#include "state.h"

/* FILE if that is a campaign, after which there is no FILE; otherwise the game's own. */
void load_campaign(App *app);
/* Needs the window. */
void load_screens(App *app);
void unload(App *app);

#endif
