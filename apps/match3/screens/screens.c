#include "screens.h"

const Screen *const all_screens[SCREEN_COUNT] = {
    [SCREEN_MENU] = &menu_screen,         [SCREEN_MAP] = &map_screen,
    [SCREEN_GAMEPLAY] = &gameplay_screen, [SCREEN_NOTICE] = &notice_screen,
    [SCREEN_PAUSE] = &pause_screen,       [SCREEN_WIN] = &win_screen,
    [SCREEN_LOSE] = &lose_screen,         [SCREEN_ERROR] = &error_screen,
    [SCREEN_HELP] = &help_screen,         [SCREEN_SETTINGS] = &settings_screen,
    [SCREEN_PROGRESS] = &progress_screen, [SCREEN_CONFIRM] = &confirm_screen,
    [SCREEN_GOALS] = &goals_screen,
};
