/* The counters, booster slots and banners around a board. Their numbers are those of the board as
 * drawn, which lags behind the game during a turn. */
#ifndef HUD_H
#define HUD_H

#include "state.h"

void hud_draw_moves(App *app, const PawlElement *element);
void hud_draw_objectives(App *app, const PawlElement *element);
void hud_draw_booster_slot(App *app, const PawlElement *element);
void hud_draw_banners(App *app);
PawlPhrase hud_stage_title(const App *app);

#endif
