/* A rollback ring's snapshots. Each is a block whose rows lie in memory that they all share, so it
 * takes room for the rows in use, which are often a small part of the tables' capacity. */
#ifndef PAWL_REPLAY_SNAPSHOTS_H
#define PAWL_REPLAY_SNAPSHOTS_H

#include <pawl/core/state.h>

typedef struct Snapshot {
    PawlState *state;
    size_t start, end; /* in `rows` */
} Snapshot;

typedef struct Snapshots {
    Snapshot *items; /* the state before each step, at its number modulo `depth` */
    uint32_t depth;
    char *rows;
    size_t room;
} Snapshots;

/* What each takes besides its rows. */
size_t pawl_snapshot_overhead(const PawlState *live);

/* The rows get up to `bytes`, and always enough for one full block. Free it after a failure too. */
bool pawl_snapshots_init(Snapshots *snapshots, const PawlState *live, uint32_t depth, size_t bytes,
                         PawlError *error);
void pawl_snapshots_free(Snapshots *snapshots, const PawlAllocator *allocator);

/* Takes that of `step`, given that those from `oldest` up to it are held. Returns the oldest that
 * is held afterwards. */
uint64_t pawl_snapshots_take(Snapshots *snapshots, const PawlState *live, uint64_t oldest,
                             uint64_t step);

static inline Snapshot *snapshot_at(const Snapshots *snapshots, uint64_t step)
{
    return &snapshots->items[step % snapshots->depth];
}

#endif
