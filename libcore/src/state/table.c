#include <pawl/core/table.h>

#include <string.h>

static void *reset_row(const PawlTable *table, uint32_t index)
{
    return memcpy(pawl_table_row(table, index), table->defaults, table->row_size);
}

void *pawl_table_push(PawlTable *table)
{
    if (table->count == table->capacity) {
        table->refusals++;
        return NULL;
    }
    return reset_row(table, table->count++);
}

PawlHandle pawl_table_acquire(PawlTable *table)
{
    uint32_t index = table->first_free <= table->count ? table->first_free : 0;
    while (pawl_table_handle(table, index).generation) {
        index++;
    }
    table->first_free = index;
    uint32_t generation = 1;
    if (index < table->count) {
        generation += *(uint32_t *)pawl_table_row(table, index);
        reset_row(table, index);
    } else if (!pawl_table_push(table)) {
        return (PawlHandle){0};
    }
    *(uint32_t *)pawl_table_row(table, index) = generation;
    return (PawlHandle){index, generation};
}

bool pawl_table_release(PawlTable *table, PawlHandle handle)
{
    uint32_t *row = pawl_table_get(table, handle);
    if (!row) {
        return false;
    }
    memset(row, 0, table->row_size);
    *row = handle.generation + 1;
    if (handle.index < table->first_free) {
        table->first_free = handle.index;
    }
    return true;
}
