/* Starting up, one frame, and shutting down. */
#include "app.h"

#include "report.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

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

static void load_settings(App *app)
{
    const char *folder = app->host.data_dir.text;
    PawlIssues issues = {0};
    pawl_controls_init(&app->controls);
    settings_load(&app->settings, &app->controls, folder, &issues);
    if (issues.count > 0) {
        app_report(app, settings_path(folder).text, &issues, "Those settings take their defaults.");
    }
    app_apply_settings(app);
}

static void save_settings(App *app)
{
    const char *folder = app->host.data_dir.text;
    PawlError error = {0};
    if (app->settings_changed && !settings_save(&app->settings, &app->controls, folder, &error)) {
        app_report_error(app, settings_path(folder).text, &error, "The settings were not saved.");
    }
    app->settings_changed = false;
}

void app_go_to(App *app, Screen screen)
{
    static const char *const names[] = {"title",  "start over",   "levels",   "playing",
                                        "paused", "settings",     "controls", "dead",
                                        "tally",  "end of replay"};
    save_settings(app);
    /* Coming back, the row that led there is still chosen. */
    if (app->screen == SCREEN_SETTINGS || app->screen == SCREEN_CONTROLS) {
        pawl_ui_focus(app->host.ui, app->screen == SCREEN_SETTINGS ? "Settings" : "Controls");
    }
    app->screen = screen;
    app->screen_seconds = 0;
    app->rebinding = NULL;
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
                                  : run_open(run, &desc, &issues);
    if (!opened) {
        report_issues(stderr, file, &issues);
        app->host.status = issues_status(&issues);
    }
    pawl_issues_free(&issues);
    return opened;
}

static bool open_window(App *app, const GameOptions *options)
{
    GameHost *host = &app->host;
    const GameHostDesc desc = {SHOOTER_GAME, GAME_TITLE, 1280, 720, "desktop/icon.png"};
    if (!game_host_open(host, &desc, options)) {
        return false;
    }
    PawlError error = {0};
    app->scene = pawl_scene_create(&(PawlSceneDesc){.log = host->log}, &error);
    if (!app->scene) {
        return game_host_fail(host, NULL, &error);
    }
    app->show = (Show){host, app->scene, &app->art, &app->settings};
    load_settings(app);
    return art_load(&app->art, host, app->scene);
}

bool app_open(App *app, const GameOptions *options, bool no_monsters)
{
    *app = (App){.kinds = shooter_kinds_create(NULL), .no_monsters = no_monsters};
    if (options->record && access(path_folder(options->record).text, W_OK) != 0) {
        PawlError error = {0};
        pawl_fail(&error, PAWL_CAUSE_SYSTEM, NULL, "cannot write there: %s", strerror(errno));
        return game_host_fail(&app->host, options->record, &error);
    }
    Run given = {0};
    if ((options->file || options->replay) && !open_given_file(app, options, &given)) {
        return false;
    }
    if (!open_window(app, options)) {
        run_close(&given);
        return false;
    }
    if (given.sim ? app_enter(app, &given, SCREEN_PLAYING) : app_show_title(app)) {
        return true;
    }
    app->host.status = issues_status(&app->faults.issues);
    return false;
}

int app_close(App *app)
{
    if (app->run.sim) {
        app_leave(app);
        save_settings(app);
        if (app->host.options->record && app->recordings == 0) {
            pawl_log(&app->host.log, PAWL_LOG_WARNING, "no level was played, so none is recorded");
        }
    }
    show_close(&app->show);
    run_close(&app->run);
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
    if (run_file_saved(&app->run, seconds) && !app->on_title) {
        app_reload(app);
    }
    app_play(app);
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
