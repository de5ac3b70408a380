/* Things that are activated, stepped and touched, and the keys and timers that go with them. */
#ifndef PAWL_GAME_MECHANISM_H
#define PAWL_GAME_MECHANISM_H

#include <pawl/game/body.h>
#include <pawl/game/event.h>
#include <pawl/physics/overlap.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_KEYS 256    /* colours in one level */
#define PAWL_MAX_RELAYS 1024 /* in one chain */

/* A set of the level's key colours. */
typedef struct PawlKeys {
    uint32_t bits[PAWL_MAX_KEYS / 32];
} PawlKeys;

/* Passed unchanged down a chain of relays. */
typedef struct PawlActivation {
    PawlEntity by;
    PawlKeys keys;
} PawlActivation;

typedef enum PawlResult { PAWL_NOTHING_TO_DO, PAWL_ACTIVATED, PAWL_REFUSED } PawlResult;

/* The behaviour of a component's entity. `row` is that component. Any function may be NULL. */
typedef struct PawlMechanism {
    PawlResult (*activate)(PawlSim *sim, PawlEntity self, void *row,
                           const PawlActivation *activation);
    void (*step)(PawlSim *sim, PawlEntity self, void *row);
    /* Once a step for each body that overlaps its sensor, and once when one leaves. */
    void (*touch)(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                  PawlOverlapPhase phase);
    /* Emits what changed in this step. */
    void (*publish)(PawlSim *sim, PawlEntity self, void *row);
    /* Once a step while someone waits in a trigger that leads to it. A door stays open. */
    void (*hold)(PawlSim *sim, PawlEntity self, void *row);
    /* Whether the use action may activate it. NULL: it may. */
    bool (*is_usable)(const void *row);
    /* When its collider begins or stops touching a body or, if it is a body, anything solid. */
    void (*contact)(PawlSim *sim, PawlEntity self, void *row, const PawlContact *contact);
    /* Whether it shows its other images, as a pressed button does. NULL: it never does. */
    bool (*is_switched)(const void *row);
} PawlMechanism;

/* An `is_usable` for what only firing activates. */
bool pawl_never_usable(const void *row);

/* NULL unless the entity is a mechanism. */
const PawlMechanism *pawl_entity_mechanism(const PawlSim *sim, PawlEntity entity);

/* An activation by this entity, which may be null, with the keys that it holds. */
PawlActivation pawl_activation_by(const PawlSim *sim, PawlEntity by);
/* Returns PAWL_NOTHING_TO_DO if the target is no mechanism, or is already in this chain of relays.
 */
PawlResult pawl_activate(PawlSim *sim, PawlEntity target, const PawlActivation *activation);
/* Activates all that have the name. */
PawlResult pawl_activate_named(PawlSim *sim, const char *name, const PawlActivation *activation);
/* Calls the target's `hold`, unless it is already in this chain of relays. */
void pawl_hold(PawlSim *sim, PawlEntity target);
/* Whether the activation has the key that the entity's `key` property names, if it names one.
 * If not, emits the refusal and its message. With `spendsKey`, takes the key from its holder, and
 * the entity is unlocked for good. */
bool pawl_unlock(PawlSim *sim, PawlEntity lock, const PawlActivation *activation);
/* Whether its `key` property names a key that it still needs. */
bool pawl_is_locked(const PawlSim *sim, PawlEntity lock);
bool pawl_is_switched(const PawlSim *sim, PawlEntity entity);

/* The mechanism that the entity's use action would reach now, or null. It passes through
 * items, and through sensors that cannot be used. */
PawlEntity pawl_use_target(const PawlSim *sim, PawlEntity user);

/* The colours are every string that an entity or template of the level has as its `color`, in
 * alphabetical order, and then those of the game's templates. */
uint32_t pawl_key_color_count(const PawlSim *sim);
const char *pawl_key_color(const PawlSim *sim, uint32_t index);
bool pawl_keys_have(const PawlSim *sim, const PawlKeys *keys, const char *color);
bool pawl_has_key(const PawlSim *sim, PawlEntity holder, const char *color);
/* False if the holder has it already, holds no keys, or the level has no such colour. */
bool pawl_give_key(PawlSim *sim, PawlEntity holder, const char *color);
/* False if the holder does not have it. */
bool pawl_take_key(PawlSim *sim, PawlEntity holder, const char *color);

typedef struct PawlHoldsKeys {
    PawlKeys *(*keys)(void *row);
} PawlHoldsKeys;

extern const PawlCapability pawl_holds_keys;       /* methods: PawlHoldsKeys */
extern const PawlComponent pawl_keyring_component; /* a PawlKeys, which offers it */

/* Activates `target` after a delay, as `activation` would now. The timer is an entity, and so is
 * saved; destroy it to cancel. Null if there is no room. */
PawlEntity pawl_timer_start(PawlSim *sim, PawlEntity target, float seconds,
                            const PawlActivation *activation);
/* In seconds; 0 once it has run out. */
float pawl_timer_left(const PawlSim *sim, PawlEntity timer);

PAWL_END_DECLS

#endif
