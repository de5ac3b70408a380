/* The whole game: which screen it is on, and the moves between levels. */
#ifndef SHOOTER_APP_H
#define SHOOTER_APP_H

#include "run.h"
#include "show.h"

#define GAME_TITLE "Deep Barrow"
#define FIRST_LEVEL "levels/01.json"
#define NOT_LOADED "The game goes on as it was."

typedef enum Screen {
    SCREEN_TITLE,
    SCREEN_QUESTION,
    SCREEN_LEVELS,
    SCREEN_LOAD,
    SCREEN_PLAYING, /* or watching */
    SCREEN_PAUSED,
    SCREEN_SETTINGS,
    SCREEN_CONTROLS,
    SCREEN_DEAD,
    SCREEN_TALLY,
    SCREEN_REPLAY_OVER,
} Screen;

/* What was wrong with a file, shown over every screen. */
typedef struct Faults {
    PawlPath file;
    PawlIssues issues;
    const char *outcome; /* what the game did about it */
    float seconds_left;
} Faults;

typedef struct App App;

/* Asked before something that would drop what the player has done. */
typedef struct Question {
    const char *heading, *no, *yes;
    char text[400];
    void (*act)(App *app); /* on yes */
    Slot slot;             /* what it would load, if anything */
    Screen asked_on;
} Question;

typedef struct Saves {
    Slots slots;    /* the campaign's, or a FILE's own */
    bool automatic; /* autosaving is on: in a FILE, from the player's first move */
    bool went_back; /* the autosave on the disk is of a game that was left */
    bool failing;   /* the last autosave could not be written */
    /* What the present screen offers. */
    Slot latest, safe, quick;
    bool any;
    SlotList list;
} Saves;

typedef enum Overlay { OVERLAY_NONE, OVERLAY_COLLIDERS, OVERLAY_NAVIGATION, OVERLAY_COUNT } Overlay;

/* It points into itself, so it must stay where it is. */
struct App {
    GameHost host;
    PawlKinds *kinds;
    PawlScene *scene;
    Art art;
    bool no_monsters;

    Settings settings;
    bool settings_changed;
    bool settings_unsaved; /* they could not be written, and are tried again on quitting */
    float seconds_to_settings_save;
    PawlControls controls;
    PawlFeed feed;
    PawlClock clock;

    Run run;
    Show show;
    bool on_title; /* the run is only the title's backdrop */
    Saves saves;
    unsigned recordings;
    PawlPath recording; /* the run's file; empty if none could be had */
    bool recording_fails;
    bool refusal_told;
    bool rewinding;
    PawlVoice rewind_sound;

    Screen screen;
    Screen menu_screen; /* where Back leads */
    float screen_seconds;
    const Command *rebinding; /* awaits a control; or NULL */
    Question question;
    Faults faults;
    Overlay overlay;
};

/* Prints the cause of a failure. Close it either way, for the exit status. */
bool app_open(App *app, const GameOptions *options, bool no_monsters);
/* Returns false when the game is over. */
bool app_frame(App *app);
/* The two halves of a frame. Menus are answered as they are drawn. */
void app_update(App *app);
void app_draw(App *app);
int app_close(App *app);

void app_go_to(App *app, Screen screen);
void app_apply_settings(App *app);
/* For a prompt: the action's control on the device that was used last. */
PawlKeyLabel app_label(const App *app, PawlAction action);

/* faults.c */
void draw_faults(const App *app);
/* Prints them and puts them on screen. Takes the issues over. Returns false. */
bool app_report(App *app, const char *file, PawlIssues *issues, const char *outcome);
bool app_report_error(App *app, const char *file, const PawlError *error, const char *outcome);

/* saves.c */
/* Call every frame. */
void app_autosave(App *app);
/* Starts an autosave of this moment. */
void app_save_progress(App *app);
/* Waits for the last one. Returns false if it could not be written. */
bool app_await_save(App *app);
/* Call once the run has been put at a place that does not follow from the one before. */
void app_went_back(App *app);
/* The slots of the level's file; with NULL, the campaign's. */
void app_choose_slots(App *app, const RunDesc *level);
/* Gives a FILE its quick save, if that lies among the campaign's as version 1 left it. */
void app_rehome_quick_save(App *app);
/* Looks at the saves that the present screen offers. */
void app_find_saves(App *app);
void app_report_unreadable_autosave(App *app);
void app_save_level_start(App *app);
void app_quick_save(App *app);
void app_load(App *app, const char *name);
Place app_place(const App *app);

/* questions.c: each does what it says, after asking if that would drop progress. */
void ask_new_game(App *app);
void ask_restart(App *app);
void ask_load(App *app, const Slot *slot);
/* Does not ask if it goes back only a little. */
void ask_retry(App *app, const Slot *slot);
void ask_quick_load(App *app);
void ask_title(App *app);
void ask_quit(App *app);
void ask_reset_controls(App *app);
void answer_question(App *app, bool yes);

/* levels.c. What fails is reported, and leaves the game as it was. */
/* Takes the run over. */
bool app_enter(App *app, Run *opened, Screen screen);
bool app_show_title(App *app);
void app_new_game(App *app);
void app_next_level(App *app);
void app_restart(App *app);
/* Reads the level's file again, and puts the player back in the same place. */
void app_reload(App *app);
/* Writes what must outlast the run: its recording and its autosave. */
void app_leave(App *app);

/* recording.c. The last two do nothing if the run is not recorded. */
void app_start_recording(App *app);
void app_flush_recording(App *app);
void app_finish_recording(App *app);

/* play.c */
void app_play(App *app);

/* hud.c */
void draw_hud(const App *app);

/* screens.c and options_screens.c: each draws a screen and acts on its input. */
void run_screen(App *app);
void run_settings_screen(App *app);
void run_controls_screen(App *app);
void offer_back(App *app, Menu *menu);
bool pause_pressed(const PawlUiInput *input);
/* Dims the world, under a heading. */
void draw_heading(const App *app, const char *text, uint32_t color, float y);

#endif
