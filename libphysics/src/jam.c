/* Whether a mover has room to push the bodies in its way. Each push is passed on along the contact
 * normal, less the gap that it closes first, until it dies out or meets something firm. */
#include "dynamics.h"

/* A mover does not shift a heap of more than this. */
enum { MAX_SHOVES = 256 };
/* Resting bodies overlap by up to SLOP, and must slide past each other. */
static const float GRAZE = 1.5f * SLOP;
static const float CAUGHT = 0.01f;

typedef struct Shove {
    const ColliderRow *row;
    Vec move;
} Shove;

typedef struct Chain {
    const PawlPhysics *physics;
    Shove shoves[MAX_SHOVES]; /* the first is the mover's own */
    uint32_t count;
} Chain;

/* False if the chain is too long. */
static bool pass_on(Chain *chain, const ColliderRow *row, Vec move)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        const Shove *known = &chain->shoves[i];
        if (known->row == row && vec_dot(known->move, move) >= 0.99f * vec_dot(move, move)) {
            return true;
        }
    }
    if (chain->count == MAX_SHOVES) {
        return false;
    }
    chain->shoves[chain->count++] = (Shove){row, move};
    return true;
}

/* Whether `other` is out of the shove's way, or may be able to get out of it. */
static bool makes_way(Chain *chain, Shove shove, const ColliderRow *other)
{
    /* A hull can have only its target for a wedge, and only the mover can be one. */
    bool by_mover = shove.row->driver == DRIVER_CODE;
    const ColliderRow *asker = by_mover ? other : shove.row;
    const ColliderRow *target = by_mover ? shove.row : other;
    Hull hull = collider_hull(collider_form(asker), target);
    Separation plane;
    if (!pawl_hull_would_sink(&hull, vec_from(asker->centre) - vec_from(target->centre),
                              by_mover ? -shove.move : shove.move, GRAZE, &plane)) {
        return true;
    }
    Vec away = by_mover ? plane.normal : -plane.normal;
    /* One that was thrown into the mover's path as it advanced must get out before it goes on. */
    if (by_mover && collider_separation(other, shove.row).distance < -CAUGHT) {
        return false;
    }
    bool gives_way = other->driver == DRIVER_BODY
                         ? body_in(chain->physics, other->driver_slot)->mass > 0
                         : other->driver == DRIVER_CHARACTER && away[Y] > 0.5f;
    if (gives_way) {
        float depth = vec_dot(shove.move, away) - pawl_max(plane.distance, 0);
        return pass_on(chain, other, away * depth);
    }
    /* Pushed against a ramp, it slides up. */
    Vec along = shove.move - away * vec_dot(shove.move, away);
    bool slides = !by_mover && away[Y] < -0.7f && along[Y] > 0 && shove.move[Y] >= 0;
    return slides && pass_on(chain, shove.row, VEC_UP * along[Y]);
}

static bool has_room(Chain *chain, Shove shove)
{
    const PawlPhysics *physics = chain->physics;
    const ColliderRow *mover = chain->shoves[0].row;
    Box path = box_padded(box_swept(collider_box(shove.row), shove.move));
    uint32_t *ids = physics->ids;
    const uint32_t *end = shove.row == mover
                              ? index_gather(physics->index, TREE_SOLIDS, path, mover->mask, ids)
                              : gather_solids(physics, path, shove.row->mask);
    pawl_sort_ids(ids, (uint32_t)(end - ids));
    for (const uint32_t *id = ids; id < end; id++) {
        const ColliderRow *other = collider_with(physics, *id);
        bool matters = other != shove.row && other != mover && other->role == PAWL_ROLE_SOLID &&
                       (shove.row != mover || other->driver == DRIVER_BODY) &&
                       layers_interact(shove.row, other) && box_touches(path, collider_box(other));
        if (matters && !makes_way(chain, shove, other)) {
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
    Chain chain;
    chain.physics = physics;
    chain.shoves[0] = (Shove){row, vec_from(centre) - vec_from(row->centre)};
    chain.count = 1;
    for (uint32_t i = 0; i < chain.count; i++) {
        if (!has_room(&chain, chain.shoves[i])) {
            return true;
        }
    }
    return false;
}
