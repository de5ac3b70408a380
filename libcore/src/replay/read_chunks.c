/* Reads the format that format.h lays out. */
#include "format.h"

#include <pawl/core/hash.h>

typedef enum ChunkState { CHUNK_SOUND, CHUNK_CUT_SHORT, CHUNK_DAMAGED } ChunkState;

/* Moves past a whole, undamaged chunk, and leaves its checksum in `checksum`. */
static ChunkState next_chunk(Reader *file, uint64_t *checksum, Reader *body)
{
    Reader in = *file;
    uint64_t size = pawl_get_fixed(&in, CHUNK_HEAD_SIZE);
    if (in.left < CHECKSUM_SIZE || size > in.left - CHECKSUM_SIZE) {
        return CHUNK_CUT_SHORT;
    }
    *body = (Reader){.at = in.at, .left = (size_t)size};
    in.at += size;
    in.left -= size;
    *checksum = pawl_hash(body->at, body->left, *checksum);
    if (pawl_get_fixed(&in, CHECKSUM_SIZE) != *checksum) {
        return CHUNK_DAMAGED;
    }
    *file = in;
    return CHUNK_SOUND;
}

static void read_header(PawlReplay *replay, Reader *in)
{
    PawlReplayInfo *info = &replay->info;
    pawl_replay_read_world(replay, in);
    info->engine_version = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    replay->settings = pawl_replay_read_object(replay, in);
    info->hash = pawl_get_fixed(in, 8);
    replay->first_hash = (uint32_t)info->hash;
    replay->most_rows = pawl_get_blob(in);
    pawl_replay_add_keyframe(replay, (Keyframe){.changes = pawl_get_blob(in)}, in);
    info->unfinished = !pawl_get_varint(in, 1);
    replay->longest_span = SPAN_STEPS;
}

static void forget_steps_after(PawlReplay *replay, uint32_t step)
{
    while (replay->spans.count && replay->spans.items[replay->spans.count - 1].from >= step) {
        replay->spans.count--;
    }
    for (const Keyframe *last = &replay->keyframes.items[replay->keyframes.count - 1];
         last->step + (last->kind != KEYFRAME_RESULT) > step; last--) {
        replay->keyframes.count--;
    }
}

/* Returns how many steps the chunk holds. */
static uint32_t read_steps(PawlReplay *replay, Reader *in)
{
    PawlReplayInfo *info = &replay->info;
    uint32_t from = (uint32_t)pawl_get_varint(in, info->steps);
    uint32_t count = (uint32_t)pawl_get_varint(in, SPAN_STEPS);
    info->hash = pawl_get_fixed(in, 8);
    replay->most_rows = pawl_get_blob(in);
    Reader hashes = pawl_get_blob(in);
    reader_require(in, hashes.left == (size_t)count * STEP_HASH_SIZE && count < UINT32_MAX - from);
    forget_steps_after(replay, from);
    info->steps = from + count;
    pawl_replay_add_span(replay, (Span){from, hashes.at, pawl_get_blob(in)}, in);
    while (in->left) {
        pawl_replay_add_keyframe(replay, pawl_replay_get_keyframe(in), in);
    }
    return count;
}

bool pawl_replay_read_chunks(PawlReplay *replay, Reader in, PawlError *error)
{
    uint64_t checksum = 0;
    bool ended = false;
    ChunkState state = CHUNK_SOUND;
    for (Reader body; !ended && (state = next_chunk(&in, &checksum, &body)) == CHUNK_SOUND;) {
        if (replay->keyframes.count) {
            ended = read_steps(replay, &body) == 0;
        } else {
            read_header(replay, &body);
        }
        if (!pawl_replay_conclude(replay, &body, error)) {
            return false;
        }
    }
    if (replay->info.unfinished) {
        replay->info.dropped_bytes = in.left;
        return true;
    }
    if (state == CHUNK_SOUND) {
        return pawl_replay_conclude(replay, &in, error);
    }
    return state == CHUNK_DAMAGED ? pawl_replay_fail_checksum(error)
                                  : pawl_replay_fail_cut_short(replay, error);
}
