/* Tests with a window: a private X server, real input events, and a game to send them to.
 * Run them with `env: windowed_env`. Whatever is started here ends with the test program. */
#ifndef TEST_WINDOWED_H
#define TEST_WINDOWED_H

#include "fake_gl.h"
#include "support.h"

#include <pawl/render.h>

#include <sys/types.h>

/* Starts Xvfb, 1280 x 1024, and points DISPLAY at it. Later calls do nothing. */
void display_start(void);

/* Runs xdotool and waits for it. The text is split at spaces; commands can be chained. Windows open
 * at the screen's top left corner, so screen positions are window positions. */
void xdotool(const char *format, ...) PAWL_PRINTF(1, 2);
/* The same for any program, named by the first word. */
void run_tool(const char *format, ...) PAWL_PRINTF(1, 2);

typedef struct GameProcess {
    pid_t pid; /* 0 once it has finished */
    int pipe;
    PawlBuffer output; /* all that it has printed, on either stream */
    size_t cursor;     /* game_expect looks from here on */
    char line[512];
} GameProcess;

/* `arguments` starts with the program and ends with NULL. */
void game_start(GameProcess *game, const char *const *arguments);
/* Waits for a further line that holds `part`, and returns that line from there on. Fails the test,
 * showing the output, if the game ends or a minute passes. With --verbose, every game says "the
 * window is open" after its first frame. */
const char *game_expect(GameProcess *game, const char *part);
/* Sends the signal, unless it is 0, and waits. Returns the exit status, or 128 plus the signal that
 * killed it. Fails the test if it reported an OpenGL error. `output` stays until game_free. */
int game_finish(GameProcess *game, int signal_number);
void game_free(GameProcess *game);

/* The share of pixels in which some channel differs by more than `tolerance`; 1 if sizes differ. */
double image_difference(const PawlImage *a, const PawlImage *b, int tolerance);

#endif
