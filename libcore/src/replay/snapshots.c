/* The rows are a circular buffer, in which a new snapshot follows the last and pushes out the
 * oldest. Each takes at least an equal share of it, so small ones keep to the same few pages. */
#include "snapshots.h"

#include "../state/block.h"

size_t pawl_snapshot_overhead(const PawlState *live)
{
    return sizeof(Snapshot) + pawl_state_shell_size(live);
}

bool pawl_snapshots_init(Snapshots *snapshots, const PawlState *live, uint32_t depth, size_t bytes,
                         PawlError *error)
{
    size_t full = pawl_state_packed_capacity(live);
    size_t room = full <= bytes / depth ? full * depth : full > bytes ? full : bytes;
    *snapshots = (Snapshots){.items = pawl_alloc(live->allocator, depth, sizeof(Snapshot)),
                             .rows = pawl_alloc(live->allocator, room, 1),
                             .room = room};
    if (!snapshots->items || !snapshots->rows) {
        return pawl_fail_memory(error);
    }
    for (; snapshots->depth < depth; snapshots->depth++) {
        snapshots->items[snapshots->depth].state = pawl_state_shell(live, error);
        if (!snapshots->items[snapshots->depth].state) {
            return false;
        }
    }
    return true;
}

void pawl_snapshots_free(Snapshots *snapshots, const PawlAllocator *allocator)
{
    for (uint32_t i = 0; i < snapshots->depth; i++) {
        pawl_state_destroy(snapshots->items[i].state);
    }
    pawl_free(allocator, snapshots->items);
    pawl_free(allocator, snapshots->rows);
}

uint64_t pawl_snapshots_take(Snapshots *snapshots, const PawlState *live, uint64_t oldest,
                             uint64_t step)
{
    Snapshot *taken = snapshot_at(snapshots, step);
    if (!blocks_match(taken->state, live)) {
        return step + 1;
    }
    size_t share = snapshots->room / snapshots->depth / ROW_ALIGNMENT * ROW_ALIGNMENT;
    size_t size = pawl_state_packed_size(live);
    size = size > share ? size : share;
    size_t after = oldest < step ? snapshot_at(snapshots, step - 1)->end : 0;
    bool wraps = size > snapshots->room - after;
    size_t start = wraps ? 0 : after;
    oldest += step - oldest == snapshots->depth;
    for (; oldest < step; oldest++) {
        const Snapshot *old = snapshot_at(snapshots, oldest);
        bool is_passed = wraps && old->start >= after;
        if (!is_passed && (old->end <= start || old->start >= start + size)) {
            break;
        }
    }
    taken->start = start;
    taken->end = start + size;
    pawl_state_pack(taken->state, live, snapshots->rows + start);
    return oldest;
}
