#include "flow.h"

#include <pawl/cli.h>

void flow_show_faults(App *app)
{
    if (screens_top(&app->screens) != SCREEN_ERROR) {
        screens_open_dialog(&app->screens, SCREEN_ERROR);
    }
}

void flow_show_game(App *app)
{
    const Session *session = &app->session;
    screens_show(&app->screens, SCREEN_GAMEPLAY);
    if (session->boosters_returned) {
        toast_say(&app->screens.toast, "boostersReturned");
    } else if (session->newer_stage && session->slot.number) {
        toast_say(&app->screens.toast,
                  session_has_older_rules(session) ? "olderRules" : "stageChanged");
    } else if (session->newer_stage) {
        app->file.asks_about_edit = true;
        screens_open_dialog(&app->screens, SCREEN_CONFIRM);
    } else if (session->slot.number && !session_in_progress(session)) {
        screens_open_dialog(&app->screens, SCREEN_GOALS);
    }
}

void flow_restart(App *app, bool same_seed)
{
    PawlError error = {0};
    if (session_restart(&app->session, same_seed, &error)) {
        screens_show(&app->screens, SCREEN_GAMEPLAY);
    } else {
        toast_show(&app->screens.toast, error.message);
    }
}

void flow_play_stage(App *app, int number)
{
    PawlPath path = campaign_stage_path(&app->campaign, number);
    faults_start(&app->faults, path.text, "errorNote");
    bool opened =
        session_open(&app->session, path.text, number, OPEN_RESUMING, &app->faults.issues);
    pawl_host_print_issues(app->host, path.text, &app->faults.issues);
    if (opened) {
        app->session.slot.reward = app->campaign.stages[number].reward;
        app->file.is_in_play = false;
        flow_show_game(app);
    } else {
        flow_show_faults(app);
    }
}

bool flow_read_file(App *app, Opening opening)
{
    const PawlHostOptions *options = &app->host->options;
    const char *file = options->replay ? options->replay : options->file;
    faults_start(&app->faults, file, app->file.is_in_play ? "errorKept" : "errorNote");
    if (campaign_is_file(file)) {
        pawl_issues_add(&app->faults.issues, PAWL_ERROR, "$",
                        "this is a campaign: start the game with it on the command line");
        return false;
    }
    bool opened = options->replay
                      ? session_open_replay(&app->session, file, &app->faults.issues)
                      : session_open(&app->session, file, 0, opening, &app->faults.issues);
    pawl_host_print_issues(app->host, file, &app->faults.issues);
    /* A bad edit does not change the exit status if an earlier version is still in play. */
    app->file.is_in_play |= opened;
    app->file.status =
        app->file.is_in_play ? PAWL_EXIT_FINE : pawl_issues_status(&app->faults.issues);
    return opened;
}

void flow_show_notices(App *app)
{
    if (app->profile.set_aside.text[0]) {
        faults_start(&app->faults, app->profile.set_aside.text, "errorProfile");
        pawl_issues_add_error(&app->faults.issues, &app->profile.fault);
        app->profile.set_aside = (PawlPath){""};
        flow_show_faults(app);
    } else if (app->copy_notice_due && !app->session.playback) {
        faults_start(&app->faults, app->host->data.path.text, "secondCopy");
        app->copy_notice_due = false;
        flow_show_faults(app);
    }
}

int flow_language(const App *app)
{
    return pawl_language_choose(app->campaign.languages, app->profile.settings.language);
}

void flow_apply_settings(App *app)
{
    const Settings *settings = &app->profile.settings;
    Skin *skin = &app->skin;
    skin->language = skin->languages[flow_language(app)];
    skin->reduced_motion = skin->painter.still = settings->reduced_motion;
    app->play.view.reduced_motion = settings->reduced_motion;
    pawl_host_apply_settings(app->host);
}
