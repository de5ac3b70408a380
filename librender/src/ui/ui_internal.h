#ifndef PAWL_RENDER_UI_INTERNAL_H
#define PAWL_RENDER_UI_INTERNAL_H

#include <pawl/core/array.h>
#include <pawl/render/ui.h>

/* A frame's input for a text field. What was typed came before the key or command. */
typedef struct PawlTextInput {
    char typed[64];
    PawlKey key; /* pressed or repeated */
    bool selecting;
    PawlEdit command;
} PawlTextInput;

/* What a finger has done since it landed. The first way that it goes is final. */
typedef enum PawlStroke {
    PAWL_STROKE_NONE, /* it is the mouse */
    PAWL_STROKE_STILL,
    PAWL_STROKE_SIDEWAYS,
    PAWL_STROKE_VERTICAL
} PawlStroke;

/* Turns device events into one PawlUiInput a frame. Zeroed, it is empty and on the C heap. */
typedef struct PawlUiReader {
    const PawlAllocator *allocator;
    PAWL_ARRAY(PawlDeviceEvent) queue;

    PawlUiInput input;
    PawlDeviceEvent press;
    int tab; /* 1 for Tab, -1 with Shift */
    PawlTextInput text;
    bool shift;
    int leaning[PAWL_GAMEPAD_AXIS_COUNT]; /* -1, 0 or 1 */
    int held_x, held_y;                   /* by the pad, whose steps we repeat ourselves */
    float repeat_in;

    float slop; /* how many pixels a finger may stray and still tap */
    PawlStroke stroke;
    PawlVec2 landed;
    float stroke_y; /* this frame's part of a vertical stroke, in pixels */
} PawlUiReader;

void pawl_ui_read(PawlUiReader *reader, PawlDeviceEvents events, float seconds);

/* Returns whether the text changed. */
bool pawl_text_edit(char *text, size_t size, PawlTextCursor *cursor, const PawlTextInput *input,
                    PawlWindow *window);
/* The offset of the character after the one at `offset`, taking accents with their letter. */
size_t pawl_text_next(const char *text, size_t offset);

/* For menus. */

/* A widget that takes left and right, as -1 or 1 in `step`, while it has the focus. */
PawlWidget pawl_ui_stepper(PawlUi *ui, const char *id, PawlRect rect, int *step);
/* How many pixels down a finger has dragged the page in this frame. That finger presses nothing. */
float pawl_ui_take_stroke(PawlUi *ui);
/* False for a finger that is scrolling, or may be about to. */
bool pawl_ui_may_slide(const PawlUi *ui);
/* Corrects the rectangle of a widget of this frame, for moving the focus. */
void pawl_ui_move_widget(PawlUi *ui, uint64_t id, PawlRect rect);
/* Counts calls of pawl_ui_begin. */
uint64_t pawl_ui_frame(const PawlUi *ui);
/* The hash of the focused widget's id. Setting it takes effect at once; with 0 the next widget
 * takes the focus. */
uint64_t pawl_ui_focused(const PawlUi *ui);
void pawl_ui_set_focused(PawlUi *ui, uint64_t id);

#endif
