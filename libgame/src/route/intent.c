/* Low-level steering, and turning the resulting intent into player input. */
#include "pilot.h"

#include <pawl/physics/query.h>

#define MAX_TURN 0.3f /* radians a step */
#define CAREFUL_PACE 0.4f
#define CORNER_PACE 0.8f
#define SIDESTEP_ROOM 0.5f
#define DOOR_NOTICE 1.8f /* metres ahead */

static const PawlPlayer *player_row(const PawlSim *sim, uint32_t seat)
{
    return pawl_get(sim, pawl_player(sim, seat), &pawl_player_component);
}

/* The move axis that gives `wish` once the input's own turn is made. */
static void set_move(const PawlPlayer *player, PawlVec2 wish, PawlInput *input)
{
    float yaw = pawl_wrap_angle(player->yaw + input->look.x);
    float sine = pawl_sin(yaw);
    float cosine = pawl_cos(yaw);
    input->move = pawl_vec2(wish.x * cosine - wish.y * sine, -wish.x * sine - wish.y * cosine);
    *input = pawl_input_limited(*input);
}

static float set_look(const PawlPlayer *player, PawlVec3 look, float ease, PawlInput *input)
{
    float level = ground_distance(on_ground(look), pawl_vec2(0, 0));
    PawlVec2 turn = pawl_vec2(level > 1e-4f ? pawl_wrap_angle(pawl_yaw_of(look) - player->yaw) : 0,
                              pawl_atan2(look.y, level) - player->pitch);
    input->look = pawl_vec2(pawl_clamp(turn.x * ease, -MAX_TURN, MAX_TURN),
                            pawl_clamp(turn.y * ease, -MAX_TURN, MAX_TURN));
    return ground_distance(turn, input->look);
}

void pawl_intent_to_input(const PawlSim *sim, uint32_t seat, const Intent *intent, PawlInput *input)
{
    bool uses = intent->use && !pawl_input_held(input, PAWL_ACTION_USE);
    pawl_input_hold(input, (uint32_t)intent->sprint << PAWL_ACTION_SPRINT |
                               (uint32_t)intent->jump << PAWL_ACTION_JUMP |
                               (uint32_t)intent->crouch << PAWL_ACTION_CROUCH |
                               (uint32_t)uses << PAWL_ACTION_USE);
    const PawlPlayer *player = player_row(sim, seat);
    if (player) {
        set_look(player, intent->look, intent->exact ? 1 : 0.15f, input);
        set_move(player, intent->wish, input);
    }
}

float pawl_pilot_aim(const PawlPilot *pilot, PawlInput *input, PawlVec3 point)
{
    PAWL_STANDARD_FLOATS;
    const PawlPlayer *player = player_row(pilot->sim, pilot->seat);
    if (!player) {
        return PAWL_PI;
    }
    PawlVec3 wish = pawl_move_to_world(input->move, player->yaw + input->look.x);
    float left = set_look(player, glms_vec3_sub(point, pawl_entity_eye(pilot->sim, pilot->player)),
                          1, input);
    set_move(player, on_ground(wish), input);
    return left;
}

bool pawl_pilot_can_sidestep(const PawlPilot *pilot, PawlVec3 move)
{
    PAWL_STANDARD_FLOATS;
    return !is_guided(pilot) ||
           pawl_guide_is_safe_step(pilot->guide, pawl_entity_feet(pilot->sim, pilot->player), move);
}

/* Ledges are checked where the body is, and where its velocity is about to take it. */
static PawlVec2 mind_ledges(const PawlPilot *pilot, PawlVec2 wish)
{
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    PawlVec2 drift = glms_vec2_scale(on_ground(body.velocity), 0.1f);
    if (is_guided(pilot)) {
        PawlVec2 move = glms_vec2_add(drift, glms_vec2_scale(wish, SIDESTEP_ROOM));
        bool safe = pawl_pilot_can_sidestep(pilot, pawl_vec3(move.x, 0, move.y));
        return safe ? wish : glms_vec2_negate(drift);
    }
    for (int ahead = 0; ahead < 2 && pilot->graph.nav; ahead++) {
        PawlNavPlace place = pawl_nav_slide(pilot->graph.nav, CROUCHED,
                                            pawl_nav_locate(pilot->graph.nav, CROUCHED, body.feet),
                                            glms_vec2_scale(drift, (float)ahead), pawl_vec2(0, 0));
        wish = pawl_nav_mind_ledges(pilot->graph.nav, CROUCHED, place, pawl_vec2(0, 0), wish);
    }
    return wish;
}

void pawl_pilot_sidestep(PawlPilot *pilot, PawlInput *input, PawlVec3 direction)
{
    PAWL_STANDARD_FLOATS;
    const PawlPlayer *player = player_row(pilot->sim, pilot->seat);
    if (!player) {
        return;
    }
    if (is_guided(pilot)) {
        pawl_pilot_guide_hold(pilot);
    }
    PawlVec2 wish = mind_ledges(pilot, on_ground(direction));
    set_move(player, wish, input);
    input->held &= ~PAWL_ACTION_BIT(PAWL_ACTION_SPRINT);
    input->pressed &= ~PAWL_ACTION_BIT(PAWL_ACTION_SPRINT);
    pilot->input.held &= ~PAWL_ACTION_BIT(PAWL_ACTION_SPRINT);
    pilot->watch.steps_in_place = pilot->watch.steps_no_nearer = 0;
    pilot->watch.least_remaining = INFINITY;
}

void pawl_steer_velocity(const PawlSimTuning *tuning, const PawlCharacterState *body,
                         PawlVec2 velocity, Intent *intent)
{
    const PawlVec2 zero = {{0, 0}};
    PawlVec2 now = on_ground(body->velocity);
    if (!body->grounded) {
        float lacking = ground_distance(velocity, now);
        bool close = lacking <= tuning->movement.air_acceleration * PAWL_STEP_SECONDS * 0.6f;
        intent->wish = close ? zero : glms_vec2_divs(glms_vec2_sub(velocity, now), lacking);
        intent->sprint = true;
        return;
    }
    float speed = ground_distance(velocity, zero);
    if (speed < 0.05f) {
        intent->wish = zero;
        return;
    }
    /* The controller only adds speed along the wish, so a skid has to be steered against. */
    PawlVec2 direction = glms_vec2_divs(velocity, speed);
    PawlVec2 skid = glms_vec2_sub(now, glms_vec2_scale(direction, glms_vec2_dot(now, direction)));
    bool on_wall = glms_vec3_norm2(body->wall_normal) > 0;
    PawlVec2 push = on_wall ? velocity : glms_vec2_sub(velocity, skid);
    intent->sprint = speed > tuning->movement.walk_speed + 0.01f && !intent->crouch;
    float top = intent->crouch   ? tuning->crouch_speed
                : intent->sprint ? tuning->movement.sprint_speed
                                 : tuning->movement.walk_speed;
    intent->wish = glms_vec2_scale(push, pawl_min(speed / top, 1) / ground_distance(push, zero));
}

/* The speed from which the body can stop in this distance. */
static float stopping_speed(const PawlSimTuning *tuning, float distance)
{
    return pawl_min(sqrtf(tuning->movement.ground_friction * distance), 20 * distance) + 0.01f;
}

void pawl_steer_stand_at(const PawlSimTuning *tuning, const PawlCharacterState *body,
                         PawlVec3 point, Intent *intent)
{
    float distance = ground_distance(on_ground(body->feet), on_ground(point));
    float speed = pawl_min(stopping_speed(tuning, distance), tuning->movement.walk_speed);
    pawl_steer_velocity(tuning, body,
                        glms_vec2_scale(toward(body->feet, point), distance < 0.02f ? 0 : speed),
                        intent);
}

static bool is_not_brush(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)user;
    (void)normal;
    return !pawl_collider_is_static(collider);
}

PawlCollider pawl_pilot_obstacle(const PawlPilot *pilot, const PawlSim *sim, PawlVec3 feet,
                                 PawlVec3 move)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlFilter filter = {.ignore = pawl_entity_collider(sim, pilot->player),
                         .accept = is_not_brush};
    PawlColliderDesc body = {0};
    PawlHit hit = {0};
    pawl_collider_get(physics, filter.ignore, &body);
    pawl_physics_sweep(physics, body.shape, raised(feet, body.shape.half_extents.y + 0.01f), move,
                       &filter, &hit);
    return hit.collider;
}

bool pawl_pilot_touches(const PawlPilot *pilot, const PawlSim *sim, const LevelObject *object)
{
    PawlBounds body =
        pawl_collider_bounds(pawl_sim_physics(sim), pawl_entity_collider(sim, pilot->player));
    bool takes_effect = object->role == ROLE_EXIT || object->role == ROLE_KEY;
    return pawl_sim_outcome(sim) == PAWL_COMPLETE || !pawl_entity_exists(sim, object->entity) ||
           (!takes_effect && pawl_bounds_overlap(body, object->bounds));
}

bool pawl_steer_use(const PawlPilot *pilot, const PawlSim *sim, uint32_t object, Intent *intent)
{
    PawlVec3 eye = pawl_entity_eye(sim, pilot->player);
    PawlVec3 point;
    if (!pawl_plan_aim(&pilot->graph, sim, &pilot->objects.items[object], eye, &point)) {
        return false;
    }
    intent->look = glms_vec3_sub(point, eye);
    intent->exact = true;
    uint32_t seen =
        pawl_object_of(sim, pawl_entity_collider(sim, pawl_use_target(sim, pilot->player)));
    PawlKeys keys = pawl_pilot_keys(pilot);
    intent->use = seen == object ||
                  (seen != NONE && pawl_object_relayed(&pilot->objects, seen, &keys) == object);
    return true;
}

static void open_door_ahead(const PawlPilot *pilot, const PawlSim *sim, PawlVec3 feet, Walk walk,
                            Intent *intent)
{
    PawlVec3 ahead = pawl_vec3(walk.direction.x, 0, walk.direction.y);
    uint32_t index = pawl_object_of(
        sim, pawl_pilot_obstacle(pilot, sim, feet,
                                 glms_vec3_scale(ahead, pawl_min(DOOR_NOTICE, walk.remaining))));
    if (index == NONE || pilot->objects.items[index].role != ROLE_DOOR ||
        pilot->graph.walls[index]) {
        return;
    }
    const PawlMover *door =
        pawl_get(sim, pilot->objects.items[index].entity, &pawl_mover_component);
    if (door->state == PAWL_MOVER_CLOSED || door->state == PAWL_MOVER_CLOSING) {
        pawl_steer_use(pilot, sim, index, intent);
    }
}

static bool fits_standing(const MovementGraph *graph, PawlVec3 feet)
{
    PawlVec3 standing = pawl_nav_locate(graph->nav, STANDING, feet).feet;
    return glms_vec3_distance(standing, pawl_nav_locate(graph->nav, CROUCHED, feet).feet) < 0.02f;
}

static PawlVec3 slid(const MovementGraph *graph, uint32_t posture, PawlVec3 feet, PawlVec2 move)
{
    return pawl_nav_slide(graph->nav, posture, pawl_nav_locate(graph->nav, posture, feet), move,
                          move)
        .feet;
}

Walk pawl_steer_walk(PawlPilot *pilot, const PawlSim *sim, Intent *intent)
{
    const MovementGraph *graph = &pilot->graph;
    const PawlCharacterTuning *movement = &graph->tuning->movement;
    PawlCharacterState body = pawl_walker_state(sim, pilot->player);
    PawlVec3 goal = pilot->segment.link.start;
    uint32_t posture = STANDING;
    PawlNavHeading heading = pawl_nav_heading(graph->navigator, STANDING, body.feet, goal);
    if (!heading.routed || !fits_standing(graph, goal) || !fits_standing(graph, body.feet)) {
        posture = CROUCHED;
        heading = pawl_nav_heading(graph->navigator, CROUCHED, body.feet, goal);
        PawlVec2 pace = glms_vec2_scale(heading.direction, 0.5f);
        intent->crouch = glms_vec3_distance(slid(graph, STANDING, body.feet, pace),
                                            slid(graph, CROUCHED, body.feet, pace)) > 0.01f;
    }
    Walk walk = {heading.direction, heading.remaining, heading.routed};
    PawlVec3 soon = slid(graph, posture, body.feet, glms_vec2_scale(walk.direction, 1.5f));
    bool straight = fabsf(soon.y - body.feet.y) < 1 &&
                    glms_vec2_dot(pawl_nav_heading(graph->navigator, posture, soon, goal).direction,
                                  walk.direction) > 0.9f;
    float speed = pilot->errand.careful ? CAREFUL_PACE * movement->walk_speed
                  : straight            ? pawl_max(movement->sprint_speed, movement->walk_speed)
                                        : CORNER_PACE * movement->walk_speed;
    speed = pawl_min(speed, stopping_speed(graph->tuning, walk.remaining));
    pawl_steer_velocity(pilot->graph.tuning, &body, glms_vec2_scale(walk.direction, speed), intent);
    intent->look = pawl_vec3(walk.direction.x, 0, walk.direction.y);
    open_door_ahead(pilot, sim, body.feet, walk, intent);
    return walk;
}
