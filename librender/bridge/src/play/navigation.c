/* Going from one screen to another. */
#include "game.h"

static const struct {
    const char *name;
    bool is_submenu; /* Back leads from it to the last screen that was not */
} screens[] = {
    [PAWL_SCREEN_PLAYING] = {.name = "playing"},
    [PAWL_SCREEN_TITLE] = {.name = "title"},
    [PAWL_SCREEN_PAUSED] = {.name = "paused"},
    [PAWL_SCREEN_DEAD] = {.name = "dead"},
    [PAWL_SCREEN_COMPLETE] = {.name = "complete"},
    [PAWL_SCREEN_REPLAY_OVER] = {.name = "end of replay"},
    [PAWL_SCREEN_LEVELS] = {.name = "levels", .is_submenu = true},
    [PAWL_SCREEN_LOAD] = {.name = "load", .is_submenu = true},
    [PAWL_SCREEN_SETTINGS] = {.name = "settings", .is_submenu = true},
    [PAWL_SCREEN_CONTROLS] = {.name = "controls", .is_submenu = true},
    [PAWL_SCREEN_QUESTION] = {.name = "question", .is_submenu = true},
    [PAWL_SCREEN_MATCH] = {.name = "match", .is_submenu = true},
    [PAWL_SCREEN_HOST] = {.name = "host", .is_submenu = true},
    [PAWL_SCREEN_JOIN] = {.name = "join", .is_submenu = true},
    [PAWL_SCREEN_DISCONNECTED] = {.name = "disconnected"},
    [PAWL_SCREEN_SAVE] = {.name = "save", .is_submenu = true},
    [PAWL_SCREEN_DELETE] = {.name = "delete", .is_submenu = true},
    [PAWL_SCREEN_ENDING] = {.name = "ending"},
    [PAWL_SCREEN_CREDITS] = {.name = "credits", .is_submenu = true},
};

void pawl_game_find_offers(Game *game)
{
    Offers *offers = &game->offers;
    const PawlSaveSlots *slots = &game->saver.slots;
    PawlScreen screen = game->api.screen;
    if (screen == PAWL_SCREEN_PLAYING || game->level.run.playback || game->level.run.entry.seats) {
        offers->any = false;
        offers->quick = offers->latest = offers->safe = (PawlSaveSlot){0};
        return;
    }
    pawl_saver_wait(&game->saver);
    offers->any = game->saver.automatic || pawl_save_slots_any(slots);
    if (screen == PAWL_SCREEN_PAUSED || screen == PAWL_SCREEN_DEAD) {
        offers->quick = pawl_save_slots_get(slots, PAWL_QUICK_SAVE);
    }
    if (screen == PAWL_SCREEN_TITLE || screen == PAWL_SCREEN_DEAD) {
        offers->latest = pawl_save_slots_latest(slots);
        offers->safe = offers->latest.point.in_danger ? pawl_save_slots_get(slots, PAWL_SAFE_SAVE)
                                                      : (PawlSaveSlot){0};
    }
    if (screen == PAWL_SCREEN_TITLE) {
        pawl_save_slots_list_level_starts(slots, 0, &offers->list);
    } else if (screen == PAWL_SCREEN_LOAD) {
        pawl_save_slots_list(slots, &offers->list);
    }
    if (screen == PAWL_SCREEN_LOAD || screen == PAWL_SCREEN_SAVE || screen == PAWL_SCREEN_DELETE) {
        pawl_save_slots_list_named(slots, 0, &offers->named);
    }
}

void pawl_game_go_to(Game *game, PawlScreen screen)
{
    PawlGame *api = &game->api;
    pawl_preferences_save(&game->preferences);
    pawl_records_save(&game->records);
    if (!screens[screen].is_submenu) {
        game->menu_screen = screen;
    }
    bool play_stops = api->screen == PAWL_SCREEN_PLAYING && screen != PAWL_SCREEN_PLAYING;
    api->screen = screen;
    api->screen_seconds = 0;
    pawl_game_find_offers(game);
    pawl_game_share_controls(game);
    if (play_stops) {
        pawl_saver_autosave(&game->saver);
        pawl_recording_flush(&game->recording);
    }
    pawl_log(&api->host->log, PAWL_LOG_INFO, "screen: %s", screens[screen].name);
}
