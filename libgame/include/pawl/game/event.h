/* What happened in a step: typed lists, cleared at the top of a step and by a restore.
 * Events are output only; rules must not depend on those of an earlier step.
 *
 *     PawlEvents deaths = pawl_events(sim, &pawl_died_event);
 *     for (const PawlHurt *death = deaths.first; death != deaths.end; death++) { ... } */
#ifndef PAWL_GAME_EVENT_H
#define PAWL_GAME_EVENT_H

#include <pawl/core/event_list.h>
#include <pawl/game/entity.h>

PAWL_BEGIN_DECLS

typedef struct PawlEventType {
    const char *name;
    uint32_t size;     /* of one event, which may hold pointers to content */
    uint32_t capacity; /* in one step; 0: two for each entity */
    /* Under rollback, tells an event that a correction has moved from another event: a number made
     * of what happened to whom, but not of where or how hard. NULL suits a PawlEvent, and any
     * struct that starts with the entity that it is about. */
    uint64_t (*identity)(const void *event);
} PawlEventType;

/* Copies the event. When its list is full, counts a refusal instead. */
void pawl_emit(PawlSim *sim, const PawlEventType *type, const void *event);
PawlEvents pawl_events(const PawlSim *sim, const PawlEventType *type);
/* Under rollback, the events delivered earlier that a correction has undone. */
PawlEvents pawl_cancelled_events(const PawlSim *sim, const PawlEventType *type);

/* The form of most built-in events. */
typedef struct PawlEvent {
    PawlEntity entity; /* may be gone already */
    PawlEntity by;     /* who caused it, or null */
    PawlVec3 position;
    float amount;
    const char *text; /* lives as long as the simulation; may be NULL */
} PawlEvent;

/* Emits a PawlEvent at the entity's position. */
void pawl_emit_about(PawlSim *sim, const PawlEventType *type, PawlEntity entity, PawlEntity by,
                     const char *text);

/* Each is a PawlEvent. */
extern const PawlEventType pawl_spawned_event;   /* an entity was created */
extern const PawlEventType pawl_activated_event; /* a mechanism answered PAWL_ACTIVATED */
extern const PawlEventType pawl_refused_event;   /* a lock held; text: the key that it needs */
extern const PawlEventType pawl_started_event;   /* a mover set off */
extern const PawlEventType pawl_stopped_event;
extern const PawlEventType pawl_taken_event;   /* text: what was taken */
extern const PawlEventType pawl_reached_event; /* an exit; text: the next level */
extern const PawlEventType pawl_message_event; /* text: for `by` to read */
extern const PawlEventType pawl_jumped_event;
extern const PawlEventType pawl_landed_event; /* amount: the speed of the fall */

PAWL_END_DECLS

#endif
