/* The inside of a recorder. */
#ifndef PAWL_REPLAY_RECORDING_H
#define PAWL_REPLAY_RECORDING_H

#include "driver.h"
#include "format.h"

#include <pawl/core/recorder.h>

/* A keyframe. */
typedef struct Mark {
    uint32_t step;
    KeyframeKind kind;
    size_t start, end; /* in `changes` */
} Mark;

struct PawlRecorder {
    Driver driver;
    uint32_t interval, steps;
    PawlState *first, *last; /* step 0, and the result of the last step */
    uint64_t restores_seen;
    uint32_t *most_rows;
    PawlBuffer header; /* the file, as far as it never changes */
    PawlBuffer hashes, inputs, marks, changes;
    char *path; /* of the file that is streamed to, or NULL */
};

static inline Mark *marks_of(const PawlRecorder *recorder)
{
    return (Mark *)(void *)recorder->marks.data;
}

static inline size_t mark_count(const PawlRecorder *recorder)
{
    return recorder->marks.size / sizeof(Mark);
}

static inline uint64_t hash_at(const PawlRecorder *recorder, uint32_t step)
{
    return ((const uint64_t *)(const void *)recorder->hashes.data)[step];
}

static inline bool has_failed(const PawlRecorder *recorder)
{
    return recorder->header.failed || recorder->hashes.failed || recorder->inputs.failed ||
           recorder->marks.failed || recorder->changes.failed;
}

void pawl_replay_put_header(PawlBuffer *out, const PawlStepper *stepper,
                            const PawlRecorderDesc *desc);

void pawl_recorder_flush_if_due(PawlRecorder *recorder);

#endif
