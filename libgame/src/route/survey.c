/* The survey's fixed point: flood (flood.c), see which objects are then in reach, let their keys
 * and switches take effect, fly from the perches that are then open, and repeat until nothing is
 * new. */
#include "survey.h"

enum { MARGIN = 5000 };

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
    survey.space = survey.brushes =
        (Space){.job = job,
                .growth = growth_of(survey.tuning),
                .min_ground_normal_y = survey.tuning->movement.min_ground_normal_y};
    PawlBounds all = pawl_objects_bounds(objects, pawl_sim_level(sim));
    for (const LevelObject *object = objects->items; object < objects->items + objects->count;
         object++) {
        all = object_moves(object) ? pawl_bounds_join(all, object->place) : all;
    }
    Box world = box_from_bounds(all);
    PawlVec3 size = survey.tuning->player_size;
    survey.world =
        box_grown(world, MARGIN + millimetres(size.x + size.y + survey.tuning->use_range));
    return survey;
}

void pawl_survey_free(Survey *survey)
{
    pawl_space_free(&survey->space);
    pawl_space_free(&survey->brushes);
    void *owned[] = {survey->perches.items, survey->contacts.items, survey->touched.items,
                     survey->visits.items,  survey->takeoffs.items, survey->queue.items,
                     survey->findings,      survey->leaks.items,    survey->edges.items,
                     survey->gates};
    for (size_t i = 0; i < PAWL_COUNT(owned); i++) {
        pawl_free(survey->job->allocator, owned[i]);
    }
}

/* From what the space was built with. */
static bool gates_differ(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        if (pawl_survey_gate(survey, i) != survey->gates[i]) {
            return true;
        }
    }
    return false;
}

/* A body that slides into a mover may be wedged against it, and jump from there. */
static void firm_up_beside(Survey *survey, const LevelObject *mover)
{
    Box box = box_from_bounds(pawl_bounds_join(mover->place, pawl_object_sweep(mover)));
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
 * touched or used, to keep that height tight there. */
static void add_cuts(Survey *survey, const LevelObject *object)
{
    Box box = box_from_bounds(pawl_object_sweep(object));
    Rect touch = rect_grown(rect_in_touch(survey, box), 1, 1);
    int32_t lowest = box.min[2] - millimetres(survey->tuning->player_size.y);
    if ((object->logic.stimuli & PAWL_ON_USE) && !object_moves(object)) {
        int32_t range = millimetres(survey->tuning->use_range) + 30;
        job_push(survey->job, &survey->space.cuts,
                 rect_box(rect_grown(box_rect(box), range, range), lowest - range, box.max[2]));
    }
    job_push(survey->job, &survey->space.cuts, rect_box(touch, lowest, box.max[2]));
}

/* An entity's slopes count wherever it is, so they are noted with those that never move. */
static void gather_brushes(Survey *survey)
{
    const PawlLevel *level = pawl_sim_level(survey->sim);
    const PawlVec3 still = glms_vec3_zero();
    Space *brushes = &survey->brushes;
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        for (size_t k = 0; object->logic.is_solid && k < object->def->brush_count; k++) {
            pawl_space_add_brush(brushes, &object->def->brushes[k], object->offset, still);
        }
        brushes->blockers.count = brushes->rims.count = 0;
    }
    for (size_t i = 0; i < level->brush_count; i++) {
        if (level->brushes[i].layer) {
            pawl_space_add_brush(brushes, &level->brushes[i], still, still);
        }
    }
    pawl_survey_add_ground(survey);
    survey->has_brushes = true;
}

static void add_blockers(Survey *survey)
{
    Space *space = &survey->space;
    if (!survey->has_brushes) {
        gather_brushes(survey);
    }
    for (size_t i = 0; i < survey->brushes.blockers.count; i++) {
        job_push(survey->job, &space->blockers, survey->brushes.blockers.items[i]);
    }
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        pawl_survey_add_gate(survey, i);
        if (object->role != ROLE_NONE) {
            add_cuts(survey, object);
        }
    }
    /* The cells cannot show that a body slides clear of a slope that is askew. */
    for (size_t i = 0; i < space->blockers.count && !survey->space_is_plain; i++) {
        Blocker *blocker = &space->blockers.items[i];
        if (blocker->kind == FLOOR_STEEP && blocker->askew) {
            blocker->kind = FLOOR_FIRM;
            blocker->ramp = PAWL_RAMP_NONE;
        }
    }
}

static void build_space(Survey *survey)
{
    Space *space = &survey->space;
    bool plain = survey->assumptions.effort == EFFORT_PLAIN;
    if (survey->job->failed ||
        (space->cell_count > 0 && survey->space_is_plain == plain && !gates_differ(survey))) {
        return;
    }
    pawl_space_free(space);
    survey->space_is_plain = space->is_rough = plain;
    add_blockers(survey);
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
    TreeWalk walk = tree_walk(&survey->space.cell_tree, box_in_touch(survey, box));
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        int32_t highest = survey->visits.items[i].highest;
        int32_t roof = survey->space.cells.items[i].ceiling + growth.down + growth.sunk;
        if (highest != UNREACHED && int_min(highest + tall, roof + SHRINK) >= box.min[2]) {
            return i;
        }
    }
    return NONE;
}

/* Even for an object that only blocks: a cause may name it. */
static void look_for(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    Finding *finding = &survey->findings[index];
    if (finding->cell != NONE ||
        (object->role == ROLE_NONE && !object->logic.stimuli && !object->blocks)) {
        return;
    }
    bool rests = object->slides && !is_running(survey, index) && !object->logic.group &&
                 !(object->logic.stimuli & PAWL_ON_TOUCH);
    Box box = box_from_bounds(rests ? object->bounds : object->place);
    finding->cell = can_touch(survey, box);
    if (finding->cell == NONE && (object->logic.stimuli & PAWL_ON_USE)) {
        finding->cell = pawl_survey_can_use(survey, box, object->used_through_walls);
    }
    finding->reached |= finding->cell != NONE;
    survey->grew |= finding->cell != NONE;
}

void pawl_survey_take_key(Survey *survey, uint32_t colour)
{
    if (colour != survey->assumptions.withheld && !keys_hold(&survey->keys, colour)) {
        keys_set(&survey->keys, colour, true);
        survey->grew = true;
    }
}

/* Marks the bottomless cells that an object fills from side to side. */
static void plug_holes(Survey *survey, const LevelObject *object)
{
    Box box = box_from_bounds(object->bounds);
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
                 (Visit){UNREACHED, .limit = UNREACHED, .from = NONE, .first_contact = NONE});
    }
    for (uint32_t i = 0; i < survey->objects->count && !survey->job->failed; i++) {
        const LevelObject *object = &survey->objects->items[i];
        const PawlLogic *logic = &object->logic;
        bool ends_a_fall = logic->ends_level || logic->destination || logic->harm > 0;
        if (survey->assumptions.effort == EFFORT_PLAIN && ends_a_fall && acts_on_players(logic) &&
            keys_hold(&survey->keys, object->lock)) {
            plug_holes(survey, object);
        }
    }
}

static void flood_to_fixed_point(Survey *survey)
{
    clear_visits(survey);
    pawl_survey_find_perches(survey);
    survey->valid = false;
    if (survey->job->failed) {
        return;
    }
    Box start = box_grown(box_from_bounds((PawlBounds){survey->start, survey->start}), 1);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, start);
    for (uint32_t i = 0; tree_next(&walk, &i); survey->valid = true) {
        pawl_survey_fly(survey,
                        (Flight){box_rect(start), start.min[2], start.max[2], i, NONE,
                                 flies(survey) ? SKY : 0, survey->reach.hang_time, .source = i});
    }
    for (survey->grew = true; survey->grew && job_spend(survey->job, survey->objects->count);) {
        survey->grew = false;
        pawl_survey_fly_from_perches(survey);
        for (uint32_t i = 0; i < survey->objects->count && !survey->job->failed; i++) {
            look_for(survey, i);
            pawl_survey_stir(survey, i);
        }
    }
}

/* What needs no new visit. */
static void stir_all(Survey *survey)
{
    for (survey->grew = true; survey->grew && job_spend(survey->job, survey->objects->count);) {
        survey->grew = false;
        for (uint32_t i = 0; i < survey->objects->count; i++) {
            pawl_survey_stir(survey, i);
        }
    }
}

void pawl_survey_begin(Survey *survey, Assumptions assumptions)
{
    survey->assumptions = assumptions;
    survey->keys = survey->round_keys = assumptions.keys;
    survey->finish = NONE;
    survey->slid = false;
    for (uint32_t i = 0; i < survey->objects->count && survey->findings; i++) {
        survey->findings[i] = (Finding){.cell = NONE};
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

/* A mover, push or slope that the flood reaches may add speed to jumps, and a switch may open a
 * gate. Either way it is run again. */
bool pawl_survey_advance(Survey *survey)
{
    survey->round_keys = survey->keys;
    stir_all(survey);
    bool done = false;
    for (bool further = true; further && !done;) {
        build_space(survey);
        survey->jump_bounds = pawl_survey_jump_bounds(survey);
        flood_to_fixed_point(survey);
        JumpBounds next = pawl_survey_jump_bounds(survey);
        further = next.speed > survey->jump_bounds.speed ||
                  next.ramp_launch > survey->jump_bounds.ramp_launch ||
                  next.launch > survey->jump_bounds.launch ||
                  (!survey->job->failed && gates_differ(survey));
        done = survey->job->failed || (survey->assumptions.hasty && survey->finish != NONE);
    }
    survey->valid &= !survey->job->failed;
    return !done && has_new_use_for_keys(survey);
}

void pawl_survey_run(Survey *survey, Assumptions assumptions)
{
    pawl_survey_begin(survey, assumptions);
    while (pawl_survey_advance(survey)) {
    }
}

void pawl_survey_widen(Survey *survey, Effort effort)
{
    survey->assumptions.effort = effort;
    while (pawl_survey_advance(survey)) {
    }
}
