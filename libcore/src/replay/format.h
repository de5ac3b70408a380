/* The replay file: the first state, each step's inputs and hash, and keyframes for seeking. Blobs
 * and varints are as in wire.h, and changes as in changes.h.
 *
 * After the signature and the format (4 bytes) come chunks, so that a file can be added to while
 * the game runs. Each is a size (8), a body and a checksum (8) that is seeded with the one before.
 * The first body is the header:
 *
 *     game, content name, content, tuning, table schema, input schema    blobs
 *     the game's version, players (varints), seed (8), content hash (8)
 *     the engine's version (varint), the block's settings as JSON (blob)
 *     of step 0: its hash (8), row counts and changes from an empty block (blobs)
 *     1 if the file was written whole, or 0 if it grows                  varint
 *
 * Each other body holds up to SPAN_STEPS steps, and replaces any that came after its first before:
 *
 *     the step that it goes on from, and how many it holds               varints
 *     the hash of its last state (8)
 *     the most rows that each table has held                             blob of varints
 *     the low 4 bytes of the hash of each step's result                  blob
 *     inputs, a row per step                                             blob of changes
 *     to its end, keyframes: a step, a kind (varints) and a blob of changes
 *
 * A keyframe holds the changes from step 0 or, with KEYFRAME_RELATIVE in its kind, from the result
 * of its step. A file written whole ends with a chunk of no steps. One that grows ends at the first
 * chunk that is cut short or fails its checksum, since that is what a crash leaves. Format 1 is in
 * read_format_1.c. */
#ifndef PAWL_REPLAY_FORMAT_H
#define PAWL_REPLAY_FORMAT_H

#include "../state/wire.h"

#include <pawl/core/array.h>
#include <pawl/core/replay.h>

#define REPLAY_SIGNATURE "PAWL\r\n\x1A\n" /* shows a transfer that converted line ends */
enum {
    SIGNATURE_SIZE = 8,
    FORMAT_SIZE = 4,
    CHUNK_HEAD_SIZE = 8,
    CHECKSUM_SIZE = 8,
    STEP_HASH_SIZE = 4,
    SPAN_STEPS = 256,
};

/* A step has at most two keyframes: its result, and the state after a change from outside. */
typedef enum KeyframeKind {
    KEYFRAME_RESULT,
    KEYFRAME_JUMP, /* a restore, such as a loaded save, or a write that the game declared */
    KEYFRAME_EDIT, /* any other write between steps, which is a fault */
    KEYFRAME_KIND_COUNT
} KeyframeKind;
enum { KEYFRAME_RELATIVE = 4 };

typedef struct Keyframe {
    uint32_t step;
    uint8_t kind; /* a KeyframeKind */
    bool relative;
    Reader changes;
} Keyframe;

/* The steps after `from`, up to the next span's `from` or the replay's end. */
typedef struct Span {
    uint32_t from;
    const uint8_t *hashes;
    Reader inputs; /* decoded when they are played */
} Span;

struct PawlReplay {
    PawlArena arena; /* holds this struct and the input type */
    PawlBuffer file; /* what the readers below point into */
    PawlReplayInfo info;
    struct json_t *tuning, *settings;
    uint64_t content_hash;
    uint32_t first_hash;
    Reader table_schema, input_schema, most_rows;
    const PawlRowType *input_type;
    uint32_t longest_span; /* in steps */
    PAWL_ARRAY(Span) spans;
    PAWL_ARRAY(Keyframe) keyframes;
    bool out_of_memory;
};

/* The span that holds `step`, which is from 1 to the replay's last. */
const Span *pawl_replay_span(const PawlReplay *replay, uint32_t step);
uint32_t pawl_replay_hash(const PawlReplay *replay, uint32_t step);
/* The index of the last keyframe from which `step` can be reached, or 0. */
size_t pawl_replay_keyframe_before(const PawlReplay *replay, uint32_t step);

/* For the readers of both formats. A fault fails `in`. */
void pawl_replay_read_world(PawlReplay *replay, Reader *in);
struct json_t *pawl_replay_read_object(PawlReplay *replay, Reader *in);
void pawl_replay_add_span(PawlReplay *replay, Span span, Reader *in);
void pawl_replay_add_keyframe(PawlReplay *replay, Keyframe keyframe, Reader *in);
Keyframe pawl_replay_get_keyframe(Reader *in);
bool pawl_replay_fail_cut_short(const PawlReplay *replay, PawlError *error);
bool pawl_replay_fail_checksum(PawlError *error);
/* Whether `in` was read to its end with no fault. */
bool pawl_replay_conclude(const PawlReplay *replay, const Reader *in, PawlError *error);

/* Each is given the file from after its format. */
bool pawl_replay_read_format_1(PawlReplay *replay, Reader in, PawlError *error);
bool pawl_replay_read_chunks(PawlReplay *replay, Reader in, PawlError *error);

#endif
