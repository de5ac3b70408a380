/* A ray through the statics' grid. It steps from cell to cell (Amanatides and Woo's traversal)
 * until one holds its nearest hit. Boxes are tested four at a time without branching, and afresh in
 * each cell, whose list is in order of id, so that the first of equal hits is the right one. Any
 * other shape is tested once, in the cell where the ray enters its box, unless a box is nearer.
 *
 * It is a header so that the query can keep the whole cast in registers. */
#ifndef PAWL_PHYSICS_STATICS_RAY_H
#define PAWL_PHYSICS_STATICS_RAY_H

#include "geometry/hull_ray.h"
#include "statics.h"

/* The nearest hit so far. `id` is ID_NONE for none. */
typedef struct RayHit {
    Vec normal;
    float fraction;
    uint32_t id;
} RayHit;

typedef struct GridRay {
    const PawlStatics *statics;
    Cast *cast;
    Vec origin, motion;
    RayHit *hit;
} GridRay;

/* The lanes of a node that hold other shapes, and where the ray enters and leaves their boxes. */
typedef struct Crossing {
    Vec enter, leave;
    const Node *node;
    unsigned lanes;
} Crossing;

HOT bool is_nearer(const RayHit *hit, float fraction, uint32_t id)
{
    return fraction < hit->fraction || (fraction == hit->fraction && id < hit->id);
}

/* The normal of the side by which the ray enters a lane's box. */
HOT Vec box_normal(const Cast *cast, const Node *node, unsigned lane, float enter)
{
    Vec enters = {cast_enters(cast, node, X)[lane], cast_enters(cast, node, Y)[lane],
                  cast_enters(cast, node, Z)[lane]};
    return vec_signed(vec_first_axis(enters == enter), -cast->inverse_of_motion);
}

HOT void ray_at_lane(const GridRay *ray, const Crossing *crossing, unsigned lane)
{
    uint32_t id = (uint32_t)crossing->node->lanes[lane] & LANE_INDEX;
    const Faces *faces = &ray->statics->faces[id];
    if (!faces->planes) {
        ray->cast->visit(ray->cast, id);
        return;
    }
    float enter = crossing->enter[lane];
    uint32_t plane = NO_PLANE;
    if (clip_ray(faces->planes, faces->groups, ray->origin - vec_from(faces->centre), ray->motion,
                 &enter, crossing->leave[lane], &plane) &&
        enter >= 0 && is_nearer(ray->hit, enter, id)) {
        Vec normal = plane == NO_PLANE ? box_normal(ray->cast, crossing->node, lane, enter)
                                       : plane_normal(faces->planes, plane);
        *ray->hit = (RayHit){normal, enter + 0.0f, id};
        ray->cast->limit = enter;
    }
}

/* Tests a cell's list, for the part of the ray from `from` to `to`. If `is_plain`, all are boxes on
 * layers that it finds. */
HOT void ray_at_list(const GridRay *ray, Cell cell, float from, float to, bool is_plain)
{
    const Cast *cast = ray->cast;
    const Node *nodes = ray->statics->nodes + cell.first;
    Vec nearest = vec_lanes(FAR);
    Vec places = VEC_ZERO; /* of each lane's nearest in the list */
    Vec place = {0, 1, 2, 3};
    Crossing crossings[MAX_LISTED / 4 + 1];
    Crossing *end = crossings;
    for (const Node *node = nodes; node < nodes + cell.count; node++, place += 4) {
        Vec enter;
        Vec leave;
        Mask crossed = cast_crosses(cast, node, &enter, &leave);
        Mask missed =
            is_plain ? (enter > leave) | (enter < 0) : ~crossed | (enter < 0) | (node->lanes < 0);
        Vec fractions = (Vec)((Mask)enter | missed); /* NaN, which loses below, where missed */
        places = vec_max(places, (Vec)((fractions < nearest) & (Mask)place));
        nearest = vec_min(fractions, nearest);
        if (!is_plain) {
            *end = (Crossing){
                enter, leave, node,
                mask_bits(crossed & node->lanes & (enter > from) & (enter <= to) & (leave >= 0))};
            end += end->lanes != 0;
        }
    }
    Vec fraction = smallest_lane(nearest);
    if (fraction[0] <= to) {
        unsigned first =
            (unsigned)smallest_lane(vec_select(nearest == fraction, places, vec_lanes(FAR)))[0];
        uint32_t id = (uint32_t)nodes[first / 4].lanes[first % 4];
        if (is_nearer(ray->hit, fraction[0], id)) {
            *ray->hit = (RayHit){box_normal(cast, &nodes[first / 4], first % 4, fraction[0]),
                                 fraction[0] + 0.0f, id};
            ray->cast->limit = fraction[0];
        }
    }
    for (const Crossing *crossing = crossings; crossing < end; crossing++) {
        for (unsigned lanes = crossing->lanes & mask_bits(crossing->enter <= cast->limit); lanes;
             lanes &= lanes - 1) {
            ray_at_lane(ray, crossing, (unsigned)__builtin_ctz(lanes));
        }
    }
}

HOT void ray_through_grid(const GridRay *ray, bool is_plain)
{
    const PawlStatics *statics = ray->statics;
    Cast *cast = ray->cast;
    Vec entry = ray->origin;
    if (__builtin_expect(!box_holds(statics->bounds, (Box){entry, entry}), 0)) {
        float start;
        float leave;
        if (!clip_to_grid(statics, cast, entry, VEC_ZERO, &start, &leave)) {
            return;
        }
        entry += ray->motion * start;
    }
    Mask place = cell_at(statics, entry);
    Mask forward = cast->inverse_of_motion > 0;
    /* On each axis, the next grid line and the one at the grid's edge. */
    Vec line = __builtin_convertvector(place - forward, Vec);
    Vec edge = (Vec)(forward & (Mask)(statics->last_cell + 1));
    Vec turn = vec_select(forward, vec_lanes(1), vec_lanes(-1));
    Mask steps = (statics->strides ^ ~forward) - ~forward;
    Vec corner = statics->bounds.low - ray->origin + (Vec){0, 0, 0, 1};
    const Cell *cell = cell_of(statics, place[X], place[Y], place[Z]);
    for (float from = -INFINITY;;) {
        Vec next = (corner + line * statics->cell_size) * cast->inverse_of_motion;
        Vec to = smallest_lane(next);
        unsigned axis = first_lane(next == to);
        if (__builtin_expect(cell->is_tree, 0)) {
            pawl_tree_cast(statics->nodes, cell->first, cell->first + 1, cast);
        } else {
            ray_at_list(ray, *cell, from, to[0], is_plain);
        }
        if (to[0] >= cast->limit || (mask_bits(line == edge) >> axis & 1)) {
            return;
        }
        cell += steps[axis];
        line += (Vec)((mask_lanes(axis) == (Mask){X, Y, Z, 3}) & (Mask)turn);
        from = to[0];
    }
}

#endif
