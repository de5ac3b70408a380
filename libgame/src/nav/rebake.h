/* A mesh that is kept up to date, in place, as obstacles change. overlay.c describes the method. */
#ifndef PAWL_NAV_REBAKE_H
#define PAWL_NAV_REBAKE_H

#include "bake.h"

/* One class's mesh, and the fixed room for what obstacles add to it. */
typedef struct DynamicMesh {
    Mesh *mesh;
    const Mesh *baked;
    bool *rounded;           /* as in Bake */
    uint32_t obstacle_limit; /* as in Bake */
    bool with_tops;          /* obstacles have floors on them */

    /* Added areas, numbered from 0. */
    BakeArea *added;
    Outline *outlines;
    BoxGrid added_grid;
    uint32_t *vacant; /* numbers to use again */
    uint32_t vacant_count, added_capacity;

    /* The portal lists that differ from the bake's, end to end, with disused ones among them. */
    Portal *portals;
    uint32_t *portal_owners; /* for each of those, its area */
    uint32_t portals_used, portal_capacity;
} DynamicMesh;

/* An obstacle that has come, gone or changed. The Bake has it as it is now. */
typedef struct ObstacleChange {
    uint32_t obstacle;
    bool existed;
    Box before;
} ObstacleChange;

/* A set of small numbers that is emptied in the time that it took to fill. */
typedef struct IndexSet {
    bool *has;
    uint32_t *members;
    uint32_t count;
} IndexSet;

/* Working room, shared by all classes. No array in it ever grows. */
typedef struct Rebake {
    Bake bake;
    DynamicMesh *target;
    ObstacleChange *changes;
    uint32_t change_count;
    IndexSet changed, nearby; /* of obstacles */
    IndexSet fresh;           /* areas that this rebake has added or brought back */
    IndexSet dirty;           /* those, removed areas, and the neighbours of both */
    uint32_t *first_end;      /* for each area, a list of its ends of new connections */
    uint32_t *next_end;
} Rebake;

/* Takes all obstacles out of a mesh. */
void pawl_dynamic_mesh_reset(DynamicMesh *dynamic);

/* Applies `changes` to `target`, and leaves the areas that differ in `dirty`. False if there was no
 * room, and then the mesh must be reset. */
bool pawl_rebake(Rebake *rebake);

/* reconnect.c: the second half of that, which gives the dirty areas their portals. */
void pawl_rebake_portals(Rebake *rebake);

/* False if it was a member already. */
static inline bool index_set_add(IndexSet *set, uint32_t index)
{
    if (set->has[index]) {
        return false;
    }
    set->members[set->count++] = index;
    return set->has[index] = true;
}

static inline void index_set_clear(IndexSet *set)
{
    while (set->count > 0) {
        set->has[set->members[--set->count]] = false;
    }
}

static inline const BakeArea *dynamic_area(const DynamicMesh *dynamic, uint32_t area)
{
    uint32_t baked = dynamic->baked->area_count;
    return area < baked ? &dynamic->baked->bake_areas[area] : &dynamic->added[area - baked];
}

#endif
