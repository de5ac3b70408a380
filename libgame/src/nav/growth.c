/* Growing brushes by a body: the Minkowski sum, found by moving each side and bevel outward as far
 * as the body reaches that way. That is exact for a box. A capsule counts as a cylinder, and
 * corners stay square or are cut off once, so it has a little room to spare at them. */
#include "bake.h"

#include "util/patches.h"

#define SQRT_2 1.4142135623730951

enum { SKIN = 2 }; /* more than the gap that a controller keeps */

void pawl_bake_set_class(Bake *bake, PawlNavClass body)
{
    bake->body = body;
    bake->radius = millimetres(body.radius) + SKIN;
    bake->height = millimetres(body.height) + SKIN;
    bake->step = millimetres(body.step_height);
    bake->drop = int_max(millimetres(body.max_drop), bake->step);
    bake->slope_limit = gradient_of(body.min_ground_normal_y);
}

Box pawl_bake_rounding_reach(const Bake *bake, Box box)
{
    int32_t reach = 2 * bake->radius;
    return rect_box(rect_grown(box_rect(box), reach, reach), box.min[2] - bake->height,
                    box.max[2] + bake->height);
}

/* Corners that are cut off make more areas, so a brush gets them only if a round body may fit
 * between one of its corners and another brush, where a box would not. */
bool pawl_bake_needs_rounding(Bake *bake, uint32_t brush)
{
    const BakeBrush *own = &bake->brushes[brush];
    if (!bake->body.round || own->slanted || own->terrain) {
        return bake->body.round && !own->terrain;
    }
    BrushWalk walk = brush_walk(bake, pawl_bake_rounding_reach(bake, own->box));
    for (uint32_t other = 0; brush_next(bake, &walk, &other) && job_spend(&bake->job, 1);) {
        Rect between = rect_common(box_rect(own->box), box_rect(bake->brushes[other].box));
        int32_t x = between.min[0] - between.max[0];
        int32_t z = between.min[1] - between.max[1];
        if (!bake->brushes[other].terrain &&
            (bake->brushes[other].slanted ||
             (x > 0 && z > 0 && x + z > 2 * SQRT_2 * bake->radius))) {
            return true;
        }
    }
    return false;
}

static bool is_walkable(const Bake *bake, const BrushPlane *plane)
{
    double least = bake->body.min_ground_normal_y;
    return plane->facing == FACING_UP && least * least * (1 + plane->slope * plane->slope) < 1;
}

/* How much a plane's function changes between the body's middle and its side. */
static double reach_across(const Bake *bake, const BrushPlane *plane, int32_t radius)
{
    return radius *
           (bake->body.round ? plane->slope : fabs(plane->linear.x) + fabs(plane->linear.z));
}

/* A body rests on a slope by its uphill side. */
int32_t pawl_bake_support_depth(const Bake *bake, const BakeBrush *brush)
{
    int32_t depth = bake->step;
    for (uint32_t i = 0; i < brush->plane_count; i++) {
        const BrushPlane *plane = &brush->planes[i];
        if (is_walkable(bake, plane)) {
            depth = int_max(depth, nearest_whole(reach_across(bake, plane, bake->radius)));
        }
    }
    return depth + 2;
}

static Bound corner_bound(const GrownBrush *grown, uint32_t corner)
{
    Box box = grown->brush->box;
    double reach =
        (corner & 1 ? box.max[0] : -box.min[0]) + (corner & 2 ? box.max[1] : -box.min[1]);
    reach += SQRT_2 * grown->radius - grown->brush->corner_inset[corner];
    return (Bound){.linear = {.x = corner & 1 ? 1 : -1, .z = corner & 2 ? 1 : -1, .base = -reach},
                   .facing = FACING_SIDEWAYS};
}

Bound pawl_bake_bound(const Bake *bake, const GrownBrush *grown, uint32_t number)
{
    const BakeBrush *brush = grown->brush;
    if (number == TOP_BOUND) {
        int32_t top = is_walked_patch(bake, brush) ? INT32_MAX : brush->box.max[2] + grown->up;
        return (Bound){
            .linear = linear_constant(top), .facing = FACING_UP, .walkable = !brush->terrain};
    }
    if (number == BOTTOM_BOUND) {
        return (Bound){.linear = linear_constant(brush->box.min[2] - grown->down),
                       .facing = FACING_DOWN};
    }
    number -= FIRST_PLANE_BOUND;
    if (number >= brush->plane_count) {
        return corner_bound(grown, number - brush->plane_count);
    }
    const BrushPlane *plane = &brush->planes[number];
    double reach = reach_across(bake, plane, grown->radius);
    bool walkable = brush->terrain ? is_walked_patch(bake, brush) : is_walkable(bake, plane);
    if (plane->facing == FACING_UP && !walkable && plane->rise <= bake->step) {
        /* A steep face that low is climbed as a step is, so the brush is filled out to one. */
        return (Bound){.linear = linear_constant(-1), .facing = FACING_SIDEWAYS};
    }
    double shift = plane->facing == FACING_UP     ? reach + grown->up
                   : plane->facing == FACING_DOWN ? -reach - grown->down
                                                  : -reach;
    return (Bound){
        .linear = linear_plus(plane->linear, shift), .facing = plane->facing, .walkable = walkable};
}
