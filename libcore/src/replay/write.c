/* Turns a recording into the file that format.h lays out. */
#include "recording.h"

#include "../json_layout.h"
#include "../state/block.h"
#include "../state/changes.h"
#include "schema.h"

#include <pawl/core/file.h>
#include <pawl/core/hash.h>

/* Moves `part` into `out` as a blob. */
static void put_part(PawlBuffer *out, PawlBuffer *part)
{
    out->failed |= part->failed;
    pawl_put_blob(out, part->data, part->size);
    pawl_buffer_free(part);
}

void pawl_replay_put_header(PawlBuffer *out, const PawlStepper *stepper,
                            const PawlRecorderDesc *desc)
{
    pawl_put_text(out, stepper->game);
    pawl_put_text(out, desc->content_name);
    pawl_put_blob(out, desc->content, desc->content_size);
    PawlBuffer part = {.allocator = out->allocator};
    if (desc->tuning) {
        pawl_json_write_to_depth(desc->tuning, 0, &part);
    }
    put_part(out, &part);
    pawl_schema_put_tables(&part, stepper->state);
    put_part(out, &part);
    pawl_schema_put_type(&part, stepper->input_type);
    put_part(out, &part);
    pawl_put_varint(out, stepper->version + stepper->engine_version);
    pawl_put_varint(out, stepper->players);
    pawl_put_fixed(out, desc->seed, 8);
    pawl_put_fixed(out, stepper->state->content_hash, 8);
}

/* What part of a recording goes into the file. */
typedef struct Excerpt {
    uint32_t steps;    /* all of them, or up to a keyframe of a result */
    uint64_t interval; /* a multiple of the recorder's, to drop keyframes that only help seeking */
} Excerpt;

static bool includes(const PawlRecorder *recorder, Excerpt excerpt, size_t index)
{
    const Mark *mark = &marks_of(recorder)[index];
    if (mark->step >= excerpt.steps) {
        return mark->step == excerpt.steps && mark->kind == KEYFRAME_RESULT;
    }
    return mark->kind != KEYFRAME_RESULT || mark->step % excerpt.interval == 0 ||
           (index + 1 < mark_count(recorder) && mark[1].step == mark->step);
}

static void put_keyframes(PawlBuffer *out, const PawlRecorder *recorder, Excerpt excerpt)
{
    const Mark *marks = marks_of(recorder);
    bool ends_between = marks[mark_count(recorder) - 1].step < excerpt.steps;
    size_t count = ends_between;
    for (size_t i = 0; i < mark_count(recorder); i++) {
        count += includes(recorder, excerpt, i);
    }
    pawl_put_varint(out, count);
    for (size_t i = 0; i < mark_count(recorder); i++) {
        if (includes(recorder, excerpt, i)) {
            pawl_put_varint(out, marks[i].step);
            pawl_put_varint(out, marks[i].kind);
            pawl_put_blob(out, recorder->changes.data + marks[i].start,
                          marks[i].end - marks[i].start);
        }
    }
    if (ends_between) {
        pawl_put_varint(out, excerpt.steps);
        pawl_put_varint(out, KEYFRAME_RESULT);
        PawlBuffer part = {.allocator = out->allocator};
        pawl_block_encode(recorder->first, recorder->last, &part);
        put_part(out, &part);
    }
}

static void put_body(PawlBuffer *out, const PawlRecorder *recorder, Excerpt excerpt)
{
    pawl_buffer_append(out, recorder->header.data, recorder->header.size);
    PawlBuffer part = {.allocator = out->allocator};
    for (size_t i = 0; i < recorder->first->table_count; i++) {
        if (!recorder->first->tables[i].desc.left_out_because) {
            pawl_put_varint(&part, recorder->most_rows[i]);
        }
    }
    put_part(out, &part);
    pawl_put_varint(out, excerpt.steps);
    pawl_put_fixed(out, hash_at(recorder, excerpt.steps), 8);
    for (uint32_t step = 0; step <= excerpt.steps; step++) {
        pawl_put_fixed(&part, hash_at(recorder, step), STEP_HASH_SIZE);
    }
    put_part(out, &part);
    PawlTable inputs = {.rows = recorder->inputs.data,
                        .count = excerpt.steps,
                        .row_size = recorder->driver.input_size};
    pawl_rows_encode(NULL, &inputs, &part);
    put_part(out, &part);
    put_keyframes(out, recorder, excerpt);
}

/* Thins the keyframes while they take over half a file, and then shortens the run by a quarter.
 * Returns false if there is nothing left to drop. */
static bool shrink(const PawlRecorder *recorder, Excerpt *excerpt)
{
    const Mark *marks = marks_of(recorder);
    size_t keyframe_bytes = 0;
    uint32_t earlier = 0;
    for (size_t i = 0; i < mark_count(recorder); i++) {
        keyframe_bytes += includes(recorder, *excerpt, i) ? marks[i].end - marks[i].start : 0;
        earlier = marks[i].step <= excerpt->steps / 4 * 3 ? marks[i].step : earlier;
    }
    if (keyframe_bytes > PAWL_MAX_FILE_SIZE / 2 && excerpt->interval < excerpt->steps) {
        excerpt->interval *= 2;
        return true;
    }
    excerpt->steps = earlier;
    return earlier > 0;
}

bool pawl_recorder_encode(const PawlRecorder *recorder, PawlBuffer *bytes, PawlError *error)
{
    if (has_failed(recorder)) {
        return pawl_fail_memory(error);
    }
    size_t start = bytes->size;
    Excerpt excerpt = {recorder->steps, recorder->interval};
    for (;;) {
        pawl_buffer_append(bytes, REPLAY_SIGNATURE, SIGNATURE_SIZE);
        pawl_put_fixed(bytes, PAWL_REPLAY_FORMAT, 8); /* and room for the size */
        put_body(bytes, recorder, excerpt);
        if (bytes->failed || (bytes->size - start + CHECKSUM_SIZE <= PAWL_MAX_FILE_SIZE &&
                              excerpt.steps <= MOST_INPUT_BYTES / recorder->driver.input_size)) {
            break;
        }
        bytes->size = start;
        if (!shrink(recorder, &excerpt)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the replay would be over the limit of %zu MiB",
                             PAWL_MAX_FILE_SIZE >> 20);
        }
    }
    if (!bytes->failed) {
        uint8_t *file = (uint8_t *)bytes->data + start;
        pack_fixed(file + PREAMBLE_SIZE - 4, bytes->size - start + CHECKSUM_SIZE, 4);
        pawl_put_fixed(bytes, pawl_hash(file, bytes->size - start, 0), CHECKSUM_SIZE);
    }
    if (bytes->failed) {
        return pawl_fail_memory(error);
    }
    return excerpt.steps == recorder->steps ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "the replay holds only the first %u of %u steps, to stay within %zu MiB",
                     excerpt.steps, recorder->steps, PAWL_MAX_FILE_SIZE >> 20);
}

bool pawl_recorder_write(const PawlRecorder *recorder, const char *path, PawlError *error)
{
    PawlBuffer bytes = {.allocator = recorder->driver.allocator};
    bool ok = pawl_recorder_encode(recorder, &bytes, error);
    if (bytes.size && !bytes.failed) {
        ok &= pawl_file_write(path, bytes.data, bytes.size, error);
    }
    pawl_buffer_free(&bytes);
    return ok;
}
