/* Proving a level completable by touring it: go to an exit if the lattice has a way,
 * and otherwise set off the nearest thing that matters and that has been set off least, see what
 * changed, and plan again. A leg that fails is taken back to the last checkpoint. A tour that runs
 * out of things to do goes back to the last time that it passed one by, and in the end starts again
 * with its choices shuffled, and on a fine lattice if it can afford one. */
#include "guide.h"
#include "search.h"

#include <pawl/physics/query.h>

#include <string.h>

enum {
    MAX_ERRANDS = 400,
    MOST_LEGS = 80,
    MOST_VISITS = 3,
    MOST_SHOVES = 40,
    MOST_STARTS = 5,
    FINE_WORK_FACTOR = 4,
    MOST_SETBACKS = 3,
    CHECKPOINT_EDGES = 24,
    SETTLING_STEPS = 900,
    DELAY_STEPS = 240,
    IDLE_STEPS = 90,
    MOST_IDLES = 10,
    STEP_WORK = 40,
    ERRAND_WORK = 60000 * STEP_WORK,
    MOST_WASTED_WORK = 200000 * STEP_WORK, /* on failed errands, before it starts again */
};

/* What the tour knows of a prop. */
typedef struct Memory {
    PawlBounds bounds;
    uint8_t visits;
    bool spent;
    bool offered; /* a way to it was found */
} Memory;

typedef struct Checkpoint {
    PawlState *state;
    Memory *memories;
    size_t errands, inputs, strikes;
} Checkpoint;

typedef struct Tour {
    Guide guide;
    Job *job;
    PawlSim *sim;
    Run *run;
    Memory *memories;
    uint8_t *revisits; /* for each prop: how often the tour has gone back for it */
    PawlInput input;
    Checkpoint leg;
    PAWL_ARRAY(Checkpoint) errands; /* before each */
    uint32_t idles, setbacks;       /* since the last errand that was new, and that worked */
    uint32_t starts;
    int64_t wasted_work;
    PawlRandom random;
    float nearest; /* that a plan has come to an exit */
} Tour;

static size_t memory_size(const Tour *tour)
{
    return tour->guide.lattice.props.count * sizeof(Memory);
}

static void save(Tour *tour, Checkpoint *checkpoint)
{
    if (!checkpoint->state) {
        checkpoint->state = pawl_state_clone(pawl_sim_state(tour->sim), NULL);
        checkpoint->memories = job_alloc(tour->job, 1, memory_size(tour));
    }
    if (!checkpoint->state) {
        job_out_of_memory(tour->job);
    }
    if (job_spend(tour->job, 4 * STEP_WORK)) {
        pawl_state_copy(checkpoint->state, pawl_sim_state(tour->sim));
        memcpy(checkpoint->memories, tour->memories, memory_size(tour));
        checkpoint->errands = tour->run->errands.count;
        checkpoint->inputs = tour->run->inputs.count;
        checkpoint->strikes = tour->run->strikes.count;
    }
}

static void restore(Tour *tour, const Checkpoint *checkpoint)
{
    if (!job_spend(tour->job, 4 * STEP_WORK)) {
        return;
    }
    pawl_state_copy(pawl_sim_state(tour->sim), checkpoint->state);
    memcpy(tour->memories, checkpoint->memories, memory_size(tour));
    for (uint32_t i = 0; i < tour->guide.lattice.props.count; i++) {
        tour->guide.lattice.props.items[i].bounds = tour->memories[i].bounds;
    }
    tour->run->errands.count = checkpoint->errands;
    tour->run->inputs.count = checkpoint->inputs;
    tour->run->strikes.count = checkpoint->strikes;
    tour->input = *pawl_player_input(tour->sim, 0);
}

static void discard(const Tour *tour, Checkpoint *checkpoint)
{
    pawl_state_destroy(checkpoint->state);
    pawl_free(tour->job->allocator, checkpoint->memories);
}

/* An actor that waits in a teleporter is expected at the destination once that has been fired. */
static void follow_actors(Tour *tour, const Prop *teleporter)
{
    Props *props = &tour->guide.lattice.props;
    const PawlEntityDef *destination =
        pawl_entity_def(tour->sim, pawl_entity_named(tour->sim, teleporter->logic.destination));
    for (uint32_t i = 0; destination && i < props->count; i++) {
        Prop *actor = &props->items[i];
        if (actor->is_actor && (teleporter->logic.visitors & PAWL_LAYER_ACTOR) &&
            pawl_bounds_overlap(actor->bounds, teleporter->bounds)) {
            PawlVec3 feet = pawl_bounds_centre(actor->bounds);
            feet.y = actor->bounds.min.y;
            actor->bounds = tour->memories[i].bounds =
                pawl_bounds_move(actor->bounds, glms_vec3_sub(destination->at, feet));
        }
    }
}

static void step(Tour *tour, const Intent *intent)
{
    pawl_intent_to_input(tour->sim, 0, intent, &tour->input);
    job_push(tour->job, &tour->run->inputs, tour->input);
    pawl_sim_step(tour->sim, &tour->input);
    job_spend(tour->job, STEP_WORK);
    PawlEvents events = pawl_events(tour->sim, &pawl_activated_event);
    for (const PawlEvent *event = events.first; event != events.end; event++) {
        uint32_t index = pawl_object_of_entity(tour->sim, event->entity);
        const Prop *prop = index == NONE ? NULL : &tour->guide.lattice.props.items[index];
        if (prop) {
            tour->memories[index].spent |= prop->logic.once;
        }
        if (prop && prop->logic.destination) {
            follow_actors(tour, prop);
        }
    }
}

/* Stands still, or swims up for air. */
static void rest(Tour *tour)
{
    const PawlSwimmer *swimmer =
        pawl_get(tour->sim, pawl_player(tour->sim, 0), &pawl_swimmer_component);
    step(tour, &(Intent){.jump = swimmer && swimmer->depth == PAWL_DEPTH_EYES});
}

static bool is_playing(const Tour *tour)
{
    return pawl_sim_outcome(tour->sim) == PAWL_PLAYING && !tour->job->failed;
}

static void idle(Tour *tour)
{
    for (int i = 0; i < IDLE_STEPS && is_playing(tour); i++) {
        rest(tour);
    }
}

static void settle(Tour *tour)
{
    for (int i = 0; i < SETTLING_STEPS && is_playing(tour) && !pawl_guide_is_steady(&tour->guide);
         i++) {
        rest(tour);
    }
}

static Leg run_leg(Tour *tour)
{
    Guide *guide = &tour->guide;
    size_t saved_at = guide->path.count;
    size_t checked = saved_at;
    Leg leg = LEG_GOING;
    while (leg == LEG_GOING && !tour->job->failed) {
        Intent intent = {0};
        leg = pawl_guide_steer(guide, &intent);
        if (guide->quarry != NONE) {
            PawlStrike strike = {pawl_sim_steps(tour->sim), guide->quarry};
            job_push(tour->job, &tour->run->strikes, strike);
            pawl_strike(tour->sim, strike.entity);
            leg = guide->quarry == guide->goal ? LEG_ARRIVED : leg;
        }
        if (leg == LEG_GOING || guide->quarry != NONE) {
            step(tour, &intent);
        }
        bool is_due =
            guide->path.count != checked && guide->path.count + CHECKPOINT_EDGES < saved_at;
        checked = guide->path.count;
        if (leg == LEG_GOING && is_due && is_playing(tour) && pawl_guide_can_pause(guide)) {
            saved_at = checked;
            save(tour, &tour->leg);
        }
    }
    return leg;
}

/* A button fires when it arrives, and a firing may wait for its delay. */
static void await_effects(Tour *tour, const Prop *prop)
{
    const PawlMover *mover = pawl_get(tour->sim, prop->entity, &pawl_mover_component);
    bool is_button = mover && mover->style == PAWL_MOVER_BUTTON;
    for (int i = 0; i < DELAY_STEPS && is_playing(tour); i++) {
        mover = pawl_get(tour->sim, prop->entity, &pawl_mover_component);
        bool travels = is_button && mover && mover->state == PAWL_MOVER_OPENING;
        if (i > 1 && !travels && (prop->logic.delay == 0 || pawl_pending_firings(tour->sim) == 0)) {
            break;
        }
        step(tour, &(Intent){0});
    }
    settle(tour);
}

/* The last plan has the first way there. */
static bool run_errand(Tour *tour, uint32_t goal)
{
    Guide *guide = &tour->guide;
    save(tour, &tour->leg);
    int64_t least_work = tour->job->work_left - ERRAND_WORK;
    for (int legs = 0;
         legs < MOST_LEGS && tour->job->work_left > least_work && pawl_guide_set_out(guide, goal);
         legs++) {
        Leg leg = run_leg(tour);
        if (leg == LEG_ARRIVED) {
            await_effects(tour, &guide->lattice.props.items[goal]);
        } else if (leg == LEG_ASTRAY) {
            settle(tour);
        }
        if (leg != LEG_FAILED && pawl_sim_outcome(tour->sim) == PAWL_DEAD) {
            leg = pawl_guide_fail(guide);
        }
        if (leg == LEG_ARRIVED) {
            job_push(tour->job, &tour->run->errands,
                     (PawlErrand){goal, guide->approaches[goal].stimulus == PAWL_ON_USE,
                                  .careful = guide->lattice.fine, .toured = true});
            return true;
        }
        if (leg == LEG_FAILED) {
            restore(tour, &tour->leg);
        }
        /* What failed at one moment may work at another. */
        for (int i = 0; leg == LEG_FAILED && legs % 4 == 3 && i < 10 * (legs % 7 + 1); i++) {
            step(tour, &(Intent){0});
        }
        pawl_guide_plan(guide, goal);
        /* A mover that is under way may bring the way back. */
        for (int i = 0;
             leg == LEG_ASTRAY && i < MOST_IDLES / 2 && guide->approaches[goal].cost == INFINITY;
             i++) {
            idle(tour);
            pawl_guide_plan(guide, goal);
        }
    }
    return false;
}

static bool is_worth_a_visit(const Tour *tour, uint32_t index)
{
    const Prop *prop = &tour->guide.lattice.props.items[index];
    const PawlLogic *logic = &prop->logic;
    const Memory *memory = &tour->memories[index];
    PawlEntity player = pawl_player(tour->sim, 0);
    uint32_t means =
        PAWL_ON_TOUCH | PAWL_ON_USE | (tour->guide.attack_range > 0 ? PAWL_ON_DAMAGE : 0);
    if (!prop->matters || !(logic->stimuli & means) || memory->spent ||
        memory->visits >= MOST_VISITS) {
        return false;
    }
    return prop->is_actor ||
           (pawl_entity_exists(tour->sim, prop->entity) &&
            !(logic->gives_key && pawl_has_key(tour->sim, player, logic->gives_key)) &&
            (!pawl_is_locked(tour->sim, prop->entity) ||
             pawl_has_key(tour->sim, player, logic->key)));
}

static void note_nearest(Tour *tour)
{
    const Guide *guide = &tour->guide;
    const Props *props = &guide->lattice.props;
    for (const Prop *exit = props->items; exit < props->items + props->count; exit++) {
        for (size_t i = 0; exit->logic.ends_level && i < guide->reached.count; i++) {
            PawlVec3 feet = guide->lattice.nodes.items[i].place.feet;
            float distance = glms_vec3_distance2(feet, pawl_bounds_centre(exit->bounds));
            if (guide->reached.items[i].cost < INFINITY && distance < tour->nearest) {
                tour->nearest = distance;
                tour->run->nearest = feet;
            }
        }
    }
}

/* An actor whose place a mover has taken is expected in front of it. */
static void shove_actor(Tour *tour, uint32_t index)
{
    Prop *actor = &tour->guide.lattice.props.items[index];
    PawlBounds bounds = actor->bounds;
    for (int i = 0; i < MOST_SHOVES; i++) {
        PawlCollider found = {0};
        pawl_physics_overlap(pawl_sim_physics(tour->sim), pawl_shape_sphere(0.4f),
                             pawl_bounds_centre(bounds), &(PawlFilter){.mask = PAWL_LAYER_WORLD},
                             &found, 1);
        const PawlMover *mover =
            pawl_get(tour->sim, pawl_entity_of(tour->sim, found), &pawl_mover_component);
        if (!mover || mover->distance == 0) {
            actor->bounds = tour->memories[index].bounds = bounds;
            return;
        }
        bounds =
            pawl_bounds_move(bounds, glms_vec3_scale(pawl_vec3_direction(mover->travel), PITCH));
    }
}

/* Plans, and returns the prop to go for next, or NONE. */
static uint32_t choose(Tour *tour)
{
    Guide *guide = &tour->guide;
    const Props *props = &guide->lattice.props;
    pawl_guide_forgive(guide);
    for (uint32_t i = 0; i < props->count; i++) {
        guide->wanted[i] = is_worth_a_visit(tour, i);
        if (guide->wanted[i] && props->items[i].is_actor) {
            shove_actor(tour, i);
        }
    }
    pawl_guide_plan(guide, NONE);
    uint32_t best = NONE;
    float least = INFINITY;
    for (uint32_t i = 0; i < props->count; i++) {
        const PawlLogic *logic = &props->items[i].logic;
        float cost = guide->approaches[i].cost;
        /* What has only just come within reach may not stay there. */
        bool is_new = !tour->memories[i].offered;
        float whim =
            tour->starts > 1 ? 0.2f + 0.05f * (float)pawl_random_below(&tour->random, 50) : 1;
        float rank = cost * whim *
                         (logic->ends_level  ? 0.01f
                          : logic->gives_key ? 0.2f
                          : is_new           ? 0.5f
                                             : 1) +
                     2000 * (float)tour->memories[i].visits;
        tour->memories[i].offered = cost < INFINITY;
        best = rank < least ? i : best;
        least = pawl_min(rank, least);
    }
    return best;
}

/* Goes back to the last errand before which something that has not been done was within reach, and
 * returns that prop; or NONE. */
static uint32_t go_back(Tour *tour)
{
    for (; tour->errands.count > 0; discard(tour, &tour->errands.items[--tour->errands.count])) {
        const Checkpoint *before = &tour->errands.items[tour->errands.count - 1];
        for (uint32_t i = 0; i < tour->guide.lattice.props.count; i++) {
            const Memory *now = &tour->memories[i];
            bool undone = !now->spent && (now->visits == 0 || now->visits >= MOST_VISITS);
            if (before->memories[i].offered && undone && tour->revisits[i] == 0 &&
                (now->visits == 0 ? is_worth_a_visit(tour, i)
                                  : tour->guide.lattice.props.items[i].logic.once)) {
                tour->revisits[i]++;
                restore(tour, before);
                pawl_guide_plan(&tour->guide, i);
                return i;
            }
        }
    }
    return NONE;
}

/* Whether a firing or a lasting move has yet to finish. */
static bool is_unfolding(const Tour *tour)
{
    const Props *props = &tour->guide.lattice.props;
    for (const Prop *prop = props->items; prop < props->items + props->count; prop++) {
        const PawlMover *mover = pawl_get(tour->sim, prop->entity, &pawl_mover_component);
        if (mover && prop->logic.once && mover->state == PAWL_MOVER_OPENING) {
            return true;
        }
    }
    return pawl_pending_firings(tour->sim) > 0;
}

static bool is_worth_waiting(const Tour *tour, uint32_t goal)
{
    return tour->idles < MOST_IDLES && is_playing(tour) &&
           (goal == NONE || (tour->memories[goal].visits > 0 && is_unfolding(tour)));
}

static void keep_footholds(Tour *tour)
{
    const Lattice *lattice = &tour->guide.lattice;
    for (size_t i = 0; i < lattice->nodes.count; i++) {
        if (lattice->nodes.items[i].expanded) {
            job_push(tour->job, &tour->run->footholds, lattice->nodes.items[i].place.feet);
        }
    }
}

/* Waits for something to come within reach, and failing that goes back. */
static uint32_t find_next(Tour *tour)
{
    uint32_t goal = choose(tour);
    for (; is_worth_waiting(tour, goal); tour->idles++) {
        save(tour, &tour->leg);
        idle(tour);
        if (pawl_sim_outcome(tour->sim) == PAWL_DEAD) {
            restore(tour, &tour->leg);
            tour->idles = MOST_IDLES;
        }
        goal = choose(tour);
    }
    if (goal != NONE || !is_playing(tour)) {
        return goal;
    }
    note_nearest(tour);
    tour->setbacks = 0;
    return go_back(tour);
}

/* When errand after errand fails, the last one that worked has led into a trap, so it is put off.
 */
static void take_back_last_success(Tour *tour)
{
    size_t errands = tour->run->errands.count;
    uint32_t culprit = tour->run->errands.items[errands - 1].entity;
    while (tour->errands.items[tour->errands.count - 1].errands == errands) {
        discard(tour, &tour->errands.items[--tour->errands.count]);
    }
    restore(tour, &tour->errands.items[tour->errands.count - 1]);
    tour->memories[culprit].visits++;
}

static void try_errand(Tour *tour, uint32_t goal)
{
    job_push(tour->job, &tour->errands, (Checkpoint){0});
    if (tour->job->failed) {
        return;
    }
    Checkpoint *before = &tour->errands.items[tour->errands.count - 1];
    Memory *memory = &tour->memories[goal];
    save(tour, before);
    int64_t work = tour->job->work_left;
    if (run_errand(tour, goal)) {
        memory->spent |= tour->guide.lattice.props.items[goal].logic.once;
        tour->idles = memory->visits++ > 0 ? tour->idles : 0;
        tour->setbacks = 0;
        /* Every other start gives doors the time to show what is behind them. */
        if (tour->starts % 2 == 0) {
            idle(tour);
        }
        return;
    }
    restore(tour, before);
    memory->visits++;
    tour->wasted_work += work - tour->job->work_left;
    if (++tour->setbacks == MOST_SETBACKS && tour->run->errands.count > 0 && !tour->job->failed) {
        take_back_last_success(tour);
    }
}

/* Returns whether it ran out of things to do. */
static bool make_tour(Tour *tour)
{
    for (int tries = 0;
         tries < MAX_ERRANDS && tour->wasted_work < MOST_WASTED_WORK && is_playing(tour); tries++) {
        uint32_t goal = find_next(tour);
        if (goal == NONE) {
            return true;
        }
        try_errand(tour, goal);
    }
    return false;
}

static void make_tours(Tour *tour)
{
    Lattice *lattice = &tour->guide.lattice;
    Checkpoint start = {0};
    rest(tour);
    settle(tour);
    save(tour, &start);
    for (tour->starts = 1;; tour->starts++) {
        bool lacks_ways = make_tour(tour) || tour->starts + 1 == MOST_STARTS;
        if (pawl_sim_outcome(tour->sim) == PAWL_COMPLETE || tour->starts == MOST_STARTS ||
            tour->job->failed) {
            break;
        }
        if (lacks_ways && !lattice->fine &&
            FINE_WORK_FACTOR * lattice->work < tour->job->work_left) {
            keep_footholds(tour);
            pawl_guide_refine(&tour->guide);
        }
        restore(tour, &start);
        while (tour->errands.count > 0) {
            discard(tour, &tour->errands.items[--tour->errands.count]);
        }
        for (size_t i = 0; i < lattice->edges.count; i++) {
            lattice->edges.items[i].failures /= 2;
        }
        memset(tour->revisits, 0, lattice->props.count);
        tour->idles = tour->setbacks = 0;
        tour->wasted_work = 0;
    }
    discard(tour, &start);
}

bool pawl_run_tour(const SearchDesc *desc, Job *job, Run *run, PawlError *error)
{
    PawlSim *sim = desc->sim;
    Job own = job_within(job, STEP_WORK * (int64_t)desc->max_steps);
    Tour tour = {
        .job = &own, .sim = sim, .run = run, .random = pawl_random_seed(0, 0), .nearest = INFINITY};
    bool made = pawl_guide_create(&tour.guide, sim, desc->attack_range, &own, error);
    tour.guide.lattice.reach = desc->reach;
    const Props *props = &tour.guide.lattice.props;
    tour.memories = job_alloc(&own, props->count, sizeof(Memory));
    tour.revisits = job_alloc(&own, props->count, 1);
    run->nearest = pawl_entity_feet(sim, pawl_player(sim, 0));
    if (made && !own.failed) {
        for (uint32_t i = 0; i < props->count; i++) {
            tour.memories[i].bounds = props->items[i].bounds;
        }
        make_tours(&tour);
    }
    note_nearest(&tour);
    run->out_of_steps = own.failed;
    keep_footholds(&tour);
    if (own.out_of_memory) {
        job_out_of_memory(job);
    }
    discard(&tour, &tour.leg);
    for (size_t i = 0; i < tour.errands.count; i++) {
        discard(&tour, &tour.errands.items[i]);
    }
    pawl_free(own.allocator, tour.errands.items);
    pawl_free(own.allocator, tour.memories);
    pawl_free(own.allocator, tour.revisits);
    pawl_guide_free(&tour.guide);
    return made;
}
