/* Where a body can pass from one area to the next: by walking, by a step or by a drop.
 *
 * Along an edge, the heights of both floors and the bounds of every brush are linear, so each rule
 * only shortens or splits a span of the edge. */
#include "bake.h"

#define PROBE 0.5     /* how far from an edge its neighbours are looked for: past any sliver */
#define PARALLEL 0.02 /* the sine of the widest angle between edges that may be one edge */
#define GLANCING 0.3  /* and between an edge and a side of a brush that runs beside it */
#define SHORTEST 0.9  /* of a portal */

enum {
    LEVEL_TOLERANCE = 4, /* covers a slope's rise over the rounding of an edge */
    TOEHOLD = 50,        /* how much of a box stays on the floor when it is routed along an edge */
};

/* One side of an area, and an area beyond it. */
typedef struct SharedEdge {
    NumberedArea from, to;
    Point normal; /* outward; places along the edge are measured as in a Portal */
    double line;
} SharedEdge;

static const Span no_span = {0};

static inline bool span_is_empty(Span span)
{
    return !(span.high - span.low >= SHORTEST);
}

/* How fast a function changes along the edge. */
static inline double rate_along(const SharedEdge *edge, Linear linear)
{
    return linear.z * edge->normal.x - linear.x * edge->normal.z;
}

/* Its value at place 0, `offset` out from the edge. */
static inline double value_beside(const SharedEdge *edge, Linear linear, double offset)
{
    return (linear.x * edge->normal.x + linear.z * edge->normal.z) * (edge->line + offset) +
           linear.base;
}

/* The part of a span that is in a half-plane, `offset` out from the edge. */
static inline Span clip(const SharedEdge *edge, Span span, Linear half_plane, double offset)
{
    double rate = rate_along(edge, half_plane);
    double value = value_beside(edge, half_plane, offset);
    if (rate == 0) {
        return value < 0 ? span : no_span;
    }
    double at = -value / rate;
    span.low = rate < 0 && at > span.low ? at : span.low;
    span.high = rate > 0 && at < span.high ? at : span.high;
    return span;
}

static inline double highest_on(const SharedEdge *edge, Span span, Linear linear)
{
    double rate = rate_along(edge, linear);
    return value_beside(edge, linear, 0) + rate * (rate > 0 ? span.high : span.low);
}

static Linear side_of(Rect rect, uint32_t side)
{
    int axis = side & 1;
    double sign = side & 2 ? 1 : -1;
    return (Linear){.x = axis ? 0 : sign,
                    .z = axis ? sign : 0,
                    .base = side & 2 ? -rect.max[axis] : rect.min[axis]};
}

/* The part of a span at which a grown brush reaches between two surfaces. */
static Span clip_to_brush(const Bake *bake, const SharedEdge *edge, Span span,
                          const GrownBrush *grown, const Linear between[2], double offset)
{
    for (uint32_t side = 0; side < 4; side++) {
        span = clip(edge, span, side_of(grown->rect, side), offset);
    }
    for (uint32_t i = 0; i < grown->bound_count && span.low < span.high; i++) {
        Bound bound = pawl_bake_bound(bake, grown, i);
        span = clip(edge, span, bound_half_plane(bound, between[0], between[1]), offset);
    }
    return span;
}

static inline void add_connection(Bake *bake, const SharedEdge *edge, Span span, PortalKind kind)
{
    Portal portal = {.normal = pawl_vec2((float)edge->normal.x, (float)edge->normal.z),
                     .line = metres(edge->line),
                     .low = metres(span.low),
                     .high = metres(span.high),
                     .area = edge->to.number,
                     .kind = (uint8_t)kind};
    job_push(&bake->job, &bake->connections,
             (Connection){.from = edge->from.number, .portal = portal});
}

static void remove_from_spans(Bake *bake, Span blocked)
{
    for (size_t i = 0, count = bake->spans.count; i < count; i++) {
        Span span = bake->spans.items[i];
        if (blocked.low < span.high && blocked.high > span.low) {
            Span before = {.low = span.low, .high = blocked.low};
            Span after = {.low = blocked.high, .high = span.high};
            bake->spans.items[i] = span_is_empty(before) ? after : before;
            if (!span_is_empty(before) && !span_is_empty(after)) {
                job_push(&bake->job, &bake->spans, after);
            }
        }
    }
}

static Rect span_rect(const SharedEdge *edge, Span span)
{
    Point normal = edge->normal;
    int32_t x[] = {nearest_whole(normal.x * edge->line - normal.z * span.low),
                   nearest_whole(normal.x * edge->line - normal.z * span.high)};
    int32_t z[] = {nearest_whole(normal.z * edge->line + normal.x * span.low),
                   nearest_whole(normal.z * edge->line + normal.x * span.high)};
    return (Rect){{int_min(x[0], x[1]), int_min(z[0], z[1])},
                  {int_max(x[0], x[1]), int_max(z[0], z[1])}};
}

/* Over the lower floor, the body needs room all the way up to its head on the higher one. */
static void add_past_brushes(Bake *bake, const SharedEdge *edge, Span span, PortalKind kind,
                             bool down)
{
    const BakeArea *lower = (down ? edge->to : edge->from).area;
    const BakeArea *higher = (down ? edge->from : edge->to).area;
    const Linear between[2] = {linear_plus(lower->top, LEVEL_TOLERANCE), higher->top};
    bake->spans.count = 0;
    job_push(&bake->job, &bake->spans, span);
    Rect around = rect_grown(span_rect(edge, span), bake->radius, bake->radius);
    BrushWalk walk = brush_walk(bake, rect_box(around, lower->lowest + LEVEL_TOLERANCE,
                                               higher->highest + bake->height - 1));
    for (uint32_t brush = 0; brush_next(bake, &walk, &brush) && job_spend(&bake->job, 2);) {
        GrownBrush grown = brush_in_the_way(bake, brush);
        Span blocked = clip_to_brush(bake, edge, span, &grown, between, down ? PROBE : -PROBE);
        if (!span_is_empty(blocked)) {
            remove_from_spans(bake, blocked);
        }
    }
    for (size_t i = 0; i < bake->spans.count; i++) {
        if (!span_is_empty(bake->spans.items[i])) {
            add_connection(bake, edge, bake->spans.items[i], kind);
        }
    }
}

static inline void add_where_clear(Bake *bake, const SharedEdge *edge, Span span, PortalKind kind)
{
    if (span_is_empty(span)) {
        return;
    }
    const BakeArea *here = edge->from.area;
    const BakeArea *beyond = edge->to.area;
    double rise = highest_on(edge, span, linear_sub(beyond->top, here->top));
    double fall = highest_on(edge, span, linear_sub(here->top, beyond->top));
    bool down = fall > rise;
    if ((down ? fall : rise) <= LEVEL_TOLERANCE ||
        highest_on(edge, span, (down ? here : beyond)->top) + bake->height <=
            (down ? beyond : here)->clear_to) {
        add_connection(bake, edge, span, kind);
    } else {
        add_past_brushes(bake, edge, span, kind, down);
    }
}

/* A capsule touches a slope lower down than a box does, so a step up from it is that much higher.
 * To the side of the slope it also has to make up the width that it rests on. */
static inline double highest_step(const Bake *bake, const SharedEdge *edge, const BakeArea *lower)
{
    double step = bake->step;
    if (bake->body.round && bake->brushes[lower->brush].plane_count) {
        double slope = linear_slope(lower->top);
        double gentlest = bake->brushes[lower->brush].gentlest_slope;
        slope = slope > gentlest ? slope : gentlest;
        double sunk = slope * bake->radius;
        if (fabs(rate_along(edge, lower->top)) <= GLANCING * slope) {
            sunk *= 1 - slope / sqrt(1 + slope * slope);
        }
        step -= sunk;
    }
    return (step > LEVEL_TOLERANCE ? step : LEVEL_TOLERANCE) + 0.5;
}

/* The part of a span that is within `reach` of an area's brush, seen from above. With `ends_only`,
 * the sides of the brush that run beside the edge do not count. */
static Span near_brush(const Bake *bake, const SharedEdge *edge, Span span, const BakeArea *area,
                       int32_t reach, bool ends_only)
{
    GrownBrush grown = grown_brush(bake, area->brush, reach, 0, 0);
    uint32_t count = 4U + (grown.brush->slanted ? grown.brush->plane_count : 0);
    for (uint32_t i = 0; i < count; i++) {
        Bound side = i < 4 ? (Bound){.linear = side_of(grown.rect, i), .facing = FACING_SIDEWAYS}
                           : pawl_bake_bound(bake, &grown, FIRST_PLANE_BOUND + i - 4);
        if (side.facing == FACING_SIDEWAYS &&
            !(ends_only && fabs(rate_along(edge, side.linear)) < GLANCING)) {
            span = clip(edge, span, side.linear, PROBE);
        }
    }
    return span;
}

/* How far a body's middle may be beyond an edge that it is routed along. */
static int32_t safe_overhang(const Bake *bake)
{
    return bake->body.round ? bake->radius / 2 : int_max(bake->radius - TOEHOLD, 0);
}

/* The span, less the ends at which a body on this area would fall off its brush. */
static Span without_far_ends(const Bake *bake, const SharedEdge *edge, Span span,
                             const BakeArea *area)
{
    return area->brink ? near_brush(bake, edge, span, area, safe_overhang(bake), true) : span;
}

static bool is_gap_too_wide(const Bake *bake, const BakeArea *here, const BakeArea *beyond)
{
    Rect between = rect_common(box_rect(bake->brushes[here->brush].box),
                               box_rect(bake->brushes[beyond->brush].box));
    int64_t x = int_max(between.min[0] - between.max[0], 0);
    int64_t z = int_max(between.min[1] - between.max[1], 0);
    int64_t widest = bake->radius + bake->radius / 3;
    return x > 0 && z > 0 && x * x + z * z > widest * widest;
}

/* The part of a span where the body is held up while it crosses, to or from a brink. A capsule
 * slips off an edge that it overhangs by much, so it cannot step up from there, nor cross a crack
 * wider than two thirds of itself. */
static Span where_supported(const Bake *bake, const SharedEdge *edge, Span span)
{
    const BakeArea *here = edge->from.area;
    const BakeArea *beyond = edge->to.area;
    bool both = here->brink && beyond->brink;
    /* Between two brinks of one brush, stay within the safe overhang. Only a plain box is sure to
     * have a single row of them; on another, the way to a drop may cross some further out. */
    if (both && here->brush == beyond->brush &&
        brush_in_the_way(bake, here->brush).bound_count == FIRST_PLANE_BOUND) {
        return near_brush(bake, edge, span, here, safe_overhang(bake), false);
    }
    span = without_far_ends(bake, edge, without_far_ends(bake, edge, span, here), beyond);
    if (!bake->body.round || span_is_empty(span)) {
        return span;
    }
    if (both && is_gap_too_wide(bake, here, beyond)) {
        return no_span;
    }
    double rise = highest_on(edge, span, beyond->top) - highest_on(edge, span, here->top);
    const BakeArea *lower = rise > 0 ? here : beyond;
    if (fabs(rise) > LEVEL_TOLERANCE) {
        return lower->brink ? near_brush(bake, edge, span, lower, bake->radius * 2 / 3, false)
                            : span;
    }
    if (both && here->brush != beyond->brush) {
        Span held = near_brush(bake, edge, span, beyond, bake->radius / 3, false);
        return span_is_empty(held) ? near_brush(bake, edge, span, here, bake->radius / 3, false)
                                   : held;
    }
    return span;
}

/* A walk serves both ways, so only one of its two edges finds it: the one that faces this way. No
 * wall is likely to stand square to it. */
static inline bool finds_walks(Point normal)
{
    return normal.x + 0.7316 * normal.z > 0;
}

/* `span` is the part of the edge that has the other area beyond it. */
static void connect_across(Bake *bake, const SharedEdge *edge, Span span)
{
    const BakeArea *here = edge->from.area;
    const BakeArea *beyond = edge->to.area;
    /* The ground is unbroken between the patches of a terrain, though their planes need not meet.
     */
    uint8_t terrain = bake->brushes[here->brush].terrain;
    if (terrain && terrain == bake->brushes[beyond->brush].terrain &&
        !(here->brink | beyond->brink)) {
        if (finds_walks(edge->normal) && !span_is_empty(span)) {
            add_connection(bake, edge, span, PORTAL_WALK);
        }
        return;
    }
    Linear rise = linear_sub(beyond->top, here->top);
    Linear fall = linear_sub(here->top, beyond->top);
    double step_down = highest_step(bake, edge, beyond);
    if (finds_walks(edge->normal)) {
        Span walked = clip(edge, span, linear_plus(fall, -step_down), 0);
        walked = clip(edge, walked, linear_plus(rise, -highest_step(bake, edge, here)), 0);
        if ((here->brink | beyond->brink) && !span_is_empty(walked)) {
            walked = where_supported(bake, edge, walked);
        }
        add_where_clear(bake, edge, walked, PORTAL_WALK);
    }
    if (here->highest - beyond->lowest + 1 > step_down) {
        Span dropped = clip(edge, span, linear_plus(rise, step_down), 0);
        dropped = clip(edge, dropped, linear_plus(fall, -bake->drop - 0.5), 0);
        add_where_clear(bake, edge, dropped, PORTAL_DROP);
    }
}

/* Whether the other area is low enough for any drop. */
static inline bool may_drop(const Bake *bake, const BakeArea *from, const BakeArea *to)
{
    return to->lowest < from->highest - bake->step + 2 ||
           (bake->body.round && bake->brushes[to->brush].plane_count);
}

static inline void connect_rects(Bake *bake, NumberedArea from, NumberedArea to)
{
    Rect rect = from.area->rect;
    Rect other = to.area->rect;
    Rect common = rect_common(rect, other);
    for (int axis = 0; axis < 2; axis++) {
        if (common.min[!axis] >= common.max[!axis] || common.min[axis] > common.max[axis]) {
            continue;
        }
        Span forward = {.low = common.min[!axis], .high = common.max[!axis]};
        Span backward = {.low = -forward.high, .high = -forward.low};
        if (other.max[axis] > rect.max[axis]) {
            SharedEdge edge = {
                .from = from, .to = to, .normal = {!axis, axis}, .line = rect.max[axis]};
            connect_across(bake, &edge, axis ? backward : forward);
        }
        if (other.min[axis] < rect.min[axis] && may_drop(bake, from.area, to.area)) {
            SharedEdge edge = {
                .from = from, .to = to, .normal = {-!axis, -axis}, .line = -rect.min[axis]};
            connect_across(bake, &edge, axis ? forward : backward);
        }
    }
}

static inline uint32_t corner_count_of(const BakeArea *area)
{
    return area->corner_count ? area->corner_count : 4;
}

/* A rectangle's are written to `room`. */
static inline const Point *corners_of(const BakeArea *area, Point room[4])
{
    if (area->corner_count) {
        return area->corners;
    }
    rect_corners(area->rect, room);
    return room;
}

/* An edge of the area that is being connected. */
typedef struct OwnEdge {
    Point normal;
    double line;
    Span span;
    Rect reach; /* holds its probe */
    bool finds_walks;
} OwnEdge;

/* An area, and its edges once a neighbour that is no rectangle has needed them. */
typedef struct Source {
    NumberedArea from;
    uint32_t edge_count;
    OwnEdge edges[FLOOR_CORNERS];
} Source;

static void find_edges(Source *source)
{
    Point own[4];
    const BakeArea *area = source->from.area;
    const Point *corners = corners_of(area, own);
    source->edge_count = corner_count_of(area);
    for (uint32_t i = 0; i < source->edge_count; i++) {
        Linear side = edge_half_plane(corners[i], corners[(i + 1) % source->edge_count]);
        double length = linear_slope(side);
        SharedEdge edge = {.normal = {side.x / length, side.z / length}};
        edge.line = point_dot(edge.normal, corners[i]);
        double low = edge.normal.x * corners[i].z - edge.normal.z * corners[i].x;
        Span span = {.low = low, .high = low + length};
        source->edges[i] = (OwnEdge){.normal = edge.normal,
                                     .line = edge.line,
                                     .span = span,
                                     .reach = rect_grown(span_rect(&edge, span), 1, 1),
                                     .finds_walks = finds_walks(edge.normal)};
    }
}

/* Whether an area has corners on both sides of an edge's probe, as a neighbour must. */
static inline bool straddles(const Point *corners, uint32_t count, const OwnEdge *edge)
{
    bool beyond = false;
    bool near = false;
    for (uint32_t i = 0; i < count; i++) {
        bool is_beyond = point_dot(edge->normal, corners[i]) > edge->line + PROBE;
        beyond |= is_beyond;
        near |= !is_beyond;
    }
    return beyond & near;
}

static void connect_polygons(Bake *bake, Source *source, NumberedArea to)
{
    if (source->edge_count == 0) {
        find_edges(source);
    }
    Point room[4];
    const Point *corners = corners_of(to.area, room);
    uint32_t count = corner_count_of(to.area);
    bool drops = may_drop(bake, source->from.area, to.area);
    for (const OwnEdge *own = source->edges; own < source->edges + source->edge_count; own++) {
        bool worth_trying =
            (drops | own->finds_walks) & !rect_is_empty(rect_common(own->reach, to.area->rect));
        if (!worth_trying || !straddles(corners, count, own)) {
            continue;
        }
        SharedEdge edge = {
            .from = source->from, .to = to, .normal = own->normal, .line = own->line};
        Span span = own->span;
        for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
            Linear limit = edge_half_plane(corners[last], corners[i]);
            bool parallel =
                fabs(rate_along(&edge, limit)) < PARALLEL * (fabs(limit.x) + fabs(limit.z));
            span = clip(&edge, span, limit, parallel ? PROBE : 0);
        }
        if (!span_is_empty(span)) {
            connect_across(bake, &edge, span);
        }
    }
}

static inline void connect_pair(Bake *bake, Source *source, NumberedArea to)
{
    if (!(source->from.area->corner_count | to.area->corner_count)) {
        connect_rects(bake, source->from, to);
    } else if (source->from.number != to.number) {
        connect_polygons(bake, source, to);
    }
}

static inline void start_source(Source *source, NumberedArea from)
{
    source->from = from;
    source->edge_count = 0;
}

void pawl_bake_connect(Bake *bake, NumberedArea from, NumberedArea to)
{
    Source source;
    start_source(&source, from);
    connect_pair(bake, &source, to);
}

void pawl_bake_connect_all(Bake *bake, const BoxTree *tree)
{
    for (uint32_t i = 0; i < bake->areas.count && !bake->job.failed; i++) {
        NumberedArea from = {&bake->areas.items[i], i};
        Source source;
        start_source(&source, from);
        TreeWalk walk =
            tree_walk(tree, rect_box(from.area->rect, from.area->lowest - bake->drop - 1,
                                     from.area->highest + bake->step + LEVEL_TOLERANCE + 1));
        for (uint32_t to = 0; tree_next(&walk, &to) && job_spend(&bake->job, 1);) {
            connect_pair(bake, &source, (NumberedArea){&bake->areas.items[to], to});
        }
        bake->job.failed |= bake->connections.count > 4 * bake->area_limit;
    }
}
