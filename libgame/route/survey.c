#include "survey.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>

#include <string.h>

enum {
    SHRINK = 3, /* millimetres off the body, so that rounding never closes an opening */
    MARGIN = 5000,
    FLYING_RISE = 30000, /* a jump higher than this is taken as flight */
};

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

Survey pawl_survey_create(const PawlSim *sim, const Things *things, PawlReach reach, Job *job)
{
    Survey survey = {job,
                     sim,
                     pawl_sim_desc(sim)->tuning,
                     things,
                     reach,
                     pawl_entity_feet(sim, pawl_player(sim, 0)),
                     .findings = pawl_job_alloc(job, things->count, sizeof(Finding))};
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
                     survey->findings, survey->leaks.items};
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

static void build_space(Survey *survey)
{
    const PawlLevel *level = pawl_sim_level(survey->sim);
    Space *space = &survey->space;
    if (space->cell_count > 0 && !doors_differ(survey, &survey->keys, &survey->space_keys)) {
        return;
    }
    pawl_space_free(space);
    survey->space_keys = survey->keys;
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        if (brush->solid && brush->layer) {
            pawl_space_add_brush(space, brush, survey->tuning->movement.min_ground_normal_y);
        }
    }
    for (uint32_t i = 0; i < survey->things->count; i++) {
        const Thing *thing = &survey->things->items[i];
        PawlBounds box =
            keys_hold(&survey->keys, thing->lock) ? pawl_thing_core(thing) : thing->bounds;
        if (thing_moves(thing) && glms_vec3_min(glms_vec3_sub(box.max, box.min)) > 0) {
            pawl_space_add_box(space, box_from_bounds(box));
        }
    }
    pawl_space_divide(space, survey->world);
    pawl_space_link(space);
}

static int32_t half_width(const Survey *survey)
{
    return millimetres(pawl_max(survey->tuning->player_size.x, survey->tuning->player_size.z) / 2) +
           SHRINK;
}

/* A reached cell in which the body can overlap the box, or NONE. */
static uint32_t can_touch(Survey *survey, Box box)
{
    Growth growth = survey->space.growth;
    int32_t tall = millimetres(survey->tuning->player_size.y);
    Rect over = rect_grown(box_rect(box), half_width(survey), half_width(survey));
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

static PawlBounds possible_bounds(const Survey *survey, uint32_t index)
{
    const Thing *thing = &survey->things->items[index];
    bool moves = thing->role == ROLE_PLATFORM || survey->findings[index].activated;
    return moves ? pawl_thing_sweep(thing) : thing->bounds;
}

static void look_for(Survey *survey, uint32_t index, bool actors)
{
    const Thing *thing = &survey->things->items[index];
    Finding *finding = &survey->findings[index];
    Box box = box_from_bounds(possible_bounds(survey, index));
    uint32_t cell = can_touch(survey, box);
    if (cell == NONE && thing->role != ROLE_KEY && thing->role != ROLE_ITEM) {
        cell = pawl_survey_can_use(survey, box, thing_moves(thing));
    }
    bool by_actor = actors && thing->role == ROLE_TRIGGER &&
                    pawl_value_bool(&thing->def->properties, "anyone", false);
    finding->cell = cell;
    finding->reached = cell != NONE || by_actor;
}

static void take_effect(Survey *survey, uint32_t index, uint32_t withheld)
{
    const Thing *things = survey->things->items;
    if (things[index].gives != withheld && !keys_hold(&survey->keys, things[index].gives)) {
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

/* Flies from the top of a mover, in each reached cell where a body could be on it. */
static void ride(Survey *survey, uint32_t index)
{
    const Thing *thing = &survey->things->items[index];
    Box box = box_from_bounds(possible_bounds(survey, index));
    Rect deck = rect_grown(box_rect(box), half_width(survey), half_width(survey));
    int32_t lowest = box.min[2] + millimetres(thing->bounds.max.y - thing->bounds.min.y) -
                     survey->space.growth.sunk - SHRINK;
    TreeWalk walk =
        tree_walk(&survey->space.cell_tree, rect_box(deck, lowest, box.max[2] + SHRINK));
    uint32_t last_flight = NONE;
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        const Visit *visit = &survey->visits.items[i];
        if (visit->highest >= lowest && visit->stamp != last_flight) {
            last_flight = survey->stamp + 1;
            pawl_survey_fly(survey, (Flight){deck, lowest, box.max[2], survey->rise, i});
        }
    }
}

static bool has_actors(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->things->count; i++) {
        const PawlKind *kind =
            pawl_kinds_find(pawl_sim_kinds(survey->sim), survey->things->items[i].def->type);
        if (kind && kind->actor) {
            return true;
        }
    }
    return false;
}

static void spread(Survey *survey, uint32_t withheld)
{
    survey->visits.count = survey->leaks.count = 0;
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        PUSH(survey->job, survey->visits, (Visit){UNREACHED, .from = NONE});
    }
    survey->valid = false;
    if (survey->job->failed) {
        return;
    }
    Box start = box_grown(box_from_bounds((PawlBounds){survey->start, survey->start}), 1);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, start);
    for (uint32_t i = 0; tree_next(&walk, &i); survey->valid = true) {
        pawl_survey_fly(survey, (Flight){box_rect(start), start.min[2], start.max[2],
                                         survey->rise < SKY ? 0 : SKY, i});
    }
    bool actors = has_actors(survey);
    while (survey->grew && job_spend(survey->job, survey->things->count)) {
        survey->grew = false;
        for (uint32_t i = 0; i < survey->things->count && !survey->job->failed; i++) {
            const Thing *thing = &survey->things->items[i];
            if (thing->role != ROLE_NONE && !survey->findings[i].reached) {
                look_for(survey, i, actors);
            }
            if (survey->findings[i].reached) {
                take_effect(survey, i, withheld);
            }
            if (thing_moves(thing) && survey->rise < SKY) {
                ride(survey, i);
            }
        }
    }
}

static void set_strength(Survey *survey, Terms terms)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    float rise = pawl_max(survey->reach.jump_height, movement->step_height);
    rise += terms.extra_rise + (terms.plain ? 0 : 0.1f * rise + 0.1f);
    float run_on = terms.plain ? 0 : survey->tuning->player_size.x;
    float sprint = pawl_max(movement->sprint_speed, movement->walk_speed);
    survey->speed = terms.plain ? pawl_min(sprint, survey->reach.speed) : survey->reach.speed;
    for (uint32_t i = 0; i < survey->things->count && !terms.plain; i++) {
        const Thing *thing = &survey->things->items[i];
        PawlVec3 size = glms_vec3_sub(thing->bounds.max, thing->bounds.min);
        rise += thing->role == ROLE_CRATE ? size.y : 0;
        run_on += thing->role == ROLE_CRATE ? size.x + size.z : 0;
    }
    bool flies = !(rise * 1000 < FLYING_RISE) || survey->tuning->movement.gravity <= 0;
    PawlReach own = pawl_reach(survey->tuning);
    survey->jumps_once = !flies && survey->reach.jump_height <= own.jump_height &&
                         survey->reach.hang_time == own.hang_time;
    survey->rise = flies ? SKY : rise * 1000;
    survey->run_on = flies ? SKY : run_on * 1000;
}

void pawl_survey_run(Survey *survey, Terms terms)
{
    set_strength(survey, terms);
    survey->keys = terms.keys;
    survey->finish = NONE;
    for (uint32_t i = 0; i < survey->things->count && survey->findings; i++) {
        survey->findings[i] = (Finding){.cell = NONE};
    }
    do {
        build_space(survey);
        spread(survey, terms.withheld);
    } while (!survey->job->failed && doors_differ(survey, &survey->keys, &survey->space_keys));
    survey->valid &= !survey->job->failed;
}
