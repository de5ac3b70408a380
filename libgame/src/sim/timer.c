#include "sim.h"

typedef struct Timer {
    uint32_t due; /* the step in which it runs out */
    PawlEntity target;
    PawlEntity by;
    PawlKeys keys;
} Timer;

static void step_timer(PawlSim *sim, PawlEntity self, void *row)
{
    const Timer *timer = row;
    if (sim->world->steps >= timer->due) {
        pawl_entity_destroy(sim, self);
        pawl_activate(sim, timer->target, &(PawlActivation){.by = timer->by, .keys = timer->keys});
    }
}

static const PawlField timer_fields[] = {
    PAWL_FIELD(Timer, due, PAWL_U32),
    PAWL_FIELD_ENTITY(Timer, target),
    PAWL_FIELD_ENTITY(Timer, by),
    PAWL_FIELD(Timer, keys, PAWL_U32),
};
static const PawlRowType timer_type = PAWL_ROW_TYPE(Timer, timer_fields);
static const PawlMechanism timer_mechanism = {.step = step_timer};

const PawlComponent pawl_timer_component = {
    .name = "timer", .type = &timer_type, .mechanism = &timer_mechanism};

PawlEntity pawl_timer_start(PawlSim *sim, PawlEntity target, float seconds,
                            const PawlActivation *activation)
{
    PawlEntity entity = pawl_entity_create(sim);
    Timer *timer = pawl_add(sim, entity, &pawl_timer_component);
    if (timer) {
        uint32_t steps = pawl_steps_in(seconds);
        *timer = (Timer){sim_next_step(sim) + (steps ? steps - 1 : 0), target, activation->by,
                         activation->keys};
    }
    return entity;
}

float pawl_timer_left(const PawlSim *sim, PawlEntity timer)
{
    PAWL_STANDARD_FLOATS;
    const Timer *row = pawl_get(sim, timer, &pawl_timer_component);
    return row && row->due >= sim_next_step(sim)
               ? (float)(row->due - sim_next_step(sim) + 1) * PAWL_STEP_SECONDS
               : 0;
}
