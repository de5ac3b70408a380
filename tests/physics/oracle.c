#include "oracle.h"
#include "convex_oracle.h"

#include <math.h>

typedef struct Pair {
    const PawlColliderDesc *collider;
    double core[3], target[3]; /* half extents, less the radius */
    double radius;
    double start[3], translation[3]; /* from the collider's centre */
    double place[3];
    const ConvexOracle *convex;
} Pair;

/* The least value of a convex function on an interval. */
static double least(double (*function)(Pair *, double), Pair *pair, double low, double high)
{
    for (int i = 0; i < 48 && low < high; i++) {
        double left = low + (high - low) / 3;
        double right = high - (high - low) / 3;
        if (function(pair, left) < function(pair, right)) {
            high = right;
        } else {
            low = left;
        }
    }
    return function(pair, (low + high) / 2);
}

/* From the asker's core to a box: the distance, or minus the least overlap. */
static double to_box(const Pair *pair, const double centre[3], const double half[3])
{
    double squared = 0;
    double most = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double gap = fabs(pair->place[axis] - centre[axis]) - half[axis] - pair->core[axis];
        squared += gap > 0 ? gap * gap : 0;
        most = fmax(most, gap);
    }
    return most > 0 ? sqrt(squared) : most;
}

/* A wedge is the union of the boxes that stand on its base and reach its slope. */
static double to_slice(Pair *pair, double share)
{
    PawlShapeKind kind = pair->collider->shape.kind;
    int axis = kind == PAWL_SHAPE_WEDGE_POS_X || kind == PAWL_SHAPE_WEDGE_NEG_X ? 0 : 2;
    double sign = kind == PAWL_SHAPE_WEDGE_POS_X || kind == PAWL_SHAPE_WEDGE_POS_Z ? 1 : -1;
    double centre[3] = {0, pair->target[1] * (share - 1), 0};
    double half[3] = {pair->target[0], pair->target[1] * share, pair->target[2]};
    centre[axis] = sign * pair->target[axis] * share;
    half[axis] *= 1 - share;
    return to_box(pair, centre, half);
}

static double to_bounds_at(Pair *pair, double fraction)
{
    for (int axis = 0; axis < 3; axis++) {
        pair->place[axis] = pair->start[axis] + pair->translation[axis] * fraction;
    }
    return to_box(pair, (const double[3]){0}, pair->target) - pair->radius;
}

static double to_wedge_at(Pair *pair, double fraction)
{
    to_bounds_at(pair, fraction);
    return least(to_slice, pair, 0, 1) - pair->radius;
}

static double to_convex_at(Pair *pair, double fraction)
{
    to_bounds_at(pair, fraction);
    const OraclePoint place = {{pair->place[0], pair->place[1], pair->place[2]}};
    return convex_oracle_distance(pair->convex, place) - pair->radius;
}

static double radius_of(PawlShape shape)
{
    bool round = shape.kind == PAWL_SHAPE_SPHERE || shape.kind == PAWL_SHAPE_CAPSULE;
    return round ? shape.half_extents.x : 0;
}

bool oracle_meets(const PawlColliderDesc *collider, PawlShape shape, PawlVec3 centre,
                  PawlVec3 translation, double fraction, double growth)
{
    Pair pair = {collider, .radius = radius_of(shape) + radius_of(collider->shape)};
    for (int axis = 0; axis < 3; axis++) {
        double own = shape.half_extents.raw[axis];
        double other = collider->shape.half_extents.raw[axis];
        pair.core[axis] = own - radius_of(shape);
        pair.target[axis] = other - radius_of(collider->shape);
        pair.start[axis] = (double)centre.raw[axis] - collider->centre.raw[axis];
        pair.translation[axis] = translation.raw[axis];
        double way = pair.translation[axis] * fraction;
        if (fabs(pair.start[axis] + way / 2) > fabs(way / 2) + own + other + fabs(growth)) {
            return false;
        }
    }
    if (!(least(to_bounds_at, &pair, 0, fraction) < growth)) {
        return false;
    }
    if (collider->plane_count > 0) {
        static ConvexOracle convex;
        convex_oracle_init(&convex, collider,
                           (OraclePoint){{pair.core[0], pair.core[1], pair.core[2]}});
        pair.convex = &convex;
        return least(to_convex_at, &pair, 0, fraction) < growth;
    }
    return !pawl_shape_is_wedge(collider->shape.kind) ||
           least(to_wedge_at, &pair, 0, fraction) < growth;
}
