/* Keeps a run in memory; write.c makes the file. */
#include "recording.h"

#include "../state/block.h"
#include "../state/changes.h"
#include "../state/repair.h"

#include <pawl/core/check.h>

#include <string.h>

enum {
    DEFAULT_INTERVAL = 300,
    KEYFRAME_BYTES_PER_STEP = 256, /* the limit under an adaptive interval */
    STEPS_BETWEEN_WHOLE_JUMPS = 30,
};

static Segment *last_segment(const PawlRecorder *recorder)
{
    return recorder->segments.items[recorder->segments.count - 1];
}

/* Packs the inputs of the last segment, which is full, and starts another. */
static bool add_segment(PawlRecorder *recorder)
{
    const PawlAllocator *allocator = recorder->driver.allocator;
    if (recorder->segments.count) {
        recorder->scratch.size = 0;
        pawl_rows_encode(NULL, &recorder->inputs, &recorder->scratch);
        PawlBuffer *packed = &last_segment(recorder)->inputs;
        pawl_buffer_append(packed, recorder->scratch.data, recorder->scratch.size);
        if (packed->failed || recorder->scratch.failed) {
            return false;
        }
    }
    Segment *segment = pawl_array_reserve(allocator, &recorder->segments, 1)
                           ? pawl_alloc(allocator, 1, sizeof *segment)
                           : NULL;
    if (segment) {
        segment->inputs.allocator = segment->keyframes.allocator = allocator;
        recorder->segments.items[recorder->segments.count++] = segment;
        recorder->inputs.count = 0;
    }
    return segment != NULL;
}

static void drop_segment(PawlRecorder *recorder)
{
    Segment *segment = recorder->segments.items[--recorder->segments.count];
    pawl_buffer_free(&segment->inputs);
    pawl_buffer_free(&segment->keyframes);
    pawl_free(recorder->driver.allocator, segment);
}

/* Leaves the changes in `scratch`, and returns their size. */
static size_t encode(PawlRecorder *recorder, const PawlState *base, const PawlState *target)
{
    recorder->scratch.size = 0;
    pawl_block_encode(base, target, &recorder->scratch);
    return recorder->scratch.size;
}

static void keep_encoded(PawlRecorder *recorder, unsigned kind)
{
    PawlBuffer *keyframes = &last_segment(recorder)->keyframes;
    pawl_replay_put_keyframe(keyframes, recorder->steps, kind, &recorder->scratch);
    recorder->out_of_memory |= keyframes->failed;
}

/* An adaptive interval doubles until the keyframe fits its budget. It depends only on the step and
 * the size, so a rollback has nothing of it to undo. */
static void consider_keyframe(PawlRecorder *recorder)
{
    size_t size = encode(recorder, recorder->first, recorder->last);
    uint64_t interval = recorder->interval;
    while (recorder->adaptive_interval && size > interval * KEYFRAME_BYTES_PER_STEP) {
        interval *= 2;
    }
    if (recorder->steps % interval == 0) {
        keep_encoded(recorder, KEYFRAME_RESULT);
    }
}

static void note_row_counts(PawlRecorder *recorder, const PawlState *state)
{
    for (size_t i = 0; i < recorder->first->tables.count; i++) {
        uint32_t count = state->tables.items[i].table->count;
        recorder->most_rows[i] = count > recorder->most_rows[i] ? count : recorder->most_rows[i];
    }
}

static void note_result(PawlRecorder *recorder)
{
    const PawlState *live = recorder->driver.stepper.state;
    recorder->last_hash = pawl_state_hash(live);
    pawl_state_copy(recorder->last, live);
    note_row_counts(recorder, live);
    recorder->restores_seen = live->restores;
    recorder->writes_seen = live->declared_writes;
}

/* Forgets step `step` + 1 and those after it, but not a jump that led to it. */
static void go_back_to(PawlRecorder *recorder, uint32_t step)
{
    if (recorder->segments.count > step / SPAN_STEPS + 1) {
        while (recorder->segments.count > step / SPAN_STEPS + 1) {
            drop_segment(recorder);
        }
        PawlBuffer *packed = &last_segment(recorder)->inputs;
        pawl_rows_decode(NULL, &recorder->inputs,
                         &(Reader){.at = (const uint8_t *)packed->data, .left = packed->size});
        pawl_buffer_free(packed);
    }
    Segment *segment = last_segment(recorder);
    segment->keyframes.size -= pawl_segment_keyframes_after(segment, step, false).left;
    recorder->inputs.count = step % SPAN_STEPS;
    recorder->steps = step;
    FileEnd *streamed = &recorder->stream.end;
    streamed->steps = step < streamed->steps ? step : streamed->steps;
    if (recorder->unplayable_step > step) {
        recorder->unplayable.cause = PAWL_CAUSE_NONE;
    }
}

/* Goes back to the last step that was run on the state with `hash`, if any was. */
static bool roll_back(PawlRecorder *recorder, uint64_t hash)
{
    for (uint32_t step = recorder->steps; step-- > 0;) {
        if (recorder->segments.items[step / SPAN_STEPS]->starts[step % SPAN_STEPS] == hash) {
            go_back_to(recorder, step);
            return true;
        }
    }
    return false;
}

/* A restore is kept whole, so that another version of the game can follow it. Writes, and restores
 * that come in quick succession, are kept as their changes, which are usually small. */
static void keep_outside_change(PawlRecorder *recorder, bool restored)
{
    const PawlState *live = recorder->driver.stepper.state;
    PawlError cause;
    if (!recorder->unplayable.cause && !pawl_state_check(live, live, &cause)) {
        recorder->unplayable = cause;
        recorder->unplayable_step = recorder->steps;
    }
    note_row_counts(recorder, live);
    if (restored && (!recorder->last_jump ||
                     recorder->steps - recorder->last_jump + 1 >= STEPS_BETWEEN_WHOLE_JUMPS)) {
        recorder->last_jump = recorder->steps + 1;
        encode(recorder, recorder->first, live);
        keep_encoded(recorder, KEYFRAME_JUMP);
        return;
    }
    bool meant = restored || live->declared_writes != recorder->writes_seen;
    encode(recorder, recorder->last, live);
    keep_encoded(recorder, KEYFRAME_RELATIVE | (meant ? KEYFRAME_JUMP : KEYFRAME_EDIT));
}

/* Notes what the step is run on. Returns its inputs as they are kept, or NULL for no memory. */
static const void *begin_step(PawlRecorder *recorder, const void *inputs, bool again)
{
    const PawlStepper *game = &recorder->driver.stepper;
    bool changed = pawl_state_diff(recorder->last, game->state, NULL);
    bool restored = game->state->restores != recorder->restores_seen;
    uint64_t hash = changed ? pawl_state_hash(game->state) : recorder->last_hash;
    bool rolled_back = changed && restored && again && roll_back(recorder, hash);
    if (recorder->inputs.count == SPAN_STEPS && !add_segment(recorder)) {
        return NULL;
    }
    if (changed && !rolled_back) {
        keep_outside_change(recorder, restored);
    }
    last_segment(recorder)->starts[recorder->inputs.count] = hash;
    char *kept = pawl_table_row(&recorder->inputs, recorder->inputs.count++);
    memcpy(kept, inputs, recorder->driver.input_size);
    for (uint32_t player = 0; player < game->players; player++) {
        pawl_row_repair(game->input_type, kept + (size_t)player * game->input_type->size);
    }
    return kept;
}

static void end_step(PawlRecorder *recorder)
{
    note_result(recorder);
    Segment *segment = last_segment(recorder);
    segment->results[recorder->steps++ % SPAN_STEPS] = (uint32_t)recorder->last_hash;
    segment->last_hash = recorder->last_hash;
    if (recorder->steps % recorder->interval == 0) {
        consider_keyframe(recorder);
    }
}

static void step_game(const PawlRecorder *recorder, const void *inputs, bool again)
{
    Driver driver = recorder->driver;
    const SyncCheckLink *sync_check = driver.stepper.state->sync_check;
    if (sync_check && sync_check->plain.step == driver.stepper.step &&
        sync_check->plain.user == driver.stepper.user) {
        driver.stepper = sync_check->checked;
    }
    driver_step(&driver, inputs, again);
}

static void step_and_record(void *user, const void *inputs, bool again)
{
    PawlRecorder *recorder = user;
    const void *kept = recorder->out_of_memory ? NULL : begin_step(recorder, inputs, again);
    recorder->out_of_memory |= !kept;
    step_game(recorder, kept ? kept : inputs, again);
    if (kept) {
        end_step(recorder);
    }
    if (!again) {
        pawl_recorder_flush_if_due(recorder);
    }
}

PawlStepper pawl_recorder_stepper(PawlRecorder *recorder)
{
    return driver_wrap(&recorder->driver, step_and_record);
}

static bool start(PawlRecorder *recorder, const PawlRecorderDesc *desc, PawlError *error)
{
    const PawlState *live = recorder->driver.stepper.state;
    if (!pawl_state_check(live, live, error)) {
        return false;
    }
    recorder->header = recorder->scratch = (PawlBuffer){.allocator = live->allocator};
    recorder->adaptive_interval = !desc->keyframe_interval;
    recorder->interval = recorder->adaptive_interval ? DEFAULT_INTERVAL : desc->keyframe_interval;
    recorder->first = pawl_state_clone(live, NULL);
    recorder->last = pawl_state_clone(live, NULL);
    recorder->most_rows = pawl_alloc(live->allocator, live->tables.count, sizeof(uint32_t));
    recorder->inputs = (PawlTable){
        .rows = pawl_alloc(live->allocator, SPAN_STEPS, recorder->driver.input_size),
        .capacity = SPAN_STEPS,
        .row_size = recorder->driver.input_size,
    };
    if (!recorder->first || !recorder->last || !recorder->most_rows || !recorder->inputs.rows ||
        !add_segment(recorder)) {
        return pawl_fail_memory(error);
    }
    note_result(recorder);
    return pawl_replay_put_header(recorder, desc, error);
}

PawlRecorder *pawl_recorder_create(const PawlStepper *stepper, const PawlRecorderDesc *desc,
                                   PawlError *error)
{
    PawlRecorder *recorder = pawl_driver_create(stepper, sizeof *recorder, error);
    if (recorder && !start(recorder, desc, error)) {
        pawl_recorder_destroy(recorder);
        return NULL;
    }
    return recorder;
}

void pawl_recorder_destroy(PawlRecorder *recorder)
{
    if (!recorder) {
        return;
    }
    const PawlAllocator *allocator = recorder->driver.allocator;
    pawl_recorder_end_stream(recorder);
    while (recorder->segments.count) {
        drop_segment(recorder);
    }
    pawl_buffer_free(&recorder->header);
    pawl_buffer_free(&recorder->scratch);
    pawl_state_destroy(recorder->first);
    pawl_state_destroy(recorder->last);
    pawl_array_free(allocator, &recorder->segments);
    pawl_free(allocator, recorder->inputs.rows);
    pawl_free(allocator, recorder->most_rows);
    pawl_free(allocator, recorder);
}
