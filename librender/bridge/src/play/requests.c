/* What the player can ask for, and the questions asked before anything drops progress. */
#include "game.h"

#include <string.h>

void pawl_game_ask(Game *game, const Question *question)
{
    PawlScreen screen = game->api.screen;
    PawlScreen asked_on = screen == PAWL_SCREEN_QUESTION ? game->question.asked_on : screen;
    game->question = *question;
    game->question.asked_on = asked_on;
    pawl_game_go_to(game, PAWL_SCREEN_QUESTION);
}

void pawl_game_answer(Game *game, bool yes)
{
    pawl_game_go_to(game, game->question.asked_on);
    if (yes) {
        game->question.act(game);
    }
}

bool pawl_game_asks_quick_load(const Game *game)
{
    return game->api.screen == PAWL_SCREEN_QUESTION &&
           strcmp(game->question.slot.name, PAWL_QUICK_SAVE) == 0;
}

/* Where the player has got to. Returns false if there is no game to lose. */
static bool find_progress(const Game *game, PawlSavePoint *point)
{
    if (game->api.on_title) {
        *point = game->offers.latest.point;
        return game->offers.latest.readable;
    }
    *point = pawl_saver_point(&game->saver);
    return game->saver.automatic;
}

/* Acts at once if there is no game to lose. `destination` is a sentence. */
static void ask_to_leave(Game *game, Question *question, const char *destination)
{
    PawlSavePoint progress;
    if (!find_progress(game, &progress)) {
        question->act(game);
        return;
    }
    char point[160];
    pawl_save_point_describe(&progress, point, sizeof point);
    pawl_format(
        question->text, sizeof question->text, "%s\nYou leave your game in %s.%s", destination,
        point,
        pawl_saver_wait(&game->saver) ? "" : "\nThat game could not be saved, and will be lost.");
    pawl_game_ask(game, question);
}

static void load_as_asked(Game *game)
{
    pawl_game_load(game, game->question.slot.name);
}

/* A save that cannot be read drops nothing: loading it only says what is wrong. */
void pawl_game_request_load(Game *game, const PawlSaveSlot *slot, float seconds)
{
    PawlSavePoint progress;
    if (!slot->readable || !find_progress(game, &progress) ||
        pawl_save_point_distance(&progress, &slot->point) <= seconds ||
        (game->api.on_title && strcmp(slot->name, game->offers.latest.name) == 0)) {
        pawl_game_load(game, slot->name);
        return;
    }
    char point[160];
    char destination[200];
    pawl_save_point_describe(&slot->point, point, sizeof point);
    pawl_format(destination, sizeof destination, "It leads to %s.", point);
    Question question = {
        .title = "Load this game?", .yes = "Load", .act = load_as_asked, .slot = *slot};
    ask_to_leave(game, &question, destination);
}

static void quick_load(Game *game)
{
    pawl_saver_wait(&game->saver);
    PawlSaveSlot quick = pawl_save_slots_get(&game->saver.slots, PAWL_QUICK_SAVE);
    if (quick.exists) {
        pawl_game_request_load(game, &quick, PAWL_RETRY_SECONDS);
    } else {
        pawl_game_say(&game->api, COLOR_REMARK, "There is no quick save.");
    }
}

static void quick_save(Game *game)
{
    if (pawl_saver_quick_save(&game->saver)) {
        pawl_game_sound(game, "saved", false);
        pawl_game_say(&game->api, COLOR_NOTICE, "Game saved.");
    }
}

/* The usual name is the level's, with a number if a save has that. */
static void ask_for_name(Game *game)
{
    const PawlSaveSlots *slots = &game->saver.slots;
    const char *level = pawl_sim_level(game->api.sim)->name;
    char stem[PAWL_SAVE_NAME_SIZE - 8];
    pawl_format(stem, sizeof stem, "%s", level[0] ? level : "Game");
    Naming *naming = &game->naming;
    *naming = (Naming){0};
    pawl_format(naming->usual, sizeof naming->usual, "%s", stem);
    for (unsigned number = 2;
         pawl_path_exists(pawl_save_slots_path(slots, pawl_named_slot(naming->usual).text).text);
         number++) {
        pawl_format(naming->usual, sizeof naming->usual, "%s %u", stem, number);
    }
    pawl_game_go_to(game, PAWL_SCREEN_SAVE);
    if (game->api.seats[0].feed.on_pad) {
        pawl_ui_focus(game->api.host->ui, "Save");
    }
}

static void show_ending(Game *game)
{
    PawlAudio *audio = game->api.host->audio;
    const char *music = game->desc.ending.music;
    if (music && pawl_audio_has_sound(audio, music)) {
        pawl_audio_play_music(audio, music);
    }
    pawl_game_go_to(game, PAWL_SCREEN_ENDING);
}

static void restart(Game *game)
{
    Question question = {.title = "Restart level?", .yes = "Restart", .act = pawl_game_restart};
    if (game->level.run.entry.seats && pawl_sim_outcome(game->api.sim) == PAWL_PLAYING) {
        pawl_format(question.text, sizeof question.text, "Everyone starts this level again.");
        pawl_game_ask(game, &question);
        return;
    }
    if (pawl_sim_outcome(game->api.sim) == PAWL_COMPLETE && !pawl_run_next_level(game->api.run)) {
        pawl_game_restart(game); /* it is over and leads nowhere, so there is nothing to lose */
        return;
    }
    ask_to_leave(game, &question,
                 game->desc.loadout.type ? "You start again with what you brought here."
                                         : "You start this level again.");
}

static void new_game(Game *game)
{
    Question question = {.title = "Start over?", .yes = "Start over", .act = pawl_game_new};
    ask_to_leave(game, &question, "Continue will lead to the new game.");
}

/* Asks first if leaving would cost anyone their game. */
static void leave(Game *game, const char *yes, void (*act)(Game *game))
{
    if (leads(game) && pawl_game_guests(game) > 0 && !has_ending(game)) {
        pawl_game_ask(game, &(Question){.title = "End the match?",
                                        .text = "You are its host, so it ends for everyone.",
                                        .yes = yes,
                                        .act = act});
        return;
    }
    if (!pawl_saver_wait(&game->saver)) {
        pawl_saver_autosave(&game->saver); /* the disk may have room by now */
    }
    if (pawl_saver_wait(&game->saver)) {
        act(game);
        return;
    }
    pawl_game_ask(game,
                  &(Question){.title = "Not saved",
                              .text = "This game could not be saved. If you leave it, it is lost.",
                              .yes = yes,
                              .act = act});
}

static void show_title(Game *game)
{
    pawl_game_show_title(game);
}

static void choose_match(Game *game)
{
    pawl_game_list_levels(game);
    game->link_failure[0] = '\0';
    pawl_game_go_to(game, PAWL_SCREEN_MATCH);
}

static void quit(Game *game)
{
    pawl_window_close(game->api.host->window);
}

static bool makes_sense(const Game *game, PawlRequest request)
{
    const PawlGame *api = &game->api;
    bool alone = !api->run->entry.seats;
    switch (request) {
    case PAWL_REQUEST_RESUME:
    case PAWL_REQUEST_PAUSE:
        return !api->on_title && game->menu_screen != PAWL_SCREEN_DISCONNECTED;
    case PAWL_REQUEST_RESTART:
        return !api->on_title && leads(game);
    case PAWL_REQUEST_MATCH:
        return !game->desc.match.none && !api->run->playback && !(api->online && !leads(game));
    case PAWL_REQUEST_PLAY_ALONE:
        return !alone && (game->desc.level || api->host->options.file);
    case PAWL_REQUEST_LOAD:
    case PAWL_REQUEST_QUICK_LOAD:
        return !api->run->playback && alone;
    case PAWL_REQUEST_NEXT_LEVEL:
        return !api->on_title && leads(game) && pawl_sim_outcome(api->sim) == PAWL_COMPLETE;
    case PAWL_REQUEST_NEW_GAME:
        return api->on_title ||
               (alone && api->run->entry.campaign); /* a FILE's slots are not the campaign's */
    case PAWL_REQUEST_SAVE:
        return game->saver.autosave && pawl_sim_outcome(api->sim) == PAWL_PLAYING;
    case PAWL_REQUEST_ENDING:
        return has_ending(game);
    case PAWL_REQUEST_TITLE:
        return game->desc.title_level != NULL;
    default:
        return true;
    }
}

void pawl_game_request(PawlGame *game, PawlRequest request)
{
    Game *whole = (Game *)game;
    if (!game->sim || !makes_sense(whole, request)) {
        return;
    }
    switch (request) {
    case PAWL_REQUEST_RESUME:
        pawl_game_go_to(whole, PAWL_SCREEN_PLAYING);
        break;
    case PAWL_REQUEST_PAUSE:
        pawl_game_go_to(whole, PAWL_SCREEN_PAUSED);
        break;
    case PAWL_REQUEST_SETTINGS:
        pawl_game_go_to(whole, PAWL_SCREEN_SETTINGS);
        break;
    case PAWL_REQUEST_CONTROLS:
        pawl_game_go_to(whole, PAWL_SCREEN_CONTROLS);
        break;
    case PAWL_REQUEST_LOAD:
        pawl_game_go_to(whole, PAWL_SCREEN_LOAD);
        break;
    case PAWL_REQUEST_BACK:
        pawl_game_go_to(whole, whole->menu_screen);
        break;
    case PAWL_REQUEST_APPLY_SETTINGS:
        pawl_preferences_changed(&whole->preferences);
        break;
    case PAWL_REQUEST_QUICK_SAVE:
        quick_save(whole);
        break;
    case PAWL_REQUEST_QUICK_LOAD:
        quick_load(whole);
        break;
    case PAWL_REQUEST_RESTART:
        restart(whole);
        break;
    case PAWL_REQUEST_NEXT_LEVEL:
        pawl_game_next_level(whole);
        break;
    case PAWL_REQUEST_NEW_GAME:
        new_game(whole);
        break;
    case PAWL_REQUEST_TITLE:
        leave(whole, "Leave anyway", show_title);
        break;
    case PAWL_REQUEST_QUIT:
        leave(whole, "Quit anyway", quit);
        break;
    case PAWL_REQUEST_MATCH:
        if (game->online) {
            choose_match(whole);
        } else {
            leave(whole, "Go on anyway", choose_match);
        }
        break;
    case PAWL_REQUEST_PLAY_ALONE:
        leave(whole, "Leave anyway", pawl_game_play_alone);
        break;
    case PAWL_REQUEST_SAVE:
        ask_for_name(whole);
        break;
    case PAWL_REQUEST_ENDING:
        show_ending(whole);
        break;
    }
}
