/* The fast path for proving a plain level completable: a depth-first search over errands, with
 * backtracking. It plans over navigation areas, so its time grows with the number of brushes where
 * a tour's (tour.c) grows with the floor's area. tests/route checks that the two agree.
 *
 * At each depth the errands that can be planned are ordered: exits, then keys, then switches, each
 * nearest first. The pilot runs one in the real simulation. Restoring a snapshot takes back one
 * that fails or leads to a dead end, such as a drop taken before the key above it. A transposition
 * table skips sets of errands that were tried in another order. */
#include "search.h"

#include "pilot.h"

#include <pawl/core/hash.h>

#include <string.h>

enum { MAX_DEPTH = 600, WORK_PER_STEP = 100, MAX_SETTLING_STEPS = 900 };

/* What an errand would achieve. They are tried in this order. */
typedef enum Benefit { FINISHES, FINISHES_BY_USE, GIVES_KEY, WORKS_MECHANISM, USELESS } Benefit;

typedef struct Choice {
    PawlErrand errand;
    Benefit benefit;
    float cost;
} Choice;

typedef struct Search {
    PawlSim *sim;
    PawlPilot *pilot;
    Job *job;
    int64_t steps_left;
    Run run, *best;
    uint32_t best_score;
    PAWL_ARRAY(Choice) choices; /* a stack, with each depth's choices above its parent's */
    PAWL_ARRAY(uint64_t) seen;
} Search;

void pawl_run_free(Run *run, const PawlAllocator *allocator)
{
    pawl_free(allocator, run->errands.items);
    pawl_free(allocator, run->inputs.items);
    pawl_free(allocator, run->strikes.items);
    pawl_free(allocator, run->footholds.items);
    pawl_free(allocator, run->trail.items);
    pawl_free(allocator, run->route.items);
}

static bool can_go_on(Search *search)
{
    PawlPilot *pilot = search->pilot;
    search->steps_left -= (int64_t)pilot->rehearsed;
    pilot->rehearsed = 0;
    return search->steps_left > 0 && !search->job->failed && !pilot->job.failed;
}

static void step(Search *search, const PawlInput *input)
{
    job_push(search->job, &search->run.inputs, *input);
    pawl_sim_step(search->sim, input);
    search->steps_left--;
}

static void settle(Search *search)
{
    for (int i = 0; i < MAX_SETTLING_STEPS && pawl_sim_outcome(search->sim) == PAWL_PLAYING &&
                    !pawl_walker_state(search->sim, search->pilot->player).grounded;
         i++) {
        step(search, &(PawlInput){0});
    }
}

static bool run_errand(Search *search, PawlErrand errand)
{
    PawlPilotStatus status = PAWL_PILOT_UNDER_WAY;
    pawl_pilot_follow(search->pilot, &errand, 1);
    search->pilot->retries_left = 0;
    while (can_go_on(search)) {
        PawlInput input;
        status = pawl_pilot_step(search->pilot, &input);
        if (status != PAWL_PILOT_UNDER_WAY) {
            break;
        }
        step(search, &input);
    }
    pawl_pilot_follow(search->pilot, NULL, 0);
    return status == PAWL_PILOT_DONE;
}

static Benefit benefit_of(const LevelObjects *objects, uint32_t index, bool use,
                          const PawlKeys *keys)
{
    const LevelObject *object = &objects->items[index];
    uint32_t end = pawl_object_relayed(objects, index, keys);
    if (end == NONE || object->role < ROLE_BUTTON ||
        object->role == (use ? ROLE_TRIGGER : ROLE_BUTTON)) {
        return USELESS;
    }
    if (objects->items[end].role == ROLE_EXIT) {
        return use ? FINISHES_BY_USE : FINISHES;
    }
    if (!use && !keys_hold(keys, object->gives) && keys_hold(&objects->useful, object->gives)) {
        return GIVES_KEY;
    }
    Role role = objects->items[end].role;
    return role == ROLE_DOOR || role == ROLE_LIFT || role == ROLE_UNKNOWN ? WORKS_MECHANISM
                                                                          : USELESS;
}

/* Whether the errand has been run since the last key was taken. */
static bool is_repeat(const Search *search, size_t since, PawlErrand errand)
{
    for (size_t i = since; i < search->run.errands.count; i++) {
        if (search->run.errands.items[i].entity == errand.entity) {
            return true;
        }
    }
    return false;
}

/* Without `links`, only the exits and keys that a walk leads to. */
static void list_choices(Search *search, size_t since, bool links)
{
    PawlPilot *pilot = search->pilot;
    PawlKeys keys = pawl_pilot_keys(pilot);
    size_t first = search->choices.count;
    pawl_pilot_find_costs(pilot, links);
    for (uint32_t i = 0; i < 2 * pilot->objects.count && job_spend(&pilot->job, 4); i++) {
        Choice choice = {{i / 2, i % 2}, benefit_of(&pilot->objects, i / 2, i % 2, &keys)};
        bool wanted = links ? choice.benefit != USELESS
                            : choice.benefit == FINISHES || choice.benefit == GIVES_KEY;
        if (!wanted || is_repeat(search, since, choice.errand) ||
            !pawl_entity_mechanism(search->sim, pilot->objects.items[i / 2].entity)) {
            continue;
        }
        choice.cost = pawl_plan_segment(&pilot->planner, choice.errand).cost;
        if (choice.cost == INFINITY) {
            continue;
        }
        job_push(search->job, &search->choices, choice);
        Choice *choices = search->choices.items;
        for (size_t k = search->choices.count - 1; k > first && !search->job->failed; k--) {
            if (choices[k - 1].benefit < choice.benefit ||
                (choices[k - 1].benefit == choice.benefit && choices[k - 1].cost <= choice.cost)) {
                break;
            }
            choices[k] = choices[k - 1];
            choices[k - 1] = choice;
        }
    }
}

/* Adds the errands so far and `next` to the transposition table; false if they were there. The hash
 * ignores the order of all but the last. */
static bool is_new(Search *search, PawlErrand next)
{
    uint64_t hash = pawl_hash(&next.entity, sizeof next.entity, 1);
    for (size_t i = 0; i < search->run.errands.count; i++) {
        hash += pawl_hash(&search->run.errands.items[i].entity, sizeof next.entity, 0);
    }
    for (size_t i = 0; i < search->seen.count; i++) {
        if (search->seen.items[i] == hash + next.use) {
            return false;
        }
    }
    job_push(search->job, &search->seen, hash + next.use);
    return true;
}

/* The point nearest to the exit among the nodes that the pilot's last search reached. */
static PawlVec3 nearest_to_exit(const PawlPilot *pilot)
{
    const LevelObject *exit = pilot->objects.items;
    while (exit->role != ROLE_EXIT) {
        exit++;
    }
    PawlVec3 goal = pawl_bounds_centre(exit->bounds);
    PawlVec3 nearest = pawl_entity_feet(pilot->sim, pilot->player);
    for (uint32_t node = 0; node < pilot->planner.arrivals.count; node++) {
        PawlVec3 point = floor_nearest_point(node_info(&pilot->graph, node).floor, on_ground(goal));
        if (pilot->planner.arrivals.items[node].done &&
            glms_vec3_distance(point, goal) < glms_vec3_distance(nearest, goal)) {
            nearest = point;
        }
    }
    return nearest;
}

static bool keep_if_best(Search *search, uint32_t score)
{
    Run *best = search->best;
    if (score <= search->best_score) {
        return false;
    }
    search->best_score = score;
    best->errands.count = best->inputs.count = 0;
    for (size_t i = 0; i < search->run.errands.count; i++) {
        job_push(search->job, &best->errands, search->run.errands.items[i]);
    }
    for (size_t i = 0; i < search->run.inputs.count; i++) {
        job_push(search->job, &best->inputs, search->run.inputs.items[i]);
    }
    return true;
}

static bool explore(Search *search, uint32_t keys_taken, size_t since);

static bool pursue(Search *search, Choice choice, const PawlState *snapshot, uint32_t keys_taken,
                   size_t since)
{
    size_t errands = search->run.errands.count;
    size_t inputs = search->run.inputs.count;
    for (int attempt = 0; attempt < 2; attempt++) {
        choice.errand.careful = attempt > 0;
        bool done = run_errand(search, choice.errand);
        bool fell = search->pilot->strayed ||
                    !pawl_walker_state(search->sim, search->pilot->player).grounded;
        job_push(search->job, &search->run.errands, choice.errand);
        PawlKeys keys = pawl_pilot_keys(search->pilot);
        uint32_t gives = search->pilot->objects.items[choice.errand.entity].gives;
        bool took_key = choice.benefit == GIVES_KEY && keys_hold(&keys, gives);
        if (done && explore(search, keys_taken + took_key, took_key ? errands + 1 : since)) {
            return true;
        }
        pawl_state_copy(pawl_sim_state(search->sim), snapshot);
        search->run.errands.count = errands;
        search->run.inputs.count = inputs;
        if (done || !fell) {
            break;
        }
    }
    return false;
}

static bool explore(Search *search, uint32_t keys_taken, size_t since)
{
    settle(search);
    bool complete = pawl_sim_outcome(search->sim) == PAWL_COMPLETE;
    bool is_best = keep_if_best(search, complete ? UINT32_MAX : keys_taken + 1);
    if (complete || search->run.errands.count == MAX_DEPTH || !can_go_on(search)) {
        return complete;
    }
    PawlState *snapshot = pawl_state_clone(pawl_sim_state(search->sim), NULL);
    if (!snapshot) {
        job_out_of_memory(search->job);
    }
    size_t first = search->choices.count;
    for (int links = 0; links < 2 && !complete && can_go_on(search); links++) {
        list_choices(search, since, links);
        if (is_best && search->best_score == keys_taken + 1 && !search->pilot->job.failed) {
            search->best->nearest = nearest_to_exit(search->pilot);
        }
        for (size_t i = first; i < search->choices.count && !complete && can_go_on(search); i++) {
            Choice choice = search->choices.items[i];
            complete = is_new(search, choice.errand) &&
                       pursue(search, choice, snapshot, keys_taken, since);
        }
        search->choices.count = first;
    }
    pawl_state_destroy(snapshot);
    return complete;
}

bool pawl_run_search(const SearchDesc *desc, Job *job, Run *run, PawlError *error)
{
    PawlSim *sim = desc->sim;
    Search search = {.sim = sim,
                     .pilot = pawl_pilot_create_unguided(sim, &desc->reach, error),
                     .job = job,
                     .steps_left = (int64_t)desc->max_steps,
                     .best = run};
    if (!search.pilot) {
        return false;
    }
    search.pilot->job = job_within(job, WORK_PER_STEP * (int64_t)desc->max_steps);
    run->nearest = pawl_entity_feet(sim, search.pilot->player);
    explore(&search, 0, 0);
    run->out_of_steps = !can_go_on(&search);
    if (search.pilot->job.out_of_memory) {
        job_out_of_memory(job);
    }
    pawl_pilot_destroy(search.pilot);
    pawl_run_free(&search.run, job->allocator);
    pawl_free(job->allocator, search.choices.items);
    pawl_free(job->allocator, search.seen.items);
    return true;
}
