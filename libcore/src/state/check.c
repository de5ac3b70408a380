/* Goes field by field and then row by row, so that each field's rules are looked up once. */
#include "block.h"
#include "scalar.h"

#include <pawl/core/check.h>
#include <pawl/core/float_mode.h>
#include <pawl/core/text.h>

#include <math.h>
#include <string.h>

typedef struct Check {
    const PawlState *state, *candidate; /* NULL for a row on its own */
    const PawlTable *table;
    PawlError *error;
} Check;

/* One number, or one handle, in each row. */
typedef struct Column {
    const PawlField *field;
    Scalar scalar;
    uint32_t offset;
    double low, high;
    const PawlTable *target; /* what it points into, if that is known */
} Column;

static bool is_free(const PawlTable *table, uint32_t row)
{
    return table->pooled && !pawl_table_handle(table, row).generation;
}

/* The message starts with the value found, and ends with `format`. */
PAWL_PRINTF(4, 5)
static bool refuse(const Check *check, uint32_t row, uint32_t offset, const char *format, ...)
{
    char path[sizeof check->error->path] = "";
    if (check->table->name) {
        pawl_format(path, sizeof path, "%s[%u]", check->table->name, row);
    }
    Scalar scalar = pawl_scalar_locate(check->table->type, &offset, path, sizeof path);
    char value[40];
    pawl_scalar_format(scalar, (const char *)pawl_table_row(check->table, row) + offset, value,
                       sizeof value);
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return pawl_fail(check->error, PAWL_CAUSE_CONTENT, path, "%s %s", value, cause);
}

static bool check_handle(const Check *check, const Column *column, uint32_t row, const char *bytes)
{
    PawlHandle handle;
    memcpy(&handle, bytes, sizeof handle);
    const PawlTable *target = column->target;
    if (!target || (handle.index == 0 && handle.generation == 0)) {
        return true;
    }
    if (handle.index >= target->count) {
        return refuse(check, row, column->offset, "is out of range: %s has %u rows", target->name,
                      target->count);
    }
    uint32_t at = column->offset + (uint32_t)offsetof(PawlHandle, generation);
    if (!(handle.generation & 1)) {
        return refuse(check, row, at, "is even, which no handle's generation is");
    }
    if (column->field->type == PAWL_HANDLE && !pawl_table_get(target, handle)) {
        return refuse(check, row, at, "makes a stale handle: %s[%u] is %s", target->name,
                      handle.index,
                      is_free(target, handle.index) ? "free" : "of another generation");
    }
    return true;
}

static bool check_number(const Check *check, const Column *column, uint32_t row, const char *bytes)
{
    double value = pawl_scalar_value(column->scalar, bytes);
    if (!isfinite(value)) {
        return refuse(check, row, column->offset, "is not a finite number");
    }
    if (column->scalar.type == PAWL_BOOL && value > 1) {
        return refuse(check, row, column->offset, "is neither true nor false");
    }
    if (column->scalar.type == PAWL_PADDING && value != 0) {
        return refuse(check, row, column->offset, "is in padding, which must stay zero");
    }
    bool ranged = column->low < column->high;
    if (ranged && (value < column->low || value > column->high)) {
        return refuse(check, row, column->offset, "is out of range: it must be from %.10g to %.10g",
                      column->field->low, column->field->high);
    }
    if (column->target && (value >= column->target->count || (value < 0 && !ranged))) {
        return refuse(check, row, column->offset, "is out of range: %s has %u rows",
                      column->target->name, column->target->count);
    }
    return true;
}

static bool find_target(const Check *check, const PawlRowType *type, Column *column)
{
    const PawlField *field = column->field;
    if (!field->table || !check->state) {
        return true;
    }
    const PawlTable *table = pawl_state_find_table(check->state, field->table);
    if (!table || (is_handle(field) && !table->pooled)) {
        return pawl_fail(check->error, PAWL_CAUSE_USAGE, NULL,
                         "%s.%s points into %s, but the block has no %stable of that name",
                         type->name, field->name, field->table, table ? "pooled " : "");
    }
    column->target =
        table->left_out_because ? table : pawl_state_table(check->candidate, table->index);
    return true;
}

static bool check_field(const Check *check, const PawlRowType *type, const PawlField *field,
                        uint32_t start)
{
    Column column = {field, pawl_scalar_of(field), start, field->low, field->high, NULL};
    if (!find_target(check, type, &column)) {
        return false;
    }
    if (column.scalar.type == PAWL_F32) {
        /* 0.1f is above 0.1, yet meant to be within a range that ends there. */
        column.low = (float)column.low;
        column.high = (float)column.high;
    }
    bool any_value_will_do = !is_real(column.scalar.type) && field->type != PAWL_BOOL &&
                             field->type != PAWL_PADDING && !column.target &&
                             column.low >= column.high;
    uint32_t stride = is_handle(field) ? sizeof(PawlHandle) : column.scalar.size;
    for (uint32_t row = 0; row < check->table->count && !any_value_will_do; row++) {
        if (is_free(check->table, row)) {
            continue;
        }
        for (column.offset = start; column.offset < start + field->size; column.offset += stride) {
            const char *bytes = (const char *)pawl_table_row(check->table, row) + column.offset;
            if (!(is_handle(field) ? check_handle : check_number)(check, &column, row, bytes)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_fields(const Check *check, const PawlRowType *type, uint32_t start)
{
    bool ok = true;
    for (uint32_t i = 0; i < type->field_count && ok; i++) {
        const PawlField *field = &type->fields[i];
        if (field->type != PAWL_STRUCT) {
            ok = check_field(check, type, field, start + field->offset);
            continue;
        }
        for (uint32_t at = 0; at < field->size && ok; at += field->nested->size) {
            ok = check_fields(check, field->nested, start + field->offset + at);
        }
    }
    return ok;
}

bool pawl_row_check(const PawlRowType *type, const void *row, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlTable alone = {.rows = (void *)row, .count = 1, .row_size = type->size, .type = type};
    return check_fields(&(Check){.table = &alone, .error = error}, type, 0);
}

static bool check_free_rows(const Check *check)
{
    const PawlTable *table = check->table;
    for (uint32_t row = 0; row < table->count; row++) {
        const char *bytes = pawl_table_row(table, row);
        uint32_t end = is_free(table, row) ? table->row_size : 0;
        for (uint32_t offset = sizeof(uint32_t); offset < end; offset++) {
            if (bytes[offset]) {
                return refuse(check, row, offset,
                              "is in a free row (its generation is even), which must be zero");
            }
        }
    }
    return true;
}

static bool check_count(const PawlTableDesc *desc, const PawlTable *table, PawlError *error)
{
    if (table->count > table->capacity) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, table->name,
                         "%u rows are more than the capacity of %u", table->count, table->capacity);
    }
    if (desc->fixed && table->count != desc->count) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, table->name, "expected %u rows, found %u",
                         desc->count, table->count);
    }
    return true;
}

bool pawl_state_check(const PawlState *state, const PawlState *candidate, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!blocks_match(state, candidate)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the state belongs to %s",
                         state->layout_hash != candidate->layout_hash ? "other tables"
                                                                      : "other content");
    }
    /* All counts first: handles are followed into later tables. */
    for (size_t i = 0; i < state->tables.count; i++) {
        const PawlTable *table = candidate->tables.items[i].table;
        if (!table->left_out_because && !check_count(&state->tables.items[i].desc, table, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < state->tables.count; i++) {
        Check check = {state, candidate, candidate->tables.items[i].table, error};
        if (!check.table->left_out_because && check.table->count &&
            !(check_free_rows(&check) && check_fields(&check, check.table->type, 0))) {
            return false;
        }
    }
    for (size_t i = 0; i < state->hooks.count; i++) {
        const PawlStateHooks *hooks = &state->hooks.items[i];
        PawlError cause = {PAWL_CAUSE_CONTENT, "", "the game does not accept this state"};
        if (hooks->check && !hooks->check(hooks->user, candidate, &cause)) {
            return pawl_fail(error, cause.cause, cause.path, "%s", cause.message);
        }
    }
    return true;
}

bool pawl_state_load(PawlState *state, const PawlState *candidate, PawlError *error)
{
    return pawl_state_check(state, candidate, error) && pawl_state_copy(state, candidate);
}
