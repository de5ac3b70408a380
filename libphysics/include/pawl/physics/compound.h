/* Compounds: convex solids that move and turn as one, for doors, platforms and triggers. They are
 * content, like statics: a collider's state only says which one it is.
 *
 *     PawlCompounds *compounds = pawl_compounds_create(&(PawlCompoundDesc){parts, 3}, 1, NULL, &e);
 *     physics = pawl_physics_create(&(PawlPhysicsDesc){.compounds = compounds}, &e);
 *     PawlCollider door = pawl_collider_add(physics, &(PawlColliderDesc){
 *         .shape.kind = PAWL_SHAPE_COMPOUND, .compound = 0, .centre = hinge}, &e);
 *     pawl_mover_move(physics, door, (PawlPlacement){.centre = hinge, .yaw = 0.02f}); */
#ifndef PAWL_PHYSICS_COMPOUND_H
#define PAWL_PHYSICS_COMPOUND_H

#include <pawl/core/allocator.h>
#include <pawl/core/convex.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_COMPOUND_PARTS 4096

typedef struct PawlCompoundPart {
    PawlConvex convex;
    bool is_clip; /* as in PawlColliderDesc */
} PawlCompoundPart;

typedef struct PawlCompoundDesc {
    const PawlCompoundPart *parts;
    uint32_t part_count;
    PawlVec3 pivot; /* the point among the parts that a collider's `centre` places */
} PawlCompoundDesc;

/* Any number of worlds on any threads may use one set, and any number of colliders one compound. */
typedef struct PawlCompounds PawlCompounds;

/* Keeps no pointer into `descs`. Returns NULL, naming the compound and part, if one is wrong. */
PawlCompounds *pawl_compounds_create(const PawlCompoundDesc *descs, uint32_t count,
                                     const PawlAllocator *allocator, PawlError *error);
void pawl_compounds_destroy(PawlCompounds *compounds);

PAWL_END_DECLS

#endif
