/* The game's state, a struct for each job. From the bottom up: model/ needs no window, view/ draws
 * a board, ui/ runs screens, flow.c and reload.c open stages, screens/ fills the screens in, and
 * app.c joins them to the host. */
#ifndef STATE_H
#define STATE_H

#include "board_view.h"
#include "campaign.h"
#include "faults.h"
#include "screen_stack.h"
#include "session.h"

/* The map screen's. */
typedef struct MapState {
    int page, shown_page; /* they differ while the lanterns slide out */
    float slide;          /* 0 at rest; -1 and 1 are off to the left and right */
    int direction;
    int unlocked; /* the stage that a win has just opened, or 0 */
} MapState;

/* The gameplay screen's. */
typedef struct PlayState {
    BoardView view;
    Controls controls;
    float idle_seconds; /* since the board stopped or the player last did something */
    bool was_busy;
    bool has_hint;
    PawlSwap hint;
    bool replay_paused;
    bool long_cascade; /* the notice is about that, and not about having no moves */
    bool has_warned;   /* that saving fails, or that a replay diverges */
    bool in_finale;
    uint32_t stars_shown;
    double star_time; /* when the latest of those lit up, on the view's clock */
} PlayState;

/* The stage or replay on the command line. */
typedef struct FileState {
    bool is_in_play;           /* the session's game is in it, and not in the campaign */
    int status;                /* the exit status that it, as last read, calls for */
    PawlWatch sprites;         /* those that it names */
    bool asks_about_edit;      /* the confirm dialog does; otherwise it is about Restart */
    bool drops_without_asking; /* the player has once agreed to drop a game for an edit */
} FileState;

struct App {
    PawlHost *host;
    Profile profile;
    Campaign campaign;
    Media media;
    Session session;
    FileState file;

    Skin skin;
    ScreenStack screens;
    Faults faults;
    MapState map;
    PlayState play;
    PawlParticles *confetti;

    PawlPath former_stages;
    bool has_session;
    bool has_broken_asset; /* so there is only the error screen */
    bool settings_unsaved;
    bool copy_notice_due; /* the player has yet to be told where this second copy saves */
};

#endif
