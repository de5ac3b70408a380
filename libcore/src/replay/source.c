#include "source.h"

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
    for (size_t i = 0; i < live->table_count; i++) {
        const PawlTableDesc *desc = &live->tables[i].desc;
        if (!desc->left_out_because) {
            uint64_t most = pawl_get_varint(&most_rows, desc->capacity);
            reader_require(&most_rows, !desc->fixed || most == desc->count);
        }
    }
    return !most_rows.failed;
}

static bool compare_types(Source *source, PawlError *error)
{
    const PawlStepper *stepper = &source->driver->stepper;
    PawlBuffer tables = {.allocator = source->driver->allocator};
    PawlBuffer input = tables;
    if (stepper->state) {
        pawl_schema_put_tables(&tables, stepper->state);
    }
    pawl_schema_put_type(&input, stepper->input_type);
    bool ok = !tables.failed && !input.failed;
    source->same_tables = stepper->state && holds(&tables, source->replay->table_schema) &&
                          row_counts_suit(stepper->state, source->replay->most_rows);
    source->same_inputs = holds(&input, source->replay->input_schema);
    pawl_buffer_free(&tables);
    pawl_buffer_free(&input);
    return ok || pawl_fail_memory(error);
}

/* So that a small file cannot ask for much memory or time, the recorded tables may be only a few
 * times the size of the running game's or, with no game, of the file. */
static bool add_recorded_tables(Source *source, PawlError *error)
{
    const PawlState *live = source->driver->stepper.state;
    uint64_t bytes_left =
        live ? 1 << 16 : BYTES_WITH_NO_GAME + 16 * (uint64_t)source->replay->file.size;
    size_t tables_left = live ? 4 * live->table_count + 64 : TABLES_WITH_NO_GAME;
    for (size_t i = 0; live && i < live->table_count; i++) {
        bytes_left += 4 * (uint64_t)live->tables[i].desc.capacity * live->tables[i].desc.type->size;
    }
    Reader schema = source->replay->table_schema;
    Reader most_rows = source->replay->most_rows;
    for (; schema.left; tables_left--) {
        PawlTableDesc desc = pawl_schema_get_table(&schema, &source->arena);
        desc.capacity = (uint32_t)pawl_get_varint(&most_rows, UINT32_MAX);
        if (source->arena.failed) {
            return pawl_fail_memory(error);
        }
        if (!desc.type || !tables_left || (uint64_t)desc.capacity * desc.type->size > bytes_left ||
            (desc.pooled && desc.type->size % sizeof(uint32_t) != 0)) {
            return fail_malformed(error);
        }
        bytes_left -= (uint64_t)desc.capacity * desc.type->size;
        PawlError cause;
        if (!pawl_state_add_table(source->first, &desc, &cause)) {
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

bool pawl_source_open(Source *source, const PawlReplay *replay, const Driver *driver,
                      PawlError *error)
{
    *source = (Source){replay, driver, .arena = {.allocator = driver->allocator}};
    source->inputs = pawl_arena_alloc(&source->arena, 1, driver->input_size);
    source->span_inputs = (PawlTable){.capacity = replay->longest_span,
                                      .row_size = replay->input_type->size * replay->info.players};
    source->span_inputs.rows =
        pawl_arena_alloc(&source->arena, replay->longest_span, source->span_inputs.row_size);
    if (source->arena.failed) {
        return pawl_fail_memory(error);
    }
    if (!compare_types(source, error)) {
        return false;
    }
    source->first = source->same_tables ? pawl_state_clone(driver->stepper.state, error)
                                        : pawl_state_create(driver->allocator, error);
    if (!source->first || (!source->same_tables && !add_recorded_tables(source, error)) ||
        !decode(NULL, source->first, replay->keyframes[0].changes, error)) {
        return false;
    }
    source->decoded = pawl_state_clone(source->first, error);
    return source->decoded != NULL;
}

void pawl_source_close(Source *source)
{
    pawl_state_destroy(source->first);
    pawl_state_destroy(source->decoded);
    pawl_state_destroy(source->mirror);
    pawl_arena_free(&source->arena);
}

/* Rows that pass their checks can be made into JSON, unless memory runs out. */
static void explain_unconverted(const PawlState *recorded, PawlError *error)
{
    for (size_t i = 0; i < recorded->table_count; i++) {
        const PawlTable *table = recorded->tables[i].table;
        for (uint32_t row = 0; row < table->count; row++) {
            if (!pawl_row_check(table->type, pawl_table_row(table, row), NULL)) {
                fail_malformed(error);
                return;
            }
        }
    }
    pawl_fail_memory(error);
}

static const PawlState *convert_tables(Source *source, const PawlState *recorded, PawlError *error)
{
    PawlState *candidate = pawl_state_scratch(source->driver->stepper.state, error);
    if (!candidate) {
        return NULL;
    }
    PawlIssues issues = {.allocator = source->driver->allocator};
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
static const PawlState *live_as_recorded(Source *source, PawlError *error)
{
    const PawlState *live = source->driver->stepper.state;
    if (source->same_tables) {
        return live;
    }
    if (!source->mirror && !(source->mirror = pawl_state_clone(source->first, error))) {
        return NULL;
    }
    for (size_t i = 0; i < source->mirror->table_count; i++) {
        PawlTable *table = source->mirror->tables[i].table;
        const PawlTable *twin = pawl_state_find_table(live, table->name);
        table->count = 0;
        if (twin && twin->row_size == table->row_size && twin->count <= table->capacity) {
            table->count = twin->count;
            memcpy(table->rows, twin->rows, (size_t)twin->count * twin->row_size);
        }
    }
    return source->mirror;
}

const PawlState *pawl_source_keyframe(Source *source, const Keyframe *keyframe, PawlError *error)
{
    const PawlState *recorded = source->first;
    if (keyframe != source->replay->keyframes) {
        const PawlState *base = keyframe->relative ? live_as_recorded(source, error) : recorded;
        if (!base || !decode(base, source->decoded, keyframe->changes, error)) {
            return NULL;
        }
        recorded = source->decoded;
    }
    bool as_recorded = source->same_tables || !source->driver->stepper.state;
    return as_recorded ? recorded : convert_tables(source, recorded, error);
}

/* `row` holds the defaults. */
static bool convert_input(const Source *source, const void *recorded, void *row, PawlError *error)
{
    const PawlRowType *type = source->driver->stepper.input_type;
    const PawlRowType *old_type = source->replay->input_type;
    if (!pawl_row_check(old_type, recorded, error)) {
        return false;
    }
    PawlIssues issues = {.allocator = source->driver->allocator};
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

static const void *recorded_inputs(Source *source, uint32_t step, PawlError *error)
{
    const Span *span = pawl_replay_span(source->replay, step);
    if (span != source->span) {
        Reader changes = span->inputs;
        pawl_rows_decode(NULL, &source->span_inputs, &changes);
        source->span = reader_is_done(&changes) ? span : NULL;
    }
    if (!source->span || step - span->from > source->span_inputs.count) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the replay's inputs are malformed");
        return NULL;
    }
    return pawl_table_row(&source->span_inputs, step - span->from - 1);
}

const void *pawl_source_inputs(Source *source, uint32_t step, PawlError *error)
{
    const PawlReplay *replay = source->replay;
    const PawlStepper *stepper = &source->driver->stepper;
    const PawlRowType *type = stepper->input_type;
    const char *recorded = recorded_inputs(source, step, error);
    if (!recorded) {
        return NULL;
    }
    for (uint32_t player = 0; player < stepper->players; player++) {
        void *row = (char *)source->inputs + player * type->size;
        pawl_row_reset(type, row);
        if (player >= replay->info.players) {
            continue;
        }
        if (source->same_inputs) {
            memcpy(row, recorded, type->size);
        } else if (!convert_input(source, recorded, row, error)) {
            return NULL;
        }
        if (!pawl_row_check(type, row, error)) {
            return NULL;
        }
        recorded += replay->input_type->size;
    }
    return source->inputs;
}
