/* Carrying out one segment of a plan: walking or riding to its start, and acting there. */
#include "pilot.h"

enum {
    STALL_STEPS = 15,
    LOST_STEPS = 480,
    MAX_STALLS = 4,
    RETRY_STEPS = 10, /* between rehearsals of a link that waits on a mover */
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

/* Marks the segment as failed, so that the next plan tries something else. */
static void abandon(PawlPilot *pilot)
{
    if (pilot->segment.index != NONE) {
        pilot->graph.links.items[pilot->segment.index].state = LINK_USELESS;
        job_push(&pilot->job, &pilot->graph.failures, pilot->segment.link);
    } else {
        job_push(&pilot->job, &pilot->planner.bad_spots, pilot->segment.link.start);
    }
    pilot->segment.kind = SEGMENT_NONE;
}

typedef enum Readiness { IN_PLACE, PASSING, COMING, UNOBTAINABLE } Readiness;

/* Returns how near a node's mover is to it, and calls the mover if it would not come by itself. */
static Readiness fetch(PawlPilot *pilot, uint32_t node, Intent *intent)
{
    const Deck *deck = node_deck(&pilot->graph, node);
    const PawlMover *mover = deck_mover(&pilot->graph, deck);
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
    if (answers && pawl_steer_use(pilot, pilot->sim, deck->object, intent)) {
        return COMING;
    }
    if (!comes && is_resting(mover)) {
        return UNOBTAINABLE;
    }
    bool stops_there = !deck->midway && mover->wait_steps >= 60;
    return !stops_there && away < 0.5f + 0.7f * mover->speed ? PASSING : COMING;
}

static void start_link(PawlPilot *pilot, Intent *intent)
{
    if (pilot->segment.index != NONE) {
        JumpLink *link = &pilot->graph.links.items[pilot->segment.index];
        link->state = ++link->attempts > MAX_ATTEMPTS ? LINK_USELESS : link->state;
    }
    *intent = (Intent){0};
    pawl_steer_move(pilot, pilot->sim, &pilot->move, intent);
}

static void act_at_start(PawlPilot *pilot, Intent *intent, bool steady)
{
    const MovementGraph *graph = &pilot->graph;
    const JumpLink *link = &pilot->segment.link;
    Readiness landing = fetch(pilot, link->to, intent);
    Readiness departure = steady ? fetch(pilot, link->from, intent) : COMING;
    Readiness both = landing > departure ? landing : departure;
    float from_cycle = cycle_seconds(deck_mover(graph, node_deck(graph, link->from)));
    float to_cycle = cycle_seconds(deck_mover(graph, node_deck(graph, link->to)));
    /* Two movers may take many rounds to meet. */
    float patience = (from_cycle > 0 && to_cycle > 0 ? 4 : 1.2f) * (from_cycle + to_cycle);
    uint32_t waited = pilot->watch.steps_waited++;
    pilot->busy = from_cycle > 0;
    if (landing == UNOBTAINABLE && waited == 0) {
        pilot->segment.kind = SEGMENT_NONE;
    } else if (both == UNOBTAINABLE ||
               waited > SPOT_STEPS + pawl_steps_in(pawl_min(patience, LONGEST_WAIT))) {
        abandon(pilot);
    } else if (pilot->segment.kind == SEGMENT_USE) {
        Intent using = *intent;
        if (pawl_steer_use(pilot, pilot->sim, pilot->errand.entity, &using)) {
            *intent = using;
            pilot->fulfilled = using.use && !pawl_input_held(&pilot->input, PAWL_ACTION_USE);
        }
    } else if (pilot->segment.kind == SEGMENT_LINK &&
               (both == IN_PLACE || (both == PASSING && waited % RETRY_STEPS == 0))) {
        if (pawl_try_link(pilot)) {
            start_link(pilot, intent);
        } else if (both == IN_PLACE) {
            abandon(pilot);
        }
    }
}

/* Rides well inside the deck's edges, clear of whatever it passes. */
static void ride(PawlPilot *pilot, const PawlCharacterState *body, Intent *intent)
{
    const MovementGraph *graph = &pilot->graph;
    const JumpLink *link = &pilot->segment.link;
    PawlVec3 drift = pawl_graph_drift(graph, pilot->sim, link->from);
    bool travels = glms_vec3_norm(drift) > 0.01f;
    Floor safe =
        pawl_floor_inset(node_info(graph, link->from).floor,
                         travels || pilot->segment.kind == SEGMENT_LINK ? graph->radius + 0.2f : 0);
    PawlVec3 spot = glms_vec3_add(floor_nearest_point(&safe, on_ground(link->start)), drift);
    pawl_steer_stand_at(pilot->graph.tuning, body, spot, intent);
    intent->look = pawl_vec3(link->end.x - link->start.x, 0, link->end.z - link->start.z);
    bool steady = ground_distance(on_ground(body->feet), on_ground(spot)) < AT_START ||
                  pilot->watch.steps_waited > SPOT_STEPS;
    act_at_start(pilot, intent, steady);
}

/* Returns whether the walker has not moved for a while. */
static bool watch_walk(StallWatch *watch, PawlVec3 feet, Walk walk)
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
static void get_past(PawlPilot *pilot, const PawlCharacterState *body, Walk walk, Intent *intent)
{
    StallWatch *watch = &pilot->watch;
    if (walk.remaining < watch->stalled_at - NEAR_START) {
        watch->stalls = watch->dodges = watch->steps_waited = 0;
        watch->stalled_at = walk.remaining;
    }
    PawlVec3 ahead = pawl_vec3(walk.direction.x * 0.5f, 0, walk.direction.y * 0.5f);
    uint32_t index =
        pawl_object_of(pilot->sim, pawl_pilot_obstacle(pilot, pilot->sim, body->feet, ahead));
    const LevelObject *object = index == NONE ? NULL : &pilot->objects.items[index];
    const PawlMover *mover =
        object ? pawl_get(pilot->sim, object->entity, &pawl_mover_component) : NULL;
    bool patient = mover && watch->steps_waited++ <
                                pawl_steps_in(pawl_min(cycle_seconds(mover), LONGEST_WAIT));
    if (patient && (intent->exact || (!is_resting(mover) && !mover->stalled))) {
        watch->steps_no_nearer = 0;
        return;
    }
    watch->steps_in_place = watch->steps_no_nearer = 0;

    watch->least_remaining = walk.remaining;
    if (watch->stalls < MAX_STALLS && pawl_try_dodge(pilot, walk)) {
        *intent = (Intent){0};
        pawl_steer_move(pilot, pilot->sim, &pilot->move, intent);
    } else if (patient && watch->stalls == 0 && object->role == ROLE_LIFT &&
               glms_vec3_norm(mover->travel) > 0) {
        watch->sends_away = index;
    } else if (object && object->role != ROLE_NONE && !pilot->graph.walls[index] &&
               watch->stalls > 0) {
        pilot->graph.walls[index] = true;
        pawl_graph_build(&pilot->graph);
        pilot->segment.kind = SEGMENT_NONE;
    } else if (watch->stalls >= MAX_STALLS) {
        abandon(pilot);
    }
    watch->stalls += pilot->move.kind == MOVE_NONE || ++watch->dodges % 4 == 0;
}

static void send_lift_away(PawlPilot *pilot, Intent *intent)
{
    StallWatch *watch = &pilot->watch;
    const PawlMover *lift =
        pawl_get(pilot->sim, pilot->objects.items[watch->sends_away].entity, &pawl_mover_component);
    if (is_resting(lift) && pawl_steer_use(pilot, pilot->sim, watch->sends_away, intent) &&
        watch->steps_in_place < STALL_STEPS) {
        intent->wish = pawl_vec2(0, 0);
    } else {
        watch->sends_away = NONE;
    }
}

static void walk_to_start(PawlPilot *pilot, const PawlCharacterState *body, Intent *intent)
{
    const JumpLink *link = &pilot->segment.link;
    StallWatch *watch = &pilot->watch;
    Walk walk = pawl_steer_walk(pilot, pilot->sim, intent);
    if (!body->grounded) {
        return;
    }
    if (!walk.routed) {
        pilot->strayed = true;
        pilot->segment.kind = SEGMENT_NONE;
        return;
    }
    bool stalled = watch_walk(watch, body->feet, walk);
    if (watch->sends_away != NONE) {
        send_lift_away(pilot, intent);
    }
    bool level = fabsf(body->feet.y - link->start.y) < 1;
    float distance = ground_distance(on_ground(body->feet), on_ground(link->start));
    bool held_off = stalled && walk.remaining < NEAR_START &&
                    pilot->segment.kind != SEGMENT_TOUCH && !intent->exact && watch->stalls > 0;
    bool arrived = level && (distance < AT_START || held_off);
    if (arrived && !watch->arrived) {
        watch->steps_waited = 0;
    }
    watch->arrived = arrived || (watch->arrived && level && distance < NEAR_START);
    if (watch->arrived) {
        *intent = (Intent){.crouch = intent->crouch};
        intent->look = pawl_vec3(link->end.x - link->start.x, 0, link->end.z - link->start.z);
        pawl_steer_stand_at(pilot->graph.tuning, body, link->start, intent);
        act_at_start(pilot, intent, true);
    } else if (stalled) {
        get_past(pilot, body, walk, intent);
    }
}

void pawl_steer_segment(PawlPilot *pilot, Intent *intent)
{
    if (pilot->move.kind != MOVE_NONE) {
        if (pawl_steer_move(pilot, pilot->sim, &pilot->move, intent) != GOING) {
            pilot->segment.kind =
                pilot->move.kind == MOVE_LINK ? SEGMENT_NONE : pilot->segment.kind;
            pilot->fulfilled |= pilot->move.touched;
            pilot->move.kind = MOVE_NONE;
        }
        return;
    }
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    uint32_t ground = pawl_object_of(pilot->sim, body.ground);
    const Deck *departure = node_deck(&pilot->graph, pilot->segment.link.from);
    const Deck *landing = node_deck(&pilot->graph, pilot->segment.link.to);
    if ((landing && landing->object == ground) || (departure && departure->object != ground)) {
        pilot->segment.kind = SEGMENT_NONE;
    } else if (departure) {
        ride(pilot, &body, intent);
    } else {
        walk_to_start(pilot, &body, intent);
    }
}
