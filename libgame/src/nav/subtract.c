/* Subtracting convex polygons from one, as a binary space partition does: cut a piece off along
 * each edge of one cutter, and recurse into each piece with the cutters that may overlap it. */
#include "polygon.h"

enum { FEW_CUTTERS = 32, MAX_DEPTH = 1000, OVERLAP_WORK = 16 };

typedef struct Subtraction {
    CornerPool *pool;
    Polygons *cutters; /* a stack; each call pushes those that may overlap its piece */
    Polygons *out;
    size_t limit;
    int depth;
} Subtraction;

static void subtract(Subtraction *work, Polygon piece, size_t first);

/* The largest cutter leaves the fewest pieces. Among many small ones, the middle one is taken: they
 * come in spatial order, so it splits the rest about evenly. */
static size_t choose_cutter(const Polygon *cutters, size_t count, Rect rect)
{
    size_t best = 0;
    int64_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t area = rect_area(rect_common(rect, cutters[i].rect)) >> (cutters[i].count != 0);
        best = area > largest ? i : best;
        largest = area > largest ? area : largest;
    }
    return count > FEW_CUTTERS && largest < rect_area(rect) / 8 ? count / 2 : best;
}

/* A cutter that only grazes a piece misses it, but one that takes off a long, thin tip does not. */
static Polygon overlap(CornerPool *pool, Polygon piece, Polygon cutter)
{
    size_t mark = pool->corners.count;
    Polygon common = pawl_polygon_common(pool, piece, cutter, 0);
    Polygon hole = pawl_polygon_finish(pool, common, mark);
    if (polygon_is_empty(common) || !polygon_is_empty(hole)) {
        return hole;
    }
    bool grazes = polygon_is_empty(pawl_polygon_common(pool, piece, cutter, 1));
    pool->corners.count = mark;
    return grazes ? hole : pawl_polygon_common(pool, piece, cutter, 0);
}

/* The part of the piece that one of the cutters from `first` on covers, or nothing. Cutters that
 * turn out to miss it are popped. */
static Polygon find_hole(Subtraction *work, Polygon piece, size_t first)
{
    Polygons *cutters = work->cutters;
    while (cutters->count > first && job_spend(work->pool->job, cutters->count - first)) {
        Polygon *cutter = cutters->items + first;
        cutter += choose_cutter(cutter, cutters->count - first, piece.rect);
        if (!(piece.count | cutter->count)) {
            return (Polygon){.rect = rect_common(piece.rect, cutter->rect)};
        }
        job_spend(work->pool->job, OVERLAP_WORK);
        Polygon hole = overlap(work->pool, piece, *cutter);
        *cutter = cutters->items[--cutters->count];
        if (!polygon_is_empty(hole)) {
            return hole;
        }
    }
    return (Polygon){0};
}

/* Cutting across the longer side first keeps the pieces squarish. */
static void cut_round_rect(Subtraction *work, Rect rect, Rect hole, size_t first)
{
    int axis = rect.max[1] - rect.min[1] > rect.max[0] - rect.min[0];
    for (int pass = 0; pass < 2; pass++, axis = !axis) {
        Rect before = rect;
        Rect after = rect;
        before.max[axis] = rect.min[axis] = hole.min[axis];
        after.min[axis] = rect.max[axis] = hole.max[axis];
        if (!rect_is_empty(before)) {
            subtract(work, (Polygon){.rect = before}, first);
        }
        if (!rect_is_empty(after)) {
            subtract(work, (Polygon){.rect = after}, first);
        }
    }
}

static Linear edge_of(const CornerPool *pool, Polygon polygon, uint32_t edge)
{
    Point own[4];
    rect_corners(polygon.rect, own);
    const Point *corners = polygon.count ? pool->corners.items + polygon.first : own;
    uint32_t count = polygon.count ? polygon.count : 4;
    return edge_half_plane(corners[edge % count], corners[(edge + 1) % count]);
}

/* Subtracts from the part of a piece that is beyond an edge of the hole, and returns the rest. */
static Polygon cut_along(Subtraction *work, Polygon piece, Linear edge, size_t first)
{
    CornerPool *pool = work->pool;
    size_t mark = pool->corners.count;
    Polygon beyond = pawl_polygon_clip(pool, piece, linear_sub(linear_constant(0), edge));
    beyond = pawl_polygon_finish(pool, beyond, mark);
    if (polygon_is_empty(beyond)) {
        return piece;
    }
    subtract(work, beyond, first);
    mark = pool->corners.count;
    return pawl_polygon_finish(pool, pawl_polygon_clip(pool, piece, edge), mark);
}

/* Starts at the longest edge, whose line strays least from the hole. Each next edge is halfway
 * between two that are done, since going straight round would leave long, thin wedges. */
static void cut_round_polygon(Subtraction *work, Polygon piece, Polygon hole, size_t first)
{
    CornerPool *pool = work->pool;
    uint32_t count = hole.count ? hole.count : 4;
    uint32_t start = 0;
    double longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        Linear edge = edge_of(pool, hole, i);
        double length = edge.x * edge.x + edge.z * edge.z;
        start = length > longest ? i : start;
        longest = length > longest ? length : longest;
    }
    piece = cut_along(work, piece, edge_of(pool, hole, start), first);
    for (uint32_t stride = 1U << (31 - __builtin_clz(count - 1)); stride > 0; stride /= 2) {
        for (uint32_t i = stride; i < count; i += 2 * stride) {
            piece = cut_along(work, piece, edge_of(pool, hole, start + i), first);
        }
    }
}

/* The caller's cutters are those from `first` on. */
static void subtract(Subtraction *work, Polygon piece, size_t first)
{
    Job *job = work->pool->job;
    Polygons *cutters = work->cutters;
    size_t end = cutters->count;
    job->failed |= work->depth > MAX_DEPTH || work->out->count > work->limit;
    if (!pawl_array_reserve(job->allocator, cutters, end - first)) {
        job_out_of_memory(job);
    }
    if (!job_spend(job, end - first + 1)) {
        return;
    }
    size_t top = end;
    for (size_t i = first; i < end; i++) {
        cutters->items[top] = cutters->items[i];
        top += !rect_is_empty(rect_common(piece.rect, cutters->items[i].rect));
    }
    cutters->count = top;
    Polygon hole = find_hole(work, piece, end);
    work->depth++;
    if (polygon_is_empty(hole)) {
        job_push(job, work->out, piece);
    } else if (!(piece.count | hole.count)) {
        cut_round_rect(work, piece.rect, hole.rect, end);
    } else if (!polygons_are_same(hole, piece)) {
        cut_round_polygon(work, piece, hole, end);
    }
    work->depth--;
    cutters->count = end;
}

void pawl_polygon_subtract(CornerPool *pool, Polygon polygon, Polygons *cutters, Polygons *out,
                           size_t limit)
{
    subtract(&(Subtraction){.pool = pool, .cutters = cutters, .out = out, .limit = limit}, polygon,
             0);
}
