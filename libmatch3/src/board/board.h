#ifndef PAWL_MATCH3_BOARD_BOARD_H
#define PAWL_MATCH3_BOARD_BOARD_H

#include "../rules/turn.h"

/* As pawl_turn_play, for a swap that may be illegal. Returns false if it is rejected. */
bool pawl_turn_try(Turn *turn, PawlSwap swap);

/* As pawl_stage_check_objectives, for another budget. */
void pawl_stage_check_objectives_within(const PawlStage *stage, uint32_t budget,
                                        PawlIssues *issues);

#endif
