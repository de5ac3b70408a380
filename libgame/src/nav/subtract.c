/* Subtracting rectangles from a rectangle: cut it into up to four parts round one cutter, and
 * recurse into each part with the cutters that overlap it. */
#include "bake.h"

enum { FEW_CUTTERS = 32, MAX_DEPTH = 1000 };

/* The largest cutter leaves the fewest pieces. Among many small ones, the middle one is taken: they
 * come in spatial order, so it splits the rest about evenly. */
static Rect choose_cutter(const Rect *cutters, size_t count, Rect rect)
{
    size_t best = 0;
    int64_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t area = rect_area(cutters[i]);
        best = area > largest ? i : best;
        largest = area > largest ? area : largest;
    }
    return cutters[count > FEW_CUTTERS && largest < rect_area(rect) / 8 ? count / 2 : best];
}

/* `cutters` is a stack. The caller's are those from `first` on; this call pushes the ones that
 * overlap `rect`, and pops them before it returns. */
static void subtract(Bake *bake, Rect rect, Rects *cutters, size_t first, Rects *out, int depth)
{
    size_t end = cutters->count;
    if (depth > MAX_DEPTH || out->count > bake->area_limit) {
        bake->job.failed = true;
    }
    if (!pawl_array_reserve(bake->job.allocator, cutters, end - first)) {
        job_out_of_memory(&bake->job);
    }
    if (!job_spend(&bake->job, end - first + 1)) {
        return;
    }
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        Rect common = rect_common(rect, cutters->items[i]);
        cutters->items[end + count] = common;
        count += !rect_is_empty(common);
    }
    if (count == 0) {
        job_push(&bake->job, out, rect);
        return;
    }
    Rect hole = choose_cutter(cutters->items + end, count, rect);
    cutters->count = end + count;
    /* Cutting across the longer side first keeps the pieces squarish. */
    int axis = rect.max[1] - rect.min[1] > rect.max[0] - rect.min[0];
    for (int pass = 0; pass < 2; pass++, axis = !axis) {
        Rect before = rect;
        Rect after = rect;
        before.max[axis] = rect.min[axis] = hole.min[axis];
        after.min[axis] = rect.max[axis] = hole.max[axis];
        if (!rect_is_empty(before)) {
            subtract(bake, before, cutters, end, out, depth + 1);
        }
        if (!rect_is_empty(after)) {
            subtract(bake, after, cutters, end, out, depth + 1);
        }
    }
    cutters->count = end;
}

void pawl_bake_subtract(Bake *bake, Rect rect, Rects *cutters, Rects *out)
{
    subtract(bake, rect, cutters, 0, out, 0);
}
