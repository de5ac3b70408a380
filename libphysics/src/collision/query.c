/* Rays, sweeps and overlaps: the statics' grid and the broadphase's trees give candidates, and
 * each is tested exactly through its Minkowski sum. Rays against boxes use the slab test alone. */
#include "broadphase/statics_ray.h"
#include "target.h"

#include <float.h>

/* A filter with its defaults filled in. */
typedef struct Filter {
    const PawlPhysics *physics;
    uint32_t mask, layer, ignored;
    bool triggers;
    PawlAcceptFn *accept;
    void *user;
    bool is_shot;
} Filter;

typedef struct CastQuery {
    Cast cast; /* first, so that a callback can cast its pointer to the query */
    Filter filter;
    RayHit nearest;
    Vec origin, motion;
    RoundedBox rounded;
    CastTolerance tolerance;
    uint32_t part; /* of the nearest */
    bool any_hit;
} CastQuery;

/* In place, for the reason that set_minkowski_sum is. */
HOT void resolve_filter(Filter *resolved, const PawlPhysics *physics, const PawlFilter *filter)
{
    static const PawlFilter none = {0};
    resolved->physics = physics;
    resolved->ignored = filter ? id_of(physics, filter->ignore) : ID_NONE;
    filter = filter ? filter : &none;
    resolved->mask = filter->mask ? filter->mask : PAWL_ALL_LAYERS;
    resolved->layer = filter->layer;
    resolved->triggers = filter->triggers;
    resolved->accept = filter->accept;
    resolved->user = filter->user;
    resolved->is_shot = filter->is_shot;
}

/* NULL if the filter does not find it. */
HOT const ColliderRow *filtered_row(const Filter *filter, uint32_t id)
{
    const ColliderRow *row = collider_with(filter->physics, id);
    bool found = (row->layer & filter->mask) && (!filter->layer || (row->mask & filter->layer)) &&
                 row->role != PAWL_ROLE_GHOST && id != filter->ignored;
    return found ? row : NULL;
}

HOT bool finds_part(const Filter *filter, const Target *target, uint32_t part)
{
    return !filter->is_shot || !is_clip_part(target, part);
}

HOT bool accepts(const Filter *filter, uint32_t id, Vec normal)
{
    return !filter->accept ||
           filter->accept(filter->user, handle_of(filter->physics, id), vec_to(normal));
}

HOT void consider_hit(CastQuery *query, uint32_t id, uint32_t part, float fraction, Vec normal)
{
    if (is_nearer(&query->nearest, fraction, id) && accepts(&query->filter, id, normal)) {
        query->nearest = (RayHit){normal, fraction, id};
        query->part = part;
        query->cast.limit = query->any_hit ? -FAR : fraction;
    }
}

HOT void cast_at_sum(CastQuery *query, uint32_t id, uint32_t part, const MinkowskiSum *sum,
                     Vec point)
{
    float fraction;
    Vec normal;
    if (pawl_minkowski_cast(sum, point, query->motion, query->nearest.fraction, query->tolerance,
                            &fraction, &normal)) {
        consider_hit(query, id, part, fraction, normal);
    }
}

typedef struct SurfaceSweep {
    TriangleSearch search; /* first, likewise */
    CastQuery *query;
    uint32_t id;
} SurfaceSweep;

static void cast_at_triangle(TriangleSearch *search, const Triangle *triangle)
{
    const SurfaceSweep *sweep = (SurfaceSweep *)search;
    TrianglePart part;
    pawl_triangle_part(&part, triangle, search->asker);
    cast_at_sum(sweep->query, sweep->id, triangle->index, &part.sum, -part.hull.centre);
    search->limit = sweep->query->cast.limit;
}

static void cast_at_surface(CastQuery *query, uint32_t id, const Surface *surface)
{
    /* A mesh has no depth for a seam to be measured in, so the shape must bring its own. */
    RoundedBox asker = query->rounded;
    if (!is_heightfield(surface) && asker.radius < query->tolerance.depth) {
        asker.core = vec_max(asker.core, vec_all(query->tolerance.depth));
    }
    SurfaceSweep sweep = {.search = {.origin = query->origin,
                                     .motion = query->motion,
                                     .asker = asker,
                                     .margin = query->tolerance.depth,
                                     .limit = query->cast.limit,
                                     .visit = cast_at_triangle},
                          .query = query,
                          .id = id};
    pawl_surface_search(surface, &sweep.search);
}

OUT_OF_LINE void cast_at_hulls(CastQuery *query, uint32_t id, const ColliderRow *row)
{
    Target target = target_of(query->filter.physics, row);
    if (target.surface) {
        cast_at_surface(query, id, target.surface);
    }
    for (uint32_t i = 0; i < target.part_count; i++) {
        Part part = target_part(&target, i, query->rounded);
        if (finds_part(&query->filter, &target, i)) {
            cast_at_sum(query, id, i, &part.sum,
                        query->origin - vec_from(row->centre) - part.centre);
        }
    }
}

HOT void cast_at_collider(CastQuery *query, uint32_t id, const ColliderRow *row)
{
    if (has_hulls(row->kind)) {
        cast_at_hulls(query, id, row);
        return;
    }
    MinkowskiSum sum = minkowski_sum(query->rounded, row->kind, vec_from(row->half_extents));
    cast_at_sum(query, id, 0, &sum, query->origin - vec_from(row->centre));
}

static void visit_with_shape(Cast *cast, uint32_t id)
{
    CastQuery *query = (CastQuery *)cast;
    const ColliderRow *row = filtered_row(&query->filter, id);
    if (row) {
        cast_at_collider(query, id, row);
    }
}

HOT Vec axes_of(const Vec lanes[3])
{
    return lane_of(lanes, 0);
}

/* The slab test of cast_crosses for one box, with the same rounding, and then the faces of the hull
 * in it unless that is NULL. `point` is the ray's origin, measured from the hull's centre. */
HOT bool ray_enters(const Cast *cast, Box box, const Hull *hull, Vec point, Vec motion,
                    float *fraction, Vec *normal)
{
    Vec inverse = cast->inverse_of_motion;
    Mask backward = inverse < 0;
    Vec enters = (vec_select(backward, box.high, box.low) - axes_of(cast->near_origin)) * inverse;
    Vec leaves = (vec_select(backward, box.low, box.high) - axes_of(cast->far_origin)) * inverse;
    float enter = vec_largest(enters);
    float leave = vec_smallest(leaves);
    uint32_t plane = NO_PLANE;
    if (!(enter <= leave) ||
        (hull &&
         !clip_ray(hull->planes, hull->face_groups, point, motion, &enter, leave, &plane)) ||
        !(enter >= 0)) {
        return false;
    }
    *fraction = enter + 0.0f;
    *normal = plane == NO_PLANE ? vec_signed(vec_first_axis(enters == enter), -inverse)
                                : plane_normal(hull->planes, plane);
    return true;
}

/* For a box, or a static with the hull `hull`. */
HOT void ray_at_solid(CastQuery *query, uint32_t id, const ColliderRow *row, const Hull *hull)
{
    float fraction;
    Vec normal;
    if (ray_enters(&query->cast, collider_box(row), hull, query->origin - vec_from(row->centre),
                   query->motion, &fraction, &normal)) {
        consider_hit(query, id, 0, fraction, normal);
    }
}

/* The ray is turned into the compound's own axes. */
static void ray_at_compound(CastQuery *query, uint32_t id, const ColliderRow *row)
{
    Target target = target_of(query->filter.physics, row);
    Vec origin = turned_back(target.turn, query->origin - vec_from(row->centre));
    Vec motion = turned_back(target.turn, query->motion);
    Cast cast;
    cast_aim(&cast, origin, motion, VEC_ZERO);
    for (uint32_t i = 0; i < target.part_count; i++) {
        const Hull *hull = &target.hulls[i];
        float fraction;
        Vec normal;
        if (finds_part(&query->filter, &target, i) &&
            ray_enters(&cast, box_around(hull->centre, hull->half), hull, origin - hull->centre,
                       motion, &fraction, &normal)) {
            consider_hit(query, id, i, fraction, turned(target.turn, normal));
        }
    }
}

static void ray_hits_triangle(const SurfaceRay *ray, uint32_t triangle, float fraction, Vec normal)
{
    consider_hit((CastQuery *)ray->cast, ray->id, triangle, fraction, normal);
}

static void visit_with_ray(Cast *cast, uint32_t id)
{
    CastQuery *query = (CastQuery *)cast;
    const ColliderRow *row = filtered_row(&query->filter, id);
    if (!row) {
        return;
    }
    if (is_box(row->kind)) {
        ray_at_solid(query, id, row, NULL);
    } else if (is_compound(row->kind)) {
        ray_at_compound(query, id, row);
    } else if (has_triangles(row->kind)) {
        const SurfaceRay ray = {query->origin, query->motion, cast, ray_hits_triangle, id};
        pawl_surface_ray(surface_of(query->filter.physics->statics, row), &ray);
    } else if (has_hulls(row->kind)) {
        Target target = target_of(query->filter.physics, row);
        if (finds_part(&query->filter, &target, 0)) {
            ray_at_solid(query, id, row, target.hulls);
        }
    } else {
        cast_at_collider(query, id, row);
    }
}

/* False if the input is not finite. */
HOT bool begin(CastQuery *query, const PawlPhysics *physics, Vec origin, Vec motion,
               const PawlFilter *filter)
{
    resolve_filter(&query->filter, physics, filter);
    query->origin = origin;
    query->motion = motion;
    query->nearest.id = ID_NONE;
    query->nearest.fraction = query->cast.limit = 1;
    query->cast.mask = mask_lanes(query->filter.mask);
    query->part = 0;
    query->any_hit = false;
    return all_axes((vec_abs(query->origin) <= FLT_MAX) & (vec_abs(query->motion) <= FLT_MAX));
}

HOT void cast_at_tree(CastQuery *query, TreeKind kind)
{
    const Tree *tree = broadphase_tree(query->filter.physics->broadphase, kind);
    if (tree_has_layers(tree, query->filter.mask)) {
        pawl_tree_cast(tree->nodes, 0, 1, &query->cast);
    }
}

HOT void cast_at_surfaces(CastQuery *query)
{
    const Node *nodes = query->filter.physics->statics->surface_nodes;
    if (nodes) {
        pawl_tree_cast(nodes, 0, 1, &query->cast);
    }
}

HOT bool finish(const CastQuery *query, PawlHit *hit)
{
    if (query->nearest.id != ID_NONE && hit) {
        *hit =
            (PawlHit){handle_of(query->filter.physics, query->nearest.id), query->nearest.fraction,
                      vec_to(query->origin + query->motion * query->nearest.fraction),
                      vec_to(query->nearest.normal), query->part};
    }
    return query->nearest.id != ID_NONE;
}

bool pawl_physics_ray(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 translation,
                      const PawlFilter *filter, PawlHit *hit)
{
    PAWL_STANDARD_FLOATS;
    CastQuery query;
    if (!begin(&query, physics, vec_from(origin), vec_from(translation), filter)) {
        return false;
    }
    query.any_hit = !hit;
    query.rounded = (RoundedBox){VEC_ZERO, 0};
    query.tolerance = (CastTolerance){-1e-6f, 0};
    query.cast.visit = visit_with_ray;
    cast_aim(&query.cast, query.origin, query.motion, VEC_ZERO);

    const PawlStatics *statics = physics->statics;
    const Filter *resolved = &query.filter;
    if (resolved->accept || resolved->ignored < statics->count ||
        (resolved->layer && !(resolved->layer & statics->common_mask))) {
        pawl_statics_cast(statics, &query.cast, query.origin, query.motion, VEC_ZERO);
    } else {
        const GridRay ray = {statics, &query.cast, query.origin, query.motion, &query.nearest};
        if (statics->faces || (statics->all_layers & ~resolved->mask)) {
            ray_through_grid(&ray, false);
        } else {
            ray_through_grid(&ray, true);
        }
    }
    if (!hit && query.nearest.id != ID_NONE) {
        return true;
    }
    cast_at_surfaces(&query);
    cast_at_tree(&query, TREE_SOLIDS);
    if (resolved->triggers) {
        cast_at_tree(&query, TREE_TRIGGERS);
    }
    return finish(&query, hit);
}

bool pawl_physics_ray_any(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 translation,
                          const PawlFilter *filter)
{
    return pawl_physics_ray(physics, origin, translation, filter, NULL);
}

/* A query's shape may be as small as a point. */
HOT bool is_query_shape(Vec half)
{
    return all_axes((half >= 0) & (half <= MAX_DISTANCE));
}

bool pawl_physics_sweep(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                        PawlVec3 translation, const PawlFilter *filter, PawlHit *hit)
{
    PAWL_STANDARD_FLOATS;
    CastQuery query;
    Vec half = shape_half_extents(shape);
    if (!begin(&query, physics, vec_from(centre), vec_from(translation), filter) ||
        !is_query_shape(half)) {
        return false;
    }
    /* A sweep that starts where another stopped must count as touching, in spite of rounding. */
    float margin = rounding_margin(vec_abs(query.origin) + half);
    query.tolerance =
        (CastTolerance){.skim = 0.1f * margin, .depth = margin, .seam = 0.5f * margin};
    query.rounded = rounded_box(shape.kind, half);
    query.cast.visit = visit_with_shape;
    half += vec_all(2 * margin);
    cast_aim(&query.cast, query.origin, query.motion, half);
    pawl_statics_cast(physics->statics, &query.cast, query.origin, query.motion, half);
    cast_at_surfaces(&query);
    cast_at_tree(&query, TREE_SOLIDS);
    return finish(&query, hit);
}

/* Leaves in `physics->ids` what may overlap the shape, and returns how many. */
static uint32_t gather_near(const Filter *filter, Vec centre, Vec half)
{
    const PawlPhysics *physics = filter->physics;
    if (!is_query_shape(half) || !vec_is_within(centre, FLT_MAX)) {
        return 0;
    }
    Box box = box_padded(box_around(centre, half));
    uint32_t *end = gather_solids(physics, box, filter->mask);
    if (filter->triggers) {
        end = broadphase_gather(physics->broadphase, TREE_TRIGGERS, box, filter->mask, end);
    }
    return (uint32_t)(end - physics->ids);
}

/* It has no parts if the filter does not find it. */
static Target filtered_target(const Filter *filter, uint32_t id)
{
    const ColliderRow *row = filtered_row(filter, id);
    return row ? target_of(filter->physics, row) : (Target){0};
}

/* A distance of 0 if the filter does not find the part. */
static Separation separation_from(const Filter *filter, const Target *target, uint32_t index,
                                  RoundedBox rounded, Vec centre)
{
    if (!finds_part(filter, target, index)) {
        return (Separation){0};
    }
    Part part = target_part(target, index, rounded);
    return pawl_minkowski_separation(&part.sum,
                                     centre - vec_from(target->row->centre) - part.centre);
}

static bool is_clear_of_part(void *overlaps, const MinkowskiSum *sum, Vec point)
{
    *(bool *)overlaps = pawl_minkowski_separation(sum, point).distance < 0;
    return !*(bool *)overlaps;
}

static bool overlaps(const Filter *filter, uint32_t id, RoundedBox rounded, Vec centre)
{
    Target target = filtered_target(filter, id);
    if (target.surface) {
        bool found = false;
        pawl_target_visit_triangles(&target, rounded, centre - vec_from(target.row->centre),
                                    VEC_ZERO, 0, is_clear_of_part, &found);
        return found;
    }
    for (uint32_t i = 0; i < target.part_count; i++) {
        if (separation_from(filter, &target, i, rounded, centre).distance < 0) {
            return true;
        }
    }
    return false;
}

uint32_t pawl_physics_overlap(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                              const PawlFilter *filter, PawlCollider *found, uint32_t capacity)
{
    PAWL_STANDARD_FLOATS;
    Filter resolved;
    resolve_filter(&resolved, physics, filter);
    Vec half = shape_half_extents(shape);
    RoundedBox rounded = rounded_box(shape.kind, half);
    uint32_t *ids = physics->ids;
    uint32_t near = gather_near(&resolved, vec_from(centre), half);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near; i++) {
        if (overlaps(&resolved, ids[i], rounded, vec_from(centre))) {
            ids[count++] = ids[i];
        }
    }
    pawl_sort_ids(ids, capacity ? count : 0);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        found[i] = handle_of(physics, ids[i]);
    }
    return count;
}

static void add_push(Box *pushes, const Filter *filter, uint32_t id, Separation out)
{
    if (out.distance < 0 && accepts(filter, id, out.normal)) {
        /* Adding 0 turns -0 into 0, so order cannot matter. */
        Vec push = out.normal * -out.distance + 0.0f;
        *pushes = box_union(*pushes, (Box){push, push});
    }
}

PawlVec3 pawl_physics_depenetration(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                                    const PawlFilter *filter)
{
    PAWL_STANDARD_FLOATS;
    Filter resolved;
    resolve_filter(&resolved, physics, filter);
    resolved.triggers = false;
    Vec half = shape_half_extents(shape);
    RoundedBox rounded = rounded_box(shape.kind, half);
    uint32_t near = gather_near(&resolved, vec_from(centre), half);
    Box pushes = {VEC_ZERO, VEC_ZERO};
    for (uint32_t i = 0; i < near; i++) {
        Target target = filtered_target(&resolved, physics->ids[i]);
        if (target.surface) {
            Vec point = vec_from(centre) - vec_from(target.row->centre);
            add_push(&pushes, &resolved, physics->ids[i],
                     pawl_target_separation(&target, rounded, point));
        }
        for (uint32_t part = 0; part < target.part_count; part++) {
            add_push(&pushes, &resolved, physics->ids[i],
                     separation_from(&resolved, &target, part, rounded, vec_from(centre)));
        }
    }
    return vec_to(pushes.low + pushes.high);
}
