/* The inside of a simulation. */
#ifndef PAWL_SIM_INTERNAL_H
#define PAWL_SIM_INTERNAL_H

#include "level/solids.h"
#include "registry/names.h"
#include "registry/registry.h"

#include <pawl/game/sim.h>

/* Raise it when the same inputs stop giving the same states in libphysics or libgame. */
#define SIM_VERSION 2

/* What follows from the level and kinds alone. Simulations may share it. */
typedef struct Content {
    PawlArena arena;
    uint64_t hash;
    PawlBounds bounds;
    LevelNames names;
    Solids solids;
    const PawlKind **kinds;     /* by def; NULL for one that cannot be spawned */
    const char **lock_messages; /* by key colour */
    uint32_t offspring;
    PawlNav *nav;
} Content;

/* State. */

typedef struct WorldRow {
    PawlRandom random;
    uint32_t steps, deaths;
    uint32_t outcome;
    uint32_t exit; /* 1 + the index of the def that was reached, or 0 */
    PawlVec3 focus;
    uint32_t padding;
} WorldRow;

typedef struct SeatRow {
    PawlEntity player;
    PawlInput input;
} SeatRow;

typedef struct EntityRow {
    uint32_t generation;
    uint32_t def; /* 1 + its index, or 0 */
    PawlCollider collider;
    uint32_t teleports;
} EntityRow;

/* Caches and working room. */

typedef struct EntityCache {
    uint64_t components; /* a bit for each that it has */
    bool doomed;         /* it goes when the phase ends */
    bool relaying;       /* it is in the chain of activations now running */
} EntityCache;

typedef struct ComponentStore {
    PawlTable *table;
    uint32_t *rows; /* by entity slot; meaningful only where the entity has the bit */
} ComponentStore;

typedef struct Steering Steering;

struct PawlSim {
    PawlSimDesc desc;
    PawlSimTuning tuning;
    const bool *left_out; /* a copy of `leave_out`, which `desc` has only during creation */
    const PawlKinds *kinds;
    const Content *content;
    Content own_content;
    PawlLevel *own_level;
    PawlArena arena;

    PawlState *state, *initial;
    PawlPhysics *physics;
    WorldRow *world;
    SeatRow *seats;
    PawlTable *entities;
    ComponentStore stores[MAX_COMPONENTS];

    EntityCache *cache;
    uint32_t *slot_of_def; /* meaningful only where that slot's row names the def */
    bool *seen;            /* by entity slot, for checking a candidate */
    PawlEventList *events; /* by registered number */
    Steering *steering;
    uint32_t most_overlaps;
    uint32_t doomed_count, relay_depth, refusals;
    bool stepping;
    PawlError first_refusal;
    PawlError fault; /* the first thing that could not be added; it fails creation */
};

static inline PawlHandle entity_handle(PawlEntity entity)
{
    return (PawlHandle){entity.index, entity.generation};
}

static inline EntityRow *entity_row(const PawlSim *sim, PawlEntity entity)
{
    return pawl_table_get(sim->entities, entity_handle(entity));
}

/* The entity in `slot` must have the component. */
static inline void *component_row(const PawlSim *sim, uint32_t slot, int component)
{
    const ComponentStore *store = &sim->stores[component];
    return (ComponentHeader *)pawl_table_row(store->table, store->rows[slot]) + 1;
}

/* One of an entity's components, for
 *
 *     for (Part part = parts_of(sim, entity, mask); next_part(&part);) { ... }
 *
 * which visits those in `mask`, last registered first, and skips any that is removed meanwhile. */
typedef struct Part {
    const PawlComponent *component;
    void *row;
    const PawlSim *sim;
    uint32_t slot;
    uint64_t left;
} Part;

static inline Part parts_of(const PawlSim *sim, PawlEntity entity, uint64_t mask)
{
    return entity_row(sim, entity) ? (Part){.sim = sim, .slot = entity.index, .left = mask}
                                   : (Part){.sim = sim};
}

static inline bool next_part(Part *part)
{
    part->left &= part->sim->cache[part->slot].components;
    if (!part->left) {
        return false;
    }
    int number = 63 - __builtin_clzll(part->left);
    part->left &= ~(UINT64_C(1) << number);
    part->component = part->sim->kinds->components[number].component;
    part->row = component_row(part->sim, part->slot, number);
    return true;
}

/* Where the reason for a failed addition goes: only the first is kept. */
static inline PawlError *sim_fault(PawlSim *sim)
{
    return sim->fault.cause == PAWL_CAUSE_NONE ? &sim->fault : NULL;
}

/* sim.c: counts a refusal, and keeps the reason for the first. */
void pawl_sim_refuse(PawlSim *sim, const char *format, ...) PAWL_PRINTF(2, 3);

/* content.c */
bool pawl_content_build(Content *content, const PawlSimDesc *desc, PawlError *error);
void pawl_content_free(Content *content);

/* settings.c */
bool pawl_sim_bind_settings(PawlSim *sim, PawlError *error);

/* tables.c */
bool pawl_sim_add_tables(PawlSim *sim, uint32_t capacity, PawlError *error);

/* entity.c */
void pawl_entities_bury_doomed(PawlSim *sim);
/* Removes the collider that the entity had. */
void pawl_entity_set_collider(PawlSim *sim, PawlEntity entity, PawlCollider collider);

/* event.c */
/* `on_spawned` hears each spawned event; it may be NULL. */
bool pawl_events_create(PawlSim *sim, void (*on_spawned)(void *sim, const void *event),
                        PawlError *error);
void pawl_events_clear(PawlSim *sim);
/* Tells `on_spawn` of what it has not heard. */
void pawl_events_notify(PawlSim *sim);

/* mechanism.c */
void pawl_mechanisms_step(PawlSim *sim);
void pawl_mechanisms_touch(PawlSim *sim);
void pawl_mechanisms_publish(PawlSim *sim);
/* Whether the use action would activate it. */
bool pawl_is_usable(const PawlSim *sim, PawlEntity entity);

/* timer.c */
extern const PawlComponent pawl_timer_component;

#endif
