/* Four floats at once: SSE2 or NEON from one source, with the same bits. A point or direction uses
 * lanes X, Y and Z and keeps the fourth at zero. */
#ifndef PAWL_PHYSICS_VEC_H
#define PAWL_PHYSICS_VEC_H

#include <pawl/core/math.h>

#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float Vec __attribute__((vector_size(16)));
typedef int32_t Mask __attribute__((vector_size(16)));

enum { X, Y, Z };

#define HOT static inline __attribute__((always_inline))
/* For the rarer case of a hot function, which would otherwise slow the common one. */
#define OUT_OF_LINE static __attribute__((noinline))
#define VEC_ZERO ((Vec){0, 0, 0, 0})
#define VEC_UP ((Vec){0, 1, 0, 0})
#define FAR 1e30f

HOT Vec vec_lanes(float value)
{
    return (Vec){value, value, value, value};
}

HOT Vec vec_all(float value)
{
    return (Vec){value, value, value, 0};
}

HOT Mask mask_lanes(uint32_t bits)
{
    return (Mask){(int32_t)bits, (int32_t)bits, (int32_t)bits, (int32_t)bits};
}

/* A macro, because GCC passes the union to a function through memory, and then stalls reading
 * it. */
#define vec_from(v) ((Vec){(v).x, (v).y, (v).z, 0})

HOT PawlVec3 vec_to(Vec v)
{
    return pawl_vec3(v[X], v[Y], v[Z]);
}

HOT Vec vec_select(Mask mask, Vec yes, Vec no)
{
    return (Vec)((mask & (Mask)yes) | (~mask & (Mask)no));
}

HOT Vec vec_min(Vec a, Vec b)
{
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return vec_select(a < b, a, b);
#endif
}

HOT Vec vec_max(Vec a, Vec b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return vec_select(a > b, a, b);
#endif
}

HOT Vec vec_sqrt(Vec v)
{
#ifdef __SSE2__
    return _mm_sqrt_ps(v);
#else
    return (Vec){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
#endif
}

/* The sign bit of each lane, X in the lowest bit. */
HOT unsigned mask_bits(Mask mask)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((Vec)mask);
#else
    Mask bits = (mask < 0) & (Mask){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

HOT bool any_axis(Mask mask)
{
    return (mask_bits(mask) & 7) != 0;
}

HOT bool all_axes(Mask mask)
{
    return (mask_bits(mask) & 7) == 7;
}

HOT Vec vec_abs(Vec v)
{
    return (Vec)((Mask)v & INT32_MAX);
}

/* `size`, which is not negative, with the signs of `signs`. */
HOT Vec vec_signed(Vec size, Vec signs)
{
    return (Vec)((Mask)size | ((signs < 0) & (size > 0) & INT32_MIN));
}

/* Clamps each lane to [-limit, limit]. NaN gives `-limit`. */
HOT Vec vec_within(Vec v, Vec limit)
{
    return vec_min(vec_max(v, -limit), limit);
}

/* False for NaN. */
HOT bool vec_is_within(Vec v, float limit)
{
    return all_axes(vec_abs(v) <= limit);
}

HOT bool vec_is_zero(Vec v)
{
    return all_axes(v == 0);
}

HOT float vec_largest(Vec v)
{
    return pawl_max(pawl_max(v[X], v[Y]), v[Z]);
}

HOT float vec_smallest(Vec v)
{
    return pawl_min(pawl_min(v[X], v[Y]), v[Z]);
}

/* These two give the result in every lane, and look at all four. */
HOT Vec smallest_lane(Vec v)
{
    v = vec_min(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
    return vec_min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2));
}

HOT Vec largest_lane(Vec v)
{
    v = vec_max(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
    return vec_max(v, __builtin_shufflevector(v, v, 1, 0, 3, 2));
}

/* The last lane if none is set. */
HOT unsigned first_lane(Mask mask)
{
    return (unsigned)__builtin_ctz(mask_bits(mask) | 8);
}

/* 1 on the first axis, in the order Y, X, Z, that `mask` has set. */
HOT Vec vec_first_axis(Mask mask)
{
    static const Vec axes[8] = {{0, 1}, {1}, {0, 1}, {0, 1}, {0, 0, 1}, {1}, {0, 1}, {0, 1}};
    return axes[mask_bits(mask) & 7];
}

HOT float vec_dot(Vec a, Vec b)
{
    Vec products = a * b;
    return products[X] + products[Y] + products[Z];
}

HOT Vec vec_cross(Vec a, Vec b)
{
    return (Vec){a[Y] * b[Z] - a[Z] * b[Y], a[Z] * b[X] - a[X] * b[Z], a[X] * b[Y] - a[Y] * b[X]};
}

HOT float vec_length(Vec v)
{
    return sqrtf(vec_dot(v, v));
}

/* Length 1, or zero. */
HOT Vec vec_direction(Vec v)
{
    float length = vec_length(v);
    return length > 1e-12f ? v / length : VEC_ZERO;
}

HOT Vec vec_flat(Vec v)
{
    return (Vec)((Mask)v & (Mask){-1, 0, -1, 0});
}

typedef struct Box {
    Vec low, high;
} Box;

HOT Box box_around(Vec centre, Vec half)
{
    return (Box){centre - half, centre + half};
}

HOT Box box_grown(Box box, float margin)
{
    return (Box){box.low - vec_all(margin), box.high + vec_all(margin)};
}

HOT Box box_swept(Box box, Vec motion)
{
    return (Box){box.low + vec_min(motion, VEC_ZERO), box.high + vec_max(motion, VEC_ZERO)};
}

HOT Box box_union(Box a, Box b)
{
    return (Box){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

HOT bool box_touches(Box a, Box b)
{
    return all_axes((a.low <= b.high) & (b.low <= a.high));
}

HOT bool box_holds(Box outer, Box inner)
{
    return all_axes((outer.low <= inner.low) & (inner.high <= outer.high));
}

/* A distance larger than the error of a few roundings at these coordinates. */
HOT float rounding_margin(Vec point)
{
    return 1e-4f + 5e-7f * vec_largest(vec_abs(point));
}

/* Grown so that rounding cannot hide from a broadphase what an exact test would find. */
HOT Box box_padded(Box box)
{
    return box_grown(box, rounding_margin(vec_max(vec_abs(box.low), vec_abs(box.high))));
}

#endif
