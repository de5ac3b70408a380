/* A kinematic character controller, by collide and slide (collision/sweeper.h). One step:
 *
 * - moves with its ground, is pushed by movers, and leaves any solid;
 * - accelerates toward the wish, and applies friction, gravity and a jump;
 * - moves horizontally, then vertically, and looks for ground (walk.c);
 * - inherits the velocity of any new ground, and writes the result to its row. */
#include "controller.h"

static const float TIMER_SLACK = 1e-5f;

PawlCharacterTuning pawl_character_tuning(void)
{
    return (PawlCharacterTuning){
        .walk_speed = 6,
        .sprint_speed = 10,
        .ground_acceleration = 70,
        .air_acceleration = 14,
        .ground_friction = 55,
        .overspeed_friction = 55,
        .gravity = 24,
        .max_fall_speed = 55,
        .jump_speed = 8,
        .coyote_time = 0.1f,
        .jump_buffer = 0.1f,
        .step_height = 0.4f,
        .min_ground_normal_y = 0.5f,
        .ground_probe = 0.08f,
        .floor_snap = 0.4f,
        .kept_motion = 1,
    };
}

static bool is_sane(const PawlCharacterTuning *t)
{
    const Vec figures[] = {
        {t->walk_speed, t->sprint_speed, t->ground_acceleration, t->air_acceleration},
        {t->ground_friction, t->overspeed_friction, t->sideways_friction, fabsf(t->gravity)},
        {t->max_fall_speed, t->jump_speed, t->coyote_time, t->jump_buffer},
        {t->step_height, t->min_ground_normal_y, t->ground_probe, t->floor_snap},
        {t->kept_motion, 1 - t->kept_motion, t->air_strafe_gain, 1 - t->air_strafe_gain},
    };
    Mask sane = mask_lanes(~0u);
    for (size_t i = 0; i < PAWL_COUNT(figures); i++) {
        sane &= (figures[i] >= 0) & (figures[i] <= 1e9f);
    }
    return mask_bits(sane) == 15;
}

static Vec slowed(Vec velocity, float loss)
{
    float speed = vec_length(velocity);
    return speed > loss ? velocity * (1 - loss / speed) : VEC_ZERO;
}

/* Adds `gain` along the heading. If that takes the speed past both `target` and the present
 * speed, the sideways part is shortened, so that steering in the air turns the velocity without
 * lengthening it. */
static Vec steered_in_air(Vec velocity, Vec gain, Vec heading, float target, float strafe_gain)
{
    Vec turned = velocity + gain;
    float speed = vec_length(turned);
    float cap = pawl_max(target, vec_length(velocity));
    if (speed <= cap || strafe_gain == 1) {
        return turned;
    }
    cap += (speed - cap) * strafe_gain;
    float ahead = vec_dot(turned, heading);
    Vec across = turned - heading * ahead;
    float room = sqrtf(pawl_max(cap * cap - ahead * ahead, 0));
    return heading * ahead + slowed(across, pawl_max(vec_length(across) - room, 0));
}

static Vec steered(const Controller *controller, bool sprint)
{
    const PawlCharacterTuning *tuning = controller->tuning;
    bool grounded = is_grounded(controller);
    Vec velocity = vec_flat(controller->velocity);
    float strength = vec_length(controller->wish);
    if (strength < 1e-6f) {
        return grounded ? slowed(velocity, tuning->ground_friction * controller->seconds)
                        : velocity;
    }
    Vec heading = controller->wish / strength;
    float target = (sprint ? tuning->sprint_speed : tuning->walk_speed) * pawl_min(strength, 1);
    float acceleration = grounded ? tuning->ground_acceleration : tuning->air_acceleration;
    float ahead = vec_dot(velocity, heading);
    Vec gain = heading * pawl_clamp(target - ahead, 0, acceleration * controller->seconds);
    if (!grounded) {
        return steered_in_air(velocity, gain, heading, target, tuning->air_strafe_gain);
    }
    float cap =
        pawl_max(target, vec_length(velocity) - tuning->overspeed_friction * controller->seconds);
    /* Sideways friction would also slow a slide along a wall, so it is skipped there. */
    if (tuning->sideways_friction > 0 && vec_is_zero(controller->wall_normal)) {
        Vec sideways =
            slowed(velocity - heading * ahead, tuning->sideways_friction * controller->seconds);
        velocity = heading * ahead + sideways;
    }
    velocity += gain;
    float speed = vec_length(velocity);
    return speed > cap ? velocity * (cap / speed) : velocity;
}

static float counted_down(float timer, float seconds)
{
    return timer > seconds + TIMER_SLACK ? timer - seconds : 0;
}

/* The upward speed that a jump inherits from the slope being climbed. It is capped so that the
 * jump gains no more height than the slope has, or a small bevel would launch the character. */
static float kept_climb(const Controller *controller, const CharacterRow *row)
{
    const PawlCharacterTuning *tuning = controller->tuning;
    Vec normal = controller->ground.normal;
    if (!is_grounded(controller) || normal[Y] <= 0) {
        return 0;
    }
    float climb = -vec_dot(vec_flat(vec_from(row->velocity)), normal) / normal[Y];
    const ColliderRow *slope = collider_with(controller->sweeper.physics, controller->ground.id);
    float top = collider_box(slope).high[Y] - controller->sweeper.origin[Y];
    float height = row->slope_rise + pawl_max(top - controller->ground.height, 0);
    float jump = tuning->jump_speed;
    float most = sqrtf(jump * jump + 2 * fabsf(tuning->gravity) * height) - jump;
    return pawl_max(pawl_min(climb, most), 0) * tuning->kept_motion;
}

static void fall_or_jump(Controller *controller, CharacterRow *row, bool pressed)
{
    const PawlCharacterTuning *tuning = controller->tuning;
    bool grounded = is_grounded(controller);
    float falling = controller->velocity[Y] - tuning->gravity * controller->seconds;
    controller->velocity[Y] = grounded ? 0 : pawl_max(falling, -tuning->max_fall_speed);
    row->jumped = (pressed || row->jump_wish_left > 0) && (grounded || row->coyote_left > 0);
    row->coyote_left = counted_down(row->coyote_left, grounded ? 0 : controller->seconds);
    row->jump_wish_left = pressed ? pawl_min(tuning->jump_buffer, MAX_SECONDS)
                                  : counted_down(row->jump_wish_left, controller->seconds);
    if (row->jumped) {
        /* Descending ground does not weaken a jump. */
        float kept = pawl_max(controller->carried[Y] + kept_climb(controller, row), 0);
        controller->velocity[Y] = tuning->jump_speed + kept;
        controller->ground.id = ID_NONE;
        row->coyote_left = row->jump_wish_left = 0;
    }
}

/* The velocity that it inherits from a support that has moved by `move`. */
HOT Vec kept_velocity(const Controller *controller, const ColliderRow *support, Vec move)
{
    Vec velocity = move / controller->seconds + vec_from(support->surface_velocity);
    return vec_within(velocity * controller->tuning->kept_motion, vec_all(MAX_SPEED));
}

/* In the air, moves by the velocity inherited from its last ground. Hitting a wall clips that
 * velocity. */
static void coast(Controller *controller)
{
    Sweeper *sweeper = &controller->sweeper;
    Vec motion = vec_flat(controller->carried) * controller->seconds;
    Vec start = sweeper->at;
    pawl_sweeper_slide(sweeper, motion, ID_NONE);
    Vec made = vec_flat(sweeper->at - start);
    if (!vec_is_within(made - motion, GAP)) {
        controller->carried = made / controller->seconds + VEC_UP * controller->carried[Y];
    }
}

/* Moves with its ground and is pushed by movers. Returns false if it is crushed. */
static bool follow_surroundings(Controller *controller, ColliderRow *collider,
                                const CharacterRow *row)
{
    Sweeper *sweeper = &controller->sweeper;
    const ColliderRow *support = any_collider(sweeper->physics, row->ground);
    Vec carry = pending_carry(sweeper->physics, collider);
    Vec drift = support ? vec_from(support->surface_velocity) * controller->seconds : VEC_ZERO;
    Box box = box_swept(sweeper_box(sweeper), carry + drift);
    float stride = (vec_largest(vec_abs(controller->velocity)) + 1) * controller->seconds;
    box = box_grown(box, stride);
    box.low -= VEC_UP * (controller->tuning->ground_probe + stride);
    sweeper_cover(sweeper, box);
    if (!vec_is_zero(carry)) {
        pawl_sweeper_slide(sweeper, carry, id_of(sweeper->physics, row->ground));
    }
    if (support) {
        controller->carried = kept_velocity(controller, support, carry);
    } else if (!vec_is_zero(vec_flat(controller->carried))) {
        coast(controller);
    }
    bool dodged =
        collider->followed || !sweeper->has_movers || pawl_sweeper_yield_to_movers(sweeper);
    collider->followed = true;
    if (!vec_is_zero(drift)) {
        pawl_sweeper_slide(sweeper, drift, ID_NONE);
    }
    return pawl_sweeper_depenetrate(sweeper) && dodged;
}

/* On landing, it inherits the new ground's velocity at once, so that it does not skid off a
 * platform. On walking off an edge, it keeps the old ground's vertical velocity. */
static void change_ground(Controller *controller, bool was_grounded)
{
    if (is_grounded(controller)) {
        const PawlPhysics *physics = controller->sweeper.physics;
        const ColliderRow *support = collider_with(physics, controller->ground.id);
        Vec carry = carry_of(physics, support, controller->sweeper.origin + controller->sweeper.at);
        controller->carried = kept_velocity(controller, support, carry);
    } else if (was_grounded) {
        controller->velocity[Y] += controller->carried[Y];
    }
}

static void write_back(const Controller *controller, CharacterRow *row, bool was_grounded,
                       float rise)
{
    bool grounded = is_grounded(controller);
    bool on_slope = grounded && was_grounded && controller->ground.normal[Y] < 1;
    row->slope_rise = on_slope ? pawl_clamp(row->slope_rise + rise, 0, MAX_DISTANCE) : 0;
    row->carried = vec_to(vec_within(controller->carried, vec_all(MAX_SPEED)));
    Vec velocity = grounded ? vec_flat(controller->velocity) : controller->velocity;
    row->velocity = vec_to(vec_within(velocity, vec_all(MAX_SPEED)));
    row->ground = grounded ? handle_of(controller->sweeper.physics, controller->ground.id)
                           : (PawlCollider){0};
    row->ground_normal = vec_to(grounded ? controller->ground.normal : VEC_ZERO);
    float foothold = controller->ground.height - sweeper_feet(&controller->sweeper);
    row->foothold = grounded ? pawl_clamp(foothold, -MAX_DISTANCE, MAX_DISTANCE) : 0;
    row->wall_normal = vec_to(controller->wall_normal);
    row->stepped_up = controller->stepped_up;
    row->landing_speed = grounded && !was_grounded ? pawl_max(controller->fall_speed, 0) : 0;
    row->hit_ceiling = controller->hit_ceiling;
    if (grounded) {
        row->coyote_left = pawl_min(controller->tuning->coyote_time, MAX_SECONDS);
    }
}

bool pawl_character_step(PawlPhysics *physics, PawlCharacter character,
                         const PawlCharacterInput *input, const PawlCharacterTuning *tuning,
                         float seconds)
{
    PAWL_STANDARD_FLOATS;
    static const PawlCharacterInput idle = {0};
    const PawlCharacterTuning defaults = pawl_character_tuning();
    input = input ? input : &idle;
    tuning = tuning ? tuning : &defaults;
    CharacterRow *row = live_character(physics, character);
    if (!row || !is_step_length(seconds) || !is_sane(tuning) ||
        !vec_is_within(vec_flat(vec_from(input->wish)), 1e9f)) {
        return false;
    }
    ColliderRow *collider = collider_in(physics, row->collider_slot);
    Controller controller;
    pawl_sweeper_begin(&controller.sweeper, physics, collider);
    controller.sweeper.accept = input->accept;
    controller.sweeper.user = input->user;
    controller.tuning = tuning;
    controller.seconds = seconds;
    controller.min_ground_y = pawl_clamp(tuning->min_ground_normal_y, 0.05f, 0.9999f);
    controller.wish = vec_flat(vec_from(input->wish));
    controller.velocity = vec_from(row->velocity);
    controller.carried = vec_from(row->carried);
    controller.wall_normal = vec_from(row->wall_normal);
    controller.climbed = controller.stepped_up = 0;
    controller.hit_ceiling = false;

    bool was_free = follow_surroundings(&controller, collider, row);
    controller.ground = (Ground){id_of(physics, row->ground), vec_from(row->ground_normal),
                                 sweeper_feet(&controller.sweeper) + row->foothold};
    controller.velocity = steered(&controller, input->sprint) + VEC_UP * controller.velocity[Y];
    controller.wall_normal = VEC_ZERO;
    fall_or_jump(&controller, row, input->jump);
    controller.velocity = vec_within(controller.velocity, vec_all(MAX_SPEED));
    uint32_t old_ground = controller.ground.id;
    bool was_grounded = is_grounded(&controller);
    controller.fall_speed = -controller.velocity[Y];
    float height = controller.sweeper.at[Y];
    pawl_walk_across(&controller);
    pawl_walk_vertically(&controller);
    if (controller.ground.id != old_ground) {
        change_ground(&controller, was_grounded);
    }
    row->crushed = !pawl_sweeper_depenetrate(&controller.sweeper) || !was_free;

    write_back(&controller, row, was_grounded, controller.sweeper.at[Y] - height);
    displace(collider, controller.sweeper.origin + controller.sweeper.at);
    pawl_broadphase_update(physics->broadphase, row->collider_slot);
    return true;
}
