#include "block.h"

#include "settings.h"

#include <pawl/core/hash.h>

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "hashes read rows as little-endian bytes");

static size_t padded(size_t size)
{
    return (size + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
}

/* One allocation holds a table, its default row and its rows. */
static size_t rows_offset(size_t row_size)
{
    return padded(sizeof(PawlTable)) + padded(row_size);
}

PawlState *pawl_state_create(const PawlAllocator *allocator, PawlError *error)
{
    PawlState *state = pawl_alloc(allocator, 1, sizeof *state);
    if (!state) {
        pawl_fail_memory(error);
        return NULL;
    }
    state->allocator = allocator;
    return state;
}

void pawl_state_destroy(PawlState *state)
{
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->tables.count; i++) {
        pawl_free(state->allocator, state->tables.items[i].table);
    }
    pawl_state_link_sync_check(state, NULL);
    pawl_settings_free(state);
    pawl_state_destroy(state->scratch);
    pawl_array_free(state->allocator, &state->tables);
    pawl_array_free(state->allocator, &state->hooks);
    pawl_free(state->allocator, state);
}

static bool check_desc(const PawlState *state, const PawlTableDesc *desc, PawlError *error)
{
    if (!desc->name || !desc->type) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a table needs a name and a row type");
    }
    const PawlRowType *type = desc->type;
    const char *fault = NULL;
    if (pawl_state_find_table(state, desc->name)) {
        fault = "the block already has a table of that name";
    } else if (desc->count > desc->capacity || (desc->pooled && desc->count)) {
        fault = "it cannot start with that many rows";
    } else if (desc->left_out_because) {
        fault = desc->left_out_because[0] ? NULL : "leaving it out takes a written reason";
    } else if (!pawl_row_type_check(type, error)) {
        return false;
    } else if (desc->pooled && (type->fields[0].offset != 0 || type->fields[0].type != PAWL_U32 ||
                                strcmp(type->fields[0].name, "generation") != 0)) {
        fault = "a pooled row starts with uint32_t generation";
    }
    return !fault || pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "table %s of %s: %s", desc->name,
                               type->name, fault);
}

static PawlTable *append_table(PawlState *state, const PawlTableDesc *desc, uint32_t room,
                               PawlError *error)
{
    PawlTable *table = NULL;
    if (pawl_array_reserve(state->allocator, &state->tables, 1)) {
        table = pawl_alloc(state->allocator, 1,
                           rows_offset(desc->type->size) + (size_t)room * desc->type->size);
    }
    if (!table) {
        pawl_fail_memory(error);
        return NULL;
    }
    void *defaults = (char *)table + padded(sizeof(PawlTable));
    pawl_row_reset(desc->type, defaults);
    *table = (PawlTable){
        .rows = (char *)table + rows_offset(desc->type->size),
        .defaults = defaults,
        .capacity = desc->capacity,
        .row_size = desc->type->size,
        .index = (uint32_t)state->tables.count,
        .pooled = desc->pooled,
        .name = desc->name,
        .type = desc->type,
        .left_out_because = desc->left_out_because,
    };
    state->tables.items[state->tables.count++] = (StateTable){table, *desc};
    return table;
}

PawlTable *pawl_state_add_table(PawlState *state, const PawlTableDesc *desc, PawlError *error)
{
    PawlTable *table =
        check_desc(state, desc, error) ? append_table(state, desc, desc->capacity, error) : NULL;
    if (!table) {
        return NULL;
    }
    while (table->count < desc->count) {
        pawl_table_push(table);
    }
    const uint64_t shape[] = {desc->capacity, desc->pooled,
                              desc->left_out_because ? 0 : pawl_row_type_hash(desc->type)};
    state->layout_hash =
        pawl_hash(shape, sizeof shape, pawl_hash_string(desc->name, state->layout_hash));
    return table;
}

bool pawl_state_add_hooks(PawlState *state, const PawlStateHooks *hooks, PawlError *error)
{
    if (!pawl_array_reserve(state->allocator, &state->hooks, 1)) {
        return pawl_fail_memory(error);
    }
    state->hooks.items[state->hooks.count++] = *hooks;
    return true;
}

void pawl_state_remove_hooks(PawlState *state, const void *user)
{
    size_t kept = 0;
    for (size_t i = 0; i < state->hooks.count; i++) {
        if (state->hooks.items[i].user != user) {
            state->hooks.items[kept++] = state->hooks.items[i];
        }
    }
    state->hooks.count = kept;
}

void pawl_state_link_sync_check(PawlState *state, SyncCheckLink *sync_check)
{
    if (state->sync_check) {
        state->sync_check->state = NULL;
    }
    state->sync_check = sync_check;
}

void pawl_state_bind_content(PawlState *state, uint64_t hash)
{
    state->content_hash = pawl_hash(&hash, sizeof hash, state->content_hash);
}

void pawl_state_declare_write(PawlState *state)
{
    state->declared_writes++;
}

uint32_t pawl_state_table_count(const PawlState *state)
{
    return (uint32_t)state->tables.count;
}

PawlTable *pawl_state_table(const PawlState *state, uint32_t index)
{
    return index < state->tables.count ? state->tables.items[index].table : NULL;
}

PawlTable *pawl_state_find_table(const PawlState *state, const char *name)
{
    for (size_t i = 0; i < state->tables.count; i++) {
        if (strcmp(state->tables.items[i].desc.name, name) == 0) {
            return state->tables.items[i].table;
        }
    }
    return NULL;
}

const PawlAllocator *pawl_state_allocator(const PawlState *state)
{
    return state->allocator;
}

uint64_t pawl_state_content_hash(const PawlState *state)
{
    return state->content_hash;
}

uint64_t pawl_state_layout_hash(const PawlState *state)
{
    return state->layout_hash;
}

static PawlState *empty_like(const PawlState *state, bool with_room, PawlError *error)
{
    PawlState *clone = pawl_state_create(state->allocator, error);
    if (!clone) {
        return NULL;
    }
    bool ok = (pawl_array_reserve(state->allocator, &clone->tables, state->tables.count) ||
               pawl_fail_memory(error)) &&
              pawl_settings_clone(clone, state, error);
    for (size_t i = 0; i < state->tables.count && ok; i++) {
        const PawlTableDesc *desc = &state->tables.items[i].desc;
        ok = append_table(clone, desc, with_room ? desc->capacity : 0, error) != NULL;
    }
    if (!ok) {
        pawl_state_destroy(clone);
        return NULL;
    }
    clone->layout_hash = state->layout_hash;
    clone->content_hash = state->content_hash;
    return clone;
}

PawlState *pawl_state_clone(const PawlState *state, PawlError *error)
{
    PawlState *clone = empty_like(state, true, error);
    if (clone) {
        pawl_state_copy(clone, state);
    }
    return clone;
}

PawlState *pawl_state_shell(const PawlState *state, PawlError *error)
{
    return empty_like(state, false, error);
}

size_t pawl_state_shell_size(const PawlState *state)
{
    size_t size = sizeof *state + state->tables.capacity * sizeof(StateTable);
    for (size_t i = 0; i < state->tables.count; i++) {
        size += rows_offset(state->tables.items[i].table->row_size);
    }
    for (const Setting *setting = state->settings; setting; setting = setting->next) {
        size += sizeof *setting + (size_t)2 * setting->field.size;
    }
    return size;
}

PawlState *pawl_state_scratch(PawlState *state, PawlError *error)
{
    if (!state->scratch || !blocks_match(state, state->scratch)) {
        pawl_state_destroy(state->scratch);
        state->scratch = pawl_state_clone(state, error);
    }
    return state->scratch;
}

static size_t used_bytes(const PawlTable *table)
{
    return table->left_out_because ? 0 : (size_t)table->count * table->row_size;
}

bool pawl_state_copy(PawlState *to, const PawlState *from)
{
    if (!blocks_match(to, from)) {
        return false;
    }
    for (size_t i = 0; i < from->tables.count && to != from; i++) {
        const PawlTable *source = from->tables.items[i].table;
        PawlTable *target = to->tables.items[i].table;
        if (!source->left_out_because) {
            /* Reading the target's own pointer to its rows would wait for memory, since a snapshot
             * has often left the cache. */
            if (source->count) {
                memcpy((char *)target + rows_offset(source->row_size), source->rows,
                       used_bytes(source));
            }
            target->count = source->count;
            target->first_free = 0;
        }
    }
    to->restores++;
    for (size_t i = 0; i < to->hooks.count; i++) {
        if (to->hooks.items[i].restored) {
            to->hooks.items[i].restored(to->hooks.items[i].user);
        }
    }
    return true;
}

void pawl_state_pack(PawlState *shell, const PawlState *from, char *memory)
{
    for (size_t i = 0; i < from->tables.count; i++) {
        const PawlTable *source = from->tables.items[i].table;
        PawlTable *target = shell->tables.items[i].table;
        target->rows = memory;
        target->count = source->left_out_because ? 0 : source->count;
        if (target->count) {
            memcpy(memory, source->rows, used_bytes(source));
            memory += padded(used_bytes(source));
        }
    }
}

size_t pawl_state_packed_size(const PawlState *state)
{
    size_t size = 0;
    for (size_t i = 0; i < state->tables.count; i++) {
        size += padded(used_bytes(state->tables.items[i].table));
    }
    return size;
}

size_t pawl_state_packed_capacity(const PawlState *state)
{
    size_t size = 0;
    for (size_t i = 0; i < state->tables.count; i++) {
        const PawlTable *table = state->tables.items[i].table;
        size += table->left_out_because ? 0 : padded((size_t)table->capacity * table->row_size);
    }
    return size;
}

uint64_t pawl_state_hash(const PawlState *state)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < state->tables.count; i++) {
        const PawlTable *table = state->tables.items[i].table;
        if (used_bytes(table) > 0) {
            /* By name, so that an unused table leaves the hash alone. */
            hash = pawl_hash(table->rows, used_bytes(table), pawl_hash_string(table->name, hash));
        }
    }
    return hash;
}

size_t pawl_state_size(const PawlState *state)
{
    size_t size = 0;
    for (size_t i = 0; i < state->tables.count; i++) {
        size += used_bytes(state->tables.items[i].table);
    }
    return size;
}
