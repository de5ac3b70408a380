/* The inside of a simulation. */
#ifndef PAWL_SIM_INTERNAL_H
#define PAWL_SIM_INTERNAL_H

#include "input/kept_input.h"
#include "level/brush_colliders.h"
#include "registry/names.h"
#include "registry/registry.h"

#include <pawl/game/logic.h>
#include <pawl/game/seat.h>
#include <pawl/game/sim.h>

/* Raise it when the same inputs stop giving the same states in libphysics or libgame. */
#define SIM_VERSION 2

/* A template, from the game or the level, that has passed its checks. */
typedef struct Template {
    uint32_t id; /* a hash of its name, with the top bit set so that it is no def number */
    const PawlKind *kind;
    PawlEntityDef def;
} Template;

typedef struct KeyColor {
    const char *name;
    const char *lock_message;
} KeyColor;

/* No parts: the entity is just a box. */
typedef struct EntityShape {
    PawlCompoundPart *parts;
    uint32_t part_count;
    uint32_t compound; /* 1 + its index among the compounds, or 0 */
    PawlVec3 centre;
} EntityShape;

/* Constant data derived from the level and kinds. Simulations may share it. */
typedef struct Content {
    PawlArena arena;
    uint64_t hash;
    PawlBounds bounds;
    LevelNames names;
    BrushColliders brush_colliders;
    const PawlKind **kinds; /* by def; NULL for one that cannot be spawned */
    EntityShape *shapes;    /* by def */
    PawlCompounds *compounds;
    const PawlCompoundDesc *compound_descs;
    uint32_t compound_count;
    const struct Blueprints *movers;
    bool has_liquids, has_harmful_liquids;
    bool has_worked_doors; /* that actors open */
    Template *templates;   /* in order of id */
    uint32_t template_count;
    /* By bit of PawlKeys. The game's templates come last, so adding one moves no saved bit. */
    KeyColor *key_colors;
    uint32_t key_color_count;
    uint32_t offspring;
    PawlNav *nav;
    const void *own; /* the game's */
} Content;

/* State. */

typedef struct WorldRow {
    PawlRandom random;
    uint32_t steps, deaths;
    uint32_t outcome;
    uint32_t exit; /* the pawl_entity_origin of the exit that was reached, or 0 */
    PawlVec3 focus;
    uint32_t padding;
} WorldRow;

typedef struct SeatRow {
    PawlEntity player;
    KeptInput input;
} SeatRow;

/* Only where seats are open. */
typedef struct MatchRow {
    uint32_t occupants[PAWL_MAX_PLAYERS];
    PawlKeys keys; /* that all players hold */
} MatchRow;

typedef struct EntityRow {
    uint32_t generation;
    uint32_t def; /* 1 + its index, or 0 */
    PawlCollider collider;
    uint32_t teleports;
} EntityRow;

/* How the entity in the same slot was spawned while playing; all zeros if it was not. */
typedef struct SpawnRow {
    uint32_t template_id;
    PawlVec3 at;
    float yaw;
} SpawnRow;

/* Caches and scratch space. */

typedef struct SpawnCache {
    const PawlKind *kind;
    PawlEntityDef def; /* the template's, at the row's place */
} SpawnCache;

typedef struct EntityCache {
    uint64_t components;  /* a bit for each that it has */
    bool destroy_pending; /* destroyed; it is freed when the phase ends */
    bool relaying;        /* it is in the chain of activations now running */
} EntityCache;

typedef struct ComponentStore {
    PawlTable *table;
    uint32_t *rows; /* by entity slot; meaningful only where the entity has the bit */
} ComponentStore;

typedef struct Steering Steering;

struct PawlSim {
    PawlSimDesc desc;
    PawlSimTuning tuning;
    const bool *left_out; /* a copy of the caller's `leave_out` */
    const PawlKinds *kinds;
    const Content *content;
    Content own_content;
    PawlLevel *own_level;
    PawlArena arena;

    PawlState *state, *initial;
    PawlPhysics *physics;
    WorldRow *world;
    SeatRow *seats;
    MatchRow *match; /* NULL unless seats are open */
    PawlTable *entities;
    PawlTable *spawns;  /* NULL if there is no template */
    PawlTable *firings; /* NULL if nothing has a delay */
    ComponentStore stores[MAX_COMPONENTS];

    PawlInput applied_inputs[PAWL_MAX_PLAYERS]; /* those of `seats` */
    PawlInput given_inputs[PAWL_MAX_PLAYERS];   /* meaningful only in a step */
    EntityCache *cache;
    SpawnCache *spawn_cache; /* by entity slot; meaningful only where its row names a template */
    uint32_t *slot_of_def;   /* meaningful only where that slot's row names the def */
    bool *seen;              /* scratch space for checking a state that is being loaded */
    PawlEventList *events;   /* by registered number */
    Steering *steering;
    PAWL_ARRAY(PawlShape) expected_bodies; /* that may come later, for baking navigation */
    uint64_t riders; /* a bit for each component of the game's own that offers pawl_rides */
    uint32_t most_overlaps;
    uint32_t pending_destroys, relay_depth, open_chains, refusals;
    uint32_t branches; /* taken by firings in this step */
    bool stepping;
    bool no_extra_colliders; /* it is known that no entity owns a collider besides its own */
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

/* Iterates over an entity's components:
 *
 *     for (ComponentIterator it = components_of(sim, entity, mask); next_component(&it);) { ... }
 *
 * It visits those in `mask`, last registered first, and skips any that is removed meanwhile. */
typedef struct ComponentIterator {
    const PawlComponent *component;
    void *row;
    const PawlSim *sim;
    uint32_t slot;
    uint64_t left;
} ComponentIterator;

static inline ComponentIterator components_of(const PawlSim *sim, PawlEntity entity, uint64_t mask)
{
    return entity_row(sim, entity)
               ? (ComponentIterator){.sim = sim, .slot = entity.index, .left = mask}
               : (ComponentIterator){.sim = sim};
}

static inline bool next_component(ComponentIterator *it)
{
    it->left &= it->sim->cache[it->slot].components;
    if (!it->left) {
        return false;
    }
    int number = 63 - __builtin_clzll(it->left);
    it->left &= ~(UINT64_C(1) << number);
    it->component = it->sim->kinds->components[number].component;
    it->row = component_row(it->sim, it->slot, number);
    return true;
}

/* Where to report that an entity, component or collider could not be added. NULL once a reason
 * is held, since only the first is kept. */
static inline PawlError *sim_fault(PawlSim *sim)
{
    return sim->fault.cause == PAWL_CAUSE_NONE ? &sim->fault : NULL;
}

/* The number of the first step that has not begun. */
static inline uint32_t sim_next_step(const PawlSim *sim)
{
    return sim->world->steps + sim->stepping;
}

/* Of several activations, any success counts, and then any refusal. */
static inline PawlResult combined_result(PawlResult a, PawlResult b)
{
    return a == PAWL_ACTIVATED || b == PAWL_NOTHING_TO_DO ? a : b;
}

/* sim.c: counts a refusal, and keeps the reason for the first. */
void pawl_sim_refuse(PawlSim *sim, const char *format, ...) PAWL_PRINTF(2, 3);

/* body.c. Physics' `on_owner`: a body or character becomes its owner's collider if that has none.
 */
void pawl_entities_adopt_collider(void *user, PawlCollider collider, PawlHandle previous_owner);
/* Removes the colliders that destroyed entities own besides their own. */
void pawl_entities_remove_extra_colliders(PawlSim *sim);

/* contact.c */
bool pawl_kinds_want_contacts(const PawlKinds *kinds);
void pawl_contacts_report(PawlSim *sim);

/* content.c */
bool pawl_content_build(Content *content, const PawlSimDesc *desc, PawlError *error);
void pawl_content_free(Content *content);

/* firing.c. Adds the table of delayed firings, if anything has a delay. */
bool pawl_firings_create(PawlSim *sim, PawlError *error);
void pawl_firings_step(PawlSim *sim);

/* shapes.c */
bool pawl_content_add_shapes(Content *content, const PawlLevel *level, PawlError *error);
/* Whether the point is in its brushes or its box, where the level puts them. */
bool pawl_entity_holds_point(const PawlSim *sim, PawlEntity entity, PawlVec3 point);

/* stopwatch.c */
extern const PawlComponent pawl_stopwatch_component;
void pawl_stopwatch_start(PawlSim *sim, PawlEntity entity);
/* Since it was last started; UINT32_MAX if it never was. */
uint32_t pawl_stopwatch_steps(const PawlSim *sim, PawlEntity entity);

/* keys.c */
extern const PawlComponent pawl_unlocked_component;
extern const PawlRowType pawl_keys_type;
bool pawl_content_add_key_colors(Content *content, const PawlKinds *kinds, PawlError *error);

/* templates.c */
bool pawl_content_add_templates(Content *content, const PawlSimDesc *desc, PawlError *error);
uint32_t pawl_template_id(const char *name);
/* NULL if there is none. */
const Template *pawl_template_find(const Content *content, uint32_t id);

/* spawn.c. Adds the table of SpawnRows, if there are templates. */
bool pawl_spawns_create(PawlSim *sim, PawlError *error);
/* NULL unless the entity in this slot came from a template. */
const SpawnCache *pawl_spawn_at(const PawlSim *sim, uint32_t slot);
void pawl_spawn_forget(PawlSim *sim, uint32_t slot);
/* A number for a live entity's def that stays valid after the entity is destroyed: 1 + its index
 * in the level, the id of its template, or 0. */
uint32_t pawl_entity_origin(const PawlSim *sim, PawlEntity entity);
/* NULL if nothing has that origin. */
const PawlEntityDef *pawl_origin_def(const PawlSim *sim, uint32_t origin);

/* settings.c */
bool pawl_sim_bind_settings(PawlSim *sim, PawlError *error);

/* tables.c */
bool pawl_sim_add_tables(PawlSim *sim, uint32_t capacity, PawlError *error);

/* entity.c. Like pawl_entity_create, but emits no event and counts no refusal. */
PawlEntity pawl_entity_acquire(PawlSim *sim);
void pawl_entities_flush_destroyed(PawlSim *sim);
/* Removes the collider that the entity had. */
void pawl_entity_set_collider(PawlSim *sim, PawlEntity entity, PawlCollider collider);

/* event.c */
/* `on_spawned` hears each spawned event; it may be NULL. */
bool pawl_events_create(PawlSim *sim, void (*on_spawned)(void *sim, const void *event),
                        PawlError *error);
void pawl_events_clear(PawlSim *sim);
/* Calls `on_spawn` for the spawned events that it has not yet been given. */
void pawl_events_notify(PawlSim *sim);

/* mechanism.c. Between these two, destroyed entities are not freed. They nest. */
void pawl_chain_begin(PawlSim *sim);
void pawl_chain_end(PawlSim *sim);
void pawl_mechanisms_step(PawlSim *sim);
void pawl_mechanisms_touch(PawlSim *sim);
void pawl_mechanisms_publish(PawlSim *sim);
/* Whether the use action would activate it. */
bool pawl_is_usable(const PawlSim *sim, PawlEntity entity);

/* timer.c */
extern const PawlComponent pawl_timer_component;

#endif
