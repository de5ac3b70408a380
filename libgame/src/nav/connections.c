/* Where a body can pass from one area to the next: by walking, by a step or by a drop. */
#include "bake.h"

enum {
    LEVEL_TOLERANCE = 4, /* covers a ramp's rise over the millimetre that an edge is wide */
    TOEHOLD = 50,        /* how much of a box stays on the floor when it is routed along an edge */
};

/* One side of a area, and what lies beyond it. */
typedef struct SharedEdge {
    Connection connection;
    const BakeArea *from, *to;
    Surface here, beyond; /* their tops, along the edge */
} SharedEdge;

static Surface along_line(Surface surface, int axis, int32_t line)
{
    bool across = surface.slope != 0 && surface.axis == axis;
    return across ? surface_flat(surface_at(surface, line)) : surface;
}

/* The millimetre of floor next to the connection, outside its area or inside. */
static Rect strip_beside(const Connection *connection, bool outside)
{
    Rect strip;
    strip.min[connection->axis] = connection->line - (outside != (connection->sign > 0));
    strip.max[connection->axis] = strip.min[connection->axis] + 1;
    strip.min[!connection->axis] = connection->low;
    strip.max[!connection->axis] = connection->high;
    return strip;
}

static void add_connection(Bake *bake, Connection connection, Rect strip)
{
    connection.low = strip.min[!connection.axis];
    connection.high = strip.max[!connection.axis];
    job_push(&bake->job, &bake->connections, connection);
}

static void cut_by_brushes(Bake *bake, Rect strip, int32_t bottom, int32_t top)
{
    Box around =
        rect_box(rect_grown(strip, bake->radius - 1, bake->radius - 1), bottom + 1, top - 1);
    BrushWalk walk = brush_walk(bake, around);
    for (uint32_t brush = 0; brush_next(bake, &walk, &brush) && job_spend(&bake->job, 1);) {
        GrownBrush parts[MAX_GROWN_PARTS];
        for (uint32_t i = 0, count = pawl_bake_grow(bake, brush, parts); i < count; i++) {
            Rect common = rect_common(strip, parts[i].rect);
            common = rect_where_above(common, parts[i].top, surface_flat(bottom));
            if (!rect_is_empty(common)) {
                job_push(&bake->job, &bake->cutters, common);
            }
        }
    }
}

/* Over the lower floor, the body needs room all the way up to its head on the higher one. */
static void add_where_clear(Bake *bake, const SharedEdge *edge, Rect stretch, PortalKind kind)
{
    if (rect_is_empty(stretch)) {
        return;
    }
    Connection connection = edge->connection;
    connection.kind = (uint8_t)kind;
    connection.low = stretch.min[!connection.axis];
    connection.high = stretch.max[!connection.axis];
    int32_t here = surface_highest(edge->here, stretch);
    int32_t beyond = surface_highest(edge->beyond, stretch);
    int32_t head = int_max(here, beyond) + bake->height;
    if (int_max(here - beyond, beyond - here) <= LEVEL_TOLERANCE ||
        head <= (beyond < here ? edge->to : edge->from)->clear_to) {
        job_push(&bake->job, &bake->connections, connection);
        return;
    }
    Rect strip = strip_beside(&connection, beyond < here);
    bake->cutters.count = bake->pieces.count = 0;
    cut_by_brushes(bake, strip, int_min(here, beyond) + LEVEL_TOLERANCE, head);
    pawl_bake_subtract(bake, strip, &bake->cutters, &bake->pieces);
    for (size_t i = 0; i < bake->pieces.count; i++) {
        add_connection(bake, connection, bake->pieces.items[i]);
    }
}

/* A capsule touches a slope lower down than a box does, so a step up from it is that much higher.
 * To the side of the slope it also has to make up the width that it rests on. */
static double highest_step(const Bake *bake, const BakeArea *lower, Surface along_edge)
{
    double slope = bake->body.round ? fabs(bake->brushes[lower->brush].top.slope) : 0;
    double sunk = slope * bake->radius;
    if (slope != 0 && along_edge.slope == 0) {
        sunk *= 1 - slope / sqrt(1 + slope * slope);
    }
    return (sunk < bake->step ? bake->step - sunk : 0) + 0.5;
}

static Rect near_brush(const Bake *bake, const BakeArea *area, Rect stretch, int32_t reach)
{
    return rect_common(stretch, rect_grown(box_rect(bake->brushes[area->brush].box), reach, reach));
}

/* How far a body's middle may be beyond an edge that it is routed along. */
static int32_t safe_overhang(const Bake *bake)
{
    return bake->body.round ? bake->radius / 2 : int_max(bake->radius - TOEHOLD, 0);
}

/* The stretch, less the ends at which a body on this area would fall off its brush. */
static Rect without_far_ends(const Bake *bake, const BakeArea *area, Rect stretch, int along)
{
    Rect held = area->brink ? near_brush(bake, area, stretch, safe_overhang(bake)) : stretch;
    stretch.min[along] = held.min[along];
    stretch.max[along] = held.max[along];
    return stretch;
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

/* The part of a stretch where the body is held up while it crosses. A capsule slips off an edge
 * that it overhangs by much, so it cannot step up from there, nor cross a crack wider than two
 * thirds of itself. */
static Rect where_supported(const Bake *bake, const SharedEdge *edge, Rect stretch)
{
    const BakeArea *here = edge->from;
    const BakeArea *beyond = edge->to;
    if (!(here->brink || beyond->brink)) {
        return stretch;
    }
    /* Between two brinks of one brush, stay within the safe overhang. A brush that is grown in
     * several parts is exempt, since the way to a drop crosses those further out. */
    GrownBrush parts[MAX_GROWN_PARTS];
    if (here->brink && beyond->brink && here->brush == beyond->brush &&
        pawl_bake_grow(bake, here->brush, parts) == 1) {
        return near_brush(bake, here, stretch, safe_overhang(bake));
    }
    stretch = without_far_ends(bake, here, stretch, !edge->connection.axis);
    stretch = without_far_ends(bake, beyond, stretch, !edge->connection.axis);
    if (!bake->body.round || rect_is_empty(stretch)) {
        return stretch;
    }
    if (here->brink && beyond->brink && is_gap_too_wide(bake, here, beyond)) {
        return (Rect){0};
    }
    int32_t rise = surface_highest(edge->beyond, stretch) - surface_highest(edge->here, stretch);
    const BakeArea *lower = rise > 0 ? here : beyond;
    if (lower->brink && int_max(rise, -rise) > LEVEL_TOLERANCE) {
        return near_brush(bake, lower, stretch, bake->radius * 2 / 3);
    }
    if (here->brink && beyond->brink && here->brush != beyond->brush &&
        int_max(rise, -rise) <= LEVEL_TOLERANCE) {
        Rect held = near_brush(bake, beyond, stretch, bake->radius / 3);
        return rect_is_empty(held) ? near_brush(bake, here, stretch, bake->radius / 3) : held;
    }
    return stretch;
}

static void connect_side(Bake *bake, NumberedArea from, NumberedArea to, int axis, int sign)
{
    const BakeArea *here = from.area;
    const BakeArea *beyond = to.area;
    int32_t line = sign > 0 ? here->rect.max[axis] : here->rect.min[axis];
    SharedEdge edge = {
        .connection = {.from = from.number,
                       .to = to.number,
                       .line = line,
                       .low = here->rect.min[!axis],
                       .high = here->rect.max[!axis],
                       .link = PAWL_NAV_NONE,
                       .axis = (uint8_t)axis,
                       .sign = (int8_t)sign},
        .from = here,
        .to = beyond,
        .here = along_line(here->top, axis, line),
        .beyond = along_line(beyond->top, axis, line),
    };
    Rect stretch = rect_common(strip_beside(&edge.connection, true), beyond->rect);
    Surface step_below = surface_raised(edge.here, -highest_step(bake, beyond, edge.beyond));
    /* A walk is found once, from its low side, and serves both ways. */
    if (sign > 0 && beyond->rect.min[axis] == line) {
        Rect walked = rect_where_above(stretch, edge.beyond, step_below);
        walked = rect_where_above(
            walked, surface_raised(edge.here, highest_step(bake, here, edge.here)), edge.beyond);
        add_where_clear(bake, &edge, where_supported(bake, &edge, walked), PORTAL_WALK);
    }
    Rect dropped = rect_where_above(stretch, step_below, edge.beyond);
    dropped = rect_where_above(dropped, edge.beyond, surface_raised(edge.here, -bake->drop - 0.5));
    add_where_clear(bake, &edge, dropped, PORTAL_DROP);
}

static inline void connect_pair(Bake *bake, NumberedArea from, int32_t highest, NumberedArea to)
{
    const BakeArea *neighbour = to.area;
    Rect rect = from.area->rect;
    Rect other = neighbour->rect;
    Rect common = rect_common(rect, other);
    bool far_below = surface_lowest(neighbour->top, other) < highest - bake->step + 2 ||
                     neighbour->top.slope != 0;
    for (int axis = 0; axis < 2; axis++) {
        if (common.min[!axis] >= common.max[!axis]) {
            continue;
        }
        if (other.max[axis] > rect.max[axis]) {
            connect_side(bake, from, to, axis, 1);
        }
        if (far_below && other.min[axis] < rect.min[axis]) {
            connect_side(bake, from, to, axis, -1);
        }
    }
}

void pawl_bake_connect(Bake *bake, NumberedArea from, NumberedArea to)
{
    connect_pair(bake, from, surface_highest(from.area->top, from.area->rect), to);
}

void pawl_bake_connect_all(Bake *bake, const BoxTree *tree)
{
    for (uint32_t i = 0; i < bake->areas.count && !bake->job.failed; i++) {
        NumberedArea from = {&bake->areas.items[i], i};
        Box box = bake_area_box(from.area);
        TreeWalk walk = tree_walk(tree, rect_box(from.area->rect, box.min[2] - bake->drop - 1,
                                                 box.max[2] + bake->step + 1));
        for (uint32_t to = 0; tree_next(&walk, &to) && job_spend(&bake->job, 1);) {
            connect_pair(bake, from, box.max[2], (NumberedArea){&bake->areas.items[to], to});
        }
        bake->job.failed |= bake->connections.count > 4 * bake->area_limit;
    }
}
