/* A game in a window, in one call.
 *
 *     return pawl_play(&(PawlGameDesc){.kinds = kinds, .level = "room.json"}, argc, argv);
 *
 * That gives controls, a camera, messages, menus, settings, saves, --record and --replay,
 * reloading, the way from level to level, and matches on a split screen or online. Each callback
 * below replaces or adds to one part. docs/playing.md is the manual. */
#ifndef PAWL_BRIDGE_PLAY_H
#define PAWL_BRIDGE_PLAY_H

#include <pawl/bridge/bindings.h>
#include <pawl/bridge/event_sounds.h>
#include <pawl/bridge/follow_camera.h>
#include <pawl/bridge/level_view.h>
#include <pawl/bridge/messages.h>
#include <pawl/bridge/run.h>
#include <pawl/bridge/seating.h>
#include <pawl/core/session.h>
#include <pawl/game/proof.h>
#include <pawl/game/seat.h>
#include <pawl/render/host.h>

PAWL_BEGIN_DECLS

/* These work on the simulation from outside, and are never passed into it. */
enum {
    PAWL_ACTION_MAP = PAWL_MAX_ACTIONS - 4,
    PAWL_ACTION_REWIND,
    PAWL_ACTION_QUICK_SAVE,
    PAWL_ACTION_QUICK_LOAD
};

typedef enum PawlScreen {
    PAWL_SCREEN_PLAYING, /* or watching a replay */
    PAWL_SCREEN_TITLE,
    PAWL_SCREEN_PAUSED,
    PAWL_SCREEN_DEAD,
    PAWL_SCREEN_COMPLETE,
    PAWL_SCREEN_REPLAY_OVER,
    PAWL_SCREEN_LEVELS,
    PAWL_SCREEN_LOAD,
    PAWL_SCREEN_SETTINGS,
    PAWL_SCREEN_CONTROLS,
    PAWL_SCREEN_QUESTION,
    PAWL_SCREEN_MATCH, /* choosing one */
    PAWL_SCREEN_HOST,
    PAWL_SCREEN_JOIN,
    PAWL_SCREEN_DISCONNECTED,
    PAWL_SCREEN_SAVE,
    PAWL_SCREEN_DELETE,
    PAWL_SCREEN_ENDING,
    PAWL_SCREEN_CREDITS,
    PAWL_SCREEN_COUNT
} PawlScreen;

/* A player at this machine. */
typedef struct PawlSeat {
    uint32_t player;
    PawlEntity entity;
    bool watching; /* it only looks through that player's eyes, as a spectator does */
    PawlControls controls;
    PawlFeed feed;
    PawlFollowCamera follow; /* used in third person */
    PawlCamera camera;       /* as last drawn */
    PawlRect area;           /* its part of the window, in pixels */
    PawlMessages messages;   /* on the game's clock, `time` */
    float dead_seconds;      /* since its player died; otherwise 0 */
    bool map_open;           /* the automap covers its view, under the HUD */
} PawlSeat;

/* What the callbacks read. */
typedef struct PawlGame {
    void *user;
    PawlHost *host;
    PawlScene *scene;
    /* `open` may change the standard settings' defaults, and give the settings a version. */
    PawlSettings *settings;
    PawlBindings *bindings;
    PawlStandardSettings *standard;

    /* Replaced with each level, and NULL in `open`. */
    const PawlRun *run;
    const PawlSim *sim;
    PawlLevelView *view;
    bool on_title; /* the level is only the title's backdrop */

    PawlScreen screen;
    float screen_seconds; /* since the screen was entered */
    float time;           /* seconds since the level was entered; it stands still in menus */
    float seconds;        /* how much of that this frame added */
    float fraction;       /* of a step, for pawl_level_view_pose */
    bool rewinding;
    bool flying; /* the camera has left the player, and the simulation stands still */

    PawlSeat seats[PAWL_MAX_LOCAL_SEATS];
    uint32_t seat_count;
    const PawlSeat *seat;   /* whose view is being drawn; otherwise the first */
    PawlEventSounds sounds; /* tie sounds to events here, and a rollback stops them */

    bool in_match; /* one is being played or watched: the simulation's seats are open */
    bool online;   /* menus do not stop it */
    PawlSessionSeat players[PAWL_MAX_PLAYERS]; /* of any match, by seat: names, bots and pings */

    /* Once a level of the campaign is complete: its best time at this difficulty, or 0 if this game
     * does not compete for it, and whether this game has just set it. */
    float best_seconds;
    bool new_best;
} PawlGame;

#define PAWL_MAX_HINTS 32

/* A line that each player is shown once. In its texts a command's key in braces, as in "{use}",
 * stands for the player's own control; while there is none, the hint waits. */
typedef struct PawlHint {
    const char *key; /* in the data folder */
    const char *text;
    const char *on_pad, *on_touch;                              /* NULL: `text` */
    bool (*is_due)(const PawlGame *game, const PawlSeat *seat); /* NULL: at once */
} PawlHint;

/* They come at once; before something to use; after 15 and 45 seconds; and after some harm. */
extern const PawlHint pawl_hint_move, pawl_hint_use, pawl_hint_sprint, pawl_hint_map,
    pawl_hint_rewind;

/* What follows the campaign's last level, with the results of all. Without a title there is none.
 */
typedef struct PawlEndingDesc {
    const char *title;
    const char *story, *credits, *music; /* any may be NULL */
} PawlEndingDesc;

/* What a game adds to matches. Zeroed, players can go through its levels together. */
typedef struct PawlMatchDesc {
    bool none; /* the game is for one player */
    /* The name of playing against each other, at PAWL_DIFFICULTY_VERSUS. NULL: it is not offered.
     */
    const char *versus;
    const char *const *versus_levels; /* offered before the others; ends with NULL; may be NULL */
    const PawlBots *bots;             /* may be NULL */
    /* The rules' own limits for `versus`, which the menu can change; 0: they have no such limit. */
    uint32_t score_limit, time_limit;
    bool has_friendly_fire; /* the rules heed PawlMatchOptions.friendly_fire */
    uint32_t actions; /* a bit for each that only a match has; a touch screen hides it otherwise */
} PawlMatchDesc;

/* It is copied. What it points to must last as long as the game. */
typedef struct PawlGameDesc {
    const PawlKinds *kinds; /* their `game` names the asset and data folders */
    const char *level;      /* played when the command line names none */
    /* With this backdrop the game opens on a title screen, and `level` begins its campaign. */
    const char *title_level;
    bool third_person;     /* a PawlFollowCamera, and not the player's eyes */
    float rewind_seconds;  /* how far the player can turn back time; 0: not at all */
    bool has_difficulties; /* the menus offer easy, normal and hard */
    PawlMatchDesc match;

    /* As in PawlHostDesc. The two levels above are sought among the assets or, in a game that has
     * none, in the current folder. */
    const char *title, *program, *icon, *assets;
    bool has_assets;
    struct poptOption *options;
    const PawlAllocator *allocator;

    /* As in PawlRunDesc. With `actors` of "guards", the option --no-guards leaves them out. */
    PawlSimDesc sim;
    PawlSim *(*start)(const PawlSimDesc *desc, PawlError *error);
    PawlLoadoutDesc loadout;
    const char *actors;

    /* Controls and labels for the game's own actions, and changes to the usual ones. */
    const PawlCommand *commands;
    size_t command_count;
    /* The game's own settings, after the standard ones. */
    const PawlSetting *settings;
    size_t setting_count;
    unsigned setting_groups; /* which standard ones; 0: all but PAWL_SETTINGS_STEADY */
    PawlTheme theme;
    const char *music; /* for a level that names none of the loaded sounds; may be NULL */

    /* Any of these may be NULL. */
    void *user;
    /* Loads the game's art. `close` is called if this was, whatever it returned. */
    bool (*open)(PawlGame *game, PawlError *error);
    void (*close)(PawlGame *game);
    /* Gets ready to show `next`. If this or anything after it fails, game->sim plays on. */
    bool (*prepare)(PawlGame *game, const PawlSim *next, PawlError *error);
    /* After a new level, a restart, a load or a jump in time: forget what has just happened. */
    void (*snap)(PawlGame *game);
    /* Once a frame, before its steps: moves the game's own effects on by game->seconds. */
    void (*advance)(PawlGame *game);
    /* After each step, for its events; `forward` is false after a step back, which has none. */
    void (*step)(PawlGame *game, bool forward);
    /* Changes the camera before it is used. */
    void (*camera)(PawlGame *game, const PawlSeat *seat, PawlCamera *camera);
    /* As PawlLevelViewDesc's `draw`: false leaves the entity to the level view. */
    bool (*draw_entity)(PawlGame *game, const PawlView *entity, bool visible);
    /* Adds to the scene, after the level and its entities. */
    void (*draw)(PawlGame *game, const PawlSeat *seat);
    /* Ends the scene's frame. NULL: in the seat's area. */
    void (*end_scene)(PawlGame *game, const PawlSeat *seat);
    /* Draws under the messages during play, on the host's canvas: 1280 x 720, fitted to the seat's
     * area and confined to it. */
    void (*hud)(PawlGame *game, const PawlSeat *seat);
    /* Draws and answers game->screen, fitted to the whole window. False leaves it to the usual one.
     */
    bool (*screen)(PawlGame *game);
    /* Proves a level that is being edited, on another thread: it copies `desc`, adds the game's
     * reach and the like, and calls pawl_prove. NULL: pawl_prove itself. */
    PawlProof *(*prove)(const PawlProofDesc *desc, PawlIssues *issues);

    /* The player steers something, and neither walks nor looks about: of the usual commands only
     * Left and Right are kept, the mouse stays free, and there are no settings for looking. */
    bool no_walking;

    bool has_automap;
    uint32_t automap_actions;  /* a bit for each of `match.actions` that opens it outside a match */
    float hard_rewind_seconds; /* as in PawlRunDesc */
    const char *difficulty_notes[PAWL_DIFFICULTY_COUNT]; /* a line on each, for the menus */
    const PawlHint *const *hints; /* the most urgent first; ends with NULL; may be NULL */
    PawlTallyDesc tally;
    PawlEndingDesc ending;
} PawlGameDesc;

/* Runs the game until the player quits, and returns the program's exit status. The kinds may then
 * be destroyed. */
int pawl_play(const PawlGameDesc *desc, int argc, char **argv);
/* Its two ends, for a test that calls pawl_host_frame(game->host) between them. After --help or a
 * failure no frame runs. NULL, which closing accepts, means that there is not even a host. */
PawlGame *pawl_play_open(const PawlGameDesc *desc, int argc, char **argv);
int pawl_play_close(PawlGame *game);

/* The seat here that steers or watches the entity, or NULL. */
const PawlSeat *pawl_game_seat_of(const PawlGame *game, PawlEntity entity);
/* Shows a line to every seat for a few seconds. `color` is 0xRRGGBB. */
void pawl_game_say(PawlGame *game, uint32_t color, const char *format, ...) PAWL_PRINTF(3, 4);
/* The same, only to that player's seat, as pawl_message_event does. */
void pawl_game_tell(PawlGame *game, PawlEntity player, uint32_t color, const char *format, ...)
    PAWL_PRINTF(4, 5);
/* The colour that tells a player from the others, as 0xRRGGBB. */
uint32_t pawl_player_color(uint32_t player);
/* For a HUD: outlined, in the theme's font. */
PawlTextStyle pawl_game_text_style(const PawlGame *game, float size, PawlAlign align,
                                   uint32_t color);
/* For a prompt: the action's control on the device that the seat used last. */
PawlKeyLabel pawl_game_label(const PawlGame *game, const PawlSeat *seat, PawlAction action);
/* Whether that device is the touch screen, whose buttons say what they do. */
bool pawl_game_on_touch(const PawlGame *game, const PawlSeat *seat);

/* For screens of your own. These may replace game->sim. */

typedef enum PawlRequest {
    PAWL_REQUEST_RESUME,
    PAWL_REQUEST_PAUSE,
    PAWL_REQUEST_SETTINGS,
    PAWL_REQUEST_CONTROLS,
    PAWL_REQUEST_LOAD,
    PAWL_REQUEST_BACK,           /* from those three, to where they were opened */
    PAWL_REQUEST_APPLY_SETTINGS, /* after changing a setting or a binding; they are saved too */
    PAWL_REQUEST_QUICK_SAVE,
    PAWL_REQUEST_QUICK_LOAD,
    PAWL_REQUEST_RESTART,
    PAWL_REQUEST_NEXT_LEVEL,
    PAWL_REQUEST_NEW_GAME,
    PAWL_REQUEST_TITLE,
    PAWL_REQUEST_QUIT,
    PAWL_REQUEST_MATCH,      /* the screen that leads to one */
    PAWL_REQUEST_PLAY_ALONE, /* leaves a match for the level that the game began with */
    PAWL_REQUEST_SAVE,       /* the screen that saves under a name */
    PAWL_REQUEST_ENDING,     /* once the campaign is won */
} PawlRequest;

/* Does what that row of a menu does, after asking if it would drop progress. A request that makes
 * no sense at present, such as saving a replay, does nothing. */
void pawl_game_request(PawlGame *game, PawlRequest request);
/* Adds the usual rows of game->screen to the page begun in the host's menu, and answers them. The
 * playing, settings, controls and question screens have none. */
void pawl_game_menu_rows(PawlGame *game);

PAWL_END_DECLS

#endif
