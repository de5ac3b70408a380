#include "flaws.h"

enum {
    MAX_LEAKS = 20,
    DOORSTEP = 100, /* millimetres beyond touching a door */
    CLOSE_BY = 6000,
};

#define LEAK_SPACING 12.0f

/* The reached cell just before the middle of a door, or just behind it; or NONE. */
static uint32_t cell_at_side(Survey *survey, const LevelObject *door, bool far)
{
    static const int box_axis[] = {0, 2, 1};
    int axis = box_axis[object_thin_axis(door)];
    Box box = box_from_bounds(door->bounds);
    Box touch =
        rect_box(rect_in_touch(survey, box), box.min[2] - survey->space.growth.down, box.max[2]);
    PawlVec3 centre = pawl_bounds_centre(door->bounds);
    Box spot = box_from_bounds((PawlBounds){centre, centre});
    spot.min[2] = box.min[2];
    spot.min[axis] = spot.max[axis] = far ? touch.max[axis] + DOORSTEP : touch.min[axis] - DOORSTEP;
    TreeWalk walk = tree_walk(&survey->space.cell_tree, spot);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        if (is_visited(survey, i) && survey->space.cells.items[i].kind != FLOOR_VOID) {
            return i;
        }
    }
    return NONE;
}

/* Whether an unreached object lies inside the door, which is then a cage or a cover, not a gate. */
static bool holds_something(Survey *survey, const LevelObject *door)
{
    job_spend(survey->job, survey->objects->count);
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        if (object->role > ROLE_PLATFORM && !survey->findings[i].reached &&
            pawl_bounds_overlap(object->bounds, door->bounds)) {
            return true;
        }
    }
    return false;
}

/* Whether reached cells close to a door join its two sides. */
static bool is_way_round_close(Survey *survey, const LevelObject *door, uint32_t from, uint32_t to)
{
    const Space *space = &survey->space;
    uint32_t *queue = job_alloc(survey->job, space->cell_count, sizeof *queue + sizeof(bool));
    if (!queue) {
        return false;
    }
    bool *queued = (bool *)(queue + space->cell_count);
    Rect rect = box_rect(box_from_bounds(door->bounds));
    queued[queue[0] = from] = true;
    for (uint32_t head = 0, count = 1; head < count && job_spend(survey->job, 8); head++) {
        const Cell *cell = &space->cells.items[queue[head]];
        for (uint32_t i = cell->first_neighbour; i < cell[1].first_neighbour; i++) {
            uint32_t next = space->neighbours.items[i];
            Rect edge = rect_common(cell->rect, space->cells.items[next].rect);
            if (!queued[next] && is_visited(survey, next) && rect_distance(edge, rect) < CLOSE_BY) {
                queued[queue[count++] = next] = true;
            }
        }
    }
    bool joined = queued[to];
    pawl_free(survey->job->allocator, queue);
    return joined;
}

/* It, or another door of its group. */
static bool is_bypassed(const Flaws *flaws, const LevelObjects *objects, uint32_t door)
{
    for (size_t i = 0; i < flaws->bypasses.count; i++) {
        if (pawl_objects_are_grouped(&objects->items[flaws->bypasses.items[i].door],
                                     &objects->items[door])) {
            return true;
        }
    }
    return false;
}

static void find_bypasses(Survey *survey, Flaws *flaws)
{
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *door = &survey->objects->items[i];
        /* One that lies flat may be a bridge, which is needed though it shuts nothing off. */
        if (door->role != ROLE_DOOR || keys_hold(&survey->round_keys, door->lock) ||
            (object_thin_axis(door) == 1 && survey->finish == NONE) ||
            is_bypassed(flaws, survey->objects, i)) {
            continue;
        }
        uint32_t near = cell_at_side(survey, door, false);
        uint32_t far = cell_at_side(survey, door, true);
        if (near != NONE && far != NONE && !holds_something(survey, door)) {
            Bypass bypass = {i, is_way_round_close(survey, door, near, far)};
            job_push(survey->job, &flaws->bypasses, bypass);
        }
    }
}

Flaws pawl_flaws_find(Survey *survey)
{
    Flaws flaws = {0};
    survey->keeps_edges = true;
    pawl_survey_begin(survey, (Assumptions){.effort = EFFORT_PLAIN, .withheld = NONE});
    for (bool more = true; more;) {
        /* A door is not bypassed by a shot that may have no line of sight. */
        survey->assumptions.at_hand = true;
        more = pawl_survey_advance(survey);
        if (survey->valid) {
            find_bypasses(survey, &flaws);
        }
        survey->assumptions.at_hand = false;
        if (!more && survey->finish == NONE) {
            more = pawl_survey_advance(survey);
        }
        if (survey->valid) {
            pawl_traps_find(survey, &flaws);
        }
    }
    survey->keeps_edges = false;
    for (size_t i = 0; i < survey->leaks.count && survey->valid; i++) {
        job_push(survey->job, &flaws.leaks, survey->leaks.items[i]);
    }
    return flaws;
}

void pawl_flaws_free(Flaws *flaws, const PawlAllocator *allocator)
{
    pawl_free(allocator, flaws->bypasses.items);
    pawl_free(allocator, flaws->leaks.items);
}

static void warn_of_leaks(Leak *leaks, size_t count, PawlIssues *issues)
{
    for (int told = 0; count > 0 && told < MAX_LEAKS; told++) {
        Leak nearest = leaks[0];
        for (size_t i = 1; i < count; i++) {
            nearest = leaks[i].distance < nearest.distance ? leaks[i] : nearest;
        }
        if (told > 0 && nearest.distance > 0) {
            break; /* The rest are jumps over the same edges. */
        }
        PawlIssue *issue = pawl_issues_add(issues, PAWL_WARNING, "$.brushes",
                                           "the player can fall out of the level near %s",
                                           pawl_point_text(nearest.point).text);
        if (issue) {
            issue->group = "places to fall out";
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            leaks[kept] = leaks[i];
            kept += glms_vec3_distance(leaks[i].point, nearest.point) > LEAK_SPACING;
        }
        count = kept;
    }
}

/* A door with a long way round is meant as a short cut, if its key is needed for something else. */
static bool is_short_cut(const Flaws *flaws, const LevelObjects *objects, Bypass bypass)
{
    for (uint32_t i = 0; i < objects->count && !bypass.close; i++) {
        if (objects->items[i].lock == objects->items[bypass.door].lock &&
            !is_bypassed(flaws, objects, i)) {
            return true;
        }
    }
    return false;
}

void pawl_flaws_warn(const Survey *survey, Flaws *flaws, PawlIssues *issues)
{
    const LevelObjects *objects = survey->objects;
    warn_of_leaks(flaws->leaks.items, flaws->leaks.count, issues);
    for (size_t i = 0; i < flaws->bypasses.count; i++) {
        if (is_short_cut(flaws, objects, flaws->bypasses.items[i])) {
            continue;
        }
        const LevelObject *door = &objects->items[flaws->bypasses.items[i].door];
        PawlIssue *issue = pawl_issues_add(
            issues, PAWL_WARNING, pawl_object_path(objects, door).text,
            "%s can be bypassed: both its sides can be reached without the key \"%s\"",
            pawl_object_name(door).text, pawl_key_color(survey->sim, door->lock));
        if (issue) {
            issue->group = "doors that can be bypassed";
        }
    }
}
