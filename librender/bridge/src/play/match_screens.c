/* The menus that lead to a match: choosing one, hosting it, and joining another's. */
#include "game.h"

#include <string.h>

#define GAP 12

void pawl_game_difficulty_row(Game *game)
{
    static const PawlDifficulty values[] = {PAWL_DIFFICULTY_EASY, PAWL_DIFFICULTY_NORMAL,
                                            PAWL_DIFFICULTY_HARD};
    static const char *const labels[] = {"Easy", "Normal", "Hard", NULL};
    PawlDifficulty *difficulty = &game->run_desc.sim.difficulty;
    int index = *difficulty == values[0] ? 0 : *difficulty == values[2] ? 2 : 1;
    if (game->desc.has_difficulties &&
        pawl_menu_choice(game->api.host->menu, "Difficulty", &index, labels)) {
        *difficulty = values[index];
    }
    const char *note = game->desc.difficulty_notes[values[index]];
    if (game->desc.has_difficulties && note) {
        pawl_menu_colored_text(game->api.host->menu, pawl_rgb(COLOR_REMARK), "%s", note);
    }
}

static void count_row(PawlMenu *menu, const char *label, int *count, int least, int most)
{
    const char *digits[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", NULL};
    digits[most + 1] = NULL;
    int index = (*count < most ? *count : most) - least;
    pawl_menu_choice(menu, label, &index, digits + least);
    *count = least + index;
}

/* Offers a quarter, a half and twice the `usual` limit, that itself, and none. */
static void limit_row(PawlMenu *menu, const char *label, uint32_t *limit, uint32_t usual,
                      bool is_time)
{
    const uint32_t values[] = {(usual + 3) / 4, (usual + 1) / 2, usual, 2 * usual, PAWL_NO_LIMIT};
    char texts[4][16];
    const char *const labels[] = {texts[0], texts[1], texts[2], texts[3], "None", NULL};
    int index = *limit == PAWL_NO_LIMIT ? 4 : 2;
    for (int i = 0; i < 4; i++) {
        index = values[i] == *limit ? i : index;
        if (is_time) {
            pawl_format(texts[i], sizeof texts[i], "%u:%02u", values[i] / 60, values[i] % 60);
        } else {
            pawl_format(texts[i], sizeof texts[i], "%u", values[i]);
        }
    }
    if (usual > 0 && pawl_menu_choice(menu, label, &index, labels)) {
        *limit = values[index];
    }
}

static void rule_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    const PawlMatchDesc *rules = &game->desc.match;
    PawlMatchOptions *options = &game->choices.options;
    if (game->choices.versus) {
        limit_row(menu, "Score limit", &options->score_limit, rules->score_limit, false);
        limit_row(menu, "Time limit", &options->time_limit, rules->time_limit, true);
        return;
    }
    pawl_game_difficulty_row(game);
    if (rules->has_friendly_fire) {
        pawl_menu_toggle(menu, "Friendly fire", &options->friendly_fire);
    }
}

static void failure_row(const Game *game)
{
    if (game->link_failure[0]) {
        pawl_menu_colored_text(game->api.host->menu, pawl_rgb(COLOR_ERROR), "%s",
                               game->link_failure);
    }
}

static void start_match(Game *game, Role role)
{
    const LevelList *list = &game->level_list;
    int index = game->choices.level;
    OpenLevel level;
    PawlIssues issues = {0};
    PawlError error = {0};
    if (!pawl_game_open_match(game, &level, list->paths[index].text,
                              game->desc.title_level && index >= list->first_of_campaign, role,
                              &issues)) {
        pawl_faults_report(&game->faults, list->paths[index].text, &issues, NOT_LOADED);
    } else if (pawl_game_get_ready(game, &level, true, &error)) {
        pawl_game_switch_to(game, &level, PAWL_SCREEN_PLAYING);
    } else {
        pawl_game_close_level(&level);
        pawl_game_note_link_failure(game, &error);
    }
}

static void way_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    PawlError error = {0};
    bool has_level = game->level_list.count > 0;
    if (has_level && pawl_menu_button(menu, "Play here")) {
        start_match(game, ROLE_LOCAL);
    }
    if (has_level && pawl_net_can_host() && pawl_menu_button(menu, "Host online")) {
        if (pawl_game_prepare_to_host(game, &error)) {
            pawl_game_go_to(game, PAWL_SCREEN_HOST);
        } else {
            pawl_game_note_link_failure(game, &error);
        }
    }
    if (!pawl_net_can_join()) {
        pawl_menu_colored_text(menu, pawl_rgb(COLOR_REMARK), "This build cannot play online.");
    } else if (pawl_menu_button(menu, "Join online")) {
        game->before_join = PAWL_SCREEN_MATCH;
        pawl_game_go_to(game, PAWL_SCREEN_JOIN);
    }
}

void pawl_game_match_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    MatchChoices *choices = &game->choices;
    const char *const modes[] = {"Co-op", game->desc.match.versus, NULL};
    if (modes[1] && pawl_menu_choice(menu, "Mode", &choices->versus, modes)) {
        pawl_game_list_levels(game);
    }
    if (game->level_list.count > 1) {
        pawl_menu_choice(menu, "Level", &choices->level, game->level_list.labels);
    }
    rule_rows(game);
    if (!game->api.online) {
        count_row(menu, "Players here", &choices->people, 1, PAWL_MAX_LOCAL_SEATS);
    }
    if (game->desc.match.bots) {
        count_row(menu, "Bots", &choices->bots, 0, PAWL_MAX_PLAYERS - choices->people);
    }
    failure_row(game);
    pawl_menu_space(menu, GAP);
    if (!game->api.online) {
        way_rows(game);
    } else if (game->level_list.count > 0 && pawl_menu_button(menu, "Start")) {
        start_match(game, ROLE_HOST);
    }
    if (pawl_menu_back(menu, "Back")) {
        pawl_game_go_to(game, game->menu_screen);
    }
}

static void name_row(Game *game)
{
    MatchChoices *choices = &game->choices;
    if (pawl_menu_text_field(game->api.host->menu, "Your name", choices->name,
                             sizeof choices->name)) {
        pawl_preferences_changed(&game->preferences);
    }
}

static void copy_code_row(const Game *game)
{
    if (pawl_menu_button(game->api.host->menu, "Copy code")) {
        pawl_window_set_clipboard(game->api.host->window, game->choices.own_code);
    }
}

static void address_row(const Game *game)
{
    const PawlNetAddresses *own = &game->choices.own_addresses;
    char text[sizeof own->items + 16] = "";
    for (uint32_t i = 0; i < own->count; i++) {
        pawl_format_append(text, sizeof text, "%s%s", i ? " or " : "", own->items[i]);
    }
    pawl_menu_colored_text(game->api.host->menu, pawl_rgb(COLOR_GOOD), "Address %s", text);
}

void pawl_game_host_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    MatchChoices *choices = &game->choices;
    pawl_menu_colored_text(menu, pawl_rgb(COLOR_REMARK),
                           "Give the others the address and the code. From outside your network, "
                           "they need your router's address, and it must forward the port.");
    address_row(game);
    name_row(game);
    pawl_menu_text_field(menu, "Code", choices->own_code, sizeof choices->own_code);
    pawl_menu_text_field(menu, "Port", choices->port, sizeof choices->port);
    failure_row(game);
    pawl_menu_space(menu, GAP);
    if (pawl_menu_button(menu, "Start hosting")) {
        start_match(game, ROLE_HOST);
    }
    copy_code_row(game);
    if (pawl_menu_back(menu, "Back")) {
        game->link_failure[0] = '\0';
        pawl_game_go_to(game, PAWL_SCREEN_MATCH);
    }
}

static void waiting_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    const PawlSessionStatus *status = game->connection.status;
    if (status->phase == PAWL_SESSION_CONNECTING) {
        pawl_menu_text(menu, "Calling %s...", game->choices.address);
    } else {
        pawl_menu_text(menu, "Getting the level: %.0f%%", 100 * status->load_progress);
    }
    pawl_menu_space(menu, GAP);
    if (pawl_menu_back(menu, "Cancel")) {
        pawl_game_disconnect(game);
    }
}

/* What is pasted often brings spaces along. */
static void trim(char *text)
{
    size_t first = strspn(text, " \t");
    size_t length = strlen(text + first);
    while (length > 0 && strchr(" \t", text[first + length - 1])) {
        length--;
    }
    memmove(text, text + first, length);
    text[length] = '\0';
}

void pawl_game_join_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    MatchChoices *choices = &game->choices;
    if (game->connection.session) {
        waiting_rows(game);
        return;
    }
    if (pawl_menu_text_field(menu, "Address", choices->address, sizeof choices->address)) {
        pawl_preferences_changed(&game->preferences);
    }
    pawl_menu_text_field(menu, "Code", choices->code, sizeof choices->code);
    name_row(game);
    pawl_menu_toggle(menu, "Only watch", &choices->spectate);
    if (!choices->spectate) {
        count_row(menu, "Players here", &choices->people, 1, PAWL_MAX_LOCAL_SEATS);
    }
    failure_row(game);
    pawl_menu_space(menu, GAP);
    if (pawl_menu_button(menu, "Join")) {
        trim(choices->address);
        pawl_game_join(game);
    }
    if (pawl_menu_back(menu, "Back")) {
        game->link_failure[0] = '\0';
        pawl_game_go_to(game, game->before_join);
    }
}

void pawl_game_party_rows(Game *game)
{
    const PawlGame *api = &game->api;
    PawlMenu *menu = api->host->menu;
    for (uint32_t i = 0; i < api->seat_count; i++) {
        if (game->seating.seats[i].unplugged) {
            pawl_menu_colored_text(menu, pawl_rgb(COLOR_WARNING), "%s's gamepad is unplugged.",
                                   api->players[api->seats[i].player].name);
        }
    }
    if (api->online && leads(game)) {
        address_row(game);
        pawl_menu_colored_text(menu, pawl_rgb(COLOR_GOOD), "Code %s   ·   port %u",
                               game->choices.own_code, pawl_net_port(game->connection.net));
    }
    if (api->online) {
        pawl_menu_colored_text(menu, pawl_rgb(COLOR_REMARK), "The match goes on meanwhile.");
    }
}
