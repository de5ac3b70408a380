/* Runs a game of pawl_play in this process, a frame at a time, so that no test depends on timing.
 * Keys and the mouse are real X events; the gamepad is a stand-in for GLFW's. */
#ifndef TEST_DRIVER_H
#define TEST_DRIVER_H

#include "fake_glfw.h"
#include "game.h"
#include "windowed.h"

/* NULL between launches. */
extern Game *game;

/* The test program defines it. `assets` is the small campaign's folder, or NULL. */
PawlGameDesc game_under_test(const char *assets);

/* `json` may have ' for ". */
TestPath write_level(const char *name, const char *json);
/* Later launches get a new, empty data folder. */
void forget_player(void);
TestPath data_path(const char *name);

/* Makes the folders above it. */
void write_data(const char *name, const char *text);
/* Valid until the next call. */
const char *file_text(const char *path);
/* Until the test ends, the campaign is three bare floors, named One, Two and Three. */
void use_small_campaign(void);
/* A floor with an exit at its far end. `next` may be NULL. */
TestPath write_small_level(const char *file, const char *name, const char *next);

/* The words of a command line, ending with NULL. It runs two menu frames. */
void launch(const char *word, ...);
/* Fails the test if there was an error, or a warning such as that of a missing sound. */
void quit(void);
/* Checks nothing, and returns the exit status. */
int close_game(void);
/* A teardown, for a test that failed half way. */
int quit_anyway(void **state);

void frames(int count);
/* Frames in which nothing is drawn, which only suits play. */
void blind_frames(int count);
/* Frames that leave out the world, but draw and answer the screen. Compiling the scene's shaders is
 * most of the cost of a test, so use these unless the world matters. */
void menu_frames(int count);
/* An xdotool command, after which its events await the next frame. */
void send_input(const char *format, ...) PAWL_PRINTF(1, 2);
/* Presses each key in turn, with two menu frames after each. */
void tap(const char *keys);

void tap_pad(PawlGamepadButton button, int times);

/* Of the menu in the last frame. */
bool is_offered(const char *label);
/* What the row says besides its label. */
const char *caption_of(const char *label);
/* Each fails the test if the screen has no such row. */
void highlight(const char *label);
/* Activates the row. The frame that answers it runs no step. */
void choose(const char *label);
/* Goes down to the row with the pad's cross, and presses A. */
void choose_by_pad(const char *label);

PawlSim *sim(void);
const char *level_name(void);
PawlVec3 feet(void);
const PawlPlayer *player(void);
PawlHealth *health(void);
uint64_t state_hash(void);
uint32_t steps(void);

/* Plays until the level's clock shows this. */
void play_until(int seconds);
/* Each ends on the screen that follows. */
void die(void);
void reach_exit(void);
uint32_t steps_in_replay(const char *path);
/* Once the last autosave is on the disk. */
PawlSaveSlot slot_named(const char *name);

#define GAME_TEST(claim) cmocka_unit_test_teardown(claim, quit_anyway)

#endif
