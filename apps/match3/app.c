/* The host's callbacks: loading what the game needs, a frame, saving, and freeing. */
#include "app.h"

#include "flow.h"
#include "loading.h"
#include "reload.h"
#include "screens.h"

/* The host keeps a pointer to it, and reads it once the campaign is known. */
static char window_title[128];

static bool prepare(PawlHost *host)
{
    App *app = host->state;
    app->host = host;
    load_campaign(app);
    const char *title = app->campaign.title;
    pawl_format(window_title, sizeof window_title, "%s", title[0] ? title : host->program);
    for (char *line_break = window_title; (line_break = strchr(line_break, '\n'));) {
        *line_break = ' ';
    }
    return true;
}

static void open_session(App *app, PawlHost *host)
{
    const PawlHostOptions *options = &host->options;
    app->has_session = true;
    profile_open(&app->profile, &host->data, app->media.folder ? app->campaign.id : NULL,
                 &host->log);
    app->former_stages = pawl_host_asset(host, "former_stages.jsonl");
    /* With no window there is no game to record, and an earlier recording stays. */
    app->session = (Session){.profile = &app->profile,
                             .log = &host->log,
                             .seed = options->seed,
                             .record_path = host->audio ? options->record : NULL,
                             .former_stages = app->former_stages.text};
    /* A run that is to be repeatable starts afresh. */
    bool fresh = options->has_seed || options->frames;
    if ((options->file || options->replay) && !app->has_broken_asset) {
        flow_read_file(app, fresh ? OPEN_AFRESH : OPEN_RESUMING);
    }
}

/* False if the error screen's own layout or the language is broken too. */
static bool show_only_the_error(App *app)
{
    if (!app->screens.tall[SCREEN_ERROR] || !app->skin.language) {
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
    app->play.view = (BoardView){.host = host, .media = &app->media, .show = &app->session.show};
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
    if (!app->has_session) {
        open_session(app, host);
        session_close(&app->session);
    }
    host->status = app->file.status ? app->file.status : host->status;
    pawl_watch_free(&app->file.sprites);
    profile_close(&app->profile);
    pawl_particles_destroy(app->play.view.particles);
    pawl_particles_destroy(app->confetti);
    pawl_issues_free(&app->faults.issues);
    unload(app);
}

PawlHostDesc app_host_desc(void)
{
    return (PawlHostDesc){
        .title = window_title,
        .width = WINDOW_WIDTH,
        .height = WINDOW_HEIGHT,
        .program = "pawl-match3",
        .game = "match3",
        .has_assets = true,
        .icon = "sprites/pho.png",
        .data_entries = profile_data_entries,
        .accepts = PAWL_HOST_FILE | PAWL_HOST_SEED | PAWL_HOST_RECORD | PAWL_HOST_REPLAY,
        .prepare = prepare,
        .start = start,
        .frame = frame,
        .save = save,
        .stop = stop,
        .open_dropped = reload_dropped_file,
        .state_size = sizeof(App),
    };
}
