#include "world.h"

#include <float.h>

/* A filter with its defaults filled in. */
typedef struct Sieve {
    const PawlPhysics *physics;
    uint32_t mask, layer, ignored;
    bool triggers;
    PawlAcceptFn *accept;
    void *user;
} Sieve;

typedef struct Search {
    Cast cast; /* first, so that a visit can find the rest */
    Sieve sieve;
    Vec origin, motion, normal;
    Form form;
    Leeway leeway;
    float fraction;
    uint32_t id;
    bool any_will_do;
} Search;

HOT Sieve sieve_for(const PawlPhysics *physics, const PawlFilter *filter)
{
    if (!filter) {
        return (Sieve){physics, PAWL_ALL_LAYERS, 0, ID_NONE};
    }
    return (Sieve){physics,          filter->mask ? filter->mask : PAWL_ALL_LAYERS,
                   filter->layer,    id_of(physics, filter->ignore),
                   filter->triggers, filter->accept,
                   filter->user};
}

/* NULL if the filter does not find it. */
HOT const ColliderRow *sift(const Sieve *sieve, uint32_t id)
{
    const ColliderRow *row = collider_with(sieve->physics, id);
    bool found = (row->layer & sieve->mask) && (!sieve->layer || (row->mask & sieve->layer)) &&
                 row->role != PAWL_ROLE_GHOST && id != sieve->ignored;
    return found ? row : NULL;
}

HOT bool accepts(const Sieve *sieve, uint32_t id, Vec normal)
{
    return !sieve->accept ||
           sieve->accept(sieve->user, handle_of(sieve->physics, id), vec_to(normal));
}

HOT void offer(Search *search, uint32_t id, float fraction, Vec normal)
{
    if ((fraction < search->fraction || (fraction == search->fraction && id < search->id)) &&
        accepts(&search->sieve, id, normal)) {
        search->id = id;
        search->fraction = fraction;
        search->normal = normal;
        search->cast.limit = search->any_will_do ? -FAR : fraction;
    }
}

HOT void cast_at_hull(Search *search, uint32_t id, const ColliderRow *row)
{
    Hull hull = collider_hull(search->form, row);
    float fraction;
    Vec normal;
    if (pawl_hull_cast(&hull, search->origin - vec_from(row->centre), search->motion,
                       search->fraction, search->leeway, &fraction, &normal)) {
        offer(search, id, fraction, normal);
    }
}

static void visit_with_shape(Cast *cast, uint32_t id)
{
    Search *search = (Search *)cast;
    const ColliderRow *row = sift(&search->sieve, id);
    if (row) {
        cast_at_hull(search, id, row);
    }
}

HOT Vec axes_of(const Vec lanes[3])
{
    return (Vec){lanes[X][0], lanes[Y][0], lanes[Z][0]};
}

/* One lane of cast_crosses, to the bit. */
HOT void ray_at_box(Search *search, uint32_t id, Box box)
{
    const Cast *cast = &search->cast;
    Vec inverse = axes_of(cast->inverse);
    Mask backward = inverse < 0;
    Vec enters = (vec_select(backward, box.high, box.low) - axes_of(cast->near_origin)) * inverse;
    Vec leaves = (vec_select(backward, box.low, box.high) - axes_of(cast->far_origin)) * inverse;
    float enter = vec_largest(enters);
    if (enter >= 0 && enter <= vec_smallest(leaves)) {
        offer(search, id, enter + 0.0f, vec_signed(vec_first_axis(enters == enter), -inverse));
    }
}

static void visit_with_ray(Cast *cast, uint32_t id)
{
    Search *search = (Search *)cast;
    const ColliderRow *row = sift(&search->sieve, id);
    if (row && row->kind == PAWL_SHAPE_BOX) {
        ray_at_box(search, id, collider_box(row));
    } else if (row) {
        cast_at_hull(search, id, row);
    }
}

/* False if the input is not finite. */
HOT bool begin(Search *search, const PawlPhysics *physics, Vec origin, Vec motion,
               const PawlFilter *filter)
{
    search->sieve = sieve_for(physics, filter);
    search->origin = origin;
    search->motion = motion;
    search->id = ID_NONE;
    search->fraction = search->cast.limit = 1;
    search->cast.mask = mask_lanes(search->sieve.mask);
    search->any_will_do = false;
    return all_axes((vec_abs(search->origin) <= FLT_MAX) & (vec_abs(search->motion) <= FLT_MAX));
}

HOT void cast_at_tree(Search *search, TreeKind kind)
{
    const Tree *tree = index_tree(search->sieve.physics->index, kind);
    if (tree_has_layers(tree, search->sieve.mask)) {
        pawl_tree_cast(tree->nodes, 0, 1, &search->cast);
    }
}

HOT bool finish(const Search *search, PawlHit *hit)
{
    if (search->id != ID_NONE && hit) {
        *hit = (PawlHit){handle_of(search->sieve.physics, search->id), search->fraction,
                         vec_to(search->origin + search->motion * search->fraction),
                         vec_to(search->normal)};
    }
    return search->id != ID_NONE;
}

bool pawl_physics_ray(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 translation,
                      const PawlFilter *filter, PawlHit *hit)
{
    PAWL_STANDARD_FLOATS;
    Search search;
    if (!begin(&search, physics, vec_from(origin), vec_from(translation), filter)) {
        return false;
    }
    search.any_will_do = !hit;
    search.form = (Form){VEC_ZERO, 0};
    search.leeway = (Leeway){-1e-6f, 0};
    search.cast.visit = visit_with_ray;
    cast_aim(&search.cast, search.origin, search.motion, VEC_ZERO);

    const PawlStatics *statics = physics->statics;
    const Sieve *sieve = &search.sieve;
    if (sieve->accept || sieve->ignored < statics->count ||
        (sieve->layer && !(sieve->layer & statics->common_mask))) {
        pawl_statics_cast(statics, &search.cast, search.origin, search.motion, VEC_ZERO);
    } else {
        Box box;
        uint32_t id = pawl_statics_ray(statics, &search.cast, search.origin, search.motion, &box);
        if (id != ID_NONE) {
            ray_at_box(&search, id, box);
        }
    }
    cast_at_tree(&search, TREE_SOLIDS);
    if (sieve->triggers) {
        cast_at_tree(&search, TREE_TRIGGERS);
    }
    return finish(&search, hit);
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
    Search search;
    Vec half = shape_half_extents(shape);
    if (!begin(&search, physics, vec_from(centre), vec_from(translation), filter) ||
        !is_query_shape(half)) {
        return false;
    }
    /* Where one sweep stops, rounded, must count as touching for the next. */
    float margin = rounding_margin(vec_abs(search.origin) + half);
    search.leeway = (Leeway){0.1f * margin, margin};
    search.form = form_of(shape.kind, half);
    search.cast.visit = visit_with_shape;
    half += vec_all(2 * margin);
    cast_aim(&search.cast, search.origin, search.motion, half);
    pawl_statics_cast(physics->statics, &search.cast, search.origin, search.motion, half);
    cast_at_tree(&search, TREE_SOLIDS);
    return finish(&search, hit);
}

/* Leaves in `physics->ids` what may overlap the shape, and returns how many. */
static uint32_t gather_near(const Sieve *sieve, Vec centre, Vec half)
{
    const PawlPhysics *physics = sieve->physics;
    if (!is_query_shape(half) || !vec_is_within(centre, FLT_MAX)) {
        return 0;
    }
    Box box = box_padded(box_around(centre, half));
    uint32_t *end = gather_solids(physics, box, sieve->mask);
    if (sieve->triggers) {
        end = index_gather(physics->index, TREE_TRIGGERS, box, sieve->mask, end);
    }
    return (uint32_t)(end - physics->ids);
}

/* A distance of 0 if the filter does not find it. */
static Separation separation_from(const Sieve *sieve, uint32_t id, Form form, Vec centre)
{
    const ColliderRow *row = sift(sieve, id);
    if (!row) {
        return (Separation){0};
    }
    Hull hull = collider_hull(form, row);
    return pawl_hull_separation(&hull, centre - vec_from(row->centre));
}

uint32_t pawl_physics_overlap(const PawlPhysics *physics, PawlShape shape, PawlVec3 centre,
                              const PawlFilter *filter, PawlCollider *found, uint32_t capacity)
{
    PAWL_STANDARD_FLOATS;
    Sieve sieve = sieve_for(physics, filter);
    Vec half = shape_half_extents(shape);
    Form form = form_of(shape.kind, half);
    uint32_t *ids = physics->ids;
    uint32_t near = gather_near(&sieve, vec_from(centre), half);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near; i++) {
        if (separation_from(&sieve, ids[i], form, vec_from(centre)).distance < 0) {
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
    Sieve sieve = sieve_for(physics, filter);
    sieve.triggers = false;
    Vec half = shape_half_extents(shape);
    Form form = form_of(shape.kind, half);
    uint32_t near = gather_near(&sieve, vec_from(centre), half);
    Box pushes = {VEC_ZERO, VEC_ZERO};
    for (uint32_t i = 0; i < near; i++) {
        Separation out = separation_from(&sieve, physics->ids[i], form, vec_from(centre));
        if (out.distance < 0 && accepts(&sieve, physics->ids[i], out.normal)) {
            Vec push = out.normal * -out.distance + 0.0f; /* no -0, which would depend on order */
            pushes = box_union(pushes, (Box){push, push});
        }
    }
    return vec_to(pushes.low + pushes.high);
}
