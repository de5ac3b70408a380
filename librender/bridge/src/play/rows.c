/* The rows of the usual menus. Each acts on its input. */
#include "game.h"

#define GAP 20

static void offer(Game *game, const char *label, PawlRequest request)
{
    if (pawl_menu_button(game->api.host->menu, label)) {
        pawl_game_request(&game->api, request);
    }
}

/* A row that says where the save leads. */
static void offer_slot(Game *game, const char *label, const PawlSaveSlot *slot)
{
    char point[160];
    pawl_save_point_describe(&slot->point, point, sizeof point);
    if (slot->readable && pawl_menu_captioned(game->api.host->menu, label, point)) {
        pawl_game_request_load(game, slot, PAWL_RETRY_SECONDS);
    }
}

static void offer_saves(Game *game)
{
    if (game->offers.any && !game->api.run->playback) {
        offer(game, "Load game", PAWL_REQUEST_LOAD);
    }
}

static void offer_restart(Game *game)
{
    const PawlRun *run = game->api.run;
    bool match_is_over = run->entry.seats && pawl_sim_outcome(run->sim) != PAWL_PLAYING;
    if (leads(game)) {
        offer(game,
              run->playback   ? "Watch again"
              : match_is_over ? "Play again"
                              : "Restart level",
              PAWL_REQUEST_RESTART);
    } else if (game->api.screen != PAWL_SCREEN_PAUSED) {
        pawl_menu_colored_text(game->api.host->menu, pawl_rgb(COLOR_NOTICE),
                               "The host chooses what comes next.");
    }
}

/* The campaign's pause menu is left without it, since the title screen has it. */
static void offer_match(Game *game)
{
    const PawlRun *run = game->api.run;
    if (run->entry.seats && leads(game)) {
        offer(game, "Change match", PAWL_REQUEST_MATCH);
    } else if (!run->entry.seats && !run->entry.campaign && !run->playback &&
               !game->desc.match.none) {
        offer(game, "Play together", PAWL_REQUEST_MATCH);
    }
}

static void offer_options(Game *game)
{
    offer(game, "Settings", PAWL_REQUEST_SETTINGS);
    offer(game, "Controls", PAWL_REQUEST_CONTROLS);
}

static void offer_exits(Game *game)
{
    if (game->desc.title_level && !game->api.on_title) {
        offer(game, "Title screen", PAWL_REQUEST_TITLE);
    } else if (game->api.run->entry.seats) {
        offer(game, "Play alone", PAWL_REQUEST_PLAY_ALONE);
    }
    offer(game, "Quit", PAWL_REQUEST_QUIT);
}

static void title_rows(Game *game)
{
    offer_slot(game, "Continue", &game->offers.latest);
    offer(game, "New game", PAWL_REQUEST_NEW_GAME);
    pawl_game_difficulty_row(game);
    if (game->offers.list.count > 1 && pawl_menu_button(game->api.host->menu, "Choose level")) {
        pawl_game_go_to(game, PAWL_SCREEN_LEVELS);
    }
    offer_saves(game);
    offer_match(game);
    offer_options(game);
    offer_exits(game);
}

static void paused_rows(Game *game)
{
    PawlGame *api = &game->api;
    pawl_game_party_rows(game);
    offer(game, "Resume", PAWL_REQUEST_RESUME);
    if (!api->run->playback && !api->run->entry.seats) {
        if (pawl_sim_outcome(api->sim) == PAWL_PLAYING &&
            pawl_menu_button(api->host->menu, "Quick save")) {
            pawl_game_request(api, PAWL_REQUEST_QUICK_SAVE);
            pawl_game_request(api, PAWL_REQUEST_RESUME);
        }
        offer_slot(game, "Quick load", &game->offers.quick);
        if (pawl_sim_outcome(api->sim) == PAWL_PLAYING) {
            offer(game, "Save game", PAWL_REQUEST_SAVE);
        }
    }
    offer_saves(game);
    offer_restart(game);
    offer_match(game);
    offer_options(game);
    offer_exits(game);
}

static void dead_rows(Game *game)
{
    PawlKeyLabel rewind = pawl_game_label(&game->api, &game->api.seats[0], PAWL_ACTION_REWIND);
    if (rewind.text[0] && !game->api.run->entry.seats &&
        pawl_run_rewind_ration(game->api.run) > 0) {
        pawl_menu_colored_text(game->api.host->menu, pawl_rgb(COLOR_NOTICE),
                               "Hold [%s] to turn back time.", rewind.text);
        pawl_menu_space(game->api.host->menu, GAP);
    }
    /* The first row is the default, so it never leads out of this level. */
    uint64_t level = pawl_saver_point(&game->saver).level_id;
    if (game->saver.automatic && game->offers.latest.point.level_id == level) {
        offer_slot(game, "Continue", &game->offers.latest);
    }
    if (game->saver.automatic && game->offers.safe.point.level_id == level) {
        offer_slot(game, "Safe autosave", &game->offers.safe);
    }
    offer_restart(game);
    offer_slot(game, "Quick load", &game->offers.quick);
    offer_saves(game);
    offer_exits(game);
}

static void match_over_rows(Game *game)
{
    PawlRunEntry next;
    if (pawl_run_next_entry(game->api.run, &next)) {
        offer(game, "Next level", PAWL_REQUEST_NEXT_LEVEL);
    }
    offer_restart(game);
    offer_match(game);
    offer_exits(game);
}

static void disconnected_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    pawl_menu_text(menu, "%s", game->link_failure[0] ? game->link_failure : "The match is over.");
    pawl_menu_space(menu, GAP);
    if (!leads(game) && pawl_menu_button(menu, "Join again")) {
        pawl_game_join(game);
    }
    offer_exits(game);
}

static void complete_rows(Game *game)
{
    PawlGame *api = &game->api;
    const char *wanted = pawl_run_next_level(api->run);
    bool won = pawl_run_is_won(api->run);
    PawlRunEntry next;
    if (has_ending(game)) {
        offer(game, "Continue", PAWL_REQUEST_ENDING);
        return;
    }
    if (api->run->entry.seats) {
        match_over_rows(game);
        return;
    }
    if (pawl_run_next_entry(api->run, &next)) {
        offer(game, "Next level", PAWL_REQUEST_NEXT_LEVEL);
    } else if (wanted && *wanted) {
        pawl_menu_colored_text(api->host->menu, pawl_rgb(COLOR_REMARK),
                               "The next level, \"%s\", is not beside this one.", wanted);
    }
    if (!won) {
        offer_restart(game);
    }
    offer_exits(game);
}

static void replay_over_rows(Game *game)
{
    char text[512];
    bool faithful = pawl_run_describe_playback(game->api.run, text, sizeof text);
    pawl_menu_colored_text(game->api.host->menu, pawl_rgb(faithful ? COLOR_GOOD : COLOR_ERROR),
                           "%s", text);
    pawl_menu_space(game->api.host->menu, GAP);
    offer_restart(game);
    offer_exits(game);
}

static void ending_rows(Game *game)
{
    if (game->desc.ending.credits && pawl_menu_button(game->api.host->menu, "Credits")) {
        pawl_game_go_to(game, PAWL_SCREEN_CREDITS);
    }
    if (game->api.online && leads(game)) {
        offer_match(game);
    }
    offer(game, "Title screen", PAWL_REQUEST_TITLE);
}

static void credits_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    pawl_menu_text(menu, "%s", game->desc.ending.credits);
    pawl_menu_space(menu, GAP);
    offer(game, "Title screen", PAWL_REQUEST_TITLE);
    if (pawl_menu_back(menu, "Back")) {
        pawl_game_go_to(game, game->menu_screen);
    }
}

void pawl_game_menu_rows(PawlGame *game)
{
    static void (*const rows[PAWL_SCREEN_COUNT])(Game *) = {
        [PAWL_SCREEN_TITLE] = title_rows,
        [PAWL_SCREEN_PAUSED] = paused_rows,
        [PAWL_SCREEN_DEAD] = dead_rows,
        [PAWL_SCREEN_COMPLETE] = complete_rows,
        [PAWL_SCREEN_REPLAY_OVER] = replay_over_rows,
        [PAWL_SCREEN_LEVELS] = pawl_game_levels_rows,
        [PAWL_SCREEN_LOAD] = pawl_game_load_rows,
        [PAWL_SCREEN_SAVE] = pawl_game_save_rows,
        [PAWL_SCREEN_DELETE] = pawl_game_delete_rows,
        [PAWL_SCREEN_ENDING] = ending_rows,
        [PAWL_SCREEN_CREDITS] = credits_rows,
        [PAWL_SCREEN_MATCH] = pawl_game_match_rows,
        [PAWL_SCREEN_HOST] = pawl_game_host_rows,
        [PAWL_SCREEN_JOIN] = pawl_game_join_rows,
        [PAWL_SCREEN_DISCONNECTED] = disconnected_rows,
    };
    if (rows[game->screen]) {
        rows[game->screen]((Game *)game);
    }
}
