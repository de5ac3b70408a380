/* The sum of a hull and a box is bounded by the hull's box, faces and bevels, each moved out by the
 * box's reach along its normal. So a box needs planes alone, which are tested four at a time.
 *
 * A sphere or capsule is a vertical segment grown by a radius. The planes give its distance where
 * it is nearest to a face; elsewhere that is the least distance between the segment and an edge.
 *
 * A round shape meets a turned hull in the hull's own axes. For a box, which would not stay a box
 * there, the planes are turned instead, and the bevels for that yaw are found from the creases. */
#include "hull_sum.h"

/* Room on the stack for a turned hull's planes. Every face fits. A hull of over a hundred may lose
 * some bevels, which keeps a box a little further from those edges. */
enum { MAX_TURNED_GROUPS = 128, MAX_COPIED_GROUPS = 96, SIDE_PLANES = 8 };

static const float PARALLEL = 1e-20f;
static const float HIDDEN_REACH = 0.002f; /* what is this near a hidden side is in its neighbour */
static const float SAME_FACE = 0.99999f;  /* the cosine between normals */

/* A sum as a box and planes, in axes in which the asker's core is not turned. */
typedef struct View {
    Vec box, core;
    const PlaneGroup *planes, *end;
    Turn turn; /* from these axes to the world's */
} View;

/* Adds the bevel parallel to `axis`, if the crease is on the hull's outline as seen along that. */
HOT uint32_t add_bevel(PlaneGroup *groups, uint32_t count, const Crease *crease, Turn turn,
                       Vec axis)
{
    Vec left = vec_from(crease->normals[0]);
    Vec right = vec_from(crease->normals[1]);
    float left_lean = vec_dot(left, axis);
    float right_lean = vec_dot(right, axis);
    if (!(left_lean * right_lean < 0) || count >= 4 * MAX_TURNED_GROUPS - SIDE_PLANES) {
        return count;
    }
    Vec normal = vec_direction(left * fabsf(right_lean) + right * fabsf(left_lean));
    float distance =
        pawl_max(vec_dot(normal, vec_from(crease->from)), vec_dot(normal, vec_from(crease->to)));
    return vec_is_zero(normal) ? count : add_plane(groups, count, turned(turn, normal), distance);
}

/* Returns the end of the groups that it has written. */
static const PlaneGroup *turn_planes(const Hull *hull, Turn turn, PlaneGroup *groups)
{
    uint32_t copied =
        hull->plane_groups < MAX_COPIED_GROUPS ? hull->plane_groups : MAX_COPIED_GROUPS;
    for (uint32_t i = 0; i < copied; i++) {
        const Vec *normal = hull->planes[i].normal;
        groups[i] = hull->planes[i];
        groups[i].normal[X] += normal[Z] * turn.sine - normal[X] * turn.versine;
        groups[i].normal[Z] -= normal[X] * turn.sine + normal[Z] * turn.versine;
    }
    uint32_t count = 4 * copied;
    Box bounds = pawl_hull_bounds(hull, turn);
    for (int axis = X; axis <= Z; axis += Z) {
        Vec way = axis == X ? (Vec){1, 0, 0} : (Vec){0, 0, 1};
        count = add_plane(groups, count, turned(turn, way), hull->half[axis]);
        count = add_plane(groups, count, turned(turn, -way), hull->half[axis]);
        count = add_plane(groups, count, way, bounds.high[axis]);
        count = add_plane(groups, count, -way, -bounds.low[axis]);
        for (uint32_t i = 0; i < hull->crease_count; i++) {
            count = add_bevel(groups, count, &hull->creases[i], turn, turned_back(turn, way));
        }
    }
    return groups + (count + 3) / 4;
}

HOT View view_of(const MinkowskiSum *sum, PlaneGroup scratch[MAX_TURNED_GROUPS])
{
    const Hull *hull = sum->hull;
    View view = {sum->core, sum->core - sum->target_half, hull->planes,
                 hull->planes + hull->plane_groups};
    if (!is_turned(sum->turn)) {
        return view;
    }
    if (vec_is_zero(vec_flat(view.core))) {
        view.box = hull->half + view.core;
        view.turn = sum->turn;
    } else {
        view.planes = scratch;
        view.end = turn_planes(hull, sum->turn, scratch);
    }
    return view;
}

/* How far a point is outside each plane, once that is moved out by the core. */
HOT Vec heights_over(const PlaneGroup *group, Vec core, Vec point)
{
    const Vec leaning[3] = {vec_abs(group->normal[X]), vec_abs(group->normal[Y]),
                            vec_abs(group->normal[Z])};
    return lanes_dot(group->normal, point) - group->distance - lanes_dot(leaning, core);
}

HOT Separation farthest_plane(const View *view, Vec point)
{
    Vec outside = vec_abs(point) - view->box;
    float farthest = vec_largest(outside);
    Vec normal = vec_signed(vec_first_axis(outside == farthest), point);
    for (const PlaneGroup *group = view->planes; group < view->end; group++) {
        Vec heights = heights_over(group, view->core, point);
        if (mask_bits(heights > farthest)) {
            farthest = largest_lane(heights)[0];
            normal = lane_of(group->normal, first_lane(heights >= farthest));
        }
    }
    return (Separation){normal, farthest};
}

HOT Vec clamped_share(Vec share)
{
    return vec_min(vec_max(share, VEC_ZERO), vec_lanes(1));
}

/* The shortest way from an edge to the vertical segment that reaches `half_height` from `point`.
 * It takes the place on each edge that is nearest as seen from above, the nearest to that on the
 * segment, and the nearest to that on the edge again. */
static Vec offset_from_edges(const Hull *hull, Vec point, float half_height)
{
    Vec limit = vec_lanes(half_height);
    Vec nearest = VEC_ZERO;
    float least = FAR;
    for (const EdgeGroup *group = hull->edges; group < hull->edges + hull->edge_groups; group++) {
        const Vec *along = group->along;
        Vec x = point[X] - group->from[X];
        Vec y = point[Y] - group->from[Y];
        Vec z = point[Z] - group->from[Z];
        Vec flat = x * along[X] + z * along[Z];
        Vec share = clamped_share(flat * group->inverse_flat_square);
        Vec height = y + vec_within(along[Y] * share - y, limit);
        share = clamped_share((flat + height * along[Y]) * group->inverse_square);
        y -= along[Y] * share;
        const Vec offsets[3] = {x - along[X] * share, y - vec_within(y, limit),
                                z - along[Z] * share};
        Vec squares = offsets[X] * offsets[X] + offsets[Y] * offsets[Y] + offsets[Z] * offsets[Z];
        if (mask_bits(squares < least)) {
            least = smallest_lane(squares)[0];
            nearest = lane_of(offsets, first_lane(squares <= least));
        }
    }
    return nearest;
}

HOT float hull_tolerance(const Hull *hull)
{
    return 1e-5f + 4e-7f * vec_largest(hull->half);
}

/* For a hull with hidden sides: the nearest way out by its top or, from beneath, by its bottom. */
OUT_OF_LINE Separation from_top(const MinkowskiSum *sum, Vec point)
{
    const Hull *hull = sum->hull;
    if (point[Y] < -hull->half[Y]) {
        return (Separation){-VEC_UP, -point[Y] - sum->core[Y] - sum->radius};
    }
    Separation top = {VEC_UP, point[Y] - sum->core[Y]};
    for (const PlaneGroup *group = hull->planes; group < hull->planes + hull->plane_groups;
         group++) {
        Vec heights =
            vec_select(group->normal[Y] > 0, heights_over(group, sum->core - hull->half, point),
                       vec_lanes(-FAR));
        if (mask_bits(heights > top.distance)) {
            top.distance = largest_lane(heights)[0];
            top.normal = lane_of(group->normal, first_lane(heights >= top.distance));
        }
    }
    top.distance -= sum->radius;
    return top;
}

Separation pawl_hull_separation(const MinkowskiSum *sum, Vec point)
{
    PlaneGroup scratch[MAX_TURNED_GROUPS];
    const View view = view_of(sum, scratch);
    point = turned_back(view.turn, point);
    Separation nearest = farthest_plane(&view, point);
    if (sum->radius > 0 && nearest.distance > 0 &&
        farthest_plane(&view, point - nearest.normal * nearest.distance).distance >
            hull_tolerance(sum->hull)) {
        Vec offset = offset_from_edges(sum->hull, point, view.core[Y]);
        float length = vec_length(offset);
        nearest = length > 1e-9f ? (Separation){offset / length, length} : nearest;
    }
    if (sum->hull->has_hidden_sides && nearest.normal[Y] <= 0 &&
        nearest.distance < sum->radius + HIDDEN_REACH) {
        return from_top(sum, point);
    }
    return (Separation){turned(view.turn, nearest.normal), nearest.distance - sum->radius};
}

bool pawl_hull_passage(const MinkowskiSum *sum, Vec point, Vec motion, float seam, Passage *passage)
{
    PlaneGroup scratch[MAX_TURNED_GROUPS];
    const View view = view_of(sum, scratch);
    point = turned_back(view.turn, point);
    motion = turned_back(view.turn, motion);

    /* The box's sides fill the lanes first. One that the line is parallel to is left at once if
     * the line is outside it, and otherwise never. */
    Mask parallel = vec_abs(motion) < PARALLEL;
    Vec outer = view.box + vec_all(sum->radius);
    if (any_axis(parallel & (vec_abs(point) >= outer - seam)) || all_axes(parallel)) {
        return false;
    }
    Vec inverse = 1 / vec_select(parallel, vec_lanes(1), motion);
    Vec ahead = vec_signed(outer, inverse);
    Vec slack = vec_abs(inverse) * seam;
    Vec enters = vec_select(parallel, vec_lanes(-FAR), (-ahead - point) * inverse);
    Vec leaves = vec_select(parallel, vec_lanes(FAR), (ahead - point) * inverse - slack);
    Vec sinks = enters + slack; /* where it is `seam` deep */
    float sunk = vec_largest(sinks);
    Vec normal = vec_signed(vec_first_axis(sinks == sunk), -inverse);

    for (const PlaneGroup *group = view.planes; group < view.end; group++) {
        Vec heights = heights_over(group, view.core, point) - sum->radius;
        Vec closing = -lanes_dot(group->normal, motion);
        Mask enters_here = closing > PARALLEL;
        inverse = 1 / vec_select(enters_here, closing, vec_min(closing, vec_lanes(-PARALLEL)));
        Vec crossings = (heights + seam) * inverse;
        leaves = vec_min(vec_select(enters_here, vec_lanes(FAR), crossings), leaves);
        enters = vec_max(vec_select(enters_here, heights * inverse, vec_lanes(-FAR)), enters);
        sinks = vec_select(enters_here, crossings, vec_lanes(-FAR));
        if (mask_bits(sinks > sunk)) {
            sunk = largest_lane(sinks)[0];
            normal = lane_of(group->normal, first_lane(sinks >= sunk));
        }
    }
    *passage = (Passage){turned(view.turn, normal), largest_lane(enters)[0],
                         smallest_lane(leaves)[0], sunk < 0};
    return sunk <= passage->leave && passage->leave > 0;
}

/* The middle of the corner, edge or face that reaches furthest along `normal`. */
static Vec furthest_place(const Hull *hull, Vec normal, float tolerance)
{
    float reach = pawl_hull_reach(hull, normal);
    Vec total = VEC_ZERO;
    float count = 0;
    for (uint32_t i = 0; i < 2u * hull->crease_count; i++) {
        const PawlVec3 *corner = i % 2 ? &hull->creases[i / 2].to : &hull->creases[i / 2].from;
        if (vec_dot(normal, vec_from(*corner)) >= reach - tolerance) {
            total += vec_from(*corner);
            count++;
        }
    }
    return total / count;
}

Vec pawl_hull_top_face(const MinkowskiSum *sum, Vec point, Vec normal)
{
    const Hull *hull = sum->hull;
    Vec own_normal = turned_back(sum->turn, normal);
    for (uint32_t i = 0; i < 2u * hull->crease_count; i++) {
        if (vec_dot(vec_from(hull->creases[i / 2].normals[i % 2]), own_normal) > SAME_FACE) {
            return normal;
        }
    }
    float tolerance = 20 * hull_tolerance(hull);
    Vec lowest = point - VEC_UP * (sum->core[Y] - sum->target_half[Y]);
    Vec place = sum->radius > 0 ? turned_back(sum->turn, lowest - normal * sum->radius)
                                : furthest_place(hull, own_normal, tolerance);
    Vec top = -VEC_UP;
    for (uint32_t i = 0; i < 2u * hull->crease_count; i++) {
        const Crease *crease = &hull->creases[i / 2];
        Vec face = vec_from(crease->normals[i % 2]);
        if (face[Y] > top[Y] && vec_dot(face, place - vec_from(crease->from)) > -2 * tolerance) {
            top = face;
        }
    }
    bool on_summit = own_normal[Y] > top[Y] && place[Y] > hull->half[Y] - tolerance;
    return on_summit ? VEC_UP : turned(sum->turn, top);
}

float pawl_hull_top_height(const MinkowskiSum *sum, Vec point, Vec normal, float least_y)
{
    PlaneGroup scratch[MAX_TURNED_GROUPS];
    const View view = view_of(sum, scratch);
    point = vec_flat(turned_back(view.turn, point - normal * sum->radius));
    Vec tops = vec_lanes(sum->target_half[Y]);
    for (const PlaneGroup *group = view.planes; group < view.end; group++) {
        Mask is_top = group->normal[Y] > least_y;
        Vec rises = -heights_over(group, vec_flat(view.core), point) /
                    vec_select(is_top, group->normal[Y], vec_lanes(1));
        tops = vec_min(vec_select(is_top, rises, tops), tops);
    }
    return smallest_lane(tops)[0];
}

float pawl_hull_edge_distance(const MinkowskiSum *sum, Vec point, Vec normal)
{
    PlaneGroup scratch[MAX_TURNED_GROUPS];
    const View view = view_of(sum, scratch);
    point = turned_back(view.turn, point - normal * sum->radius);
    normal = turned_back(view.turn, normal);
    Mask is_other = (vec_abs(normal) < SAME_FACE) & (Mask){-1, -1, -1, 0};
    Vec depths = vec_select(is_other, view.box - vec_abs(point), vec_lanes(FAR));
    for (const PlaneGroup *group = view.planes; group < view.end; group++) {
        is_other = lanes_dot(group->normal, normal) < SAME_FACE;
        depths =
            vec_min(vec_select(is_other, -heights_over(group, view.core, point), depths), depths);
    }
    return smallest_lane(depths)[0];
}
