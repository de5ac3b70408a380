/* The half of a frame that draws nothing: input, steps forwards or backwards, reloading and saving.
 */
#include "game.h"

#define REWIND_SPEED 2
#define SECONDS_OF_DYING 1.3f /* before the screen of death */
#define SEEK_STEPS (5 * PAWL_STEPS_PER_SECOND)

static bool take_press(PawlControls *controls, PawlAction action)
{
    bool pressed = controls->pressed & PAWL_ACTION_BIT(action);
    controls->pressed &= ~PAWL_ACTION_BIT(action);
    return pressed;
}

static void set_rewinding(Game *game, bool rewinding)
{
    if (rewinding && !game->api.rewinding) {
        pawl_game_snap(game);
        game->rewind_sound = pawl_game_sound(game, "rewind", true);
    } else if (!rewinding) {
        pawl_audio_stop(game->api.host->audio, game->rewind_sound);
    }
    game->api.rewinding = rewinding;
}

static void show_step(Game *game, bool forward)
{
    pawl_game_update_players(game);
    pawl_level_view_step(game->api.view);
    pawl_game_explore(game);
    if (game->desc.step) {
        game->desc.step(&game->api, forward);
    }
    if (game->api.online) {
        pawl_event_sounds_stop_cancelled(&game->api.sounds, game->api.sim, game->api.host->audio);
    }
}

static void step_back(Game *game)
{
    if (pawl_run_rewind(&game->level.run, REWIND_SPEED)) {
        pawl_records_settle_rewinding(&game->records, &game->level.run);
        show_step(game, false);
    } else {
        pawl_level_view_snap(game->api.view);
        pawl_audio_stop(game->api.host->audio, game->rewind_sound);
    }
}

static bool is_a_move(const PawlInput *input)
{
    return input->held || input->pressed || input->move.x != 0 || input->move.y != 0;
}

/* A message that is for no player in particular is for all. */
static void show_messages(PawlGame *game)
{
    PAWL_EACH_EVENT (message, game->sim, pawl_message_event) {
        bool for_all = !pawl_get(game->sim, message->by, &pawl_player_component);
        for (PawlSeat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
            if (for_all || pawl_entity_equal(seat->entity, message->by)) {
                pawl_messages_add(&seat->messages, game->time,
                                  pawl_menu_theme(game->host->menu)->text, message->text);
            }
        }
        pawl_log(&game->host->log, PAWL_LOG_INFO, "%s", message->text);
    }
}

static void step_forward(Game *game, const PawlInput *inputs)
{
    PawlRun *run = &game->level.run;
    game->saver.automatic |= !run->entry.seats && is_a_move(&inputs[0]);
    if (!pawl_run_step(run, inputs)) {
        pawl_game_go_to(game, PAWL_SCREEN_REPLAY_OVER);
        return;
    }
    if (run->playback && pawl_playback_status(run->playback)->jumped) {
        pawl_level_view_snap(game->api.view);
    }
    show_step(game, true);
    show_messages(&game->api);
}

/* Only one player's campaign competes, with its actors, in the level as it is today. */
static void rank_time(Game *game)
{
    PawlGame *api = &game->api;
    const PawlRunEntry *entry = &api->run->entry;
    api->best_seconds = 0;
    api->new_best = false;
    if (entry->campaign && !entry->seats && !entry->no_actors && !pawl_run_is_outdated(api->run)) {
        PawlSavePoint point = pawl_saver_point(&game->saver);
        api->new_best = pawl_records_offer_time(&game->records, point.level_stem, entry->difficulty,
                                                pawl_tally(&game->desc.tally, api->sim).seconds);
        api->best_seconds =
            pawl_records_best_time(&game->records, point.level_stem, entry->difficulty);
    }
}

/* A replay plays on through a death, which its player may have undone. */
static void follow_outcome(Game *game)
{
    const PawlGame *api = &game->api;
    PawlOutcome outcome = pawl_game_settled_outcome(game);
    if (api->online && api->screen == PAWL_SCREEN_COMPLETE && outcome == PAWL_PLAYING) {
        pawl_game_go_to(game, PAWL_SCREEN_PLAYING); /* healing a desync has taken the end back */
    }
    if (api->screen != PAWL_SCREEN_PLAYING || api->run->playback) {
        return;
    }
    if (outcome == PAWL_COMPLETE) {
        pawl_game_sound(game, "complete", false);
        rank_time(game);
        pawl_game_go_to(game, PAWL_SCREEN_COMPLETE);
    } else if (outcome == PAWL_DEAD && api->seats[0].dead_seconds > SECONDS_OF_DYING &&
               !api->rewinding) {
        pawl_game_go_to(game, PAWL_SCREEN_DEAD);
    }
}

static void seek(Game *game, int direction)
{
    PawlRun *run = &game->level.run;
    if (direction < 0) {
        pawl_run_rewind(run, SEEK_STEPS);
    } else {
        pawl_playback_seek(run->playback, pawl_playback_status(run->playback)->step + SEEK_STEPS);
    }
    pawl_game_snap(game);
}

static void take_commands(Game *game)
{
    PawlGame *api = &game->api;
    PawlControls *controls = &game->api.seats[0].controls;
    pawl_game_toggle_maps(game);
    if (api->run->entry.seats) {
        set_rewinding(game, false);
        if (api->screen == PAWL_SCREEN_PLAYING && take_press(controls, PAWL_ACTION_QUICK_SAVE)) {
            pawl_game_say(api, COLOR_REMARK, "A match cannot be saved.");
        }
        return;
    }
    bool listening = api->screen == PAWL_SCREEN_PLAYING || api->screen == PAWL_SCREEN_DEAD ||
                     api->screen == PAWL_SCREEN_REPLAY_OVER;
    bool has_ration = pawl_run_rewind_ration(api->run) > 0;
    if (listening && !has_ration && take_press(controls, PAWL_ACTION_REWIND)) {
        pawl_game_say(api, COLOR_REMARK, "No rewinding is left in this level.");
    }
    set_rewinding(game, listening && has_ration &&
                            (controls->held & PAWL_ACTION_BIT(PAWL_ACTION_REWIND)));
    if (api->rewinding && api->screen != PAWL_SCREEN_PLAYING) {
        pawl_game_go_to(game, PAWL_SCREEN_PLAYING);
    }
    int direction = pawl_ui_input(api->host->ui)->step_x;
    if (api->run->playback) {
        if (api->screen == PAWL_SCREEN_PLAYING && direction != 0) {
            seek(game, direction);
        }
    } else if (listening && take_press(controls, PAWL_ACTION_QUICK_SAVE)) {
        pawl_game_request(api, PAWL_REQUEST_QUICK_SAVE);
    } else if (listening && take_press(controls, PAWL_ACTION_QUICK_LOAD)) {
        pawl_game_request(api, PAWL_REQUEST_QUICK_LOAD);
    } else if (pawl_game_asks_quick_load(game) && take_press(controls, PAWL_ACTION_QUICK_LOAD)) {
        pawl_game_answer(game, true);
    }
}

/* A capacity that ran out may have kept anything from happening, an exit included. */
static void report_refusals(Game *game)
{
    OpenLevel *level = &game->level;
    PawlError error = {0};
    if (level->refusal_reported || pawl_sim_check_refusals(level->run.sim, &error)) {
        return;
    }
    level->refusal_reported = true;
    PawlIssues issues = {0};
    pawl_issues_add(&issues, PAWL_WARNING, error.path, "%s", error.message);
    pawl_faults_report(&game->faults, level->run.entry.path.text, &issues,
                       "Some things in this level may not happen.");
}

static void advance_time(Game *game)
{
    PawlGame *api = &game->api;
    game->clock.paused = api->screen != PAWL_SCREEN_PLAYING && !api->on_title && !api->online;
    pawl_clock_advance(&game->clock, api->host->seconds);
    api->seconds = game->clock.paused ? 0 : api->host->seconds;
    api->time += api->seconds;
    pawl_game_time_deaths(game, api->seconds);
    if (game->desc.advance) {
        game->desc.advance(api);
    }
}

/* Quick saves need no buttons: they are in the menu. */
static void feed_touch(Game *game)
{
    PawlGame *api = &game->api;
    bool playing = api->screen == PAWL_SCREEN_PLAYING;
    bool rewinds = (playing || api->screen == PAWL_SCREEN_DEAD) && !api->run->entry.seats;
    uint32_t actions = SIMULATION_ACTIONS & ~(api->in_match ? 0 : game->desc.match.actions);
    game->touch.bindings = api->bindings;
    game->touch.has_menu = playing;
    game->touch.actions = (playing && (!api->run->playback || api->in_match) ? actions : 0) |
                          (playing ? PAWL_ACTION_BIT(PAWL_ACTION_MAP) : 0) |
                          (rewinds ? PAWL_ACTION_BIT(PAWL_ACTION_REWIND) : 0);
    if (pawl_touch_feed(&game->touch, &api->seats[0].controls, api->host->window,
                        api->host->events)) {
        pawl_game_request(api, PAWL_REQUEST_PAUSE);
    }
}

static void take_local_steps(Game *game)
{
    PawlGame *api = &game->api;
    for (uint32_t i = 0; game->clock.paused && i < api->seat_count; i++) {
        pawl_controls_discard(&api->seats[i].controls);
    }
    while (pawl_clock_take_step(&game->clock)) {
        PawlInput inputs[PAWL_MAX_PLAYERS];
        pawl_game_take_inputs(game, game->clock.due + 1, inputs);
        if (api->rewinding) {
            step_back(game);
        } else if (api->screen == PAWL_SCREEN_PLAYING || api->on_title) {
            step_forward(game, inputs);
        }
        follow_outcome(game);
    }
    api->fraction = pawl_clock_fraction(&game->clock);
}

/* The session keeps the time, and goes on under the menus. */
static void take_online_steps(Game *game)
{
    PawlSession *session = game->connection.session;
    while (pawl_session_step_is_due(session)) {
        PawlInput inputs[PAWL_MAX_PLAYERS];
        pawl_game_take_inputs(game, 1, inputs);
        pawl_session_step(session, inputs);
        show_step(game, true);
        show_messages(&game->api);
    }
    follow_outcome(game);
    game->api.fraction = game->connection.status->blend;
}

static void play(Game *game)
{
    PawlGame *api = &game->api;
    pawl_game_feed_seats(game);
    feed_touch(game);
    if (api->flying && api->screen == PAWL_SCREEN_PLAYING) {
        set_rewinding(game, false);
        api->seconds = 0;
        api->time += api->host->seconds; /* so that messages fade */
        pawl_game_fly(game);
        return;
    }
    take_commands(game);
    advance_time(game);
    if (api->online) {
        take_online_steps(game);
    } else {
        take_local_steps(game);
    }
    pawl_game_time_deaths(game, 0); /* a step may have brought a player back */
    report_refusals(game);
}

static void take_shortcuts(Game *game)
{
    PawlHost *host = game->api.host;
    const PawlDeviceEvent *press = pawl_ui_input(host->ui)->press;
    host->keys_taken = game->api.bindings->awaiting;
    if (!press || press->type != PAWL_DEVICE_KEY || host->keys_taken) {
        return;
    }
    if (press->code == PAWL_KEY_F3) {
        game->overlay = (game->overlay + 1) % OVERLAY_COUNT;
    } else if (press->code == PAWL_KEY_F4) {
        pawl_game_toggle_flight(game);
    }
}

void pawl_game_update(Game *game)
{
    PawlGame *api = &game->api;
    float seconds = api->host->seconds;
    api->screen_seconds += seconds;
    game->faults.seconds_left -= seconds;
    take_shortcuts(game);
    /* An update of the installed game must not start the campaign's level again. */
    if (pawl_watch_poll(&game->level.watch, seconds) && !api->on_title &&
        !api->run->entry.campaign && game->menu_screen != PAWL_SCREEN_DISCONNECTED) {
        pawl_game_reload(game);
    }
    pawl_game_update_online(game);
    play(game);
    pawl_game_update_hints(game);
    pawl_game_share_window(game);
    pawl_verdict_update(game->level.verdict, api);
    bool playing = api->screen == PAWL_SCREEN_PLAYING;
    if (pawl_saver_update(&game->saver, playing, seconds)) {
        pawl_recording_flush(&game->recording);
    }
    pawl_preferences_update(&game->preferences, seconds);
    PawlWindow *window = api->host->window;
    bool looks = api->flying || (!game->desc.no_walking && !api->seats[0].watching);
    pawl_window_capture_mouse(window, playing && looks && pawl_window_focused(window));
}
