/* Keeps a file up to date with a recording, by adding the steps that it lacks. Nothing waits for
 * the disk: once the kernel has the bytes, they outlive the program. */
#include "recording.h"

#include <pawl/core/file.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STEPS_BETWEEN_FLUSHES = 30, STEPS_BETWEEN_RETRIES = 600 };

static bool fail_system(PawlError *error)
{
    char reason[128] = "unknown cause";
    strerror_r(errno, reason, sizeof reason);
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot add to the file: %s", reason);
}

static void close_file(Stream *stream)
{
    if (stream->file >= 0) {
        close(stream->file);
    }
    stream->file = -1;
}

/* False once something else, such as pawl_recorder_write, has replaced or changed the file. */
static bool file_is_as_left(const Stream *stream)
{
    struct stat status;
    return stream->file >= 0 && fstat(stream->file, &status) == 0 && status.st_nlink > 0 &&
           (uint64_t)status.st_size == stream->size;
}

static bool replace_file(Stream *stream, const PawlBuffer *bytes, PawlError *error)
{
    close_file(stream);
    if (!pawl_file_write(stream->path, bytes->data, bytes->size, error)) {
        return false;
    }
    stream->file = open(stream->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return stream->file >= 0 || fail_system(error);
}

static bool add_to_file(Stream *stream, const PawlBuffer *bytes, PawlError *error)
{
    for (size_t done = 0; done < bytes->size;) {
        ssize_t put = write(stream->file, bytes->data + done, bytes->size - done);
        if (put < 0 && errno != EINTR) {
            fail_system(error);
            if (ftruncate(stream->file, (off_t)stream->size) != 0) {
                close_file(stream);
            }
            return false;
        }
        done += put < 0 ? 0 : (size_t)put;
    }
    return true;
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
        close_file(stream);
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
    recorder->stream =
        (Stream){.path = pawl_copy_string(recorder->driver.allocator, path), .file = -1};
    if (!recorder->stream.path) {
        return pawl_fail_memory(error);
    }
    if (!bring_up_to_date(recorder, error)) {
        pawl_recorder_end_stream(recorder);
        return false;
    }
    return true;
}
