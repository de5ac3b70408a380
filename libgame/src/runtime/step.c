/* The one place that knows the order of a step. */
#include "runtime.h"

#include <pawl/game/actor.h>
#include <pawl/physics/body.h>
#include <pawl/physics/mover.h>

static void move_bodies(PawlSim *sim)
{
    pawl_riders_follow(sim);
    pawl_physics_reindex(sim->physics);
    pawl_physics_step_bodies(sim->physics, PAWL_STEP_SECONDS);
}

static void run_actors(PawlSim *sim)
{
    pawl_actors_think(sim);
    pawl_actors_move(sim);
}

/* Movers' displacements are cleared last, since riders and overlap sweeps both read them. */
static void touch(PawlSim *sim)
{
    pawl_contacts_report(sim);
    pawl_mechanisms_touch(sim);
    pawl_physics_clear_displacements(sim->physics);
}

static void (*const phase_work[PAWL_PHASE_COUNT])(PawlSim *sim) = {
    [PAWL_PHASE_INPUT] = pawl_players_read_input,
    [PAWL_PHASE_MECHANISMS] = pawl_mechanisms_step,
    [PAWL_PHASE_BODIES] = move_bodies,
    [PAWL_PHASE_PLAYERS] = pawl_players_move,
    [PAWL_PHASE_ACTORS] = run_actors,
    [PAWL_PHASE_PUSH] = pawl_walkers_push,
    [PAWL_PHASE_TOUCH] = touch,
    [PAWL_PHASE_USE] = pawl_players_use,
    [PAWL_PHASE_PUBLISH] = pawl_mechanisms_publish,
};

static void advance(PawlSim *sim, const PawlInput *inputs)
{
    pawl_events_clear(sim);
    sim->stepping = true;
    sim->branches = 0;
    pawl_seats_take_inputs(sim, inputs);
    const PawlHook *hook = sim->kinds->hooks;
    const PawlHook *end = hook + sim->kinds->hook_count;
    for (PawlPhase phase = 0; phase < PAWL_PHASE_COUNT; phase++) {
        for (; hook != end && hook->phase == phase && hook->priority < 0; hook++) {
            hook->run(sim);
        }
        if (phase_work[phase]) {
            phase_work[phase](sim);
        }
        for (; hook != end && hook->phase == phase; hook++) {
            hook->run(sim);
        }
        pawl_entities_flush_destroyed(sim);
    }
    sim->stepping = false;
    sim->world->steps++;
}

static void stepper_step(void *user, const void *inputs, bool again)
{
    PAWL_STANDARD_FLOATS;
    PawlSim *sim = user;
    if (!again && !sim->events->held) {
        pawl_events_notify(sim); /* for entities created between steps */
    }
    advance(sim, inputs);
    pawl_event_lists_end_step(sim->events, sim->kinds->event_type_count, again);
}

void pawl_sim_step(PawlSim *sim, const PawlInput *inputs)
{
    stepper_step(sim, inputs, false);
}

static void predict(void *next, const void *last)
{
    *(PawlInput *)next = pawl_input_predicted(*(const PawlInput *)last);
}

static void mark_occupant(void *input, uint32_t occupant)
{
    ((PawlInput *)input)->occupant = occupant;
}

PawlStepper pawl_sim_stepper(PawlSim *sim)
{
    return (PawlStepper){
        .game = sim->kinds->desc.game,
        .version = sim->kinds->desc.version,
        .state = sim->state,
        .input_type = &pawl_input_type,
        .players = sim->desc.players,
        .step = stepper_step,
        .user = sim,
        .events = sim->events,
        .event_list_count = sim->kinds->event_type_count,
        .engine_version = SIM_VERSION,
        .predict = predict,
        .mark_occupant = mark_occupant,
    };
}
