/* The inside of a recorder. A run is kept in segments of SPAN_STEPS steps, so that no step has to
 * move what was recorded before it, however long that is. */
#ifndef PAWL_REPLAY_RECORDING_H
#define PAWL_REPLAY_RECORDING_H

#include "driver.h"
#include "format.h"

#include <pawl/core/recorder.h>

typedef struct Segment {
    uint64_t starts[SPAN_STEPS];  /* the hash of the state that each step was run on */
    uint32_t results[SPAN_STEPS]; /* and the low bytes of that of its result */
    uint64_t last_hash;
    PawlBuffer inputs;    /* as changes; those of the last segment are in the recorder instead */
    PawlBuffer keyframes; /* as in the file: those before each step, and those of its result */
} Segment;

/* How much of the file has been written. */
typedef struct FileEnd {
    uint32_t steps;
    uint64_t checksum;
} FileEnd;

typedef struct Stream {
    char *path; /* NULL: there is none */
    FileEnd end;
    uint64_t size, file_number; /* with `file_written`, the file as it was left */
    int64_t file_written;
    uint32_t steps_waited; /* since the last flush */
    bool failing;
} Stream;

struct PawlRecorder {
    Driver driver;
    uint32_t interval, steps;
    bool adaptive_interval;  /* large keyframes come less often than the interval asks */
    PawlState *first, *last; /* step 0, and the result of the last step */
    uint64_t last_hash, restores_seen, writes_seen;
    uint32_t last_jump; /* 1 + the step of the last one that was kept whole, or 0 */
    uint32_t *most_rows;
    PawlBuffer header; /* the body of the first chunk, as far as it never changes */
    PAWL_ARRAY(Segment *) segments;
    PawlTable inputs; /* of the last segment; a row is one step's, for all players */
    PawlBuffer scratch;
    bool out_of_memory;
    PawlError unplayable; /* if set, why a playback will stop at `unplayable_step` */
    uint32_t unplayable_step;
    Stream stream;
};

/* write.c */
bool pawl_replay_put_header(PawlRecorder *recorder, const PawlRecorderDesc *desc, PawlError *error);
void pawl_replay_put_keyframe(PawlBuffer *out, uint32_t step, unsigned kind,
                              const PawlBuffer *changes);
/* The signature, the format and the header. */
FileEnd pawl_replay_put_start(PawlBuffer *out, const PawlRecorder *recorder, bool whole);
/* The steps after `end`, which it moves on. */
void pawl_replay_put_steps(PawlBuffer *out, const PawlRecorder *recorder, FileEnd *end);
/* Whether a file of `size` bytes, the last of them in `out`, is one that can be read. */
bool pawl_replay_check_output(const PawlBuffer *out, uint64_t size, PawlError *error);

/* Of the keyframes of a segment, those that come after the result of `step`. */
Reader pawl_segment_keyframes_after(const Segment *segment, uint32_t step, bool with_its_jump);

/* stream.c */
void pawl_recorder_flush_if_due(PawlRecorder *recorder);
void pawl_recorder_end_stream(PawlRecorder *recorder);

#endif
