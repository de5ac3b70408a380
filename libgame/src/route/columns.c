/* Blocking a convex solid with upright boxes that lie inside it.
 *
 * The solid is first grown by the body, so even a thin wall is as thick as that. Its footprint is
 * then halved until, over each part, a column that is wholly inside it comes near enough to its top
 * and bottom. The narrowest columns are less than half as wide as the body, so they leave no chink
 * in a wall or between two walls. What a column leaves out above and beside it is kept as a rim,
 * since a body may stand there. */
#include "space.h"

enum { MOST_BEVELS = 512, FINEST = 20, MARGIN = 2 };

#define LEVEL 1e-3f /* a normal with less than this along an axis is square to it */

/* A side of the grown solid: feet at p are behind it if dot(normal, p - centre) <= distance. */
typedef struct Side {
    float across[2], up, distance;
} Side;

typedef struct GrownSolid {
    int32_t centre[3];
    Box box;
    int32_t pitch;
    uint32_t side_count;
    Side sides[PAWL_MAX_CONVEX_PLANES + MOST_BEVELS];
} GrownSolid;

typedef struct Span {
    float bottom, top;
    bool outside; /* of an upright side, so that no height is inside */
} Span;

/* What is left of a side's distance, at the worst corner of `rect` or, for -1, the best. */
static float room_behind(const GrownSolid *solid, const Side *side, Rect rect, float sign)
{
    float room = side->distance;
    for (int axis = 0; axis < 2; axis++) {
        int32_t corner = side->across[axis] * sign > 0 ? rect.max[axis] : rect.min[axis];
        room -= side->across[axis] * (float)(corner - solid->centre[axis]);
    }
    return room;
}

/* The heights, from the centre, that are inside over all of `rect`. For -1, a span that holds all
 * that are inside over any of it. */
static Span span_over(const GrownSolid *solid, Rect rect, float sign)
{
    Span span = {(float)(solid->box.min[2] - solid->centre[2]),
                 (float)(solid->box.max[2] - solid->centre[2])};
    for (const Side *side = solid->sides; side < solid->sides + solid->side_count; side++) {
        float room = room_behind(solid, side, rect, sign);
        if (side->up > 0) {
            span.top = pawl_min(span.top, room / side->up);
        } else if (side->up < 0) {
            span.bottom = pawl_max(span.bottom, room / side->up);
        } else {
            span.outside |= room < 0;
        }
    }
    return span;
}

/* The axis along which the sides that cut a column slant most, or -1 if it cannot be halved. */
static int axis_to_halve(const GrownSolid *solid, Rect rect, Span outer)
{
    int best = -1;
    float most = 0;
    for (const Side *side = solid->sides; side < solid->sides + solid->side_count; side++) {
        bool cuts = room_behind(solid, side, rect, 1) <
                    pawl_max(side->up * outer.top, side->up * outer.bottom);
        for (int axis = 0; axis < 2 && cuts; axis++) {
            int32_t width = rect.max[axis] - rect.min[axis];
            float slant = fabsf(side->across[axis]) * (float)width;
            if (width > solid->pitch && slant > pawl_max(most, MARGIN)) {
                most = slant;
                best = axis;
            }
        }
    }
    return best;
}

/* A line of one grid for all solids, so that their columns share edges and make few cells. */
static int32_t line_between(int32_t low, int32_t high, int32_t pitch)
{
    int32_t middle = low + (high - low) / 2;
    int32_t line = middle - (middle % pitch + pitch) % pitch;
    return line > low ? line : line + pitch;
}

static bool is_steep(const Space *space, const Side *side)
{
    return side->up < 0.98f * space->min_ground_normal_y;
}

static bool is_askew(const Side *side)
{
    return fabsf(side->across[0]) > LEVEL && fabsf(side->across[1]) > LEVEL;
}

static PawlRamp uphill(const Side *side)
{
    return fabsf(side->across[0]) > fabsf(side->across[1])
               ? (side->across[0] < 0 ? PAWL_RAMP_POS_X : PAWL_RAMP_NEG_X)
               : (side->across[1] < 0 ? PAWL_RAMP_POS_Z : PAWL_RAMP_NEG_Z);
}

/* A column's floor is steep only if all of the solid's top over it is. */
static Blocker floor_over(const Space *space, const GrownSolid *solid, Rect rect, Span outer)
{
    Blocker floor = {.kind = FLOOR_FIRM};
    const Side *steep = NULL;
    for (const Side *side = solid->sides; side < solid->sides + solid->side_count; side++) {
        if (side->up <= LEVEL || room_behind(solid, side, rect, 1) >= side->up * outer.top) {
            continue;
        }
        if (is_steep(space, side)) {
            floor.askew |= is_askew(side) || (steep && uphill(steep) != uphill(side));
            steep = side;
        } else {
            floor.ramp = uphill(side);
        }
    }
    if (steep && !floor.ramp && outer.top < (float)(solid->box.max[2] - solid->centre[2])) {
        floor.kind = FLOOR_STEEP;
        floor.ramp = uphill(steep);
    }
    return floor;
}

static void add_column(Space *space, const GrownSolid *solid, Rect rect, Span inner, Span outer)
{
    Blocker column = floor_over(space, solid, rect, outer);
    int32_t top = solid->centre[2] + (int32_t)floorf(pawl_max(inner.top, outer.bottom));
    int32_t true_top = solid->centre[2] + (int32_t)ceilf(outer.top) + space->growth.sunk;
    bool fits = !inner.outside && inner.top - inner.bottom >= MARGIN;
    if (fits) {
        column.box = rect_box(rect, solid->centre[2] + (int32_t)ceilf(inner.bottom), top);
        column.slack = true_top - top;
        job_push(space->job, &space->blockers, column);
    }
    if (!fits || inner.top < outer.top) {
        bool sloped = column.kind == FLOOR_FIRM && column.ramp;
        job_push(space->job, &space->rims, (Rim){rect_box(rect, top, true_top), sloped});
    }
}

static void add_columns(Space *space, const GrownSolid *solid, Rect rect)
{
    Span outer = span_over(solid, rect, -1);
    if (!job_spend(space->job, 8 + solid->side_count) || outer.outside ||
        outer.bottom >= outer.top) {
        return;
    }
    Span inner = span_over(solid, rect, 1);
    float tolerance = (float)(space->growth.down - space->growth.sunk) / 3;
    bool near_enough = !inner.outside && inner.bottom < inner.top &&
                       inner.bottom - outer.bottom < tolerance && outer.top - inner.top < tolerance;
    int axis = near_enough ? -1 : axis_to_halve(solid, rect, outer);
    if (axis < 0) {
        add_column(space, solid, rect, inner, outer);
        return;
    }
    Rect low = rect;
    low.max[axis] = line_between(rect.min[axis], rect.max[axis], solid->pitch);
    rect.min[axis] = low.max[axis];
    add_columns(space, solid, low);
    add_columns(space, solid, rect);
}

static void note_slopes(Space *space, const GrownSolid *solid, Box box)
{
    Slopes *slopes = &space->slopes;
    for (const Side *side = solid->sides; side < solid->sides + solid->side_count; side++) {
        float across = sqrtf(pawl_max(1 - side->up * side->up, 0));
        if (fabsf(side->up) <= LEVEL || across <= LEVEL) {
            continue;
        }
        if (is_steep(space, side)) {
            slopes->deflects |= side->up < 0 || is_askew(side);
        } else {
            bool first = slopes->gradient == 0;
            slopes->foot = first ? box.min[2] : int_min(slopes->foot, box.min[2]);
            slopes->top = first ? box.max[2] : int_max(slopes->top, box.max[2]);
            slopes->gradient = pawl_max(slopes->gradient, across / side->up);
        }
    }
}

static void add_side(GrownSolid *solid, Growth growth, PawlPlane plane, PawlVec3 travel)
{
    PawlVec3 normal = plane.normal;
    float body = (float)growth.side * (fabsf(normal.x) + fabsf(normal.z)) -
                 normal.y * (float)(normal.y > 0 ? growth.sunk : growth.down);
    float distance = plane.distance + pawl_min(glms_vec3_dot(normal, travel), 0);
    solid->sides[solid->side_count++] =
        (Side){{normal.x, normal.z}, normal.y, 1000 * distance + body - MARGIN};
}

/* False if the solid is too intricate, or has no volume. */
static bool add_sides(GrownSolid *solid, Space *space, const PawlConvex *convex, PawlVec3 travel)
{
    PawlPolyhedron polyhedron;
    PawlPlane bevels[MOST_BEVELS];
    size_t sides = PAWL_BOX_SIDES + convex->plane_count;
    if (!job_spend(space->job, 8 * sides * sides) || !pawl_polyhedron_build(&polyhedron, convex)) {
        return false;
    }
    uint32_t bevel_count = pawl_polyhedron_bevels(&polyhedron, bevels, MOST_BEVELS);
    if (bevel_count > MOST_BEVELS) {
        return false;
    }
    for (uint32_t i = 0; i < convex->plane_count; i++) {
        add_side(solid, space->growth, convex->planes[i], travel);
    }
    for (uint32_t i = 0; i < bevel_count; i++) {
        add_side(solid, space->growth, bevels[i], travel);
    }
    return true;
}

void pawl_space_add_convex(Space *space, const PawlConvex *convex, PawlVec3 travel)
{
    Growth growth = space->growth;
    PawlBounds bounds = pawl_convex_bounds(convex);
    Box box = box_from_bounds(
        (PawlBounds){glms_vec3_add(bounds.min, glms_vec3_maxv(travel, glms_vec3_zero())),
                     glms_vec3_add(bounds.max, glms_vec3_minv(travel, glms_vec3_zero()))});
    GrownSolid solid;
    solid.centre[0] = millimetres(convex->centre.x);
    solid.centre[1] = millimetres(convex->centre.z);
    solid.centre[2] = millimetres(convex->centre.y);
    solid.box = rect_box(rect_grown(box_rect(box), growth.side, growth.side),
                         box.min[2] - growth.down, box.max[2] - growth.sunk);
    solid.pitch = int_max(growth.side * 9 / 10, FINEST);
    solid.side_count = 0;
    if (rect_is_empty(box_rect(solid.box))) {
        return;
    }
    if (convex->plane_count > 0 && !add_sides(&solid, space, convex, travel)) {
        /* It blocks nothing, and may be stood on anywhere. */
        job_push(space->job, &space->rims, (Rim){.box = solid.box, .sloped = true});
        return;
    }
    note_slopes(space, &solid, box);
    add_columns(space, &solid, box_rect(solid.box));
}

void pawl_space_add_brush(Space *space, const PawlBrush *brush, PawlVec3 offset, PawlVec3 travel)
{
    PawlBrushSolid solid;
    if (brush->solid && pawl_brush_solid(brush, &solid)) {
        solid.convex.centre = glms_vec3_add(solid.convex.centre, offset);
        pawl_space_add_convex(space, &solid.convex, travel);
    }
}
