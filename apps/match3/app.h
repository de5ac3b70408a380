/* The game: a screen, any dialogs over it, and what they share. */
#ifndef APP_H
#define APP_H

#include "board_view.h"
#include "language.h"
#include "session.h"

#include <string.h>

#define INK 0x5a2a12     /* text on paper */
#define OUTLINE 0x4a2110 /* around white text */

#define FADE_TIME 0.25f /* seconds for a screen to appear */
#define DIALOG_TIME 0.35f

typedef struct App App;

/* What the button with this id does. A list of them ends with a zeroed one. */
typedef struct Action {
    const char *id;
    void (*run)(App *app, const char *id);
} Action;

/* A layout, assets/layouts/NAME.json, and what brings it to life. Any function may be NULL. */
typedef struct Screen {
    const char *name;
    const char *music; /* NULL for a dialog */
    PawlLayoutDesc layout;
    const Action *actions;
    const char *first; /* the button that has the focus at first */
    const char *back;  /* the action of Escape */
    void (*enter)(App *app);
    void (*update)(App *app); /* while it is on top */
    void (*underlay)(App *app);
    /* May change the element or the canvas's space. Returns true if it has drawn it too. */
    bool (*element)(App *app, PawlElement *element);
    void (*overlay)(App *app);
} Screen;

extern const Screen menu_screen, map_screen, gameplay_screen, notice_screen;
extern const Screen pause_screen, win_screen, lose_screen, confirm_screen, error_screen;
extern const Screen help_screen, settings_screen, progress_screen;
enum { SCREEN_COUNT = 12, MOST_SCREENS_STACKED = 4 };

typedef struct MapState {
    int page, shown_page; /* they differ while the lanterns slide out */
    float slide;          /* 0 at rest; -1 and 1 are off to the left and right */
    int direction;
} MapState;

typedef struct PlayState {
    BoardView view;
    Controls controls;
    float rest; /* seconds since the board stopped or the player last did something */
    bool was_busy;
    bool has_hint;
    PawlSwap hint;
    bool from_file; /* the stage is FILE */
    bool replay_paused;
    bool long_cascade; /* is why the notice is up */
    bool complained;   /* of not being able to save, or of a replay that strays */
    bool editing;      /* the player has once dropped a game for an edited FILE */
} PlayState;

typedef struct Toast {
    Phrase text;
    bool with_boosters;
    float age, left; /* seconds */
} Toast;

typedef struct SpriteWatch {
    PawlPath path;
    FileWatch watch;
} SpriteWatch;

struct App {
    GameHost *host;
    Profile profile;
    Session session;
    PawlPath former_stages;
    Language languages[LANGUAGE_COUNT];
    const Language *language;
    PawlLayout *layouts[SCREEN_COUNT];
    PawlLayoutPainter painter;
    bool broken; /* one of those files would not load, so there is only the error screen */

    const Screen *stack[MOST_SCREENS_STACKED];
    int depth;
    double screen_age; /* it stands still under a dialog */
    float top_age;
    bool announced;
    const Action *pending; /* run once the frame is drawn */
    PawlCanvasStats drawn;

    Phrase stage_names[STAGE_COUNT + 1]; /* as in their files; empty until read */
    MapState map;
    PlayState play;
    SpriteWatch *sprites; /* those that FILE names */
    size_t sprite_count;
    bool asks_about_edit; /* the confirm dialog does; otherwise it is about Restart */
    PawlScroll scroll;    /* of the dialog on top */
    bool settings_changed;
    bool owes_copy_notice; /* the player has yet to be told where this second copy saves */
    Toast toast;
    PawlParticles *confetti;

    PawlPath faulty_file;   /* what the error dialog is about */
    const char *fault_note; /* the key of what it says about it */
    PawlIssues faults;
    int file_status; /* the exit status that FILE, as last read, calls for */
};

/* For a host that runs this app. */
GameHostDesc app_host_desc(App *app);
/* Needs only the host's options, log and folders. It reads FILE or the replay, and prints what is
 * wrong with it. */
void app_prepare(App *app, GameHost *host);
/* Needs the window. Prints the cause of a failure. */
bool app_start(App *app);
void app_frame(App *app);
void app_close(App *app);

/* Replaces the screen and its dialogs. */
void app_show(App *app, const Screen *screen);
void app_open_dialog(App *app, const Screen *dialog);
/* With nothing under it, that ends the game. */
void app_close_dialog(App *app);
void app_apply_settings(App *app);
void app_toast(App *app, const char *text);
void app_play_sound(const App *app, const char *name);
bool app_is_calm(const App *app);

const PawlLayout *app_layout(const App *app, const Screen *screen);
/* Draws a screen's elements in the current space. */
void app_draw_elements(App *app, const Screen *screen);
/* Draws one with its text as it is. A button's action is queued if it is activated. */
PawlWidget app_draw_element(App *app, const PawlElement *element);
/* The same with other text. Returns true, for a screen's `element`. */
bool app_draw_with_text(App *app, const PawlElement *element, const char *text);
PawlTextStyle app_ink_style(const App *app, float size, PawlAlign align);
PawlTextStyle app_outlined_style(const App *app, float size);

/* stages.c */
PawlPath app_stage_path(const App *app, int number);
/* In the player's language. */
const char *app_stage_name(App *app, int number);
/* Shows the stage, or the error dialog. */
void app_play_stage(App *app, int number);
/* Reads FILE or the replay, and notes its faults. Returns true if it is now the session's. */
bool app_read_file(App *app, Opening opening);
/* Shows the game that has just been opened, and says what has become of a saved one. */
void app_show_game(App *app);
/* Drops the game for a new deal, without asking. */
void app_restart(App *app, bool same_seed);
/* Shows the error dialog, with the faults gathered since app_start_faults. */
void app_show_faults(App *app);
/* Tells of a profile that was set aside, or of a second copy's folder, if that is still owed. */
void app_show_notices(App *app);
/* Empties the error dialog's list, for the faults of this file. */
void app_start_faults(App *app, const char *file, const char *note);

/* reload.c */
/* Call each frame, before drawing. Takes up a saved FILE, or a saved sprite that it names. */
void app_follow_edits(App *app);
/* Loads the pictures of the session's stage. */
void app_load_art(App *app);

/* actions.c: those that several screens have. */
void go_home(App *app, const char *id);
void go_to_map(App *app, const char *id);
void open_help(App *app, const char *id);
void open_settings(App *app, const char *id);
void close_dialog(App *app, const char *id);
/* Asks first, if a game is in progress. */
void restart_stage(App *app, const char *id);
void claim_free_boost(App *app, const char *id);
/* Gives the Free Boost button its countdown. */
bool draw_free_boost(App *app, PawlElement *element);

/* widgets.c */
void draw_badge(const App *app, PawlVec2 centre, float size, long number);
void draw_toast(App *app);
/* `draw` fills downwards from the top of its rectangle and returns the height that it took. With a
 * NULL canvas it only measures. */
void draw_scrolling(App *app, PawlRect view, float (*draw)(App *, PawlCanvas *, PawlRect));

/* gameplay_input.c */
void follow_player(App *app, const PawlUiInput *input);
void follow_replay(App *app, const PawlUiInput *input);
PawlVec2 pointer_in_cells(const App *app);
void take_booster(App *app, int special, bool dragging);

/* hud.c */
void draw_moves(App *app, const PawlElement *element);
void draw_objectives(App *app, const PawlElement *element);
void draw_booster_slot(App *app, const PawlElement *element);
void draw_banners(App *app);
Phrase stage_title(const App *app);

static inline bool is(const char *name, const char *wanted)
{
    return strcmp(name, wanted) == 0;
}

/* Whether a press, which may be NULL, is of this key or this pad button. */
static inline bool is_press(const PawlDeviceEvent *press, int key, int pad_button)
{
    return press && ((press->type == PAWL_DEVICE_KEY && press->code == key) ||
                     (press->type == PAWL_DEVICE_GAMEPAD_BUTTON && press->code == pad_button));
}

#endif
