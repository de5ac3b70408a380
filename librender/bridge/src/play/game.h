/* A running game: its parts, and the functions that tie them together. Each file calls only
 * those that are listed before it. */
#ifndef PAWL_BRIDGE_GAME_H
#define PAWL_BRIDGE_GAME_H

#include "colors.h"
#include "match.h"
#include "preferences.h"
#include "recording.h"
#include "records.h"
#include "verdict.h"

#include <pawl/bridge/play.h>
#include <pawl/bridge/touch.h>
#include <pawl/cli/arguments.h>
#include <pawl/core.h>
#include <pawl/game.h>
#include <pawl/render.h>

#define NOT_LOADED "The game goes on as it was."
#define SIMULATION_ACTIONS (PAWL_ACTION_BIT(PAWL_ACTION_MAP) - 1)

typedef struct Game Game;

/* A run with what shows it and watches its file. Zeroed, it is closed. */
typedef struct OpenLevel {
    PawlRun run;
    PawlWatch watch;
    PawlIssues warnings; /* of its file, until they have been shown */
    PawlLevelView *view;
    PawlAutosave *autosave;
    Party party; /* of a match; otherwise one person */
    /* A match's players bring what they had at the end of the level before, so its run is kept for
     * a restart. Until this level is entered, the present one still owns that run, at `brings`. */
    PawlRun before, *brings;
    void *bots;
    const PawlBots *bot_kind;
    bool refusal_reported;
    bool wants_verdict; /* a designer is trying it out */
    Verdict *verdict;
} OpenLevel;

/* The saves that the present screen offers. */
typedef struct Offers {
    PawlSaveSlot latest, safe, quick;
    bool any;
    PawlSaveList list, named;
} Offers;

/* Names for a save. */
typedef struct Naming {
    char typed[PAWL_SAVE_NAME_SIZE];
    char usual[PAWL_SAVE_NAME_SIZE]; /* if none is typed; no save has it */
    char chosen[PAWL_SAVE_NAME_SIZE];
} Naming;

/* One seat's hints. */
typedef struct Hinting {
    uint32_t shown;   /* a bit for each of the game's */
    uint32_t current; /* which of them `text` is */
    char text[200];   /* empty between two */
    float seconds;    /* since it came; below 0, until the next may */
} Hinting;

/* Asked before something that would drop what the player has done. */
typedef struct Question {
    const char *title, *yes;
    const char *no; /* NULL: "Keep my game" */
    char text[400];
    void (*act)(Game *game); /* on yes */
    PawlSaveSlot slot;       /* what it would load, if anything */
    PawlScreen asked_on;
} Question;

typedef enum Overlay { OVERLAY_NONE, OVERLAY_COLLIDERS, OVERLAY_NAVIGATION, OVERLAY_COUNT } Overlay;

typedef struct Flight {
    PawlCamera camera;
    PawlClock clock;
    PawlControls controls; /* the usual ones, for a game that has none to walk by */
    PawlFeed feed;
} Flight;

/* The options that are not the host's. */
typedef struct GameOptions {
    int no_actors;
    const char *difficulty;
    int host, spectate;
    const char *players, *bots, *join, *code, *port, *bind, *player_name;
    char name[64], help[96];
    struct poptOption table[13];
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
    Records records;

    OpenLevel level;
    OpenLevel given; /* by the command line, until there is a window */
    PawlSeating seating;
    bool device_claimed;   /* in this frame, so its press means nothing else */
    PawlTouchScreen touch; /* the first seat's */
    PawlClock clock;
    PawlVoice rewind_sound;
    Hinting hinting[PAWL_MAX_LOCAL_SEATS];
    PawlAutomapView maps[PAWL_MAX_LOCAL_SEATS]; /* as last drawn; zeroed on opening */

    MatchChoices choices;
    LevelList level_list;
    Connection connection;
    char link_failure[400]; /* why hosting or joining last failed or ended; or empty */
    bool never_joined;      /* although --join asked for it */

    PawlScreen before_join;   /* where Back leads from joining */
    PawlScreen before_delete; /* and from deleting */
    PawlScreen menu_screen;   /* where Back leads */
    Offers offers;
    Naming naming;
    Question question;
    Overlay overlay;
    Flight flight;
};

/* Whether this machine decides what is played: all do but one that has joined a host. */
static inline bool leads(const Game *game)
{
    return game->level.party.role != ROLE_JOINER;
}

/* Whether the campaign is won, and the game has an ending to show for it. */
static inline bool has_ending(const Game *game)
{
    return game->desc.ending.title && pawl_run_is_won(&game->level.run);
}

/* Whether the command line asks for a match that this machine leads. */
static inline bool starts_in_a_match(const Game *game)
{
    const GameOptions *options = &game->options;
    return !options->join && (options->host || game->choices.people + game->choices.bots > 1);
}

/* options.c */
void pawl_game_describe_options(GameOptions *options, const PawlGameDesc *desc);
/* Checks them, and makes them the game's choices. */
bool pawl_game_take_options(Game *game);
/* The options that stand in for stored settings, so that it is called after those are loaded. */
void pawl_game_override_settings(Game *game);
/* False unless `text` is a whole number from `least` to `most`. */
bool pawl_game_read_number(const char *text, int least, int most, int *number);

/* seats.c */
/* The first seat keeps the device that it used last, and the others wait for one. */
void pawl_game_set_seat_count(Game *game, uint32_t count);
/* Gives every seat the first one's bindings and settings. */
void pawl_game_share_controls(Game *game);
void pawl_game_feed_seats(Game *game);
void pawl_game_share_window(Game *game);
/* Finds each seat's entity again. */
void pawl_game_follow_players(Game *game);
/* Adds to `dead_seconds` of the dead, and clears that of the living. */
void pawl_game_time_deaths(Game *game, float seconds);

/* feedback.c */
/* After a jump in the run's state. */
void pawl_game_snap(Game *game);
/* The part of that which keeps the messages and sounds. */
void pawl_game_show_jump(Game *game);
/* Plays the sound, if the game has one of that name. */
PawlVoice pawl_game_sound(const Game *game, const char *name, bool loop);

/* hints.c */
/* Call once the records are open. */
void pawl_game_recall_hints(Game *game);
void pawl_game_update_hints(Game *game);
void pawl_game_draw_hint(const Game *game, const PawlSeat *seat);

/* map_overlay.c */
/* Call after each step. */
void pawl_game_explore(Game *game);
/* Takes the presses that open and close each seat's map. */
void pawl_game_toggle_maps(Game *game);
void pawl_game_draw_map(Game *game, const PawlSeat *seat);

/* navigation.c */
void pawl_game_go_to(Game *game, PawlScreen screen);
void pawl_game_find_offers(Game *game);

/* connection.c */
/* Hosts the level, or takes everyone to it. */
bool pawl_game_host_level(Game *game, const OpenLevel *level, PawlError *error);
/* Starts to join. `on_level` is as in PawlOnlineDesc, and is given the game. */
bool pawl_game_connect(Game *game, bool (*on_level)(void *, const PawlOnlineLevel *, PawlError *),
                       PawlError *error);
void pawl_game_disconnect(Game *game);
/* Keeps the error as a sentence, for the menus. */
void pawl_game_note_link_failure(Game *game, const PawlError *error);
/* Gives the choices this machine's addresses, and a random code unless they have one. */
bool pawl_game_prepare_to_host(Game *game, PawlError *error);

/* players.c */
/* After entering a level: seats the party or, outside a match, one player. */
void pawl_game_seat_party(Game *game);
/* Brings api.players, and whom each seat steers or watches, up to date. */
void pawl_game_update_players(Game *game);
/* A row for each of the simulation's seats, from the devices and the bots. */
void pawl_game_take_inputs(Game *game, uint32_t steps_left, PawlInput inputs[PAWL_MAX_PLAYERS]);
/* How many people play or watch at other machines. */
uint32_t pawl_game_guests(const Game *game);

/* levels.c. What fails is reported, and leaves the game as it was. */
/* Reads a level's file and starts watching it. On failure `level` is closed. */
bool pawl_game_open_level(const Game *game, OpenLevel *level, const PawlRunEntry *entry,
                          PawlIssues *issues);
void pawl_game_close_level(OpenLevel *level);
/* Takes the level over, whether it succeeds or not. */
bool pawl_game_enter(Game *game, OpenLevel *level, PawlScreen screen);
/* Its two halves: all that can fail, and then leaving the present level for it. */
bool pawl_game_get_ready(Game *game, OpenLevel *level, bool played, PawlError *error);
void pawl_game_switch_to(Game *game, OpenLevel *level, PawlScreen screen);
/* Writes what must outlast the level: its recording and its autosave. */
void pawl_game_leave(Game *game);

/* progress.c, of which the same holds */
/* The entry of a level among the assets, for a new game. */
PawlRunEntry pawl_game_first_entry(const Game *game, const char *asset);
bool pawl_game_show_title(Game *game);
void pawl_game_new(Game *game);
/* Starts the FILE, or else the game's level, for one player. */
void pawl_game_play_alone(Game *game);
void pawl_game_next_level(Game *game);
void pawl_game_restart(Game *game);
/* Reads the level's file again, and puts the players back in the same places. */
void pawl_game_reload(Game *game);

/* loading.c */
void pawl_game_load(Game *game, const char *slot_name);

/* match.c */
/* Lists the levels for the chosen mode. */
void pawl_game_list_levels(Game *game);
/* As pawl_game_open_level, for the chosen match. An online one keeps its players. */
bool pawl_game_open_match(Game *game, OpenLevel *level, const char *path, bool campaign, Role role,
                          PawlIssues *issues);

/* online.c */
/* Starts to join as chosen, and shows the screen that says how that goes. */
void pawl_game_join(Game *game);
/* Call each frame: receives, and follows the session through corrections, levels and its end. */
void pawl_game_update_online(Game *game);
/* The level's outcome, once no rollback can change it. */
PawlOutcome pawl_game_settled_outcome(Game *game);

/* requests.c, which also has pawl_game_request */
/* Asks first if the save is more than `seconds` away from the game being played. */
void pawl_game_request_load(Game *game, const PawlSaveSlot *slot, float seconds);
void pawl_game_ask(Game *game, const Question *question);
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

/* match_hud.c */
/* On the seat's own canvas: names over the other players; whom it watches, or a call for a device.
 */
void pawl_game_draw_names(const Game *game, const PawlSeat *seat);
void pawl_game_draw_seat_notice(const Game *game, const PawlSeat *seat);
/* The ping, how to join, or what is wrong. Returns its colour. */
uint32_t pawl_game_describe_link(const Game *game, char *text, size_t size);
/* That line, along the bottom of the window. */
void pawl_game_draw_link(const Game *game);

/* hud.c */
void pawl_game_draw_hud(Game *game);
/* Says that the data folder is read-only or a copy, if it is. */
void pawl_game_draw_data_notice(const Game *game);

/* match_screens.c: the rows of these screens */
void pawl_game_match_rows(Game *game);
void pawl_game_host_rows(Game *game);
void pawl_game_join_rows(Game *game);
/* For a menu during a match: the host's code and port, and who lacks a device. */
void pawl_game_party_rows(Game *game);
void pawl_game_difficulty_row(Game *game);

/* save_screens.c: likewise */
void pawl_game_levels_rows(Game *game);
void pawl_game_load_rows(Game *game);
void pawl_game_save_rows(Game *game);
void pawl_game_delete_rows(Game *game);

/* rows.c has pawl_game_menu_rows. */

/* ending.c: a whole screen. */
void pawl_game_run_ending(Game *game);

/* screens.c: draws the present screen and acts on its input. */
void pawl_game_run_screen(Game *game);

/* draw.c: the other half of a frame. */
void pawl_game_draw(Game *game);

#endif
