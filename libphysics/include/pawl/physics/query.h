/* Rays, sweeps and overlap tests. Results are exact for each shape, and up to date after any
 * move or restore. A tie goes to the lowest index, static colliders first. The shape to sweep or
 * test is a box, sphere or capsule; any other counts as its bounding box. Each part of a compound
 * is a solid of its own to start inside. Input that is not finite finds nothing. */
#ifndef PAWL_PHYSICS_QUERY_H
#define PAWL_PHYSICS_QUERY_H

#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

/* Returns false to ignore a surface, as for a one-way floor. It must not change the world, and
 * may be called in any order and more than once. */
typedef bool PawlAcceptFn(void *user, PawlCollider collider, PawlVec3 normal);
/* Two common ones. For the second, `user` points to the PawlCollider to accept. */
bool pawl_accept_statics(void *user, PawlCollider collider, PawlVec3 normal);
bool pawl_accept_only(void *user, PawlCollider collider, PawlVec3 normal);

/* A zeroed or NULL filter finds every solid. */
typedef struct PawlFilter {
    uint32_t mask;  /* the layers to find; 0: all */
    uint32_t layer; /* a collider's mask must include this layer; 0: not checked */
    PawlCollider ignore;
    bool triggers;        /* find triggers too; for rays and overlaps */
    PawlAcceptFn *accept; /* for rays, sweeps and depenetration; may be NULL */
    void *user;
    bool is_shot; /* pass through solids that are `is_clip`; for shots and sight */
} PawlFilter;

typedef struct PawlHit {
    PawlCollider collider;
    float fraction;    /* of the translation, in [0, 1] */
    PawlVec3 position; /* where the ray ends, or the swept shape's centre stops */
    PawlVec3 normal;   /* of the surface that was hit */
    uint32_t part;     /* which of a compound's parts, or which triangle; otherwise 0 */
} PawlHit;

/* The nearest hit from `origin` to `origin + translation`; `hit` is written only if there is one.
 * A collider that the ray starts inside is not hit. */
bool pawl_physics_ray(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 translation,
                      const PawlFilter *filter, PawlHit *hit);
/* Whether that ray hits anything; for sight. */
bool pawl_physics_ray_any(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 translation,
                          const PawlFilter *filter);

/* The first solid that `shape` meets. One that it starts inside is ignored; one that it starts
 * touching is hit only by moving into it. */
bool pawl_physics_sweep(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                        PawlVec3 translation, const PawlFilter *filter, PawlHit *hit);

/* Returns how many colliders overlap `shape`, and writes the first `capacity` of them in slot
 * order. Touching is not overlapping. */
uint32_t pawl_physics_overlap(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                              const PawlFilter *filter, PawlCollider *found, uint32_t capacity);

/* The move that takes `shape` out of each solid by its nearest face (ties go to the vertical): the
 * deepest push in each direction, not their sum. Zero if it overlaps nothing. */
PawlVec3 pawl_physics_depenetration(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                                    const PawlFilter *filter);

PAWL_END_DECLS

#endif
