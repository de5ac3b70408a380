/* What happened in a step: one list for each type of event, cleared at the top of a step and by a
 * restore. Events are output only; rules must not depend on those of an earlier step.
 *
 *     static PAWL_DEFINE_EVENT(scored_event, Score, "scored");
 *     pawl_kinds_add_event(kinds, &scored_event);
 *
 *     PAWL_EMIT(sim, scored_event, {.player = player, .points = 3});    in a step
 *     PAWL_EACH_EVENT (score, sim, scored_event) { ...score->points... }    after it
 *
 * The macros take the name of a type, not its address, and the compiler checks the struct. */
#ifndef PAWL_GAME_EVENT_H
#define PAWL_GAME_EVENT_H

#include <pawl/core/event_list.h>
#include <pawl/game/entity.h>

PAWL_BEGIN_DECLS

typedef struct PawlEventType {
    const char *name;
    uint32_t size;     /* of one event, which may hold pointers to content */
    uint32_t capacity; /* in one step; 0: two for each entity */
    /* Lets rollback recognise an event that a correction has shifted: returns a number made of what
     * happened to whom, but not of where or how hard. NULL suits a PawlEvent, and any struct that
     * starts with the entity that it is about. */
    uint64_t (*identity)(const void *event);
} PawlEventType;

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types */

/* Defines the PawlEventType `type`, whose events are `Struct`s. `static` may go before it. */
#define PAWL_DEFINE_EVENT(type, Struct, name) PAWL_DEFINE_EVENT_FULL(type, Struct, name, 0, NULL)
#define PAWL_DEFINE_EVENT_FULL(type, Struct, name, capacity, identity) \
    const PawlEventType type = {name, sizeof(Struct), capacity, identity}; \
    typedef Struct type##_struct
/* Declares it in a header. */
#define PAWL_DECLARE_EVENT(type, Struct) \
    extern const PawlEventType type; \
    typedef Struct type##_struct

/* Emits an event, given as a value of the type's struct or as an initialiser in braces. If the list
 * is full, counts a refusal instead. */
#define PAWL_EMIT(sim, type, ...) \
    do { \
        const type##_struct pawl_emitted = __VA_ARGS__; \
        pawl_emit(sim, &type, &pawl_emitted); \
    } while (0)
/* Emits a PawlEvent at the entity's position. */
#define PAWL_EMIT_ABOUT(sim, type, entity, by, text) \
    PAWL_EMIT(sim, type, pawl_event_about(sim, entity, by, text))

/* Loops over the last step's events. `event` is declared as a pointer to the type's struct, and
 * `sim` is evaluated twice. */
#define PAWL_EACH_EVENT(event, sim, type) PAWL_EACH_EVENT_IN(event, pawl_events(sim, &type), type)
/* Under rollback, loops over the events delivered earlier that a correction has undone. */
#define PAWL_EACH_CANCELLED_EVENT(event, sim, type) \
    PAWL_EACH_EVENT_IN(event, pawl_cancelled_events(sim, &type), type)
#define PAWL_EACH_EVENT_IN(event, list, type) \
    for (const type##_struct *event = (const type##_struct *)(list).first, \
                             *event##_end = (const type##_struct *)(list).end; \
         event != event##_end; event++)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* What the macros call. Use these to count events, or where the type is chosen at run time; the
 * compiler then cannot check the struct. */
void pawl_emit(PawlSim *sim, const PawlEventType *type, const void *event);
PawlEvents pawl_events(const PawlSim *sim, const PawlEventType *type);
PawlEvents pawl_cancelled_events(const PawlSim *sim, const PawlEventType *type);

/* The struct of most built-in events. */
typedef struct PawlEvent {
    PawlEntity entity; /* may be gone already */
    PawlEntity by;     /* who caused it, or null */
    PawlVec3 position;
    float amount;
    const char *text; /* lives as long as the simulation; may be NULL */
} PawlEvent;

/* A PawlEvent at the entity's position. */
PawlEvent pawl_event_about(const PawlSim *sim, PawlEntity entity, PawlEntity by, const char *text);
/* Emits one, of a type chosen at run time. Counts a refusal if the type's struct is larger. */
void pawl_emit_about(PawlSim *sim, const PawlEventType *type, PawlEntity entity, PawlEntity by,
                     const char *text);

PAWL_DECLARE_EVENT(pawl_spawned_event, PawlEvent);   /* created; text: its template, or NULL */
PAWL_DECLARE_EVENT(pawl_activated_event, PawlEvent); /* a mechanism returned PAWL_ACTIVATED */
PAWL_DECLARE_EVENT(pawl_refused_event, PawlEvent);   /* it is locked; text: the key that it needs */
PAWL_DECLARE_EVENT(pawl_started_event, PawlEvent);   /* a mover began to move */
PAWL_DECLARE_EVENT(pawl_stopped_event, PawlEvent);
PAWL_DECLARE_EVENT(pawl_taken_event, PawlEvent);   /* text: what was taken */
PAWL_DECLARE_EVENT(pawl_reached_event, PawlEvent); /* an exit; text: the next level */
PAWL_DECLARE_EVENT(pawl_message_event, PawlEvent); /* text: for `by` to read */
PAWL_DECLARE_EVENT(pawl_jumped_event, PawlEvent);
PAWL_DECLARE_EVENT(pawl_landed_event, PawlEvent); /* amount: the speed of the fall */

PAWL_END_DECLS

#endif
