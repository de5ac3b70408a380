#include "bake.h"

#include "overlay.h"

#include <string.h>

enum {
    SKIN = 2, /* more than the gap that a controller keeps */
    /* Ordinary levels take about 5 patches and 100 units of work a brush. */
    FREE_PATCHES = 500000,
    PATCHES_PER_BRUSH = 20,
    FREE_WORK = 200000000,
    WORK_PER_BRUSH = 4000,
    MAX_BRUSHES = 10000000,
    MAX_BODY_SIZE = 100,
};

void *pawl_bake_keep(Bake *bake, size_t count, size_t size)
{
    const PawlAllocator *working = bake->job.allocator;
    bake->job.allocator = bake->mesh_allocator;
    void *memory = pawl_job_alloc(&bake->job, count, size);
    bake->job.allocator = working;
    return memory;
}

void pawl_bake_areas(Bake *bake, Mesh *mesh)
{
    mesh->areas = pawl_bake_keep(bake, bake->patches.count + 1, sizeof *mesh->areas);
    Box *boxes = pawl_job_alloc(&bake->job, bake->patches.count, sizeof *boxes);
    if (!boxes) {
        return;
    }
    mesh->area_count = (uint32_t)bake->patches.count;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        const Patch *patch = &bake->patches.items[i];
        Rect rect = patch->rect;
        mesh->areas[i] = (Area){.min = {metres(rect.min[0]), metres(rect.min[1])},
                                .max = {metres(rect.max[0]), metres(rect.max[1])},
                                .height = metres(surface_at(patch->top, rect.min[patch->top.axis])),
                                .brink = patch->brink,
                                .near_brink = patch->brink};
        mesh->areas[i].slope[patch->top.axis] = (float)patch->top.slope;
        boxes[i] =
            rect_box(rect, surface_lowest(patch->top, rect), surface_highest(patch->top, rect));
    }
    if (!pawl_box_tree_build(&mesh->tree, boxes, mesh->area_count, bake->mesh_allocator)) {
        job_out_of_memory(&bake->job);
    }
    pawl_free(bake->job.allocator, boxes);
}

static void add_links(Bake *bake, Mesh *mesh, const PawlNavDesc *desc)
{
    mesh->links = pawl_bake_keep(bake, desc->link_count, 2 * sizeof *mesh->links);
    for (uint32_t i = 0; i < desc->link_count && !bake->job.failed; i++) {
        const PawlNavLink *link = &desc->links[i];
        PawlNavPlace ends[2] = {pawl_mesh_locate(mesh, link->from),
                                pawl_mesh_locate(mesh, link->to)};
        if (ends[0].area == PAWL_NAV_NONE || ends[1].area == PAWL_NAV_NONE) {
            continue;
        }
        float cost = glms_vec3_distance(ends[0].feet, ends[1].feet) + pawl_max(link->extra_cost, 0);
        for (int way = 0; way <= link->both_ways; way++) {
            PUSH(&bake->job, bake->joints,
                 (Joint){ends[way].area, ends[!way].area, .link = mesh->link_count,
                         .kind = PORTAL_LINK});
            mesh->links[mesh->link_count++] = (MeshLink){ends[way], ends[!way], cost, i};
        }
    }
}

void pawl_bake_class(Bake *bake, PawlNavClass body)
{
    bake->body = body;
    bake->radius = millimetres(body.radius) + SKIN;
    bake->height = millimetres(body.height) + SKIN;
    bake->step = millimetres(body.step_height);
    bake->drop = int_max(millimetres(body.max_drop), bake->step);
    bake->job.work_left = FREE_WORK + WORK_PER_BRUSH * (int64_t)bake->block_count;
    bake->solids.count = bake->patches.count = bake->joints.count = 0;
}

static void bake_mesh(Bake *bake, Mesh *mesh, const PawlNavDesc *desc)
{
    pawl_bake_class(bake, mesh->body);
    pawl_bake_solids(bake);
    pawl_bake_patches(bake);
    pawl_bake_areas(bake, mesh);
    pawl_bake_joints(bake, &mesh->tree);
    add_links(bake, mesh, desc);
    pawl_bake_portals(bake, mesh);
}

static void *keep_copy(Bake *bake, const void *items, size_t count, size_t size)
{
    void *copy = pawl_bake_keep(bake, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static void keep_sources(Bake *bake, Mesh *mesh)
{
    mesh->sources = pawl_bake_keep(bake, 1, sizeof *mesh->sources);
    if (mesh->sources) {
        *mesh->sources = (Sources){
            .blocks = keep_copy(bake, bake->blocks, bake->block_count + 1, sizeof(Block)),
            .solids = keep_copy(bake, bake->solids.items, bake->solids.count, sizeof(Solid)),
            .patches = keep_copy(bake, bake->patches.items, bake->patches.count, sizeof(Patch)),
            .joints = keep_copy(bake, bake->joints.items, bake->joints.count, sizeof(Joint)),
            .block_count = bake->block_count,
            .joint_count = (uint32_t)bake->joints.count,
        };
    }
}

static bool check_desc(const PawlNavDesc *desc, PawlError *error)
{
    if (desc->brush_count > MAX_BRUSHES) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "navigation takes at most %d brushes",
                         MAX_BRUSHES);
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
    nav->meshes = pawl_job_alloc(&bake->job, desc->class_count, sizeof *nav->meshes);
    nav->class_mesh = pawl_job_alloc(&bake->job, desc->class_count, sizeof *nav->class_mesh);
    pawl_bake_blocks(bake, desc, NULL, NULL);
    for (; nav->class_count < desc->class_count && !bake->job.failed; nav->class_count++) {
        const PawlNavClass *body = &desc->classes[nav->class_count];
        uint32_t mesh = 0;
        while (mesh < nav->mesh_count && !same_class(&nav->meshes[mesh].body, body)) {
            mesh++;
        }
        nav->class_mesh[nav->class_count] = mesh;
        if (mesh == nav->mesh_count) {
            nav->meshes[nav->mesh_count++].body = *body;
            bake_mesh(bake, &nav->meshes[mesh], desc);
            if (for_overlays) {
                keep_sources(bake, &nav->meshes[mesh]);
            }
        }
    }
}

static PawlNav *bake_nav(const PawlNavDesc *desc, bool for_overlays, PawlError *error)
{
    if (!check_desc(desc, error)) {
        return NULL;
    }
    Bake bake = {
        .job = {desc->allocator},
        .mesh_allocator = desc->allocator,
        .patch_limit = FREE_PATCHES + PATCHES_PER_BRUSH * desc->brush_count,
        .region = desc->region ? box_from_bounds(*desc->region) : EVERYWHERE,
    };
    PawlNav *nav = pawl_job_alloc(&bake.job, 1, sizeof *nav);
    if (nav) {
        bake_classes(&bake, nav, desc, for_overlays);
    }
    void *scratch[] = {bake.blocks,         bake.solids.items,  bake.patches.items,
                       bake.joints.items,   bake.cutters.items, bake.pieces.items,
                       bake.supports.items, bake.brinks.items,  bake.firm.items};
    for (size_t i = 0; i < PAWL_COUNT(scratch); i++) {
        pawl_free(bake.job.allocator, scratch[i]);
    }
    pawl_box_tree_free(&bake.block_tree, bake.job.allocator);
    if (!bake.job.failed) {
        return nav;
    }
    pawl_nav_destroy(nav);
    if (bake.job.out_of_memory) {
        pawl_fail_memory(error);
    } else {
        pawl_fail(error, PAWL_CAUSE_CONTENT, "$.brushes",
                  "too many brushes cross or overlap each other to find the floors (the limit is "
                  "%zu rectangles)",
                  bake.patch_limit);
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

static void free_sources(Sources *sources, const PawlAllocator *allocator)
{
    if (sources) {
        pawl_free(allocator, sources->blocks);
        pawl_free(allocator, sources->solids);
        pawl_free(allocator, sources->patches);
        pawl_free(allocator, sources->joints);
        pawl_free(allocator, sources);
    }
}

void pawl_nav_destroy(PawlNav *nav)
{
    if (!nav) {
        return;
    }
    for (uint32_t i = 0; i < nav->mesh_count; i++) {
        Mesh *mesh = &nav->meshes[i];
        pawl_free(nav->allocator, mesh->areas);
        pawl_free(nav->allocator, mesh->portals);
        pawl_free(nav->allocator, mesh->links);
        pawl_free(nav->allocator, mesh->perch_exits);
        pawl_box_tree_free(&mesh->tree, nav->allocator);
        free_sources(mesh->sources, nav->allocator);
    }
    pawl_free(nav->allocator, nav->meshes);
    pawl_free(nav->allocator, nav->class_mesh);
    pawl_free(nav->allocator, nav);
}
