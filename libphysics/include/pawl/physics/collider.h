/* Colliders: shapes placed in a world. Calls given a null, stale or static handle, or a number that
 * is not finite, return false and change nothing. */
#ifndef PAWL_PHYSICS_COLLIDER_H
#define PAWL_PHYSICS_COLLIDER_H

#include <pawl/core/convex.h>
#include <pawl/core/table.h>
#include <pawl/physics/shape.h>

PAWL_BEGIN_DECLS

#define PAWL_ALL_LAYERS 0xFFFFFFFFu
/* For describing a PawlCollider in a row of your own as a PAWL_HANDLE or PAWL_WEAK_HANDLE. Such a
 * field cannot hold a static collider: store its index instead. */
#define PAWL_COLLIDER_TABLE "collider"
#define PAWL_STATIC_GENERATION 0xFFFFFFFEu

typedef struct PawlPhysics PawlPhysics;

/* Names a collider. Zero names nothing, and so does the handle of a removed collider. A static
 * collider's `index` is its place in the array that the statics were made from. */
typedef struct PawlCollider {
    uint32_t index;
    uint32_t generation;
} PawlCollider;

typedef enum PawlRole {
    PAWL_ROLE_SOLID,   /* blocks, carries riders and sets off triggers */
    PAWL_ROLE_TRIGGER, /* blocks nothing; reports the solids that enter it */
    PAWL_ROLE_GHOST    /* nothing detects it; a character or body still collides with solids */
} PawlRole;

/* Two colliders interact only if each one's mask shares a bit with the other's layer. */
typedef struct PawlColliderDesc {
    PawlShape shape;
    PawlVec3 centre;
    PawlRole role;
    uint32_t layer;            /* a bit value; 0: 1 */
    uint32_t mask;             /* 0: PAWL_ALL_LAYERS */
    PawlHandle owner;          /* what it belongs to, such as an entity; physics only stores it */
    PawlVec3 surface_velocity; /* carries what stands on it, as a conveyor does */
    /* For PAWL_SHAPE_CONVEX: */
    const PawlPlane *planes; /* measured from `centre`, as in a PawlConvex */
    uint32_t plane_count;
    bool is_clip; /* it stops everything but a query whose filter says `is_shot` */
    /* For PAWL_SHAPE_COMPOUND, whose half extents are worked out: */
    uint32_t compound; /* its place in the world's PawlCompounds */
    float yaw;         /* turned left by this, about the vertical through `centre` */
    /* For PAWL_SHAPE_HEIGHTFIELD and PAWL_SHAPE_MESH, in the world's coordinates: */
    const struct PawlHeightfield *heightfield; /* <pawl/core/heightfield.h> */
    const struct PawlTriangles *mesh;          /* <pawl/core/model_data.h> */
} PawlColliderDesc;

/* Describes a static. One with no planes is kept as a box, unless it `is_clip`. */
PawlColliderDesc pawl_collider_convex(const PawlConvex *convex);

static inline bool pawl_collider_is_null(PawlCollider collider)
{
    return collider.generation == 0;
}

static inline bool pawl_collider_is_static(PawlCollider collider)
{
    return collider.generation == PAWL_STATIC_GENERATION;
}

static inline bool pawl_collider_equal(PawlCollider a, PawlCollider b)
{
    return a.index == b.index && a.generation == b.generation;
}

/* Adds a collider that only code moves. Returns a null handle if the description is wrong or the
 * world is full. */
PawlCollider pawl_collider_add(PawlPhysics *physics, const PawlColliderDesc *desc,
                               PawlError *error);
/* Removes its character or body too. */
bool pawl_collider_remove(PawlPhysics *physics, PawlCollider collider);

/* These also take static colliders. For a null or stale handle they give false or zeros. */
bool pawl_collider_exists(const PawlPhysics *physics, PawlCollider collider);
bool pawl_collider_get(const PawlPhysics *physics, PawlCollider collider, PawlColliderDesc *out);
PawlVec3 pawl_collider_centre(const PawlPhysics *physics, PawlCollider collider);
PawlBounds pawl_collider_bounds(const PawlPhysics *physics, PawlCollider collider);
PawlHandle pawl_collider_owner(const PawlPhysics *physics, PawlCollider collider);

/* Unlike in a description, a layer or mask of 0 has no bits. */
bool pawl_collider_set_layers(PawlPhysics *physics, PawlCollider collider, uint32_t layer,
                              uint32_t mask);
bool pawl_collider_set_role(PawlPhysics *physics, PawlCollider collider, PawlRole role);
bool pawl_collider_set_owner(PawlPhysics *physics, PawlCollider collider, PawlHandle owner);
bool pawl_collider_set_surface_velocity(PawlPhysics *physics, PawlCollider collider,
                                        PawlVec3 velocity);
/* Carries no rider and crosses no trigger on the way. A character or body also loses its speed. */
bool pawl_collider_teleport(PawlPhysics *physics, PawlCollider collider, PawlVec3 centre);

/* For looping over the colliders that are not static. A free slot gives a null handle. */
uint32_t pawl_collider_slots(const PawlPhysics *physics);
PawlCollider pawl_collider_at(const PawlPhysics *physics, uint32_t slot);

PAWL_END_DECLS

#endif
