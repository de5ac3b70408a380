/* Baking a navigation mesh by expanding brushes, as Quake III's area system does, with no voxels.
 *
 * 1. brushes.c describes each brush by its box, its sides and its bevels. growth.c moves those out
 *    by the body's size, which shrinks the body to a point.
 * 2. floors.c takes each gentle face on top of a grown brush and subtracts the other grown brushes.
 *    What is left is exactly where the body can stand. pieces.c cuts it into convex quadrilaterals:
 *    the areas.
 * 3. connections.c finds the stretches of shared edge that the body can walk, step or drop across.
 * 4. portals.c lists those in each area, and finds the corners to keep clear of.
 *
 * Lengths are millimetres. Edges along an axis lie on whole ones, so boxes are baked in integers.
 * Other corners are doubles and are never welded: slivers are dropped, and an edge looks for its
 * neighbours from further out than a sliver is wide. */
#include "bake.h"

#include "overlay.h"

#include <pawl/game/terrain.h>

#include <string.h>

enum {
    /* Ordinary levels take about 5 areas and 100 units of work a brush. */
    FREE_AREAS = 500000,
    AREAS_PER_BRUSH = 20,
    FREE_WORK = 200000000,
    WORK_PER_BRUSH = 4000,
    USUAL_AREAS_PER_BRUSH = 6,
    MAX_BRUSHES = 10000000,
    MAX_BODY_SIZE = 100,
};

static void add_areas(Bake *bake, Mesh *mesh)
{
    for (uint32_t i = 0; i < bake->level_brush_count && !bake->job.failed; i++) {
        bake->rounded[i] = pawl_bake_needs_rounding(bake, i);
    }
    for (uint32_t i = 0; i < bake->level_brush_count && !bake->job.failed; i++) {
        pawl_bake_floor(bake, i);
    }
    for (size_t i = 0; i < bake->areas.count; i++) {
        mesh->outline_count += bake->areas.items[i].corner_count != 0;
    }
    mesh->outlines = job_alloc(&bake->job, mesh->outline_count, sizeof *mesh->outlines);
    mesh->areas = job_alloc(&bake->job, bake->areas.count, sizeof *mesh->areas);
    Box *boxes = job_alloc(&bake->job, bake->areas.count, sizeof *boxes);
    if (!boxes) {
        return;
    }
    mesh->area_count = mesh->baked_count = (uint32_t)bake->areas.count;
    Outline *outline = mesh->outlines;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        mesh->areas[i] = pawl_bake_finish_area(&bake->areas.items[i], outline);
        outline += mesh->areas[i].floor.outline != NULL;
        boxes[i] = bake_area_box(&bake->areas.items[i]);
    }
    if (!pawl_box_tree_build(&mesh->tree, boxes, mesh->area_count, bake->job.allocator)) {
        job_out_of_memory(&bake->job);
    }
    pawl_free(bake->job.allocator, boxes);
}

static void add_links(Bake *bake, Mesh *mesh, const PawlNavDesc *desc)
{
    mesh->links = job_alloc(&bake->job, desc->link_count, 2 * sizeof *mesh->links);
    for (uint32_t i = 0; i < desc->link_count && !bake->job.failed; i++) {
        const PawlNavLink *link = &desc->links[i];
        PawlNavPlace ends[2] = {pawl_mesh_locate(mesh, link->from),
                                pawl_mesh_locate(mesh, link->to)};
        if (ends[0].area == PAWL_NAV_NONE || ends[1].area == PAWL_NAV_NONE) {
            continue;
        }
        float cost = glms_vec3_distance(ends[0].feet, ends[1].feet) + pawl_max(link->extra_cost, 0);
        for (int way = 0; way <= link->both_ways; way++) {
            Portal portal = {.normal = pawl_vec2(1, 0),
                             .line = ends[way].feet.x,
                             .low = ends[way].feet.z,
                             .high = ends[way].feet.z,
                             .link = mesh->link_count,
                             .area = ends[!way].area,
                             .kind = PORTAL_LINK,
                             .is_link = true};
            job_push(&bake->job, &bake->connections,
                     (Connection){.from = ends[way].area, .portal = portal});
            mesh->links[mesh->link_count++] = (MeshLink){ends[way], ends[!way], cost, i};
        }
    }
}

static void *keep_copy(Bake *bake, const void *items, size_t count, size_t size)
{
    void *copy = job_alloc(&bake->job, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static void bake_mesh(Bake *bake, Mesh *mesh, const PawlNavDesc *desc, bool for_overlays)
{
    bake->job.work_left = FREE_WORK + WORK_PER_BRUSH * (int64_t)bake->level_brush_count;
    bake->areas.count = bake->connections.count = 0;
    pawl_bake_set_class(bake, mesh->body);
    add_areas(bake, mesh);
    pawl_bake_connect_all(bake, &mesh->tree);
    add_links(bake, mesh, desc);
    pawl_bake_portals(bake, mesh);
    if (for_overlays) {
        mesh->bake_areas = keep_copy(bake, bake->areas.items, bake->areas.count, sizeof(BakeArea));
        mesh->rounded = keep_copy(bake, bake->rounded, bake->level_brush_count, sizeof(bool));
    }
}

static bool check_desc(const PawlNavDesc *desc, PawlError *error)
{
    if (desc->brush_count + desc->shunned_count > MAX_BRUSHES ||
        desc->terrain_count > PAWL_MAX_TERRAINS) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "navigation takes at most %d brushes and %d terrains", MAX_BRUSHES,
                         PAWL_MAX_TERRAINS);
    }
    for (uint32_t i = 0; i < desc->class_count; i++) {
        const PawlNavClass *body = &desc->classes[i];
        if (!(body->radius > 0 && body->radius <= MAX_BODY_SIZE && body->height > 0 &&
              body->height <= MAX_BODY_SIZE)) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "navigation class %u needs a radius and a height above 0, up to %d m",
                             i, MAX_BODY_SIZE);
        }
        if (!(body->step_height >= 0 && body->step_height <= MAX_BODY_SIZE && body->max_drop >= 0 &&
              body->min_ground_normal_y > 0 && body->min_ground_normal_y < 1)) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "navigation class %u needs a step_height and a max_drop of 0 or more, "
                             "and a min_ground_normal_y between 0 and 1",
                             i);
        }
    }
    return true;
}

static bool same_class(const PawlNavClass *a, const PawlNavClass *b)
{
    return a->radius == b->radius && a->height == b->height && a->step_height == b->step_height &&
           a->max_drop == b->max_drop && a->min_ground_normal_y == b->min_ground_normal_y &&
           a->round == b->round;
}

static void bake_classes(Bake *bake, PawlNav *nav, const PawlNavDesc *desc, bool for_overlays)
{
    nav->allocator = desc->allocator;
    nav->meshes = job_alloc(&bake->job, desc->class_count, sizeof *nav->meshes);
    nav->class_mesh = job_alloc(&bake->job, desc->class_count, sizeof *nav->class_mesh);
    pawl_bake_level_brushes(bake, desc);
    bake->area_limit = FREE_AREAS + AREAS_PER_BRUSH * (size_t)bake->level_brush_count;
    bake->rounded = job_alloc(&bake->job, bake->level_brush_count, sizeof *bake->rounded);
    size_t usual = USUAL_AREAS_PER_BRUSH * desc->brush_count;
    if (!pawl_array_reserve(desc->allocator, &bake->areas, usual) ||
        !pawl_array_reserve(desc->allocator, &bake->connections, 2 * usual)) {
        job_out_of_memory(&bake->job);
    }
    for (; nav->class_count < desc->class_count && !bake->job.failed; nav->class_count++) {
        const PawlNavClass *body = &desc->classes[nav->class_count];
        uint32_t mesh = 0;
        while (mesh < nav->mesh_count && !same_class(&nav->meshes[mesh].body, body)) {
            mesh++;
        }
        nav->class_mesh[nav->class_count] = mesh;
        if (mesh == nav->mesh_count) {
            nav->meshes[nav->mesh_count++].body = *body;
            bake_mesh(bake, &nav->meshes[mesh], desc, for_overlays);
        }
    }
}

static PawlNav *bake_nav(const PawlNavDesc *desc, bool for_overlays, PawlError *error)
{
    if (!check_desc(desc, error)) {
        return NULL;
    }
    Bake bake = {
        .job = {.allocator = desc->allocator},
        .region = desc->region ? box_from_bounds(*desc->region) : EVERYWHERE,
    };
    bake.pool.job = &bake.job;
    PawlNav *nav = job_alloc(&bake.job, 1, sizeof *nav);
    if (nav) {
        bake_classes(&bake, nav, desc, for_overlays);
    }
    if (nav && for_overlays) {
        nav->brushes = bake.brushes;
        nav->planes = bake.planes.items;
        nav->plane_count = (uint32_t)bake.planes.count;
        nav->brush_count = bake.level_brush_count;
        nav->brush_tree = bake.brush_tree;
    } else {
        pawl_free(desc->allocator, bake.brushes);
        pawl_free(desc->allocator, bake.planes.items);
        pawl_box_tree_free(&bake.brush_tree, desc->allocator);
    }
    void *scratch[] = {bake.rounded,       bake.areas.items,       bake.connections.items,
                       bake.cutters.items, bake.pieces.items,      bake.supports.items,
                       bake.brinks.items,  bake.firm.items,        bake.beneath.items,
                       bake.spans.items,   bake.pool.corners.items};
    for (size_t i = 0; i < PAWL_COUNT(scratch); i++) {
        pawl_free(desc->allocator, scratch[i]);
    }
    if (!bake.job.failed) {
        return nav;
    }
    pawl_nav_destroy(nav);
    if (bake.job.out_of_memory) {
        pawl_fail_memory(error);
    } else {
        pawl_fail(error, PAWL_CAUSE_CONTENT, "$.brushes",
                  "too many brushes cross or overlap each other to find the floors (the limit is "
                  "%zu areas)",
                  bake.area_limit);
    }
    return NULL;
}

PawlNav *pawl_nav_bake(const PawlNavDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    return bake_nav(desc, false, error);
}

PawlNav *pawl_nav_bake_for_overlays(const PawlNavDesc *desc, PawlError *error)
{
    return bake_nav(desc, true, error);
}

void pawl_nav_destroy(PawlNav *nav)
{
    if (!nav) {
        return;
    }
    for (uint32_t i = 0; i < nav->mesh_count; i++) {
        Mesh *mesh = &nav->meshes[i];
        pawl_free(nav->allocator, mesh->areas);
        pawl_free(nav->allocator, mesh->outlines);
        pawl_free(nav->allocator, mesh->portals);
        pawl_free(nav->allocator, mesh->links);
        pawl_box_tree_free(&mesh->tree, nav->allocator);
        pawl_free(nav->allocator, mesh->bake_areas);
        pawl_free(nav->allocator, mesh->rounded);
    }
    pawl_free(nav->allocator, nav->brushes);
    pawl_free(nav->allocator, nav->planes);
    pawl_box_tree_free(&nav->brush_tree, nav->allocator);
    pawl_free(nav->allocator, nav->meshes);
    pawl_free(nav->allocator, nav->class_mesh);
    pawl_free(nav->allocator, nav);
}
