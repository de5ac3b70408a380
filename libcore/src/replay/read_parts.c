/* What the formats have in common. Keyframes and inputs are decoded later, when there is a world.
 */
#include "format.h"
#include "schema.h"

#include <jansson.h>

json_t *pawl_replay_read_object(PawlReplay *replay, Reader *in)
{
    Reader text = pawl_get_blob(in);
    if (!text.left) {
        return NULL;
    }
    PawlError error = {0};
    json_t *object = pawl_json_parse_value((const char *)text.at, text.left, &error);
    replay->out_of_memory |= error.cause == PAWL_CAUSE_MEMORY;
    reader_require(in, json_is_object(object));
    return object;
}

void pawl_replay_read_world(PawlReplay *replay, Reader *in)
{
    PawlReplayInfo *info = &replay->info;
    info->game = pawl_get_text(in);
    info->content_name = pawl_get_text(in);
    Reader content = pawl_get_blob(in);
    info->content = (const char *)content.at;
    info->content_size = content.left;
    replay->tuning = pawl_replay_read_object(replay, in);
    replay->table_schema = pawl_get_blob(in);
    replay->input_schema = pawl_get_blob(in);
    info->version = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    info->players = (uint32_t)pawl_get_varint(in, PAWL_MAX_INPUT_SIZE);
    info->seed = pawl_get_fixed(in, 8);
    replay->content_hash = pawl_get_fixed(in, 8);
    Reader schema = replay->input_schema;
    replay->input_type = pawl_schema_get_type(&schema, &replay->arena);
    uint64_t size = replay->input_type ? (uint64_t)replay->input_type->size * info->players : 0;
    reader_require(in, size && size <= PAWL_MAX_INPUT_SIZE);
}

void pawl_replay_add_span(PawlReplay *replay, Span span, Reader *in)
{
    replay->out_of_memory |= !pawl_array_reserve(replay->file.allocator, &replay->spans, 1);
    reader_require(in, !replay->out_of_memory);
    if (!in->failed) {
        replay->spans.items[replay->spans.count++] = span;
    }
}

Keyframe pawl_replay_get_keyframe(Reader *in)
{
    Keyframe keyframe = {.step = (uint32_t)pawl_get_varint(in, UINT32_MAX)};
    uint64_t kind = pawl_get_varint(in, KEYFRAME_EDIT | KEYFRAME_RELATIVE);
    keyframe.kind = (uint8_t)(kind % KEYFRAME_RELATIVE);
    keyframe.relative = kind & KEYFRAME_RELATIVE;
    keyframe.changes = pawl_get_blob(in);
    reader_require(in, keyframe.kind < KEYFRAME_KIND_COUNT && kind != KEYFRAME_RELATIVE);
    return keyframe;
}

/* Keyframes in the order in which they are played. */
static uint64_t rank(const Keyframe *keyframe)
{
    return 2 * (uint64_t)keyframe->step + (keyframe->kind != KEYFRAME_RESULT);
}

void pawl_replay_add_keyframe(PawlReplay *replay, Keyframe keyframe, Reader *in)
{
    size_t count = replay->keyframes.count;
    reader_require(in, rank(&keyframe) <= 2 * (uint64_t)replay->info.steps);
    reader_require(in, count ? rank(&replay->keyframes.items[count - 1]) < rank(&keyframe)
                             : rank(&keyframe) == 0);
    replay->out_of_memory |= !pawl_array_reserve(replay->file.allocator, &replay->keyframes, 1);
    reader_require(in, !replay->out_of_memory);
    if (!in->failed) {
        replay->keyframes.items[replay->keyframes.count++] = keyframe;
    }
}

size_t pawl_replay_keyframe_before(const PawlReplay *replay, uint32_t step)
{
    size_t low = 0;
    for (size_t high = replay->keyframes.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(rank(&replay->keyframes.items[middle]) <= 2 * (uint64_t)step ? &low : &high) = middle;
    }
    while (replay->keyframes.items[low].relative) {
        low--;
    }
    return low;
}

const Span *pawl_replay_span(const PawlReplay *replay, uint32_t step)
{
    size_t low = 0;
    for (size_t high = replay->spans.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(replay->spans.items[middle].from < step ? &low : &high) = middle;
    }
    return &replay->spans.items[low];
}

uint32_t pawl_replay_hash(const PawlReplay *replay, uint32_t step)
{
    if (step == 0) {
        return replay->first_hash;
    }
    const Span *span = pawl_replay_span(replay, step);
    Reader at = {.at = span->hashes + (size_t)(step - span->from - 1) * STEP_HASH_SIZE,
                 .left = STEP_HASH_SIZE};
    return (uint32_t)pawl_get_fixed(&at, STEP_HASH_SIZE);
}

bool pawl_replay_fail_cut_short(const PawlReplay *replay, PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the replay is cut short at byte %zu",
                     replay->file.size);
}

bool pawl_replay_fail_checksum(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "the replay is damaged: its checksum does not match");
}

bool pawl_replay_conclude(const PawlReplay *replay, const Reader *in, PawlError *error)
{
    if (replay->out_of_memory || replay->arena.failed) {
        return pawl_fail_memory(error);
    }
    return reader_is_done(in) ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the replay is malformed near byte %td",
                     (const char *)in->at - replay->file.data);
}
