/* A proof works from both sides. Surveys (survey.h) over-estimate where the player can get, so one
 * that reaches no exit shows the level impossible. The tour (tour.c) plays the real simulation,
 * so a run that it finds shows the level completable. Between the two it is undecided.
 * A plain level (objects.h) is first given to a faster search (search.c). */
#include "proof.h"

#include "explain.h"
#include "flaws.h"

#include <pawl/core/text.h>
#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/game/terrain.h>

enum {
    FREE_STEPS = 500000,
    STEPS_PER_BRUSH = 50,
    TOUR_STEPS = 2000000,
    STEPS_PER_SQUARE_METRE = 40, /* of terrain, whose crags need the whole lattice */
    MOST_TERRAIN_STEPS = 12000000,
    HOPELESS_SHARE = 20, /* of the steps, if the declared moves cannot finish */
    FREE_SURVEY_WORK = 250000000,
    SURVEY_WORK_PER_BRUSH = 10000,
    CAUSE_WORK_FACTOR = 3,
};

static const LevelObject *first_of(const LevelObjects *objects, Role role)
{
    for (uint32_t i = 0; i < objects->count; i++) {
        if (objects->items[i].role == role) {
            return &objects->items[i];
        }
    }
    return NULL;
}

/* What the surveys have shown. */
typedef struct Inspection {
    const PawlProofDesc *desc;
    Survey survey;
    LevelObjects wired; /* the survey's objects */
    Flaws flaws;
    bool *missed;  /* for each object: the declared moves do not reach it */
    bool bounded;  /* every move and kind is known */
    Text help;     /* what may take the player anywhere that its body fits; may be empty */
    bool wedged;   /* the player starts in a solid, and stays there */
    bool no_way;   /* a survey reached no exit */
    Effort effort; /* the greatest with which one did not */
} Inspection;

static void keep_floors(Proof *proof, const Survey *survey)
{
    proof->surveyed = true;
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        const Cell *cell = &survey->space.cells.items[i];
        if (is_visited(survey, i) && cell->kind != FLOOR_VOID) {
            job_push(&proof->job, &proof->reached,
                     rect_box(cell->rect, cell->floor, cell->floor + cell->slack));
        }
    }
}

/* Records what the survey's last run missed. Returns whether any of it is reported. */
static bool note_misses(Inspection *inspection, bool *missed)
{
    const Survey *survey = &inspection->survey;
    if (!survey->valid) {
        return false;
    }
    bool any = survey->finish == NONE;
    if (any) {
        inspection->no_way = true;
        inspection->effort = survey->assumptions.effort;
    }
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const Finding *finding = &survey->findings[i];
        Role role = survey->objects->items[i].role;
        bool is_taken = (role == ROLE_KEY || role == ROLE_ITEM) &&
                        !(survey->objects->items[i].logic.stimuli & PAWL_ON_FIRED);
        bool miss = role != ROLE_NONE && !finding->reached && (is_taken || !finding->activated);
        any |= miss;
        if (missed) {
            missed[i] = miss;
        }
    }
    return any;
}

/* Each effort reaches all that the one before does, so is tried only if that missed something. */
static void inspect(Proof *proof, Inspection *inspection)
{
    Survey *survey = &inspection->survey;
    inspection->flaws = pawl_flaws_find(survey);
    if (survey->valid && proof->plain) {
        keep_floors(proof, survey);
    }
    if (!note_misses(inspection, NULL)) {
        return;
    }
    pawl_survey_widen(survey, EFFORT_UTMOST);
    if (!note_misses(inspection, inspection->missed) || !inspection->bounded) {
        return;
    }
    if (inspection->help.text[0]) {
        pawl_survey_widen(survey, EFFORT_FLIGHT);
    }
    note_misses(inspection, proof->out_of_reach);
}

static int64_t survey_work(const PawlLevel *level)
{
    int64_t solids = (int64_t)level->brush_count;
    for (size_t i = 0; i < level->mesh_count; i++) {
        solids += level->meshes[i].triangles->index_count / 3;
    }
    return FREE_SURVEY_WORK + SURVEY_WORK_PER_BRUSH * solids;
}

/* For a level that the search did not finish, the surveys get new work for finding the cause. If
 * they had run out, they first ask only whether walls and locks leave any way. */
static void inspect_again(Inspection *inspection)
{
    Survey *survey = &inspection->survey;
    bool ran_out = survey->job->failed;
    survey->job->failed = false;
    survey->job->work_left = CAUSE_WORK_FACTOR * survey_work(inspection->desc->level);
    if (ran_out) {
        pawl_space_free(&survey->space);
        pawl_space_free(&survey->brushes);
        survey->has_brushes = false;
        pawl_survey_run(survey,
                        (Assumptions){.effort = EFFORT_FLIGHT, .withheld = NONE, .hasty = true});
        note_misses(inspection, NULL);
    }
}

static void warn_of_misses(const Proof *proof, const Inspection *inspection, PawlIssues *issues)
{
    for (uint32_t i = 0; i < proof->objects.count; i++) {
        const LevelObject *object = &proof->objects.items[i];
        if (!inspection->missed[i] || (object->role != ROLE_KEY && object->role != ROLE_ITEM)) {
            continue;
        }
        bool needs_help = inspection->bounded && !proof->out_of_reach[i];
        PawlIssue *issue = pawl_issues_add(
            issues, PAWL_WARNING, pawl_object_path(&proof->objects, object).text,
            "%s cannot be reached%s%s", pawl_object_name(object).text,
            needs_help            ? " without "
            : inspection->bounded ? ""
                                  : " with the moves and kinds that the proof knows",
            needs_help ? inspection->help.text : "");
        if (issue) {
            issue->group = "things out of reach";
        }
    }
}

static void warn_of_failed_search(const Proof *proof, PawlIssues *issues)
{
    const Run *run = &proof->run;
    uint32_t keys = 0;
    for (size_t i = 0; i < run->route.count; i++) {
        keys += run->route.items[i].deed == PAWL_DEED_TAKE_KEY;
    }
    pawl_issues_add(issues, PAWL_WARNING,
                    pawl_object_path(&proof->objects, first_of(&proof->objects, ROLE_EXIT)).text,
                    "not proved completable: %s; the best run took %u %s and got as near as %s",
                    run->out_of_steps ? "the search reached its limit"
                                      : "no way to an exit was found, though there may be one",
                    keys, keys == 1 ? "key" : "keys", pawl_point_text(run->nearest).text);
}

/* What might get past the cause all the same; empty if nothing can. */
static Text find_doubt(const Inspection *inspection)
{
    const LevelObject *unknown = first_of(inspection->survey.objects, ROLE_UNKNOWN);
    Text doubt = {""};
    if (unknown) {
        pawl_format(doubt.text, sizeof doubt.text, "that holds unless a \"%s\" makes a way",
                    unknown->def->type);
    } else if (!inspection->bounded) {
        doubt = (Text){"the game declares no reach, so it may have a move for that"};
    } else if (inspection->effort == EFFORT_PLAIN) {
        doubt = (Text){"a feat of timing or momentum, or a crate, may still get there"};
    } else if (inspection->effort == EFFORT_UTMOST && inspection->help.text[0]) {
        pawl_format(doubt.text, sizeof doubt.text, "only %.60s could get there",
                    inspection->help.text);
    }
    return doubt;
}

/* For a level that the search did not finish. Returns whether the start is to blame. */
static bool give_cause(Proof *proof, Inspection *inspection, PawlIssues *issues)
{
    if (!inspection->wedged) {
        inspect_again(inspection);
    }
    if (!inspection->no_way && !inspection->wedged) {
        warn_of_failed_search(proof, issues);
        return false;
    }
    Survey *survey = &inspection->survey;
    Cause cause =
        inspection->wedged ? pawl_explain_wedged(survey) : pawl_explain(survey, inspection->effort);
    Text path = pawl_object_path(&proof->objects, &proof->objects.items[cause.culprit]);
    Text doubt = inspection->wedged ? (Text){""} : find_doubt(inspection);
    if (doubt.text[0] || inspection->wedged) {
        pawl_issues_add(issues, PAWL_WARNING, path.text, "not proved completable: %s%s%s",
                        cause.text, doubt.text[0] ? "; " : "", doubt.text);
    } else {
        proof->result.verdict = PAWL_IMPOSSIBLE;
        pawl_issues_add(issues, PAWL_ERROR, path.text, "the level cannot be completed: %s",
                        cause.text);
    }
    return cause.at_start;
}

typedef bool Searcher(const SearchDesc *desc, Job *job, Run *run, PawlError *error);

/* If the declared moves cannot finish, a short search is enough to show how far one gets. */
static bool is_hopeless(const Inspection *inspection)
{
    return inspection->bounded && inspection->effort != EFFORT_PLAIN;
}

static uint64_t tour_steps(const PawlLevel *level)
{
    float area = 0;
    for (size_t i = 0; i < level->terrain_count; i++) {
        area += level->terrains[i].size.x * level->terrains[i].size.z;
    }
    return TOUR_STEPS + (uint64_t)pawl_min(STEPS_PER_SQUARE_METRE * area, MOST_TERRAIN_STEPS);
}

static bool search_with(Searcher *searcher, uint64_t steps, Proof *proof,
                        const Inspection *inspection, Run *run, PawlError *error)
{
    const PawlProofDesc *desc = inspection->desc;
    steps = (desc->max_steps ? desc->max_steps : steps) /
            (is_hopeless(inspection) ? HOPELESS_SHARE : 1);
    pawl_sim_restart(proof->sim);
    bool searched = searcher(&(SearchDesc){.sim = proof->sim,
                                           .reach = inspection->survey.reach,
                                           .attack_range = desc->attack_range,
                                           .max_steps = steps},
                             &proof->job, run, error);
    pawl_run_replay(proof->sim, &proof->objects, &proof->job, run);
    return searched;
}

static bool search(Proof *proof, const Inspection *inspection, PawlError *error)
{
    Run *run = &proof->run;
    if (proof->plain) {
        uint64_t steps = FREE_STEPS + STEPS_PER_BRUSH * inspection->desc->level->brush_count;
        bool searched = search_with(pawl_run_search, steps, proof, inspection, run, error);
        /* A tour has no move that the plain survey lacks. */
        if (!searched || run->complete || run->out_of_steps || inspection->no_way) {
            return searched;
        }
    }
    Run tour = {0};
    bool searched = search_with(pawl_run_tour, tour_steps(inspection->desc->level), proof,
                                inspection, &tour, error);
    for (size_t i = 0; !proof->plain && i < tour.footholds.count; i++) {
        PawlVec3 feet = tour.footholds.items[i];
        job_push(&proof->job, &proof->reached, box_from_bounds((PawlBounds){feet, feet}));
    }
    bool is_better = !proof->plain || tour.complete;
    pawl_run_free(is_better ? run : &tour, proof->job.allocator);
    *run = is_better ? tour : *run;
    return searched;
}

/* A level with no exit at all may be an arena, and opponents need none. */
static void warn_of_exit_left_out(const Proof *proof, const PawlProofDesc *desc, PawlIssues *issues)
{
    for (uint32_t i = 0; desc->difficulty != PAWL_DIFFICULTY_VERSUS && i < proof->objects.count;
         i++) {
        const LevelObject *object = &proof->objects.items[i];
        if (object->def->left_out >> desc->difficulty & 1 &&
            pawl_logic_of(pawl_kinds_find(desc->kinds, object->def->type), object->def)
                .ends_level) {
            pawl_issues_add(issues, PAWL_WARNING, pawl_object_path(&proof->objects, object).text,
                            "not proved completable: every exit is left out on %s",
                            pawl_difficulty_names[desc->difficulty]);
            return;
        }
    }
}

static void report(Proof *proof, Inspection *inspection, PawlIssues *issues)
{
    if (inspection->survey.job->failed) {
        pawl_issues_add(
            issues, PAWL_WARNING, "$.brushes",
            "the level is too intricate to look for things out of reach and places to fall out");
    }
    PawlError refusal = {0};
    if (!pawl_sim_check_refusals(proof->sim, &refusal)) {
        pawl_issues_add(issues, PAWL_WARNING, "$.entities", "%s", refusal.message);
    }
    pawl_sim_restart(proof->sim);
    if (proof->run.complete) {
        proof->result.verdict = PAWL_COMPLETABLE;
    }
    if (inspection->desc->only_run) {
        return;
    }
    if (proof->run.complete) {
        pawl_traps_warn(&inspection->survey, &inspection->flaws, issues);
    } else if (!first_of(&proof->objects, ROLE_EXIT)) {
        warn_of_exit_left_out(proof, inspection->desc, issues);
    } else if (give_cause(proof, inspection, issues)) {
        return;
    }
    warn_of_misses(proof, inspection, issues);
    pawl_flaws_warn(&inspection->survey, &inspection->flaws, issues);
}

/* What may take the player beyond its own jump. An actor may be stood on, or may throw it. */
static Text find_help(const PawlProofDesc *desc, const LevelObjects *objects)
{
    Text help = {""};
    if (desc->thrown_by) {
        pawl_format(help.text, sizeof help.text, "%s", desc->thrown_by);
    } else if (objects->actor) {
        pawl_format(help.text, sizeof help.text, "help from a \"%s\"", objects->actor->type);
    }
    return help;
}

/* What the game declares beyond its controller's own grows with what the level does to that. */
static float in_level(float declared, float of_game, float of_level)
{
    return of_level == of_game  ? declared
           : declared > of_game ? pawl_max(declared, of_level * declared / pawl_max(of_game, 1e-3f))
                                : of_level;
}

static PawlReach reach_in_level(const PawlProofDesc *desc, const PawlSim *sim)
{
    PawlReach game = pawl_reach(desc->tuning);
    PawlReach level = pawl_reach(pawl_sim_desc(sim)->tuning);
    PawlReach declared = desc->reach ? *desc->reach : game;
    return (PawlReach){.jump_height =
                           in_level(declared.jump_height, game.jump_height, level.jump_height),
                       .hang_time = in_level(declared.hang_time, game.hang_time, level.hang_time),
                       .speed = in_level(declared.speed, game.speed, level.speed)};
}

static bool decide(Proof *proof, const PawlProofDesc *desc, PawlIssues *issues, PawlError *error)
{
    Job job = job_within(&proof->job, survey_work(desc->level));
    /* One step takes the player out of any brush that it starts in. */
    pawl_sim_step(proof->sim, NULL);
    PawlCharacterState body = pawl_walker_state(proof->sim, pawl_player(proof->sim, 0));
    pawl_sim_restart(proof->sim);
    Inspection inspection = {
        .desc = desc,
        .wired = pawl_objects_wired(proof->sim, &job),
        .missed = job_alloc(&job, proof->objects.count, sizeof(bool)),
        .help = find_help(desc, &proof->objects),
        .wedged = body.crushed,
    };
    inspection.survey = pawl_survey_create(proof->sim, &inspection.wired,
                                           reach_in_level(desc, proof->sim), body.feet, &job);
    inspection.bounded = desc->reach && !first_of(&inspection.wired, ROLE_UNKNOWN);
    if (!inspection.wedged && !job.failed && !desc->only_run) {
        inspect(proof, &inspection);
    }
    bool searched = job.out_of_memory || !first_of(&proof->objects, ROLE_EXIT) ||
                    search(proof, &inspection, error);
    if (searched && !job.out_of_memory && !proof->job.failed) {
        report(proof, &inspection, issues);
    }
    if (job.out_of_memory) {
        job_out_of_memory(&proof->job);
    }
    pawl_survey_free(&inspection.survey);
    pawl_flaws_free(&inspection.flaws, desc->allocator);
    pawl_free(desc->allocator, inspection.missed);
    pawl_free(desc->allocator, inspection.wired.items);
    return searched;
}

static bool prove(Proof *proof, const PawlProofDesc *desc, PawlIssues *issues, PawlError *error)
{
    proof->job = (Job){.allocator = desc->allocator,
                       .work_left = INT64_MAX,
                       .cancelled = desc->cancelled,
                       .user = desc->user};
    proof->sim = pawl_sim_create(&(PawlSimDesc){desc->level, desc->kinds, .tuning = desc->tuning,
                                                .no_actors = true, .difficulty = desc->difficulty,
                                                .allocator = desc->allocator},
                                 error);
    if (!proof->sim) {
        return false;
    }
    proof->plain = pawl_level_is_plain(proof->sim);
    proof->objects = pawl_objects_find(proof->sim, &proof->job);
    proof->out_of_reach = job_alloc(&proof->job, proof->objects.count, sizeof(bool));
    if (!proof->job.failed && !decide(proof, desc, issues, error)) {
        return false;
    }
    if (desc->cancelled && desc->cancelled(desc->user)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the proof was cancelled");
    }
    const Run *run = &proof->run;
    proof->result = (PawlProof){proof->result.verdict, run->route.items,  run->errands.items,
                                run->inputs.items,     run->trail.items,  run->route.count,
                                run->errands.count,    run->inputs.count, proof->out_of_reach,
                                run->strikes.items,    run->strikes.count};
    return !proof->job.failed || pawl_fail_memory(error);
}

PawlProof *pawl_prove(const PawlProofDesc *desc, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    PawlIssues unwanted = {.allocator = desc->allocator};
    PawlError error = {0};
    Proof *proof = pawl_alloc(desc->allocator, 1, sizeof *proof);
    issues = issues ? issues : &unwanted;
    size_t first = issues->count;
    if (!(proof ? prove(proof, desc, issues, &error) : pawl_fail_memory(&error))) {
        pawl_issues_add_error(issues, &error);
        pawl_proof_destroy((PawlProof *)proof);
        proof = NULL;
    }
    pawl_level_locate_issues(desc->level, issues, first);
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
    pawl_free(allocator, whole->objects.items);
    pawl_free(allocator, whole->out_of_reach);
    pawl_free(allocator, whole->reached.items);
    pawl_free(allocator, whole);
}
