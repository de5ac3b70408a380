#include "decoder.h"

#include "../state/block.h"
#include "../state/changes.h"
#include "../state/stored.h"
#include "schema.h"

#include <pawl/core/check.h>
#include <pawl/core/row_json.h>

#include <jansson.h>
#include <string.h>

enum { BYTES_WITH_NO_GAME = 64 << 20, TABLES_WITH_NO_GAME = 4096 };

static bool fail_malformed(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "the replay's state is malformed, or too large for this game");
}

static bool holds(const PawlBuffer *buffer, Reader blob)
{
    return buffer->size == blob.left &&
           (!blob.left || memcmp(buffer->data, blob.at, blob.left) == 0);
}

static bool row_counts_suit(const PawlState *live, Reader most_rows)
{
    for (size_t i = 0; i < live->tables.count; i++) {
        const PawlTableDesc *desc = &live->tables.items[i].desc;
        if (!desc->left_out_because) {
            uint64_t most = pawl_get_varint(&most_rows, desc->capacity);
            reader_require(&most_rows, !desc->fixed || most == desc->count);
        }
    }
    return !most_rows.failed;
}

static bool compare_types(Decoder *decoder, PawlError *error)
{
    const PawlStepper *stepper = &decoder->driver->stepper;
    PawlBuffer tables = {.allocator = decoder->driver->allocator};
    PawlBuffer input = tables;
    if (stepper->state) {
        pawl_schema_put_tables(&tables, stepper->state);
    }
    pawl_schema_put_type(&input, stepper->input_type);
    bool ok = !tables.failed && !input.failed;
    decoder->same_tables = stepper->state && holds(&tables, decoder->replay->table_schema) &&
                           row_counts_suit(stepper->state, decoder->replay->most_rows);
    decoder->same_inputs = holds(&input, decoder->replay->input_schema);
    pawl_buffer_free(&tables);
    pawl_buffer_free(&input);
    return ok || pawl_fail_memory(error);
}

/* So that a small file cannot ask for much memory or time, the recorded tables may be only a few
 * times the size of the running game's or, with no game, of the file. */
static bool add_recorded_tables(Decoder *decoder, PawlError *error)
{
    const PawlState *live = decoder->driver->stepper.state;
    uint64_t bytes_left =
        live ? 1 << 16 : BYTES_WITH_NO_GAME + 16 * (uint64_t)decoder->replay->file.size;
    size_t tables_left = live ? 4 * live->tables.count + 64 : TABLES_WITH_NO_GAME;
    for (size_t i = 0; live && i < live->tables.count; i++) {
        bytes_left += 4 * (uint64_t)live->tables.items[i].desc.capacity *
                      live->tables.items[i].desc.type->size;
    }
    Reader schema = decoder->replay->table_schema;
    Reader most_rows = decoder->replay->most_rows;
    for (; schema.left; tables_left--) {
        PawlTableDesc desc = pawl_schema_get_table(&schema, &decoder->arena);
        desc.capacity = (uint32_t)pawl_get_varint(&most_rows, UINT32_MAX);
        if (decoder->arena.failed) {
            return pawl_fail_memory(error);
        }
        if (!desc.type || !tables_left || (uint64_t)desc.capacity * desc.type->size > bytes_left ||
            (desc.pooled && desc.type->size % sizeof(uint32_t) != 0)) {
            return fail_malformed(error);
        }
        bytes_left -= (uint64_t)desc.capacity * desc.type->size;
        PawlError cause;
        if (!pawl_state_add_table(decoder->first, &desc, &cause)) {
            return cause.cause == PAWL_CAUSE_MEMORY ? pawl_fail_memory(error)
                                                    : fail_malformed(error);
        }
    }
    return true;
}

static bool decode(const PawlState *base, PawlState *target, Reader changes, PawlError *error)
{
    pawl_block_decode(base, target, &changes);
    return reader_is_done(&changes) || fail_malformed(error);
}

bool pawl_replay_decoder_open(Decoder *decoder, const PawlReplay *replay, const Driver *driver,
                              PawlError *error)
{
    *decoder = (Decoder){replay, driver, .arena = {.allocator = driver->allocator}};
    decoder->inputs = pawl_arena_alloc(&decoder->arena, 1, driver->input_size);
    decoder->span_inputs = (PawlTable){.capacity = replay->longest_span,
                                       .row_size = replay->input_type->size * replay->info.players};
    decoder->span_inputs.rows =
        pawl_arena_alloc(&decoder->arena, replay->longest_span, decoder->span_inputs.row_size);
    if (decoder->arena.failed) {
        return pawl_fail_memory(error);
    }
    if (!compare_types(decoder, error)) {
        return false;
    }
    decoder->first = decoder->same_tables ? pawl_state_clone(driver->stepper.state, error)
                                          : pawl_state_create(driver->allocator, error);
    if (!decoder->first || (!decoder->same_tables && !add_recorded_tables(decoder, error)) ||
        !decode(NULL, decoder->first, replay->keyframes.items[0].changes, error)) {
        return false;
    }
    decoder->decoded = pawl_state_clone(decoder->first, error);
    return decoder->decoded != NULL;
}

void pawl_replay_decoder_close(Decoder *decoder)
{
    pawl_state_destroy(decoder->first);
    pawl_state_destroy(decoder->decoded);
    pawl_state_destroy(decoder->mirror);
    pawl_arena_free(&decoder->arena);
}

/* Rows that pass their checks can be made into JSON, unless memory runs out. */
static void explain_unconverted(const PawlState *recorded, PawlError *error)
{
    for (size_t i = 0; i < recorded->tables.count; i++) {
        const PawlTable *table = recorded->tables.items[i].table;
        for (uint32_t row = 0; row < table->count; row++) {
            if (!pawl_row_check(table->type, pawl_table_row(table, row), NULL)) {
                fail_malformed(error);
                return;
            }
        }
    }
    pawl_fail_memory(error);
}

static const PawlState *convert_tables(Decoder *decoder, const PawlState *recorded,
                                       PawlError *error)
{
    PawlState *candidate = pawl_state_scratch(decoder->driver->stepper.state, error);
    if (!candidate) {
        return NULL;
    }
    PawlIssues issues = {.allocator = decoder->driver->allocator};
    PawlJson tables = {.value = pawl_tables_to_json(recorded), .issues = &issues};
    if (!tables.value) {
        explain_unconverted(recorded, error);
        return NULL;
    }
    pawl_tables_from_json(&tables, candidate);
    pawl_json_free(&tables);
    return pawl_issues_conclude(&issues, error) ? candidate : NULL;
}

/* The live rows in the recorded tables. Since the hashes agree, tables of one name hold the same
 * bytes, whatever else has changed. */
static const PawlState *live_as_recorded(Decoder *decoder, PawlError *error)
{
    const PawlState *live = decoder->driver->stepper.state;
    if (decoder->same_tables) {
        return live;
    }
    if (!decoder->mirror && !(decoder->mirror = pawl_state_clone(decoder->first, error))) {
        return NULL;
    }
    for (size_t i = 0; i < decoder->mirror->tables.count; i++) {
        PawlTable *table = decoder->mirror->tables.items[i].table;
        const PawlTable *twin = pawl_state_find_table(live, table->name);
        table->count = 0;
        if (twin && twin->row_size == table->row_size && twin->count <= table->capacity) {
            table->count = twin->count;
            memcpy(table->rows, twin->rows, (size_t)twin->count * twin->row_size);
        }
    }
    return decoder->mirror;
}

const PawlState *pawl_replay_decoder_keyframe(Decoder *decoder, const Keyframe *keyframe,
                                              PawlError *error)
{
    const PawlState *recorded = decoder->first;
    if (keyframe != decoder->replay->keyframes.items) {
        const PawlState *base = keyframe->relative ? live_as_recorded(decoder, error) : recorded;
        if (!base || !decode(base, decoder->decoded, keyframe->changes, error)) {
            return NULL;
        }
        recorded = decoder->decoded;
    }
    bool as_recorded = decoder->same_tables || !decoder->driver->stepper.state;
    return as_recorded ? recorded : convert_tables(decoder, recorded, error);
}

/* `row` holds the defaults. */
static bool convert_input(const Decoder *decoder, const void *recorded, void *row, PawlError *error)
{
    const PawlRowType *type = decoder->driver->stepper.input_type;
    const PawlRowType *old_type = decoder->replay->input_type;
    if (!pawl_row_check(old_type, recorded, error)) {
        return false;
    }
    PawlIssues issues = {.allocator = decoder->driver->allocator};
    PawlJson versions = {.value = pawl_versions_to_json(old_type), .issues = &issues};
    PawlJson object = {.value = pawl_row_to_json(old_type, recorded), .issues = &issues};
    if (!versions.value || !object.value) {
        pawl_issues_add_out_of_memory(&issues);
    } else {
        pawl_row_read_migrated(type, &versions, &object, row);
    }
    pawl_json_free(&versions);
    pawl_json_free(&object);
    return pawl_issues_conclude(&issues, error);
}

static const void *recorded_inputs(Decoder *decoder, uint32_t step, PawlError *error)
{
    const Span *span = pawl_replay_span(decoder->replay, step);
    if (span != decoder->span) {
        Reader changes = span->inputs;
        pawl_rows_decode(NULL, &decoder->span_inputs, &changes);
        decoder->span = reader_is_done(&changes) ? span : NULL;
    }
    if (!decoder->span || step - span->from > decoder->span_inputs.count) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the replay's inputs are malformed");
        return NULL;
    }
    return pawl_table_row(&decoder->span_inputs, step - span->from - 1);
}

const void *pawl_replay_decoder_inputs(Decoder *decoder, uint32_t step, PawlError *error)
{
    const PawlReplay *replay = decoder->replay;
    const PawlStepper *stepper = &decoder->driver->stepper;
    const PawlRowType *type = stepper->input_type;
    const char *recorded = recorded_inputs(decoder, step, error);
    if (!recorded) {
        return NULL;
    }
    for (uint32_t player = 0; player < stepper->players; player++) {
        void *row = (char *)decoder->inputs + player * type->size;
        pawl_row_reset(type, row);
        if (player >= replay->info.players) {
            continue;
        }
        if (decoder->same_inputs) {
            memcpy(row, recorded, type->size);
        } else if (!convert_input(decoder, recorded, row, error)) {
            return NULL;
        }
        if (!pawl_row_check(type, row, error)) {
            return NULL;
        }
        recorded += replay->input_type->size;
    }
    return decoder->inputs;
}
