#include "hull.h"

enum { MAX_APPROACHES = 40 };
static const float ARRIVED = 1e-6f;
static const float PARALLEL = 1e-20f;

/* The sloping face of a wedge's hull. */
typedef struct Slope {
    Vec normal;
    Vec middle;
    Vec rise; /* from the middle to the top edge */
} Slope;

static Slope slope_of(const Hull *hull)
{
    static const Vec uphill[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}};
    Vec signs = uphill[hull->target_kind - PAWL_SHAPE_WEDGE_POS_X];
    Vec rise = signs * hull->target_half;
    float run = fabsf(rise[X] + rise[Z]);
    Vec normal = vec_direction(VEC_UP * run - vec_flat(signs) * rise[Y]);
    Vec middle = (hull->core - hull->target_half) * (VEC_UP - vec_flat(signs));
    return (Slope){normal, middle, rise};
}

Vec pawl_hull_top_normal(const Hull *hull)
{
    return is_wedge(hull->target_kind) ? slope_of(hull).normal : VEC_UP;
}

HOT Separation from_faces(const Hull *hull, Vec point)
{
    Vec outside = vec_abs(point) - hull->core;
    float farthest = vec_largest(outside);
    return (Separation){vec_signed(vec_first_axis(outside == farthest), point),
                        farthest - hull->radius};
}

HOT Separation from_nearest(const Hull *hull, Vec offset, Separation otherwise)
{
    float length = vec_length(offset);
    return length > 1e-9f ? (Separation){offset / length, length - hull->radius} : otherwise;
}

static Separation from_wedge(const Hull *hull, Vec point)
{
    Slope slope = slope_of(hull);
    Separation face = from_faces(hull, point);
    float above = vec_dot(point - slope.middle, slope.normal) - hull->radius;
    if (above > face.distance) {
        face = (Separation){slope.normal, above};
    }
    if (hull->radius == 0 || face.distance <= -hull->radius) {
        return face;
    }
    Vec nearest = vec_within(point, hull->core);
    if (vec_dot(nearest - slope.middle, slope.normal) > 0) {
        float along = vec_dot(point - slope.middle, slope.rise) / vec_dot(slope.rise, slope.rise);
        if (fabsf(along) < 1 && all_axes((slope.rise != 0) | (nearest == point))) {
            return (Separation){slope.normal, above};
        }
        Vec on_slope = slope.middle + slope.rise * pawl_clamp(along, -1, 1);
        nearest = vec_select(slope.rise == 0, nearest, on_slope);
    }
    return from_nearest(hull, point - nearest, face);
}

HOT Separation separation(const Hull *hull, Vec point)
{
    if (is_wedge(hull->target_kind)) {
        return from_wedge(hull, point);
    }
    Separation face = from_faces(hull, point);
    unsigned beyond = mask_bits(vec_abs(point) > hull->core) & 7;
    bool faces_one_side = (beyond & (beyond - 1)) == 0;
    if (hull->radius == 0 || faces_one_side) {
        return face;
    }
    return from_nearest(hull, point - vec_within(point, hull->core), face);
}

Separation pawl_hull_separation(const Hull *hull, Vec point)
{
    return separation(hull, point);
}

/* Newton's method on the distance, which is convex along a line: it never steps past the
 * surface. */
static bool approach(const Hull *hull, Vec point, Vec motion, float limit, float *fraction,
                     Vec *normal)
{
    Vec start = point + motion * *fraction;
    float further = 0;
    for (int i = 0; i < MAX_APPROACHES; i++) {
        Separation gap = separation(hull, start + motion * further);
        float closing = -vec_dot(gap.normal, motion);
        if (!(closing > 0)) {
            return false;
        }
        *normal = gap.normal;
        if (gap.distance <= ARRIVED) {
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
static bool clip_to_slope(const Hull *hull, Vec point, Vec motion, float *enter, float leave,
                          Vec *normal)
{
    Slope slope = slope_of(hull);
    float above = vec_dot(point - slope.middle, slope.normal);
    float closing = -vec_dot(motion, slope.normal);
    if (above - closing * *enter < 0) {
        return true;
    }
    *enter = closing > 0 ? pawl_max(above / closing, *enter) : FAR;
    *normal = slope.normal;
    return *enter <= leave;
}

bool pawl_hull_cast(const Hull *hull, Vec point, Vec motion, float limit, Leeway leeway,
                    float *fraction, Vec *normal)
{
    Vec outer = hull->core + vec_all(hull->radius);
    Mask parallel = vec_abs(motion) < PARALLEL;
    if (any_axis(parallel & (vec_abs(point) >= outer - leeway.skim)) || all_axes(parallel)) {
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
        Separation start = separation(hull, point);
        if (start.distance <= 0) {
            *fraction = 0;
            *normal = start.normal;
            return start.distance >= -leeway.depth &&
                   vec_dot(start.normal, motion) < -1e-5f * vec_largest(vec_abs(motion));
        }
    }
    *normal = vec_signed(vec_first_axis(enters == enter), -rate);
    *fraction = pawl_max(enter, 0);
    if (hull->radius > 0) {
        return approach(hull, point, motion, pawl_min(limit, leave), fraction, normal);
    }
    return !is_wedge(hull->target_kind) ||
           clip_to_slope(hull, point, motion, fraction, pawl_min(limit, leave), normal);
}

bool pawl_hull_would_sink(const Hull *hull, Vec point, Vec motion, float depth, Separation *plane)
{
    Hull inner = *hull;
    bool sharp = hull->radius <= depth;
    inner.core -= vec_all(sharp ? depth : 0);
    inner.radius -= sharp ? 0 : depth;
    float fraction;
    if (!pawl_hull_cast(&inner, point, motion, 1, (Leeway){0, FAR}, &fraction, &plane->normal)) {
        return false;
    }
    float inset = sharp ? vec_dot(vec_abs(plane->normal), vec_all(depth)) : depth;
    plane->distance = -fraction * vec_dot(motion, plane->normal) - inset;
    return true;
}
