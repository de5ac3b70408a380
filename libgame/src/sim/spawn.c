/* Entities spawned from templates. The state holds only the template's id and the place; what
 * pawl_entity_def returns is a cache, built from those. */
#include "sim.h"

#include <pawl/core/text.h>

#include <math.h>
#include <string.h>

static const PawlField spawn_fields[] = {
    PAWL_FIELD(SpawnRow, template_id, PAWL_U32),
    PAWL_FIELD_RANGE(SpawnRow, at, PAWL_VEC3, -PAWL_MAX_COORDINATE, PAWL_MAX_COORDINATE),
    PAWL_FIELD(SpawnRow, yaw, PAWL_F32),
};
static const PawlRowType spawn_type = PAWL_ROW_TYPE(SpawnRow, spawn_fields);

/* NULL unless the entity in this slot came from a template. */
static SpawnRow *spawn_row(const PawlTable *spawns, uint32_t slot)
{
    SpawnRow *row = spawns && slot < spawns->count ? pawl_table_row(spawns, slot) : NULL;
    return row && row->template_id ? row : NULL;
}

static void fill_cache(PawlSim *sim, uint32_t slot)
{
    const SpawnRow *row = spawn_row(sim->spawns, slot);
    if (row) {
        const Template *from = pawl_template_find(sim->content, row->template_id);
        SpawnCache *cache = &sim->spawn_cache[slot];
        *cache = (SpawnCache){.kind = from->kind, .def = from->def};
        cache->def.at = row->at;
        cache->def.yaw = row->yaw;
    }
}

static void rebuild_cache(void *user)
{
    PawlSim *sim = user;
    for (uint32_t slot = 0; slot < sim->spawns->count; slot++) {
        fill_cache(sim, slot);
    }
}

static bool check_candidate(void *user, const PawlState *candidate, PawlError *error)
{
    const PawlSim *sim = user;
    const PawlTable *spawns = pawl_state_table(candidate, sim->spawns->index);
    const PawlTable *entities = pawl_state_table(candidate, sim->entities->index);
    for (uint32_t slot = 0; slot < spawns->count; slot++) {
        const SpawnRow *row = spawn_row(spawns, slot);
        const EntityRow *entity = pawl_table_get(entities, pawl_table_handle(entities, slot));
        bool fits = entity && !entity->def;
        if (row && (!fits || !pawl_template_find(sim->content, row->template_id))) {
            char path[sizeof error->path];
            pawl_format(path, sizeof path, "%s[%u].template_id", spawns->name, slot);
            return pawl_fail(error, PAWL_CAUSE_CONTENT, path, "%s",
                             fits ? "neither the game nor the level has that template"
                                  : "that entity does not exist, or is one of the level's");
        }
    }
    return true;
}

bool pawl_spawns_create(PawlSim *sim, PawlError *error)
{
    if (sim->content->template_count == 0) {
        return true;
    }
    uint32_t capacity = sim->entities->capacity;
    const PawlTableDesc table = {.name = "spawn", .type = &spawn_type, .capacity = capacity};
    const PawlStateHooks hooks = {.check = check_candidate, .restored = rebuild_cache, .user = sim};
    sim->spawn_cache = pawl_arena_alloc(&sim->arena, capacity, sizeof *sim->spawn_cache);
    if (!sim->spawn_cache) {
        return pawl_fail_memory(error);
    }
    sim->spawns = pawl_state_add_table(sim->state, &table, error);
    return sim->spawns && pawl_state_add_hooks(sim->state, &hooks, error);
}

const SpawnCache *pawl_spawn_at(const PawlSim *sim, uint32_t slot)
{
    return spawn_row(sim->spawns, slot) ? &sim->spawn_cache[slot] : NULL;
}

void pawl_spawn_forget(PawlSim *sim, uint32_t slot)
{
    SpawnRow *row = spawn_row(sim->spawns, slot);
    if (row) {
        *row = (SpawnRow){0};
    }
}

uint32_t pawl_entity_origin(const PawlSim *sim, PawlEntity entity)
{
    const SpawnRow *row = spawn_row(sim->spawns, entity.index);
    return row ? row->template_id : entity_row(sim, entity)->def;
}

const PawlEntityDef *pawl_origin_def(const PawlSim *sim, uint32_t origin)
{
    const PawlLevel *level = sim->desc.level;
    if (origin && origin <= level->entity_count) {
        return &level->entities[origin - 1];
    }
    const Template *from = pawl_template_find(sim->content, origin);
    return from ? &from->def : NULL;
}

const char *pawl_entity_template(const PawlSim *sim, PawlEntity entity)
{
    const SpawnCache *spawned = entity_row(sim, entity) ? pawl_spawn_at(sim, entity.index) : NULL;
    return spawned ? spawned->def.name : NULL;
}

static bool is_in_range(PawlVec3 at, float yaw)
{
    return fabsf(at.x) <= PAWL_MAX_COORDINATE && fabsf(at.y) <= PAWL_MAX_COORDINATE &&
           fabsf(at.z) <= PAWL_MAX_COORDINATE && isfinite(yaw);
}

/* Leaves the reason in `sim->fault` if any part of the entity could not be added. */
static PawlEntity instantiate(PawlSim *sim, const Template *from, PawlVec3 at, float yaw)
{
    PawlEntity entity = pawl_entity_acquire(sim);
    if (!entity.generation) {
        return entity;
    }
    while (sim->spawns->count <= entity.index) {
        pawl_table_push(sim->spawns);
    }
    *(SpawnRow *)pawl_table_row(sim->spawns, entity.index) =
        (SpawnRow){.template_id = from->id, .at = at, .yaw = yaw};
    fill_cache(sim, entity.index);
    if (from->kind->spawn) {
        from->kind->spawn(sim, entity, &sim->spawn_cache[entity.index].def);
    }
    return entity;
}

/* Counts the refusal. While the simulation is being created, it also fails that. */
static PawlEntity refuse(PawlSim *sim, const char *name, PawlCause cause, const char *why)
{
    pawl_sim_refuse(sim, "\"%s\" could not be spawned: %s", name, why);
    pawl_fail(sim_fault(sim), cause, NULL, "\"%s\" could not be spawned: %s", name, why);
    return (PawlEntity){0};
}

PawlEntity pawl_spawn(PawlSim *sim, const char *name, PawlVec3 at, float yaw)
{
    PAWL_STANDARD_FLOATS;
    name = name ? name : "";
    const Template *from = pawl_template_find(sim->content, pawl_template_id(name));
    if (!from || strcmp(from->def.name, name) != 0) {
        return refuse(sim, name, PAWL_CAUSE_USAGE, "no template has that name");
    }
    if (!is_in_range(at, yaw)) {
        return refuse(sim, name, PAWL_CAUSE_USAGE, "its place or yaw is out of range");
    }
    if (from->kind->actor && sim->desc.no_actors) {
        return (PawlEntity){0};
    }
    pawl_state_declare_write(sim->state);
    const PawlError earlier = sim->fault;
    uint32_t refusals = sim->refusals;
    sim->fault.cause = PAWL_CAUSE_NONE;
    PawlEntity entity = instantiate(sim, from, at, yaw);
    const PawlError fault = sim->fault;
    sim->fault = earlier;
    if (fault.cause != PAWL_CAUSE_NONE) {
        pawl_entity_destroy(sim, entity);
        sim->refusals = refusals; /* the parts' refusals become one that names the template */
        return refuse(sim, name, fault.cause, fault.message);
    }
    PAWL_EMIT(sim, pawl_spawned_event, {.entity = entity, .position = at, .text = from->def.name});
    return entity;
}
