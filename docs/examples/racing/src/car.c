/* An arcade car: a point with a velocity, a yaw and a wheel speed. Its tyres follow Pacejka's
 * curve, sin(C atan(B slip)), along and across, and share one circle of grip. The road is no
 * collider: its height comes from the track, and only beyond the shoulder from a ray. */
#include "racing.h"

#include <math.h>

static const float dt = PAWL_STEP_SECONDS;
static const float gravity = 20, tyre_limit = 21, drag = 0.0006f;
static const float power = 14, braking = 26, reverse_speed = 12, coasting = 0.9f;
static const float wheelbase = 2.7f, steering_rate = 7, self_aligning = 2.2f;
static const float body_radius = 0.85f, body_half_length = 0.8f, restitution = 0.35f;

typedef struct Ground {
    float height, grip;
    PawlVec3 normal;
} Ground;

static float towards(float value, float target, float most)
{
    return value + pawl_clamp(target - value, -most, most);
}

static PawlVec3 laid_on(PawlVec3 vector, PawlVec3 normal)
{
    return pawl_vec3_along(vector, normal, -glms_vec3_dot(vector, normal));
}

static PawlVec3 nose_on(const Car *car, PawlVec3 normal)
{
    return pawl_vec3_direction(laid_on(pawl_direction(car->yaw, 0), normal));
}

void car_place(Car *car, const Track *track, float s, float lateral, float drop)
{
    Section road = track_section(track, s);
    *car = (Car){.number = car->number,
                 .position = section_point(&road, lateral, RIDE_HEIGHT + drop),
                 .up = road.up,
                 .yaw = pawl_yaw_of(road.forward),
                 .damage = car->damage,
                 .s = s,
                 .lateral = lateral,
                 .on_road = true};
}

/* A car that is well below the road has driven under it. */
static Ground find_ground(Car *car, const PawlSim *sim, const Section *road)
{
    const Track *track = racing_track(sim);
    float beyond = fabsf(car->lateral) - road->half_width;
    float height = section_point(road, car->lateral, 0).y;
    car->on_road = false;
    if (beyond <= track->shoulder && car->position.y > height - 2) {
        car->on_road = beyond <= 0.01f;
        return (Ground){.height = height,
                        .grip = surface_grip(track_surface(track, car->s, !car->on_road)),
                        .normal = road->up};
    }
    const PawlVec3 up = pawl_vec3(0, 1, 0);
    const Ground abyss = {.height = -2 * PAWL_MAX_COORDINATE, .normal = up};
    const Ground lawn = {.height = track->lawn_height, .grip = surface_grip("grass"), .normal = up};
    PawlHit hit;
    if (!pawl_physics_ray(pawl_sim_physics(sim), glms_vec3_add(car->position, pawl_vec3(0, 3, 0)),
                          pawl_vec3(0, -63, 0), &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &hit)) {
        return track->has_lawn ? lawn : abyss;
    }
    if (track->has_lawn && hit.position.y < lawn.height) {
        return lawn;
    }
    return (Ground){.height = hit.position.y,
                    .grip = surface_grip(pawl_surface_of(sim, hit.collider, hit.position)),
                    .normal = hit.normal};
}

static float free_lock(float speed)
{
    return 0.62f * 26 / (26 + speed);
}

/* It asks for little more than the tyres can give, so that a held key corners and does not spin. */
float car_lock(const Car *car)
{
    float speed = pawl_max(glms_vec3_norm(car->velocity), 1);
    return pawl_min(free_lock(speed), wheelbase * (tyre_limit / speed + 0.4f) / speed);
}

static void turn(Car *car, Pedals pedals, float along)
{
    float speed = glms_vec3_norm(car->velocity);
    float lock = pedals.handbrake ? pawl_min(2 * car_lock(car), free_lock(speed)) : car_lock(car);
    float rate = along * pawl_tan(-lock * car->steer) / wheelbase +
                 self_aligning * car->slip * pawl_min(speed / 8, 1);
    car->yaw = pawl_wrap_angle(car->yaw + rate * dt);
}

static void spin_wheels(Car *car, Pedals pedals, float along)
{
    float *wheels = &car->wheel_speed;
    car->braking = pedals.handbrake || pedals.brake > 0;
    if (pedals.handbrake) {
        *wheels = towards(*wheels, 0, 2 * braking * dt);
    } else if (pedals.brake > 0) {
        *wheels = towards(*wheels, along <= 0.5f ? -reverse_speed : 0, braking * pedals.brake * dt);
    } else if (pedals.throttle > 0) {
        *wheels = pawl_min(*wheels + power * (1 - 0.45f * car->damage) * pedals.throttle * dt,
                           TOP_SPEED * (1 - 0.25f * car->damage));
    } else {
        *wheels = towards(*wheels, along, 3 * dt);
    }
    /* Wheels that had spun far ahead would drive the car on after the throttle is lifted. */
    *wheels = pawl_min(*wheels, pawl_max(along, 0) + 0.25f * pawl_max(fabsf(along), 3));
}

/* 1 at `peak`, falling to `tail` in a slide. */
static float tyre_curve(float slip, float peak, float tail)
{
    float shape = 2 - 2 * pawl_asin(tail) / PAWL_PI;
    return pawl_sin(shape * pawl_atan2(pawl_tan(PAWL_PI / (2 * shape)) / peak * slip, 1));
}

static void grip_road(Car *car, Pedals pedals, const Ground *ground)
{
    PawlVec3 nose = nose_on(car, ground->normal);
    PawlVec3 side = glms_vec3_cross(ground->normal, nose);
    float along = glms_vec3_dot(car->velocity, nose), across = glms_vec3_dot(car->velocity, side);
    float spin = car->wheel_speed - along;
    car->slip = pawl_atan2(across, pawl_max(fabsf(along), 1.5f));
    float ratio = pawl_clamp(spin / pawl_max(fabsf(along), 3), -1, 1);
    PawlVec2 pull =
        pawl_vec2(tyre_curve(ratio, 0.14f, 0.82f), -tyre_curve(car->slip, 0.16f, 0.72f));
    float limit = tyre_limit * ground->grip * pawl_max(ground->normal.y, 0.2f);
    pull = glms_vec2_scale(pull, limit * dt / pawl_max(glms_vec2_norm(pull), 1));
    /* A step removes at most the slip that there is; more would shake a slow car. */
    float gain = pawl_clamp(pull.x, -0.8f * fabsf(spin), 0.8f * fabsf(spin));
    car->velocity = pawl_vec3_along(pawl_vec3_along(car->velocity, nose, gain), side,
                                    pawl_clamp(pull.y, -fabsf(across), fabsf(across)));
    car->wheel_speed -= 0.25f * gain;
    along += gain;
    if (pedals.throttle > 0 && !car->braking) {
        car->wheel_speed = pawl_max(car->wheel_speed, along);
    } else if (pedals.brake == 0) {
        float slope = gravity * glms_vec3_norm(laid_on(pawl_vec3(0, 1, 0), ground->normal));
        bool parks = fabsf(along) <= 0.7f && slope <= 1.2f;
        float slowing = (parks ? 0 : towards(along, 0, coasting * dt)) - along;
        car->velocity = pawl_vec3_along(car->velocity, nose, slowing);
        car->wheel_speed = parks ? 0 : car->wheel_speed + slowing;
    }
}

static void suffer(Car *car, float impact)
{
    car->damage = pawl_min(car->damage + 0.017f * pawl_max(impact - 6, 0), 1);
}

/* A wall also scrubs speed off, so that riding it does not pay, and swings the nose along itself.
 */
static void strike(Car *car, PawlVec3 normal)
{
    float impact = pawl_max(-glms_vec3_dot(car->velocity, normal), 0);
    PawlVec3 slide = pawl_vec3_along(car->velocity, normal, impact);
    float speed = glms_vec3_norm(slide);
    suffer(car, impact);
    /* In proportion to the speed, so that a slow car does not stick. */
    car->velocity = glms_vec3_scale(slide, 1 - pawl_min(impact / pawl_max(speed, 14), 0.4f));
    if (speed > 0.01f && glms_vec3_dot(slide, pawl_direction(car->yaw, 0)) > 0) {
        car->yaw = pawl_wrap_angle(
            pawl_lerp_angle(car->yaw, pawl_yaw_of(slide), pawl_min(0.25f * impact, 0.4f)));
    }
}

static bool is_wall(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)user;
    (void)collider;
    return normal.y < 0.6f;
}

/* Floors are left to find_ground. */
static void sweep_and_slide(Car *car, const PawlPhysics *physics)
{
    const PawlFilter walls = {.mask = PAWL_LAYER_WORLD, .accept = is_wall};
    const PawlVec3 lift = pawl_vec3(0, 0.45f, 0);
    PawlVec3 way = glms_vec3_scale(car->velocity, dt);
    for (int pass = 0; pass < 3; pass++) {
        PawlHit hit;
        if (!pawl_physics_sweep(physics, pawl_shape_sphere(0.7f),
                                glms_vec3_add(car->position, lift), way, &walls, &hit)) {
            car->position = glms_vec3_add(car->position, way);
            return;
        }
        car->position = pawl_vec3_along(glms_vec3_sub(hit.position, lift), hit.normal, 0.02f);
        way = laid_on(glms_vec3_scale(way, 1 - hit.fraction), hit.normal);
        strike(car, hit.normal);
    }
}

/* A barrier keeps a car on the side that it was on, however far a step or a shove has taken it. */
static void meet_barrier(Car *car, const Track *track, const Section *road, float lateral_before)
{
    float wall = road->half_width + BARRIER_GAP;
    bool inside = fabsf(lateral_before) < wall;
    float sign = (inside ? car->lateral : lateral_before) > 0 ? 1 : -1;
    float push = inside ? pawl_min(road->half_width - sign * car->lateral, 0)
                        : pawl_max(wall + BARRIER_GAP - sign * car->lateral, 0);
    float above = car->position.y - section_point(road, sign * wall, 0).y;
    if (push != 0 && above > -2 && above < 4 && track_has_barrier(track, car->s, sign)) {
        car->position = pawl_vec3_along(car->position, road->side, sign * push);
        car->lateral += sign * push;
        strike(car, glms_vec3_scale(road->side, inside ? -sign : sign));
    }
}

static Section follow_road(Car *car, const Track *track)
{
    float s = pawl_spline_nearest(&track->centre, car->position, car->s, 30);
    Section road = track_section(track, s);
    float before = car->lateral;
    car->s += pawl_spline_between(&track->centre, car->s, s);
    car->lateral = section_lateral(&road, car->position);
    meet_barrier(car, track, &road, before);
    return road;
}

/* Of gravity only the downhill part is left. The tyres stay down over a crest for as long as the
 * rest of it can hold them there. */
static void rest_on(Car *car, PawlVec3 normal)
{
    float rising = pawl_max(glms_vec3_dot(car->velocity, normal) - gravity * dt, 0);
    car->velocity.y -= gravity * dt;
    car->velocity = pawl_vec3_along(laid_on(car->velocity, normal), normal, rising);
    car->up = pawl_vec3_direction(glms_vec3_lerp(car->up, normal, 0.25f));
}

void car_step(Car *car, const PawlSim *sim, Pedals pedals)
{
    Section road = track_section(racing_track(sim), car->s);
    Ground ground = find_ground(car, sim, &road);
    car->grounded = car->position.y - ground.height <= RIDE_HEIGHT + 0.45f;
    car->steer = towards(car->steer, pedals.steer, steering_rate * dt);
    if (car->grounded) {
        rest_on(car, ground.normal);
    } else {
        car->velocity.y -= gravity * dt;
    }
    float along = glms_vec3_dot(car->velocity, nose_on(car, ground.normal));
    spin_wheels(car, pedals, along);
    if (car->grounded) {
        turn(car, pedals, along);
        grip_road(car, pedals, &ground);
    }
    car->velocity =
        glms_vec3_scale(car->velocity, 1 - pawl_min(drag * glms_vec3_norm(car->velocity) * dt, 1));
    sweep_and_slide(car, pawl_sim_physics(sim));
    road = follow_road(car, racing_track(sim));
    float gap = find_ground(car, sim, &road).height + RIDE_HEIGHT - car->position.y;
    if (gap >= -0.45f) {
        car->position.y += gap * (1 - pawl_exp(-18 * dt));
    }
}

void car_rev(Car *car, Pedals pedals)
{
    car->wheel_speed = towards(car->wheel_speed, pedals.throttle * TOP_SPEED, power * dt);
    car->grounded = true;
}

static PawlVec3 nearest_on_axis(const Car *car, PawlVec3 point)
{
    PawlVec3 nose = pawl_direction(car->yaw, 0);
    float along = glms_vec3_dot(glms_vec3_sub(point, car->position), nose);
    return pawl_vec3_along(car->position, nose,
                           pawl_clamp(along, -body_half_length, body_half_length));
}

/* Each is a capsule, lying along its nose. */
void cars_collide(Car *a, Car *b)
{
    if (glms_vec3_distance(a->position, b->position) >= 2 * (body_radius + body_half_length)) {
        return;
    }
    PawlVec3 on_b = nearest_on_axis(b, nearest_on_axis(a, b->position));
    PawlVec3 apart = glms_vec3_sub(on_b, nearest_on_axis(a, on_b));
    float overlap = 2 * body_radius - glms_vec3_norm(apart);
    if (overlap <= 0) {
        return;
    }
    apart.y = 0;
    PawlVec3 normal =
        glms_vec3_norm(apart) > 1e-4f ? pawl_vec3_direction(apart) : pawl_vec3(1, 0, 0);
    float closing = pawl_max(glms_vec3_dot(glms_vec3_sub(a->velocity, b->velocity), normal), 0);
    float change = (1 + restitution) * closing / 2;
    a->position = pawl_vec3_along(a->position, normal, -overlap / 2);
    b->position = pawl_vec3_along(b->position, normal, overlap / 2);
    a->velocity = pawl_vec3_along(a->velocity, normal, -change);
    b->velocity = pawl_vec3_along(b->velocity, normal, change);
    suffer(a, change);
    suffer(b, change);
}
