/* A replay file, playing in a world rebuilt from it by whichever game recorded it. */
#ifndef CLI_REPLAY_VIEWING_H
#define CLI_REPLAY_VIEWING_H

#include <pawl/core/replay.h>
#include <pawl/game/recording.h>
#include <pawl/match3/replay.h>

typedef struct Viewing {
    PawlReplay *replay;
    PawlMatch3 *match3; /* either this, or the next two */
    PawlKinds *kinds;
    PawlSim *sim;
    PawlStepper stepper;
    PawlPlayback *playback;
} Viewing;

/* Takes over `replay`; NULL, from a failed read, just fails. Close it after a failure too. */
bool viewing_open(Viewing *viewing, PawlReplay *replay, PawlError *error);
/* The same, but stops at the newly built world, with no playback. */
bool viewing_build(Viewing *viewing, PawlReplay *replay, PawlError *error);
void viewing_close(Viewing *viewing);

#endif
