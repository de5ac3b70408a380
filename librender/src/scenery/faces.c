/* Finds the visible faces of overlapping brushes by constructive solid geometry, as Quake's map
 * compiler does, but with a bounding volume hierarchy in place of a BSP tree:
 *
 * 1. Each side of each brush is split along a world grid, so that faces stay small enough to be
 *    culled and lightmapped one by one.
 * 2. Every brush that touches a piece is subtracted from it, by splitting the piece with each of
 *    that brush's planes and keeping what is outside. Of two coplanar sides, one is kept.
 * 3. Axis-aligned rectangles of one material and projection are merged within a grid cell, in two
 * passes.
 *
 * Subtraction has a budget. Past it, a piece is kept whole unless its corners and centre are all
 * hidden. pawl_face_outline removes T-junctions later, when a face is first drawn. */
#include "faces.h"

#include "geometry/order.h"

#define SMALLEST_CELL 8.0f
enum {
    SPARE_PIECES = 40000, /* that the grid may add before its cells are made larger */
    SPARE_WORK = 3000000, /* in comparisons of a fragment with a brush */
    WORK_PER_BRUSH = 100,
    ROUGH_WORK = 20000000, /* further comparisons before the brushes are refused */
    MOST_TRIES = 256       /* brushes at a point */
};

typedef PAWL_ARRAY(Polygon) Polygons;

typedef struct Csg {
    Faces *faces;
    const Brushes *brushes;
    const PawlAllocator *allocator;
    float cell;
    const Brush *brush; /* whose side is being clipped */
    const Side *side;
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

static void add_face(Csg *csg, const Polygon *polygon, bool reversed)
{
    Faces *faces = csg->faces;
    Plane plane = csg->side->plane;
    Face face = {.plane = reversed ? (Plane){vscale(plane.normal, -1), -plane.offset} : plane,
                 .bounds = pawl_polygon_bounds(polygon),
                 .first = faces->corners.count,
                 .count = polygon->count,
                 .side = csg->side,
                 .part = csg->brush->part,
                 .opaque = side_is_solid(csg->side->type)};
    face.axis_aligned = polygon->count == 4 && glms_vec3_max(vabs(plane.normal)) == 1 &&
                        glms_vec3_min(bounds_size(face.bounds)) == 0;
    for (int i = 0; i < polygon->count; i++) {
        PawlVec3 corner = polygon->corners[reversed ? polygon->count - 1 - i : i];
        PawlVec3 inset = vmin(vsub(corner, face.bounds.min), vsub(face.bounds.max, corner));
        face.axis_aligned &= vzero(inset);
        csg->failed |= !pawl_array_push(csg->allocator, &faces->corners, corner);
    }
    csg->failed |= !pawl_array_push(csg->allocator, &faces->list, face);
}

/* Of two sides in one plane, facing one way, the more solid one shows, or else the later. */
static bool is_outranked(const Csg *csg, const Brush *other, const Side *side)
{
    int rank = csg->brush->opaque + side_is_solid(csg->side->type);
    int other_rank = other->opaque + side_is_solid(side->type);
    return side->type != SIDE_UNSEEN &&
           (rank != other_rank ? other_rank > rank : other > csg->brush);
}

/* Liquids run together, and so do panes of one glass. */
static bool hides_inside(const Csg *csg, const Brush *other)
{
    return other->opaque || (other->is_liquid && csg->brush->is_liquid) ||
           (csg->side->type == SIDE_GLASS &&
            other->sides[0].face.material == csg->side->face.material);
}

/* The planes that bound the part of the side which `other` hides. Returns how many, or -1. */
static int hiding_planes(const Csg *csg, const Polygon *piece, const Brush *other,
                         Plane planes[PAWL_MAX_CONVEX_SIDES])
{
    if (other == csg->brush || other->part != csg->brush->part) {
        return -1;
    }
    bool hides = hides_inside(csg, other);
    int count = 0;
    for (const Side *side = other->sides; side < other->sides + other->side_count; side++) {
        float facing = vdot(side->plane.normal, csg->side->plane.normal);
        bool level = fabsf(facing) > 0.9999f;
        for (int corner = 0; level && corner < piece->count; corner++) {
            level = fabsf(plane_distance(side->plane, piece->corners[corner])) < 2 * ON_PLANE;
        }
        if (!level) {
            planes[count++] = side->plane;
        } else if (facing > 0) {
            if (!is_outranked(csg, other, side)) {
                return -1;
            }
            hides = true;
        }
    }
    return hides ? count : -1;
}

/* Adds what is outside the planes to the survivors. Returns false if that is all of it. */
static bool carve(Csg *csg, Polygon rest, const Plane *planes, int count)
{
    bool carved = false;
    for (int i = 0; i < count && rest.count > 0; i++) {
        Polygon other;
        if (rest.count >= MAX_FACE_CORNERS) {
            pawl_polygon_halve(&rest, &other);
            carved |= carve(csg, other, planes + i, count - i);
        }
        pawl_polygon_split(&rest, planes[i], &other);
        csg->failed |= other.count > 0 && !pawl_array_push(csg->allocator, &csg->survivors, other);
    }
    return carved || rest.count > 0;
}

static void subtract(Csg *csg, const Polygon *fragment, const Plane *planes, int count)
{
    size_t before = csg->survivors.count;
    if (!carve(csg, *fragment, planes, count) && csg->survivors.count > before + 1) {
        csg->survivors.items[before] = *fragment;
        csg->survivors.count = before + 1;
    }
}

static bool hides_point(Csg *csg, const Polygon *piece, PawlVec3 point)
{
    BvhSearch search = bvh_search(&csg->brushes->bvh, (PawlBounds){point, point});
    for (int tries = 0; tries < MOST_TRIES && pawl_scene_bvh_next(&search); tries++) {
        csg->work_left--;
        Plane planes[PAWL_MAX_CONVEX_SIDES];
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
    BvhSearch search =
        bvh_search(&csg->brushes->bvh, bounds_grown(pawl_polygon_bounds(piece), ON_PLANE));
    while (csg->work_left-- > 0 && fragments->count > 0 && pawl_scene_bvh_next(&search)) {
        Plane planes[PAWL_MAX_CONVEX_SIDES];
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
        add_face(csg, &fragments->items[i], false);
        if (csg->side->type == SIDE_LIQUID) {
            add_face(csg, &fragments->items[i], true);
        }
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

/* A side of many corners goes as a fan of pieces, with room for the six cuts of a grid cell. */
static void add_side(Csg *csg)
{
    enum { MOST = MAX_FACE_CORNERS - 6 };
    const PawlVec3 *corners = side_corners(csg->brushes, csg->side);
    for (uint32_t next = 1; next + 1 < csg->side->count; next--) {
        Polygon piece = {.count = 1, .corners = {corners[0]}};
        while (piece.count < MOST && next < csg->side->count) {
            piece.corners[piece.count++] = corners[next++];
        }
        split_along_grid(csg, piece, 0);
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
    const PawlSceneryFace *one = &a->face->side->face;
    const PawlSceneryFace *other = &b->face->side->face;
    ORDER_BY(a->face->part, b->face->part)
    ORDER_BY((uintptr_t)one->material, (uintptr_t)other->material)
    for (int axis = 0; axis < 3; axis++) {
        ORDER_BY(one->u.raw[axis], other->u.raw[axis])
        ORDER_BY(one->v.raw[axis], other->v.raw[axis])
    }
    ORDER_BY(one->u_offset, other->u_offset)
    ORDER_BY(one->v_offset, other->v_offset)
    for (size_t i = 0; i < PAWL_COUNT(a->row); i++) {
        ORDER_BY(a->row[i], b->row[i])
    }
    ORDER_BY(a->start, b->start)
    return 0;
}

static Strip strip_of(Face *face, int pass, float cell)
{
    PawlVec3 normal = face->plane.normal;
    int axis = fabsf(normal.x) == 1 ? 0 : fabsf(normal.y) == 1 ? 1 : 2;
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

static int compare_parts(const void *first, const void *second)
{
    const Face *a = first;
    const Face *b = second;
    ORDER_BY(a->part, b->part)
    ORDER_BY(a->first, b->first)
    return 0;
}

static bool list_parts(Faces *faces, const PawlAllocator *allocator)
{
    pawl_array_sort(&faces->list, compare_parts);
    for (uint32_t i = 0; i < faces->list.count; i++) {
        const Face *face = &faces->list.items[i];
        while (faces->parts.count <= face->part) {
            Part empty = {.first = i, .bounds = bounds_empty(), .pose = pawl_transform_identity()};
            if (!pawl_array_push(allocator, &faces->parts, empty)) {
                return false;
            }
        }
        Part *part = &faces->parts.items[face->part];
        part->count++;
        part->bounds = pawl_bounds_join(part->bounds, face->bounds);
    }
    return true;
}

bool pawl_faces_build(Faces *faces, const Brushes *brushes, const PawlAllocator *allocator,
                      PawlError *error)
{
    Csg csg = {faces, brushes, allocator, cell_size(brushes),
               .work_left = SPARE_WORK + WORK_PER_BRUSH * (int64_t)brushes->count};
    for (size_t i = 0; i < brushes->count && !csg.failed && csg.work_left > -ROUGH_WORK; i++) {
        csg.brush = &brushes->items[i];
        for (uint32_t side = 0; side < csg.brush->side_count; side++) {
            csg.side = &csg.brush->sides[side];
            if (csg.side->type != SIDE_UNSEEN) {
                add_side(&csg);
            }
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
    faces->ridges = pawl_alloc(allocator, faces->corners.count, sizeof *faces->ridges);
    if (csg.failed || !faces->ridges || !merge_rectangles(faces, csg.cell, allocator) ||
        !list_parts(faces, allocator) ||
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
    pawl_array_free(allocator, &faces->parts);
    pawl_array_free(allocator, &faces->corners);
    pawl_free(allocator, faces->ridges);
    faces->ridges = NULL;
    pawl_scene_bvh_free(&faces->bvh, allocator);
}

Face pawl_face_move(const Face *face, PawlTransform pose)
{
    Face moved = *face;
    PawlVec3 normal = pawl_transform_vector(pose, face->plane.normal);
    moved.plane = (Plane){normal, face->plane.offset + vdot(normal, pose.origin)};
    moved.bounds = pawl_transform_bounds(pose, face->bounds);
    return moved;
}
