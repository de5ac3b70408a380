/* The driver of pawl_play, with the shooter as its game. */
#ifndef TEST_SHOOTER_DRIVER_H
#define TEST_SHOOTER_DRIVER_H

#include "driver.h"
#include "shooter_game.h"

extern Presenter presenter;
extern const char *shooter_program, *pawl_program;

/* A corridor: a runner far ahead, then an exit to "second.json". Pickups lie on the way. */
extern const char arena[];

const PawlKinds *shooter_kinds(void);
const ShooterInventory *inventory(void);

int run_play_tests(void);
int run_menu_tests(void);
int run_save_tests(void);
int run_upgrade_tests(void);
int run_command_tests(void);
int run_bot_tests(void);
int run_match_tests(void);
int run_feedback_tests(void);

#endif
