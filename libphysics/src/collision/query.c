/* Rays, sweeps and overlaps: the statics' grid and the broadphase's trees give candidates, and
 * each is tested exactly through its Minkowski sum. Rays against boxes use the slab test alone. */
#include "world.h"

#include <float.h>

/* A filter with its defaults filled in. */
typedef struct Filter {
    const PawlPhysics *physics;
    uint32_t mask, layer, ignored;
    bool triggers;
    PawlAcceptFn *accept;
    void *user;
} Filter;

typedef struct CastQuery {
    Cast cast; /* first, so that a callback can cast its pointer to the query */
    Filter filter;
    Vec origin, motion, normal;
    RoundedBox rounded;
    CastTolerance tolerance;
    float fraction;
    uint32_t id;
    bool any_hit;
} CastQuery;

HOT Filter resolve_filter(const PawlPhysics *physics, const PawlFilter *filter)
{
    if (!filter) {
        return (Filter){physics, PAWL_ALL_LAYERS, 0, ID_NONE};
    }
    return (Filter){physics,          filter->mask ? filter->mask : PAWL_ALL_LAYERS,
                    filter->layer,    id_of(physics, filter->ignore),
                    filter->triggers, filter->accept,
                    filter->user};
}

/* NULL if the filter does not find it. */
HOT const ColliderRow *filtered_row(const Filter *filter, uint32_t id)
{
    const ColliderRow *row = collider_with(filter->physics, id);
    bool found = (row->layer & filter->mask) && (!filter->layer || (row->mask & filter->layer)) &&
                 row->role != PAWL_ROLE_GHOST && id != filter->ignored;
    return found ? row : NULL;
}

HOT bool accepts(const Filter *filter, uint32_t id, Vec normal)
{
    return !filter->accept ||
           filter->accept(filter->user, handle_of(filter->physics, id), vec_to(normal));
}

HOT void consider_hit(CastQuery *query, uint32_t id, float fraction, Vec normal)
{
    if ((fraction < query->fraction || (fraction == query->fraction && id < query->id)) &&
        accepts(&query->filter, id, normal)) {
        query->id = id;
        query->fraction = fraction;
        query->normal = normal;
        query->cast.limit = query->any_hit ? -FAR : fraction;
    }
}

HOT void cast_at_collider(CastQuery *query, uint32_t id, const ColliderRow *row)
{
    MinkowskiSum sum = collider_sum(query->rounded, row);
    float fraction;
    Vec normal;
    if (pawl_minkowski_cast(&sum, query->origin - vec_from(row->centre), query->motion,
                            query->fraction, query->tolerance, &fraction, &normal)) {
        consider_hit(query, id, fraction, normal);
    }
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
    return (Vec){lanes[X][0], lanes[Y][0], lanes[Z][0]};
}

/* The slab test of cast_crosses for one box, with the same rounding. */
HOT void ray_at_box(CastQuery *query, uint32_t id, Box box)
{
    const Cast *cast = &query->cast;
    Vec inverse = axes_of(cast->inverse);
    Mask backward = inverse < 0;
    Vec enters = (vec_select(backward, box.high, box.low) - axes_of(cast->near_origin)) * inverse;
    Vec leaves = (vec_select(backward, box.low, box.high) - axes_of(cast->far_origin)) * inverse;
    float enter = vec_largest(enters);
    if (enter >= 0 && enter <= vec_smallest(leaves)) {
        consider_hit(query, id, enter + 0.0f,
                     vec_signed(vec_first_axis(enters == enter), -inverse));
    }
}

static void visit_with_ray(Cast *cast, uint32_t id)
{
    CastQuery *query = (CastQuery *)cast;
    const ColliderRow *row = filtered_row(&query->filter, id);
    if (row && is_box(row->kind)) {
        ray_at_box(query, id, collider_box(row));
    } else if (row) {
        cast_at_collider(query, id, row);
    }
}

/* False if the input is not finite. */
HOT bool begin(CastQuery *query, const PawlPhysics *physics, Vec origin, Vec motion,
               const PawlFilter *filter)
{
    query->filter = resolve_filter(physics, filter);
    query->origin = origin;
    query->motion = motion;
    query->id = ID_NONE;
    query->fraction = query->cast.limit = 1;
    query->cast.mask = mask_lanes(query->filter.mask);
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

HOT bool finish(const CastQuery *query, PawlHit *hit)
{
    if (query->id != ID_NONE && hit) {
        *hit = (PawlHit){handle_of(query->filter.physics, query->id), query->fraction,
                         vec_to(query->origin + query->motion * query->fraction),
                         vec_to(query->normal)};
    }
    return query->id != ID_NONE;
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
        Box box;
        uint32_t id = pawl_statics_ray(statics, &query.cast, query.origin, query.motion, &box);
        if (id != ID_NONE) {
            ray_at_box(&query, id, box);
        }
    }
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
    query.tolerance = (CastTolerance){0.1f * margin, margin};
    query.rounded = rounded_box(shape.kind, half);
    query.cast.visit = visit_with_shape;
    half += vec_all(2 * margin);
    cast_aim(&query.cast, query.origin, query.motion, half);
    pawl_statics_cast(physics->statics, &query.cast, query.origin, query.motion, half);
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

/* A distance of 0 if the filter does not find it. */
static Separation separation_from(const Filter *filter, uint32_t id, RoundedBox rounded, Vec centre)
{
    const ColliderRow *row = filtered_row(filter, id);
    if (!row) {
        return (Separation){0};
    }
    MinkowskiSum sum = collider_sum(rounded, row);
    return pawl_minkowski_separation(&sum, centre - vec_from(row->centre));
}

uint32_t pawl_physics_overlap(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                              const PawlFilter *filter, PawlCollider *found, uint32_t capacity)
{
    PAWL_STANDARD_FLOATS;
    Filter resolved = resolve_filter(physics, filter);
    Vec half = shape_half_extents(shape);
    RoundedBox rounded = rounded_box(shape.kind, half);
    uint32_t *ids = physics->ids;
    uint32_t near = gather_near(&resolved, vec_from(centre), half);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near; i++) {
        if (separation_from(&resolved, ids[i], rounded, vec_from(centre)).distance < 0) {
            ids[count++] = ids[i];
        }
    }
    pawl_sort_ids(ids, capacity ? count : 0);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        found[i] = handle_of(physics, ids[i]);
    }
    return count;
}

PawlVec3 pawl_physics_depenetration(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                                    const PawlFilter *filter)
{
    PAWL_STANDARD_FLOATS;
    Filter resolved = resolve_filter(physics, filter);
    resolved.triggers = false;
    Vec half = shape_half_extents(shape);
    RoundedBox rounded = rounded_box(shape.kind, half);
    uint32_t near = gather_near(&resolved, vec_from(centre), half);
    Box pushes = {VEC_ZERO, VEC_ZERO};
    for (uint32_t i = 0; i < near; i++) {
        Separation out = separation_from(&resolved, physics->ids[i], rounded, vec_from(centre));
        if (out.distance < 0 && accepts(&resolved, physics->ids[i], out.normal)) {
            Vec push = out.normal * -out.distance +
                       0.0f; /* adding 0 turns -0 into 0, so order cannot matter */
            pushes = box_union(pushes, (Box){push, push});
        }
    }
    return vec_to(pushes.low + pushes.high);
}
