#include "proof.h"

#include <pawl/core/text.h>
#include <pawl/game/actor.h>
#include <pawl/game/player.h>

enum {
    FREE_STEPS = 500000,
    STEPS_PER_BRUSH = 50,
    FREE_SURVEY_WORK = 100000000,
    SURVEY_WORK_PER_BRUSH = 10000,
};

static const Thing *first_of(const Things *things, Role role)
{
    for (uint32_t i = 0; i < things->count; i++) {
        if (things->items[i].role == role) {
            return &things->items[i];
        }
    }
    return NULL;
}

/* `bounded`: nothing is known of that could take the player beyond the survey. */
static void keep_findings(Proof *proof, const Survey *survey, bool bounded, PawlIssues *issues)
{
    proof->surveyed = true;
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        const Cell *cell = &survey->space.cells.items[i];
        if (survey->visits.items[i].highest != UNREACHED && cell->footing != FOOTING_VOID) {
            PUSH(&proof->job, proof->reached,
                 rect_box(cell->rect, cell->floor, cell->floor + cell->slack));
        }
    }
    for (uint32_t i = 0; i < proof->things.count; i++) {
        const Thing *thing = &proof->things.items[i];
        const Finding *finding = &survey->findings[i];
        bool missed = thing->role != ROLE_NONE && !finding->reached && !finding->activated;
        proof->out_of_reach[i] = missed && bounded;
        if (!missed || (thing->role != ROLE_KEY && thing->role != ROLE_ITEM)) {
            continue;
        }
        PawlIssue *issue =
            pawl_issues_add(issues, PAWL_WARNING, pawl_thing_path(&proof->things, thing).text,
                            "%s cannot be reached%s", pawl_thing_name(thing).text,
                            bounded ? "" : " with the moves and kinds that the proof knows");
        if (issue) {
            issue->group = "things out of reach";
        }
    }
}

/* Returns whether the survey reached no exit. Sets the verdict if that settles it. */
static bool survey_level(Proof *proof, const PawlProofDesc *desc, PawlIssues *issues)
{
    Job job = {desc->allocator,
               FREE_SURVEY_WORK + SURVEY_WORK_PER_BRUSH * (int64_t)desc->level->brush_count};
    pawl_sim_step(proof->sim, NULL);
    Survey survey = pawl_survey_create(proof->sim, &proof->things,
                                       desc->reach ? *desc->reach : pawl_reach(desc->tuning), &job);
    bool wedged = pawl_walker_state(proof->sim, pawl_player(proof->sim, 0)).crushed;
    bool bounded = desc->reach && !first_of(&proof->things, ROLE_UNKNOWN);
    pawl_survey_run(&survey, (Terms){.withheld = NONE});
    bool valid = survey.valid && !wedged;
    bool no_way = valid && survey.finish == NONE && pawl_sim_outcome(proof->sim) != PAWL_COMPLETE;
    if (valid) {
        PawlKeys held = survey.keys;
        keep_findings(proof, &survey, bounded, issues);
        pawl_warn_of_leaks(&survey, issues);
        if (no_way && bounded && first_of(&proof->things, ROLE_EXIT)) {
            proof->result.verdict = PAWL_IMPOSSIBLE;
            pawl_explain_impossible(&survey, held, issues);
        }
    }
    if (!valid && job.failed && !job.out_of_memory) {
        pawl_issues_add(
            issues, PAWL_WARNING, "$.brushes",
            "the level is too intricate to look for things out of reach and places to fall out");
    }
    pawl_survey_free(&survey);
    pawl_sim_restart(proof->sim);
    if (job.out_of_memory) {
        job_out_of_memory(&proof->job);
    }
    return no_way;
}

static void warn_undecided(const Proof *proof, bool no_way, PawlIssues *issues)
{
    const Run *run = &proof->run;
    const Thing *exit = first_of(&proof->things, ROLE_EXIT);
    const Thing *unknown = first_of(&proof->things, ROLE_UNKNOWN);
    char why[128];
    if (no_way && unknown) {
        pawl_format(why, sizeof why, "there is no way to an exit unless a \"%s\" makes one",
                    unknown->def->type);
    } else {
        pawl_format(why, sizeof why, "%s",
                    no_way
                        ? "the controller's own moves reach no exit, and the game declares no reach"
                    : run->out_of_steps ? "the search reached its limit"
                                        : "no way to an exit was found, though there may be one");
    }
    uint32_t keys = 0;
    for (size_t i = 0; i < run->route.count; i++) {
        keys += run->route.items[i].deed == PAWL_DEED_TAKE_KEY;
    }
    pawl_issues_add(issues, PAWL_WARNING, pawl_thing_path(&proof->things, exit).text,
                    "not proved completable: %s; the best run took %u %s and got as near as %s",
                    why, keys, keys == 1 ? "key" : "keys", pawl_point_text(run->nearest).text);
}

static bool decide(Proof *proof, const PawlProofDesc *desc, PawlIssues *issues, PawlError *error)
{
    bool no_way = survey_level(proof, desc, issues);
    if (!first_of(&proof->things, ROLE_EXIT)) {
        return true;
    }
    uint64_t steps =
        desc->max_steps ? desc->max_steps : FREE_STEPS + STEPS_PER_BRUSH * desc->level->brush_count;
    /* Of an impossible level, only enough to show how far one gets. */
    steps /= proof->result.verdict == PAWL_IMPOSSIBLE ? 20 : 1;
    if (!pawl_witness_search(proof->sim, desc->reach, steps, &proof->job, &proof->run, error)) {
        return false;
    }
    pawl_witness_replay(proof->sim, &proof->things, &proof->job, &proof->run);
    if (proof->run.complete) {
        proof->result.verdict = PAWL_COMPLETABLE;
    } else if (proof->result.verdict == PAWL_UNDECIDED) {
        warn_undecided(proof, no_way, issues);
    }
    return true;
}

static bool prove(Proof *proof, const PawlProofDesc *desc, PawlIssues *issues, PawlError *error)
{
    proof->job = (Job){desc->allocator, INT64_MAX};
    proof->sim = pawl_sim_create(&(PawlSimDesc){desc->level, desc->kinds, .tuning = desc->tuning,
                                                .no_actors = true, .allocator = desc->allocator},
                                 error);
    if (!proof->sim) {
        return false;
    }
    proof->things = pawl_things_find(proof->sim, &proof->job);
    proof->out_of_reach = pawl_job_alloc(&proof->job, proof->things.count, sizeof(bool));
    if (!proof->job.failed && !decide(proof, desc, issues, error)) {
        return false;
    }
    const Run *run = &proof->run;
    proof->result = (PawlProof){proof->result.verdict, run->route.items,  run->errands.items,
                                run->inputs.items,     run->trail.items,  run->route.count,
                                run->errands.count,    run->inputs.count, proof->out_of_reach};
    return !proof->job.failed || pawl_fail_memory(error);
}

PawlProof *pawl_prove(const PawlProofDesc *desc, PawlIssues *issues)
{
    PawlIssues unwanted = {.allocator = desc->allocator};
    PawlError error = {0};
    Proof *proof = pawl_alloc(desc->allocator, 1, sizeof *proof);
    issues = issues ? issues : &unwanted;
    if (!(proof ? prove(proof, desc, issues, &error) : pawl_fail_memory(&error))) {
        pawl_issues_add_error(issues, &error);
        pawl_proof_destroy((PawlProof *)proof);
        proof = NULL;
    }
    pawl_issues_free(&unwanted);
    return (PawlProof *)proof;
}

void pawl_proof_destroy(PawlProof *proof)
{
    Proof *whole = (Proof *)proof;
    if (!whole) {
        return;
    }
    const PawlAllocator *allocator = whole->job.allocator;
    pawl_sim_destroy(whole->sim);
    pawl_run_free(&whole->run, allocator);
    pawl_free(allocator, whole->things.items);
    pawl_free(allocator, whole->out_of_reach);
    pawl_free(allocator, whole->reached.items);
    pawl_free(allocator, whole);
}
