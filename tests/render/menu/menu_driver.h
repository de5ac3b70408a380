/* Shows pages in a small window, and uses them as a player would. */
#ifndef TEST_MENU_DRIVER_H
#define TEST_MENU_DRIVER_H

#include "windowed.h"

typedef struct MenuDriver {
    PawlWindow *window;
    PawlCanvas *canvas;
    PawlFont *font;
    PawlUi *ui;
    PawlMenu *menu;
    void (*pages)(PawlMenu *menu); /* called in each frame */
} MenuDriver;

extern MenuDriver driver;

/* For a group of tests: a window of 320 x 180. */
int driver_open(void **state);
int driver_close(void **state);
void driver_open_sized(int width, int height);

/* Starts with a new UI and menu, and runs a frame. */
void show(void (*pages)(PawlMenu *menu));
/* Frames are a twentieth of a second long. */
void run_frames(int count);
/* Each of these is followed by enough frames for it to take effect. */
void send_event(PawlDeviceEvent event);
void press_key(PawlKey key);
void press_pad(PawlGamepadButton button);
void press_mouse(PawlVec2 at, bool down);
void click(PawlVec2 at);
/* Fails the test if no such row is shown. */
void choose(const char *label);
/* Presses Down until the row has the focus. */
void walk_to(const char *label);

/* In pixels: `across` is 0 at the row's left edge and 1 at its right. */
PawlVec2 point_in(const char *label, float across);

#endif
