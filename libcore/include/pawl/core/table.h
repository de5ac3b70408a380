/* One table of a state block: a fixed capacity of pointer-free rows that never move.
 *
 * A plain table is a list: push rows, or lower `count`. A pooled table hands out handles; its rows
 * start with `uint32_t generation`, which is odd while the row is live. */
#ifndef PAWL_CORE_TABLE_H
#define PAWL_CORE_TABLE_H

#include <pawl/core/fields.h>

PAWL_BEGIN_DECLS

/* Names a pooled row. Zero names nothing, and so does the handle of a released row. */
typedef struct PawlHandle {
    uint32_t index;
    uint32_t generation;
} PawlHandle;

typedef struct PawlTable {
    void *rows;     /* 16-byte aligned; rows from `count` on hold nothing meaningful */
    uint32_t count; /* rows in use, released pooled ones included */
    uint32_t capacity;
    uint32_t row_size;
    uint32_t index;      /* its place in the block */
    uint32_t first_free; /* no lower row is free; only speeds up the search */
    uint32_t refusals;   /* rows asked for while full; a statistic, not state */
    bool pooled;
    const char *name;
    const PawlRowType *type;
    const void *defaults;         /* a whole row of them */
    const char *left_out_because; /* NULL unless copies, hashes and saves skip the table */
} PawlTable;

/* Appends a row holding the type's defaults. When full, counts a refusal and returns NULL. */
void *pawl_table_push(PawlTable *table);

/* Takes the lowest free row and gives it the type's defaults. When full, counts a refusal and
 * returns a null handle. */
PawlHandle pawl_table_acquire(PawlTable *table);
/* Zeroes the row but for its generation. Returns false, changing nothing, if the handle is
 * stale. */
bool pawl_table_release(PawlTable *table, PawlHandle handle);

static inline void *pawl_table_row(const PawlTable *table, uint32_t index)
{
    return (char *)table->rows + (size_t)index * table->row_size;
}

/* The handle of a pooled row, or a null one if the row is free or past `count`. */
static inline PawlHandle pawl_table_handle(const PawlTable *table, uint32_t index)
{
    uint32_t generation =
        index < table->count ? *(const uint32_t *)pawl_table_row(table, index) : 0;
    PawlHandle live = {index, generation};
    PawlHandle none = {0, 0};
    return (generation & 1) ? live : none;
}

/* NULL if the handle is null or stale. */
static inline void *pawl_table_get(const PawlTable *table, PawlHandle handle)
{
    if (handle.index >= table->count || !(handle.generation & 1)) {
        return NULL;
    }
    void *row = pawl_table_row(table, handle.index);
    return *(const uint32_t *)row == handle.generation ? row : NULL;
}

PAWL_END_DECLS

#endif
