/* Entities' bodies, and other colliders that name an entity as their owner. */
#include "sim.h"

#include <pawl/game/body.h>

PawlBody pawl_entity_add_body(PawlSim *sim, PawlEntity entity, const PawlBodyDesc *desc)
{
    if (!entity_row(sim, entity)) {
        return (PawlBody){0};
    }
    PawlBodyDesc owned = *desc;
    owned.collider.owner = entity_handle(entity);
    PawlBody body = pawl_body_add(sim->physics, &owned, sim_fault(sim));
    if (body.generation) {
        pawl_entity_set_collider(sim, entity, pawl_body_collider(sim->physics, body));
        pawl_state_declare_write(sim->state);
    }
    return body;
}

PawlBody pawl_entity_body(const PawlSim *sim, PawlEntity entity)
{
    return pawl_collider_body(sim->physics, pawl_entity_collider(sim, entity));
}

void pawl_entities_adopt_collider(void *user, PawlCollider collider, PawlHandle previous_owner)
{
    PawlSim *sim = user;
    sim->no_extra_colliders = false;
    EntityRow *owner = entity_row(sim, pawl_entity_of(sim, collider));
    bool moves_itself = pawl_collider_body(sim->physics, collider).generation ||
                        pawl_collider_character(sim->physics, collider).generation;
    if (!owner || !moves_itself || pawl_collider_exists(sim->physics, owner->collider)) {
        return;
    }
    EntityRow *previous = pawl_table_get(sim->entities, previous_owner);
    if (previous && pawl_collider_equal(previous->collider, collider)) {
        previous->collider = (PawlCollider){0};
    }
    owner->collider = collider;
    pawl_state_declare_write(sim->state);
}

void pawl_entities_remove_extra_colliders(PawlSim *sim)
{
    if (sim->no_extra_colliders) {
        return;
    }
    sim->no_extra_colliders = true;
    for (uint32_t slot = 0; slot < pawl_collider_slots(sim->physics); slot++) {
        PawlCollider collider = pawl_collider_at(sim->physics, slot);
        PawlEntity owner = pawl_entity_of(sim, collider);
        const EntityRow *row = entity_row(sim, owner);
        if (!row || pawl_collider_equal(row->collider, collider)) {
            continue;
        }
        if (sim->cache[owner.index].destroy_pending) {
            pawl_collider_remove(sim->physics, collider);
        } else {
            sim->no_extra_colliders = false;
        }
    }
}
