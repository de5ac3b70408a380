/* Keeps a run in memory; write.c makes the file. */
#include "recording.h"

#include "../state/block.h"
#include "../state/changes.h"

#include <pawl/core/check.h>

#include <jansson.h>

enum { DEFAULT_INTERVAL = 300 };

static void add_keyframe(PawlRecorder *recorder, const PawlState *state, KeyframeKind kind)
{
    Mark mark = {recorder->steps, kind, recorder->changes.size, 0};
    pawl_block_encode(mark_count(recorder) ? recorder->first : NULL, state, &recorder->changes);
    mark.end = recorder->changes.size;
    pawl_buffer_append(&recorder->marks, &mark, sizeof mark);
}

static void note_row_counts(PawlRecorder *recorder, const PawlState *state)
{
    for (size_t i = 0; i < recorder->first->table_count; i++) {
        uint32_t count = state->tables[i].table->count;
        recorder->most_rows[i] = count > recorder->most_rows[i] ? count : recorder->most_rows[i];
    }
}

static void keep_result(PawlRecorder *recorder)
{
    const PawlState *live = recorder->driver.stepper.state;
    uint64_t hash = pawl_state_hash(live);
    pawl_buffer_append(&recorder->hashes, &hash, sizeof hash);
    pawl_state_copy(recorder->last, live);
    note_row_counts(recorder, live);
    if (recorder->steps % recorder->interval == 0) {
        add_keyframe(recorder, live, KEYFRAME_RESULT);
    }
    recorder->restores_seen = live->restores;
}

/* Forgets the steps after the last one that gave `hash`. Returns false if none did. */
static bool go_back_to(PawlRecorder *recorder, uint64_t hash)
{
    uint32_t step = recorder->steps;
    while (hash_at(recorder, step) != hash) {
        if (step-- == 0) {
            return false;
        }
    }
    const Mark *mark = &marks_of(recorder)[mark_count(recorder) - 1];
    for (; mark->step > step || (mark->step == step && mark->kind != KEYFRAME_RESULT); mark--) {
        recorder->marks.size -= sizeof *mark;
    }
    recorder->changes.size = mark->end;
    recorder->hashes.size = ((size_t)step + 1) * sizeof hash;
    recorder->inputs.size = (size_t)step * recorder->driver.input_size;
    recorder->steps = step;
    return true;
}

static void note_outside_change(PawlRecorder *recorder, bool again)
{
    const PawlState *live = recorder->driver.stepper.state;
    bool restored = live->restores != recorder->restores_seen;
    if (!pawl_state_diff(recorder->last, live, NULL) ||
        (restored && again && go_back_to(recorder, pawl_state_hash(live)))) {
        return;
    }
    if (marks_of(recorder)[mark_count(recorder) - 1].step != recorder->steps) {
        add_keyframe(recorder, recorder->last, KEYFRAME_RESULT);
    }
    note_row_counts(recorder, live);
    add_keyframe(recorder, live, restored ? KEYFRAME_JUMP : KEYFRAME_EDIT);
}

static void step_game(const PawlRecorder *recorder, const void *inputs, bool again)
{
    Driver driver = recorder->driver;
    const Checker *checker = driver.stepper.state->checker;
    if (checker && checker->plain.step == driver.stepper.step &&
        checker->plain.user == driver.stepper.user) {
        driver.stepper = checker->checked;
    }
    driver_step(&driver, inputs, again);
}

static void step_and_record(void *user, const void *inputs, bool again)
{
    PawlRecorder *recorder = user;
    if (has_failed(recorder)) {
        step_game(recorder, inputs, again);
        return;
    }
    note_outside_change(recorder, again);
    pawl_buffer_append(&recorder->inputs, inputs, recorder->driver.input_size);
    step_game(recorder, inputs, again);
    recorder->steps++;
    keep_result(recorder);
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
    if (desc->tuning && !json_is_object(desc->tuning)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a replay's tuning must be an object");
    }
    const PawlState *live = recorder->driver.stepper.state;
    if (!pawl_state_check(live, live, error)) {
        return false;
    }
    recorder->header = recorder->hashes = recorder->inputs = recorder->marks = recorder->changes =
        (PawlBuffer){.allocator = live->allocator};
    recorder->interval = desc->keyframe_interval ? desc->keyframe_interval : DEFAULT_INTERVAL;
    recorder->first = pawl_state_clone(live, NULL);
    recorder->last = pawl_state_clone(live, NULL);
    recorder->most_rows = pawl_alloc(live->allocator, live->table_count, sizeof(uint32_t));
    if (!recorder->first || !recorder->last || !recorder->most_rows) {
        return pawl_fail_memory(error);
    }
    pawl_replay_put_header(&recorder->header, &recorder->driver.stepper, desc);
    keep_result(recorder);
    return !has_failed(recorder) || pawl_fail_memory(error);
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
    PawlBuffer *buffers[] = {&recorder->header, &recorder->hashes, &recorder->inputs,
                             &recorder->marks, &recorder->changes};
    for (size_t i = 0; i < PAWL_COUNT(buffers); i++) {
        pawl_buffer_free(buffers[i]);
    }
    pawl_free(recorder->driver.allocator, recorder->path);
    pawl_state_destroy(recorder->first);
    pawl_state_destroy(recorder->last);
    pawl_free(recorder->driver.allocator, recorder->most_rows);
    pawl_free(recorder->driver.allocator, recorder);
}
