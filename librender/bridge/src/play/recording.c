#include "recording.h"

#include <pawl/core.h>

static const char *file_name(const Recording *recording)
{
    return recording->path.text[0] ? recording->path.text : recording->host->options.record;
}

/* Reported once, since a full disk stays full. */
static void fail(Recording *recording, const PawlError *error)
{
    if (!recording->failing) {
        pawl_faults_report_error(recording->faults, file_name(recording), error,
                                 "The recording is not being written.");
    }
    recording->failing = true;
}

/* A replay holds one level, so those after the first get files of their own. */
static bool choose_file(Recording *recording, PawlError *error)
{
    const PawlOutput first = {.path = recording->host->options.record, .type = &pawl_replay_file};
    PawlPath path = pawl_path("%s", first.path);
    if (recording->count == 1 ? !pawl_output_check(&first, error)
                              : !pawl_output_claim_next(first.path, &path, error)) {
        return false;
    }
    recording->path = path;
    if (recording->count > 1) {
        pawl_log(&recording->host->log, PAWL_LOG_WARNING,
                 "a replay holds one level; this one is in %s", path.text);
    }
    return true;
}

void pawl_recording_start(Recording *recording, PawlRecorder *recorder)
{
    PawlError error = {0};
    recording->recorder = recorder;
    recording->count++;
    recording->path = (PawlPath){0};
    recording->failing = false;
    if (!choose_file(recording, &error) ||
        !pawl_recorder_stream(recorder, recording->path.text, &error)) {
        fail(recording, &error);
    }
}

void pawl_recording_flush(Recording *recording)
{
    PawlError error = {0};
    if (recording->recorder && !pawl_recorder_flush(recording->recorder, &error)) {
        fail(recording, &error);
    }
}

void pawl_recording_finish(Recording *recording)
{
    PawlError error = {0};
    if (recording->recorder &&
        !((recording->path.text[0] || choose_file(recording, &error)) &&
          pawl_recorder_write(recording->recorder, recording->path.text, &error))) {
        pawl_host_fail(recording->host, file_name(recording), &error);
    }
    recording->recorder = NULL;
}
