/* Stages for tests, drawn as text. */
#ifndef TEST_STAGES_H
#define TEST_STAGES_H

#include "support.h"

#include <pawl/match3.h>

/* Writes a stage with the game's sprites, whose objective is `target` of type 1. `picture` is rows
 * with a space between: . is random, # void, S a scooter, 1 to 6 a dish, and R C B F D the row and
 * column poppers, the bomb, the Firecracker and the Dragon Fly. */
TestPath write_stage(const char *name, const char *picture, int types, int moves, int target);
/* The same in version 2, with the modern rules and five types. `more` is further members, with '
 * for ", and must have the moves. The objective is three of type 1. */
TestPath write_modern_stage(const char *name, const char *picture, const char *more);
TestPath campaign_stage(int number);
/* One of the 25 stages of Pawl 0.1, which have the classic rules. */
TestPath classic_stage(int number);
PawlStage *load_stage(const char *path);

#endif
