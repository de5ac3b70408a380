/* Maths that gives the same bits on every target.
 *
 * Simulation code may use sqrtf, fabsf, floorf, ceilf, roundf, fmodf, the functions below and, of
 * cglm, glms_vec3_lerp and these of glms_vec2_* and glms_vec3_*: zero, eqv, add, adds, sub, subs,
 * mul, scale, div, divs, negate, abs, dot, cross, norm, norm2, distance, distance2, clamp, min,
 * max, minv and maxv. The rest of libm, fminf and fmaxf included, differs between targets, and the
 * rest of cglm, normalize and scale_as included, between targets or between its releases. */
#ifndef PAWL_CORE_MATH_H
#define PAWL_CORE_MATH_H

#include <pawl/core/float_mode.h>

/* A file that only draws or plays sound may define PAWL_ALLOW_FAST_MATH. */
#ifndef PAWL_ALLOW_FAST_MATH
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Rules compiled with -ffast-math or -Ofast, or a part of them, are not deterministic"
#endif
#if defined(__FLT_EVAL_METHOD__) && (__FLT_EVAL_METHOD__ == 1 || __FLT_EVAL_METHOD__ == 2)
#error "Rules compiled with excess precision are not deterministic: use -msse2 -mfpmath=sse"
#endif
#endif

/* cglm offers .x, .y and .z to C alone, since in C++ they are an extension. */
#ifndef CGLM_USE_ANONYMOUS_STRUCT
#define CGLM_USE_ANONYMOUS_STRUCT 1
#endif
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#pragma GCC diagnostic pop

PAWL_BEGIN_DECLS

#define PAWL_PI 3.14159265358979323846f
#define PAWL_MAX_COORDINATE 4096.0f /* metres from the origin, on each axis */

typedef vec2s PawlVec2; /* .x .y, or .raw[axis] */
typedef vec3s PawlVec3; /* .x .y .z, or .raw[axis] */

typedef struct PawlBounds {
    PawlVec3 min, max;
} PawlBounds;

/* Within one unit in the last place for angles up to 10^6 radians. Non-finite input counts as 0. */
float pawl_sin(float radians);
float pawl_cos(float radians);
float pawl_tan(float radians);
/* In [-pi, pi]; 0 for (0, 0). */
float pawl_atan2(float y, float x);
/* The argument is clamped to [-1, 1]. */
float pawl_asin(float sine);
float pawl_acos(float cosine);
/* The argument is clamped to [-87, 88], so the result is a normal number. */
float pawl_exp(float power);
/* The same direction in [-pi, pi]. */
float pawl_wrap_angle(float radians);

static inline float pawl_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float pawl_max(float a, float b)
{
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float pawl_clamp(float value, float low, float high)
{
    return pawl_min(pawl_max(value, low), high);
}

static inline float pawl_lerp(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

/* 0 up to `from` and 1 from `to` on, with an S-curve between. */
static inline float pawl_smoothstep(float from, float to, float value)
{
    float t = pawl_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Turns the short way round. */
static inline float pawl_lerp_angle(float from, float to, float fraction)
{
    return from + pawl_wrap_angle(to - from) * fraction;
}

static inline PawlVec2 pawl_vec2(float x, float y)
{
    PawlVec2 vector = {{x, y}};
    return vector;
}

static inline PawlVec3 pawl_vec3(float x, float y, float z)
{
    PawlVec3 vector = {{x, y, z}};
    return vector;
}

/* point + direction * distance */
static inline PawlVec3 pawl_vec3_along(PawlVec3 point, PawlVec3 direction, float distance)
{
    return glms_vec3_add(point, glms_vec3_scale(direction, distance));
}

/* Length 1, or zero for a vector too short to have a direction. */
static inline PawlVec2 pawl_vec2_direction(PawlVec2 vector)
{
    float length = glms_vec2_norm(vector);
    return length > 1e-12f ? glms_vec2_divs(vector, length) : pawl_vec2(0, 0);
}

static inline PawlVec3 pawl_vec3_direction(PawlVec3 vector)
{
    float length = glms_vec3_norm(vector);
    return length > 1e-12f ? glms_vec3_divs(vector, length) : pawl_vec3(0, 0, 0);
}

/* These two see a vector from above: its y counts as 0. */
static inline PawlVec3 pawl_vec3_flat_direction(PawlVec3 vector)
{
    return pawl_vec3_direction(pawl_vec3(vector.x, 0, vector.z));
}

static inline float pawl_vec3_flat_length(PawlVec3 vector)
{
    return sqrtf(vector.x * vector.x + vector.z * vector.z);
}

static inline PawlBounds pawl_bounds_around(PawlVec3 centre, PawlVec3 half_extents)
{
    PawlBounds bounds = {glms_vec3_sub(centre, half_extents), glms_vec3_add(centre, half_extents)};
    return bounds;
}

static inline PawlVec3 pawl_bounds_centre(PawlBounds bounds)
{
    return glms_vec3_scale(glms_vec3_add(bounds.min, bounds.max), 0.5f);
}

static inline PawlBounds pawl_bounds_move(PawlBounds bounds, PawlVec3 by)
{
    PawlBounds moved = {glms_vec3_add(bounds.min, by), glms_vec3_add(bounds.max, by)};
    return moved;
}

/* By `margin` on both sides of each axis. */
static inline PawlBounds pawl_bounds_grow(PawlBounds bounds, PawlVec3 margin)
{
    PawlBounds grown = {glms_vec3_sub(bounds.min, margin), glms_vec3_add(bounds.max, margin)};
    return grown;
}

/* The point of the box that is nearest to `point`. */
static inline PawlVec3 pawl_bounds_nearest(PawlBounds bounds, PawlVec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = pawl_clamp(point.raw[axis], bounds.min.raw[axis], bounds.max.raw[axis]);
    }
    return point;
}

/* The least box that holds both. */
static inline PawlBounds pawl_bounds_join(PawlBounds a, PawlBounds b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min.raw[axis] = pawl_min(a.min.raw[axis], b.min.raw[axis]);
        a.max.raw[axis] = pawl_max(a.max.raw[axis], b.max.raw[axis]);
    }
    return a;
}

/* Touching is not overlapping. */
static inline bool pawl_bounds_overlap(PawlBounds a, PawlBounds b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
           a.min.z < b.max.z && b.min.z < a.max.z;
}

PAWL_END_DECLS

#endif
