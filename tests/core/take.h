/* Recording a yard, and playing the recording in another. */
#ifndef TEST_TAKE_H
#define TEST_TAKE_H

#include "sample.h"

typedef struct Take {
    Yard yard;
    PawlRecorder *recorder;
    PawlStepper stepper;
} Take;

/* With a keyframe every 50 steps. */
void start_take(Take *take, uint64_t seed);
void run_take(Take *take, uint32_t steps);
void end_take(Take *take);

typedef struct Showing {
    PawlReplay *replay;
    Yard yard;
    PawlPlayback *playback;
    const PawlPlaybackStatus *status;
} Showing;

/* Takes over the replay, and plays it in a new world. */
void show_replay(Showing *showing, PawlReplay *replay);
/* Ends the take, and shows it. */
void show(Showing *showing, Take *take);
void end_showing(Showing *showing);

/* Ends the take. */
void assert_verifies(Take *take, uint32_t steps, uint64_t hash);

#endif
