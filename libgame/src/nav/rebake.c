/* Baking again only what obstacles touch. The other patches, and the joints between them, are
 * copied from the bake of the brushes. */
#include "bake.h"

#define TOUCHED (PAWL_NAV_NONE - 1)

/* An obstacle matters to the floors that it stands on, and to those that a body could drop to past
 * it. */
static void mark_touched(Bake *bake, const Mesh *baked, uint32_t *places)
{
    for (uint32_t i = bake->kept_blocks; i < bake->block_count; i++) {
        Box box = bake->blocks[i].box;
        Box around = rect_box(rect_grown(box_rect(box), bake->radius, bake->radius),
                              box.min[2] - bake->height - bake->drop, box.max[2] - 1);
        TreeWalk walk = tree_walk(&baked->tree, around);
        for (uint32_t area = 0; tree_next(&walk, &area) && job_spend(&bake->job, 1);) {
            places[area] = TOUCHED;
        }
    }
}

/* Pieces take the place of the patch that they were cut from, which keeps the order spatial. Each
 * of `places` that is not TOUCHED becomes the patch's new index, and `starts` that of its pieces.
 */
static void take_patches(Bake *bake, const Mesh *baked, uint32_t *places, uint32_t *starts)
{
    for (uint32_t i = 0; i < baked->area_count && !bake->job.failed; i++) {
        Patch patch = baked->sources->patches[i];
        starts[i] = (uint32_t)bake->patches.count;
        if (places[i] == TOUCHED) {
            pawl_bake_cut_patch(bake, patch);
        } else {
            places[i] = starts[i];
            patch.fresh = false;
            PUSH(&bake->job, bake->patches, patch);
        }
    }
    starts[baked->area_count] = (uint32_t)bake->patches.count;
}

static void take_joints(Bake *bake, const Sources *sources, const uint32_t *places)
{
    for (uint32_t i = 0; i < sources->joint_count; i++) {
        Joint joint = sources->joints[i];
        joint.from = places[joint.from];
        joint.to = places[joint.to];
        if (joint.from != TOUCHED && joint.to != TOUCHED) {
            PUSH(&bake->job, bake->joints, joint);
        }
    }
}

static void note_origins(Bake *bake, const Mesh *baked, const uint32_t *starts, Mesh *mesh)
{
    mesh->origins = pawl_bake_keep(bake, mesh->area_count, sizeof *mesh->origins);
    uint32_t origin = 0;
    for (uint32_t i = 0; mesh->origins && i < mesh->area_count; i++) {
        while (origin < baked->area_count && starts[origin + 1] <= i) {
            origin++;
        }
        Area *area = &mesh->areas[i];
        area->on_obstacle = origin == baked->area_count;
        area->beside_obstacle = !area->on_obstacle && bake->patches.items[i].fresh;
        mesh->origins[i] = area->on_obstacle ? PAWL_NAV_NONE : origin;
    }
}

static void take_solids(Bake *bake, const Sources *sources)
{
    for (uint32_t i = 0; i < sources->blocks[sources->block_count].first_solid; i++) {
        PUSH(&bake->job, bake->solids, sources->solids[i]);
    }
}

void pawl_rebake(Bake *bake, const Mesh *baked, const PawlNavDesc *obstacles, const bool *unsteady,
                 Mesh *mesh)
{
    const Sources *sources = baked->sources;
    *mesh = (Mesh){.body = baked->body, .links = baked->links, .link_count = baked->link_count};
    bake->kept_blocks = sources->block_count;
    pawl_bake_blocks(bake, obstacles, sources->blocks, unsteady);
    pawl_bake_class(bake, baked->body);
    uint32_t *places = pawl_job_alloc(&bake->job, baked->area_count + 1, 2 * sizeof *places);
    if (!places) {
        return;
    }
    uint32_t *starts = places + baked->area_count;
    take_solids(bake, sources);
    pawl_bake_solids(bake);
    mark_touched(bake, baked, places);
    take_patches(bake, baked, places, starts);
    pawl_bake_patches(bake);
    pawl_bake_areas(bake, mesh);
    note_origins(bake, baked, starts, mesh);
    take_joints(bake, sources, places);
    pawl_bake_joints(bake, &mesh->tree);
    pawl_bake_portals(bake, mesh);
    pawl_free(bake->job.allocator, places);
}
