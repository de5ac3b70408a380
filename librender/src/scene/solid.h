/* The blocks of a scenery, as volumes that stop rays. */
#ifndef PAWL_SCENE_SOLID_H
#define PAWL_SCENE_SOLID_H

#include <pawl/render/scenery.h>

#include "polygon.h"
#include "tree.h"

enum { MAX_SOLID_PLANES = 7 };

typedef struct Solid {
    PawlBounds bounds;
    Plane slope;   /* a wedge lies below this; a box has a zero normal */
    PawlVec3 rise; /* the way a wedge rises */
    const PawlSceneMaterial *material;
    bool opaque, casts_shadow;
} Solid;

typedef struct Solids {
    Solid *items;
    size_t count;
    Tree tree;
    PawlBounds bounds;
} Solids;

static inline bool solid_is_wedge(const Solid *solid)
{
    return solid->slope.normal.y > 0;
}

/* Returns false for a block that has no volume. */
bool pawl_solid_from_block(Solid *solid, const PawlBlock *block);
/* Skips such blocks. Free them after a failure too. */
bool pawl_solids_build(Solids *solids, const PawlBlock *blocks, size_t count,
                       const PawlAllocator *allocator);
void pawl_solids_free(Solids *solids, const PawlAllocator *allocator);

/* Returns how many. They face out. */
int pawl_solid_planes(const Solid *solid, Plane planes[MAX_SOLID_PLANES]);
/* The face on one of those planes; empty for the two at which a wedge has only an edge. */
Polygon pawl_solid_face(const Solid *solid, int plane);

typedef struct SolidHit {
    float fraction;
    PawlVec3 normal;
} SolidHit;

/* The nearest hit between two points, or with a NULL `hit` only whether there is one. Rays never
 * hit a solid that they start in. */
bool pawl_solids_trace(const Solids *solids, PawlVec3 from, PawlVec3 to, bool shadows_only,
                       SolidHit *hit);

/* The solids that could cast a shadow within one region, for many rays there. */
typedef struct Blockers {
    const Solids *solids;
    const Solid *items[48];
    int count;
    bool too_many; /* rays search the whole tree instead */
} Blockers;

/* Leaves out what is wholly below `floor`, unless that is NULL. `solids` may be NULL. */
void pawl_blockers_gather(Blockers *blockers, const Solids *solids, PawlBounds region,
                          const Plane *floor);
bool pawl_blockers_clear(Blockers *blockers, PawlVec3 from, PawlVec3 to);

#endif
