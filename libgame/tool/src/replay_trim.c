/* replay trim. The shorter replay ends with a keyframe, and so holds that step's values. */
#include "viewing.h"

#include <pawl/core/recorder.h>

static bool play_into(PawlRecorder *recorder, const PawlReplay *replay, uint32_t steps,
                      PawlError *error)
{
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, error);
    if (!playback) {
        return false;
    }
    const PawlPlaybackStatus *status = pawl_playback_status(playback);
    while (status->step < steps && pawl_playback_step(playback)) {
    }
    *error = status->error;
    if (status->divergence.found) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                  "it diverges here at step %u; trim it with a build that reproduces it",
                  status->divergence.step);
    }
    pawl_playback_destroy(playback);
    return !error->cause;
}

static int trim(const Viewing *viewing, const char *file, uint32_t steps, const char *output)
{
    const PawlReplayInfo *info = pawl_replay_info(viewing->replay);
    const PawlRecorderDesc desc = {.content_name = info->content_name,
                                   .content = info->content,
                                   .content_size = info->content_size,
                                   .tuning = pawl_replay_tuning(viewing->replay, NULL).value,
                                   .seed = info->seed};
    PawlError error;
    PawlRecorder *recorder = pawl_recorder_create(&viewing->stepper, &desc, &error);
    int status = PAWL_EXIT_FINE;
    steps = steps < info->steps ? steps : info->steps;
    if (!recorder || !play_into(recorder, viewing->replay, steps, &error)) {
        status = pawl_report_error(file, &error);
    } else if (!pawl_recorder_write(recorder, output, &error)) {
        status = pawl_report_error(output, &error);
    } else {
        printf("%s: the first %u of %u steps\n", output, steps, info->steps);
    }
    pawl_recorder_destroy(recorder);
    return status;
}

int pawl_tool_replay_trim(const PawlInvocation *invocation)
{
    int steps = -1;
    const char *output = NULL;
    struct poptOption options[] = {
        {"steps", 0, POPT_ARG_INT, &steps, 0, "keep this many steps", "N"},
        {"output", 'o', POPT_ARG_STRING, &output, 0, "write the shorter replay here", "OUT"},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE --steps N -o OUT", 1, 1, options);
    const char *file = arguments.operands[0];
    if (steps < 0 || !output) {
        pawl_arguments_refuse(&arguments, "give --steps N, from 0, and -o OUT");
    }
    pawl_arguments_check_output(
        &arguments, "-o",
        &(PawlOutput){
            .path = output, .type = &pawl_replay_file, .others = &file, .other_count = 1});
    output = pawl_arguments_reserve_stdout(&arguments, output);
    if (!arguments.finished) {
        Viewing viewing;
        bool started =
            pawl_viewing_read(&viewing, file) && pawl_viewing_start(&viewing, invocation->user);
        arguments.status = started ? trim(&viewing, file, (uint32_t)steps, output)
                                   : pawl_report_error(file, &viewing.error);
        pawl_viewing_close(&viewing);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
