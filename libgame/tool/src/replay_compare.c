/* replay verify and replay diff */
#include "viewing.h"

#include <inttypes.h>
#include <string.h>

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

static void print_verdict(const Tool *tool, const char *file, const PawlPlaybackStatus *status)
{
    if (status->divergence.found) {
        printf("%s: diverges at step %u\n", file, status->divergence.step);
        print_field(&status->divergence, "recorded", "played");
    } else if (!status->error.cause) {
        printf("%s: ok, %u steps, hash %016" PRIx64 "\n", file, status->step, status->hash);
    }
    if (status->divergence.found && (!status->divergence.difference.field[0] ||
                                     status->divergence.field_step > status->divergence.step)) {
        printf("  for that step's own values, run '%s replay trim --steps %u' with the build "
               "that recorded it, and verify the result here\n",
               tool->desc.program, status->divergence.step);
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

static int verify_file(const Tool *tool, const char *file, bool as_json)
{
    Viewing viewing;
    bool started = pawl_viewing_read(&viewing, file) && pawl_viewing_start(&viewing, tool);
    PawlPlaybackStatus status = {.error = viewing.error};
    if (started) {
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
        print_verdict(tool, file, &status);
        print_if_unfinished(viewing.replay);
    }
    pawl_viewing_close(&viewing);
    if (status.error.cause) {
        return pawl_report_error(file, &status.error);
    }
    return status.divergence.found ? PAWL_EXIT_FAULT : PAWL_EXIT_FINE;
}

/* Parses a command line whose one option is --json, and returns that. */
static bool parse(const PawlInvocation *invocation, PawlArguments *arguments, const char *operands,
                  int least, int most)
{
    int as_json = 0;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print one JSON object a line", NULL},
        POPT_TABLEEND,
    };
    pawl_invocation_parse(invocation, arguments, operands, least, most, options);
    return as_json;
}

int pawl_tool_replay_verify(const PawlInvocation *invocation)
{
    PawlArguments arguments;
    bool as_json = parse(invocation, &arguments, "FILE...", 1, -1);
    for (int i = 0; i < arguments.count && !arguments.finished; i++) {
        int status = verify_file(invocation->user, arguments.operands[i], as_json);
        arguments.status = pawl_worse_status(arguments.status, status);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}

typedef struct Comparison {
    const char *const *files;
    Viewing viewings[2];
    bool simulated; /* or else only what the files hold is compared */
    PawlDivergence divergence;
} Comparison;

/* False if either viewing has an error. */
static bool compare(Comparison *comparison, const Tool *tool)
{
    Viewing *a = &comparison->viewings[0];
    Viewing *b = &comparison->viewings[1];
    bool read = pawl_viewing_read(a, comparison->files[0]);
    read &= pawl_viewing_read(b, comparison->files[1]);
    if (!read) {
        return false;
    }
    comparison->simulated = pawl_viewing_is_playable(a, tool) && pawl_viewing_is_playable(b, tool);
    if (!comparison->simulated) {
        return pawl_replay_diff(a->replay, b->replay, &comparison->divergence, &a->error,
                                &b->error);
    }
    bool started = pawl_viewing_start(a, tool);
    started &= pawl_viewing_start(b, tool);
    if (started && !pawl_playback_diff(a->playback, b->playback, &comparison->divergence)) {
        a->error = pawl_playback_status(a->playback)->error;
        b->error = pawl_playback_status(b->playback)->error;
        return false;
    }
    return started;
}

static void print_mismatches(const Comparison *comparison)
{
    for (int i = 0; i < 2; i++) {
        const char *mismatch = pawl_playback_status(comparison->viewings[i].playback)->mismatch;
        if (mismatch[0]) {
            printf("  %s: %s\n", comparison->files[i], mismatch);
        }
    }
}

static void print_what_needs_the_game(const Comparison *comparison)
{
    const PawlReplayInfo *a = pawl_replay_info(comparison->viewings[0].replay);
    const PawlReplayInfo *b = pawl_replay_info(comparison->viewings[1].replay);
    const PawlDivergence *divergence = &comparison->divergence;
    if (strcmp(a->game, b->game) != 0) {
        return;
    }
    if (a->version != b->version || a->engine_version != b->engine_version) {
        printf("  they were recorded with different simulation versions\n");
    }
    printf("  compared as recorded, since this program cannot play \"%s\"\n", a->game);
    if (divergence->found &&
        (!divergence->difference.field[0] || divergence->field_step != divergence->step)) {
        printf("  for the values of step %u itself, run 'replay diff' with that game's own tool\n",
               divergence->step);
    }
}

static void print_comparison(const Comparison *comparison)
{
    const char *const *files = comparison->files;
    if (comparison->divergence.found) {
        printf("%s and %s part at step %u\n", files[0], files[1], comparison->divergence.step);
        print_field(&comparison->divergence, files[0], files[1]);
    } else {
        const PawlReplayInfo *info = pawl_replay_info(comparison->viewings[0].replay);
        printf("%s and %s are the same run: %u steps, hash %016" PRIx64 "\n", files[0], files[1],
               info->steps, info->hash);
    }
    (comparison->simulated ? print_mismatches : print_what_needs_the_game)(comparison);
}

static int diff_files(const Tool *tool, const char *const *files, bool as_json)
{
    Comparison comparison = {.files = files};
    bool compared = compare(&comparison, tool);
    if (compared && !as_json) {
        print_comparison(&comparison);
    }
    int status = comparison.divergence.found ? PAWL_EXIT_FAULT : PAWL_EXIT_FINE;
    for (int i = 0; i < 2; i++) {
        Viewing *viewing = &comparison.viewings[i];
        if (as_json) {
            json_t *object = result_to_json(files[i], viewing->replay, &viewing->error);
            json_object_set_new(object, "ok", json_boolean(compared));
            if (comparison.divergence.found) {
                add_divergence(object, &comparison.divergence, (const char *[]){"a", "b"});
            }
            if (compared && !comparison.simulated) {
                json_object_set_new(object, "simulated", json_false());
            }
            pawl_print_json_line(object);
        }
        if (viewing->error.cause) {
            status = pawl_worse_status(status, pawl_report_error(files[i], &viewing->error));
        }
        pawl_viewing_close(viewing);
    }
    return status;
}

int pawl_tool_replay_diff(const PawlInvocation *invocation)
{
    PawlArguments arguments;
    bool as_json = parse(invocation, &arguments, "A B", 2, 2);
    if (!arguments.finished) {
        arguments.status = diff_files(invocation->user, arguments.operands, as_json);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
