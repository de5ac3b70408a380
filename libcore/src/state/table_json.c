#include "block.h"
#include "stored.h"

#include <pawl/core/row_json.h>

#include <jansson.h>
#include <string.h>

static json_t *table_to_json(const PawlTable *table)
{
    json_t *object = pawl_versions_to_json(table->type);
    json_t *rows = json_array();
    bool ok = json_object_set_new(object, "capacity", json_integer(table->capacity)) == 0 &&
              json_object_set(object, "rows", rows) == 0;
    for (uint32_t i = 0; i < table->count && ok; i++) {
        const void *row = pawl_table_row(table, i);
        bool free = table->pooled && !pawl_table_handle(table, i).generation;
        json_t *stored = free ? json_pack("{sI}", "generation", (json_int_t) * (uint32_t *)row)
                              : pawl_row_to_json(table->type, row);
        ok = json_array_append_new(rows, stored) == 0;
    }
    json_decref(rows);
    if (!ok) {
        json_decref(object);
    }
    return ok ? object : NULL;
}

json_t *pawl_tables_to_json(const PawlState *state)
{
    json_t *tables = json_object();
    for (size_t i = 0; i < state->tables.count; i++) {
        const PawlTable *table = state->tables.items[i].table;
        if (!table->left_out_because &&
            json_object_set_new_nocheck(tables, table->name, table_to_json(table)) != 0) {
            json_decref(tables);
            return NULL;
        }
    }
    return tables;
}

/* Reads a stored row into one that holds the defaults. */
static void read_row(const PawlTable *table, const PawlJson *old_versions, const PawlJson *object,
                     void *row)
{
    if (table->pooled && pawl_json_require(object, "generation") &&
        pawl_json_int(object, "generation", 0, UINT32_MAX, 0) % 2 == 0) {
        memset(row, 0, table->row_size);
        old_versions = NULL;
    }
    if (old_versions) {
        pawl_row_read_migrated(table->type, old_versions, object, row);
    } else {
        pawl_row_read_fields(table->type, object, row);
    }
}

/* Whether a row past the table's end can be dropped with nothing lost. */
static bool is_blank(const PawlTable *table, const PawlJson *old_versions, const PawlJson *object,
                     const PawlAllocator *allocator)
{
    void *row = pawl_alloc(allocator, 1, table->row_size);
    if (!row) {
        pawl_issues_add_out_of_memory(object->issues);
        return false;
    }
    read_row(table, old_versions, object, memcpy(row, table->defaults, table->row_size));
    bool same = memcmp(row, table->defaults, table->row_size) == 0;
    pawl_free(allocator, row);
    return same;
}

static void read_table(const PawlJson *stored, const StateTable *entry,
                       const PawlAllocator *allocator)
{
    PawlTable *table = entry->table;
    const PawlJson *old_versions = pawl_versions_are_old(table->type, stored) ? stored : NULL;
    pawl_json_require(stored, "rows");
    PawlJson rows = pawl_json_array(stored, "rows");
    if (entry->desc.one_row_for && rows.value && pawl_json_count(&rows) != entry->desc.count) {
        pawl_json_report(&rows, NULL, PAWL_ERROR,
                         "it was made with another number of %s: %zu, where this game has %u",
                         entry->desc.one_row_for, pawl_json_count(&rows), entry->desc.count);
    }
    /* A fixed count follows the capacity, so then the table gains or loses default rows. */
    bool resized = entry->desc.fixed && pawl_json_int(stored, "capacity", 0, UINT32_MAX,
                                                      table->capacity) != table->capacity;
    uint32_t room = resized ? entry->desc.count : table->capacity;
    for (size_t i = 0; i < pawl_json_count(&rows) && !stored->issues->errors; i++) {
        PawlJson object = pawl_json_object_item(&rows, i);
        if (!object.value) {
            return;
        }
        if (i < room) {
            read_row(table, old_versions, &object, pawl_table_push(table));
        } else if (!resized || !is_blank(table, old_versions, &object, allocator)) {
            pawl_json_report(&rows, NULL, PAWL_ERROR, "there are %zu rows, but room for %u",
                             pawl_json_count(&rows), room);
        }
    }
    while (resized && table->count < room) {
        pawl_table_push(table);
    }
}

void pawl_tables_from_json(const PawlJson *tables, PawlState *candidate)
{
    for (size_t i = 0; i < candidate->tables.count && !tables->issues->errors; i++) {
        const StateTable *entry = &candidate->tables.items[i];
        if (entry->desc.left_out_because) {
            continue;
        }
        entry->table->count = 0;
        PawlJson stored = pawl_json_object(tables, entry->desc.name);
        if (stored.value) {
            read_table(&stored, entry, candidate->allocator);
            continue;
        }
        pawl_refuse_wrong_case(tables, entry->desc.name);
        while (entry->table->count < entry->desc.count) {
            pawl_table_push(entry->table);
        }
    }
}
