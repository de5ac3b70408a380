/* Laps, times and places. A car's s is not wrapped: it loses a lap's length only when it earns a
 * lap. So a car on the grid is behind the line, and no shuttling across the line earns anything. */
#include "racing.h"

#include <math.h>

static const float wrong_way_metres = 12, astray_seconds = 4, lowest_y = -50;

Entrant racing_entrant(const PawlSim *sim, uint32_t number)
{
    for (PawlQuery query = pawl_query(sim, &car_component, &progress_component);
         pawl_query_next(&query);) {
        if (((const Car *)query.row)->number == number) {
            return (Entrant){.entity = query.entity, .car = query.row, .progress = query.other};
        }
    }
    return (Entrant){0};
}

bool has_finished(const PawlSim *sim, const Progress *progress)
{
    return racing_race(sim)->mode == MODE_RACE && progress->laps >= RACE_LAPS;
}

float lap_time(const Progress *progress)
{
    return (float)progress->lap_steps * PAWL_STEP_SECONDS + progress->lap_lead;
}

double distance_raced(const PawlSim *sim, Entrant entrant)
{
    return (double)entrant.progress->laps * racing_track(sim)->centre.length + entrant.car->s;
}

static bool is_ahead(const PawlSim *sim, Entrant a, Entrant b)
{
    bool a_finished = has_finished(sim, a.progress), b_finished = has_finished(sim, b.progress);
    if (a_finished && b_finished) {
        return a.progress->total < b.progress->total;
    }
    return a_finished || (!b_finished && distance_raced(sim, a) > distance_raced(sim, b));
}

uint32_t place_of(const PawlSim *sim, Entrant entrant)
{
    uint32_t place = 1;
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        Entrant other = racing_entrant(sim, number);
        place += other.car && is_ahead(sim, other, entrant);
    }
    return place;
}

bool is_going_the_wrong_way(const Progress *progress)
{
    return progress->backwards > wrong_way_metres;
}

static void finish_lap(Progress *progress, const Split *split, uint32_t marks)
{
    for (uint32_t mark = 0; split->is_record && mark < marks; mark++) {
        progress->best_splits[mark] = progress->splits[mark];
    }
    progress->best_lap = split->is_record ? split->time : progress->best_lap;
    progress->last_lap = split->time;
    progress->total += split->time;
    progress->lap_lead = lap_time(progress) - split->time;
    progress->lap_steps = progress->next_mark = 0;
    progress->laps++;
}

/* The time is that of the crossing, within the step. */
static void pass_mark(PawlSim *sim, Entrant entrant, float moved)
{
    const Track *track = racing_track(sim);
    Progress *progress = entrant.progress;
    uint32_t mark = progress->next_mark++;
    float late = pawl_min((entrant.car->s - track->marks[mark]) / moved, 1) * PAWL_STEP_SECONDS;
    float time = progress->splits[mark] = lap_time(progress) - late;
    bool ends_lap = progress->next_mark == track->mark_count;
    const Split split = {
        .car = entrant.entity,
        .time = time,
        .sector = time - (mark > 0 ? progress->splits[mark - 1] : 0),
        .behind = progress->laps > 0 ? time - progress->best_splits[mark] : 0,
        .lap = progress->laps + 1,
        .ends_lap = ends_lap,
        .is_record = ends_lap && (progress->laps == 0 || time < progress->best_lap),
    };
    PAWL_EMIT(sim, split_event, split);
    if (ends_lap) {
        finish_lap(progress, &split, track->mark_count);
        entrant.car->s -= track->centre.length;
    }
}

void progress_step(PawlSim *sim, Entrant entrant, float moved)
{
    const Track *track = racing_track(sim);
    Progress *progress = entrant.progress;
    Car *car = entrant.car;
    bool stuck = pawl_seat_of(sim, entrant.entity) == PAWL_NO_SEAT && moved < PAWL_STEP_SECONDS;
    progress->astray_steps = car->on_road && !stuck ? 0 : progress->astray_steps + 1;
    progress->since_road = car->on_road ? 0 : progress->since_road + moved;
    if (racing_race(sim)->mode == MODE_FREE_ROAM || has_finished(sim, progress)) {
        car->s = pawl_spline_wrap(&track->centre, car->s);
        return;
    }
    progress->lap_steps++;
    progress->backwards = pawl_max(progress->backwards - moved, 0);
    for (uint32_t laps = progress->laps;
         moved > 0 && laps == progress->laps && car->s >= track->marks[progress->next_mark];) {
        pass_mark(sim, entrant, moved);
    }
}

bool is_lost(const PawlSim *sim, Entrant entrant)
{
    float road_y = pawl_spline_at(&racing_track(sim)->centre, entrant.car->s).position.y;
    return entrant.car->position.y < pawl_min(lowest_y, road_y - 20) ||
           (racing_race(sim)->mode != MODE_FREE_ROAM &&
            entrant.progress->astray_steps > pawl_steps_in(astray_seconds));
}

/* It goes back to where it left the road, so a short cut that takes too long gains nothing. */
void recover(const PawlSim *sim, Entrant entrant)
{
    Progress *progress = entrant.progress;
    car_place(entrant.car, racing_track(sim), entrant.car->s - progress->since_road, 0, 0.45f);
    progress->since_road = progress->backwards = 0;
    progress->astray_steps = 0;
}
