/* Runs the shooter in this process, a frame at a time, so that no test depends on timing. Keys and
 * the mouse are real X events; the gamepad is a stand-in for GLFW's. */
#ifndef TEST_DRIVER_H
#define TEST_DRIVER_H

#include "app.h"
#include "fake_glfw.h"
#include "windowed.h"

extern App app;
extern const char *shooter_program, *pawl_program;

/* A corridor: a runner far ahead, then an exit to "second.json". Pickups lie on the way. */
extern const char arena[];

/* `json` may have ' for ". */
TestPath write_level(const char *name, const char *json);
/* Later launches get a new, empty data folder. */
void forget_player(void);
TestPath data_path(const char *name);

/* The words of a command line, ending with NULL. */
void launch(const char *word, ...);
/* Fails the test if there was an error, or a warning such as that of a missing sound. */
void quit(void);
/* A teardown, for a test that failed half way. */
int quit_anyway(void **state);

void frames(int count);
/* Frames in which nothing is drawn, which only suits play. */
void blind_frames(int count);
/* An xdotool command, after which its events await the next frame. */
void send_input(const char *format, ...) PAWL_PRINTF(1, 2);
/* Presses each key in turn, with two frames after each. */
void tap(const char *keys);

void tap_pad(PawlGamepadButton button, int times);

PawlVec3 feet(void);
const PawlPlayer *player(void);
PawlHealth *health(void);
const ShooterInventory *inventory(void);
uint64_t state_hash(void);

int run_play_tests(void);
int run_menu_tests(void);
int run_save_tests(void);
int run_command_tests(void);
int run_bot_tests(void);

#define GAME_TEST(claim) cmocka_unit_test_teardown(claim, quit_anyway)

#endif
