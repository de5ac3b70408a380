/* Opens a replay of any format. */
#include "../state/large_file.h"
#include "format.h"

#include <jansson.h>
#include <string.h>

static bool check_signature(const void *bytes, size_t size, PawlError *error)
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
    return true;
}

static bool read_file(PawlReplay *replay, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    Reader in = {.at = (const uint8_t *)replay->file.data, .left = replay->file.size};
    pawl_get_fixed(&in, SIGNATURE_SIZE);
    uint32_t format = (uint32_t)pawl_get_fixed(&in, FORMAT_SIZE);
    if (in.failed) {
        return pawl_replay_fail_cut_short(replay, error);
    }
    if (format > PAWL_REPLAY_FORMAT) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the replay has format %u, from a newer game; this one reads up to "
                         "format %d",
                         format, PAWL_REPLAY_FORMAT);
    }
    return (format <= 1 ? pawl_replay_read_format_1 : pawl_replay_read_chunks)(replay, in, error);
}

/* Takes over `file`, whose signature has passed. */
static PawlReplay *open_replay(PawlBuffer file, PawlError *error)
{
    PawlArena arena = {.allocator = file.allocator};
    PawlReplay *replay = file.failed ? NULL : pawl_arena_alloc(&arena, 1, sizeof *replay);
    if (!replay) {
        pawl_buffer_free(&file);
        pawl_fail_memory(error);
        return NULL;
    }
    replay->arena = arena;
    replay->file = file;
    if (!read_file(replay, error)) {
        pawl_replay_destroy(replay);
        return NULL;
    }
    return replay;
}

PawlReplay *pawl_replay_parse(const void *bytes, size_t size, const PawlAllocator *allocator,
                              PawlError *error)
{
    if (!check_signature(bytes, size, error)) {
        return NULL;
    }
    PawlBuffer file = {.allocator = allocator};
    pawl_buffer_append(&file, bytes, size);
    return open_replay(file, error);
}

PawlReplay *pawl_replay_read(const char *path, const PawlAllocator *allocator, PawlError *error)
{
    PawlBuffer file = {.allocator = allocator};
    if (!pawl_large_file_read(path, REPLAY_SIGNATURE, PAWL_MAX_REPLAY_SIZE, &file, error) ||
        !check_signature(file.data, file.size, error)) {
        pawl_buffer_free(&file);
        return NULL;
    }
    return open_replay(file, error);
}

void pawl_replay_destroy(PawlReplay *replay)
{
    if (replay) {
        json_decref(replay->tuning);
        json_decref(replay->settings);
        pawl_array_free(replay->file.allocator, &replay->spans);
        pawl_array_free(replay->file.allocator, &replay->keyframes);
        pawl_buffer_free(&replay->file);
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
