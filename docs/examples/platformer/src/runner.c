/* The moves that the character controller does not have: they only change its velocity and
 * tuning. */
#include "platformer.h"

#include <math.h>
#include <string.h>

static const float air_jump_speed = 8.2f;
static const float jump_cut = 0.45f;
static const float dash_speed = 18, dash_cooldown = 0.55f;
static const float slide_speed = 11, slide_time = 0.55f;
static const float long_jump_up = 6, long_jump_along = 12;
static const float pound_speed = 26;
static const float wall_reach = 0.14f, wall_grace = 0.12f, wall_fall_speed = 3.2f;
static const float wall_jump_up = 9, wall_jump_away = 7.5f;
static const float lowest_ledge = 0.35f, highest_ledge = 1.5f;

/* All that one runner's moves look at. */
typedef struct Move {
    PawlSim *sim;
    Runner *runner;
    PawlWalker *walker;
    const PawlInput *input;
    const PawlCharacterTuning *tuning;
    PawlCharacterState body;
} Move;

static void for_each_runner(PawlSim *sim, void (*run)(const Move *move))
{
    for (uint32_t number = 0; number < pawl_sim_desc(sim)->players; number++) {
        PawlEntity player = pawl_player(sim, number);
        const Move move = {
            .sim = sim,
            .runner = pawl_get(sim, player, &runner_component),
            .walker = pawl_get(sim, player, &pawl_walker_component),
            .input = pawl_player_input(sim, number),
            .tuning = &pawl_sim_desc(sim)->tuning->movement,
            .body = pawl_walker_state(sim, player),
        };
        if (move.runner && move.walker) {
            run(&move);
        }
    }
}

static void launch(const Move *move, PawlVec3 along, float speed, float up)
{
    pawl_character_set_velocity(pawl_sim_physics(move->sim), move->walker->character,
                                pawl_vec3(along.x * speed, up, along.z * speed));
}

static void start_moves(const Move *move)
{
    Runner *runner = move->runner;
    PawlVec3 velocity = move->body.velocity;
    if (glms_vec3_norm(move->walker->wish) > 0.1f && !runner->slide) {
        runner->heading = pawl_vec3_direction(move->walker->wish);
    }
    if (pawl_input_pressed(move->input, PAWL_ACTION_CROUCH)) {
        runner->pounding = !move->body.grounded;
        if (move->body.grounded && glms_vec3_norm(velocity) > 0.8f * move->tuning->walk_speed) {
            runner->slide = pawl_steps_in(slide_time);
        }
    }
    if (pawl_input_pressed(move->input, ACTION_DASH) && !runner->dash_cooldown) {
        runner->dash_cooldown = pawl_steps_in(dash_cooldown);
        runner->pounding = runner->rising = false;
        runner->slide = 0;
        launch(move, runner->heading, dash_speed, 0);
    } else if (runner->pounding) {
        move->walker->wish = glms_vec3_zero();
        launch(move, runner->heading, 0, -pound_speed);
    } else if (runner->slide) {
        move->walker->wish = runner->heading;
        launch(move, runner->heading, slide_speed, velocity.y);
    } else if (runner->rising && velocity.y > 0 &&
               !pawl_input_held(move->input, PAWL_ACTION_JUMP)) {
        runner->rising = false;
        launch(move, velocity, 1, velocity.y * jump_cut);
    }
}

/* Sweeps the runner's body, `offset` from where it is, through the world. */
static bool feel(const Move *move, PawlVec3 offset, PawlVec3 way, PawlHit *hit)
{
    const PawlPhysics *physics = pawl_sim_physics(move->sim);
    PawlColliderDesc body;
    return pawl_collider_get(physics, move->body.collider, &body) &&
           pawl_physics_sweep(physics, body.shape, glms_vec3_add(body.centre, offset), way,
                              &(PawlFilter){.mask = PAWL_LAYER_WORLD}, hit);
}

static void find_wall(const Move *move)
{
    Runner *runner = move->runner;
    runner->on_wall = false;
    for (int side = 0; side < 4 && !move->body.grounded && !runner->on_wall; side++) {
        PawlVec3 way = glms_vec3_zero();
        way.raw[side & 2] = side & 1 ? wall_reach : -wall_reach;
        PawlHit hit;
        if (feel(move, glms_vec3_zero(), way, &hit) && fabsf(hit.normal.y) < 0.3f) {
            runner->on_wall = true;
            runner->wall = hit.normal;
            runner->wall_grace = pawl_steps_in(wall_grace);
        }
    }
}

/* Gives just the speed to clear a ledge that the runner presses toward. */
static void climb(const Move *move)
{
    PawlVec3 up = pawl_vec3(0, highest_ledge + 0.01f, 0);
    PawlVec3 inward = glms_vec3_scale(move->runner->wall, -2 * wall_reach);
    PawlHit hit;
    if (glms_vec3_dot(move->walker->wish, move->runner->wall) > -0.5f ||
        feel(move, glms_vec3_zero(), up, &hit) || feel(move, up, inward, &hit) ||
        !feel(move, glms_vec3_add(up, inward), glms_vec3_negate(up), &hit)) {
        return;
    }
    float height = up.y * (1 - hit.fraction);
    float speed = sqrtf(2 * move->tuning->gravity * (height + 0.15f));
    if (height >= lowest_ledge && hit.normal.y > move->tuning->min_ground_normal_y &&
        move->body.velocity.y < speed) {
        move->runner->rising = false;
        launch(move, move->body.velocity, 1, speed);
    }
}

static void finish_moves(const Move *move)
{
    Runner *runner = move->runner;
    bool sliding = runner->slide > 0;
    runner->dash_cooldown -= runner->dash_cooldown > 0;
    runner->wall_grace -= runner->wall_grace > 0;
    runner->slide = sliding && move->body.grounded ? runner->slide - 1 : 0;
    runner->rising &= move->body.velocity.y > 0;
    if (move->body.grounded) {
        runner->air_jump = true;
        runner->pounding = false;
        runner->wall_grace = 0;
    }
    find_wall(move);
    /* The controller has had its chance at this press, coyote time included. */
    bool jump_left = pawl_input_pressed(move->input, PAWL_ACTION_JUMP) && !move->body.grounded &&
                     !runner->pounding;
    if (move->body.jumped) {
        runner->rising = !sliding;
        if (sliding) {
            launch(move, runner->heading, long_jump_along, long_jump_up);
        }
    } else if (jump_left && runner->wall_grace) {
        *runner = (Runner){.heading = runner->wall,
                           .wall = runner->wall,
                           .dash_cooldown = runner->dash_cooldown,
                           .air_jump = true,
                           .rising = true};
        launch(move, runner->wall, wall_jump_away, wall_jump_up);
    } else if (jump_left && runner->air_jump) {
        runner->air_jump = false;
        runner->rising = true;
        launch(move, move->body.velocity, 1, air_jump_speed);
    } else if (runner->on_wall && !runner->pounding) {
        climb(move);
    }
}

void runner_before_moving(PawlSim *sim)
{
    for_each_runner(sim, start_moves);
}

void runner_after_moving(PawlSim *sim)
{
    for_each_runner(sim, finish_moves);
}

static void tune(const PawlSim *sim, PawlEntity self, const void *row, PawlCharacterTuning *tuning)
{
    const Runner *runner = row;
    const PawlBrush *ground = pawl_brush_of(sim, pawl_walker_state(sim, self).ground);
    if (ground && strcmp(ground->surface, "ice") == 0) {
        tuning->ground_friction = tuning->sideways_friction = tuning->overspeed_friction = 3;
        tuning->ground_acceleration = 12;
    } else if (ground && strcmp(ground->surface, "mud") == 0) {
        tuning->walk_speed = pawl_min(tuning->walk_speed, 2.6f);
        tuning->sprint_speed = 3.4f;
        tuning->ground_acceleration = 30;
        tuning->ground_friction = 70;
    }
    if (runner->slide) {
        tuning->walk_speed = slide_speed;
    }
    if (runner->on_wall && !runner->pounding) {
        tuning->max_fall_speed = wall_fall_speed;
    }
}

static const PawlField runner_fields[] = {
    PAWL_FIELD_RANGE(Runner, heading, PAWL_VEC3, -1.01, 1.01),
    PAWL_FIELD_RANGE(Runner, wall, PAWL_VEC3, -1.01, 1.01),
    PAWL_FIELD(Runner, wall_grace, PAWL_U32),
    PAWL_FIELD(Runner, dash_cooldown, PAWL_U32),
    PAWL_FIELD(Runner, slide, PAWL_U32),
    PAWL_FIELD(Runner, air_jump, PAWL_BOOL),
    PAWL_FIELD(Runner, rising, PAWL_BOOL),
    PAWL_FIELD(Runner, on_wall, PAWL_BOOL),
    PAWL_FIELD(Runner, pounding, PAWL_BOOL),
};
static const Runner fresh_runner = {.heading.z = 1};
static const PawlRowType runner_type =
    PAWL_ROW_TYPE_FULL(Runner, runner_fields, &fresh_runner, 1, NULL);
static const PawlTunesMovement runner_tuning = {.tune = tune};

const PawlComponent runner_component = {
    .name = "runner",
    .type = &runner_type,
    .offers = {{.capability = &pawl_tunes_movement, .methods = &runner_tuning}}};
