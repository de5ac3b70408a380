/* From solids to the rectangles in which a body can stand. */
#include "bake.h"

enum {
    /* A field knows one way on from each area, so large areas would make for crooked routes. */
    PATCH_SIDE = 6000,
    MAX_SPLITS = 4, /* on each axis: a wide floor costs no more than a small one */
    STRIP_RISE = 100,
    MAX_STRIPS = 256,
};

static void add_cutter(Bake *bake, Rect rect)
{
    if (!rect_is_empty(rect)) {
        PUSH(&bake->job, bake->cutters, rect);
    }
}

/* Ramps that run at right angles meet along a diagonal. Taking the one along z as level strips,
 * whichever of the two is the floor, gives both the same staircase for it. */
static void cut_by_crossing_ramp(Bake *bake, Rect common, Rect low_enough, Surface floor,
                                 Surface other)
{
    Surface along_z = floor.axis ? floor : other;
    int64_t length = common.max[1] - common.min[1];
    int32_t strips =
        int_min(nearest_whole(fabs(along_z.slope) * (double)length / STRIP_RISE) + 1, MAX_STRIPS);
    for (int32_t i = 0; i < strips; i++) {
        Rect strip = common;
        strip.min[1] = common.min[1] + (int32_t)(length * i / strips);
        strip.max[1] = common.min[1] + (int32_t)(length * (i + 1) / strips);
        Surface level = surface_flat(surface_at(along_z, (strip.min[1] + strip.max[1]) * 0.5));
        strip = rect_where_above(strip, floor.axis ? other : level, floor.axis ? level : floor);
        add_cutter(bake, rect_common(strip, low_enough));
    }
}

/* Where two tops coincide, a brush keeps the floor from an obstacle, and otherwise the larger. */
static bool wins_tie(const Solid *solid, const Solid *rival)
{
    if (solid->of_obstacle != rival->of_obstacle) {
        return rival->of_obstacle;
    }
    int64_t lead = rect_area(solid->rect) - rect_area(rival->rect);
    return lead > 0 || (lead == 0 && solid < rival);
}

static void cut_by(Bake *bake, const Solid *floor, const Solid *other, int32_t bottom)
{
    Rect common = rect_common(floor->rect, other->rect);
    if (other == floor || rect_is_empty(common)) {
        return;
    }
    Rect low_enough =
        rect_where_above(common, surface_raised(floor->top, bake->height), surface_flat(bottom));
    if (surfaces_cross_axes(floor->top, other->top)) {
        cut_by_crossing_ramp(bake, common, low_enough, floor->top, other->top);
    } else if (other->top.slope == floor->top.slope && other->top.base == floor->top.base) {
        if (wins_tie(other, floor)) {
            add_cutter(bake, common);
        }
    } else {
        add_cutter(bake, rect_where_above(low_enough, other->top, floor->top));
    }
}

/* Adds the part of the floor in which the block lies just under the body's middle. */
static void add_support(Bake *bake, const Solid *floor, const Block *own, const Block *block)
{
    Rect rect = rect_common(floor->rect, box_rect(block->box));
    if (rect_is_empty(rect)) {
        return;
    }
    if (block != own) {
        Surface top = surfaces_cross_axes(block->top, floor->top)
                          ? surface_flat(surface_highest(block->top, rect))
                          : block->top;
        top = surface_raised(top, int_max(own->firm_depth, block->firm_depth));
        rect = rect_where_above(rect, top, floor->top);
        rect = rect_where_above(rect, floor->top, surface_flat(block->box.min[2] - 1));
    }
    if (!rect_is_empty(rect)) {
        PUSH(&bake->job, bake->supports, rect);
    }
}

static void add_patches(Bake *bake, Patch patch)
{
    Rect rect = patch.rect;
    int64_t size[2];
    int32_t parts[2];
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = rect.max[axis] - rect.min[axis];
        parts[axis] = int_min((int32_t)(size[axis] - 1) / PATCH_SIDE + 1, MAX_SPLITS);
    }
    if (parts[0] * parts[1] == 1) {
        PUSH(&bake->job, bake->patches, patch);
        return;
    }
    for (int32_t i = 0; i < parts[0] * parts[1]; i++) {
        int32_t place[2] = {i % parts[0], i / parts[0]};
        for (int axis = 0; axis < 2; axis++) {
            patch.rect.min[axis] =
                rect.min[axis] + (int32_t)(size[axis] * place[axis] / parts[axis]);
            patch.rect.max[axis] =
                rect.min[axis] + (int32_t)(size[axis] * (place[axis] + 1) / parts[axis]);
        }
        PUSH(&bake->job, bake->patches, patch);
    }
}

static void split_firm_from_brink(Bake *bake, Patch piece)
{
    bake->brinks.count = bake->firm.count = 0;
    pawl_bake_carve(bake, piece.rect, &bake->supports, &bake->brinks);
    pawl_bake_carve(bake, piece.rect, &bake->brinks, &bake->firm);
    for (size_t i = 0; i < bake->firm.count; i++) {
        piece.rect = bake->firm.items[i];
        add_patches(bake, piece);
    }
    piece.brink = true;
    for (size_t i = 0; i < bake->brinks.count; i++) {
        piece.rect = bake->brinks.items[i];
        add_patches(bake, piece);
    }
}

static bool rect_contains(Rect outer, Rect inner)
{
    return rect_area(rect_common(outer, inner)) == rect_area(inner) &&
           !rect_is_empty(rect_common(outer, inner));
}

static bool in_region(const Bake *bake, Box box)
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        inside &=
            box.min[axis] <= bake->region.max[axis] && box.max[axis] >= bake->region.min[axis];
    }
    return inside;
}

/* Notes what a block takes from a floor, and from the headroom of its pieces. */
static void cut_by_block(Bake *bake, const Solid *floor, int32_t lowest, const Block *block,
                         Patch *piece)
{
    if (block->box.min[2] >= lowest + bake->height - 1) {
        piece->clear_to = int_min(piece->clear_to, block->box.min[2]);
    }
    for (uint32_t i = block->first_solid; i < block[1].first_solid; i++) {
        cut_by(bake, floor, &bake->solids.items[i], block->box.min[2]);
    }
}

void pawl_bake_cut_patch(Bake *bake, Patch patch)
{
    const Solid floor = {.rect = patch.rect, .top = patch.top};
    int32_t lowest = surface_lowest(floor.top, floor.rect);
    bake->cutters.count = bake->pieces.count = 0;
    Box around = rect_box(rect_grown(floor.rect, bake->radius, bake->radius), lowest + 1,
                          surface_highest(floor.top, floor.rect) + bake->height + bake->drop);
    TreeWalk walk = tree_walk(&bake->block_tree, around);
    for (uint32_t index = 0; tree_next(&walk, &index) && job_spend(&bake->job, 4);) {
        if (index >= bake->kept_blocks) {
            cut_by_block(bake, &floor, lowest, &bake->blocks[index], &patch);
        }
    }
    pawl_bake_carve(bake, floor.rect, &bake->cutters, &bake->pieces);
    patch.fresh = true;
    for (size_t i = 0; i < bake->pieces.count; i++) {
        patch.rect = bake->pieces.items[i];
        add_patches(bake, patch);
    }
}

static void add_floor(Bake *bake, const Block *own, const Solid *floor)
{
    int32_t lowest = surface_lowest(floor->top, floor->rect);
    int32_t highest = surface_highest(floor->top, floor->rect);
    if (!floor->walkable || !in_region(bake, rect_box(floor->rect, lowest, highest))) {
        return;
    }
    Patch piece = {.top = floor->top,
                   .block = (uint32_t)(own - bake->blocks),
                   .clear_to = highest + bake->height + bake->drop + 1,
                   .fresh = true};
    bake->cutters.count = bake->supports.count = bake->pieces.count = 0;
    Box around = rect_box(rect_grown(floor->rect, bake->radius, bake->radius),
                          lowest - own->firm_depth, piece.clear_to);
    TreeWalk walk = tree_walk(&bake->block_tree, around);
    for (uint32_t index = 0; tree_next(&walk, &index) && job_spend(&bake->job, 4);) {
        const Block *block = &bake->blocks[index];
        size_t before = bake->cutters.count;
        cut_by_block(bake, floor, lowest, block, &piece);
        if (bake->cutters.count > before &&
            rect_contains(bake->cutters.items[before], floor->rect)) {
            return;
        }
        /* What is wholly above the floor is either in the way or overhead. */
        if (block->box.max[2] <= highest || block->top.slope != 0) {
            add_support(bake, floor, own, block);
        }
    }
    pawl_bake_carve(bake, floor->rect, &bake->cutters, &bake->pieces);
    for (size_t i = 0; i < bake->pieces.count; i++) {
        piece.rect = bake->pieces.items[i];
        if (rect_contains(box_rect(own->box), piece.rect)) {
            add_patches(bake, piece);
        } else {
            split_firm_from_brink(bake, piece);
        }
    }
}

/* Whether something rests on an obstacle and leaves at most a rim of its top, as in a stack. Rims
 * would be most of the areas that crates make, and are no use. */
static bool is_covered(Bake *bake, const Block *block)
{
    Rect rect = box_rect(block->box);
    int32_t top = block->box.max[2];
    TreeWalk walk = tree_walk(&bake->block_tree, rect_box(rect, top + 1, top + bake->height - 1));
    for (uint32_t index = 0; tree_next(&walk, &index) && job_spend(&bake->job, 1);) {
        const Block *other = &bake->blocks[index];
        if (block->top.slope == 0 && other->top.slope == 0 &&
            rect_contains(rect_grown(box_rect(other->box), bake->radius, bake->radius), rect) &&
            other->box.max[2] > top + bake->step) {
            return true;
        }
    }
    return false;
}

void pawl_bake_patches(Bake *bake)
{
    for (uint32_t index = bake->kept_blocks; index < bake->block_count; index++) {
        const Block *block = &bake->blocks[index];
        if (block->unsteady || (bake->kept_blocks > 0 && is_covered(bake, block))) {
            continue;
        }
        for (uint32_t i = block->first_solid; i < block[1].first_solid && !bake->job.failed; i++) {
            add_floor(bake, block, &bake->solids.items[i]);
            if (bake->patches.count > bake->patch_limit) {
                bake->job.failed = true;
            }
        }
    }
}
