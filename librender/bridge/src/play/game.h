/* A running game: its parts, and the functions that tie them together. Each file calls only
 * those that are listed before it. */
#ifndef PAWL_BRIDGE_GAME_H
#define PAWL_BRIDGE_GAME_H

#include "colors.h"
#include "preferences.h"
#include "recording.h"
#include "verdict.h"

#include <pawl/bridge/play.h>
#include <pawl/bridge/touch.h>
#include <pawl/cli/arguments.h>
#include <pawl/core.h>
#include <pawl/game.h>
#include <pawl/render.h>

#define NOT_LOADED "The game goes on as it was."

typedef struct Game Game;

/* A run with what shows it and watches its file. Zeroed, it is closed. */
typedef struct OpenLevel {
    PawlRun run;
    PawlWatch watch;
    PawlIssues warnings; /* of its file, until they have been shown */
    PawlLevelView *view;
    PawlAutosave *autosave;
    bool refusal_reported;
    bool wants_verdict; /* a designer is trying it out */
    Verdict *verdict;
} OpenLevel;

/* The saves that the present screen offers. */
typedef struct Offers {
    PawlSaveSlot latest, safe, quick;
    bool any;
    PawlSaveList list;
} Offers;

/* Asked before something that would drop what the player has done. */
typedef struct Question {
    const char *title, *yes;
    char text[400];
    void (*act)(Game *game); /* on yes */
    PawlSaveSlot slot;       /* what it would load, if anything */
    PawlScreen asked_on;
} Question;

typedef enum Overlay { OVERLAY_NONE, OVERLAY_COLLIDERS, OVERLAY_NAVIGATION, OVERLAY_COUNT } Overlay;

typedef struct Flight {
    PawlCamera camera;
    PawlClock clock;
} Flight;

/* The options that are not the host's. */
typedef struct GameOptions {
    int no_actors;
    const char *difficulty;
    char name[64], help[96];
    struct poptOption table[4];
} GameOptions;

/* It points into itself, so it must stay where it is. */
struct Game {
    PawlGame api; /* first, so that a PawlGame * is a Game * */
    PawlGameDesc desc;
    PawlRunDesc run_desc;
    GameOptions options;
    bool opened; /* desc.open has been called */

    Faults faults;
    Saver saver;
    Recording recording;
    Preferences preferences;

    OpenLevel level;
    OpenLevel given; /* by the command line, until there is a window */
    PawlSeating seating;
    bool device_claimed;   /* in this frame, so its press means nothing else */
    PawlTouchScreen touch; /* the first seat's */
    PawlClock clock;
    PawlVoice rewind_sound;

    PawlScreen menu_screen; /* where Back leads */
    Offers offers;
    Question question;
    Overlay overlay;
    Flight flight;
};

/* seats.c */
/* The first seat keeps the device that it used last, and the others wait for one. */
void pawl_game_set_seat_count(Game *game, uint32_t count);
/* Gives every seat the first one's bindings and settings. */
void pawl_game_share_controls(Game *game);
void pawl_game_feed_seats(Game *game);
void pawl_game_share_window(Game *game);
/* Finds each seat's entity again. */
void pawl_game_follow_players(Game *game);

/* feedback.c */
/* After a jump in the run's state. */
void pawl_game_snap(Game *game);
/* Plays the sound, if the game has one of that name. */
PawlVoice pawl_game_sound(const Game *game, const char *name, bool loop);

/* navigation.c */
void pawl_game_go_to(Game *game, PawlScreen screen);
void pawl_game_find_offers(Game *game);

/* levels.c. What fails is reported, and leaves the game as it was. */
/* Reads a level's file and starts watching it. On failure `level` is closed. */
bool pawl_game_open_level(const Game *game, OpenLevel *level, const PawlRunEntry *entry,
                          PawlIssues *issues);
void pawl_game_close_level(OpenLevel *level);
/* Takes the level over, whether it succeeds or not. */
bool pawl_game_enter(Game *game, OpenLevel *level, PawlScreen screen);
/* Writes what must outlast the level: its recording and its autosave. */
void pawl_game_leave(Game *game);
/* The entry of a level among the assets, for a new game. */
PawlRunEntry pawl_game_first_entry(const Game *game, const char *asset);
bool pawl_game_show_title(Game *game);
void pawl_game_new(Game *game);
void pawl_game_next_level(Game *game);
void pawl_game_restart(Game *game);
/* Reads the level's file again, and puts the players back in the same places. */
void pawl_game_reload(Game *game);

/* loading.c */
void pawl_game_load(Game *game, const char *slot_name);

/* requests.c, which also has pawl_game_request */
/* Asks first if the save is more than `seconds` away from the game being played. */
void pawl_game_request_load(Game *game, const PawlSaveSlot *slot, float seconds);
void pawl_game_answer(Game *game, bool yes);
/* Whether the question on screen is about the quick save, so that its control says yes. */
bool pawl_game_asks_quick_load(const Game *game);

/* flight.c */
void pawl_game_toggle_flight(Game *game);
/* Takes the frame's input in place of the simulation. */
void pawl_game_fly(Game *game);
/* Where the level's file has what is under the crosshair; empty if that is not known. */
void pawl_game_describe_target(const Game *game, char *text, size_t size);
void pawl_game_draw_flight(const Game *game);

/* update.c: the half of a frame that draws nothing. */
void pawl_game_update(Game *game);

/* hud.c */
void pawl_game_draw_hud(Game *game);
/* Says that the data folder is read-only or a copy, if it is. */
void pawl_game_draw_data_notice(const Game *game);

/* screens.c: draws the present screen and acts on its input. */
void pawl_game_run_screen(Game *game);

/* draw.c: the other half of a frame. */
void pawl_game_draw(Game *game);

#endif
