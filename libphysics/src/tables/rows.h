/* What physics keeps in the state block. */
#ifndef PAWL_PHYSICS_ROWS_H
#define PAWL_PHYSICS_ROWS_H

#include "compounds.h"
#include "geometry/minkowski.h"

#include <pawl/physics.h>

/* Everything is held within these, so that no sum or product overflows. */
#define MAX_DISTANCE 1e6f
#define MAX_SPEED 1e4f
#define MAX_IMPULSE 1e13f
#define MAX_SECONDS 1e3f
#define MAX_FRICTION 1e3f
#define MIN_HALF_EXTENT 1e-5f
#define MIN_MASS 1e-6f
#define MAX_MASS 1e9f

/* What moves a collider. */
typedef enum Driver { DRIVER_CODE, DRIVER_CHARACTER, DRIVER_BODY } Driver;

typedef struct ColliderRow {
    uint32_t generation;
    uint8_t kind;   /* PawlShapeKind */
    uint8_t role;   /* PawlRole */
    uint8_t driver; /* Driver */
    bool followed;  /* a character that has been carried and pushed by movers in this step */
    union {
        uint32_t driver_slot; /* of a character or body */
        uint32_t content;     /* the number of its compound or, for a static, its hull or surface */
    };
    uint32_t layer, mask;
    PawlVec3 centre, half_extents, displacement, surface_velocity;
    PawlHandle owner;
} ColliderRow;

/* How the compound collider in the same slot is turned. Zeros for any other collider. */
typedef struct YawRow {
    float yaw;
    float turn; /* since displacements were cleared */
} YawRow;

typedef struct CharacterRow {
    uint32_t generation;
    uint32_t collider_slot;
    PawlVec3 velocity;
    PawlVec3 carried; /* inherited from its ground or, in the air, from its last ground */
    PawlCollider ground;
    PawlVec3 ground_normal, wall_normal;
    float foothold;   /* height of its ground contact above its feet; steps start there */
    float slope_rise; /* height gained on slopes since it last stood on level ground */
    float coyote_left, jump_wish_left;
    float stepped_up, landing_speed;
    bool jumped, hit_ceiling, crushed;
    uint8_t padding;
} CharacterRow;

typedef struct BodyRow {
    uint32_t generation;
    uint32_t collider_slot;
    PawlVec3 velocity;
    PawlVec3 carried; /* the part of the velocity that comes from the mover under it */
    PawlCollider ground;
    float mass, friction, restitution, gravity;
    float still_time;
    bool asleep, never_sleeps;
    uint8_t padding[2];
} BodyRow;

/* A contact's impulse, kept to warm-start the next step. Sorted by body, then by the other's id. */
typedef struct ContactRow {
    uint32_t body_slot, other_id;
    PawlVec3 impulse;
} ContactRow;

/* In order of the visitor's slot, then the trigger's. */
typedef struct OverlapRow {
    PawlCollider visitor, trigger;
} OverlapRow;

/* A body and what it touches, for contact events. Sorted by contact_pair_precedes. */
typedef struct ContactPairRow {
    PawlCollider body, other;
    PawlHandle body_owner, other_owner;
    PawlVec3 point, normal; /* these three are of the impact that began it */
    float speed;
    bool reported; /* its beginning has been */
    bool renewed;  /* there has been an impact since the last update */
    uint8_t padding[2];
} ContactPairRow;

typedef struct Tables {
    PawlTable *colliders, *characters, *bodies, *contacts, *overlaps;
    PawlTable *contact_pairs; /* NULL unless the world reports contacts */
    PawlTable *yaws;          /* NULL unless the world has compounds */
} Tables;

/* The capacities in `desc` must be filled in. */
bool pawl_physics_add_tables(PawlState *state, const PawlPhysicsDesc *desc, Tables *tables,
                             PawlError *error);
/* Validates the physics tables of a block about to be loaded. `live` says which tables they are. */
bool pawl_physics_check_tables(const Tables *live, const char *owner_table,
                               const PawlCompounds *compounds, const PawlState *candidate,
                               PawlError *error);
/* How many parts the live compound colliders have in all. */
uint64_t pawl_count_placed_parts(const PawlTable *colliders, const PawlCompounds *compounds);

/* What is wrong with a shape, or NULL. */
const char *pawl_shape_fault(PawlShape shape);
/* Fills all but the generation and returns NULL, or returns what is wrong. `compounds` may be NULL.
 */
const char *pawl_collider_row_fill(ColliderRow *row, const PawlColliderDesc *desc,
                                   const PawlCompounds *compounds);

HOT bool is_live(uint32_t generation)
{
    return generation & 1;
}

/* Statics come first, then the others by slot, and then by age. */
HOT uint64_t collider_sort_key(PawlCollider collider)
{
    uint64_t is_moving = !pawl_collider_is_static(collider);
    return is_moving << 63 | (uint64_t)collider.index << 32 | collider.generation;
}

HOT bool contact_pair_precedes(const ContactPairRow *a, const ContactPairRow *b)
{
    return pawl_collider_equal(a->body, b->body)
               ? collider_sort_key(a->other) < collider_sort_key(b->other)
               : collider_sort_key(a->body) < collider_sort_key(b->body);
}

HOT bool layers_interact(const ColliderRow *a, const ColliderRow *b)
{
    return (a->mask & b->layer) && (b->mask & a->layer);
}

HOT Box collider_box(const ColliderRow *row)
{
    return box_around(vec_from(row->centre), vec_from(row->half_extents));
}

/* Around where it is, and where it was when displacements were last cleared. */
HOT Box collider_path_box(const ColliderRow *row)
{
    return box_swept(collider_box(row), -vec_from(row->displacement));
}

/* Movers and triggers are found along their whole path; others only where they are. */
HOT Box collider_broadphase_box(const ColliderRow *row)
{
    bool swept = row->role == PAWL_ROLE_TRIGGER || row->driver == DRIVER_CODE;
    return swept ? collider_path_box(row) : collider_box(row);
}

HOT RoundedBox collider_rounded_box(const ColliderRow *row)
{
    return rounded_box(row->kind, vec_from(row->half_extents));
}

HOT PawlCollider collider_handle(const ColliderRow *row, uint32_t index)
{
    return (PawlCollider){index, row->generation};
}

#endif
