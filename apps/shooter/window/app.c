/* Starting up, one frame, and shutting down. */
#include "app.h"

#include <pawl/cli.h>

#define SECONDS_BETWEEN_SETTINGS_SAVES 1.0f

void app_apply_settings(App *app)
{
    Settings *settings = &app->settings;
    PawlControls usual;
    pawl_controls_init(&usual);
    app->controls.look_sensitivity = usual.look_sensitivity * settings->sensitivity;
    app->controls.stick_turn_rate = usual.stick_turn_rate * settings->stick_sensitivity;
    app->controls.invert_pitch = settings->invert;
    pawl_audio_set_volumes(app->host.audio, settings->effects_volume, settings->music_volume);
    pawl_window_set_fullscreen(app->host.window, settings->fullscreen);
    PawlError error = {0};
    if (!pawl_scene_set_quality(app->scene, settings->quality, &error)) {
        settings->quality = (int)pawl_scene_quality(app->scene);
        app_report_error(app, "quality", &error, "The quality stays as it was.");
    }
}

PawlKeyLabel app_label(const App *app, PawlAction action)
{
    return pawl_action_label(app->host.window, &app->controls, action, app->feed.on_pad);
}

static void report_settings(App *app, PawlIssues *issues, const char *outcome)
{
    if (issues->errors + issues->warnings > 0) {
        app_report(app, pawl_data_folder_path(&app->host.data, SETTINGS_FILE).text, issues,
                   outcome);
    }
}

static void load_settings(App *app)
{
    PawlIssues issues = {0};
    pawl_controls_init(&app->controls);
    settings_load(&app->settings, &app->controls, &app->host.data, &issues);
    report_settings(app, &issues,
                    issues.errors ? "Those settings take their defaults."
                                  : "Those keys are kept, but do nothing.");
    app_apply_settings(app);
}

static void save_settings(App *app)
{
    if (app->settings_changed) {
        app_await_save(app); /* the data folder is for one thread at a time */
        PawlIssues issues = {0};
        bool saved = settings_save(&app->settings, &app->controls, &app->host.data, &issues);
        app->settings_unsaved = !saved;
        report_settings(app, &issues,
                        saved ? "The settings were saved in its place."
                              : "The settings were not saved.");
    }
    app->settings_changed = false;
    app->seconds_to_settings_save = SECONDS_BETWEEN_SETTINGS_SAVES;
}

void app_go_to(App *app, Screen screen)
{
    static const char *const names[] = {
        [SCREEN_TITLE] = "title",
        [SCREEN_QUESTION] = "question",
        [SCREEN_LEVELS] = "levels",
        [SCREEN_LOAD] = "load",
        [SCREEN_PLAYING] = "playing",
        [SCREEN_PAUSED] = "paused",
        [SCREEN_SETTINGS] = "settings",
        [SCREEN_CONTROLS] = "controls",
        [SCREEN_DEAD] = "dead",
        [SCREEN_TALLY] = "tally",
        [SCREEN_REPLAY_OVER] = "end of replay",
    };
    static const char *const rows[PAWL_COUNT(names)] = {
        [SCREEN_LEVELS] = "Choose level",
        [SCREEN_LOAD] = "Load game",
        [SCREEN_SETTINGS] = "Settings",
        [SCREEN_CONTROLS] = "Controls",
    };
    save_settings(app);
    /* Coming back, the row that led there is still chosen. */
    if (rows[app->screen] && screen == app->menu_screen) {
        pawl_ui_focus(app->host.ui, rows[app->screen]);
    }
    if (screen == SCREEN_TITLE || screen == SCREEN_PAUSED || screen == SCREEN_DEAD ||
        screen == SCREEN_TALLY) {
        app->menu_screen = screen;
    }
    bool play_stops = app->screen == SCREEN_PLAYING && screen != SCREEN_PLAYING;
    app->screen = screen;
    app->screen_seconds = 0;
    app->rebinding = NULL;
    app_find_saves(app);
    if (play_stops) {
        app_save_progress(app);
        app_flush_recording(app);
    }
    pawl_log(&app->host.log, PAWL_LOG_INFO, "screen: %s", names[screen]);
}

/* Before there is a window, so that a bad file is refused at once. */
static bool open_given_file(App *app, const GameOptions *options, Run *run)
{
    const char *file = options->replay ? options->replay : options->file;
    RunDesc desc = {app->kinds, .seed = options->seed, .loadout = shooter_starting_loadout,
                    .no_monsters = app->no_monsters};
    pawl_format(desc.path.text, sizeof desc.path.text, "%s", file);
    PawlIssues issues = {0};
    bool opened = options->replay ? run_open_replay(run, app->kinds, file, &issues)
                                  : run_open_level(run, &desc, &issues);
    pawl_report_issues(stderr, file, &issues);
    if (!opened) {
        app->host.status = pawl_issues_status(&issues);
    }
    pawl_issues_free(&issues);
    return opened;
}

/* Writes all that must outlast the program. It does not use the window, which may be gone. */
static void save_everything(void *user)
{
    App *app = user;
    if (app->run.sim) {
        app_leave(app);
        app->settings_changed |= app->settings_unsaved;
        save_settings(app);
    }
}

static bool open_window(App *app, const GameOptions *options)
{
    static const char *const data_entries[] = {SETTINGS_FILE, SLOTS_ENTRIES, NULL};
    GameHost *host = &app->host;
    const GameHostDesc desc = {.game = SHOOTER_GAME,
                               .title = GAME_TITLE,
                               .width = 1280,
                               .height = 720,
                               .icon = "desktop/icon.png",
                               .data_entries = data_entries,
                               .rescue = save_everything,
                               .user = app};
    if (!game_host_open(host, &desc, options)) {
        return false;
    }
    PawlError error = {0};
    app->scene = pawl_scene_create(&(PawlSceneDesc){.log = host->log}, &error);
    if (!app->scene) {
        return game_host_fail(host, NULL, &error);
    }
    app->show = (Show){host, app->scene, &app->art, &app->settings};
    app->saves.slots.data = &host->data;
    load_settings(app);
    app_rehome_quick_save(app);
    return art_load(&app->art, host, app->scene);
}

static bool enter_given_file(App *app, Run *given)
{
    if (!app_enter(app, given, SCREEN_PLAYING)) {
        return false;
    }
    if (app->run.playback) {
        return true;
    }
    app_choose_slots(app, &app->run.desc);
    app_went_back(app);
    if (app->host.data.is_copy) {
        show_message(&app->show, COLOR_FLAME,
                     "Another copy of the game is running. This one saves in %s.",
                     pawl_path_name(app->host.data.path.text));
    }
    Slot last = slots_look(&app->saves.slots, AUTO_SAVE);
    Place start = app_place(app);
    if (last.readable && place_distance(&last.place, &start) > SECONDS_OF_AN_ATTEMPT) {
        show_message(&app->show, COLOR_STEEL, "Your last game here is under Load game.");
    }
    return true;
}

bool app_open(App *app, const GameOptions *options, bool no_monsters)
{
    *app = (App){.kinds = shooter_kinds_create(NULL), .no_monsters = no_monsters};
    Run given = {0};
    if ((options->file || options->replay) && !open_given_file(app, options, &given)) {
        return false;
    }
    if (!open_window(app, options)) {
        run_free(&given);
        return false;
    }
    if (given.sim ? enter_given_file(app, &given) : app_show_title(app)) {
        return true;
    }
    app->host.status = pawl_issues_status(&app->faults.issues);
    return false;
}

int app_close(App *app)
{
    save_everything(app);
    if (app->run.sim && app->host.options->record && app->recordings == 0) {
        pawl_log(&app->host.log, PAWL_LOG_WARNING, "no level was played, so none is recorded");
    }
    show_close(&app->show);
    run_free(&app->run);
    art_free(&app->art);
    pawl_scene_destroy(app->scene);
    pawl_kinds_destroy(app->kinds);
    pawl_issues_free(&app->faults.issues);
    return game_host_close(&app->host);
}

static void take_shortcuts(App *app)
{
    const PawlDeviceEvent *press = pawl_ui_input(app->host.ui)->press;
    if (!press || press->type != PAWL_DEVICE_KEY || app->rebinding) {
        return;
    }
    if (press->code == PAWL_KEY_F11) {
        app->settings.fullscreen = !app->settings.fullscreen;
        app->settings_changed = true;
        app_apply_settings(app);
    } else if (press->code == PAWL_KEY_F3) {
        app->overlay = (app->overlay + 1) % OVERLAY_COUNT;
    }
}

/* Low quality is for slow machines, so it also draws no more than about 640 x 360 pixels. */
static float resolution_share(const App *app, PawlSize size)
{
    if (app->settings.resolution > 0) {
        return 1.25f - 0.25f * (float)app->settings.resolution;
    }
    bool slow = pawl_scene_quality(app->scene) == PAWL_QUALITY_LOW;
    return slow ? pawl_min(sqrtf(640.0f * 360 / (float)(size.width * size.height)), 1) : 1;
}

static void draw_world(App *app)
{
    Show *show = &app->show;
    PawlSize size = pawl_window_size(app->host.window);
    pawl_scene_set_resolution(app->scene, resolution_share(app, size));
    show_draw(show, pawl_clock_fraction(&app->clock));
    if (app->on_title) {
        draw_monsters_as_statues(show);
    } else {
        draw_weapon(show);
    }
    if (app->overlay == OVERLAY_COLLIDERS) {
        pawl_draw_colliders(app->scene, show->sim, show->camera.position, 20);
    } else if (app->overlay == OVERLAY_NAVIGATION) {
        pawl_draw_navigation(app->scene, pawl_sim_nav(show->sim), 0, show->camera.position, 20);
    }
    pawl_scene_end(app->scene, size.width, size.height);
}

void app_update(App *app)
{
    float seconds = app->host.seconds;
    app->screen_seconds += seconds;
    app->faults.seconds_left -= seconds;
    take_shortcuts(app);
    /* An update of the game must not start the campaign's level again. */
    if (run_file_saved(&app->run, seconds) && !app->on_title && !app->run.desc.campaign) {
        app_reload(app);
    }
    app_play(app);
    app_autosave(app);
    app->seconds_to_settings_save -= seconds;
    if (app->seconds_to_settings_save <= 0) {
        save_settings(app);
    }
    PawlWindow *window = app->host.window;
    bool steering = app->screen == SCREEN_PLAYING && !app->run.playback;
    pawl_window_capture_mouse(window, steering && pawl_window_focused(window));
}

void app_draw(App *app)
{
    const GameHost *host = &app->host;
    draw_world(app);
    pawl_canvas_begin(host->canvas);
    pawl_canvas_fit(host->canvas, pawl_vec2(DESIGN_WIDTH, DESIGN_HEIGHT));
    run_screen(app);
    draw_faults(app);
    pawl_canvas_end(host->canvas);
}

bool app_frame(App *app)
{
    GameHost *host = &app->host;
    if (!game_host_begin_frame(host)) {
        return false;
    }
    pawl_ui_begin(host->ui, host->events, host->seconds);
    app_update(app);
    app_draw(app);
    pawl_ui_end(host->ui);
    game_host_end_frame(host);
    return true;
}
