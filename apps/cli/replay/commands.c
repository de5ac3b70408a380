/* pawl replay verify, pawl replay diff */
#include "command.h"
#include "trim.h"
#include "viewing.h"

#include <pawl/cli.h>

#include <inttypes.h>

static bool open_file(Viewing *viewing, const char *file, PawlError *error)
{
    return viewing_open(viewing, pawl_replay_read(file, NULL, error), error);
}

static json_t *result_to_json(const char *file, const PawlReplay *replay, const PawlError *error)
{
    PawlIssues issues = {0};
    if (error->cause) {
        pawl_issues_add_error(&issues, error);
    }
    json_t *object = pawl_issues_to_json(file, &issues);
    pawl_issues_free(&issues);
    const PawlReplayInfo *info = replay ? pawl_replay_info(replay) : NULL;
    json_object_set_new(object, "steps", info ? json_integer(info->steps) : json_null());
    json_object_set_new(object, "hash", info ? pawl_hash_to_json(info->hash) : json_null());
    if (info && info->unfinished) {
        json_object_set_new(object, "droppedBytes", json_integer((json_int_t)info->dropped_bytes));
    }
    return object;
}

/* `sides` names the divergence's two values. */
static void add_divergence(json_t *object, const PawlDivergence *divergence,
                           const char *const sides[2])
{
    const PawlDifference *difference = &divergence->difference;
    json_object_set_new(object, "ok", json_false());
    json_object_set_new(object, "step", json_integer(divergence->step));
    json_object_set_new(object, "field",
                        difference->field[0] ? pawl_text_to_json(difference->field) : json_null());
    if (difference->field[0]) {
        json_object_set_new(object, "fieldStep", json_integer(divergence->field_step));
        json_object_set_new(object, sides[0], pawl_text_to_json(difference->a));
        json_object_set_new(object, sides[1], pawl_text_to_json(difference->b));
    }
}

static void print_field(const PawlDivergence *divergence, const char *first, const char *second)
{
    const PawlDifference *difference = &divergence->difference;
    if (!difference->field[0]) {
        printf("  no keyframe shows in which field\n");
        return;
    }
    printf("  %s", difference->field);
    if (divergence->field_step < divergence->step) {
        printf(", changed between two steps");
    } else if (divergence->field_step > divergence->step) {
        printf(", as the keyframe of step %u shows", divergence->field_step);
    }
    printf("\n    %s: %s\n    %s: %s\n", first, difference->a, second, difference->b);
}

static void print_verdict(const char *file, const PawlPlaybackStatus *status)
{
    if (status->divergence.found) {
        printf("%s: diverges at step %u\n", file, status->divergence.step);
        print_field(&status->divergence, "recorded", "played");
    } else if (!status->error.cause) {
        printf("%s: ok, %u steps, hash %016" PRIx64 "\n", file, status->step, status->hash);
    }
    if (status->divergence.found && (!status->divergence.difference.field[0] ||
                                     status->divergence.field_step > status->divergence.step)) {
        printf("  for that step's own values, run 'pawl replay trim --steps %u' with the build "
               "that recorded it, and verify the result here\n",
               status->divergence.step);
    }
    if (status->divergence.difference.field[0] &&
        status->divergence.field_step < status->divergence.step) {
        printf("  if the game meant that write, it should call pawl_state_declare_write\n");
    }
    if (status->mismatch[0]) {
        printf("  %s\n", status->mismatch);
    }
}

static void print_if_unfinished(const PawlReplay *replay)
{
    const PawlReplayInfo *info = replay ? pawl_replay_info(replay) : NULL;
    if (info && info->unfinished) {
        printf("  the program that recorded it has not closed it");
        if (info->dropped_bytes) {
            printf("; its last %zu bytes are torn or damaged, and were left out",
                   info->dropped_bytes);
        }
        printf("\n");
    }
}

static int verify_file(const char *file, bool as_json)
{
    Viewing viewing;
    PawlPlaybackStatus status = {0};
    if (open_file(&viewing, file, &status.error)) {
        pawl_playback_verify(viewing.playback);
        status = *pawl_playback_status(viewing.playback);
    }
    if (as_json) {
        json_t *object = result_to_json(file, viewing.replay, &status.error);
        if (status.divergence.found) {
            add_divergence(object, &status.divergence, (const char *[]){"recorded", "played"});
        }
        if (status.mismatch[0]) {
            json_object_set_new(object, "mismatch", json_string(status.mismatch));
        }
        pawl_print_json_line(object);
    } else {
        print_verdict(file, &status);
        print_if_unfinished(viewing.replay);
    }
    viewing_close(&viewing);
    if (status.error.cause) {
        return pawl_report_error(file, &status.error);
    }
    return status.divergence.found ? PAWL_EXIT_FAULT : PAWL_EXIT_FINE;
}

/* Parses a command line whose one option is --json, and returns that. */
static bool parse(PawlArguments *arguments, PawlUsage usage, const PawlInvocation *invocation)
{
    int as_json = 0;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print one JSON object a line", NULL},
        POPT_TABLEEND,
    };
    usage.options = options;
    pawl_arguments_parse(arguments, &usage, invocation->argc, invocation->argv);
    return as_json;
}

static int verify(const PawlInvocation *invocation)
{
    PawlArguments arguments;
    bool as_json =
        parse(&arguments, (PawlUsage){invocation->command, "FILE...", 1, -1}, invocation);
    if (arguments.finished) {
        pawl_arguments_free(&arguments);
        return arguments.status;
    }
    int status = PAWL_EXIT_FINE;
    for (int i = 0; i < arguments.count; i++) {
        status = pawl_worse_status(status, verify_file(arguments.operands[i], as_json));
    }
    pawl_arguments_free(&arguments);
    return status;
}

static void print_comparison(const char *const *files, const Viewing *viewings,
                             const PawlDivergence *divergence)
{
    if (divergence->found) {
        printf("%s and %s part at step %u\n", files[0], files[1], divergence->step);
        print_field(divergence, files[0], files[1]);
    } else {
        const PawlReplayInfo *info = pawl_replay_info(viewings[0].replay);
        printf("%s and %s are the same run: %u steps, hash %016" PRIx64 "\n", files[0], files[1],
               info->steps, info->hash);
    }
    for (int i = 0; i < 2; i++) {
        const char *mismatch = pawl_playback_status(viewings[i].playback)->mismatch;
        if (mismatch[0]) {
            printf("  %s: %s\n", files[i], mismatch);
        }
    }
}

static int diff_files(const char *const *files, bool as_json)
{
    Viewing viewings[2];
    PawlError errors[2] = {0};
    PawlDivergence divergence = {0};
    bool compared = open_file(&viewings[0], files[0], &errors[0]);
    compared &= open_file(&viewings[1], files[1], &errors[1]);
    if (compared && !pawl_playback_diff(viewings[0].playback, viewings[1].playback, &divergence)) {
        compared = false;
        errors[0] = pawl_playback_status(viewings[0].playback)->error;
        errors[1] = pawl_playback_status(viewings[1].playback)->error;
    }
    if (compared && !as_json) {
        print_comparison(files, viewings, &divergence);
    }
    int status = divergence.found ? PAWL_EXIT_FAULT : PAWL_EXIT_FINE;
    for (int i = 0; i < 2; i++) {
        if (as_json) {
            json_t *object = result_to_json(files[i], viewings[i].replay, &errors[i]);
            json_object_set_new(object, "ok", json_boolean(compared));
            if (divergence.found) {
                add_divergence(object, &divergence, (const char *[]){"a", "b"});
            }
            pawl_print_json_line(object);
        }
        if (errors[i].cause) {
            status = pawl_worse_status(status, pawl_report_error(files[i], &errors[i]));
        }
        viewing_close(&viewings[i]);
    }
    return status;
}

static int diff(const PawlInvocation *invocation)
{
    PawlArguments arguments;
    bool as_json = parse(&arguments, (PawlUsage){invocation->command, "A B", 2, 2}, invocation);
    if (arguments.finished) {
        pawl_arguments_free(&arguments);
        return arguments.status;
    }
    int status = diff_files(arguments.operands, as_json);
    pawl_arguments_free(&arguments);
    return status;
}

const PawlCommand replay_commands[] = {
    {"verify", "play replays again and compare every step with the recording", verify},
    {"diff", "find the first step and field at which two replays differ", diff},
    {"trim", "keep the start of a replay, with the values of its last step", replay_trim},
    {0},
};
