/* When the shooter saves, and what loading does. */
#include "app.h"

#include <string.h>

#define NOT_SAVED "The game was not saved."

Place app_place(const App *app)
{
    return place_of(app->run.sim, run_level_file(&app->run.desc, app->host.assets.text).text);
}

/* Takes the issues over. Warnings are of files that were set aside. */
static void report_writing(App *app, const char *name, PawlIssues *issues)
{
    if (issues->errors + issues->warnings > 0) {
        app_report(app, slots_path(&app->saves.slots, name).text, issues,
                   issues->errors ? NOT_SAVED : "The game was saved in its place.");
    }
}

static void take_autosave_result(App *app, bool wait)
{
    Saves *saves = &app->saves;
    AutosaveResult result;
    if (!app->run.autosave || !autosave_finish(app->run.autosave, wait, &result)) {
        return;
    }
    bool failed = result.outcome == AUTOSAVE_FAILED;
    if (!(failed && saves->failing)) { /* a full disk is told once */
        report_writing(app, AUTO_SAVE, &result.issues);
    }
    pawl_issues_free(&result.issues);
    if (result.outcome != AUTOSAVE_UNSAFE) {
        saves->failing = failed;
        saves->went_back &= failed;
    }
}

bool app_await_save(App *app)
{
    take_autosave_result(app, true);
    return !app->saves.failing;
}

void app_save_progress(App *app)
{
    Saves *saves = &app->saves;
    app_await_save(app);
    if (saves->automatic && pawl_sim_outcome(app->run.sim) != PAWL_DEAD) {
        autosave_start(app->run.autosave, &saves->slots,
                       run_save_extra(&app->run, app->host.assets.text), saves->went_back);
    }
}

void app_autosave(App *app)
{
    take_autosave_result(app, false);
    bool needed = app->screen == SCREEN_PLAYING || app->saves.failing;
    if (app->saves.automatic && needed && autosave_due(app->run.autosave, app->host.seconds)) {
        app_save_progress(app);
        app_flush_recording(app);
    }
}

void app_went_back(App *app)
{
    app_await_save(app);
    app->saves.went_back = true;
    app_save_progress(app);
}

void app_choose_slots(App *app, const RunDesc *level)
{
    Saves *saves = &app->saves;
    slots_choose(&saves->slots, level ? run_level_file(level, app->host.assets.text).text : NULL);
    saves->automatic = saves->went_back = saves->failing = false;
}

void app_rehome_quick_save(App *app)
{
    Slots slots = {.data = app->saves.slots.data};
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    RunDesc desc = {0};
    PawlSave *saved =
        pawl_file_read_up_to(slots_path(&slots, QUICK_SAVE).text, PAWL_MAX_SAVE_SIZE, &text, NULL)
            ? pawl_save_parse(text.data, text.size, NULL, NULL)
            : NULL;
    if (saved && run_desc_from_save(&desc, saved, app->host.assets.text, &issues) &&
        !desc.campaign) {
        slots_choose(&slots, run_level_file(&desc, app->host.assets.text).text);
        if (!slots_look(&slots, QUICK_SAVE).exists) {
            slots_write_quick(&slots, &text,
                              &issues); /* after a failure it is still where it was */
        }
    }
    pawl_save_destroy(saved);
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
}

void app_report_unreadable_autosave(App *app)
{
    Slot slot = slots_look(&app->saves.slots, AUTO_SAVE);
    if (slot.exists && !slot.readable) {
        app_report_error(app, slots_path(&app->saves.slots, AUTO_SAVE).text, &slot.fault,
                         "It cannot be continued, and is kept.");
    }
}

void app_find_saves(App *app)
{
    Saves *saves = &app->saves;
    Screen screen = app->screen;
    if (screen == SCREEN_PLAYING || app->run.playback) {
        return;
    }
    app_await_save(app);
    saves->any = saves->automatic || slots_any(&saves->slots);
    if (screen == SCREEN_PAUSED || screen == SCREEN_DEAD) {
        saves->quick = slots_look(&saves->slots, QUICK_SAVE);
    }
    if (screen == SCREEN_TITLE || screen == SCREEN_DEAD) {
        saves->latest = slots_latest(&saves->slots);
        saves->safe =
            saves->latest.place.in_danger ? slots_look(&saves->slots, SAFE_SAVE) : (Slot){0};
    }
    if (screen == SCREEN_TITLE) {
        slots_list_level_starts(&saves->slots, &saves->list);
    } else if (screen == SCREEN_LOAD) {
        slots_list(&saves->slots, &saves->list);
    }
}

static bool encode(App *app, PawlBuffer *text, PawlIssues *issues)
{
    PawlError error = {0};
    app_await_save(app);
    bool encoded = run_encode(&app->run, app->host.assets.text, text, &error);
    if (!encoded) {
        pawl_issues_add_error(issues, &error);
    }
    return encoded;
}

void app_save_level_start(App *app)
{
    const RunDesc *desc = &app->run.desc;
    PawlPath name = pawl_path_join(LEVEL_STARTS, pawl_path_name(desc->path.text));
    /* A walk without monsters must not replace the starts that a real game has earned. */
    bool stays =
        desc->no_monsters && pawl_path_exists(slots_path(&app->saves.slots, name.text).text);
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    if (desc->campaign && !stays && encode(app, &text, &issues)) {
        slots_write(&app->saves.slots, name.text, &text, &issues);
    }
    report_writing(app, name.text, &issues);
    pawl_buffer_free(&text);
}

void app_quick_save(App *app)
{
    if (pawl_sim_outcome(app->run.sim) != PAWL_PLAYING) {
        return;
    }
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    if (encode(app, &text, &issues) && slots_write_quick(&app->saves.slots, &text, &issues)) {
        app->saves.automatic = true;
        app_save_progress(app);
        pawl_audio_play(app->host.audio, "saved");
        show_message(&app->show, COLOR_STEEL, "Game saved.");
    }
    report_writing(app, QUICK_SAVE, &issues);
    pawl_buffer_free(&text);
}

/* It is quick, and keeps a recording in one piece. */
static bool restore_in_place(App *app, const PawlSave *saved, const RunDesc *desc)
{
    const RunDesc *present = &app->run.desc;
    const char *assets = app->host.assets.text;
    if (app->on_title || desc->no_monsters != present->no_monsters ||
        desc->campaign != present->campaign ||
        strcmp(run_level_file(desc, assets).text, run_level_file(present, assets).text) != 0 ||
        !pawl_save_restore(saved, pawl_sim_state(app->run.sim), NULL)) {
        return false;
    }
    app->run.desc.loadout = desc->loadout;
    show_snap(&app->show);
    app_go_to(app, SCREEN_PLAYING);
    return true;
}

/* A failure that is no fault of the save has been reported, and leaves `issues` empty. */
static bool restore(App *app, const PawlSave *saved, PawlIssues *issues)
{
    RunDesc desc = {.kinds = app->kinds, .seed = app->host.options->seed};
    if (!run_desc_from_save(&desc, saved, app->host.assets.text, issues)) {
        return false;
    }
    app_save_progress(app);
    app_await_save(app);
    if (restore_in_place(app, saved, &desc)) {
        return true;
    }
    Run run;
    bool opened = run_open_save(&run, &desc, saved, issues);
    if (!opened || !app_enter(app, &run, SCREEN_PLAYING)) {
        return false;
    }
    if (!desc.campaign && !app->saves.slots.prefix[0]) {
        app_choose_slots(app, &desc);
    }
    return true;
}

static void tell_of_load(App *app)
{
    char text[160];
    Place place = app_place(app);
    place_describe(&place, text, sizeof text);
    show_message(&app->show, COLOR_STEEL, "Game loaded: %s.", text);
    if (app->run.desc.no_monsters != app->no_monsters) {
        show_message(&app->show, COLOR_ASH, "It was saved %s monsters, and goes on so.",
                     app->no_monsters ? "with" : "without");
    }
    if (run_is_outdated(&app->run)) {
        show_message(&app->show, COLOR_ASH,
                     "The level has changed since. Restart it to play the new version.");
    }
}

void app_load(App *app, const char *name)
{
    Saves *saves = &app->saves;
    app_await_save(app);
    PawlPath path = slots_path(&saves->slots, name);
    PawlError error = {0};
    PawlIssues issues = {0};
    PawlSave *saved = pawl_save_read(path.text, NULL, &error);
    if (!saved) {
        pawl_issues_add_error(&issues, &error);
    } else if (restore(app, saved, &issues)) {
        saves->automatic = true;
        saves->went_back |= strcmp(name, AUTO_SAVE) != 0;
        app_save_progress(app);
        tell_of_load(app);
    }
    if (issues.errors > 0) {
        if (issues.first_error.cause == PAWL_CAUSE_CONTENT) {
            slots_refuse(&saves->slots, name, &issues.first_error);
        }
        app_find_saves(app);
        app_report(app, path.text, &issues, NOT_LOADED);
    }
    pawl_issues_free(&issues);
    pawl_save_destroy(saved);
}
