/* Stages and boards for tests. */
#ifndef TEST_MATCH3_STAGES_H
#define TEST_MATCH3_STAGES_H

#include "support.h"

#include <pawl/match3.h>

/* A picture has its rows apart by spaces, and a character for each cell: a digit is that type,
 * `.` random, `#` void, `B` a blocker, and `-|@*^` are the five specials in order. */
PawlWorkedTurn board_from_picture(const char *picture);
PawlWorkedTurn board_of_game(const PawlBoard *board, const PawlStage *stage);
#define assert_picture(board, picture) check_picture(board, picture, __FILE__, __LINE__)
void check_picture(const PawlWorkedTurn *board, const char *picture, const char *file, int line);

typedef struct StagePlan {
    const char *picture;
    int types;  /* numbered from 1, of equal weight; 0: 6 */
    int moves;  /* 0: 20 */
    int target; /* of type 1; 0: 1000 */
    bool no_initial_matches;
} StagePlan;

PawlStage *planned_stage(StagePlan plan);
/* From JSON written with ' for ". */
PawlStage *parsed_stage(const char *json);
/* Any size, shape and number of types, with fixed tiles and blockers. It may be unable to start. */
PawlStage *random_stage(PawlRandom *random);
/* One of the 25 stages of Pawl 0.1, from 1. */
PawlStage *classic_stage(int number);

PawlMatch3 *new_game(const PawlStage *stage, uint64_t seed);

#endif
