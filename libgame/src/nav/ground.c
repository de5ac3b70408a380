/* Terrains and meshes as brushes of the bake. A mesh gives a thin plate for each triangle.
 *
 * A terrain gives patches (util/patches.h), whose tops stay near the ground: within 5 cm beside
 * brushes and meshes, where steps are measured, and within 20 cm in the open. Each class can walk
 * all of a patch or none of it. One that it cannot is a brush like any other. One that it can is
 * not grown sideways, but at the terrain's rim, so that it is a single floor. */
#include "bake.h"

#include "level/ground.h"
#include "util/patches.h"

enum { CLOSE_ERROR = 50, OPEN_ERROR = 200, BESIDE = 1000, HEADROOM = 3000 };

typedef struct GroundReader {
    Bake *bake;
    const PawlNavDesc *desc;
    uint8_t terrain; /* as in BakeBrush */
} GroundReader;

static bool counts(const PawlNavDesc *desc, uint32_t layer)
{
    return layer & (desc->layers ? desc->layers : UINT32_MAX);
}

static void add_mesh(Bake *bake, const PawlLevelMesh *mesh)
{
    const PawlTriangles *triangles = mesh->triangles;
    const PawlTransform place = pawl_level_mesh_transform(mesh);
    uint32_t count = triangles->index_count / 3;
    Box *boxes = job_alloc(&bake->job, count, sizeof *boxes);
    uint32_t *order = job_alloc(&bake->job, count, sizeof *order);
    for (size_t i = 0; order && i < count; i++) {
        PawlVec3 at = pawl_transform_point(place, triangles->positions[triangles->indices[3 * i]]);
        boxes[i] = box_from_bounds((PawlBounds){at, at});
    }
    if (order && !pawl_box_order(boxes, count, order, bake->job.allocator)) {
        job_out_of_memory(&bake->job);
    }
    for (uint32_t i = 0; i < count && !bake->job.failed; i++) {
        PawlConvex solid;
        PawlPlane planes[TRIANGLE_SOLID_PLANES];
        BakeBrush *brush = pawl_bake_room_for_brush(bake, MAX_BRUSH_PLANES);
        if (brush && pawl_triangle_solid(triangles, &place, order[i], &solid, planes) &&
            pawl_bake_solid(&solid, brush, bake->planes.items + bake->planes.count,
                            MAX_BRUSH_PLANES)) {
            bake->planes.count += brush->plane_count;
            bake->level_brush_count++;
        }
    }
    pawl_free(bake->job.allocator, boxes);
    pawl_free(bake->job.allocator, order);
}

void pawl_bake_add_meshes(Bake *bake, const PawlNavDesc *desc)
{
    for (size_t i = 0; i < desc->mesh_count; i++) {
        if (counts(desc, desc->meshes[i].layer)) {
            add_mesh(bake, &desc->meshes[i]);
        }
    }
}

static bool is_even_enough(const GroundReader *reader, const Patch *patch)
{
    for (uint32_t i = 0; i < reader->desc->class_count; i++) {
        float limit = gradient_of(reader->desc->classes[i].min_ground_normal_y);
        if (patch->gentlest < limit && patch->steepest >= limit) {
            return false;
        }
    }
    uint32_t brush = 0;
    TreeWalk walk = tree_walk(&reader->bake->brush_tree,
                              rect_box(rect_grown(box_rect(patch->box), BESIDE, BESIDE),
                                       patch->lowest - BESIDE, patch->box.max[2] + HEADROOM));
    return patch->error <= (tree_next(&walk, &brush) ? CLOSE_ERROR : OPEN_ERROR);
}

static bool add_patch(void *user, const Patch *patch)
{
    const GroundReader *reader = user;
    Bake *bake = reader->bake;
    if (!patch->is_least && !bake->job.failed && !is_even_enough(reader, patch)) {
        return false;
    }
    BakeBrush *brush = pawl_bake_room_for_brush(bake, 1);
    if (!brush) {
        return true;
    }
    Linear top = {.x = patch->slope[0], .z = patch->slope[1]};
    top.base = patch->height - linear_at(top, (Point){patch->box.min[0], patch->box.min[1]});
    bake->planes.items[bake->planes.count++] =
        (BrushPlane){.linear = top,
                     .slope = linear_slope(top),
                     .rise = patch->box.max[2] - patch->lowest,
                     .facing = FACING_UP};
    *brush = (BakeBrush){.box = patch->box,
                         .gentlest_slope = (float)linear_slope(top),
                         .plane_count = 1,
                         .terrain = reader->terrain,
                         .rim = patch->rim,
                         .steepest_slope = patch->steepest};
    bake->level_brush_count++;
    return true;
}

void pawl_bake_add_terrains(Bake *bake, const PawlNavDesc *desc)
{
    for (size_t i = 0; i < desc->terrain_count && !bake->job.failed; i++) {
        if (counts(desc, desc->terrains[i].layer)) {
            pawl_terrain_patches(&desc->terrains[i], add_patch,
                                 &(GroundReader){bake, desc, (uint8_t)(i + 1)});
        }
    }
}
