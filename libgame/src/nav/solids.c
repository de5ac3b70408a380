/* From brushes to the solids that a body's middle cannot enter. */
#include "bake.h"

enum {
    ROUNDING_ERROR = 60, /* how far a rounded corner may stand out from the true one */
    MAX_ROUNDING_STEPS = 32,
};

static Surface brush_top(const PawlBrush *brush, Box box)
{
    if (brush->ramp == PAWL_RAMP_NONE) {
        return surface_flat(box.max[2]);
    }
    int axis = brush->ramp == PAWL_RAMP_POS_Z || brush->ramp == PAWL_RAMP_NEG_Z;
    bool rises = brush->ramp == PAWL_RAMP_POS_X || brush->ramp == PAWL_RAMP_POS_Z;
    double slope = (double)(box.max[2] - box.min[2]) / (box.max[axis] - box.min[axis]);
    slope = rises ? slope : -slope;
    return (Surface){box.min[2] - slope * (rises ? box.min[axis] : box.max[axis]), slope, axis};
}

/* However thin, a brush is at least a millimetre thick. */
static Box brush_box(const PawlBrush *brush)
{
    static const int world_axis[3] = {0, 2, 1};
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        double at = brush->at.raw[world_axis[axis]];
        double half = brush->size.raw[world_axis[axis]] * 0.5;
        box.max[axis] = millimetres(at + half);
        box.min[axis] = int_min(millimetres(at - half), box.max[axis] - 1);
    }
    return box;
}

static bool brush_counts(const PawlBrush *brush, uint32_t layers)
{
    return brush->solid && (layers == 0 || (brush->layer & layers)) && brush->size.x > 0 &&
           brush->size.y > 0 && brush->size.z > 0;
}

void pawl_bake_blocks(Bake *bake, const PawlNavDesc *desc, const Block *kept, const bool *unsteady)
{
    size_t most = bake->kept_blocks + desc->brush_count;
    Box *boxes = pawl_job_alloc(&bake->job, most, sizeof *boxes);
    uint32_t *sources = pawl_job_alloc(&bake->job, desc->brush_count, 2 * sizeof *sources);
    bake->blocks = pawl_job_alloc(&bake->job, most + 1, sizeof *bake->blocks);
    if (boxes && sources && bake->blocks) {
        uint32_t *order = sources + desc->brush_count;
        uint32_t count = 0;
        for (uint32_t i = 0; i < desc->brush_count; i++) {
            if (brush_counts(&desc->brushes[i], desc->layers)) {
                sources[count] = i;
                boxes[count++] = brush_box(&desc->brushes[i]);
            }
        }
        bool ordered = pawl_box_order(boxes, count, order, bake->job.allocator);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t source = sources[order[i]];
            Box box = boxes[order[i]];
            bake->blocks[bake->kept_blocks + i] =
                (Block){box, brush_top(&desc->brushes[source], box),
                        .unsteady = unsteady && unsteady[source]};
        }
        for (uint32_t i = 0; kept && i < bake->kept_blocks; i++) {
            bake->blocks[i] = kept[i];
        }
        bake->block_count = bake->kept_blocks + count;
        for (uint32_t i = 0; i < bake->block_count; i++) {
            boxes[i] = bake->blocks[i].box;
        }
        if (!ordered || !pawl_box_tree_build(&bake->block_tree, boxes, bake->block_count,
                                             bake->job.allocator)) {
            job_out_of_memory(&bake->job);
        }
    }
    pawl_free(bake->job.allocator, boxes);
    pawl_free(bake->job.allocator, sources);
}

/* Whether a round body fits between a corner of this block and one of another where a box would
 * not. Only then is it worth the rectangles that rounded corners take. */
static bool has_diagonal_gap(Bake *bake, Box box)
{
    int32_t width = 2 * bake->radius;
    int32_t reach = width + ROUNDING_ERROR;
    int64_t least = width + ROUNDING_ERROR;
    Box around = rect_box(rect_grown(box_rect(box), reach, reach), box.min[2] - bake->height,
                          box.max[2] + bake->height);
    TreeWalk walk = tree_walk(&bake->block_tree, around);
    for (uint32_t other = 0; tree_next(&walk, &other) && job_spend(&bake->job, 1);) {
        Rect between = rect_common(box_rect(box), box_rect(bake->blocks[other].box));
        int64_t x = between.min[0] - between.max[0];
        int64_t z = between.min[1] - between.max[1];
        if (x > 0 && z > 0 && x * x + z * z >= least * least) {
            return true;
        }
    }
    return false;
}

static bool is_walkable(const Bake *bake, double slope)
{
    double least = bake->body.min_ground_normal_y;
    return least * least * (1 + slope * slope) < 1;
}

/* A box rests on a ramp by its uphill edge, so the slope comes early and a level top follows it. */
static void add_grown(Bake *bake, const Block *block, int32_t x, int32_t z)
{
    Rect level = rect_grown(box_rect(block->box), x, z);
    Surface top = block->top;
    bool walkable = is_walkable(bake, top.slope);
    bool of_obstacle = bake->kept_blocks > 0;
    if (top.slope != 0 && (walkable || block->box.max[2] - block->box.min[2] > bake->step)) {
        int32_t grown = top.axis ? z : x;
        Rect sloping = level;
        if (top.slope > 0) {
            sloping.max[top.axis] = level.min[top.axis] = level.max[top.axis] - 2 * grown;
        } else {
            sloping.min[top.axis] = level.max[top.axis] = level.min[top.axis] + 2 * grown;
        }
        PUSH(&bake->job, bake->solids,
             (Solid){sloping, surface_raised(top, fabs(top.slope) * grown), walkable, of_obstacle});
    }
    PUSH(&bake->job, bake->solids,
         (Solid){level, surface_flat(block->box.max[2]), true, of_obstacle});
}

/* Overlapping rectangles whose corners make a staircase just outside the body's circle. */
static void add_rounded(Bake *bake, const Block *block)
{
    double square = (double)bake->radius * bake->radius;
    double spare = (2.0 * bake->radius + ROUNDING_ERROR) * ROUNDING_ERROR;
    int32_t steps = int_min((int32_t)(square / spare) + 1, MAX_ROUNDING_STEPS);
    for (int32_t i = 0; i < steps; i++) {
        add_grown(bake, block, nearest_whole(sqrt(square * (steps - i) / steps)),
                  nearest_whole(sqrt(square * (i + 1) / steps)));
    }
}

void pawl_bake_solids(Bake *bake)
{
    for (uint32_t i = bake->kept_blocks; i < bake->block_count && !bake->job.failed; i++) {
        Block *block = &bake->blocks[i];
        double slope = is_walkable(bake, block->top.slope) ? fabs(block->top.slope) : 0;
        block->first_solid = (uint32_t)bake->solids.count;
        block->firm_depth = int_max(bake->step, nearest_whole(slope * bake->radius)) + 2;
        if (bake->body.round && has_diagonal_gap(bake, block->box)) {
            add_rounded(bake, block);
        } else {
            add_grown(bake, block, bake->radius, bake->radius);
        }
    }
    if (bake->blocks) {
        bake->blocks[bake->block_count].first_solid = (uint32_t)bake->solids.count;
    }
}
