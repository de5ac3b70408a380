/* Writes short replays of a level into the current folder, each but the first with a planted fault.
 * Usage: plant FOLDER_OF_THE_GOLDEN_RUNS */
#include "runs.h"

#include <stdio.h>

typedef enum Fault { NONE, FLIPPED_BIT, OTHER_INPUT, OTHER_VERSION, OTHER_GAME } Fault;

static const char *const files[] = {"plain.replay", "flipped.replay", "swerved.replay",
                                    "newer.replay", "foreign.replay"};

/* Records as pawl_sim_record would if the game's name or version were another. */
static PawlRecorder *record(const Run *run, Fault fault, PawlError *error)
{
    PawlReplay *plain = pawl_replay_read(files[NONE], NULL, error);
    if (!plain) {
        return NULL;
    }
    const PawlReplayInfo *info = pawl_replay_info(plain);
    PawlRecorderDesc desc = {info->content_name, info->content, info->content_size,
                             pawl_replay_tuning(plain, NULL).value, info->seed};
    PawlStepper stepper = run->stepper;
    stepper.version += fault == OTHER_VERSION;
    stepper.game = fault == OTHER_GAME ? "croquet" : stepper.game;
    PawlRecorder *recorder = pawl_recorder_create(&stepper, &desc, error);
    pawl_replay_destroy(plain);
    return recorder;
}

static bool plant(Run *run, Fault fault, PawlError *error)
{
    PawlRecorder *recorder =
        fault == NONE ? pawl_sim_record(run->sim, error) : record(run, fault, error);
    if (!recorder) {
        return false;
    }
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    for (int step = 1; step <= 400; step++) {
        if (step == 100 && fault == FLIPPED_BIT) {
            PawlPlayer *player =
                pawl_get(run->sim, pawl_player(run->sim, 0), &pawl_player_component);
            *(uint8_t *)&player->pitch ^= 1;
        }
        PawlInput input = {.look = pawl_vec2(step == 50 && fault == OTHER_INPUT ? 0.5f : 0, 0)};
        pawl_stepper_step(&stepper, &input);
    }
    bool ok = pawl_recorder_write(recorder, files[fault], error);
    pawl_recorder_destroy(recorder);
    return ok;
}

int main(int argc, char **argv)
{
    PawlError error = {.message = "expected a folder"};
    bool ok = argc == 2;
    for (Fault fault = NONE; ok && fault <= OTHER_GAME; fault++) {
        Run run;
        ok = run_open(&run, &runs[0], argv[1], &error) && plant(&run, fault, &error);
        run_close(&run);
    }
    if (!ok) {
        fprintf(stderr, "plant: %s %s\n", error.path, error.message);
    }
    return !ok;
}
