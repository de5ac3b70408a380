/* The compounds that colliders' rows refer to by number. */
#ifndef PAWL_PHYSICS_COMPOUNDS_H
#define PAWL_PHYSICS_COMPOUNDS_H

#include "geometry/hull.h"

#include <pawl/physics/compound.h>

/* Its hulls' centres are measured from its pivot, and so are these boxes. */
typedef struct Compound {
    const Hull *hulls;
    uint32_t hull_count;
    PawlVec3 half_extents;         /* enough at a yaw of 0 */
    PawlVec3 turning_half_extents; /* enough at any yaw */
} Compound;

struct PawlCompounds {
    Compound *items;
    uint32_t count;
    uint32_t max_placed_parts; /* how many the colliders of one world may have in all */
    uint64_t hash;
    PawlArena arena;
};

#endif
