/* Terrains and meshes in the survey's space. A mesh's triangle is a thin convex solid. A terrain is
 * a column for each patch, whose top is its lowest sample and whose slack reaches its highest. So a
 * large patch only makes the survey more generous, and patches are small only near other things. */
#include "survey.h"

#include "level/ground.h"
#include "util/patches.h"

enum { NEAR = 6000, NEAR_RELIEF = 350, OPEN_RELIEF = 1500, OPEN_WIDTH = 4000 };

typedef struct Columns {
    Space *space;
    BoxTree things;
    int32_t open_width;
} Columns;

static void index_things(const Survey *survey, BoxTree *tree)
{
    const PawlLevel *level = pawl_sim_level(survey->sim);
    PAWL_ARRAY(Box) boxes = {0};
    for (size_t i = 0; i < level->brush_count; i++) {
        job_push(survey->job, &boxes, box_from_bounds(pawl_brush_bounds(&level->brushes[i])));
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        job_push(survey->job, &boxes, box_from_bounds(pawl_level_mesh_bounds(&level->meshes[i])));
    }
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        job_push(survey->job, &boxes,
                 box_from_bounds(pawl_object_sweep(&survey->objects->items[i])));
    }
    if (!pawl_box_tree_build(tree, boxes.items, (uint32_t)boxes.count, survey->job->allocator)) {
        job_out_of_memory(survey->job);
    }
    pawl_free(survey->job->allocator, boxes.items);
}

static bool is_near_a_thing(const Columns *columns, const Patch *patch)
{
    Box top = rect_box(box_rect(patch->box), patch->lowest, patch->box.max[2]);
    TreeWalk walk = tree_walk(&columns->things, box_grown(top, NEAR));
    uint32_t thing = 0;
    return tree_next(&walk, &thing);
}

static PawlRamp uphill(const Patch *patch)
{
    return fabs(patch->slope[0]) > fabs(patch->slope[1])
               ? (patch->slope[0] > 0 ? PAWL_RAMP_POS_X : PAWL_RAMP_NEG_X)
               : (patch->slope[1] > 0 ? PAWL_RAMP_POS_Z : PAWL_RAMP_NEG_Z);
}

static void note_slopes(Slopes *slopes, const Patch *patch, float walkable)
{
    slopes->deflects |= patch->steepest > walkable;
    if (patch->steepest > 0 && patch->gentlest <= walkable) {
        bool first = slopes->gradient == 0;
        slopes->foot = first ? patch->lowest : int_min(slopes->foot, patch->lowest);
        slopes->top = first ? patch->box.max[2] : int_max(slopes->top, patch->box.max[2]);
        slopes->gradient = pawl_max(slopes->gradient, pawl_min(patch->steepest, walkable));
    }
}

static void add_column(Space *space, const Patch *patch, bool is_near)
{
    const Growth growth = space->growth;
    float walkable = gradient_of(0.98f * space->min_ground_normal_y);
    Rect rect = box_rect(patch->box);
    for (int axis = 0; axis < 2; axis++) {
        rect.min[axis] -= patch->rim >> axis & 1 ? growth.side : 0;
        rect.max[axis] += patch->rim >> (axis + 2) & 1 ? growth.side : 0;
    }
    /* A body stands on its uphill corner, which may be on the next patch. */
    int32_t true_top = patch->box.max[2] + (int32_t)(2 * walkable * (float)growth.side);
    int32_t top = patch->lowest - growth.sunk - 1;
    job_push(space->job, &space->blockers,
             (Blocker){.box = rect_box(rect, patch->box.min[2] - growth.down, top),
                       .slack = true_top - top,
                       .kind = patch->gentlest > walkable ? FLOOR_STEEP : FLOOR_FIRM,
                       .ramp = patch->steepest > 0 ? uphill(patch) : PAWL_RAMP_NONE,
                       .askew = true});
    if (is_near) {
        job_push(space->job, &space->rims,
                 (Rim){rect_box(rect, top, true_top), patch->steepest > 0});
    }
    note_slopes(&space->slopes, patch, walkable);
}

static bool read_patch(void *user, const Patch *patch)
{
    Columns *columns = user;
    if (!job_spend(columns->space->job, 32)) {
        return true;
    }
    bool is_near = is_near_a_thing(columns, patch);
    int32_t relief = patch->box.max[2] - patch->lowest;
    int32_t width =
        int_max(patch->box.max[0] - patch->box.min[0], patch->box.max[1] - patch->box.min[1]);
    bool will_do =
        patch->is_least ||
        (is_near ? relief <= NEAR_RELIEF : relief <= OPEN_RELIEF || width <= columns->open_width);
    if (will_do) {
        add_column(columns->space, patch, is_near);
    }
    return will_do;
}

static void add_mesh(Space *space, const PawlLevelMesh *mesh)
{
    const PawlTransform place = pawl_level_mesh_transform(mesh);
    for (uint32_t i = 0; i < mesh->triangles->index_count / 3 && !space->job->failed; i++) {
        PawlConvex solid;
        PawlPlane planes[TRIANGLE_SOLID_PLANES];
        if (pawl_triangle_solid(mesh->triangles, &place, i, &solid, planes)) {
            pawl_space_add_convex(space, &solid, glms_vec3_zero());
        }
    }
}

void pawl_survey_add_ground(Survey *survey)
{
    const PawlLevel *level = pawl_sim_level(survey->sim);
    Columns columns = {.space = &survey->brushes};
    if (level->terrain_count > 0) {
        index_things(survey, &columns.things);
    }
    for (size_t i = 0; i < level->terrain_count && !survey->job->failed; i++) {
        const PawlTerrain *terrain = &level->terrains[i];
        columns.open_width =
            int_max(OPEN_WIDTH, millimetres(pawl_max(terrain->size.x, terrain->size.z) / 128)) + 1;
        if (terrain->layer) {
            pawl_terrain_patches(terrain, read_patch, &columns);
        }
    }
    pawl_box_tree_free(&columns.things, survey->job->allocator);
    for (size_t i = 0; i < level->mesh_count; i++) {
        if (level->meshes[i].layer) {
            add_mesh(&survey->brushes, &level->meshes[i]);
        }
    }
}
