/* Keeps a file up to date with a recording, by adding the steps that it lacks. Nothing waits for
 * the disk: once the kernel has the bytes, they outlive the program. The file is open only while
 * it is written, since Windows cannot replace an open file. */
#include "recording.h"

#include "../platform/system.h"

#include <pawl/core/file.h>

enum { STEPS_BETWEEN_FLUSHES = 30, STEPS_BETWEEN_RETRIES = 600 };

static void note_file(Stream *stream)
{
    PawlFileInfo info = pawl_file_info(stream->path);
    stream->file_number = info.number;
    stream->file_written = info.written;
}

/* False once something else, such as pawl_recorder_write, has replaced or changed the file. */
static bool file_is_as_left(const Stream *stream)
{
    PawlFileInfo info = pawl_file_info(stream->path);
    return stream->size && info.size == stream->size && info.number == stream->file_number &&
           info.written == stream->file_written;
}

static bool replace_file(Stream *stream, const PawlBuffer *bytes, PawlError *error)
{
    if (!pawl_file_write(stream->path, bytes->data, bytes->size, error)) {
        return false;
    }
    note_file(stream);
    return true;
}

static bool add_to_file(Stream *stream, const PawlBuffer *bytes, PawlError *error)
{
    int file = -1;
    int code = pawl_system_open(stream->path, OPEN_TO_APPEND, &file);
    if (!code) {
        code = pawl_system_append(file, bytes->data, bytes->size);
        if (code) {
            pawl_system_truncate(file, stream->size);
        }
        pawl_system_close(file);
        pawl_system_files_changed();
        note_file(stream);
    }
    return !code || pawl_fail_system(error, "add to the file", code);
}

static bool bring_up_to_date(PawlRecorder *recorder, PawlError *error)
{
    Stream *stream = &recorder->stream;
    if (recorder->out_of_memory) {
        return pawl_fail_memory(error);
    }
    bool afresh = !file_is_as_left(stream);
    PawlBuffer bytes = {.allocator = recorder->driver.allocator};
    FileEnd end = afresh ? pawl_replay_put_start(&bytes, recorder, false) : stream->end;
    pawl_replay_put_steps(&bytes, recorder, &end);
    uint64_t size = bytes.size + (afresh ? 0 : stream->size);
    bool ok = pawl_replay_check_output(&bytes, size, error) &&
              (afresh ? replace_file : add_to_file)(stream, &bytes, error);
    if (ok) {
        stream->end = end;
        stream->size = size;
    }
    pawl_buffer_free(&bytes);
    return ok;
}

bool pawl_recorder_flush(PawlRecorder *recorder, PawlError *error)
{
    Stream *stream = &recorder->stream;
    if (!stream->path || (stream->end.steps == recorder->steps && !recorder->out_of_memory)) {
        return true;
    }
    stream->failing = !bring_up_to_date(recorder, error);
    stream->steps_waited = 0;
    return !stream->failing;
}

/* A game that asks for frequent keyframes has long steps, such as turns. A file that cannot be
 * written is tried less often, since each try takes all that it lacks. */
void pawl_recorder_flush_if_due(PawlRecorder *recorder)
{
    Stream *stream = &recorder->stream;
    uint32_t wait = recorder->interval / 10;
    wait = wait < STEPS_BETWEEN_FLUSHES ? wait : STEPS_BETWEEN_FLUSHES;
    if (stream->path &&
        ++stream->steps_waited >= (stream->failing ? STEPS_BETWEEN_RETRIES : wait)) {
        pawl_recorder_flush(recorder, NULL);
    }
}

void pawl_recorder_end_stream(PawlRecorder *recorder)
{
    Stream *stream = &recorder->stream;
    if (stream->path) {
        if (file_is_as_left(stream)) {
            pawl_recorder_flush(recorder, NULL);
        }
        pawl_free(recorder->driver.allocator, stream->path);
        stream->path = NULL;
    }
}

bool pawl_recorder_stream(PawlRecorder *recorder, const char *path, PawlError *error)
{
    pawl_recorder_end_stream(recorder);
    if (pawl_file_is_stream(path)) {
        return true;
    }
    recorder->stream = (Stream){.path = pawl_copy_string(recorder->driver.allocator, path)};
    if (!recorder->stream.path) {
        return pawl_fail_memory(error);
    }
    if (!bring_up_to_date(recorder, error)) {
        pawl_recorder_end_stream(recorder);
        return false;
    }
    return true;
}
