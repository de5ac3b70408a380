/* Activating, stepping and touching mechanisms, whatever they are. */
#include "sim.h"

const PawlMechanism *pawl_entity_mechanism(const PawlSim *sim, PawlEntity entity)
{
    ComponentIterator it = components_of(sim, entity, sim->kinds->mechanisms);
    return next_component(&it) ? it.component->mechanism : NULL;
}

/* The `component` is NULL if the entity has none that can be activated. */
static ComponentIterator find_activatable(const PawlSim *sim, PawlEntity entity)
{
    for (ComponentIterator it = components_of(sim, entity, sim->kinds->mechanisms);
         next_component(&it);) {
        if (it.component->mechanism->activate) {
            return it;
        }
    }
    return (ComponentIterator){0};
}

void pawl_chain_begin(PawlSim *sim)
{
    if (sim->open_chains++ == 0 && !sim->stepping) {
        sim->branches = 0;
    }
}

void pawl_chain_end(PawlSim *sim)
{
    if (--sim->open_chains == 0 && !sim->stepping) {
        pawl_entities_flush_destroyed(sim);
    }
}

/* Adds the target to the chain of relays now running. False if it is already in the chain or
 * destroyed, or the chain is too long. */
static bool enter_chain(PawlSim *sim, PawlEntity target)
{
    EntityCache *cache = &sim->cache[target.index];
    if (cache->relaying || cache->destroy_pending) {
        return false;
    }
    if (sim->relay_depth > PAWL_MAX_RELAYS) {
        pawl_sim_refuse(sim, "a chain of relays was cut at the limit of %d", PAWL_MAX_RELAYS);
        return false;
    }
    cache->relaying = true;
    sim->relay_depth++;
    pawl_chain_begin(sim);
    return true;
}

static void leave_chain(PawlSim *sim, PawlEntity target)
{
    sim->relay_depth--;
    sim->cache[target.index].relaying = false;
    pawl_chain_end(sim);
}

void pawl_hold(PawlSim *sim, PawlEntity target)
{
    ComponentIterator it = find_activatable(sim, target);
    if (it.component && it.component->mechanism->hold && enter_chain(sim, target)) {
        it.component->mechanism->hold(sim, target, it.row);
        leave_chain(sim, target);
    }
}

PawlResult pawl_activate(PawlSim *sim, PawlEntity target, const PawlActivation *activation)
{
    ComponentIterator it = find_activatable(sim, target);
    if (!it.component || is_too_old_to_activate(pawl_entity_kind(sim, target), sim->desc.level) ||
        !enter_chain(sim, target)) {
        return PAWL_NOTHING_TO_DO;
    }
    PawlResult result = it.component->mechanism->activate(sim, target, it.row, activation);
    if (result == PAWL_ACTIVATED) {
        PAWL_EMIT_ABOUT(sim, pawl_activated_event, target, activation->by, NULL);
    }
    leave_chain(sim, target);
    return result;
}

PawlResult pawl_activate_named(PawlSim *sim, const char *name, const PawlActivation *activation)
{
    const PawlValue names = {.type = PAWL_VALUE_STRING, .string = name};
    PawlResult result = PAWL_NOTHING_TO_DO;
    for (PawlNamed named = pawl_named(sim, &names); pawl_named_next(&named);) {
        result = combined_result(result, pawl_activate(sim, named.entity, activation));
    }
    return result;
}

static void run_mechanisms(PawlSim *sim, bool publish)
{
    uint64_t mask = publish ? sim->kinds->publishing : sim->kinds->stepping;
    for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
        if (!(sim->cache[slot].components & mask)) {
            continue;
        }
        PawlEntity entity = pawl_entity_at(sim, slot);
        for (ComponentIterator it = components_of(sim, entity, mask);
             next_component(&it) && !sim->cache[slot].destroy_pending;) {
            const PawlMechanism *mechanism = it.component->mechanism;
            (publish ? mechanism->publish : mechanism->step)(sim, entity, it.row);
        }
    }
}

void pawl_mechanisms_step(PawlSim *sim)
{
    pawl_firings_step(sim);
    run_mechanisms(sim, false);
}

void pawl_mechanisms_publish(PawlSim *sim)
{
    run_mechanisms(sim, true);
}

void pawl_mechanisms_touch(PawlSim *sim)
{
    PawlOverlapList overlaps = pawl_physics_update_overlaps(sim->physics);
    for (size_t i = 0; i < overlaps.count; i++) {
        const PawlOverlapEvent *overlap = &overlaps.items[i];
        PawlEntity self = pawl_entity_of(sim, overlap->trigger);
        PawlEntity visitor = pawl_entity_of(sim, overlap->visitor);
        for (ComponentIterator it = components_of(sim, self, sim->kinds->mechanisms);
             next_component(&it) && !sim->cache[self.index].destroy_pending;) {
            if (it.component->mechanism->touch) {
                it.component->mechanism->touch(sim, self, it.row, visitor, overlap->phase);
            }
        }
    }
}

bool pawl_is_switched(const PawlSim *sim, PawlEntity entity)
{
    for (ComponentIterator it = components_of(sim, entity, sim->kinds->mechanisms);
         next_component(&it);) {
        if (it.component->mechanism->is_switched) {
            return it.component->mechanism->is_switched(it.row);
        }
    }
    return false;
}

bool pawl_never_usable(const void *row)
{
    (void)row;
    return false;
}

bool pawl_is_usable(const PawlSim *sim, PawlEntity entity)
{
    ComponentIterator it = find_activatable(sim, entity);
    const PawlMechanism *mechanism = it.component ? it.component->mechanism : NULL;
    return mechanism && (!mechanism->is_usable || mechanism->is_usable(it.row));
}
