/* A rival's driver. It has no memory, and only a player's pedals: it steers at a point on the road
 * ahead, and brakes in time for each bend that it can see. */
#include "racing.h"

#include <math.h>

static const float cornering = 14, slowing = 11; /* m/s^2 that it dares, on asphalt */

/* The grid is not in order of skill. All try harder behind the best player, and ease off ahead. */
static float skill_of(const PawlSim *sim, Entrant entrant)
{
    static const float levels[PAWL_DIFFICULTY_COUNT] = {[PAWL_DIFFICULTY_EASY] = 0.74f,
                                                        [PAWL_DIFFICULTY_NORMAL] = 0.88f,
                                                        [PAWL_DIFFICULTY_HARD] = 1,
                                                        [PAWL_DIFFICULTY_VERSUS] = 0.88f};
    float behind = -INFINITY;
    for (uint32_t seat = 0; seat < CAR_COUNT; seat++) {
        Entrant player = pawl_seat_occupant(sim, seat) ? racing_entrant(sim, seat) : (Entrant){0};
        if (player.car) {
            behind = pawl_max(behind,
                              (float)(distance_raced(sim, player) - distance_raced(sim, entrant)));
        }
    }
    float urge = isinf(behind) ? 0 : pawl_clamp(0.07f * behind / 100, -0.22f, 0.22f);
    float skill = levels[pawl_sim_desc(sim)->difficulty] +
                  0.012f * (float)(entrant.car->number * 5 % CAR_COUNT);
    return pawl_min(skill * (1 + urge), 1.08f);
}

static float pace_of(const Track *track, const Car *car, float speed)
{
    float least = TOP_SPEED * TOP_SPEED * 1.2f;
    float braking_room = 0;
    for (int i = 0; i < 40 && (float)i * 5 < 20 + 3 * speed; i++) {
        float s = car->s + (float)i * 5;
        float grip = surface_grip(track_surface(track, s, false));
        float bend = pawl_max(pawl_spline_at(&track->centre, s).curvature, 0.0001f);
        least = pawl_min(least, cornering * grip / bend + braking_room);
        braking_room += i >= 2 ? 2 * slowing * grip * 5 : 0;
    }
    return sqrtf(least);
}

/* Beside the nearest car in its way, on the roomier side; with none, back toward the middle. */
static float lane_of(const PawlSim *sim, const Car *car)
{
    float nearest = 22, lane = car->lateral / 2;
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        const Car *other = racing_entrant(sim, number).car;
        if (!other || other == car) {
            continue;
        }
        float ahead = pawl_spline_between(&racing_track(sim)->centre, car->s, other->s);
        float aside = car->lateral - other->lateral;
        if (ahead > -3 && ahead <= nearest && fabsf(aside) <= 3.2f) {
            bool alongside = ahead < 5 && fabsf(aside) > 1;
            nearest = ahead;
            lane = other->lateral + ((alongside ? aside < 0 : other->lateral > 0) ? -3.0f : 3.0f);
        }
    }
    return lane;
}

Pedals drive(const PawlSim *sim, Entrant entrant)
{
    const Track *track = racing_track(sim);
    const Car *car = entrant.car;
    float speed = glms_vec3_norm(car->velocity);
    Section ahead = track_section(track, car->s + pawl_max(10, 0.55f * speed));
    float room = pawl_max(ahead.half_width - 1.5f, 0);
    PawlVec3 aim = section_point(&ahead, pawl_clamp(lane_of(sim, car), -room, room), 0);
    float error = pawl_wrap_angle(pawl_yaw_of(glms_vec3_sub(aim, car->position)) - car->yaw);
    float pace = fabsf(error) > 1 ? 8 : skill_of(sim, entrant) * pace_of(track, car, speed);
    float wheel_angle = error * 30 / (26 + speed);
    return (Pedals){.throttle = speed < pace ? 1 : 0,
                    .brake = speed > 1.05f * pace ? 1 : 0,
                    .steer = pawl_clamp(-wheel_angle / car_lock(car), -1, 1)};
}

static void *create_bots(PawlSim *sim, PawlError *error)
{
    (void)error;
    return sim;
}

static bool next_input(void *sim, uint32_t seat, PawlInput *input)
{
    PAWL_STANDARD_FLOATS;
    Entrant entrant = racing_entrant(sim, seat);
    uint32_t occupant = pawl_seat_occupant(sim, seat);
    Pedals pedals = entrant.car ? drive(sim, entrant) : (Pedals){0};
    *input = (PawlInput){.move.x = pedals.steer,
                         .held = (pedals.throttle > 0 ? PAWL_ACTION_BIT(ACTION_THROTTLE) : 0) |
                                 (pedals.brake > 0 ? PAWL_ACTION_BIT(ACTION_BRAKE) : 0),
                         .occupant = occupant ? occupant : seat + 1};
    return true;
}

const PawlBots racing_bots = {.create = create_bots, .next = next_input};
