/* Whether a mover has room to push the bodies in its way: a breadth-first search over pushes.
 * Each push is passed on along the contact normal, less the gap that it closes first, until
 * nothing is left of it or it meets something immovable. */
#include "dynamics/dynamics.h"

/* A longer chain of pushes counts as a jam. */
enum { MAX_PUSHES = 256 };
/* Resting bodies overlap by up to SLOP, and must slide past each other. */
static const float GRAZE = 1.5f * SLOP;
static const float CAUGHT = 0.01f;

typedef struct Push {
    const ColliderRow *row;
    Vec move;
} Push;

typedef struct PushChain {
    const PawlPhysics *physics;
    Push pushes[MAX_PUSHES]; /* the first is the mover's own */
    uint32_t count;
} PushChain;

/* False if the chain is too long. */
static bool pass_on(PushChain *chain, const ColliderRow *row, Vec move)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        const Push *known = &chain->pushes[i];
        if (known->row == row && vec_dot(known->move, move) >= 0.99f * vec_dot(move, move)) {
            return true;
        }
    }
    if (chain->count == MAX_PUSHES) {
        return false;
    }
    chain->pushes[chain->count++] = (Push){row, move};
    return true;
}

/* False if `other` blocks the push. If it is in the way but movable, queues a push for it. */
static bool makes_way(PushChain *chain, Push push, const ColliderRow *other)
{
    /* Only the target of a Minkowski sum may be a wedge, so the mover, which may be one, is the
     * target. */
    bool by_mover = push.row->driver == DRIVER_CODE;
    const ColliderRow *asker = by_mover ? other : push.row;
    const ColliderRow *target = by_mover ? push.row : other;
    MinkowskiSum sum = collider_sum(collider_rounded_box(asker), target);
    Separation plane;
    if (!pawl_minkowski_would_penetrate(&sum, vec_from(asker->centre) - vec_from(target->centre),
                                        by_mover ? -push.move : push.move, GRAZE, &plane)) {
        return true;
    }
    Vec away = by_mover ? plane.normal : -plane.normal;
    /* A body that is already inside the mover must get out before the mover goes on. */
    if (by_mover && collider_separation(other, push.row).distance < -CAUGHT) {
        return false;
    }
    bool gives_way = other->driver == DRIVER_BODY
                         ? body_in(chain->physics, other->driver_slot)->mass > 0
                         : other->driver == DRIVER_CHARACTER && away[Y] > 0.5f;
    if (gives_way) {
        float depth = vec_dot(push.move, away) - pawl_max(plane.distance, 0);
        return pass_on(chain, other, away * depth);
    }
    /* Pushed against a ramp, it slides up. */
    Vec along = push.move - away * vec_dot(push.move, away);
    bool slides = !by_mover && away[Y] < -0.7f && along[Y] > 0 && push.move[Y] >= 0;
    return slides && pass_on(chain, push.row, VEC_UP * along[Y]);
}

static bool has_room(PushChain *chain, Push push)
{
    const PawlPhysics *physics = chain->physics;
    const ColliderRow *mover = chain->pushes[0].row;
    Box path = box_padded(box_swept(collider_box(push.row), push.move));
    uint32_t *ids = physics->ids;
    const uint32_t *end = push.row == mover ? broadphase_gather(physics->broadphase, TREE_SOLIDS,
                                                                path, mover->mask, ids)
                                            : gather_solids(physics, path, push.row->mask);
    pawl_sort_ids(ids, (uint32_t)(end - ids));
    for (const uint32_t *id = ids; id < end; id++) {
        const ColliderRow *other = collider_with(physics, *id);
        bool matters = other != push.row && other != mover && other->role == PAWL_ROLE_SOLID &&
                       (push.row != mover || other->driver == DRIVER_BODY) &&
                       layers_interact(push.row, other) && box_touches(path, collider_box(other));
        if (matters && !makes_way(chain, push, other)) {
            return false;
        }
    }
    return true;
}

bool pawl_collider_would_jam(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *row = moving_collider(physics, mover);
    if (!row || row->driver != DRIVER_CODE || row->role != PAWL_ROLE_SOLID ||
        physics->tables.bodies->count == 0 || !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return false;
    }
    PushChain chain;
    chain.physics = physics;
    chain.pushes[0] = (Push){row, vec_from(centre) - vec_from(row->centre)};
    chain.count = 1;
    for (uint32_t i = 0; i < chain.count; i++) {
        if (!has_room(&chain, chain.pushes[i])) {
            return true;
        }
    }
    return false;
}
