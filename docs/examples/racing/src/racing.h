/* A racing game's rules. There is a car for each of the eight seats. Where a seat is empty its car
 * is a rival, which the simulation itself drives, and a player who joins takes that car over. */
#ifndef RACING_H
#define RACING_H

#include "track.h"

#include <pawl/game.h>
#include <pawl/physics.h>

enum {
    ACTION_THROTTLE = PAWL_ACTION_GAME,
    ACTION_BRAKE,
    ACTION_HANDBRAKE,
    ACTION_RECOVER,
    ACTION_MODE
};
enum { CAR_COUNT = PAWL_MAX_PLAYERS, RACE_LAPS = 3, COUNTDOWN_STEPS = 3 * PAWL_STEPS_PER_SECOND };

#define RIDE_HEIGHT 0.55f /* of a car's centre */
#define TOP_SPEED 52.0f
#define BARRIER_GAP 0.95f /* from the road's edge, where a barrier holds a car's centre */

typedef enum Mode { MODE_RACE, MODE_TIME_TRIAL, MODE_FREE_ROAM, MODE_COUNT } Mode;

typedef struct Race {
    uint32_t mode;
    uint32_t steps; /* since the cars were put on the grid */
} Race;

/* What a driver asks of a car. */
typedef struct Pedals {
    float throttle, brake; /* from 0 to 1 */
    float steer;           /* from -1 to 1; positive is right */
    bool handbrake;
} Pedals;

typedef struct Car {
    uint32_t number; /* of its seat */
    PawlVec3 position, velocity, up;
    float yaw, steer, wheel_speed;
    float slip;   /* radians between its nose and its travel; positive when it slides left */
    float damage; /* from 0 to 1 */
    float s;      /* from this lap's line, so it is negative on the grid */
    float lateral;
    bool grounded, on_road, braking;
    uint8_t padding;
} Car;

/* How a car's race is going. Times are in seconds. */
typedef struct Progress {
    uint32_t laps, next_mark;
    uint32_t lap_steps;
    float lap_lead; /* from crossing the line to the end of that step */
    float last_lap, best_lap, total;
    float splits[MAX_CHECKPOINTS + 1], best_splits[MAX_CHECKPOINTS + 1]; /* by mark */
    float backwards;                                                     /* metres */
    float since_road;      /* metres along the track since it was last on the road */
    uint32_t astray_steps; /* off the road or, for a rival, stuck */
} Progress;

/* A car has passed a checkpoint or the line. */
typedef struct Split {
    PawlEntity car;
    float time, sector; /* since the lap began, and since the mark before */
    float behind;       /* the best lap at this mark; 0 in the first lap */
    uint32_t lap;       /* from 1 */
    bool ends_lap, is_record;
} Split;

/* A car with all its parts. They are NULL if there is no such car. */
typedef struct Entrant {
    PawlEntity entity;
    Car *car;
    Progress *progress;
} Entrant;

extern const PawlComponent race_component, car_component, progress_component;
PAWL_DECLARE_EVENT(split_event, Split);
/* For tools: it drives a player's car as a rival would. */
extern const PawlBots racing_bots;

/* rules.c */
PawlKinds *racing_kinds(void);

static inline const Track *racing_track(const PawlSim *sim)
{
    return pawl_sim_content(sim);
}

static inline Race *racing_race(const PawlSim *sim)
{
    PawlQuery query = pawl_query(sim, &race_component, NULL);
    return pawl_query_next(&query) ? query.row : NULL;
}

static inline bool race_is_counting_down(const Race *race)
{
    return race->mode == MODE_RACE && race->steps < COUNTDOWN_STEPS;
}

/* car.c */
/* Puts it at rest on the road, `drop` above its ride height. */
void car_place(Car *car, const Track *track, float s, float lateral, float drop);
/* The angle of its front wheels at full steer. */
float car_lock(const Car *car);
void car_step(Car *car, const PawlSim *sim, Pedals pedals);
/* On the grid, before the start: only its wheels turn. */
void car_rev(Car *car, Pedals pedals);
void cars_collide(Car *a, Car *b);

/* progress.c */
Entrant racing_entrant(const PawlSim *sim, uint32_t number);
bool has_finished(const PawlSim *sim, const Progress *progress);
float lap_time(const Progress *progress);
/* Metres from the line at the start. */
double distance_raced(const PawlSim *sim, Entrant entrant);
/* From 1; ties share a place. */
uint32_t place_of(const PawlSim *sim, Entrant entrant);
bool is_going_the_wrong_way(const Progress *progress);
/* After a step that moved the car `moved` along the track. */
void progress_step(PawlSim *sim, Entrant entrant, float moved);
/* Whether it has been off the road, or has fallen, for long enough to be put back. */
bool is_lost(const PawlSim *sim, Entrant entrant);
void recover(const PawlSim *sim, Entrant entrant);

/* driver.c */
Pedals drive(const PawlSim *sim, Entrant entrant);

#endif
