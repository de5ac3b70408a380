/* The simulation's tables: their layout, what a loaded block must satisfy, and the caches over
 * them. */
#include "sim.h"

#include <pawl/core/text.h>

#include <string.h>

static const PawlField world_fields[] = {
    PAWL_FIELD(WorldRow, random, PAWL_U64),
    PAWL_FIELD(WorldRow, steps, PAWL_U32),
    PAWL_FIELD(WorldRow, deaths, PAWL_U32),
    PAWL_FIELD_RANGE(WorldRow, outcome, PAWL_U32, PAWL_PLAYING, PAWL_COMPLETE),
    PAWL_FIELD(WorldRow, exit, PAWL_U32),
    PAWL_FIELD(WorldRow, focus, PAWL_VEC3),
    PAWL_FIELD(WorldRow, padding, PAWL_PADDING),
};
static const PawlRowType world_type = PAWL_ROW_TYPE(WorldRow, world_fields);

static const PawlField seat_fields[] = {
    PAWL_FIELD_ENTITY(SeatRow, player),
    PAWL_FIELD_STRUCT(SeatRow, input, &pawl_kept_input_type),
};
static const PawlRowType seat_type = PAWL_ROW_TYPE(SeatRow, seat_fields);

static const PawlField match_fields[] = {
    PAWL_FIELD(MatchRow, occupants, PAWL_U32),
    PAWL_FIELD_STRUCT(MatchRow, keys, &pawl_keys_type),
};
static const PawlRowType match_type = PAWL_ROW_TYPE(MatchRow, match_fields);

static const PawlField entity_fields[] = {
    PAWL_FIELD(EntityRow, generation, PAWL_U32),
    PAWL_FIELD(EntityRow, def, PAWL_U32),
    PAWL_FIELD_INTO(EntityRow, collider, PAWL_WEAK_HANDLE, PAWL_COLLIDER_TABLE),
    PAWL_FIELD(EntityRow, teleports, PAWL_U32),
};
static const PawlRowType entity_type = PAWL_ROW_TYPE(EntityRow, entity_fields);

static bool refuse(PawlError *error, const PawlTable *table, uint32_t index, const char *field,
                   const char *cause)
{
    char path[sizeof error->path];
    pawl_format(path, sizeof path, "%s[%u]%s", table->name, index, field);
    return pawl_fail(error, PAWL_CAUSE_CONTENT, path, "%s", cause);
}

static bool check_component(PawlSim *sim, const PawlComponent *component, const PawlTable *table,
                            const PawlTable *entities, PawlError *error)
{
    memset(sim->seen, 0, entities->count);
    for (uint32_t i = 0; i < table->count && !table->left_out_because; i++) {
        const ComponentHeader *header = pawl_table_get(table, pawl_table_handle(table, i));
        if (!header) {
            continue;
        }
        if (!pawl_table_handle(entities, header->entity).generation) {
            return refuse(error, table, i, ".entity", "that entity does not exist");
        }
        if (sim->seen[header->entity]) {
            return refuse(error, table, i, ".entity", "that entity already has this component");
        }
        sim->seen[header->entity] = true;
        if (component->check && !component->check(sim, header + 1)) {
            return refuse(error, table, i, "", "its values do not fit each other or this level");
        }
    }
    return true;
}

static bool check_candidate(void *user, const PawlState *candidate, PawlError *error)
{
    PawlSim *sim = user;
    size_t defs = sim->desc.level->entity_count;
    const PawlTable *world = pawl_state_find_table(candidate, "world");
    uint32_t exit = ((const WorldRow *)world->rows)->exit;
    if (exit && !pawl_origin_def(sim, exit)) {
        return refuse(error, world, 0, ".exit", "the level has no such entity");
    }
    const PawlTable *entities = pawl_state_table(candidate, sim->entities->index);
    memset(sim->seen, 0, defs);
    for (uint32_t i = 0; i < entities->count; i++) {
        uint32_t def = ((const EntityRow *)entities->rows)[i].def;
        if (def > defs || (def && sim->seen[def - 1])) {
            return refuse(error, entities, i, ".def",
                          "the level has no such entity, or it exists twice");
        }
        if (def) {
            sim->seen[def - 1] = true;
        }
    }
    for (uint32_t i = 0; i < sim->kinds->component_count; i++) {
        const PawlTable *table = pawl_state_table(candidate, sim->stores[i].table->index);
        if (!check_component(sim, sim->kinds->components[i].component, table, entities, error)) {
            return false;
        }
    }
    return true;
}

static void rebuild_caches(void *user)
{
    PawlSim *sim = user;
    const EntityRow *entities = sim->entities->rows;
    memset(sim->cache, 0, sim->entities->count * sizeof *sim->cache);
    sim->pending_destroys = 0;
    sim->no_extra_colliders = false;
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        memcpy(&sim->applied_inputs[seat], sim->seats[seat].input, sizeof(KeptInput));
    }
    for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
        if (entities[slot].def) {
            sim->slot_of_def[entities[slot].def - 1] = slot;
        }
    }
    for (uint32_t number = 0; number < sim->kinds->component_count; number++) {
        const ComponentStore *store = &sim->stores[number];
        if (store->table->left_out_because) {
            store->table->count = store->table->first_free = 0;
        }
        for (uint32_t i = 0; i < store->table->count; i++) {
            const ComponentHeader *header = pawl_table_row(store->table, i);
            if (header->generation & 1) {
                sim->cache[header->entity].components |= UINT64_C(1) << number;
                store->rows[header->entity] = i;
            }
        }
    }
    pawl_events_clear(sim);
}

static bool add_component_tables(PawlSim *sim, uint32_t capacity, PawlError *error)
{
    for (uint32_t i = 0; i < sim->kinds->component_count; i++) {
        const RegisteredComponent *entry = &sim->kinds->components[i];
        const PawlTableDesc desc = {
            .name = entry->component->name,
            .type = &entry->row_type,
            .capacity = entry->component->capacity ? entry->component->capacity : capacity,
            .pooled = true,
            .left_out_because = entry->component->left_out_because,
        };
        sim->stores[i].rows = pawl_arena_alloc(&sim->arena, capacity, sizeof(uint32_t));
        if (!(sim->stores[i].table = pawl_state_add_table(sim->state, &desc, error))) {
            return false;
        }
    }
    return true;
}

bool pawl_sim_add_tables(PawlSim *sim, uint32_t capacity, PawlError *error)
{
    uint32_t players = sim->desc.players;
    const PawlTableDesc descs[] = {
        {"world", &world_type, .capacity = 1, .count = 1, .fixed = true},
        {"seat", &seat_type, .capacity = players, .count = players, .fixed = true,
         .one_row_for = "players"},
        {PAWL_ENTITY_TABLE, &entity_type, .capacity = capacity, .pooled = true},
        {"pawl_match", &match_type, .capacity = 1, .count = 1, .fixed = true},
    };
    PawlTable *tables[PAWL_COUNT(descs)] = {0};
    for (size_t i = 0; i < PAWL_COUNT(descs) - !sim->desc.open_seats; i++) {
        if (!(tables[i] = pawl_state_add_table(sim->state, &descs[i], error))) {
            return false;
        }
    }
    sim->world = tables[0]->rows;
    sim->seats = tables[1]->rows;
    sim->entities = tables[2];
    sim->match = tables[3] ? tables[3]->rows : NULL;
    sim->cache = pawl_arena_alloc(&sim->arena, capacity, sizeof *sim->cache);
    sim->seen = pawl_arena_alloc(&sim->arena, capacity, sizeof *sim->seen);
    sim->slot_of_def =
        pawl_arena_alloc(&sim->arena, sim->desc.level->entity_count, sizeof(uint32_t));
    return add_component_tables(sim, capacity, error) &&
           (!sim->arena.failed || pawl_fail_memory(error)) &&
           pawl_state_add_hooks(
               sim->state,
               &(PawlStateHooks){.check = check_candidate, .restored = rebuild_caches, .user = sim},
               error);
}
