#include "survey.h"

enum { MARGIN = 5000 };

#define PANEL 1.0f /* the thickest */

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

Survey pawl_survey_create(const PawlSim *sim, const Things *things, PawlReach reach, PawlVec3 start,
                          Job *job)
{
    Survey survey = {job,
                     sim,
                     pawl_sim_desc(sim)->tuning,
                     things,
                     reach,
                     start,
                     .findings = job_alloc(job, things->count, sizeof(Finding))};
    survey.space = (Space){job, growth_of(survey.tuning)};
    Box world = box_from_bounds(pawl_things_bounds(things, pawl_sim_level(sim)));
    PawlVec3 size = survey.tuning->player_size;
    survey.world =
        box_grown(world, MARGIN + millimetres(size.x + size.y + survey.tuning->use_range));
    return survey;
}

void pawl_survey_free(Survey *survey)
{
    pawl_space_free(&survey->space);
    void *owned[] = {survey->visits.items, survey->takeoffs.items, survey->queue.items,
                     survey->findings,     survey->leaks.items,    survey->edges.items};
    for (size_t i = 0; i < PAWL_COUNT(owned); i++) {
        pawl_free(survey->job->allocator, owned[i]);
    }
}

static bool doors_differ(const Survey *survey, const PawlKeys *a, const PawlKeys *b)
{
    for (uint32_t i = 0; i < survey->things->count; i++) {
        const Thing *thing = &survey->things->items[i];
        if (thing->role == ROLE_DOOR && keys_hold(a, thing->lock) != keys_hold(b, thing->lock)) {
            return true;
        }
    }
    return false;
}

/* The room that a mover surely takes up; it may be empty. A door that slides along the way through
 * it leaves no part behind, yet is in the way wherever it goes. */
static PawlBounds mover_obstacle(const Survey *survey, const Thing *thing)
{
    if (!keys_hold(&survey->keys, thing->lock)) {
        return thing->bounds;
    }
    int axis = thing_thin_axis(thing);
    bool recedes = thing->role == ROLE_DOOR && axis != 1 &&
                   fabsf(thing->travel.raw[axis]) > 0.99f * glms_vec3_norm(thing->travel);
    return recedes && survey->terms.effort == EFFORT_PLAIN
               ? bounds_moved(thing->bounds, thing->travel)
               : pawl_thing_core(thing);
}

/* A body that slides into a mover may be wedged against it, and jump from there. */
static void firm_up_beside(Survey *survey, const Thing *mover)
{
    Box box = box_from_bounds(pawl_thing_sweep(mover));
    TreeWalk walk = tree_walk(&survey->space.cell_tree,
                              rect_box(rect_in_touch(survey, box), box.min[2], box.max[2]));
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        Cell *cell = &survey->space.cells.items[i];
        if (cell->footing == FOOTING_STEEP) {
            cell->footing = FOOTING_FIRM;
            cell->ramp = PAWL_RAMP_NONE;
        }
    }
}

/* A cell has one height for all of it, so is cut round where a thing is boarded, touched or used.
 */
static void add_cuts(Survey *survey, const Thing *thing)
{
    Box box = box_from_bounds(pawl_thing_sweep(thing));
    Rect touch = rect_grown(rect_in_touch(survey, box), 1, 1);
    int32_t lowest = box.min[2] - millimetres(survey->tuning->player_size.y);
    if (thing_moves(thing)) {
        lowest = box.min[2] + millimetres(thing_size(thing).y);
    } else if (thing->role == ROLE_EXIT || thing->role == ROLE_BUTTON) {
        int32_t range = millimetres(survey->tuning->use_range) + 30;
        job_push(survey->job, &survey->space.cuts,
                 rect_box(rect_grown(box_rect(box), range, range), lowest - range, box.max[2]));
    }
    job_push(survey->job, &survey->space.cuts, rect_box(touch, lowest, box.max[2]));
}

static void build_space(Survey *survey)
{
    const PawlLevel *level = pawl_sim_level(survey->sim);
    Space *space = &survey->space;
    if (space->cell_count > 0 && survey->space_effort == survey->terms.effort &&
        !doors_differ(survey, &survey->keys, &survey->space_keys)) {
        return;
    }
    pawl_space_free(space);
    survey->space_keys = survey->keys;
    survey->space_effort = survey->terms.effort;
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        if (brush->solid && brush->layer) {
            pawl_space_add_brush(space, brush, survey->tuning->movement.min_ground_normal_y);
        }
    }
    for (uint32_t i = 0; i < survey->things->count; i++) {
        const Thing *thing = &survey->things->items[i];
        PawlBounds box = mover_obstacle(survey, thing);
        if (thing_moves(thing) && glms_vec3_min(glms_vec3_sub(box.max, box.min)) > 0) {
            pawl_space_add_box(space, box_from_bounds(box));
        }
        if (thing->role != ROLE_NONE) {
            add_cuts(survey, thing);
        }
    }
    pawl_space_divide(space, survey->world);
    pawl_space_link(space);
    for (uint32_t i = 0; i < survey->things->count && !survey->job->failed; i++) {
        if (thing_moves(&survey->things->items[i])) {
            firm_up_beside(survey, &survey->things->items[i]);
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
    const Thing *thing = &survey->things->items[index];
    Finding *finding = &survey->findings[index];
    Box box = possible_box(survey, index);
    uint32_t cell = can_touch(survey, box);
    if (cell == NONE && thing->role != ROLE_KEY && thing->role != ROLE_ITEM &&
        thing->role != ROLE_TRIGGER) {
        cell = pawl_survey_can_use(survey, box, thing_moves(thing));
    }
    bool by_actor = survey->things->actor && thing->role == ROLE_TRIGGER &&
                    pawl_value_bool(&thing->def->properties, "anyone", false);
    finding->cell = cell;
    finding->reached = cell != NONE || by_actor;
}

static void take_effect(Survey *survey, uint32_t index)
{
    const Thing *things = survey->things->items;
    if (things[index].gives != survey->terms.withheld &&
        !keys_hold(&survey->keys, things[index].gives)) {
        keys_set(&survey->keys, things[index].gives, true);
        survey->grew = true;
    }
    uint32_t end = pawl_thing_relayed(survey->things, index, &survey->keys);
    job_spend(survey->job, things[index].target == NONE ? 0 : 64);
    if (end != NONE && !survey->findings[end].activated) {
        survey->findings[end].activated = survey->grew = true;
        if (things[end].role == ROLE_EXIT && survey->finish == NONE) {
            survey->finish = index;
        }
    }
}

/* How high a mover can take a player who boards it in a cell, or UNREACHED. A person rides no door
 * that is a thin panel, and a door that sinks for good is as high as it can be climbed onto. */
static int32_t ride_height(const Survey *survey, const Thing *mover, const Flight *flight)
{
    const Cell *cell = &survey->space.cells.items[flight->cell];
    if (survey->visits.items[flight->cell].highest < flight->lowest) {
        return UNREACHED;
    }
    if (survey->terms.effort != EFFORT_PLAIN || mover->role != ROLE_DOOR) {
        return flight->height;
    }
    int axis = thing_thin_axis(mover);
    if (axis != 1 && thing_size(mover).raw[axis] <= PANEL) {
        return UNREACHED;
    }
    bool climbed =
        (float)(cell->floor + cell->slack) + survey->strength.rise >= (float)flight->height;
    return mover->one_way && mover->travel.y < 0 && !climbed
               ? flight->lowest + survey->space.growth.sunk + SHRINK
               : flight->height;
}

/* Flies from the top of a mover, in each reached cell where a body could be on it. */
static void ride(Survey *survey, uint32_t index)
{
    const Thing *thing = &survey->things->items[index];
    Box box = possible_box(survey, index);
    Flight flight = {
        .from = rect_in_touch(survey, box),
        .lowest =
            box.min[2] + millimetres(thing_size(thing).y) - survey->space.growth.sunk - SHRINK,
        .height = box.max[2],
        .node = survey->space.cell_count + index,
    };
    flight = pawl_survey_jump(survey, flight,
                              is_running(survey, index) ? pawl_survey_launch(survey, thing) : 0);
    TreeWalk walk = tree_walk(&survey->space.cell_tree,
                              rect_box(flight.from, flight.lowest, box.max[2] + SHRINK));
    uint32_t last_flight = NONE;
    int32_t last_height = UNREACHED;
    while (tree_next(&walk, &flight.cell) && job_spend(survey->job, 1)) {
        Flight leaving = flight;
        leaving.height = ride_height(survey, thing, &flight);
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
static void plug_holes(Survey *survey, const Thing *exit)
{
    Box box = box_from_bounds(exit->bounds);
    Rect over = rect_in_touch(survey, box);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, box);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        const Cell *cell = &survey->space.cells.items[i];
        survey->visits.items[i].finishes |=
            cell->footing == FOOTING_VOID &&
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
    for (uint32_t i = 0; i < survey->things->count && !survey->job->failed; i++) {
        const Thing *thing = &survey->things->items[i];
        if (survey->terms.effort == EFFORT_PLAIN && thing->role == ROLE_EXIT &&
            keys_hold(&survey->keys, thing->lock)) {
            plug_holes(survey, thing);
        }
    }
}

static void spread(Survey *survey)
{
    clear_visits(survey);
    survey->valid = false;
    if (survey->job->failed) {
        return;
    }
    bool flies = survey->strength.rise >= SKY;
    Box start = box_grown(box_from_bounds((PawlBounds){survey->start, survey->start}), 1);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, start);
    for (uint32_t i = 0; tree_next(&walk, &i); survey->valid = true) {
        pawl_survey_fly(survey, (Flight){box_rect(start), start.min[2], start.max[2], i, NONE,
                                         flies ? SKY : 0, survey->reach.hang_time});
    }
    while (survey->grew && job_spend(survey->job, survey->things->count)) {
        survey->grew = false;
        for (uint32_t i = 0; i < survey->things->count && !survey->job->failed; i++) {
            const Thing *thing = &survey->things->items[i];
            if (thing->role != ROLE_NONE && !survey->findings[i].reached) {
                look_for(survey, i);
            }
            if (survey->findings[i].reached) {
                take_effect(survey, i);
            }
            if (thing_moves(thing) && !flies) {
                ride(survey, i);
            }
        }
    }
}

void pawl_survey_begin(Survey *survey, Terms terms)
{
    survey->terms = terms;
    survey->keys = terms.keys;
    survey->finish = NONE;
    survey->slid = false;
    for (uint32_t i = 0; i < survey->things->count && survey->findings; i++) {
        survey->findings[i] = (Finding){.cell = NONE};
    }
}

static bool has_new_use_for_keys(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->things->count; i++) {
        uint32_t lock = survey->things->items[i].lock;
        if (keys_hold(&survey->keys, lock) && !keys_hold(&survey->stage_keys, lock)) {
            return true;
        }
    }
    return false;
}

bool pawl_survey_advance(Survey *survey)
{
    survey->stage_keys = survey->keys;
    build_space(survey);
    /* What a flood finds may lend speed to every jump. */
    for (bool stronger = !survey->job->failed; stronger;) {
        survey->strength = pawl_survey_strength(survey);
        spread(survey);
        Strength next = pawl_survey_strength(survey);
        stronger = !survey->job->failed && (next.speed > survey->strength.speed ||
                                            next.ramp_launch > survey->strength.ramp_launch);
    }
    survey->valid &= !survey->job->failed;
    return !survey->job->failed && has_new_use_for_keys(survey);
}

void pawl_survey_run(Survey *survey, Terms terms)
{
    pawl_survey_begin(survey, terms);
    while (pawl_survey_advance(survey)) {
    }
}
