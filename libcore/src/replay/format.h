/* The replay file. In order, with blobs and varints as in wire.h:
 *
 *     signature, format (4 bytes), size of the file (4)
 *     game, content name, content, tuning, table schema, input schema    blobs
 *     simulation version, players (varints), seed (8), content hash (8)
 *     the most rows that each table holds in any keyframe                blob of varints
 *     steps (varint), last hash (8)
 *     the low 4 bytes of each state's hash, from step 0                  blob
 *     inputs, a row per step, as in changes.h                            blob
 *     keyframes (varint), each a step, a kind and a blob of changes
 *     checksum of all the above (8)
 *
 * The first keyframe holds the changes from an empty block, and the others from the first. */
#ifndef PAWL_REPLAY_FORMAT_H
#define PAWL_REPLAY_FORMAT_H

#include "../state/wire.h"

#include <pawl/core/replay.h>

#define REPLAY_SIGNATURE "PAWL\r\n\x1A\n" /* shows a transfer that converted line ends */
#define MOST_INPUT_BYTES ((size_t)256 << 20)
enum { SIGNATURE_SIZE = 8, PREAMBLE_SIZE = 16, STEP_HASH_SIZE = 4, CHECKSUM_SIZE = 8 };

/* A step has at most two keyframes: its result, and then what something else made of that. */
typedef enum KeyframeKind {
    KEYFRAME_RESULT,
    KEYFRAME_JUMP, /* a restore, such as a loaded save */
    KEYFRAME_EDIT, /* rows written between steps, which is a fault */
} KeyframeKind;

typedef struct Keyframe {
    uint32_t step;
    KeyframeKind kind;
    Reader changes;
} Keyframe;

struct PawlReplay {
    PawlArena arena; /* holds this struct and all that it points to, but for the tuning */
    PawlReplayInfo info;
    struct json_t *tuning;
    uint64_t content_hash;
    Reader table_schema, input_schema, most_rows, hashes;
    const PawlRowType *input_type;
    PawlTable inputs; /* a row is one step's, for all players */
    Keyframe *keyframes;
    size_t keyframe_count;
};

static inline uint32_t recorded_hash(const PawlReplay *replay, uint32_t step)
{
    Reader at = {replay->hashes.at + (size_t)step * STEP_HASH_SIZE, STEP_HASH_SIZE};
    return (uint32_t)pawl_get_fixed(&at, STEP_HASH_SIZE);
}

#endif
