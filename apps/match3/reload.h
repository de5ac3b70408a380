/* Live reload of FILE and of the sprites that it names. */
#ifndef RELOAD_H
#define RELOAD_H

#include "state.h"

/* Call each frame, before drawing. */
void reload_saved_files(App *app);
/* Loads the pictures of the session's stage, and watches them if it is FILE. */
void reload_art(App *app);
/* The host's `open_dropped`. */
bool reload_dropped_file(PawlHost *host);

#endif
