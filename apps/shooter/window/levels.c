/* Going from one run to another: new game, next level, restarting and reloading. */
#include "app.h"

#include <pawl/cli.h>

#define TITLE_LEVEL "title/title.json"
#define LAST_GOOD_PLAYS "The last good version is still playing."

void app_leave(App *app)
{
    app_save_progress(app);
    app_finish_recording(app);
    app_await_save(app);
    char verdict[512];
    if (app->run.playback && !run_describe_playback(&app->run, verdict, sizeof verdict)) {
        pawl_log(&app->host.log, PAWL_LOG_WARNING, "%s: %s", app->host.options->replay, verdict);
    }
    if (!app->on_title) {
        pawl_log(&app->host.log, PAWL_LOG_INFO, "left %s: %s after %u steps, hash %016llx",
                 pawl_sim_level(app->run.sim)->name,
                 pawl_outcome_name(pawl_sim_outcome(app->run.sim)), pawl_sim_steps(app->run.sim),
                 (unsigned long long)pawl_state_hash(pawl_sim_state(app->run.sim)));
    }
}

/* A replay holds its level but no pictures: ours are sought where our levels have them. */
static PawlPath pictures_near(const App *app, const Run *run)
{
    return run->playback ? pawl_path_join(app->host.assets.text, FIRST_LEVEL) : run->desc.path;
}

bool app_enter(App *app, Run *opened, Screen screen)
{
    PawlPath path = pictures_near(app, opened);
    bool record = app->host.options->record && screen != SCREEN_TITLE;
    PawlIssues issues = {0};
    PawlError error = {0};
    if (!opened->playback && !run_begin(opened, record, &issues)) {
        return app_report(app, path.text, &issues, NOT_LOADED);
    }
    if (!show_open(&app->show, opened->sim, path.text, &error)) {
        run_free(opened);
        return app_report_error(app, path.text, &error, NOT_LOADED);
    }
    if (app->run.sim) {
        app->faults.seconds_left = 0;
        app_leave(app);
    }
    run_free(&app->run);
    app->run = *opened;
    app->on_title = screen == SCREEN_TITLE;
    app->refusal_told = false;
    if (app->on_title) {
        app_choose_slots(app, NULL);
    }
    if (record) {
        app_start_recording(app);
    }

    const PawlLevel *level = pawl_sim_level(app->run.sim);
    bool known = level->music && pawl_audio_has_sound(app->host.audio, level->music);
    pawl_audio_play_music(app->host.audio, known ? level->music : "crypt");
    pawl_log(&app->host.log, PAWL_LOG_INFO, "entered %s", level->name);
    app_go_to(app, screen);
    return true;
}

static bool is_title(const App *app, const RunDesc *desc)
{
    return pawl_path_same(desc->path.text, pawl_path_join(app->host.assets.text, TITLE_LEVEL).text);
}

/* The warnings of the player's own levels are printed. */
static bool open_run(App *app, Run *run, const RunDesc *desc, const char *otherwise)
{
    PawlIssues issues = {0};
    bool opened =
        run_open_level(run, desc, &issues) || app_report(app, desc->path.text, &issues, otherwise);
    if (opened && !desc->campaign && !is_title(app, desc)) {
        pawl_report_issues(stderr, desc->path.text, &issues);
    }
    pawl_issues_free(&issues);
    return opened;
}

static bool start(App *app, const RunDesc *desc, Screen screen)
{
    Run run;
    return open_run(app, &run, desc, NOT_LOADED) && app_enter(app, &run, screen);
}

static RunDesc fresh(const App *app, const char *asset)
{
    return (RunDesc){.kinds = app->kinds,
                     .path = pawl_path_join(app->host.assets.text, asset),
                     .seed = app->host.options->seed,
                     .loadout = shooter_starting_loadout,
                     .no_monsters = app->no_monsters};
}

bool app_show_title(App *app)
{
    RunDesc desc = fresh(app, TITLE_LEVEL);
    desc.no_monsters = true;
    bool shown = start(app, &desc, SCREEN_TITLE);
    if (shown) {
        app_report_unreadable_autosave(app);
    }
    return shown;
}

void app_new_game(App *app)
{
    RunDesc desc = fresh(app, FIRST_LEVEL);
    desc.campaign = true;
    if (start(app, &desc, SCREEN_PLAYING)) {
        app->saves.automatic = true;
        app_save_level_start(app);
        app_went_back(app);
    }
}

void app_next_level(App *app)
{
    RunDesc desc = app->run.desc;
    desc.loadout = shooter_loadout_of(app->run.sim, app->show.player);
    if (run_next_level(&app->run, &desc.path) && start(app, &desc, SCREEN_PLAYING)) {
        app_save_level_start(app);
        app_save_progress(app);
    }
}

void app_restart(App *app)
{
    app_save_progress(app);
    app_await_save(app);
    Run run;
    if (!run_is_outdated(&app->run) || !open_run(app, &run, &app->run.desc, LAST_GOOD_PLAYS) ||
        !app_enter(app, &run, SCREEN_PLAYING)) {
        run_restart(&app->run);
        show_snap(&app->show);
        app_go_to(app, SCREEN_PLAYING);
    }
    app_went_back(app);
}

/* Whether a body here would be clear of the brushes, with one somewhere below it. */
static bool can_stand(const PawlLevel *level, PawlVec3 feet)
{
    PawlBounds body = {{{feet.x, feet.y + 0.45f, feet.z}}, {{feet.x, feet.y + 1.1f, feet.z}}};
    PawlBounds below = {{{feet.x, -PAWL_MAX_COORDINATE, feet.z}}, body.min};
    bool supported = false;
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        if (brush->solid && !brush->ramp && pawl_bounds_overlap(body, pawl_brush_bounds(brush))) {
            return false;
        }
        supported |= brush->solid && pawl_bounds_overlap(below, pawl_brush_bounds(brush));
    }
    return supported;
}

static void keep_place(PawlSim *to, const PawlSim *from)
{
    PawlVec3 feet = pawl_entity_feet(from, pawl_player(from, 0));
    if (pawl_sim_outcome(from) == PAWL_PLAYING && can_stand(pawl_sim_level(to), feet)) {
        const PawlPlayer *before = pawl_get(from, pawl_player(from, 0), &pawl_player_component);
        PawlPlayer *after = pawl_get(to, pawl_player(to, 0), &pawl_player_component);
        pawl_entity_teleport(to, pawl_player(to, 0), feet);
        after->yaw = before->yaw;
        after->pitch = before->pitch;
    }
}

void app_reload(App *app)
{
    Run run;
    if (!open_run(app, &run, &app->run.desc, LAST_GOOD_PLAYS)) {
        app->faults.seconds_left = INFINITY;
        return;
    }
    keep_place(run.sim, app->run.sim);
    bool stays = app->screen == SCREEN_PLAYING || app->screen == SCREEN_SETTINGS ||
                 app->screen == SCREEN_CONTROLS;
    if (app_enter(app, &run, stays ? app->screen : SCREEN_PAUSED)) {
        app_went_back(app);
        show_message(&app->show, COLOR_STEEL, "Level reloaded.");
    }
}
