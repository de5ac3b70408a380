/* Moving a sweeper out of solids. Movers are cast against it along their displacement, and push
 * it by the face that hit. Any other overlap is resolved deepest first, along the separating
 * normal. A shape buried in several walls tries each axis for the shortest way out. */
#include "sweeper.h"

enum { MAX_PUSHES = 8, MAX_ESCAPE_HOPS = 64 };
static const float TOO_NEAR = 0.5f * GAP;

static Move move_of(const Sweeper *sweeper, const Obstacle *obstacle)
{
    if (sweeper->trial_id != ID_NONE) {
        return obstacle->id == sweeper->trial_id ? sweeper->trial_move : (Move){0};
    }
    return obstacle->yields
               ? (Move){0}
               : collider_move(sweeper->physics, collider_with(sweeper->physics, obstacle->id));
}

/* How far the move takes the obstacle's point that was at the sweeper's origin. */
static Vec movement_of(const Sweeper *sweeper, const Obstacle *obstacle, Move move)
{
    Vec centre = vec_from(collider_with(sweeper->physics, obstacle->id)->centre);
    return move_at(move,
                   sweeper->origin - (sweeper->trial_id == ID_NONE ? centre - move.shift : centre));
}

bool pawl_sweeper_yield_to_movers(Sweeper *sweeper)
{
    sweeper_cover(sweeper, box_grown(box_swept(sweeper_box(sweeper), -sweeper->at), GAP));
    Separation deepest = {0};
    uint32_t pusher = ID_NONE;
    Box pushes = {VEC_ZERO, VEC_ZERO};
    for (uint32_t i = 0; i < sweeper->count; i++) {
        const Obstacle *obstacle = &sweeper->obstacles[i];
        Move move = move_of(sweeper, obstacle);
        if (is_still(move)) {
            continue;
        }
        Vec movement = movement_of(sweeper, obstacle, move);
        /* A box does not turn with the mover, so its corners can start this deep. */
        float depth = GAP + fabsf(move.yaw) * (sweeper->rounded.core[X] + sweeper->rounded.core[Z]);
        Vec relative = sweeper->at - movement;
        float fraction;
        Vec normal;
        if (pawl_minkowski_cast(&obstacle->sum, movement - obstacle->centre, relative, 1,
                                (CastTolerance){.depth = depth}, &fraction, &normal) &&
            sweeper_accepts(sweeper, obstacle, normal)) {
            float distance = (1 - fraction) * vec_dot(relative, normal) - GAP;
            if (distance < deepest.distance ||
                (distance == deepest.distance && obstacle->id < pusher)) {
                deepest = (Separation){normal, distance};
                pusher = obstacle->id;
            }
            Vec push =
                normal * -distance + 0.0f; /* adding 0 turns -0 into 0, so order cannot matter */
            pushes = box_union(pushes, (Box){push, push});
        }
    }
    Vec start = sweeper->at;
    pawl_sweeper_slide(sweeper, pushes.low + pushes.high, pusher);
    float lacking = -deepest.distance - vec_dot(sweeper->at - start, deepest.normal);
    return lacking <= vec_dot(vec_abs(deepest.normal), sweeper->half);
}

/* Of the obstacles within half a gap, the deepest wall or mover or, with none, the deepest body
 * or character. */
static Penetration deepest_penetration(Sweeper *sweeper)
{
    sweeper_cover(sweeper, box_grown(sweeper_box(sweeper), GAP));
    Box near = box_around(sweeper->at, vec_all(TOO_NEAR));
    Penetration worst = {.id = ID_NONE};
    const uint32_t listed = sweeper->count;
    if (sweeper->surface_count) {
        pawl_sweeper_list_near_triangles(sweeper, TOO_NEAR);
    }
    for (uint32_t i = 0; i < sweeper->count; i++) {
        const Obstacle *obstacle = &sweeper->obstacles[i];
        if (!box_touches(near, obstacle_box(obstacle))) {
            continue;
        }
        Separation gap = sweeper_separation(sweeper, obstacle);
        bool deeper = gap.distance < worst.separation.distance ||
                      (gap.distance == worst.separation.distance && worst.obstacle &&
                       obstacle_precedes(obstacle, worst.obstacle));
        bool worse =
            worst.id == ID_NONE || (obstacle->yields == worst.yields ? deeper : worst.yields);
        if (gap.distance < TOO_NEAR && worse && sweeper_accepts(sweeper, obstacle, gap.normal)) {
            worst = (Penetration){gap, obstacle->id, obstacle->yields, obstacle};
        }
    }
    sweeper->count = listed;
    return worst;
}

static bool is_buried(Penetration penetration)
{
    return penetration.id != ID_NONE && !penetration.yields &&
           penetration.separation.distance < -TOO_NEAR;
}

/* Where a shape at `at` leaves the obstacle along an axis, on that axis. */
static Vec way_out(const Obstacle *obstacle, Vec at, Vec way)
{
    Box box = obstacle_box(obstacle);
    Vec beyond = vec_select(way > 0, box.high, box.low) + way * GAP;
    Vec back = vec_select(way != 0, at - beyond, VEC_ZERO);
    float fraction;
    Vec normal;
    if (obstacle->sum.hull && pawl_minkowski_cast(&obstacle->sum, at - back - obstacle->centre,
                                                  back, 1, ALWAYS_BLOCKED, &fraction, &normal)) {
        beyond += back * fraction + way * GAP;
    }
    return beyond;
}

/* For a shape deep among walls, where each wall's nearest face leads into another wall. Takes
 * the shortest way out along an axis; downward counts eight times as far. */
static bool escape(Sweeper *sweeper)
{
    static const Vec ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    Vec start = sweeper->at;
    Vec best = start;
    float least = FAR;
    for (size_t way = 0; way < PAWL_COUNT(ways); way++) {
        sweeper->at = start;
        Penetration penetration = deepest_penetration(sweeper);
        for (int hop = 0; hop < MAX_ESCAPE_HOPS && is_buried(penetration); hop++) {
            Vec beyond = way_out(penetration.obstacle, sweeper->at, ways[way]);
            sweeper->at = vec_select(ways[way] != 0, beyond, start);
            penetration = deepest_penetration(sweeper);
        }
        float cost = vec_dot(sweeper->at - start, ways[way]) * (ways[way][Y] < 0 ? 8.0f : 1.0f);
        if (!is_buried(penetration) && cost < least) {
            least = cost;
            best = sweeper->at;
        }
    }
    sweeper->at = best;
    return least < FAR;
}

bool pawl_sweeper_depenetrate(Sweeper *sweeper)
{
    Penetration penetration = deepest_penetration(sweeper);
    for (int i = 0; i < MAX_PUSHES && penetration.id != ID_NONE; i++) {
        Vec before = sweeper->at;
        Vec push = penetration.separation.normal * (GAP - penetration.separation.distance);
        pawl_sweeper_slide(sweeper, push, penetration.yields ? ID_NONE : penetration.id);
        if (vec_is_within(sweeper->at - before, 0.01f * GAP)) {
            break;
        }
        penetration = deepest_penetration(sweeper);
    }
    /* A shape that a mover has pinned stays put, since any way out would pass through a solid. */
    return !is_buried(penetration) || (!(penetration.id & ID_MOVING) && escape(sweeper));
}
