/* The inside of a playback. */
#ifndef PAWL_REPLAY_PLAYBACK_H
#define PAWL_REPLAY_PLAYBACK_H

#include "source.h"

struct PawlPlayback {
    Driver driver;
    Source source;
    PawlPlaybackStatus status;
    PawlState *left; /* the live state as the last call left it */
    size_t next_keyframe;
    bool seeking_field; /* a divergence was found, and no keyframe has come since */
};

/* The index of the last keyframe from which `step` can be reached. */
size_t pawl_replay_keyframe_before(const PawlReplay *replay, uint32_t step);

#endif
