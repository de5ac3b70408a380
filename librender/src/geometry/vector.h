/* Short names for the vector and box arithmetic that the 3D code uses. */
#ifndef PAWL_GEOMETRY_VECTOR_H
#define PAWL_GEOMETRY_VECTOR_H

#include <pawl/core/math.h>

#include <float.h>

#define vadd glms_vec3_add
#define vsub glms_vec3_sub
#define vmul glms_vec3_mul
#define vscale glms_vec3_scale
#define vdot glms_vec3_dot
#define vcross glms_vec3_cross
#define vlength glms_vec3_norm
#define vunit pawl_vec3_direction
#define valong pawl_vec3_along
#define smooth_step pawl_smoothstep

static inline PawlVec3 vall(float value)
{
    return pawl_vec3(value, value, value);
}

static inline PawlVec3 vmix(PawlVec3 from, PawlVec3 to, float fraction)
{
    return valong(from, vsub(to, from), fraction);
}

static inline PawlVec3 vmin(PawlVec3 a, PawlVec3 b)
{
    return pawl_vec3(pawl_min(a.x, b.x), pawl_min(a.y, b.y), pawl_min(a.z, b.z));
}

static inline PawlVec3 vmax(PawlVec3 a, PawlVec3 b)
{
    return pawl_vec3(pawl_max(a.x, b.x), pawl_max(a.y, b.y), pawl_max(a.z, b.z));
}

static inline PawlVec3 vabs(PawlVec3 a)
{
    return pawl_vec3(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}

static inline bool vzero(PawlVec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline bool vfinite(PawlVec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline float luminance(PawlVec3 color)
{
    return vdot(color, pawl_vec3(0.3f, 0.55f, 0.15f));
}

static inline float saturate(float value)
{
    return pawl_clamp(value, 0, 1);
}

static inline float or_default(float value, float fallback)
{
    return value > 0 ? value : fallback;
}

static inline uint8_t to_byte(float unit)
{
    return (uint8_t)(saturate(unit) * 255 + 0.5f);
}

static inline float decode_srgb(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline PawlBounds bounds_empty(void)
{
    return (PawlBounds){vall(FLT_MAX), vall(-FLT_MAX)};
}

static inline PawlBounds bounds_with(PawlBounds bounds, PawlVec3 point)
{
    return (PawlBounds){vmin(bounds.min, point), vmax(bounds.max, point)};
}

static inline PawlBounds bounds_grown(PawlBounds bounds, float margin)
{
    return pawl_bounds_grow(bounds, vall(margin));
}

static inline PawlVec3 bounds_size(PawlBounds bounds)
{
    return vsub(bounds.max, bounds.min);
}

static inline float bounds_distance(PawlBounds bounds, PawlVec3 point)
{
    return vlength(vsub(pawl_bounds_nearest(bounds, point), point));
}

/* The corner that lies furthest along `direction`. */
static inline PawlVec3 bounds_furthest(PawlBounds bounds, PawlVec3 direction)
{
    return pawl_vec3(direction.x > 0 ? bounds.max.x : bounds.min.x,
                     direction.y > 0 ? bounds.max.y : bounds.min.y,
                     direction.z > 0 ? bounds.max.z : bounds.min.z);
}

/* Bit 0 of `index` picks the larger x, bit 1 the larger y and bit 2 the larger z. */
static inline PawlVec3 bounds_corner(PawlBounds bounds, int index)
{
    return bounds_furthest(bounds, pawl_vec3(index & 1, index & 2, index & 4));
}

/* Unlike pawl_bounds_overlap, touching counts. */
static inline bool bounds_touch(PawlBounds a, PawlBounds b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y) & (a.min.z <= b.max.z) & (b.min.z <= a.max.z);
}

/* The way a picture lies on a flat surface: upright on a wall, and with north (-z) at the top on a
 * floor. */
static inline void surface_axes(PawlVec3 normal, PawlVec3 *right, PawlVec3 *up)
{
    *right =
        fabsf(normal.y) > 0.99999f ? pawl_vec3(1, 0, 0) : vunit(pawl_vec3(normal.z, 0, -normal.x));
    *up = vcross(normal, *right);
}

#endif
