/* Menus that draw themselves, for mouse, keyboard and gamepad. A page is a column of rows, one call
 * each, every frame. It fits any window, and scrolls if it is too long.
 *
 *     pawl_menu_begin(menu, &(PawlPage){.title = "Paused"});
 *     if (pawl_menu_button(menu, "Resume")) { ... }
 *     pawl_menu_toggle(menu, "Subtitles", &subtitles);
 *     pawl_menu_end(menu);
 *
 * A page is known by its title: going back to one finds it as it was left.
 * Call these between pawl_ui_begin and pawl_ui_end, which a host does. A row's label is its id in
 * ui.h, so a test chooses it with pawl_ui_activate(ui, "Resume"). */
#ifndef PAWL_RENDER_MENU_H
#define PAWL_RENDER_MENU_H

#include <pawl/render/audio.h>
#include <pawl/render/font.h>
#include <pawl/render/ui.h>

PAWL_BEGIN_DECLS

/* Lengths are in the units of a picture of this size, fitted to the window. */
#define PAWL_MENU_WIDTH 1280.0f
#define PAWL_MENU_HEIGHT 720.0f

typedef struct PawlMenu PawlMenu;

/* Draws one line as pawl_draw_text does, and returns its width. With a NULL canvas it only
 * measures. */
typedef float PawlLettering(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at,
                            const char *text);

/* Each member that is zero takes its default. */
typedef struct PawlTheme {
    PawlFont *font;
    PawlLettering *lettering; /* for titles, headings and labels; NULL: the font */
    PawlColor text, faint;    /* labels and sentences; captions */
    PawlColor accent;         /* titles, and the chosen row's text */
    PawlColor highlight;      /* behind the chosen row */
    PawlColor track;          /* of sliders, switches and text fields */
    PawlColor backdrop;       /* over the game, behind the page */
    PawlColor outline;        /* around letters; default: none */
    PawlColor panel;          /* behind the rows */
    bool no_panel;
    float title_size, button_size, label_size; /* of their text: 48, 28 and 25 */
    float row_height;                          /* 46 */
    float corner_radius;                       /* 10 */
    const char *move_sound, *choose_sound;     /* "tick" and "click", if they are loaded */
} PawlTheme;

typedef struct PawlMenuDesc {
    PawlUi *ui;
    PawlFont *font;   /* unless the theme has one */
    PawlAudio *audio; /* may be NULL */
    PawlTheme theme;
} PawlMenuDesc;

typedef struct PawlPage {
    const char *title;     /* may be NULL */
    PawlColor title_color; /* zero: the theme's accent */
    PawlColor backdrop;    /* zero: the theme's */
    bool no_backdrop;
    float width; /* 0: 520, or 780 if a row has a value */
    /* Zero: the page is centred. Otherwise it starts at the top of this part of the picture, takes
     * its width and scrolls within it. */
    PawlRect area;
} PawlPage;

typedef struct PawlSliderRange {
    float low, high;   /* both 0: from 0 to 1 */
    float step;        /* 0: a twentieth of the range */
    float shown_times; /* the number beside it is the value times this; 0: 1, or 100 for 0 to 1 */
} PawlSliderRange;

typedef struct PawlQuestion {
    const char *title;
    const char *text;     /* may be NULL */
    const char *yes, *no; /* NULL: "Yes" and "No" */
    const char *hint;     /* under the buttons; may be NULL */
} PawlQuestion;

typedef enum PawlReply { PAWL_REPLY_NONE, PAWL_REPLY_NO, PAWL_REPLY_YES } PawlReply;

/* It uses the window's allocator. */
PawlMenu *pawl_menu_create(const PawlMenuDesc *desc, PawlError *error);
void pawl_menu_destroy(PawlMenu *menu);
PawlUi *pawl_menu_ui(const PawlMenu *menu);
void pawl_menu_set_theme(PawlMenu *menu, const PawlTheme *theme);
/* With the defaults filled in. */
const PawlTheme *pawl_menu_theme(const PawlMenu *menu);

/* `page` may be NULL. Strings are copied. All is drawn by pawl_menu_end. */
void pawl_menu_begin(PawlMenu *menu, const PawlPage *page);
void pawl_menu_end(PawlMenu *menu);

void pawl_menu_heading(PawlMenu *menu, const char *text);
/* Wrapped and centred. */
void pawl_menu_text(PawlMenu *menu, const char *format, ...) PAWL_PRINTF(2, 3);
void pawl_menu_colored_text(PawlMenu *menu, PawlColor color, const char *format, ...)
    PAWL_PRINTF(3, 4);
/* Leaves room to draw in after pawl_menu_end. Returns where it was in the frame before, in the
 * canvas's space; in a page's first frame that is empty. */
PawlRect pawl_menu_space(PawlMenu *menu, float height);
/* The rows that follow stand side by side, `count` to a line. */
void pawl_menu_columns(PawlMenu *menu, int count);

/* These return true when they are chosen. */
bool pawl_menu_button(PawlMenu *menu, const char *label);
/* With a line of small text under it. */
bool pawl_menu_captioned(PawlMenu *menu, const char *label, const char *caption);
/* With a value on its right. */
bool pawl_menu_entry(PawlMenu *menu, const char *label, const char *value);
/* A button that Escape and the pad's B choose too. */
bool pawl_menu_back(PawlMenu *menu, const char *label);

/* These return true when they have changed the value. */
bool pawl_menu_toggle(PawlMenu *menu, const char *label, bool *value);
/* `names` ends with NULL. */
bool pawl_menu_choice(PawlMenu *menu, const char *label, int *index, const char *const *names);
bool pawl_menu_slider(PawlMenu *menu, const char *label, float *value, PawlSliderRange range);
/* One line of UTF-8 in a buffer of `size` bytes; see pawl_ui_text_field. */
bool pawl_menu_text_field(PawlMenu *menu, const char *label, char *text, size_t size);
/* Whether Enter has just ended the typing in the row before this call. */
bool pawl_menu_text_entered(const PawlMenu *menu);

/* A whole page: call it in place of begin and end until it is answered. "No" has the focus, and
 * Escape and B give it too. */
PawlReply pawl_menu_ask(PawlMenu *menu, const PawlQuestion *question);

PAWL_END_DECLS

#endif
