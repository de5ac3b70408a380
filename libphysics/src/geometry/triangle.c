/* The three edges go in three lanes, so the planes that stand on them are found at once. The fourth
 * lane takes a face. A sphere or capsule needs the faces and the upright planes through the edges;
 * a box also needs those that are parallel to the other two axes. */
#include "triangle.h"

/* A vector in each lane. */
typedef struct Lanes {
    Vec at[3];
} Lanes;

typedef struct Outline {
    Lanes from, along, opposite; /* of each edge; the fourth lane repeats the first */
} Outline;

HOT Vec lanes_product(const Lanes *a, const Lanes *b)
{
    return a->at[X] * b->at[X] + a->at[Y] * b->at[Y] + a->at[Z] * b->at[Z];
}

HOT Lanes lanes_cross(const Lanes *a, Vec b)
{
    return (Lanes){{a->at[Y] * b[Z] - a->at[Z] * b[Y], a->at[Z] * b[X] - a->at[X] * b[Z],
                    a->at[X] * b[Y] - a->at[Y] * b[X]}};
}

/* The planes through the edges that are parallel to `axis`. `spare` stands in for one that has no
 * direction or, if `up_only`, does not face up. */
HOT void set_planes(PlaneGroup *group, const Outline *outline, Vec axis, Vec spare, bool up_only)
{
    Lanes normals = lanes_cross(&outline->along, axis);
    Vec square = lanes_product(&normals, &normals);
    Mask is_own = (square > 1e-14f) & (Mask){-1, -1, -1, 0};
    if (up_only) {
        is_own &= normals.at[Y] > 0;
    }
    Vec scale = 1 / vec_sqrt(vec_select(is_own, square, vec_lanes(1)));
    for (int i = X; i <= Z; i++) {
        group->normal[i] = normals.at[i] =
            vec_select(is_own, normals.at[i] * scale, vec_lanes(spare[i]));
    }
    group->distance = vec_max(lanes_product(&normals, &outline->from) +
                                  vec_max(lanes_product(&normals, &outline->along), VEC_ZERO),
                              lanes_product(&normals, &outline->opposite));
}

HOT Vec inverse_or_zero(Vec square)
{
    Mask has_length = square > 1e-14f;
    return (Vec)((Mask)(1 / vec_select(has_length, square, vec_lanes(1))) & has_length);
}

HOT void set_edges(EdgeGroup *group, Lanes from, Lanes along)
{
    for (int axis = X; axis <= Z; axis++) {
        group->from[axis] = from.at[axis];
        group->along[axis] = along.at[axis];
    }
    Vec flat = along.at[X] * along.at[X] + along.at[Z] * along.at[Z];
    group->inverse_flat_square = inverse_or_zero(flat);
    group->inverse_square = inverse_or_zero(flat + along.at[Y] * along.at[Y]);
}

/* Adds the upright edges of a column, and those of its bottom. */
static void close_column(TrianglePart *part, Lanes from, Lanes along)
{
    Vec bottom = vec_lanes(-part->hull.half[Y]);
    set_edges(&part->edges[1], from, (Lanes){{VEC_ZERO, bottom - from.at[Y], VEC_ZERO}});
    from.at[Y] = bottom;
    along.at[Y] = VEC_ZERO;
    set_edges(&part->edges[2], from, along);
    part->hull.edge_groups = 3;
}

HOT void outline_axis(Outline *outline, const Vec corners[3], int axis)
{
    Vec from = {corners[0][axis], corners[1][axis], corners[2][axis], corners[0][axis]};
    outline->from.at[axis] = from;
    outline->along.at[axis] = __builtin_shufflevector(from, from, 1, 2, 0, 1) - from;
    outline->opposite.at[axis] = __builtin_shufflevector(from, from, 2, 0, 1, 2);
}

void pawl_triangle_part(TrianglePart *part, const Triangle *triangle, RoundedBox asker)
{
    const Vec *given = triangle->corners;
    const Vec normal = triangle->normal;
    bool is_column = triangle->kind != TRIANGLE_BARE;
    Vec low = vec_min(vec_min(given[0], given[1]), given[2]);
    Vec high = vec_max(vec_max(given[0], given[1]), given[2]);
    low = is_column ? vec_flat(low) + VEC_UP * triangle->bottom : low;
    Vec centre = 0.5f * (low + high);
    const Vec corners[] = {given[0] - centre, given[1] - centre, given[2] - centre};
    Outline outline;
    outline_axis(&outline, corners, X);
    outline_axis(&outline, corners, Y);
    outline_axis(&outline, corners, Z);

    PlaneGroup *next = part->planes;
    Vec facing = vec_select(normal < 0, vec_lanes(-1), vec_lanes(1));
    set_planes(next++, &outline, VEC_UP * facing, normal, false);
    if (!is_column) {
        set_planes(next++, &outline, normal, -normal, false);
    }
    if (!vec_is_zero(vec_flat(asker.core))) {
        set_planes(next++, &outline, (Vec){1, 0, 0} * facing, normal, is_column);
        set_planes(next++, &outline, (Vec){0, 0, 1} * facing, normal, is_column);
    }
    part->hull = (Hull){.centre = centre,
                        .half = 0.5f * (high - low),
                        .planes = part->planes,
                        .plane_groups = (uint16_t)(next - part->planes),
                        .edges = part->edges,
                        .edge_groups = 1,
                        .has_hidden_sides = triangle->kind == TRIANGLE_INNER_COLUMN};
    set_edges(part->edges, outline.from, outline.along);
    if (triangle->kind == TRIANGLE_RIM_COLUMN) {
        close_column(part, outline.from, outline.along);
    }
    part->sum = hull_sum(asker, &part->hull, (Turn){0});
}
