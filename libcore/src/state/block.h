/* The inside of a state block. */
#ifndef PAWL_STATE_BLOCK_H
#define PAWL_STATE_BLOCK_H

#include <pawl/core/stepper.h>

typedef struct StateTable {
    PawlTable *table; /* allocated together with its rows */
    PawlTableDesc desc;
} StateTable;

/* A sync check, left with the block so that a recorder given the game's own stepper finds it. */
typedef struct Checker {
    PawlState *state; /* NULL once the block is gone, or has another checker */
    PawlStepper plain, checked;
} Checker;

struct PawlState {
    const PawlAllocator *allocator;
    StateTable *tables;
    size_t table_count, table_capacity;
    PawlStateHooks *hooks;
    size_t hook_count, hook_capacity;
    uint64_t layout_hash, content_hash;
    uint64_t restores; /* copies into it so far: tells an observer that time has jumped */
    uint64_t declared_writes;
    struct Setting *settings;
    uint64_t settings_hash;
    PawlState *scratch;
    Checker *checker;
};

static inline bool blocks_match(const PawlState *a, const PawlState *b)
{
    return a->layout_hash == b->layout_hash && a->content_hash == b->content_hash;
}

/* Replaces the block's checker, if any. NULL leaves it with none. */
void pawl_state_set_checker(PawlState *state, Checker *checker);

/* A twin that the block keeps, in which to assemble a candidate. Its rows are arbitrary. */
PawlState *pawl_state_scratch(PawlState *state, PawlError *error);

#endif
