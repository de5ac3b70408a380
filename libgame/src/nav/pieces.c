/* Making areas of a convex piece of floor: a grid cuts it down to size, and diagonals to four
 * corners. */
#include "bake.h"

enum {
    /* A field stores one turn for each area, so large areas would make routes crooked. */
    AREA_SIDE = 6000,
    MAX_SPLITS = 4, /* on each axis, which bounds the areas of a very wide floor */
};

void pawl_bake_measure(const Bake *bake, BakeArea *area, Polygon polygon)
{
    area->rect = polygon.rect;
    if (linear_is_constant(area->top)) {
        area->lowest = area->highest = nearest_whole(area->top.base);
        return;
    }
    Point own[4];
    rect_corners(polygon.rect, own);
    const Point *corners = polygon.count ? bake->pool.corners.items + polygon.first : own;
    area->lowest = INT32_MAX;
    area->highest = INT32_MIN;
    for (uint32_t i = 0; i < (polygon.count ? polygon.count : 4); i++) {
        int32_t height = nearest_whole(linear_at(area->top, corners[i]));
        area->lowest = int_min(area->lowest, height);
        area->highest = int_max(area->highest, height);
    }
}

static void add_area(Bake *bake, const BakeArea *model, Polygon polygon)
{
    if (polygon_is_empty(polygon)) {
        return;
    }
    if (!pawl_array_push(bake->job.allocator, &bake->areas, *model)) {
        job_out_of_memory(&bake->job);
        return;
    }
    BakeArea *area = &bake->areas.items[bake->areas.count - 1];
    pawl_bake_measure(bake, area, polygon);
    area->corner_count = (uint8_t)polygon.count;
    for (uint32_t i = 0; i < polygon.count; i++) {
        area->corners[i] = bake->pool.corners.items[polygon.first + i];
    }
}

/* The first of `span` + 1 corners in a row whose ends are nearest to each other. */
static uint32_t shortest_diagonal(const Point *corners, uint32_t count, uint32_t span)
{
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        Point diagonal = point_sub(corners[(i + span) % count], corners[i]);
        double length = point_dot(diagonal, diagonal);
        best = length < least ? i : best;
        least = length < least ? length : least;
    }
    return best;
}

/* Overwrites the polygon's corners. */
static void add_quadrilaterals(Bake *bake, const BakeArea *model, Polygon polygon)
{
    CornerPool *pool = &bake->pool;
    if (polygon.count <= FLOOR_CORNERS) {
        add_area(bake, model, polygon);
        return;
    }
    for (uint32_t count = polygon.count; count > 2 && job_spend(&bake->job, count);) {
        Point *corners = pool->corners.items + polygon.first;
        uint32_t taken = count < FLOOR_CORNERS ? count : FLOOR_CORNERS;
        uint32_t first = shortest_diagonal(corners, count, taken - 1);
        Point part[FLOOR_CORNERS];
        for (uint32_t i = 0; i < taken; i++) {
            part[i] = corners[(first + i) % count];
        }
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t place = (i + count - first) % count;
            corners[left] = corners[i];
            left += place == 0 || place >= taken - 1;
        }
        count = left;
        add_area(bake, model, pawl_polygon_from_corners(pool, part, taken));
    }
}

void pawl_bake_add_piece(Bake *bake, const BakeArea *model, Polygon piece)
{
    CornerPool *pool = &bake->pool;
    Rect rect = piece.rect;
    int64_t size[2];
    int32_t parts[2];
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = rect.max[axis] - rect.min[axis];
        parts[axis] = int_min((int32_t)(size[axis] - 1) / AREA_SIDE + 1, MAX_SPLITS);
    }
    if (parts[0] * parts[1] == 1) {
        add_quadrilaterals(bake, model, piece);
        return;
    }
    size_t mark = pool->corners.count;
    for (int32_t i = 0; i < parts[0] * parts[1]; i++) {
        int32_t place[2] = {i % parts[0], i / parts[0]};
        Rect cell;
        for (int axis = 0; axis < 2; axis++) {
            cell.min[axis] = rect.min[axis] + (int32_t)(size[axis] * place[axis] / parts[axis]);
            cell.max[axis] =
                rect.min[axis] + (int32_t)(size[axis] * (place[axis] + 1) / parts[axis]);
        }
        Polygon part = pawl_polygon_clip_to_rect(pool, piece, cell);
        add_quadrilaterals(bake, model, pawl_polygon_finish(pool, part, mark));
        pool->corners.count = mark;
    }
}

static void finish_outline(const BakeArea *area, Outline *outline)
{
    uint32_t count = area->corner_count;
    Point sum = {0};
    for (uint32_t i = 0; i < FLOOR_CORNERS; i++) {
        uint32_t index = i < count ? i : count - 1;
        Point corner = area->corners[index];
        Linear edge = edge_half_plane(corner, area->corners[(index + 1) % count]);
        double length = linear_slope(edge);
        outline->corners[i] = pawl_vec2(metres(corner.x), metres(corner.z));
        outline->normals[i] = pawl_vec2((float)(edge.x / length), (float)(edge.z / length));
        sum = i < count ? (Point){sum.x + corner.x, sum.z + corner.z} : sum;
    }
    outline->middle = pawl_vec2(metres(sum.x / count), metres(sum.z / count));
}

Area pawl_bake_finish_area(const BakeArea *area, Outline *outline)
{
    Rect rect = area->rect;
    if (area->corner_count) {
        finish_outline(area, outline);
    }
    return (Area){
        .floor = {.min = {metres(rect.min[0]), metres(rect.min[1])},
                  .max = {metres(rect.max[0]), metres(rect.max[1])},
                  .height = metres(linear_at(area->top, (Point){rect.min[0], rect.min[1]})),
                  .slope = {(float)area->top.x, (float)area->top.z},
                  .outline = area->corner_count ? outline : NULL},
        .group = PAWL_NAV_NONE,
        .brink = area->brink,
        .near_brink = area->brink,
        .perch = true};
}
