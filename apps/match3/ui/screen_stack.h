/* A screen and the dialogs over it. Each is a layout, with functions that fill it in. Screens name
 * each other by id, so none depends on another's code. */
#ifndef SCREEN_STACK_H
#define SCREEN_STACK_H

#include "toast.h"

#include <string.h>

#define FADE_TIME 0.25f /* seconds for a screen to appear */
#define DIALOG_TIME 0.35f

/* Only passed on to the screens' functions. */
typedef struct App App;

typedef enum ScreenId {
    SCREEN_MENU,
    SCREEN_MAP,
    SCREEN_GAMEPLAY,
    SCREEN_NOTICE,
    SCREEN_PAUSE,
    SCREEN_WIN,
    SCREEN_LOSE,
    SCREEN_ERROR,
    SCREEN_HELP,
    SCREEN_SETTINGS,
    SCREEN_PROGRESS,
    SCREEN_CONFIRM,
    SCREEN_GOALS,
    SCREEN_COUNT
} ScreenId;

enum { MOST_SCREENS_STACKED = 4 };

/* What the button with this id does. A list of them ends with a zeroed one. */
typedef struct Action {
    const char *id;
    void (*run)(App *app, const char *id);
} Action;

/* What is behind a screen, and heard on it. */
typedef struct Scenery {
    const char *backdrop; /* NULL: its layout's */
    const char *music;
} Scenery;

/* Any function may be NULL. */
typedef struct Screen {
    const char *name;     /* of its layout: assets/layouts/NAME.json */
    bool has_wide_layout; /* NAME_wide.json, for a window that is wider than it is tall */
    Scenery (*scenery)(const App *app); /* NULL for a dialog */
    PawlLayoutDesc layout;
    const Action *actions;
    const char *first; /* the button that has the focus at first */
    const char *back;  /* the action of Escape */
    bool has_board;    /* keys go to the board instead of the buttons, and toasts go below it */
    bool is_banner;    /* it is drawn over a moving board, so it is never kept as a backdrop */
    void (*enter)(App *app);
    void (*update)(App *app); /* while it is on top */
    void (*underlay)(App *app);
    /* May change the element or the canvas's space. Returns true if it has drawn it too. */
    bool (*element)(App *app, PawlElement *element);
    void (*overlay)(App *app);
} Screen;

/* Set the first three, the layouts of both shapes and the toast's skin, and zero the rest. */
typedef struct ScreenStack {
    App *app;
    Skin *skin;
    const Screen *const *all;                            /* by id */
    PawlLayout *tall[SCREEN_COUNT], *wide[SCREEN_COUNT]; /* a wide one may be NULL */
    Toast toast;

    ScreenId stack[MOST_SCREENS_STACKED];
    int depth;
    double screen_age; /* seconds; it stands still under a dialog */
    float top_age;
    bool top_is_logged;    /* it has appeared in full, and --verbose has said so */
    const Action *pending; /* run once the frame is drawn */
    PawlScroll scroll;     /* of the dialog on top */
} ScreenStack;

/* Replaces the screen and its dialogs. */
void screens_show(ScreenStack *screens, ScreenId screen);
void screens_open_dialog(ScreenStack *screens, ScreenId dialog);
/* With nothing under it, that ends the game. */
void screens_close_dialog(ScreenStack *screens);
ScreenId screens_top(const ScreenStack *screens);
/* The one for the window's present shape. */
const PawlLayout *screens_layout(const ScreenStack *screens, ScreenId id);
/* Updates the top one, draws them, and runs the action that was chosen. */
void screens_frame(ScreenStack *screens);

/* Draws a screen's elements in the current space. */
void screens_draw_layout(ScreenStack *screens, ScreenId id);
/* Draws one with its text as it is. A button's action is queued if it is activated. */
PawlWidget screens_draw_element(ScreenStack *screens, const PawlElement *element);
/* The same with other text. Returns true, for a screen's `element`. */
bool screens_draw_with_text(ScreenStack *screens, const PawlElement *element, const char *text);

/* Fills downwards from the top of `area`, and returns the height that it took. With a NULL canvas
 * it only measures. */
typedef float DrawList(App *app, PawlCanvas *canvas, PawlRect area);
void screens_draw_scrolling(ScreenStack *screens, PawlRect view, DrawList *draw);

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
