/* Buttons, sliders and scrolling for mouse, keyboard and gamepad. A widget is one call a frame that
 * says what happened to a rectangle of the canvas; the caller draws it.
 *
 *     pawl_ui_begin(ui, events, seconds);
 *     PawlWidget play = pawl_ui_button(ui, "play", box);
 *     pawl_draw_box(canvas, box, 20, play.highlighted ? bright : dull);
 *     if (play.activated) { ... }
 *     pawl_ui_end(ui);
 *
 * Presses are handed out one a frame, in order, so each meets the screen that the one before it led
 * to. Arrows, Tab, the pad's cross and its left stick move the focus; Enter, Space and A
 * activate. */
#ifndef PAWL_RENDER_UI_H
#define PAWL_RENDER_UI_H

#include <pawl/render/canvas.h>

PAWL_BEGIN_DECLS

#define PAWL_UI_MAX_WIDGETS 1024 /* in a frame; further ones do nothing */

typedef struct PawlUi PawlUi;

/* This frame's share of the input. */
typedef struct PawlUiInput {
    PawlVec2 pointer;       /* framebuffer pixels */
    bool pressed, released; /* the left button */
    bool down;
    float wheel;        /* notches up */
    int step_x, step_y; /* -1, 0 or 1, right and down, repeating while held */
    bool accept;
    bool back;       /* Escape or B */
    bool lost_focus; /* the window did; a held button is let go without `released` */
    /* A key, mouse button or pad button that went down, or a trigger pulled past half way, for
     * shortcuts and rebinding. NULL if none. */
    const PawlDeviceEvent *press;
    bool navigating; /* keys or a pad were used more recently than the mouse */
} PawlUiInput;

typedef struct PawlWidget {
    bool activated;   /* clicked, or accepted while it had the focus */
    bool changed;     /* its value did */
    bool highlighted; /* under the pointer, or focused while navigating */
    bool held;
    float glow, push; /* `highlighted` and `held`, moving between 0 and 1 in 100 ms */
} PawlWidget;

/* Byte offsets into a text field. What lies between the two is selected. */
typedef struct PawlTextCursor {
    size_t caret, anchor;
} PawlTextCursor;

/* Zeroed, it is at the top. */
typedef struct PawlScroll {
    float offset; /* how far up to draw the content */
    float target;
    bool dragging;
    float last_y;
} PawlScroll;

PawlUi *pawl_ui_create(PawlCanvas *canvas, PawlError *error);
void pawl_ui_destroy(PawlUi *ui);
PawlCanvas *pawl_ui_canvas(const PawlUi *ui);

void pawl_ui_begin(PawlUi *ui, PawlDeviceEvents events, float seconds);
void pawl_ui_end(PawlUi *ui);
/* While disabled it holds only the pointer's position and `navigating`. */
const PawlUiInput *pawl_ui_input(const PawlUi *ui);
/* How long this frame is, as given to pawl_ui_begin. */
float pawl_ui_seconds(const PawlUi *ui);
/* Disable what lies under a dialog. Each frame starts enabled and navigable. */
void pawl_ui_enable(PawlUi *ui, bool enabled);
/* While false, widgets answer only to the mouse: for a HUD over a game that uses the keys. */
void pawl_ui_navigable(PawlUi *ui, bool navigable);
/* When the focused widget is gone the frame's first takes over, unless this names another. */
void pawl_ui_focus(PawlUi *ui, const char *id);
bool pawl_ui_has_focus(const PawlUi *ui, const char *id);

/* For tests, between frames: whether the last frame had the widget, enabled. */
bool pawl_ui_shows(const PawlUi *ui, const char *id);
/* The same, and if so the next frame focuses and activates it. */
bool pawl_ui_activate(PawlUi *ui, const char *id);
/* Where it was, in framebuffer pixels; empty if nowhere. */
PawlRect pawl_ui_bounds(const PawlUi *ui, const char *id);

/* An id must be unique in the frame, and the same in the next. */
PawlWidget pawl_ui_button(PawlUi *ui, const char *id, PawlRect rect);
PawlWidget pawl_ui_toggle(PawlUi *ui, const char *id, PawlRect rect, bool *value);
/* `value` runs from 0 at the left edge to 1 at the right; left and right move it by `step`. */
PawlWidget pawl_ui_slider(PawlUi *ui, const char *id, PawlRect rect, float *value, float step);
/* Activating and right go to the next of `count`, left to the previous; both wrap round. */
PawlWidget pawl_ui_choice(PawlUi *ui, const char *id, PawlRect rect, int *index, int count);
/* Edits one line of UTF-8 in a buffer of `size` bytes, with the clipboard. Editing begins with a
 * click, Enter or typing, and then keys go to the field alone. It ends when the focus leaves, with
 * Escape, or with Enter, which counts as `activated`. */
PawlWidget pawl_ui_text_field(PawlUi *ui, const char *id, PawlRect rect, char *text, size_t size);
/* NULL unless the field is being edited. Move it to follow the pointer. */
PawlTextCursor *pawl_ui_text_cursor(PawlUi *ui, const char *id);
/* Follows the wheel, a drag, up and down, Page Up, Page Down, Home and End. */
void pawl_ui_scroll(PawlUi *ui, PawlScroll *scroll, PawlRect view, float content_height);

/* Rings the widget if keys or a pad have led to it. */
void pawl_draw_focus(PawlUi *ui, PawlWidget widget, PawlRect rect);

PAWL_END_DECLS

#endif
