#include "sim.h"

PawlEntity pawl_entity_acquire(PawlSim *sim)
{
    PawlHandle handle = pawl_table_acquire(sim->entities);
    if (handle.generation) {
        sim->cache[handle.index] = (EntityCache){0};
    } else {
        pawl_fail(sim_fault(sim), PAWL_CAUSE_MEMORY, NULL, "all %u entities are in use",
                  sim->entities->capacity);
    }
    return (PawlEntity){handle.index, handle.generation};
}

PawlEntity pawl_entity_create(PawlSim *sim)
{
    PawlEntity entity = pawl_entity_acquire(sim);
    if (entity.generation) {
        PAWL_EMIT(sim, pawl_spawned_event, {.entity = entity});
    } else {
        pawl_sim_refuse(sim, "there was no room for another entity: the limit is %u",
                        sim->entities->capacity);
    }
    return entity;
}

static void free_entity(PawlSim *sim, PawlEntity entity)
{
    for (ComponentIterator it = components_of(sim, entity, UINT64_MAX); next_component(&it);) {
        pawl_remove(sim, entity, it.component);
    }
    pawl_entity_set_collider(sim, entity, (PawlCollider){0});
    pawl_spawn_forget(sim, entity.index);
    pawl_table_release(sim->entities, entity_handle(entity));
}

void pawl_entity_destroy(PawlSim *sim, PawlEntity entity)
{
    if (!entity_row(sim, entity) || sim->cache[entity.index].destroy_pending) {
        return;
    }
    sim->cache[entity.index].destroy_pending = true;
    sim->pending_destroys++;
    pawl_state_declare_write(sim->state);
    if (!sim->stepping && sim->open_chains == 0) {
        pawl_entities_flush_destroyed(sim);
    }
}

void pawl_entities_flush_destroyed(PawlSim *sim)
{
    if (sim->pending_destroys > 0) {
        pawl_entities_remove_extra_colliders(sim);
    }
    for (uint32_t slot = 0; sim->pending_destroys > 0; slot++) {
        if (sim->cache[slot].destroy_pending) {
            sim->cache[slot].destroy_pending = false;
            sim->pending_destroys--;
            free_entity(sim, pawl_entity_at(sim, slot));
        }
    }
}

bool pawl_entity_exists(const PawlSim *sim, PawlEntity entity)
{
    return entity_row(sim, entity) != NULL;
}

uint32_t pawl_entity_slots(const PawlSim *sim)
{
    return sim->entities->count;
}

uint32_t pawl_entity_capacity(const PawlSim *sim)
{
    return sim->entities->capacity;
}

PawlEntity pawl_entity_at(const PawlSim *sim, uint32_t slot)
{
    PawlHandle handle = pawl_table_handle(sim->entities, slot);
    return (PawlEntity){handle.index, handle.generation};
}

PawlEntity pawl_entity_of_def(const PawlSim *sim, size_t index)
{
    PawlEntity entity = pawl_entity_at(
        sim, index < sim->desc.level->entity_count ? sim->slot_of_def[index] : UINT32_MAX);
    const EntityRow *row = entity_row(sim, entity);
    return row && row->def == index + 1 ? entity : (PawlEntity){0};
}

PawlEntity pawl_entity_named(const PawlSim *sim, const char *name)
{
    const Names *names = &sim->content->names.entities;
    PawlEntity entity = {0};
    for (uint32_t i = pawl_names_first(names, name); i != NO_OWNER && !entity.generation;
         i = names->next[i]) {
        entity = pawl_entity_of_def(sim, i);
    }
    return entity;
}

const PawlEntityDef *pawl_entity_def(const PawlSim *sim, PawlEntity entity)
{
    const EntityRow *row = entity_row(sim, entity);
    if (row && row->def) {
        return &sim->desc.level->entities[row->def - 1];
    }
    const SpawnCache *spawned = row ? pawl_spawn_at(sim, entity.index) : NULL;
    return spawned ? &spawned->def : NULL;
}

const PawlValue *pawl_entity_properties(const PawlSim *sim, PawlEntity entity)
{
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    return def ? &def->properties : NULL;
}

const PawlKind *pawl_entity_kind(const PawlSim *sim, PawlEntity entity)
{
    const EntityRow *row = entity_row(sim, entity);
    if (row && row->def) {
        return sim->content->kinds[row->def - 1];
    }
    const SpawnCache *spawned = row ? pawl_spawn_at(sim, entity.index) : NULL;
    return spawned ? spawned->kind : NULL;
}

PawlVec3 pawl_entity_size(const PawlSim *sim, PawlEntity entity)
{
    PAWL_STANDARD_FLOATS;
    const PawlKind *kind = pawl_entity_kind(sim, entity);
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    if (def && def->brush_count) {
        PawlBounds bounds = pawl_entity_def_bounds(def);
        return glms_vec3_sub(bounds.max, bounds.min);
    }
    return pawl_value_vec3(pawl_entity_properties(sim, entity), "size",
                           kind ? kind->size : glms_vec3_zero());
}

void pawl_entity_set_collider(PawlSim *sim, PawlEntity entity, PawlCollider collider)
{
    EntityRow *row = entity_row(sim, entity);
    if (!pawl_collider_equal(row->collider, collider)) {
        pawl_collider_remove(sim->physics, row->collider);
        row->collider = collider;
    }
}

PawlCollider pawl_entity_add_collider(PawlSim *sim, PawlEntity entity, const PawlColliderDesc *desc)
{
    if (!entity_row(sim, entity)) {
        return (PawlCollider){0};
    }
    PawlColliderDesc owned = *desc;
    owned.owner = entity_handle(entity);
    PawlCollider collider = pawl_collider_add(sim->physics, &owned, sim_fault(sim));
    pawl_entity_set_collider(sim, entity, collider);
    return collider;
}

PawlCollider pawl_entity_add_sensor(PawlSim *sim, PawlEntity entity, PawlVec3 centre, PawlVec3 size,
                                    uint32_t layer, uint32_t mask)
{
    PAWL_STANDARD_FLOATS;
    return pawl_entity_add_collider(sim, entity,
                                    &(PawlColliderDesc){.shape = pawl_shape_box(size),
                                                        .centre = centre,
                                                        .role = PAWL_ROLE_TRIGGER,
                                                        .layer = layer,
                                                        .mask = mask});
}

PawlCollider pawl_entity_collider(const PawlSim *sim, PawlEntity entity)
{
    const EntityRow *row = entity_row(sim, entity);
    return row ? row->collider : (PawlCollider){0};
}

PawlEntity pawl_entity_of(const PawlSim *sim, PawlCollider collider)
{
    PawlHandle owner = pawl_collider_owner(sim->physics, collider);
    return (PawlEntity){owner.index, owner.generation};
}

/* As in BrushColliders; SIZE_MAX unless it is a static. */
static size_t source_of(const PawlSim *sim, PawlCollider collider)
{
    const BrushColliders *solids = &sim->content->brush_colliders;
    bool known =
        pawl_collider_is_static(collider) && collider.index < pawl_statics_count(solids->statics);
    return known ? solids->sources[collider.index] : SIZE_MAX;
}

const PawlBrush *pawl_brush_of(const PawlSim *sim, PawlCollider collider)
{
    size_t source = source_of(sim, collider);
    return source < sim->desc.level->brush_count ? &sim->desc.level->brushes[source] : NULL;
}

const char *pawl_surface_of(const PawlSim *sim, PawlCollider collider, PawlVec3 place)
{
    const PawlLevel *level = sim->desc.level;
    size_t source = source_of(sim, collider);
    if (source == SIZE_MAX || source < level->brush_count) {
        return source == SIZE_MAX ? NULL : level->brushes[source].surface;
    }
    source -= level->brush_count;
    if (source < level->terrain_count) {
        return pawl_terrain_surface(&level->terrains[source], place.x, place.z);
    }
    const PawlLevelMesh *mesh = &level->meshes[source - level->terrain_count];
    return mesh->surface ? mesh->surface : mesh->material;
}

PawlVec3 pawl_entity_position(const PawlSim *sim, PawlEntity entity)
{
    PawlCollider collider = pawl_entity_collider(sim, entity);
    if (pawl_collider_exists(sim->physics, collider)) {
        return pawl_collider_centre(sim->physics, collider);
    }
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    return def ? def->at : glms_vec3_zero();
}

PawlVec3 pawl_entity_feet(const PawlSim *sim, PawlEntity entity)
{
    PawlVec3 feet = pawl_entity_position(sim, entity);
    PawlCollider collider = pawl_entity_collider(sim, entity);
    if (pawl_collider_exists(sim->physics, collider)) {
        feet.y = pawl_collider_bounds(sim->physics, collider).min.y;
    }
    return feet;
}

void pawl_entity_teleport(PawlSim *sim, PawlEntity entity, PawlVec3 feet)
{
    PAWL_STANDARD_FLOATS;
    EntityRow *row = entity_row(sim, entity);
    PawlColliderDesc collider;
    if (row && pawl_collider_get(sim->physics, row->collider, &collider)) {
        pawl_state_declare_write(sim->state);
        feet.y += collider.shape.kind == PAWL_SHAPE_COMPOUND
                      ? collider.centre.y - pawl_entity_feet(sim, entity).y
                      : collider.shape.half_extents.y;
        row->teleports += pawl_collider_teleport(sim->physics, row->collider, feet);
    }
}
