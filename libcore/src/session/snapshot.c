#include "snapshot.h"

#include "../state/block.h"
#include "../state/changes.h"

#include <pawl/core/check.h>

enum { TRAIT_COUNT = 7 };

typedef struct Traits {
    struct {
        const char *name;
        uint64_t value;
    } of[TRAIT_COUNT];
} Traits;

static Traits traits_of(const PawlStepper *stepper)
{
    return (Traits){{
        {"version", stepper->version},
        {"engine version", stepper->engine_version},
        {"number of seats", stepper->players},
        {"input type", pawl_row_type_hash(stepper->input_type)},
        {"content", stepper->state->content_hash},
        {"settings", stepper->state->settings_hash},
        {"tables", stepper->state->layout_hash},
    }};
}

bool pawl_snapshot_encode(const PawlStepper *stepper, const Snapshot *snapshot, PawlBuffer *out,
                          PawlError *error)
{
    Traits traits = traits_of(stepper);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        pawl_put_varint(out, traits.of[i].value);
    }
    pawl_put_varint(out, snapshot->step);
    pawl_put_varint(out, snapshot->last_step);
    pawl_put_varint(out, snapshot->steps_per_second);
    pawl_block_encode(NULL, snapshot->state, out);
    if (out->failed) {
        return pawl_fail_memory(error);
    }
    return out->size <= PAWL_MAX_SESSION_CONTENT ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "the game's state is over a session's limit of %d MiB",
                     (int)(PAWL_MAX_SESSION_CONTENT >> 20));
}

bool pawl_snapshot_decode(const PawlStepper *stepper, const PawlBuffer *bytes, Snapshot *snapshot,
                          PawlError *error)
{
    Reader in = {.at = (const uint8_t *)bytes->data, .left = bytes->size};
    Traits traits = traits_of(stepper);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        if (pawl_get_varint(&in, UINT64_MAX) != traits.of[i].value && !in.failed) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the host's game differs from this one in its %s", traits.of[i].name);
        }
    }
    PawlState *candidate = pawl_state_scratch(stepper->state, error);
    if (!candidate) {
        return false;
    }
    snapshot->step = (uint32_t)pawl_get_varint(&in, HIGHEST_STEP);
    snapshot->last_step = (uint32_t)pawl_get_varint(&in, HIGHEST_STEP);
    snapshot->steps_per_second = (uint32_t)pawl_get_varint(&in, HIGHEST_STEP_RATE);
    snapshot->state = candidate;
    pawl_block_decode(NULL, candidate, &in);
    if (!reader_is_done(&in) || snapshot->step > snapshot->last_step ||
        !snapshot->steps_per_second) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the host's state is malformed");
    }
    PawlError cause;
    return pawl_state_check(stepper->state, candidate, &cause) ||
           pawl_fail(error, cause.cause, NULL, "the host's state is refused: %s",
                     pawl_error_text(&cause).text);
}
