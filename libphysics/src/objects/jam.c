/* Whether a mover has room to push the bodies in its way: a breadth-first search over pushes.
 * Each push is passed on along the contact normal, less the gap that it closes first, until
 * nothing is left of it or it meets something immovable. */
#include "collision/target.h"
#include "dynamics/contact_planes.h"
#include "dynamics/dynamics.h"
#include "objects.h"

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
    Move move;               /* the mover's */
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

/* False if `other`, which the push would move toward `away` after closing `gap`, blocks it. If it
 * is movable, queues a push for it. */
static bool yields_to(PushChain *chain, Push push, const ColliderRow *other, Vec away, float gap)
{
    bool by_mover = push.row->driver == DRIVER_CODE;
    /* A body that is already inside the mover must get out before the mover goes on. */
    if (by_mover && collider_separation(chain->physics, other, push.row).distance < -CAUGHT) {
        return false;
    }
    bool gives_way = other->driver == DRIVER_BODY
                         ? body_in(chain->physics, other->driver_slot)->mass > 0
                         : other->driver == DRIVER_CHARACTER && away[Y] > 0.5f;
    if (gives_way) {
        float depth = vec_dot(push.move, away) - pawl_max(gap, 0);
        return pass_on(chain, other, away * depth);
    }
    /* Pushed against a ramp, it slides up. */
    Vec along = push.move - away * vec_dot(push.move, away);
    bool slides = !by_mover && away[Y] < -0.7f && along[Y] > 0 && push.move[Y] >= 0;
    return slides && pass_on(chain, push.row, VEC_UP * along[Y]);
}

typedef struct Meeting {
    PushChain *chain;
    Push push;
    const ColliderRow *other;
    bool blocked;
} Meeting;

static bool part_makes_way(void *user, const MinkowskiSum *sum, Vec point)
{
    Meeting *meeting = user;
    Push push = meeting->push;
    bool by_mover = push.row->driver == DRIVER_CODE;
    Separation plane;
    meeting->blocked = pawl_minkowski_would_penetrate(sum, point, by_mover ? -push.move : push.move,
                                                      GRAZE, &plane) &&
                       !yields_to(meeting->chain, push, meeting->other,
                                  by_mover ? plane.normal : -plane.normal, plane.distance);
    return !meeting->blocked;
}

/* By the planes that the solver would use, so that an inner edge is no wall. */
static bool triangles_make_way(PushChain *chain, Push push, const Target *target, Vec arm)
{
    Separation planes[MAX_TRIANGLE_CONTACTS];
    uint32_t count =
        pawl_triangle_planes(target, collider_rounded_box(push.row), arm, push.move, 0, planes);
    for (const Separation *plane = planes; plane < planes + count; plane++) {
        float closing = vec_dot(push.move, plane->normal);
        if (closing < 0 && plane->distance + closing < -GRAZE &&
            !yields_to(chain, push, target->row, -plane->normal, plane->distance)) {
            return false;
        }
    }
    return true;
}

static bool makes_way(PushChain *chain, Push push, const ColliderRow *other)
{
    /* Only a target may have any shape, so the mover is the target. */
    bool by_mover = push.row->driver == DRIVER_CODE;
    const ColliderRow *asker = by_mover ? other : push.row;
    float yaw = by_mover ? chain->move.yaw : 0;
    Target target = target_after(chain->physics, by_mover ? push.row : other, yaw);
    Vec arm = vec_from(asker->centre) - vec_from(target.row->centre);
    push.move = by_mover ? move_at(chain->move, arm) : push.move;
    if (target.surface) {
        return triangles_make_way(chain, push, &target, arm);
    }
    Meeting meeting = {chain, push, other};
    target_visit_parts(&target, collider_rounded_box(asker), turned(turn_of(yaw), arm), push.move,
                       0, part_makes_way, &meeting);
    return !meeting.blocked;
}

static bool has_room(PushChain *chain, Push push)
{
    const PawlPhysics *physics = chain->physics;
    const ColliderRow *mover = chain->pushes[0].row;
    Box path = box_padded(
        pawl_move_box(physics, push.row, push.row == mover ? chain->move : (Move){push.move}));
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

bool pawl_mover_would_jam(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement)
{
    PAWL_STANDARD_FLOATS;
    PushChain chain;
    const ColliderRow *row = pawl_plan_move(physics, mover, placement, &chain.move);
    if (!row || row->driver != DRIVER_CODE || row->role != PAWL_ROLE_SOLID ||
        physics->tables.bodies->count == 0) {
        return false;
    }
    chain.physics = physics;
    chain.pushes[0] = (Push){row, chain.move.shift};
    chain.count = 1;
    for (uint32_t i = 0; i < chain.count; i++) {
        if (!has_room(&chain, chain.pushes[i])) {
            return true;
        }
    }
    return false;
}

bool pawl_collider_would_jam(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre)
{
    return pawl_mover_would_jam(physics, mover, pawl_placement_at(physics, mover, centre));
}
