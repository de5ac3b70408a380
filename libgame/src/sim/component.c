#include "sim.h"

const PawlCapability pawl_collects = {"collects"};
const PawlCapability pawl_rides = {"rides"};

static bool has(const PawlSim *sim, PawlEntity entity, int number)
{
    return number != NOT_REGISTERED && entity_row(sim, entity) &&
           sim->cache[entity.index].components >> number & 1;
}

void *pawl_get(const PawlSim *sim, PawlEntity entity, const PawlComponent *component)
{
    int number = registered_number(sim->kinds, component);
    return has(sim, entity, number) ? component_row(sim, entity.index, number) : NULL;
}

void *pawl_add(PawlSim *sim, PawlEntity entity, const PawlComponent *component)
{
    int number = registered_number(sim->kinds, component);
    if (number == NOT_REGISTERED) {
        pawl_sim_refuse(sim, "the component %s is not registered", component->name);
        pawl_fail(sim_fault(sim), PAWL_CAUSE_USAGE, NULL, "the component %s is not registered",
                  component->name);
        return NULL;
    }
    if (entity_row(sim, entity) && !has(sim, entity, number)) {
        const ComponentStore *store = &sim->stores[number];
        PawlHandle handle = pawl_table_acquire(store->table);
        ComponentHeader *header = pawl_table_get(store->table, handle);
        if (!header) {
            pawl_sim_refuse(sim, "there was no room for another %s: the limit is %u",
                            component->name, store->table->capacity);
            pawl_fail(sim_fault(sim), PAWL_CAUSE_MEMORY, NULL, "all %u rows of %s are in use",
                      store->table->capacity, component->name);
            return NULL;
        }
        header->entity = entity.index;
        store->rows[entity.index] = handle.index;
        sim->cache[entity.index].components |= UINT64_C(1) << number;
    }
    return pawl_get(sim, entity, component);
}

bool pawl_remove(PawlSim *sim, PawlEntity entity, const PawlComponent *component)
{
    int number = registered_number(sim->kinds, component);
    if (number == NOT_REGISTERED || !has(sim, entity, number)) {
        return false;
    }
    const ComponentStore *store = &sim->stores[number];
    sim->cache[entity.index].components &= ~(UINT64_C(1) << number);
    return pawl_table_release(store->table,
                              pawl_table_handle(store->table, store->rows[entity.index]));
}

PawlQuery pawl_query(const PawlSim *sim, const PawlComponent *component, const PawlComponent *also)
{
    int number = registered_number(sim->kinds, component);
    return (PawlQuery){.sim = sim,
                       .table = number == NOT_REGISTERED ? NULL : sim->stores[number].table,
                       .also = also};
}

bool pawl_query_next(PawlQuery *query)
{
    while (query->table && query->next < query->table->count) {
        ComponentHeader *header = pawl_table_row(query->table, query->next++);
        if (header->generation & 1) {
            query->entity = pawl_entity_at(query->sim, header->entity);
            query->row = header + 1;
            query->other = query->also ? pawl_get(query->sim, query->entity, query->also) : NULL;
            if (query->other || !query->also) {
                return true;
            }
        }
    }
    return false;
}

uint32_t pawl_component_count(const PawlSim *sim, const PawlComponent *component)
{
    uint32_t count = 0;
    for (PawlQuery query = pawl_query(sim, component, NULL); pawl_query_next(&query);) {
        count++;
    }
    return count;
}

PawlAnswer pawl_ask(const PawlSim *sim, PawlEntity entity, const PawlCapability *capability)
{
    for (ComponentIterator it = components_of(sim, entity, UINT64_MAX); next_component(&it);) {
        const PawlOffer *offers = it.component->offers;
        for (size_t i = 0; i < PAWL_COUNT(it.component->offers) && offers[i].capability; i++) {
            if (offers[i].capability == capability) {
                return (PawlAnswer){offers[i].methods, it.row};
            }
        }
    }
    return (PawlAnswer){0};
}
