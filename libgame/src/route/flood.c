/* Flooding the free space with jumps, as a conservative over-estimate.
 *
 * A flight is a breadth-first search through neighbouring cells from one take-off. It passes into a
 * cell if the highest parabola that could get that far, in a straight line, clears the sill;
 * ceilings on the way lower that bound. Each floor that is reached is queued as a take-off of its
 * own, so a flight stops at any cell from whose floor a jump would do at least as well. The
 * perches that it gets to are noted for perches.c. */
#include "survey.h"

#include "util/heap.h"

#include <pawl/game/clock.h>

/* The share of a jump's height, length or time that counts as nothing, for each second that it
 * hangs and at most. */
#define SLACK_PER_SECOND 0.25f
#define MOST_SLACK 0.4f

/* The least time that a flight takes to get over `rect`. */
static float seconds_to(const Survey *survey, const Flight *flight, Rect rect)
{
    return pawl_max(rect_distance(flight->from, rect) - survey->jump_bounds.run_on, 0) * 0.001f /
           pawl_max(survey->jump_bounds.speed + flight->boost, 0.001f);
}

/* The highest that the feet can be, this far from where the flight began. */
static int32_t height_at(const Survey *survey, const Flight *flight, Rect rect)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    float falling = pawl_max(seconds_to(survey, flight, rect) - flight->hang_time, 0);
    float speeding =
        pawl_min(falling, movement->max_fall_speed / pawl_max(movement->gravity, 0.001f));
    float fallen = movement->gravity * speeding * (falling - speeding / 2) * 1000;
    return (int32_t)pawl_clamp((float)flight->height + flight->rise - fallen, -SKY, SKY);
}

static void note_leak(const Flight *flight, const Cell *cell, Leak *nearest)
{
    float distance = rect_distance(flight->from, cell->rect);
    if (distance < nearest->distance) {
        Cell takeoff = {flight->from, flight->height};
        *nearest = (Leak){cell_point_near(&takeoff, cell->rect), distance};
    }
}

/* How high the feet can still get, once they have been under this cell's ceiling. */
static int32_t limit_after(const Survey *survey, const Flight *flight, const Cell *cell,
                           int32_t limit)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    float rise = flight->rise;
    if (survey->jump_bounds.jumps_once) {
        float grace = movement->coyote_time + 2 * PAWL_STEP_SECONDS;
        float rising =
            flight->hang_time + PAWL_STEP_SECONDS - seconds_to(survey, flight, cell->rect);
        bool falls = rising < 0 || cell->ceiling < flight->lowest - millimetres(movement->gravity *
                                                                                grace * grace / 2);
        rise = falls ? 0 : pawl_min(rise, movement->gravity * rising * rising * 500);
    }
    return int_min(limit, cell->ceiling + (int32_t)rise);
}

static void add_edge(Survey *survey, const Flight *flight, uint32_t node)
{
    if (survey->keeps_edges && flight->node != NONE && job_spend(survey->job, 8)) {
        job_push(survey->job, &survey->edges, (FlightEdge){flight->node, node});
    }
}

static void touch_perches(Survey *survey, const Flight *flight, uint32_t cell, int32_t limit)
{
    Rect rect = survey->space.cells.items[cell].rect;
    for (uint32_t i = survey->visits.items[cell].first_contact;
         i != NONE && job_spend(survey->job, 1); i = survey->contacts.items[i].next) {
        Contact *contact = &survey->contacts.items[i];
        const Perch *perch = &survey->perches.items[contact->perch];
        uint32_t node = survey->space.cell_count + contact->perch;
        if (flight->node == node && !perch->remote) {
            /* It has lost nothing on its way here, so need not start again from here. */
            if ((float)limit >= pawl_min((float)flight->height + flight->rise, SKY) - 1) {
                contact->state = CONTACT_FLOWN;
                continue;
            }
        }
        if ((contact->state != CONTACT_UNTOUCHED && !survey->keeps_edges) ||
            int_min(height_at(survey, flight, rect_common(rect, box_rect(perch->box))), limit) <
                perch->box.min[2]) {
            continue;
        }
        add_edge(survey, flight, node);
        if (contact->state == CONTACT_UNTOUCHED) {
            contact->state = CONTACT_TOUCHED;
            contact->source = flight->source;
            job_push(survey->job, &survey->touched, i);
        }
    }
}

/* Whether an earlier flight passed a small cell nearly as high, and falling no faster. It then gets
 * nearly everywhere that this one would. A plain survey is no upper bound, so it leaves it at that,
 * which spares it the square of the number of cells in a large hall. */
static bool is_outdone(const Survey *survey, const Cell *cell, const Visit *seen, int32_t height,
                       float falling)
{
    float slack = pawl_min(SLACK_PER_SECOND * survey->reach.hang_time, MOST_SLACK);
    float small = slack * 2000 * survey->reach.hang_time * survey->jump_bounds.speed;
    return survey->assumptions.effort == EFFORT_PLAIN &&
           (float)height - slack * survey->jump_bounds.rise <= (float)seen->highest &&
           falling + slack * survey->reach.hang_time >= seen->falling &&
           (float)(cell->rect.max[0] - cell->rect.min[0]) < small &&
           (float)(cell->rect.max[1] - cell->rect.min[1]) < small;
}

/* The highest goes first, as its flight outdoes most others. */
static void queue_takeoff(Survey *survey, uint32_t cell)
{
    job_push(survey->job, &survey->takeoffs, 0);
    if (!survey->job->failed) {
        heap_push(survey->takeoffs.items, survey->takeoffs.count - 1,
                  (uint32_t)(SKY - survey->space.cells.items[cell].floor), cell);
    }
}

/* Returns whether the flight can do more from here than a jump from this cell's own floor. */
static bool visit(Survey *survey, const Flight *flight, uint32_t index, int32_t limit)
{
    const Cell *cell = &survey->space.cells.items[index];
    Visit *seen = &survey->visits.items[index];
    int32_t height = int_min(height_at(survey, flight, cell->rect), limit);
    seen->stamp = survey->stamp;
    seen->limit = limit;
    seen->rise = flight->rise;
    survey->slid |= cell->kind == FLOOR_STEEP;
    add_edge(survey, flight, index);
    touch_perches(survey, flight, index, limit);
    if (seen->highest == UNREACHED) {
        seen->from = index == flight->cell ? NONE : flight->source;
        if (cell->kind != FLOOR_VOID && !flies(survey)) {
            queue_takeoff(survey, index);
        }
    }
    float falling = seconds_to(survey, flight, cell->rect) - flight->hang_time;
    if (flight->boost == 0 && is_outdone(survey, cell, seen, height, falling)) {
        return false;
    }
    seen->falling = height >= seen->highest ? falling : seen->falling;
    survey->grew |= height > seen->highest;
    seen->highest = int_max(seen->highest, height);
    return cell->kind != FLOOR_FIRM || flies(survey) || flight->boost > 0 ||
           (float)height > (float)(cell->floor + cell->slack) + survey->jump_bounds.rise + 1;
}

/* Whether this cell needs no new visit. With unlimited speed it does not matter where a flight
 * began, so an earlier one that was at least as high counts too. */
static bool has_passed(const Survey *survey, const Flight *flight, const Visit *seen, int32_t limit)
{
    bool alike = isinf(survey->jump_bounds.speed) && seen->rise >= flight->rise;
    return (seen->stamp == survey->stamp || alike) && seen->limit >= limit;
}

static void follow(Survey *survey, const Flight *flight)
{
    const Space *space = &survey->space;
    Leak leak = {.distance = INFINITY};
    survey->stamp++;
    survey->queue.count = 0;
    visit(survey, flight, flight->cell,
          (int32_t)pawl_min((float)flight->height + flight->rise, SKY));
    job_push(survey->job, &survey->queue, flight->cell);
    for (size_t head = 0; head < survey->queue.count && !survey->job->failed; head++) {
        const Cell *cell = &space->cells.items[survey->queue.items[head]];
        int32_t limit = limit_after(survey, flight, cell,
                                    survey->visits.items[survey->queue.items[head]].limit);
        if (survey->visits.items[survey->queue.items[head]].finishes) {
            continue;
        }
        if (cell->kind == FLOOR_VOID) {
            note_leak(flight, cell, &leak);
        }
        job_spend(survey->job, cell[1].first_neighbour - cell->first_neighbour + 1);
        for (uint32_t i = cell->first_neighbour; i < cell[1].first_neighbour; i++) {
            uint32_t index = space->neighbours.items[i];
            const Cell *next = &space->cells.items[index];
            const Visit *seen = &survey->visits.items[index];
            int32_t sill = int_max(cell->floor, next->floor);
            if (!has_passed(survey, flight, seen, limit) && limit >= sill &&
                height_at(survey, flight, rect_common(cell->rect, next->rect)) >= sill &&
                visit(survey, flight, index, limit)) {
                job_push(survey->job, &survey->queue, index);
            }
        }
    }
    if (leak.distance < INFINITY) {
        job_push(survey->job, &survey->leaks, leak);
    }
}

Flight pawl_survey_jump(const Survey *survey, Flight flight, float launch)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    float longer = launch / pawl_max(movement->gravity, 0.001f);
    float higher = longer * (movement->jump_speed + launch / 2) +
                   launch * (movement->coyote_time + 2 * PAWL_STEP_SECONDS);
    flight.rise = pawl_min(survey->jump_bounds.rise + higher * 1000, SKY);
    flight.hang_time = survey->reach.hang_time + longer;
    return flight;
}

void pawl_survey_fly(Survey *survey, Flight flight)
{
    follow(survey, &flight);
    while (survey->takeoffs.count > 0 && !survey->job->failed) {
        uint32_t index = heap_pop(survey->takeoffs.items, --survey->takeoffs.count);
        const Cell *cell = &survey->space.cells.items[index];
        /* A steep slope gives no jump, but may carry a body further than a free fall would. */
        flight = (Flight){cell->rect,     cell->floor, cell->floor,
                          index,          index,       .hang_time = survey->reach.hang_time,
                          .source = index};
        if (cell->kind == FLOOR_FIRM) {
            flight.height += cell->slack;
            flight =
                pawl_survey_jump(survey, flight, cell->ramp ? survey->jump_bounds.ramp_launch : 0);
        }
        follow(survey, &flight);
    }
    survey->takeoffs.count = 0;
}
