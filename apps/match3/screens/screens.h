/* Every screen's description. */
#ifndef SCREENS_H
#define SCREENS_H

#include "state.h"

extern const Screen *const all_screens[SCREEN_COUNT]; /* by id */

extern const Screen menu_screen, map_screen, gameplay_screen, notice_screen;
extern const Screen pause_screen, win_screen, lose_screen, error_screen, help_screen,
    settings_screen, progress_screen, confirm_screen, goals_screen;

#endif
