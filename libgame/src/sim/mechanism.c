/* Activating, stepping and touching mechanisms, whatever they are. */
#include "sim.h"

const PawlMechanism *pawl_entity_mechanism(const PawlSim *sim, PawlEntity entity)
{
    Part part = parts_of(sim, entity, sim->kinds->mechanisms);
    return next_part(&part) ? part.component->mechanism : NULL;
}

/* Its component is NULL if nothing of the entity can be activated. */
static Part activatable_part(const PawlSim *sim, PawlEntity entity)
{
    for (Part part = parts_of(sim, entity, sim->kinds->mechanisms); next_part(&part);) {
        if (part.component->mechanism->activate) {
            return part;
        }
    }
    return (Part){0};
}

/* Adds the target to the chain of relays now running. False if it is in it already, or cannot be.
 */
static bool enter_chain(PawlSim *sim, PawlEntity target)
{
    EntityCache *cache = &sim->cache[target.index];
    if (cache->relaying || cache->doomed) {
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
    Part part = activatable_part(sim, target);
    if (part.component && part.component->mechanism->hold && enter_chain(sim, target)) {
        part.component->mechanism->hold(sim, target, part.row);
        leave_chain(sim, target);
    }
}

PawlResult pawl_activate(PawlSim *sim, PawlEntity target, const PawlActivation *activation)
{
    Part part = activatable_part(sim, target);
    if (!part.component || !enter_chain(sim, target)) {
        return PAWL_NOTHING_TO_DO;
    }
    PawlResult result = part.component->mechanism->activate(sim, target, part.row, activation);
    leave_chain(sim, target);
    if (result == PAWL_ACTIVATED) {
        PAWL_EMIT_ABOUT(sim, pawl_activated_event, target, activation->by, NULL);
    }
    if (!sim->stepping && sim->relay_depth == 0) {
        pawl_entities_bury_doomed(sim);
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
        for (Part part = parts_of(sim, entity, mask);
             next_part(&part) && !sim->cache[slot].doomed;) {
            const PawlMechanism *mechanism = part.component->mechanism;
            (publish ? mechanism->publish : mechanism->step)(sim, entity, part.row);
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
        for (Part part = parts_of(sim, self, sim->kinds->mechanisms);
             next_part(&part) && !sim->cache[self.index].doomed;) {
            if (part.component->mechanism->touch) {
                part.component->mechanism->touch(sim, self, part.row, visitor, overlap->phase);
            }
        }
    }
}

bool pawl_is_usable(const PawlSim *sim, PawlEntity entity)
{
    Part part = activatable_part(sim, entity);
    const PawlMechanism *mechanism = part.component ? part.component->mechanism : NULL;
    return mechanism && (!mechanism->is_usable || mechanism->is_usable(part.row));
}
