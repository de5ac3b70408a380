/* What the buttons that several screens share do. */
#ifndef ACTIONS_H
#define ACTIONS_H

#include "state.h"

void go_to_map(App *app, const char *id);
void open_help(App *app, const char *id);
void open_settings(App *app, const char *id);
void close_dialog(App *app, const char *id);
/* Asks first, if a game is in progress. */
void restart_stage(App *app, const char *id);
void claim_free_boost(App *app, const char *id);
/* Gives the Free Boost button its countdown. */
bool draw_free_boost(App *app, PawlElement *element);

#endif
