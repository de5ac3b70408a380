#include "brush.h"

static PawlVec3 snapped(PawlVec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        float within =
            pawl_clamp(point.raw[axis], -2 * PAWL_MAX_COORDINATE, 2 * PAWL_MAX_COORDINATE);
        point.raw[axis] = roundf(within * 1024) / 1024;
    }
    return point;
}

bool pawl_scenery_brush_from_block(Brush *brush, const PawlBlock *block)
{
    *brush = (Brush){{snapped(block->bounds.min), snapped(block->bounds.max)},
                     .material = block->material,
                     .opaque = true,
                     .casts_shadow = !block->no_shadow};
    PawlVec3 size = bounds_size(brush->bounds);
    if (!vfinite(block->bounds.min) || !vfinite(block->bounds.max) || glms_vec3_min(size) <= 0) {
        return false;
    }
    if (block->rise_x || block->rise_z) {
        brush->rise = vunit(pawl_vec3(block->rise_x, 0, block->rise_x ? 0 : block->rise_z));
        PawlVec3 normal = vscale(brush->rise, -size.y);
        normal.y = vdot(size, vabs(brush->rise));
        brush->slope = plane_through(vunit(normal), pawl_bounds_centre(brush->bounds));
    }
    return true;
}

bool pawl_brushes_build(Brushes *brushes, const PawlBlock *blocks, size_t count,
                        const PawlAllocator *allocator)
{
    *brushes = (Brushes){pawl_alloc(allocator, count, sizeof(Brush)), .bounds = bounds_empty()};
    if (!brushes->items || !pawl_array_reserve(allocator, &brushes->bvh.items, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        Brush *brush = &brushes->items[brushes->count];
        if (pawl_scenery_brush_from_block(brush, &blocks[i])) {
            brushes->bounds = pawl_bounds_join(brushes->bounds, brush->bounds);
            brushes->bvh.items.items[brushes->count] = (BvhItem){brush->bounds, brushes->count};
            brushes->bvh.items.count = ++brushes->count;
        }
    }
    return pawl_scene_bvh_build(&brushes->bvh, allocator);
}

void pawl_brushes_free(Brushes *brushes, const PawlAllocator *allocator)
{
    pawl_free(allocator, brushes->items);
    pawl_scene_bvh_free(&brushes->bvh, allocator);
}

int pawl_scenery_brush_planes(const Brush *brush, Plane planes[MAX_BRUSH_PLANES])
{
    for (int axis = 0; axis < 3; axis++) {
        planes[2 * axis] = axis_plane(axis, -1, brush->bounds.min.raw[axis]);
        planes[2 * axis + 1] = axis_plane(axis, 1, brush->bounds.max.raw[axis]);
    }
    planes[6] = brush->slope;
    return brush_is_wedge(brush) ? 7 : 6;
}

Polygon pawl_scenery_brush_face(const Brush *brush, int plane)
{
    static const int sides[7][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3},
                                    {0, 2, 3, 1}, {4, 5, 7, 6}, {2, 6, 7, 3}};
    Polygon face = {0};
    if (brush_is_wedge(brush) && plane == 3) {
        return face;
    }
    /* A wedge is a box whose two top corners at the low end have dropped to the bottom. */
    for (int i = 0; i < 4; i++) {
        int index = sides[plane][i];
        PawlVec3 corner = bounds_corner(brush->bounds, index);
        bool drops =
            index & 2 && vdot(vsub(corner, pawl_bounds_centre(brush->bounds)), brush->rise) < 0;
        corner.y = drops ? brush->bounds.min.y : corner.y;
        if (!drops || plane == 6) {
            face.corners[face.count++] = corner;
        }
    }
    face.count = face.count >= 3 ? face.count : 0;
    return face;
}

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

static bool crosses_box(const void *user, PawlBounds box)
{
    const Ray *ray = user;
    PawlVec2 span = span_in_box(ray, &box);
    return pawl_max(span.x, 0) <= pawl_min(span.y, ray->end);
}

/* The fraction at which it enters, or a negative number. */
static inline float entry(const Ray *ray, const Brush *brush)
{
    PawlVec2 span = span_in_box(ray, &brush->bounds);
    if (span.x <= span.y && brush_is_wedge(brush)) {
        float height = plane_distance(brush->slope, ray->from);
        float climb = vdot(brush->slope.normal, ray->way);
        if (climb < 0) {
            span.x = pawl_max(span.x, -height / climb);
        } else if (height + climb * span.x > 0) {
            return -1;
        }
    }
    return span.x <= span.y && span.x < ray->end ? span.x : -1;
}

static PawlVec3 normal_at(const Brush *brush, PawlVec3 point, PawlVec3 way)
{
    Plane planes[MAX_BRUSH_PLANES];
    int count = pawl_scenery_brush_planes(brush, planes);
    PawlVec3 normal = vall(0);
    float highest = -FLT_MAX;
    for (int i = 0; i < count; i++) {
        float height = plane_distance(planes[i], point);
        if (height >= highest && vdot(planes[i].normal, way) < 0) {
            highest = height;
            normal = planes[i].normal;
        }
    }
    return normal;
}

bool pawl_brushes_trace(const Brushes *brushes, PawlVec3 from, PawlVec3 to, bool shadows_only,
                        BrushHit *hit)
{
    Ray ray = ray_between(from, to);
    const Brush *nearest = NULL;
    for (BvhSearch s = bvh_search_by(&brushes->bvh, crosses_box, &ray); pawl_scene_bvh_next(&s);) {
        const Brush *brush = &brushes->items[s.index];
        float fraction = brush->casts_shadow || !shadows_only ? entry(&ray, brush) : -1;
        if (fraction >= 0) {
            if (!hit) {
                return true;
            }
            ray.end = fraction;
            nearest = brush;
        }
    }
    if (nearest) {
        PawlVec3 point = valong(from, ray.way, ray.end);
        *hit = (BrushHit){ray.end, normal_at(nearest, point, ray.way)};
    }
    return nearest;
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
    for (BvhSearch s = bvh_search(&brushes->bvh, region); pawl_scene_bvh_next(&s);) {
        const Brush *brush = &brushes->items[s.index];
        if (!brush->casts_shadow ||
            (floor &&
             plane_distance(*floor, bounds_furthest(brush->bounds, floor->normal)) < ON_PLANE)) {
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
    int count = occluders->too_many ? 4 : occluders->count;
    for (int i = 0; i < count; i++) {
        const Brush *brush = occluders->items[i];
        if (entry(&ray, brush) >= 0) {
            /* What stopped this ray will probably stop the next. */
            occluders->items[i] = occluders->items[0];
            occluders->items[0] = brush;
            return false;
        }
    }
    return !occluders->too_many || !pawl_brushes_trace(occluders->brushes, from, to, true, NULL);
}
