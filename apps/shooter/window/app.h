/* The whole game: which screen it is on, and the moves between levels. */
#ifndef SHOOTER_APP_H
#define SHOOTER_APP_H

#include "run.h"
#include "show.h"

#define GAME_TITLE "Deep Barrow"
#define FIRST_LEVEL "levels/01.json"
#define NOT_LOADED "The game goes on as it was."
#define MOST_CHECKPOINTS 8
#define QUICK_SAVE "quick.json"
#define AUTO_SAVE "continue.json" /* only the campaign writes it */

typedef enum Screen {
    SCREEN_TITLE,
    SCREEN_START_OVER,
    SCREEN_LEVELS,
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
    Path file;
    PawlIssues issues;
    const char *outcome; /* what the game did about it */
    float seconds_left;
} Faults;

/* The campaign as it stood on entering a level. */
typedef struct Checkpoint {
    char level_name[64];
    char save[64];
} Checkpoint;

typedef enum Overlay { OVERLAY_NONE, OVERLAY_COLLIDERS, OVERLAY_NAVIGATION, OVERLAY_COUNT } Overlay;

/* It points into itself, so it must stay where it is. */
typedef struct App {
    GameHost host;
    PawlKinds *kinds;
    PawlScene *scene;
    Art art;
    bool no_monsters;

    Settings settings;
    bool settings_changed;
    PawlControls controls;
    PawlFeed feed;
    PawlClock clock;

    Run run;
    Show show;
    bool on_title; /* the run is only the title's backdrop */
    unsigned recordings;
    bool rewinding;
    PawlVoice rewind_sound;

    Screen screen;
    float screen_seconds;
    const Command *rebinding;                 /* awaits a control; or NULL */
    Checkpoint checkpoints[MOST_CHECKPOINTS]; /* found on going to the title */
    size_t checkpoint_count;
    Faults faults;
    Overlay overlay;
} App;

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

/* saves.c. Names are of files in the data folder. */
bool app_has_save(const App *app, const char *name);
/* These two do nothing outside the campaign. */
void app_save_progress(App *app);
void app_save_checkpoint(App *app);
void app_find_checkpoints(App *app);
void app_quick_save(App *app);
void app_load(App *app, const char *name);

/* levels.c. What fails is reported, and leaves the game as it was. */
bool app_open_run(App *app, Run *run, const RunDesc *desc, const char *otherwise);
/* Takes the run over. */
bool app_enter(App *app, Run *opened, Screen screen);
bool app_show_title(App *app);
void app_new_game(App *app);
void app_next_level(App *app);
void app_restart(App *app);
/* Reads the level's file again, and puts the player back in the same place. */
void app_reload(App *app);
/* Writes what must outlast the run: its recording, and the campaign's progress. */
void app_leave(App *app);

/* play.c */
void app_play(App *app);

/* hud.c */
void draw_hud(const App *app);

/* screens.c and options_screens.c: each draws a screen and acts on its input. */
void run_screen(App *app);
void run_settings_screen(App *app);
void run_controls_screen(App *app);
bool pause_pressed(const PawlUiInput *input);
/* Dims the world, under a heading. */
void draw_heading(const App *app, const char *text, uint32_t color, float y);

#endif
