/* Where a body can pass from one patch to the next: by walking, by a step or by a drop. */
#include "bake.h"

enum {
    LEVEL_TOLERANCE = 4, /* covers a ramp's rise over the millimetre that an edge is wide */
    TOEHOLD = 50,        /* the least of a box that is routed along an edge */
};

/* One side of a patch, and what lies beyond it. */
typedef struct Edge {
    Joint joint;
    Surface here, beyond; /* along the edge */
} Edge;

static Surface along_line(Surface surface, int axis, int32_t line)
{
    bool across = surface.slope != 0 && surface.axis == axis;
    return across ? surface_flat(surface_at(surface, line)) : surface;
}

/* The millimetre of floor next to the joint, outside its patch or inside. */
static Rect strip_beside(const Joint *joint, bool outside)
{
    Rect strip;
    strip.min[joint->axis] = joint->line - (outside != (joint->sign > 0));
    strip.max[joint->axis] = strip.min[joint->axis] + 1;
    strip.min[!joint->axis] = joint->low;
    strip.max[!joint->axis] = joint->high;
    return strip;
}

static void add_joint(Bake *bake, Joint joint, Rect strip)
{
    joint.low = strip.min[!joint.axis];
    joint.high = strip.max[!joint.axis];
    PUSH(&bake->job, bake->joints, joint);
}

static void cut_by_solids(Bake *bake, Rect strip, int32_t bottom, int32_t top)
{
    Box around =
        rect_box(rect_grown(strip, bake->radius - 1, bake->radius - 1), bottom + 1, top - 1);
    TreeWalk walk = tree_walk(&bake->block_tree, around);
    for (uint32_t index = 0; tree_next(&walk, &index) && job_spend(&bake->job, 1);) {
        const Block *block = &bake->blocks[index];
        for (uint32_t i = block->first_solid; i < block[1].first_solid; i++) {
            const Solid *solid = &bake->solids.items[i];
            Rect common = rect_common(strip, solid->rect);
            common = rect_where_above(common, solid->top, surface_flat(bottom));
            if (!rect_is_empty(common)) {
                PUSH(&bake->job, bake->cutters, common);
            }
        }
    }
}

/* Over the lower floor, the body needs room all the way up to its head on the higher one. */
static void add_where_clear(Bake *bake, const Edge *edge, Rect stretch, PortalKind kind)
{
    if (rect_is_empty(stretch)) {
        return;
    }
    Joint joint = edge->joint;
    joint.kind = (uint8_t)kind;
    joint.low = stretch.min[!joint.axis];
    joint.high = stretch.max[!joint.axis];
    int32_t here = surface_highest(edge->here, stretch);
    int32_t beyond = surface_highest(edge->beyond, stretch);
    int32_t head = int_max(here, beyond) + bake->height;
    if (int_max(here - beyond, beyond - here) <= LEVEL_TOLERANCE ||
        head <= bake->patches.items[beyond < here ? joint.to : joint.from].clear_to) {
        PUSH(&bake->job, bake->joints, joint);
        return;
    }
    Rect strip = strip_beside(&joint, beyond < here);
    bake->cutters.count = bake->pieces.count = 0;
    cut_by_solids(bake, strip, int_min(here, beyond) + LEVEL_TOLERANCE, head);
    pawl_bake_carve(bake, strip, &bake->cutters, &bake->pieces);
    for (size_t i = 0; i < bake->pieces.count; i++) {
        add_joint(bake, joint, bake->pieces.items[i]);
    }
}

/* A capsule touches a slope lower down than a box does, so a step up from it is that much higher.
 * To the side of the slope it also has to make up the width that it rests on. */
static double highest_step(const Bake *bake, const Patch *lower, Surface along_edge)
{
    double slope = bake->body.round ? fabs(bake->blocks[lower->block].top.slope) : 0;
    double sunk = slope * bake->radius;
    if (slope != 0 && along_edge.slope == 0) {
        sunk *= 1 - slope / sqrt(1 + slope * slope);
    }
    return (sunk < bake->step ? bake->step - sunk : 0) + 0.5;
}

static Rect near_block(const Bake *bake, const Patch *patch, Rect stretch, int32_t reach)
{
    return rect_common(stretch, rect_grown(box_rect(bake->blocks[patch->block].box), reach, reach));
}

/* How far out a body is routed along an edge. */
static int32_t safe_overhang(const Bake *bake)
{
    return bake->body.round ? bake->radius / 2 : int_max(bake->radius - TOEHOLD, 0);
}

/* Less the ends at which a body on this patch would be too far out to stay on its block. */
static Rect without_far_ends(const Bake *bake, const Patch *patch, Rect stretch, int along)
{
    Rect held = patch->brink ? near_block(bake, patch, stretch, safe_overhang(bake)) : stretch;
    stretch.min[along] = held.min[along];
    stretch.max[along] = held.max[along];
    return stretch;
}

static bool is_gap_too_wide(const Bake *bake, const Patch *here, const Patch *beyond)
{
    Rect between = rect_common(box_rect(bake->blocks[here->block].box),
                               box_rect(bake->blocks[beyond->block].box));
    int64_t x = int_max(between.min[0] - between.max[0], 0);
    int64_t z = int_max(between.min[1] - between.max[1], 0);
    int64_t widest = bake->radius + bake->radius / 3;
    return x > 0 && z > 0 && x * x + z * z > widest * widest;
}

/* A capsule slips off an edge that it overhangs by much. So it cannot step up from there, nor cross
 * a crack wider than two thirds of itself. */
static Rect where_footing_holds(const Bake *bake, const Edge *edge, Rect stretch)
{
    const Patch *here = &bake->patches.items[edge->joint.from];
    const Patch *beyond = &bake->patches.items[edge->joint.to];
    if (!(here->brink || beyond->brink)) {
        return stretch;
    }
    /* Only the parts of a rounded block are crossed further out, on the way to a drop. */
    const Block *block = &bake->blocks[here->block];
    if (here->brink && beyond->brink && here->block == beyond->block &&
        block[1].first_solid == block->first_solid + 1) {
        return near_block(bake, here, stretch, safe_overhang(bake));
    }
    stretch = without_far_ends(bake, here, stretch, !edge->joint.axis);
    stretch = without_far_ends(bake, beyond, stretch, !edge->joint.axis);
    if (!bake->body.round || rect_is_empty(stretch)) {
        return stretch;
    }
    if (here->brink && beyond->brink && is_gap_too_wide(bake, here, beyond)) {
        return (Rect){0};
    }
    int32_t rise = surface_highest(edge->beyond, stretch) - surface_highest(edge->here, stretch);
    const Patch *lower = rise > 0 ? here : beyond;
    if (lower->brink && int_max(rise, -rise) > LEVEL_TOLERANCE) {
        return near_block(bake, lower, stretch, bake->radius * 2 / 3);
    }
    if (here->brink && beyond->brink && here->block != beyond->block &&
        int_max(rise, -rise) <= LEVEL_TOLERANCE) {
        Rect held = near_block(bake, beyond, stretch, bake->radius / 3);
        return rect_is_empty(held) ? near_block(bake, here, stretch, bake->radius / 3) : held;
    }
    return stretch;
}

static void join(Bake *bake, uint32_t from, uint32_t to, int axis, int sign)
{
    const Patch *here = &bake->patches.items[from];
    const Patch *beyond = &bake->patches.items[to];
    int32_t line = sign > 0 ? here->rect.max[axis] : here->rect.min[axis];
    Edge edge = {
        .joint = {from, to, line, here->rect.min[!axis], here->rect.max[!axis], PAWL_NAV_NONE,
                  .axis = (uint8_t)axis, .sign = (int8_t)sign},
        .here = along_line(here->top, axis, line),
        .beyond = along_line(beyond->top, axis, line),
    };
    Rect stretch = rect_common(strip_beside(&edge.joint, true), beyond->rect);
    Surface step_below = surface_raised(edge.here, -highest_step(bake, beyond, edge.beyond));
    /* A walked joint is found once, from its low side, and serves both ways. */
    if (sign > 0 && beyond->rect.min[axis] == line) {
        Rect walked = rect_where_above(stretch, edge.beyond, step_below);
        walked = rect_where_above(
            walked, surface_raised(edge.here, highest_step(bake, here, edge.here)), edge.beyond);
        add_where_clear(bake, &edge, where_footing_holds(bake, &edge, walked), PORTAL_WALK);
    }
    Rect dropped = rect_where_above(stretch, step_below, edge.beyond);
    dropped = rect_where_above(dropped, edge.beyond, surface_raised(edge.here, -bake->drop - 0.5));
    add_where_clear(bake, &edge, dropped, PORTAL_DROP);
}

static inline void join_pair(Bake *bake, uint32_t from, int32_t highest, uint32_t to)
{
    const Patch *neighbour = &bake->patches.items[to];
    Rect rect = bake->patches.items[from].rect;
    Rect other = neighbour->rect;
    Rect common = rect_common(rect, other);
    bool far_below = surface_lowest(neighbour->top, other) < highest - bake->step + 2 ||
                     neighbour->top.slope != 0;
    for (int axis = 0; axis < 2; axis++) {
        if (common.min[!axis] >= common.max[!axis]) {
            continue;
        }
        if (other.max[axis] > rect.max[axis]) {
            join(bake, from, to, axis, 1);
        }
        if (far_below && other.min[axis] < rect.min[axis]) {
            join(bake, from, to, axis, -1);
        }
    }
}

/* Finds the ways out of a fresh patch, and those into it from patches that were kept. */
static void join_neighbours(Bake *bake, const BoxTree *tree, uint32_t index)
{
    const Patch *patch = &bake->patches.items[index];
    int32_t highest = surface_highest(patch->top, patch->rect);
    Box around = rect_box(patch->rect, surface_lowest(patch->top, patch->rect) - bake->drop - 1,
                          highest + (bake->kept_blocks > 0 ? bake->drop : bake->step) + 1);
    TreeWalk walk = tree_walk(tree, around);
    for (uint32_t other = 0; tree_next(&walk, &other) && job_spend(&bake->job, 1);) {
        const Patch *neighbour = &bake->patches.items[other];
        join_pair(bake, index, highest, other);
        if (!neighbour->fresh) {
            join_pair(bake, other, surface_highest(neighbour->top, neighbour->rect), index);
        }
    }
}

void pawl_bake_joints(Bake *bake, const BoxTree *tree)
{
    for (uint32_t i = 0; i < bake->patches.count && !bake->job.failed; i++) {
        if (bake->patches.items[i].fresh) {
            join_neighbours(bake, tree, i);
        }
        if (bake->joints.count > 4 * bake->patch_limit) {
            bake->job.failed = true;
        }
    }
}
