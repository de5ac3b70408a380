/* Remembering when a mechanism last did something. */
#include "sim.h"

typedef struct Stopwatch {
    uint32_t started; /* a step */
} Stopwatch;

static const PawlField stopwatch_fields[] = {PAWL_FIELD(Stopwatch, started, PAWL_U32)};
static const PawlRowType stopwatch_type = PAWL_ROW_TYPE(Stopwatch, stopwatch_fields);

const PawlComponent pawl_stopwatch_component = {.name = "pawl_stopwatch", .type = &stopwatch_type};

void pawl_stopwatch_start(PawlSim *sim, PawlEntity entity)
{
    Stopwatch *stopwatch = pawl_add(sim, entity, &pawl_stopwatch_component);
    if (stopwatch) {
        stopwatch->started = sim->world->steps;
        pawl_state_declare_write(sim->state);
    }
}

uint32_t pawl_stopwatch_steps(const PawlSim *sim, PawlEntity entity)
{
    const Stopwatch *stopwatch = pawl_get(sim, entity, &pawl_stopwatch_component);
    return stopwatch ? sim->world->steps - stopwatch->started : UINT32_MAX;
}
