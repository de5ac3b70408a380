/* Keeps a joiner's clock on the host's. Each INPUTS message tells the host's clock and echoes a
 * time stamp, so the host's clock now is that clock plus half a round trip. A small error is
 * smoothed and worked off by running a little fast or slow; a large one is jumped. Both ends leave
 * out of the round trip the time that a message lay waiting for their next update. */
#ifndef PAWL_SESSION_TIME_SYNC_H
#define PAWL_SESSION_TIME_SYNC_H

#include "session.h"

typedef struct TimeSync {
    double round_trip; /* seconds, smoothed; an estimate, so perhaps a little under 0 */
    bool has_round_trip;
    double behind;     /* steps, smoothed */
    double host_clock; /* the highest told; 0 while the host waits */
    /* Of the present update, whose older messages may have waited for it: */
    bool has_news;
    double shortest_trip;
    uint32_t trips;
} TimeSync;

/* How long the newest of the messages that an update found has waited for it, on average. */
double pawl_time_waited(double elapsed, uint32_t messages);

uint16_t pawl_time_stamp(const PawlSession *session);
void pawl_time_sync_hear(TimeSync *sync, const PawlSession *session, uint16_t echo,
                         double host_clock);
/* Moves the session's clock on, never to before a step that has been run, and sets its ping. */
void pawl_time_sync_advance(TimeSync *sync, PawlSession *session, double elapsed);

#endif
