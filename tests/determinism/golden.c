/* Records or verifies the golden runs. With --trace, prints the hash of every step.
 *
 *     golden record|verify FOLDER_OF_THIS_FILE FOLDER_OF_REPLAYS [--trace] */
#include "runs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool tracing;

static void print_hash(const Run *run, uint32_t step)
{
    if (tracing) {
        printf("%s %u %016" PRIx64 "\n", run->desc->name, step,
               pawl_state_hash(run->stepper.state));
    }
}

static bool record(Run *run, const char *path, PawlError *error)
{
    PawlRecorder *recorder = run->desc->game->record(run, error);
    if (!recorder) {
        return false;
    }
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    while (run->steps < run->desc->steps) {
        run_step(run, &stepper);
        print_hash(run, run->steps);
    }
    bool ok = run_saw_everything(run, error) && pawl_recorder_write(recorder, path, error);
    run_end_recording(run, recorder);
    return ok;
}

static bool judge(const PawlPlaybackStatus *status, PawlError *error)
{
    const PawlDivergence *divergence = &status->divergence;
    if (status->error.cause) {
        *error = status->error;
        return false;
    }
    if (status->mismatch[0]) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s", status->mismatch);
    }
    if (divergence->found && !divergence->difference.field[0]) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "diverges at step %u", divergence->step);
    }
    return !divergence->found ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, divergence->difference.field,
                     "diverges at step %u; at step %u it was %s and is now %s", divergence->step,
                     divergence->field_step, divergence->difference.a, divergence->difference.b);
}

static bool verify(Run *run, const char *path, PawlError *error)
{
    uint64_t as_built = pawl_state_hash(run->stepper.state);
    PawlReplay *replay = pawl_replay_read(path, NULL, error);
    PawlPlayback *playback = replay ? pawl_playback_create(replay, &run->stepper, error) : NULL;
    bool ok = false;
    if (playback) {
        const PawlPlaybackStatus *status = pawl_playback_status(playback);
        bool same_start = status->hash == as_built;
        while (pawl_playback_step(playback)) {
            print_hash(run, status->step);
        }
        ok = judge(status, error) && (same_start || pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                                                              "the world starts otherwise"));
    }
    pawl_playback_destroy(playback);
    pawl_replay_destroy(replay);
    return ok;
}

int main(int argc, char **argv)
{
    tracing = argc == 5 && strcmp(argv[4], "--trace") == 0;
    bool recording = argc > 1 && strcmp(argv[1], "record") == 0;
    if (argc != 4 + tracing || (!recording && strcmp(argv[1], "verify") != 0)) {
        fprintf(stderr, "Usage: golden record|verify SOURCE_FOLDER REPLAY_FOLDER [--trace]\n");
        return 2;
    }
    int failures = 0;
    for (const RunDesc *desc = runs; desc < runs + RUN_COUNT; desc++) {
        char path[4096];
        pawl_format(path, sizeof path, "%s/%s.replay", argv[3], desc->name);
        Run run;
        PawlError error = {0};
        if (!run_open(&run, desc, argv[2], &error) ||
            !(recording ? record : verify)(&run, path, &error)) {
            fprintf(stderr, "%s: %s%s%s\n", path, error.path, error.path[0] ? ": " : "",
                    error.message);
            failures++;
        }
        run_close(&run);
    }
    if (failures && !recording) {
        fprintf(stderr, "If the change is meant, run: ninja -C build record-golden\n");
    }
    return failures != 0;
}
