#include "brush.h"

static float snapped(float coordinate)
{
    float within = pawl_clamp(coordinate, -2 * PAWL_MAX_COORDINATE, 2 * PAWL_MAX_COORDINATE);
    return roundf(within * 1024) / 1024;
}

PawlSceneryBrush pawl_scenery_brush_from_block(const PawlBlock *block, PawlPlane *slope)
{
    PawlSceneryBrush brush = {.material = block->material, .no_shadow = block->no_shadow};
    if (!vfinite(block->bounds.min) || !vfinite(block->bounds.max)) {
        return brush;
    }
    PawlBounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.raw[axis] = snapped(block->bounds.min.raw[axis]);
        bounds.max.raw[axis] = snapped(block->bounds.max.raw[axis]);
    }
    brush.convex = (PawlConvex){.centre = pawl_bounds_centre(bounds),
                                .half_extents = vscale(bounds_size(bounds), 0.5f),
                                .planes = slope,
                                .plane_count = block->rise_x || block->rise_z};
    *slope = pawl_wedge_plane(brush.convex.half_extents, block->rise_x ? 0 : 2,
                              block->rise_x ? block->rise_x : block->rise_z);
    return brush;
}

typedef struct Builder {
    Brushes *brushes;
    SideType (*type_of)(const PawlSceneMaterial *material);
    const PawlAllocator *allocator;
    PawlPolyhedron shape;
} Builder;

/* Moves the shape into the world. Its sides along the axes snap, so that brushes which were meant
 * to be flush are. */
static PawlBounds place_shape(PawlPolyhedron *shape, const PawlConvex *convex)
{
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        shape->corners[i] = vadd(shape->corners[i], convex->centre);
    }
    for (uint32_t i = 0; i < shape->face_count; i++) {
        PawlPolyhedronFace *face = &shape->faces[i];
        Plane local = {face->plane.normal, -face->plane.distance};
        face->plane.distance = plane_distance(local, convex->centre);
        if (face->side >= PAWL_BOX_SIDES) {
            continue;
        }
        int axis = face->side / 2;
        face->plane.distance = snapped(face->plane.distance);
        for (uint32_t k = 0; k < face->count; k++) {
            shape->corners[shape->loops[face->first + k]].raw[axis] =
                face->plane.distance * face->plane.normal.raw[axis];
        }
    }
    PawlBounds bounds = bounds_empty();
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        bounds = bounds_with(bounds, shape->corners[i]);
    }
    return bounds;
}

static void classify(Brush *brush, const Side *sides, const PawlSceneryBrush *source)
{
    unsigned types = 0;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        types |= 1U << sides[i].type;
    }
    brush->is_sky = types & 1U << SIDE_SKY;
    brush->is_liquid = types & 1U << SIDE_LIQUID;
    brush->opaque = !source->hollow && !(types & ~(1U << SIDE_OPAQUE | 1U << SIDE_SKY));
    brush->casts_shadow = !source->no_shadow && (types & ~(1U << SIDE_UNSEEN)) == 1U << SIDE_OPAQUE;
}

static bool add_side(Builder *builder, const PawlSceneryBrush *source,
                     const PawlPolyhedronFace *face)
{
    Brushes *brushes = builder->brushes;
    Side side = {.plane = {face->plane.normal, face->plane.distance},
                 .first = brushes->corners.count,
                 .count = face->count,
                 .face = source->faces ? source->faces[face->side]
                                       : (PawlSceneryFace){.material = source->material}};
    side.type = builder->type_of ? builder->type_of(side.face.material) : SIDE_OPAQUE;
    bool added = pawl_array_push(builder->allocator, &brushes->sides, side);
    for (uint32_t i = 0; added && i < face->count; i++) {
        added = pawl_array_push(builder->allocator, &brushes->corners,
                                builder->shape.corners[builder->shape.loops[face->first + i]]);
    }
    return added;
}

static bool add_brush(Builder *builder, const PawlSceneryBrush *source, uint32_t index)
{
    Brushes *brushes = builder->brushes;
    PawlPolyhedron *shape = &builder->shape;
    if (!vfinite(source->convex.centre) || !vfinite(source->convex.half_extents) ||
        !pawl_polyhedron_build(shape, &source->convex)) {
        return true;
    }
    Brush brush = {.bounds = place_shape(shape, &source->convex),
                   .side_count = shape->face_count,
                   .part = source->part,
                   .source = index};
    if (!(glms_vec3_min(bounds_size(brush.bounds)) > 0)) {
        return true;
    }
    for (uint32_t i = 0; i < shape->face_count; i++) {
        brush.first_cut += shape->faces[i].side < PAWL_BOX_SIDES;
        if (!add_side(builder, source, &shape->faces[i])) {
            return false;
        }
    }
    classify(&brush, brushes->sides.items + brushes->sides.count - brush.side_count, source);
    BvhItem item = {brush.bounds, brushes->count};
    brushes->items[brushes->count++] = brush;
    brushes->bounds = pawl_bounds_join(brushes->bounds, brush.bounds);
    Bvh *tree = brush.is_sky ? &brushes->sky : brush.casts_shadow ? &brushes->casters : NULL;
    return pawl_array_push(builder->allocator, &brushes->bvh.items, item) &&
           (!tree || brush.part || pawl_array_push(builder->allocator, &tree->items, item));
}

bool pawl_brushes_build(Brushes *brushes, const PawlSceneryBrush *sources, size_t count,
                        SideType (*type_of)(const PawlSceneMaterial *material),
                        const PawlAllocator *allocator)
{
    *brushes = (Brushes){pawl_alloc(allocator, count, sizeof(Brush)), .bounds = bounds_empty()};
    Builder builder = {.brushes = brushes, .type_of = type_of, .allocator = allocator};
    bool built = brushes->items;
    for (size_t i = 0; built && i < count; i++) {
        built = add_brush(&builder, &sources[i], i);
    }
    for (size_t i = 0, first = 0; built && i < brushes->count; i++) {
        brushes->items[i].sides = brushes->sides.items + first;
        first += brushes->items[i].side_count;
    }
    return built && pawl_scene_bvh_build(&brushes->bvh, allocator) &&
           pawl_scene_bvh_build(&brushes->casters, allocator) &&
           pawl_scene_bvh_build(&brushes->sky, allocator);
}

void pawl_brushes_free(Brushes *brushes, const PawlAllocator *allocator)
{
    pawl_free(allocator, brushes->items);
    pawl_array_free(allocator, &brushes->sides);
    pawl_array_free(allocator, &brushes->corners);
    pawl_scene_bvh_free(&brushes->bvh, allocator);
    pawl_scene_bvh_free(&brushes->casters, allocator);
    pawl_scene_bvh_free(&brushes->sky, allocator);
}

bool pawl_scenery_brush_holds(const Brush *brush, PawlVec3 point)
{
    for (uint32_t i = 0; i < brush->side_count; i++) {
        if (plane_distance(brush->sides[i].plane, point) > 0) {
            return false;
        }
    }
    return true;
}

float pawl_scenery_brush_height(const Brushes *brushes, const Brush *brush, Plane plane)
{
    if (brush->first_cut == brush->side_count) {
        return plane_distance(plane, bounds_furthest(brush->bounds, plane.normal));
    }
    const Side *last = &brush->sides[brush->side_count - 1];
    float height = -FLT_MAX;
    for (uint32_t i = brush->sides[0].first; i < last->first + last->count; i++) {
        height = pawl_max(height, plane_distance(plane, brushes->corners.items[i]));
    }
    return height;
}
