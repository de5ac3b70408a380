/* The state block: all that a simulation changes, as described tables.
 *
 * A snapshot is a second block of the same layout:
 *
 *     PawlState *snapshot = pawl_state_clone(live, NULL);   once
 *     pawl_state_copy(snapshot, live);                      save
 *     pawl_state_copy(live, snapshot);                      restore */
#ifndef PAWL_CORE_STATE_H
#define PAWL_CORE_STATE_H

#include <pawl/core/allocator.h>
#include <pawl/core/table.h>

PAWL_BEGIN_DECLS

typedef struct PawlState PawlState;

typedef struct PawlTableDesc {
    const char
        *name; /* unique in the block; like the type, it must outlive the block and its clones */
    const PawlRowType *type;
    uint32_t capacity;
    uint32_t count;               /* rows present from the start, holding the defaults */
    bool fixed;                   /* loading refuses any other count */
    bool pooled;                  /* see table.h */
    const char *left_out_because; /* the reason why this table is not state; NULL: it is */
    /* What a fixed table has one row for, such as "players", if a save with another number of them
     * is of another game. NULL: loading adds or drops default rows. */
    const char *one_row_for;
} PawlTableDesc;

/* A choice that a game was created with and that never changes, such as its tuning. */
typedef struct PawlSettingDesc {
    const char *name; /* like `nested`, it must outlive the block and its clones */
    PawlFieldType type;
    const PawlRowType *nested; /* for PAWL_STRUCT */
    const void *value;         /* copied */
    /* Copied; may be NULL. A number left at its default agrees with one that a save left at the
     * default of its own version. */
    const void *default_value;
    uint32_t version; /* a save with a lower one loads whatever its value */
} PawlSettingDesc;

/* Callbacks for the owner of some tables. Either function may be NULL. */
typedef struct PawlStateHooks {
    /* Checks what field descriptions cannot, in a block about to be loaded whose fields have
     * passed. Whatever it accepts must be safe to step. */
    bool (*check)(void *user, const PawlState *candidate, PawlError *error);
    /* The rows have been replaced: mark caches stale and drop pending events. */
    void (*restored)(void *user);
    void *user;
} PawlStateHooks;

PawlState *pawl_state_create(const PawlAllocator *allocator, PawlError *error);
void pawl_state_destroy(PawlState *state);

/* The table and its rows stay where they are until the block is destroyed. Returns NULL, naming the
 * type, unless the fields cover it exactly. */
PawlTable *pawl_state_add_table(PawlState *state, const PawlTableDesc *desc, PawlError *error);
/* Hooks run in the order added. Clones do not inherit them. */
bool pawl_state_add_hooks(PawlState *state, const PawlStateHooks *hooks, PawlError *error);
void pawl_state_remove_hooks(PawlState *state, const void *user);
/* Mixes in a hash of immutable content (a level, a stage) without which the rows mean nothing. */
void pawl_state_bind_content(PawlState *state, uint64_t hash);
/* Saves and deltas made with another value are refused by name. pawl_state_copy does not check. */
bool pawl_state_bind_setting(PawlState *state, const PawlSettingDesc *desc, PawlError *error);
/* Says that the rows are being written between two steps on purpose. A replay repeats any such
 * write, but reports one that was not declared as a divergence. */
void pawl_state_declare_write(PawlState *state);

uint32_t pawl_state_table_count(const PawlState *state);
/* With another block's `table->index`, this finds the same table in this block. */
PawlTable *pawl_state_table(const PawlState *state, uint32_t index);
PawlTable *pawl_state_find_table(const PawlState *state, const char *name);
const PawlAllocator *pawl_state_allocator(const PawlState *state);
uint64_t pawl_state_content_hash(const PawlState *state);
/* Covers the tables' names, types and capacities. */
uint64_t pawl_state_layout_hash(const PawlState *state);

/* A new block with the same tables, content, settings and rows. */
PawlState *pawl_state_clone(const PawlState *state, PawlError *error);
/* Copies the used rows, without allocating, then runs the `restored` hooks of `to`. Returns false,
 * changing nothing, if the blocks differ in layout or content. */
bool pawl_state_copy(PawlState *to, const PawlState *from);
uint64_t pawl_state_hash(const PawlState *state);
/* Bytes that a copy moves. */
size_t pawl_state_size(const PawlState *state);

PAWL_END_DECLS

#endif
