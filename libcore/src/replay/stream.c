/* Keeps a file up to date with a recording. */
#include "recording.h"

bool pawl_recorder_stream(PawlRecorder *recorder, const char *path, PawlError *error)
{
    pawl_free(recorder->driver.allocator, recorder->path);
    recorder->path = pawl_copy_string(recorder->driver.allocator, path);
    return recorder->path ? pawl_recorder_flush(recorder, error) : pawl_fail_memory(error);
}

bool pawl_recorder_flush(PawlRecorder *recorder, PawlError *error)
{
    return !recorder->path || pawl_recorder_write(recorder, recorder->path, error);
}

void pawl_recorder_flush_if_due(PawlRecorder *recorder)
{
    if (recorder->steps % recorder->interval == 0) {
        pawl_recorder_flush(recorder, NULL);
    }
}
