/* Plays a replay by simulating its inputs and comparing each state's hash with the recorded one.
 * Seeking loads the last keyframe before the step and simulates from there. After a divergence, the
 * next keyframe shows which field differs, and puts the run back on the recording. */
#include "playback.h"

#include "../state/settings.h"

#include <pawl/core/check.h>
#include <pawl/core/text.h>

#include <string.h>

/* Stores the error, with the step at which it arose, and returns false. */
static bool stop(PawlPlayback *playback, const char *what, uint32_t step)
{
    PawlError *error = &playback->status.error;
    if (error->cause != PAWL_CAUSE_MEMORY) {
        char place[sizeof error->path];
        pawl_format(place, sizeof place, "%s of step %u%s%s", what, step,
                    error->path[0] ? ": " : "", error->path);
        pawl_fail(error, error->cause, place, "%s", error->message);
    }
    return false;
}

static void note_divergence(PawlPlayback *playback, uint32_t step)
{
    if (!playback->status.divergence.found) {
        playback->status.divergence = (PawlDivergence){.found = true, .step = step};
        playback->seeking_field = true;
    }
}

static void hash_step(PawlPlayback *playback)
{
    PawlPlaybackStatus *status = &playback->status;
    status->hash = pawl_state_hash(playback->driver.stepper.state);
    if ((uint32_t)status->hash != pawl_replay_hash(playback->decoder.replay, status->step)) {
        note_divergence(playback, status->step);
    }
}

/* Whether the states differ. If so, that is a divergence at `step`, unless one came earlier. */
static bool note_difference(PawlPlayback *playback, const PawlState *expected, uint32_t step)
{
    PawlPlaybackStatus *status = &playback->status;
    PawlDifference difference;
    if (!pawl_state_diff(expected, playback->driver.stepper.state, &difference)) {
        return false;
    }
    note_divergence(playback, step);
    if (playback->seeking_field) {
        status->divergence.difference = difference;
        status->divergence.field_step = status->step;
        playback->seeking_field = false;
    }
    return true;
}

/* Loads the next keyframe. If `expected`, the live state should equal it already. */
static bool take_keyframe(PawlPlayback *playback, bool expected)
{
    PawlPlaybackStatus *status = &playback->status;
    PawlState *live = playback->driver.stepper.state;
    const PawlReplay *replay = playback->decoder.replay;
    const Keyframe *keyframe = &replay->keyframes.items[playback->next_keyframe++];
    if (keyframe->relative &&
        (uint32_t)pawl_state_hash(live) != pawl_replay_hash(replay, keyframe->step)) {
        return true; /* a relative keyframe cannot be applied after a divergence */
    }
    const PawlState *recorded =
        pawl_replay_decoder_keyframe(&playback->decoder, keyframe, &status->error);
    if (!recorded) {
        return stop(playback, "keyframe", keyframe->step);
    }
    bool replace = !expected || note_difference(playback, recorded,
                                                keyframe->step + (keyframe->kind == KEYFRAME_EDIT));
    playback->seeking_field = false;
    if (replace) {
        status->jumped = true;
        return pawl_state_load(live, recorded, &status->error) ||
               stop(playback, "keyframe", keyframe->step);
    }
    return true;
}

/* A step's keyframes wait until the next call, because a restore drops that step's events. */
static bool advance(PawlPlayback *playback, bool again)
{
    const PawlReplay *replay = playback->decoder.replay;
    PawlPlaybackStatus *status = &playback->status;
    while (!status->error.cause && playback->next_keyframe < replay->keyframes.count &&
           replay->keyframes.items[playback->next_keyframe].step == status->step) {
        take_keyframe(playback,
                      replay->keyframes.items[playback->next_keyframe].kind != KEYFRAME_JUMP);
    }
    if (status->error.cause || status->step == replay->info.steps) {
        return false;
    }
    const void *inputs =
        pawl_replay_decoder_inputs(&playback->decoder, status->step + 1, &status->error);
    if (!inputs) {
        return stop(playback, "input", status->step + 1);
    }
    driver_step(&playback->driver, inputs, again);
    status->step++;
    hash_step(playback);
    return true;
}

bool pawl_playback_step(PawlPlayback *playback)
{
    playback->status.jumped = false;
    if (!playback->status.divergence.found) {
        note_difference(playback, playback->left, playback->status.step + 1);
    }
    bool stepped = advance(playback, false);
    pawl_state_copy(playback->left, playback->driver.stepper.state);
    return stepped;
}

/* A keyframe that fails its checks is skipped: playing starts from an earlier one. */
static bool take_keyframe_before(PawlPlayback *playback, uint32_t step)
{
    const PawlReplay *replay = playback->decoder.replay;
    for (;;) {
        playback->status.error = (PawlError){0};
        playback->next_keyframe = pawl_replay_keyframe_before(replay, step);
        const Keyframe *keyframe = &replay->keyframes.items[playback->next_keyframe];
        if (take_keyframe(playback, false)) {
            return true;
        }
        if (keyframe->kind != KEYFRAME_RESULT || keyframe->step == 0 ||
            playback->status.error.cause == PAWL_CAUSE_MEMORY) {
            return false;
        }
        step = keyframe->step - 1;
    }
}

bool pawl_playback_seek(PawlPlayback *playback, uint32_t step)
{
    const PawlReplay *replay = playback->decoder.replay;
    PawlPlaybackStatus *status = &playback->status;
    step = step < replay->info.steps ? step : replay->info.steps;
    if (!take_keyframe_before(playback, step)) {
        return false;
    }
    const Keyframe *keyframe = &replay->keyframes.items[playback->next_keyframe - 1];
    status->step = keyframe->step;
    if (keyframe->kind == KEYFRAME_RESULT) {
        hash_step(playback);
    }
    while (status->step < step && advance(playback, true)) {
    }
    pawl_state_copy(playback->left, playback->driver.stepper.state);
    return status->step == step;
}

typedef struct VersionText {
    char text[40];
} VersionText;

static VersionText version_text(uint32_t game, uint32_t engine)
{
    VersionText version;
    pawl_format(version.text, sizeof version.text, engine ? "%u on engine %u" : "%u", game, engine);
    return version;
}

static void describe_other_settings(PawlPlayback *playback)
{
    PawlIssues issues = {.allocator = playback->driver.allocator};
    const PawlJson settings = {.value = playback->decoder.replay->settings, .issues = &issues};
    pawl_settings_compare(&settings, playback->driver.stepper.state, "replay");
    if (issues.errors) {
        pawl_format(playback->status.mismatch, sizeof playback->status.mismatch, "%s",
                    issues.first_error.message);
    }
    pawl_issues_free(&issues);
}

static void describe_mismatch(PawlPlayback *playback)
{
    const PawlReplay *replay = playback->decoder.replay;
    const PawlStepper *stepper = &playback->driver.stepper;
    char *text = playback->status.mismatch;
    size_t size = sizeof playback->status.mismatch;
    const PawlReplayInfo *info = &replay->info;
    if (info->version != stepper->version || info->engine_version != stepper->engine_version) {
        pawl_format(text, size, "the simulation versions differ: recorded with %s, played with %s",
                    version_text(info->version, info->engine_version).text,
                    version_text(stepper->version, stepper->engine_version).text);
    } else if (!playback->decoder.same_tables || !playback->decoder.same_inputs ||
               replay->info.players != stepper->players) {
        pawl_format(text, size,
                    "the simulation versions differ: both say %u, but their state or input is not "
                    "laid out alike",
                    stepper->version);
    } else if (replay->content_hash != pawl_state_content_hash(stepper->state)) {
        pawl_format(text, size, "the content is not what was recorded");
    } else {
        describe_other_settings(playback);
    }
}

static bool start(PawlPlayback *playback, const PawlReplay *replay, PawlError *error)
{
    const char *game = playback->driver.stepper.game;
    if (strcmp(replay->info.game, game) != 0) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "this is a replay of \"%s\", not of \"%s\"", replay->info.game, game);
    }
    playback->left = pawl_state_clone(playback->driver.stepper.state, error);
    if (!playback->left ||
        !pawl_replay_decoder_open(&playback->decoder, replay, &playback->driver, error)) {
        return false;
    }
    describe_mismatch(playback);
    const PawlPlaybackStatus *status = &playback->status;
    return pawl_playback_seek(playback, 0) ||
           pawl_fail(error, status->error.cause, status->error.path, "%s%s%s",
                     status->error.message, status->mismatch[0] ? "; " : "", status->mismatch);
}

PawlPlayback *pawl_playback_create(const PawlReplay *replay, const PawlStepper *stepper,
                                   PawlError *error)
{
    PawlPlayback *playback = pawl_driver_create(stepper, sizeof *playback, error);
    if (playback && !start(playback, replay, error)) {
        pawl_playback_destroy(playback);
        return NULL;
    }
    return playback;
}

void pawl_playback_destroy(PawlPlayback *playback)
{
    if (playback) {
        pawl_replay_decoder_close(&playback->decoder);
        pawl_state_destroy(playback->left);
        pawl_free(playback->driver.allocator, playback);
    }
}

const PawlPlaybackStatus *pawl_playback_status(const PawlPlayback *playback)
{
    return &playback->status;
}

const void *pawl_playback_inputs(const PawlPlayback *playback)
{
    return playback->decoder.inputs;
}

bool pawl_playback_verify(PawlPlayback *playback)
{
    while (pawl_playback_step(playback)) {
    }
    return !playback->status.error.cause && !playback->status.divergence.found;
}
