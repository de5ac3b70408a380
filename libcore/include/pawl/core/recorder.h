/* Recording a replay, from whatever state the game is in.
 *
 *     PawlRecorder *recorder = pawl_recorder_create(&stepper, &desc, &error);
 *     stepper = pawl_recorder_stepper(recorder);
 *     pawl_recorder_stream(recorder, "run.replay", &error);   so that a crash loses little
 *     pawl_stepper_step(&stepper, &input);                    each step
 *     pawl_recorder_write(recorder, "run.replay", &error);    at the end
 *
 * Loading a save, rewinding or writing to the state meanwhile is recorded too. Steps that a
 * rollback re-simulates replace the ones recorded. */
#ifndef PAWL_CORE_RECORDER_H
#define PAWL_CORE_RECORDER_H

#include <pawl/core/buffer.h>
#include <pawl/core/stepper.h>

PAWL_BEGIN_DECLS

typedef struct PawlRecorder PawlRecorder;

/* All that it takes to build the same world again. It is copied. */
typedef struct PawlRecorderDesc {
    const char *content_name; /* for people; may be NULL */
    const char *content;      /* the text of the level or stage */
    size_t content_size;
    const struct json_t
        *tuning; /* a jansson object of settings, as from pawl_row_to_json; or NULL */
    uint64_t seed;
    uint32_t keyframe_interval; /* steps; 0: 300, or more where keyframes are over 75 KiB */
} PawlRecorderDesc;

/* Returns NULL on failure. */
PawlRecorder *pawl_recorder_create(const PawlStepper *stepper, const PawlRecorderDesc *desc,
                                   PawlError *error);
void pawl_recorder_destroy(PawlRecorder *recorder);

/* Use this in place of the stepper given: it steps and records. In an input, a number that is not
 * finite is taken as 0, and one outside its described range as the nearest inside. */
PawlStepper pawl_recorder_stepper(PawlRecorder *recorder);

/* Both take the steps so far, at any time, even after the world is gone. If the state was set,
 * between steps, to one that fails pawl_state_check, they write the replay but return false. */
bool pawl_recorder_encode(const PawlRecorder *recorder, PawlBuffer *bytes, PawlError *error);
bool pawl_recorder_write(const PawlRecorder *recorder, const char *path, PawlError *error);

/* Writes the steps so far to `path`, and from then on adds to that file every 30 steps, or every
 * tenth of the keyframe interval if that is sooner. Whenever the program dies, the file is a
 * replay. Does nothing to a pipe or a device. */
bool pawl_recorder_stream(PawlRecorder *recorder, const char *path, PawlError *error);
/* Adds what the streamed file lacks, now: call it when steps stop coming, as at a pause. It costs
 * nothing if there is nothing to add. False if the file cannot be brought up to date. */
bool pawl_recorder_flush(PawlRecorder *recorder, PawlError *error);

PAWL_END_DECLS

#endif
