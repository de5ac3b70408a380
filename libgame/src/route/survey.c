/* The survey's fixed point: flood (flood.c), see which objects are then in reach, let their keys
 * and switches take effect, fly from the movers that can be boarded, and repeat until nothing is
 * new. */
#include "survey.h"

enum { MARGIN = 5000 };

#define PANEL 1.0f /* a door up to this thick is too thin for a person to ride */

/* The largest box that is always inside the body. */
static Growth growth_of(const PawlSimTuning *tuning)
{
    int32_t height = millimetres(pawl_min(tuning->crouch_height, tuning->player_size.y)) - SHRINK;
    if (!tuning->player_is_capsule) {
        return (Growth){millimetres(pawl_min(tuning->player_size.x, tuning->player_size.z) / 2) -
                            SHRINK,
                        height};
    }
    int32_t cap = millimetres(tuning->player_size.x * 0.15f);
    return (Growth){millimetres(tuning->player_size.x / 4), height - cap, cap};
}

Survey pawl_survey_create(const PawlSim *sim, const LevelObjects *objects, PawlReach reach,
                          PawlVec3 start, Job *job)
{
    Survey survey = {job,
                     sim,
                     pawl_sim_desc(sim)->tuning,
                     objects,
                     reach,
                     start,
                     .findings = job_alloc(job, objects->count, sizeof(Finding)),
                     .gates = job_alloc(job, objects->count, sizeof(Gate))};
    survey.space = (Space){job, growth_of(survey.tuning)};
    Box world = box_from_bounds(pawl_objects_bounds(objects, pawl_sim_level(sim)));
    PawlVec3 size = survey.tuning->player_size;
    survey.world =
        box_grown(world, MARGIN + millimetres(size.x + size.y + survey.tuning->use_range));
    return survey;
}

void pawl_survey_free(Survey *survey)
{
    pawl_space_free(&survey->space);
    void *owned[] = {survey->visits.items, survey->takeoffs.items, survey->queue.items,
                     survey->findings,     survey->leaks.items,    survey->edges.items,
                     survey->gates};
    for (size_t i = 0; i < PAWL_COUNT(owned); i++) {
        pawl_free(survey->job->allocator, owned[i]);
    }
}

/* From what the space was built with. */
static bool doors_differ(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        bool unlocked = keys_hold(&survey->keys, object->lock);
        if (survey->objects->wired ? pawl_survey_gate(survey, i) != survey->gates[i]
                                   : object->role == ROLE_DOOR &&
                                         unlocked != keys_hold(&survey->space_keys, object->lock)) {
            return true;
        }
    }
    return false;
}

/* The space that a mover always blocks; it may be empty. A door that slides along its own passage
 * has no such space, yet never clears the way, so a plain survey puts it at its far end. */
static PawlBounds mover_blocker(const Survey *survey, const LevelObject *object)
{
    if (!keys_hold(&survey->keys, object->lock)) {
        return object->bounds;
    }
    int axis = object_thin_axis(object);
    bool recedes = object->role == ROLE_DOOR && axis != 1 &&
                   fabsf(object->travel.raw[axis]) > 0.99f * glms_vec3_norm(object->travel);
    return recedes && survey->assumptions.effort == EFFORT_PLAIN
               ? bounds_moved(object->bounds, object->travel)
               : pawl_object_core(object);
}

/* A body that slides into a mover may be wedged against it, and jump from there. */
static void firm_up_beside(Survey *survey, const LevelObject *mover)
{
    Box box = box_from_bounds(pawl_object_sweep(mover));
    TreeWalk walk = tree_walk(&survey->space.cell_tree,
                              rect_box(rect_in_touch(survey, box), box.min[2], box.max[2]));
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        Cell *cell = &survey->space.cells.items[i];
        if (cell->kind == FLOOR_STEEP) {
            cell->kind = FLOOR_FIRM;
            cell->ramp = PAWL_RAMP_NONE;
        }
    }
}

/* The flood keeps one height for a whole cell. So cells are cut round the places where an object is
 * boarded, touched or used, to keep that height tight there. */
static void add_cuts(Survey *survey, const LevelObject *object)
{
    Box box = box_from_bounds(pawl_object_sweep(object));
    Rect touch = rect_grown(rect_in_touch(survey, box), 1, 1);
    int32_t lowest = box.min[2] - millimetres(survey->tuning->player_size.y);
    if (object_moves(object)) {
        lowest = box.min[2] + millimetres(object_size(object).y);
    } else if (object->role == ROLE_EXIT || object->role == ROLE_BUTTON) {
        int32_t range = millimetres(survey->tuning->use_range) + 30;
        job_push(survey->job, &survey->space.cuts,
                 rect_box(rect_grown(box_rect(box), range, range), lowest - range, box.max[2]));
    }
    job_push(survey->job, &survey->space.cuts, rect_box(touch, lowest, box.max[2]));
}

static void add_brush(Survey *survey, const PawlBrush *brush)
{
    PawlBrushSolid solid;
    if (!survey->objects->wired) {
        pawl_space_add_brush(&survey->space, brush, survey->tuning->movement.min_ground_normal_y);
    } else if (pawl_brush_solid(brush, &solid)) {
        pawl_space_add_convex(&survey->space, &solid.convex, glms_vec3_zero());
    }
}

static void add_object(Survey *survey, const LevelObject *object)
{
    PawlBounds box = mover_blocker(survey, object);
    if (object_moves(object) && glms_vec3_min(glms_vec3_sub(box.max, box.min)) > 0) {
        pawl_space_add_box(&survey->space, box_from_bounds(box));
    }
    if (object->role != ROLE_NONE) {
        add_cuts(survey, object);
    }
}

static void build_space(Survey *survey)
{
    const PawlLevel *level = pawl_sim_level(survey->sim);
    Space *space = &survey->space;
    if (survey->job->failed ||
        (space->cell_count > 0 && survey->space_effort == survey->assumptions.effort &&
         !doors_differ(survey))) {
        return;
    }
    pawl_space_free(space);
    survey->space_keys = survey->keys;
    survey->space_effort = survey->assumptions.effort;
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        if (brush->solid && brush->layer) {
            add_brush(survey, brush);
        }
    }
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        if (survey->objects->wired) {
            pawl_survey_add_gate(survey, i);
        } else {
            add_object(survey, &survey->objects->items[i]);
        }
    }
    pawl_space_divide(space, survey->world);
    pawl_space_link(space);
    for (uint32_t i = 0; i < survey->objects->count && !survey->job->failed; i++) {
        if (object_moves(&survey->objects->items[i])) {
            firm_up_beside(survey, &survey->objects->items[i]);
        }
    }
}

/* A reached cell in which the body can overlap the box, or NONE. */
static uint32_t can_touch(Survey *survey, Box box)
{
    Growth growth = survey->space.growth;
    int32_t tall = millimetres(survey->tuning->player_size.y);
    Rect over = rect_in_touch(survey, box);
    TreeWalk walk =
        tree_walk(&survey->space.cell_tree, rect_box(over, box.min[2] - tall, box.max[2]));
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        int32_t highest = survey->visits.items[i].highest;
        int32_t roof = survey->space.cells.items[i].ceiling + growth.down + growth.sunk;
        if (highest != UNREACHED && int_min(highest + tall, roof + SHRINK) >= box.min[2]) {
            return i;
        }
    }
    return NONE;
}

static void look_for(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    Finding *finding = &survey->findings[index];
    Box box = possible_box(survey, index);
    uint32_t cell = can_touch(survey, box);
    if (cell == NONE && object->role != ROLE_KEY && object->role != ROLE_ITEM &&
        object->role != ROLE_TRIGGER) {
        cell = pawl_survey_can_use(survey, box, object_moves(object));
    }
    bool by_actor = survey->objects->actor && object->role == ROLE_TRIGGER &&
                    pawl_value_bool(&object->def->properties, "anyone", false);
    finding->cell = cell;
    finding->reached = cell != NONE || by_actor;
}

/* For a wired object, even one that only blocks: a cause may name it. */
static void look_for_wired(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    Finding *finding = &survey->findings[index];
    if (finding->reached ||
        (object->role == ROLE_NONE && !object->logic.stimuli && !object->blocks)) {
        return;
    }
    Box box = box_from_bounds(object->place);
    finding->cell = can_touch(survey, box);
    if (finding->cell == NONE && (object->logic.stimuli & PAWL_ON_USE)) {
        finding->cell = pawl_survey_can_use(survey, box, object->used_through_walls);
    }
    finding->reached = finding->cell != NONE;
}

void pawl_survey_take_key(Survey *survey, uint32_t colour)
{
    if (colour != survey->assumptions.withheld && !keys_hold(&survey->keys, colour)) {
        keys_set(&survey->keys, colour, true);
        survey->grew = true;
    }
}

static void take_effect(Survey *survey, uint32_t index)
{
    const LevelObject *objects = survey->objects->items;
    pawl_survey_take_key(survey, objects[index].gives);
    uint32_t end = pawl_object_relayed(survey->objects, index, &survey->keys);
    job_spend(survey->job, objects[index].target == NONE ? 0 : 64);
    if (end != NONE && !survey->findings[end].activated) {
        survey->findings[end].activated = survey->grew = true;
        if (objects[end].role == ROLE_EXIT && survey->finish == NONE) {
            survey->finish = index;
        }
    }
}

/* How high a mover can take a player who boards it in a cell, or UNREACHED. A plain survey rides no
 * thin door, and gains no height from a door that sinks for good unless it can jump onto it first.
 */
static int32_t ride_height(const Survey *survey, const LevelObject *mover, const Flight *flight)
{
    const Cell *cell = &survey->space.cells.items[flight->cell];
    if (survey->visits.items[flight->cell].highest < flight->lowest) {
        return UNREACHED;
    }
    if (survey->assumptions.effort != EFFORT_PLAIN || mover->role != ROLE_DOOR) {
        return flight->height;
    }
    int axis = object_thin_axis(mover);
    if (axis != 1 && object_size(mover).raw[axis] <= PANEL) {
        return UNREACHED;
    }
    bool climbed =
        (float)(cell->floor + cell->slack) + survey->jump_bounds.rise >= (float)flight->height;
    return mover->one_way && mover->travel.y < 0 && !climbed
               ? flight->lowest + survey->space.growth.sunk + SHRINK
               : flight->height;
}

/* Flies from the top of a mover, in each reached cell where a body could be on it. */
static void ride(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    Box box = possible_box(survey, index);
    Flight flight = {
        .from = rect_in_touch(survey, box),
        .lowest =
            box.min[2] + millimetres(object_size(object).y) - survey->space.growth.sunk - SHRINK,
        .height = box.max[2],
        .node = survey->space.cell_count + index,
    };
    flight = pawl_survey_jump(survey, flight,
                              is_running(survey, index) ? pawl_survey_launch(survey, object) : 0);
    TreeWalk walk = tree_walk(&survey->space.cell_tree,
                              rect_box(flight.from, flight.lowest, box.max[2] + SHRINK));
    uint32_t last_flight = NONE;
    int32_t last_height = UNREACHED;
    while (tree_next(&walk, &flight.cell) && job_spend(survey->job, 1)) {
        Flight leaving = flight;
        leaving.height = ride_height(survey, object, &flight);
        bool covered =
            survey->visits.items[flight.cell].stamp == last_flight && leaving.height <= last_height;
        if (leaving.height != UNREACHED && !covered) {
            last_flight = survey->stamp + 1;
            last_height = leaving.height;
            survey->findings[index].boarded = true;
            pawl_survey_fly(survey, leaving);
        }
    }
}

/* Marks the bottomless cells that an exit fills from side to side. */
static void plug_holes(Survey *survey, const LevelObject *exit)
{
    Box box = box_from_bounds(exit->bounds);
    Rect over = rect_in_touch(survey, box);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, box);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        const Cell *cell = &survey->space.cells.items[i];
        survey->visits.items[i].finishes |=
            cell->kind == FLOOR_VOID &&
            rect_area(rect_common(cell->rect, over)) == rect_area(cell->rect);
    }
}

static void clear_visits(Survey *survey)
{
    survey->visits.count = survey->leaks.count = survey->edges.count = 0;
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        job_push(survey->job, &survey->visits,
                 (Visit){UNREACHED, .limit = UNREACHED, .from = NONE});
    }
    for (uint32_t i = 0; i < survey->objects->count && !survey->job->failed; i++) {
        const LevelObject *object = &survey->objects->items[i];
        if (survey->assumptions.effort == EFFORT_PLAIN && object->role == ROLE_EXIT &&
            keys_hold(&survey->keys, object->lock)) {
            plug_holes(survey, object);
        }
    }
}

static void flood_to_fixed_point(Survey *survey)
{
    clear_visits(survey);
    survey->valid = false;
    if (survey->job->failed) {
        return;
    }
    bool flies = survey->jump_bounds.rise >= SKY;
    Box start = box_grown(box_from_bounds((PawlBounds){survey->start, survey->start}), 1);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, start);
    for (uint32_t i = 0; tree_next(&walk, &i); survey->valid = true) {
        pawl_survey_fly(survey, (Flight){box_rect(start), start.min[2], start.max[2], i, NONE,
                                         flies ? SKY : 0, survey->reach.hang_time});
    }
    while (survey->grew && job_spend(survey->job, survey->objects->count)) {
        survey->grew = false;
        for (uint32_t i = 0; i < survey->objects->count && !survey->job->failed; i++) {
            const LevelObject *object = &survey->objects->items[i];
            if (survey->objects->wired) {
                look_for_wired(survey, i);
                pawl_survey_stir(survey, i);
                pawl_survey_teleport(survey, i);
                continue;
            }
            if (object->role != ROLE_NONE && !survey->findings[i].reached) {
                look_for(survey, i);
            }
            if (survey->findings[i].reached) {
                take_effect(survey, i);
            }
            if (object_moves(object) && !flies) {
                ride(survey, i);
            }
        }
    }
}

void pawl_survey_begin(Survey *survey, Assumptions assumptions)
{
    survey->assumptions = assumptions;
    survey->assumptions.effort = survey->objects->wired ? EFFORT_FLIGHT : assumptions.effort;
    survey->keys = assumptions.keys;
    survey->finish = NONE;
    survey->slid = false;
    for (uint32_t i = 0; i < survey->objects->count && survey->findings; i++) {
        survey->findings[i] = (Finding){.cell = NONE};
    }
    /* What needs no visit happens before the first round. */
    for (survey->grew = survey->objects->wired;
         survey->grew && job_spend(survey->job, survey->objects->count);) {
        survey->grew = false;
        for (uint32_t i = 0; i < survey->objects->count; i++) {
            pawl_survey_stir(survey, i);
        }
    }
}

static bool has_new_use_for_keys(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        uint32_t lock = survey->objects->items[i].lock;
        if (keys_hold(&survey->keys, lock) && !keys_hold(&survey->round_keys, lock)) {
            return true;
        }
    }
    return false;
}

bool pawl_survey_advance(Survey *survey)
{
    survey->round_keys = survey->keys;
    build_space(survey);
    /* A mover or slope that the flood reaches may add speed to jumps, so it is run again. */
    for (bool further = !survey->job->failed; further;) {
        survey->jump_bounds = pawl_survey_jump_bounds(survey);
        flood_to_fixed_point(survey);
        JumpBounds next = pawl_survey_jump_bounds(survey);
        further = !survey->job->failed && (next.speed > survey->jump_bounds.speed ||
                                           next.ramp_launch > survey->jump_bounds.ramp_launch);
    }
    survey->valid &= !survey->job->failed;
    return !survey->job->failed &&
           (survey->objects->wired ? doors_differ(survey) : has_new_use_for_keys(survey));
}

void pawl_survey_run(Survey *survey, Assumptions assumptions)
{
    pawl_survey_begin(survey, assumptions);
    while (pawl_survey_advance(survey)) {
    }
}
