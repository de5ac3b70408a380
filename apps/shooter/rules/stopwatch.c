/* How long the level has been played. The stopwatch is on the first player or, in a match, on an
 * entity of its own. */
#include "parts.h"

typedef struct Stopwatch {
    uint32_t steps;
} Stopwatch;

static const PawlField stopwatch_fields[] = {PAWL_FIELD(Stopwatch, steps, PAWL_U32)};
static const PawlRowType stopwatch_type = PAWL_ROW_TYPE(Stopwatch, stopwatch_fields);

const PawlComponent shooter_stopwatch_component = {
    .name = "stopwatch", .type = &stopwatch_type, .capacity = 1};

PawlEntity shooter_run_stopwatch(PawlSim *sim)
{
    PawlQuery stopwatch = pawl_query(sim, &shooter_stopwatch_component, NULL);
    PawlQuery players = pawl_query(sim, &pawl_player_component, NULL);
    if (pawl_query_next(&stopwatch) && pawl_query_next(&players)) {
        ((Stopwatch *)stopwatch.row)->steps++;
    }
    return stopwatch.entity;
}

float shooter_seconds_played(const PawlSim *sim)
{
    PawlQuery query = pawl_query(sim, &shooter_stopwatch_component, NULL);
    uint32_t steps = pawl_query_next(&query) ? ((const Stopwatch *)query.row)->steps : 0;
    return (float)steps / PAWL_STEPS_PER_SECOND;
}
