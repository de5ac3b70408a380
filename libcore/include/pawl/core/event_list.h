/* A step's events, in lists that a rollback ring corrects. A game has one list
 * for each type of event, names them in its stepper, and steps like this:
 *
 *     pawl_event_lists_clear(lists, count);
 *     pawl_event_list_add(&lists[HIT], &hit);          as things happen
 *     pawl_event_lists_end_step(lists, count, again); */
#ifndef PAWL_CORE_EVENT_LIST_H
#define PAWL_CORE_EVENT_LIST_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

/* An event that a correction moves by up to this many steps is still the same event, unless its
 * step is confirmed before it comes again. */
#define PAWL_EVENT_MAX_SHIFT 30

typedef struct PawlEvents {
    const void *first, *end;
    size_t count;
} PawlEvents;

/* Set the members up to `user`, and zero the rest. */
typedef struct PawlEventList {
    void *items; /* room for `capacity` events of `size` bytes */
    uint32_t size, capacity;
    /* A number that says what happened to whom, but not exactly where or how hard, which a
     * correction may change. NULL: the first eight bytes. */
    uint64_t (*identity)(const void *event);
    /* A step's events mean something only together, and later steps' build on them. They are
     * compared as a whole, byte for byte, and cancelled at once. */
    bool indivisible;
    /* Called once for each event that is delivered. May be NULL. */
    void (*listener)(void *user, const void *event);
    void *user;

    uint32_t count;     /* at the start of `items` */
    uint32_t cancelled; /* at its end */
    uint32_t heard;     /* passed to the listener so far */
    bool was_read, cancelled_was_read;
    bool held; /* a ring is stepping, and will decide what is delivered */
} PawlEventList;

/* Copies the event. False if the list is full. */
bool pawl_event_list_add(PawlEventList *list, const void *event);
PawlEvents pawl_event_list_read(PawlEventList *list);
/* Events delivered earlier, as they were then, that a correction has undone. */
PawlEvents pawl_event_list_cancelled(PawlEventList *list);

/* Call it at the top of a step, and when the state is restored. */
void pawl_event_lists_clear(PawlEventList *lists, size_t count);
/* Delivers the step's events, or drops them if it was run `again`. */
void pawl_event_lists_end_step(PawlEventList *lists, size_t count, bool again);
/* Calls the listeners for events not yet passed to them, such as events added between steps. */
void pawl_event_lists_notify(PawlEventList *lists, size_t count);

PAWL_END_DECLS

#endif
