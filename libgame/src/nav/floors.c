/* Finding where a body can stand: each gentle face on top of a grown brush, less the grown brushes
 * in the way, split into firm floor and brinks where the body overhangs a drop. A grown brush is
 * convex, so what it takes from a face is one convex polygon, the cutter. */
#include "bake.h"

/* Tops that differ by less than both of these are one floor. */
#define SAME_SLOPE 2e-5
#define SAME_HEIGHT 0.3

/* A face on top of a grown brush, or a part of one. */
typedef struct Face {
    Polygon polygon;
    uint32_t bound; /* which of the brush's it is */
    BakeArea model; /* for its areas, with the bounds of the whole */
} Face;

/* `apart` is the difference of two tops. Each brush gets the same answer about the other. */
static bool coincide(const Bake *bake, Linear apart, uint32_t brush, uint32_t other)
{
    if (fabs(apart.x) + fabs(apart.z) > SAME_SLOPE) {
        return false;
    }
    Rect common =
        rect_common(box_rect(bake->brushes[brush].box), box_rect(bake->brushes[other].box));
    Point middle = {(common.min[0] + common.max[0]) * 0.5, (common.min[1] + common.max[1]) * 0.5};
    return fabs(linear_at(apart, middle)) < SAME_HEIGHT;
}

/* Where two tops coincide, the floor is the level's, else the larger's, else the first's. */
static bool wins_tie(const Bake *bake, uint32_t brush, uint32_t rival)
{
    bool rival_is_obstacle = rival >= bake->level_brush_count;
    if ((brush >= bake->level_brush_count) != rival_is_obstacle) {
        return rival_is_obstacle;
    }
    int64_t lead = rect_area(brush_in_the_way(bake, brush).rect) -
                   rect_area(brush_in_the_way(bake, rival).rect);
    return lead != 0 ? lead > 0 : brush < rival;
}

/* The part of a floor that is inside a grown brush. On its own brush, that is its face. */
static Polygon part_inside(Bake *bake, const Face *floor, const GrownBrush *grown)
{
    uint32_t brush = (uint32_t)(grown->brush - bake->brushes);
    uint32_t own = floor->model.brush;
    Linear top = floor->model.top;
    size_t mark = bake->pool.corners.count;
    Polygon part = pawl_polygon_clip_to_rect(&bake->pool, floor->polygon, grown->rect);
    for (uint32_t i = 0; i < grown->bound_count && !polygon_is_empty(part); i++) {
        Bound bound = pawl_bake_bound(bake, grown, i);
        Linear half_plane = bound_half_plane(bound, top, top);
        if (bound.facing != FACING_UP || !coincide(bake, half_plane, own, brush)) {
            part = pawl_polygon_clip(&bake->pool, part, half_plane);
        } else if (brush == own ? i < floor->bound : wins_tie(bake, own, brush)) {
            part = (Polygon){0};
        }
    }
    job_spend(&bake->job, grown->bound_count);
    return pawl_polygon_finish(&bake->pool, part, mark);
}

/* The same, sooner for a box against a level floor, where the result may reach outside the floor.
 */
static inline Polygon part_covered(Bake *bake, const Face *floor, const GrownBrush *grown)
{
    if (grown->bound_count > FIRST_PLANE_BOUND || !linear_is_constant(floor->model.top)) {
        return part_inside(bake, floor, grown);
    }
    int32_t height = floor->model.lowest;
    int32_t top = grown->brush->box.max[2] + grown->up;
    uint32_t brush = (uint32_t)(grown->brush - bake->brushes);
    bool covers = grown->brush->box.min[2] - grown->down < height &&
                  (top > height || (top == height && wins_tie(bake, brush, floor->model.brush)));
    return covers ? (Polygon){.rect = rect_common(floor->polygon.rect, grown->rect)} : (Polygon){0};
}

/* Adds the cutter that a brush makes in a floor, and lowers the floor's headroom. False if nothing
 * is left of the floor. */
static inline bool cut_by(Bake *bake, Face *floor, uint32_t index)
{
    GrownBrush grown = brush_in_the_way(bake, index);
    int32_t bottom = grown.brush->box.min[2];
    if (bottom >= floor->model.lowest + bake->height - 1 || grown.brush->overhangs) {
        floor->model.clear_to = int_min(floor->model.clear_to, bottom);
    }
    if (grown.brush->box.max[2] < floor->model.lowest ||
        bottom - bake->height > floor->model.highest) {
        return true;
    }
    Polygon cutter = part_covered(bake, floor, &grown);
    if (polygon_is_empty(cutter)) {
        return true;
    }
    job_push(&bake->job, &bake->cutters, cutter);
    return cutter.count ? !polygons_are_same(cutter, floor->polygon)
                        : !rect_contains(cutter.rect, floor->polygon.rect);
}

static void subtract(Bake *bake, Polygon polygon, Polygons *cutters, Polygons *out)
{
    out->count = 0;
    pawl_polygon_subtract(&bake->pool, polygon, cutters, out, bake->area_limit);
}

static void add_pieces(Bake *bake, const BakeArea *model, const Polygons *pieces)
{
    for (size_t i = 0; i < pieces->count; i++) {
        pawl_bake_add_piece(bake, model, pieces->items[i]);
    }
}

void pawl_bake_cut_area(Bake *bake, const BakeArea *area)
{
    CornerPool *pool = &bake->pool;
    pool->corners.count = bake->cutters.count = 0;
    Face floor = {.polygon = {.rect = area->rect}, .model = *area};
    if (area->corner_count) {
        Polygon whole = pawl_polygon_from_corners(pool, area->corners, area->corner_count);
        floor.polygon =
            pawl_polygon_finish(pool, pawl_polygon_clip_to_rect(pool, whole, area->rect), 0);
    }
    BrushWalk walk = obstacle_walk(bake, obstacles_affecting(bake, bake_area_box(area)));
    for (uint32_t brush = 0; brush_next(bake, &walk, &brush);) {
        if (!cut_by(bake, &floor, brush)) {
            return;
        }
    }
    if (!polygon_is_empty(floor.polygon)) {
        subtract(bake, floor.polygon, &bake->cutters, &bake->pieces);
        add_pieces(bake, &floor.model, &bake->pieces);
    }
}

/* Finds the parts of the floor in which a brush of `beneath` is just under the body's middle. */
static void find_supports(Bake *bake, const Face *floor, int32_t own_depth)
{
    bake->supports.count = 0;
    for (size_t i = 0; i < bake->beneath.count; i++) {
        uint32_t index = bake->beneath.items[i];
        const BakeBrush *brush = &bake->brushes[index];
        int32_t depth = brush->plane_count
                            ? int_max(own_depth, pawl_bake_support_depth(bake, brush))
                            : own_depth;
        GrownBrush grown = grown_brush(bake, index, 0, depth, 1);
        Polygon support = part_covered(bake, floor, &grown);
        if (!polygon_is_empty(support)) {
            job_push(&bake->job, &bake->supports, support);
        }
    }
}

static void split_firm_from_brink(Bake *bake, Face *floor, int32_t own_depth)
{
    const BakeBrush *own = &bake->brushes[floor->model.brush];
    bool has_supports = false;
    for (size_t i = 0; i < bake->pieces.count; i++) {
        Polygon piece = bake->pieces.items[i];
        floor->model.brink = false;
        if ((!own->plane_count || own->terrain) && rect_contains(box_rect(own->box), piece.rect)) {
            pawl_bake_add_piece(bake, &floor->model, piece);
            continue;
        }
        if (!has_supports) {
            find_supports(bake, floor, own_depth);
            has_supports = true;
        }
        size_t mark = bake->pool.corners.count;
        subtract(bake, piece, &bake->supports, &bake->brinks);
        subtract(bake, piece, &bake->brinks, &bake->firm);
        add_pieces(bake, &floor->model, &bake->firm);
        floor->model.brink = true;
        add_pieces(bake, &floor->model, &bake->brinks);
        bake->pool.corners.count = mark;
    }
}

static void add_face(Bake *bake, Face *floor)
{
    BakeArea *model = &floor->model;
    pawl_bake_measure(bake, model, floor->polygon);
    if (!boxes_touch(bake->region, bake_area_box(model))) {
        return;
    }
    model->clear_to = model->highest + bake->height + bake->drop + 1;
    bake->cutters.count = bake->beneath.count = 0;
    int32_t depth = pawl_bake_support_depth(bake, &bake->brushes[model->brush]);
    BrushWalk walk = brush_walk(bake, rect_box(rect_grown(model->rect, bake->radius, bake->radius),
                                               model->lowest - depth, model->clear_to));
    for (uint32_t index = 0; brush_next(bake, &walk, &index) && job_spend(&bake->job, 4);) {
        const BakeBrush *brush = &bake->brushes[index];
        if (index != model->brush && !cut_by(bake, floor, index)) {
            return;
        }
        if ((brush->plane_count ? brush->box.min[2] : brush->box.max[2]) <= model->highest) {
            job_push(&bake->job, &bake->beneath, index);
        }
    }
    subtract(bake, floor->polygon, &bake->cutters, &bake->pieces);
    split_firm_from_brink(bake, floor, depth);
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
        if (!brush->plane_count && !other->plane_count &&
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
    GrownBrush grown = brush_in_the_way(bake, brush);
    for (uint32_t i = 0; i < grown.bound_count && !bake->job.failed; i++) {
        Bound bound = pawl_bake_bound(bake, &grown, i);
        if (!bound.walkable) {
            continue;
        }
        Face floor = {.polygon = {.rect = grown.rect},
                      .bound = i,
                      .model = {.top = bound.linear, .brush = brush}};
        bake->pool.corners.count = 0;
        if (grown.bound_count > FIRST_PLANE_BOUND) {
            floor.polygon = part_inside(bake, &floor, &grown);
        }
        if (!polygon_is_empty(floor.polygon)) {
            add_face(bake, &floor);
        }
        bake->job.failed |= bake->areas.count > bake->area_limit;
    }
}
