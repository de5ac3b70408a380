/* The pilot on the errands of a tour. It cannot take a failure back as a tour does,
 * so it rehearses each leap, and plans again from wherever it is. For an errand that has no way it
 * repeats those just before, whose effect may have ended; then it passes over it, and goes through
 * the list again if that leaves the level unfinished. */
#include "pilot.h"

#include <string.h>

enum {
    MOST_LEGS = 60,
    DETOUR_LEGS = 4,
    PAUSE_STEPS = 30,
    MOST_PAUSES = 12,
    MOST_SETBACKS = 3,
    ROUNDS = 3,
    LEAP_STEPS = 300,
    HOLD_STEPS = 3, /* without a sidestep, before the way is taken up again */
};

#define OFF_THE_WAY 0.4f
#define ARMS_REACH 0.3f /* from a node to an item that can be touched from there */

static PawlVec3 feet_of(const PawlPilot *pilot)
{
    return pawl_entity_feet(pilot->sim, pilot->player);
}

/* An actor in the way may have been to blame. */
static void forget_failures(Guide *guide)
{
    for (size_t i = 0; i < guide->lattice.edges.count; i++) {
        guide->lattice.edges.items[i].failures /= 2;
    }
}

static void end_errand(PawlPilot *pilot, bool done)
{
    GuidedState *state = &pilot->guided;
    bool was_detour = pilot->on_detour;
    pilot->has_errand = pilot->on_detour = state->on_leg = false;
    if (was_detour) {
        return;
    }
    if (pilot->next_errand > state->furthest) {
        state->furthest = pilot->next_errand;
        state->setbacks = 0;
    }
    if (!done && pilot->next_errand == state->furthest && state->setbacks < MOST_SETBACKS) {
        size_t back = ++state->setbacks;
        pilot->next_errand -= back < pilot->next_errand ? back : pilot->next_errand;
        return;
    }
    pilot->strayed |= !done;
    if (++pilot->next_errand == pilot->errand_count && pilot->strayed && ++state->rounds < ROUNDS) {
        pilot->next_errand = 0;
        pilot->strayed = false;
        forget_failures(pilot->guide);
    }
}

/* Finds the cost of each node within a stroll, once in a step. */
static void survey_strolls(PawlPilot *pilot, float metres)
{
    Guide *guide = pilot->guide;
    GuidedState *state = &pilot->guided;
    if (state->surveyed_step == pawl_sim_steps(pilot->sim) && state->surveyed_metres >= metres) {
        return;
    }
    state->surveyed_step = pawl_sim_steps(pilot->sim);
    state->surveyed_metres = metres;
    memset(guide->wanted, 0, guide->lattice.props.count * sizeof(bool));
    guide->stroll = metres;
    pawl_guide_plan(guide, NONE);
    guide->stroll = 0;
}

/* Sets out to touch an item, by a way that can be walked back. */
static bool stroll_to(PawlPilot *pilot, uint32_t item, float metres)
{
    Guide *guide = pilot->guide;
    PawlVec3 half = guide->lattice.half;
    PawlBounds feet = pawl_bounds_move(
        pawl_bounds_grow(pawl_guide_bounds(guide, item),
                         pawl_vec3(half.x + ARMS_REACH, half.y, half.z + ARMS_REACH)),
        pawl_vec3(0, -half.y, 0));
    survey_strolls(pilot, metres);
    Approach best = {.cost = metres, .node = NONE, .edge = NONE, .stimulus = PAWL_ON_TOUCH};
    for (uint32_t i = 0; i < guide->reached.count; i++) {
        const LatticeNode *node = &guide->lattice.nodes.items[i];
        if (guide->reached.items[i].cost < best.cost && !node->brink &&
            pawl_bounds_overlap(feet, (PawlBounds){node->place.feet, node->place.feet})) {
            best.cost = guide->reached.items[i].cost;
            best.node = i;
        }
    }
    if (best.node == NONE) {
        return false;
    }
    guide->approaches[item] = best;
    return pawl_guide_set_out(guide, item);
}

bool pawl_pilot_guide_detour(PawlPilot *pilot, uint32_t item, float metres)
{
    if (!stroll_to(pilot, item, metres)) {
        return false;
    }
    pilot->errand = (PawlErrand){.entity = item};
    pilot->has_errand = pilot->on_detour = pilot->guided.on_leg = true;
    pilot->plans = pilot->guided.pause = 0;
    pilot->guided.detour_metres = metres;
    pilot->guided.rehearsed_at = 0;
    return true;
}

static void set_out(PawlPilot *pilot)
{
    Guide *guide = pilot->guide;
    GuidedState *state = &pilot->guided;
    uint32_t goal = pilot->errand.entity;
    state->rehearsed_at = 0;
    if (pilot->on_detour) {
        state->on_leg =
            ++pilot->plans < DETOUR_LEGS && stroll_to(pilot, goal, state->detour_metres);
        pilot->has_errand = pilot->on_detour = state->on_leg;
        return;
    }
    pawl_guide_plan(guide, goal);
    state->surveyed_metres = 0;
    state->on_leg = ++pilot->plans < MOST_LEGS && pawl_guide_set_out(guide, goal);
    state->pause = state->on_leg ? 0 : PAUSE_STEPS;
    if (!state->on_leg && ++state->pauses > MOST_PAUSES) {
        end_errand(pilot, false);
    }
}

/* What works only once may be set off in passing, long before its errand. */
static void note_what_is_spent(PawlPilot *pilot)
{
    PawlEvents events = pawl_events(pilot->sim, &pawl_activated_event);
    for (const PawlEvent *event = events.first; event != events.end; event++) {
        uint32_t index = pawl_object_of_entity(pilot->sim, event->entity);
        const Prop *prop = index == NONE ? NULL : &pilot->guide->lattice.props.items[index];
        if (prop && prop->logic.once && !prop->is_actor && !prop->logic.destination) {
            pilot->guided.spent[index] = true;
        }
    }
}

static void begin_errand(PawlPilot *pilot)
{
    pilot->errand = pilot->errands[pilot->next_errand];
    pilot->has_errand = true;
    pilot->guided.on_leg = false;
    pilot->plans = pilot->guided.pauses = pilot->guided.pause = 0;
    if (pilot->errand.careful) {
        pilot->guide->lattice.reach = pilot->graph.reach;
        pawl_guide_refine(pilot->guide);
        pilot->guided.surveyed_metres = 0;
    }
    pawl_guide_forgive(pilot->guide);
}

void pawl_pilot_guide_hold(PawlPilot *pilot)
{
    GuidedState *state = &pilot->guided;
    state->held_at = state->hold > 0 ? state->held_at : feet_of(pilot);
    state->hold = HOLD_STEPS;
}

/* Returns whether the player is still being kept from its way. */
static bool is_held(PawlPilot *pilot)
{
    GuidedState *state = &pilot->guided;
    if (state->hold > 0 && --state->hold == 0 && state->on_leg) {
        pilot->guide->last_feet = feet_of(pilot);
        pilot->guide->steps = 0;
        state->on_leg = glms_vec3_distance(feet_of(pilot), state->held_at) < OFF_THE_WAY;
        pilot->plans -= !state->on_leg && pilot->plans > 0;
    }
    return state->hold > 0;
}

static void tread_water(const PawlPilot *pilot, Intent *intent)
{
    const PawlSwimmer *swimmer = pawl_get(pilot->sim, pilot->player, &pawl_swimmer_component);
    intent->jump = swimmer && swimmer->depth == PAWL_DEPTH_EYES;
}

/* Plays the leap that is about to start, if any, in the rehearsal. One that fails there is marked,
 * and so is next tried in another style. */
static bool would_miss_leap(PawlPilot *pilot)
{
    Guide trial = *pilot->guide;
    size_t before = trial.path.count;
    EdgeKind kind =
        before > 0 ? trial.lattice.edges.items[trial.path.items[before - 1]].kind : EDGE_WALK;
    if ((kind != EDGE_JUMP && kind != EDGE_FALL) || pilot->guided.rehearsed_at == before ||
        !pawl_guide_is_steady(&trial)) {
        return false;
    }
    pilot->guided.rehearsed_at = before;
    PawlInput inputs[PAWL_MAX_PLAYERS];
    pawl_begin_rehearsal(pilot, inputs);
    trial.sim = pilot->rehearsal;
    Leg leg = LEG_GOING;
    /* A last leap is made for a touch, so it has worked only on arrival. */
    for (int i = 0;
         i < LEAP_STEPS && leg == LEG_GOING && (trial.path.count == before || before == 1); i++) {
        Intent intent = {0};
        leg = pawl_guide_steer(&trial, &intent);
        pawl_intent_to_input(trial.sim, pilot->seat, &intent, &inputs[pilot->seat]);
        pawl_sim_step(trial.sim, inputs);
    }
    return leg == LEG_FAILED;
}

PawlPilotStatus pawl_pilot_guide(PawlPilot *pilot, Intent *intent)
{
    Guide *guide = pilot->guide;
    GuidedState *state = &pilot->guided;
    guide->quarry = NONE;
    note_what_is_spent(pilot);
    if (pilot->next_errand == pilot->errand_count) {
        return pilot->strayed ? PAWL_PILOT_STUCK : PAWL_PILOT_DONE;
    }
    if (pilot->job.failed || pilot->errands[pilot->next_errand].entity >= pilot->objects.count) {
        return PAWL_PILOT_STUCK;
    }
    if (!pilot->has_errand) {
        begin_errand(pilot);
    }
    bool in_a_jump = state->on_leg && guide->jumped; /* which the guide lands first */
    if (!in_a_jump &&
        (state->spent[pilot->errand.entity] || pawl_guide_is_done(guide, pilot->errand.entity))) {
        end_errand(pilot, true);
    } else if (is_held(pilot)) {
        tread_water(pilot, intent);
        pilot->busy = !pawl_guide_can_stand(guide);
        return PAWL_PILOT_UNDER_WAY;
    } else if (state->pause > 0) {
        state->pause--;
    } else if (!state->on_leg && pawl_guide_is_steady(guide)) {
        set_out(pilot);
    }
    state->on_leg = state->on_leg && !would_miss_leap(pilot);
    if (state->on_leg) {
        Leg leg = pawl_guide_steer(guide, intent);
        state->on_leg = leg == LEG_GOING;
        if (leg == LEG_ARRIVED) {
            end_errand(pilot, true);
        }
    } else {
        tread_water(pilot, intent);
    }
    pilot->busy = !pawl_guide_can_stand(guide) || (state->on_leg && guide->running);
    return PAWL_PILOT_UNDER_WAY;
}

bool pawl_pilot_quarry(const PawlPilot *pilot, PawlVec3 *point)
{
    if (!pilot->guide || pilot->guide->quarry == NONE) {
        return false;
    }
    *point = pilot->guide->quarry_point;
    return true;
}
