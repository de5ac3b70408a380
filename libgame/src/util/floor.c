#include "floor.h"

#define PARALLEL 1e-3f /* a move that nears an edge by less than this share of it runs along it */

/* How far a point is beyond the line of an edge; negative inside. */
static float past_edge(const Outline *outline, int edge, PawlVec2 point)
{
    return glms_vec2_dot(outline->normals[edge], glms_vec2_sub(point, outline->corners[edge]));
}

bool pawl_outline_holds(const Outline *outline, PawlVec2 point, float margin)
{
    bool holds = true;
    for (int edge = 0; edge < FLOOR_CORNERS; edge++) {
        holds &= past_edge(outline, edge, point) < -margin;
    }
    return holds;
}

static PawlVec2 nearest_within(const Outline *outline, PawlVec2 point)
{
    if (pawl_outline_holds(outline, point, 0)) {
        return point;
    }
    PawlVec2 nearest = outline->corners[0];
    float least = INFINITY;
    for (int edge = 0; edge < FLOOR_CORNERS; edge++) {
        PawlVec2 from = outline->corners[edge];
        PawlVec2 span = glms_vec2_sub(outline->corners[(edge + 1) % FLOOR_CORNERS], from);
        float share =
            glms_vec2_dot(glms_vec2_sub(point, from), span) / (glms_vec2_norm2(span) + 1e-12f);
        PawlVec2 on_edge = glms_vec2_add(from, glms_vec2_scale(span, pawl_clamp(share, 0, 1)));
        float distance = glms_vec2_distance2(point, on_edge);
        nearest = distance < least ? on_edge : nearest;
        least = pawl_min(distance, least);
    }
    return nearest;
}

/* How far an edge is inset: where the outline is narrow, only as far as its middle. */
static float inset_of(const Outline *outline, int edge, float margin)
{
    return pawl_min(margin, -past_edge(outline, edge, outline->middle));
}

/* With a margin, the point is pushed in from each edge in turn. */
PawlVec2 pawl_outline_nearest(const Outline *outline, PawlVec2 point, float margin)
{
    point = nearest_within(outline, point);
    if (!(margin > 0)) {
        return point;
    }
    for (int push = 0; push < 4 * FLOOR_CORNERS; push++) {
        int edge = push % FLOOR_CORNERS;
        float excess = past_edge(outline, edge, point) + inset_of(outline, edge, margin);
        point = glms_vec2_sub(point, glms_vec2_scale(outline->normals[edge], pawl_max(excess, 0)));
    }
    return nearest_within(outline, point);
}

Outline pawl_floor_outline(const Floor *floor)
{
    if (floor->outline) {
        return *floor->outline;
    }
    return (Outline){.corners = {{{floor->min[0], floor->min[1]}},
                                 {{floor->max[0], floor->min[1]}},
                                 {{floor->max[0], floor->max[1]}},
                                 {{floor->min[0], floor->max[1]}}},
                     .normals = {{{0, -1}}, {{1, 0}}, {{0, 1}}, {{-1, 0}}},
                     .middle = floor_middle(floor)};
}

FloorExit pawl_floor_exit(const Floor *floor, PawlVec2 point, PawlVec2 move)
{
    Outline outline = pawl_floor_outline(floor);
    float least_rate = PARALLEL * (fabsf(move.x) + fabsf(move.y));
    FloorExit exit = {.share = INFINITY};
    for (int edge = 0; edge < FLOOR_CORNERS; edge++) {
        float rate = glms_vec2_dot(outline.normals[edge], move);
        float room = pawl_max(-past_edge(&outline, edge, point), 0);
        if (rate > least_rate && room < exit.share * rate) {
            exit = (FloorExit){.share = room / rate, .normal = outline.normals[edge]};
        }
    }
    return exit;
}

Floor pawl_floor_on(PawlBounds box)
{
    return (Floor){
        .min = {box.min.x, box.min.z}, .max = {box.max.x, box.max.z}, .height = box.max.y};
}

PawlBounds pawl_floor_bounds(const Floor *floor)
{
    return (PawlBounds){
        pawl_vec3(floor->min[0], pawl_floor_extreme(floor, false).height, floor->min[1]),
        pawl_vec3(floor->max[0], pawl_floor_extreme(floor, true).height, floor->max[1])};
}

Floor pawl_floor_inset(const Floor *floor, float margin)
{
    Floor inner = *floor;
    if (floor->outline) {
        inner.margin += margin;
        return inner;
    }
    for (int axis = 0; axis < 2; axis++) {
        float inset = pawl_min(margin, (floor->max[axis] - floor->min[axis]) * 0.5f);
        inner.min[axis] += inset;
        inner.max[axis] = pawl_max(inner.min[axis], inner.max[axis] - inset);
        inner.height += floor->slope[axis] * inset;
    }
    return inner;
}

static Floor extreme_corner(const Floor *floor, bool highest)
{
    PawlVec3 best = floor_point(floor, floor->outline->middle);
    for (int i = 0; i < FLOOR_CORNERS; i++) {
        PawlVec3 corner = floor_nearest_point(floor, floor->outline->corners[i]);
        best = (corner.y > best.y) == highest ? corner : best;
    }
    return pawl_floor_on((PawlBounds){best, best});
}

Floor pawl_floor_extreme(const Floor *floor, bool highest)
{
    if (floor->outline && (floor->slope[0] != 0 || floor->slope[1] != 0)) {
        return extreme_corner(floor, highest);
    }
    Floor part = *floor;
    for (int axis = 0; axis < 2; axis++) {
        if (part.slope[axis] != 0 && (part.slope[axis] > 0) == highest) {
            part.height += part.slope[axis] * (part.max[axis] - part.min[axis]);
            part.min[axis] = part.max[axis];
        } else if (part.slope[axis] != 0) {
            part.max[axis] = part.min[axis];
        }
    }
    return part;
}

PawlVec2 pawl_floor_nearest_to(const Floor *floor, const Floor *other)
{
    PawlVec2 middle;
    for (int axis = 0; axis < 2; axis++) {
        middle.raw[axis] = (pawl_max(floor->min[axis], other->min[axis]) +
                            pawl_min(floor->max[axis], other->max[axis])) *
                           0.5f;
    }
    /* Between outlines, going to and fro closes in on the nearest pair. */
    for (int trips = floor->outline || other->outline ? 3 : 0; trips > 0; trips--) {
        middle = floor_nearest(other, floor_nearest(floor, middle));
    }
    return floor_nearest(floor, middle);
}

uint32_t pawl_floor_edge_count(const Floor *floor)
{
    (void)floor;
    return FLOOR_CORNERS;
}

PawlVec2 pawl_floor_edge_normal(const Floor *floor, uint32_t edge)
{
    return pawl_floor_outline(floor).normals[edge];
}

PawlVec2 pawl_floor_beyond_edge(const Floor *floor, uint32_t edge, PawlVec2 point, float beyond)
{
    Outline outline = pawl_floor_outline(floor);
    float past =
        past_edge(&outline, (int)edge, point) + inset_of(&outline, (int)edge, floor->margin);
    return glms_vec2_add(point, glms_vec2_scale(outline.normals[edge], beyond - past));
}
