/* Spending a frame's time on the simulation, forwards or backwards. */
#include "app.h"

#include <string.h>

#define REWIND_SPEED 2
#define SECONDS_OF_DYING 1.3f
#define SEEK_STEPS (5 * PAWL_STEPS_PER_SECOND)

static bool take_press(App *app, PawlAction action)
{
    bool pressed = app->controls.pressed & PAWL_ACTION_BIT(action);
    app->controls.pressed &= ~PAWL_ACTION_BIT(action);
    return pressed;
}

static void set_rewinding(App *app, bool rewinding)
{
    if (rewinding && !app->rewinding) {
        show_snap(&app->show);
        app->rewind_sound =
            pawl_audio_play_with(app->host.audio, "rewind", &(PawlPlayDesc){.loop = true});
    } else if (!rewinding) {
        pawl_audio_stop(app->host.audio, app->rewind_sound);
    }
    app->rewinding = rewinding;
}

static void step_back(App *app)
{
    if (run_rewind(&app->run, REWIND_SPEED)) {
        show_step(&app->show, false);
    } else {
        pawl_level_view_snap(app->show.view);
        pawl_audio_stop(app->host.audio, app->rewind_sound);
    }
}

static bool is_a_move(const PawlInput *input)
{
    return input->held || input->pressed || input->move.x != 0 || input->move.y != 0;
}

static void step_forward(App *app, PawlInput input)
{
    input.held &= RULES_ACTIONS;
    input.pressed &= RULES_ACTIONS;
    input.released &= RULES_ACTIONS;
    if (!app->on_title && !app->run.playback && is_a_move(&input)) {
        app->saves.automatic = true;
    }
    if (!run_advance(&app->run, app->on_title ? &(PawlInput){0} : &input)) {
        app_go_to(app, SCREEN_REPLAY_OVER);
        return;
    }
    if (app->run.playback && pawl_playback_status(app->run.playback)->jumped) {
        pawl_level_view_snap(app->show.view);
    }
    show_step(&app->show, true);
}

/* A replay plays on through a death, which its player may have undone. */
static void follow_outcome(App *app)
{
    PawlOutcome outcome = app->run.playback ? PAWL_PLAYING : pawl_sim_outcome(app->run.sim);
    if (app->screen == SCREEN_PLAYING && outcome == PAWL_COMPLETE) {
        pawl_audio_play(app->host.audio, "complete");
        app_go_to(app, SCREEN_TALLY);
    } else if (app->screen == SCREEN_PLAYING && app->show.recent.dead_for > SECONDS_OF_DYING) {
        if (outcome == PAWL_DEAD && !app->rewinding) {
            app_go_to(app, SCREEN_DEAD);
        }
    }
}

static void seek(App *app, int direction)
{
    PawlPlayback *playback = app->run.playback;
    if (direction < 0) {
        run_rewind(&app->run, SEEK_STEPS);
    } else {
        pawl_playback_seek(playback, pawl_playback_status(playback)->step + SEEK_STEPS);
    }
    show_snap(&app->show);
}

/* Then pressing the control again says yes. */
static bool is_asked_quick_load(const App *app)
{
    return app->screen == SCREEN_QUESTION && strcmp(app->question.slot.name, QUICK_SAVE) == 0;
}

static void take_commands(App *app)
{
    bool listening = app->screen == SCREEN_PLAYING || app->screen == SCREEN_DEAD ||
                     app->screen == SCREEN_REPLAY_OVER;
    set_rewinding(app, listening && (app->controls.held & PAWL_ACTION_BIT(ACTION_REWIND)));
    if (app->rewinding && app->screen != SCREEN_PLAYING) {
        app_go_to(app, SCREEN_PLAYING);
    }
    int direction = pawl_ui_input(app->host.ui)->step_x;
    if (app->run.playback) {
        if (app->screen == SCREEN_PLAYING && direction != 0) {
            seek(app, direction);
        }
    } else if (listening && take_press(app, ACTION_QUICK_SAVE)) {
        app_quick_save(app);
    } else if (listening && take_press(app, ACTION_QUICK_LOAD)) {
        ask_quick_load(app);
    } else if (is_asked_quick_load(app) && take_press(app, ACTION_QUICK_LOAD)) {
        answer_question(app, true);
    }
}

/* A capacity that ran out may have kept anything from happening, an exit included. */
static void report_refusals(App *app)
{
    PawlError error = {0};
    if (app->refusal_told || pawl_sim_check_refusals(app->run.sim, &error)) {
        return;
    }
    app->refusal_told = true;
    PawlIssues issues = {0};
    pawl_issues_add(&issues, PAWL_WARNING, error.path, "%s", error.message);
    app_report(app, app->run.playback ? app->host.options->replay : app->run.desc.path.text,
               &issues, "Some things in this level may not happen.");
}

void app_play(App *app)
{
    pawl_feed_controls(&app->feed, &app->controls, app->host.events);
    take_commands(app);
    app->clock.paused = app->screen != SCREEN_PLAYING && !app->on_title;
    pawl_clock_advance(&app->clock, app->host.seconds);
    if (!app->clock.paused) {
        show_advance(&app->show, app->host.seconds);
    }
    for (PawlInput input; pawl_controls_next_step(&app->controls, &app->clock, &input);) {
        if (app->rewinding) {
            step_back(app);
        } else if (app->screen == SCREEN_PLAYING || app->on_title) {
            step_forward(app, input);
        }
        follow_outcome(app);
    }
    report_refusals(app);
}
