/* Where two recordings part. Their stored hashes give the step; playing them gives the values. */
#include "playback.h"

#include <pawl/core/text.h>

#include <inttypes.h>
#include <string.h>

enum {
    KEYFRAMES_TRIED = 8,
    NAME_SHOWN = 36, /* bytes that are sure to fit in a PawlDifference */
};

/* Whether the playback now holds the very state that was recorded. */
static bool is_faithful(const PawlPlayback *playback)
{
    const PawlReplay *replay = playback->source.replay;
    uint32_t step = playback->status.step;
    return (uint32_t)playback->status.hash == pawl_replay_hash(replay, step) ||
           replay->keyframes[pawl_replay_keyframe_before(replay, step)].step == step;
}

static uint32_t next_keyframe_step(const PawlPlayback *playback, uint32_t step)
{
    const PawlReplay *replay = playback->source.replay;
    for (size_t i = 0; i < replay->keyframe_count; i++) {
        if (replay->keyframes[i].step > step && replay->keyframes[i].kind == KEYFRAME_RESULT) {
            return replay->keyframes[i].step;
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
        if (is_faithful(a) && is_faithful(b) &&
            pawl_state_diff(a->driver.stepper.state, b->driver.stepper.state,
                            &divergence->difference)) {
            divergence->field_step = step;
            break;
        }
        step = next_keyframe_step(is_faithful(a) ? b : a, step);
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

static bool compare_inputs(PawlPlayback *a, PawlPlayback *b, uint32_t step,
                           PawlDivergence *divergence)
{
    const char *first = pawl_source_inputs(&a->source, step, &a->status.error);
    const char *second = pawl_source_inputs(&b->source, step, &b->status.error);
    if (!first || !second) {
        return false;
    }
    const PawlRowType *type = a->driver.stepper.input_type;
    for (uint32_t player = 0; player < a->driver.stepper.players; player++) {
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

static void compare_worlds(const PawlPlayback *a, const PawlPlayback *b, PawlDivergence *divergence)
{
    const PawlReplay *first = a->source.replay;
    const PawlReplay *second = b->source.replay;
    if (strcmp(first->info.game, second->info.game) != 0) {
        set_difference(divergence, 0, "game", first->info.game, second->info.game);
    } else if (first->content_hash != second->content_hash &&
               strncmp(first->info.content_name, second->info.content_name, NAME_SHOWN) != 0) {
        set_difference(divergence, 0, "content", first->info.content_name,
                       second->info.content_name);
    } else if (first->content_hash != second->content_hash) {
        set_numbers(divergence, 0, "content", "%016" PRIx64, first->content_hash,
                    second->content_hash);
    } else if (a->driver.input_size != b->driver.input_size) {
        set_numbers(divergence, 0, "input.size", "%" PRIu64, a->driver.input_size,
                    b->driver.input_size);
    }
}

bool pawl_playback_diff(PawlPlayback *a, PawlPlayback *b, PawlDivergence *divergence)
{
    const PawlReplay *first = a->source.replay;
    const PawlReplay *second = b->source.replay;
    uint32_t last = first->info.steps < second->info.steps ? first->info.steps : second->info.steps;
    *divergence = (PawlDivergence){0};
    compare_worlds(a, b, divergence);
    for (uint32_t step = 0; step <= last && !divergence->found; step++) {
        if (pawl_replay_hash(first, step) != pawl_replay_hash(second, step)) {
            *divergence = (PawlDivergence){.found = true, .step = step};
            return find_field(a, b, last, divergence);
        }
        if (step > 0 && !compare_inputs(a, b, step, divergence)) {
            return false;
        }
    }
    if (!divergence->found && first->info.steps != second->info.steps) {
        set_numbers(divergence, last + 1, "steps", "%" PRIu64, first->info.steps,
                    second->info.steps);
    }
    return true;
}
