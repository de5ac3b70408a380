/* Turns a recording into the file that format.h lays out. */
#include "recording.h"

#include "../json/layout.h"
#include "../state/block.h"
#include "../state/changes.h"
#include "../state/settings.h"
#include "schema.h"

#include <pawl/core/file.h>
#include <pawl/core/hash.h>

#include <jansson.h>

/* Moves `part` into `out` as a blob. */
static void put_part(PawlBuffer *out, PawlBuffer *part)
{
    out->failed |= part->failed;
    pawl_put_blob(out, part->data, part->size);
    pawl_buffer_free(part);
}

static bool put_object(PawlBuffer *out, const json_t *object, PawlError *error)
{
    PawlBuffer part = {.allocator = out->allocator};
    if (object && !pawl_json_check_readable(object, error)) {
        return false;
    }
    if (object) {
        pawl_json_write_to_depth(object, 0, &part);
    }
    bool fits = part.size <= PAWL_MAX_FILE_SIZE;
    put_part(out, &part);
    return fits ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "a replay's tuning is over the limit of %zu MiB", PAWL_MAX_FILE_SIZE >> 20);
}

static void put_most_rows(PawlBuffer *out, const PawlRecorder *recorder)
{
    PawlBuffer part = {.allocator = out->allocator};
    for (size_t i = 0; i < recorder->first->tables.count; i++) {
        if (!recorder->first->tables.items[i].desc.left_out_because) {
            pawl_put_varint(&part, recorder->most_rows[i]);
        }
    }
    put_part(out, &part);
}

static bool put_world(PawlBuffer *out, const PawlStepper *stepper, const PawlRecorderDesc *desc,
                      PawlError *error)
{
    pawl_put_text(out, stepper->game);
    pawl_put_text(out, desc->content_name);
    pawl_put_blob(out, desc->content, desc->content_size);
    if (!put_object(out, desc->tuning, error)) {
        return false;
    }
    PawlBuffer part = {.allocator = out->allocator};
    pawl_schema_put_tables(&part, stepper->state);
    put_part(out, &part);
    pawl_schema_put_type(&part, stepper->input_type);
    put_part(out, &part);
    pawl_put_varint(out, stepper->version);
    pawl_put_varint(out, stepper->players);
    pawl_put_fixed(out, desc->seed, 8);
    pawl_put_fixed(out, stepper->state->content_hash, 8);
    pawl_put_varint(out, stepper->engine_version);
    json_t *settings = pawl_settings_to_json(stepper->state);
    bool ok = settings ? put_object(out, settings, error) : pawl_fail_memory(error);
    json_decref(settings);
    return ok;
}

bool pawl_replay_put_header(PawlRecorder *recorder, const PawlRecorderDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlBuffer *out = &recorder->header;
    const PawlStepper *stepper = &recorder->driver.stepper;
    if (desc->tuning && !json_is_object(desc->tuning)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a replay's tuning must be an object");
    }
    if (!pawl_schema_check_type(stepper->input_type, error) ||
        !put_world(out, stepper, desc, error)) {
        return false;
    }
    pawl_put_fixed(out, recorder->last_hash, 8);
    put_most_rows(out, recorder);
    PawlBuffer part = {.allocator = out->allocator};
    pawl_block_encode(NULL, recorder->first, &part);
    put_part(out, &part);
    return !out->failed || pawl_fail_memory(error);
}

void pawl_replay_put_keyframe(PawlBuffer *out, uint32_t step, unsigned kind,
                              const PawlBuffer *changes)
{
    out->failed |= changes->failed;
    pawl_put_varint(out, step);
    pawl_put_varint(out, kind);
    pawl_put_blob(out, changes->data, changes->size);
}

Reader pawl_segment_keyframes_after(const Segment *segment, uint32_t step, bool with_its_jump)
{
    Reader rest = {.at = (const uint8_t *)segment->keyframes.data, .left = segment->keyframes.size};
    for (Reader next = rest; next.left; rest = next) {
        Keyframe keyframe = pawl_replay_get_keyframe(&next);
        if (keyframe.step + (with_its_jump && keyframe.kind != KEYFRAME_RESULT) > step) {
            break;
        }
    }
    return rest;
}

/* Returns where the body starts. */
static size_t open_chunk(PawlBuffer *out)
{
    pawl_put_fixed(out, 0, CHUNK_HEAD_SIZE);
    return out->size;
}

static void close_chunk(PawlBuffer *out, size_t start, FileEnd *end)
{
    if (!out->failed) {
        pack_fixed((uint8_t *)out->data + start - CHUNK_HEAD_SIZE, out->size - start,
                   CHUNK_HEAD_SIZE);
        end->checksum = pawl_hash(out->data + start, out->size - start, end->checksum);
        pawl_put_fixed(out, end->checksum, CHECKSUM_SIZE);
    }
}

FileEnd pawl_replay_put_start(PawlBuffer *out, const PawlRecorder *recorder, bool whole)
{
    FileEnd end = {0};
    pawl_buffer_append(out, REPLAY_SIGNATURE, SIGNATURE_SIZE);
    pawl_put_fixed(out, PAWL_REPLAY_FORMAT, FORMAT_SIZE);
    size_t start = open_chunk(out);
    pawl_buffer_append(out, recorder->header.data, recorder->header.size);
    pawl_put_varint(out, whole);
    close_chunk(out, start, &end);
    return end;
}

/* Of a segment, from row `first` on. */
static void put_inputs(PawlBuffer *out, const PawlRecorder *recorder, size_t segment,
                       uint32_t first)
{
    const PawlBuffer *packed = &recorder->segments.items[segment]->inputs;
    if (packed->size && first == 0) {
        pawl_put_blob(out, packed->data, packed->size);
        return;
    }
    PawlTable inputs = recorder->inputs;
    void *unpacked = NULL;
    if (packed->size) {
        inputs.rows = unpacked = pawl_alloc(out->allocator, SPAN_STEPS, inputs.row_size);
        if (!unpacked) {
            out->failed = true;
            return;
        }
        pawl_rows_decode(NULL, &inputs,
                         &(Reader){.at = (const uint8_t *)packed->data, .left = packed->size});
    }
    inputs.rows = pawl_table_row(&inputs, first);
    inputs.count -= first;
    PawlBuffer part = {.allocator = out->allocator};
    pawl_rows_encode(NULL, &inputs, &part);
    put_part(out, &part);
    pawl_free(out->allocator, unpacked);
}

void pawl_replay_put_steps(PawlBuffer *out, const PawlRecorder *recorder, FileEnd *end)
{
    while (end->steps < recorder->steps) {
        const Segment *segment = recorder->segments.items[end->steps / SPAN_STEPS];
        uint32_t first = end->steps % SPAN_STEPS;
        uint32_t left = recorder->steps - end->steps;
        uint32_t count = left < SPAN_STEPS - first ? left : SPAN_STEPS - first;
        size_t start = open_chunk(out);
        pawl_put_varint(out, end->steps);
        pawl_put_varint(out, count);
        pawl_put_fixed(out, segment->last_hash, 8);
        put_most_rows(out, recorder);
        pawl_put_blob(out, &segment->results[first], (size_t)count * STEP_HASH_SIZE);
        put_inputs(out, recorder, end->steps / SPAN_STEPS, first);
        Reader keyframes = pawl_segment_keyframes_after(segment, end->steps, true);
        pawl_buffer_append(out, keyframes.at, keyframes.left);
        close_chunk(out, start, end);
        end->steps += count;
    }
}

/* The last step's values, so that a divergence shortly before the end can be put into words. */
static void put_ending(PawlBuffer *out, const PawlRecorder *recorder, FileEnd *end)
{
    uint32_t steps = recorder->steps;
    size_t start = open_chunk(out);
    pawl_put_varint(out, steps);
    pawl_put_varint(out, 0);
    pawl_put_fixed(out, recorder->last_hash, 8);
    put_most_rows(out, recorder);
    pawl_put_blob(out, NULL, 0);
    pawl_put_blob(out, NULL, 0);
    const Segment *last = recorder->segments.items[recorder->segments.count - 1];
    if (steps && !pawl_segment_keyframes_after(last, steps - 1, false).left) {
        PawlBuffer changes = {.allocator = out->allocator};
        pawl_block_encode(recorder->first, recorder->last, &changes);
        pawl_replay_put_keyframe(out, steps, KEYFRAME_RESULT, &changes);
        pawl_buffer_free(&changes);
    }
    close_chunk(out, start, end);
}

bool pawl_replay_check_output(const PawlBuffer *out, uint64_t size, PawlError *error)
{
    if (out->failed) {
        return pawl_fail_memory(error);
    }
    return size <= PAWL_MAX_REPLAY_SIZE ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "the replay would be over the limit of %zu MiB", PAWL_MAX_REPLAY_SIZE >> 20);
}

static bool put_file(const PawlRecorder *recorder, PawlBuffer *out, PawlError *error)
{
    if (recorder->out_of_memory) {
        return pawl_fail_memory(error);
    }
    size_t start = out->size;
    FileEnd end = pawl_replay_put_start(out, recorder, true);
    pawl_replay_put_steps(out, recorder, &end);
    put_ending(out, recorder, &end);
    return pawl_replay_check_output(out, out->size - start, error);
}

static bool check_playable(const PawlRecorder *recorder, PawlError *error)
{
    const PawlError *cause = &recorder->unplayable;
    return !cause->cause ||
           pawl_fail(error, cause->cause, cause->path,
                     "the replay plays only to step %u, after which the state was set to one that "
                     "cannot be loaded: %s",
                     recorder->unplayable_step, cause->message);
}

bool pawl_recorder_encode(const PawlRecorder *recorder, PawlBuffer *bytes, PawlError *error)
{
    return put_file(recorder, bytes, error) && check_playable(recorder, error);
}

bool pawl_recorder_write(const PawlRecorder *recorder, const char *path, PawlError *error)
{
    PawlBuffer bytes = {.allocator = recorder->driver.allocator};
    bool ok = put_file(recorder, &bytes, error) &&
              pawl_file_write(path, bytes.data, bytes.size, error) &&
              check_playable(recorder, error);
    pawl_buffer_free(&bytes);
    return ok;
}
