/* Loading what the game needs, and letting go of it. */
#include "app.h"

#include <pawl/cli.h>

#include <assert.h>
#include <stdlib.h>

#define MOST_BUTTONS 16

static const Screen *const screens[SCREEN_COUNT] = {
    &menu_screen,  &map_screen,      &gameplay_screen, &notice_screen,
    &pause_screen, &win_screen,      &lose_screen,     &error_screen,
    &help_screen,  &settings_screen, &progress_screen, &confirm_screen,
};

const PawlLayout *app_layout(const App *app, const Screen *screen)
{
    int i = 0;
    while (i + 1 < SCREEN_COUNT && screens[i] != screen) {
        i++;
    }
    return app->layouts[i];
}

/* Needs no window. */
static void finish_saving(void *user)
{
    App *app = user;
    if (app->settings_changed || app->profile.unsaved) {
        profile_save(&app->profile, NULL);
    }
    session_close(&app->session);
    if (app->session.unrecorded.cause) {
        game_host_fail(app->host, app->session.record_path, &app->session.unrecorded);
    }
}

GameHostDesc app_host_desc(App *app)
{
    return (GameHostDesc){.game = "match3",
                          .title = "Lantern Feast",
                          .width = 540,
                          .height = 960,
                          .icon = "sprites/pho.png",
                          .data_entries = profile_data_entries,
                          .rescue = finish_saving,
                          .user = app};
}

void app_prepare(App *app, GameHost *host)
{
    const GameOptions *options = host->options;
    app->host = host;
    profile_open(&app->profile, &host->data, &host->log);
    app->former_stages = pawl_path_join(host->assets.text, "former_stages.jsonl");
    /* With no window there is no game to record, and an earlier recording stays. */
    app->session = (Session){.profile = &app->profile,
                             .log = &host->log,
                             .seed = options->seed,
                             .record_path = host->audio ? options->record : NULL,
                             .former_stages = app->former_stages.text};
    /* A run that is to be repeatable starts afresh. */
    bool fresh = options->has_seed || options->frames;
    if (options->file || options->replay) {
        app_read_file(app, fresh ? OPEN_AFRESH : OPEN_RESUMING);
    }
}

static PawlPath asset_path(const App *app, const char *folder, const char *name)
{
    return pawl_path("%s/%s/%s.json", app->host->assets.text, folder, name);
}

/* The first asset with a fault is the one that the error screen shows. */
static void report_asset(App *app, const PawlPath *path, const PawlIssues *issues)
{
    if (issues->errors && !app->broken) {
        app->broken = true;
        app_start_faults(app, path->text, "errorAsset");
        for (size_t i = 0; i < issues->count; i++) {
            if (issues->items[i].severity == PAWL_ERROR) {
                pawl_issues_add_error(&app->faults, &issues->items[i].detail);
            }
        }
    }
    pawl_report_issues(stderr, path->text, issues);
    app->host->status = pawl_worse_status(app->host->status, pawl_issues_status(issues));
}

static PawlLayout *load_layout(App *app, const Screen *screen)
{
    const char *buttons[MOST_BUTTONS + 1] = {NULL};
    for (size_t i = 0; screen->actions && screen->actions[i].id; i++) {
        assert(i < MOST_BUTTONS);
        buttons[i] = screen->actions[i].id;
    }
    PawlLayoutDesc desc = screen->layout;
    desc.buttons = buttons;
    PawlPath path = asset_path(app, "layouts", screen->name);
    PawlIssues issues = {0};
    PawlLayout *layout = pawl_layout_load(path.text, &desc, &issues);
    report_asset(app, &path, &issues);
    pawl_issues_free(&issues);
    return layout;
}

static void load_assets(App *app)
{
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        PawlPath path = asset_path(app, "languages", language_codes[i]);
        language_load(&app->languages[i], path.text);
        report_asset(app, &path, &app->languages[i].issues);
    }
    for (int i = 0; i < SCREEN_COUNT; i++) {
        app->layouts[i] = load_layout(app, screens[i]);
    }
}

/* False if what that takes is broken too. */
static bool show_only_the_error(App *app)
{
    if (!app_layout(app, &error_screen) || app->language->issues.errors) {
        return false;
    }
    app_show(app, &error_screen);
    app->screen_age = app->top_age = DIALOG_TIME;
    return true;
}

bool app_start(App *app)
{
    GameHost *host = app->host;
    PawlError error = {0};
    app->painter = (PawlLayoutPainter){host->ui, host->textures, host->font, host->assets.text};
    app->play.view = (BoardView){.host = host, .show = &app->session.show};
    app->play.view.particles = pawl_particles_create(1500, NULL, &error);
    app->confetti = pawl_particles_create(300, NULL, &error);
    if (!app->play.view.particles || !app->confetti) {
        return game_host_fail(host, NULL, &error);
    }
    load_assets(app);
    app->profile.settings.fullscreen &= !host->options->width;
    app_apply_settings(app);
    if (app->broken) {
        return show_only_the_error(app);
    }
    if (app->session.game) {
        app_show_game(app);
    } else {
        app_show(app, &menu_screen);
    }
    /* The first frame is whole, for a screenshot of it. */
    app->screen_age = FADE_TIME;
    if (app->session.game) {
        show_advance(&app->session.show, app->session.show.busy);
        show_advance(&app->session.show, 1);
    }
    if (app->faults.errors) {
        app_show_faults(app);
        app->top_age = DIALOG_TIME;
    } else if ((host->data.read_only.cause || app->profile.unread.cause) &&
               !app->session.playback) {
        app_toast(app, phrase(app->language, "notSaved"));
    }
    app->owes_copy_notice = host->data.is_copy && !host->options->frames;
    return true;
}

void app_close(App *app)
{
    finish_saving(app);
    free(app->sprites);
    profile_close(&app->profile);
    pawl_particles_destroy(app->play.view.particles);
    pawl_particles_destroy(app->confetti);
    pawl_issues_free(&app->faults);
    for (int i = 0; i < SCREEN_COUNT; i++) {
        pawl_layout_destroy(app->layouts[i]);
    }
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        language_free(&app->languages[i]);
    }
}
