/* Finding the rectangles in which a body can stand: the top of each grown brush, less the grown
 * brushes in the way, split into firm floor and brinks where the body overhangs a drop. */
#include "bake.h"

enum {
    /* A field stores one turn for each area, so large areas would make routes crooked. */
    AREA_SIDE = 6000,
    MAX_SPLITS = 4, /* on each axis, which bounds the areas of a very wide floor */
    STRIP_RISE = 100,
    MAX_STRIPS = 256,
};

static void add_cutter(Bake *bake, Rect rect)
{
    if (!rect_is_empty(rect)) {
        job_push(&bake->job, &bake->cutters, rect);
    }
}

/* Ramps that run at right angles meet along a diagonal, which rectangles follow as a staircase. The
 * ramp along z is always the one that is taken as level strips, so both get the same staircase. */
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

/* Where two tops coincide, the floor is the level's, else the larger's, else the first's. */
static bool wins_tie(const Bake *bake, const GrownBrush *top, const GrownBrush *rival)
{
    bool rival_is_obstacle = rival->brush >= bake->level_brush_count;
    if ((top->brush >= bake->level_brush_count) != rival_is_obstacle) {
        return rival_is_obstacle;
    }
    int64_t lead = rect_area(top->rect) - rect_area(rival->rect);
    if (lead != 0) {
        return lead > 0;
    }
    return top->brush != rival->brush ? top->brush < rival->brush : top->part < rival->part;
}

static void cut_by(Bake *bake, const GrownBrush *floor, const GrownBrush *other, int32_t bottom)
{
    Rect common = rect_common(floor->rect, other->rect);
    if ((other->brush == floor->brush && other->part == floor->part) || rect_is_empty(common)) {
        return;
    }
    Rect low_enough =
        rect_where_above(common, surface_raised(floor->top, bake->height), surface_flat(bottom));
    if (surfaces_cross_axes(floor->top, other->top)) {
        cut_by_crossing_ramp(bake, common, low_enough, floor->top, other->top);
    } else if (other->top.slope == floor->top.slope && other->top.base == floor->top.base) {
        if (wins_tie(bake, other, floor)) {
            add_cutter(bake, common);
        }
    } else {
        add_cutter(bake, rect_where_above(low_enough, other->top, floor->top));
    }
}

/* Adds the part of the floor in which the brush lies just under the body's middle. */
static void add_support(Bake *bake, const GrownBrush *floor, const BakeBrush *own,
                        const BakeBrush *brush)
{
    Rect rect = rect_common(floor->rect, box_rect(brush->box));
    if (rect_is_empty(rect)) {
        return;
    }
    if (brush != own) {
        Surface top = surfaces_cross_axes(brush->top, floor->top)
                          ? surface_flat(surface_highest(brush->top, rect))
                          : brush->top;
        top = surface_raised(top, int_max(pawl_bake_support_depth(bake, own->top.slope),
                                          pawl_bake_support_depth(bake, brush->top.slope)));
        rect = rect_where_above(rect, top, floor->top);
        rect = rect_where_above(rect, floor->top, surface_flat(brush->box.min[2] - 1));
    }
    if (!rect_is_empty(rect)) {
        job_push(&bake->job, &bake->supports, rect);
    }
}

static void add_areas(Bake *bake, BakeArea area)
{
    Rect rect = area.rect;
    int64_t size[2];
    int32_t parts[2];
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = rect.max[axis] - rect.min[axis];
        parts[axis] = int_min((int32_t)(size[axis] - 1) / AREA_SIDE + 1, MAX_SPLITS);
    }
    if (parts[0] * parts[1] == 1) {
        job_push(&bake->job, &bake->areas, area);
        return;
    }
    for (int32_t i = 0; i < parts[0] * parts[1]; i++) {
        int32_t place[2] = {i % parts[0], i / parts[0]};
        for (int axis = 0; axis < 2; axis++) {
            area.rect.min[axis] =
                rect.min[axis] + (int32_t)(size[axis] * place[axis] / parts[axis]);
            area.rect.max[axis] =
                rect.min[axis] + (int32_t)(size[axis] * (place[axis] + 1) / parts[axis]);
        }
        job_push(&bake->job, &bake->areas, area);
    }
}

static void split_firm_from_brink(Bake *bake, BakeArea piece)
{
    bake->brinks.count = bake->firm.count = 0;
    pawl_bake_subtract(bake, piece.rect, &bake->supports, &bake->brinks);
    pawl_bake_subtract(bake, piece.rect, &bake->brinks, &bake->firm);
    for (size_t i = 0; i < bake->firm.count; i++) {
        piece.rect = bake->firm.items[i];
        add_areas(bake, piece);
    }
    piece.brink = true;
    for (size_t i = 0; i < bake->brinks.count; i++) {
        piece.rect = bake->brinks.items[i];
        add_areas(bake, piece);
    }
}

static bool rect_contains(Rect outer, Rect inner)
{
    return rect_area(rect_common(outer, inner)) == rect_area(inner) &&
           !rect_is_empty(rect_common(outer, inner));
}

/* Adds the cutters that a brush makes in a floor, and lowers the headroom of its pieces. */
static void cut_by_brush(Bake *bake, const GrownBrush *floor, int32_t lowest, uint32_t brush,
                         BakeArea *piece)
{
    int32_t bottom = bake->brushes[brush].box.min[2];
    if (bottom >= lowest + bake->height - 1) {
        piece->clear_to = int_min(piece->clear_to, bottom);
    }
    GrownBrush parts[MAX_GROWN_PARTS];
    for (uint32_t i = 0, count = pawl_bake_grow(bake, brush, parts); i < count; i++) {
        cut_by(bake, floor, &parts[i], bottom);
    }
}

void pawl_bake_cut_area(Bake *bake, BakeArea area)
{
    const GrownBrush floor = {.rect = area.rect, .top = area.top, .brush = area.brush};
    Box box = bake_area_box(&area);
    bake->cutters.count = bake->pieces.count = 0;
    BrushWalk walk = obstacle_walk(bake, obstacles_affecting(bake, box));
    for (uint32_t brush = 0; brush_next(bake, &walk, &brush);) {
        cut_by_brush(bake, &floor, box.min[2], brush, &area);
    }
    pawl_bake_subtract(bake, floor.rect, &bake->cutters, &bake->pieces);
    for (size_t i = 0; i < bake->pieces.count; i++) {
        area.rect = bake->pieces.items[i];
        add_areas(bake, area);
    }
}

static void add_floor(Bake *bake, const GrownBrush *floor)
{
    const BakeBrush *own = &bake->brushes[floor->brush];
    int32_t lowest = surface_lowest(floor->top, floor->rect);
    int32_t highest = surface_highest(floor->top, floor->rect);
    if (!floor->walkable || !boxes_touch(bake->region, rect_box(floor->rect, lowest, highest))) {
        return;
    }
    BakeArea piece = {.top = floor->top,
                      .brush = floor->brush,
                      .clear_to = highest + bake->height + bake->drop + 1};
    bake->cutters.count = bake->supports.count = bake->pieces.count = 0;
    Box around = rect_box(rect_grown(floor->rect, bake->radius, bake->radius),
                          lowest - pawl_bake_support_depth(bake, own->top.slope), piece.clear_to);
    BrushWalk walk = brush_walk(bake, around);
    for (uint32_t index = 0; brush_next(bake, &walk, &index) && job_spend(&bake->job, 4);) {
        const BakeBrush *brush = &bake->brushes[index];
        size_t before = bake->cutters.count;
        cut_by_brush(bake, floor, lowest, index, &piece);
        if (bake->cutters.count > before &&
            rect_contains(bake->cutters.items[before], floor->rect)) {
            return;
        }
        /* A level top that is higher than the floor cannot support it. */
        if (brush->box.max[2] <= highest || brush->top.slope != 0) {
            add_support(bake, floor, own, brush);
        }
    }
    pawl_bake_subtract(bake, floor->rect, &bake->cutters, &bake->pieces);
    for (size_t i = 0; i < bake->pieces.count; i++) {
        piece.rect = bake->pieces.items[i];
        if (rect_contains(box_rect(own->box), piece.rect)) {
            add_areas(bake, piece);
        } else {
            split_firm_from_brink(bake, piece);
        }
    }
}

/* Whether something rests on an obstacle and leaves at most a rim of its top, as in a stack. No
 * route needs such rims, and they would be most of the areas that crates make. */
static bool is_covered(Bake *bake, const BakeBrush *brush)
{
    Rect rect = box_rect(brush->box);
    int32_t top = brush->box.max[2];
    BrushWalk walk = brush_walk(bake, rect_box(rect, top + 1, top + bake->height - 1));
    for (uint32_t index = 0; brush_next(bake, &walk, &index) && job_spend(&bake->job, 1);) {
        const BakeBrush *other = &bake->brushes[index];
        if (brush->top.slope == 0 && other->top.slope == 0 &&
            rect_contains(rect_grown(box_rect(other->box), bake->radius, bake->radius), rect) &&
            other->box.max[2] > top + bake->step) {
            return true;
        }
    }
    return false;
}

void pawl_bake_floor(Bake *bake, uint32_t brush)
{
    if (bake->brushes[brush].no_floor ||
        (brush >= bake->level_brush_count && is_covered(bake, &bake->brushes[brush]))) {
        return;
    }
    GrownBrush parts[MAX_GROWN_PARTS];
    for (uint32_t i = 0, count = pawl_bake_grow(bake, brush, parts); i < count && !bake->job.failed;
         i++) {
        add_floor(bake, &parts[i]);
        bake->job.failed |= bake->areas.count > bake->area_limit;
    }
}

Area pawl_bake_finish_area(const BakeArea *area)
{
    Rect rect = area->rect;
    Floor floor = {.min = {metres(rect.min[0]), metres(rect.min[1])},
                   .max = {metres(rect.max[0]), metres(rect.max[1])},
                   .height = metres(surface_at(area->top, rect.min[area->top.axis]))};
    floor.slope[area->top.axis] = (float)area->top.slope;
    return (Area){.floor = floor,
                  .group = PAWL_NAV_NONE,
                  .brink = area->brink,
                  .near_brink = area->brink,
                  .perch = true};
}
