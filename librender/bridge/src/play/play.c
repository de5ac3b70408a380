/* Starting up and shutting down, as a host's callbacks. */
#include "game.h"

#include <pawl/cli/report.h>

static bool fail_usage(PawlHost *host, const char *cause)
{
    PawlError error;
    pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "%s", cause);
    return pawl_host_fail(host, NULL, &error);
}

static bool check_desc(Game *game)
{
    PawlHost *host = game->api.host;
    const PawlGameDesc *desc = &game->desc;
    PawlError error = {0};
    if (!pawl_kinds_ready(desc->kinds, &error)) {
        return pawl_host_fail(host, NULL, &error);
    }
    size_t actions = 0;
    for (const char *const *names = pawl_kinds_actions(desc->kinds); names[actions];) {
        actions++;
    }
    if (actions > PAWL_ACTION_MAP) {
        return fail_usage(host,
                          "the last four actions are kept for the map, rewinding and quick saves");
    }
    if (!desc->level && desc->title_level) {
        return fail_usage(host, "a game with a title level needs a first level");
    }
    return desc->level || host->options.file || host->options.replay ||
           fail_usage(host, "name a level to play");
}

static PawlPath first_path(const Game *game)
{
    const PawlHost *host = game->api.host;
    const char *const *arenas = game->desc.match.versus_levels;
    bool in_arena = starts_in_a_match(game) && game->choices.versus && arenas && arenas[0];
    return host->options.file ? pawl_path("%s", host->options.file)
                              : pawl_host_asset(host, in_arena ? arenas[0] : game->desc.level);
}

/* What the options name, or the first level of a game with no title. Returns its path. */
static PawlPath open_given_level(Game *game, bool as_match, Role role, PawlIssues *issues)
{
    const PawlHostOptions *options = &game->api.host->options;
    PawlRunEntry entry = pawl_game_first_entry(game, "");
    entry.path = options->replay ? pawl_path("%s", options->replay) : first_path(game);
    if (options->replay) {
        pawl_run_open_replay(&game->given.run, &game->run_desc, options->replay, issues);
    } else if (as_match) {
        bool campaign = !options->file && game->desc.title_level;
        pawl_game_open_match(game, &game->given, entry.path.text, campaign, role, issues);
    } else if (options->file || !game->desc.title_level) {
        pawl_game_open_level(game, &game->given, &entry, issues);
    }
    return entry.path;
}

/* Opens the level that is played first, unless that is the title's. There is no window yet, so a
 * bad file is refused at once. */
static bool prepare(PawlHost *host)
{
    Game *game = host->state;
    const PawlGameDesc *desc = &game->desc;
    const PawlHostOptions *options = &host->options;
    game->api.host = host;
    game->run_desc =
        (PawlRunDesc){.kinds = desc->kinds,
                      .sim = desc->sim,
                      .start = desc->start,
                      .loadout = desc->loadout,
                      .actors = desc->actors,
                      .assets = desc->has_assets || desc->assets ? host->assets.text : NULL,
                      .seed = options->seed,
                      .rewind_seconds = desc->rewind_seconds,
                      .allocator = desc->allocator,
                      .hard_rewind_seconds = desc->hard_rewind_seconds,
                      .has_automap = desc->has_automap,
                      .tally = desc->tally,
                      .first_level = desc->level,
                      .data = &host->data};
    if (!check_desc(game) || !pawl_game_take_options(game)) {
        return false;
    }
    PawlIssues issues = {0};
    PawlPath path = open_given_level(game, starts_in_a_match(game),
                                     game->options.host ? ROLE_HOST : ROLE_LOCAL, &issues);
    bool opened = pawl_host_report(host, path.text, &issues);
    pawl_issues_free(&issues);
    return opened;
}

static bool enter_given_level(Game *game)
{
    PawlGame *api = &game->api;
    if (!pawl_game_enter(game, &game->given, PAWL_SCREEN_PLAYING)) {
        return false;
    }
    if (api->run->playback) {
        char verdict[512];
        if (!pawl_run_describe_playback(api->run, verdict, sizeof verdict)) {
            pawl_game_say(api, COLOR_WARNING, "%s", verdict);
        }
        return true;
    }
    if (api->in_match) {
        return true;
    }
    pawl_saver_choose_slots(&game->saver, &api->run->entry);
    pawl_saver_went_back(&game->saver);
    if (api->host->data.is_copy) {
        pawl_game_say(api, COLOR_WARNING,
                      "Another copy of the game is running. This one saves in %s.",
                      pawl_path_name(api->host->data.path.text));
    }
    PawlSaveSlot last = pawl_save_slots_get(&game->saver.slots, PAWL_AUTO_SAVE);
    PawlSavePoint start = pawl_saver_point(&game->saver);
    if (last.readable && pawl_save_point_distance(&last.point, &start) > PAWL_RETRY_SECONDS) {
        pawl_game_say(api, COLOR_NOTICE, "Your last game here is under Load game.");
    }
    return true;
}

static bool open_dropped(PawlHost *host)
{
    Game *game = host->state;
    PawlIssues issues = {0};
    bool as_match = game->level.run.entry.seats && leads(game);
    PawlPath path = open_given_level(game, as_match, game->level.party.role, &issues);
    if (!game->given.run.sim) {
        return pawl_faults_report(&game->faults, path.text, &issues, NOT_LOADED);
    }
    pawl_issues_free(&issues);
    return enter_given_level(game);
}

static void store_choices(Game *game)
{
    MatchChoices *choices = &game->choices;
    const PawlSetting stored[] = {
        {.key = "playerName", .text = choices->name, .text_size = sizeof choices->name},
        {.key = "joinAddress", .text = choices->address, .text_size = sizeof choices->address},
    };
    for (size_t i = 0; !game->desc.match.none && i < PAWL_COUNT(stored); i++) {
        pawl_settings_add(&game->preferences.settings, &stored[i]);
    }
}

static bool create_parts(Game *game, PawlError *error)
{
    PawlGame *api = &game->api;
    PawlHost *host = api->host;
    game->faults.host = host;
    game->saver =
        (Saver){.faults = &game->faults, .run = &game->level.run, .slots.data = &host->data};
    game->recording = (Recording){.host = host, .faults = &game->faults};
    api->scene = pawl_scene_create(
        &(PawlSceneDesc){.log = host->log, .allocator = game->desc.allocator}, error);
    if (!api->scene) {
        return false;
    }
    Preferences *preferences = &game->preferences;
    *preferences = (Preferences){.host = host, .scene = api->scene, .saver = &game->saver};
    if (!pawl_preferences_describe(preferences, &game->desc, &game->api.seats[0].controls, error)) {
        return false;
    }
    store_choices(game);
    pawl_menu_set_theme(host->menu, &game->desc.theme);
    api->settings = &preferences->settings;
    api->bindings = &preferences->bindings;
    api->standard = &preferences->standard;
    game->opened = true;
    return !game->desc.open || game->desc.open(api, error);
}

static bool start(PawlHost *host)
{
    Game *game = host->state;
    PawlError error = {0};
    if (!create_parts(game, &error)) {
        /* The game's `open` may have reported the cause itself. */
        return host->status == PAWL_EXIT_FINE && pawl_host_fail(host, NULL, &error);
    }
    pawl_preferences_load(&game->preferences);
    pawl_game_override_settings(game);
    pawl_records_open(&game->records, &game->saver);
    pawl_records_load(&game->records);
    pawl_game_recall_hints(game);
    pawl_saver_migrate_quick_save(&game->saver, &game->run_desc);
    if (game->given.run.sim ? !enter_given_level(game) : !pawl_game_show_title(game)) {
        host->status = pawl_issues_status(&game->faults.issues);
        return false;
    }
    if (game->options.join) {
        pawl_game_request(&game->api, PAWL_REQUEST_PAUSE); /* where Back will lead */
        game->never_joined = true;
        pawl_game_join(game);
    }
    return true;
}

static void frame(PawlHost *host)
{
    pawl_game_update(host->state);
    pawl_game_draw(host->state);
}

static void save(PawlHost *host)
{
    Game *game = host->state;
    if (!game->api.sim) {
        return;
    }
    pawl_game_leave(game);
    pawl_game_disconnect(game);
    if (game->never_joined && host->status == PAWL_EXIT_FINE) {
        host->status = PAWL_EXIT_FAULT;
    }
    pawl_preferences_save_finally(&game->preferences);
    pawl_records_save(&game->records);
    if (host->options.record && game->recording.count == 0) {
        pawl_log(&host->log, PAWL_LOG_WARNING, "no level was played, so none is recorded");
    }
}

static void stop(PawlHost *host)
{
    Game *game = host->state;
    if (game->opened && game->desc.close) {
        game->desc.close(&game->api);
    }
    pawl_game_close_level(&game->given);
    pawl_game_close_level(&game->level);
    pawl_records_close(&game->records);
    pawl_scene_destroy(game->api.scene);
    pawl_issues_free(&game->faults.issues);
}

/* Also describes the host that will run it. */
static Game *create_game(const PawlGameDesc *desc, PawlHostDesc *host)
{
    static const char *const data_entries[] = {PAWL_SETTINGS_FILE, RECORDS_FILE, PAWL_SAVE_ENTRIES,
                                               DESYNC_FOLDER, NULL};
    Game *game = desc->kinds ? pawl_alloc(desc->allocator, 1, sizeof *game) : NULL;
    if (!game) {
        PawlError error;
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "the game has no kinds, or memory ran out");
        pawl_report_error(desc->program ? desc->program : "pawl_play", &error);
        return NULL;
    }
    game->desc = *desc;
    game->api.user = desc->user;
    game->api.seat = game->api.seats;
    pawl_game_set_seat_count(game, 1);
    pawl_game_describe_options(&game->options, desc);
    *host = (PawlHostDesc){.title = desc->title,
                           .program = desc->program,
                           .game = pawl_kinds_game(desc->kinds),
                           .has_assets = desc->has_assets,
                           .assets = desc->assets,
                           .icon = desc->icon,
                           .data_entries = data_entries,
                           .accepts = PAWL_HOST_FILE | PAWL_HOST_SEED | PAWL_HOST_RECORD |
                                      PAWL_HOST_REPLAY,
                           .options = game->options.table,
                           .prepare = prepare,
                           .start = start,
                           .frame = frame,
                           .save = save,
                           .stop = stop,
                           .open_dropped = open_dropped,
                           .state = game,
                           .allocator = desc->allocator};
    return game;
}

int pawl_play(const PawlGameDesc *desc, int argc, char **argv)
{
    PawlHostDesc host;
    Game *game = create_game(desc, &host);
    int status = game ? pawl_host_run(&host, argc, argv) : PAWL_EXIT_USAGE;
    pawl_free(desc->allocator, game);
    return status;
}

PawlGame *pawl_play_open(const PawlGameDesc *desc, int argc, char **argv)
{
    PawlHostDesc host_desc;
    Game *game = create_game(desc, &host_desc);
    PawlHost *host = game ? pawl_host_open(&host_desc, argc, argv) : NULL;
    if (!host) {
        pawl_free(desc->allocator, game);
        return NULL;
    }
    game->api.host = host;
    return &game->api;
}

int pawl_play_close(PawlGame *game)
{
    if (!game) {
        return PAWL_EXIT_USAGE;
    }
    int status = pawl_host_close(game->host);
    pawl_free(((Game *)game)->desc.allocator, game);
    return status;
}
