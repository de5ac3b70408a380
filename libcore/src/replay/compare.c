/* Finds where two replays diverge. Their stored hashes give the step. Playing them gives the values
 * or, with no game to play them in, their inputs and keyframes do. */
#include "playback.h"

#include <pawl/core/text.h>

#include <inttypes.h>
#include <string.h>

enum {
    KEYFRAMES_TRIED = 8,
    NAME_SHOWN = 36, /* bytes that are sure to fit in a PawlDifference */
};

/* One of the two recordings. */
typedef struct Side {
    Decoder *decoder;
    PawlError *error;
} Side;

/* Whether the playback's state has the recorded hash. */
static bool matches_recording(const PawlPlayback *playback)
{
    const PawlReplay *replay = playback->decoder.replay;
    uint32_t step = playback->status.step;
    return (uint32_t)playback->status.hash == pawl_replay_hash(replay, step) ||
           replay->keyframes.items[pawl_replay_keyframe_before(replay, step)].step == step;
}

static uint32_t next_keyframe_step(const PawlPlayback *playback, uint32_t step)
{
    const PawlReplay *replay = playback->decoder.replay;
    for (size_t i = 0; i < replay->keyframes.count; i++) {
        if (replay->keyframes.items[i].step > step &&
            replay->keyframes.items[i].kind == KEYFRAME_RESULT) {
            return replay->keyframes.items[i].step;
        }
    }
    return UINT32_MAX;
}

/* A recording that this machine does not reproduce is known only at its keyframes. */
static bool find_field(PawlPlayback *a, PawlPlayback *b, uint32_t last, PawlDivergence *divergence)
{
    uint32_t step = divergence->step;
    for (int tries = 0; tries < KEYFRAMES_TRIED && step <= last; tries++) {
        if (!pawl_playback_seek(a, step) || !pawl_playback_seek(b, step)) {
            return false;
        }
        if (matches_recording(a) && matches_recording(b) &&
            pawl_state_diff(a->driver.stepper.state, b->driver.stepper.state,
                            &divergence->difference)) {
            divergence->field_step = step;
            break;
        }
        step = next_keyframe_step(matches_recording(a) ? b : a, step);
    }
    return true;
}

static void set_difference(PawlDivergence *divergence, uint32_t step, const char *field,
                           const char *a, const char *b)
{
    *divergence = (PawlDivergence){.found = true, .step = step, .field_step = step};
    PawlDifference *difference = &divergence->difference;
    pawl_format(difference->field, sizeof difference->field, "%s", field);
    pawl_format(difference->a, sizeof difference->a, "%s", a);
    pawl_format(difference->b, sizeof difference->b, "%s", b);
}

static void set_numbers(PawlDivergence *divergence, uint32_t step, const char *field,
                        const char *format, uint64_t a, uint64_t b)
{
    set_difference(divergence, step, field, "", "");
    pawl_format(divergence->difference.a, sizeof divergence->difference.a, format, a);
    pawl_format(divergence->difference.b, sizeof divergence->difference.b, format, b);
}

static bool compare_inputs(Side a, Side b, uint32_t step, PawlDivergence *divergence)
{
    const char *first = pawl_replay_decoder_inputs(a.decoder, step, a.error);
    const char *second = pawl_replay_decoder_inputs(b.decoder, step, b.error);
    if (!first || !second) {
        return false;
    }
    const PawlRowType *type = a.decoder->driver->stepper.input_type;
    for (uint32_t player = 0; player < a.decoder->driver->stepper.players; player++) {
        PawlDifference row;
        if (pawl_row_diff(type, first + player * type->size, second + player * type->size, &row)) {
            char field[sizeof row.field];
            pawl_format(field, sizeof field, "input[%u].%s", player, row.field);
            set_difference(divergence, step, field, row.a, row.b);
            break;
        }
    }
    return true;
}

static void compare_worlds(const Decoder *a, const Decoder *b, PawlDivergence *divergence)
{
    const PawlReplay *first = a->replay;
    const PawlReplay *second = b->replay;
    uint64_t layouts[] = {pawl_row_type_hash(a->driver->stepper.input_type),
                          pawl_row_type_hash(b->driver->stepper.input_type)};
    if (strcmp(first->info.game, second->info.game) != 0) {
        set_difference(divergence, 0, "game", first->info.game, second->info.game);
    } else if (first->content_hash != second->content_hash &&
               strncmp(first->info.content_name, second->info.content_name, NAME_SHOWN) != 0) {
        set_difference(divergence, 0, "content", first->info.content_name,
                       second->info.content_name);
    } else if (first->content_hash != second->content_hash) {
        set_numbers(divergence, 0, "content", "%016" PRIx64, first->content_hash,
                    second->content_hash);
    } else if (a->driver->input_size != b->driver->input_size) {
        set_numbers(divergence, 0, "input.size", "%" PRIu64, a->driver->input_size,
                    b->driver->input_size);
    } else if (layouts[0] != layouts[1]) {
        set_numbers(divergence, 0, "input.type", "layout %016" PRIx64, layouts[0], layouts[1]);
    }
}

static uint32_t steps_in_both(const PawlReplay *a, const PawlReplay *b)
{
    return a->info.steps < b->info.steps ? a->info.steps : b->info.steps;
}

/* Where the hashes are the first to differ, it leaves the field empty. */
static bool find_step(Side a, Side b, PawlDivergence *divergence)
{
    const PawlReplay *first = a.decoder->replay;
    const PawlReplay *second = b.decoder->replay;
    uint32_t last = steps_in_both(first, second);
    compare_worlds(a.decoder, b.decoder, divergence);
    for (uint32_t step = 0; step <= last && !divergence->found; step++) {
        if (pawl_replay_hash(first, step) != pawl_replay_hash(second, step)) {
            *divergence = (PawlDivergence){.found = true, .step = step};
        } else if (step > 0 && !compare_inputs(a, b, step, divergence)) {
            return false;
        }
    }
    if (!divergence->found && first->info.steps != second->info.steps) {
        set_numbers(divergence, last + 1, "steps", "%" PRIu64, first->info.steps,
                    second->info.steps);
    }
    return true;
}

static bool lacks_field(const PawlDivergence *divergence)
{
    return divergence->found && !divergence->difference.field[0];
}

bool pawl_playback_diff(PawlPlayback *a, PawlPlayback *b, PawlDivergence *divergence)
{
    *divergence = (PawlDivergence){0};
    return find_step((Side){.decoder = &a->decoder, .error = &a->status.error},
                     (Side){.decoder = &b->decoder, .error = &b->status.error}, divergence) &&
           (!lacks_field(divergence) ||
            find_field(a, b, steps_in_both(a->decoder.replay, b->decoder.replay), divergence));
}

/* NULL unless the replay holds the result of that step. */
static const Keyframe *keyframe_of(const PawlReplay *replay, uint32_t step)
{
    const Keyframe *keyframe = &replay->keyframes.items[pawl_replay_keyframe_before(replay, step)];
    return keyframe->step == step && keyframe->kind == KEYFRAME_RESULT ? keyframe : NULL;
}

/* Compares the first few keyframes that both have, from the divergence up to step `last`. */
static bool compare_keyframes(Side a, Side b, uint32_t last, PawlDivergence *divergence)
{
    const PawlReplay *replay = a.decoder->replay;
    int tries = 0;
    for (size_t i = 0;
         i < replay->keyframes.count && lacks_field(divergence) && tries < KEYFRAMES_TRIED; i++) {
        const Keyframe *own = &replay->keyframes.items[i];
        bool suits =
            own->kind == KEYFRAME_RESULT && own->step >= divergence->step && own->step <= last;
        const Keyframe *twin = suits ? keyframe_of(b.decoder->replay, own->step) : NULL;
        if (!twin) {
            continue;
        }
        const PawlState *first = pawl_replay_decoder_keyframe(a.decoder, own, a.error);
        const PawlState *second = pawl_replay_decoder_keyframe(b.decoder, twin, b.error);
        if (!first || !second) {
            return false;
        }
        if (pawl_state_diff(first, second, &divergence->difference)) {
            divergence->field_step = own->step;
        }
        tries++;
    }
    return true;
}

static bool find_recorded_field(Side a, Side b, PawlDivergence *divergence)
{
    uint32_t step = divergence->step;
    return compare_keyframes(a, b, step, divergence) &&
           (!lacks_field(divergence) || step == 0 || compare_inputs(a, b, step, divergence)) &&
           compare_keyframes(a, b, UINT32_MAX, divergence);
}

/* Has the recorded inputs, and no state. */
static Driver driver_with_no_game(const PawlReplay *replay)
{
    return (Driver){.stepper = {.input_type = replay->input_type, .players = replay->info.players},
                    .allocator = replay->file.allocator,
                    .input_size = replay->input_type->size * replay->info.players};
}

bool pawl_replay_diff(const PawlReplay *a, const PawlReplay *b, PawlDivergence *divergence,
                      PawlError *error_in_a, PawlError *error_in_b)
{
    PAWL_STANDARD_FLOATS;
    const Driver drivers[] = {driver_with_no_game(a), driver_with_no_game(b)};
    Decoder sources[2] = {0};
    Side first = {.decoder = &sources[0], .error = error_in_a};
    Side second = {.decoder = &sources[1], .error = error_in_b};
    *divergence = (PawlDivergence){0};
    bool ok = pawl_replay_decoder_open(first.decoder, a, &drivers[0], first.error) &&
              pawl_replay_decoder_open(second.decoder, b, &drivers[1], second.error) &&
              find_step(first, second, divergence) &&
              (!lacks_field(divergence) || find_recorded_field(first, second, divergence));
    pawl_replay_decoder_close(first.decoder);
    pawl_replay_decoder_close(second.decoder);
    return ok;
}
