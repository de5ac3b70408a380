/* Each side of each solid is cut along a grid, loses what other solids cover, and is then merged
 * with its like within its cell of the grid. */
#include "faces.h"

#include <string.h>

#define SMALLEST_CELL 8.0f
enum {
    SPARE_PIECES = 40000,   /* that the grid may add before its cells are made larger */
    SPARE_EFFORT = 3000000, /* in comparisons of a fragment with a solid */
    EFFORT_PER_SOLID = 100,
    ROUGH_EFFORT = 20000000, /* that may follow, before the solids are refused */
    MOST_TRIES = 256         /* solids at a point, or faces along an edge */
};

typedef LIST(Polygon) Polygons;

typedef struct Carver {
    Faces *faces;
    const Solids *solids;
    const PawlAllocator *allocator;
    float cell;
    const Solid *solid; /* whose side is being carved */
    Plane plane;
    Polygons fragments, survivors;
    int64_t effort_left;
    bool failed;
} Carver;

static float cell_size(const Solids *solids)
{
    for (int doublings = 0;; doublings++) {
        float cell = ldexpf(SMALLEST_CELL, doublings);
        double pieces = 0;
        for (size_t i = 0; i < solids->count; i++) {
            PawlVec3 n = vadd(vscale(bounds_size(solids->items[i].bounds), 1 / cell), vall(1));
            pieces += 2 * (n.x * n.y + n.y * n.z + n.z * n.x);
        }
        if (pieces <= 18.0 * solids->count + SPARE_PIECES) {
            return cell;
        }
    }
}

static void add_face(Carver *carver, const Polygon *polygon)
{
    Faces *faces = carver->faces;
    Face face = {carver->plane,  pawl_polygon_bounds(polygon), faces->corners.count,
                 polygon->count, carver->solid->material,      carver->solid->opaque};
    face.upright_rectangle = polygon->count == 4 && glms_vec3_max(vabs(face.plane.normal)) == 1;
    for (int i = 0; i < polygon->count; i++) {
        PawlVec3 corner = polygon->corners[i];
        PawlVec3 inset = vmin(vsub(corner, face.bounds.min), vsub(face.bounds.max, corner));
        face.upright_rectangle &= vzero(inset);
        carver->failed |= !list_add(carver->allocator, &faces->corners, corner);
    }
    carver->failed |= !list_add(carver->allocator, &faces->list, face);
}

/* Of two sides in one plane, facing one way, the opaque one shows, or else the later. */
static bool outranks(const Solid *a, const Solid *b)
{
    return a->opaque != b->opaque ? a->opaque : a > b;
}

/* The planes that bound the part of the side which `other` hides. Returns how many, or -1. */
static int hiding_planes(const Carver *carver, const Polygon *piece, const Solid *other,
                         Plane planes[MAX_SOLID_PLANES])
{
    if (other == carver->solid || (!other->opaque && other->material != carver->solid->material)) {
        return -1;
    }
    int count = pawl_solid_planes(other, planes);
    for (int i = 0; i < count; i++) {
        float facing = vdot(planes[i].normal, carver->plane.normal);
        bool level = fabsf(facing) > 0.9999f;
        for (int corner = 0; level && corner < piece->count; corner++) {
            level = fabsf(plane_height(planes[i], piece->corners[corner])) < 2 * ON_PLANE;
        }
        if (level && facing > 0 && !outranks(other, carver->solid)) {
            return -1;
        }
        if (level) {
            planes[i--] = planes[--count];
        }
    }
    return count;
}

static void subtract(Carver *carver, const Polygon *fragment, const Plane *planes, int count)
{
    Polygons *survivors = &carver->survivors;
    if (!list_reserve(carver->allocator, survivors, MAX_SOLID_PLANES)) {
        carver->failed = true;
        return;
    }
    size_t before = survivors->count;
    Polygon rest = *fragment;
    for (int i = 0; i < count && rest.count > 0; i++) {
        Polygon *outside = &survivors->items[survivors->count];
        pawl_polygon_cut(&rest, planes[i], outside);
        survivors->count += outside->count > 0;
    }
    if (rest.count == 0) {
        survivors->items[before] = *fragment;
        survivors->count = before + 1;
    }
}

static bool hides_point(Carver *carver, const Polygon *piece, PawlVec3 point)
{
    TreeSearch search = tree_search(&carver->solids->tree, (PawlBounds){point, point});
    for (int tries = 0; tries < MOST_TRIES && pawl_scene_tree_next(&search); tries++) {
        carver->effort_left--;
        Plane planes[MAX_SOLID_PLANES];
        int count = hiding_planes(carver, piece, &carver->solids->items[search.index], planes);
        while (count > 0 && plane_height(planes[count - 1], point) < 0) {
            count--;
        }
        if (count == 0) {
            return true;
        }
    }
    return false;
}

/* What takes the place of carving once the effort is spent: a look at the corners and the middle.
 */
static bool seems_hidden(Carver *carver, const Polygon *piece)
{
    PawlVec3 middle =
        vmix(piece->corners[0], vmix(piece->corners[1], piece->corners[2], 0.6f), 0.6f);
    bool hidden = hides_point(carver, piece, middle);
    for (int i = 0; hidden && i < piece->count; i++) {
        hidden = hides_point(carver, piece, vmix(piece->corners[i], middle, 0.001f));
    }
    return hidden;
}

static void carve_piece(Carver *carver, const Polygon *piece)
{
    if (carver->effort_left <= 0 && seems_hidden(carver, piece)) {
        return;
    }
    Polygons *fragments = &carver->fragments;
    fragments->count = 0;
    carver->failed |= !list_add(carver->allocator, fragments, *piece);
    TreeSearch search = tree_search(&carver->solids->tree, pawl_polygon_bounds(piece));
    while (carver->effort_left-- > 0 && fragments->count > 0 && pawl_scene_tree_next(&search)) {
        Plane planes[MAX_SOLID_PLANES];
        int count = hiding_planes(carver, piece, &carver->solids->items[search.index], planes);
        if (count < 0) {
            continue;
        }
        carver->survivors.count = 0;
        carver->effort_left -= (int64_t)fragments->count;
        for (size_t i = 0; i < fragments->count; i++) {
            subtract(carver, &fragments->items[i], planes, count);
        }
        Polygons spent = *fragments;
        *fragments = carver->survivors;
        carver->survivors = spent;
    }
    for (size_t i = 0; i < fragments->count; i++) {
        add_face(carver, &fragments->items[i]);
    }
}

static float cell_of(float coordinate, float cell)
{
    return floorf((coordinate + 2 * ON_PLANE) / cell);
}

static void carve_along_grid(Carver *carver, Polygon polygon, int axis)
{
    if (axis == 3) {
        carve_piece(carver, &polygon);
        return;
    }
    float line = cell_of(pawl_polygon_bounds(&polygon).min.raw[axis], carver->cell) * carver->cell;
    while (polygon.count > 0 && !carver->failed) {
        line += carver->cell;
        Polygon rest;
        pawl_polygon_cut(&polygon, plane_across(axis, 1, line), &rest);
        if (polygon.count > 0) {
            carve_along_grid(carver, polygon, axis + 1);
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
            if (faces->list.items[i].upright_rectangle) {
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

bool pawl_faces_build(Faces *faces, const Solids *solids, const PawlAllocator *allocator,
                      PawlError *error)
{
    Carver carver = {faces, solids, allocator, cell_size(solids),
                     .effort_left = SPARE_EFFORT + EFFORT_PER_SOLID * (int64_t)solids->count};
    for (size_t i = 0; i < solids->count && !carver.failed && carver.effort_left > -ROUGH_EFFORT;
         i++) {
        carver.solid = &solids->items[i];
        Plane planes[MAX_SOLID_PLANES];
        int count = pawl_solid_planes(carver.solid, planes);
        for (int side = 0; side < count; side++) {
            carver.plane = planes[side];
            carve_along_grid(&carver, pawl_solid_face(carver.solid, side), 0);
        }
    }
    pawl_free(allocator, carver.fragments.items);
    pawl_free(allocator, carver.survivors.items);
    if (carver.effort_left <= -ROUGH_EFFORT) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the blocks overlap too much to be drawn: finding their faces is past the "
                         "limit of %d comparisons",
                         ROUGH_EFFORT);
    }
    if (carver.failed || !merge_rectangles(faces, carver.cell, allocator) ||
        !list_reserve(allocator, &faces->tree.items, faces->list.count)) {
        return pawl_fail_memory(error);
    }
    for (uint32_t i = 0; i < faces->list.count; i++) {
        faces->tree.items.items[i] = (TreeItem){faces->list.items[i].bounds, i};
    }
    faces->tree.items.count = faces->list.count;
    return pawl_scene_tree_build(&faces->tree, allocator) || pawl_fail_memory(error);
}

void pawl_faces_free(Faces *faces, const PawlAllocator *allocator)
{
    pawl_free(allocator, faces->list.items);
    pawl_free(allocator, faces->corners.items);
    pawl_scene_tree_free(&faces->tree, allocator);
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
        if (!list_add(allocator, outline, corners[i])) {
            return false;
        }
        PawlBounds edge = bounds_grown(bounds_with((PawlBounds){end, end}, corners[i]), ON_PLANE);
        TreeSearch s = tree_search(&faces->tree, edge);
        for (int tries = 0; tries < MOST_TRIES && pawl_scene_tree_next(&s); tries++) {
            const Face *other = &faces->list.items[s.index];
            if (!list_reserve(allocator, outline, other->count)) {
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
