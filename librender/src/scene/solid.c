#include "solid.h"

static PawlVec3 snapped(PawlVec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        float within =
            pawl_clamp(point.raw[axis], -2 * PAWL_MAX_COORDINATE, 2 * PAWL_MAX_COORDINATE);
        point.raw[axis] = roundf(within * 1024) / 1024;
    }
    return point;
}

bool pawl_solid_from_block(Solid *solid, const PawlBlock *block)
{
    *solid = (Solid){{snapped(block->bounds.min), snapped(block->bounds.max)},
                     .material = block->material,
                     .opaque = true,
                     .casts_shadow = !block->no_shadow};
    PawlVec3 size = bounds_size(solid->bounds);
    if (!vfinite(block->bounds.min) || !vfinite(block->bounds.max) || glms_vec3_min(size) <= 0) {
        return false;
    }
    if (block->rise_x || block->rise_z) {
        solid->rise = vunit(pawl_vec3(block->rise_x, 0, block->rise_x ? 0 : block->rise_z));
        PawlVec3 normal = vscale(solid->rise, -size.y);
        normal.y = vdot(size, vabs(solid->rise));
        solid->slope = plane_through(vunit(normal), pawl_bounds_centre(solid->bounds));
    }
    return true;
}

bool pawl_solids_build(Solids *solids, const PawlBlock *blocks, size_t count,
                       const PawlAllocator *allocator)
{
    *solids = (Solids){pawl_alloc(allocator, count, sizeof(Solid)), .bounds = bounds_empty()};
    if (!solids->items || !list_reserve(allocator, &solids->tree.items, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        Solid *solid = &solids->items[solids->count];
        if (pawl_solid_from_block(solid, &blocks[i])) {
            solids->bounds = pawl_bounds_join(solids->bounds, solid->bounds);
            solids->tree.items.items[solids->count] = (TreeItem){solid->bounds, solids->count};
            solids->tree.items.count = ++solids->count;
        }
    }
    return pawl_scene_tree_build(&solids->tree, allocator);
}

void pawl_solids_free(Solids *solids, const PawlAllocator *allocator)
{
    pawl_free(allocator, solids->items);
    pawl_scene_tree_free(&solids->tree, allocator);
}

int pawl_solid_planes(const Solid *solid, Plane planes[MAX_SOLID_PLANES])
{
    for (int axis = 0; axis < 3; axis++) {
        planes[2 * axis] = plane_across(axis, -1, solid->bounds.min.raw[axis]);
        planes[2 * axis + 1] = plane_across(axis, 1, solid->bounds.max.raw[axis]);
    }
    planes[6] = solid->slope;
    return solid_is_wedge(solid) ? 7 : 6;
}

Polygon pawl_solid_face(const Solid *solid, int plane)
{
    static const int sides[7][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3},
                                    {0, 2, 3, 1}, {4, 5, 7, 6}, {2, 6, 7, 3}};
    Polygon face = {0};
    if (solid_is_wedge(solid) && plane == 3) {
        return face;
    }
    /* A wedge is a box whose two top corners at the low end have dropped to the bottom. */
    for (int i = 0; i < 4; i++) {
        int index = sides[plane][i];
        PawlVec3 corner = bounds_corner(solid->bounds, index);
        bool drops =
            index & 2 && vdot(vsub(corner, pawl_bounds_centre(solid->bounds)), solid->rise) < 0;
        corner.y = drops ? solid->bounds.min.y : corner.y;
        if (!drops || plane == 6) {
            face.corners[face.count++] = corner;
        }
    }
    face.count = face.count >= 3 ? face.count : 0;
    return face;
}

typedef struct Segment {
    PawlVec3 from, way, inverse;
    float end; /* the fraction of `way` that is searched */
} Segment;

static Segment segment_between(PawlVec3 from, PawlVec3 to)
{
    Segment segment = {from, vsub(to, from), .end = 1};
    for (int axis = 0; axis < 3; axis++) {
        float part = segment.way.raw[axis];
        segment.inverse.raw[axis] = fabsf(part) > 1e-20f ? 1 / part : 1e20f;
    }
    return segment;
}

/* The fractions at which the segment's line enters and leaves the box. */
static inline PawlVec2 span_in_box(const Segment *segment, const PawlBounds *box)
{
    PawlVec3 a = vmul(vsub(box->min, segment->from), segment->inverse);
    PawlVec3 b = vmul(vsub(box->max, segment->from), segment->inverse);
    PawlVec3 enter = vmin(a, b);
    PawlVec3 leave = vmax(a, b);
    return pawl_vec2(pawl_max(pawl_max(enter.x, enter.y), enter.z),
                     pawl_min(pawl_min(leave.x, leave.y), leave.z));
}

static bool crosses_box(const void *user, PawlBounds box)
{
    const Segment *segment = user;
    PawlVec2 span = span_in_box(segment, &box);
    return pawl_max(span.x, 0) <= pawl_min(span.y, segment->end);
}

/* The fraction at which it enters, or a negative number. */
static inline float entry(const Segment *segment, const Solid *solid)
{
    PawlVec2 span = span_in_box(segment, &solid->bounds);
    if (span.x <= span.y && solid_is_wedge(solid)) {
        float height = plane_height(solid->slope, segment->from);
        float climb = vdot(solid->slope.normal, segment->way);
        if (climb < 0) {
            span.x = pawl_max(span.x, -height / climb);
        } else if (height + climb * span.x > 0) {
            return -1;
        }
    }
    return span.x <= span.y && span.x < segment->end ? span.x : -1;
}

static PawlVec3 normal_at(const Solid *solid, PawlVec3 point, PawlVec3 way)
{
    Plane planes[MAX_SOLID_PLANES];
    int count = pawl_solid_planes(solid, planes);
    PawlVec3 normal = vall(0);
    float highest = -FLT_MAX;
    for (int i = 0; i < count; i++) {
        float height = plane_height(planes[i], point);
        if (height >= highest && vdot(planes[i].normal, way) < 0) {
            highest = height;
            normal = planes[i].normal;
        }
    }
    return normal;
}

bool pawl_solids_trace(const Solids *solids, PawlVec3 from, PawlVec3 to, bool shadows_only,
                       SolidHit *hit)
{
    Segment segment = segment_between(from, to);
    const Solid *nearest = NULL;
    for (TreeSearch s = tree_search_by(&solids->tree, crosses_box, &segment);
         pawl_scene_tree_next(&s);) {
        const Solid *solid = &solids->items[s.index];
        float fraction = solid->casts_shadow || !shadows_only ? entry(&segment, solid) : -1;
        if (fraction >= 0) {
            if (!hit) {
                return true;
            }
            segment.end = fraction;
            nearest = solid;
        }
    }
    if (nearest) {
        PawlVec3 point = valong(from, segment.way, segment.end);
        *hit = (SolidHit){segment.end, normal_at(nearest, point, segment.way)};
    }
    return nearest;
}

void pawl_blockers_gather(Blockers *blockers, const Solids *solids, PawlBounds region,
                          const Plane *floor)
{
    blockers->solids = solids;
    blockers->count = 0;
    blockers->too_many = false;
    if (!solids) {
        return;
    }
    for (TreeSearch s = tree_search(&solids->tree, region); pawl_scene_tree_next(&s);) {
        const Solid *solid = &solids->items[s.index];
        if (!solid->casts_shadow ||
            (floor &&
             plane_height(*floor, bounds_furthest(solid->bounds, floor->normal)) < ON_PLANE)) {
            continue;
        }
        if (blockers->count == PAWL_COUNT(blockers->items)) {
            blockers->too_many = true;
            return;
        }
        blockers->items[blockers->count++] = solid;
    }
}

bool pawl_blockers_clear(Blockers *blockers, PawlVec3 from, PawlVec3 to)
{
    if (blockers->count == 0) {
        return true;
    }
    Segment segment = segment_between(from, to);
    int count = blockers->too_many ? 4 : blockers->count;
    for (int i = 0; i < count; i++) {
        const Solid *solid = blockers->items[i];
        if (entry(&segment, solid) >= 0) {
            /* What stopped this ray will probably stop the next. */
            blockers->items[i] = blockers->items[0];
            blockers->items[0] = solid;
            return false;
        }
    }
    return !blockers->too_many || !pawl_solids_trace(blockers->solids, from, to, true, NULL);
}
