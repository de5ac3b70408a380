/* Whether the use ray could reach something, over-estimated: any connected path through the air
 * counts as a line of sight, so the air round the target is flooded. */
#include "survey.h"

/* Where the eye can be while the feet are in a reached cell. */
static Box eye_box(const Survey *survey, uint32_t index)
{
    const Cell *cell = &survey->space.cells.items[index];
    int32_t top =
        int_min(survey->visits.items[index].highest + millimetres(survey->tuning->eye_height),
                cell->ceiling + survey->space.growth.down);
    return rect_box(cell->rect, cell->floor, top);
}

static bool is_in_range(const Survey *survey, Box eyes, Box target)
{
    float across = rect_distance(box_rect(eyes), box_rect(target));
    float up = (float)int_max(int_max(eyes.min[2] - target.max[2], target.min[2] - eyes.max[2]), 0);
    return sqrtf(across * across + up * up) <= survey->tuning->use_range * 1000 + 10;
}

static Box box_common(Box a, Box b)
{
    return rect_box(rect_common(box_rect(a), box_rect(b)), int_max(a.min[2], b.min[2]),
                    int_min(a.max[2], b.max[2]));
}

static bool box_is_empty(Box box)
{
    return rect_is_empty(box_rect(box)) || box.min[2] >= box.max[2];
}

/* A reached cell from which the eye can be inside `air` and in range, or NONE. */
static uint32_t find_eye(Survey *survey, Box air, Box target)
{
    Box feet = air;
    feet.min[2] -= millimetres(survey->tuning->player_size.y);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, feet);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 2);) {
        if (survey->visits.items[i].highest == UNREACHED) {
            continue;
        }
        Box eyes = box_common(eye_box(survey, i), air);
        if (!box_is_empty(eyes) && is_in_range(survey, eyes, target)) {
            return i;
        }
    }
    return NONE;
}

/* The blockers in `around` at their true size, with a millimetre more to close seams, and a lid
 * over it all. */
static void fill_air(const Survey *survey, Space *air, Box around)
{
    const Space *space = &survey->space;
    Growth growth = space->growth;
    TreeWalk walk = tree_walk(&space->blocker_tree, around);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        const Blocker *blocker = &space->blockers.items[i];
        Box box = rect_box(rect_grown(box_rect(blocker->box), -growth.side, -growth.side),
                           blocker->box.min[2] + growth.down, blocker->box.max[2] + growth.sunk);
        box = box_common(box_grown(box, 1), around);
        if (blocker->kind != FLOOR_VOID && !box_is_empty(box)) {
            pawl_space_add_box(air, box);
        }
    }
    pawl_space_add_box(air, rect_box(box_rect(around), around.max[2], SKY));
    pawl_space_divide(air, around);
    pawl_space_link(air);
}

static uint32_t find_eye_through(Survey *survey, const Space *air, Box around, Box target)
{
    uint32_t *queue = job_alloc(survey->job, air->cell_count, sizeof *queue + sizeof(bool));
    if (!queue) {
        return NONE;
    }
    bool *queued = (bool *)(queue + air->cell_count);
    uint32_t count = 0;
    TreeWalk walk = tree_walk(&air->cell_tree, box_grown(target, 2));
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        queued[queue[count++] = i] = true;
    }
    uint32_t found = NONE;
    for (uint32_t head = 0; head < count && found == NONE; head++) {
        const Cell *cell = &air->cells.items[queue[head]];
        found = find_eye(survey, box_common(cell_box(cell), around), target);
        for (uint32_t i = cell->first_neighbour; i < cell[1].first_neighbour; i++) {
            uint32_t next = air->neighbours.items[i];
            if (!queued[next]) {
                queued[queue[count++] = next] = true;
            }
        }
    }
    pawl_free(survey->job->allocator, queue);
    return found;
}

uint32_t pawl_survey_can_use(Survey *survey, Box target, bool through_walls)
{
    Box around = box_grown(target, millimetres(survey->tuning->use_range) + 20);
    uint32_t found = find_eye(survey, around, target);
    if (found == NONE || through_walls) {
        return found;
    }
    Space air = {survey->job};
    fill_air(survey, &air, around);
    found = find_eye_through(survey, &air, around, target);
    pawl_space_free(&air);
    return found;
}
