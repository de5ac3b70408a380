/* The inside of a playback. */
#ifndef PAWL_REPLAY_PLAYBACK_H
#define PAWL_REPLAY_PLAYBACK_H

#include "decoder.h"

struct PawlPlayback {
    Driver driver;
    Decoder decoder;
    PawlPlaybackStatus status;
    PawlState *left; /* the live state as the last call left it */
    size_t next_keyframe;
    bool seeking_field; /* a divergence was found, and no keyframe has come since */
};

#endif
