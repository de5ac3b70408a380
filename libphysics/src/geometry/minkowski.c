/* Distances are closed-form: to the nearest face, or to the nearest point of the core less the
 * radius. A cast is a slab test against the sum's bounding box, which is exact for two boxes. It
 * is then clipped to a wedge's plane or, if the sum has a radius, refined by conservative
 * advancement. For hulls, hull_sum.c gives the distance and takes the place of the slab test. */
#include "hull_sum.h"

enum { MAX_ADVANCES = 40 };
static const float ARRIVED = 1e-6f;
static const float PARALLEL = 1e-20f;

/* The sloping face of a sum whose target is a wedge. */
typedef struct Slope {
    Vec normal;
    Vec middle;
    Vec rise; /* from the middle to the top edge */
} Slope;

static Slope slope_of(const MinkowskiSum *sum)
{
    PawlVec3 uphill = pawl_shape_uphill(sum->target_kind);
    Vec signs = {uphill.x, 1, uphill.z};
    Vec rise = signs * sum->target_half;
    float run = fabsf(rise[X] + rise[Z]);
    Vec normal = vec_direction(VEC_UP * run - vec_flat(signs) * rise[Y]);
    Vec middle = (sum->core - sum->target_half) * (VEC_UP - vec_flat(signs));
    return (Slope){normal, middle, rise};
}

Vec pawl_minkowski_top_normal(const MinkowskiSum *sum)
{
    return pawl_shape_is_wedge(sum->target_kind) ? slope_of(sum).normal : VEC_UP;
}

float pawl_minkowski_reach(const MinkowskiSum *sum, Vec direction)
{
    if (!sum->hull) {
        return vec_dot(vec_abs(direction), sum->core) + sum->radius;
    }
    return pawl_hull_reach(sum->hull, turned_back(sum->turn, direction)) +
           vec_dot(vec_abs(direction), sum->core - sum->target_half) + sum->radius;
}

HOT Separation from_faces(const MinkowskiSum *sum, Vec point)
{
    Vec outside = vec_abs(point) - sum->core;
    float farthest = vec_largest(outside);
    return (Separation){vec_signed(vec_first_axis(outside == farthest), point),
                        farthest - sum->radius};
}

HOT Separation from_nearest(const MinkowskiSum *sum, Vec offset, Separation otherwise)
{
    float length = vec_length(offset);
    return length > 1e-9f ? (Separation){offset / length, length - sum->radius} : otherwise;
}

static Separation from_wedge(const MinkowskiSum *sum, Vec point)
{
    Slope slope = slope_of(sum);
    Separation face = from_faces(sum, point);
    float above = vec_dot(point - slope.middle, slope.normal) - sum->radius;
    if (above > face.distance) {
        face = (Separation){slope.normal, above};
    }
    if (sum->radius == 0 || face.distance <= -sum->radius) {
        return face;
    }
    Vec nearest = vec_within(point, sum->core);
    if (vec_dot(nearest - slope.middle, slope.normal) > 0) {
        float along = vec_dot(point - slope.middle, slope.rise) / vec_dot(slope.rise, slope.rise);
        if (fabsf(along) < 1 && all_axes((slope.rise != 0) | (nearest == point))) {
            return (Separation){slope.normal, above};
        }
        Vec on_slope = slope.middle + slope.rise * pawl_clamp(along, -1, 1);
        nearest = vec_select(slope.rise == 0, nearest, on_slope);
    }
    return from_nearest(sum, point - nearest, face);
}

/* For a target that is no hull. */
HOT Separation separation(const MinkowskiSum *sum, Vec point)
{
    if (pawl_shape_is_wedge(sum->target_kind)) {
        return from_wedge(sum, point);
    }
    Separation face = from_faces(sum, point);
    unsigned beyond = mask_bits(vec_abs(point) > sum->core) & 7;
    bool faces_one_side = (beyond & (beyond - 1)) == 0;
    if (sum->radius == 0 || faces_one_side) {
        return face;
    }
    return from_nearest(sum, point - vec_within(point, sum->core), face);
}

Separation pawl_minkowski_separation(const MinkowskiSum *sum, Vec point)
{
    return sum->hull ? pawl_hull_separation(sum, point) : separation(sum, point);
}

/* Conservative advancement: Newton's method on the distance, which is convex along a line, so it
 * never steps past the surface. */
HOT bool advance_to_surface(const MinkowskiSum *sum, bool is_hull, Vec point, Vec motion,
                            float limit, float *fraction, Vec *normal)
{
    Vec start = point + motion * *fraction;
    float further = 0;
    /* Distances from a hull's slanted planes are rounded to its size. */
    float arrived = is_hull ? ARRIVED + 2e-7f * vec_largest(vec_abs(start)) : ARRIVED;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        Vec at = start + motion * further;
        Separation gap = is_hull ? pawl_hull_separation(sum, at) : separation(sum, at);
        float closing = -vec_dot(gap.normal, motion);
        if (!(closing > 0)) {
            return false;
        }
        *normal = gap.normal;
        if (gap.distance <= arrived) {
            break;
        }
        further += gap.distance / closing;
        if (!(*fraction + further <= limit)) {
            return false;
        }
    }
    *fraction += further;
    return true;
}

/* Narrows the part of a line inside a wedge's box to the part under its slope. */
static bool clip_to_slope(const MinkowskiSum *sum, Vec point, Vec motion, float *enter, float leave,
                          Vec *normal)
{
    Slope slope = slope_of(sum);
    float above = vec_dot(point - slope.middle, slope.normal);
    float closing = -vec_dot(motion, slope.normal);
    if (above - closing * *enter < 0) {
        return true;
    }
    *enter = closing > 0 ? pawl_max(above / closing, *enter) : FAR;
    *normal = slope.normal;
    return *enter <= leave;
}

/* Whether a cast that starts on the surface, or inside, is a hit. */
HOT bool is_blocked_at_once(Separation start, Vec motion, CastTolerance tolerance)
{
    return start.distance >= -tolerance.depth &&
           vec_dot(start.normal, motion) < -1e-5f * vec_largest(vec_abs(motion));
}

OUT_OF_LINE bool cast_at_hull(const MinkowskiSum *sum, Vec point, Vec motion, float limit,
                              CastTolerance tolerance, float *fraction, Vec *normal)
{
    Passage passage;
    if (!pawl_hull_passage(sum, point, motion, tolerance.seam, &passage) || passage.enter > limit) {
        return false;
    }
    *fraction = pawl_max(passage.enter, 0);
    *normal = passage.normal;
    /* To come in by a hidden side is to have been under the ground already. */
    if (passage.starts_inside || (sum->hull->has_hidden_sides && passage.normal[Y] == 0)) {
        Separation start = pawl_hull_separation(sum, point + motion * *fraction);
        if (start.distance <= 0 || sum->radius == 0) {
            *normal = start.normal;
            return is_blocked_at_once(start, motion, tolerance);
        }
    }
    return sum->radius == 0 || advance_to_surface(sum, true, point, motion,
                                                  pawl_min(limit, passage.leave), fraction, normal);
}

bool pawl_minkowski_cast(const MinkowskiSum *sum, Vec point, Vec motion, float limit,
                         CastTolerance tolerance, float *fraction, Vec *normal)
{
    if (sum->hull) {
        return cast_at_hull(sum, point, motion, limit, tolerance, fraction, normal);
    }
    Vec outer = sum->core + vec_all(sum->radius);
    Mask parallel = vec_abs(motion) < PARALLEL;
    if (any_axis(parallel & (vec_abs(point) >= outer - tolerance.skim)) || all_axes(parallel)) {
        return false;
    }
    Vec rate = vec_select(parallel, vec_lanes(1), motion);
    Vec ahead = vec_signed(outer, rate);
    Vec enters = vec_select(parallel, vec_lanes(-FAR), (-ahead - point) / rate);
    float leave = vec_smallest(vec_select(parallel, vec_lanes(FAR), (ahead - point) / rate));
    float enter = vec_largest(enters);
    if (enter > leave || enter > limit || leave <= 0) {
        return false;
    }
    if (enter < 0) {
        Separation start = separation(sum, point);
        if (start.distance <= 0) {
            *fraction = 0;
            *normal = start.normal;
            return is_blocked_at_once(start, motion, tolerance);
        }
    }
    *normal = vec_signed(vec_first_axis(enters == enter), -rate);
    *fraction = pawl_max(enter, 0);
    if (sum->radius > 0) {
        return advance_to_surface(sum, false, point, motion, pawl_min(limit, leave), fraction,
                                  normal);
    }
    return !pawl_shape_is_wedge(sum->target_kind) ||
           clip_to_slope(sum, point, motion, fraction, pawl_min(limit, leave), normal);
}

bool pawl_minkowski_would_penetrate(const MinkowskiSum *sum, Vec point, Vec motion, float depth,
                                    Separation *plane)
{
    MinkowskiSum inner = *sum;
    bool sharp = sum->radius <= depth;
    inner.core -= vec_all(sharp ? depth : 0);
    inner.radius -= sharp ? 0 : depth;
    float fraction;
    if (!pawl_minkowski_cast(&inner, point, motion, 1, ALWAYS_BLOCKED, &fraction, &plane->normal)) {
        return false;
    }
    float inset = sharp ? vec_dot(vec_abs(plane->normal), vec_all(depth)) : depth;
    plane->distance = -fraction * vec_dot(motion, plane->normal) - inset;
    return true;
}
