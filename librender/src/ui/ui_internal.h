#ifndef PAWL_RENDER_UI_INTERNAL_H
#define PAWL_RENDER_UI_INTERNAL_H

#include <pawl/render/ui.h>

/* Turns device events into one PawlUiInput a frame. Zeroed, it is empty and on the C heap. */
typedef struct PawlUiReader {
    const PawlAllocator *allocator;
    PawlDeviceEvent *queue;
    size_t count, capacity;

    PawlUiInput input;
    PawlDeviceEvent press;
    int tab; /* 1 for Tab, -1 with Shift */
    bool shift;
    int leaning[PAWL_GAMEPAD_AXIS_COUNT]; /* -1, 0 or 1 */
    int held_x, held_y;                   /* by the pad, whose steps we repeat ourselves */
    float repeat_in;
} PawlUiReader;

void pawl_ui_read(PawlUiReader *reader, PawlDeviceEvents events, float seconds);

#endif
