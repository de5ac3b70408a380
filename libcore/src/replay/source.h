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
    PawlState *mirror;          /* of the live block, in the recorded types; made when needed */
    const Span *span;           /* whose inputs are in `span_inputs`, or NULL */
    PawlTable span_inputs;      /* a row is one step's, for all players */
    void *inputs;               /* room for one step's */
} Source;

/* Close it after a failure too. With no game, the driver has no state, and keyframes stay in the
 * recorded types. */
bool pawl_source_open(Source *source, const PawlReplay *replay, const Driver *driver,
                      PawlError *error);
void pawl_source_close(Source *source);

/* A twin of the live block, not yet checked, which lasts until the next load of any kind. For a
 * relative keyframe, the live block must have the recorded hash of its step. */
const PawlState *pawl_source_keyframe(Source *source, const Keyframe *keyframe, PawlError *error);
/* The checked inputs that lead to `step`, which last until the next call. */
const void *pawl_source_inputs(Source *source, uint32_t step, PawlError *error);

#endif
