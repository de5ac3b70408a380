/* A replay's keyframes and inputs in the types of the running game. Where those are the recorded
 * types, rows are used as they are; otherwise they are converted by name, as a save would be. */
#ifndef PAWL_REPLAY_SOURCE_H
#define PAWL_REPLAY_SOURCE_H

#include "driver.h"
#include "format.h"

typedef struct Source {
    const PawlReplay *replay;
    const Driver *driver;
    bool same_tables, same_inputs;
    PawlArena arena;
    PawlState *first, *decoded; /* in the recorded types */
    void *inputs;               /* room for one step's */
} Source;

/* Close it after a failure too. */
bool pawl_source_open(Source *source, const PawlReplay *replay, const Driver *driver,
                      PawlError *error);
void pawl_source_close(Source *source);

/* A twin of the live block, not yet checked, which lasts until the next load of any kind. */
const PawlState *pawl_source_keyframe(Source *source, const Keyframe *keyframe, PawlError *error);
/* The checked inputs that lead to `step`, which last until the next call. */
const void *pawl_source_inputs(Source *source, uint32_t step, PawlError *error);

#endif
