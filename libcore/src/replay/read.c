/* Opens the file that format.h lays out. Keyframes are decoded later, when there is a world. */
#include "../state/changes.h"
#include "format.h"
#include "schema.h"

#include <pawl/core/file.h>
#include <pawl/core/hash.h>

#include <jansson.h>
#include <string.h>

static bool check_envelope(const uint8_t *bytes, size_t size, PawlError *error)
{
    if (size == 0) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the file is empty");
    }
    if (memcmp(bytes, REPLAY_SIGNATURE, size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) != 0) {
        bool converted = size > 4 && memcmp(bytes, REPLAY_SIGNATURE, 4) == 0;
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s",
                         converted ? "the replay is damaged; was it copied as text?"
                                   : "this is not a Pawl replay");
    }
    Reader in = {bytes, size};
    pawl_get_fixed(&in, SIGNATURE_SIZE);
    uint32_t format = (uint32_t)pawl_get_fixed(&in, 4);
    size_t whole = (size_t)pawl_get_fixed(&in, 4);
    if (format > PAWL_REPLAY_FORMAT) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the replay has format %u, from a newer game; this one reads up to "
                         "format %d",
                         format, PAWL_REPLAY_FORMAT);
    }
    if (size < PREAMBLE_SIZE + CHECKSUM_SIZE || size < whole) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the replay is cut short at byte %zu",
                         size);
    }
    Reader checksum = {bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE};
    if (size > PAWL_MAX_FILE_SIZE ||
        pawl_get_fixed(&checksum, CHECKSUM_SIZE) != pawl_hash(bytes, size - CHECKSUM_SIZE, 0)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the replay is damaged: its checksum does not match");
    }
    return true;
}

static void read_header(PawlReplay *replay, Reader *in)
{
    PawlReplayInfo *info = &replay->info;
    info->game = pawl_get_text(in);
    info->content_name = pawl_get_text(in);
    Reader content = pawl_get_blob(in);
    info->content = (const char *)content.at;
    info->content_size = content.left;
    Reader tuning = pawl_get_blob(in);
    if (tuning.left) {
        replay->tuning = json_loadb((const char *)tuning.at, tuning.left, 0, NULL);
        reader_require(in, json_is_object(replay->tuning));
    }
    replay->table_schema = pawl_get_blob(in);
    replay->input_schema = pawl_get_blob(in);
    info->version = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    info->players = (uint32_t)pawl_get_varint(in, PAWL_MAX_INPUT_SIZE);
    info->seed = pawl_get_fixed(in, 8);
    replay->content_hash = pawl_get_fixed(in, 8);
    replay->most_rows = pawl_get_blob(in);
}

static void read_steps(PawlReplay *replay, Reader *in)
{
    PawlReplayInfo *info = &replay->info;
    info->steps = (uint32_t)pawl_get_varint(in, in->left);
    info->hash = pawl_get_fixed(in, 8);
    replay->hashes = pawl_get_blob(in);
    reader_require(in, replay->hashes.left == ((size_t)info->steps + 1) * STEP_HASH_SIZE);
    Reader changes = pawl_get_blob(in);
    Reader schema = replay->input_schema;
    replay->input_type = pawl_schema_get_type(&schema, &replay->arena);
    uint64_t size = replay->input_type ? (uint64_t)replay->input_type->size * info->players : 0;
    reader_require(in,
                   size && size <= PAWL_MAX_INPUT_SIZE && size * info->steps <= MOST_INPUT_BYTES);
    if (in->failed) {
        return;
    }
    replay->inputs = (PawlTable){.rows = pawl_arena_alloc(&replay->arena, info->steps, size),
                                 .capacity = info->steps,
                                 .row_size = (uint32_t)size};
    if (replay->inputs.rows) {
        pawl_rows_decode(NULL, &replay->inputs, &changes);
    }
    reader_require(in, reader_is_done(&changes) && replay->inputs.count == info->steps);
}

static bool may_follow(const Keyframe *previous, const Keyframe *keyframe)
{
    if (keyframe->kind == KEYFRAME_RESULT) {
        return previous ? previous->step < keyframe->step : keyframe->step == 0;
    }
    return previous && previous->kind == KEYFRAME_RESULT && previous->step == keyframe->step;
}

static void read_keyframes(PawlReplay *replay, Reader *in)
{
    replay->keyframe_count = (size_t)pawl_get_varint(in, in->left / 4);
    replay->keyframes = pawl_arena_alloc(&replay->arena, replay->keyframe_count, sizeof(Keyframe));
    const Keyframe *previous = NULL;
    for (size_t i = 0; replay->keyframes && i < replay->keyframe_count; i++) {
        Keyframe *keyframe = &replay->keyframes[i];
        keyframe->step = (uint32_t)pawl_get_varint(in, replay->info.steps);
        keyframe->kind = (KeyframeKind)pawl_get_varint(in, KEYFRAME_EDIT);
        keyframe->changes = pawl_get_blob(in);
        reader_require(in, may_follow(previous, keyframe));
        previous = keyframe;
    }
    reader_require(in, previous && previous->step == replay->info.steps &&
                           previous->kind == KEYFRAME_RESULT);
}

PawlReplay *pawl_replay_parse(const void *bytes, size_t size, const PawlAllocator *allocator,
                              PawlError *error)
{
    if (!check_envelope(bytes, size, error)) {
        return NULL;
    }
    PawlArena arena = {.allocator = allocator};
    PawlReplay *replay = pawl_arena_alloc(&arena, 1, sizeof *replay + size);
    if (!replay) {
        pawl_fail_memory(error);
        return NULL;
    }
    replay->arena = arena;
    const uint8_t *copy = memcpy(replay + 1, bytes, size);
    Reader in = {copy + PREAMBLE_SIZE, size - PREAMBLE_SIZE - CHECKSUM_SIZE};
    read_header(replay, &in);
    read_steps(replay, &in);
    read_keyframes(replay, &in);
    if (replay->arena.failed) {
        pawl_fail_memory(error);
    } else if (!reader_is_done(&in)) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the replay is malformed near byte %td",
                  in.at - copy);
    } else {
        return replay;
    }
    pawl_replay_destroy(replay);
    return NULL;
}

PawlReplay *pawl_replay_read(const char *path, const PawlAllocator *allocator, PawlError *error)
{
    PawlBuffer bytes = {.allocator = allocator};
    PawlReplay *replay = pawl_file_read(path, &bytes, error)
                             ? pawl_replay_parse(bytes.data, bytes.size, allocator, error)
                             : NULL;
    pawl_buffer_free(&bytes);
    return replay;
}

void pawl_replay_destroy(PawlReplay *replay)
{
    if (replay) {
        json_decref(replay->tuning);
        pawl_arena_free(&replay->arena);
    }
}

const PawlReplayInfo *pawl_replay_info(const PawlReplay *replay)
{
    return &replay->info;
}

PawlJson pawl_replay_tuning(const PawlReplay *replay, PawlIssues *issues)
{
    return (PawlJson){.value = replay->tuning, .issues = issues};
}
