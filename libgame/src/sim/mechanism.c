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
    return true;
}

static void leave_chain(PawlSim *sim, PawlEntity target)
{
    sim->relay_depth--;
    sim->cache[target.index].relaying = false;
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
    if (!it.component || !enter_chain(sim, target)) {
        return PAWL_NOTHING_TO_DO;
    }
    PawlResult result = it.component->mechanism->activate(sim, target, it.row, activation);
    leave_chain(sim, target);
    if (result == PAWL_ACTIVATED) {
        PAWL_EMIT_ABOUT(sim, pawl_activated_event, target, activation->by, NULL);
    }
    if (!sim->stepping && sim->relay_depth == 0) {
        pawl_entities_flush_destroyed(sim);
    }
    return result;
}

PawlResult pawl_activate_named(PawlSim *sim, const char *name, const PawlActivation *activation)
{
    return pawl_activate(sim, pawl_entity_named(sim, name), activation);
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

bool pawl_is_usable(const PawlSim *sim, PawlEntity entity)
{
    ComponentIterator it = find_activatable(sim, entity);
    const PawlMechanism *mechanism = it.component ? it.component->mechanism : NULL;
    return mechanism && (!mechanism->is_usable || mechanism->is_usable(it.row));
}
