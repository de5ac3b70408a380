/* The counters and booster slots around a board. Their numbers are those of the board as
 * drawn, which lags behind the game during a turn. */
#ifndef HUD_H
#define HUD_H

#include "state.h"

void hud_draw_moves(App *app, const PawlElement *element);
void hud_draw_objectives(App *app, const PawlElement *element);
void hud_draw_booster_slot(App *app, const PawlElement *element);
/* The score, on a bar that fills towards the stars. */
void hud_draw_score(App *app, const PawlElement *element);
/* "You earn" and the boosters, whose icons are `scale` times their full size. */
void hud_draw_reward(App *app, PawlRect box, const Prize *prize, float scale);
void hud_draw_title(App *app, const PawlElement *element);

#endif
