/* The host's callbacks: loading what the game needs, a frame, saving, and freeing. */
#include "app.h"

#include "flow.h"
#include "reload.h"
#include "screens.h"

#include <assert.h>

#define MOST_BUTTONS 16

static void open_session(App *app, PawlHost *host)
{
    const PawlHostOptions *options = &host->options;
    app->host = host;
    profile_open(&app->profile, &host->data, &host->log);
    app->campaign.assets = host->assets.text;
    app->former_stages = pawl_host_asset(host, "former_stages.jsonl");
    /* With no window there is no game to record, and an earlier recording stays. */
    app->session = (Session){.profile = &app->profile,
                             .log = &host->log,
                             .seed = options->seed,
                             .record_path = host->audio ? options->record : NULL,
                             .former_stages = app->former_stages.text};
    /* A run that is to be repeatable starts afresh. */
    bool fresh = options->has_seed || options->frames;
    if (options->file || options->replay) {
        flow_read_file(app, fresh ? OPEN_AFRESH : OPEN_RESUMING);
    }
}

static PawlPath asset_path(const App *app, const char *folder, const char *name)
{
    return pawl_path("%s/%s/%s.json", app->host->assets.text, folder, name);
}

/* The first asset with a fault is the one that the error screen shows. Frees the issues. */
static void report_asset(App *app, const PawlPath *path, PawlIssues *issues)
{
    if (!pawl_host_report(app->host, path->text, issues) && !app->has_broken_asset) {
        app->has_broken_asset = true;
        faults_start(&app->faults, path->text, "errorAsset");
        for (size_t i = 0; i < issues->count; i++) {
            if (issues->items[i].severity == PAWL_ERROR) {
                pawl_issues_add_error(&app->faults.issues, &issues->items[i].detail);
            }
        }
    }
    pawl_issues_free(issues);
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
    return layout;
}

static void load_screens(App *app)
{
    PawlHost *host = app->host;
    app->skin = (Skin){.host = host,
                       .painter = {.ui = host->ui,
                                   .textures = host->textures,
                                   .font = host->font,
                                   .folder = host->assets.text}};
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        PawlPath path = asset_path(app, "languages", language_code(i));
        PawlIssues issues = {0};
        app->skin.languages[i] = language_load(path.text, &issues);
        report_asset(app, &path, &issues);
    }
    app->screens = (ScreenStack){
        .app = app, .skin = &app->skin, .all = all_screens, .toast = {.skin = &app->skin}};
    for (int i = 0; i < SCREEN_COUNT; i++) {
        app->screens.layouts[i] = load_layout(app, all_screens[i]);
    }
}

/* False if the error screen's own layout or the language is broken too. */
static bool show_only_the_error(App *app)
{
    if (!app->screens.layouts[SCREEN_ERROR] || !app->skin.language) {
        return false;
    }
    screens_show(&app->screens, SCREEN_ERROR);
    app->screens.screen_age = app->screens.top_age = DIALOG_TIME;
    return true;
}

/* Its opening animations are skipped, so that a screenshot of the first frame is whole. */
static void show_first_screen(App *app)
{
    if (app->session.game) {
        flow_show_game(app);
        pawl_show_advance(&app->session.show, app->session.show.busy);
        pawl_show_advance(&app->session.show, 1);
    } else {
        screens_show(&app->screens, SCREEN_MENU);
    }
    app->screens.screen_age = FADE_TIME;
    if (app->faults.issues.errors) {
        flow_show_faults(app);
        app->screens.top_age = DIALOG_TIME;
    } else if ((app->host->data.read_only.cause || app->profile.unread.cause) &&
               !app->session.playback) {
        toast_say(&app->screens.toast, "notSaved");
    }
}

static bool start(PawlHost *host)
{
    App *app = host->state;
    open_session(app, host);
    PawlError error = {0};
    app->play.view = (BoardView){.host = host, .show = &app->session.show};
    app->play.view.particles = pawl_particles_create(1500, NULL, &error);
    app->confetti = pawl_particles_create(300, NULL, &error);
    if (!app->play.view.particles || !app->confetti) {
        return pawl_host_fail(host, NULL, &error);
    }
    pawl_log(&host->log, PAWL_LOG_INFO, "stages cleared: %d",
             profile_count_results(&app->profile, RESULT_CLEARED));
    load_screens(app);
    host->settings = &app->profile.settings.host;
    host->settings->fullscreen &= !host->options.width;
    flow_apply_settings(app);
    if (app->has_broken_asset) {
        return show_only_the_error(app);
    }
    show_first_screen(app);
    app->copy_notice_due = host->data.is_copy && !host->options.frames;
    return true;
}

static void frame(PawlHost *host)
{
    App *app = host->state;
    if (!app->has_broken_asset) {
        reload_saved_files(app);
    }
    if (app->screens.depth == 1 && !app->has_broken_asset) {
        flow_show_notices(app);
    }
    app->settings_unsaved |= host->settings_changed;
    /* Not while a slider is being dragged. */
    if (app->settings_unsaved && !pawl_ui_input(host->ui)->down) {
        app->settings_unsaved = false;
        profile_save(&app->profile, NULL);
    }
    screens_frame(&app->screens);
}

static void save(PawlHost *host)
{
    App *app = host->state;
    if (app->settings_unsaved || host->settings_changed || app->profile.unsaved) {
        profile_save(&app->profile, NULL);
    }
    session_close(&app->session);
    if (app->session.unrecorded.cause) {
        pawl_host_fail(host, app->session.record_path, &app->session.unrecorded);
    }
}

static void stop(PawlHost *host)
{
    App *app = host->state;
    /* Even if no window could be opened, the faults of FILE are printed and give the status. */
    if (!app->host) {
        open_session(app, host);
        session_close(&app->session);
    }
    host->status = app->file.status ? app->file.status : host->status;
    pawl_watch_free(&app->file.sprites);
    profile_close(&app->profile);
    pawl_particles_destroy(app->play.view.particles);
    pawl_particles_destroy(app->confetti);
    pawl_issues_free(&app->faults.issues);
    for (int i = 0; i < SCREEN_COUNT; i++) {
        pawl_layout_destroy(app->screens.layouts[i]);
    }
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        pawl_language_destroy(app->skin.languages[i]);
    }
}

PawlHostDesc app_host_desc(void)
{
    return (PawlHostDesc){
        .title = "Lantern Feast",
        .width = 540,
        .height = 960,
        .program = "pawl-match3",
        .game = "match3",
        .has_assets = true,
        .icon = "sprites/pho.png",
        .data_entries = profile_data_entries,
        .accepts = PAWL_HOST_FILE | PAWL_HOST_SEED | PAWL_HOST_RECORD | PAWL_HOST_REPLAY,
        .start = start,
        .frame = frame,
        .save = save,
        .stop = stop,
        .open_dropped = reload_dropped_file,
        .state_size = sizeof(App),
    };
}
