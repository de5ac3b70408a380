#ifndef PAWL_STATE_INTERNAL_H
#define PAWL_STATE_INTERNAL_H

#include <pawl/core/state.h>

typedef struct StateTable {
    PawlTable *table; /* allocated together with its rows */
    PawlTableDesc desc;
} StateTable;

struct PawlState {
    const PawlAllocator *allocator;
    StateTable *tables;
    size_t table_count, table_capacity;
    PawlStateHooks *hooks;
    size_t hook_count, hook_capacity;
    uint64_t layout_hash, content_hash;
};

#endif
