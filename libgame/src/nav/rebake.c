/* Replacing the areas that changed obstacles affect.
 *
 * A baked area that an obstacle touches is removed, and what is left of it is added in pieces. A
 * large one is first halved, as in a k-d tree, until the cells that obstacles touch are small. A
 * change then replaces the pieces of those cells alone, and the tops of the obstacles near it. */
#include "rebake.h"

enum { LARGEST_CUT_CELL = 12000 };

void pawl_dynamic_mesh_reset(DynamicMesh *dynamic)
{
    const Mesh *baked = dynamic->baked;
    Mesh *mesh = dynamic->mesh;
    mesh->area_count = baked->area_count;
    for (uint32_t i = 0; i < baked->area_count; i++) {
        mesh->areas[i] = baked->areas[i];
        mesh->areas[i].group = PAWL_NAV_NONE;
    }
    pawl_box_grid_clear(&dynamic->added_grid);
    dynamic->vacant_count = dynamic->portals_used = 0;
}

static void mark_with_neighbours(Rebake *rebake, uint32_t index)
{
    const Area *area = &rebake->target->mesh->areas[index];
    index_set_add(&rebake->dirty, index);
    for (uint32_t i = 0; i < area->portal_count; i++) {
        index_set_add(&rebake->dirty, area->portals[i].area);
    }
}

static void remove_area(Rebake *rebake, uint32_t index)
{
    DynamicMesh *dynamic = rebake->target;
    Mesh *mesh = dynamic->mesh;
    mark_with_neighbours(rebake, index);
    mesh->areas[index] = (Area){.group = PAWL_NAV_NONE, .removed = true};
    if (index >= mesh->baked_count) {
        pawl_box_grid_remove(&dynamic->added_grid, index - mesh->baked_count);
        dynamic->vacant[dynamic->vacant_count++] = index - mesh->baked_count;
    }
}

static void bring_back_area(Rebake *rebake, uint32_t index)
{
    Area *area = &rebake->target->mesh->areas[index];
    *area = rebake->target->baked->areas[index];
    area->group = PAWL_NAV_NONE;
    index_set_add(&rebake->fresh, index);
    mark_with_neighbours(rebake, index);
}

static void add_area(Rebake *rebake, const BakeArea *area, AreaOrigin origin, bool beside_obstacle)
{
    DynamicMesh *dynamic = rebake->target;
    Mesh *mesh = dynamic->mesh;
    if (!dynamic->vacant_count && mesh->area_count - mesh->baked_count == dynamic->added_capacity) {
        rebake->bake.job.failed = true;
        return;
    }
    uint32_t number = dynamic->vacant_count ? dynamic->vacant[--dynamic->vacant_count]
                                            : mesh->area_count++ - mesh->baked_count;
    uint32_t index = mesh->baked_count + number;
    dynamic->added[number] = *area;
    pawl_box_grid_add(&dynamic->added_grid, number, bake_area_box(area));
    mesh->origins[number] = origin;
    mesh->areas[index] = pawl_bake_finish_area(area, &dynamic->outlines[number]);
    mesh->areas[index].beside_obstacle = beside_obstacle;
    index_set_add(&rebake->fresh, index);
    index_set_add(&rebake->dirty, index);
}

/* Removes the pieces of `source` within a box. False, with nothing removed, if this rebake has
 * already replaced them. */
static bool remove_pieces(Rebake *rebake, uint32_t source, Box box)
{
    DynamicMesh *dynamic = rebake->target;
    const Mesh *mesh = dynamic->mesh;
    for (uint32_t i = 0, count = pawl_box_grid_find(&dynamic->added_grid, box); i < count; i++) {
        uint32_t number = dynamic->added_grid.found[i];
        if (mesh->origins[number].source != source ||
            rect_is_empty(rect_common(dynamic->added[number].rect, box_rect(box)))) {
            continue;
        }
        if (rebake->fresh.has[mesh->baked_count + number]) {
            return false;
        }
        remove_area(rebake, mesh->baked_count + number);
    }
    return true;
}

/* False if the cell is small enough to stay whole. A half keeps the corners of the whole. */
static bool halve(const BakeArea *cell, BakeArea halves[2])
{
    Rect rect = cell->rect;
    int axis = rect.max[1] - rect.min[1] > rect.max[0] - rect.min[0];
    int32_t length = rect.max[axis] - rect.min[axis];
    halves[0] = halves[1] = *cell;
    halves[0].rect.max[axis] = halves[1].rect.min[axis] = rect.min[axis] + length / 2;
    return length > LARGEST_CUT_CELL;
}

static BrushWalk obstacles_on(Bake *bake, const BakeArea *cell)
{
    return obstacle_walk(bake, obstacles_affecting(bake, bake_area_box(cell)));
}

/* Adds the pieces of a cell of the baked area `source`. */
static void add_cell(Rebake *rebake, uint32_t source, const BakeArea *cell)
{
    Bake *bake = &rebake->bake;
    BakeArea halves[2];
    bool has_obstacles = obstacles_on(bake, cell).obstacles_left > 0;
    if (!has_obstacles && cell == dynamic_area(rebake->target, source)) {
        bring_back_area(rebake, source);
    } else if (!has_obstacles && !cell->corner_count) {
        add_area(rebake, cell, (AreaOrigin){.source = source}, false);
    } else if (has_obstacles && halve(cell, halves)) {
        add_cell(rebake, source, &halves[0]);
        add_cell(rebake, source, &halves[1]);
    } else {
        bake->areas.count = 0;
        pawl_bake_cut_area(bake, cell);
        for (uint32_t i = 0; i < bake->areas.count; i++) {
            add_area(rebake, &bake->areas.items[i], (AreaOrigin){.source = source, .serial = i},
                     has_obstacles);
        }
    }
}

static bool has_unchanged_obstacle(Rebake *rebake, const BakeArea *cell)
{
    Bake *bake = &rebake->bake;
    BrushWalk walk = obstacles_on(bake, cell);
    for (uint32_t brush = 0; brush_next(bake, &walk, &brush);) {
        if (!rebake->changed.has[brush - bake->level_brush_count]) {
            return true;
        }
    }
    return false;
}

/* Replaces what `affected` touches of a cell. A large cell that has an unchanged obstacle was
 * halved before and still is, so a half that is not touched can stay. */
static void replace_cell(Rebake *rebake, uint32_t source, const BakeArea *cell, Box affected)
{
    BakeArea halves[2];
    if (!boxes_touch(bake_area_box(cell), affected)) {
        return;
    }
    if (halve(cell, halves) && has_unchanged_obstacle(rebake, cell)) {
        replace_cell(rebake, source, &halves[0], affected);
        replace_cell(rebake, source, &halves[1], affected);
    } else if (remove_pieces(rebake, source, bake_area_box(cell))) {
        add_cell(rebake, source, cell);
    }
}

static void replace_floors_at(Rebake *rebake, Box obstacle)
{
    DynamicMesh *dynamic = rebake->target;
    Box affected = areas_affected_by(&rebake->bake, obstacle);
    TreeWalk walk = tree_walk(&dynamic->baked->tree, affected);
    for (uint32_t index = 0; tree_next(&walk, &index) && !rebake->bake.job.failed;) {
        if (dynamic->mesh->areas[index].removed) {
            replace_cell(rebake, index, dynamic_area(dynamic, index), affected);
        } else if (!rebake->fresh.has[index]) {
            remove_area(rebake, index);
            add_cell(rebake, index, dynamic_area(dynamic, index));
        }
    }
}

static void remove_top(Rebake *rebake, uint32_t obstacle, Box box)
{
    remove_pieces(rebake, rebake->target->mesh->baked_count + obstacle,
                  box_grown(box, rebake->bake.radius + 1));
}

static void replace_top(Rebake *rebake, uint32_t obstacle)
{
    Bake *bake = &rebake->bake;
    uint32_t brush = bake->level_brush_count + obstacle;
    remove_top(rebake, obstacle, bake->brushes[brush].box);
    bake->areas.count = 0;
    pawl_bake_floor(bake, brush);
    for (uint32_t i = 0; i < bake->areas.count; i++) {
        AreaOrigin origin = {.source = rebake->target->mesh->baked_count + obstacle, .serial = i};
        add_area(rebake, &bake->areas.items[i], origin, false);
    }
}

/* Calls `visit` with each place that a changed obstacle has left or taken. */
static void visit_changes(Rebake *rebake, void (*visit)(Rebake *rebake, Box obstacle))
{
    for (uint32_t i = 0; i < rebake->change_count && !rebake->bake.job.failed; i++) {
        const ObstacleChange *change = &rebake->changes[i];
        const GridItem *now = &rebake->bake.obstacles->items[change->obstacle];
        if (change->existed) {
            visit(rebake, change->before);
        }
        if (now->present) {
            visit(rebake, now->box);
        }
    }
}

static void mark_nearby(Rebake *rebake, Box box)
{
    Bake *bake = &rebake->bake;
    BrushWalk walk = obstacle_walk(bake, box);
    for (uint32_t brush = 0; brush_next(bake, &walk, &brush);) {
        index_set_add(&rebake->nearby, brush - bake->level_brush_count);
    }
}

static void mark_roundings_at(Rebake *rebake, Box obstacle)
{
    mark_nearby(rebake, pawl_bake_rounding_reach(&rebake->bake, obstacle));
}

/* An obstacle also matters to the tops above it that it helps to support. The depth is the most
 * that any walkable slope has. */
static void mark_tops_at(Rebake *rebake, Box obstacle)
{
    const Bake *bake = &rebake->bake;
    Box box = box_grown(areas_affected_by(bake, obstacle), bake->radius);
    box.max[2] += bake->step + nearest_whole(1.5 * bake->radius / bake->body.min_ground_normal_y);
    mark_nearby(rebake, box);
}

/* An obstacle whose corners become rounded or square has changed too. */
static void update_rounding(Rebake *rebake)
{
    Bake *bake = &rebake->bake;
    index_set_clear(&rebake->nearby);
    visit_changes(rebake, mark_roundings_at);
    for (uint32_t i = 0; i < rebake->nearby.count; i++) {
        uint32_t obstacle = rebake->nearby.members[i];
        uint32_t brush = bake->level_brush_count + obstacle;
        bool rounded = pawl_bake_needs_rounding(bake, brush);
        if (rounded != bake->rounded[brush] && index_set_add(&rebake->changed, obstacle)) {
            rebake->changes[rebake->change_count++] = (ObstacleChange){.obstacle = obstacle};
        }
        bake->rounded[brush] = rounded;
    }
}

static void replace_tops(Rebake *rebake)
{
    for (uint32_t i = 0; i < rebake->change_count; i++) {
        if (rebake->changes[i].existed) {
            remove_top(rebake, rebake->changes[i].obstacle, rebake->changes[i].before);
        }
    }
    index_set_clear(&rebake->nearby);
    visit_changes(rebake, mark_tops_at);
    for (uint32_t i = 0; i < rebake->nearby.count && !rebake->bake.job.failed; i++) {
        replace_top(rebake, rebake->nearby.members[i]);
    }
}

bool pawl_rebake(Rebake *rebake)
{
    const DynamicMesh *dynamic = rebake->target;
    Bake *bake = &rebake->bake;
    bake->job = (Job){.allocator = bake->job.allocator, .work_left = INT64_MAX};
    bake->pool.job = &bake->job;
    bake->rounded = dynamic->rounded;
    bake->obstacle_limit = dynamic->obstacle_limit;
    pawl_bake_set_class(bake, dynamic->baked->body);
    index_set_clear(&rebake->changed);
    index_set_clear(&rebake->fresh);
    index_set_clear(&rebake->dirty);
    for (uint32_t i = 0; i < rebake->change_count; i++) {
        index_set_add(&rebake->changed, rebake->changes[i].obstacle);
    }
    uint32_t given = rebake->change_count;
    if (bake->body.round) {
        update_rounding(rebake);
    }
    visit_changes(rebake, replace_floors_at);
    if (dynamic->with_tops) {
        replace_tops(rebake);
    }
    pawl_rebake_portals(rebake);
    rebake->change_count = given;
    return !bake->job.failed;
}
