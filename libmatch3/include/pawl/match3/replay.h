/* A match-3 game as libcore's rollback and replays see it: one step for each move, booster or
 * action. */
#ifndef PAWL_MATCH3_REPLAY_H
#define PAWL_MATCH3_REPLAY_H

#include <pawl/core/recorder.h>
#include <pawl/core/replay.h>
#include <pawl/match3/game.h>

PAWL_BEGIN_DECLS

#define PAWL_MATCH3_GAME "match3"
#define PAWL_MATCH3_VERSION 1

/* One that the rules reject, as they do a zeroed one, is a step that changes nothing. */
typedef struct PawlMatch3Input {
    PawlSwap swap;
    int32_t booster; /* 0 for a swap; or a special, to put at `swap.from` at no cost */
} PawlMatch3Input;

/* Taps and actions have further numbers in `booster`, which these two fill in. */
PawlMatch3Input pawl_match3_move_input(PawlSwap swap);
PawlMatch3Input pawl_match3_action_input(PawlBoardAction action);

PawlStepper pawl_match3_stepper(PawlMatch3 *game);

/* From now on, records all that pawl_match3_swap, pawl_match3_boost and pawl_match3_act accept,
 * and the steps of pawl_recorder_stepper. The game owns the recorder, and ends any earlier one.
 * `name` is for people and may be NULL. Returns NULL on failure. */
PawlRecorder *pawl_match3_record(PawlMatch3 *game, const char *name, PawlError *error);

/* Builds the game that a replay was recorded in, ready for pawl_playback_create. The game owns its
 * stage. Returns NULL on failure. */
PawlMatch3 *pawl_match3_from_replay(const PawlReplay *replay, const PawlAllocator *allocator,
                                    PawlError *error);

PAWL_END_DECLS

#endif
