/* The usual screens, and pausing. */
#include "game.h"

/* A screen that appears by itself ignores input for this long, so that the last press of play does
 * not choose from it. */
#define SECONDS_WITHOUT_INPUT 0.4f

static PawlPage usual_page(const Game *game)
{
    switch (game->api.screen) {
    case PAWL_SCREEN_TITLE:
        return (PawlPage){.title = game->desc.title ? game->desc.title : game->api.host->program};
    case PAWL_SCREEN_DEAD:
        return (PawlPage){.title = "You died",
                          .title_color = pawl_rgb(COLOR_ERROR),
                          .backdrop = pawl_rgba(0x280000, 0.72f)};
    case PAWL_SCREEN_COMPLETE:
        return (PawlPage){.title = pawl_run_is_won(game->api.run) ? "You won" : "Level complete"};
    case PAWL_SCREEN_REPLAY_OVER:
        return (PawlPage){.title = "End of replay"};
    case PAWL_SCREEN_LEVELS:
        return (PawlPage){.title = "Choose level", .width = 860};
    case PAWL_SCREEN_LOAD:
        return (PawlPage){.title = "Load game", .width = 1140};
    case PAWL_SCREEN_SAVE:
        return (PawlPage){.title = "Save game", .width = 1140};
    case PAWL_SCREEN_DELETE:
        return (PawlPage){.title = "Delete a save", .width = 1140};
    case PAWL_SCREEN_CREDITS:
        return (PawlPage){
            .title = "Credits", .width = 900, .backdrop = pawl_rgba(COLOR_SHADOW, 0.86f)};
    case PAWL_SCREEN_MATCH:
        return (PawlPage){.title = "Play together", .width = 900};
    case PAWL_SCREEN_HOST:
        return (PawlPage){.title = "Host online", .width = 900};
    case PAWL_SCREEN_JOIN:
        return (PawlPage){.title = "Join online", .width = 900};
    case PAWL_SCREEN_DISCONNECTED:
        return (PawlPage){.title = "Disconnected", .width = 720};
    default:
        return (PawlPage){.title = game->api.online ? "Menu" : "Paused"};
    }
}

static void run_question(Game *game)
{
    PawlKeyLabel again = pawl_game_label(&game->api, &game->api.seats[0], PAWL_ACTION_QUICK_LOAD);
    char hint[96];
    pawl_format(hint, sizeof hint, "[%s] loads it too.", again.text);
    const PawlQuestion question = {.title = game->question.title,
                                   .text = game->question.text,
                                   .yes = game->question.yes,
                                   .no = game->question.no ? game->question.no : "Keep my game",
                                   .hint = pawl_game_asks_quick_load(game) && again.text[0] ? hint
                                                                                            : NULL};
    PawlReply answer = pawl_menu_ask(game->api.host->menu, &question);
    if (answer != PAWL_REPLY_NONE) {
        pawl_game_answer(game, answer == PAWL_REPLY_YES);
    }
}

static void follow_options_screen(Game *game, PawlScreenResult result)
{
    if (result.changed) {
        pawl_preferences_changed(&game->preferences);
    }
    if (result.closed) {
        pawl_game_go_to(game, game->menu_screen);
    }
}

static void run_usual_screen(Game *game)
{
    PawlGame *api = &game->api;
    if (api->screen == PAWL_SCREEN_PLAYING) {
        pawl_game_draw_hud(game);
    } else if (api->screen == PAWL_SCREEN_QUESTION) {
        run_question(game);
    } else if (api->screen == PAWL_SCREEN_ENDING) {
        pawl_game_run_ending(game);
    } else if (api->screen == PAWL_SCREEN_SETTINGS) {
        follow_options_screen(game, pawl_settings_screen(api->settings, api->host->menu));
    } else if (api->screen == PAWL_SCREEN_CONTROLS) {
        PawlScreenResult result = pawl_bindings_screen(api->bindings, api->host->menu);
        if (result.changed) {
            pawl_game_sound(game, "saved", false);
        }
        follow_options_screen(game, result);
    } else {
        PawlPage page = usual_page(game);
        pawl_menu_begin(api->host->menu, &page);
        pawl_game_menu_rows(api);
        pawl_menu_end(api->host->menu);
    }
}

static bool pause_pressed(const PawlUiInput *input)
{
    const PawlDeviceEvent *press = input->press;
    return press &&
           ((press->type == PAWL_DEVICE_KEY && press->code == PAWL_KEY_ESCAPE) ||
            (press->type == PAWL_DEVICE_GAMEPAD_BUTTON && press->code == PAWL_GAMEPAD_START));
}

static bool pad_was_unplugged(const Game *game)
{
    const PawlGame *api = &game->api;
    const PawlDeviceEvents events = api->host->events;
    bool unplugged = false;
    for (size_t index = 0; index < events.count; index++) {
        const PawlDeviceEvent *event = &events.items[index];
        for (uint32_t i = 0; i < api->seat_count; i++) {
            const PawlFeed *feed = &api->seats[i].feed;
            unplugged |= event->type == PAWL_DEVICE_GAMEPAD && !event->down && feed->on_pad &&
                         (api->seat_count == 1 ||
                          (game->seating.seats[i].unplugged && feed->gamepad == event->gamepad));
        }
    }
    return unplugged;
}

/* Pausing and resuming work on a game's own screens too. */
static void follow_pause(Game *game)
{
    const PawlGame *api = &game->api;
    const PawlUiInput *input = pawl_ui_input(api->host->ui);
    bool interrupted =
        (input->lost_focus || pad_was_unplugged(game)) && !api->run->playback && !api->online;
    if (game->device_claimed) {
        return;
    }
    if (api->screen == PAWL_SCREEN_PLAYING && (pause_pressed(input) || interrupted)) {
        pawl_game_go_to(game, PAWL_SCREEN_PAUSED);
    } else if (api->screen == PAWL_SCREEN_PAUSED && (pause_pressed(input) || input->back)) {
        pawl_game_go_to(game, PAWL_SCREEN_PLAYING);
    }
}

void pawl_game_run_screen(Game *game)
{
    PawlGame *api = &game->api;
    PawlScreen screen = api->screen;
    bool sudden = screen == PAWL_SCREEN_DEAD || screen == PAWL_SCREEN_COMPLETE ||
                  screen == PAWL_SCREEN_DISCONNECTED;
    pawl_ui_enable(api->host->ui, !sudden || api->screen_seconds > SECONDS_WITHOUT_INPUT);
    if (!game->desc.screen || !game->desc.screen(api)) {
        run_usual_screen(game);
    }
    if (screen == PAWL_SCREEN_TITLE || screen == PAWL_SCREEN_PAUSED) {
        pawl_game_draw_data_notice(game);
    }
    if (api->screen == screen) { /* otherwise the screen has used this frame's press */
        follow_pause(game);
    }
}
