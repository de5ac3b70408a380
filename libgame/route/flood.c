/* Following every flight from every floor that is reached. */
#include "survey.h"

/* The highest that the feet can be, this far from where the flight began. */
static int32_t height_at(const Survey *survey, const Flight *flight, Rect rect)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    float distance = (rect_distance(flight->from, rect) - survey->run_on) * 0.001f;
    float falling =
        pawl_max(distance / pawl_max(survey->speed, 0.001f) - survey->reach.hang_time, 0);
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

/* Returns whether the flight can do more from here than a jump from this cell's own floor. */
static bool visit(Survey *survey, const Flight *flight, uint32_t index)
{
    const Cell *cell = &survey->space.cells.items[index];
    Visit *seen = &survey->visits.items[index];
    int32_t height = height_at(survey, flight, cell->rect);
    seen->stamp = survey->stamp;
    if (seen->highest == UNREACHED) {
        seen->from = index == flight->cell ? NONE : flight->cell;
        if (cell->footing != FOOTING_VOID && survey->rise < SKY) {
            PUSH(survey->job, survey->takeoffs, index);
        }
    }
    survey->grew |= height > seen->highest;
    seen->highest = int_max(seen->highest, height);
    return cell->footing != FOOTING_FIRM || survey->rise >= SKY ||
           (float)height > (float)(cell->floor + cell->slack) + survey->rise + 1;
}

static void follow(Survey *survey, const Flight *flight)
{
    const Space *space = &survey->space;
    Leak leak = {.distance = INFINITY};
    survey->stamp++;
    survey->stack.count = 0;
    visit(survey, flight, flight->cell);
    PUSH(survey->job, survey->stack, flight->cell);
    while (survey->stack.count > 0 && !survey->job->failed) {
        const Cell *cell = &space->cells.items[survey->stack.items[--survey->stack.count]];
        if (cell->footing == FOOTING_VOID) {
            note_leak(flight, cell, &leak);
        }
        job_spend(survey->job, cell[1].first_neighbour - cell->first_neighbour + 1);
        for (uint32_t i = cell->first_neighbour; i < cell[1].first_neighbour; i++) {
            uint32_t index = space->neighbours.items[i];
            const Cell *next = &space->cells.items[index];
            if (survey->visits.items[index].stamp != survey->stamp &&
                height_at(survey, flight, rect_common(cell->rect, next->rect)) >=
                    int_max(cell->floor, next->floor) &&
                visit(survey, flight, index)) {
                PUSH(survey->job, survey->stack, index);
            }
        }
    }
    if (leak.distance < INFINITY) {
        PUSH(survey->job, survey->leaks, leak);
    }
}

void pawl_survey_fly(Survey *survey, Flight flight)
{
    follow(survey, &flight);
    for (size_t i = 0; i < survey->takeoffs.count && !survey->job->failed; i++) {
        uint32_t index = survey->takeoffs.items[i];
        const Cell *cell = &survey->space.cells.items[index];
        /* A steep slope gives no jump, but may carry a body further than a free fall would. */
        bool firm = cell->footing == FOOTING_FIRM;
        follow(survey, &(Flight){cell->rect, cell->floor + (firm ? cell->slack : 0),
                                 firm ? survey->rise : 0, index});
    }
    survey->takeoffs.count = 0;
}
