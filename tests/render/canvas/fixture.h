/* A window for a group of tests to draw in, and what they share. */
#ifndef TEST_CANVAS_FIXTURE_H
#define TEST_CANVAS_FIXTURE_H

#include "windowed.h"

enum { WIDTH = 200, HEIGHT = 100 };

typedef struct Fixture {
    PawlWindow *window;
    PawlCanvas *canvas;
    PawlFont *font;
    PawlTextures *textures;
    PawlImage picture; /* of the last finish_frame */
    int messages;      /* logged so far */
    char message[512]; /* the latest */
} Fixture;

extern Fixture fixture;

/* A log's `write`, which fills `messages` and `message`. */
void note_message(void *user, PawlLogLevel level, const char *message);

int open_fixture(void **state);
int close_fixture(void **state);

/* On black. */
void start_frame(void);
/* Fails the test if there has been an OpenGL error. */
PawlCanvasStats finish_frame(void);

/* `rgb` is 0xRRGGBB; each channel may be 2 off. */
#define assert_pixel(x, y, rgb) check_pixel(x, y, rgb, __FILE__, __LINE__)
void check_pixel(int x, int y, uint32_t rgb, const char *file, int line);
/* Of the pixels that are not black. */
PawlRect lit_bounds(void);
/* Two by two: red, green; blue, white. */
PawlImage four_colours(void);

int run_window_tests(void);
int run_gamepad_tests(void);
int run_screen_tests(void);
int run_font_tests(void);
int run_image_tests(void);
int run_canvas_tests(void);
int run_text_tests(void);
int run_ui_tests(void);
int run_layout_tests(void);
int run_motion_tests(void);

#endif
