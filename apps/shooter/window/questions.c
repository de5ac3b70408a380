/* Asking before anything drops what the player has done. */
#include "app.h"

#include <string.h>

static void ask(App *app, const Question *question)
{
    app->question = *question;
    app->question.asked_on = app->screen;
    app_go_to(app, SCREEN_QUESTION);
}

void answer_question(App *app, bool yes)
{
    app_go_to(app, app->question.asked_on);
    if (yes) {
        app->question.act(app);
    }
}

/* Where the player has got to. Returns false if there is no game to lose. */
static bool find_progress(App *app, Place *place)
{
    if (app->on_title) {
        *place = app->saves.latest.place;
        return app->saves.latest.readable;
    }
    *place = app_place(app);
    return app->saves.automatic;
}

/* `destination` is a sentence. */
static void ask_to_leave(App *app, Question *question, const Place *left, const char *destination)
{
    char place[160];
    place_describe(left, place, sizeof place);
    question->no = "Keep my game";
    pawl_format(question->text, sizeof question->text, "%s\nYou leave your game in %s.%s",
                destination, place,
                app_await_save(app) ? "" : "\nThat game could not be saved, and will be lost.");
    ask(app, question);
}

void ask_new_game(App *app)
{
    Place progress;
    if (!find_progress(app, &progress)) {
        app_new_game(app);
        return;
    }
    Question question = {.heading = "Start over?", .yes = "Start over", .act = app_new_game};
    ask_to_leave(app, &question, &progress, "Continue will lead to the new game.");
}

void ask_restart(App *app)
{
    Place progress;
    if (!find_progress(app, &progress)) {
        app_restart(app);
        return;
    }
    Question question = {.heading = "Restart level?", .yes = "Restart", .act = app_restart};
    ask_to_leave(app, &question, &progress, "You start again with what you brought here.");
}

static void load_as_asked(App *app)
{
    app_load(app, app->question.slot.name);
}

/* A save that cannot be read drops nothing: loading it only says what is wrong. */
static void ask_load_beyond(App *app, const Slot *slot, float seconds)
{
    Place progress;
    if (!slot->readable || !find_progress(app, &progress) ||
        place_distance(&progress, &slot->place) <= seconds ||
        (app->on_title && strcmp(slot->name, app->saves.latest.name) == 0)) {
        app_load(app, slot->name);
        return;
    }
    char place[160];
    char destination[200];
    place_describe(&slot->place, place, sizeof place);
    pawl_format(destination, sizeof destination, "It leads to %s.", place);
    Question question = {
        .heading = "Load this game?", .yes = "Load", .act = load_as_asked, .slot = *slot};
    ask_to_leave(app, &question, &progress, destination);
}

void ask_load(App *app, const Slot *slot)
{
    ask_load_beyond(app, slot, 0);
}

void ask_retry(App *app, const Slot *slot)
{
    ask_load_beyond(app, slot, SECONDS_OF_AN_ATTEMPT);
}

void ask_quick_load(App *app)
{
    Slot quick = slots_look(&app->saves.slots, QUICK_SAVE);
    if (quick.exists) {
        ask_retry(app, &quick);
    } else {
        show_message(&app->show, COLOR_ASH, "There is no quick save.");
    }
}

static void ask_if_unsaved(App *app, const char *yes, void (*act)(App *app))
{
    app_await_save(app);
    if (app->saves.failing) {
        app_save_progress(app); /* the disk may have room by now */
    }
    if (app_await_save(app)) {
        act(app);
        return;
    }
    ask(app, &(Question){.heading = "Not saved",
                         .text = "This game could not be saved. If you leave it, it is lost.",
                         .no = "Keep my game",
                         .yes = yes,
                         .act = act});
}

static void show_title(App *app)
{
    app_show_title(app);
}

void ask_title(App *app)
{
    ask_if_unsaved(app, "Leave anyway", show_title);
}

static void quit(App *app)
{
    pawl_window_close(app->host.window);
}

void ask_quit(App *app)
{
    ask_if_unsaved(app, "Quit anyway", quit);
}

static void reset_controls(App *app)
{
    bind_defaults(&app->controls);
    app->settings_changed = true;
}

void ask_reset_controls(App *app)
{
    ask(app, &(Question){.heading = "Reset controls?",
                         .text = "Every action gets its usual keys and buttons back.",
                         .no = "Keep mine",
                         .yes = "Reset",
                         .act = reset_controls});
}
