/* Finds the visible faces of overlapping brushes by constructive solid geometry, as Quake's map
 * compiler does, but with a bounding volume hierarchy in place of a BSP tree:
 *
 * 1. Each side of each brush is split along a world grid, so that faces stay small enough to be
 *    culled and lightmapped one by one.
 * 2. Every brush that touches a piece is subtracted from it, by splitting the piece with each of
 *    that brush's planes and keeping what is outside. Of two coplanar sides, one is kept.
 * 3. Axis-aligned rectangles of one material are merged within a grid cell, in two passes.
 *
 * Subtraction has a budget. Past it, a piece is kept whole unless its corners and centre are all
 * hidden. pawl_face_outline removes T-junctions later, when a face is first drawn. */
#include "faces.h"

#include "geometry/order.h"

#include <string.h>

#define SMALLEST_CELL 8.0f
enum {
    SPARE_PIECES = 40000, /* that the grid may add before its cells are made larger */
    SPARE_WORK = 3000000, /* in comparisons of a fragment with a brush */
    WORK_PER_BRUSH = 100,
    ROUGH_WORK = 20000000, /* further comparisons before the brushes are refused */
    MOST_TRIES = 256       /* brushes at a point, or faces along an edge */
};

typedef PAWL_ARRAY(Polygon) Polygons;

typedef struct Csg {
    Faces *faces;
    const Brushes *brushes;
    const PawlAllocator *allocator;
    float cell;
    const Brush *brush; /* whose side is being clipped */
    Plane plane;
    Polygons fragments, survivors;
    int64_t work_left;
    bool failed;
} Csg;

static float cell_size(const Brushes *brushes)
{
    for (int doublings = 0;; doublings++) {
        float cell = ldexpf(SMALLEST_CELL, doublings);
        double pieces = 0;
        for (size_t i = 0; i < brushes->count; i++) {
            PawlVec3 n = vadd(vscale(bounds_size(brushes->items[i].bounds), 1 / cell), vall(1));
            pieces += 2 * (n.x * n.y + n.y * n.z + n.z * n.x);
        }
        if (pieces <= 18.0 * brushes->count + SPARE_PIECES) {
            return cell;
        }
    }
}

static void add_face(Csg *csg, const Polygon *polygon)
{
    Faces *faces = csg->faces;
    Face face = {csg->plane,     pawl_polygon_bounds(polygon), faces->corners.count,
                 polygon->count, csg->brush->material,         csg->brush->opaque};
    face.axis_aligned = polygon->count == 4 && glms_vec3_max(vabs(face.plane.normal)) == 1;
    for (int i = 0; i < polygon->count; i++) {
        PawlVec3 corner = polygon->corners[i];
        PawlVec3 inset = vmin(vsub(corner, face.bounds.min), vsub(face.bounds.max, corner));
        face.axis_aligned &= vzero(inset);
        csg->failed |= !pawl_array_push(csg->allocator, &faces->corners, corner);
    }
    csg->failed |= !pawl_array_push(csg->allocator, &faces->list, face);
}

/* Of two sides in one plane, facing one way, the opaque one shows, or else the later. */
static bool outranks(const Brush *a, const Brush *b)
{
    return a->opaque != b->opaque ? a->opaque : a > b;
}

/* The planes that bound the part of the side which `other` hides. Returns how many, or -1. */
static int hiding_planes(const Csg *csg, const Polygon *piece, const Brush *other,
                         Plane planes[MAX_BRUSH_PLANES])
{
    if (other == csg->brush || (!other->opaque && other->material != csg->brush->material)) {
        return -1;
    }
    int count = pawl_scenery_brush_planes(other, planes);
    for (int i = 0; i < count; i++) {
        float facing = vdot(planes[i].normal, csg->plane.normal);
        bool level = fabsf(facing) > 0.9999f;
        for (int corner = 0; level && corner < piece->count; corner++) {
            level = fabsf(plane_distance(planes[i], piece->corners[corner])) < 2 * ON_PLANE;
        }
        if (level && facing > 0 && !outranks(other, csg->brush)) {
            return -1;
        }
        if (level) {
            planes[i--] = planes[--count];
        }
    }
    return count;
}

static void subtract(Csg *csg, const Polygon *fragment, const Plane *planes, int count)
{
    Polygons *survivors = &csg->survivors;
    if (!pawl_array_reserve(csg->allocator, survivors, MAX_BRUSH_PLANES)) {
        csg->failed = true;
        return;
    }
    size_t before = survivors->count;
    Polygon rest = *fragment;
    for (int i = 0; i < count && rest.count > 0; i++) {
        Polygon *outside = &survivors->items[survivors->count];
        pawl_polygon_split(&rest, planes[i], outside);
        survivors->count += outside->count > 0;
    }
    if (rest.count == 0) {
        survivors->items[before] = *fragment;
        survivors->count = before + 1;
    }
}

static bool hides_point(Csg *csg, const Polygon *piece, PawlVec3 point)
{
    BvhSearch search = bvh_search(&csg->brushes->bvh, (PawlBounds){point, point});
    for (int tries = 0; tries < MOST_TRIES && pawl_scene_bvh_next(&search); tries++) {
        csg->work_left--;
        Plane planes[MAX_BRUSH_PLANES];
        int count = hiding_planes(csg, piece, &csg->brushes->items[search.index], planes);
        while (count > 0 && plane_distance(planes[count - 1], point) < 0) {
            count--;
        }
        if (count == 0) {
            return true;
        }
    }
    return false;
}

/* The fallback once the budget is spent: tests only the corners and the centre. */
static bool seems_hidden(Csg *csg, const Polygon *piece)
{
    PawlVec3 middle =
        vmix(piece->corners[0], vmix(piece->corners[1], piece->corners[2], 0.6f), 0.6f);
    bool hidden = hides_point(csg, piece, middle);
    for (int i = 0; hidden && i < piece->count; i++) {
        hidden = hides_point(csg, piece, vmix(piece->corners[i], middle, 0.001f));
    }
    return hidden;
}

static void clip_piece(Csg *csg, const Polygon *piece)
{
    if (csg->work_left <= 0 && seems_hidden(csg, piece)) {
        return;
    }
    Polygons *fragments = &csg->fragments;
    fragments->count = 0;
    csg->failed |= !pawl_array_push(csg->allocator, fragments, *piece);
    BvhSearch search = bvh_search(&csg->brushes->bvh, pawl_polygon_bounds(piece));
    while (csg->work_left-- > 0 && fragments->count > 0 && pawl_scene_bvh_next(&search)) {
        Plane planes[MAX_BRUSH_PLANES];
        int count = hiding_planes(csg, piece, &csg->brushes->items[search.index], planes);
        if (count < 0) {
            continue;
        }
        csg->survivors.count = 0;
        csg->work_left -= (int64_t)fragments->count;
        for (size_t i = 0; i < fragments->count; i++) {
            subtract(csg, &fragments->items[i], planes, count);
        }
        Polygons spent = *fragments;
        *fragments = csg->survivors;
        csg->survivors = spent;
    }
    for (size_t i = 0; i < fragments->count; i++) {
        add_face(csg, &fragments->items[i]);
    }
}

static float cell_of(float coordinate, float cell)
{
    return floorf((coordinate + 2 * ON_PLANE) / cell);
}

static void split_along_grid(Csg *csg, Polygon polygon, int axis)
{
    if (axis == 3) {
        clip_piece(csg, &polygon);
        return;
    }
    float line = cell_of(pawl_polygon_bounds(&polygon).min.raw[axis], csg->cell) * csg->cell;
    while (polygon.count > 0 && !csg->failed) {
        line += csg->cell;
        Polygon rest;
        pawl_polygon_split(&polygon, axis_plane(axis, 1, line), &rest);
        if (polygon.count > 0) {
            split_along_grid(csg, polygon, axis + 1);
        }
        polygon = rest;
    }
}

/* A rectangle, and what it must share with another for the two to merge end to end. */
typedef struct Strip {
    float row[5]; /* its facing, plane, two sides and cell */
    float start;
    int along;
    Face *face;
} Strip;

static int compare_strips(const void *first, const void *second)
{
    const Strip *a = first;
    const Strip *b = second;
    ORDER_BY((uintptr_t)a->face->material, (uintptr_t)b->face->material)
    for (size_t i = 0; i < PAWL_COUNT(a->row); i++) {
        ORDER_BY(a->row[i], b->row[i])
    }
    ORDER_BY(a->start, b->start)
    return 0;
}

static Strip strip_of(Face *face, int pass, float cell)
{
    PawlVec3 normal = face->plane.normal;
    int axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
    int along = (axis + 1 + pass) % 3;
    int across = 3 - axis - along;
    PawlVec3 low = face->bounds.min;
    PawlVec3 high = face->bounds.max;
    return (Strip){{normal.raw[axis] * (axis + 1), low.raw[axis], low.raw[across], high.raw[across],
                    cell_of(low.raw[along], cell)},
                   low.raw[along],
                   along,
                   face};
}

static void merge_strips(Faces *faces, Strip *strips, size_t count)
{
    qsort(strips, count, sizeof *strips, compare_strips);
    for (size_t kept = 0, i = 1; i < count; i++) {
        Face *face = strips[kept].face;
        int along = strips[kept].along;
        Strip next = strips[kept];
        next.start = face->bounds.max.raw[along];
        if (compare_strips(&next, &strips[i]) != 0) {
            kept = i;
            continue;
        }
        face->bounds.max.raw[along] = strips[i].face->bounds.max.raw[along];
        strips[i].face->count = 0;
        for (uint32_t corner = face->first; corner < face->first + 4; corner++) {
            float *coordinate = &faces->corners.items[corner].raw[along];
            *coordinate = *coordinate == next.start ? face->bounds.max.raw[along] : *coordinate;
        }
    }
}

static bool merge_rectangles(Faces *faces, float cell, const PawlAllocator *allocator)
{
    Strip *strips = pawl_alloc(allocator, faces->list.count, sizeof *strips);
    for (int pass = 0; strips && pass < 2; pass++) {
        size_t count = 0;
        for (size_t i = 0; i < faces->list.count; i++) {
            if (faces->list.items[i].axis_aligned) {
                strips[count++] = strip_of(&faces->list.items[i], pass, cell);
            }
        }
        merge_strips(faces, strips, count);
        count = 0;
        for (size_t i = 0; i < faces->list.count; i++) {
            faces->list.items[count] = faces->list.items[i];
            count += faces->list.items[i].count > 0;
        }
        faces->list.count = count;
    }
    pawl_free(allocator, strips);
    return strips;
}

bool pawl_faces_build(Faces *faces, const Brushes *brushes, const PawlAllocator *allocator,
                      PawlError *error)
{
    Csg csg = {faces, brushes, allocator, cell_size(brushes),
               .work_left = SPARE_WORK + WORK_PER_BRUSH * (int64_t)brushes->count};
    for (size_t i = 0; i < brushes->count && !csg.failed && csg.work_left > -ROUGH_WORK; i++) {
        csg.brush = &brushes->items[i];
        Plane planes[MAX_BRUSH_PLANES];
        int count = pawl_scenery_brush_planes(csg.brush, planes);
        for (int side = 0; side < count; side++) {
            csg.plane = planes[side];
            split_along_grid(&csg, pawl_scenery_brush_face(csg.brush, side), 0);
        }
    }
    pawl_array_free(allocator, &csg.fragments);
    pawl_array_free(allocator, &csg.survivors);
    if (csg.work_left <= -ROUGH_WORK) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the blocks overlap too much to be drawn: finding their faces is past the "
                         "limit of %d comparisons",
                         ROUGH_WORK);
    }
    if (csg.failed || !merge_rectangles(faces, csg.cell, allocator) ||
        !pawl_array_reserve(allocator, &faces->bvh.items, faces->list.count)) {
        return pawl_fail_memory(error);
    }
    for (uint32_t i = 0; i < faces->list.count; i++) {
        faces->bvh.items.items[i] = (BvhItem){faces->list.items[i].bounds, i};
    }
    faces->bvh.items.count = faces->list.count;
    return pawl_scene_bvh_build(&faces->bvh, allocator) || pawl_fail_memory(error);
}

void pawl_faces_free(Faces *faces, const PawlAllocator *allocator)
{
    pawl_array_free(allocator, &faces->list);
    pawl_array_free(allocator, &faces->corners);
    pawl_scene_bvh_free(&faces->bvh, allocator);
}

/* Adds `point`, in order, if it lies within the edge that starts at the outline's item `start`. */
static void insert_on_edge(Outline *outline, size_t start, PawlVec3 end, PawlVec3 point)
{
    PawlVec3 from = outline->items[start];
    PawlVec3 way = vunit(vsub(end, from));
    float distance = vdot(vsub(point, from), way);
    if (distance < ON_PLANE || vdot(vsub(end, point), way) < ON_PLANE ||
        vlength(vsub(point, valong(from, way, distance))) > ON_PLANE) {
        return;
    }
    size_t at = start + 1;
    for (; at < outline->count; at++) {
        float gap = vdot(vsub(outline->items[at], point), way);
        if (fabsf(gap) < ON_PLANE) {
            return;
        }
        if (gap > 0) {
            break;
        }
    }
    memmove(outline->items + at + 1, outline->items + at, (outline->count++ - at) * sizeof point);
    outline->items[at] = point;
}

bool pawl_face_outline(const Faces *faces, const Face *face, Outline *outline,
                       const PawlAllocator *allocator)
{
    const PawlVec3 *corners = face_corners(faces, face);
    for (uint32_t i = 0; i < face->count; i++) {
        size_t start = outline->count;
        PawlVec3 end = corners[(i + 1) % face->count];
        if (!pawl_array_push(allocator, outline, corners[i])) {
            return false;
        }
        PawlBounds edge = bounds_grown(bounds_with((PawlBounds){end, end}, corners[i]), ON_PLANE);
        BvhSearch s = bvh_search(&faces->bvh, edge);
        for (int tries = 0; tries < MOST_TRIES && pawl_scene_bvh_next(&s); tries++) {
            const Face *other = &faces->list.items[s.index];
            if (!pawl_array_reserve(allocator, outline, other->count)) {
                return false;
            }
            for (uint32_t corner = 0; corner < other->count; corner++) {
                PawlVec3 point = face_corners(faces, other)[corner];
                if (bounds_touch(edge, (PawlBounds){point, point})) {
                    insert_on_edge(outline, start, end, point);
                }
            }
        }
    }
    return true;
}
