/* Level logic: entities that fire others, and one description of what any entity does.
 *
 *     static const PawlProperty bell_properties[] = {PAWL_FIRING_PROPERTIES, {0}};
 *
 *     static PawlResult ring(PawlSim *sim, PawlEntity self, void *row, const PawlActivation *by)
 *     {
 *         return pawl_fire(sim, self, by);
 *     } */
#ifndef PAWL_GAME_LOGIC_H
#define PAWL_GAME_LOGIC_H

#include <pawl/game/kinds.h>
#include <pawl/game/mechanism.h>

PAWL_BEGIN_DECLS

#define PAWL_LONGEST_DELAY 86400 /* seconds */

/* clang-format off */
/* For the property list of a kind that fires. An actor of such a kind fires when it dies. */
#define PAWL_FIRING_PROPERTIES PAWL_FIRING_PROPERTIES_FROM(2)
/* The same for a kind that has a `target` in levels of this version and later. */
#define PAWL_FIRING_PROPERTIES_FROM(level_version) \
    {.name = "target", .type = PAWL_PROPERTY_ENTITIES, .version = (level_version)}, \
    {.name = "remove", .type = PAWL_PROPERTY_ENTITIES, .version = 2}, \
    {.name = "delay", .type = PAWL_PROPERTY_NUMBER, .high = PAWL_LONGEST_DELAY, .version = 2}, \
    {.name = "message", .type = PAWL_PROPERTY_STRING, .version = 2}
/* For the property list of a kind that calls pawl_unlock. */
#define PAWL_LOCK_PROPERTIES PAWL_LOCK_PROPERTIES_FROM(1)
#define PAWL_LOCK_PROPERTIES_FROM(level_version) \
    {.name = "key", .type = PAWL_PROPERTY_LOCK, .version = (level_version)}, \
    {.name = "spendsKey", .type = PAWL_PROPERTY_BOOL, .version = 2}
/* clang-format on */

/* Waits the entity's `delay`, sends its `message`, destroys all that its `remove` names and
 * activates all that its `target` names. A delay runs on if the entity is destroyed. Returns
 * PAWL_ACTIVATED if any of that did something, or else PAWL_REFUSED if a target refused. */
PawlResult pawl_fire(PawlSim *sim, PawlEntity entity, const PawlActivation *activation);
/* Calls pawl_hold for each of its targets, unless it has a delay. */
void pawl_hold_targets(PawlSim *sim, PawlEntity entity);
/* How many firings are waiting for their delays. */
uint32_t pawl_pending_firings(const PawlSim *sim);

/* Damage of `health` in all activates the entity, as the source of the last hit, and the count
 * starts again. False if there is no room. */
bool pawl_weak_spot_add(PawlSim *sim, PawlEntity entity, float health);
extern const PawlComponent pawl_weak_spot_component;

/* Its brushes, or the box of its size, where the level puts it: solid, and on the world layer.
 * The centre is its `pivot` if its logic says that it turns, and otherwise its `at`. */
PawlColliderDesc pawl_entity_shape(const PawlSim *sim, PawlEntity entity);

/* An iterator over the live entities that a property of type PAWL_PROPERTY_ENTITIES names, in the
 * order of the names and then of the file. `names` may be NULL.
 *
 *     for (PawlNamed named = pawl_named(sim, names); pawl_named_next(&named);) { ... } */
typedef struct PawlNamed {
    PawlEntity entity;
    uint32_t def; /* its index among the level's entities */
    const PawlSim *sim;
    const PawlValue *names;
    uint32_t next_name, next_def;
} PawlNamed;

PawlNamed pawl_named(const PawlSim *sim, const PawlValue *names);
bool pawl_named_next(PawlNamed *named);
/* The strings of such a property, which is one name or an array of them; NULL past the end. */
const char *pawl_name_at(const PawlValue *names, uint32_t index);

/* What sets an entity off. */
typedef enum PawlStimulus {
    PAWL_ON_FIRED = 1 << 0,
    PAWL_ON_USE = 1 << 1,
    PAWL_ON_TOUCH = 1 << 2,  /* a visitor is within `reach` of its box */
    PAWL_ON_DAMAGE = 1 << 3, /* it has taken `health`; for an actor, its death */
} PawlStimulus;

/* What an entity does in its level, for a proof or a validator that does not know its kind. */
struct PawlLogic {
    bool known; /* false: its kind has no `describe` and is not inert, so it may do anything */

    /* What it takes to set it off. */
    uint32_t stimuli;  /* PawlStimulus bits */
    uint32_t visitors; /* the layers whose touch counts */
    PawlVec3 reach;
    PawlVec3 facing; /* unless zero, a visitor must face within 90 degrees of this */
    float health;
    uint32_t count;  /* times; 1 but for a counter */
    const char *key; /* the colour that it needs, or NULL */
    bool spends_key;
    bool once;
    float armed_for;   /* above 0: being fired only lets touch work, for this many seconds */
    const char *group; /* all that share it are set off together; or NULL */

    /* What it then does. */
    const PawlValue *targets, *removes; /* for pawl_named or pawl_name_at; may be NULL */
    float delay;
    const char *gives_key;
    const char *destination; /* the entity to whose `at` and `yaw` it sends a visitor, or NULL */
    float exit_speed;        /* along that yaw */
    bool pushes;             /* sets a visitor's velocity */
    PawlVec3 velocity;
    bool moves, turns;
    bool vanishes;
    bool ends_level;

    /* What it is while it exists. */
    bool is_solid, is_liquid;
    float harm; /* damage a second to a visitor; in a liquid, for each of three levels of depth */
};

/* Reads the firing and lock properties, and has the kind's `describe` add the rest. */
PawlLogic pawl_logic_of(const PawlKind *kind, const PawlEntityDef *def);
/* The same for a live entity. */
PawlLogic pawl_entity_logic(const PawlSim *sim, PawlEntity entity);

/* Reports an entity with no `target`, `remove` or `message`, for a kind that is nothing without. */
void pawl_check_fires(PawlCheck *check);

PAWL_END_DECLS

#endif
