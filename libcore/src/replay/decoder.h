/* A replay's keyframes and inputs in the types of the running game. Where those are the recorded
 * types, rows are used as they are; otherwise they are converted by name, as a save would be. */
#ifndef PAWL_REPLAY_DECODER_H
#define PAWL_REPLAY_DECODER_H

#include "driver.h"
#include "format.h"

typedef struct Decoder {
    const PawlReplay *replay;
    const Driver *driver;
    bool same_tables, same_inputs;
    PawlArena arena;
    PawlState *first, *decoded; /* in the recorded types */
    PawlState *mirror;          /* of the live block, in the recorded types; made when needed */
    const Span *span;           /* whose inputs are in `span_inputs`, or NULL */
    PawlTable span_inputs;      /* a row is one step's, for all players */
    void *inputs;               /* room for one step's */
} Decoder;

/* Close it after a failure too. With no game, the driver has no state, and keyframes stay in the
 * recorded types. */
bool pawl_replay_decoder_open(Decoder *decoder, const PawlReplay *replay, const Driver *driver,
                              PawlError *error);
void pawl_replay_decoder_close(Decoder *decoder);

/* A block with the live one's layout, not yet checked, which lasts until the next load of any kind.
 * For a relative keyframe, the live block must have the recorded hash of its step. */
const PawlState *pawl_replay_decoder_keyframe(Decoder *decoder, const Keyframe *keyframe,
                                              PawlError *error);
/* The checked inputs that lead to `step`, which last until the next call. */
const void *pawl_replay_decoder_inputs(Decoder *decoder, uint32_t step, PawlError *error);

#endif
