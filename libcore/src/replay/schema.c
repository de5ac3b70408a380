#include "schema.h"

#include <pawl/core/file.h>

/* Far beyond any real type, and small enough to keep the checks of a forged one quick. */
enum { MOST_FIELDS = 2048, MOST_NESTING = 16 };

void pawl_schema_put_type(PawlBuffer *out, const PawlRowType *type)
{
    pawl_put_text(out, type->name);
    pawl_put_varint(out, type->size);
    pawl_put_varint(out, type->version);
    pawl_put_varint(out, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        pawl_put_text(out, field->name);
        pawl_put_varint(out, field->offset);
        pawl_put_varint(out, field->size);
        pawl_put_varint(out, field->type);
        if (field->type == PAWL_STRUCT) {
            pawl_schema_put_type(out, field->nested);
        }
    }
}

void pawl_schema_put_tables(PawlBuffer *out, const PawlState *state)
{
    for (uint32_t i = 0; i < pawl_state_table_count(state); i++) {
        const PawlTable *table = pawl_state_table(state, i);
        if (!table->left_out_because) {
            pawl_put_text(out, table->name);
            pawl_put_varint(out, table->pooled);
            pawl_schema_put_type(out, table->type);
        }
    }
}

static const PawlRowType *get_type(Reader *in, PawlArena *arena, int nesting, uint32_t *fields_left)
{
    PawlRowType *type = pawl_arena_alloc(arena, 1, sizeof *type);
    reader_require(in, type && nesting < MOST_NESTING);
    if (!type) {
        return NULL;
    }
    type->name = pawl_get_text(in);
    type->size = (uint32_t)pawl_get_varint(in, PAWL_MAX_FILE_SIZE);
    type->version = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    type->field_count = (uint32_t)pawl_get_varint(in, *fields_left);
    *fields_left -= type->field_count;
    PawlField *fields = pawl_arena_alloc(arena, type->field_count, sizeof *fields);
    reader_require(in, fields != NULL);
    for (uint32_t i = 0; fields && i < type->field_count && !in->failed; i++) {
        PawlField *field = &fields[i];
        field->name = pawl_get_text(in);
        field->offset = (uint32_t)pawl_get_varint(in, type->size);
        field->size = (uint32_t)pawl_get_varint(in, type->size);
        field->type = (PawlFieldType)pawl_get_varint(in, PAWL_PADDING);
        field->table = ""; /* references are followed only after conversion */
        if (field->type == PAWL_STRUCT) {
            field->nested = get_type(in, arena, nesting + 1, fields_left);
        }
    }
    type->fields = fields;
    return type;
}

const PawlRowType *pawl_schema_get_type(Reader *in, PawlArena *arena)
{
    const PawlRowType *type = get_type(in, arena, 0, &(uint32_t){MOST_FIELDS});
    reader_require(in, !in->failed && pawl_row_type_check(type, NULL));
    return in->failed ? NULL : type;
}

/* With those of the types inside it. Past MOST_NESTING, it is more than MOST_FIELDS. */
static uint64_t count_fields(const PawlRowType *type, int nesting)
{
    uint64_t count = nesting < MOST_NESTING ? type->field_count : MOST_FIELDS + 1;
    for (uint32_t i = 0; i < type->field_count && count <= MOST_FIELDS; i++) {
        const PawlField *field = &type->fields[i];
        count += field->type == PAWL_STRUCT ? count_fields(field->nested, nesting + 1) : 0;
    }
    return count;
}

bool pawl_schema_check_type(const PawlRowType *type, PawlError *error)
{
    return count_fields(type, 0) <= MOST_FIELDS ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                     "a replay holds types of up to %d fields, nested %d deep; %s is beyond that",
                     MOST_FIELDS, MOST_NESTING, type->name);
}

PawlTableDesc pawl_schema_get_table(Reader *in, PawlArena *arena)
{
    PawlTableDesc desc = {.name = pawl_get_text(in)};
    desc.pooled = pawl_get_varint(in, 1);
    desc.type = pawl_schema_get_type(in, arena);
    return desc;
}
