/* Dividing free space into cells. The top of each blocker is a floor; it is split recursively round
 * the blockers above it until each part has one ceiling. Cells that share an open side are
 * neighbours. */
#include "space.h"

enum { FEW_BOXES = 24, MAX_DEPTH = 1000, WELL_BELOW = 1000, HEADROOM = 1000 };

void pawl_space_add_box(Space *space, Box box)
{
    Growth growth = space->growth;
    int32_t bottom = box.min[2] - growth.down;
    Box grown = rect_box(rect_grown(box_rect(box), growth.side, growth.side), bottom,
                         int_max(box.max[2] - growth.sunk, bottom + 1));
    if (!rect_is_empty(box_rect(grown))) {
        job_push(space->job, &space->blockers, (Blocker){.box = grown, .slack = growth.sunk});
    }
}

static int ramp_axis(PawlRamp ramp)
{
    return ramp == PAWL_RAMP_POS_Z || ramp == PAWL_RAMP_NEG_Z;
}

static bool ramp_rises(PawlRamp ramp)
{
    return ramp == PAWL_RAMP_POS_X || ramp == PAWL_RAMP_POS_Z;
}

static void split(Space *space, Cell cell, size_t first, int depth);

static void split_part(Space *space, Cell cell, int axis, int32_t low, int32_t high, size_t first,
                       int depth)
{
    cell.rect.min[axis] = low;
    cell.rect.max[axis] = high;
    if (low < high) {
        split(space, cell, first, depth + 1);
    }
}

/* Pushes onto `overhead` those of its boxes from `first` on that lie over the cell. One that covers
 * it all becomes its ceiling, and hides any above. */
static void gather_overhead(Space *space, Cell *cell, size_t first)
{
    size_t end = space->overhead.count;
    for (size_t i = first; i < end; i++) {
        Rect common = rect_common(cell->rect, box_rect(space->overhead.items[i]));
        if (!rect_is_empty(common) && rect_area(common) == rect_area(cell->rect)) {
            cell->ceiling = int_min(cell->ceiling, space->overhead.items[i].min[2]);
        }
    }
    for (size_t i = first; i < end && cell->ceiling > cell->floor; i++) {
        Box box = space->overhead.items[i];
        Rect common = rect_common(cell->rect, box_rect(box));
        if (!rect_is_empty(common) && box.min[2] < cell->ceiling) {
            job_push(space->job, &space->overhead, rect_box(common, box.min[2], box.max[2]));
        }
    }
}

/* Splits the parts of a cell that lie round a hole, and then the part within it. */
static void split_round(Space *space, Cell cell, Rect hole, size_t first, int depth)
{
    int axis = cell.rect.max[1] - cell.rect.min[1] > cell.rect.max[0] - cell.rect.min[0];
    for (int pass = 0; pass < 2; pass++, axis = !axis) {
        split_part(space, cell, axis, cell.rect.min[axis], hole.min[axis], first, depth);
        split_part(space, cell, axis, hole.max[axis], cell.rect.max[axis], first, depth);
        cell.rect.min[axis] = hole.min[axis];
        cell.rect.max[axis] = hole.max[axis];
    }
    split(space, cell, first, depth + 1);
}

/* Adds a cell that has a single ceiling, split round any of the `cuts`. */
static void add_cell(Space *space, Cell cell, int depth)
{
    TreeWalk walk = tree_walk(&space->cut_tree, cell_box(&cell));
    for (uint32_t i = 0;
         depth < MAX_DEPTH / 2 && tree_next(&walk, &i) && job_spend(space->job, 1);) {
        Rect common = rect_common(cell.rect, box_rect(space->cuts.items[i]));
        if (space->cuts.items[i].min[2] > cell.floor + WELL_BELOW && !rect_is_empty(common) &&
            rect_area(common) < rect_area(cell.rect)) {
            split_round(space, cell, common, space->overhead.count, depth);
            return;
        }
    }
    if (job_spend(space->job, 100)) {
        job_push(space->job, &space->cells, cell);
    }
}

/* Whether the cells from `first` on cover all of `whole` with ceilings that are nearly level, for
 * their height. If so it takes the lowest. */
static bool can_join(const Space *space, Cell *whole, size_t first)
{
    int64_t area = 0;
    int32_t lowest = SKY, highest = whole->floor;
    for (size_t i = first; i < space->cells.count; i++) {
        const Cell *part = &space->cells.items[i];
        area += rect_area(part->rect);
        lowest = int_min(lowest, part->ceiling);
        highest = int_max(highest, part->ceiling);
    }
    whole->ceiling = lowest;
    int32_t tolerance = space->is_rough ? int_max(lowest - whole->floor - HEADROOM, 0) / 2 : 0;
    return area == rect_area(whole->rect) && highest - lowest <= tolerance;
}

/* Cuts a floor round one of the boxes over it, until each part has a single ceiling. */
static void split(Space *space, Cell cell, size_t first, int depth)
{
    size_t end = space->overhead.count;
    space->job->failed |= depth > MAX_DEPTH;
    if (!job_spend(space->job, end - first + 8)) {
        return;
    }
    gather_overhead(space, &cell, first);
    size_t count = space->overhead.count - end;
    if (count == 0) {
        if (cell.ceiling > cell.floor) {
            add_cell(space, cell, depth);
        }
        return;
    }
    const Box *boxes = space->overhead.items + end;
    size_t chosen = count > FEW_BOXES ? count / 2 : 0;
    for (size_t i = 1; i < count && count <= FEW_BOXES; i++) {
        int32_t lead =
            int_max(boxes[chosen].min[2], cell.floor) - int_max(boxes[i].min[2], cell.floor);
        bool larger = rect_area(box_rect(boxes[i])) > rect_area(box_rect(boxes[chosen]));
        chosen = lead > 0 || (lead == 0 && larger) ? i : chosen;
    }
    size_t first_part = space->cells.count;
    split_round(space, cell, box_rect(boxes[chosen]), end, depth);
    space->overhead.count = end;
    if (can_join(space, &cell, first_part)) {
        space->cells.count = first_part;
        add_cell(space, cell, depth);
    }
}

/* Where two tops coincide, the firmer and then the earlier keeps the floor. */
static bool is_over(const Blocker *other, const Blocker *floor)
{
    if (other->box.max[2] != floor->box.max[2]) {
        return other->box.max[2] > floor->box.max[2];
    }
    if (other->kind != floor->kind) {
        return other->kind < floor->kind;
    }
    return other->slack != floor->slack ? other->slack > floor->slack : other < floor;
}

static void add_cells_on(Space *space, const Blocker *floor)
{
    Cell cell = {box_rect(floor->box), floor->box.max[2], SKY,
                 floor->slack,         floor->kind,       floor->ramp};
    space->overhead.count = 0;
    TreeWalk walk = tree_walk(&space->blocker_tree, cell_box(&cell));
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(space->job, 1);) {
        if (is_over(&space->blockers.items[i], floor)) {
            job_push(space->job, &space->overhead, space->blockers.items[i].box);
        }
    }
    split(space, cell, 0, 0);
}

static void index_blockers(Space *space)
{
    Job *job = space->job;
    uint32_t count = (uint32_t)space->blockers.count;
    Box *boxes = job_alloc(job, count, sizeof *boxes);
    uint32_t *order = job_alloc(job, count, sizeof *order);
    Blocker *sorted = job_alloc(job, count, sizeof *sorted);
    if (boxes && order && sorted) {
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = space->blockers.items[i].box;
        }
        bool ordered = pawl_box_order(boxes, count, order, job->allocator);
        for (uint32_t i = 0; i < count; i++) {
            sorted[i] = space->blockers.items[order[i]];
            boxes[i] = sorted[i].box;
        }
        for (uint32_t i = 0; i < count; i++) {
            space->blockers.items[i] = sorted[i];
        }
        if (!ordered || !pawl_box_tree_build(&space->blocker_tree, boxes, count, job->allocator)) {
            job_out_of_memory(job);
        }
    }
    pawl_free(job->allocator, boxes);
    pawl_free(job->allocator, order);
    pawl_free(job->allocator, sorted);
}

void pawl_space_divide(Space *space, Box world)
{
    Job *job = space->job;
    job_push(
        job, &space->blockers,
        (Blocker){rect_box(box_rect(world), world.min[2] - 1, world.min[2]), .kind = FLOOR_VOID});
    index_blockers(space);
    if (!pawl_box_tree_build(&space->cut_tree, space->cuts.items, (uint32_t)space->cuts.count,
                             job->allocator)) {
        job_out_of_memory(job);
    }
    for (size_t i = 0; i < space->blockers.count && !job->failed; i++) {
        add_cells_on(space, &space->blockers.items[i]);
    }
    Box *boxes = job_alloc(job, space->cells.count, sizeof *boxes);
    if (!boxes) {
        return;
    }
    space->cell_count = (uint32_t)space->cells.count;
    for (uint32_t i = 0; i < space->cell_count; i++) {
        boxes[i] = cell_box(&space->cells.items[i]);
    }
    if (!pawl_box_tree_build(&space->cell_tree, boxes, space->cell_count, job->allocator)) {
        job_out_of_memory(job);
    }
    pawl_free(job->allocator, boxes);
}

/* Whether all of the cell's downhill edge is open. Its neighbours are the last that were listed. */
static bool slides_clear(const Space *space, const Cell *cell)
{
    int axis = ramp_axis(cell->ramp);
    int32_t open = 0;
    for (size_t i = cell->first_neighbour; i < space->neighbours.count; i++) {
        const Cell *next = &space->cells.items[space->neighbours.items[i]];
        Rect common = rect_common(cell->rect, next->rect);
        bool downhill = ramp_rises(cell->ramp) ? next->rect.max[axis] == cell->rect.min[axis]
                                               : next->rect.min[axis] == cell->rect.max[axis];
        if (downhill && next->floor <= cell->floor && next->ceiling > cell->floor + cell->slack) {
            open += common.max[!axis] - common.min[!axis];
        }
    }
    return open >= cell->rect.max[!axis] - cell->rect.min[!axis];
}

void pawl_space_link(Space *space)
{
    for (uint32_t i = 0; i < space->cell_count && !space->job->failed; i++) {
        Cell *cell = &space->cells.items[i];
        cell->first_neighbour = (uint32_t)space->neighbours.count;
        TreeWalk walk = tree_walk(&space->cell_tree, cell_box(cell));
        for (uint32_t k = 0; tree_next(&walk, &k) && job_spend(space->job, 4);) {
            const Cell *other = &space->cells.items[k];
            Rect common = rect_common(cell->rect, other->rect);
            bool share_an_edge = common.min[0] < common.max[0] || common.min[1] < common.max[1];
            if (k != i && share_an_edge &&
                int_max(cell->floor, other->floor) < int_min(cell->ceiling, other->ceiling)) {
                job_push(space->job, &space->neighbours, k);
            }
        }
        if (cell->kind == FLOOR_STEEP && !slides_clear(space, cell)) {
            cell->kind = FLOOR_FIRM;
            cell->ramp = PAWL_RAMP_NONE;
        }
    }
    job_push(space->job, &space->cells,
             (Cell){.first_neighbour = (uint32_t)space->neighbours.count});
}

void pawl_space_free(Space *space)
{
    const PawlAllocator *allocator = space->job->allocator;
    pawl_free(allocator, space->blockers.items);
    pawl_free(allocator, space->rims.items);
    pawl_free(allocator, space->cuts.items);
    pawl_box_tree_free(&space->cut_tree, allocator);
    pawl_free(allocator, space->cells.items);
    pawl_free(allocator, space->neighbours.items);
    pawl_free(allocator, space->overhead.items);
    pawl_box_tree_free(&space->blocker_tree, allocator);
    pawl_box_tree_free(&space->cell_tree, allocator);
    *space = (Space){space->job, space->growth, space->min_ground_normal_y};
}
