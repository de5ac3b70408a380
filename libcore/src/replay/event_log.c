/* Reconciles events across a rollback. A re-simulation first marks the events of its steps as
 * undone, then logs what those steps give this time. Each new event is paired with an undone one of
 * the same identity, and counts as delivered if that one was. A new event with no pair is
 * delivered; an undone one with no pair is cancelled, once no later step can still pair with it, or
 * its step is confirmed. */
#include "event_log.h"

#include <pawl/core/hash.h>

#include <string.h>

/* A list's log has room for this many events in every step, and for one full list; all twice over,
 * since a re-simulation holds both versions. */
enum { USUAL_EVENTS_PER_STEP = 16 };

typedef struct Entry {
    uint64_t step, identity;
    bool in_history;   /* it happens in the history as corrected so far */
    bool delivered;    /* and not cancelled since */
    bool unpaired;     /* logged in the present call */
    bool offered;      /* in the game's list, as new or as cancelled */
    bool seen_by_step; /* offered by a call that ran a new step */
} Entry;

struct ListLog {
    PawlEventList *list;
    Entry *entries;
    char *events; /* one for each entry */
    size_t count, capacity;
    uint64_t first_step; /* earlier ones were dropped for room, so their events cannot be paired */
};

static size_t capacity_for(const PawlEventList *list, uint32_t depth)
{
    size_t usual = list->capacity < USUAL_EVENTS_PER_STEP ? list->capacity
                   : list->indivisible                    ? list->capacity / 16
                                                          : USUAL_EVENTS_PER_STEP;
    return 2 * (list->capacity + usual * ((size_t)depth + PAWL_EVENT_MAX_SHIFT));
}

size_t pawl_event_log_size(const Driver *driver, uint32_t depth)
{
    size_t size = 0;
    for (uint32_t i = 0; i < driver->stepper.event_list_count; i++) {
        const PawlEventList *list = &driver->stepper.events[i];
        size += capacity_for(list, depth) * (sizeof(Entry) + list->size);
    }
    return size;
}

bool pawl_event_log_init(EventLog *log, const Driver *driver, uint32_t depth, PawlError *error)
{
    *log = (EventLog){.lists = driver->stepper.events, .arena.allocator = driver->allocator};
    uint32_t count = driver->stepper.event_list_count;
    log->logs = count ? pawl_arena_alloc(&log->arena, count, sizeof *log->logs) : NULL;
    for (; log->count < count && !log->arena.failed; log->count++) {
        PawlEventList *list = &log->lists[log->count];
        size_t capacity = capacity_for(list, depth);
        log->logs[log->count] = (ListLog){
            .list = list,
            .entries = pawl_arena_alloc(&log->arena, capacity, sizeof(Entry)),
            .events = pawl_arena_alloc(&log->arena, capacity, list->size),
            .capacity = capacity,
        };
    }
    return !log->arena.failed || pawl_fail_memory(error);
}

void pawl_event_log_free(EventLog *log)
{
    pawl_arena_free(&log->arena);
}

static char *event_at(const ListLog *log, size_t index)
{
    return log->events + index * log->list->size;
}

static bool is_undone(const Entry *entry)
{
    return entry->delivered && !entry->in_history;
}

/* Drops the entries that are neither in the history nor delivered. */
static void compact(ListLog *log)
{
    size_t kept = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (!log->entries[i].in_history && !log->entries[i].delivered) {
            continue;
        }
        if (kept != i) {
            log->entries[kept] = log->entries[i];
            memcpy(event_at(log, kept), event_at(log, i), log->list->size);
        }
        kept++;
    }
    log->count = kept;
}

static void drop_steps(ListLog *log, uint64_t first, uint64_t last)
{
    for (Entry *entry = log->entries; entry < log->entries + log->count; entry++) {
        if (entry->step >= first && entry->step <= last) {
            entry->in_history = entry->delivered = false;
        }
    }
    compact(log);
}

/* An offered event is settled once the game reads its list, or has had a whole step to do so. */
static void settle_offers(ListLog *log, bool stepping)
{
    for (Entry *entry = log->entries; entry < log->entries + log->count; entry++) {
        bool was_read = entry->in_history ? log->list->was_read : log->list->cancelled_was_read;
        if (entry->offered && (was_read || (stepping && entry->seen_by_step))) {
            entry->delivered = entry->in_history;
            entry->seen_by_step = false;
        }
        entry->offered = false;
    }
}

void pawl_event_log_begin(EventLog *log, bool stepping)
{
    pawl_event_lists_notify(log->lists, log->count);
    log->stepping = stepping;
    for (uint32_t i = 0; i < log->count; i++) {
        settle_offers(&log->logs[i], stepping);
        log->lists[i].held = true;
    }
}

void pawl_event_log_undo(EventLog *log, uint64_t first_step)
{
    for (uint32_t i = 0; i < log->count; i++) {
        for (size_t k = 0; k < log->logs[i].count; k++) {
            log->logs[i].entries[k].in_history &= log->logs[i].entries[k].step < first_step;
        }
    }
}

void pawl_event_log_forget(EventLog *log, uint64_t first_step)
{
    for (uint32_t i = 0; i < log->count; i++) {
        ListLog *list_log = &log->logs[i];
        drop_steps(list_log, first_step, UINT64_MAX);
        if (list_log->first_step > first_step) {
            list_log->first_step = first_step;
        }
    }
}

static void make_room(ListLog *log, size_t needed)
{
    while (log->count + needed > log->capacity) {
        uint64_t earliest = UINT64_MAX;
        for (size_t i = 0; i < log->count; i++) {
            earliest = log->entries[i].step < earliest ? log->entries[i].step : earliest;
        }
        drop_steps(log, 0, earliest);
        log->first_step = earliest + 1;
    }
}

static uint64_t identity_of(const PawlEventList *list, const void *event)
{
    if (list->identity) {
        return list->identity(event);
    }
    uint64_t start = 0;
    memcpy(&start, event, list->size < sizeof start ? list->size : sizeof start);
    return start;
}

static void add_step(ListLog *log, uint64_t step)
{
    const PawlEventList *list = log->list;
    make_room(log, list->count);
    if (!list->count || step < log->first_step) {
        return;
    }
    size_t bytes = (size_t)list->count * list->size;
    uint64_t whole = list->indivisible ? pawl_hash(list->items, bytes, 0) : 0;
    memcpy(event_at(log, log->count), list->items, bytes);
    for (uint32_t i = 0; i < list->count; i++, log->count++) {
        log->entries[log->count] = (Entry){
            .step = step,
            .identity =
                list->indivisible ? whole + i : identity_of(list, event_at(log, log->count)),
            .in_history = true,
            .unpaired = true,
        };
    }
}

void pawl_event_log_add_step(EventLog *log, uint64_t step)
{
    for (uint32_t i = 0; i < log->count; i++) {
        add_step(&log->logs[i], step);
    }
}

static bool are_alike(const Entry *a, const Entry *b, uint64_t max_shift)
{
    uint64_t shift = a->step > b->step ? a->step - b->step : b->step - a->step;
    return a->identity == b->identity && shift <= max_shift;
}

/* Each search goes on from the last find, since most events come again in the same order. */
static void pair_with_undone(ListLog *log, uint64_t max_shift)
{
    size_t first = 0;
    size_t end = log->count;
    while (first < end && !is_undone(&log->entries[first])) {
        first++;
    }
    while (first < end && !is_undone(&log->entries[end - 1])) {
        end--;
    }
    size_t next = first;
    for (size_t i = end; i < log->count; i++) {
        Entry *entry = &log->entries[i];
        for (size_t left = end - first; left && entry->unpaired; left--) {
            size_t at = next;
            next = at + 1 < end ? at + 1 : first;
            if (is_undone(&log->entries[at]) && are_alike(entry, &log->entries[at], max_shift)) {
                memcpy(event_at(log, i), event_at(log, at), log->list->size);
                log->entries[at].delivered = entry->unpaired = false;
                entry->delivered = true;
            }
        }
    }
}

/* An undone event of a step before `settled` is not waited for. */
static bool is_to_cancel(const ListLog *log, const Entry *entry, uint64_t settled)
{
    return is_undone(entry) && (log->list->indivisible || entry->step < settled);
}

/* What does not fit waits for the next call. */
static void offer(ListLog *log, uint64_t settled, bool stepping)
{
    PawlEventList *list = log->list;
    size_t to_cancel = 0;
    for (size_t i = 0; i < log->count; i++) {
        Entry *entry = &log->entries[i];
        entry->offered =
            entry->in_history && !entry->delivered && pawl_event_list_add(list, event_at(log, i));
        entry->seen_by_step |= entry->offered && stepping;
        to_cancel += is_to_cancel(log, entry, settled);
    }
    uint32_t room = list->capacity - list->count;
    list->cancelled = to_cancel < room ? (uint32_t)to_cancel : room;
    size_t place = list->capacity - list->cancelled;
    for (size_t i = 0; place < list->capacity; i++) {
        Entry *entry = &log->entries[i];
        if (is_to_cancel(log, entry, settled)) {
            memcpy((char *)list->items + place++ * list->size, event_at(log, i), list->size);
            entry->offered = true;
            entry->seen_by_step |= stepping;
        }
    }
}

static void reconcile(ListLog *log, uint64_t oldest)
{
    pair_with_undone(log, 0);
    pair_with_undone(log, PAWL_EVENT_MAX_SHIFT);
    for (Entry *entry = log->entries; entry < log->entries + log->count; entry++) {
        entry->unpaired = false;
        if (entry->in_history && entry->delivered && entry->step < oldest) {
            entry->in_history = entry->delivered = false; /* no correction can reach it */
        }
    }
    compact(log);
}

void pawl_event_log_deliver(EventLog *log, uint64_t oldest, uint64_t confirmed, uint64_t now)
{
    uint64_t settled = now > PAWL_EVENT_MAX_SHIFT ? now - PAWL_EVENT_MAX_SHIFT : 0;
    settled = confirmed > settled ? confirmed : settled;
    pawl_event_lists_clear(log->lists, log->count);
    for (uint32_t i = 0; i < log->count; i++) {
        PawlEventList *list = &log->lists[i];
        list->held = list->was_read = list->cancelled_was_read = false;
        if (log->logs[i].count) {
            reconcile(&log->logs[i], confirmed > oldest ? confirmed : oldest);
            offer(&log->logs[i], settled, log->stepping);
        }
    }
    pawl_event_lists_notify(log->lists, log->count);
}
