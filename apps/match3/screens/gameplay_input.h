/* What moves the board: the player, or a replay. */
#ifndef GAMEPLAY_INPUT_H
#define GAMEPLAY_INPUT_H

#include "state.h"

void gameplay_handle_player(App *app, const PawlUiInput *input);
void gameplay_handle_replay(App *app, const PawlUiInput *input);
/* In cells. */
PawlVec2 gameplay_pointer(const App *app);
/* A version 1 stage knows no hammer. */
bool gameplay_allows_booster(const App *app, int booster);
void gameplay_take_booster(App *app, int booster, bool dragging);

#endif
