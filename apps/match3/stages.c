/* Opening stages, FILE and replays, and what to show when that fails. */
#include "app.h"

#include <pawl/cli.h>

PawlPath app_stage_path(const App *app, int number)
{
    return pawl_path("%s/stages/stage_%02d.json", app->host->assets.text, number);
}

const char *app_stage_name(App *app, int number)
{
    Phrase *name = &app->stage_names[number];
    if (!name->text[0]) {
        PawlStage *stage = pawl_stage_load(app_stage_path(app, number).text, NULL, NULL);
        pawl_format(name->text, sizeof name->text, "%s", stage ? stage->name : "?");
        pawl_stage_destroy(stage);
    }
    return stage_name(app->language, name->text);
}

void app_start_faults(App *app, const char *file, const char *note)
{
    pawl_issues_free(&app->faults);
    pawl_format(app->faulty_file.text, sizeof app->faulty_file.text, "%s", file);
    app->fault_note = note;
}

void app_show_faults(App *app)
{
    if (app->stack[app->depth - 1] != &error_screen) {
        app_open_dialog(app, &error_screen);
    }
}

/* A stage that brings in a new idea says so, until it has been cleared. */
static void offer_tip(App *app, int number)
{
    char key[16];
    pawl_format(key, sizeof key, "tip%d", number);
    const char *tip = phrase(app->language, key);
    if (tip != key && app->profile.results[number] != RESULT_CLEARED) {
        app_toast(app, tip);
    }
}

void app_show_game(App *app)
{
    const Session *session = &app->session;
    app_show(app, &gameplay_screen);
    if (session->boosters_returned) {
        app_toast(app, phrase(app->language, "boostersReturned"));
    } else if (session->newer_stage && session->slot.number) {
        app_toast(app, phrase(app->language, "stageChanged"));
    } else if (session->newer_stage) {
        app->asks_about_edit = true;
        app_open_dialog(app, &confirm_screen);
    } else if (session->slot.number) {
        offer_tip(app, session->slot.number);
    }
}

void app_restart(App *app, bool same_seed)
{
    PawlError error = {0};
    if (session_restart(&app->session, same_seed, &error)) {
        app_show(app, &gameplay_screen);
    } else {
        app_toast(app, error.message);
    }
}

void app_play_stage(App *app, int number)
{
    PawlPath path = app_stage_path(app, number);
    app_start_faults(app, path.text, "errorNote");
    bool opened = session_open(&app->session, path.text, number, OPEN_RESUMING, &app->faults);
    pawl_report_issues(stderr, path.text, &app->faults);
    if (opened) {
        app->play.from_file = false;
        app_show_game(app);
    } else {
        app_show_faults(app);
    }
}

bool app_read_file(App *app, Opening opening)
{
    const GameOptions *options = app->host->options;
    const char *file = options->replay ? options->replay : options->file;
    app_start_faults(app, file, app->play.from_file ? "errorKept" : "errorNote");
    bool opened = options->replay ? session_open_replay(&app->session, file, &app->faults)
                                  : session_open(&app->session, file, 0, opening, &app->faults);
    pawl_report_issues(stderr, file, &app->faults);
    /* A bad edit is no failure of the run if there is a good version to go on with. */
    app->play.from_file |= opened;
    app->file_status = app->play.from_file ? PAWL_EXIT_FINE : pawl_issues_status(&app->faults);
    return opened;
}

void app_show_notices(App *app)
{
    if (app->profile.set_aside.text[0]) {
        app_start_faults(app, app->profile.set_aside.text, "errorProfile");
        pawl_issues_add_error(&app->faults, &app->profile.fault);
        app->profile.set_aside = (PawlPath){""};
        app_show_faults(app);
    } else if (app->owes_copy_notice && !app->session.playback) {
        app_start_faults(app, app->host->data.path.text, "secondCopy");
        app->owes_copy_notice = false;
        app_show_faults(app);
    }
}
