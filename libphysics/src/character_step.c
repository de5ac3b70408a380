#include "walk.h"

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

/* Speed gained along the heading past both `target` and the present speed comes out of the speed
 * across it, so that steering in the air turns the velocity without lengthening it. */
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

static Vec steered(const Walker *walker, bool sprint)
{
    const PawlCharacterTuning *tuning = walker->tuning;
    bool grounded = is_grounded(walker);
    Vec velocity = vec_flat(walker->velocity);
    float strength = vec_length(walker->wish);
    if (strength < 1e-6f) {
        return grounded ? slowed(velocity, tuning->ground_friction * walker->seconds) : velocity;
    }
    Vec heading = walker->wish / strength;
    float target = (sprint ? tuning->sprint_speed : tuning->walk_speed) * pawl_min(strength, 1);
    float acceleration = grounded ? tuning->ground_acceleration : tuning->air_acceleration;
    float ahead = vec_dot(velocity, heading);
    Vec gain = heading * pawl_clamp(target - ahead, 0, acceleration * walker->seconds);
    if (!grounded) {
        return steered_in_air(velocity, gain, heading, target, tuning->air_strafe_gain);
    }
    float cap =
        pawl_max(target, vec_length(velocity) - tuning->overspeed_friction * walker->seconds);
    /* Sliding along a wall is not a skid. */
    if (tuning->sideways_friction > 0 && vec_is_zero(walker->wall_normal)) {
        Vec sideways =
            slowed(velocity - heading * ahead, tuning->sideways_friction * walker->seconds);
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

/* The upward speed that a jump keeps from the slope being climbed. A slope adds no more height to a
 * jump than it is known to have itself, or a bevel would be a catapult. */
static float kept_climb(const Walker *walker, const CharacterRow *row)
{
    const PawlCharacterTuning *tuning = walker->tuning;
    Vec normal = walker->footing.normal;
    if (!is_grounded(walker) || normal[Y] <= 0) {
        return 0;
    }
    float climb = -vec_dot(vec_flat(vec_from(row->velocity)), normal) / normal[Y];
    const ColliderRow *slope = collider_with(walker->probe.physics, walker->footing.id);
    float top = collider_box(slope).high[Y] - walker->probe.origin[Y];
    float height = row->slope_rise + pawl_max(top - walker->footing.height, 0);
    float jump = tuning->jump_speed;
    float most = sqrtf(jump * jump + 2 * fabsf(tuning->gravity) * height) - jump;
    return pawl_max(pawl_min(climb, most), 0) * tuning->kept_motion;
}

static void fall_or_jump(Walker *walker, CharacterRow *row, bool pressed)
{
    const PawlCharacterTuning *tuning = walker->tuning;
    bool grounded = is_grounded(walker);
    float falling = walker->velocity[Y] - tuning->gravity * walker->seconds;
    walker->velocity[Y] = grounded ? 0 : pawl_max(falling, -tuning->max_fall_speed);
    row->jumped = (pressed || row->jump_wish_left > 0) && (grounded || row->coyote_left > 0);
    row->coyote_left = counted_down(row->coyote_left, grounded ? 0 : walker->seconds);
    row->jump_wish_left = pressed ? pawl_min(tuning->jump_buffer, MAX_SECONDS)
                                  : counted_down(row->jump_wish_left, walker->seconds);
    if (row->jumped) {
        /* Ground that is going down takes nothing from a jump. */
        float kept = pawl_max(walker->carried[Y] + kept_climb(walker, row), 0);
        walker->velocity[Y] = tuning->jump_speed + kept;
        walker->footing.id = ID_NONE;
        row->coyote_left = row->jump_wish_left = 0;
    }
}

/* The share that it would keep of the velocity of what it stands on. */
HOT Vec kept_velocity(const Walker *walker, const ColliderRow *ground, Vec move)
{
    Vec velocity = move / walker->seconds + vec_from(ground->surface_velocity);
    return vec_within(velocity * walker->tuning->kept_motion, vec_all(MAX_SPEED));
}

/* In the air, goes on as its last ground was going. A wall takes that motion as it does its own. */
static void coast(Walker *walker)
{
    Probe *probe = &walker->probe;
    Vec motion = vec_flat(walker->carried) * walker->seconds;
    Vec start = probe->at;
    pawl_probe_slide(probe, motion, ID_NONE);
    Vec made = vec_flat(probe->at - start);
    if (!vec_is_within(made - motion, GAP)) {
        walker->carried = made / walker->seconds + VEC_UP * walker->carried[Y];
    }
}

/* Goes with its ground and gives way to movers. Returns false if it is crushed. */
static bool follow_surroundings(Walker *walker, ColliderRow *collider, const CharacterRow *row)
{
    Probe *probe = &walker->probe;
    const ColliderRow *ground = any_collider(probe->physics, row->ground);
    Vec carry = carry_owed(probe->physics, collider);
    Vec drift = ground ? vec_from(ground->surface_velocity) * walker->seconds : VEC_ZERO;
    Box box = box_swept(probe_box(probe), carry + drift);
    float stride = (vec_largest(vec_abs(walker->velocity)) + 1) * walker->seconds;
    box = box_grown(box, stride);
    box.low -= VEC_UP * (walker->tuning->ground_probe + stride);
    probe_look(probe, box);
    if (!vec_is_zero(carry)) {
        pawl_probe_slide(probe, carry, id_of(probe->physics, row->ground));
    }
    if (ground) {
        walker->carried = kept_velocity(walker, ground, carry);
    } else if (!vec_is_zero(vec_flat(walker->carried))) {
        coast(walker);
    }
    bool dodged = collider->followed || !probe->has_movers || pawl_probe_dodge_movers(probe);
    collider->followed = true;
    if (!vec_is_zero(drift)) {
        pawl_probe_slide(probe, drift, ID_NONE);
    }
    return pawl_probe_settle(probe) && dodged;
}

/* Leaving its ground without a jump, it rises or sinks on as that did. Landing, it takes up the new
 * ground's motion at once, and so never skids off a platform. */
static void change_ground(Walker *walker, bool was_grounded)
{
    if (is_grounded(walker)) {
        const PawlPhysics *physics = walker->probe.physics;
        const ColliderRow *ground = collider_with(physics, walker->footing.id);
        walker->carried = kept_velocity(walker, ground, carry_of(physics, ground));
    } else if (was_grounded) {
        walker->velocity[Y] += walker->carried[Y];
    }
}

static void write_back(const Walker *walker, CharacterRow *row, bool was_grounded, float rise)
{
    bool grounded = is_grounded(walker);
    bool on_slope = grounded && was_grounded && walker->footing.normal[Y] < 1;
    row->slope_rise = on_slope ? pawl_clamp(row->slope_rise + rise, 0, MAX_DISTANCE) : 0;
    row->carried = vec_to(vec_within(walker->carried, vec_all(MAX_SPEED)));
    Vec velocity = grounded ? vec_flat(walker->velocity) : walker->velocity;
    row->velocity = vec_to(vec_within(velocity, vec_all(MAX_SPEED)));
    row->ground =
        grounded ? handle_of(walker->probe.physics, walker->footing.id) : (PawlCollider){0};
    row->ground_normal = vec_to(grounded ? walker->footing.normal : VEC_ZERO);
    float foothold = walker->footing.height - probe_feet(&walker->probe);
    row->foothold = grounded ? pawl_clamp(foothold, -MAX_DISTANCE, MAX_DISTANCE) : 0;
    row->wall_normal = vec_to(walker->wall_normal);
    row->stepped_up = walker->stepped_up;
    row->landing_speed = grounded && !was_grounded ? pawl_max(walker->fall_speed, 0) : 0;
    row->hit_ceiling = walker->hit_ceiling;
    if (grounded) {
        row->coyote_left = pawl_min(walker->tuning->coyote_time, MAX_SECONDS);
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
    Walker walker;
    pawl_probe_begin(&walker.probe, physics, collider);
    walker.probe.accept = input->accept;
    walker.probe.user = input->user;
    walker.tuning = tuning;
    walker.seconds = seconds;
    walker.min_ground_y = pawl_clamp(tuning->min_ground_normal_y, 0.05f, 0.9999f);
    walker.wish = vec_flat(vec_from(input->wish));
    walker.velocity = vec_from(row->velocity);
    walker.carried = vec_from(row->carried);
    walker.wall_normal = vec_from(row->wall_normal);
    walker.climbed = walker.stepped_up = 0;
    walker.hit_ceiling = false;

    bool was_free = follow_surroundings(&walker, collider, row);
    walker.footing = (Footing){id_of(physics, row->ground), vec_from(row->ground_normal),
                               probe_feet(&walker.probe) + row->foothold};
    walker.velocity = steered(&walker, input->sprint) + VEC_UP * walker.velocity[Y];
    walker.wall_normal = VEC_ZERO;
    fall_or_jump(&walker, row, input->jump);
    walker.velocity = vec_within(walker.velocity, vec_all(MAX_SPEED));
    uint32_t old_ground = walker.footing.id;
    bool was_grounded = is_grounded(&walker);
    walker.fall_speed = -walker.velocity[Y];
    float height = walker.probe.at[Y];
    pawl_walk_across(&walker);
    pawl_walk_vertically(&walker);
    if (walker.footing.id != old_ground) {
        change_ground(&walker, was_grounded);
    }
    row->crushed = !pawl_probe_settle(&walker.probe) || !was_free;

    write_back(&walker, row, was_grounded, walker.probe.at[Y] - height);
    displace(collider, walker.probe.origin + walker.probe.at);
    pawl_index_update(physics->index, row->collider_slot);
    return true;
}
