/* Manoeuvres. Each steers by what it sees, so the same code runs in rehearsal and in earnest. */
#include "pilot.h"

enum {
    MAX_HOP_STEPS = 600,
    MAX_RUN_STEPS = 150, /* on the ground */
    MAX_SETTLE_STEPS = 30,
    BRIEF_FALL_STEPS = 12, /* as down a stair */
    DODGE_STEPS = 60,
};

#define SPRINT 2.0f

static const Style hop_styles[] = {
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

static const Style dodge_styles[] = {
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

static float style_speed(const PawlPilot *pilot, const Style *style)
{
    const PawlCharacterTuning *movement = &pilot->terrain.tuning->movement;
    return style->pace > 1 ? pawl_max(movement->sprint_speed, movement->walk_speed)
                           : style->pace * movement->walk_speed;
}

static bool has_arrived(const PawlPilot *pilot, const PawlSim *sim, const Move *move,
                        const PawlCharacterState *body)
{
    const Terrain *terrain = &pilot->terrain;
    uint32_t to = pilot->leg.hop.to;
    if (!body->grounded || to == NONE) {
        return body->grounded && move->touched && body->feet.y >= move->lowest;
    }
    uint32_t ground = pawl_thing_of(sim, body->ground);
    if (site_deck(terrain, to) || (ground != NONE && !terrain->walls[ground])) {
        return site_deck(terrain, to) && site_deck(terrain, to)->thing == ground;
    }
    uint32_t area = pawl_mesh_locate(terrain->mesh, body->feet).area;
    return area != NONE && terrain->mesh->areas[area].group == terrain->mesh->areas[to].group;
}

/* Sets the speed that will be over `end` when the body has fallen to its height. */
static void order_flight(const PawlPilot *pilot, const Move *move, const PawlCharacterState *body,
                         PawlVec3 end, Orders *orders)
{
    float gravity = pilot->terrain.tuning->movement.gravity;
    float rising = body->velocity.y;
    float room = rising * rising + 2 * gravity * (body->feet.y - end.y);
    float seconds = (rising + sqrtf(pawl_max(room, 0))) / gravity;
    PawlVec2 velocity = glms_vec2_divs(on_ground(glms_vec3_sub(end, body->feet)),
                                       pawl_clamp(seconds * 0.9f, 0.08f, 0.6f));
    PawlVec2 onward = toward(pilot->leg.hop.start, end);
    float sprint = style_speed(pilot, &(Style){.pace = SPRINT});
    if (move->style.after == AFTER_GO_ON) {
        velocity =
            glms_vec2_scale(onward, move->touched ? sprint : style_speed(pilot, &move->style));
    } else if (move->touched) {
        velocity = glms_vec2_scale(onward, move->style.after == AFTER_GO_BACK ? -sprint : 0);
    }
    pawl_order_velocity(pilot, body, velocity, orders);
}

static bool is_time_to_jump(const PawlPilot *pilot, const Move *move,
                            const PawlCharacterState *body, PawlVec3 start, PawlVec3 end)
{
    float past = glms_vec2_dot(on_ground(glms_vec3_sub(body->feet, start)), toward(start, end));
    uint32_t coyote = pawl_steps_in(pilot->terrain.tuning->movement.coyote_time);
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
static bool order_jump(Move *move, const PawlCharacterState *body, bool is_time)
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

/* False while a door in the way is still shut. One that is stood on is a hatch, and no reason to
 * wait. */
static bool order_door(const PawlPilot *pilot, const PawlSim *sim, const Move *move,
                       const PawlCharacterState *body, Orders *orders)
{
    if (move->door == NONE) {
        return true;
    }
    const PawlMover *door =
        pawl_get(sim, pilot->things.items[move->door].entity, &pawl_mover_component);
    bool shut = door->state == PAWL_MOVER_CLOSED || door->state == PAWL_MOVER_CLOSING;
    bool waits =
        shut ? pawl_order_use(pilot, sim, move->door, orders) : door->state != PAWL_MOVER_OPEN;
    return !waits || pawl_thing_of(sim, body->ground) == move->door;
}

static Progress order_hop(const PawlPilot *pilot, const PawlSim *sim, Move *move, Orders *orders)
{
    const Hop *hop = &pilot->leg.hop;
    PawlCharacterState body = pawl_walker_state(sim, pilot->player);
    PawlVec3 start = glms_vec3_add(hop->start, pawl_terrain_drift(&pilot->terrain, sim, hop->from));
    PawlVec3 end = glms_vec3_add(hop->end, pawl_terrain_drift(&pilot->terrain, sim, hop->to));
    PawlVec2 direction = toward(start, end);
    move->touched |= hop->to == NONE && pawl_pilot_touches(pilot, sim, errand_thing(pilot));
    if (pawl_sim_outcome(sim) != PAWL_PLAYING) {
        return pawl_sim_outcome(sim) == PAWL_COMPLETE ? SUCCEEDED : FAILED;
    }
    orders->gaze = pawl_vec3(direction.x, 0, direction.y);
    orders->crouch = move->style.crouching == CROUCH_ALWAYS ||
                     (move->style.crouching == CROUCH_IN_AIR && move->jumps > 0);
    if (has_arrived(pilot, sim, move, &body)) {
        move->steps = move->stage == STAGE_LANDED ? move->steps : 0;
        move->stage = STAGE_LANDED;
        move->air_steps = 0;
        bool short_of_end =
            hop->to != NONE &&
            glms_vec2_dot(on_ground(glms_vec3_sub(end, body.feet)), direction) > 0.1f;
        pawl_order_stand_at(pilot, &body, short_of_end ? end : body.feet, orders);
        bool settled = !short_of_end && glms_vec3_norm(body.velocity) < 2;
        return settled || ++move->steps > MAX_SETTLE_STEPS ? SUCCEEDED : GOING;
    }
    bool flew = move->jumps > 0 || move->air_steps > BRIEF_FALL_STEPS;
    move->steps += order_door(pilot, sim, move, &body, orders) ? 1 : 0;
    if ((body.grounded && (flew || move->steps > MAX_RUN_STEPS)) || move->steps > MAX_HOP_STEPS ||
        body.feet.y < pilot->abyss || (hop->to != NONE && body.feet.y < end.y - 3 && flew) ||
        (move->touched && body.feet.y < move->lowest)) {
        return FAILED;
    }
    move->air_steps = body.grounded ? 0 : move->air_steps + 1;
    if (move->stage == STAGE_RUN_UP) {
        PawlVec3 back =
            pawl_vec3_along(start, pawl_vec3(direction.x, 0, direction.y), -move->style.run_up);
        bool ready = move->style.run_up == 0 || move->steps > 40 ||
                     ground_distance(on_ground(body.feet), on_ground(back)) < 0.1f;
        if (move->steps == 0 || !ready) {
            pawl_order_stand_at(pilot, &body, back, orders);
            return GOING;
        }
        move->stage = STAGE_RUN;
    }
    orders->jump = order_jump(move, &body, is_time_to_jump(pilot, move, &body, start, end));
    if (body.grounded || (move->jumps == 0 && move->style.takeoff != TAKEOFF_NEVER)) {
        bool over = ground_distance(on_ground(body.feet), on_ground(end)) < 0.1f;
        pawl_order_velocity(
            pilot, &body,
            glms_vec2_scale(toward(body.feet, end), over ? 0 : style_speed(pilot, &move->style)),
            orders);
    } else {
        order_flight(pilot, move, &body, end, orders);
    }
    return GOING;
}

/* Turns aside for a while, then walks on. */
static Progress order_dodge(PawlPilot *pilot, const PawlSim *sim, Move *move, Orders *orders)
{
    PawlCharacterState body = pawl_walker_state(sim, pilot->player);
    uint32_t aside = pawl_steps_in(move->style.run_up);
    Walk walk = pawl_order_walk(pilot, sim, orders);
    orders->jump = move->style.takeoff == TAKEOFF_EARLY && move->steps < aside;
    orders->crouch |= move->style.crouching != CROUCH_NEVER;
    if (move->steps++ < aside) {
        pawl_order_velocity(pilot, &body,
                            glms_vec2_scale(move->aside, style_speed(pilot, &move->style)), orders);
        return GOING;
    }
    bool nearer = walk.routed && walk.remaining < pawl_max(pilot->watch.least_remaining - 1, 0.2f);
    return nearer && body.grounded ? SUCCEEDED : move->steps > aside + DODGE_STEPS ? FAILED : GOING;
}

Progress pawl_order_move(PawlPilot *pilot, const PawlSim *sim, Move *move, Orders *orders)
{
    return move->kind == MOVE_HOP ? order_hop(pilot, sim, move, orders)
                                  : order_dodge(pilot, sim, move, orders);
}

static bool rehearse(PawlPilot *pilot, Move move)
{
    PawlInput inputs[PAWL_MAX_PLAYERS] = {pilot->input};
    Move trial = move;
    Progress progress = GOING;
    pawl_state_copy(pawl_sim_state(pilot->rehearsal), pawl_sim_state(pilot->sim));
    for (int steps = 0; steps < 2 * MAX_HOP_STEPS; steps++, pilot->rehearsed++) {
        Orders orders = {0};
        progress = pawl_order_move(pilot, pilot->rehearsal, &trial, &orders);
        if (progress != GOING) {
            break;
        }
        pawl_orders_to_input(pilot, pilot->rehearsal, &orders, inputs);
        pawl_sim_step(pilot->rehearsal, inputs);
    }
    if (progress == SUCCEEDED) {
        pilot->move = move;
    }
    return progress == SUCCEEDED;
}

static uint32_t door_in_the_way(const PawlPilot *pilot)
{
    const Hop *hop = &pilot->leg.hop;
    const Deck *landing = site_deck(&pilot->terrain, hop->to);
    float y = pawl_max(hop->start.y, hop->end.y);
    PawlVec3 way[] = {pawl_vec3(hop->start.x, y, hop->start.z),
                      pawl_vec3(hop->end.x, y, hop->end.z), hop->end};
    for (int i = 0; i < 2; i++) {
        uint32_t thing =
            pawl_thing_of(pilot->sim, pawl_pilot_obstacle(pilot, pilot->sim, way[i],
                                                          glms_vec3_sub(way[i + 1], way[i])));
        if (thing != NONE && pilot->things.items[thing].role == ROLE_DOOR &&
            !pilot->terrain.walls[thing] && !(landing && landing->thing == thing)) {
            return thing;
        }
    }
    return NONE;
}

static bool try_styles(PawlPilot *pilot, float lowest)
{
    const Terrain *terrain = &pilot->terrain;
    const Hop *hop = &pilot->leg.hop;
    bool climbs = hop->end.y - hop->start.y > terrain->tuning->movement.step_height + 0.5f;
    bool has_air_jump = terrain->reach.jump_height > pawl_reach(terrain->tuning).jump_height + 0.1f;
    uint32_t door = door_in_the_way(pilot);
    for (const Style *style = hop_styles; style < hop_styles + PAWL_COUNT(hop_styles); style++) {
        if ((climbs && style->takeoff == TAKEOFF_NEVER) || (style->jumps_again && !has_air_jump) ||
            (style->after != AFTER_STOP && hop->to != NONE)) {
            continue;
        }
        if (rehearse(pilot, (Move){MOVE_HOP, *style, door, .lowest = lowest})) {
            return true;
        }
    }
    return false;
}

/* A leap at something lands, if it can, where it can get back up from. */
bool pawl_try_hop(PawlPilot *pilot)
{
    const Hop *hop = &pilot->leg.hop;
    float near = hop->start.y - pilot->terrain.reach.jump_height;
    return (hop->to == NONE && hop->end.y > near && try_styles(pilot, near)) ||
           try_styles(pilot, -INFINITY);
}

bool pawl_try_dodge(PawlPilot *pilot, Walk walk)
{
    for (const Style *style = dodge_styles; style < dodge_styles + PAWL_COUNT(dodge_styles);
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
