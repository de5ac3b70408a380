/* The game inside the test's own process, a frame at a time, with made-up input events. */
#ifndef TEST_RIG_H
#define TEST_RIG_H

#include "app.h"
#include "flow.h"
#include "windowed.h"

typedef struct Rig {
    PawlHost *host;
    App *app;
} Rig;

/* Starts on a profile of this JSON, with ' for ", and with seed 1. `file` may be NULL. */
Rig *rig_open(int width, int height, const char *profile, const char *file);
/* Fails the test if there was an OpenGL error. */
void rig_close(Rig *rig);

/* One frame that lasts `seconds`, with these events or, given none, the window's own. */
void rig_frame(Rig *rig, float seconds, const PawlDeviceEvent *events, size_t count);
/* Long frames, until nothing is left to move. */
void rig_settle(Rig *rig);
/* Draws a frame in which no time passes. Free the image. */
PawlImage rig_picture(Rig *rig);

/* Framebuffer pixels. The element is one of the screen on top. */
PawlVec2 rig_element(const Rig *rig, const char *id);
PawlVec2 rig_cell(const Rig *rig, PawlBoardCell cell);
void rig_click(Rig *rig, PawlVec2 pixel);
/* Clicks a button, and lets what follows settle. */
void rig_press(Rig *rig, const char *id);
void rig_key(Rig *rig, PawlKey key);
/* Starts the turn that the hint suggests, without drawing a frame. */
void rig_start_turn(Rig *rig);

const char *rig_screen(const Rig *rig);
const PawlBoard *rig_board(const Rig *rig);

/* From the design space of the menu, map or board to a window of this size. */
PawlVec2 design_to_pixels(PawlVec2 point, PawlSize window);

#endif
