/* Replays of any game: recording one, and building the world that one was recorded in. */
#ifndef PAWL_GAME_RECORDING_H
#define PAWL_GAME_RECORDING_H

#include <pawl/core/recorder.h>
#include <pawl/core/replay.h>
#include <pawl/game/sim.h>

PAWL_BEGIN_DECLS

/* Embeds the level and all settings. Step pawl_recorder_stepper() from here on. NULL on failure. */
PawlRecorder *pawl_sim_record(PawlSim *sim, PawlError *error);

/* Takes the kinds, allocator, log and callback from `desc`, and all else from the replay. The
 * simulation owns its level. Play it with pawl_playback_create. NULL on failure. */
PawlSim *pawl_sim_from_replay(const PawlReplay *replay, const PawlSimDesc *desc, PawlError *error);

PAWL_END_DECLS

#endif
