/* Records or verifies the golden runs.
 *
 *     golden record|verify FOLDER_OF_THIS_FILE FOLDER_OF_REPLAYS [OPTION]
 *
 *     --trace        prints the hash of every step
 *     --every-mode   does it once in each floating-point mode that a host may be in
 *     --fast-math    fails unless linking with -ffast-math has changed this program's mode */
#include "host_modes.h"
#include "runs.h"

#include <pawl/core/platform.h>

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

static int play_all(bool recording, const char *sources, const char *replays)
{
    int failures = 0;
    for (const RunDesc *desc = runs; desc < runs + RUN_COUNT; desc++) {
        char path[4096];
        pawl_format(path, sizeof path, "%s/%s.replay", replays, desc->name);
        Run run;
        PawlError error = {0};
        uint64_t mode = mode_fingerprint();
        bool ok = run_open(&run, desc, sources, &error) &&
                  (recording ? record : verify)(&run, path, &error);
        run_close(&run);
        if (!ok || mode_fingerprint() != mode) {
            fprintf(stderr, "%s: %s\n", path,
                    ok ? "the host's mode was not put back" : pawl_error_text(&error).text);
            failures++;
        }
    }
    return failures;
}

static bool is_in_standard_mode(void)
{
    uint64_t mode = mode_fingerprint();
    PAWL_STANDARD_FLOATS;
    return mode_fingerprint() == mode;
}

int main(int argc, char **argv)
{
    pawl_program_start(&argc, &argv);
    const char *option = argc == 5 ? argv[4] : "";
    tracing = strcmp(option, "--trace") == 0;
    bool every_mode = strcmp(option, "--every-mode") == 0;
    bool fast_math = strcmp(option, "--fast-math") == 0;
    bool recording = argc > 1 && strcmp(argv[1], "record") == 0;
    if (argc != 4 + tracing + every_mode + fast_math ||
        (!recording && strcmp(argv[1], "verify") != 0)) {
        fprintf(stderr, "Usage: golden record|verify SOURCE_FOLDER REPLAY_FOLDER [OPTION]\n");
        return 2;
    }
    if (fast_math && is_in_standard_mode()) {
        fprintf(stderr, "This program does not flush to zero.\n");
        return 1;
    }
    int failures = play_all(recording, argv[2], argv[3]);
    if (failures && !recording && !fast_math) {
        fprintf(stderr, "If the change is meant, run: ninja -C build record-golden\n");
    }
    for (HostMode mode = HOST_STANDARD + 1; every_mode && !failures && mode < HOST_MODE_COUNT;
         mode++) {
        set_host_mode(mode);
        failures = play_all(recording, argv[2], argv[3]);
        if (failures) {
            fprintf(stderr, "That was in mode %d of host_modes.h.\n", (int)mode);
        }
    }
    return failures != 0;
}
