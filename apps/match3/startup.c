/* Loading what the game needs, and letting go of it. */
#include "app.h"

#include "report.h"

#include <assert.h>

#define MOST_BUTTONS 16

static const Screen *const screens[SCREEN_COUNT] = {
    &menu_screen, &map_screen,   &gameplay_screen, &notice_screen,   &pause_screen,    &win_screen,
    &lose_screen, &error_screen, &help_screen,     &settings_screen, &progress_screen,
};

const PawlLayout *app_layout(const App *app, const Screen *screen)
{
    int i = 0;
    while (i + 1 < SCREEN_COUNT && screens[i] != screen) {
        i++;
    }
    return app->layouts[i];
}

void app_prepare(App *app, GameHost *host)
{
    const GameOptions *options = host->options;
    app->host = host;
    profile_open(&app->profile, host->window ? host->data_dir.text : NULL, &host->log);
    app->session = (Session){&app->profile, &host->log, options->seed, options->record};
    /* A run that is to be repeatable starts afresh. */
    bool fresh = options->has_seed || options->frames;
    if (options->file || options->replay) {
        app_read_file(app, fresh ? OPEN_NEW_DEAL : OPEN_RESUMING);
    }
}

static Path asset_path(const App *app, const char *folder, const char *name)
{
    Path path;
    pawl_format(path.text, sizeof path.text, "%s/%s/%s.json", app->host->assets.text, folder, name);
    return path;
}

/* The first asset with a fault is the one that the error screen shows. */
static void report_asset(App *app, const Path *path, const PawlIssues *issues)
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
    report_issues(stderr, path->text, issues);
    app->host->status = worse_status(app->host->status, issues_status(issues));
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
    Path path = asset_path(app, "layouts", screen->name);
    PawlIssues issues = {0};
    PawlLayout *layout = pawl_layout_load(path.text, &desc, &issues);
    report_asset(app, &path, &issues);
    pawl_issues_free(&issues);
    return layout;
}

static void load_assets(App *app)
{
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        Path path = asset_path(app, "languages", language_codes[i]);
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
    app_show(app, app->session.game ? &gameplay_screen : &menu_screen);
    /* The first frame is whole, for a screenshot of it. */
    app->screen_age = FADE_TIME;
    if (app->session.game) {
        show_advance(&app->session.show, app->session.show.busy);
        show_advance(&app->session.show, 1);
    }
    if (app->faults.errors) {
        app_open_dialog(app, &error_screen);
        app->top_age = DIALOG_TIME;
    } else if (app->profile.read_only.cause && !app->session.playback) {
        app_toast(app, phrase(app->language, "notSaved"));
    }
    return true;
}

void app_close(App *app)
{
    if (app->settings_changed) {
        profile_save(&app->profile, NULL);
    }
    session_close(&app->session);
    if (app->session.unrecorded.cause) {
        game_host_fail(app->host, app->session.record_path, &app->session.unrecorded);
    }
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
