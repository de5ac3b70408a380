#ifndef PAWL_KINDS_REGISTRY_H
#define PAWL_KINDS_REGISTRY_H

#include <pawl/core/array.h>
#include <pawl/game/alias.h>
#include <pawl/game/spawn.h>

enum {
    MAX_COMPONENTS = 64,
    MAX_EVENT_TYPES = 64,
    MAX_HOOKS = 64,
    MAX_RULES = 32,
    MAX_BODIES = 32,
    NOT_REGISTERED = -1
};

/* A hash table from a description's address to its number. Its order never affects a result. */
typedef struct AddressIndex {
    const void *addresses[256];
    int8_t numbers[256];
} AddressIndex;

/* What precedes a component's own fields in its table. */
typedef struct ComponentHeader {
    uint32_t generation;
    uint32_t entity; /* its slot */
} ComponentHeader;

typedef struct RegisteredComponent {
    const PawlComponent *component;
    PawlRowType row_type; /* the header, the component's fields and padding */
    PawlField fields[4];
} RegisteredComponent;

struct PawlKinds {
    PawlKindsDesc desc;
    PawlArena arena;
    PawlError fault;
    const void *content;
    uint64_t content_hash;
    PAWL_ARRAY(PawlKind) kinds;
    PAWL_ARRAY(PawlEntityDef) templates; /* the name of each is that of the template */
    PAWL_ARRAY(PawlAlias) aliases;
    RegisteredComponent components[MAX_COMPONENTS];
    const PawlEventType *event_types[MAX_EVENT_TYPES];
    const char *actions[PAWL_MAX_ACTIONS + 1];
    PawlRule rules[MAX_RULES];
    PawlHook hooks[MAX_HOOKS]; /* in running order */
    PawlShape bodies[MAX_BODIES];
    uint32_t component_count, event_type_count, action_count, rule_count, hook_count, body_count;
    AddressIndex index;
    /* Masks of the components that have a mechanism, a `step`, a `publish` and a brain. */
    uint64_t mechanisms, stepping, publishing, brains;
};

static inline uint8_t address_slot(const AddressIndex *index, const void *address)
{
    uint8_t slot = (uint8_t)((uint64_t)(uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 56);
    while (index->addresses[slot] && index->addresses[slot] != address) {
        slot++;
    }
    return slot;
}

/* The number of a component or event type, or NOT_REGISTERED. */
static inline int registered_number(const PawlKinds *kinds, const void *description)
{
    uint8_t slot = address_slot(&kinds->index, description);
    return kinds->index.addresses[slot] ? kinds->index.numbers[slot] : NOT_REGISTERED;
}

/* Where the reason for a failed addition goes: only the first is kept. */
static inline PawlError *first_fault(PawlKinds *kinds)
{
    return kinds->fault.cause == PAWL_CAUSE_NONE ? &kinds->fault : NULL;
}

/* templates.c: whether this entity of a level declares a template. If so, `declared` is what that
 * spawns. `kinds` may be NULL. */
bool pawl_declares_template(const PawlKinds *kinds, const PawlEntityDef *def,
                            PawlEntityDef *declared);

/* logic.c: whether it has PAWL_FIRING_PROPERTIES. `kind` may be NULL. */
bool pawl_kind_fires(const PawlKind *kind);

/* `kind` may be NULL. */
static inline bool is_too_old_to_activate(const PawlKind *kind, const PawlLevel *level)
{
    return kind && kind->targeting == PAWL_TARGET_FROM_VERSION_2 && level->version < 2;
}

/* Whether it came from pawl_kinds_allow. */
bool pawl_kind_is_foreign(const PawlKind *kind);

/* A registry without the built-in components, events and actions. NULL if memory runs out. */
PawlKinds *pawl_kinds_create_empty(const PawlKindsDesc *desc);

#endif
