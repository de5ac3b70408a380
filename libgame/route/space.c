#include "space.h"

enum { STAIR_RISE = 150, MAX_STAIRS = 48, FEW_BOXES = 24, MAX_DEPTH = 1000 };

static void add_obstacle(Space *space, Box box, int32_t slack, Footing footing)
{
    Growth growth = space->growth;
    int32_t bottom = box.min[2] - growth.down;
    Box grown = rect_box(rect_grown(box_rect(box), growth.side, growth.side), bottom,
                         int_max(box.max[2] - growth.sunk, bottom + 1));
    if (!rect_is_empty(box_rect(grown))) {
        PUSH(space->job, space->obstacles, (Obstacle){grown, slack + growth.sunk, footing});
    }
}

void pawl_space_add_box(Space *space, Box box)
{
    add_obstacle(space, box, 0, FOOTING_FIRM);
}

void pawl_space_add_brush(Space *space, const PawlBrush *brush, float min_ground_normal_y)
{
    Box box = box_from_bounds(pawl_brush_bounds(brush));
    if (brush->ramp == PAWL_RAMP_NONE) {
        pawl_space_add_box(space, box);
        return;
    }
    int axis = brush->ramp == PAWL_RAMP_POS_Z || brush->ramp == PAWL_RAMP_NEG_Z;
    bool rises = brush->ramp == PAWL_RAMP_POS_X || brush->ramp == PAWL_RAMP_POS_Z;
    int64_t length = box.max[axis] - box.min[axis];
    int64_t height = box.max[2] - box.min[2];
    bool steep = (double)length <
                 0.98 * min_ground_normal_y * sqrt((double)(length * length + height * height));
    int32_t stairs = int_min((int32_t)height / STAIR_RISE + 1, MAX_STAIRS);
    for (int32_t i = 0; i < stairs; i++) {
        Box stair = box;
        int32_t place = rises ? i : stairs - 1 - i;
        stair.min[axis] = box.min[axis] + (int32_t)(length * place / stairs);
        stair.max[axis] = box.min[axis] + (int32_t)(length * (place + 1) / stairs);
        stair.max[2] = box.min[2] + (int32_t)(height * i / stairs);
        /* A box can balance on the ridge of any ramp. */
        add_obstacle(space, stair, (int32_t)(height / stairs) + 1,
                     steep && i + 1 < stairs ? FOOTING_STEEP : FOOTING_FIRM);
    }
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

/* Stacks up the boxes from `first` on that reach over the cell. One that covers it all becomes its
 * ceiling, and hides any above. */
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
            PUSH(space->job, space->overhead, rect_box(common, box.min[2], box.max[2]));
        }
    }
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
        if (cell.ceiling > cell.floor && job_spend(space->job, 100)) {
            PUSH(space->job, space->cells, cell);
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
    Rect hole = box_rect(boxes[chosen]);
    int axis = cell.rect.max[1] - cell.rect.min[1] > cell.rect.max[0] - cell.rect.min[0];
    for (int pass = 0; pass < 2; pass++, axis = !axis) {
        split_part(space, cell, axis, cell.rect.min[axis], hole.min[axis], end, depth);
        split_part(space, cell, axis, hole.max[axis], cell.rect.max[axis], end, depth);
        cell.rect.min[axis] = hole.min[axis];
        cell.rect.max[axis] = hole.max[axis];
    }
    split(space, cell, end, depth + 1);
    space->overhead.count = end;
}

/* Where two tops coincide, the firmer and then the earlier keeps the floor. */
static bool is_over(const Obstacle *other, const Obstacle *floor)
{
    if (other->box.max[2] != floor->box.max[2]) {
        return other->box.max[2] > floor->box.max[2];
    }
    if (other->footing != floor->footing) {
        return other->footing < floor->footing;
    }
    return other->slack != floor->slack ? other->slack > floor->slack : other < floor;
}

static void add_cells_on(Space *space, const Obstacle *floor)
{
    Cell cell = {box_rect(floor->box), floor->box.max[2], SKY, floor->slack, floor->footing};
    space->overhead.count = 0;
    TreeWalk walk = tree_walk(&space->obstacle_tree, cell_box(&cell));
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(space->job, 1);) {
        if (is_over(&space->obstacles.items[i], floor)) {
            PUSH(space->job, space->overhead, space->obstacles.items[i].box);
        }
    }
    split(space, cell, 0, 0);
}

static void index_obstacles(Space *space)
{
    Job *job = space->job;
    uint32_t count = (uint32_t)space->obstacles.count;
    Box *boxes = pawl_job_alloc(job, count, sizeof *boxes);
    uint32_t *order = pawl_job_alloc(job, count, sizeof *order);
    Obstacle *sorted = pawl_job_alloc(job, count, sizeof *sorted);
    if (boxes && order && sorted) {
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = space->obstacles.items[i].box;
        }
        bool ordered = pawl_box_order(boxes, count, order, job->allocator);
        for (uint32_t i = 0; i < count; i++) {
            sorted[i] = space->obstacles.items[order[i]];
            boxes[i] = sorted[i].box;
        }
        for (uint32_t i = 0; i < count; i++) {
            space->obstacles.items[i] = sorted[i];
        }
        if (!ordered || !pawl_box_tree_build(&space->obstacle_tree, boxes, count, job->allocator)) {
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
    PUSH(job, space->obstacles,
         (Obstacle){rect_box(box_rect(world), world.min[2] - 1, world.min[2]),
                    .footing = FOOTING_VOID});
    index_obstacles(space);
    for (size_t i = 0; i < space->obstacles.count && !job->failed; i++) {
        add_cells_on(space, &space->obstacles.items[i]);
    }
    Box *boxes = pawl_job_alloc(job, space->cells.count, sizeof *boxes);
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
                PUSH(space->job, space->neighbours, k);
            }
        }
    }
    PUSH(space->job, space->cells, (Cell){.first_neighbour = (uint32_t)space->neighbours.count});
}

void pawl_space_free(Space *space)
{
    const PawlAllocator *allocator = space->job->allocator;
    pawl_free(allocator, space->obstacles.items);
    pawl_free(allocator, space->cells.items);
    pawl_free(allocator, space->neighbours.items);
    pawl_free(allocator, space->overhead.items);
    pawl_box_tree_free(&space->obstacle_tree, allocator);
    pawl_box_tree_free(&space->cell_tree, allocator);
    *space = (Space){space->job, space->growth};
}
