/* Steering along a path of the lattice. Each edge is a feedback controller that waits for the
 * solids that it depends on, and works them if it can. An edge that has failed before is tried in
 * another style. */
#include "guide.h"

#include <pawl/game/liquid.h>

#define LONGEST_WAIT 120.0f
#define STAND_OFF 1.0f
#define CLEARANCE 0.1f
#define WRONG_DESTINATION 4.0f
#define AT_NODE 0.3f
#define AT_STOP 0.3f /* how near to its stop a mover counts as there */

enum {
    EDGE_STEPS = 50,
    AIR_STEPS = 1800,
    PLUNGE_STEPS = 180,
    STRIDE_STEPS = 400,
    FINISH_STEPS = 90,
    LOOK_AHEAD = 4
};

static PawlCharacterState body_of(const Guide *guide)
{
    return pawl_walker_state(guide->sim, pawl_player(guide->sim, guide->seat));
}

static bool is_swimming(const Guide *guide)
{
    const PawlSwimmer *swimmer =
        pawl_get(guide->sim, pawl_player(guide->sim, guide->seat), &pawl_swimmer_component);
    return swimmer && swimmer->depth >= PAWL_DEPTH_WAIST;
}

bool pawl_guide_is_steady(const Guide *guide)
{
    return body_of(guide).grounded || is_swimming(guide);
}

/* NULL past the end of the path. */
static LatticeEdge *edge_ahead(const Guide *guide, size_t ahead)
{
    return ahead < guide->path.count
               ? &guide->lattice.edges.items[guide->path.items[guide->path.count - 1 - ahead]]
               : NULL;
}

static const LatticeNode *node_at(const Guide *guide, uint32_t node)
{
    return &guide->lattice.nodes.items[node];
}

static PawlVec3 drift_of(const Guide *guide, uint32_t node)
{
    const Place *place = &node_at(guide, node)->place;
    return pawl_station_drift(&guide->lattice.props, guide->sim, place->station, place->feet);
}

/* Where a node is now, if it is on a mover. */
static PawlVec3 feet_at(const Guide *guide, uint32_t node)
{
    return glms_vec3_add(node_at(guide, node)->place.feet, drift_of(guide, node));
}

static float apart(PawlVec3 a, PawlVec3 b)
{
    return ground_distance(on_ground(a), on_ground(b));
}

static bool joins_movers(const Guide *guide, const LatticeEdge *edge)
{
    uint32_t from = place_prop(&guide->lattice, &node_at(guide, edge->from)->place);
    uint32_t to = place_prop(&guide->lattice, &node_at(guide, edge->end)->place);
    return from != NONE && to != NONE && from != to;
}

/* Two movers that are never at an edge's stations together fail all edges between those. */
static void fail_all_like(Guide *guide, const LatticeEdge *failed)
{
    Lattice *lattice = &guide->lattice;
    job_spend(lattice->job, lattice->edges.count / 16);
    for (size_t i = 0; i < lattice->edges.count; i++) {
        LatticeEdge *edge = &lattice->edges.items[i];
        if (node_at(guide, edge->from)->place.station ==
                node_at(guide, failed->from)->place.station &&
            node_at(guide, edge->end)->place.station ==
                node_at(guide, failed->end)->place.station) {
            edge->failures = 2 * MOST_FAILURES;
        }
    }
}

Leg pawl_guide_fail(Guide *guide)
{
    LatticeEdge *edge = edge_ahead(guide, 0);
    Approach *approach = &guide->approaches[guide->goal];
    if (edge && guide->awaited != NONE) {
        guide->lattice.props.items[guide->awaited].balks++;
    }
    if (edge && guide->missed_connection) {
        fail_all_like(guide, edge);
    }
    if (!edge) {
        approach->misses++;
        guide->missed_at = pawl_entity_feet(guide->sim, pawl_player(guide->sim, guide->seat));
        edge = approach->edge == NONE ? NULL : &guide->lattice.edges.items[approach->edge];
    }
    if (edge) {
        edge->failures += edge->failures > 100 ? 0 : guide->path.count > 0 ? 1 : 4;
    }
    return LEG_FAILED;
}

static void go_to(const Guide *guide, const PawlCharacterState *body, PawlVec3 point, float speed,
                  Intent *intent)
{
    intent->look = glms_vec3_sub(point, body->feet);
    if (is_swimming(guide)) {
        /* Jump and crouch take it up and down, whichever way it looks. */
        PawlVec3 way = pawl_vec3_along(intent->look, body->velocity, -0.05f);
        intent->wish = glms_vec2_scale(on_ground(pawl_vec3_direction(way)), speed > 0 ? 1 : 0.3f);
        intent->jump = way.y > 0.1f;
        intent->crouch = way.y < -0.1f && !body->grounded;
        intent->sprint = speed > guide->lattice.tuning->movement.walk_speed;
    } else if (speed > 0) {
        pawl_steer_velocity(guide->lattice.tuning, body,
                            glms_vec2_scale(toward(body->feet, point), speed), intent);
    } else {
        pawl_steer_stand_at(guide->lattice.tuning, body, point, intent);
    }
    intent->look.y = 0;
}

/* Uses or shoots a prop, if it is in sight. */
static bool work(Guide *guide, uint32_t prop, uint32_t stimulus, Intent *intent)
{
    PawlEntity player = pawl_player(guide->sim, guide->seat);
    PawlVec3 eye = pawl_entity_eye(guide->sim, player);
    bool uses = stimulus == PAWL_ON_USE;
    PawlVec3 point;
    if ((!uses && stimulus != PAWL_ON_DAMAGE) ||
        !pawl_guide_aim(guide, prop, eye,
                        uses ? guide->lattice.tuning->use_range : guide->attack_range + 1,
                        &point)) {
        return false;
    }
    intent->look = glms_vec3_sub(point, eye);
    intent->exact = true;
    intent->use =
        uses && pawl_object_of_entity(guide->sim, pawl_use_target(guide->sim, player)) == prop;
    guide->quarry = uses ? NONE : prop;
    guide->quarry_point = point;
    return true;
}

/* Enough for a mover to come to any of its stops. */
static uint32_t cycle_steps(const Guide *guide, const Prop *prop, const PawlMover *mover)
{
    uint32_t steps = PAWL_STEPS_PER_SECOND;
    float length = 0;
    for (uint32_t i = 0; i < pawl_mover_stop_count(guide->sim, prop->entity); i++) {
        PawlMoverStop stop = pawl_mover_stop(guide->sim, prop->entity, i);
        steps += stop.wait_steps;
        length = stop.distance;
    }
    return steps +
           pawl_steps_in(pawl_min(2 * length / pawl_max(mover->speed, 0.01f), LONGEST_WAIT));
}

/* Sets a resting solid going if it can, and stops the edge's clock while it is on its way. */
static void await(Guide *guide, uint32_t index, Intent *intent)
{
    Prop *prop = &guide->lattice.props.items[index];
    const PawlMover *mover = pawl_get(guide->sim, prop->entity, &pawl_mover_component);
    prop->outlook =
        pawl_prop_outlook(&guide->lattice.props, prop, guide->sim, guide->attack_range > 0);
    bool rests =
        !mover || ((mover->state == PAWL_MOVER_CLOSED || mover->state == PAWL_MOVER_OPEN) &&
                   mover->rest_steps == 0);
    if (rests) {
        guide->awaited = index;
        work(guide, index, prop->outlook.opens, intent);
    } else if (!mover->stalled && guide->waited++ < cycle_steps(guide, prop, mover)) {
        guide->steps = 0;
    }
}

static bool is_at_stop(const Guide *guide, uint32_t node)
{
    return glms_vec3_norm(drift_of(guide, node)) < AT_STOP;
}

static bool shuttles(const Guide *guide, uint32_t prop)
{
    const PawlMover *mover =
        pawl_get(guide->sim, guide->lattice.props.items[prop].entity, &pawl_mover_component);
    return mover && (mover->style == PAWL_MOVER_PLATFORM ||
                     (mover->style == PAWL_MOVER_TRAIN && mover->state == PAWL_MOVER_OPENING));
}

/* Whether a node's mover is nearer to its station than to any other. */
static bool is_nearest(const Guide *guide, uint32_t node)
{
    const Place *place = &node_at(guide, node)->place;
    return pawl_prop_station(&guide->lattice.props, guide->sim,
                             place_prop(&guide->lattice, place)) == place->station;
}

/* The mover that an edge gets on or off and that is not there yet, or NONE. */
static uint32_t missing_deck(const Guide *guide, const LatticeEdge *edge, bool leaving_too)
{
    uint32_t from = place_prop(&guide->lattice, &node_at(guide, edge->from)->place);
    uint32_t to = place_prop(&guide->lattice, &node_at(guide, edge->end)->place);
    if (guide->lattice.fine && joins_movers(guide, edge) && shuttles(guide, from) &&
        shuttles(guide, to)) {
        return !is_nearest(guide, edge->from) ? from : !is_nearest(guide, edge->end) ? to : NONE;
    }
    return from == to                                      ? NONE
           : leaving_too && !is_at_stop(guide, edge->from) ? from
           : !is_at_stop(guide, edge->end)                 ? to
                                                           : NONE;
}

/* A solid that is now in the way of an edge, or NONE. */
static uint32_t obstacle(const Guide *guide, const LatticeEdge *edge)
{
    Lattice posed = guide->lattice;
    const Lattice *lattice = &posed;
    pawl_lattice_crouch(&posed, edge->crouched);
    PawlVec3 from = node_at(guide, edge->from)->place.feet;
    PawlVec3 to = node_at(guide, edge->end)->place.feet;
    from.y = pawl_max(from.y, to.y);
    PawlVec3 corner = {{to.x, from.y, to.z}};
    for (uint32_t i = 0; i < edge->passed_count; i++) {
        uint32_t index = lattice->passed.items[edge->first_passed + i];
        Station now = lattice->props.stations.items[index];
        if (!now.solid || !pawl_entity_exists(guide->sim, lattice->props.items[now.prop].entity)) {
            continue;
        }
        now = pawl_station_now(&lattice->props, guide->sim, index);
        if (pawl_lattice_meets(lattice, &now, from, corner) ||
            pawl_lattice_meets(lattice, &now, corner, to)) {
            return now.prop;
        }
    }
    return NONE;
}

static bool is_stroll(const Guide *guide, const LatticeEdge *edge)
{
    return edge && (edge->kind == EDGE_WALK || edge->kind == EDGE_SWIM) && edge->failures == 0 &&
           edge->to == edge->end && !node_at(guide, edge->to)->brink;
}

static float sprint_speed(const Guide *guide)
{
    const PawlCharacterTuning *movement = &guide->lattice.tuning->movement;
    return pawl_max(movement->sprint_speed, movement->walk_speed);
}

static void steer_walk(Guide *guide, const PawlCharacterState *body, const LatticeEdge *edge,
                       Intent *intent)
{
    int strolls = 0;
    while (strolls < LOOK_AHEAD && is_stroll(guide, edge_ahead(guide, (size_t)strolls))) {
        strolls++;
    }
    PawlVec3 point = feet_at(guide, edge->end);
    float pace = edge->failures > 0 ? 0.25f : strolls == LOOK_AHEAD ? 1 : strolls > 1 ? 0.6f : 0.4f;
    if (strolls == LOOK_AHEAD &&
        apart(point, feet_at(guide, edge_ahead(guide, LOOK_AHEAD - 1)->end)) < 2.7f * PITCH) {
        pace = 0.6f;
    }
    PawlVec2 way = toward(feet_at(guide, edge->from), point);
    bool climbs_out = edge->kind == EDGE_SWIM && !node_at(guide, edge->end)->place.afloat &&
                      point.y > body->feet.y + 0.05f;
    /* A body that is caught on a corner is shaken to each side. */
    float aside = guide->steps < 15 ? 0 : guide->steps / 8 % 2 ? 0.3f : -0.3f;
    point = glms_vec3_add(point, pawl_vec3(way.y * aside, 0, -way.x * aside));
    go_to(guide, body, point, pace * sprint_speed(guide), intent);
    if (climbs_out && is_swimming(guide)) {
        intent->wish = way;
    }
    intent->jump |= guide->steps == 30 && body->grounded;
}

/* Steers so that the body is over `end` by the time it has fallen to that height. */
static float flight_speed(const Guide *guide, PawlVec3 feet, float rising, PawlVec3 end)
{
    float gravity = pawl_max(guide->lattice.tuning->movement.gravity, 0.01f);
    float room = rising * rising + 2 * gravity * (feet.y - end.y);
    float seconds = (rising + sqrtf(pawl_max(room, 0))) / gravity;
    const LatticeEdge *edge = edge_ahead(guide, 0);
    /* Getting there early clears what lies between. */
    seconds *= edge->failures == (edge->kind == EDGE_FALL ? 1 : 3) ? 0.5f : 1;
    return pawl_min(apart(feet, end) / pawl_clamp(seconds * 0.85f, 0.08f, 0.7f),
                    sprint_speed(guide));
}

/* Whether an edge gets on or off a mover between its stops. */
static bool is_in_passing(const Guide *guide, const LatticeEdge *edge)
{
    const Place *from = &node_at(guide, edge->from)->place;
    const Place *to = &node_at(guide, edge->end)->place;
    return edge->kind != EDGE_RIDE && from->station != to->station &&
           (is_midway(&guide->lattice, from) || is_midway(&guide->lattice, to));
}

/* The longest jumps start in the last moment after the floor has ended. */
static bool is_time_to_jump(const Guide *guide, const PawlCharacterState *body,
                            const LatticeEdge *edge, float past, float speed)
{
    const PawlCharacterTuning *movement = &guide->lattice.tuning->movement;
    if (guide->lattice.fine && speed >= sprint_speed(guide) && edge->failures != 1) {
        float grace = movement->coyote_time - 2.5f * PAWL_STEP_SECONDS;
        return body->grounded ? past > 2 * PITCH : body->velocity.y <= -movement->gravity * grace;
    }
    return past > (edge->failures % 2 && speed < 5 ? -0.35f : -0.08f) || !body->grounded ||
           glms_vec3_norm2(body->wall_normal) > 0;
}

/* Jump is held on the way up. A player who is said to jump higher than the controller does presses
 * it again on the way down. */
static bool jumps_in_air(const Guide *guide, const PawlCharacterState *body, PawlVec3 end)
{
    const Lattice *lattice = &guide->lattice;
    bool has_air_jump = lattice->reach.jump_height > pawl_reach(lattice->tuning).jump_height + 0.1f;
    return body->velocity.y > 0 ||
           (has_air_jump && body->feet.y < end.y && pawl_sim_steps(guide->sim) % 2);
}

/* Where a flight heads. Every other time that the goal has been missed, that is the goal itself
 * until it is touched. */
static PawlVec3 flight_mark(const Guide *guide, const PawlCharacterState *body, PawlVec3 end)
{
    const Approach *approach = &guide->approaches[guide->goal];
    if (!guide->lattice.fine || guide->touched || guide->path.count > 1 || approach->edge == NONE ||
        approach->misses % 2 == 0) {
        return end;
    }
    PawlBounds goal = pawl_guide_bounds(guide, guide->goal);
    return pawl_bounds_nearest(pawl_bounds_move(goal, pawl_vec3(0, -guide->lattice.half.y, 0)),
                               body->feet);
}

static void steer_leap(Guide *guide, const PawlCharacterState *body, const LatticeEdge *edge,
                       Intent *intent)
{
    PawlVec3 start = feet_at(guide, edge->from);
    PawlVec3 end = feet_at(guide, edge->end);
    PawlVec2 flat = toward(start, end);
    PawlVec3 way = pawl_vec3(flat.x, 0, flat.y);
    bool jumps = edge->kind == EDGE_JUMP;
    float speed =
        flight_speed(guide, start, jumps ? guide->lattice.tuning->movement.jump_speed : 0, end);
    float past = glms_vec3_dot(glms_vec3_sub(body->feet, start), way);
    guide->running |= is_in_passing(guide, edge);
    if (!guide->running) {
        float run_up = (speed > 5 ? 0.9f : 0) + (edge->failures % 2 ? 0.4f : 0);
        PawlVec3 back = pawl_vec3_along(start, way, edge->failures == 2 ? 0 : -run_up);
        guide->running = apart(body->feet, back) < 0.12f || guide->steps > 25 || !body->grounded ||
                         (!jumps && run_up == 0);
        go_to(guide, body, back, 0, intent);
    } else if (body->grounded || (jumps && !guide->jumped)) {
        go_to(guide, body, pawl_vec3_along(end, way, PITCH / 2),
              edge->from == edge->end ? 0 : pawl_max(speed, 2), intent);
        intent->jump = jumps && !guide->jumped && is_time_to_jump(guide, body, edge, past, speed);
        guide->jumped |= intent->jump;
    } else {
        guide->flew |= guide->jumped || body->velocity.y < -5;
        PawlVec3 mark = flight_mark(guide, body, end);
        go_to(guide, body, mark, flight_speed(guide, body->feet, body->velocity.y, mark) + 0.01f,
              intent);
        intent->jump = guide->jumped && jumps_in_air(guide, body, end);
    }
}

static void steer_ride(Guide *guide, const PawlCharacterState *body, const LatticeEdge *edge,
                       Intent *intent)
{
    uint32_t mover = place_prop(&guide->lattice, &node_at(guide, edge->from)->place);
    go_to(guide, body, feet_at(guide, edge->from), 0, intent);
    await(guide, mover, intent);
}

static bool has_crossed(const Guide *guide, const PawlCharacterState *body, const LatticeEdge *edge)
{
    PawlVec3 end = feet_at(guide, edge->end);
    float rise = fabsf(body->feet.y - end.y);
    const LatticeNode *node = node_at(guide, edge->end);
    if (edge->to != edge->end) {
        return false;
    }
    if (node->thrown) {
        return apart(body->feet, end) < 2 * PITCH;
    }
    switch (edge->kind) {
    case EDGE_RIDE:
        return is_at_stop(guide, edge->end);
    case EDGE_WALK:
        return apart(body->feet, end) < AT_NODE && rise < 0.9f;
    case EDGE_SWIM:
        return apart(body->feet, end) < AT_NODE &&
               rise < (node->place.afloat || body->grounded ? 0.4f : 0.1f);
    default:
        return pawl_guide_is_steady(guide) && (guide->flew || edge->kind != EDGE_JUMP) &&
               apart(body->feet, end) < 2 * PITCH && rise < (node->place.afloat ? 1.5f : 0.4f);
    }
}

static void pass_edges(Guide *guide, const PawlCharacterState *body)
{
    for (size_t ahead = 0; ahead < 2 && edge_ahead(guide, ahead);) {
        const LatticeEdge *edge = edge_ahead(guide, ahead);
        if (has_crossed(guide, body, edge)) {
            guide->path.count -= ahead + 1;
            guide->steps = guide->waited = 0;
            guide->running = guide->jumped = guide->flew = false;
            ahead = 0;
        } else if (is_stroll(guide, edge) && is_stroll(guide, edge_ahead(guide, ahead + 1))) {
            ahead++;
        } else {
            return;
        }
    }
}

bool pawl_guide_can_pause(const Guide *guide)
{
    PawlCharacterState body = body_of(guide);
    bool safe = body.grounded && pawl_collider_is_static(body.ground) && guide->path.count > 2;
    for (size_t i = 0; safe && i < 3; i++) {
        const LatticeEdge *edge = edge_ahead(guide, i);
        safe = edge->kind == EDGE_WALK && edge->passed_count == 0 &&
               node_at(guide, edge->from)->toll < 1;
    }
    return safe;
}

bool pawl_guide_is_done(const Guide *guide, uint32_t prop)
{
    const Prop *goal = &guide->lattice.props.items[prop];
    PawlEvents events = pawl_events(guide->sim, &pawl_activated_event);
    for (const PawlEvent *event = events.first; event != events.end; event++) {
        if (pawl_entity_equal(event->entity, goal->entity)) {
            return true;
        }
    }
    if (goal->is_actor) {
        return goal->entity.generation && !pawl_is_alive(guide->sim, goal->entity);
    }
    return !pawl_entity_exists(guide->sim, goal->entity);
}

/* Goes on into a prop that was to be touched. */
static void press(const Guide *guide, const PawlCharacterState *body, uint32_t prop, Intent *intent)
{
    PawlBounds box = pawl_guide_bounds(guide, prop);
    PawlVec3 middle = raised(body->feet, guide->lattice.half.y);
    PawlVec3 point =
        glms_vec3_lerp(pawl_bounds_nearest(box, middle), pawl_bounds_centre(box), 0.2f);
    go_to(guide, body, raised(point, -guide->lattice.half.y), 3, intent);
    intent->jump |= guide->steps == 30;
}

static Leg finish(Guide *guide, const PawlCharacterState *body, Intent *intent)
{
    const Approach *approach = &guide->approaches[guide->goal];
    const Prop *goal = &guide->lattice.props.items[guide->goal];
    if (approach->stimulus == PAWL_ON_TOUCH) {
        PawlBounds player = pawl_collider_bounds(pawl_sim_physics(guide->sim), body->collider);
        /* A sensor that has nothing to do gives no sign. */
        if (guide->steps > 8 && !goal->logic.is_solid && !goal->logic.ends_level &&
            !goal->logic.vanishes && pawl_bounds_overlap(player, goal->bounds)) {
            return LEG_ARRIVED;
        }
        press(guide, body, guide->goal, intent);
    } else {
        go_to(guide, body, feet_at(guide, approach->node), 0, intent);
        work(guide, guide->goal, approach->stimulus, intent);
        guide->steps = guide->quarry != NONE && guide->waited++ < AIR_STEPS ? 0 : guide->steps;
    }
    if (goal->stop_count > 1) {
        await(guide, guide->goal, &(Intent){0});
    }
    /* A push may be carrying it there. */
    bool flies = approach->edge != NONE && !pawl_guide_is_steady(guide) &&
                 guide->lattice.edges.items[approach->edge].kind == EDGE_THROW;
    guide->steps += !flies || guide->waited++ > AIR_STEPS;
    if (guide->steps <= FINISH_STEPS) {
        return LEG_GOING;
    }
    pawl_guide_fail(guide);
    /* A line of sight that has closed is looked for afresh, in the level as it is now. */
    return approach->stimulus == PAWL_ON_DAMAGE ? LEG_ASTRAY : LEG_FAILED;
}

static uint32_t teleporter_of(const Guide *guide, const LatticeEdge *edge)
{
    const Lattice *lattice = &guide->lattice;
    for (uint32_t i = 0; i < edge->passed_count; i++) {
        uint32_t prop =
            lattice->props.stations.items[lattice->passed.items[edge->first_passed + i]].prop;
        if (teleports_players(&lattice->props.items[prop])) {
            return prop;
        }
    }
    return NONE;
}

/* The mover that is carrying the player between its stops with no ride ahead, or NONE. */
static uint32_t unplanned_ride(const Guide *guide, const PawlCharacterState *body)
{
    uint32_t from = edge_ahead(guide, 0)->from;
    uint32_t deck = place_prop(&guide->lattice, &node_at(guide, from)->place);
    for (size_t i = 0; i < 4 * (size_t)LOOK_AHEAD && edge_ahead(guide, i); i++) {
        deck = edge_ahead(guide, i)->kind == EDGE_RIDE ? NONE : deck;
    }
    return deck != NONE && deck == pawl_object_of(guide->sim, body->ground) &&
                   fabsf(drift_of(guide, from).y) > 1 && !shuttles(guide, deck)
               ? deck
               : NONE;
}

/* Whether a mover has taken the player away from where an edge starts. */
static bool is_carried_off(const Guide *guide, const PawlCharacterState *body,
                           const LatticeEdge *edge)
{
    const Place *from = &node_at(guide, edge->from)->place;
    uint32_t ground = pawl_object_of(guide->sim, body->ground);
    if (ground == NONE || edge->kind == EDGE_RIDE || guide->steps + guide->waited == 0) {
        return false;
    }
    if (ground == place_prop(&guide->lattice, from)) {
        return !is_at_stop(guide, edge->from) && !shuttles(guide, ground) &&
               pawl_prop_station(&guide->lattice.props, guide->sim, ground) != from->station;
    }
    return ground != place_prop(&guide->lattice, &node_at(guide, edge->end)->place) &&
           edge->failures > 0 && fabsf(body->feet.y - feet_at(guide, edge->from).y) > 1;
}

/* Whether a mover is at its far end and about to return. A player in its trigger would hold it. */
static bool will_withdraw(const Guide *guide, uint32_t prop)
{
    const PawlMover *mover =
        pawl_get(guide->sim, guide->lattice.props.items[prop].entity, &pawl_mover_component);
    return mover && mover->state == PAWL_MOVER_OPEN && mover->rest_steps > 0;
}

/* Where the next edge starts, but clear of a deck that would come down on the player there. */
static PawlVec3 waiting_place(const Guide *guide, uint32_t deck)
{
    PawlVec3 feet = feet_at(guide, edge_ahead(guide, 0)->from);
    PawlBounds box = pawl_guide_bounds(guide, deck);
    PawlVec3 out = {0};
    float least = STAND_OFF;
    for (int side = 0; side < 4; side++) {
        int axis = side & 2;
        float clear = guide->lattice.half.raw[axis] + CLEARANCE;
        float depth = side % 2 ? box.max.raw[axis] + clear - feet.raw[axis]
                               : feet.raw[axis] - box.min.raw[axis] + clear;
        if (depth < least) {
            least = depth;
            out = glms_vec3_zero();
            out.raw[axis] = side % 2 ? depth : -depth;
        }
    }
    bool overhead = least > 0 && box.max.y > feet.y + 2 * guide->lattice.half.y;
    return overhead && pawl_guide_is_safe_step(guide, feet, out) ? glms_vec3_add(feet, out) : feet;
}

static bool is_stride(const Guide *guide, const LatticeEdge *edge)
{
    return edge->kind == EDGE_WALK &&
           apart(feet_at(guide, edge->from), feet_at(guide, edge->end)) > 3 * PITCH;
}

static Leg cross(Guide *guide, const PawlCharacterState *body, Intent *intent)
{
    const LatticeEdge *edge = edge_ahead(guide, 0);
    const LatticeEdge *next = edge_ahead(guide, 1);
    bool steady = pawl_guide_is_steady(guide);
    bool committed = guide->jumped || (guide->running && is_in_passing(guide, edge));
    uint32_t deck = steady && !committed ? missing_deck(guide, edge, true) : NONE;
    guide->missed_connection =
        deck != NONE && joins_movers(guide, edge) && shuttles(guide, deck) &&
        shuttles(guide, place_prop(&guide->lattice, &node_at(guide, edge->from)->place));
    intent->crouch = edge->crouched || (next && next->crouched && edge->kind == EDGE_WALK);
    if (deck == NONE && next && edge->kind == EDGE_WALK && next->kind == EDGE_WALK &&
        node_at(guide, next->from)->place.station == NONE &&
        missing_deck(guide, next, false) != NONE) {
        deck = missing_deck(guide, next, false);
        edge = next;
    }
    uint32_t solid = steady ? obstacle(guide, edge) : NONE;
    bool walks = edge->kind == EDGE_WALK || edge->kind == EDGE_SWIM || is_swimming(guide);
    uint32_t carrier = unplanned_ride(guide, body);
    if (carrier != NONE) {
        go_to(guide, body, pawl_bounds_centre(pawl_guide_bounds(guide, carrier)), 0, intent);
        await(guide, carrier, intent);
    } else if (deck != NONE) {
        go_to(guide, body, waiting_place(guide, deck), 0, intent);
        await(guide, deck, intent);
        if (guide->awaited == deck &&
            guide->lattice.props.items[deck].outlook.opens == PAWL_ON_TOUCH) {
            press(guide, body, deck, intent);
        }
    } else if (solid != NONE && will_withdraw(guide, solid) && edge->failures % 2 == 0) {
        PawlVec3 from = feet_at(guide, edge->from);
        PawlVec2 back = toward(pawl_bounds_nearest(pawl_guide_bounds(guide, solid), from), from);
        go_to(guide, body, pawl_vec3_along(from, pawl_vec3(back.x, 0, back.y), STAND_OFF), 0,
              intent);
    } else if (edge->kind == EDGE_RIDE) {
        steer_ride(guide, body, edge, intent);
    } else if (edge->to != edge->end && walks && guide->steps > 10) {
        press(guide, body, teleporter_of(guide, edge), intent);
    } else if (walks || (solid != NONE && !guide->running)) {
        steer_walk(guide, body, edge, intent);
    } else {
        steer_leap(guide, body, edge, intent);
    }
    if (solid != NONE && deck == NONE) {
        await(guide, solid, intent);
    }
    if (is_carried_off(guide, body, edge)) {
        pawl_guide_fail(guide);
        return LEG_ASTRAY;
    }
    if (pawl_guide_toll(guide, edge) == INFINITY) {
        return LEG_ASTRAY;
    }
    guide->steps += steady || guide->waited++ > AIR_STEPS;
    /* A dive's momentum takes a while to undo. */
    if (is_swimming(guide) && fabsf(body->velocity.y) > 1 && guide->waited++ < PLUNGE_STEPS) {
        guide->steps = 0;
    }
    if (is_stride(guide, edge) && apart(body->velocity, glms_vec3_zero()) > 1 &&
        guide->waited++ < STRIDE_STEPS) {
        guide->steps = 0;
    }
    bool missed = steady && guide->flew;
    return missed || guide->steps > (walks ? 1U : 2U) * EDGE_STEPS ? pawl_guide_fail(guide)
                                                                   : LEG_GOING;
}

Leg pawl_guide_steer(Guide *guide, Intent *intent)
{
    PawlCharacterState body = body_of(guide);
    PawlVec3 expected = pawl_vec3_along(guide->last_feet, body.velocity, PAWL_STEP_SECONDS);
    bool teleported = glms_vec3_distance(body.feet, expected) > 2;
    guide->last_feet = body.feet;
    guide->quarry = guide->awaited = NONE;
    if (pawl_sim_outcome(guide->sim) == PAWL_DEAD) {
        return pawl_guide_fail(guide);
    }
    guide->touched |= pawl_guide_is_done(guide, guide->goal);
    bool must_land =
        guide->lattice.fine && guide->jumped && !pawl_guide_is_steady(guide) && !teleported;
    /* What the proof does not know may do this to whoever touches it. */
    bool sent_off = teleported && guide->path.count < LOOK_AHEAD &&
                    !guide->lattice.props.items[guide->goal].logic.known;
    if (pawl_sim_outcome(guide->sim) == PAWL_COMPLETE || (guide->touched && !must_land) ||
        sent_off) {
        return LEG_ARRIVED;
    }
    for (size_t i = 0; teleported && i < LOOK_AHEAD && edge_ahead(guide, i); i++) {
        const LatticeEdge *edge = edge_ahead(guide, i);
        if (edge->to != edge->end) {
            if (apart(body.feet, feet_at(guide, edge->to)) > WRONG_DESTINATION) {
                pawl_guide_fail(guide);
            }
            return teleporter_of(guide, edge) == guide->goal ? LEG_ARRIVED : LEG_ASTRAY;
        }
    }
    if (teleported) {
        return pawl_guide_fail(guide);
    }
    pass_edges(guide, &body);
    Leg leg = guide->path.count > 0 ? cross(guide, &body, intent) : finish(guide, &body, intent);
    PawlVec3 facing = guide->lattice.props.items[guide->goal].logic.facing;
    if (guide->path.count < LOOK_AHEAD && glms_vec3_norm2(facing) > 0) {
        intent->look = facing;
        intent->exact = true;
    }
    return leg;
}
