/* Jumps and dodges. Each is a feedback controller with a few parameters, its style. The styles are
 * rehearsed in turn in a copy of the simulation, and the first that works is played. The copy is
 * deterministic and the same code steers both, so what worked there works again. */
#include "pilot.h"

enum {
    MAX_LINK_STEPS = 600,
    MAX_RUN_STEPS = 150, /* on the ground */
    MAX_SETTLE_STEPS = 30,
    BRIEF_FALL_STEPS = 12, /* a fall this short, as down a stair, does not end a run-up */
    DODGE_STEPS = 60,
};

#define SPRINT 2.0f

static const MoveStyle link_styles[] = {
    {TAKEOFF_NEVER, 0.7f},
    {TAKEOFF_AT_START, 0.7f},
    {TAKEOFF_AT_EDGE, 1},
    {TAKEOFF_AT_EDGE, SPRINT, 1},
    {TAKEOFF_AT_START, SPRINT, 1.5f},
    {TAKEOFF_LATE, SPRINT, 1},
    {TAKEOFF_LATE, SPRINT},
    {TAKEOFF_EARLY, 0.5f},
    {TAKEOFF_EARLY, 0.5f, 0.6f},
    {TAKEOFF_NEVER, 0.2f},
    {TAKEOFF_NEVER, SPRINT, 1},
    {TAKEOFF_NEVER, 0.3f, .crouching = CROUCH_ALWAYS},
    {TAKEOFF_AT_START, 0.3f, .crouching = CROUCH_ALWAYS},
    {TAKEOFF_AT_EDGE, SPRINT, 1, .crouching = CROUCH_IN_AIR},
    {TAKEOFF_AT_EDGE, SPRINT, 1, .after = AFTER_GO_ON},
    {TAKEOFF_LATE, SPRINT, 1, .after = AFTER_GO_ON},
    {TAKEOFF_AT_START, SPRINT, 1.5f, .after = AFTER_GO_ON},
    {TAKEOFF_AT_EDGE, 1, 0.5f, .after = AFTER_GO_ON},
    {TAKEOFF_AT_START, 0.5f, .after = AFTER_GO_ON},
    {TAKEOFF_AT_START, 0.2f, .after = AFTER_GO_BACK},
    {TAKEOFF_AT_EDGE, 0.2f, .after = AFTER_GO_BACK},
    {TAKEOFF_AT_START, 0.7f, .jumps_again = true},
    {TAKEOFF_AT_EDGE, SPRINT, 1, .jumps_again = true},
};

static const MoveStyle dodge_styles[] = {
    {TAKEOFF_NEVER, 0.7f, 0.3f, 1.4f},
    {TAKEOFF_NEVER, 0.7f, 0.3f, -1.4f},
    {TAKEOFF_EARLY, 0.7f, 0.3f},
    {TAKEOFF_NEVER, 0.7f, 0.7f, 1.6f},
    {TAKEOFF_NEVER, 0.7f, 0.7f, -1.6f},
    {TAKEOFF_NEVER, 1, 1, .crouching = CROUCH_ALWAYS},
    {TAKEOFF_NEVER, 0.7f, 0.4f, 2.4f},
    {TAKEOFF_NEVER, 0.7f, 0.4f, -2.4f},
    {TAKEOFF_EARLY, 0.7f, 0.6f, .crouching = CROUCH_IN_AIR},
};

static float style_speed(const PawlPilot *pilot, const MoveStyle *style)
{
    const PawlCharacterTuning *movement = &pilot->graph.tuning->movement;
    return style->pace > 1 ? pawl_max(movement->sprint_speed, movement->walk_speed)
                           : style->pace * movement->walk_speed;
}

static bool has_arrived(const PawlPilot *pilot, const PawlSim *sim, const Move *move,
                        const PawlCharacterState *body)
{
    const MovementGraph *graph = &pilot->graph;
    uint32_t to = pilot->segment.link.to;
    if (!body->grounded || to == NONE) {
        return body->grounded && move->touched && body->feet.y >= move->lowest;
    }
    uint32_t ground = pawl_object_of(sim, body->ground);
    if (node_deck(graph, to) || (ground != NONE && !graph->walls[ground])) {
        return node_deck(graph, to) && node_deck(graph, to)->object == ground;
    }
    uint32_t area = pawl_nav_locate(graph->nav, CROUCHED, body->feet).area;
    return area != NONE && node_info(graph, area).group == node_info(graph, to).group;
}

/* Steers in the air so that the body is over `end` by the time it has fallen to that height. */
static void steer_flight(const PawlPilot *pilot, const Move *move, const PawlCharacterState *body,
                         PawlVec3 end, Intent *intent)
{
    float gravity = pilot->graph.tuning->movement.gravity;
    float rising = body->velocity.y;
    float room = rising * rising + 2 * gravity * (body->feet.y - end.y);
    float seconds = (rising + sqrtf(pawl_max(room, 0))) / gravity;
    PawlVec2 velocity = glms_vec2_divs(on_ground(glms_vec3_sub(end, body->feet)),
                                       pawl_clamp(seconds * 0.9f, 0.08f, 0.6f));
    PawlVec2 onward = toward(pilot->segment.link.start, end);
    float sprint = style_speed(pilot, &(MoveStyle){.pace = SPRINT});
    if (move->style.after == AFTER_GO_ON) {
        velocity =
            glms_vec2_scale(onward, move->touched ? sprint : style_speed(pilot, &move->style));
    } else if (move->touched) {
        velocity = glms_vec2_scale(onward, move->style.after == AFTER_GO_BACK ? -sprint : 0);
    }
    pawl_steer_velocity(pilot->graph.tuning, body, velocity, intent);
}

static bool is_time_to_jump(const PawlPilot *pilot, const Move *move,
                            const PawlCharacterState *body, PawlVec3 start, PawlVec3 end)
{
    float past = glms_vec2_dot(on_ground(glms_vec3_sub(body->feet, start)), toward(start, end));
    uint32_t coyote = pawl_steps_in(pilot->graph.tuning->movement.coyote_time);
    switch (move->style.takeoff) {
    case TAKEOFF_EARLY:
        return true;
    case TAKEOFF_AT_START:
        return past > -0.1f || glms_vec3_norm2(body->wall_normal) > 0;
    case TAKEOFF_AT_EDGE:
        return move->air_steps > 0;
    case TAKEOFF_LATE:
        return move->air_steps > 0 && move->air_steps + 1 >= coyote;
    default:
        return false;
    }
}

/* Jump is held all the way up, and let go for a step before a second one. */
static bool steer_jump(Move *move, const PawlCharacterState *body, bool is_time)
{
    bool spent = !body->grounded && body->velocity.y <= 0;
    if (move->jumps == 0) {
        move->jumps = is_time;
        return is_time;
    }
    if (move->style.jumps_again && spent && move->jumps < 3) {
        return ++move->jumps == 3;
    }
    return !spent && !body->grounded;
}

/* Opens a door in the way, and returns false while the move must wait for it. It does not wait for
 * a hatch that it is standing on. */
static bool steer_door(const PawlPilot *pilot, const PawlSim *sim, const Move *move,
                       const PawlCharacterState *body, Intent *intent)
{
    if (move->door == NONE) {
        return true;
    }
    const PawlMover *door =
        pawl_get(sim, pilot->objects.items[move->door].entity, &pawl_mover_component);
    bool shut = door->state == PAWL_MOVER_CLOSED || door->state == PAWL_MOVER_CLOSING;
    bool waits =
        shut ? pawl_steer_use(pilot, sim, move->door, intent) : door->state != PAWL_MOVER_OPEN;
    return !waits || pawl_object_of(sim, body->ground) == move->door;
}

static Progress steer_link(const PawlPilot *pilot, const PawlSim *sim, Move *move, Intent *intent)
{
    const JumpLink *link = &pilot->segment.link;
    PawlCharacterState body = pawl_walker_state(sim, pilot->player);
    PawlVec3 start = glms_vec3_add(link->start, pawl_graph_drift(&pilot->graph, sim, link->from));
    PawlVec3 end = glms_vec3_add(link->end, pawl_graph_drift(&pilot->graph, sim, link->to));
    PawlVec2 direction = toward(start, end);
    move->touched |= link->to == NONE && pawl_pilot_touches(pilot, sim, errand_object(pilot));
    if (pawl_sim_outcome(sim) != PAWL_PLAYING) {
        return pawl_sim_outcome(sim) == PAWL_COMPLETE ? SUCCEEDED : FAILED;
    }
    intent->look = pawl_vec3(direction.x, 0, direction.y);
    intent->crouch = move->style.crouching == CROUCH_ALWAYS ||
                     (move->style.crouching == CROUCH_IN_AIR && move->jumps > 0);
    if (has_arrived(pilot, sim, move, &body)) {
        move->steps = move->phase == PHASE_LANDED ? move->steps : 0;
        move->phase = PHASE_LANDED;
        move->air_steps = 0;
        bool short_of_end =
            link->to != NONE &&
            glms_vec2_dot(on_ground(glms_vec3_sub(end, body.feet)), direction) > 0.1f;
        pawl_steer_stand_at(pilot->graph.tuning, &body, short_of_end ? end : body.feet, intent);
        bool settled = !short_of_end && glms_vec3_norm(body.velocity) < 2;
        return settled || ++move->steps > MAX_SETTLE_STEPS ? SUCCEEDED : GOING;
    }
    bool flew = move->jumps > 0 || move->air_steps > BRIEF_FALL_STEPS;
    move->steps += steer_door(pilot, sim, move, &body, intent) ? 1 : 0;
    if ((body.grounded && (flew || move->steps > MAX_RUN_STEPS)) || move->steps > MAX_LINK_STEPS ||
        body.feet.y < pilot->kill_height || (link->to != NONE && body.feet.y < end.y - 3 && flew) ||
        (move->touched && body.feet.y < move->lowest)) {
        return FAILED;
    }
    move->air_steps = body.grounded ? 0 : move->air_steps + 1;
    if (move->phase == PHASE_RUN_UP) {
        PawlVec3 back =
            pawl_vec3_along(start, pawl_vec3(direction.x, 0, direction.y), -move->style.run_up);
        bool ready = move->style.run_up == 0 || move->steps > 40 ||
                     ground_distance(on_ground(body.feet), on_ground(back)) < 0.1f;
        if (move->steps == 0 || !ready) {
            pawl_steer_stand_at(pilot->graph.tuning, &body, back, intent);
            return GOING;
        }
        move->phase = PHASE_RUN;
    }
    intent->jump = steer_jump(move, &body, is_time_to_jump(pilot, move, &body, start, end));
    if (body.grounded || (move->jumps == 0 && move->style.takeoff != TAKEOFF_NEVER)) {
        bool over = ground_distance(on_ground(body.feet), on_ground(end)) < 0.1f;
        pawl_steer_velocity(
            pilot->graph.tuning, &body,
            glms_vec2_scale(toward(body.feet, end), over ? 0 : style_speed(pilot, &move->style)),
            intent);
    } else {
        steer_flight(pilot, move, &body, end, intent);
    }
    return GOING;
}

/* Turns aside for a while, then walks on. */
static Progress steer_dodge(PawlPilot *pilot, const PawlSim *sim, Move *move, Intent *intent)
{
    PawlCharacterState body = pawl_walker_state(sim, pilot->player);
    uint32_t aside = pawl_steps_in(move->style.run_up);
    Walk walk = pawl_steer_walk(pilot, sim, intent);
    intent->jump = move->style.takeoff == TAKEOFF_EARLY && move->steps < aside;
    intent->crouch |= move->style.crouching != CROUCH_NEVER;
    if (move->steps++ < aside) {
        pawl_steer_velocity(pilot->graph.tuning, &body,
                            glms_vec2_scale(move->aside, style_speed(pilot, &move->style)), intent);
        return GOING;
    }
    bool nearer = walk.routed && walk.remaining < pawl_max(pilot->watch.least_remaining - 1, 0.2f);
    return nearer && body.grounded ? SUCCEEDED : move->steps > aside + DODGE_STEPS ? FAILED : GOING;
}

Progress pawl_steer_move(PawlPilot *pilot, const PawlSim *sim, Move *move, Intent *intent)
{
    return move->kind == MOVE_LINK ? steer_link(pilot, sim, move, intent)
                                   : steer_dodge(pilot, sim, move, intent);
}

void pawl_begin_rehearsal(PawlPilot *pilot, PawlInput inputs[PAWL_MAX_PLAYERS])
{
    pawl_seats_idle(pilot->sim, inputs);
    inputs[pilot->seat] = pilot->input;
    inputs[pilot->seat].occupant = pawl_seat_occupant(pilot->sim, pilot->seat);
    pawl_state_copy(pawl_sim_state(pilot->rehearsal), pawl_sim_state(pilot->sim));
}

static bool rehearse(PawlPilot *pilot, Move move)
{
    PawlInput inputs[PAWL_MAX_PLAYERS];
    pawl_begin_rehearsal(pilot, inputs);
    Move trial = move;
    Progress progress = GOING;
    for (int steps = 0; steps < 2 * MAX_LINK_STEPS; steps++, pilot->rehearsed++) {
        Intent intent = {0};
        progress = pawl_steer_move(pilot, pilot->rehearsal, &trial, &intent);
        if (progress != GOING) {
            break;
        }
        pawl_intent_to_input(pilot->rehearsal, pilot->seat, &intent, &inputs[pilot->seat]);
        pawl_sim_step(pilot->rehearsal, inputs);
    }
    if (progress == SUCCEEDED) {
        pilot->move = move;
    }
    return progress == SUCCEEDED;
}

static uint32_t door_in_the_way(const PawlPilot *pilot)
{
    const JumpLink *link = &pilot->segment.link;
    const Deck *landing = node_deck(&pilot->graph, link->to);
    float y = pawl_max(link->start.y, link->end.y);
    PawlVec3 way[] = {pawl_vec3(link->start.x, y, link->start.z),
                      pawl_vec3(link->end.x, y, link->end.z), link->end};
    for (int i = 0; i < 2; i++) {
        uint32_t object =
            pawl_object_of(pilot->sim, pawl_pilot_obstacle(pilot, pilot->sim, way[i],
                                                           glms_vec3_sub(way[i + 1], way[i])));
        if (object != NONE && pilot->objects.items[object].role == ROLE_DOOR &&
            !pilot->graph.walls[object] && !(landing && landing->object == object)) {
            return object;
        }
    }
    return NONE;
}

static bool try_styles(PawlPilot *pilot, float lowest)
{
    const MovementGraph *graph = &pilot->graph;
    const JumpLink *link = &pilot->segment.link;
    bool climbs = link->end.y - link->start.y > graph->tuning->movement.step_height + 0.5f;
    bool has_air_jump = graph->reach.jump_height > pawl_reach(graph->tuning).jump_height + 0.1f;
    uint32_t door = door_in_the_way(pilot);
    for (const MoveStyle *style = link_styles; style < link_styles + PAWL_COUNT(link_styles);
         style++) {
        if ((climbs && style->takeoff == TAKEOFF_NEVER) || (style->jumps_again && !has_air_jump) ||
            (style->after != AFTER_STOP && link->to != NONE)) {
            continue;
        }
        if (rehearse(pilot, (Move){MOVE_LINK, *style, door, .lowest = lowest})) {
            return true;
        }
    }
    return false;
}

/* For a leap at something to touch, styles that land within a jump of the start are preferred. */
bool pawl_try_link(PawlPilot *pilot)
{
    const JumpLink *link = &pilot->segment.link;
    float near = link->start.y - pilot->graph.reach.jump_height;
    return (link->to == NONE && link->end.y > near && try_styles(pilot, near)) ||
           try_styles(pilot, -INFINITY);
}

bool pawl_try_dodge(PawlPilot *pilot, Walk walk)
{
    for (const MoveStyle *style = dodge_styles; style < dodge_styles + PAWL_COUNT(dodge_styles);
         style++) {
        float sine = pawl_sin(style->turn);
        float cosine = pawl_cos(style->turn);
        PawlVec2 aside = pawl_vec2(walk.direction.x * cosine - walk.direction.y * sine,
                                   walk.direction.x * sine + walk.direction.y * cosine);
        if (rehearse(pilot, (Move){MOVE_DODGE, *style, NONE, aside})) {
            return true;
        }
    }
    return false;
}
