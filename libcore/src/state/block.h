/* The inside of a state block. */
#ifndef PAWL_STATE_BLOCK_H
#define PAWL_STATE_BLOCK_H

#include <pawl/core/array.h>
#include <pawl/core/stepper.h>

enum { ROW_ALIGNMENT = 16 };

typedef struct StateTable {
    PawlTable *table; /* allocated together with its rows */
    PawlTableDesc desc;
} StateTable;

/* Links a block to its sync check, so that a recorder given the plain stepper can use the checked
 * one. */
typedef struct SyncCheckLink {
    PawlState *state; /* NULL once the block is gone, or has another sync check */
    PawlStepper plain, checked;
} SyncCheckLink;

struct PawlState {
    const PawlAllocator *allocator;
    PAWL_ARRAY(StateTable) tables;
    PAWL_ARRAY(PawlStateHooks) hooks;
    uint64_t layout_hash, content_hash;
    uint64_t restores; /* counts copies into it, so that a recorder or a ring notices a load */
    uint64_t declared_writes;
    struct Setting *settings;
    uint64_t settings_hash;
    PawlState *scratch;
    SyncCheckLink *sync_check;
};

static inline bool blocks_match(const PawlState *a, const PawlState *b)
{
    return a->layout_hash == b->layout_hash && a->content_hash == b->content_hash;
}

/* Replaces the block's link, if any. NULL leaves it with none. */
void pawl_state_link_sync_check(PawlState *state, SyncCheckLink *sync_check);

/* A clone that the block keeps, in which to build a state before it is checked and loaded. Its rows
 * are arbitrary. */
PawlState *pawl_state_scratch(PawlState *state, PawlError *error);

/* A shell is a clone with no room for rows. Packing gives it those of a matching block, in aligned
 * memory of pawl_state_packed_size, and then it may be read but not written. */
PawlState *pawl_state_shell(const PawlState *state, PawlError *error);
void pawl_state_pack(PawlState *shell, const PawlState *from, char *memory);
size_t pawl_state_packed_size(const PawlState *state);
/* The same if every table were full. */
size_t pawl_state_packed_capacity(const PawlState *state);
/* The bytes that making a shell asks for. */
size_t pawl_state_shell_size(const PawlState *state);

#endif
