/* A slab test against a brush's bounds, and then a test against each plane that cuts them. */
#include "rays.h"

typedef struct Ray {
    PawlVec3 from, way, inverse;
    float end; /* the fraction of `way` that is searched */
} Ray;

static Ray ray_between(PawlVec3 from, PawlVec3 to)
{
    Ray ray = {from, vsub(to, from), .end = 1};
    for (int axis = 0; axis < 3; axis++) {
        float part = ray.way.raw[axis];
        ray.inverse.raw[axis] = fabsf(part) > 1e-20f ? 1 / part : 1e20f;
    }
    return ray;
}

/* The fractions at which the ray's line enters and leaves the box. */
static inline PawlVec2 span_in_box(const Ray *ray, const PawlBounds *box)
{
    PawlVec3 a = vmul(vsub(box->min, ray->from), ray->inverse);
    PawlVec3 b = vmul(vsub(box->max, ray->from), ray->inverse);
    PawlVec3 enter = vmin(a, b);
    PawlVec3 leave = vmax(a, b);
    return pawl_vec2(pawl_max(pawl_max(enter.x, enter.y), enter.z),
                     pawl_min(pawl_min(leave.x, leave.y), leave.z));
}

static inline bool crosses(const Ray *ray, const PawlBounds *box)
{
    PawlVec2 span = span_in_box(ray, box);
    return pawl_max(span.x, 0) <= pawl_min(span.y, ray->end);
}

/* The fraction at which it enters, or a negative number. */
static inline float entry(const Ray *ray, const Brush *brush)
{
    PawlVec2 span = span_in_box(ray, &brush->bounds);
    for (uint32_t i = brush->first_cut; i < brush->side_count && span.x <= span.y; i++) {
        float height = plane_distance(brush->sides[i].plane, ray->from);
        float climb = vdot(brush->sides[i].plane.normal, ray->way);
        if (climb < 0) {
            span.x = pawl_max(span.x, -height / climb);
        } else if (height + climb * span.y > 0) {
            span.y = climb > 0 ? -height / climb : -FLT_MAX;
        }
    }
    return span.x <= span.y && span.x < ray->end ? span.x : -1;
}

/* The nearest brush of the part, to which the ray is shortened, or with `any` the first found. */
static inline const Brush *cast(const Brushes *brushes, const Bvh *tree, uint32_t part, Ray *ray,
                                bool any)
{
    const Brush *found = NULL;
    uint32_t stack[BVH_DEPTH];
    stack[0] = 0;
    for (int depth = tree->nodes.count > 0; depth > 0;) {
        const BvhNode *node = &tree->nodes.items[stack[--depth]];
        if (!crosses(ray, &node->bounds)) {
            continue;
        }
        if (node->count == 0) {
            stack[depth++] = node->first;
            stack[depth++] = node->first + 1;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            const BvhItem *item = &tree->items.items[node->first + i];
            const Brush *brush = &brushes->items[item->index];
            float fraction =
                crosses(ray, &item->bounds) && brush->part == part ? entry(ray, brush) : -1;
            if (fraction >= 0) {
                if (any) {
                    return brush;
                }
                ray->end = fraction;
                found = brush;
            }
        }
    }
    return found;
}

static PawlVec3 normal_at(const Brush *brush, PawlVec3 point, PawlVec3 way)
{
    PawlVec3 normal = vall(0);
    float highest = -FLT_MAX;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        Plane plane = brush->sides[i].plane;
        float height = plane_distance(plane, point);
        if (height >= highest && vdot(plane.normal, way) < 0) {
            highest = height;
            normal = plane.normal;
        }
    }
    return normal;
}

bool pawl_brushes_trace(const Brushes *brushes, uint32_t part, PawlVec3 from, PawlVec3 to,
                        BrushHit *hit)
{
    Ray ray = ray_between(from, to);
    const Brush *nearest = cast(brushes, &brushes->bvh, part, &ray, false);
    if (nearest) {
        PawlVec3 point = valong(from, ray.way, ray.end);
        *hit = (BrushHit){ray.end, normal_at(nearest, point, ray.way), nearest};
    }
    return nearest;
}

float pawl_brushes_clear_fraction(const Brushes *brushes, PawlVec3 from, PawlVec3 to)
{
    Ray ray = ray_between(from, to);
    cast(brushes, &brushes->casters, 0, &ray, false);
    return ray.end;
}

PawlVec3 pawl_brushes_beyond(const Brushes *brushes, PawlVec3 point, PawlVec3 direction)
{
    PawlVec3 way = vsub(bounds_furthest(brushes->bounds, direction), point);
    float distance = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        if (direction.raw[axis] != 0) {
            distance = pawl_min(distance, way.raw[axis] / direction.raw[axis]);
        }
    }
    return valong(point, direction, pawl_max(distance, 0) + 1);
}

static bool is_clear(const Brushes *brushes, Ray *ray, const Brush **blocker)
{
    if (*blocker && entry(ray, *blocker) >= 0) {
        return false;
    }
    const Brush *found = cast(brushes, &brushes->casters, 0, ray, true);
    *blocker = found ? found : *blocker;
    return !found;
}

bool pawl_brushes_miss(const Brushes *brushes, PawlVec3 from, PawlVec3 to, const Brush **blocker)
{
    Ray ray = ray_between(from, to);
    return is_clear(brushes, &ray, blocker);
}

bool pawl_brushes_see_sky(const Brushes *brushes, PawlVec3 from, PawlVec3 direction,
                          const Brush **blocker)
{
    Ray ray = ray_between(from, pawl_brushes_beyond(brushes, from, direction));
    /* In a level that has sky, what leaves by another way has only slipped through a wall. */
    if (!cast(brushes, &brushes->sky, 0, &ray, false) && brushes->sky.items.count > 0) {
        return false;
    }
    return is_clear(brushes, &ray, blocker);
}

typedef struct Airspace {
    PawlBounds region;
    const Plane *floor;
} Airspace;

static bool enters(const void *user, PawlBounds bounds)
{
    const Airspace *space = user;
    return bounds_touch(space->region, bounds) &&
           (!space->floor ||
            plane_distance(*space->floor, bounds_furthest(bounds, space->floor->normal)) >=
                ON_PLANE);
}

void pawl_occluders_gather(Occluders *occluders, const Brushes *brushes, PawlBounds region,
                           const Plane *floor)
{
    occluders->brushes = brushes;
    occluders->count = 0;
    occluders->too_many = false;
    if (!brushes) {
        return;
    }
    const Airspace space = {region, floor};
    for (BvhSearch s = bvh_search_by(&brushes->casters, enters, &space); pawl_scene_bvh_next(&s);) {
        const Brush *brush = &brushes->items[s.index];
        if (floor && pawl_scenery_brush_height(brushes, brush, *floor) < ON_PLANE) {
            continue;
        }
        if (occluders->count == PAWL_COUNT(occluders->items)) {
            occluders->too_many = true;
            return;
        }
        occluders->items[occluders->count++] = brush;
    }
}

bool pawl_occluders_miss(Occluders *occluders, PawlVec3 from, PawlVec3 to)
{
    if (occluders->count == 0) {
        return true;
    }
    Ray ray = ray_between(from, to);
    if (occluders->too_many) {
        return is_clear(occluders->brushes, &ray, &occluders->items[0]);
    }
    for (int i = 0; i < occluders->count; i++) {
        const Brush *brush = occluders->items[i];
        if (entry(&ray, brush) >= 0) {
            /* What stopped this ray will probably stop the next. */
            occluders->items[i] = occluders->items[0];
            occluders->items[0] = brush;
            return false;
        }
    }
    return true;
}
