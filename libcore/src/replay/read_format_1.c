/* Format 1 is one piece, with no relative keyframes. After the signature and the format:
 *
 *     size of the file (4 bytes)
 *     the header of format.h, as far as the content hash; its version is the engine's plus the
 * game's the most rows that each table holds in any keyframe                blob of varints steps
 * (varint), last hash (8) the low 4 bytes of each state's hash, from step 0                  blob
 *     inputs, a row per step                                             blob of changes
 *     keyframes (varint), and then each, from that of step 0
 *     checksum of all the above (8) */
#include "format.h"

#include <pawl/core/hash.h>

#define MOST_INPUT_BYTES ((uint64_t)256 << 20)

static void read_steps(PawlReplay *replay, Reader *in)
{
    PawlReplayInfo *info = &replay->info;
    info->steps = replay->longest_span = (uint32_t)pawl_get_varint(in, in->left);
    info->hash = pawl_get_fixed(in, 8);
    Reader hashes = pawl_get_blob(in);
    replay->first_hash = (uint32_t)pawl_get_fixed(&hashes, STEP_HASH_SIZE);
    reader_require(in, !hashes.failed && hashes.left == (size_t)info->steps * STEP_HASH_SIZE);
    reader_require(in, !in->failed &&
                           (uint64_t)replay->input_type->size * info->players * info->steps <=
                               MOST_INPUT_BYTES);
    pawl_replay_add_span(replay, (Span){.hashes = hashes.at, .inputs = pawl_get_blob(in)}, in);
}

bool pawl_replay_read_format_1(PawlReplay *replay, Reader in, PawlError *error)
{
    size_t size = replay->file.size;
    if (pawl_get_fixed(&in, 4) > size || in.left < CHECKSUM_SIZE) {
        return pawl_replay_fail_cut_short(replay, error);
    }
    in.left -= CHECKSUM_SIZE;
    Reader checksum = {.at = in.at + in.left, .left = CHECKSUM_SIZE};
    if (pawl_get_fixed(&checksum, CHECKSUM_SIZE) !=
        pawl_hash(replay->file.data, size - CHECKSUM_SIZE, 0)) {
        return pawl_replay_fail_checksum(error);
    }
    pawl_replay_read_world(replay, &in);
    replay->most_rows = pawl_get_blob(&in);
    read_steps(replay, &in);
    for (uint64_t left = pawl_get_varint(&in, in.left); left && !in.failed; left--) {
        pawl_replay_add_keyframe(replay, pawl_replay_get_keyframe(&in), &in);
    }
    reader_require(&in, replay->keyframes.count > 0);
    return pawl_replay_conclude(replay, &in, error);
}
