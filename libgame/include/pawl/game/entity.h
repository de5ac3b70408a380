/* Entities, their components, and the capabilities that components offer.
 *
 * A component, capability or event type is a static const struct, named by its address:
 *
 *     static const PawlComponent spring_component = {.name = "spring", .type = &spring_type};
 *     pawl_kinds_add_component(kinds, &spring_component);
 *     Spring *spring = pawl_add(sim, entity, &spring_component); */
#ifndef PAWL_GAME_ENTITY_H
#define PAWL_GAME_ENTITY_H

#include <pawl/core/table.h>
#include <pawl/game/level.h>
#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

#define PAWL_ENTITY_TABLE "entity"
/* Describes a PawlEntity member of a row. It may outlive its entity. */
#define PAWL_FIELD_ENTITY(Struct, member)                                                          \
    PAWL_FIELD_INTO(Struct, member, PAWL_WEAK_HANDLE, PAWL_ENTITY_TABLE)

/* Collision layers, as bit values. */
enum {
    PAWL_LAYER_WORLD = 1 << 0,
    PAWL_LAYER_PLAYER = 1 << 1,
    PAWL_LAYER_ACTOR = 1 << 2,
    PAWL_LAYER_SPARE = 1 << 3,
    PAWL_LAYER_ITEM = 1 << 4, /* things to touch; the use ray passes through them */
    PAWL_LAYER_TRIGGER = 1 << 5,
    PAWL_LAYER_GAME = 1 << 6, /* the first of a game's own */
};

typedef struct PawlSim PawlSim;

/* Zero names nothing, and so does the handle of a destroyed entity. */
typedef struct PawlEntity {
    uint32_t index;
    uint32_t generation;
} PawlEntity;

/* An interface that components implement. Where it is declared, a comment names its methods. */
typedef struct PawlCapability {
    const char *name;
} PawlCapability;

typedef struct PawlOffer {
    const PawlCapability *capability;
    const void *methods; /* may be NULL, for a capability that has none */
} PawlOffer;

typedef struct PawlComponent {
    const char *name;                      /* of its table, in saves and messages */
    const PawlRowType *type;               /* NULL: a tag that holds nothing */
    const struct PawlMechanism *mechanism; /* makes its entity a mechanism; may be NULL */
    const struct PawlBrain *brain;         /* makes its entity think; may be NULL */
    PawlOffer offers[4];
    /* Whether a loaded row, whose fields are in range, is valid for the level; may be NULL. */
    bool (*check)(const PawlSim *sim, const void *row);
    uint32_t capacity;            /* 0: one for each entity */
    const char *left_out_because; /* the reason why it is not state; a restore then removes it */
} PawlComponent;

static inline bool pawl_entity_equal(PawlEntity a, PawlEntity b)
{
    return a.index == b.index && a.generation == b.generation;
}

/* Takes the lowest free slot. When full, counts a refusal and returns a null handle. */
PawlEntity pawl_entity_create(PawlSim *sim);
/* Removes its components and collider too. In a step this happens when the current phase ends, so
 * that rows stay valid while callbacks run. */
void pawl_entity_destroy(PawlSim *sim, PawlEntity entity);
bool pawl_entity_exists(const PawlSim *sim, PawlEntity entity);

/* To visit every entity, call pawl_entity_at for 0 to slots - 1; a free slot gives null. */
uint32_t pawl_entity_slots(const PawlSim *sim);
uint32_t pawl_entity_capacity(const PawlSim *sim);
PawlEntity pawl_entity_at(const PawlSim *sim, uint32_t slot);
/* The first of that name in the level that has not been destroyed or left out; or null. */
PawlEntity pawl_entity_named(const PawlSim *sim, const char *name);
/* What was spawned from level->entities[index]. */
PawlEntity pawl_entity_of_def(const PawlSim *sim, size_t index);
/* NULL unless it came from the level or from pawl_spawn. The def of the latter is not in the level,
 * and is valid only until the entity is destroyed or the state restored. */
const PawlEntityDef *pawl_entity_def(const PawlSim *sim, PawlEntity entity);
/* Those of its def, or NULL, which the pawl_value_* readers accept. */
const PawlValue *pawl_entity_properties(const PawlSim *sim, PawlEntity entity);

/* Replaces the entity's one collider, and becomes its owner. */
PawlCollider pawl_entity_add_collider(PawlSim *sim, PawlEntity entity,
                                      const PawlColliderDesc *desc);
/* A box that is not solid, on `layer`, which tells the entity's mechanism when bodies of `mask`
 * touch it. */
PawlCollider pawl_entity_add_sensor(PawlSim *sim, PawlEntity entity, PawlVec3 centre, PawlVec3 size,
                                    uint32_t layer, uint32_t mask);
PawlCollider pawl_entity_collider(const PawlSim *sim, PawlEntity entity);
/* The owner of a collider; null for a brush. */
PawlEntity pawl_entity_of(const PawlSim *sim, PawlCollider collider);
/* NULL unless the collider is a brush's. */
const PawlBrush *pawl_brush_of(const PawlSim *sim, PawlCollider collider);

/* The centre of its collider, or else where it was spawned. */
PawlVec3 pawl_entity_position(const PawlSim *sim, PawlEntity entity);
/* The bottom centre, likewise. */
PawlVec3 pawl_entity_feet(const PawlSim *sim, PawlEntity entity);
/* Moves its collider without crossing what lies between, and stops it. */
void pawl_entity_teleport(PawlSim *sim, PawlEntity entity, PawlVec3 feet);

/* Gives the entity the component, holding the type's defaults, or returns the one it has. NULL if
 * the handle is stale or the table is full. A row stays where it is until it is removed. */
void *pawl_add(PawlSim *sim, PawlEntity entity, const PawlComponent *component);
/* NULL if the entity does not exist or lacks it. */
void *pawl_get(const PawlSim *sim, PawlEntity entity, const PawlComponent *component);
bool pawl_remove(PawlSim *sim, PawlEntity entity, const PawlComponent *component);

/* An iterator over entities. `row` is the first component asked for, and `other` the second.
 *
 *     for (PawlQuery query = pawl_query(sim, &a, &b); pawl_query_next(&query);) { ... } */
typedef struct PawlQuery {
    PawlEntity entity;
    void *row, *other;
    const PawlSim *sim;
    const PawlTable *table;
    const PawlComponent *also;
    uint32_t next;
} PawlQuery;

/* The entities with `component`, and with `also` unless that is NULL, in a repeatable order. */
PawlQuery pawl_query(const PawlSim *sim, const PawlComponent *component, const PawlComponent *also);
bool pawl_query_next(PawlQuery *query);
/* How many entities a query for this component would visit. */
uint32_t pawl_component_count(const PawlSim *sim, const PawlComponent *component);

typedef struct PawlAnswer {
    const void *methods;
    void *row; /* of the component that offers it; NULL if none does */
} PawlAnswer;

/* Of several components that offer it, the one registered last answers, so a game can override. */
PawlAnswer pawl_ask(const PawlSim *sim, PawlEntity entity, const PawlCapability *capability);

/* The entity picks up the keys and items that it touches. No methods. */
extern const PawlCapability pawl_collects;
/* A mover carries the entity while it rests on top. Physics does that for walkers and bodies; offer
 * this for any other collider, such as the sensor of an item on a lift. No methods. */
extern const PawlCapability pawl_rides;

PAWL_END_DECLS

#endif
