/* One leg: walking or riding to its start, and doing there what it says. */
#include "pilot.h"

enum {
    STALL_STEPS = 15,
    LOST_STEPS = 480,
    MAX_STALLS = 4,
    RETRY_STEPS = 10, /* between rehearsals of a hop that waits on a mover */
    SPOT_STEPS = 60,  /* to finish an errand once in place */
    MAX_ATTEMPTS = 5,
};

#define AT_START 0.15f
#define NEAR_START 2.0f
#define LONGEST_WAIT 600.0f

static bool is_resting(const PawlMover *mover)
{
    return mover->state == PAWL_MOVER_CLOSED || mover->state == PAWL_MOVER_OPEN;
}

static float cycle_seconds(const PawlMover *mover)
{
    if (!mover || mover->speed == 0) {
        return 0;
    }
    return 2 * (glms_vec3_norm(mover->travel) / mover->speed +
                (float)mover->wait_steps * PAWL_STEP_SECONDS);
}

/* So that the next plan tries something else. */
static void abandon(PawlPilot *pilot)
{
    if (pilot->leg.index != NONE) {
        pilot->terrain.hops.items[pilot->leg.index].state = HOP_USELESS;
        job_push(&pilot->job, &pilot->terrain.failures, pilot->leg.hop);
    } else {
        job_push(&pilot->job, &pilot->planner.bad_spots, pilot->leg.hop.start);
    }
    pilot->leg.kind = LEG_NONE;
}

typedef enum Readiness { IN_PLACE, PASSING, COMING, UNOBTAINABLE } Readiness;

/* Sends for the mover of a site, if it has one that would not come of itself. */
static Readiness fetch(PawlPilot *pilot, uint32_t site, Orders *orders)
{
    const Deck *deck = site_deck(&pilot->terrain, site);
    const PawlMover *mover = deck_mover(&pilot->terrain, deck);
    if (!mover) {
        return IN_PLACE;
    }
    float away = fabsf(mover->distance - deck->along);
    if (away < 0.01f && is_resting(mover)) {
        return IN_PLACE;
    }
    bool comes = pawl_mover_will_pass(mover, deck);
    bool answers = mover->style == PAWL_MOVER_LIFT ? is_resting(mover)
                                                   : !comes && mover->state != PAWL_MOVER_OPEN;
    if (answers && pawl_order_use(pilot, pilot->sim, deck->thing, orders)) {
        return COMING;
    }
    if (!comes && is_resting(mover)) {
        return UNOBTAINABLE;
    }
    bool stops_there = !deck->midway && mover->wait_steps >= 60;
    return !stops_there && away < 0.5f + 0.7f * mover->speed ? PASSING : COMING;
}

static void start_hop(PawlPilot *pilot, Orders *orders)
{
    if (pilot->leg.index != NONE) {
        Hop *hop = &pilot->terrain.hops.items[pilot->leg.index];
        hop->state = ++hop->attempts > MAX_ATTEMPTS ? HOP_USELESS : hop->state;
    }
    *orders = (Orders){0};
    pawl_order_move(pilot, pilot->sim, &pilot->move, orders);
}

static void act_at_start(PawlPilot *pilot, Orders *orders, bool steady)
{
    const Terrain *terrain = &pilot->terrain;
    const Hop *hop = &pilot->leg.hop;
    Readiness landing = fetch(pilot, hop->to, orders);
    Readiness footing = steady ? fetch(pilot, hop->from, orders) : COMING;
    Readiness both = landing > footing ? landing : footing;
    float from_cycle = cycle_seconds(deck_mover(terrain, site_deck(terrain, hop->from)));
    float to_cycle = cycle_seconds(deck_mover(terrain, site_deck(terrain, hop->to)));
    /* Two movers may take many rounds to meet. */
    float patience = (from_cycle > 0 && to_cycle > 0 ? 4 : 1.2f) * (from_cycle + to_cycle);
    uint32_t waited = pilot->watch.steps_waited++;
    pilot->busy = from_cycle > 0;
    if (landing == UNOBTAINABLE && waited == 0) {
        pilot->leg.kind = LEG_NONE;
    } else if (both == UNOBTAINABLE ||
               waited > SPOT_STEPS + pawl_steps_in(pawl_min(patience, LONGEST_WAIT))) {
        abandon(pilot);
    } else if (pilot->leg.kind == LEG_USE) {
        Orders using = *orders;
        if (pawl_order_use(pilot, pilot->sim, pilot->errand.entity, &using)) {
            *orders = using;
            pilot->fulfilled = using.use && !pawl_input_held(&pilot->input, PAWL_ACTION_USE);
        }
    } else if (pilot->leg.kind == LEG_HOP &&
               (both == IN_PLACE || (both == PASSING && waited % RETRY_STEPS == 0))) {
        if (pawl_try_hop(pilot)) {
            start_hop(pilot, orders);
        } else if (both == IN_PLACE) {
            abandon(pilot);
        }
    }
}

/* Rides well inside the deck's edges, clear of whatever it passes. */
static void ride(PawlPilot *pilot, const PawlCharacterState *body, Orders *orders)
{
    const Terrain *terrain = &pilot->terrain;
    const Hop *hop = &pilot->leg.hop;
    PawlVec3 drift = pawl_terrain_drift(terrain, pilot->sim, hop->from);
    bool travels = glms_vec3_norm(drift) > 0.01f;
    Area safe = area_inset(site_area(terrain, hop->from),
                           travels || pilot->leg.kind == LEG_HOP ? terrain->radius + 0.2f : 0);
    PawlVec3 spot =
        glms_vec3_add(area_point(&safe, area_nearest(&safe, on_ground(hop->start))), drift);
    pawl_order_stand_at(pilot, body, spot, orders);
    orders->gaze = pawl_vec3(hop->end.x - hop->start.x, 0, hop->end.z - hop->start.z);
    bool steady = ground_distance(on_ground(body->feet), on_ground(spot)) < AT_START ||
                  pilot->watch.steps_waited > SPOT_STEPS;
    act_at_start(pilot, orders, steady);
}

/* Returns whether the walker has not moved for a while. */
static bool watch_walk(Watch *watch, PawlVec3 feet, Walk walk)
{
    if (glms_vec3_distance(watch->place, feet) > 0.15f) {
        watch->place = feet;
        watch->steps_in_place = 0;
    }
    if (walk.remaining < watch->least_remaining - 0.2f) {
        watch->least_remaining = walk.remaining;
        watch->steps_no_nearer = 0;
    }
    watch->steps_no_nearer++;
    return ++watch->steps_in_place > STALL_STEPS || watch->steps_no_nearer > LOST_STEPS;
}

/* Waits for what is moving off, goes round what can be gone round, sends a lift away, and failing
 * all that plans again as if the obstacle were a wall. */
static void get_past(PawlPilot *pilot, const PawlCharacterState *body, Walk walk, Orders *orders)
{
    Watch *watch = &pilot->watch;
    if (walk.remaining < watch->stalled_at - NEAR_START) {
        watch->stalls = watch->dodges = watch->steps_waited = 0;
        watch->stalled_at = walk.remaining;
    }
    PawlVec3 ahead = pawl_vec3(walk.direction.x * 0.5f, 0, walk.direction.y * 0.5f);
    uint32_t index =
        pawl_thing_of(pilot->sim, pawl_pilot_obstacle(pilot, pilot->sim, body->feet, ahead));
    const Thing *thing = index == NONE ? NULL : &pilot->things.items[index];
    const PawlMover *mover =
        thing ? pawl_get(pilot->sim, thing->entity, &pawl_mover_component) : NULL;
    bool patient = mover && watch->steps_waited++ <
                                pawl_steps_in(pawl_min(cycle_seconds(mover), LONGEST_WAIT));
    if (patient && (orders->exact || (!is_resting(mover) && !mover->stalled))) {
        watch->steps_no_nearer = 0;
        return;
    }
    watch->steps_in_place = watch->steps_no_nearer = 0;

    watch->least_remaining = walk.remaining;
    if (watch->stalls < MAX_STALLS && pawl_try_dodge(pilot, walk)) {
        *orders = (Orders){0};
        pawl_order_move(pilot, pilot->sim, &pilot->move, orders);
    } else if (patient && watch->stalls == 0 && thing->role == ROLE_LIFT &&
               glms_vec3_norm(mover->travel) > 0) {
        watch->sends_away = index;
    } else if (thing && thing->role != ROLE_NONE && !pilot->terrain.walls[index] &&
               watch->stalls > 0) {
        pilot->terrain.walls[index] = true;
        pawl_terrain_build(&pilot->terrain);
        pilot->leg.kind = LEG_NONE;
    } else if (watch->stalls >= MAX_STALLS) {
        abandon(pilot);
    }
    watch->stalls += pilot->move.kind == MOVE_NONE || ++watch->dodges % 4 == 0;
}

static void send_lift_away(PawlPilot *pilot, Orders *orders)
{
    Watch *watch = &pilot->watch;
    const PawlMover *lift =
        pawl_get(pilot->sim, pilot->things.items[watch->sends_away].entity, &pawl_mover_component);
    if (is_resting(lift) && pawl_order_use(pilot, pilot->sim, watch->sends_away, orders) &&
        watch->steps_in_place < STALL_STEPS) {
        orders->wish = pawl_vec2(0, 0);
    } else {
        watch->sends_away = NONE;
    }
}

static void walk_to_start(PawlPilot *pilot, const PawlCharacterState *body, Orders *orders)
{
    const Hop *hop = &pilot->leg.hop;
    Watch *watch = &pilot->watch;
    Walk walk = pawl_order_walk(pilot, pilot->sim, orders);
    if (!body->grounded) {
        return;
    }
    if (!walk.routed) {
        pilot->strayed = true;
        pilot->leg.kind = LEG_NONE;
        return;
    }
    bool stalled = watch_walk(watch, body->feet, walk);
    if (watch->sends_away != NONE) {
        send_lift_away(pilot, orders);
    }
    bool level = fabsf(body->feet.y - hop->start.y) < 1;
    float distance = ground_distance(on_ground(body->feet), on_ground(hop->start));
    bool held_off = stalled && walk.remaining < NEAR_START && pilot->leg.kind != LEG_TOUCH &&
                    !orders->exact && watch->stalls > 0;
    bool arrived = level && (distance < AT_START || held_off);
    if (arrived && !watch->arrived) {
        watch->steps_waited = 0;
    }
    watch->arrived = arrived || (watch->arrived && level && distance < NEAR_START);
    if (watch->arrived) {
        *orders = (Orders){.crouch = orders->crouch};
        orders->gaze = pawl_vec3(hop->end.x - hop->start.x, 0, hop->end.z - hop->start.z);
        pawl_order_stand_at(pilot, body, hop->start, orders);
        act_at_start(pilot, orders, true);
    } else if (stalled) {
        get_past(pilot, body, walk, orders);
    }
}

void pawl_order_leg(PawlPilot *pilot, Orders *orders)
{
    if (pilot->move.kind != MOVE_NONE) {
        if (pawl_order_move(pilot, pilot->sim, &pilot->move, orders) != GOING) {
            pilot->leg.kind = pilot->move.kind == MOVE_HOP ? LEG_NONE : pilot->leg.kind;
            pilot->fulfilled |= pilot->move.touched;
            pilot->move.kind = MOVE_NONE;
        }
        return;
    }
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    uint32_t ground = pawl_thing_of(pilot->sim, body.ground);
    const Deck *footing = site_deck(&pilot->terrain, pilot->leg.hop.from);
    const Deck *landing = site_deck(&pilot->terrain, pilot->leg.hop.to);
    if ((landing && landing->thing == ground) || (footing && footing->thing != ground)) {
        pilot->leg.kind = LEG_NONE;
    } else if (footing) {
        ride(pilot, &body, orders);
    } else {
        walk_to_start(pilot, &body, orders);
    }
}
