/* Firing: passing an activation on to the entities that one names, now or after a delay. Delayed
 * firings wait in a table of their own, in the order fired, which only a level with delays has. */
#include "sim.h"

#include <pawl/core/text.h>

#include <string.h>

enum {
    SPARE_FIRINGS = 256,
    MOST_FIRINGS_OF_ONE = 1024,
    MOST_FIRINGS = 65536,
    LEAST_BRANCHES = 65536,
    BRANCHES_PER_ENTITY = 16,
};

typedef struct PendingFiring {
    uint32_t due;    /* the step in which it happens */
    uint32_t origin; /* the pawl_entity_origin of what fired */
    PawlEntity entity, by;
    PawlKeys keys;
} PendingFiring;

static const PawlField pending_fields[] = {
    PAWL_FIELD(PendingFiring, due, PAWL_U32),  PAWL_FIELD(PendingFiring, origin, PAWL_U32),
    PAWL_FIELD_ENTITY(PendingFiring, entity),  PAWL_FIELD_ENTITY(PendingFiring, by),
    PAWL_FIELD(PendingFiring, keys, PAWL_U32),
};
static const PawlRowType pending_type = PAWL_ROW_TYPE(PendingFiring, pending_fields);

PawlNamed pawl_named(const PawlSim *sim, const PawlValue *names)
{
    return (PawlNamed){.sim = sim, .names = names, .next_def = NO_OWNER};
}

bool pawl_named_next(PawlNamed *named)
{
    const Names *all = &named->sim->content->names.entities;
    for (;;) {
        if (named->next_def == NO_OWNER) {
            const char *name = pawl_name_at(named->names, named->next_name++);
            if (!name) {
                return false;
            }
            named->next_def = pawl_names_first(all, name);
            continue;
        }
        named->def = named->next_def;
        named->next_def = all->next[named->def];
        named->entity = pawl_entity_of_def(named->sim, named->def);
        if (named->entity.generation && !named->sim->cache[named->entity.index].destroy_pending) {
            return true;
        }
    }
}

PawlLogic pawl_entity_logic(const PawlSim *sim, PawlEntity entity)
{
    return pawl_logic_of(pawl_entity_kind(sim, entity), pawl_entity_def(sim, entity));
}

/* Chains that fork and join again take time that doubles with each fork, so a step may take only
 * so many branches after a firing's first. */
static bool may_branch(PawlSim *sim)
{
    uint32_t most = LEAST_BRANCHES + BRANCHES_PER_ENTITY * (uint32_t)sim->desc.level->entity_count;
    if (sim->branches == most) {
        pawl_sim_refuse(sim, "targets were cut off at the limit of %u in a step", most);
    }
    sim->branches += sim->branches <= most;
    return sim->branches <= most;
}

static PawlResult fire_now(PawlSim *sim, PawlEntity entity, const PawlValue *properties,
                           const PawlActivation *activation)
{
    PawlResult result = PAWL_NOTHING_TO_DO;
    pawl_chain_begin(sim);
    const char *message = pawl_value_string(properties, "message", "");
    if (message[0]) {
        PAWL_EMIT_ABOUT(sim, pawl_message_event, entity, activation->by, message);
        result = PAWL_ACTIVATED;
    }
    for (PawlNamed named = pawl_named(sim, pawl_value_member(properties, "remove"));
         pawl_named_next(&named);) {
        pawl_entity_destroy(sim, named.entity);
        result = PAWL_ACTIVATED;
    }
    bool is_first = true;
    for (PawlNamed named = pawl_named(sim, pawl_value_member(properties, "target"));
         pawl_named_next(&named) && (is_first || may_branch(sim)); is_first = false) {
        result = combined_result(result, pawl_activate(sim, named.entity, activation));
    }
    pawl_chain_end(sim);
    return result;
}

static uint32_t delay_steps(const PawlKind *kind, const PawlValue *properties)
{
    return pawl_kind_fires(kind) ? pawl_steps_in(pawl_value_float(properties, "delay", 0)) : 0;
}

PawlResult pawl_fire(PawlSim *sim, PawlEntity entity, const PawlActivation *activation)
{
    PAWL_STANDARD_FLOATS;
    const PawlKind *kind = pawl_entity_kind(sim, entity);
    if (!pawl_kind_fires(kind)) {
        return PAWL_NOTHING_TO_DO;
    }
    const PawlValue *properties = pawl_entity_properties(sim, entity);
    uint32_t steps = delay_steps(kind, properties);
    if (steps == 0) {
        return fire_now(sim, entity, properties, activation);
    }
    PendingFiring *pending = pawl_table_push(sim->firings);
    if (!pending) {
        pawl_sim_refuse(sim, "there was no room for another delayed firing: the limit is %u",
                        sim->firings->capacity);
        return PAWL_NOTHING_TO_DO;
    }
    pawl_state_declare_write(sim->state);
    *pending = (PendingFiring){
        .due = sim_next_step(sim) + steps - 1,
        .origin = pawl_entity_origin(sim, entity),
        .entity = entity,
        .by = activation->by,
        .keys = activation->keys,
    };
    return PAWL_ACTIVATED;
}

void pawl_hold_targets(PawlSim *sim, PawlEntity entity)
{
    PAWL_STANDARD_FLOATS;
    const PawlValue *properties = pawl_entity_properties(sim, entity);
    if (pawl_value_float(properties, "delay", 0) > 0) {
        return;
    }
    bool is_first = true;
    for (PawlNamed named = pawl_named(sim, pawl_value_member(properties, "target"));
         pawl_named_next(&named) && (is_first || may_branch(sim)); is_first = false) {
        pawl_hold(sim, named.entity);
    }
}

uint32_t pawl_pending_firings(const PawlSim *sim)
{
    return sim->firings ? sim->firings->count : 0;
}

void pawl_firings_step(PawlSim *sim)
{
    PawlTable *table = sim->firings;
    if (!table) {
        return;
    }
    PendingFiring *rows = table->rows;
    uint32_t kept = 0;
    /* Firing may add rows, which are never due yet. */
    for (uint32_t i = 0; i < table->count; i++) {
        const PendingFiring pending = rows[i];
        if (pending.due > sim->world->steps) {
            rows[kept++] = pending;
        } else {
            fire_now(sim, pending.entity, &pawl_origin_def(sim, pending.origin)->properties,
                     &(PawlActivation){.by = pending.by, .keys = pending.keys});
        }
    }
    memset(rows + kept, 0, (table->count - kept) * sizeof *rows);
    table->count = kept;
}

/* Room for it to be fired in every step of its delay. */
static uint32_t room_for(const PawlKind *kind, const PawlValue *properties)
{
    uint32_t steps = delay_steps(kind, properties);
    return steps < MOST_FIRINGS_OF_ONE ? steps : MOST_FIRINGS_OF_ONE;
}

static bool check_candidate(void *user, const PawlState *candidate, PawlError *error)
{
    const PawlSim *sim = user;
    const PawlTable *table = pawl_state_table(candidate, sim->firings->index);
    for (uint32_t i = 0; i < table->count; i++) {
        if (!pawl_origin_def(sim, ((const PendingFiring *)table->rows)[i].origin)) {
            char path[sizeof error->path];
            pawl_format(path, sizeof path, "%s[%u].origin", table->name, i);
            return pawl_fail(error, PAWL_CAUSE_CONTENT, path, "the level has no such entity");
        }
    }
    return true;
}

bool pawl_firings_create(PawlSim *sim, PawlError *error)
{
    const Content *content = sim->content;
    uint64_t room = 0;
    for (size_t i = 0; i < sim->desc.level->entity_count; i++) {
        room += room_for(content->kinds[i], &sim->desc.level->entities[i].properties);
    }
    for (uint32_t i = 0; i < content->template_count; i++) {
        room += room_for(content->templates[i].kind, &content->templates[i].def.properties);
    }
    if (room == 0) {
        return true;
    }
    /* Besides, every entity may fire one delay at once, as when a crowd dies. */
    room = (room < MOST_FIRINGS ? room : MOST_FIRINGS) + SPARE_FIRINGS + sim->entities->capacity;
    const PawlTableDesc table = {
        .name = "pawl_firing", .type = &pending_type, .capacity = (uint32_t)room};
    sim->firings = pawl_state_add_table(sim->state, &table, error);
    return sim->firings &&
           pawl_state_add_hooks(sim->state,
                                &(PawlStateHooks){.check = check_candidate, .user = sim}, error);
}
