/* Going from one stage or screen to the next, and what to show when that fails. */
#ifndef FLOW_H
#define FLOW_H

#include "state.h"

/* Shows the stage, under its goal card unless a game in it goes on, or else the error dialog. */
void flow_play_stage(App *app, int number);
/* Reads FILE or the replay, and notes its faults. Returns true if the session plays it. */
bool flow_read_file(App *app, Opening opening);
/* Shows the game that has just been opened, and says what has become of a saved one. */
void flow_show_game(App *app);
/* Drops the game for a new deal, without asking. */
void flow_restart(App *app, bool same_seed);
/* Opens the error dialog on the app's faults. */
void flow_show_faults(App *app);
/* Tells the player, once, of a profile that was set aside or of a second copy's folder. */
void flow_show_notices(App *app);
/* The place of the player's language among the campaign's. */
int flow_language(const App *app);
/* Puts the profile's settings into effect. */
void flow_apply_settings(App *app);

#endif
