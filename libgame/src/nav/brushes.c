/* Brushes as the bake reads them: a box in whole millimetres, and the sides and bevels that cut it,
 * each as a function of the ground. */
#include "bake.h"

#define UPRIGHT 1e-4f  /* a plane whose normal's y is less than this faces sideways */
#define ON_PLANE 1e-3f /* metres */

/* However thin, a brush is at least a millimetre thick. */
static Box box_around(PawlVec3 centre, PawlVec3 half_extents)
{
    static const int world_axis[3] = {0, 2, 1};
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        double at = centre.raw[world_axis[axis]];
        double half = half_extents.raw[world_axis[axis]];
        box.max[axis] = millimetres(at + half);
        box.min[axis] = int_min(millimetres(at - half), box.max[axis] - 1);
    }
    return box;
}

static int32_t rise_of(const PawlPolyhedron *shape, PawlPlane plane)
{
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        if (glms_vec3_dot(plane.normal, shape->corners[i]) > plane.distance - ON_PLANE) {
            lowest = pawl_min(lowest, shape->corners[i].y);
            highest = pawl_max(highest, shape->corners[i].y);
        }
    }
    return millimetres(highest - lowest);
}

static BrushPlane brush_plane(const PawlPolyhedron *shape, PawlVec3 centre, PawlPlane plane)
{
    bool upright = fabsf(plane.normal.y) < UPRIGHT;
    double distance =
        plane.distance + (double)plane.normal.x * centre.x + (double)plane.normal.z * centre.z;
    double scale = upright ? 1 : -1.0 / plane.normal.y;
    BrushPlane baked = {
        .linear = {.x = plane.normal.x * scale,
                   .z = plane.normal.z * scale,
                   .base = 1000 * ((upright ? 0 : centre.y) - distance * scale)},
        .facing = upright              ? FACING_SIDEWAYS
                  : plane.normal.y > 0 ? FACING_UP
                                       : FACING_DOWN,
    };
    baked.slope = linear_slope(baked.linear);
    baked.rise = baked.facing == FACING_UP ? rise_of(shape, plane) : 0;
    return baked;
}

static float gentlest_slope(const PawlPolyhedron *shape)
{
    float most_up = UPRIGHT;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        most_up = pawl_max(most_up, shape->faces[i].plane.normal.y);
    }
    return sqrtf(pawl_max(1 - most_up * most_up, 0)) / most_up;
}

/* Corner 0 is at the least x and z; 1 and 3 are at the most x, and 2 and 3 at the most z. */
static float corner_inset(const PawlPolyhedron *shape, PawlVec3 half_extents, int corner)
{
    float reach = -INFINITY;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        PawlVec3 at = shape->corners[i];
        reach = pawl_max(reach, (corner & 1 ? at.x : -at.x) + (corner & 2 ? at.z : -at.z));
    }
    return (float)millimetres(half_extents.x + half_extents.z - reach);
}

bool pawl_bake_solid(const PawlConvex *convex, BakeBrush *baked, BrushPlane *planes,
                     uint32_t capacity)
{
    *baked = (BakeBrush){.box = box_around(convex->centre, convex->half_extents), .planes = planes};
    if (convex->plane_count == 0) {
        PawlVec3 half = convex->half_extents;
        return half.x > 0 && half.y > 0 && half.z > 0;
    }
    PawlPolyhedron shape;
    PawlPlane found[MAX_BRUSH_PLANES];
    if (!pawl_polyhedron_build(&shape, convex)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape.face_count; i++) {
        found[count] = shape.faces[i].plane;
        count += shape.faces[i].side >= PAWL_BOX_SIDES;
    }
    count += pawl_polyhedron_bevels(&shape, found + count, MAX_BRUSH_PLANES - count);
    for (uint32_t i = 0; i < count && i < capacity && i < MAX_BRUSH_PLANES; i++) {
        planes[baked->plane_count++] = brush_plane(&shape, convex->centre, found[i]);
        baked->slanted |= planes[i].facing == FACING_SIDEWAYS;
        baked->overhangs |= planes[i].facing == FACING_DOWN;
    }
    baked->gentlest_slope = gentlest_slope(&shape);
    for (int corner = 0; corner < 4; corner++) {
        baked->corner_inset[corner] = corner_inset(&shape, convex->half_extents, corner);
    }
    return true;
}

bool pawl_bake_brush(const PawlBrush *brush, BakeBrush *baked, BrushPlane *planes,
                     uint32_t capacity)
{
    if (pawl_brush_is_box(brush)) {
        PawlConvex box = {.centre = brush->at, .half_extents = glms_vec3_scale(brush->size, 0.5f)};
        return pawl_bake_solid(&box, baked, planes, capacity);
    }
    PawlBrushSolid solid;
    return pawl_brush_solid(brush, &solid) &&
           pawl_bake_solid(&solid.convex, baked, planes, capacity);
}

BakeBrush *pawl_bake_room_for_brush(Bake *bake, uint32_t planes)
{
    if (!bake->job.failed &&
        (!pawl_array_reserve(bake->job.allocator, &bake->planes, planes) ||
         !pawl_reserve(bake->job.allocator, &bake->brushes, &bake->brush_capacity,
                       bake->level_brush_count + 1, sizeof *bake->brushes))) {
        job_out_of_memory(&bake->job);
    }
    return bake->job.failed ? NULL : &bake->brushes[bake->level_brush_count];
}

/* Appends a brush, whose planes follow those of the one before it. */
static void add_level_brush(Bake *bake, const PawlBrush *brush)
{
    uint32_t room = pawl_brush_is_box(brush) ? 0 : MAX_BRUSH_PLANES;
    BakeBrush *baked = pawl_bake_room_for_brush(bake, room);
    if (baked && pawl_bake_brush(brush, baked,
                                 room ? bake->planes.items + bake->planes.count : NULL, room)) {
        bake->planes.count += baked->plane_count;
        bake->level_brush_count++;
    }
}

static void add_level_brushes(Bake *bake, const PawlNavDesc *desc)
{
    Box *boxes = job_alloc(&bake->job, desc->brush_count, sizeof *boxes);
    uint32_t *sources = job_alloc(&bake->job, desc->brush_count, 2 * sizeof *sources);
    bake->brushes = job_alloc(&bake->job, desc->brush_count, sizeof *bake->brushes);
    bake->brush_capacity = desc->brush_count;
    if (boxes && sources && bake->brushes) {
        uint32_t *order = sources + desc->brush_count;
        uint32_t count = 0;
        for (uint32_t i = 0; i < desc->brush_count; i++) {
            const PawlBrush *brush = &desc->brushes[i];
            if (brush->solid && (desc->layers == 0 || (brush->layer & desc->layers))) {
                sources[count] = i;
                boxes[count++] = box_around(brush->at, glms_vec3_zero());
            }
        }
        if (!pawl_box_order(boxes, count, order, bake->job.allocator)) {
            job_out_of_memory(&bake->job);
        }
        for (uint32_t i = 0; i < count && !bake->job.failed; i++) {
            add_level_brush(bake, &desc->brushes[sources[order[i]]]);
        }
    }
    pawl_free(bake->job.allocator, boxes);
    pawl_free(bake->job.allocator, sources);
}

static void add_shunned_brushes(Bake *bake, const PawlNavDesc *desc)
{
    uint32_t first = bake->level_brush_count;
    for (size_t i = 0; i < desc->shunned_count && !bake->job.failed; i++) {
        add_level_brush(bake, &desc->shunned[i]);
    }
    for (uint32_t i = first; i < bake->level_brush_count; i++) {
        bake->brushes[i].no_floor = true;
    }
}

/* Points each brush at its planes, and builds the tree. */
static void index_brushes(Bake *bake)
{
    Box *boxes = job_alloc(&bake->job, bake->level_brush_count, sizeof *boxes);
    for (uint32_t i = 0, plane = 0; boxes && i < bake->level_brush_count; i++) {
        BakeBrush *brush = &bake->brushes[i];
        brush->planes = brush->plane_count ? bake->planes.items + plane : NULL;
        plane += brush->plane_count;
        boxes[i] = brush->box;
    }
    pawl_box_tree_free(&bake->brush_tree, bake->job.allocator);
    if (boxes && !pawl_box_tree_build(&bake->brush_tree, boxes, bake->level_brush_count,
                                      bake->job.allocator)) {
        job_out_of_memory(&bake->job);
    }
    pawl_free(bake->job.allocator, boxes);
}

void pawl_bake_level_brushes(Bake *bake, const PawlNavDesc *desc)
{
    add_level_brushes(bake, desc);
    add_shunned_brushes(bake, desc);
    pawl_bake_add_meshes(bake, desc);
    index_brushes(bake);
    if (desc->terrain_count > 0) {
        pawl_bake_add_terrains(bake, desc);
        index_brushes(bake);
    }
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
