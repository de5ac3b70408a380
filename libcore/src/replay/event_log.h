/* A rollback ring's record of recent events: which belong to the corrected history, and which the
 * game has been given. After each call of the ring, the game's lists hold the difference.
 *
 *     pawl_event_log_begin(log, stepping);
 *     pawl_event_log_undo(log, first_step_to_run_again);
 *     pawl_event_log_add_step(log, step);                  after each step that is run
 *     pawl_event_log_deliver(log, oldest, confirmed, now); */
#ifndef PAWL_REPLAY_EVENT_LOG_H
#define PAWL_REPLAY_EVENT_LOG_H

#include "driver.h"

typedef struct ListLog ListLog;

typedef struct EventLog {
    PawlEventList *lists;
    ListLog *logs; /* one for each list */
    uint32_t count;
    bool stepping; /* the present call runs a new step */
    PawlArena arena;
} EventLog;

/* The bytes of the events that a log of this depth has room for. */
size_t pawl_event_log_size(const Driver *driver, uint32_t depth);
/* Free it after a failure too. */
bool pawl_event_log_init(EventLog *log, const Driver *driver, uint32_t depth, PawlError *error);
void pawl_event_log_free(EventLog *log);

void pawl_event_log_begin(EventLog *log, bool stepping);
void pawl_event_log_undo(EventLog *log, uint64_t first_step);
void pawl_event_log_add_step(EventLog *log, uint64_t step);
void pawl_event_log_deliver(EventLog *log, uint64_t oldest, uint64_t confirmed, uint64_t now);

/* Time has gone back: what happened from this step on is neither delivered nor cancelled. */
void pawl_event_log_forget(EventLog *log, uint64_t first_step);

#endif
