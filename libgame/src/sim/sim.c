/* Asking about a simulation as a whole. */
#include "sim.h"

#include <stdarg.h>
#include <stdio.h>

void pawl_sim_restart(PawlSim *sim)
{
    pawl_state_copy(sim->state, sim->initial);
}

PawlState *pawl_sim_state(const PawlSim *sim)
{
    return sim->state;
}

PawlPhysics *pawl_sim_physics(const PawlSim *sim)
{
    return sim->physics;
}

const PawlLevel *pawl_sim_level(const PawlSim *sim)
{
    return sim->desc.level;
}

const void *pawl_sim_content(const PawlSim *sim)
{
    return sim->content->own;
}

PawlBounds pawl_sim_bounds(const PawlSim *sim)
{
    return sim->content->bounds;
}

const PawlKinds *pawl_sim_kinds(const PawlSim *sim)
{
    return sim->kinds;
}

const PawlSimDesc *pawl_sim_desc(const PawlSim *sim)
{
    return &sim->desc;
}

PawlRandom *pawl_sim_random(PawlSim *sim)
{
    return &sim->world->random;
}

uint32_t pawl_sim_steps(const PawlSim *sim)
{
    return sim->world->steps;
}

uint32_t pawl_sim_deaths(const PawlSim *sim)
{
    return sim->world->deaths;
}

uint32_t pawl_sim_refusals(const PawlSim *sim)
{
    return sim->refusals + pawl_physics_refusals(sim->physics);
}

bool pawl_sim_check_refusals(const PawlSim *sim, PawlError *error)
{
    if (sim->refusals == 0) {
        return pawl_physics_check_refusals(sim->physics, error);
    }
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s", sim->first_refusal.message);
}

void pawl_sim_refuse(PawlSim *sim, const char *format, ...)
{
    if (sim->refusals++ == 0) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(sim->first_refusal.message, sizeof sim->first_refusal.message, format, arguments);
        va_end(arguments);
    }
}

uint32_t pawl_seat_of(const PawlSim *sim, PawlEntity player)
{
    for (uint32_t seat = 0; seat < sim->desc.players && player.generation; seat++) {
        if (pawl_entity_equal(sim->seats[seat].player, player)) {
            return seat;
        }
    }
    return PAWL_NO_SEAT;
}

PawlVec3 pawl_sim_focus(const PawlSim *sim)
{
    return sim->world->focus;
}

void pawl_sim_set_focus(PawlSim *sim, PawlVec3 focus)
{
    sim->world->focus = focus;
    pawl_state_declare_write(sim->state);
}

PawlOutcome pawl_sim_outcome(const PawlSim *sim)
{
    return (PawlOutcome)sim->world->outcome;
}

void pawl_sim_set_outcome(PawlSim *sim, PawlOutcome outcome)
{
    sim->world->outcome = outcome;
    pawl_state_declare_write(sim->state);
}

const char *pawl_outcome_name(PawlOutcome outcome)
{
    static const char *const names[] = {"playing", "dead", "complete"};
    return names[outcome];
}

const char *pawl_sim_next_level(const PawlSim *sim)
{
    const PawlEntityDef *exit = pawl_origin_def(sim, sim->world->exit);
    return pawl_value_string(exit ? &exit->properties : NULL, "next", sim->desc.level->next);
}
