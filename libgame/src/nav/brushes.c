/* Growing brushes by a body's half width, which gives the space that its middle cannot enter. */
#include "bake.h"

enum {
    SKIN = 2,            /* more than the gap that a controller keeps */
    ROUNDING_ERROR = 60, /* how far a rounded corner may stand out from the true one */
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

static bool has_volume(const PawlBrush *brush)
{
    return brush->size.x > 0 && brush->size.y > 0 && brush->size.z > 0;
}

bool pawl_bake_brush(const PawlBrush *brush, BakeBrush *baked)
{
    Box box = brush_box(brush);
    *baked = (BakeBrush){.box = box, .top = brush_top(brush, box)};
    return has_volume(brush);
}

void pawl_bake_level_brushes(Bake *bake, const PawlNavDesc *desc)
{
    Box *boxes = job_alloc(&bake->job, desc->brush_count, sizeof *boxes);
    uint32_t *sources = job_alloc(&bake->job, desc->brush_count, 2 * sizeof *sources);
    bake->brushes = job_alloc(&bake->job, desc->brush_count, sizeof *bake->brushes);
    if (boxes && sources && bake->brushes) {
        uint32_t *order = sources + desc->brush_count;
        uint32_t count = 0;
        for (uint32_t i = 0; i < desc->brush_count; i++) {
            const PawlBrush *brush = &desc->brushes[i];
            if (brush->solid && (desc->layers == 0 || (brush->layer & desc->layers)) &&
                has_volume(brush)) {
                sources[count] = i;
                boxes[count++] = brush_box(brush);
            }
        }
        bool ordered = pawl_box_order(boxes, count, order, bake->job.allocator);
        for (uint32_t i = 0; i < count; i++) {
            pawl_bake_brush(&desc->brushes[sources[order[i]]], &bake->brushes[i]);
            boxes[i] = bake->brushes[i].box;
        }
        bake->level_brush_count = count;
        if (!ordered ||
            !pawl_box_tree_build(&bake->brush_tree, boxes, count, bake->job.allocator)) {
            job_out_of_memory(&bake->job);
        }
    }
    pawl_free(bake->job.allocator, boxes);
    pawl_free(bake->job.allocator, sources);
}

uint32_t pawl_bake_find_obstacles(Bake *bake, Box box)
{
    uint32_t queued = 0;
    for (uint32_t i = 0, count = pawl_box_grid_find(bake->obstacles, box); i < count; i++) {
        if (bake->obstacles->found[i] < bake->obstacle_limit) {
            heap_push(bake->obstacle_heap, queued++, 0, bake->obstacles->found[i]);
        }
    }
    return queued;
}

void pawl_bake_set_class(Bake *bake, PawlNavClass body)
{
    bake->body = body;
    bake->radius = millimetres(body.radius) + SKIN;
    bake->height = millimetres(body.height) + SKIN;
    bake->step = millimetres(body.step_height);
    bake->drop = int_max(millimetres(body.max_drop), bake->step);
    /* Overlapping rectangles whose corners make a staircase just outside the body's circle. */
    double square = (double)bake->radius * bake->radius;
    double spare = (2.0 * bake->radius + ROUNDING_ERROR) * ROUNDING_ERROR;
    int32_t steps = int_min((int32_t)(square / spare) + 1, MAX_ROUNDING_STEPS);
    for (int32_t i = 0; i < steps; i++) {
        bake->rounding[i][0] = nearest_whole(sqrt(square * (steps - i) / steps));
        bake->rounding[i][1] = nearest_whole(sqrt(square * (i + 1) / steps));
    }
    bake->rounding_steps = steps;
}

Box pawl_bake_rounding_reach(const Bake *bake, Box box)
{
    int32_t reach = 2 * bake->radius + ROUNDING_ERROR;
    return rect_box(rect_grown(box_rect(box), reach, reach), box.min[2] - bake->height,
                    box.max[2] + bake->height);
}

/* Rounded corners take more rectangles, so a brush gets them only if a round body fits between one
 * of its corners and another brush's, where a box would not. */
bool pawl_bake_needs_rounding(Bake *bake, uint32_t brush)
{
    if (!bake->body.round) {
        return false;
    }
    Box box = bake->brushes[brush].box;
    int64_t least = 2 * bake->radius + ROUNDING_ERROR;
    BrushWalk walk = brush_walk(bake, pawl_bake_rounding_reach(bake, box));
    for (uint32_t other = 0; brush_next(bake, &walk, &other) && job_spend(&bake->job, 1);) {
        Rect between = rect_common(box_rect(box), box_rect(bake->brushes[other].box));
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

int32_t pawl_bake_support_depth(const Bake *bake, double slope)
{
    bool rests_uphill = slope != 0 && is_walkable(bake, slope);
    return int_max(bake->step, rests_uphill ? nearest_whole(fabs(slope) * bake->radius) : 0) + 2;
}

/* Appends to the `count` parts so far, and returns the new count. A box rests on a ramp by its
 * uphill edge, so a grown ramp's slope starts early and a level part follows it. */
static inline uint32_t add_grown(const Bake *bake, uint32_t index, int32_t x, int32_t z,
                                 GrownBrush *parts, uint32_t count)
{
    const BakeBrush *brush = &bake->brushes[index];
    Rect level = rect_grown(box_rect(brush->box), x, z);
    Surface top = brush->top;
    if (top.slope != 0 &&
        (is_walkable(bake, top.slope) || brush->box.max[2] - brush->box.min[2] > bake->step)) {
        int32_t grown = top.axis ? z : x;
        Rect sloping = level;
        if (top.slope > 0) {
            sloping.max[top.axis] = level.min[top.axis] = level.max[top.axis] - 2 * grown;
        } else {
            sloping.min[top.axis] = level.max[top.axis] = level.min[top.axis] + 2 * grown;
        }
        parts[count] = (GrownBrush){sloping, surface_raised(top, fabs(top.slope) * grown), index,
                                    (uint8_t)count, is_walkable(bake, top.slope)};
        count++;
    }
    parts[count] =
        (GrownBrush){level, surface_flat(brush->box.max[2]), index, (uint8_t)count, true};
    return count + 1;
}

uint32_t pawl_bake_grow(const Bake *bake, uint32_t brush, GrownBrush parts[MAX_GROWN_PARTS])
{
    if (!bake->rounded[brush]) {
        return add_grown(bake, brush, bake->radius, bake->radius, parts, 0);
    }
    uint32_t count = 0;
    for (int32_t i = 0; i < bake->rounding_steps; i++) {
        count = add_grown(bake, brush, bake->rounding[i][0], bake->rounding[i][1], parts, count);
    }
    return count;
}
