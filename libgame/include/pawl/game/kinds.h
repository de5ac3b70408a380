/* The registry of a game's kinds, components, events and rules. It validates and spawns levels.
 *
 * Everything registered must outlive the registry, and the registry every simulation. A fault in
 * any addition is kept for pawl_kinds_ready, so only that call needs checking. */
#ifndef PAWL_GAME_KINDS_H
#define PAWL_GAME_KINDS_H

#include <pawl/game/event.h>
#include <pawl/game/input.h>
#include <pawl/game/property.h>

PAWL_BEGIN_DECLS

typedef struct PawlCheck PawlCheck;
typedef struct PawlLogic PawlLogic;

/* What an activation means to a kind, so that the validator can judge a level's targets. */
typedef enum PawlTargeting {
    PAWL_TARGET_MAYBE,
    PAWL_TARGET_NEVER,          /* it does nothing when activated */
    PAWL_TARGET_REQUIRED,       /* it does nothing until another entity activates it */
    PAWL_TARGET_FROM_VERSION_2, /* never in a level of version 1, and otherwise maybe */
} PawlTargeting;

typedef struct PawlKind {
    const char *name; /* the `type` in a level */
    /* Checked by the validator. Every kind also accepts material, model, tint and glow, which
     * only affect drawing. */
    const PawlProperty *properties;
    /* Further checks, made if the properties passed; may be NULL. */
    void (*validate)(PawlCheck *check, const PawlEntityDef *def);
    /* Gives a new entity its components. Not called for one whose properties are wrong. NULL: it
     * has none. */
    void (*spawn)(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def);
    /* The most entities that this one creates later, for which room is kept; may be NULL. */
    uint32_t (*offspring)(const PawlEntityDef *def);
    PawlVec3 size; /* when the entity gives none */
    bool visible;
    bool actor; /* left out of a simulation without actors */
    bool inert; /* never changes where a player can go, but by giving the key of its `color` */
    bool must_be_reachable; /* it is an error to be buried in a brush */
    const void *user;
    PawlTargeting targeting;
    /* The colour of the key that this one gives, or NULL. Locks may name it. May be NULL. */
    const char *(*gives_key)(const PawlEntityDef *def);
    /* Says what sets it off and what it does, for proofs; see logic.h. May be NULL. */
    void (*describe)(const PawlEntityDef *def, PawlLogic *logic);
    bool yields; /* to any other kind of its name, and to pawl_kinds_allow, in either order */
} PawlKind;

/* Reports against the entity being validated; `property` may be NULL. */
void pawl_check_report(PawlCheck *check, const char *property, PawlSeverity severity,
                       const char *format, ...) PAWL_PRINTF(4, 5);
/* Warns if the entity has this property: "pause has no effect without a route". */
void pawl_check_unused(PawlCheck *check, const char *property, const char *why);
/* The same for each of material, model, tint and glow, where the game draws the entity its own way.
 */
void pawl_check_unused_looks(PawlCheck *check, const char *why);
/* Warns of a yaw on an entity that is only a box, which never turns. */
void pawl_check_unused_yaw(PawlCheck *check);
/* Whether another entity names this one. True if the level's names are not being checked. */
bool pawl_check_is_target(const PawlCheck *check);
const PawlLevel *pawl_check_level(const PawlCheck *check);
const PawlKind *pawl_check_kind(const PawlCheck *check);
/* What the game's `build_content` made of the level. NULL if that failed. */
const void *pawl_check_content(const PawlCheck *check);

/* A level-wide rule: how many entities of a type there must be, or a check of the game's own. */
typedef struct PawlRule {
    const char *type;
    uint32_t least, most; /* a `most` of 0 is any number */
    PawlSeverity severity;
    void (*check)(const PawlLevel *level, PawlIssues *issues);
} PawlRule;

/* A step, in order. */
typedef enum PawlPhase {
    PAWL_PHASE_INPUT,      /* players look, crouch and decide how to move */
    PAWL_PHASE_MECHANISMS, /* timers run out and mechanisms step, in file order */
    PAWL_PHASE_BODIES,     /* the broadphase is brought up to date; dynamic bodies move */
    PAWL_PHASE_PLAYERS,    /* players move */
    PAWL_PHASE_ACTORS,     /* brains think and act; actors move */
    PAWL_PHASE_PUSH,       /* walkers push dynamic bodies */
    PAWL_PHASE_TOUCH,      /* overlaps reach mechanisms; movers' displacements are cleared */
    PAWL_PHASE_USE,        /* the use action */
    PAWL_PHASE_RULES,      /* the game's own */
    PAWL_PHASE_PUBLISH,    /* mechanisms report what they did */
    PAWL_PHASE_COUNT
} PawlPhase;

/* Hooks run by rising priority, then as registered; a negative priority runs before the phase's own
 * work. */
typedef struct PawlHook {
    PawlPhase phase;
    int priority;
    void (*run)(PawlSim *sim);
} PawlHook;

/* What a game does with its players. Any function may be NULL. */
typedef struct PawlPlayerRules {
    /* Gives a new player a body that is no walker, on PAWL_LAYER_PLAYER and within the tuning's
     * `player_size`, which the game then moves. False if there is no room. */
    bool (*add_body)(PawlSim *sim, PawlEntity player, PawlVec3 feet, float yaw);
    /* Completes a new player: at creation, before `start`, or at the top of a step. */
    void (*join)(PawlSim *sim, PawlEntity player);
    /* Just before the player is destroyed. */
    void (*leave)(PawlSim *sim, PawlEntity player);
    /* For pawl_sim_carry_players: gives it what `was` had at the end of the level before. */
    void (*carry)(PawlSim *sim, PawlEntity player, const PawlSim *before, PawlEntity was);
} PawlPlayerRules;

/* For a game whose files are documents of its own, with a level inside. The keys that its
 * `level_properties` name stand beside that level, and become its `extras`. */
typedef struct PawlLevelWrapper {
    const char *key;  /* of the level, which is empty if absent; NULL: files are plain levels */
    const char *name; /* for messages: "course" */
    uint32_t version; /* the highest "version" that such a file may have; 0: 1 */
    bool flutter3d; /* the files are flutter3d's, and so is a level of a version that Pawl lacks */
} PawlLevelWrapper;

typedef struct PawlKindsDesc {
    const char *game; /* names it in saves and replays */
    uint32_t version; /* raise it when the same inputs stop giving the same result */
    /* Completes a new simulation, whose level and players have been spawned; may be NULL. */
    void (*start)(PawlSim *sim);
    const PawlAllocator *allocator;
    /* The game's own keys at the top of a level, which it reads from `extras`; may be NULL. */
    const PawlProperty *level_properties;
    PawlPlayerRules player;
    PawlLevelWrapper wrapper;
    /* Builds, in the arena, what pawl_sim_content and pawl_check_content give: whatever the rules
     * work out from a level once. The level may not have been validated. NULL is a failure, for
     * which it reports an error. With this, a save belongs to the level's values of
     * `level_properties` too. May be NULL. */
    const void *(*build_content)(const PawlLevel *level, const PawlKinds *kinds, PawlArena *arena,
                                 PawlIssues *issues);
} PawlKindsDesc;

/* Knows the built-in components, events and actions, but no kind. NULL if out of memory, which the
 * additions accept and pawl_kinds_ready reports. */
PawlKinds *pawl_kinds_create(const PawlKindsDesc *desc);
void pawl_kinds_destroy(PawlKinds *kinds);

/* Adds the kinds of standard.h, but for crates. Those that came with version 2 of levels yield. */
void pawl_kinds_add_standard(PawlKinds *kinds);
/* Copies the kind, which replaces any of the same name. */
void pawl_kinds_add(PawlKinds *kinds, const PawlKind *kind);
/* Lets a type pass validation with any properties, and spawn nothing. */
void pawl_kinds_allow(PawlKinds *kinds, const char *name);
void pawl_kinds_add_component(PawlKinds *kinds, const PawlComponent *component);
void pawl_kinds_add_event(PawlKinds *kinds, const PawlEventType *type);
/* Actions are numbered from PAWL_ACTION_GAME, in the order added. */
PawlAction pawl_kinds_add_action(PawlKinds *kinds, const char *name);
/* Bakes navigation for a body that may be added later. Those of the level and of
 * templates are found without it. */
void pawl_kinds_add_body(PawlKinds *kinds, PawlShape body);
void pawl_kinds_add_rule(PawlKinds *kinds, const PawlRule *rule);
void pawl_kinds_add_hook(PawlKinds *kinds, const PawlHook *hook);
/* Memory that lasts as long as the registry, for what a game works out before it registers it. */
PawlArena *pawl_kinds_arena(PawlKinds *kinds);
/* Keeps the game's own data, for `build_content` to start from. Online, a joiner whose `hash` is
 * not the host's is refused. Saves do not depend on it, so they outlast a change of balance. */
void pawl_kinds_set_content(PawlKinds *kinds, const void *content, uint64_t hash);
const void *pawl_kinds_content(const PawlKinds *kinds);
/* False, with the first fault, if any addition failed. */
bool pawl_kinds_ready(const PawlKinds *kinds, PawlError *error);

const PawlKind *pawl_kinds_find(const PawlKinds *kinds, const char *name);
/* The colour of the key that the entity gives, or NULL: what its kind's `gives_key` says or,
 * failing that, the `color` of one of type "key". `kinds` may be NULL. */
const char *pawl_key_given(const PawlKinds *kinds, const PawlEntityDef *def);
/* By number; ends with NULL. */
const char *const *pawl_kinds_actions(const PawlKinds *kinds);
const char *pawl_kinds_game(const PawlKinds *kinds);
/* False if the game gives them bodies of its own, of which a proof knows nothing. */
bool pawl_kinds_players_walk(const PawlKinds *kinds);
/* Appends a JSON Schema of the game's levels, with which editors complete and check them. */
void pawl_kinds_write_schema(const PawlKinds *kinds, PawlBuffer *json);

/* NULL unless it came from the level or from pawl_spawn. */
const PawlKind *pawl_entity_kind(const PawlSim *sim, PawlEntity entity);
/* That of the box around its brushes, or its `size` property, or its kind's. */
PawlVec3 pawl_entity_size(const PawlSim *sim, PawlEntity entity);

PAWL_END_DECLS

#endif
