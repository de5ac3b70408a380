/* The driver's game in these tests: walking, falling to death, and health carried between levels.
 */
#ifndef TEST_TINY_GAME_H
#define TEST_TINY_GAME_H

#include "driver.h"

/* Changes the description for the next launch only. */
extern void (*adjust_game)(PawlGameDesc *desc);

const PawlKinds *tiny_kinds(void);

int run_campaign_tests(void);
int run_comfort_tests(void);
int run_file_tests(void);
int run_parts_tests(void);
int run_progress_tests(void);
int run_split_tests(void);
int run_verdict_tests(void);

#endif
